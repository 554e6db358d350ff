"""Finds the step's element on the page as it is now."""

from __future__ import annotations

from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.actions.dialogs import answers_native
from pacts.actions.perform import only_reads
from pacts.agents.healer import may_heal
from pacts.agents.state import Session, State
from pacts.discovery.finder import Finder
from pacts.model.element import Found
from pacts.model.problem import Problem, Stopped


async def discovery(state: State, runtime: Runtime[Session]) -> Command[Literal["executor", "healer", "rca"]]:
    session, action = runtime.context, state["action"]
    # A check looks for its element anew on every attempt, and has no edge to the Healer.
    if not action.target or only_reads(action) or answers_native(action, session.page.window):
        return Command(goto="executor")
    outcome: Found | Problem
    try:
        outcome = await Finder(session.page, session.deadline).find(action.target, until_quiet=may_heal(state, session))
    except Stopped as stop:
        if answers_native(action, session.page.window):
            return Command(goto="executor")
        outcome = stop.problem
    if isinstance(outcome, Found):
        return Command(goto="executor", update={"found": outcome, "problem": None})
    return Command(
        goto="healer" if outcome.untouched and may_heal(state, session) else "rca", update={"problem": outcome}
    )
