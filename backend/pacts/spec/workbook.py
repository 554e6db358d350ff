"""The sheets of an .xlsx file, with what each cell shows and what is hidden or struck out.

The XML is read as a stream. Libraries that give formats and hidden rows make room for every cell up to the farthest.
"""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse

from pacts.spec.limits import UnreadableError
from pacts.spec.number_formats import BUILT_IN, UncertainError, shown, text_shown

LARGEST_UNPACKED = 50_000_000  # an .xlsx file is a zip archive
MOST_CELLS = 2_000_000  # in all sheets, counting each filled row as wide as its sheet
MOST_CHARACTERS = 20_000_000  # a text is stored once, however many cells show it
_MOST_TAGS = 2 * MOST_CELLS  # one for a cell and one for its value; they can be counted before they are parsed
_LAST_COLUMN = 16_384
_PLACE = re.compile(r"([A-Z]{1,3})(\d{1,7})")
_ESCAPED = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_NEVER_CALCULATED = "holds a formula with no stored result: open the workbook in a spreadsheet program and save it"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ParseError, LookupError, ValueError, ArithmeticError)


class Cell(NamedTuple):
    text: str
    struck: str = ""  # what is struck out, which is not in the text
    fault: str = ""  # why the text cannot be trusted: the rest of a sentence about the cell


class Merge(NamedTuple):
    top: int
    column: int
    bottom: int


@dataclass
class Sheet:
    """Rows count from 1, and columns from 0."""

    name: str
    is_hidden: bool
    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)  # only what is filled
    width: int = 0
    hidden_rows: set[int] = field(default_factory=set)
    hidden_spans: list[range] = field(default_factory=list)  # of columns
    merges: list[Merge] = field(default_factory=list)

    def hidden_columns(self) -> set[int]:
        found, reached = set[int](), 0
        for span in sorted(self.hidden_spans, key=lambda span: span.start):
            found.update(range(max(span.start, reached), min(span.stop, self.width)))
            reached = max(reached, span.stop)
        return found

    def place(self, column: int, row: int | None = None) -> str:
        return f'{_letters(column)}{row or ""} of "{self.name}"'


class _Run(NamedTuple):
    text: str
    is_struck: bool | None  # None where it has the cell's own font


class _Style(NamedTuple):
    code: str | None
    is_struck: bool


def read_sheets(data: bytes, fills_hidden: bool = False) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise UnreadableError(f"The workbook unpacks to more than the limit of {LARGEST_UNPACKED // 10**6} MB.")
            return _Workbook(archive).sheets(fills_hidden)
    except _DAMAGE:
        raise UnreadableError("The file is not an .xlsx workbook, or is damaged or has a password.") from None


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        main = dict(self._links("").values())["officeDocument"]
        self._root, self._parts = self._xml(main), self._links(main)
        of_kind = dict(self._parts.values())
        self._styles = _styles(self._xml(of_kind["styles"])) if "styles" in of_kind else []
        self._cells_left, self._characters_left, self._tags_left = MOST_CELLS, MOST_CHARACTERS, _MOST_TAGS
        strings = self._elements(of_kind["sharedStrings"], "si") if "sharedStrings" in of_kind else ()
        self._strings = [_runs(element) for _, element in strings]
        self._is_from_1904 = _is_on(self._root.find("{*}workbookPr"), "date1904")
        self._is_uncalculated = _is_on(self._root.find("{*}calcPr"), "fullCalcOnLoad")

    def sheets(self, fills_hidden: bool) -> list[Sheet]:
        found = []
        for entry in self._root.iterfind("{*}sheets/{*}sheet"):
            attributes = {_local(name): value for name, value in entry.items()}
            kind, part = self._parts.pop(attributes["id"]) if attributes.get("id") else ("", "")
            if kind == "worksheet":
                found.append(Sheet(attributes["name"], attributes.get("state", "visible") != "visible"))
                if fills_hidden or not found[-1].is_hidden:
                    self._fill(found[-1], part)
        return found

    def _xml(self, part: str) -> Element:
        return fromstring(self._archive.read(self._members[part.lower()]))

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """For each id, the kind of part that it leads to, and where that is."""
        folder, name = posixpath.split(part)
        links = {}
        for link in self._xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            if target.lower() in self._members:
                links[link.attrib["Id"]] = posixpath.basename(link.attrib["Type"]), target
        return links

    def _elements(self, part: str, *names: str) -> Iterator[tuple[str, Element]]:
        # Each part is read once, or a small file could name the same large one without end.
        xml = self._archive.read(self._members.pop(part.lower()))
        self._tags_left -= xml.count(b"<") - xml.count(b"</")
        if self._tags_left < 0:
            raise UnreadableError(f"The workbook has more than the limit of {MOST_CELLS} cells, filled or formatted.")
        for _, element in iterparse(io.BytesIO(xml)):
            if (name := _local(element.tag)) in names:
                yield name, element
                element.clear()

    def _fill(self, sheet: Sheet, part: str) -> None:
        number = 0
        for name, element in self._elements(part, "row", "col", "mergeCell"):
            if name == "row":
                number = int(element.get("r", number + 1))
                self._add_row(sheet, number, element)
            elif name == "col" and _is_hidden(element, "width"):
                sheet.hidden_spans.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
            elif name == "mergeCell":
                first, _, last = element.attrib["ref"].partition(":")
                sheet.merges.append(Merge(*_place(first), _place(last or first)[0]))
        self._cells_left -= len(sheet.rows) * sheet.width

    def _add_row(self, sheet: Sheet, number: int, row: Element) -> None:
        if _is_hidden(row, "ht"):
            sheet.hidden_rows.add(number)
        column = -1
        for element in row:
            column = _place(element.attrib["r"])[1] if "r" in element.attrib else column + 1
            if len(element) and any(cell := self._cell(element)):
                sheet.rows.setdefault(number, {})[column] = cell
                sheet.width = max(sheet.width, column + 1)
                self._characters_left -= len(cell.text) + len(cell.struck)
                self._check_size(sheet)

    def _check_size(self, sheet: Sheet) -> None:
        if len(sheet.rows) * sheet.width > self._cells_left:
            raise UnreadableError(
                f'With the sheet "{sheet.name}", whose rows reach column {_letters(sheet.width - 1)}, '
                f"the workbook has more than the limit of {MOST_CELLS} cells."
            )
        if self._characters_left < 0:
            raise UnreadableError(f"The workbook shows more than the limit of {MOST_CHARACTERS} characters.")

    def _cell(self, element: Element) -> Cell:
        children = {_local(child.tag): child for child in element}
        kind, index = element.get("t", "n"), int(element.get("s", 0))
        style = self._styles[index] if index < len(self._styles) else _Style("General", False)
        stored = (children["v"].text or "") if "v" in children else None
        if "f" in children and "is" not in children and not self._is_result(stored, kind):
            cell = Cell(f"={children['f'].text or ''}", fault=_NEVER_CALCULATED)
        elif "is" in children:
            return _text_cell(_runs(children["is"]), style)
        elif not stored:
            return Cell("")
        elif kind in ("s", "str"):
            return _text_cell(self._strings[int(stored)] if kind == "s" else [_Run(stored, None)], style)
        else:
            cell = self._value_cell(stored, kind, style)
        return Cell("", cell.text) if style.is_struck else cell

    def _is_result(self, stored: str | None, kind: str) -> bool:
        """A program that writes formulas stores nothing for them, or stores 0 and asks for them to be calculated."""
        if kind == "str":
            return stored is not None
        return bool(stored) and not (stored == "0" and self._is_uncalculated)

    def _value_cell(self, stored: str, kind: str, style: _Style) -> Cell:
        if kind == "e":
            return Cell(stored, fault=f"shows the error {stored}")
        if kind == "b":
            return Cell("TRUE" if stored in ("1", "true") else "FALSE")
        number = _days(stored, self._is_from_1904) if kind == "d" else float(stored)
        try:
            return Cell(shown(Decimal(repr(number).removesuffix(".0")), style.code, self._is_from_1904).strip())
        except UncertainError as error:
            return Cell(stored, fault=f"{error}: type it as text, or give it a plain format such as 0.00 or yyyy-mm-dd")


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)


