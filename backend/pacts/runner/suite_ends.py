"""What runs once, before a suite and after it: a command, and a file of tests."""

from __future__ import annotations

import asyncio
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from pacts.domain.problem import Category
from pacts.domain.results import Owner, Rca, Run, TestResult, Verdict
from pacts.runner.application import end_of_output
from pacts.runner.selection import Choice, select
from pacts.runner.suite import Progress, Suite
from pacts.settings import FILE_NAME, Settings

# Their tests are numbered apart, so that those of the suite keep their numbers.
SET_UP, CLEAN_UP = 100_000, 200_000


def set_up(settings: Settings, progress: Progress) -> Run:
    failed = _command("The suite's set-up", settings.suite.setup_command, SET_UP, settings)
    return Run(failed) if failed else _steps(settings.suite.setup, SET_UP, settings, progress)


def clean_up(settings: Settings, progress: Progress) -> Run:
    run = _steps(settings.suite.cleanup, CLEAN_UP, settings, progress)
    return replace(
        run, tests=run.tests + _command("The suite's clean-up", settings.suite.cleanup_command, CLEAN_UP, settings)
    )


def first_fault(run: Run) -> TestResult | None:
    return next((test for test in run.tests if replace(run, tests=(test,), fail_on_heal=False).exit_status), None)


def around(before: Run, run: Run, after: Run) -> Run:
    return replace(
        run,
        tests=before.tests + run.tests + after.tests,
        duration_ms=before.duration_ms + run.duration_ms + after.duration_ms,
        warnings=tuple(dict.fromkeys(before.warnings + run.warnings + after.warnings)),
        interrupted_by=before.interrupted_by or run.interrupted_by or after.interrupted_by,
    )


def _steps(file: Path | None, base: int, settings: Settings, progress: Progress) -> Run:
    if not file:
        return Run(())
    in_turn = settings.model_copy(update={"workers": 1, "fail_fast": base == SET_UP, "suite": type(settings.suite)()})
    selection = select(Choice([settings.folder / file]), in_turn).numbered_from(base)
    # Not in this thread, where pytest may have a loop running.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, Suite(selection, in_turn, progress).run()).result()


def _command(name: str, command: str | None, number: int, settings: Settings) -> tuple[TestResult, ...]:
    """A result only where it fails."""
    if not command:
        return ()
    with tempfile.TemporaryFile() as said:
        try:
            status = subprocess.run(
                command,
                shell=True,
                cwd=settings.folder,
                env=settings.environment_with(),
                stdin=subprocess.DEVNULL,
                stdout=said,
                stderr=said,
                timeout=settings.suite.timeout,
                check=False,
            ).returncode
            fault = f"exited with status {status}" if status else ""
        except subprocess.TimeoutExpired:
            fault = f"did not end in {settings.suite.timeout:g} s"
        if not fault:
            return ()
        summary = f"`{command}` {fault}.\n{end_of_output(said)}".strip()
    cause = Rca(Category.UNREACHABLE, 1, summary, f"Check [suite] in {FILE_NAME}.", Owner.ENVIRONMENT)
    return (TestResult(name, FILE_NAME, 1, Verdict.BLOCKED, rca=cause, number=number),)
