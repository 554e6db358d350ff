"""Collections with columns: those that the markup calls tables, and those that only look like one."""

from __future__ import annotations

import re
from itertools import pairwise

from pacts.domain.element import Control
from pacts.page.geometry import union
from pacts.page.looks import marks_in
from pacts.page.nodes import (
    Node,
    below_page_level,
    core_of,
    elements_in,
    once,
    parts_of,
    siblings_of,
    texts_in,
    wrappings,
)
from pacts.page.records import CELL_ROLES, Collection, Record, side_by_side, stated_record
from pacts.page.roles import TICKS, control_of, is_clickable, role_of
from pacts.page.snapshot import Fact
from pacts.page.text import text_of
from pacts.page.words import LETTER, has_words

FARTHEST_HEADER = 24  # pixels above the first row
MOST_HEADER_ROWS = 3
MANY_COLUMNS = 4  # so many titles are a header even over a single row
_TOTAL = (
    r"((grand|sub|order|cart|basket|bag|invoice|estimated|net|gross|overall|final|your)[ -]?)*totals?"
    r"( (due|price|amount|cost|paid|to pay|payable|(in|ex)cl.*))?|(amount|balance) due|sum"
)
_FIGURES = rf"( ?\(.*\))?:?\n[\W\d]*({LETTER}{{0,5}}[\W\d]*|free)"
_IS_TOTAL = re.compile(rf"({_TOTAL}){_FIGURES}", re.I)
_IS_CHARGE = re.compile(rf"({_TOTAL}|shipping|delivery|postage|(sales )?tax|vat|discount){_FIGURES}", re.I)


@once
def is_table(node: Node) -> bool:
    """Some lists call themselves a grid, and have no rows, or one with no cells around all their records."""
    if role_of(node) not in ("table", "grid", "treegrid"):
        return False
    if node.tag == "table" or not texts_in(node):
        return True
    rows = [each for each in elements_in(node) if role_of(each) == "row"]
    return len(rows) > 1 or any(role_of(each) in CELL_ROLES for row in rows for each in elements_in(row))


@once
def _rows_of(table: Node) -> list[Record]:
    """A grid with pinned columns draws each row in two panes."""
    lines: dict[object, list[Node]] = {}
    for row in elements_in(table):
        if role_of(row) == "row" and row.shown and row.closest(is_table) is table:
            line = lines.setdefault(row if table.tag == "table" else (row.box.top, row.box.bottom), [])
            if line and not line[-1].box.is_left_of(row.box) and not row.box.is_left_of(line[-1].box):
                line = lines.setdefault(row, [])
            line.append(row)
    return [Record(tuple(line)) for line in lines.values()]


def _captions_fields(row: Record) -> bool:
    """A form that is laid out as a table has a caption, and then its field."""
    return any(
        text_of(caption)
        and cell.tag == "td"
        and any(control_of(each) and control_of(each) not in TICKS for each in elements_in(cell))
        for caption, cell in pairwise(row.cells)
    )


def _is_header_row(row: Record, is_first: bool) -> bool:
    if (part := row.node.closest(lambda at: at.tag == "thead" or is_table(at))) and part.tag == "thead":
        return True
    if _captions_fields(row):
        return False
    cells = [cell for cell in row.cells if text_of(cell)] or row.cells
    if cells and all(
        role_of(cell) == "columnheader" or (cell.tag == "th" and cell.says("scope") != "row") for cell in cells
    ):
        return len(cells) > 1 or len(row.cells) == 1 or is_first
    return is_first and len(cells) > 1 and bool(row.texts) and all(text.font.is_bold for text in row.texts)


