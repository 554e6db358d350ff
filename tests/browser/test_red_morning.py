"""Where a failure began, the server's log beside it, and the report of it."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from pacts.browser.executable import installed_program
from playwright.sync_api import sync_playwright

LOGIN = "<form method=post action=/login><label>User <input name=u></label><label>Password <input name=p type=password></label><button>Log in</button></form>"
HOME = "<h1>Bills</h1><form method=post action=/pay><label>Sum <input name=s></label><button>Pay</button></form>"
LOGGED = """\x1b[31mTraceback\x1b[0m </pre><script>document.title = 'broken out'</script>
connecting to postgres://app:Db-Heron-3@db/bills with api_key='Key-Newt-4', Authorization: Bearer Tok-Vole-5
127.0.0.1 "GET /logo.png HTTP/1.1" 200 12
the password was Typed-Shrew-6
ZeroDivisionError: <img src=x onerror="document.title = 'broken out'">
"""


@pytest.fixture
def app(pacts, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(200, HOME if "in" in self.headers.get("Cookie", "") else "<h1>Welcome</h1>" + LOGIN)

        def do_POST(self):
            said = self.rfile.read(int(self.headers["Content-Length"])).decode()
            with (tmp_path / "app.log").open("a") as log:
                log.write(LOGGED if self.path == "/pay" else "an earlier line\n")
            if self.path == "/pay":
                return self.send(500, "<h1>Oops &lt;b&gt;</h1>")
            if "u=wren" in said:
                return self.send(200, HOME, "in=1")
            return self.send(200, "<p role=alert class=error>Wrong user name or password.</p>" + LOGIN)

        def send(self, status, page, cookie="out=1"):
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.send_header("Set-Cookie", cookie)
            self.end_headers()
            self.wfile.write(page.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        pacts.write(
            "pacts.toml", f'base_url = "http://127.0.0.1:{server.server_port}"\ntimeout = 1.5\n[app]\nlog = "app.log"'
        )
        yield
        server.shutdown()


SPEC = """Shared step: I am {name}
Type {name} into User
Type "Typed-Shrew-6" into Password and click Log in

Test: A bill is paid
I am NAME
Go to /bills
Type "${SUM}" into Sum and click Pay
The page shows "Paid"
"""


def test_a_refused_log_in_is_named_at_its_own_step(pacts, app):
    pacts("run", pacts.write("t.txt", SPEC.replace("NAME", "nobody")), "--var", "SUM=18")
    cause = pacts.results[0]["rca"]
    assert (cause["line"], cause["cause_line"], cause["certain"]) == (8, 6, True)
    assert cause["summary"] == "The log-in was refused: Wrong user name or password."


def test_the_report_of_a_500_has_the_log_as_text_and_works_on_a_phone_with_a_keyboard(pacts, app, tmp_path):
    ended = pacts("run", pacts.write("t.txt", SPEC.replace("NAME", "wren")), "--var", "SUM=18", "--pictures")
    cause = pacts.results[0]["rca"]
    assert (cause["category"], len(cause["server_log"])) == ("server_error", 4)
    written = [file.read_text("utf-8", "replace") for file in (tmp_path / "pacts-results").rglob("*") if file.is_file()]
    for secret in ("Heron-3", "Newt-4", "Vole-5", "Shrew-6"):
        assert secret not in "".join((ended.stdout, ended.stderr, *written))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_program(None))
        page = browser.new_page(viewport={"width": 360, "height": 700}, offline=True)
        page.goto((tmp_path / "pacts-results/report.html").as_uri())
        shown = page.inner_text("main")
        assert "</pre><script>" in shown
        assert shown.count('Type "18" into Sum and click Pay') == 2  # in the lead, and once among the steps
        assert not any(word in shown for word in ("into User", "cdp_", "server_error"))
        assert (page.title(), page.evaluate("document.documentElement.scrollWidth")) == ("PACTS report", 360)
        page.get_by_role("button", name="Earlier").focus()
        page.keyboard.press("Enter")
        assert "click Pay" in page.locator("figure:visible figcaption").inner_text()
        browser.close()
