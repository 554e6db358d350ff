"""What the last action has begun, and may yet change the answer of a check that holds."""

from __future__ import annotations

import re
from dataclasses import dataclass

from pacts.actions.context import ActionContext
from pacts.actions.events import refused_saves
from pacts.domain.deadline import Deadline
from pacts.domain.matching import contains
from pacts.domain.plan import Action, Verb
from pacts.domain.problem import Category, Problem
from pacts.domain.timeline import LoadingMark, is_aside
from pacts.ports import Quiet

# In seconds: for reads and timers that may be streams and animations; for a mark that may stay for ever.
STIRRING = 1.2
LOADING = 3
_CHANGED_BY_WORK = (Verb.CHECK_STORED, Verb.CHECK_CONSOLE, Verb.CHECK_REQUESTS)
_CHANGED_BY_LOADING = (
    Verb.CHECK_TEXT,
    Verb.CHECK_VALUE,
    Verb.CHECK_COUNT,
    Verb.CHECK_ORDER,
    Verb.CHECK_CHANGE,
    Verb.CHECK_SUM,
    Verb.CHECK_TABLE,
)
_ONLY_BEGUN = re.compile(
    r"^((up|down)?loading|saving|sending|importing|exporting|preparing|generating|please wait)\b"
    r"|ing\b.*(\.\.\.|…)$|\b(started|queued|in progress|being)\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Unfinished:
    problem: Problem | None = None  # if it outlasts the step; without one, it is not waited for that long
    is_loading: bool = False


def no_answer(request: str) -> Problem:
    summary = f"{request} had no answer when the step's time was up, so the check proves nothing."
    return Problem(Category.REQUEST_FAILED, summary)


def is_of_absence(check: Action) -> bool:
    """To be disabled or unticked is a state of something that is there."""
    return check.is_absence and check.verb is not Verb.CHECK_STATE


class WorkWatch:
    """From the moment at which a check first held. `is_event` where a message answered it, and not the page's state."""

    def __init__(self, context: ActionContext, is_event: bool) -> None:
        self._context, self._is_event, self._clock = context, is_event, Deadline(0)

    def unfinished(self, quiet: Quiet) -> Unfinished | None:
        check, window = self._context.action, self._context.page.window
        if not (check.is_of_the_contents or check.verb in _CHANGED_BY_WORK) or window.dialog:
            return None
        marks = self._marks()
        # A check on a sign of progress is about the work while it lasts.
        is_of_progress = _ONLY_BEGUN.search(check.value) or any(contains(mark.note, check.value) for mark in marks)
        if check.values and is_of_progress and not check.is_absence:
            return None
        loading = None if self._is_event else self._loading(marks)
        is_unsettled = self._is_stirring(quiet) or self._may_be_taken_back()
        return loading or self._saving(quiet) or (Unfinished() if is_unsettled else None)

    def _may_be_taken_back(self) -> bool:
        """A save was refused, and the page has not yet said so. It may undo what it showed by means that we cannot watch."""
        context = self._context
        if self._is_event or not context.deadline.patience or context.page.window.acted_ago > LOADING:
            return False
        refusals, recent = refused_saves(context), context.page.window.recent
        later = recent[recent.index(refusals[-1]) :] if refusals else []
        is_told = any(event.kind in ("message", "dialog", "navigation", "invalid") for event in later)
        return bool(refusals) and not is_told and not refusals[-1].is_arrival

    def _marks(self) -> list[LoadingMark]:
        check = self._context.action
        if not check.is_of_the_contents or (not is_of_absence(check) and check.verb not in _CHANGED_BY_LOADING):
            return []
        return self._context.page.reader.loading_marks(only_brought=not check.is_absence)

    def _loading(self, marks: list[LoadingMark]) -> Unfinished | None:
        context, outstayed = self._context, self._context.notes.marks_outstayed
        if context.action.is_absence and (mark := next((mark for mark in marks if mark.stands_in), None)):
            summary = f"The page still shows {mark.name}, so the absence of anything proves nothing."
            return Unfinished(Problem(Category.ASSERTION, summary), is_loading=True)
        if self._clock.elapsed > LOADING or not context.deadline.patience:
            outstayed.update(mark.key for mark in marks)
        return Unfinished(is_loading=True) if any(mark.key not in outstayed for mark in marks) else None

    def _saving(self, quiet: Quiet) -> Unfinished | None:
        url = self._context.page.window.url
        if own := next((write for write in quiet.writes if not is_aside(write.partition(" ")[2], url)), None):
            return Unfinished(no_answer(own))
        return Unfinished() if quiet.writes and not self._is_event and self._context.deadline.patience else None

    def _is_stirring(self, quiet: Quiet) -> bool:
        if not self._context.deadline.patience:
            return False
        is_early = self._clock.elapsed < STIRRING
        if self._is_event:  # once its save has been answered, a message is the outcome
            may_save = not quiet.has_written and bool(quiet.request or 0 < quiet.debounce < STIRRING)
            return is_early and (may_save or quiet.awaits_socket)
        # Where a message is up, a long timer is the one that will take it down.
        has_message = any(event.kind == "message" for event in self._context.page.window.recent)
        is_read_back = quiet.has_written and bool(quiet.request)
        return is_read_back or (is_early and not quiet.calm) or (bool(quiet.debounce) and not has_message)
