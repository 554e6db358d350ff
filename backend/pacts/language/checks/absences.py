"""A check for absence must be able to fail. A name with stray words on its end is absent from any page."""

from __future__ import annotations

from pacts.domain.checks import Check, ElementShown, TextShown, ValueIs
from pacts.language.accounting import DEEDS
from pacts.language.refusals import Reason, refusal

# After a name, these say where, when or how it is seen. "Of", "to" and "for" are too common in labels to tell.
_ABOUT_THE_NAME = frozenset(
    "in on at by as with under below above beside among inside within near next but here there either this that them "
    "any anymore anywhere yet again listed shown displayed mentioned".split()
)


def refuse_a_name_that_runs_on(check: Check, statement: str) -> None:
    """`statement` has its quotations masked, so a name that stands in it was written bare."""
    name = _sought(check) if check.negated else ""
    first, *rest = name.split() or [""]
    if name not in statement or not first[:1].isupper() or first.lower() in DEEDS:  # "Sign in", "Click here"
        return
    for at, word in enumerate(rest):
        if word in _ABOUT_THE_NAME:
            raise refusal(Reason.STRAY, " ".join(rest[at:]))


def _sought(check: Check) -> str:
    if isinstance(check, ElementShown) and check.target and not check.is_described:
        reading = check.target.likeliest
        return reading.name or "" if reading.kind in (None, "option") else ""  # a word such as "button" ends a name
    return check.value if isinstance(check, TextShown | ValueIs) else ""
