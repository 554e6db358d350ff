"""The cells of a .csv or .xlsx file, as the text that a person sees in them."""

from __future__ import annotations

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from pacts.spec.decoding import read_bytes, read_text
from pacts.spec.limits import LARGEST_FILE, UnreadableError

if TYPE_CHECKING:
    from pacts.spec.workbook import Cell, Sheet

HeaderFit = Callable[[Sequence[str]], int]  # how many of a row's cells are headings that the caller looks for

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 100
_SNIFFED = 4_000  # characters; the sniffer's time is not linear
_LINE_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_NO_BREAK_SPACE = re.compile("[\xa0\u2007\u202f]")
_ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)")
_NONE: Mapping[int, str] = MappingProxyType({})


class Row(NamedTuple):
    number: int
    cells: list[str]
    faults: Mapping[int, str] = _NONE  # by column, a sentence for each cell whose text cannot be trusted
    merged: Mapping[int, str] = _NONE  # by column, the text of a cell that is merged into this row from above

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def with_merged(self) -> Row:
        return self._replace(cells=[self.merged.get(at, cell) for at, cell in enumerate(self.cells)])


class LeftOut(NamedTuple):
    """What is hidden or struck out."""

    line: int
    part: str  # its name, as in "The hidden row 4"
    cells: Mapping[int, str] = _NONE  # the cells that are left out whole, by column; those of a column, by row number
    is_column: bool = False


@dataclass
class Grid:
    rows: list[Row]
    name: str = ""
    merged_until: dict[tuple[int, int], int] = field(default_factory=dict)  # (row number, column) to its last row
    left_out: list[LeftOut] = field(default_factory=list)


def read_grids(file: Path, fit: HeaderFit | None = None, keeps_faults: bool = False) -> list[Grid]:
    """A cell that cannot be trusted is an error, unless the caller will look at `Row.faults` for those that it uses."""
    if file.suffix.lower() == ".xlsx":
        from pacts.spec.workbook import read_sheets

        grids = [_shown(sheet) for sheet in read_sheets(read_bytes(file))]
    else:
        grids = [separated(read_text(file), fit)]
    faulty = next((row for grid in grids for row in grid.rows if row.faults), None)
    if faulty and not keeps_faults:
        raise UnreadableError(next(iter(faulty.faults.values())), faulty.number)
    return grids


def _tidy(cell: str) -> str:
    return _NO_BREAK_SPACE.sub(" ", _LINE_BREAK.sub("\n", cell)).strip().strip("\u200b") if cell else ""


def separated(text: str, fit: HeaderFit | None) -> Grid:
    csv.field_size_limit(LARGEST_FILE)
    told = re.match(r"sep=(.)\n", text, re.I)
    separator = told[1] if told else _separator(text, fit)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=True)
    rows, number = [], 1
    try:
        for written in reader:
            cells = [_tidy(cell) for cell in written]
            errors = {at: cell for at, cell in enumerate(cells) if _ERROR.fullmatch(cell)}
            faults = {at: f"The cell in column {at + 1} shows the error {cell}." for at, cell in errors.items()}
            rows.append(Row(number, cells, faults or _NONE))
            number = reader.line_num + 1
    except csv.Error:
        raise UnreadableError(
            'A quotation mark in this row is not closed. Quote the whole cell, and write " inside it as "".', number
        ) from None
    return Grid(rows[1:] if told else rows)


def _separator(text: str, fit: HeaderFit | None) -> str:
    """The header decides, since the cells below it may hold any sign."""
    headers = [
        (fit(cells), len(cells), separator)
        for separator in _SEPARATORS
        if fit
        for cells in islice(csv.reader(io.StringIO(text), delimiter=separator), _ROWS_ABOVE_HEADER)
    ]
    known, width, separator = max(headers, key=lambda header: header[:2], default=(0, 0, ""))
    if known:
        return separator if width > 1 else "\0"  # which no text holds, so that each row is one cell
    try:
        return csv.Sniffer().sniff(text[:_SNIFFED], _SEPARATORS).delimiter
    except csv.Error:
        return max(_SEPARATORS, key=text[:_SNIFFED].count)


def _shown(sheet: Sheet) -> Grid:
    grid = Grid([], sheet.name)
    if sheet.is_hidden:
        grid.left_out.append(LeftOut(1, f'The hidden sheet "{sheet.name}"'))
    hidden = sheet.hidden_columns()
    hidden_cells: dict[int, dict[int, str]] = defaultdict(dict)
    for number, own, merged in _with_merges(sheet, grid.merged_until):
        if number in sheet.hidden_rows:
            texts = {at: _tidy(cell.text or cell.struck) for at, cell in own.items()}
            grid.left_out.append(LeftOut(number, f'The hidden row {number} of "{sheet.name}"', texts))
            continue
        for at in hidden.intersection(own):
            hidden_cells[at][number] = _tidy(own[at].text)
        own, merged = ({at: cell for at, cell in cells.items() if at not in hidden} for cells in (own, merged))
        grid.left_out += _struck(sheet, number, own)
        grid.rows.append(_row(sheet, number, own, merged))
    for at, texts in sorted(hidden_cells.items()):
        grid.left_out.append(LeftOut(min(texts), f"The hidden column {sheet.place(at)}", texts, is_column=True))
    return grid


def _struck(sheet: Sheet, number: int, cells: Mapping[int, Cell]) -> list[LeftOut]:
    texts = {at: _tidy(cell.struck) for at, cell in cells.items() if cell.struck}
    if len(texts) > 1 and not any(cell.text for cell in cells.values()):
        return [LeftOut(number, f'The struck-out row {number} of "{sheet.name}"', texts)]
    return [
        LeftOut(number, f"The struck-out text in {sheet.place(at, number)}", _NONE if cells[at].text else {at: text})
        for at, text in texts.items()
    ]


def _row(sheet: Sheet, number: int, own: Mapping[int, Cell], merged: Mapping[int, Cell]) -> Row:
    cells = [""] * sheet.width
    for at, cell in own.items():
        cells[at] = _tidy(cell.text)
    faults = {
        at: f"The cell {sheet.place(at, number)} {cell.fault}." for at, cell in {**merged, **own}.items() if cell.fault
    }
    return Row(number, cells, faults or _NONE, {at: _tidy(cell.text) for at, cell in merged.items()} or _NONE)


def _with_merges(
    sheet: Sheet, until: dict[tuple[int, int], int]
) -> Iterator[tuple[int, dict[int, Cell], dict[int, Cell]]]:
    """Each row's own cells, and those merged into it from above. Fills `until` on the way."""
    bottoms = {(merge.top, merge.column): merge.bottom for merge in sheet.merges if merge.bottom > merge.top}
    spans: dict[int, tuple[int, Cell]] = {}
    unseen = set[int]()  # a merged cell that begins in a hidden row is seen in its first row that is not hidden
    for number, own in sorted(sheet.rows.items()):
        spans = {at: span for at, span in spans.items() if span[0] >= number}
        merged = {at: cell for at, (_, cell) in spans.items()}
        own = {at: cell for at, cell in own.items() if at not in spans}
        begun = {at: (bottoms[number, at], cell) for at, cell in own.items() if (number, at) in bottoms}
        spans |= begun
        if number in sheet.hidden_rows:
            unseen |= begun.keys()
        else:
            own |= {at: merged.pop(at) for at in unseen if at in merged}
            unseen.clear()
        until.update({(number, at): bottom for at, (bottom, _) in spans.items()})
        yield number, own, merged
