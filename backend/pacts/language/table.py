"""The phrase table of actions, by topic."""

from __future__ import annotations

from pacts.language import (
    browsing,
    choosing,
    entering,
    everyday,
    keys,
    mailing,
    moving,
    pointing,
    requesting,
    routines,
    scrolling,
)
from pacts.language.checks.examples import EXAMPLES, sentences

TOPICS = (
    moving.ADDRESSES, moving.TABS, moving.DIALOGS, scrolling.SCROLLING, moving.WAITING, keys.KEYBOARD, entering.TYPING,
    routines.ROUTINES, choosing.CHOOSING, pointing.POINTER, everyday.EVERYDAY, browsing.BROWSER, requesting.REQUESTS, mailing.MAIL,
)  # fmt: skip
PHRASES = tuple(phrase for topic in TOPICS for phrase in topic.phrases)


def examples() -> list[str]:
    """One for each row, and for each sort of check."""
    return [
        *(phrase.example for phrase in PHRASES),
        *(each for _, lines in EXAMPLES.values() for each in sentences(lines)),
    ]
