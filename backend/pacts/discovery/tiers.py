"""The locator chain. Each tier remembers an element and proposes candidates; none chooses."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from pacts.discovery import evidence, likeness
from pacts.domain.element import Candidate, Element, Strategy
from pacts.domain.memory import Fingerprint, Locator, Memory, Picture, Trail

KEPT_ABOVE = 0.60
MOST_LOCATORS = 7


@dataclass(frozen=True, slots=True)
class Query:
    """What the page offered: matches for the words, or everything that a memory could be."""

    elements: Sequence[Element]
    memory: Memory | None = None


class Tier(Protocol):
    @property
    def strategy(self) -> Strategy: ...
    def remember(self, seen: Fingerprint, picture: Picture | None) -> list[Locator]: ...
    def propose(self, query: Query) -> Iterator[Candidate]: ...


Selectors = Callable[[Fingerprint, Picture | None], Iterator[tuple[str, float]]]


@dataclass(frozen=True, slots=True)
class SelectorTier:
    """From the words, what the page found by its `sources`. From memory, what has one of its selectors."""

    strategy: Strategy
    confidence: float
    sources: tuple[str, ...]
    selectors: Selectors

    def remember(self, seen: Fingerprint, picture: Picture | None) -> list[Locator]:
        return [Locator(self.strategy, selector, confidence) for selector, confidence in self.selectors(seen, picture)]

    def propose(self, query: Query) -> Iterator[Candidate]:
        stored = {locator.selector for locator in query.memory.locators} if query.memory else set()
        for element in query.elements:
            if element.source in self.sources:
                yield Candidate(element, self.strategy, self.confidence)
            elif element.print and stored:
                shared = [
                    confidence for selector, confidence in self.selectors(element.print, None) if selector in stored
                ]
                yield from (Candidate(element, self.strategy, confidence) for confidence in shared[:1])


@dataclass(frozen=True, slots=True)
class EvidenceTier(SelectorTier):
    """From memory, whatever is alike enough over all the evidence, or shares a mark that no selector holds."""

    def propose(self, query: Query) -> Iterator[Candidate]:
        yield from SelectorTier.propose(self, query)
        old, trail = (query.memory.evidence, query.memory.trail) if query.memory else (None, None)
        for element in query.elements if old else ():
            if old and element.print and (alike := likeness.likeness(old, element.print, text=1.0)) > KEPT_ABOVE:
                # How the person pointed can lower the trust in a likeness, and never stands in for one.
                confidence = evidence.score(trail, alike, alike) if trail else self.confidence
                yield from [Candidate(element, self.strategy, confidence)] * (confidence > KEPT_ABOVE)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _never(_: Fingerprint, __: Picture | None) -> Iterator[tuple[str, float]]:
    return iter(())


def _role(seen: Fingerprint, _: Picture | None) -> Iterator[tuple[str, float]]:
    if seen.role and seen.label:
        yield f"role={seen.role}[name={_quoted(seen.label)}]", 0.95


def _text(seen: Fingerprint, _: Picture | None) -> Iterator[tuple[str, float]]:
    if seen.label:
        yield f"{'label' if seen.control else 'text'}={_quoted(seen.label)}", 0.90


def _attributes(seen: Fingerprint, _: Picture | None) -> Iterator[tuple[str, float]]:
    if seen.id:
        yield f"#{seen.id}", 0.90
    if seen.test_id:
        yield f"[data-testid={_quoted(seen.test_id)}]", 0.88
    if seen.name:
        yield f"[name={_quoted(seen.name)}]", 0.85
    yield from ((f".{name}", 0.85) for name in likeness.telling_classes(seen)[:2])
    if seen.tag == "input" and seen.type not in ("", "text", "submit", "button"):
        yield f"input[type={_quoted(seen.type)}]", 0.85


def _evidence(seen: Fingerprint, _: Picture | None) -> Iterator[tuple[str, float]]:
    found = likeness.marks(seen)
    yield from (
        (f"{kind}={_quoted(found[kind])}", 0.80)
        for kind in ("link", "handler", "form", "autocomplete", "icon")
        if kind in found
    )
    if seen.near:
        yield f"near={_quoted(seen.near)}", 0.80


def _paths(seen: Fingerprint, _: Picture | None) -> Iterator[tuple[str, float]]:
    if seen.path:
        yield seen.path, 0.75
    if seen.classes:
        yield ".".join((seen.tag, *seen.classes[:3])), 0.75


def _painted_text(seen: Fingerprint, picture: Picture | None) -> Iterator[tuple[str, float]]:
    if picture and picture.anchor:
        yield f"ocr={_quoted(picture.anchor.text)} offset={picture.anchor.offset}", picture.anchor.confidence
    if seen.role == "painted" and seen.worded:
        yield f"ocr={_quoted(seen.label)}", 0.70


def _points(_: Fingerprint, picture: Picture | None) -> Iterator[tuple[str, float]]:
    if picture:
        yield f"point={picture.in_parent} in {picture.parent}", 0.65
        yield f"point={picture.in_viewport} in the viewport", 0.60
        yield f"point={picture.in_document} in the document", 0.60


def create_tiers() -> tuple[Tier, ...]:
    return (
        SelectorTier(Strategy.ORDINAL, 0.95, ("ordinal",), _never),
        SelectorTier(Strategy.SEMANTIC, 0.95, ("name",), _role),
        SelectorTier(Strategy.POWER, 0.90, ("text", "label"), _text),
        SelectorTier(Strategy.DOM, 0.85, ("hook",), _attributes),
        EvidenceTier(Strategy.EVIDENCE, 0.80, ("caption", "icon"), _evidence),
        SelectorTier(Strategy.CSS, 0.75, ("selector",), _paths),
        SelectorTier(Strategy.OCR, 0.70, ("ocr",), _painted_text),
        SelectorTier(Strategy.COORDINATES, 0.60, ("point", "pixels"), _points),
    )


CHAIN = create_tiers()


def propose(query: Query) -> list[Candidate]:
    return [candidate for tier in CHAIN for candidate in tier.propose(query)]


def locators_for(seen: Fingerprint, picture: Picture | None = None) -> tuple[Locator, ...]:
    return _best([locator for tier in CHAIN for locator in tier.remember(seen, picture)])


def _best(locators: Sequence[Locator]) -> tuple[Locator, ...]:
    """In the chain's order. Each tier keeps its best before any keeps a second."""
    order = [tier.strategy.value for tier in CHAIN]

    def worth(at: int) -> tuple[bool, float]:
        is_first = all(other.strategy != locators[at].strategy for other in locators[:at])
        return is_first, locators[at].confidence

    kept = sorted(sorted(range(len(locators)), key=worth, reverse=True)[:MOST_LOCATORS])
    return tuple(sorted((locators[at] for at in kept), key=lambda locator: order.index(locator.strategy)))


def with_trail(memory: Memory, trail: Trail | None) -> Memory:
    if not trail or not (seen := memory.evidence):
        return memory
    attributes = None if seen.role == "painted" else evidence.attribute_score(seen)
    confidence = evidence.score(trail, attributes, 1.0 if seen.worded else None)
    kept = [Locator(Strategy.EVIDENCE, f"pointer={trail.pattern}", confidence)] * (confidence > KEPT_ABOVE)
    return replace(memory, trail=trail, locators=_best([*kept, *memory.locators]))
