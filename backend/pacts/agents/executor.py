"""Carries out the step. It tries again only while nothing has reached the page."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.actions.context import GLANCE_SECONDS, ActionContext
from pacts.actions.dialogs import answers_native
from pacts.actions.events import note_act
from pacts.actions.perform import perform, see_kept
from pacts.agents.error_pages import has_drawn_since, unexpected_page_problem
from pacts.agents.healer import may_heal
from pacts.agents.helped_steps import stored_help
from pacts.agents.helper import is_stuck, may_ask
from pacts.agents.pom_builder import let_settle, observe
from pacts.agents.state import Session, State
from pacts.agents.step_results import origin_of
from pacts.agents.step_splitting import in_parts
from pacts.domain.element import MODEL_CONFIDENCE, Found, Strategy
from pacts.domain.plan import SpecError, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.results import Change, Status, StepResult
from pacts.domain.secrets import SECRETS
from pacts.domain.variables import substitute
from pacts.page.words import one_line

LONGEST_SAW = 200
PAGES_KEPT = 8
_HOW_TO_PROVE = 'quote words that the page shows for it, as in: Verify the page shows "..."'


async def executor(
    state: State, runtime: Runtime[Session]
) -> Command[Literal["pom_builder", "healer", "helper", "rca"]]:
    session, action = runtime.context, state["action"]
    context = ActionContext(
        action, session.page, session.finder(state), session.deadline, session.notes, state["found"]
    )
    is_last = state["cursor"] + 1 == len(state["plan"].steps)
    is_answer = answers_native(action, session.page.window)
    try:
        seen = await observe(state, session, context.found) if context.found else None
        if not action.only_reads and not session.page.window.dialog:
            await _note_the_page(state, session, context.found)
        problem = None if action.verb is Verb.PROSE else await _attempt(state, session, context)
        if not problem and is_last and not action.only_reads:
            await _see_it_through(session)
        if not problem and is_last:
            await see_kept(context)
        problem = problem or await _unless_unexpected_page(state, session, context, is_last)
        if problem and is_stuck(state, session, problem) and (stored := await stored_help(state, session, problem)):
            return Command(goto="pom_builder", update=stored)
    except Stopped as stop:
        problem = stop.problem
    if problem and (parts := in_parts(state, problem)):
        return Command(goto="pom_builder", update=parts)
    if problem:
        heals = problem.untouched and problem.category is Category.COVERED and may_heal(state, session)
        return Command(
            goto="healer" if heals else "helper" if may_ask(state, session, problem) else "rca",
            update={"problem": problem, "found": context.found},
        )
    step = state["plan"].steps[state["cursor"]]
    if action.verb.is_check and not context.unproved:
        await session.confirmations.held(step, action)
    status = (
        Status.UNVERIFIED
        if action.verb is Verb.PROSE or context.unproved
        else Status.HEALED
        if _was_repaired(state, context.found)
        else Status.PASS
    )
    result = step_result(state, session, status, context.found)
    if action.verb.is_check:
        result = replace(result, saw=one_line(SECRETS.scrub(session.notes.saw), LONGEST_SAW) or None)
    if status is Status.HEALED:
        result = replace(result, repair=_change(state, context.found))
    if step.helped and step.helped.is_pending and step.origin and status is not Status.UNVERIFIED:
        result = replace(
            result, status=Status.HEALED, repair=Change(step.origin.written, step.text, step.origin.source)
        )
    if step.helped and step.helped.by_model and step.helped.name and context.found:
        result = replace(result, strategy=Strategy.MODEL, confidence=MODEL_CONFIDENCE)
    if action.verb is Verb.SCREENSHOT and session.notes.picture:
        session.pictures[state["cursor"]] = session.notes.picture
    session.on_step(result)
    if not action.only_reads and not is_answer:
        note_act(context, state["cursor"], substitute(result.text, session.values))
    if not context.unproved:
        session.notes.said.append(substitute(result.text, session.values))
    update: State = {"results": (*state["results"], result), "cursor": state["cursor"] + 1, "problem": None}
    if context.unproved:
        update["unproved"] = (*state.get("unproved", ()), SpecError(result.line, context.unproved, _HOW_TO_PROVE))
    update["observations"] = (*state["observations"], *([seen] if seen else []))
    return Command(goto="rca" if is_last else "pom_builder", update=update)


async def _note_the_page(state: State, session: Session, found: Found | None) -> None:
    """What a later check or failure may need of the page before an action. Finding the element has already paid for reading it."""
    page, at = session.page, state["cursor"]
    comes_before_an_absence = any(step.action.is_absence for step in state["plan"].steps[at + 1 : at + 2])
    if not found and (comes_before_an_absence or any(event.method not in ("", "GET") for event in page.window.recent)):
        await page.reader.glance()
    if seen := page.reader.last_page():
        session.notes.pages[at] = seen
        session.notes.pages = dict(list(session.notes.pages.items())[-PAGES_KEPT:])
    if session.pictures_actions:
        with suppress(Stopped):  # the gates bring it into view, and the step will meet whatever stops them
            await page.input.gate(found.element) if found else None
        if picture := await page.screenshots.screenshot([found.element] if found else []):
            session.before_actions[at] = picture


def _was_repaired(state: State, found: Found | None) -> bool:
    known_ways = state["memory"].reached_by if state["memory"] else ()
    is_recalled = state["repairing"] and found is not None and bool(found.recalled)
    return is_recalled or any(lead not in known_ways for lead in state["leads"])


def _change(state: State, found: Found | None) -> Change:
    old, target = state["memory"].evidence if state["memory"] else None, state["action"].target
    before = f'{old.role or old.tag} "{old.label}"' if old else target.text if target else ""
    return Change(
        before,
        str(replace(found.element, where="")) if found else "",
        "; ".join(filter(None, (*state["leads"], found.recalled if found else ""))),
    )


async def _attempt(state: State, session: Session, context: ActionContext) -> Problem | None:
    reader, target = session.page.reader, context.action.target
    while True:
        if not context.action.only_reads:
            session.page.window.acting(state["cursor"], answers_native(context.action, session.page.window))
        try:
            if context.action.verb is Verb.CLICK and context.found and context.element.role == "button":
                await reader.until_wired(context.element, context.deadline.patience)
            await perform(context)
        except Stopped as stop:
            problem = stop.problem
        else:
            return None
        if (
            not problem.untouched
            or not target
            or context.action.only_reads
            or context.action.parts
            or context.deadline.expired
        ):
            return problem
        if (
            problem.category is Category.COVERED
            and may_heal(state, session)
            and (await reader.settle("deep", GLANCE_SECONDS)).calm
        ):
            return problem
        if problem.gate not in ("stable", "scoped"):
            await reader.changed(min(GLANCE_SECONDS, context.deadline.remaining))
        again = await context.finder.find(target)
        if not isinstance(again, Found):
            return again
        context.found = again


async def _unless_unexpected_page(
    state: State, session: Session, context: ActionContext, is_last: bool
) -> Problem | None:
    """A page that is blank may still be drawing itself, and is then checked again."""
    reader = session.page.reader
    while True:
        checked = reader.last_page()
        problem = await unexpected_page_problem(state, session, is_last)
        if problem and (not problem.untouched or context.deadline.expired):
            return problem
        if problem:
            await reader.changed(GLANCE_SECONDS)
        elif not has_drawn_since(checked, context):
            return None
        if failure := await _attempt(state, session, context):
            return failure


async def _see_it_through(session: Session) -> None:
    """Closing the browser straight after the last click would lose what the click set going."""
    await let_settle(session)
    await session.page.reader.settle("deep", session.deadline.patience)


def step_result(state: State, session: Session, status: Status, found: Found | None) -> StepResult:
    step = state["plan"].steps[state["cursor"]]
    # A field that was not found may have been for a password.
    is_withheld = status is Status.FAIL and not found and step.action.verb in (Verb.FILL, Verb.LOG_IN)
    return StepResult(
        step.line,
        step.text,
        status,
        round(session.stopwatch.elapsed * 1000),
        step.action.verb,
        found.strategy if found else None,
        found.confidence if found else None,
        str(found.element) if found else None,
        state["rounds"],
        variables={} if is_withheld else session.values_in([step.text]),
        **origin_of(step),
    )
