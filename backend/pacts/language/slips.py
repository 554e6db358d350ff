"""Slips of the fingers in the words that every test is made of."""

from __future__ import annotations

import re

from pacts.language.vocabulary import KINDS, VERBS

_OFTEN_TYPED = (
    "should click navigate verify select displayed visible button dropdown message redirected checkbox enabled disabled contains field"
).split()


def _slips_of(word: str) -> set[str]:
    """A letter left out, typed twice, or swapped with the next. A wrong letter too often makes another word."""
    places = range(1, len(word))
    dropped = (word[:at] + word[at + 1 :] for at in places[:-1])
    doubled = (word[: at + 1] + word[at:] for at in places)
    swapped = (word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :] for at in places)
    return {*dropped, *doubled, *swapped} - {*_OFTEN_TYPED, *KINDS, *VERBS}


_MEANT = {slip: word for word in _OFTEN_TYPED for slip in _slips_of(word)}


def without_slips(masked: str) -> str:
    """A capital marks the page's own word, except at the start."""

    def mended(found: re.Match[str]) -> str:
        meant = _MEANT.get(found[0].lower(), found[0])
        return meant.capitalize() if found[0][0].isupper() else meant

    return re.sub(r"^[A-Z][a-z]+(?= )|(?<!\S)[a-z]+(?![^\s,])", mended, masked)
