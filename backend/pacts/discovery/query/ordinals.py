"""What an ordinal counts, and what is clicked to open the one that it picks."""

from __future__ import annotations

import calendar
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from pacts.discovery.query.anchors import Anchor, anchors_for, best_anchors
from pacts.discovery.query.fits import FIELD_WANTS
from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.kinds import RECORD_KINDS
from pacts.discovery.query.lists import tables_in
from pacts.discovery.query.named import named
from pacts.discovery.query.nouns import collections_named
from pacts.discovery.query.qualifiers import qualified
from pacts.discovery.query.search import Match, Pick, Place, Search
from pacts.discovery.query.sides import cluster_at
from pacts.discovery.query.titles import column_of
from pacts.domain.element import Control, Grade
from pacts.domain.target import Reading, Want
from pacts.page.collections import header_cell_of, header_cells, records_around, row_of
from pacts.page.controls import address_of
from pacts.page.fields import fields_in, surface_of, value_of
from pacts.page.icons import is_icon_only
from pacts.page.layers import in_front
from pacts.page.nodes import Node, elements_in, in_reading_order, parts_of, texts_in
from pacts.page.records import Record, side_by_side
from pacts.page.regions import is_chrome
from pacts.page.roles import (
    TICKS,
    control_of,
    is_clickable,
    is_control,
    is_heading,
    is_list_box,
    is_picture,
    is_typable,
    role_of,
    type_of,
)
from pacts.page.sections import group_of, section_of
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of, is_disabled
from pacts.page.tables import is_table
from pacts.page.text import raw_text, text_of
from pacts.page.words import has_words, singular, words_of

# A thumbnail leads to the thing itself; a smaller picture is its author's.
THUMBNAIL_AREA = 64 * 48
_BY_ROLE: dict[str, Callable[[Node], object]] = {
    "link": lambda node: role_of(node) == "link",
    "button": lambda node: role_of(node) == "button",
    "tab": lambda node: role_of(node) == "tab",
    "checkbox": lambda node: control_of(node) is Control.CHECKBOX and not header_cell_of(node),
    "switch": lambda node: control_of(node) is Control.CHECKBOX,
    "radio": lambda node: control_of(node) is Control.RADIO,
    "field": lambda node: is_typable(node) and control_of(node),
    "dropdown": lambda node: control_of(node) in (Control.SELECT, Control.COMBO),
    "slider": lambda node: control_of(node) is Control.SLIDER,
    "heading": is_heading,
    "cell": lambda node: (row := row_of(node)) and (row.role or row.collection.header) and node in row.cells,
    "columnheader": lambda node: node in header_cells(node.document.tree[0]),
    "icon": lambda node: is_control(node) and is_icon_only(node),
    "frame": lambda node: node.tag in ("iframe", "frame"),
    "table": is_table,
    "form": lambda node: node.tag == "form",
    "image": lambda node: role_of(node) == "img" and node.box.width > 24 and not is_chrome(node),
    "paragraph": lambda node: node.tag == "p",
}
_NOT_TO_BE_HAD = re.compile(r"\b(out of stock|sold out|unavailable|not available|fully booked)\b", re.I)
_A_TIME = re.compile(rf"\d|day\b|\b(?:{'|'.join(calendar.month_name[1:])}|Tomorrow)\b")


def _is_a_blank_row(node: Node) -> bool:
    """One that was kept hidden until it was needed."""
    fields = fields_in(node)
    return node.has(Fact.APPEARED) and len(fields) > 1 and not any(map(value_of, fields))


FILTERS: dict[str | None, Callable[[Node], bool]] = {
    None: lambda _: True,
    "visible": lambda _: True,
    "enabled": lambda node: not (is_disabled(node) or _NOT_TO_BE_HAD.search(text_of(node))),
    "disabled": is_disabled,
    "checked": lambda node: checked_of(node) is True,
    "unchecked": lambda node: checked_of(node) is False,
    "empty": lambda node: not value_of(node),
    "new": lambda node: bool(node.closest(lambda at: at.has(Fact.ADDED))) or _is_a_blank_row(node),
}


def _ordered(items: Iterable[Record]) -> list[Record]:
    return in_reading_order(items, lambda item: surface_of(item.node) or item.node)


def _singly(nodes: Iterable[Node]) -> list[Record]:
    return _ordered(Record((node,)) for node in nodes)


def _is_cut_off(row: Record) -> bool:
    """Only its edge is in view, and nothing of what it holds."""
    is_in_view = row.texts or any(each.shown and (is_control(each) or is_picture(each)) for each in row.elements)
    return not is_in_view and any(has_words(raw_text(root)) for root in row.roots)


def _rows(search: Search, place: Place) -> list[list[Record]]:
    tables = (table for table in tables_in(search, place) if not is_chrome(table.holder) or not place.is_whole)
    sets = [
        [record for record in table.records if place.holds(record.node) and not _is_cut_off(record)] for table in tables
    ]
    return [_ordered(rows) for rows in sets if rows] or sets[:1]


