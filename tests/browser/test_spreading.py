"""Shards, pytest-xdist and remote browsers. The page counts each spec's runs."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from pacts.browser.executable import ensure_browser
from pacts.settings import load
from processes import free_port

NAMES = ["Ash", "Birch", "Cedar", "Elm", "Fir"]
PAGE = "".join(f"<button x={name}>{name}</button>" for name in NAMES)


@pytest.fixture
def suite(pacts, site, request):
    """Five specs, of which the last fails after its click. Returns the clicks so far."""
    name = request.node.originalname
    tests = "".join(f"Test: {each}\nTags: {each}, tree\nClick {each}\n" for each in NAMES)
    pacts.write("specs/trees.txt", f'URL: {site.put(name, PAGE)}\n{tests}I see "Oak"')
    pacts.write("pacts.toml", "timeout = 2")
    return lambda: sorted(site.clicks[name])


def assert_whole(pacts):
    assert [(test["name"], test["verdict"]) for test in pacts.results] == [
        *((name, "pass") for name in NAMES[:4]),
        ("Fir", "fail"),
    ]
    out = pacts.folder / "pacts-results"
    assert (out / pacts.results[-1]["screenshot"]).read_bytes()[:2] == b"\xff\xd8"
    assert "Oak" in (out / pacts.results[-1]["rca_file"]).read_text("utf-8")
    (page,) = (pacts.folder / "locators").rglob("*.json")
    assert sorted(json.loads(page.read_text("utf-8"))["elements"]) == NAMES[:4]


def test_three_shards_and_a_merge(pacts, suite):
    for index in (1, 2, 3):
        pacts("run", "specs", "--shard", f"{index}/3", "--out", f"part{index}", "--read-only-locators")
    assert suite() == NAMES
    assert "Shard 2/3 is missing" in pacts("merge", "part1", "part3").stderr
    assert pacts("merge", "part3", "part1", "part2").returncode == 1
    assert_whole(pacts)


def test_a_rerun_finds_a_row_that_has_moved(pacts, site):
    spec = f'URL: {site.put("rows", PAGE)}\nI see "{{tree}}"\nData:\n| tree |\n'
    pacts.write("rows.txt", spec + "| Ash |\n| Oak |")
    pacts("run", "rows.txt", "--timeout", 1)
    pacts.write("rows.txt", spec + "| Oak |\n| Ash |")
    assert pacts("run", "rows.txt", "--timeout", 1, "--last-failed").returncode == 1
    assert [(test["name"], test["verdict"]) for test in pacts.results] == [("rows [row 1]", "fail")]


def test_a_pass_after_pytests_rerun_is_flaky(pacts, site):
    pacts.write("own.py", "import pacts\ntries = []\n@pacts.step('Try')\ndef f():\n tries.append(1)\n assert tries[1:]")
    pacts.write("pacts.toml", "steps = ['own.py']")
    pacts.write("a.txt", f"URL: {site.put('rerun', PAGE)}\nTest: Shaky\nTry\nTest: Steady\nClick Ash")
    assert pytest_in(pacts, "--pacts", "a.txt", "--reruns", "2").returncode == 0
    assert [(test["verdict"], test["attempts"]) for test in pacts.results] == [("flaky", 2), ("pass", 1)]
    assert (pacts.folder / "pacts-results" / pacts.results[0]["rca_file"]).exists()


def pytest_in(pacts, *arguments):
    """Each worker would rewrite the assertions in LangSmith, which has a plugin, and collect garbage as it ends."""
    unused = ("-pno:cacheprovider", "-pno:playwright", "-pno:unraisableexception", "--assert=plain")
    return pacts.pytest(*unused, *arguments)


def test_the_plugin_is_inert_until_asked_and_tags_are_markers(pacts, suite):
    assert pytest_in(pacts, "specs").returncode == pytest.ExitCode.NO_TESTS_COLLECTED
    pacts.write("pytest.ini", "[pytest]\npacts_paths = specs")
    pacts.write("specs/build/b.txt", "Tags: fir, xfail\nFrobnicate")
    done = pytest_in(pacts, "--strict-markers", "-m", "ash or fir")
    assert "2 failed, 1 passed, 3 deselected" in done.stdout
    assert 'fail at specs/trees.txt:17: I see "Oak"\nassertion_failed: ' in done.stdout
    assert suite() == ["Ash", "Fir"]


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def test_a_worker_on_another_machine_sends_everything_back(pacts, suite, tmp_path_factory):
    far, port = shutil.copytree(pacts.folder, tmp_path_factory.mktemp("far") / "checkout"), free_port()
    with started(sys.executable, "-u", "-m", "execnet.script.socketserver", f"127.0.0.1:{port}", cwd=far) as gateway:
        gateway.stdout.readline()
        done = pytest_in(pacts, "--pacts", "specs", "-d", "--tx", f"socket=127.0.0.1:{port}//chdir={far}")
    assert "1 failed, 4 passed" in done.stdout, done.stdout + done.stderr
    assert suite() == NAMES
    assert_whole(pacts)
    assert not {"locators", "pacts-results"} & {path.name for path in far.iterdir()}


@pytest.mark.own_driver
def test_a_killed_worker_loses_nothing_and_repeats_nothing(pacts, suite):
    pacts.write("own.py", "import os, pacts\n@pacts.step('Die')\ndef die(): os.kill(os.getpid(), 9)")
    pacts.write("pacts.toml", "timeout = 2\nsteps = ['own.py']")
    spec = pacts.folder / "specs/trees.txt"
    spec.write_text(spec.read_text().replace("Click Birch\n", "Click Birch\nWait 1 second\nDie\n"))
    done = pytest_in(pacts, "--pacts", "specs", "-n", "2")
    assert "2 failed, 3 passed" in done.stdout, done.stdout
    assert suite() == NAMES
    verdicts = {test["name"]: test["verdict"] for test in pacts.results}
    assert verdicts == {"Ash": "pass", "Birch": "blocked", "Cedar": "pass", "Elm": "pass", "Fir": "fail"}


@pytest.mark.parametrize("runner", ["pacts", "pytest"])
def test_a_test_marked_alone_has_no_company(pacts, site, runner):
    page = "<button x=in>In</button><button x=out>Out</button><button x=solo>Solo</button>"
    company = "Test: T\nClick In\nWait 1 second\nClick Out\n"
    pacts.write(
        "a.txt",
        f"URL: {site.put('alone', page)}\n{company}@alone\nTest: S\nClick Solo\nWait 1 second\nClick Solo\n{company * 2}",
    )
    done = (
        pacts("run", ".", "--workers", 3)
        if runner == "pacts"
        else pytest_in(pacts, "--pacts", "-n", "2", "--maxschedchunk", "1")
    )
    assert done.returncode == 0, done.stdout
    clicks = site.clicks["alone"]
    before = clicks[: clicks.index("solo")]
    assert (before.count("in"), clicks[len(before) + 1]) == (before.count("out"), "solo")


def program():
    return ensure_browser(load({}, search=False).browser_path)


@pytest.mark.own_driver
def test_a_playwright_server(pacts, suite):
    pacts.write("server.json", json.dumps({"executablePath": program(), "host": "127.0.0.1"}))
    serve = "-m playwright launch-server --browser chromium --config server.json".split()
    with started(sys.executable, *serve, cwd=pacts.folder) as server:
        endpoint = server.stdout.readline().strip()
        pacts("run", "specs", "--connect", endpoint, "--workers", 2, PACTS_BROWSER_PATH="no-such-browser")
    assert suite() == NAMES
    assert_whole(pacts)


def test_a_cdp_endpoint(pacts, suite):
    flags = [
        "--headless",
        "--no-sandbox",
        "--remote-debugging-port=0",
        "--disable-background-networking",
        f"--user-data-dir={pacts.folder / 'profile'}",
    ]
    with started(program(), *flags, "about:blank", stderr=subprocess.STDOUT) as browser:
        port = next(
            found[1] for line in browser.stdout if (found := re.search(r"listening on ws://[\d.]+:(\d+)", line))
        )
        assert pacts("run", "specs", "-k", "Ash", "--connect", f"http://127.0.0.1:{port}").returncode == 0
    assert suite() == ["Ash"]
