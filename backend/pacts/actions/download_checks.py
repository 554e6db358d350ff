"""Checks on downloaded files: that one came, its name, and what it holds."""

from __future__ import annotations

from fnmatch import fnmatchcase

from pacts.actions import events
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.page_checks import verdict
from pacts.domain.checks import (
    Downloaded,
    DownloadHolds,
)
from pacts.domain.matching import contains
from pacts.domain.problem import Problem, Stopped
from pacts.domain.timeline import Download

SEARCHED_AT_ONCE = 1_000_000  # characters; matching makes several copies of what it is given
OVERLAP = 10_000


def _answering(context: ActionContext, by_name: bool) -> list[Download]:
    """A file cannot answer for a later action once a check has seen it, or once its own step has been done again."""

    def is_spent(file: Download) -> bool:
        was_checked = file in context.notes.downloads_checked and bool(events.acts_after(context, file.step))
        return was_checked or events.is_done_again(context, file.step, exactly=by_name)

    return [file for file in context.page.window.downloads if not is_spent(file)]


async def downloaded(context: ActionContext, action: Downloaded) -> Held | Problem:
    window = context.page.window

    def fits(name: str) -> bool:
        return not action.values or action.value == name or fnmatchcase(name, action.value)

    if action.negated and (begun := next(filter(fits, window.downloading), None)):
        raise Stopped(failed(f"The download of {begun} has begun, and should not have.", "no download", begun))
    files = _answering(context, by_name=bool(action.values))
    fitting = [file for file in files if fits(file.name)]
    if fitting and not action.negated:
        context.notes.downloads_checked.update(fitting)
        context.notes.saw = fitting[-1].name
        return Held.FRESH
    if not action.negated and not window.downloading and any(fits(file.name) for file in window.downloads):
        return _left_over(window.downloads[-1])
    actual = ", ".join((*(file.name for file in files), *(f"{name}, still on its way" for name in window.downloading)))
    return verdict(context, bool(fitting), "the download", f'be "{action.value or "any file"}"', actual or "nothing")


def _left_over(file: Download) -> Problem:
    return failed(f"{file.name} was downloaded by an earlier step. The last action brought no such file.", "a new file")


def last_file(context: ActionContext) -> Download | Problem:
    window = context.page.window
    if window.downloading:  # an earlier file must not answer for it
        return failed(f"The download of {window.downloading[-1]} had not ended when the step's time was up.")
    if not window.downloads:
        return failed("No file was downloaded.")
    file = window.downloads[-1]
    if events.is_done_again(context, file.step):
        return _left_over(file)
    context.notes.downloads_checked.add(file)
    return file


async def holds_text(context: ActionContext, check: DownloadHolds) -> Held | Problem:
    wanted, searched, file = check.value, context.notes.downloads_searched, last_file(context)
    if isinstance(file, Problem):
        return file
    if (file, wanted) not in searched:
        text = context.notes.downloads.text_of(file)
        searched[file, wanted] = _has(text, wanted), text[:1000]
    holds, start = searched[file, wanted]
    return verdict(context, holds, file.name, f'contain "{wanted}"', start)


def _has(text: str, wanted: str) -> bool:
    """Piece by piece. Each is of whole lines, so that no word or number is cut."""
    start = 0
    while True:
        end = text.find("\n", start + SEARCHED_AT_ONCE + OVERLAP) + 1 or len(text)
        if contains(text[start:end].replace(",", ", "), wanted.replace(",", ", ")):
            return True
        if end == len(text):
            return False
        start = text.rfind("\n", start + SEARCHED_AT_ONCE, end - OVERLAP) + 1 or end
