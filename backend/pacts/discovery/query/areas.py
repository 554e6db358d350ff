"""Areas that a step names: sections, dialogs, tables, rows and columns."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pacts.discovery.query.anchors import anchors_for, best_anchors, is_in_passing, names_another
from pacts.discovery.query.grading import Flavour, Phrase, grade_of
from pacts.discovery.query.informal import informal
from pacts.discovery.query.kinds import LIST_KINDS, RECORD_KINDS, narrowed_to, of_kind
from pacts.discovery.query.near import holder_of
from pacts.discovery.query.search import Match, Place, Search, area, once_a_page
from pacts.discovery.query.titles import titled_by
from pacts.discovery.query.told_records import told_records
from pacts.discovery.query.unnamed_places import panels_that_came
from pacts.domain.element import Fit, Grade
from pacts.domain.target import Reading, Want
from pacts.page.collections import header_cell_of, records_around, row_of
from pacts.page.labels import labels_of
from pacts.page.layers import is_dialog, is_new, layer_of, panels_among
from pacts.page.names import accessible_name
from pacts.page.nodes import (
    Node,
    referred_by,
    texts_in,
)
from pacts.page.regions import (
    is_side_column,
)
from pacts.page.roles import is_control, is_heading, role_of
from pacts.page.sections import peer_test, section_of
from pacts.page.snapshot import Fact
from pacts.page.text import caption_text
from pacts.page.words import word_set, words_of

_CONTAINER_TAGS = word_set("section fieldset form table ul ol nav aside dialog iframe frame figure article")
_CONTAINER_ROLES = word_set(
    "region group radiogroup dialog alertdialog list listbox menu table grid treegrid tabpanel toolbar tree navigation"
)
_AREA_WORDS = word_set("section panel area region pane")


def _is_container(node: Node) -> bool:
    is_labelled = node.tag == "div" and ("aria-label" in node.attributes or "aria-labelledby" in node.attributes)
    return node.shown and (
        node.tag in _CONTAINER_TAGS or role_of(node) in _CONTAINER_ROLES or (is_labelled and not is_control(node))
    )


def _labelled(wanted: Phrase, place: Place) -> Iterator[Match]:
    for node in filter(_is_container, place.elements):
        titles = (
            caption_text(label).partition("\n")[0]
            for label in (*labels_of(node), *referred_by(node, "aria-labelledby"))
        )
        names = [
            accessible_name(node),
            *titles,
            *((node.get("name"), node.get("id")) if node.tag in ("iframe", "frame") else ()),
        ]
        names += [" ".join(words[:-1]) for words in map(words_of, names[:1]) if words and words[-1] in _AREA_WORDS]
        if grade := max(grade_of(wanted, name, Flavour.TEXT) for name in names):
            yield area([node], grade, source="name")


def _named(search: Search, reading: Reading, place: Place) -> list[Match]:
    wanted, kind = Phrase(reading.name or ""), reading.kind
    if kind == "column" and place.roots and (row := row_of(place.roots[0])):  # a row does not hold its columns' titles
        columns = _named(search, reading, Place(row.collection.header)) if row.collection.header else []
        return [replace(each, roots=cells) for each in columns if (cells := list(filter(place.holds, each.roots[1:])))]
    titled = (titled_by(search, anchor, kind) for anchor in anchors_for(search, wanted, place, reading.partial))
    found = []
    for match in (*_labelled(wanted, place), *filter(None, titled)):
        # What is read in "the Van list" includes the title bar of its box.
        is_own_box = (
            reading.want is Want.VALUE and kind == "list" and len(match.roots) == 1 and match.node.has(Fact.BOXED)
        )
        is_own_box = is_own_box and not header_cell_of(match.node)
        found += [match] if is_own_box or (match.record and kind in LIST_KINDS) else narrowed_to(search, match, kind)
    if kind in LIST_KINDS:  # a menu at the side may have an entry of the same name
        found = [each for each in found if not each.node.closest(is_side_column) or each.fit is Fit.ASKED] or found
    # A toolbar that has the name of its panel is a part of it.
    found = [
        each for each in found if any(map(texts_in, each.roots)) or not any(_lies_in(each, other) for other in found)
    ]
    return found if any(match.fit > Fit.INERT for match in found) else found + informal(search, wanted, kind, place)


def _lies_in(inner: Match, outer: Match) -> bool:
    return inner.node is not outer.node and any(root.holds(inner.node) for root in outer.roots)


def _records(search: Search, reading: Reading, place: Place) -> list[Match]:
    anchors = best_anchors(anchors_for(search, Phrase(reading.name or ""), place, reading.partial))
    anchors = [anchor for anchor in anchors if reading.partial or not names_another(anchor.node)]
    if reading.partial and reading.guess and reading.kind == "row":
        anchors = [anchor for anchor in anchors if not is_in_passing(anchor.node, reading.name or "")]
    if reading.kind == "card":  # another card may mention this one
        anchors = [anchor for anchor in anchors if anchor.node.closest(is_heading)] or anchors
    found = []
    for node, grade in (anchor for anchor in anchors if not header_cell_of(anchor.node)):
        roots, record = holder_of(node, reading.kind or "")
        is_titled = reading.kind == "card" and node.closest(is_heading) and not (record and record.role)
        if is_titled and any(map(peer_test(node), (each for root in roots for each in root.subtree))):
            roots, record = section_of(node), None  # one box may hold several titled parts
        found.append(
            replace(area(roots, grade), node=record.node if record else roots[0].element, anchor=node, record=record)
        )
    tabular = [
        match
        for match in found
        if any(each.role == "row" or each.collection.header for each in records_around(match.node))
    ]
    if not found and search.tells_of_records and reading.want is Want.VALUE:
        return told_records(search, reading.name or "", place)
    return (tabular if reading.kind == "row" else []) or found


def _is_more_than_a_title(card: Match) -> bool:
    """A title and the list under it may look like two records."""
    if not card.record:
        return card.node.has(Fact.BOXED | Fact.RULED)
    first, *others = card.record.collection.rows
    return not (card.record is first and len(others) == 1 and role_of(others[0].node) == "list")


@once_a_page
def areas(search: Search, reading: Reading, place: Place) -> list[Match]:
    if reading.about and not reading.kind:  # "the Pro plan" is all of its card
        cards = _records(search, replace(reading, kind="card"), place)
        return list(filter(_is_more_than_a_title, cards)) or _named(search, reading, place)
    if reading.name and (reading.kind == "page" or (not reading.kind and reading.name.endswith(" page"))):
        # A part that has the page's name shows which page it is, and is not all of it.
        parts = _named(search, reading, place)
        is_so_called = [each for each in parts if not reading.kind and each.grade >= Grade.DECORATED]
        return is_so_called or ([area([search.page.root])] if parts and place.is_whole else parts)
    if reading.name:
        return _records(search, reading, place) if reading.kind in RECORD_KINDS else _named(search, reading, place)
    if reading.kind == "page":
        return [area([search.page.root])]
    found = of_kind(search, "menu" if reading.kind == "dropdown" else reading.kind or "", place)
    if reading.kind == "dropdown":  # the entries of a sidebar may be marked as menus, but none has dropped down
        found = [match for match in found if layer_of(match.node)]
    is_layer = reading.kind in ("menu", "dropdown", "dialog")
    # What the last step opened is what "the menu" means.
    opened = [
        match
        for match in found
        if is_layer and is_new(match.node) and (is_dialog(match.node) or match.node.has(Fact.APPEARED))
    ]
    if reading.kind == "menu" and not opened:  # the markup may call its wrapper the menu, or nothing at all
        opened = [area([node], source="name") for node in panels_among(place.elements) if node.has(Fact.APPEARED)]
    is_any_panel = reading.kind == "section" and not found and search.is_last_resort
    return panels_that_came(place) if is_any_panel else opened or found
