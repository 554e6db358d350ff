"""The elements that bear the name that a step gives, pooled from all the tiers."""

from __future__ import annotations

from pacts.discovery.query.asked import Asked
from pacts.discovery.query.proposals import TIERS
from pacts.discovery.query.search import Match, Place, Search
from pacts.discovery.query.word_by_word import CHANGING
from pacts.domain.target import Reading
from pacts.page.fields import surface_of
from pacts.page.names import button_value
from pacts.page.nodes import Node
from pacts.page.roles import control_of, is_control
from pacts.page.text import text_of
from pacts.page.words import words_of


def named(search: Search, reading: Reading, place: Place) -> list[Match]:
    asked, best = Asked(search, reading, place), dict[Node, Match]()
    for strategy, propose in TIERS.items():
        is_unanswered = not any(match.is_strong for match in best.values())
        for match in propose(asked, is_unanswered) if strategy in search.tiers else ():
            if _says_otherwise(match, asked):
                continue
            if match.grade and match.fit and (match.node not in best or match.grade > best[match.node].grade):
                best[match.node] = match
    return _without_nesting(best)


def _says_otherwise(match: Match, asked: Asked) -> bool:
    """A button that reads "Discard" is not Submit, whatever its markup calls it."""
    if (
        match.source not in ("name", "label")
        or control_of(match.node)
        or not CHANGING.intersection(asked.wanted.words[:1])
    ):
        return False
    deed = words_of(text_of(match.node) or button_value(match.node))[:1]
    return bool(CHANGING.intersection(deed)) and deed[0] not in asked.wanted.words


def _without_nesting(matches: dict[Node, Match]) -> list[Match]:
    """Of two matches that lie one within the other, the one that a person means."""
    dropped = set()
    for inner in matches.values():
        for outer in (matches[at] for at in inner.node.lineage if at in matches and at is not inner.node):
            is_outer_meant = (
                outer.grade > inner.grade
                or (is_control(outer.node) and not is_control(inner.node))
                or (outer.fit > inner.fit and outer.grade >= inner.grade)
                or (surface_of(outer.node) and not surface_of(inner.node))
            )
            dropped.add(inner.node if is_outer_meant else outer.node)
    return [match for node, match in matches.items() if node not in dropped]
