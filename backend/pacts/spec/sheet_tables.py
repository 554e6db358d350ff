"""Where the tables of a sheet begin."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pacts.spec.cell_steps import is_list
from pacts.spec.columns import Columns, columns_of
from pacts.spec.grids import Row
from pacts.spec.headers import is_surely_step, might_be_step
from pacts.spec.headings import CHECK_KINDS, Headings, Kind, heads_steps, kind_of

_LABEL_ABOVE = 10  # rows


@dataclass
class Table:
    columns: Columns
    rows: Sequence[Row]  # below its header, up to the next one


def header_fit(cells: Sequence[str], headings: Headings) -> int:
    return sum(kind_of(cell.strip(), headings) is not Kind.UNKNOWN for cell in cells if cell)


def tables_in(rows: Sequence[Row], headings: Headings) -> tuple[Sequence[Row], list[Table]]:
    """The rows above the first table, and the tables. There is none unless each has a column of steps."""
    starts = _header_rows(rows, headings)
    if not starts:
        return rows, []
    above = rows[: starts[0]]
    headers = {tuple(rows[start].cells): rows[start] for start in reversed(starts)}
    if above and (joined := _under_group(rows[starts[0]], above[-1], headings)):
        above, headers[tuple(rows[starts[0]].cells)] = above[:-1], joined
    ends = [*starts[1:], len(rows)]
    bodies = [(tuple(rows[start].cells), rows[start + 1 : end]) for start, end in zip(starts, ends, strict=True)]
    below: dict[tuple[str, ...], list[Row]] = defaultdict(list)  # a header that is repeated means the same each time
    for cells, body in bodies:
        below[cells] += body
    columns = {cells: columns_of(header, below[cells], headings) for cells, header in headers.items()}
    tables = [Table(found, body) for cells, body in bodies if (found := columns[cells])]
    return (above, tables) if len(tables) == len(bodies) else (rows, [])


def _header_rows(rows: Sequence[Row], headings: Headings) -> list[int]:
    candidates = [at for at, row in enumerate(rows) if _may_be_header(row, headings)]
    if not candidates:
        return []
    # "Steps" may be a label above the header, or head a group of its columns.
    first = candidates[0]
    for at in candidates[1:3]:
        is_label = at <= first + _LABEL_ABOVE and header_fit(rows[first].cells, headings) == 1
        if (is_label or at == first + 1) and _is_whole_header(rows[at], headings):
            first = at
    later = (at for at in candidates if at > first)
    return [first, *(at for at in later if rows[at].cells == rows[first].cells or _is_whole_header(rows[at], headings))]


def _may_be_header(row: Row, headings: Headings) -> bool:
    if not any(heads_steps(cell, headings) for cell in row.cells if cell):
        return False
    return not any(is_list(cell) or (is_surely_step(cell) and '"' in cell) for cell in row.cells)


def _is_whole_header(row: Row, headings: Headings) -> bool:
    """A test may be titled "Actions" in a module named "Validation", but its steps are no heading."""
    kinds = [kind_of(cell, headings) for cell in row.cells if cell]
    unknown = [cell for cell in row.cells if cell and kind_of(cell, headings) is Kind.UNKNOWN]
    has_outcome = any(kind in (*CHECK_KINDS, Kind.RESULT, Kind.DATA) for kind in kinds)
    return has_outcome and 2 * len(unknown) < len(kinds) and not any(map(might_be_step, unknown))


def _is_all_headings(row: Row, headings: Headings) -> bool:
    return header_fit(row.cells, headings) == sum(map(bool, row.cells))


def _under_group(header: Row, above: Row, headings: Headings) -> Row | None:
    """A header of two rows has "ID" and "Steps" in the first, and "Action" and "Expected" under the latter."""
    own = {at: cell for at, cell in enumerate(above.cells) if cell and not header.cell(at)}
    is_group = any(kind_of(cell, headings) in (Kind.ID, Kind.TITLE) for cell in own.values())
    if not is_group or not _is_all_headings(above, headings):
        return None
    return header._replace(cells=[own.get(at, cell) for at, cell in enumerate(header.cells)])