def _lanes(place: Place) -> list[list[Record]]:
    """The columns of a board stand side by side, each under a title. An empty one is unlike the rest."""

    def is_one(part: Node) -> bool:
        return bool(part.tag) and any(text.closest(is_heading) for text in texts_in(part)[:1])

    rows = (side_by_side(parts_of(node)) for node in place.elements if node.shown and not is_chrome(node))
    boards = (row for row in rows if len(row) > 1 and len({part.box.width for part in row}) == 1)
    return [_singly(row) for row in boards if all(map(is_one, row))] or [[]]


def _options(place: Place) -> list[list[Record]]:
    usable = [
        node
        for node in place.elements
        if role_of(node).startswith(("option", "menuitem", "radio")) and surface_of(node)
    ]
    listed = [
        node for node in usable if role_of(node) != "radio" and not node.closest(lambda at: role_of(at) == "menubar")
    ]
    groups: dict[object, list[Node]] = {}
    for node in listed or usable:
        holder = node.closest(lambda at: role_of(at) in ("listbox", "menu", "radiogroup"))
        groups.setdefault(node.get("name") or holder, []).append(node)
    return list(map(_singly, groups.values()))


def _list_box_that_is(place: Place) -> Node | None:
    """All that there is in the place, but for its label."""
    boxes = [] if place.is_whole else [each for each in place.elements if each.tag == "select" and is_list_box(each)]
    beside = [text for root in place.roots for text in texts_in(root) if not text.inside("select")] if boxes else []
    return boxes[0] if len(boxes) == 1 and len(beside) <= 1 else None


def _names_the_sort(node: Node, namesakes: int, want: Want) -> bool:
    """ "The last note" is not the title of the Note column, nor the one heading, menu entry or box of that name."""
    is_for_writing_one = is_typable(node) and want not in FIELD_WANTS
    is_a_title = is_chrome(node) or node.closest(is_heading)
    return bool(header_cell_of(node) or (namesakes == 1 and (is_a_title or is_for_writing_one)))


def _alike_in_name(search: Search, reading: Reading, place: Place) -> list[list[Record]]:
    want = Want.ANY if reading.want in (Want.AREA, Want.VALUE) else reading.want
    matches = [match for match in named(search, replace(reading, want=want), place) if match.is_visible]
    if not reading.kind and (reading.name or "").islower():
        matches = [match for match in matches if not _names_the_sort(match.node, len(matches), reading.want)]
    fitting = [match for match in matches if match.fit == max(each.fit for each in matches)]
    pool = [match for match in fitting if match.grade >= Grade.PART] or fitting
    return [_singly(in_front(match.node for match in pool))] if pool else []


def countable(search: Search, reading: Reading, place: Place) -> list[list[Record]]:
    """The lists in which the reading's ordinal could count, each in reading order."""
    if (reading.name or "").lower() == "password" and reading.want is Want.FIELD:  # whatever each is called
        return [_singly(in_front(node for node in place.elements if node.shown and type_of(node) == "password"))]
    if reading.name and reading.kind in RECORD_KINDS and reading.ordinal:  # "the first row with Draft"
        every = countable(search, Reading(noun=reading.kind), place)
        return _holding(best_anchors(anchors_for(search, Phrase(reading.name), place, reading.partial)), every)
    if reading.name:
        return _alike_in_name(search, reading, place)
    nouns = [singular(word) for word in words_of(reading.noun or "")]
    kind = "columnheader" if reading.kind == "column" else reading.kind or ""
    if kind in _BY_ROLE and not nouns:
        found = in_front(node for node in place.elements if _BY_ROLE[kind](node) and surface_of(node))
        if kind == "cell" and reading.want is Want.FIELD and not any(map(fields_in, found)):
            found = []  # a notebook's cells are in no table
        if reading.kind == "column" and not found:
            return _lanes(place)
        if found or kind not in ("tab", "button", "cell"):
            return [_singly(found)]
    if nouns in (["item"], ["option"], ["entry"]) and (box := _list_box_that_is(place)):
        return [[Record((each,)) for each in elements_in(box) if each.tag == "option" and each.shown]]
    is_in_table = bool(place.roots) and is_table(place.roots[0])
    if nouns == ["page"] and not is_in_table:  # "the top of the page" counts nothing
        return [_ordered(each.records) for each in collections_named(search, nouns, place) if each.by_hook]
    if nouns == ["group"] and (titles := [row for row in place.elements if row.shown and group_of(row)[:1] == [row]]):
        return [_singly(titles)]
    special = _rows(search, place) if is_in_table or nouns == ["row"] else []
    special = special or (_options(place) if nouns in (["option"], ["suggestion"]) else [])
    lists = special or [_ordered(each.records) for each in collections_named(search, nouns or [kind], place)]
    return [left for each in lists if (left := qualified(each, reading.noun or "")) is not None]


def _weight(link: Node, links: list[Node]) -> float:
    def is_its_thumbnail(other: Node) -> bool:
        is_large = other.box.width * max(each.box.height for each in elements_in(other)) > THUMBNAIL_AREA
        return (
            other is not link and is_large and not has_words(text_of(other)) and address_of(other) == address_of(link)
        )

    font = next(iter(texts_in(link)), link).font
    return (
        100 * any(map(is_its_thumbnail, links)) + 2 * font.size + font.weight / 100 + min(len(text_of(link)), 40) / 20
    )


