"""`pacts.run`."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from pacts.domain.problem import Stopped, UsageError

Place = str | PathLike[str]


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    file: Path
    line: int
    verdict: str
    category: str | None  # these two give the root cause of a test that is not green
    summary: str | None


@dataclass(frozen=True, slots=True)
class Result:
    tests: tuple[Outcome, ...]
    exit_status: int
    out: Path

    def __bool__(self) -> bool:
        """So that `assert pacts.run(...)` cannot pass on a red run."""
        return self.exit_status == 0


def run(
    *paths: Place,
    base_url: str | None = None,
    variables: Mapping[str, str] | None = None,
    tags: Sequence[str] = (),
    out: Place | None = None,
    locators: Place | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    env: str | None = None,
    config: Place | None = None,
) -> Result:
    """Do what `pacts run` does, without printing. Other settings come from pacts.toml.

    Raises `UsageError` where no test could be started: a wrong path or setting, or an application that does not start.
    """
    from pacts import settings
    from pacts.run_and_report import run_and_report
    from pacts.runner.selection import Choice

    given = {"base_url": base_url, "vars": dict(variables or {}), "out": out, "locators": locators, "workers": workers}
    chosen = settings.load(given | {"timeout": timeout, "env": env}, Path(config) if config else None)
    choice = Choice([Path(path) for path in paths], [tags] if isinstance(tags, str) else tags)
    try:
        if _is_loop_running():
            with ThreadPoolExecutor(1) as thread:
                finished = thread.submit(run_and_report, choice, chosen, True).result()
        else:
            finished = run_and_report(choice, chosen, True)
    except Stopped as stop:
        raise UsageError(stop.problem.summary) from None
    if finished.interrupted_by:
        raise KeyboardInterrupt
    tests = (
        Outcome(
            test.name,
            Path(test.file),
            test.line,
            str(test.verdict),
            *((str(test.rca.category), test.rca.summary) if test.rca else (None, None)),
        )
        for test in finished.tests
    )
    return Result(tuple(tests), finished.exit_status, chosen.out)


def _is_loop_running() -> bool:
    """It is in a notebook, and beside Playwright's synchronous API."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
