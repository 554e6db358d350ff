"""Reads the data tables of a file's tests, and the data files that they name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pacts.spec.data import Table, column_name, with_dollars
from pacts.spec.decoding import guessed_encoding
from pacts.spec.grids import Row, read_grids
from pacts.spec.headers import header_kind
from pacts.spec.likeness import states_check
from pacts.spec.limits import MOST_COLUMNS, MOST_ROWS, UnreadableError
from pacts.spec.unread import guess_in, leave_unread

if TYPE_CHECKING:
    from pacts.spec.drafts import Draft

_HEADER_WITHIN = 30  # rows from the top of a data file
_MOST_NAMED = 10  # columns, in one message


@dataclass
class Records:
    columns: dict[str, str]  # each heading, by the name of its variable
    rows: list[dict[str, str]]
    used: set[str] = field(default_factory=set)  # by any test of the file
    line: int = 1
    file: str = ""
    tags: tuple[str, ...] = ()


class Tables:
    """Each is read once, however many tests use it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._grids: dict[str, list[list[Row]]] = {}
        self._guesses: dict[str, str] = {}
        self._records: dict[int, Records] = {}  # by the identity of the header row

    def read(self, table: Table, used: Set[str]) -> Records:
        """`used` has the names of the placeholders in its test."""
        try:
            rows = self._from_file(table.file, used) if table.file else table.rows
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
        return replace(records, line=table.line, file=table.file, tags=table.tags)

    def report(self, draft: Draft, tables: Sequence[Records]) -> None:
        """What was guessed or is left over. It is known once every test of the file has been read."""
        for records in tables:
            draft.unread += guess_in(records.file, self._guesses.get(records.file, ""), records.line)
            names = [name for name in records.columns if name not in records.used]
            unused = [name for name in names if header_kind(records.columns[name]) not in ("note", "test")]
            if unused:
                headings = ", ".join(f'"{records.columns[name]}"' for name in unused[:_MOST_NAMED])
                remedy = "write {column} in a step, or head the column Notes"
                is_suspect = any(_holds_expectations(records, name) for name in unused)
                leave_unread(draft, records.line, f"The data under {headings}", (), remedy, is_suspect)

    def _from_file(self, file: str, used: Set[str]) -> list[Row]:
        """From the header down. It is the row that names most of what the test uses, so titles may stand above it."""
        if file not in self._grids:
            grids = read_grids(self._folder / file)
            self._guesses[file] = guessed_encoding(self._folder / file)
            self._grids[file] = [[row for row in grid.rows if any(row.cells)] for grid in grids]

        def fit(row: Row) -> int:
            return len(used & set(map(column_name, filter(None, row.cells))))

        starts = [(grid, at) for grid in self._grids[file] for at in range(min(len(grid), _HEADER_WITHIN))]
        grid, at = max(starts, key=lambda start: fit(start[0][start[1]]), default=([], 0))
        if not grid or not fit(grid[at]):
            raise UnreadableError("No column is named in the test's steps: write {column} where a value goes.")
        return grid[at:]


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
