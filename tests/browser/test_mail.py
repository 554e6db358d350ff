"""An application that sends the messages of its form, to the sink or to a Mailpit server."""

import json
import shutil
import smtplib
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from pacts.domain.mail import LARGEST_MESSAGE
from pacts.domain.problem import Stopped
from pacts.mail.mailpit import MailpitStore
from pacts.mail.sink import sink
from page_cases import assert_as_expected, run_cases

pytestmark = pytest.mark.xdist_group("mail")
LETTER = """<p>Order 7 of 2030. Your code is <b>481 516</b>.<p>Total: $8.00<p hidden>Refunded</p>
<a href="{site}spam">Unsubscribe</a> <a target=_blank href="{site}done?token=k7f3a9c2e1b44d">Confirm</a>
<img src="{site}pixel"><script>fetch("{site}script")</script><meta http-equiv=refresh content="0;{site}refresh">"""


def message(to, subject, html=""):
    made = EmailMessage()
    made["From"], made["To"], made["Subject"] = "Shop <shop@example.com>", to, subject
    made.set_content("Plain words")
    made.add_alternative(html, "html")
    return made


@contextmanager
def serving(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = answer(self.path)
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def send(port, made):
    with smtplib.SMTP("127.0.0.1", port, "localhost") as server:
        server.send_message(made)


def sender(deliver):
    def answer(path):
        asked = dict(parse_qsl(urlsplit(path).query))
        deliver(message(asked["to"], asked["subject"], LETTER.format(site=asked["site"])))
        return b""

    return serving(answer)


def case(name, steps, sends="post(to.value)", **expected):
    page = f"""<h1>Join</h1><label>Address <input id=to></label><label>Code <input x=code></label><button onclick="{sends}">Join</button>
    <script>const post = (to, subject = 'Welcome') => fetch('SENDER/?' + new URLSearchParams({{to, subject, site: location.href}}))</script>"""
    routes = {"done": {"html": "<h1>Confirmed</h1><script>saw('confirmed')</script>"}}
    return {
        "name": name,
        "steps": 'Type "${inbox}" into Address\nClick Join\n' + steps,
        "page": page,
        "routes": routes,
        **expected,
    }


FAILS = {"verdict": "fail", "rca": "assertion_failed"}
CASES = [
    case(
        "read-and-followed",
        'I should receive an email with subject "Welcome"\nThe email is from "shop@example.com"\nThe Total in the email is "$8.00"\n'
        'The email does not contain "Refunded"\nRemember the code in the email as CODE\nType "${CODE}" into Code\n'
        'Click the link "Confirm" in the email\nThe page shows "Confirmed"',
        clicks=["confirmed"],
        values={"code": "481 516"},
    ),
    case("opened-by-its-subject", 'Open the email with the subject "Bill"\nThe page shows "Subject: Bill"', "post(to.value);post(to.value,'Bill')"),
    case("another-subject", 'I should receive an email with subject "Bill"', **FAILS, mentions='"Welcome" to'),
    case("sent-to-someone-else", "I should receive an email", "post('bo@example.com')", **FAILS, mentions="nothing"),
    case("words-of-the-page", 'The email contains "Join"', **FAILS, line=4),
    case("sent-twice", "Exactly one email is sent", "post(to.value);setTimeout(post,400,to.value)", **FAILS),
    case("none-is-sent", "No email is sent", ""),
    case("one-is-sent-late", "No email is sent", "setTimeout(post,400,to.value)", **FAILS),
    case("not-sent-again", "I receive an email\nClick Join\nI receive an email", "window.d||post(to.value);window.d=1", **FAILS, line=6),
]  # fmt: skip


def run(cases, site, folder, deliver, mail):
    with sender(deliver) as address:
        cases = [each | {"page": each["page"].replace("SENDER", address)} for each in cases]
        return run_cases(cases, site, folder, mail=mail, timeout=3)


@pytest.fixture(scope="module")
def seen(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mail")
    with pytest.MonkeyPatch.context() as patch, sink(folder, 0) as port:
        patch.chdir(folder)
        return run(CASES, site, folder, lambda made: send(port, made), {"sink": True})


@pytest.mark.parametrize("given", CASES, ids=lambda given: given["name"])
def test_through_the_sink(seen, given):
    assert_as_expected(given, seen[given["name"]])


def test_side_by_side_a_test_waits_for_the_mail_to_the_address_that_it_gave(site, tmp_path, monkeypatch):
    steps = 'I should receive an email\nClick the link "Confirm" in the email\nThe page shows "Confirmed"'
    cases = [
        case("al", steps, "post('cy@example.com');setTimeout(post,400,to.value)", clicks=["confirmed"]),
        case("bo", steps, "post('cy@example.com')", **FAILS, line=4, mentions="an address that a step names"),
    ]
    cases = [each | {"steps": each["steps"].replace("${inbox}", f"{each['name']}@example.com")} for each in cases]
    monkeypatch.chdir(tmp_path)
    with sink(tmp_path, 0) as port:
        seen = run(cases, site, tmp_path, lambda made: send(port, made), {"sink": True})
    for given in cases:
        assert_as_expected(given, seen[given["name"]])


def test_a_message_runs_no_script_loads_nothing_and_gives_no_token_away(seen, site):
    assert {path for _, path, *_ in site.received["read-and-followed"]} == {"", "done"}
    assert not any(secret in repr(seen["read-and-followed"].result) for secret in ("k7f3a9c2e1b44d", "481 516"))


def test_the_sink_refuses_a_message_past_the_limit(tmp_path):
    with sink(tmp_path, 0) as port, pytest.raises(smtplib.SMTPException, match="552"):
        send(port, message("bo@example.com", "Big", "line of words\n" * (LARGEST_MESSAGE // 13)))


@contextmanager
def mailpit_stand_in(_):
    kept = []

    def answer(path):
        if "/raw" in path:
            return bytes(kept[int(path.split("/")[-2])][0])
        listed = [
            {"ID": str(at), "Created": when, "Size": 1, "To": [{"Address": made["To"]}], "Cc": None, "Bcc": []}
            for at, (made, when) in enumerate(kept)
        ]
        return json.dumps({"messages": listed[::-1]}).encode()

    with serving(answer) as url:
        yield url, lambda made: kept.append((made, datetime.now(UTC).isoformat()))


@contextmanager
def real_mailpit(folder):
    if not shutil.which("mailpit"):
        pytest.skip("mailpit is not on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        web, smtp = (each.getsockname()[1] for each in (one, other))
    command = (
        f"mailpit -q --disable-version-check --smtp-disable-rdns -l 127.0.0.1:{web} -s 127.0.0.1:{smtp} -d mail.db"
    )
    with subprocess.Popen(command.split(), cwd=folder) as process:
        try:
            while process.poll() is None and not _listens(web):
                time.sleep(0.05)
            yield f"http://127.0.0.1:{web}", lambda made: send(smtp, made)
        finally:
            process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


@pytest.mark.parametrize("server", [mailpit_stand_in, real_mailpit])
def test_through_mailpit_where_older_mail_answers_for_nothing(server, site, tmp_path):
    old = case("older", 'An email is sent to "al@example.com"', "", **FAILS)
    with server(tmp_path) as (url, deliver):
        deliver(message("al@example.com", "Welcome"))
        seen = run([CASES[0], old], site, tmp_path, deliver, {"mailpit": url})
    for given in (CASES[0], old):
        assert_as_expected(given, seen[given["name"]])


def test_a_server_that_is_no_mailpit_is_named():
    with serving(lambda _: b"<html>") as url, pytest.raises(Stopped, match="not Mailpit's"):
        MailpitStore(url)
