"""A bare list, such as "Brakes and Gears", becomes several steps where the page has no one label like it."""

from __future__ import annotations

from dataclasses import replace

from pacts.agents.state import State
from pacts.model.problem import Category, Problem

_NO_SUCH_LABEL = (Category.MISSING, Category.OPTION_MISSING, Category.ASSERTION)


def in_parts(state: State, problem: Problem) -> State | None:
    plan, at = state["plan"], state["cursor"]
    step = plan.steps[at]
    if not step.action.parts or problem.category not in _NO_SUCH_LABEL:
        return None
    parts = tuple(replace(step, action=part) for part in step.action.parts)
    return {"plan": replace(plan, steps=(*plan.steps[:at], *parts, *plan.steps[at + 1 :]))}
