"""Runs the tests side by side in one browser. One bad test never stops the others."""

from __future__ import annotations

import asyncio
import importlib
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Protocol

import structlog

from pacts.browser.launch import BrowserOptions, Launcher
from pacts.discovery.meaning import Lexicon
from pacts.llm.service import ModelOptions, Service
from pacts.model.plan import Spec
from pacts.model.problem import Stopped
from pacts.model.results import Run, StepResult, TestResult, Verdict
from pacts.model.variables import substitute
from pacts.pom.store import PageObjects
from pacts.runner.attempt import Bench, run_one
from pacts.runner.secrets import known_secrets
from pacts.settings import Settings

log = structlog.get_logger()


class Progress(Protocol):
    def started(self, number: int, name: str) -> None: ...
    def stepped(self, number: int, step: StepResult) -> None: ...
    def finished(self, number: int, result: TestResult) -> None: ...


def model_service(settings: Settings) -> Service | None:
    if not settings.model:
        return None
    limits = settings.llm_budget, settings.llm_timeout, settings.llm_page_tokens
    return Service(ModelOptions(settings.model, settings.uses_vertex, *limits, settings.langsmith))


class Suite:
    def __init__(self, specs: Sequence[Spec], settings: Settings, progress: Progress) -> None:
        self._specs, self._progress = specs, progress
        variables = settings.variables
        launcher = Launcher(BrowserOptions(settings.browser_path, settings.headed, settings.timeout))
        lexicon = Lexicon(settings.words.same, settings.words.opposites)
        self._bench = Bench(
            settings,
            launcher,
            variables,
            known_secrets(specs, settings, variables),
            PageObjects(settings.locators),
            lexicon,
            model_service(settings),
        )
        self._results: dict[int, TestResult] = {}
        self._stopped_by: int | None = None

    async def run(self) -> Run:
        bench, started, clock = self._bench, datetime.now(UTC).isoformat(timespec="seconds"), time.monotonic()
        work = asyncio.create_task(self._work())
        with self._stopping(work):
            try:
                await work
            except asyncio.CancelledError:
                if not self._stopped_by:
                    raise
                bench.warnings.append(
                    f"The run was interrupted after {len(self._results)} of {len(self._specs)} tests."
                )
            finally:
                await bench.launcher.close()
                if bench.service:
                    await bench.service.close()
                    bench.warnings += bench.service.troubles
            self._keep_evidence()
        # A later test may have shown a value to be a secret.
        tests = tuple(
            self._scrubbed(
                self._results.get(number) or TestResult(spec.name, str(spec.file), spec.line, Verdict.SKIPPED)
            )
            for number, spec in enumerate(self._specs, 1)
        )
        warnings = bench.secrets.scrub((*bench.warnings, *bench.page_objects.warnings))
        settings = bench.settings
        return Run(
            tests,
            started,
            round((time.monotonic() - clock) * 1000),
            warnings,
            self._stopped_by,
            settings.allow_unverified,
            settings.fail_on_heal,
        )

    @contextmanager
    def _stopping(self, work: asyncio.Task[None]) -> Iterator[None]:
        """Ctrl-C and SIGTERM end the tests, and leave the closing and the reports to finish."""
        loop = asyncio.get_running_loop()

        def stop(number: int, _: object) -> None:
            if not self._stopped_by:
                self._stopped_by = number
                loop.call_soon_threadsafe(work.cancel)

        before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, signal.SIG_IGN if self._stopped_by else handler)

    async def _work(self) -> None:
        waiting = iter(enumerate(self._specs, 1))
        await asyncio.gather(asyncio.shield(self._warm_up()), asyncio.to_thread(importlib.import_module, "pacts.graph"))
        async with asyncio.TaskGroup() as workers:
            for _ in range(self._bench.settings.workers):
                workers.create_task(self._worker(waiting))

    async def _warm_up(self) -> None:
        # Each test that needs the browser reports its absence for itself.
        with suppress(Stopped):
            await self._bench.launcher.start()

    async def _worker(self, waiting: Iterator[tuple[int, Spec]]) -> None:
        bench = self._bench
        for number, spec in waiting:
            self._progress.started(number, bench.secrets.scrub(spec.name))
            result = await run_one(bench, number, spec, lambda step, number=number: self._on_step(number, step))  # type: ignore[misc]
            if self._stopped_by:
                return
            self._results[number] = result = self._scrubbed(result)
            written = substitute(repr(spec), bench.variables)
            if result.trace and bench.secrets.scrub(written) != written:
                bench.warnings.append(
                    f"{result.trace} holds a secret in clear: a trace cannot be scrubbed. Do not share it."
                )
            log.info("test", name=result.name, verdict=str(result.verdict), duration_ms=result.duration_ms)
            self._progress.finished(number, result)

    def _on_step(self, number: int, step: StepResult) -> None:
        step, file = self._bench.secrets.scrub(step), str(self._specs[number - 1].file)
        log.info(
            "step",
            file=file,
            line=step.line,
            status=str(step.status),
            strategy=step.strategy,
            element=step.element,
            duration_ms=step.duration_ms,
        )
        self._progress.stepped(number, step)

    def _scrubbed(self, result: TestResult) -> TestResult:
        """Paths are left whole, or a password such as "test" would cut the results off from their files."""
        return replace(
            self._bench.secrets.scrub(result),
            file=result.file,
            rca_file=result.rca_file,
            screenshot=result.screenshot,
            trace=result.trace,
        )

    def _keep_evidence(self) -> None:
        bench, settings = self._bench, self._bench.settings
        seen = (
            [] if settings.read_only_locators else [(file, bench.secrets.scrub(each)) for file, each in bench.observed]
        )
        try:
            bench.page_objects.save(seen, settings.update_locators)
            bench.page_objects.save_rewrites([] if settings.read_only_locators else bench.secrets.scrub(bench.learned))
        except OSError as error:
            bench.warnings.append(f"The page objects could not be written to {settings.locators}: {error.strerror}.")
