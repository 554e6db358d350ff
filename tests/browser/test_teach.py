"""`--teach`, in a real window and a real terminal."""

import json
import os
import pty
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from pacts.browser.executable import installed_program
from pacts.settings import has_screen
from playwright.sync_api import sync_playwright

PAGE = """<h1>Kiln</h1><button x=cool>Cool down</button>
<button x=go onclick="out.textContent='Warming up'">Ignite furnace</button><label>Degrees <input x=heat></label><p id=out>"""
STEPS = 'Type "900" into Temperature\nClick Fire the kiln\nThe page shows "Warming up"'


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def screen():
    if has_screen():
        yield {}
        return
    if not shutil.which("Xvfb"):
        pytest.skip("there is no screen, and no Xvfb")
    with running("Xvfb", "-displayfd", "1", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield {"DISPLAY": f":{server.stdout.readline().strip()}"}


@pytest.fixture
def window(screen, tmp_path):
    """The address of a browser with windows, in which the test can click as the person would."""
    options = ("--no-sandbox", "--no-first-run", "--remote-debugging-port=0", f"--user-data-dir={tmp_path / 'profile'}")
    with sync_playwright() as playwright:
        program = installed_program(None, headed=True) or playwright.chromium.executable_path
    with running(program, *options, "about:blank", env=os.environ | screen, stderr=subprocess.PIPE) as browser:
        address = next(line for line in browser.stderr if "ws://" in line).split("ws://")[1].partition("/")[0]
        yield f"http://{address}"


def until_asked(process):
    return next(line for line in process.stdout if "Click the element" in line)


def test_a_person_types_a_wording_and_clicks_an_element(pacts, site, screen, window, tmp_path):
    url = site.put("taught", PAGE)
    pacts.write("t.txt", f"URL: {url}\n{STEPS}")
    keyboard, terminal = pty.openpty()
    command = (sys.executable, "-m", "pacts", "run", "t.txt", "--teach", "--timeout", "2", "--connect", window)
    with running(*command, cwd=tmp_path, env=os.environ | screen, stdin=terminal, stdout=subprocess.PIPE) as run:
        for wording in ('Type "900" into Warmth', 'Type "900" into Degrees'):
            until_asked(run)
            os.write(keyboard, f"{wording}\n".encode())
        until_asked(run)
        with sync_playwright() as playwright:
            contexts = playwright.chromium.connect_over_cdp(window).contexts
            [page] = [page for context in contexts for page in context.pages if page.url == url]
            page.get_by_text("Ignite furnace").click()
        assert "HEALED" in run.stdout.read()
    for end in (keyboard, terminal):
        os.close(end)
    assert (site.clicks["taught"], site.values["taught"]) == (["go"], {"heat": "900"})
    log = json.loads((tmp_path / "locators/healing_log.json").read_text())
    assert [(each["status"], each["new"]) for each in log] == [
        ("pending", 'Type "900" into Degrees'),
        ("pending", "Click Ignite furnace"),
    ]
    pacts("run", "t.txt", "--timeout", "2")
    assert pacts.results[0]["verdict"] == "healed"


def test_without_a_terminal_it_is_an_error(pacts):
    done = pacts("run", pacts.write("t.txt", "URL: http://127.0.0.1:9\nClick Go"), "--teach")
    assert (done.returncode, "no terminal" in done.stderr) == (2, True)
