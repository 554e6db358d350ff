"""Reads the whole spec before any of it runs."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.agents.state import Session, State
from pacts.language import planning


async def planner(state: State, runtime: Runtime[Session]) -> Command[Literal["pom_builder", "rca"]]:
    plan = planning.plan(state["spec"])
    errors = (*plan.errors, *planning.undefined_variables(plan, runtime.context.variables))
    if not errors:
        errors = tuple(planning.missing_start(plan, runtime.context.notes.base_url))
    update: State = {
        "plan": replace(plan, errors=errors),
        "cursor": 0,
        "results": (),
        "problem": None,
        "rounds": (),
        "error_page": 0,
        "observations": (),
    }
    return Command(goto="rca" if errors else "pom_builder", update=update)
