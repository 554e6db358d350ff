"""What was on the page in place of a missing element, and why each was refused."""

from __future__ import annotations

from dataclasses import replace
from difflib import SequenceMatcher

from pacts.discovery.meaning import Lexicon, Relation, key_of, words_of
from pacts.discovery.tiers import CHAIN, Query
from pacts.domain.element import Element, Strategy
from pacts.domain.problem import Problem
from pacts.domain.target import Target, Want
from pacts.ports import LivePage

MOST = 4
ALIKE = 0.6
_ELSEWHERE = "is outside the step's scope, or of another kind"


async def with_near_misses(page: LivePage, target: Target, problem: Problem, lexicon: Lexicon) -> Problem:
    reading = target.likeliest
    if not reading.name or reading.want in (Want.VALUE, Want.AREA):
        return problem
    name = reading.name

    def closeness(element: Element) -> float:
        if lexicon.compare(name, element.label, bool(element.control)) is Relation.SAME:
            return 1
        shares_word = any(len(word) > 3 for word in set(words_of(name)) & set(words_of(element.label)))
        return max(SequenceMatcher(None, key_of(name), key_of(element.label)).ratio(), ALIKE * shares_word)

    surveyed = [
        element
        for element in await page.reader.survey(reading) or await page.reader.survey(replace(reading, scopes=()))
        if element.label
    ]
    close = [element for element in sorted(surveyed, key=closeness, reverse=True)[:MOST] if closeness(element) >= ALIKE]
    reasons = [f"{element} {_why(lexicon, name, element)}" for element in close]
    return replace(problem, refused=_merged(reasons, problem.refused), elements=(*problem.elements, *close))


def _merged(reasons: list[str], known: tuple[str, ...]) -> tuple[str, ...]:
    """What the query set aside says more exactly why it was."""
    exact = [reason for reason in known if " is not " in reason]
    return (*exact, *(reason for reason in reasons if not (exact and _ELSEWHERE in reason))) or known


def _why(lexicon: Lexicon, name: str, element: Element) -> str:
    if key_of(name) == key_of(element.label):
        return _ELSEWHERE
    relation = lexicon.compare(name, element.label, bool(element.control))
    return (
        "means the same, but nothing shows that it is the same control" if relation is Relation.SAME else relation.value
    )


def tier_report(target: Target, problem: Problem, has_memory: bool, ocr: str) -> tuple[str, ...]:
    """What each tier had to offer. `ocr` says what became of reading the pixels."""

    def outcome(strategy: Strategy) -> str:
        proposed = sum(
            candidate.strategy is strategy for tier in CHAIN for candidate in tier.propose(Query(problem.elements))
        )
        if proposed:
            return f"proposed {proposed}"
        if strategy is Strategy.ORDINAL:
            return "no ordinal in the step" if not target.likeliest.ordinal else f"counted {problem.counted or 0}"
        if strategy is Strategy.OCR:
            return ocr
        needs_memory = strategy in (Strategy.CSS, Strategy.COORDINATES) and not has_memory
        return "nothing stored" if needs_memory else "nothing acceptable"

    return tuple(f"{tier.strategy}: {outcome(tier.strategy)}" for tier in CHAIN)
