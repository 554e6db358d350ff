"""The locator chain. Each tier proposes candidates; none chooses."""

from __future__ import annotations

from collections.abc import Iterable

from pacts.model.element import Candidate, Element, Strategy

CONFIDENCE = {
    Strategy.ORDINAL: 0.95,
    Strategy.SEMANTIC: 0.95,
    Strategy.POWER: 0.90,
    Strategy.DOM: 0.85,
    Strategy.EVIDENCE: 0.80,
    Strategy.CSS: 0.75,
}
_BY_SOURCE = {
    "ordinal": Strategy.ORDINAL,
    "name": Strategy.SEMANTIC,
    "text": Strategy.POWER,
    "label": Strategy.POWER,
    "hook": Strategy.DOM,
    "caption": Strategy.EVIDENCE,
    "icon": Strategy.EVIDENCE,
    "selector": Strategy.CSS,
}


def propose(elements: Iterable[Element]) -> list[Candidate]:
    return [
        Candidate(element, _BY_SOURCE[element.source], CONFIDENCE[_BY_SOURCE[element.source]]) for element in elements
    ]
