"""The one rule for what a file holds besides its steps.

Each filled part of a file is read, or is known to be no step (a note), or comes here. What comes here is listed by
`plan` and `run`; and if it could hold a step or an expectation, its test is invalid.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pacts.domain.plan import Line, SpecError
from pacts.spec.headers import MARKER, is_surely_step, looks_like_check

if TYPE_CHECKING:
    from pacts.spec.drafts import Draft


def could_be_step(text: str) -> bool:
    lines = (MARKER.sub("", line.strip(), 1) for line in text.split("\n"))
    return any(is_surely_step(line) or looks_like_check(line) for line in lines)


def leave_unread(
    draft: Draft, line: int, part: str, texts: Iterable[str], remedy: str, is_suspect: bool = False
) -> None:
    """`part` names it, as in 'The column "Owner"'. `is_suspect`: its place alone says that it may hold steps."""
    if is_suspect or any(map(could_be_step, texts)):
        draft.errors.append(SpecError(line, f"{part} is not read, and may hold steps or expectations.", remedy))
    else:
        draft.unread.append(Line(line, f"{part} is not read."))


def guess_in(subject: str, encoding: str, line: int = 1) -> list[Line]:
    """What the user is told when a file's encoding was guessed."""
    told = f"{subject} is not UTF-8, and was read as {encoding}, which is a guess: save it as UTF-8 to be sure."
    return [Line(line, told)] if encoding else []
