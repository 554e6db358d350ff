"""Finds the step's element on the page as it is now."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.actions.dialogs import answers_native
from pacts.agents.healer import follow, may_heal
from pacts.agents.helped_steps import logged, stored_help
from pacts.agents.helper import may_ask
from pacts.agents.needs import refused_help
from pacts.agents.state import Session, State
from pacts.agents.step_splitting import in_parts
from pacts.discovery import reveal
from pacts.discovery.finder import any_element
from pacts.domain.element import Element, Found
from pacts.domain.plan import Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Target


async def discovery(
    state: State, runtime: Runtime[Session]
) -> Command[Literal["executor", "pom_builder", "healer", "helper", "rca"]]:
    session, action = runtime.context, state["action"]
    # A check looks for its element anew on every attempt, and has no edge to the Healer.
    if not action.target or action.only_reads or answers_native(action, session.page.window):
        return Command(goto="executor")
    update: State = {}
    outcome: Found | Problem
    try:
        update = await _take_known_way(state, session)
        state = state | update
        target, among = _after_a_right_click(state, state["action"].target or action.target)
        has_help = not state["exhausted"] and any(logged(state, session, "accepted"))
        until_quiet = may_heal(state, session) or bool(action.parts)
        outcome = await session.finder(state).find(target, among, until_quiet or has_help)
        if isinstance(outcome, Found):
            outcome = await refused_help(state, session, outcome) or outcome
        elif outcome.untouched and (stored := await stored_help(state, session, outcome)):
            return Command(goto="pom_builder", update=stored)
        elif has_help and not until_quiet:
            outcome = await session.finder(state).find(target, among)
    except Stopped as stop:
        if answers_native(action, session.page.window):
            return Command(goto="executor")
        outcome = stop.problem
    if isinstance(outcome, Found):
        return Command(goto="executor", update=update | {"found": outcome, "problem": None})
    if parts := in_parts(state, outcome):
        return Command(goto="pom_builder", update=parts)
    update |= {"problem": outcome}
    if outcome.untouched and may_heal(state, session):
        return Command(goto="healer", update=update)
    return Command(goto="helper" if may_ask(state, session, outcome) else "rca", update=update)


def _after_a_right_click(state: State, target: Target) -> tuple[Target, Callable[[Element], bool]]:
    """Its menu may be slow to come, while the page has something else of that name. What is chosen is in the menu."""
    action, earlier = state["action"], state["plan"].steps[: state["cursor"]]
    if not earlier or earlier[-1].action.verb is not Verb.RIGHT_CLICK or target.likeliest.scopes:
        return target, any_element
    unsure = replace(target, readings=tuple(replace(each, guess=True) for each in target.readings))
    is_chosen = action.verb is Verb.SELECT and not action.values
    return unsure, _is_in_a_menu if is_chosen else any_element


def _is_in_a_menu(element: Element) -> bool:
    return element.layered or element.role.startswith("menuitem")


async def _take_known_way(state: State, session: Session) -> State:
    """Reveals that were accepted into the page object cost no heal round and no waiting."""
    known, update = session.known(state), State()
    for _ in known.memory.reached_by if known and not state["leads"] else ():
        target, finder = (state | update)["action"].target, session.finder(state)
        assert target
        outcome = await finder.once(target)
        problem = (
            outcome if isinstance(outcome, Problem) else Problem(Category.COVERED, "", elements=(outcome.element,))
        )
        leads = [lead async for lead in reveal.leads(session.page, finder, target, problem)]
        lead = next(
            (
                lead
                for lead in leads
                if known and str(lead) in known.memory.reached_by and str(lead) not in update.get("leads", ())
            ),
            None,
        )
        if not lead:
            break
        update |= await follow(state | update, session, lead)
    return update
