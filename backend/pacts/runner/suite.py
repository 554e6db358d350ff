"""Runs the tests side by side in one browser. One bad test never stops the others."""

from __future__ import annotations

import asyncio
import importlib
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Protocol

from pacts import log
from pacts.domain.problem import Problem, Stopped
from pacts.domain.results import Run, StepResult, TestResult, exit_status
from pacts.domain.secrets import SECRETS, Verbatim
from pacts.imports import release_collector
from pacts.output import path_of
from pacts.runner.chains import Chains
from pacts.runner.locator_updates import LocatorUpdates
from pacts.runner.resources import RunResources
from pacts.runner.selection import ALONE, SKIP, Selection
from pacts.runner.single_test import blocked, skipped
from pacts.settings import Settings
from pacts.signals import stopping_signals


class Progress(Protocol):
    def started(self, number: int, name: str) -> None: ...
    def stepped(self, number: int, step: StepResult) -> None: ...
    def finished(self, number: int, result: TestResult) -> None: ...
    def ask(self, request: str) -> None: ...


class Suite:
    def __init__(self, selection: Selection, settings: Settings, progress: Progress) -> None:
        self._selection, self._specs, self._progress = selection, selection.specs, progress
        self._resources = RunResources(settings, self._specs.values(), selection.library, progress.ask)
        self._chains = Chains(self._resources, selection)
        self._results: dict[int, TestResult] = {}
        self._stopped_by: int | None = None
        self._has_failed = False
        self._started, self._clock = datetime.now(UTC).isoformat(timespec="seconds"), time.monotonic()

    @property
    def locator_updates(self) -> LocatorUpdates:
        return self._resources.locator_updates

    async def run(self) -> Run:
        resources = self._resources
        self._clock = time.monotonic()
        settings, work = resources.settings, asyncio.create_task(self._work())
        with self._stopping(work):
            try:
                await work
            except asyncio.CancelledError:
                if not self._stopped_by:
                    raise
            finally:
                await resources.close()
            if len(self._results) < len(self._specs):
                how = "was interrupted" if self._stopped_by else "stopped at the first failure,"
                resources.warnings.append(f"The run {how} after {len(self._results)} of {len(self._specs)} tests.")
            resources.warnings += self.locator_updates.save(resources.page_objects, settings)
        return self._as_run()

    def all_blocked(self, problem: Problem) -> Run:
        for number, spec in self._specs.items():
            if SKIP not in spec.tags:
                self._results[number] = blocked(number, spec, problem)
        return self._as_run()

    def all_skipped(self, unmet: TestResult) -> Run:
        self._results = {
            number: replace(skipped(number, spec), skipped_for=unmet.name) for number, spec in self._specs.items()
        }
        return self._as_run()

    def _as_run(self) -> Run:
        settings = self._resources.settings
        run = Run(
            tuple(self._results.get(number) or skipped(number, spec) for number, spec in self._specs.items()),
            self._started,
            round((time.monotonic() - self._clock) * 1000),
            (*self._selection.warnings, *dict.fromkeys(self._resources.warnings)),
            self._stopped_by,
            settings.allow_unverified,
            settings.fail_on_heal,
            self._selection.shard,
            self._selection.suite,
        )
        return SECRETS.scrub(run)  # a later test may have shown a value to be a secret

    @contextmanager
    def _stopping(self, work: asyncio.Task[None]) -> Iterator[None]:
        """A signal ends the tests, and leaves the closing and the reports to finish."""
        loop = asyncio.get_running_loop()

        def stop(number: int, _: object) -> None:
            if not self._stopped_by:
                self._stopped_by = number
                loop.call_soon_threadsafe(work.cancel)

        is_main = threading.current_thread() is threading.main_thread()  # no other may handle signals
        before = {number: signal.signal(number, stop) for number in stopping_signals() if is_main}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, signal.SIG_IGN if self._stopped_by else handler)

    async def _work(self) -> None:
        resources, specs, count = self._resources, self._specs, self._resources.settings.worker_count
        # What is wrong with a spec is said before any browser starts.
        early = [number for number, spec in specs.items() if SKIP in spec.tags or resources.cannot_start(spec)]
        await self._worker(iter([early]))
        chains = self._selection.longest_first() if count > 1 else [list(specs)]
        left = [rest for chain in chains if (rest := [number for number in chain if number not in self._results])]
        if not left or self._has_failed:
            return
        resources.launcher.expected = sum(map(len, left))
        await asyncio.gather(asyncio.shield(self._warm_up()), asyncio.to_thread(importlib.import_module, "pacts.graph"))
        release_collector()
        alone = [chain for chain in left if count > 1 and any(ALONE in specs[number].tags for number in chain)]
        waiting = (chain for chain in left if chain not in alone)
        async with asyncio.TaskGroup() as workers:
            for _ in range(count):
                workers.create_task(self._worker(waiting))
        await self._worker(iter(sorted(alone)))

    async def _warm_up(self) -> None:
        # Each test that needs the browser reports its absence for itself.
        with suppress(Stopped):
            await self._resources.launcher.start()
            self._resources.launcher.prepare()

    async def _worker(self, waiting: Iterator[list[int]]) -> None:
        settings = self._resources.settings
        for number in (number for chain in waiting for number in chain):
            if self._has_failed:
                return
            self._progress.started(number, self._specs[number].name)
            result = await self._chains.run(number, partial(self._on_step, number))
            if self._stopped_by:
                return
            self._results[number] = result
            if settings.fail_fast and exit_status([result.verdict], settings.allow_unverified, settings.fail_on_heal):
                self._has_failed = True
            log.info("test", name=result.name, verdict=Verbatim(result.verdict), duration_ms=result.duration_ms)
            self._progress.finished(number, result)

    def _on_step(self, number: int, step: StepResult) -> None:
        file = path_of(str(self._specs[number].file))
        log.info(
            "step",
            file=file,
            line=step.line,
            status=Verbatim(step.status),
            strategy=step.strategy,
            saw=step.saw,
            element=step.element,
            duration_ms=step.duration_ms,
        )
        self._progress.stepped(number, step)
