"""The elements that bear the name that a step gives, pooled from all the tiers."""

from __future__ import annotations

from pacts.discovery.query.asked import Asked
from pacts.discovery.query.proposals import TIERS
from pacts.discovery.query.search import Match, Place, Search, once_a_page
from pacts.discovery.query.word_by_word import CHANGING
from pacts.domain.element import Control
from pacts.domain.target import Reading, Want
from pacts.page.fields import surface_of
from pacts.page.names import accessible_name, button_value
from pacts.page.nodes import Node
from pacts.page.roles import control_of, is_control, is_search_field, is_typable
from pacts.page.text import text_of
from pacts.page.words import singular, word_set, words_of

_WRITINGS = word_set("note comment message reply")


@once_a_page
def named(search: Search, reading: Reading, place: Place) -> list[Match]:
    asked, best = Asked(search, reading, place), dict[Node, Match]()
    for strategy, propose in TIERS.items():
        is_unanswered = not any(match.is_strong for match in best.values())
        for match in propose(asked, is_unanswered) if strategy in search.tiers else ():
            if (
                _says_otherwise(match, asked)
                or only_searches(match.node, reading)
                or _only_selects(match.node, reading)
            ):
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


def _only_selects(node: Node, reading: Reading) -> bool:
    """The tick box of "the task about Bo" does not open it."""
    is_opened = reading.want is Want.CLICK and reading.kind in ("row", "card") and bool(reading.about)
    return is_opened and control_of(node) is Control.CHECKBOX


def only_searches(field: Node, reading: Reading) -> bool:
    """ "The notes field" is for writing one, and is not the box that searches them."""
    if singular(
        (reading.name or "").lower().removesuffix(" box").removesuffix(" field")
    ) not in _WRITINGS or not is_typable(field):
        return False
    return is_search_field(field) or words_of(accessible_name(field))[:1] in (("search",), ("filter",))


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
