"""What a text stands for as the name of a place: a section, a column, a record, a panel or the page."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from pacts.discovery.query import lists
from pacts.discovery.query.anchors import Anchor, anchors_for, leads_record
from pacts.discovery.query.grading import Flavour, Phrase, grade_of
from pacts.discovery.query.kinds import LIST_KINDS
from pacts.discovery.query.search import Match, Search, area
from pacts.domain.element import Fit, Grade
from pacts.page.captioned import value_beside
from pacts.page.collections import (
    collections_of,
    column_title,
    header_cell_of,
    header_cells,
    record_of,
    records_around,
)
from pacts.page.fields import fields_in
from pacts.page.labels import named_by
from pacts.page.looks import echoes, is_framed
from pacts.page.model import Page
from pacts.page.neighbours import own_part
from pacts.page.nodes import (
    Node,
    below_page_level,
    common_ancestor,
    elements_in,
    is_page_level,
    outermost,
    parts_of,
    referred_by,
    shell_of,
    siblings_of,
    texts_in,
)
from pacts.page.records import Record
from pacts.page.regions import (
    is_chrome,
    is_navigation,
    regions_of,
)
from pacts.page.roles import is_control, role_of
from pacts.page.sections import TALLEST_HEAD, group_of, peer_test, section_of
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of, expanded_of
from pacts.page.text import is_stated_title, looks_like_title, text_of
from pacts.page.words import singular


def _under_the_tabs(tab: Node) -> list[Node]:
    """With no panel in the markup, a tab shows what lies under its row."""
    for holder in below_page_level(tab):
        below = outermost(each for each in elements_in(holder) if each.shown and each.box.top >= tab.box.bottom)
        if any(map(texts_in, below)):
            return [] if any(role_of(each) == "tab" for root in below for each in elements_in(root)[:3]) else below
    return []


def panels_of(search: Search, control: Node) -> list[Node]:
    """What a tab, a dropdown or a menu button shows."""
    stated = (*referred_by(control, "aria-controls"), *referred_by(control, "aria-owns"), *named_by(control))
    if shown := [node for node in stated if node.shown and node is not control]:
        return shown
    if role_of(control) == "tab":
        panels = [node for node in search.page.elements if role_of(node) == "tabpanel" and node.shown]
        return (panels or _under_the_tabs(control)) if checked_of(control) else []
    shell = shell_of(control)
    nested = [
        node
        for node in parts_of(shell.parent or shell)
        if node is not shell and node.has(Fact.FLOATING) and not is_control(node)
    ]
    menus = regions_of("menu", search.page.elements, True) if expanded_of(control) and not nested else []
    return nested or [menu for menu in menus if not menu.holds(control)]


def column_of(title: Node) -> list[Node]:
    """With the box under its title, where a row of filters has one."""
    head = title.inside("thead")
    filters = [field for field in fields_in(head) if title.box.is_above(field.box)] if head else []
    own = [field for field in filters if title.box.shares_column(field.box)]
    return [title, *own, *header_cells(title.document.tree[0])[title].cells_under(title)]


def is_page_called(page: Page, wanted: Phrase) -> bool:
    """ "On the dashboard" names the page itself, by its title or by the end of its address."""
    last = page.document.facts["url"].partition("?")[0].rstrip("/").rpartition("/")[2]
    return any(
        grade_of(wanted, name, Flavour.RECORD) for name in (page.document.facts["title"].replace("::", "-"), last)
    )


def is_page_about(search: Search, wanted: Phrase) -> bool:
    """The words are its main heading, or stand beside its one caption for a title."""
    if any(node.inside("h1") for node, _ in anchors_for(search, wanted, search.everywhere)):
        return True
    captions = [
        node
        for word in ("title", "name", "subject", "summary")
        for node, grade in anchors_for(search, Phrase(word), search.everywhere)
        if grade >= Grade.DECORATED and not header_cell_of(node)
    ]
    value = value_beside(captions[0]) if len(captions) == 1 else None
    return bool(value) and grade_of(wanted, value.text if value else "", Flavour.COMMAND) >= Grade.DECORATED


def _stands_over_something(button: Node) -> bool:
    """The button that should have opened a panel is not the panel."""
    below = (each for root in section_of(button) for each in (*texts_in(root), *fields_in(root)))
    return expanded_of(button.element) is not False and any(
        each.box.top >= button.box.bottom and not is_page_level(common_ancestor(button, each)) for each in below
    )


def _is_one_of_a_bar(button: Node) -> bool:
    """What lies under a line of buttons belongs to the one that is pressed, if any is."""
    before, after = siblings_of(shell_of(button))
    neighbours = (each for part in (*before[-1:], *after[:1]) for each in elements_in(part))
    is_in_line = any(
        role_of(each) == "button" and texts_in(each) and each.box.is_level_with(button.box) for each in neighbours
    )
    return is_in_line and not (checked_of(button) or expanded_of(button))


def _holds_nothing(control: Node, label: Node, kind: str | None) -> bool:
    """A command, or an entry of a menu. Only a menu is called after its own entry."""
    if role_of(control) == "button" and (_is_one_of_a_bar(control) or (kind and not _stands_over_something(label))):
        return True
    record = record_of(label)
    is_an_entry = bool(record and record.role and all(map(control.holds, record.texts)))
    leads_away = is_navigation(control) or (role_of(control) == "link" and is_chrome(control))
    return kind != "menu" and (is_an_entry or role_of(control) in ("tab", "menuitem") or leads_away)


def _is_a_branch(control: Node) -> bool:
    return role_of(control) == "treeitem" and any(
        role_of(each) == "treeitem" and each.shown for each in elements_in(control)[1:]
    )


def _is_set_off(record: Record, title: Node) -> bool:
    """A whole pane is not named after the first of its sections."""
    root = record.roots[0]
    is_a_pane = root.box.area > root.document.window.area / 3 and any(map(peer_test(title), root.subtree))
    return bool(record.role) or (is_framed(root) and not is_a_pane)


def _drawn_record_of(name: Node) -> Record | None:
    """The name and the note under it may look like a record of their own, within the box that they open."""
    around = records_around(name)
    inner, outer = next(around, None), next(around, None)
    if not inner or not outer or inner.role or inner.collection.header or is_framed(inner.roots[0]):
        return None
    return outer if is_framed(outer.roots[0]) and outer.title is inner.title else None


def _lane_of(title: Node) -> Record | None:
    """Of the like parts that stand side by side, the one that it tops."""

    def is_one(record: Record) -> bool:
        others = [each for each in record.collection.records if each is not record]
        is_topped = title.holds(record.texts[0]) and title.box.is_above(record.texts[-1].box)
        return is_topped and bool(others) and all(each.box.top == record.box.top for each in others)

    return next((each for each in records_around(title) if each.texts and is_one(each)), None)


def _straight_below(title: Node) -> list[Node]:
    """A diary may lay its titles, its lines and its entries into one grid, with nothing around a column."""
    own = next(records_around(title), None)
    titles = own.collection.records if own and all(map(title.holds, own.texts)) else []
    if not own or len(titles) < 2 or not all(each.box.is_level_with(own.box) for each in titles):
        return []
    parts = (each for each in parts_of(own.collection.holder) if each.tag and own.box.is_above(each.box))
    below = [part for part in parts if own.box.shared_width(part.box) > 0]
    return [own.node, *below] if below else []


def _under_its_bar(title: Node) -> list[Node]:
    """In a table that is drawn, a bar between the rows, and the rows up to the next."""
    around = () if column_title(title) else below_page_level(title)
    held = ((at, table) for at in around if at.parent for table in collections_of(at.parent))
    bar, table = next(((at, table) for at, table in held if table.header), (title, None))
    if not table or not table.header[0].box.is_above(bar.box) or bar.box.height >= TALLEST_HEAD:
        return []
    rows = {root for row in table.records for root in row.roots}
    after = list(takewhile(lambda each: each in rows or not echoes(title, each), siblings_of(bar)[1]))
    own = after[: max((at + 1 for at, each in enumerate(after) if each in rows), default=0)]
    return [bar, *own] if own and bar not in rows else []


def _in_a_record(anchor: Anchor, record: Record, kind: str | None) -> Match | None:
    """A cell names its row. It names no column, and a table only in a table of tables."""
    node, grade = anchor
    if (kind == "column" and record.collection.header) or (
        kind in LIST_KINDS and singular(column_title(node).lower()) != kind
    ):
        return None
    return replace(area(record.roots, grade, Fit.USABLE), anchor=node, record=record)


def titled_by(search: Search, anchor: Anchor, kind: str | None) -> Match | None:
    node, grade = anchor
    control, title, record = node.closest(is_control), header_cell_of(node), record_of(node)
    if rows := group_of(node) or _under_its_bar(node):
        return area(rows, grade)
    if title and (table := header_cells(title.document.tree[0])[title]).is_titled_by(title):
        return replace(lists.as_area(table, grade), source="text")
    if title and kind not in ("section", *LIST_KINDS):
        return area(column_of(title), grade, Fit.ASKED if kind == "column" else Fit.USABLE)
    if kind == "column" and (lane := _lane_of(node)):
        return area(lane.roots, grade)
    if kind == "column" and (below := _straight_below(node)):
        return area(below, grade)
    if control and control.tag == "summary" and control.parent and expanded_of(control) and kind in (None, "section"):
        return area([control.parent], grade)
    if control and kind in (None, "menu", "tab", "dropdown") and (panels := panels_of(search, control)):
        return area(panels, grade)
    if not kind and not control and is_chrome(node) and is_page_called(search.page, Phrase(text_of(node))):
        return area([search.page.root], grade, Fit.USABLE)
    if node.closest(is_stated_title) or (control and kind != "menu" and expanded_of(control) and not record):
        return area(section_of(node), grade)
    if control and _is_a_branch(control):
        return area([control], grade)
    if control and _holds_nothing(control, node, kind):
        return None
    record = _drawn_record_of(node) or record
    is_its_own = record and kind not in LIST_KINDS and _is_set_off(record, node) and leads_record(node)
    if record and (record.collection.header or is_its_own):
        return _in_a_record(anchor, record, kind)
    if looks_like_title(node):
        return area(section_of(node), grade, Fit.USABLE)
    # Plain words may head the lines after them, unless they are one more of such lines.
    is_one_more = any(echoes(node, each) for each in siblings_of(shell_of(node))[0] if each.shown)
    return area(own_part(section_of(node), node) if is_one_more else section_of(node), grade, Fit.INERT)
