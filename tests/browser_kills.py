"""Kills the browser at a random moment of a run with two workers, and says what went wrong."""

import json
import signal
import time
from xml.etree import ElementTree

from processes import Child, eventually

TESTS, WORKERS = 8, 2
PAGE = """<label>Name <input></label><button x=save onclick="this.after('Saved')">Save</button>"""


def faults_of_a_kill(folder, site, chance):
    name = f"kill-{chance.getrandbits(32)}"
    steps = f'URL: {site.put(name, PAGE)}\nType "x" into Name\nClick Save\nThe page shows "Saved"\n'
    (folder / "a.txt").write_text("".join(f"Test: T{number}\n{steps}" for number in range(TESTS)))
    with Child(folder, "run", "a.txt", "--workers", WORKERS) as run:
        # From the browser's first moment to the last tests, however fast the machine is.
        done = chance.randrange(TESTS - WORKERS)
        eventually(lambda: len(site.clicks[name]) >= done and run.signal_to("browser", 0))
        time.sleep(chance.uniform(0, 0.3 if done else 1.5))
        was_killed = run.signal_to("browser", signal.SIGKILL)
        try:
            said = run.ended(90).stderr
        except TimeoutError:
            return was_killed, ["the run hung"]
        left = _survivors(run)
    return was_killed, [
        *left,
        *_faults_in_files(folder, len(site.clicks[name])),
        *(["a traceback"] if "Traceback" in said else []),
    ]


def _survivors(run):
    end = time.monotonic() + 5
    while (left := run.family()) and time.monotonic() < end:
        time.sleep(0.05)
    return [f"left running: {command[:80]}" for command in left.values()]


def _faults_in_files(folder, clicks):
    out = folder / "pacts-results"
    yield from (f"half-written: {file}" for file in folder.rglob("*.part"))
    for file in folder.rglob("*.json"):
        json.loads(file.read_bytes())
    ElementTree.parse(out / "junit.xml")
    tests = json.loads((out / "results.json").read_bytes())["tests"]
    lost = [test for test in tests if test["verdict"] != "pass"]
    if len(tests) != TESTS or len(lost) > WORKERS or not TESTS - len(lost) <= clicks <= TESTS:
        yield f"{len(tests)} results, {len(lost)} not green, {clicks} clicks"
    for test in lost:
        if (test["verdict"], test["rca"]["category"]) != ("blocked", "browser_crashed"):
            yield f"{test['verdict']}, {test['rca']['category']}: {test['rca']['summary']}"
