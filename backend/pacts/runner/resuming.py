"""Finds the step at which `pacts shell` is to open a test."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from pacts.domain.problem import UsageError
from pacts.domain.results import Run
from pacts.runner.selection import Choice, Selection, place_of, select
from pacts.settings import Settings


@dataclass(frozen=True, slots=True)
class Stop:
    selection: Selection  # the test, and those that it needs
    number: int
    line: int


def stop_at(place: Path, settings: Settings, last: Run | None) -> Stop:
    """Of a test with data, it is the row that failed there in the last run, or else the first."""
    file, line = place_of(place)
    if not line:
        raise UsageError(f"--at takes FILE:LINE, as a failure shows it, and not {place}.")
    selection = select(Choice([place]), settings)
    own = {number: spec for number, spec in selection.specs.items() if spec.file.resolve() == file.resolve()}
    start = max(spec.line for spec in own.values() if spec.line <= line)
    failed = {test.name for test in (last.tests if last else ()) if test.rca and test.rca.line == line}
    rows = [number for number, spec in own.items() if spec.line == start]
    return Stop(selection, next((number for number in rows if own[number].name in failed), rows[0]), line)
