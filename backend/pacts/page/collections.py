"""Finds the collections of a page, and the record that a thing is part of."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from pacts.domain.element import Control
from pacts.page.looks import are_alike, is_damaged_copy, is_framed, is_rich, marks_in
from pacts.page.nodes import (
    Node,
    core_of,
    elements_in,
    in_reading_order,
    is_page_level,
    once,
    parts_of,
    shell_of,
    siblings_of,
    texts_in,
    wrappings,
)
from pacts.page.records import CELL_ROLES, Collection, Record, column_name, side_by_side, stated_record
from pacts.page.roles import TICKS, control_of, is_control, is_heading, role_of
from pacts.page.snapshot import Fact
from pacts.page.tables import are_rows, drawn_table, headed_table, is_table, table_of
from pacts.page.text import text_of
from pacts.page.words import word_set, words_of

_NEVER_RECORDS = word_set("main header footer nav aside dialog hr br label legend thead tbody tfoot body")
_HOLD_NO_RECORDS = word_set("select tr thead tbody tfoot p")
MOST_KINDS = 12  # of siblings; a page has few, and each is compared with every part


def _is_a_title(part: Node) -> bool:
    """An article that has only its heading left is still one."""
    stated = stated_record(part)
    return any(map(is_heading, wrappings(part))) and not (stated and role_of(stated) == "article")


def _may_be_record(part: Node) -> bool:
    if not part.tag or part.has(Fact.FIXED) or _is_a_title(part) or any(map(is_page_level, wrappings(part))):
        return False
    return part.tag not in _NEVER_RECORDS or (part.tag == "label" and any(map(control_of, elements_in(part))))


@once
def _kinds_in(parent: Node) -> list[list[Node]]:
    """Its parts, sorted into those that are alike. A title between them begins a new set."""
    done: list[list[Node]] = []
    kinds: list[list[Node]] = []
    for part in parts_of(parent):
        if part.tag and _is_a_title(part):
            done, kinds = done + kinds, []
        elif _may_be_record(part):
            kind = next((each for each in reversed(kinds[-MOST_KINDS:]) if _belongs(part, each)), None)
            if kind:
                kind.append(part)
            else:
                kinds.append([part])
    return done + kinds


def _belongs(part: Node, kind: list[Node]) -> bool:
    mine, theirs = stated_record(part), stated_record(kind[0])
    if mine or theirs:
        return bool(mine and theirs) and role_of(mine or part) == role_of(theirs or part)
    return are_alike(kind[-1], part) or are_rows(kind[-1], part) or (len(kind) > 1 and are_alike(kind[0], part))


def _terms(definitions: Node) -> list[Record]:
    runs: list[list[Node]] = []
    for part in parts_of(definitions):
        if core_of(part).inside("dt") or not runs:
            runs.append([])
        runs[-1].append(part)
    return [Record(tuple(run)) for run in runs]


def _lines_of_cells(parent: Node) -> list[Record]:
    """A grid may hold all its cells itself, with nothing around a row."""
    parts = [part for part in parent.children if part.tag and part.has(Fact.RENDERED)]
    if len(parts) < 4 or not all(part.has(Fact.BLOCK) for part in parts):
        return []
    lines: list[list[Node]] = []
    for part in parts:
        if lines and lines[-1][-1].box.is_left_of(part.box):
            lines[-1].append(part)
        else:
            lines.append([part])
    is_even = len(lines) > 1 and len({len(line) for line in lines}) == 1 and len(lines[0]) > 1
    is_of_tiles = all(is_rich(part) or is_framed(part) or stated_record(part) for part in lines[-1])
    if not is_even or (is_of_tiles and are_alike(lines[-1][0], lines[-1][-1]) and not _is_a_sheet(lines)):
        return []
    return [Record(tuple(line)) for line in lines]


def _is_a_sheet(lines: list[list[Node]]) -> bool:
    """Its boxes touch, each holds one value, and only the first line is in bold."""
    do_touch = all(one.box.distance(other.box) <= 1 for one, other in pairwise(lines[-1]))
    first, last = ({text.font.is_bold for cell in line for text in texts_in(cell)} for line in (lines[0], lines[-1]))
    return do_touch and first == {True} and False in last and not any(map(is_rich, lines[-1]))


def _is_row_of_tiles(part: Node) -> bool:
    tiles = side_by_side(parts_of(core_of(part))) or parts_of(core_of(part))[:1]
    return all(is_rich(tile) and abs(tile.box.width - tiles[0].box.width) <= 2 for tile in tiles)


def _tiles(rows: list[Node]) -> list[Node]:
    """A grid of cards may wrap each of its lines."""
    first = side_by_side(parts_of(core_of(rows[0])))
    if len(rows) < 2 or len(first) < 2 or not are_alike(first[0], first[1]) or not _is_row_of_tiles(rows[0]):
        return []
    tiles = [tile for row in rows for tile in side_by_side(parts_of(core_of(row))) or [row]]
    unlike = [tile for tile in tiles if not are_alike(first[0], core_of(tile))]
    return tiles if 4 * len(unlike) <= len(tiles) and all(is_damaged_copy(each, first[0]) for each in unlike) else []


def _is_one_card(stated: Node, items: list[Node]) -> bool:
    """The markup calls it a list, but its items are unlike each other, and it is one of a kind with its neighbours."""
    if len(items) < 2 or any(are_alike(*pair) for pair in pairwise(items)):
        return False
    shell = shell_of(stated)
    before, after = siblings_of(shell)
    return any(role_of(core_of(each)) == "list" and are_alike(shell, each) for each in (*before[-1:], *after[:1]))


@once
def collections_of(parent: Node) -> list[Collection]:
    """Those whose records the element holds."""
    if is_table(parent):
        return [table_of(parent)]
    role = role_of(parent)
    is_whole = is_control(parent) and role not in ("listbox", "treeitem")
    if (
        is_whole
        or (role == "row" and parent.closest(is_table))
        or parent.tag in _HOLD_NO_RECORDS
        or parent.inside("svg")
        or not (parts := parts_of(parent))
    ):
        return []
    if len(parts) == 1 and role not in ("list", "listbox", "menu", "tree") and not is_page_level(parent):
        return []  # a wrapper is its own parent's to sort
    if role == "list" and _is_one_card(parent, parts):
        return []
    if any(part.tag == "dt" for part in parts):
        return [Collection(parent, _terms(parent))]
    if (lines := _lines_of_cells(parent)) and (table := drawn_table(parent, lines)):
        return [table]
    return [found for kind in _kinds_in(parent) if (found := _collection(parent, kind))]


def _collection(parent: Node, kind: list[Node]) -> Collection | None:
    stated = stated_record(kind[0])
    if stated and role_of(stated) == "row" and stated.closest(is_table):
        return None
    if not stated and (tiles := _tiles(kind)):
        return Collection(parent, [Record((tile,)) for tile in tiles])
    records = [Record((part,)) for part in kind]
    if table := headed_table(parent, records) or drawn_table(parent, records):
        return table
    if not stated and _titles_the_cards(kind):
        return Collection(parent, records[1:])
    return Collection(parent, records) if stated or (len(kind) > 1 and marks_in(kind[0])) else None


def _titles_the_cards(kind: list[Node]) -> bool:
    """The bar over a lane of drawn cards is one line, and is not drawn. Each of them has several lines."""

    def is_one_line(part: Node) -> bool:
        return all(one.box.is_level_with(other.box) for one, other in pairwise(texts_in(part)))

    first, *cards = kind
    return (
        bool(cards)
        and not is_framed(first)
        and is_one_line(first)
        and all(is_framed(each) and first.box.is_above(each.box) and not is_one_line(each) for each in cards)
    )


@once
def _records_by_root(parent: Node) -> dict[Node, Record]:
    return {root: row for found in collections_of(parent) for row in found.rows for root in row.roots}


@once
def _record_at(node: Node) -> Record | None:
    """The record that the element is, or is a piece of."""
    if role_of(node) == "row" and (table := node.closest(is_table)):
        return _records_by_root(table).get(node)
    if not node.parent:
        return None
    line = next((at for at in node.parent.lineage if len(parts_of(at)) > 1), None)
    above = line and next((at for at in line.lineage if at is not line and len(parts_of(at)) > 1), None)
    return (above and _records_by_root(above).get(node)) or _records_by_root(node.parent).get(node)


def _is_a_fellow_card(part: Node, card: Node) -> bool:
    """A featured one may be built otherwise, and stands in the same grid."""
    return (
        bool(part.tag)
        and all(is_framed(each) and is_rich(each) for each in (part, card))
        and part.box.width == card.box.width
    )


def with_the_damaged(records: list[Record]) -> list[Record]:
    """A record that has lost a part is no longer like the others, and a check on every record is there to find just that one."""
    first = records[0].roots[0]
    if (
        records[0].role not in ("", "article")
        or not first.parent
        or any(len(each.roots) > 1 for each in records)
        or (is_control(first) and not is_rich(first))
    ):
        return records
    lists = collections_of(first.parent)
    if any(each.has_columns for each in lists) or not any(first in row.roots for each in lists for row in each.records):
        return records
    taken = {root for each in lists if len(each.records) >= len(records) for row in each.rows for root in row.roots}
    own = {record.roots[0] for record in records}
    others = [
        Record((part,))
        for part in parts_of(first.parent)
        if part not in own and (_is_a_fellow_card(part, first) or (part not in taken and is_damaged_copy(part, first)))
    ]
    return in_reading_order([*records, *others], lambda each: each.node) if others else records


def records_around(node: Node) -> Iterator[Record]:
    """Innermost first."""
    for at in node.lineage:
        if is_page_level(at):
            return
        if record := _record_at(at):
            yield record


def record_of(node: Node) -> Record | None:
    """The row or card that a thing is part of: the nearest record that has more to it than the thing itself."""
    own = node.closest(lambda at: role_of(at) in CELL_ROLES)

    def says_more(record: Record) -> bool:
        if record.role == "row":
            return True
        is_beside = any(not node.holds(text) for text in record.texts)
        return is_beside or any(
            is_control(each) and not each.holds(node) and not node.holds(each) for each in record.elements
        )

    for record in records_around(node):
        is_line_of_cell = own and not record.role and own.holds(record.node)
        if not is_line_of_cell and (says_more(record) or (record.role and not node.holds(record.node))):
            return record
    return None


def row_of(node: Node) -> Record | None:
    """The nearest record that has columns."""
    return next((record for record in records_around(node) if record.collection.has_columns), None)


def _opens_with_an_arrow(row: Record) -> bool:
    lead = row.cells[0] if row.cells else row.node
    return bool(marks_in(lead)) and not words_of(text_of(lead)) and not any(map(control_of, elements_in(lead)))


def details_of(row: Record) -> Node | None:
    """What is unfolded under a row that opens with an arrow. The bar of a group is lower, and sums were there before."""
    if not row.collection.header or not _opens_with_an_arrow(row):
        return None
    rows = row.collection.rows
    part = next((each for each in siblings_of(row.roots[-1])[1] if each.tag and each.shown), None)
    if not part or any(each.holds(part) for each in rows):
        return None
    has_come = part.has(Fact.APPEARED) and not row.node.has(Fact.APPEARED)
    is_between = row is not rows[-1] and part.box.height > 1.5 * row.box.height
    return (
        part if row.box.is_above(part.box) and part.box.height > row.box.height and (has_come or is_between) else None
    )


def column_title(node: Node) -> str:
    row = row_of(node)
    if (
        not row and control_of(node) not in (Control.NONE, *TICKS) and (table := node.closest(is_table))
    ):  # a filter, in a line of the header
        above = [cell for cell in table_of(table).header if cell.box.is_above(node.box)]
        return next(
            (text_of(cell) for cell in reversed(above) if cell.box.shares_column(node.box) and text_of(cell)), ""
        )
    cell = row and next((cell for cell in row.cells if cell.holds(node)), None)
    title = row and cell and row.collection.column_title(cell)
    return column_name(title) if title else ""


@once
def collections_in(top: Node) -> list[Collection]:
    found = [each for node in elements_in(top) if not node.has(Fact.ABSENT) for each in collections_of(node)]
    # The lines of a wrapped grid are one collection, and the cells of a row or of a header are none.
    owners: dict[Node, Collection] = {}
    for each in found:
        for node in (*(record.node for record in each.records), *each.header):
            owners.setdefault(node, each)
        if each.has_columns:
            owners |= {cell: each for record in each.rows[:200] for cell in record.cells if cell not in owners}
    titles = {cell for each in found for cell in each.header}
    return [
        each
        for each in found
        if is_table(each.holder)
        or not (each.records and (owners[each.records[0].node] is not each or titles & set(each.records[0].cells)))
    ]


@once
def header_cells(top: Node) -> dict[Node, Collection]:
    """Each title of a column, with its table. One that has records comes before the shell that its header is drawn in."""
    tables = sorted(collections_in(top), key=lambda each: bool(each.records))
    return {cell: table for table in tables for cell in table.header}


def header_cell_of(node: Node) -> Node | None:
    return node.closest(header_cells(node.document.tree[0]).__contains__)


def is_empty_shell(table: Collection) -> bool:
    """A header that is drawn as a table of its own, above the one with the records."""
    owners = header_cells(table.holder.document.tree[0])
    return not table.records and any(owners.get(cell) is not table for cell in table.header)
