"""Areas that a step names: sections, dialogs, tables, rows and columns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pacts.discovery.query import lists
from pacts.discovery.query.anchors import Anchor, anchors_for, best_anchors, leads_record
from pacts.discovery.query.grading import Flavour, Phrase, grade_of, includes_words
from pacts.discovery.query.near import holder_of
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.domain.element import Fit, Grade
from pacts.domain.target import Reading, Want
from pacts.page.collections import column_title, header_cell_of, header_cells, record_of, records_around
from pacts.page.fields import fields_in
from pacts.page.geometry import SLACK, union
from pacts.page.icons import LARGEST_ICON
from pacts.page.labels import labels_of, named_by
from pacts.page.layers import is_dialog, is_new, layer_of, panels_among
from pacts.page.model import Page
from pacts.page.names import accessible_name
from pacts.page.nodes import (
    Node,
    common_ancestor,
    elements_in,
    is_page_level,
    outermost,
    parts_of,
    referred_by,
    shell_of,
    texts_in,
)
from pacts.page.regions import KINDS, bars_at_the_top, is_chrome, is_navigation, is_side_column, regions_of
from pacts.page.roles import hook_words, is_control, is_heading, is_picture, is_submit, role_of
from pacts.page.sections import section_of
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of, expanded_of
from pacts.page.tables import is_table
from pacts.page.text import caption_text, is_stated_title, looks_like_title, text_of
from pacts.page.words import singular, word_set, words_of

RECORD_KINDS = ("row", "card")
LIST_KINDS = ("table", "list")
AREA_KINDS = frozenset((*KINDS, *RECORD_KINDS, *LIST_KINDS, "section", "column", "page"))
_CONTAINER_TAGS = word_set("section fieldset form table ul ol nav aside dialog iframe frame figure article")
_CONTAINER_ROLES = word_set(
    "region group radiogroup dialog alertdialog list listbox menu table grid treegrid tabpanel toolbar tree navigation"
)
_AREA_WORDS = word_set("section panel area region pane")


def of_kind(search: Search, kind: str, place: Place) -> list[Match]:
    if kind in LIST_KINDS:
        return lists.of_kind(search, kind, place)
    return (
        [area([node], source="name") for node in regions_of(kind, place.elements, place.is_whole)]
        if kind in KINDS
        else []
    )


def panels_of(search: Search, control: Node) -> list[Node]:
    """What a tab, a dropdown or a menu button shows."""
    stated = (*referred_by(control, "aria-controls"), *referred_by(control, "aria-owns"), *named_by(control))
    if shown := [node for node in stated if node.shown and node is not control]:
        return shown
    if role_of(control) == "tab":
        return [
            node for node in search.page.elements if role_of(node) == "tabpanel" and node.shown and checked_of(control)
        ]
    shell = shell_of(control)
    nested = [
        node
        for node in parts_of(shell.parent or shell)
        if node is not shell and node.has(Fact.FLOATING) and not is_control(node)
    ]
    menus = regions_of("menu", search.page.elements, True) if expanded_of(control) and not nested else []
    return nested or [menu for menu in menus if not menu.holds(control)]


def _narrowed(search: Search, match: Match, kind: str | None) -> list[Match]:
    """Where a kind is named too ("the Orders table"), the thing of that kind that the title belongs to."""
    if kind in LIST_KINDS:
        around = match.node.closest(is_table) if kind == "table" and match.fit is Fit.ASKED else None
        inside = lists.of_kind(search, kind or "", Place([around] if around else match.roots))
        narrowed = [replace(match, node=each.node, roots=each.roots) for each in inside]
        return narrowed or ([match] if match.fit >= Fit.USABLE else [])
    if kind not in KINDS or kind == "menu":
        return [match]
    around = match.node.closest(KINDS[kind].is_stated)
    if around and (around is match.node or kind == "dialog" or (match.fit is Fit.ASKED and kind != "form")):
        return [replace(match, node=around, roots=[around])]
    if kind == "dialog":
        found = [each for each in of_kind(search, kind, search.everywhere) if each.node.holds(match.node)]
    else:
        found = of_kind(search, kind, Place(match.roots)) if kind == "frame" else [match]
    return [replace(match, node=each.node, roots=each.roots) for each in found]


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


def column_of(title: Node) -> list[Node]:
    return [title, *header_cells(title.document.tree[0])[title].cells_under(title)]


def _stands_over_something(button: Node) -> bool:
    """The button that should have opened a panel is not the panel."""
    below = (each for root in section_of(button) for each in (*texts_in(root), *fields_in(root)))
    return expanded_of(button.element) is not False and any(
        each.box.top >= button.box.bottom and not is_page_level(common_ancestor(button, each)) for each in below
    )


def _is_sorted_as(cell: Node, kind: str | None) -> bool:
    return singular(column_title(cell).lower()) == kind


def _titled(search: Search, anchor: Anchor, kind: str | None) -> Match | None:
    """What a text stands for as the name of a place. A command or an entry of a menu holds nothing."""
    node, grade = anchor
    control = node.closest(is_control)
    title = header_cell_of(node)
    if title and (table := header_cells(title.document.tree[0])[title]).is_titled_by(title):
        return replace(lists.as_area(table, grade), source="text")
    if title and kind not in ("section", *LIST_KINDS):
        return area(column_of(title), grade, Fit.ASKED if kind == "column" else Fit.USABLE)
    if control and kind in (None, "menu", "tab", "dropdown") and (panels := panels_of(search, control)):
        return area(panels, grade)
    if not kind and not control and is_chrome(node) and _is_page_called(search.page, Phrase(text_of(node))):
        return area([search.page.root], grade, Fit.USABLE)
    if node.closest(is_stated_title) or (control and kind != "menu" and expanded_of(control) and not record_of(node)):
        return area(section_of(node), grade)
    if control and (role_of(control) in ("tab", "menuitem") or is_navigation(control)) and kind != "menu":
        return None
    record = record_of(node)
    if kind == "column" and record and record.collection.header:
        return None
    if control and kind and role_of(control) == "button" and not _stands_over_something(node):
        return None
    if control and record and record.role and all(map(control.holds, record.texts)) and kind != "menu":
        return None
    if record and kind in LIST_KINDS and record.collection.header:  # a row names its table only in a table of tables
        return (
            replace(area(record.roots, grade, Fit.USABLE), anchor=node, record=record)
            if _is_sorted_as(node, kind)
            else None
        )
    if record and kind not in LIST_KINDS and (record.collection.header or (record.role and leads_record(node))):
        return replace(area(record.roots, grade, Fit.USABLE), anchor=node, record=record)
    return area(section_of(node), grade, Fit.USABLE if looks_like_title(node) else Fit.INERT)


def _named(search: Search, reading: Reading, place: Place) -> list[Match]:
    wanted, kind = Phrase(reading.name or ""), reading.kind
    titled = (_titled(search, anchor, kind) for anchor in anchors_for(search, wanted, place))
    found = []
    for match in (*_labelled(wanted, place), *filter(None, titled)):
        # What is read in "the Van list" includes the title bar of its box.
        is_own_box = (
            reading.want is Want.VALUE and kind == "list" and len(match.roots) == 1 and match.node.has(Fact.BOXED)
        )
        found += [match] if is_own_box or (match.record and kind in LIST_KINDS) else _narrowed(search, match, kind)
    if kind in LIST_KINDS:  # a menu at the side may have an entry of the same name
        found = [each for each in found if not each.node.closest(is_side_column) or each.fit is Fit.ASKED] or found
    # A toolbar that has the name of its panel is a part of it.
    found = [
        each for each in found if any(map(texts_in, each.roots)) or not any(_lies_in(each, other) for other in found)
    ]
    return found if any(match.fit > Fit.INERT for match in found) else found + informal(search, wanted, kind, place)


def _lies_in(inner: Match, outer: Match) -> bool:
    return inner.node is not outer.node and any(root.holds(inner.node) for root in outer.roots)


def _is_called(node: Node, wanted: Phrase, kind: str | None) -> bool:
    if not node.attributes or not node.shown or is_control(node) or is_page_level(node):
        return False
    if (role_of(node) == "progressbar" or (is_picture(node) and node.box.height <= LARGEST_ICON)) and kind != "spinner":
        return False
    words = set(map(singular, hook_words(node)))
    is_run_together = len(wanted.key) > 4 and any(word.endswith(singular(wanted.key)) for word in words)
    if not (words.issuperset(map(singular, wanted.words)) or f"{wanted.key}{kind or ''}" in words or is_run_together):
        return False
    is_wrapper = kind in LIST_KINDS or node.box.area < 0.6 * node.document.window.area
    said = words_of(text_of(node.closest(is_heading) or node)[:100])
    return is_wrapper and not (said[:1] == ("no",) and singular("".join(said[1:2])) == singular(wanted.words[0]))


def _is_about(region: Node, wanted: Phrase, kind: str) -> bool:
    if includes_words(wanted, accessible_name(region) or text_of(region).partition("\n")[0]):
        return True
    if kind == "form":
        return any(
            is_submit(at) and grade_of(wanted, accessible_name(at), Flavour.COMMAND) for at in elements_in(region)
        )
    is_said = set(map(singular, words_of(text_of(region)))).issuperset(map(singular, wanted.words))
    return (kind in ("dialog", "message") and is_said) or (kind == "dialog" and wanted.key.startswith("confirm"))


def joined(areas: list[Match]) -> list[Match]:
    """Parts of one name that touch are one thing: a list's header and its body."""
    boxes = [union(root.box for root in each.roots) for each in areas]
    if len(areas) < 2 or not all(
        upper.is_above(lower) and upper.distance(lower) <= SLACK for upper, lower in pairwise(boxes)
    ):
        return areas
    return [replace(areas[0], roots=[root for each in areas for root in each.roots])]


