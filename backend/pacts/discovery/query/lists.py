"""What people mean by "the table", "the list" and "the results"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.nouns import OF_ANYTHING, collections_named
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.domain.element import Control, Fit, Grade
from pacts.page.collections import is_empty_shell, record_of, records_around
from pacts.page.fields import fields_in
from pacts.page.layers import is_behind
from pacts.page.looks import is_framed, is_rich
from pacts.page.nodes import Node, below_page_level, core_of, elements_in, outermost, shell_of, texts_in
from pacts.page.records import Collection, Record
from pacts.page.regions import is_chrome, is_navigation, is_side_column
from pacts.page.roles import control_of, has_hook, is_control, is_heading, is_list_box, role_of
from pacts.page.snapshot import Fact
from pacts.page.tables import is_table
from pacts.page.words import singular, words_of

MOST_NOUNS = 2
TALLEST_BAR = 60  # pixels


def as_area(collection: Collection, grade: Grade = Grade.EXACT, fit: Fit = Fit.ASKED) -> Match:
    return replace(area(collection.roots, grade, fit, "name"), node=collection.holder)


def _lays_out(table: Collection) -> bool:
    """It only places other things: the parts of a page, or captions beside their fields."""
    titles = [cell for cell in table.header if texts_in(cell)]
    if not table.records and (len(titles) < 2 or any(map(fields_in, table.header))):
        return True
    if not table.header and (any(is_table(each) for each in elements_in(table.holder)[1:]) or len(table.records) < 2):
        return True
    with_fields = sum(
        any(control_of(each) not in (Control.NONE, Control.CHECKBOX) for each in row.elements) for row in table.records
    )
    return 2 * with_fields > len(table.records)


def _standing(table: Collection) -> tuple[bool, ...]:
    node = table.holder
    is_aside = is_chrome(node) or bool(node.closest(is_side_column))
    return not is_behind(node), not is_aside, not _lays_out(table), bool(table.header)


def tables_in(search: Search, place: Place) -> list[Collection]:
    """The tables that hold the page's data, or else those that come nearest to it."""
    tables = [
        each
        for each in search.page.collections
        if each.has_columns
        and (place.holds(each.holder) or any(place.holds(row.node) for row in each.rows))
        and (is_table(each.holder) or each.header or len(each.records) > 1)
        and each.holder.shown
        and not is_empty_shell(each)
        and not is_navigation(each.holder)
    ]
    ranks = [(*_standing(table), is_table(table.holder) or bool(table.header)) for table in tables]
    return [table for table, rank in zip(tables, ranks, strict=True) if rank == max(ranks)]


def _is_stated_list(node: Node) -> bool:
    is_a_column_of_tabs = role_of(node) == "tablist" and len({text.box.top for text in texts_in(node)}) > 2
    return node.shown and (
        role_of(node) in ("list", "listbox", "tree")
        or is_a_column_of_tabs
        or (node.tag == "select" and is_list_box(node))
    )


def _is_a_record(node: Node) -> bool:
    """It is one of several lists that are alike, as the lines of cards may be."""
    own = (record.collection for record in records_around(node) if record.node is shell_of(node))
    return any(sum(core_of(each.node).tag == node.tag for each in fellows.records) > 1 for fellows in own)


def _is_drawn_list(collection: Collection) -> bool:
    first = collection.records[0] if collection.records else None
    if not first or is_chrome(first.node) or first.role not in ("", "row", "article"):
        return False
    is_one_line = first.box.is_level_with(collection.records[-1].box) and not is_framed(first.roots[0])
    is_of_dropdowns = all(
        any("aria-haspopup" in each.attributes and texts_in(each) for each in row.elements)
        for row in collection.records[:3]
    )
    has_buttons = all(
        row.texts and any(role_of(each) == "button" and not texts_in(each) for each in row.elements)
        for row in collection.records[:3]
    )
    is_of_records = (is_rich(first.roots[0]) or has_buttons) and not (
        is_one_line or is_of_dropdowns or _lays_out(collection)
    )
    return bool(collection.header) or (len(collection.records) > 1 and is_of_records)


def _fills(inner: Node, record: Record) -> bool:
    """A section that is a title and a list is no record. A card with a few tags is."""
    return 2 * len(texts_in(inner)) >= len(record.texts)


