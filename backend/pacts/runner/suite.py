"""Runs the tests side by side in one browser. One bad test never stops the others."""

from __future__ import annotations

import asyncio
import importlib
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Protocol

import structlog

from pacts.actions.turn import Notes
from pacts.browser.launch import BrowserOptions, Launcher
from pacts.discovery.meaning import Lexicon
from pacts.model.memory import Observation
from pacts.model.plan import Spec
from pacts.model.problem import Category, Stopped
from pacts.model.results import Rca, Run, StepResult, TestResult, Verdict
from pacts.model.secrets import Secrets, is_secret_name
from pacts.model.variables import VARIABLE, substitute
from pacts.ocr import RapidReader
from pacts.pom.store import PageObjects
from pacts.ports import Page
from pacts.settings import Settings

log = structlog.get_logger()


class Progress(Protocol):
    def started(self, spec: Spec) -> None: ...
    def stepped(self, spec: Spec, step: StepResult) -> None: ...
    def finished(self, spec: Spec, result: TestResult) -> None: ...


class Suite:
    def __init__(self, specs: Sequence[Spec], settings: Settings, progress: Progress) -> None:
        self._specs, self._settings, self._progress = specs, settings, progress
        self._variables = settings.variables
        self._launcher = Launcher(BrowserOptions(settings.browser_path, settings.headed, settings.timeout))
        self._results: dict[int, TestResult] = {}
        self._secrets = Secrets()
        self._page_objects = PageObjects(settings.locators)
        self._lexicon, self._reader = Lexicon(settings.words.same, settings.words.opposites), RapidReader()
        self._observed: list[tuple[str, Observation]] = []
        used = (
            {name for spec in specs for name in VARIABLE.findall(repr(spec))}
            | set(settings.vars)
            | set(settings.secrets)
        )
        for name in used & self._variables.keys():
            if is_secret_name(name, settings.secrets):
                self._secrets.add(self._variables[name])

    async def run(self) -> Run:
        started, clock = datetime.now(UTC).isoformat(timespec="seconds"), time.monotonic()
        waiting = iter(enumerate(self._specs))

        async def work() -> None:
            for index, spec in waiting:
                self._progress.started(spec)
                self._results[index] = self._secrets.scrub(await self._test(spec))
                self._progress.finished(spec, self._results[index])

        try:
            await asyncio.gather(self._warm_up(), asyncio.to_thread(importlib.import_module, "pacts.graph"))
            await asyncio.gather(*(work() for _ in range(self._settings.workers)))
        finally:
            await self._launcher.close()
        self._keep_evidence()
        tests = tuple(self._results[index] for index in sorted(self._results))
        return self._secrets.scrub(
            Run(tests, started, round((time.monotonic() - clock) * 1000), tuple(self._page_objects.warnings))
        )

    def _keep_evidence(self) -> None:
        settings = self._settings
        try:
            self._page_objects.save(
                [] if settings.read_only_locators else self._secrets.scrub(self._observed), settings.update_locators
            )
        except OSError as error:
            self._page_objects.warnings.append(
                f"The page objects could not be written to {settings.locators}: {error.strerror}."
            )

    async def _warm_up(self) -> None:
        # Each test that needs the browser reports its absence for itself.
        with suppress(Stopped):
            await self._launcher.start()

    async def _test(self, spec: Spec) -> TestResult:
        clock = time.monotonic()
        try:
            async with self._launcher.page() as page:
                result = await self._through_graph(spec, page, clock)
        except Exception:  # noqa: BLE001 - a fault of ours costs this test only, and keeps its traceback
            cause = Rca(
                Category.CRASHED, spec.line, f"PACTS itself failed; please report this.\n{traceback.format_exc()}"
            )
            result = TestResult(spec.name, str(spec.file), spec.line, Verdict.BLOCKED, rca=cause)
        log.info(
            "test", name=self._secrets.scrub(spec.name), verdict=str(result.verdict), duration_ms=result.duration_ms
        )
        return result

    async def _through_graph(self, spec: Spec, page: Page, clock: float) -> TestResult:
        from pacts.agents.state import Session
        from pacts.graph import run_test

        def on_step(step: StepResult) -> None:
            step = self._secrets.scrub(step)
            log.info(
                "step",
                file=str(spec.file),
                line=step.line,
                status=str(step.status),
                strategy=step.strategy,
                element=step.element,
                duration_ms=step.duration_ms,
            )
            self._progress.stepped(spec, step)

        settings = self._settings
        notes = Notes(spec.file.parent, substitute(spec.url, self._variables), settings.base_url, self._secrets)
        session = Session(
            page,
            notes,
            self._variables,
            settings.timeout,
            settings.max_heal_rounds,
            self._page_objects,
            self._lexicon,
            self._reader,
            settings.slow_mo / 1000,
            on_step,
        )
        final = await run_test(spec, session)
        if final["verdict"].is_green:
            self._observed += [(str(spec.file), seen) for seen in final["observations"]]
        steps, duration = final["results"], round((time.monotonic() - clock) * 1000)
        rounds = sum(len(step.heal_rounds) for step in steps)
        return TestResult(
            spec.name, str(spec.file), spec.line, final["verdict"], duration, rounds, 0, steps, final["rca"]
        )
