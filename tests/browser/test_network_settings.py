import base64
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

pytestmark = pytest.mark.own_browser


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
def serving(tls=None, handler=Guarded):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_self_signed_site_behind_basic_auth(pacts):
    pem = pacts.folder / "site.pem"
    make = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout {pem} -out {pem}.crt"
    subprocess.run(make.split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(f"{pem}.crt", pem)
    pacts.write("a.txt", 'Go to /a\nThe page shows "by team blue"')
    pacts.write(".env", "GATE='pa:ss-word'")
    with serving(tls) as server:
        pacts.write("pacts.toml", f'base_url = "https://127.0.0.1:{server.server_port}"\nbasic_auth = "ann:${{GATE}}"')
        assert pacts("run", "a.txt").returncode == 3
        assert "CERT" in pacts.results[0]["rca"]["summary"]
        assert pacts("run", "a.txt", "--ignore-https-errors", "--header", "X-Team: blue").returncode == 0


def test_a_proxy(pacts):
    with serving() as server:
        # A proxy is asked for the whole address, and a server for the path alone.
        url = f"http://127.0.0.1:{server.server_port}"
        pacts.write("a.txt", f'Go to {url}/a\nThe page shows "Asked for {url}/a"')
        assert pacts("run", "a.txt", "--proxy", url, "--basic-auth", "ann:pa:ss-word").returncode == 0


class Calling(BaseHTTPRequestHandler):
    """Its start page calls on the other server in every way. Each request's path and credentials are kept."""

    def do_GET(self):
        other = self.server.other
        self.server.seen[self.path] = {name for name in ("Authorization", "X-Team", "Cookie") if self.headers[name]}
        moves = {"/away": f"{other}/redirected", "/around": "/arrived"}
        is_gated = self.path in ("/", "/frame") and not self.headers["Authorization"]
        self.send_response(401 if is_gated else 302 if self.path in moves else 200)
        self.send_header("WWW-Authenticate", "Basic")
        self.send_header("Location", moves.get(self.path, ""))
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        calls = f'<img src="{other}/image"><img src=/away><img src=/around><iframe src="{other}/frame"></iframe>'
        self.wfile.write(f"{calls}<a href=/popup target=_blank>More</a>".encode() if self.path == "/" else b"<p>Fine")

    def log_message(self, *_):
        pass


@pytest.mark.parametrize("is_trusted", [False, True])
def test_credentials_go_only_to_the_sites_that_are_named(pacts, is_trusted):
    with serving(handler=Calling) as home, serving(handler=Calling) as other:
        home.seen, other.seen = {}, {}
        home.other = other.other = f"http://localhost:{other.server_port}"
        pacts.write("pacts.toml", f'trusted_origins = ["{home.other}"]' if is_trusted else "")
        pacts.write("a.txt", f'URL: http://127.0.0.1:0{home.server_port}/\nClick More\nThe page shows "Fine"')
        ended = pacts("run", "a.txt", "--basic-auth", "ann:word", "--header", "X-Team: blue", "--header", "Cookie: a=b")
    assert ended.returncode == 0
    assert all(home.seen[path] >= {"X-Team", "Cookie"} for path in ("/", "/arrived", "/popup"))
    assert other.seen.keys() >= {"/image", "/redirected", "/frame"}
    assert set().union(*other.seen.values()) == ({"Authorization", "X-Team", "Cookie"} if is_trusted else set())
