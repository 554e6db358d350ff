"""One test, from its spec to its result, with the retries that the user asked for."""

from __future__ import annotations

import re
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from pacts.actions.context import Notes
from pacts.actions.navigation import resolve
from pacts.agents.step_results import unreached
from pacts.domain.advice import Usage
from pacts.domain.plan import Spec, Step
from pacts.domain.problem import Category, Problem, Stopped, UsageError
from pacts.domain.results import Owner, Rca, Status, StepResult, TestResult, Verdict
from pacts.domain.secrets import SECRETS
from pacts.output import write_bytes
from pacts.runner.known_failures import held_against
from pacts.runner.resources import RunResources
from pacts.runner.row_ids import RowIds
from pacts.runner.selection import SKIP


async def run_one(
    resources: RunResources, number: int, spec: Spec, on_step: Callable[[StepResult], None], remembered: dict[str, str]
) -> TestResult:
    """`remembered` has what it is handed, and gains what it remembers."""
    if SKIP in spec.tags:
        return skipped(number, spec)
    folder = _folder(number, spec)
    first = result = await _guarded(resources, spec, on_step, folder, remembered)
    for _ in range(resources.settings.retries):
        if result.verdict not in (Verdict.FAIL, Verdict.BLOCKED):
            break
        result = await _guarded(resources, spec, on_step, None, remembered)
        first = first.retried(result, result.verdict.is_green)
    resources.warn_of_trace(spec, first)
    first = replace(first, row_id=RowIds(resources.settings.folder).of(spec))
    return SECRETS.scrub(replace(first, rca_file=f"{folder}/rca.md" if first.rca else None, number=number))


def skipped(number: int, spec: Spec) -> TestResult:
    return TestResult(spec.name, str(spec.file), spec.line, Verdict.SKIPPED, number=number)


def blocked(number: int, spec: Spec, problem: Problem) -> TestResult:
    """For a test that the environment kept from starting."""
    return replace(_cut_short(spec, problem, None, ()), rca_file=f"{_folder(number, spec)}/rca.md", number=number)


def _folder(number: int, spec: Spec) -> str:
    return f"tests/{number:03}-" + re.sub(r"[^a-z0-9]+", "-", SECRETS.scrub(spec.name).lower()).strip("-")[:50]


def _cut_short(spec: Spec, problem: Problem, current: Step | None, done: Sequence[StepResult]) -> TestResult:
    advice = problem.suggestion or "Run it again. If it recurs, check the machine's memory and the browser."
    line = current.line if current else spec.line
    cause = Rca(problem.category, line, problem.summary, advice, Owner.ENVIRONMENT, shared_cause=problem.summary)
    if current:  # it may have seemed to pass as the browser went
        is_counted = bool(done) and (done[-1].line, done[-1].text) == (line, current.text)
        done = [*done[: -1 if is_counted else None], replace(unreached([current])[0], status=Status.FAIL)]
    return TestResult(spec.name, str(spec.file), spec.line, Verdict.BLOCKED, steps=tuple(done), rca=cause)


async def _guarded(
    resources: RunResources,
    spec: Spec,
    on_step: Callable[[StepResult], None],
    folder: str | None,
    remembered: dict[str, str],
) -> TestResult:
    """Without a `folder` it keeps no files."""
    try:
        return held_against(await _attempt(resources, spec, on_step, folder, remembered), spec.known_failure)
    except UsageError:  # the settings are at fault, so every test would end alike
        raise
    except Exception as error:  # noqa: BLE001 - a fault of ours costs this test only, and keeps its traceback
        trace = tuple(traceback.format_exc().splitlines())
        cause = Rca(
            Category.INTERNAL,
            spec.line,
            f"PACTS itself failed: {type(error).__name__}: {error}",
            "Report this, with the evidence in rca.md.",
            Owner.PACTS,
            evidence=trace,
        )
        return TestResult(spec.name, str(spec.file), spec.line, Verdict.BLOCKED, rca=cause)


async def _attempt(
    resources: RunResources,
    spec: Spec,
    on_step: Callable[[StepResult], None],
    folder: str | None,
    remembered: dict[str, str],
) -> TestResult:
    from pacts.graph import run_test

    settings, clock, usage = resources.settings, time.monotonic(), Usage()
    trace = f"{folder}/trace.zip" if folder and settings.trace else None
    done: list[StepResult] = []

    def after_step(step: StepResult) -> None:
        done.append(step)
        on_step(step)

    try:
        async with resources.launcher.page(settings.out / trace if trace else None) as page:
            with resources.session(spec, page, usage, after_step, remembered) as session:
                final = await run_test(spec, session)
            duration = round((time.monotonic() - clock) * 1000)
    except Stopped as stop:  # the browser was lost
        lost = _cut_short(spec, stop.problem, session.step, done)
        return replace(lost, duration_ms=round((time.monotonic() - clock) * 1000), url=_start_of(session.notes))
    resources.learn(spec.file, final, session)
    steps, picture, snapshot = final["results"], final.get("screenshot"), final.get("snapshot")
    remembered |= {} if final["problem"] else session.notes.remembered
    pictures = (session.before_actions if final["problem"] else {}) | session.pictures
    taken = {at: _saved(resources, f"{folder}/step-{at + 1}.jpg", each) for at, each in pictures.items() if folder}
    steps = tuple(replace(step, screenshot=taken.get(at)) for at, step in enumerate(steps))
    return TestResult(
        spec.name, str(spec.file), spec.line, final["verdict"], duration, sum(len(step.heal_rounds) for step in steps), usage.calls, steps, final["rca"],
        url=_start_of(session.notes),
        llm_tokens=usage.tokens,
        more_failures=final.get("more_failures", ()),
        screenshot=_saved(resources, f"{folder}/failure.jpg", picture) if picture and folder else None,
        snapshot=_saved(resources, f"{folder}/snapshot.json", snapshot.encode()) if snapshot and folder else None,
        trace=trace if trace and (settings.out / trace).exists() else None,
    )  # fmt: skip


def _saved(resources: RunResources, name: str, content: bytes) -> str | None:
    what = "snapshot" if name.endswith(".json") else "screenshot"
    try:
        write_bytes(resources.settings.out / name, content)
    except OSError as error:
        resources.warnings.append(f"A {what} could not be saved in {resources.settings.out}: {error.strerror}.")
        return None
    return name


def _start_of(notes: Notes) -> str | None:
    with suppress(Stopped):
        return resolve(notes.start_url, notes) if notes.start_url else notes.base_url
    return notes.start_url
