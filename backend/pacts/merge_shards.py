"""Joins the results folders of shards into one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pacts.domain.problem import UsageError
from pacts.domain.results import UNFINISHED, Run, TestResult
from pacts.output import write_bytes
from pacts.pom.store import PageObjects
from pacts.report.folder import LOCATOR_UPDATES, begin, claimed
from pacts.report.history import with_trends
from pacts.report.results_file import own_file, read_results
from pacts.run_and_report import write_everything
from pacts.runner.locator_updates import LocatorUpdates
from pacts.settings import Settings


def merge(folders: Sequence[Path], settings: Settings) -> Run:
    runs, gathered, out = [read_results(folder) for folder in folders], LocatorUpdates(), settings.out
    _require_whole(folders, runs)
    if any(folder.resolve() == out.resolve() for folder in folders):
        raise UsageError(f"{out} is one of the shards. Give --out another folder.")
    for file in (folder / LOCATOR_UPDATES for folder in folders):
        try:
            gathered.add(LocatorUpdates.from_json(file.read_bytes(), file))
        except OSError as error:
            raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
    page_objects = PageObjects(settings.locators)
    with claimed(out):
        begin(out)
        warnings = [warning for run in runs for warning in run.warnings]
        for folder, run in zip(folders, runs, strict=True):
            warnings += _copy_attachments(run, folder, out)
        warnings += gathered.save(page_objects, settings)
        whole = replace(
            runs[0],
            tests=_each_once(runs),
            started=min(run.started for run in runs),
            duration_ms=max(run.duration_ms for run in runs),
            warnings=tuple(dict.fromkeys(warnings)),
            interrupted_by=next((run.interrupted_by for run in runs if run.interrupted_by), None),
            shard=None,
        )
        return write_everything(with_trends(whole, out, settings.folder), gathered, out)


def _each_once(runs: Sequence[Run]) -> tuple[TestResult, ...]:
    """Every shard has run the suite's set-up and clean-up. A failure of one is kept."""
    tests = sorted(
        (test for run in runs for test in run.tests), key=lambda test: (test.number, not test.verdict.is_green)
    )
    return tuple({(test.number, test.file, test.name): test for test in tests}.values())


def _copy_attachments(run: Run, folder: Path, out: Path) -> Iterator[str]:
    """One at a time, since traces are large. Yields warnings."""
    for name in (name for test in run.tests for name in test.attachments):
        try:
            if (file := own_file(folder, name)) and file.is_file():
                write_bytes(out / name, file.read_bytes())
        except OSError as error:
            yield f"Screenshots or traces could not be copied from {folder} to {out}: {error.strerror}."


def _require_whole(folders: Sequence[Path], runs: Sequence[Run]) -> None:
    """A report with a shard missing would look greener than the suite is."""
    seen: dict[int, Path] = {}
    count = runs[0].shard[1] if runs[0].shard else 0
    for folder, run in zip(folders, runs, strict=True):
        if not run.shard:
            why = "did not finish" if UNFINISHED in run.warnings else "was not made with --shard"
            raise UsageError(f"The run in {folder} {why}.")
        if (run.suite, run.shard[1]) != (runs[0].suite, count):
            raise UsageError(f"{folder} and {folders[0]} are shards of different suites, or of different splits.")
        if run.shard[0] in seen:
            raise UsageError(f"{seen[run.shard[0]]} and {folder} both hold shard {run.shard[0]}/{count}.")
        seen[run.shard[0]] = folder
    if missing := [f"{index}/{count}" for index in range(1, count + 1) if index not in seen]:
        raise UsageError(f"Shard {', '.join(missing)} is missing.")
