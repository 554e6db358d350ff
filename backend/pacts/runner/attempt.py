"""One test, from its spec to its result, with the retries that the user asked for."""

from __future__ import annotations

import re
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pacts.actions.navigation import resolve
from pacts.actions.turn import Notes
from pacts.files import write_whole
from pacts.model.advice import Usage
from pacts.model.plan import Spec
from pacts.model.problem import Category, Stopped, UsageError
from pacts.model.results import Owner, Rca, StepResult, TestResult, Verdict
from pacts.runner.bench import Bench
from pacts.runner.harvest import Harvest
from pacts.runner.row_ids import RowIds
from pacts.runner.selection import SKIP

_SUMMED = ("duration_ms", "llm_calls", "llm_tokens")


async def run_one(bench: Bench, number: int, spec: Spec, on_step: Callable[[StepResult], None]) -> TestResult:
    if SKIP in spec.tags:
        return skipped(number, spec)
    folder = f"tests/{number:03}-" + re.sub(r"[^a-z0-9]+", "-", bench.secrets.scrub(spec.name).lower()).strip("-")[:50]
    first = result = await _guarded(bench, spec, on_step, folder, keeps_files=True)
    for attempts in range(2, bench.settings.retries + 2):
        if result.verdict not in (Verdict.FAIL, Verdict.BLOCKED):
            break
        result = await _guarded(bench, spec, on_step, folder, keeps_files=False)
        # The first failure is the one to explain: later attempts run on whatever it left behind.
        verdict = Verdict.FLAKY if result.verdict.is_green else first.verdict
        first = replace(
            first,
            verdict=verdict,
            attempts=attempts,
            **{name: getattr(first, name) + getattr(result, name) for name in _SUMMED},
        )
    bench.warn_of_trace(spec, first)
    first = replace(first, row_id=RowIds(bench.settings.folder).of(spec))
    return bench.scrubbed(replace(first, rca_file=f"{folder}/rca.md" if first.rca else None, number=number))


def skipped(number: int, spec: Spec) -> TestResult:
    return TestResult(spec.name, str(spec.file), spec.line, Verdict.SKIPPED, number=number)


async def _guarded(
    bench: Bench, spec: Spec, on_step: Callable[[StepResult], None], folder: str, keeps_files: bool
) -> TestResult:
    try:
        return await _attempt(bench, spec, on_step, folder if keeps_files else None)
    except UsageError:  # the settings are at fault, so every test would end alike
        raise
    except Exception as error:  # noqa: BLE001 - a fault of ours costs this test only, and keeps its traceback
        trace = tuple(traceback.format_exc().splitlines())
        cause = Rca(
            Category.CRASHED,
            spec.line,
            f"PACTS itself failed: {type(error).__name__}: {error}",
            "Report this, with the evidence in rca.md.",
            Owner.ENVIRONMENT,
            evidence=trace,
        )
        return TestResult(spec.name, str(spec.file), spec.line, Verdict.BLOCKED, rca=cause)


async def _attempt(bench: Bench, spec: Spec, on_step: Callable[[StepResult], None], folder: str | None) -> TestResult:
    from pacts.graph import run_test

    settings, clock, usage = bench.settings, time.monotonic(), Usage()
    trace = f"{folder}/trace.zip" if folder and settings.trace else None
    async with bench.launcher.page(settings.out / trace if trace else None) as page:
        with bench.session(spec, page, usage, on_step) as session:
            final = await run_test(spec, session)
        duration = round((time.monotonic() - clock) * 1000)
    if final["verdict"].is_green:
        bench.harvest.add(Harvest([(str(spec.file), seen) for seen in final["observations"]], session.learned))
        bench.page_objects.share(session.learned)
    steps, picture = final["results"], final.get("screenshot")
    if picture and folder:
        write_whole(settings.out / folder / "failure.jpg", picture)
    return TestResult(
        spec.name, str(spec.file), spec.line, final["verdict"], duration, sum(len(step.heal_rounds) for step in steps), usage.calls, steps, final["rca"],
        url=_start_of(session.notes),
        llm_tokens=usage.tokens,
        screenshot=f"{folder}/failure.jpg" if picture and folder else None,
        trace=trace if trace and (settings.out / trace).exists() else None,
    )  # fmt: skip


def _start_of(notes: Notes) -> str | None:
    with suppress(Stopped):
        return resolve(notes.start_url, notes) if notes.start_url else notes.base_url
    return notes.start_url
