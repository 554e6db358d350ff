"""What lies under or beside a name: the notes at a field, or the entries that are set in under an entry."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from pacts.discovery.query.anchors import anchors_for
from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.named import named
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.domain.target import Reading, Want
from pacts.page.fields import fields_in, shown_text
from pacts.page.layers import WIDEST_GAP
from pacts.page.names import accessible_name
from pacts.page.nodes import (
    Node,
    below_page_level,
    elements_in,
    outermost,
    referred_by,
    siblings_of,
    texts_in,
)
from pacts.page.roles import (
    is_clickable,
    is_heading,
)
from pacts.page.text import looks_like_title
from pacts.page.words import has_words


def _note_under(group: Node) -> list[Node]:
    """One plain line between two fields that each have a wrapper, with their caption on top, is the upper one's."""
    note, *later = [each for each in siblings_of(group)[1] if texts_in(each) or fields_in(each)] or [group]
    is_plain = len(texts_in(note)) == 1 and not (looks_like_title(note) or any(map(is_clickable, elements_in(note))))
    gaps = (WIDEST_GAP, *(note.box.distance(each.box) for each in later[:1]))
    is_close = group.box.is_above(note.box) and group.box.distance(note.box) <= min(gaps)
    return [note] if is_plain and is_close and all(map(_has_its_caption_on_top, (group, *later[:1]))) else []


def _has_its_caption_on_top(group: Node) -> bool:
    texts, fields = texts_in(group), fields_in(group)
    return bool(texts and fields) and texts[0].box.is_above(fields[0].box)


def _with_surroundings(match: Match) -> Match:
    """A field with its caption, hint and error text: as much around it as holds no other field."""
    own = [match.node, *takewhile(lambda at: len(fields_in(at)) <= 1, below_page_level(match.node))][-1]
    after = siblings_of(own)[1] if own is match.node or own.tag == "label" else _note_under(own)
    notes = list(takewhile(lambda node: not fields_in(node) and node.tag not in ("label", "button"), after))
    roots = [own, *(notes[:2] if len(notes) == len(after) else notes), *referred_by(match.node, "aria-describedby")]
    return replace(match, roots=roots, value=shown_text(roots, with_fields=False))


def _is_captioned_by(field: Match, anchors: list[Node]) -> bool:
    """What is under a heading or a link is all that it stands over, whatever field is nearest to it."""
    is_titled = any(node.closest(is_heading) for node in anchors) and accessible_name(field.node)
    return field.source != "caption" or not (is_titled or (anchors and all(node.inside("a") for node in anchors)))


def _nested_under(anchor: Node) -> list[Node]:
    entry = anchor.inside("li")
    name = next((text for text in texts_in(entry) if has_words(text.text)), None) if entry else None
    if not entry or not name or not anchor.element.holds(name):
        return []
    return outermost(each for each in elements_in(entry) if each.tag in ("ul", "ol") and texts_in(each))


def surroundings(search: Search, reading: Reading, place: Place) -> list[Match]:
    if not reading.name:
        return []
    anchors = [node for node, _ in anchors_for(search, Phrase(reading.name), place)]
    fields = (each for each in named(search, replace(reading, want=Want.FIELD), place) if each.is_visible)
    found = [_with_surroundings(each) for each in fields if _is_captioned_by(each, anchors)]
    return found or [area(lists) for lists in map(_nested_under, anchors) if lists]
