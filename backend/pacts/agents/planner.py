"""Reads the whole spec before any of it runs."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.agents.rewriter import drafted, why_not
from pacts.agents.state import Session, State
from pacts.language import planning
from pacts.language.quotes import NotUnderstoodError
from pacts.language.rewriting import template
from pacts.model.advice import ModelError
from pacts.model.plan import Action, Line, SpecError, Step, Verb


async def planner(state: State, runtime: Runtime[Session]) -> Command[Literal["pom_builder", "rca"]]:
    plan = planning.plan(state["spec"])
    if plan.unread and not state["spec"].errors:
        rewritten = {line: read for line in plan.unread if (read := await _rewritten(line, runtime.context))}
        plan = planning.plan(state["spec"], rewritten)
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


async def _rewritten(line: Line, session: Session) -> list[Step] | SpecError | None:
    try:
        template(line.text)
    except NotUnderstoodError:  # its quoted values cannot be told from the rest, so they could not be withheld
        return None
    try:
        return await drafted(line, session)
    except (ModelError, NotUnderstoodError) as error:
        if line.expected:
            return [Step(line.number, line.text, Action(Verb.PROSE, values=(why_not(error),)))]
        return replace(planning.not_understood(line, f". {why_not(error)}"), wanted_model=isinstance(error, ModelError))
