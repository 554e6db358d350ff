"""Waits until a check holds: on a quiet page, or on evidence that came after the last action."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import Enum

from pacts.actions.context import GLANCE_SECONDS, ActionContext
from pacts.domain.deadline import Deadline
from pacts.domain.problem import Category, Problem, Stopped

ABSENCE_SECONDS = 0.5
DELAYED_SAVE_SECONDS = 1.2


class Held(Enum):
    NOW = "now"  # true of the page as it is, which may be about to change
    NEW = "new"  # true since the last action, though a refused save may yet take it back
    FRESH = "fresh"  # true because of an event that the last action brought


Probe = Callable[[], Awaitable[Held | Problem]]


def failed(summary: str, expected: str | None = None, actual: str | None = None) -> Problem:
    return Problem(Category.ASSERTION, summary, expected, actual)


async def wait_until_true(context: ActionContext, probe: Probe) -> None:
    reader, window, deadline = context.page.reader, context.page.window, context.deadline
    action = context.action
    wait = 0.0
    while True:
        quiet = await reader.settle("deep", wait)
        early = ABSENCE_SECONDS - window.acted_ago if action.is_absence and not window.dialog else 0
        calm = (quiet.calm or not (deadline.patience or quiet.request)) and early <= 0
        outcome = await probe()
        if outcome is Held.NEW:
            outcome = Held.FRESH if calm else await _after_the_work(context, probe)
        if outcome is Held.FRESH or (outcome is Held.NOW and calm):
            return
        if (deadline.expired or (calm and action.parts)) and isinstance(outcome, Problem):
            raise Stopped(outcome)
        if deadline.expired and quiet.request:
            summary = f"{quiet.request} had no answer when the step's time was up, so the check proves nothing."
            raise Stopped(Problem(Category.REQUEST_FAILED, summary))
        if isinstance(outcome, Problem) and quiet.calm:
            await reader.changed(min(GLANCE_SECONDS, deadline.remaining))
        elif quiet.calm:
            await asyncio.sleep(max(early, 0))
        wait = GLANCE_SECONDS


async def _after_the_work(context: ActionContext, probe: Probe) -> Held | Problem:
    """A page may show the outcome at once, save a moment later, and go back on it when the server answers."""
    reader, window, delay = context.page.reader, context.page.window, Deadline(DELAYED_SAVE_SECONDS)

    def answers() -> int:
        return sum(event.kind in ("response", "request_failed") for event in window.recent)

    before = answers()
    while context.deadline.patience:
        quiet = await reader.settle("deep", GLANCE_SECONDS)
        is_saving = quiet.request and not quiet.request.startswith("GET ")
        if quiet.calm or (delay.expired and not is_saving):
            break
    has_failed = any(event.status >= 400 or event.kind == "request_failed" for event in window.recent)
    if answers() == before and not has_failed:  # if it has gone, the page meant it to pass
        return Held.FRESH
    outcome = await probe()
    if isinstance(outcome, Problem):
        return replace(
            outcome, summary=f"{outcome.summary} It did for a moment, and went back when the server answered."
        )
    return Held.FRESH
