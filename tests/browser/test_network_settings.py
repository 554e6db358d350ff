import base64
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Guarded(BaseHTTPRequestHandler):
    def do_GET(self):
        is_known = self.headers["Authorization"] == "Basic " + base64.b64encode(b"ann:pa:ss-word").decode()
        self.send_response(200 if is_known else 401)
        self.send_header("WWW-Authenticate", 'Basic realm="staff"')
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f"<p>Asked for {self.path} by team {self.headers['X-Team']}</p>".encode() * is_known)

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Guarded) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.server_port
        server.shutdown()


def test_a_self_signed_site_behind_basic_auth(pacts):
    pem = pacts.folder / "site.pem"
    make = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout {pem} -out {pem}.crt"
    subprocess.run(make.split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(f"{pem}.crt", pem)
    pacts.write("a.txt", 'Go to /a\nThe page shows "by team blue"')
    pacts.write(".env", "GATE='pa:ss-word'")
    with serving(tls) as port:
        pacts.write("pacts.toml", f'base_url = "https://127.0.0.1:{port}"\nbasic_auth = "ann:${{GATE}}"')
        assert pacts("run", "a.txt").returncode == 3
        assert "CERT" in pacts.results[0]["rca"]["summary"]
        assert pacts("run", "a.txt", "--ignore-https-errors", "--header", "X-Team: blue").returncode == 0


def test_a_proxy(pacts):
    with serving() as port:
        # A proxy is asked for the whole address, and a server for the path alone.
        url = f"http://127.0.0.1:{port}"
        pacts.write("a.txt", f'Go to {url}/a\nThe page shows "Asked for {url}/a"')
        assert pacts("run", "a.txt", "--proxy", url, "--basic-auth", "ann:pa:ss-word").returncode == 0
