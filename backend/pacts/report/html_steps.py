"""A test's steps in report.html: one row for each line of the spec."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from pacts.domain.results import Change, Status, StepResult, TestResult
from pacts.report.findings import with_values
from pacts.report.markup import Markup, bullets, folded, tag

_WORST_FIRST = (Status.FAIL, Status.UNVERIFIED, Status.HEALED, Status.PASS, Status.SKIPPED)
_WORDS = {Status.PASS: "passed", Status.FAIL: "failed", Status.SKIPPED: "not run"}


def steps_table(test: TestResult) -> Markup | None:
    titles = tag("tr", (tag("th", title, scope="col") for title in ("Line", "Step", "Result")))
    lines = groupby(test.steps, key=lambda step: (step.line, step.written or step.text))
    rows = [_row(list(steps)) for _, steps in lines]
    return tag("table", tag("thead", titles), tag("tbody", rows)) if rows else None


def how_found(test: TestResult) -> Iterator[str]:
    for step in (step for step in test.steps if step.status is not Status.SKIPPED):
        found = f"{step.element}, by {step.strategy}; " if step.strategy else ""
        yield f"Line {step.line}: {found}{step.duration_ms} ms"


def _status(steps: Sequence[StepResult]) -> Status:
    return min((step.status for step in steps), key=_WORST_FIRST.index)


def _row(steps: Sequence[StepResult]) -> Markup:
    first, status = steps[0], _status(steps)
    values = {name: value for step in steps for name, value in step.variables.items()}
    said = with_values(first, first.written, values)
    inner = [list(same) for _, same in groupby(steps, key=lambda step: step.text)] if first.written else []
    if inner and [each[0].text for each in inner] != [first.written] and not first.repair:
        parts = (tag("span", with_values(each[0]), _remarks(each), class_=_status(each)) for each in inner)
        title = f"{len(inner)} step{'s' * (len(inner) > 1)}"
        below = [
            folded(
                title, bullets(parts), tag("small", first.source), is_open=status not in (Status.PASS, Status.SKIPPED)
            )
        ]
    else:
        below = _remarks(steps)
    cells = (
        tag("td", str(first.line), class_="dim"),
        tag("td", said, below),
        tag("td", _WORDS.get(status, status), class_="status"),
    )
    return tag("tr", cells, class_=status)


def _remarks(steps: Sequence[StepResult]) -> list[Markup]:
    notes = dict.fromkeys(note for step in steps for note in (step.note, step.saw and f"Saw: {step.saw}") if note)
    repairs = dict.fromkeys(step.repair for step in steps if step.repair)
    return [*(tag("div", tag("small", note)) for note in notes), *map(_repair, repairs)]


def _repair(change: Change) -> Markup:
    before = tag("div", tag("small", "Before"), tag("code", change.before), class_="before")
    after = tag("div", tag("small", "After"), tag("code", change.after), class_="after")
    return tag("div", before, after, tag("small", change.why, class_="why"), class_="repair")