@once
def table_of(table: Node) -> Collection:
    rows = _rows_of(table)
    # Most rows of a long table can be told without reading their cells.
    titles = [
        row
        for at, row in enumerate(rows)
        if (at < MOST_HEADER_ROWS or any(role_of(cell) == "columnheader" for cell in row.node.children[-1:]))
        and _is_header_row(row, at == 0)
    ]
    widest = max((len(row.cells) for row in rows[:5]), default=0)

    def is_note(row: Record) -> bool:
        """It spans the table to say "No data", or to title a group."""
        is_single = len(row.node.children) <= 3 and len(row.cells) == 1
        return is_single and (widest > 1 or row.cells[0].get("colspan") not in ("", "1"))

    body = [row for row in rows if row not in titles and not is_note(row) and any(map(marks_in, row.roots))]
    records = _without_sums([row for row in body if not (row.node.parent and row.node.parent.tag == "tfoot")])
    header = [cell for row in titles if row in rows[:MOST_HEADER_ROWS] for cell in row.cells]
    kept = set(records)
    sums = [row for row in body if row not in kept]
    return Collection(table, records, header or (_header_above(table, records) if records else []), sums, True)


def _without_sums(rows: list[Record]) -> list[Record]:
    """The sums close a table: a line called a total, with figures beside it, and the charges between such lines."""
    last = [row for row in rows[-6:] if len(row.cells) > 1]
    first = next((at for at, row in enumerate(last) if _IS_TOTAL.fullmatch(row.text)), len(last))
    sums = [row for row in last[first:] if _IS_CHARGE.fullmatch(row.text)]
    return [row for row in rows if row not in sums]


def _is_filled(cell: Node) -> bool:
    return bool(texts_in(cell)) or any(control_of(each) not in (Control.NONE, *TICKS) for each in elements_in(cell))


def _are_columns(upper: list[Node], lower: list[Node]) -> bool:
    """Each of the upper cells stands over one of the lower, and over none but that."""
    ticks = [cell for cell in upper if any(control_of(each) in TICKS for each in elements_in(cell))]
    titled = [cell for cell in upper if _is_filled(cell) or (len(ticks) > 1 and cell in ticks)]
    under = [
        [each for each in lower if cell.box.shares_column(each.box) and cell.box.lines_up(each.box, 16)]
        for cell in titled
    ]
    fitting = [cells for cells in under if len(cells) == 1]
    return len(fitting) > 1 and len(fitting) >= 0.75 * len(titled)


def are_rows(upper: Node, lower: Node) -> bool:
    """Two lines of cells that make columns are of one table, whatever each holds."""
    mine, theirs = (side_by_side(parts_of(core_of(row))) for row in (upper, lower))
    is_even = len(mine) == len(theirs) > 2 and max(upper.box.height, lower.box.height) <= 3 * min(
        upper.box.height, lower.box.height
    )
    return is_even and upper.box.is_above(lower.box) and _are_columns(mine, theirs)


def _last_line(node: Node) -> list[Node]:
    """The cells along the bottom of a part."""
    while parts := parts_of(node := core_of(node)):
        if cells := side_by_side(parts):
            widest = max(cells, key=lambda cell: cell.box.width)
            # A pane of pinned columns may stand beside the others, each with cells of its own.
            return [each for cell in cells for each in (_last_line(cell) if cell is widest else []) or [cell]]
        if is_table(node) and (rows := _rows_of(node)):
            return rows[-1].cells
        node = max(parts, key=lambda part: part.box.bottom)
        if not node.tag:
            break
    return []


def _is_stated(cells: list[Node]) -> bool:
    return any(role_of(cell) == "columnheader" for cell in cells)


def _is_header_of(cells: list[Node], rows: list[Record]) -> bool:
    """It titles most of the columns, and stands out. Two menus, one above the other, do neither."""
    titles, filled = [cell for cell in cells if texts_in(cell)], list(filter(_is_filled, rows[0].cells))
    is_menu = any(stated_record(cell) for cell in cells)
    is_bold = all(text.font.is_bold for cell in titles for text in texts_in(cell))
    if (is_bold or len(titles) > 2) and len(filled) == 1:  # a grid of switches has words only in its first column
        filled = [cell for cell in rows[0].cells if any(map(is_clickable, elements_in(cell))) or cell in filled]
    is_full = len(filled) > 1 and 0.6 * len(filled) <= len(titles) <= len(rows[0].cells)
    return (
        is_full
        and not is_menu
        and (len(rows) > 1 or is_bold or len(titles) >= MANY_COLUMNS)
        and _stands_out(Record(tuple(cells)), rows)
    )


