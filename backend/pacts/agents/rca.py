"""Gives the verdict, and the cause of one that is not green. Costly evidence is gathered here, once."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from dataclasses import replace

from langgraph.runtime import Runtime

from pacts.agents.executor import step_result
from pacts.agents.needs import need_of, tied_in
from pacts.agents.state import Session, State
from pacts.agents.step_results import unreached
from pacts.diagnosis.case import Case
from pacts.diagnosis.explain import explain
from pacts.discovery.near_misses import tier_report, with_near_misses
from pacts.domain.advice import ModelError
from pacts.domain.plan import Plan, SpecError, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.results import Owner, Rca, Status, StepResult, Verdict
from pacts.domain.secrets import SECRETS
from pacts.domain.timeline import Scene
from pacts.domain.variables import substitute
from pacts.ports import ServerLog
from pacts.wording import suggestions

HOW_TO_GET_OCR = "the page has a canvas or picture, and OCR is not installed: pip install '.[ocr]' in the PACTS clone"
_EXPLAINED = ("category", "owner", "line", "summary", "symptom", "expected", "actual", "near_misses", "evidence")
LOG_LAG_SECONDS = 0.2  # a server may answer first, and then write why
PAGE_IS_DEAD = (Category.CRASHED, Category.UNRESPONSIVE)


async def rca(state: State, runtime: Runtime[Session]) -> State:
    plan, problem, results = state["plan"], state["problem"], state["results"]
    if problem:
        results = (*results, step_result(state, runtime.context, Status.FAIL, state["found"]))
    steps = (*results, *unreached(plan.steps[len(results) :]))
    if plan.errors and all(error.wanted_model for error in plan.errors):
        cause = replace(_of_spec(*plan.errors), category=Category.MODEL_UNAVAILABLE, owner=Owner.ENVIRONMENT)
        return {"results": steps, "verdict": Verdict.BLOCKED, "rca": cause}
    if plan.errors:
        return {"results": steps, "verdict": Verdict.INVALID, "rca": _of_spec(*plan.errors)}
    if problem:
        SECRETS.add_from(runtime.context.page.window.url)
        snapshot = await _snapshot(state, runtime.context, problem)
        cause, screenshot = await _diagnose(state, runtime.context, problem)
        cause = await _explained(cause, steps, runtime.context)
        verdict = Verdict.BLOCKED if cause.owner in (Owner.ENVIRONMENT, Owner.PACTS) else Verdict.FAIL
        return {"results": steps, "verdict": verdict, "rca": cause, "screenshot": screenshot, "snapshot": snapshot}
    if prose := next((step for step in plan.steps[state["since"] :] if step.action.verb is Verb.PROSE), None):
        message = f'"{prose.text}" is prose, which cannot be checked. {prose.action.value}'.strip()
        wording = prose.refusal.suggestion if prose.refusal and prose.refusal.suggestion else 'The page shows "..."'
        error = SpecError(prose.line, message, f"Expected: {wording}")
        return {"results": steps, "verdict": Verdict.UNVERIFIED, "rca": _of_spec(error)}
    if unproved := (*state.get("unproved", ()), *_unused_stubs(plan, runtime.context)):
        return {"results": steps, "verdict": Verdict.UNVERIFIED, "rca": _of_spec(*unproved)}
    if lacking := runtime.context.confirmations.lacking:
        lines = {error.line for error in lacking}
        steps = tuple(replace(each, status=Status.UNVERIFIED) if each.line in lines else each for each in steps)
        return {"results": steps, "verdict": Verdict.UNVERIFIED, "rca": _of_spec(*lacking)}
    healed = any(step.status is Status.HEALED for step in steps[state["since"] :])
    return {"results": steps, "verdict": Verdict.HEALED if healed else Verdict.PASS, "rca": None}


def _unused_stubs(plan: Plan, session: Session) -> list[SpecError]:
    """The checks after one were about a page that never met it."""
    unused = session.page.requests.unused_stubs if plan.steps[-1].action.verb.is_check else []
    stubs = (step for step in plan.steps if step.action.verb is Verb.STUB)
    message = 'The page sent no request to "{}" after this step, so it never got that answer.'
    advice = "check the address, and put the step before the one that makes the request"
    return [
        SpecError(step.line, message.format(step.action.value), advice)
        for step in stubs
        if substitute(step.action, session.values) in unused
    ]


async def _explained(cause: Rca, steps: tuple[StepResult, ...], session: Session) -> Rca:
    if not session.explains or not session.adviser:
        return cause
    facts = {name: getattr(cause, name) for name in _EXPLAINED} | {
        "steps": [f"{step.line}. {step.text} [{step.status}]" for step in steps if step.status is not Status.SKIPPED]
    }
    try:
        return replace(cause, explanation=await session.adviser.explain(facts))
    except ModelError:  # the run's warnings say why, and the diagnosis stands without it
        return cause


def _of_spec(first: SpecError, *others: SpecError) -> Rca:
    evidence = tuple(f"Line {error.line}: {error.message}" for error in others)
    return Rca(
        Category.SPEC,
        first.line,
        first.message,
        first.suggestion,
        Owner.TEST,
        shared_cause=first.message,
        evidence=evidence,
    )


def _can_be_read(session: Session, problem: Problem) -> bool:
    window = session.page.window
    return problem.category not in PAGE_IS_DEAD and bool(window.tab_count) and not window.dialog


async def _snapshot(state: State, session: Session, problem: Problem) -> str | None:
    if not _can_be_read(session, problem):
        return None
    target, step = state["action"].target, substitute(state["plan"].steps[state["cursor"]].text, session.values)
    with suppress(Stopped):
        return (await session.page.reader.snapshot(target.readings if target else ())).saved(step, SECRETS.scrub)
    return None


async def _logged(state: State, session: Session, log: ServerLog, cause: Rca) -> tuple[str, ...]:
    """From the step at which the fault arose."""
    steps = state["plan"].steps[: state["cursor"] + 1]
    failed = (event.step for event in session.page.window.events if event.is_failure and event.step >= 0)
    arose = next((at for at in failed if at < len(steps) and steps[at].line == (cause.cause_line or cause.line)), 0)
    await asyncio.sleep(LOG_LAG_SECONDS)
    return log.since(session.log_marks.get(arose, 0))


async def _suggestions(state: State, session: Session, problem: Problem) -> tuple[str, ...]:
    step = state["plan"].steps[state["cursor"]]
    is_a_tie = problem.category is Category.AMBIGUOUS and bool(problem.elements)
    is_a_miss = problem.category in (Category.MISSING, Category.HIDDEN) and not step.action.only_reads
    if not step.action.target or step.helped or not (is_a_tie or is_a_miss):
        return ()
    with suppress(Stopped):
        page, values = await session.page.reader.whole_page(), session.values_in([step.text])
        if is_a_tie:
            return suggestions.for_a_tie(page, step, values, tied_in(page, problem))
        return suggestions.for_a_miss(page, step, values, need_of(state, session, step))
    return ()


async def _diagnose(state: State, session: Session, problem: Problem) -> tuple[Rca, bytes | None]:
    page, target = session.page, state["action"].target
    scene, screenshot, painted = Scene(), None, "nothing painted on the page"
    # What cannot be read from a dying page is left out; the failure itself stands.
    with suppress(Stopped):
        if _can_be_read(session, problem):
            scene = await page.reader.scene()
            if target and problem.category is Category.MISSING:
                problem = await with_near_misses(page, target, problem, session.lexicon)
                painted = (
                    painted
                    if not await page.screenshots.surfaces(())
                    else "read no such words"
                    if session.ocr.available
                    else HOW_TO_GET_OCR
                )
            outlined = problem.elements or ((state["found"].element,) if state["found"] else ())
            screenshot = await page.screenshots.screenshot(outlined)
    pages = session.notes.pages | ({state["cursor"]: last} if (last := page.reader.last_page()) else {})
    # What the test itself made fail is no fault of the server's.
    events = [event for event in page.window.events if not (event.is_staged and event.is_failure)]
    cause = explain(Case(problem, state["plan"].steps[: state["cursor"] + 1], events, scene, pages))
    if session.server_log and cause.category in (Category.SERVER_ERROR, Category.REQUEST_FAILED):
        lines = await _logged(state, session, session.server_log, cause)
        cause = replace(cause, server_log=lines, next_step="Read what the server logged." if lines else cause.next_step)
    if painted == HOW_TO_GET_OCR and cause.category is Category.MISSING:
        cause = replace(cause, next_step=f"It may be painted: {painted}")
    if cause.category is problem.category and scene.url and (steps := await _suggestions(state, session, problem)):
        cause = replace(cause, suggestions=steps, next_step=steps[0])
    looked = target and not state["action"].verb.is_check and scene.url
    return replace(
        cause, tiers=tier_report(target, problem, bool(state.get("memory")), painted) if target and looked else ()
    ), screenshot
