"""Reads the whole spec before any of it runs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.agents.confirming import Confirmations
from pacts.agents.rewriter import drafted, why_not
from pacts.agents.state import Session, State
from pacts.domain.advice import ModelError
from pacts.domain.mail import HOW_TO_SET_UP, NO_MAILBOX, OpenMail
from pacts.domain.plan import Action, Line, Plan, Spec, SpecError, Step, Verb, flattened
from pacts.language import planning
from pacts.language.refusals import NotUnderstoodError
from pacts.language.rewriting import template


async def planner(state: State, runtime: Runtime[Session]) -> Command[Literal["pom_builder", "rca"]]:
    plan = state.get("plan") or await planned(state["spec"], runtime.context)
    coming = flattened(plan.steps[state["since"] :])
    runtime.context.confirmations = Confirmations(
        any(step.goal or (step.needs_confirming and step.action.verb.is_check) for step in coming)
    )
    update: State = {
        "plan": plan,
        "cursor": state["since"],
        "problem": None,
        "rounds": (),
        "observations": (),
        "unproved": (),
    }
    return Command(goto="rca" if plan.errors else "pom_builder", update=update)


async def planned(spec: Spec, session: Session, previous: str = "") -> Plan:
    plan = planning.plan(spec, previous=previous)
    if plan.unread and not spec.errors:
        rewritten = {line: read for line in plan.unread if (read := await _rewritten(line, plan, session))}
        plan = planning.plan(spec, rewritten, previous)
    start = session.page.window.url or session.notes.base_url
    errors = planning.obstacles(plan, session.values, start)
    if not session.notes.mailbox.is_set_up:
        plan = replace(plan, steps=_on_the_page(plan.steps), after=_on_the_page(plan.after))
        errors += tuple(
            SpecError(step.line, NO_MAILBOX, HOW_TO_SET_UP) for step in plan.every_step if step.action.reads_mail
        )[:1]
    return replace(plan, errors=errors)


def _on_the_page(steps: Sequence[Step]) -> tuple[Step, ...]:
    def action_of(step: Step) -> Action:
        return (isinstance(step.action, OpenMail) and step.action.on_the_page) or step.action

    return tuple(replace(step, action=action_of(step), then=_on_the_page(step.then)) for step in steps)


async def _rewritten(line: Line, plan: Plan, session: Session) -> list[Step] | SpecError | None:
    try:
        template(line.text)
    except NotUnderstoodError:  # its quoted values cannot be told from the rest, so they could not be withheld
        return None
    try:
        return await drafted(line, session)
    except (ModelError, NotUnderstoodError) as error:
        if line.expected:
            prose = (step for step in plan.every_step if step.line == line.number and step.action.verb is Verb.PROSE)
            return [replace(step, action=Action(Verb.PROSE, values=(why_not(error),))) for step in prose][:1]
        refused = next(each for each in plan.errors if each.line == line.number)
        return replace(
            refused, message=f"{refused.message} {why_not(error)}", wanted_model=isinstance(error, ModelError)
        )
