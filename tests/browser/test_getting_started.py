import os
import signal
import subprocess
import sys

import pytest

PAGE = """<label>Name <input x=name></label><label>Password <input type=password></label>
<button x=decoy>Save all</button><button x=save onclick="this.after('Saved')">Save</button>"""


def command(*arguments):
    return [sys.executable, "-m", "pacts", *arguments]


@pytest.mark.own_driver
def test_init_then_doctor_then_run(pacts, site):
    site.routes[""] = {"": {"html": "<h1>Home</h1>"}}
    pacts.write(".gitignore", "node_modules")
    assert pacts("init", "--base-url", f"http://127.0.0.1:{site.server_port}").returncode == 0
    assert (pacts.folder / ".gitignore").read_text().split()[:3] == ["node_modules", "pacts-results/", ".pacts/"]
    checked = pacts("doctor")
    assert [line.split()[:2] for line in checked.stdout.splitlines()] == [
        ["ok", "Browser"], ["ok", "OCR"], ["none", "Model"], ["ok", "Application"]
    ]  # fmt: skip
    assert pacts("run", "specs").returncode == 0
    pacts.write("specs/home.txt", "mine")
    assert "created" not in pacts("init").stdout
    assert (pacts.folder / "specs/home.txt").read_text() == "mine"


@pytest.mark.own_driver
def test_doctor_names_what_is_wrong(pacts):
    checked = pacts("doctor", PACTS_BROWSER_PATH=sys.executable)
    assert checked.returncode == 3
    assert checked.stdout.startswith("wrong Browser")


def test_shell_saves_what_worked(pacts, site):
    url = site.put("shell", PAGE)
    typed = 'Type Bo into Name\nClick Publish\nfrobnicate\nType "hunter22" into Password\nClick Save\nI see "Saved"\nGo to nowhere.html\n'
    shell = command("shell", url, "-o", "try-it.txt", "--headless", "--timeout", "1")
    done = subprocess.run(shell, input=typed, cwd=pacts.folder, capture_output=True, text=True, timeout=120)
    assert "element_missing" in done.stdout
    assert site.clicks["shell"] == ["save"]
    steps = '1. Type Bo into Name\n2. Type "${PASSWORD}" into Password\n3. Click Save\n4. I see "Saved"\n'
    assert (pacts.folder / "try-it.txt").read_text() == f"Test: Try it\nURL: {url}\n\nSteps:\n{steps}"


@pytest.mark.own_driver
def test_an_undefined_variable_starts_no_browser(pacts):
    spy = pacts.folder / pacts.write("browser", "#!/bin/sh\ntouch started")
    spy.chmod(0o700)
    done = pacts("run", pacts.write("a.txt", "Go to http://localhost/\nClick ${WHAT}"), PACTS_BROWSER_PATH=str(spy))
    assert (done.returncode, "${WHAT} has no value" in done.stdout) == (2, True)
    assert not (pacts.folder / "started").exists()


def test_fail_fast_then_last_failed(pacts, site):
    tests = 'Test: A\nClick Save\nTest: B\nI see "Gone"\nTest: C\nClick Save all\n@skip\nTest: D\nClick Save'
    pacts.write("a.txt", f"URL: {site.put('fast', PAGE)}\n{tests}")
    assert pacts("run", "a.txt", "-x", "--timeout", 1, "--workers", 1).returncode == 1
    assert [test["verdict"] for test in pacts.results] == ["pass", "fail", "skipped", "skipped"]
    pacts("run", "a.txt", "--last-failed", "--timeout", 1)
    assert [test["name"] for test in pacts.results] == ["B", "C"]
    assert site.clicks["fast"] == ["save", "decoy"]


@pytest.mark.own_driver
def test_watch_runs_the_spec_that_changed(pacts, site):
    url = site.put("watch", PAGE)
    pacts.write("specs/a.txt", f"URL: {url}\nClick Save")
    pacts.write("specs/b.txt", f"URL: {url}\nType Al into Name")
    with subprocess.Popen(
        command("run", "specs", "--watch"), cwd=pacts.folder, stdout=subprocess.PIPE, text=True
    ) as watcher:
        try:
            rounds = (line for line in watcher.stdout if line.startswith("Watching"))
            next(rounds)
            pacts.write("specs/b.txt", f"URL: {url}\nType Bo into Name")
            next(rounds)
        finally:
            os.kill(watcher.pid, signal.SIGINT)
    assert (site.clicks["watch"], site.values["watch"]) == (["save"], {"name": "Bo"})
