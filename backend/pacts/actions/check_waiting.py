"""Waits until a check holds: and still does once the work that the last action began has ended."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import Enum

from pacts.actions.context import GLANCE_SECONDS, ActionContext
from pacts.actions.unfinished_work import WorkWatch, is_of_absence, no_answer
from pacts.domain.problem import Category, Problem, Stopped
from pacts.ports import Quiet

ABSENCE_SECONDS = 0.5
_WENT_BACK = " The check held for a moment, until the page had finished its work."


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
    wait, went_back = 0.0, False
    while True:
        quiet = await reader.settle("deep", wait)
        early = ABSENCE_SECONDS - window.acted_ago if action.is_absence and not window.dialog else 0
        calm = (quiet.calm or not (deadline.patience or quiet.request)) and early <= 0
        outcome = await probe()
        if isinstance(outcome, Held) and (calm or outcome is not Held.NOW):
            outcome = await _after_the_work(context, probe, outcome, quiet)
            if isinstance(outcome, Held):
                return
            went_back = True
        if (deadline.expired or (calm and action.parts)) and isinstance(outcome, Problem):
            raise Stopped(replace(outcome, summary=outcome.summary + _WENT_BACK) if went_back else outcome)
        if deadline.expired and quiet.request:
            raise Stopped(no_answer(quiet.request))
        if isinstance(outcome, Problem) and quiet.calm:
            await reader.changed(min(GLANCE_SECONDS, deadline.remaining))
        elif quiet.calm:
            await asyncio.sleep(max(early, 0))
        wait = GLANCE_SECONDS


async def _after_the_work(context: ActionContext, probe: Probe, held: Held, quiet: Quiet) -> Held | Problem:
    """A page may show the outcome at once, save or load a moment later, and then go back on it."""
    reader, watch, before = context.page.reader, WorkWatch(context, is_event=held is Held.FRESH), quiet.answers
    has_waited = has_loaded = False
    while work := watch.unfinished(quiet):
        if work.problem and context.deadline.expired:
            raise Stopped(work.problem)
        if quiet.calm:
            await reader.changed(GLANCE_SECONDS)
        quiet = await reader.settle("deep", GLANCE_SECONDS)
        has_waited, has_loaded = True, has_loaded or work.is_loading
        if held is not Held.FRESH and not context.page.window.dialog:
            await reader.glance()
    was_answered = quiet.answers != before or any(event.is_failure for event in context.page.window.recent)
    # Otherwise, if it has gone, the page meant it to pass.
    may_have_changed = was_answered or is_of_absence(context.action) or (has_loaded and held is Held.NOW)
    return await probe() if has_waited and may_have_changed else held
