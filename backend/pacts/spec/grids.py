"""The cells of a .csv or .xlsx file, as text."""

from __future__ import annotations

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, time
from pathlib import Path
from typing import NamedTuple

from pacts.spec.decoding import read_bytes, read_text
from pacts.spec.limits import LARGEST_FILE, LARGEST_UNPACKED, MOST_CELLS, UnreadableError

_SEPARATORS = ",;\t|"
_CELL = re.compile(rb"""\sr(?:ef)?\s{0,9}=\s{0,9}["'](?:\w{2,12}:)?([A-Z]{1,3})(\d{1,9})["'][^<>]{0,200}?(?<!/)>""")


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Grid:
    rows: list[Row]
    name: str = ""
    merged_until: dict[tuple[int, int], int] = field(default_factory=dict)  # (row number, column) to its last row


def read_grids(file: Path) -> list[Grid]:
    return _workbook(read_bytes(file)) if file.suffix.lower() == ".xlsx" else [_separated(read_text(file))]


def _separated(text: str) -> Grid:
    csv.field_size_limit(LARGEST_FILE)
    told = re.match(r"sep=(.)\n", text, re.I)
    separator = told[1] if told else max(_SEPARATORS, key=lambda each: _evenness(text[:50_000], each))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=True)
    rows, number = [], 1
    try:
        for cells in reader:
            rows.append(Row(number, [cell.strip() for cell in cells]))
            number = reader.line_num + 1
    except csv.Error:
        raise UnreadableError(
            'A quotation mark in this row is not closed. Quote the whole cell, and write " inside it as "".', number
        ) from None
    return Grid(rows[1:] if told else rows)


def _evenness(start: str, separator: str) -> tuple[int, int]:
    """The true separator cuts most rows into the same number of cells, the first of those rows included."""
    widths = [len(cells) for cells in csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=True)]
    if not any(width > 1 for width in widths[:30]):
        return 0, 0
    width, count = Counter(width for width in widths if width > 1).most_common(1)[0]
    return count, width


def _workbook(data: bytes) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _check_size(data)
        book, grids, first = CalamineWorkbook.from_filelike(io.BytesIO(data)), [], 1
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                cells = sheet.to_python(skip_empty_area=False)
                rows = [Row(number, [_text(cell) for cell in row]) for number, row in enumerate(cells, first)]
                merged = {(top + 1, left): end + 1 for (top, left), (end, _) in sheet.merged_cell_ranges or ()}
                grids.append(Grid(rows, about.name, merged))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError):
        raise UnreadableError("The file is not an .xlsx workbook, or is damaged or has a password.") from None
    return grids


def _check_size(data: bytes) -> None:
    """The reader makes room for every cell up to the farthest, so one stray cell could take all memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise UnreadableError(f"The workbook unpacks to more than the limit of {LARGEST_UNPACKED // 10**6} MB.")
        for name in archive.namelist():
            places = _CELL.findall(archive.read(name)) if name.endswith(".xml") else []
            column = max((letters for letters, _ in places), key=lambda each: (len(each), each), default=b"A")
            height = max((int(row) for _, row in places), default=1)
            if height * sum((letter - 64) * 26**at for at, letter in enumerate(reversed(column))) > MOST_CELLS:
                raise UnreadableError(
                    f"A sheet reaches column {column.decode()} and row {height}, past the limit of {MOST_CELLS} cells."
                )


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return re.sub(r"(?:_x000D_|\r)\n?", "\n", str(cell)).strip()