def _link_to(item: Record, links: list[Node]) -> Node | None:
    worded = [link for link in links if has_words(text_of(link))]
    for link in worded:
        if ((heading := link.closest(is_heading)) and item.holds(heading)) or any(map(is_heading, elements_in(link))):
            return link
    if is_clickable(item.node) or (item.role == "row" and len(links) > 1) or not links:
        return None
    return max(worded or links, key=lambda link: _weight(link, links))


def opener_of(item: Record, want: Want) -> Node:
    """What a person clicks to open one of the counted things."""
    node = item.node
    inside = [each for each in item.elements if each is not node and is_control(each) and surface_of(each)]
    ticks, boxes = [each for each in inside if control_of(each) in TICKS], list(filter(is_typable, inside))
    if want in (Want.TOGGLE, Want.OPTION) and len(ticks) == 1:
        return ticks[0]
    if want is Want.FIELD and not control_of(node) and len(boxes) == 1:
        return boxes[0]
    dropdowns = [each for each in inside if control_of(each) in (Control.SELECT, Control.COMBO)]
    if want is Want.CHOICE and len(dropdowns) == 1:
        return dropdowns[0]
    if want not in (Want.CLICK, Want.OPTION) or is_control(node) or is_picture(node):
        return node
    if link := _link_to(item, [each for each in inside if role_of(each) == "link"]):
        return link
    filling = (each for each in item.elements if is_clickable(each) and text_of(each) == item.text)
    # The box in a row of a table selects it, and opens nothing.
    is_for_ticking = ticks and len(inside) == 1 and not any(each.collection.header for each in records_around(node))
    return next(filling, ticks[0] if is_for_ticking else node)


def _only(word: str, counted: list[Record], want: Want) -> list[Record]:
    items = [item for item in counted if FILTERS[word](item.node) and FILTERS[word](opener_of(item, want))]
    if word != "new" or len(items) == 1:
        return items
    # Of several that came together, it is the one that the page has put the caret in.
    focus = items[0].node.document.node("focus") if items else None
    if items:
        return [item for item in items if focus and item.holds(focus)]
    # It is still the new one while it is being filled in.
    edited = counted[-1].node.document.node("last_edited") if counted else None
    return counted[-1:] if edited and counted[-1].holds(edited) else []


def _holding(anchors: list[Anchor], lists: list[list[Record]]) -> list[list[Record]]:
    kept = ([record for record in records if any(record.holds(node) for node, _ in anchors)] for records in lists)
    return list(filter(None, kept))


def _is_nobody(search: Search, name: str) -> bool:
    """A proper name that is nowhere on the page. A time may be written there in another way."""
    is_a_name = name[0].isupper() and not _A_TIME.search(name)
    return is_a_name and set(words_of(name)).isdisjoint(words_of(text_of(search.page.root)))


def records_of_a_name(search: Search, reading: Reading, place: Place) -> list[list[Record]]:
    """ "The invoices for Bo" are those that his name is in, and not those that are near it."""
    scope = reading.scopes[0] if len(reading.scopes) == 1 and reading.noun and not reading.name else None
    if not scope or scope.relation != "near" or not (name := scope.readings[0].name):
        return []
    anchors = best_anchors(anchors_for(search, Phrase(name), place))
    if titles := [node for node, _ in anchors if node.closest(is_heading) and not row_of(node)]:
        # "The first row of Orders" lies under that title, whatever a cell says.
        return _rows(search, place.within(section_of(titles[0]))) if reading.noun == "row" and len(titles) == 1 else []
    words = words_of(reading.noun or "")
    is_named = reading.noun in RECORD_KINDS or any(each.naming for each in collections_named(search, words, place))
    lists = countable(search, reading, place) if is_named else []
    if not (anchors or reading.ordinal or reading.noun in RECORD_KINDS) and _is_nobody(search, name):
        return [[] for _ in lists]
    return _holding(anchors, lists)


def by_ordinal(search: Search, reading: Reading, place: Place, lists: Sequence[list[Record]] = ()) -> list[Match]:
    assert reading.ordinal
    index, found = reading.ordinal.index, []
    for counted in lists or countable(search, reading, place):
        items = _only(reading.ordinal.only, counted, reading.want) if reading.ordinal.only else counted
        items = cluster_at(reading.place, items) if reading.place else items
        if not -len(items) <= index < len(items):
            search.counted = max(search.counted or 0, len(items))
            continue
        item = items[index]
        roots = (
            column_of(item.node)
            if reading.kind == "column" and not reading.name and header_cell_of(item.node)
            else item.roots
        )
        pick = Pick(item.node, [each.roots[0] for each in counted])
        opener = opener_of(item, reading.want)
        needs_a_control = reading.want is Want.FIELD or (reading.want is Want.CHOICE and reading.noun)
        if not needs_a_control or control_of(opener):
            found.append(Match(opener, source="ordinal", roots=roots, picks=(pick,)))
    return found
