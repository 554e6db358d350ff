"""Why a sentence has no reading."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum


class Reason(StrEnum):
    """The kinds of refusal, as `pacts plan` heads them. Where several apply, the earliest tells the writer most."""

    FORM = "A sentence of the wrong form"
    MAIL = "A check on mail"
    REQUEST = "A check on requests or on the browser's own data"
    ORDER = "A check on order"
    CHANGE = "A check on change"
    LOOK = "A check on attributes or looks"
    BROWSER = "A step on the browser itself"
    DESCRIPTION = "A description in place of a value or a name"
    JUDGEMENT = "A matter of judgement"
    EVERY = "A step on every one of several things"
    AMBIGUOUS = "A sentence with two meanings"
    STRAY = "Words that are no part of a name or a value"
    UNKNOWN = "Unknown wording"


_WHY = {
    Reason.MAIL: 'a check on mail reads as: I receive an email with the subject "..."',
    Reason.REQUEST: "a check on a request, a cookie or the console has to name it, in a wording of the step reference",
    Reason.ORDER: "a check on order says by what, and which way",
    Reason.CHANGE: "a check on change names one value, which increases, decreases or is unchanged",
    Reason.LOOK: "PACTS checks placeholders, tooltips, link targets and alt texts, and no other attributes or looks",
    Reason.BROWSER: "PACTS has no such step; a setting or a Python step may do it",
    Reason.DESCRIPTION: "{} leaves open which one, or what to enter",
    Reason.JUDGEMENT: "{} does not say what the page must show",
    Reason.EVERY: "{} speaks of several things: an action is on one, and a check has to say what each shows",
    Reason.AMBIGUOUS: "it can be read in two ways",
    Reason.STRAY: "{} reads as grammar, and so is no name or value unless it is quoted",
}


class NotUnderstoodError(Exception):
    """The message, where there is one, says why. `words` are those at fault, as they were written."""

    def __init__(self, message: str = "", reason: Reason = Reason.FORM, words: str = "") -> None:
        super().__init__(message)
        self.reason, self.words = reason, words


def refusal(reason: Reason, words: str) -> NotUnderstoodError:
    return NotUnderstoodError(_WHY.get(reason, "").format(f"`{words}`"), reason, words)


def most_telling(refusals: Iterable[NotUnderstoodError]) -> NotUnderstoodError:
    return min(refusals, key=lambda each: (list(Reason).index(each.reason), len(each.words)))


class NoFitError(Exception):
    """The words have a row's shape and not its meaning. That is no fault of the sentence: another row may fit."""
