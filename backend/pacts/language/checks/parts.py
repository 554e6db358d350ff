"""What the families of checks share: the readers of a sentence's parts, and the ways to say that a thing is there."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from pacts.domain.checks import Bound, Check, Comparison
from pacts.language.checks.predicates import BOUNDS, Sense
from pacts.language.checks.statements import Split
from pacts.language.checks.subjects import Sort, subject_of
from pacts.language.checks.values import Values
from pacts.language.checks.wording import Wording
from pacts.language.quotes import ATOM, Atoms
from pacts.language.refusals import NoFitError
from pacts.language.templates import Words
from pacts.language.vocabulary import number_of

BOUND = "|".join(sorted(BOUNDS, key=len, reverse=True))
# A quotation, or one word that can be nothing but data.
DATUM = rf"{ATOM}|[^\sa-z]\S*|\S*[\d/@_.]\S*|true|false|null"


@dataclass(frozen=True, slots=True)
class Parts:
    wording: Wording
    values: Values
    meaning: Callable[[str], list[Check]]  # of a statement about the page

    @property
    def atoms(self) -> Atoms:
        return self.wording.atoms


def fit(pattern: str, words: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, words):
        return found
    raise NoFitError


def is_anywhere(subject: str) -> bool:
    """The page, the tester, or "there"."""
    return subject_of(subject, True).sort in (Sort.PAGE, Sort.PERSON)


def existence(said: Split) -> tuple[str, bool]:
    """The thing that is said to be there, with its place, and whether it is denied. Raises `NoFitError` for any other claim."""
    shown = Words(said.rest).fits("(<shown>|logged|reported|set|stored|saved|created) [{where}]")
    if is_anywhere(said.subject) and said.sense in (Sense.IS, Sense.SHOWS, Sense.SEES, Sense.GIVES):
        thing = re.sub(r" (?:shown|displayed|logged|present|visible)\b", "", said.rest)
    elif said.sense is Sense.IS and shown:
        thing = f"{said.subject} {shown[0].get('where', '')}"
    elif said.sense is Sense.APPEARS and (not said.rest or Words(said.rest).fits("{where}")):
        thing = f"{said.subject} {said.rest}"
    else:
        raise NoFitError
    return re.sub(r"^(?:no|any|an?|the|some) ", "", thing).strip(), said.negated != thing.startswith("no ")


def comparison_in(said: Split) -> tuple[Comparison | Bound, str]:
    """How the subject is compared, and with which words."""
    if said.sense in (Sense.STARTS, Sense.ENDS):
        return Comparison.STARTS if said.sense is Sense.STARTS else Comparison.ENDS, fit("(?:with|in) (.+)", said.rest)[
            1
        ]
    if said.sense is Sense.SHOWS and (own := re.fullmatch(r"(?:the|a) value (?:of )?(.+)", said.rest)):
        return Comparison.EQUALS, own[1]
    if said.sense is Sense.SHOWS:
        return Comparison.EQUALS if said.verb.startswith(("say", "read")) else Comparison.CONTAINS, said.rest
    if said.sense not in (Sense.IS, Sense.EQUALS):
        raise NoFitError
    found = fit(rf"(?:({BOUND}) |(?:set to|equal to|exactly) )?(.+)", said.rest)
    return BOUNDS.get(found[1], Comparison.EQUALS), found[2]


def number_in(words: str) -> tuple[Bound, int]:
    """ "Exactly one", "at least 2", "no", "a"."""
    if words in ("a", "an", "any", "the", ""):
        return Bound.AT_LEAST, 1
    found = fit(rf"(?:({BOUND}) |exactly |only |just )?(a single|\S+)", words)
    if (number := number_of(found[2])) is None:
        raise NoFitError
    return BOUNDS.get(found[1], Bound.EXACTLY), number
