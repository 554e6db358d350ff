"""When a check may be believed: on a quiet page, or on evidence that came after the last action."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum

from pacts.actions.turn import GLANCE_SECONDS, Turn
from pacts.model.problem import Category, Problem, Stopped

ABSENCE_SECONDS = 0.5


class Held(Enum):
    NOW = "now"  # true of the page as it is, which may be about to change
    FRESH = "fresh"  # true because of something that the last action brought


Probe = Callable[[Turn], Awaitable[Held | Problem]]


def failed(summary: str, expected: str | None = None, actual: str | None = None) -> Problem:
    return Problem(Category.ASSERTION, summary, expected, actual)


async def hold(turn: Turn, probe: Probe) -> None:
    eyes, window, deadline = turn.page.eyes, turn.page.window, turn.deadline
    action = turn.action
    is_absence = action.negated or (action.verb == "assert_count" and (action.value == "0" or "<" in action.mode))
    wait = 0.0
    while True:
        quiet = await eyes.settle("deep", wait)
        early = ABSENCE_SECONDS - window.acted_ago if is_absence and not window.dialog else 0
        calm = (quiet.calm or not (deadline.patience or quiet.request)) and early <= 0
        outcome = await probe(turn)
        if outcome is Held.FRESH or (outcome is Held.NOW and calm):
            return
        if (deadline.expired or (calm and action.parts)) and isinstance(outcome, Problem):
            raise Stopped(outcome)
        if deadline.expired and quiet.request:
            summary = f"{quiet.request} had no answer when the step's time was up, so the check proves nothing."
            raise Stopped(Problem(Category.REQUEST_FAILED, summary))
        if isinstance(outcome, Problem) and quiet.calm:
            await eyes.changed(min(GLANCE_SECONDS, deadline.remaining))
        elif quiet.calm:
            await asyncio.sleep(max(early, 0))
        wait = GLANCE_SECONDS
