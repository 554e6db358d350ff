"""One whole run: it has `runner` choose and run the tests, and `report` write the results."""

from __future__ import annotations

import asyncio
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from pacts.domain.problem import Stopped, UsageError
from pacts.domain.results import Run
from pacts.output import write_file
from pacts.report.console import ConsoleReport
from pacts.report.folder import LOCATOR_UPDATES, begin, claimed
from pacts.report.history import with_trends
from pacts.report.results_file import read_results
from pacts.report.writing import write_reports
from pacts.runner.application import application
from pacts.runner.locator_updates import LocatorUpdates
from pacts.runner.selection import Choice, select
from pacts.settings import Settings


def run_and_report(choice: Choice, settings: Settings, is_quiet: bool = False) -> Run:
    """Raises `Stopped` where the application does not start, once the reports say so."""
    from pacts.runner import suite_ends
    from pacts.runner.suite import Suite

    last = None
    with suppress(UsageError):  # there was none, or it is of no use
        last = read_results(settings.out) if choice.last_failed or settings.worker_count > 1 else None
    selection = select(choice, settings, last)
    console = ConsoleReport(len(selection.specs), is_quiet)
    suite = Suite(selection, settings, console)
    with claimed(settings.out), ExitStack() as running:
        begin(settings.out)
        if settings.model_notice:
            console.say((settings.model_notice, "dim"))
        try:
            running.enter_context(application(settings))
        except Stopped as stop:
            write_everything(suite.all_blocked(stop.problem), suite.locator_updates, settings.out)
            raise
        with console.live():
            before = suite_ends.set_up(settings, console)
            try:
                unmet = suite_ends.first_fault(before)
                finished = suite.all_skipped(unmet) if unmet else asyncio.run(suite.run())
            finally:
                after = suite_ends.clean_up(settings, console)
        finished = suite_ends.around(before, finished, after)
        finished = write_everything(
            with_trends(finished, settings.out, settings.folder), suite.locator_updates, settings.out
        )
    console.summary(finished, settings.out)
    return finished


def write_everything(run: Run, locator_updates: LocatorUpdates, out: Path) -> Run:
    """What cannot be written is a warning. It changes no verdict."""
    failures = write_reports(run, out)
    try:
        if run.shard:
            write_file(out / LOCATOR_UPDATES, locator_updates.as_json())
    except OSError as error:
        failures.append(f"{out / LOCATOR_UPDATES} could not be written: {error.strerror}.")
    return replace(run, warnings=(*run.warnings, *failures))
