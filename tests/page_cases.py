"""Runs the small pages in tests/browser/cases/ and says what each page saw.

A case has a `name`, `steps` and a `page`. It expects `clicks` (in order), `values`, a `verdict` (default pass) and
perhaps an `rca` category, its `line`, text that the summary `mentions`, and a `strategy`. `routes` and `files` add addresses and
files. `after` changes the case for a second run with the same locators.
"""

import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from kept_browser import KEPT_BROWSER
from pacts.browser.reader import BrowserReader
from pacts.browser.screenshots import BrowserScreenshots
from pacts.runner.selection import Choice, select
from pacts.runner.suite import Suite
from pacts.settings import load

CASES = Path(__file__).parent / "browser/cases"


@dataclass
class Seen:
    result: object
    clicks: list
    values: dict


class Silent:
    def started(self, number, name):
        pass

    def stepped(self, number, step):
        pass

    def ask(self, request):
        pass

    def finished(self, number, result):
        pass


def cases_in(file):
    return tomllib.loads(file.read_text("utf-8"))["case"]


@contextmanager
def frugally():
    """Most of the cost of a case that must fail is in looking again at a page that has not changed, and in its picture."""

    async def changed(reader, seconds, wait=BrowserReader.changed):
        await wait(reader, 4 * seconds)  # a change still ends the wait at once

    with (
        patch.object(BrowserReader, "changed", changed),
        patch.object(BrowserScreenshots, "screenshot", return_value=None),
    ):
        yield


def run_cases(cases, site, folder, **options):
    files = []
    for case in cases:
        url = site.put(case["name"], case.get("page"), case.get("routes"))
        files.append(folder / f"{case['name']}.txt")
        files[-1].write_text(f"URL: {url}\n{case['steps']}", encoding="utf-8")
        for name, content in case.get("files", {}).items():
            (folder / name).write_text(content, encoding="utf-8")
    given = {"timeout": 3, "workers": 3, "out": folder / "out", "locators": folder / "locators", "llm": "off"} | options
    settings = load(given, search=False)
    with frugally():
        run = KEPT_BROWSER.run(Suite(select(Choice(files), settings), settings, Silent()))
    return {test.name: Seen(test, site.clicks[test.name], site.values[test.name]) for test in run.tests}


def allowed(expected):
    return [expected] if isinstance(expected, str) else expected


def assert_as_expected(case, seen):
    result, cause = seen.result, seen.result.rca
    assert result.verdict in allowed(case.get("verdict", "pass")), cause
    assert (seen.clicks, seen.values) == (case.get("clicks", []), case.get("values", {})), (
        seen.clicks,
        seen.values,
        cause,
    )
    if cause and "rca" in case:
        assert cause.category in allowed(case["rca"]), cause
    if cause:
        assert case.get("mentions", "").lower() in cause.summary.lower()
    if "line" in case:
        assert cause.line == case["line"], cause
    if "strategy" in case:
        assert {step.strategy for step in result.steps} & set(allowed(case["strategy"]))
