"""Time and memory as pages, tests, suites and files grow: python tests/benchmarks/scale.py [PART...]

The parts are click, rows, growth, memory, files and history. Run it on an idle Linux machine. It exits 1 where a goal is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from pacts.browser.executable import ensure_browser
from pacts.domain.results import Run, TestResult, Verdict
from pacts.language.planning import plan
from pacts.report.history import with_trends
from pacts.spec.files import read_specs
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from local_site import LocalSite

ROUNDS = 3
ELEMENTS_A_ROW = 10
BUTTON = "<button onclick=\"out.textContent = 'Done'\">Go</button><p id=out></p>"


def table(elements):
    row = "<tr><td><b>Item {0}</b><td><span>In stock</span><td><i>{0}.50</i><td><button onclick=saw({0})>Edit</button><td>-"
    return "<table><tbody>" + "".join(map(row.format, range(elements // ELEMENTS_A_ROW))) + "</table>"


def command(folder, spec, *options):
    (folder / "a.txt").write_text(spec)
    return [sys.executable, "-m", "pacts", "run", "a.txt", "--workers", "1", "--timeout", "60", *options]


def run(spec):
    """With no stored locators."""
    with tempfile.TemporaryDirectory() as name:
        subprocess.run(command(Path(name), spec), cwd=name, check=True, capture_output=True)
        return json.loads(Path(name, "pacts-results/results.json").read_text())


def row_click_ms(site, elements):
    wanted = elements // ELEMENTS_A_ROW * 3 // 4
    spec = (
        f'URL: {site.put("big", table(elements))}\nWait for the page to load\nClick Edit in the row for "Item {wanted}"'
    )
    took = run(spec)["tests"][0]["steps"][1]["duration_ms"]
    assert site.clicks["big"] == [wanted]
    return took


def report(what, ratio, goal, detail):
    print(f"{'met   ' if ratio <= goal else 'MISSED'} {what}: {ratio:.2f} (at most {goal}); {detail}", flush=True)
    return ratio <= goal


def hand_written_ms(site, step):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=ensure_browser(os.environ.get("PACTS_BROWSER_PATH")))
        for _ in range(ROUNDS):
            with browser.new_page() as page:
                page.goto(site.put("big", table(50_000)))
                page.wait_for_timeout(1000)
                start = time.monotonic()
                step(page)
                yield (time.monotonic() - start) * 1000


def click(site):
    def edit(page):
        page.get_by_role("row", name="Item 3750 ").get_by_role("button", name="Edit").click()

    theirs = list(hand_written_ms(site, edit))
    ours = median(row_click_ms(site, 50_000) for _ in range(ROUNDS))
    yield report(
        "row click over get_by_role's", ours / median(theirs), 0.5, f"{ours:.0f} ms and {median(theirs):.0f} ms"
    )


def every_row_ms(site, count):
    url = site.put("big", table(count * ELEMENTS_A_ROW))
    return run(f'URL: {url}\nWait for the page to load\nEvery row shows "In stock"')["tests"][0]["steps"][1][
        "duration_ms"
    ]


def rows(site):
    small, large = (median(every_row_ms(site, count) for _ in range(ROUNDS)) for count in (500, 5000))
    yield report("every row, ten times the rows", large / small, 20, f"{small:.0f} ms and {large:.0f} ms")
    theirs = median(hand_written_ms(site, lambda page: page.get_by_role("row").all_inner_texts()))
    yield report("every row of 5,000 over all_inner_texts", large / theirs, 3, f"{large:.0f} ms and {theirs:.0f} ms")


def growth(site):
    start = f"URL: {site.put('small', BUTTON)}\n"
    measures = {
        "page, from 5,000 elements": lambda times: row_click_ms(site, 5000 * times),
        "steps, from 30": lambda times: run(start + "Click Go\n" * 30 * times)["duration_ms"],
        "tests, from 10": lambda times: run(start + 'Test: A\nClick Go\nI see "Done"\n' * 10 * times)["duration_ms"],
    }
    for what, measure in measures.items():
        small, large = (median(measure(times) for _ in range(ROUNDS)) for times in (1, 10))
        yield report(f"ten times the {what}", large / small, 10, f"{small:.0f} ms and {large:.0f} ms")


def megabytes(pid, with_children):
    """The proportional set size, which counts a shared page once."""
    try:
        own = next(
            int(line.split()[1])
            for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
            if line.startswith("Pss:")
        )
        children = [
            child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()
        ]
    except (OSError, StopIteration):  # it has just ended
        return 0
    return own / 1000 + sum(megabytes(child, True) for child in children if with_children)


def memory(site):
    spec = f"URL: {site.put('small', BUTTON)}\n" + "".join(f'Test: T{n}\nClick Go\nI see "Done"\n' for n in range(1000))
    passed, samples = 0, {100: [], 1000: []}
    with (
        tempfile.TemporaryDirectory() as name,
        subprocess.Popen(command(Path(name), spec), cwd=name, stdout=subprocess.PIPE, text=True) as process,
    ):
        for line in process.stdout:
            passed += line.startswith("PASS")
            for mark in (mark for mark in samples if mark - 10 < passed < mark):
                samples[mark].append((megabytes(process.pid, False), megabytes(process.pid, True)))
    (own, whole), (own_end, whole_end) = (
        [median(part) for part in zip(*taken, strict=True)] for taken in samples.values()
    )
    yield report("tests of 1,000 that did not pass", 1000 - passed, 0, "")
    yield report(
        "all processes' memory, at the end over after 100",
        whole_end / whole,
        1.2,
        f"{whole:.0f} and {whole_end:.0f} MB",
    )
    yield report("our process's memory, the same", own_end / own, 1.2, f"{own:.0f} and {own_end:.0f} MB")
    yield report("our process, in MB", own_end, 300, "")


def files(_):
    """One long line of the same few characters is what makes a pattern backtrack."""
    units = [
        '"',
        '" ',
        "“",
        "a ",
        " ",
        "{",
        "${a",
        "<",
        "| ",
        "*",
        "[a](",
        "`",
        "1. ",
        "@a ",
        "a: b, ",
        "-",
        "\\",
        "a and ",
        "'a ",
    ]
    starts = {
        "txt": "Click ",
        "md": "# A\n1. Click ",
        "feature": "Feature: A\nScenario: B\nWhen I click ",
        "csv": "Step,Data\nEnter x,",
    }

    def seconds(file, text):
        file.write_text(text, encoding="utf-8")
        start = time.process_time()
        for spec in read_specs([file]).specs:
            plan(spec)
        return time.process_time() - start

    found = []
    with tempfile.TemporaryDirectory() as name:
        for suffix, start in starts.items():
            for unit in units:
                small, large = (
                    seconds(Path(name, f"a.{suffix}"), start + unit * (size // len(unit)) + "x")
                    for size in (10_000, 100_000)
                )
                found.append((large / max(small, 0.02), f"{unit!r} in .{suffix}: {small:.2f} s and {large:.2f} s"))
                found += [(small / 0.1, f"{unit!r} in .{suffix}: {small:.2f} s for 10 kB")] * (small > 1)
    for ratio, detail in sorted(found, reverse=True)[:3]:
        yield report("ten times the line, at worst (the square would be 100)", ratio, 20, detail)


def history(_):
    def run_of(number):
        verdicts = (Verdict.FAIL if (at + number) % 50 == 0 else Verdict.PASS for at in range(2000))
        return Run(tuple(TestResult(f"Test {at}", f"specs/{at // 5}.txt", 1, each) for at, each in enumerate(verdicts)))

    with tempfile.TemporaryDirectory() as folder:
        for number in range(31):
            run, clock = run_of(number), time.monotonic()
            with_trends(run, Path(folder), Path())
        seconds = time.monotonic() - clock
    yield report("seconds for the history of 2,000 tests", seconds, 1, "with 30 earlier runs")


if __name__ == "__main__":
    with LocalSite() as server:
        parts = [
            part
            for part in (click, rows, growth, memory, files, history)
            if part.__name__ in sys.argv or not sys.argv[1:]
        ]
        met = [each for part in parts for each in part(server)]
    sys.exit(not all(met))
