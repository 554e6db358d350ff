"""Each fault is injected for real, into a run of the command."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the browser's processes in /proc")

WAITING = 'Click Go\nVerify "Never" is shown'


def descendants(pid):
    """Process id to command line."""
    parents, commands = {}, {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            parents[int(folder.name)] = int((folder / "stat").read_text().rpartition(")")[2].split()[1])
            commands[int(folder.name)] = (folder / "cmdline").read_text()
        except OSError:
            continue
    found = {pid}
    while more := {child for child, parent in parents.items() if parent in found} - found:
        found |= more
    return {child: commands.get(child, "") for child in found - {pid}}


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


@pytest.fixture
def midway(pacts, site, request):
    """A run of three tests, caught while the second waits. Gives the process and its descendants."""
    name = f"midway-{abs(hash(request.node.name))}"
    quick, slow = site.put(f"{name}-quick", "<button>Go</button>"), site.put(name, "<button x=go>Go</button>")
    pacts.write(
        "a.txt",
        f"Test: before\nURL: {quick}\nClick Go\nTest: during\nURL: {slow}\n{WAITING}\nTest: after\nURL: {quick}\nClick Go",
    )
    command = [sys.executable, "-m", "pacts", "run", "a.txt", "--timeout", "60"]
    with subprocess.Popen(
        command, cwd=pacts.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True
    ) as process:
        try:
            eventually(lambda: site.clicks[name])
            yield process, descendants(process.pid)
        finally:
            process.kill()


def verdicts(pacts):
    return [(test["verdict"], test["rca"] and test["rca"]["category"]) for test in pacts.results]


@pytest.mark.parametrize("mark", ["--type=renderer", "--remote-debugging-pipe"], ids=["tab", "browser"])
def test_a_killed_tab_or_browser_costs_one_test(pacts, midway, mark):
    process, children = midway
    victims = [
        pid for pid, command in children.items() if mark in command and ("--type" in mark or "--type" not in command)
    ]
    assert victims
    for pid in filter(is_alive, victims):
        os.kill(pid, signal.SIGKILL)
    assert process.wait(90) == 3
    assert verdicts(pacts) == [("pass", None), ("blocked", "browser_crashed"), ("pass", None)]
    assert "PACTS itself" not in process.stdout.read()


@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_keeps_its_results_and_no_browser(pacts, midway, number, send):
    process, children = midway
    send(process.pid, number)
    assert process.wait(60) == 128 + number
    assert verdicts(pacts) == [("pass", None), ("skipped", None), ("skipped", None)]
    eventually(lambda: not any(map(is_alive, children)))
    assert "Traceback" not in process.stdout.read()


def test_a_kill_leaves_whole_files_that_claim_nothing(pacts, midway):
    process, children = midway
    process.kill()
    eventually(lambda: not any(map(is_alive, children)))
    results = json.loads((pacts.folder / "pacts-results/results.json").read_text())
    assert (results["tests"], results["warnings"]) == ([], ["The run has not finished."])


def test_a_hung_page_costs_one_test(pacts, site):
    url = site.put("hangs", '<button onclick="for (;;);">Spin</button><button>Rest</button>')
    pacts.write("a.txt", f"URL: {url}\nTest: one\nClick Spin\nClick Rest\nTest: two\nClick Rest")
    pacts("run", "a.txt", "--timeout", "2")
    assert verdicts(pacts) == [("fail", "page_unresponsive"), ("pass", None)]


def test_an_unwritable_folder_is_reported_before_any_test(pacts, site):
    url = site.put("unwritable", "<button x=go>Go</button>")
    ended = pacts("run", pacts.write("a.txt", f"Go to {url}\nClick Go"), "--out", "a.txt/results")
    assert (ended.returncode, site.clicks["unwritable"]) == (2, [])
    assert "cannot be written to a.txt/results" in ended.stderr


def test_only_its_own_stale_files_are_removed(pacts, site):
    url = site.put("stale", "<button>Go</button>")
    pacts("run", pacts.write("a.txt", f"Go to {url}\nClick Gone"), "--timeout", "1")
    out = pacts.folder / "pacts-results"
    stale = out / pacts.results[0]["rca_file"]
    mine = [
        pacts.folder / pacts.write(str(file), "mine")
        for file in (stale.with_name("notes.md"), out / "tests/mine/rca.md")
    ]
    assert stale.exists()
    pacts("run", pacts.write("a.txt", f"Go to {url}\nClick Go"))
    assert not stale.exists()
    assert [file.read_text() for file in mine] == ["mine", "mine"]