def lists_in(search: Search, place: Place) -> list[Match]:
    stated = outermost(
        node for node in place.elements if _is_stated_list(node) and not is_navigation(node) and not _is_a_record(node)
    )
    within = Place(stated)
    drawn = [
        each
        for each in search.page.collections
        if _is_drawn_list(each) and place.holds(each.records[0].node) and not within.holds(each.holder)
    ]
    # A card that the step names is not the line of cards that it opens.
    drawn = [each for each in drawn if len(each.records) == 1 or not all(map(each.records[0].holds, place.roots))]
    innermost = [
        each
        for each in drawn
        if not any(row.holds(node) for row in each.rows[:20] for node in stated if _fills(node, row))
    ]
    stated = [node for node in stated if not any(row.holds(node) for each in innermost for row in each.rows)]
    found = [area([node], source="name") for node in stated] + list(map(as_area, innermost))
    main = [match for match in found if not (is_chrome(match.node) or match.node.closest(is_side_column))]
    of_data = [match for match in main if not any(each.holder is match.node and _lays_out(each) for each in drawn)]
    if of_data and all(map(_is_a_strip, of_data)):
        return list(map(as_area, tables_in(search, place))) or of_data
    return [match for match in of_data if not _is_a_strip(match)] or main or found or _called("list", place)


def _is_a_strip(match: Match) -> bool:
    """Markup calls a few commands or counts on one line a list. A person does not, where there is a real one."""
    texts = [text for root in match.roots for text in texts_in(root)]
    is_stated = role_of(match.node) == "list"
    return is_stated and bool(texts) and all(text.box.is_level_with(texts[0].box) for text in texts)


def _called(word: str, place: Place) -> list[Match]:
    def is_called(node: Node) -> bool:
        is_a_grid = word == "table" and has_hook(node, frozenset(("grid",))) and not _lays_out_a_page(node)
        return is_a_grid or has_hook(node, frozenset((word,)))

    called = (node for node in place.elements if node.shown and is_called(node) and not node.closest(is_control))
    return [area([node], source="hook") for node in outermost(called)]


def _lays_out_a_page(node: Node) -> bool:
    """Markup calls it a grid also where it only lays out the parts of a page."""
    return any((is_heading(each) and not record_of(each)) or role_of(each) == "tab" for each in elements_in(node))


def of_kind(search: Search, kind: str, place: Place) -> list[Match]:
    if kind == "list":
        return lists_in(search, place)
    return list(map(as_area, tables_in(search, place))) or _called(kind, place)


def holding(search: Search, words: Sequence[str], kind: str | None, place: Place) -> list[Match]:
    """ "The file list", "the results": a collection that is known by what it holds."""
    if len(words) > MOST_NOUNS:
        return []
    weighed = [each for each in collections_named(search, words, place) if each.bears_out(words)]
    # Markup calls the parts of any bar items. Only a title says that these are what a person calls so.
    if list(map(singular, words)) == ["item"] and not any(each.is_titled_so for each in weighed):
        return [replace(match, grade=Grade.LOOSE, fit=Fit.USABLE) for match in of_kind(search, kind or "list", place)]
    named = [each.collection for each in weighed]
    if named or not OF_ANYTHING.issuperset(map(singular, words)):
        return [as_area(each, Grade.LOOSE, Fit.USABLE) for each in named if kind != "table" or each.has_columns]
    found = (
        of_kind(search, kind, place)
        if kind
        else [as_area(each.collection) for each in collections_named(search, words, place)]
        or of_kind(search, "table", place)
    )
    return [replace(match, grade=Grade.LOOSE, fit=Fit.USABLE) for match in found]


def branches_called(search: Search, name: str, place: Place) -> list[Match]:
    """A list with no title goes by the entry that its others are set in under."""

    def is_its_branch(entry: Node) -> bool:
        title = next((words for text in texts_in(entry) if (words := words_of(text.text))), ())
        return title == words_of(name) and any(each.tag == "li" for each in elements_in(entry)[1:])

    entries = dict.fromkeys(seed.inside("li") for seed in search.seeds(Phrase(name), place) if seed.shown)
    return [area([each], Grade.LOOSE, Fit.USABLE) for each in entries if each and is_its_branch(each)]


def with_its_bars(table: Collection) -> Node | None:
    """The drawn box around a table and the bars that touch it, where its search box and its pager are."""
    for at in below_page_level(table.holder):
        if at.box.height > table.box.height + 2 * TALLEST_BAR:
            break
        if at.has(Fact.BOXED) and at.box.height > table.holder.box.height + TALLEST_BAR / 3:
            return at
    return None
