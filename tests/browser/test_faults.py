"""Each fault is injected for real, into a run of the command."""

import json
import os
import random
import signal
import sys

import pytest
from browser_kills import faults_of_a_kill
from processes import Child, eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="knows the browser's processes as Linux has them")

WAITING = 'Click Go\nVerify "Never" is shown'
IMPATIENT = "import pacts.browser.process; pacts.browser.process.FROZEN_SECONDS = 4"


@pytest.fixture
def midway(pacts, site, request):
    """A run of three tests, caught while the second waits."""
    name = f"midway-{abs(hash(request.node.name))}"
    quick, slow = site.put(f"{name}-quick", "<button>Go</button>"), site.put(name, "<button x=go>Go</button>")
    pacts.write(
        "a.txt",
        f"Test: before\nURL: {quick}\nClick Go\nTest: during\nURL: {slow}\n{WAITING}\nTest: after\nURL: {quick}\nClick Go",
    )
    with Child(pacts.folder, "run", "a.txt", "--timeout", "60", "--workers", "1", prelude=IMPATIENT) as run:
        eventually(lambda: site.clicks[name])
        assert run.family()
        yield run


def verdicts(pacts):
    return [(test["verdict"], test["rca"] and test["rca"]["category"]) for test in pacts.results]


@pytest.mark.parametrize(
    ("part", "fate"),
    [("tab", "SIGKILL"), ("browser", "SIGKILL"), ("driver", "SIGKILL"), ("browser", "SIGSTOP"), ("driver", "SIGSTOP")],
)
@pytest.mark.own_driver
def test_a_dead_or_frozen_browser_costs_one_test(pacts, midway, part, fate):
    assert midway.signal_to(part, getattr(signal, fate))
    ended = midway.ended(90)
    assert ended.returncode == 3
    assert verdicts(pacts) == [("pass", None), ("blocked", "browser_crashed"), ("pass", None)]
    assert pacts.results[1]["rca"]["line"] in (6, 7)
    assert "Traceback" not in ended.stdout + ended.stderr
    eventually(lambda: not midway.family())


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.own_driver
def test_a_kill_at_a_random_moment(tmp_path, site, seed):
    assert faults_of_a_kill(tmp_path, site, random.Random(seed))[1] == []


@pytest.mark.parametrize(
    ("name", "send"), [("SIGINT", os.killpg), ("SIGTERM", os.kill), ("SIGTERM", os.killpg), ("SIGHUP", os.killpg)]
)
@pytest.mark.own_driver
def test_an_interrupted_run_keeps_its_results_and_no_browser(pacts, midway, name, send):
    send(midway.pid, number := getattr(signal, name))
    ended = midway.ended(60)
    assert ended.returncode == 128 + number
    assert verdicts(pacts) == [("pass", None), ("skipped", None), ("skipped", None)]
    eventually(lambda: not midway.family())
    assert "Traceback" not in ended.stdout + ended.stderr


@pytest.mark.own_driver
def test_a_kill_leaves_whole_files_that_claim_nothing(pacts, midway):
    midway.kill()
    eventually(lambda: not midway.family())
    results = json.loads((pacts.folder / "pacts-results/results.json").read_text())
    assert (results["tests"], results["warnings"]) == ([], ["The run has not finished."])


@pytest.mark.own_browser
@pytest.mark.own_driver
def test_a_hung_page_costs_one_test(pacts, site):
    url = site.put("hangs", '<button onclick="for (;;);">Spin</button><button>Rest</button>')
    pacts.write("a.txt", f"URL: {url}\nTest: one\nClick Spin\nClick Rest\nTest: two\nClick Rest")
    pacts("run", "a.txt", "--timeout", "2")
    assert verdicts(pacts) == [("fail", "page_unresponsive"), ("pass", None)]


def test_a_python_step_that_never_returns_costs_one_test(pacts, site):
    pacts.write(
        "steps.py", "import pacts, time\n@pacts.step('Rest for {time_}')\ndef rest(time_): time.sleep(int(time_))"
    )
    pacts.write(
        "pacts.toml", f'base_url = "{site.put("rests", "<p>Up")}"\nsteps = ["steps.py"]\npython_step_timeout = 1'
    )
    pacts("run", pacts.write("a.txt", "Test: one\nRest for 9999\nTest: two\nRest for 0"))
    assert verdicts(pacts) == [("fail", "spec_error"), ("pass", None)]
    assert "rest did not return in 1 s" in pacts.results[0]["rca"]["summary"]


def test_a_screenshot_that_cannot_be_saved_changes_no_verdict(pacts, site):
    pacts.write("pacts-results/tests", "a file, where the folder should be")
    pacts.write("a.txt", f"Go to {site.put('unsaved', '<p>Up')}\nClick Gone")
    ended = pacts("run", "a.txt", "--timeout", "1")
    assert (ended.returncode, verdicts(pacts)) == (1, [("fail", "element_missing")])
    assert "A screenshot could not be saved" in ended.stdout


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
