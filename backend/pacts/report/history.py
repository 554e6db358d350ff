"""history.json: how each test went in its last runs, so that a report can say what is new."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pacts.domain.names import made_unique
from pacts.domain.results import Run, TestResult, Trend, Verdict
from pacts.domain.secrets import SECRETS, Verbatim
from pacts.output import write_file

NAME, VERSION = "history.json", 1
MOST_RUNS, MOST_TESTS = 30, 20_000
LARGEST_FILE = 20_000_000
FLIPS, AMONG_THE_LAST = 3, 10
PASSED, FAILED = "p", "f"
# A test that was blocked or skipped says nothing of the application. One that passed on a retry did both.
_MARKS = {
    **dict.fromkeys((Verdict.PASS, Verdict.HEALED), PASSED),
    **dict.fromkeys((Verdict.FAIL, Verdict.INVALID, Verdict.UNVERIFIED, Verdict.KNOWN_FAILURE), FAILED),
    Verdict.FLAKY: FAILED + PASSED,
}
_OURS = re.compile(rb'\{\s*"pacts_history": *%d\b|\s*$' % VERSION)


@dataclass
class _Stored:
    pacts_history: int
    tests: dict[str, str]  # the oldest mark first, and the test that ran longest ago first


def with_trends(run: Run, out: Path, project: Path) -> Run:
    """It adds the run to the history. Whatever is wrong with that is a warning."""
    file, earlier, warnings = out / NAME, None, list[str]()
    try:
        with file.open("rb") as stream:
            content = stream.read(LARGEST_FILE)
        if not _OURS.match(content):
            return _warned(
                run, f"{file} is no history that this version of PACTS knows. It is not used, and not overwritten."
            )
        earlier = TypeAdapter(_Stored).validate_json(content).tests
    except FileNotFoundError:
        pass
    except OSError as error:
        return _warned(run, f"{file} cannot be read: {error.strerror}.")
    except ValidationError:
        warnings.append(f"{file} was damaged, so the history begins again.")
    marks, tests = dict(earlier or {}), list[TestResult]()
    for test, key in zip(run.tests, _keys(run, project), strict=True):
        if mark := _MARKS.get(test.verdict):
            before = marks.pop(key, "")
            marks[key] = (before + mark)[-MOST_RUNS:]
            test = replace(
                test, history=marks[key], trend=None if earlier is None else _trend(test, before, marks[key])
            )
        tests.append(test)
    try:
        kept = dict(list(marks.items())[-MOST_TESTS:])
        write_file(file, Verbatim(json.dumps({"pacts_history": VERSION, "tests": kept}, indent=0)))
    except OSError as error:
        warnings.append(f"{file} could not be written: {error.strerror}.")
    return _warned(replace(run, tests=tuple(tests)), *warnings)


def _warned(run: Run, *warnings: str) -> Run:
    return replace(run, warnings=(*run.warnings, *warnings))


def _keys(run: Run, project: Path) -> list[str]:
    """The same on any machine, and from any folder."""

    @cache
    def within(file: str) -> str:
        whole, root = Path(os.path.normpath(Path(file).absolute())), project.absolute()
        return (whole.relative_to(root) if whole.is_relative_to(root) else whole).as_posix()

    tests = [(within(test.file), SECRETS.scrub(test.name)) for test in run.tests]
    return [f"{file}::{name}" for (file, _), name in zip(tests, made_unique(tests), strict=True)]


def _trend(test: TestResult, before: str, marks: str) -> Trend | None:
    if test.verdict is Verdict.KNOWN_FAILURE:
        return None
    if sum(one != other for one, other in pairwise(marks[-AMONG_THE_LAST:])) >= FLIPS:
        return Trend.FLIPS
    if marks.endswith(FAILED):
        return Trend.STILL if before.endswith(FAILED) else Trend.NEW
    return Trend.MENDED if before.endswith(FAILED) else None
