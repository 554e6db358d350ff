"""Checks on downloaded files: that one came, its name, and what it holds."""

from __future__ import annotations

from fnmatch import fnmatchcase

from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.page_checks import verdict
from pacts.domain.checks import (
    Downloaded,
    DownloadHolds,
)
from pacts.domain.matching import contains
from pacts.domain.problem import Problem, Stopped

SEARCHED_AT_ONCE = 1_000_000  # characters; matching makes several copies of what it is given
OVERLAP = 10_000


async def downloaded(context: ActionContext, action: Downloaded) -> Held | Problem:
    window = context.page.window

    def fits(name: str) -> bool:
        return not action.values or action.value == name or fnmatchcase(name, action.value)

    if action.negated and (begun := next(filter(fits, window.downloading), None)):
        raise Stopped(failed(f"The download of {begun} has begun, and should not have.", "no download", begun))
    # A file that an earlier check has seen cannot answer for a later click.
    names = [each.name for each in window.downloads[0 if action.values else context.notes.downloads_checked :]]
    holds = any(map(fits, names))
    if holds and not action.negated:
        context.notes.downloads_checked = len(window.downloads)
        return Held.FRESH
    actual = ", ".join((*names, *(f"{name}, still on its way" for name in window.downloading)))
    return verdict(context, holds, "the download", f'be "{action.value or "any file"}"', actual or "nothing")


async def holds_text(context: ActionContext, check: DownloadHolds) -> Held | Problem:
    wanted, window, searched = check.value, context.page.window, context.notes.downloads_searched
    if window.downloading:  # an earlier file must not answer for it
        return failed(f"The download of {window.downloading[-1]} had not ended when the step's time was up.", wanted)
    if not window.downloads:
        return failed("No file was downloaded.", wanted)
    file = window.downloads[-1]
    if (file, wanted) not in searched:
        text = context.notes.read_download(file)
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
