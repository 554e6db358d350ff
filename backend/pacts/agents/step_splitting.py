"""Steps that become several once the page is there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pacts.agents.state import State
from pacts.domain.plan import Action, Step
from pacts.domain.problem import Category, Problem

_NO_SUCH_LABEL = (Category.MISSING, Category.OPTION_MISSING, Category.ASSERTION)


def spliced(state: State, steps: Sequence[Step]) -> State:
    """The plan with these in place of the current step."""
    plan, at = state["plan"], state["cursor"]
    return {"plan": replace(plan, steps=(*plan.steps[:at], *steps, *plan.steps[at + 1 :]))}


def has_parts_to_try(action: Action, problem: Problem) -> bool:
    return bool(action.parts) and problem.category in _NO_SUCH_LABEL


def in_parts(state: State, problem: Problem) -> State | None:
    """A bare list, such as "Brakes and Gears", is several steps where the page has no one label like it."""
    step = state["plan"].steps[state["cursor"]]
    if not has_parts_to_try(step.action, problem):
        return None
    return spliced(state, [replace(step, action=part) for part in step.action.parts])
