"""A whole run, from the choice of tests to the reports, and the joining of runs."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pacts.files import write_whole
from pacts.model.problem import UsageError
from pacts.model.results import UNFINISHED, Run
from pacts.pom.store import PageObjects
from pacts.report.console import ConsoleReport
from pacts.report.results_file import check_writable, clear_last_run, own_file, read_results
from pacts.report.writing import write_reports
from pacts.runner import harvest
from pacts.runner.application import application
from pacts.runner.harvest import Harvest
from pacts.runner.selection import Choice, select
from pacts.settings import Settings


def run_and_report(choice: Choice, settings: Settings, is_quiet: bool = False) -> Run:
    from pacts.runner.suite import Suite

    last = None
    with suppress(UsageError):  # there was none, or it is of no use
        last = read_results(settings.out) if choice.last_failed or settings.worker_count > 1 else None
    selection = select(choice, settings, last)
    check_writable(settings.out)
    console = ConsoleReport(len(selection.specs), is_quiet)
    suite = Suite(selection, settings, console)
    with application(settings), console.live():
        begin(settings.out)
        finished = asyncio.run(suite.run())
    if selection.shard:
        write_whole(settings.out / harvest.FILE_NAME, suite.harvest.as_json())
    write_reports(finished, settings.out)
    console.summary(finished, settings.out)
    return finished


def begin(out: Path) -> None:
    """If this process is killed, the last run's results must not pass for its own."""
    clear_last_run(out)
    (out / harvest.FILE_NAME).unlink(missing_ok=True)
    write_reports(Run((), warnings=(UNFINISHED,)), out)


def merge(folders: Sequence[Path], settings: Settings) -> Run:
    runs, gathered = [read_results(folder) for folder in folders], Harvest()
    _require_whole(folders, runs)
    if any(folder.resolve() == settings.out.resolve() for folder in folders):
        raise UsageError(f"{settings.out} is one of the shards. Give --out another folder.")
    files: dict[str, bytes] = {}
    try:
        for folder, run in zip(folders, runs, strict=True):
            gathered.add(Harvest.from_json((folder / harvest.FILE_NAME).read_bytes(), folder / harvest.FILE_NAME))
            for name in (name for test in run.tests for name in (test.screenshot, test.trace) if name):
                files |= {name: file.read_bytes()} if (file := own_file(folder, name)) and file.is_file() else {}
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be read: {error.strerror}.") from None
    check_writable(settings.out)
    begin(settings.out)
    for name, content in files.items():
        write_whole(settings.out / name, content)
    warnings = (
        *(each for run in runs for each in run.warnings),
        *gathered.save(PageObjects(settings.locators), settings),
    )
    whole = replace(
        runs[0],
        tests=tuple(sorted((test for run in runs for test in run.tests), key=lambda test: test.number)),
        started=min(run.started for run in runs),
        duration_ms=max(run.duration_ms for run in runs),
        warnings=tuple(dict.fromkeys(warnings)),
        interrupted_by=next((run.interrupted_by for run in runs if run.interrupted_by), None),
        shard=None,
    )
    write_reports(whole, settings.out)
    return whole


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