def _place(name: str) -> tuple[int, int]:
    found = _PLACE.fullmatch(name)
    column = 0
    for letter in found[1] if found else "":
        column = column * 26 + ord(letter) - ord("A") + 1
    if not found or column > _LAST_COLUMN:
        raise ValueError(f"{name} is not a cell")
    return int(found[2]), column - 1


def _local(name: str) -> str:
    """The two editions of the format have the same names in different namespaces."""
    return name.rpartition("}")[2]


def _is_on(element: Element | None, attribute: str, default: str = "0") -> bool:
    return element is not None and element.get(attribute, default) in ("1", "true")


def _is_hidden(element: Element, size: str) -> bool:
    return _is_on(element, "hidden") or float(element.get(size, 1)) == 0


def _is_struck(font: Element) -> bool:
    return _is_on(font.find("{*}strike"), "val", "1")


def _styles(root: Element) -> list[_Style]:
    own = {int(each.attrib["numFmtId"]): each.attrib["formatCode"] for each in root.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | own
    struck = {at for at, font in enumerate(root.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    return [
        _Style(codes.get(int(style.get("numFmtId", 0))), int(style.get("fontId", 0)) in struck)
        for style in root.iterfind("{*}cellXfs/{*}xf")
    ]


def _runs(string: Element) -> list[_Run]:
    runs = []
    for child in string:
        if _local(child.tag) == "t":
            runs.append(_Run(child.text or "", None))
        elif _local(child.tag) == "r":
            font = child.find("{*}rPr")
            runs.append(_Run(child.findtext("{*}t", ""), None if font is None else _is_struck(font)))
    return [run for run in runs if run.text]


def _text_cell(runs: list[_Run], style: _Style) -> Cell:
    kept, struck = list[str](), list[str]()
    for run in runs:
        text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), run.text)
        if style.is_struck if run.is_struck is None else run.is_struck:
            struck.append(text)
            kept.append("\n" if "\n" in text else "")  # the lines around it stay apart
        else:
            kept.append(text)
    text = "".join(kept)
    return Cell(text_shown(text, style.code) if text.strip() else "", " ".join(struck).strip())


def _days(moment: str, is_from_1904: bool) -> float:
    """The strict edition stores a date or a time of day as text."""
    start = datetime(1904, 1, 1) if is_from_1904 else datetime(1899, 12, 30)
    whole = moment if "-" in moment else f"{start.date()}T{moment.removeprefix('T')}"
    return (datetime.fromisoformat(whole).replace(tzinfo=None) - start) / timedelta(days=1)