def _keeps_to(columns: list[Node], cells: list[Node]) -> bool:
    """A row that is short, or has a cell that spans, still begins two of its cells where columns begin."""
    begun = [cell for cell in cells if any(abs(each.box.left - cell.box.left) <= 2 for each in columns)]
    return len(begun) > 1 or (len(cells) > 2 and _are_columns(columns, cells))


def _is_a_groups_bar(part: Node, row: Record) -> bool:
    """A low line across the table, which titles the rows below it or folds them away."""
    width = union(cell.box for cell in row.cells).width
    is_a_bar = any(at.box.width >= width and (at.has(Fact.BOXED) or is_clickable(at)) for at in wrappings(part))
    return (
        is_a_bar
        and part.box.height <= row.box.height
        and not _keeps_to(row.cells, side_by_side(parts_of(core_of(part))))
    )


def _header_above(start: Node, rows: list[Record]) -> list[Node]:
    """Widgets with a fixed header draw it apart, just above the part that scrolls."""
    first = rows[0]
    for at in below_page_level(start):
        before = [each for each in siblings_of(at)[0] if each.tag and texts_in(each)]
        if not before:
            continue
        top = at
        while len(before) > 1 and _is_a_groups_bar(before[-1], first):
            top = before.pop()
        above = before[-1]
        if top.box.top - above.box.bottom > FARTHEST_HEADER or above.box.height > 4 * first.box.height:
            return []
        lines = (side_by_side(parts_of(core_of(above))), _last_line(above))
        fitting = (cells for cells in lines if _are_columns(cells, first.cells) and _are_titles(cells))
        return next((cells for cells in fitting if _is_stated(cells) or _is_header_of(cells, rows)), [])
    return []


def _are_titles(cells: list[Node]) -> bool:
    return sum(has_words(text_of(cell)) for cell in cells) > 0.5 * sum(bool(text_of(cell)) for cell in cells)


def _stands_out(first: Record, others: list[Record]) -> bool:
    """A header row is set in another type than the records, or has plain words where they all have figures or controls."""
    fonts = {text.font for row in others[:3] for text in row.texts}
    if first.texts and all(text.font.is_bold for text in first.texts) and not all(font.is_bold for font in fonts):
        return not any(re.search(r"\d", text.text) for text in first.texts) or len(others) > 1
    if re.search(r"\d", first.text):
        return False

    def has_data(row: Record) -> bool:
        return bool(re.search(r"\d", row.text)) or any(control_of(each) for each in row.elements)

    is_plain = not any(
        control_of(each) not in (Control.NONE, *TICKS) or role_of(each) in ("link", "button") for each in first.elements
    )
    is_set_apart = fonts.isdisjoint(text.font for text in first.texts)
    return is_set_apart or (
        is_plain and (len(others) > 1 or len(first.texts) >= MANY_COLUMNS) and all(map(has_data, others[:5]))
    )


def drawn_table(holder: Node, rows: list[Record]) -> Collection | None:
    """Records that are each one line of cells, which line up."""
    first, sample = rows[0], rows[1:4]
    if not first.cells or any(map(stated_record, first.cells)):
        return None
    if not all(first.box.is_above(row.box) and _are_columns(first.cells, row.cells) for row in sample):
        return None
    if union(cell.box for cell in first.cells).height > 0.6 * first.box.width:
        return None
    header = _header_above(first.roots[0], rows)
    # Under a header, a row of plain words is no second one unless it is set in another type.
    is_a_record = (
        header and sample and {each.font for each in first.texts} <= {each.font for row in sample for each in row.texts}
    )
    if sample and not is_a_record and _are_titles(first.cells) and _is_header_of(first.cells, rows[1:]):
        header, rows = first.cells, rows[1:]
    if not sample and not header:
        return None
    records = _without_sums(rows)
    return Collection(holder, records, header, [row for row in rows[-6:] if row not in records], True)


def headed_table(holder: Node, parts: list[Record]) -> Collection | None:
    """Under a header, what keeps to none of its columns is no row: the bar of a group, or what a row has unfolded."""
    titles = parts[0].cells
    if len(titles) < 3:
        return None
    rows = [each for each in parts if _keeps_to(titles, each.cells)]
    table = drawn_table(holder, rows) if len(rows) < len(parts) else None
    return table if table and table.header else None
