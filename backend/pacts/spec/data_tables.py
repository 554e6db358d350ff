"""Reads the data tables of a file's tests, and the data files that they name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pacts.domain.plan import Line
from pacts.spec.data import Table, column_name, with_dollars
from pacts.spec.decoding import guessed_encoding
from pacts.spec.grids import Grid, Row, read_grids
from pacts.spec.headers import header_kind
from pacts.spec.likeness import states_check
from pacts.spec.limits import MOST_COLUMNS, MOST_ROWS, UnreadableError
from pacts.spec.unread import guess_in, leave_unread

if TYPE_CHECKING:
    from pacts.spec.drafts import Draft

_HEADER_WITHIN = 30  # rows from the top of a data file
_MOST_NAMED = 10  # columns, in one message
_UNIT = re.compile(r"[^\w\s]|[(\[]\D{1,12}[)\]]")
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum", re.I)
_MOST_LEFT_OUT = 100  # that are listed for one data file


@dataclass
class Records:
    columns: dict[str, str]  # each heading, by the name of its variable
    rows: list[dict[str, str]]
    used: set[str] = field(default_factory=set)  # by any test of the file
    line: int = 1
    file: str = ""
    tags: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()  # the parts of its file that are hidden or struck out
    doubts: tuple[str, ...] = ()  # of rows that may be no data


class Tables:
    """Each is read once, however many tests use it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._grids: dict[str, list[Grid]] = {}
        self._guesses: dict[str, str] = {}
        self._records: dict[int, Records] = {}  # by the identity of the header row

    def read(self, table: Table, used: Set[str]) -> Records:
        """`used` has the names of the placeholders in its test."""
        try:
            grid = self._from_file(table.file, used) if table.file else Grid(table.rows)
            rows = grid.rows
            if len(rows) < 2:
                raise UnreadableError("The data has no rows below its header.", table.line)
            if id(rows[0]) not in self._records:
                self._records[id(rows[0])] = _records(rows[0], rows[1:], is_inline=not table.file)
        except UnreadableError as error:
            if not table.file:
                raise
            raise UnreadableError(f"{table.file}:{error.line}: {error}", table.line) from None
        records = self._records[id(rows[0])]
        records.used.update(used)
        left_out = tuple(part.part for part in grid.left_out[:_MOST_LEFT_OUT])
        doubts = tuple(_doubts(rows, table.file)) if table.file else ()
        return replace(records, line=table.line, file=table.file, tags=table.tags, left_out=left_out, doubts=doubts)

    def report(self, draft: Draft, tables: Sequence[Records]) -> None:
        """What was guessed or is left over. It is known once every test of the file has been read."""
        for records in tables:
            draft.unread += guess_in(records.file, self._guesses.get(records.file, ""), records.line)
            draft.unread += [Line(records.line, doubt) for doubt in records.doubts]
            for part in records.left_out:
                leave_unread(draft, records.line, f"{part} in {records.file}", (), "")
            names = [name for name in records.columns if name not in records.used]
            unused = [name for name in names if header_kind(records.columns[name]) not in ("note", "test")]
            if unused:
                headings = ", ".join(f'"{records.columns[name]}"' for name in unused[:_MOST_NAMED])
                remedy = "write {column} in a step, or head the column Notes"
                is_suspect = any(_holds_expectations(records, name) for name in unused)
                leave_unread(draft, records.line, f"The data under {headings}", (), remedy, is_suspect)

    def _from_file(self, file: str, used: Set[str]) -> Grid:
        """From the header down. It is the row that names most of what the test uses, so titles may stand above it."""

        def fit(cells: Sequence[str]) -> int:
            return len(used & set(map(column_name, filter(None, cells))))

        if file not in self._grids:
            self._grids[file] = [_filled(grid) for grid in read_grids(self._folder / file, fit, keeps_faults=True)]
            self._guesses[file] = guessed_encoding(self._folder / file)
        grids = self._grids[file]
        starts = [(grid, at) for grid in grids for at in range(min(len(grid.rows), _HEADER_WITHIN))]
        grid, at = max(starts, key=lambda start: fit(start[0].rows[start[1]].cells), default=(Grid([]), 0))
        if not grid.rows or not fit(grid.rows[at].cells):
            raise UnreadableError("No column is named in the test's steps: write {column} where a value goes.")
        hidden_sheets = [part for other in grids if not other.rows for part in other.left_out]
        found = Grid(grid.rows[at:], left_out=grid.left_out + hidden_sheets)
        _check_cells(found, {column for column, cell in enumerate(found.rows[0].cells) if column_name(cell) in used})
        return found


def _filled(grid: Grid) -> Grid:
    """A merged cell holds for each of its rows."""
    return replace(grid, rows=[row.with_merged() for row in grid.rows if any(row.cells)])


def _doubts(rows: Sequence[Row], file: str) -> Iterator[str]:
    """Any values at all may be what a test is about, so such a row is not left out."""
    first, last = ([cell for cell in row.cells if cell] for row in (rows[1], rows[-1]))
    if len(rows) > 2 and not rows[1].cell(0) and all(map(_UNIT.fullmatch, first)):
        yield f"Row {rows[1].number} of {file} looks like units, but is run as a test."
    if len(rows) > 2 and _TOTAL.fullmatch(last[0]):
        yield f"Row {rows[-1].number} of {file} looks like a total, but is run as a test."


def _check_cells(grid: Grid, used: Set[int]) -> None:
    for row in grid.rows:
        if fault := next((fault for column, fault in row.faults.items() if column in used), None):
            raise UnreadableError(fault, row.number)
    numbers = {row.number for row in grid.rows}
    for part in grid.left_out:
        if not part.is_column and part.line in numbers and not used.isdisjoint(part.cells):
            raise UnreadableError(f"{part.part} leaves its row with no value: strike out the whole row.", part.line)


def _holds_expectations(records: Records, name: str) -> bool:
    """A data file may hold the expected values of another file's tests."""
    cells = [row[name] for row in records.rows if row[name]]
    is_headed_so = not records.file and re.match(r"expected(?:_|$)", name)
    return bool(cells and is_headed_so) or any(map(states_check, cells))


def _records(header: Row, body: list[Row], is_inline: bool) -> Records:
    if len(body) > MOST_ROWS:
        raise UnreadableError(f"The data has more than the limit of {MOST_ROWS} rows.", body[MOST_ROWS].number)
    names = [column_name(cell) for cell in header.cells]
    if sum(map(bool, names)) > MOST_COLUMNS:
        raise UnreadableError(f"The data has more than the limit of {MOST_COLUMNS} columns.", header.number)
    if twice := next((name for name, count in Counter(names).items() if name and count > 1), None):
        raise UnreadableError(f"Two columns are named `{twice}`.", header.number)
    width = max((at + 1 for at, name in enumerate(names) if name), default=0)
    rows = []
    for row in body:
        if any(row.cells[width:]) or (len(row.cells) != len(names) if is_inline else len(row.cells) < width):
            raise UnreadableError(f"The row has {len(row.cells)} cells and the header has {width}.", row.number)
        if is_inline or row.cells != header.cells:  # printed exports repeat it
            rows.append({name: with_dollars(cell) for name, cell in zip(names, row.cells, strict=False) if name})
    if not rows:
        raise UnreadableError("The data has no rows below its header.", header.number)
    return Records({name: heading for name, heading in zip(names, header.cells, strict=True) if name}, rows)