def _is_page_called(page: Page, wanted: Phrase) -> bool:
    """ "On the dashboard" names the page itself, by its title or by the end of its address."""
    last = page.document.facts["url"].partition("?")[0].rstrip("/").rpartition("/")[2]
    return any(
        grade_of(wanted, name, Flavour.RECORD) for name in (page.document.facts["title"].replace("::", "-"), last)
    )


def informal(search: Search, wanted: Phrase, kind: str | None, place: Place) -> list[Match]:
    """ "The filter panel", "the results table": areas that no title names, but their contents or their markup do."""
    if not wanted.words:
        return []
    if edge := re.fullmatch(r"(top|bottom)( of the (page|screen))?", wanted.said):
        found = of_kind(search, "header" if edge[1] == "top" else "footer", place)
        roots = [*(match.node for match in found), *(bars_at_the_top(place.elements) if edge[1] == "top" else ())]
        return [area(outermost(roots), Grade.LOOSE, Fit.USABLE)] if roots else []
    if kind in LIST_KINDS and (held := lists.holding(search, wanted.words, kind, place)):
        return held
    regions = [match.node for match in of_kind(search, kind, place)] if kind and kind in KINDS else []
    regions += panels_among(place.elements) if kind == "message" else []
    nodes = [node for node in dict.fromkeys(regions) if _is_about(node, wanted, kind or "")]
    nodes += outermost(node for node in place.elements if _is_called(node, wanted, kind))
    found = [each for node in nodes for each in _narrowed(search, area([node], Grade.LOOSE, Fit.USABLE, "hook"), kind)]
    is_plural = singular(wanted.words[-1]) != wanted.words[-1]
    if found or kind not in (None, "section"):
        return joined(found)
    held = lists.holding(search, wanted.words, None, place) if is_plural else []
    is_the_page = kind is None and place.is_whole and _is_page_called(search.page, wanted)
    return held or ([area([search.page.root], Grade.LOOSE, Fit.USABLE)] if is_the_page else [])


def _records(search: Search, reading: Reading, place: Place) -> list[Match]:
    anchors = best_anchors(anchors_for(search, Phrase(reading.name or ""), place, reading.partial))
    if reading.kind == "card":  # another card may mention this one
        anchors = [anchor for anchor in anchors if anchor.node.closest(is_heading)] or anchors
    found = []
    for node, grade in (anchor for anchor in anchors if not header_cell_of(anchor.node)):
        roots, record = holder_of(node, reading.kind or "")
        found.append(
            replace(area(roots, grade), node=record.node if record else roots[0].element, anchor=node, record=record)
        )
    tabular = [
        match
        for match in found
        if any(each.role == "row" or each.collection.header for each in records_around(match.node))
    ]
    return (tabular if reading.kind == "row" else []) or found


def areas(search: Search, reading: Reading, place: Place) -> list[Match]:
    if reading.about and not reading.kind:  # "the Pro plan" is all of its card
        cards = _records(search, replace(reading, kind="card"), place)
        return [each for each in cards if each.record] or _named(search, reading, place)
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
    return opened or found
