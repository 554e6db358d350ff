"""Gives the verdict, and the cause of one that is not green."""

from __future__ import annotations

from langgraph.runtime import Runtime

from pacts.agents.executor import step_result
from pacts.agents.state import Session, State
from pacts.model.problem import Category
from pacts.model.results import Rca, Status, StepResult, Verdict

_BLOCKING = (Category.UNREACHABLE, Category.BOT_CHALLENGE, Category.CRASHED)


async def rca(state: State, runtime: Runtime[Session]) -> State:
    plan, problem, results = state["plan"], state["problem"], state["results"]
    if problem:
        results = (*results, step_result(state, runtime.context, Status.FAIL, state["found"]))
    steps = (
        *results,
        *(
            StepResult(step.line, step.text, Status.SKIPPED, action=step.action.verb)
            for step in plan.steps[len(results) :]
        ),
    )
    if plan.errors:
        first = plan.errors[0]
        return {
            "results": steps,
            "verdict": Verdict.INVALID,
            "rca": Rca(Category.SPEC, first.line, first.message, first.suggestion),
        }
    if problem:
        verdict = Verdict.BLOCKED if problem.category in _BLOCKING else Verdict.FAIL
        return {
            "results": steps,
            "verdict": verdict,
            "rca": Rca(problem.category, results[-1].line, problem.summary, problem.suggestion),
        }
    if prose := next((step for step in steps if step.status is Status.UNVERIFIED), None):
        cause = Rca(
            Category.SPEC,
            prose.line,
            f'"{prose.text}" is prose, which cannot be checked.',
            'Expected: The page shows "..."',
        )
        return {"results": steps, "verdict": Verdict.UNVERIFIED, "rca": cause}
    healed = any(step.status is Status.HEALED for step in steps)
    return {"results": steps, "verdict": Verdict.HEALED if healed else Verdict.PASS, "rca": None}
