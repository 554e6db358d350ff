"""Tests that need others, the suite's set-up, known failures and --keep-going. The specs are those of docs/suites.md."""

import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

GUIDE = (Path(__file__).parents[2] / "docs/suites.md").read_text("utf-8")
PAGE = """<h1>Projects</h1><p>Total: 12</p><button x=make onclick="out.textContent='Project number: P-7'">New project</button>
<button x=open>Open P-7</button><button x=archive>Archive</button><p id=out></p>"""


def example(section, kind="text"):
    return re.search(rf"(?s)## {section}\n.*?```{kind}\n(.*?)```", GUIDE)[1]


@pytest.fixture
def project(pacts, site):
    def made(name, page=PAGE, settings=""):
        pacts.write("pacts.toml", f'base_url = "{site.put(name, page)}"\ntimeout = 1.5\n{settings}')
        make, *others = example("Tests that need others").split("\n\n")
        pacts.write("specs/z/make.txt", make)
        pacts.write("specs/a.txt", "\n\n".join(reversed(others)) + '\n\nTest: Apart\nThe page shows "Projects"')
        return site.clicks[name]

    return made


def verdicts(pacts):
    return [(test["name"], test["verdict"]) for test in pacts.results]


CHAIN = ["A project is made", "The project opens", "The project is archived"]


def test_a_chain_runs_once_and_in_order_with_any_workers_and_in_one_shard(pacts, project):
    clicks = project("chain")
    assert pacts("run", "specs", "--workers", "4").returncode == 0
    assert (verdicts(pacts), clicks) == ([(name, "pass") for name in (*CHAIN, "Apart")], ["make", "open", "archive"])
    assert pacts.results[1]["steps"][0]["variables"] == {"PROJECT": "P-7"}
    for index in (1, 2):
        pacts("run", "specs", "--shard", f"{index}/2", "--out", f"part{index}")
    assert len(json.loads((pacts.folder / "part1/results.json").read_text())["tests"]) == 3
    assert pacts("merge", "part1", "part2").returncode == 0
    assert [test["history"] for test in pacts.results] == ["pp"] * 4


def test_choosing_a_test_brings_what_it_needs_from_another_file(pacts, project):
    project("brought")
    planned = json.loads(pacts("plan", "specs/a.txt", "-k", "archived", "--json").stdout)["tests"]
    assert [(test["name"], test["errors"]) for test in planned] == [(name, []) for name in CHAIN]


def test_one_cause_is_reported_once_and_its_mending_is_news(pacts, project):
    clicks = project("broken", PAGE.replace("New project", "Frobnicate"))
    ended = pacts("run", "specs")
    assert [verdict for _, verdict in verdicts(pacts)] == ["fail", "skipped", "skipped", "pass"]
    assert (ended.returncode, clicks, pacts.results[2]["skipped_for"]) == (1, [], CHAIN[0])
    assert "Skipped because of it: 2 tests" in ended.stdout
    project("mended")
    assert f"Mended: {CHAIN[0]}" in pacts("run", "specs", "--last-failed").stdout
    assert verdicts(pacts) == [(name, "pass") for name in CHAIN]


def test_under_pytest_a_chain_stays_on_one_worker_and_an_unchosen_failure_is_not_lost(pacts, project):
    clicks = project("spread")
    assert "4 passed" in pacts.pytest("--pacts", "specs", "-n", "2").stdout
    assert clicks == ["make", "open", "archive"]
    project("unchosen", PAGE.replace("New project", "Frobnicate"))
    ended = pacts.pytest("--pacts", "specs", "-k", "opens")
    assert (ended.returncode, "New project" in ended.stdout) == (1, True)
    assert verdicts(pacts) == [(CHAIN[0], "fail"), (CHAIN[1], "skipped")]


def test_the_shell_opens_a_test_at_a_step(pacts, project):
    clicks = project("resumed")
    pacts.write(
        "specs/b.txt", f'Test: B\nNeeds: {CHAIN[0]}\nClick "Open ${{PROJECT}}"\nClick Shelve\nClick New project'
    )
    ended = pacts.typing("Click Archive\n:list\n", "shell", "--at", "specs/b.txt:4", "--headless")
    assert clicks == ["make", "open", "archive"], ended
    assert "2. Click Archive" in ended.stdout


def test_the_suites_ends_run_once_and_a_failed_set_up_skips_the_tests(pacts, project):
    settings = example("Set-up and clean-up", "toml").replace("python", sys.executable)
    pacts.write("reset.py", "open('ran', 'a').write('r')")
    pacts.write("specs/setup.txt", "Click Archive")
    pacts.write("specs/cleanup.txt", "Click Open P-7")
    clicks = project("ends", settings=settings)
    assert pacts("run", "specs", "-k", "made").returncode == 0
    assert (clicks, (pacts.folder / "ran").read_text()) == (["archive", "make", "open"], "r")
    pacts.write("reset.py", "raise SystemExit('no database')")
    ended = pacts("run", "specs", "-k", "made")
    assert (ended.returncode, "no database" in ended.stdout, clicks[3:]) == (3, True, ["open"])
    assert [verdict for _, verdict in verdicts(pacts)] == ["blocked", "skipped", "pass"]


def test_a_known_failure_is_green_only_at_its_step(pacts, project):
    project("known")
    known = example("Known failures")
    others = {"elsewhere": known.replace("Click Archive", "Click Shelve"), "passes": known.replace("11", "12")}
    for name, text in ({"there": known} | others).items():
        pacts.write(f"known/{name}.txt", text)
    assert pacts("run", "known", "--workers", "3").returncode == 1
    assert [(test["verdict"], test["rca"]["line"]) for test in pacts.results] == [
        ("fail", 3), ("fail", 2), ("known_failure", 4),
    ]  # fmt: skip
    [skipped] = ElementTree.parse(pacts.folder / "pacts-results/junit.xml").iter("skipped")
    assert skipped.attrib == {"type": "pytest.xfail", "message": "step 2, BUG-212"}
    ended = pacts.pytest("--pacts", "known/there.txt")
    assert (ended.returncode, "1 xfailed" in ended.stdout) == (0, True)


def test_keep_going_passes_failed_checks_and_stops_at_a_failed_action(pacts, project):
    clicks = project("going")
    steps = [
        "The Total is 11",
        "Click Archive",
        'The page shows "Projects"',
        "The Total is 13",
        "Click Shelve",
        "Click New project",
    ]
    ended = pacts("run", pacts.write("t.txt", "\n".join(steps)), "--keep-going")
    [test] = pacts.results
    assert [step["status"] for step in test["steps"]] == ["fail", "pass", "pass", "fail", "fail", "skipped"]
    assert ([test["rca"]["line"], *(each["line"] for each in test["more_failures"])], clicks) == (
        [1, 4, 5],
        ["archive"],
    )
    assert (ended.returncode, "Also t.txt:4" in ended.stdout) == (1, True)
