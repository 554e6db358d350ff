"""Checks on the columns and rows of a table: one on the page, or one in a downloaded file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from pacts.actions.amounts import amount_in, unit_of
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.download_checks import last_file
from pacts.actions.records import several_lists
from pacts.domain.checks import DownloadRow
from pacts.domain.matching import COMPARISONS, equals, tidy
from pacts.domain.problem import Category, Problem
from pacts.domain.record_checks import Records, Row, TableIs
from pacts.page.words import CURRENCY, key_of, words_of

MOST_SHOWN = 10
MOST_ROWS_ABOVE_HEADER = 20


class Table(NamedTuple):
    name: str
    columns: Row
    rows: Sequence[Row]
    language: str = ""
    note: str = ""

    def place_of(self, column: str) -> int | None:
        wanted = key_of(words_of(column))
        # A unit or a count beside a title is no other title.
        for titles in (self.columns, [re.sub(r"\(.*\)|\n.*", "", each) for each in self.columns]):
            if places := [at for at, each in enumerate(titles) if each and key_of(words_of(each)) == wanted]:
                return places[0]
        return None

    def lacking(self, columns: Sequence[str]) -> Problem | None:
        missing = [f'"{each}"' for each in columns if self.place_of(each) is None]
        summary = f"{self.name} has no column {' or '.join(missing)}. Its columns are: {_line(self.columns)}."
        return failed(summary, _line(columns), _line(self.columns)) if missing else None

    def under(self, columns: Sequence[str]) -> list[Row]:
        places = [self.place_of(each) or 0 for each in columns]
        return [tuple(row[at] if at < len(row) else "" for at in places) for row in self.rows]

    def fits(self, row: Row, wanted: Row) -> bool:
        return all(_is_same(cell, value, self.language) for cell, value in zip(row, wanted, strict=True))


def _is_same(cell: str, wanted: str, language: str) -> bool:
    """A bare number says nothing of currency, grouping or trailing zeros."""
    if equals(cell, wanted) or equals(cell.partition("\n")[0], wanted):
        return True
    are_figures = all(
        each.strip(f"{CURRENCY}%-., ()0123456789") == "" and not each.startswith("00") for each in (cell, wanted)
    )
    if (
        not are_figures
        or unit_of(wanted) not in ("", unit_of(cell))
        or (wanted.isdecimal() and wanted[0] == "0" != wanted)
    ):
        return False
    return (amount := amount_in(wanted)) is not None and amount == amount_in(cell, language)


def _line(cells: Sequence[str]) -> str:
    return " | ".join(map(tidy, cells))


async def _on_the_page(context: ActionContext, check: TableIs) -> Table | Problem:
    assert check.target
    lists = await context.page.reader.listings(Records(check.target), with_cells=True)
    tables = {
        each: Table(
            "The table",
            each.columns,
            [record.cells for record in each.records],
            each.records[0].element.language if each.records else "",
            " The list has other pages." * each.has_other_pages,
        )
        for each in lists
    }
    fitting = [each for each, table in tables.items() if not table.lacking(check.values)] or lists
    if len(fitting) > 1:
        return several_lists(check.target.text, fitting)
    return tables[fitting[0]] if fitting else Problem(Category.MISSING, f"The page has no {check.target.text}.")


def _in_the_file(context: ActionContext, columns: Sequence[str]) -> Table | Problem:
    """The header is the row that has most of the columns: a title may stand above it. Else it is the first of the widest."""
    if isinstance(file := last_file(context), Problem):
        return file
    sheets = [[tuple(row) for row in sheet if any(row)] for sheet in context.notes.downloads.tables_of(file)]
    headers = [(sheet, at) for sheet in sheets for at in range(min(len(sheet), MOST_ROWS_ABOVE_HEADER))]

    def fit(header: tuple[list[Row], int]) -> tuple[int, bool]:
        cells = header[0][header[1]]
        return sum(Table("", cells, ()).place_of(each) is not None for each in columns), sum(map(bool, cells)) > 1

    if not headers:
        return failed(f"{file.name} is empty.")
    sheet, at = max(headers, key=fit)
    return Table(file.name, sheet[at], sheet[at + 1 :])


async def table_is(context: ActionContext, check: TableIs) -> Held | Problem:
    table = await _on_the_page(context, check) if check.target else _in_the_file(context, check.values)
    if isinstance(table, Problem):
        return table
    if not check.rows:
        return _has_columns(context, table, check)
    if lacking := table.lacking(check.values):
        return lacking
    rows = table.under(check.values)
    context.notes.saw = f"{len(rows)} rows, such as {_line(rows[0])}.{table.note}" if rows else "no rows"
    if check.negated:
        there = [_line(each) for each in check.rows if any(table.fits(row, each) for row in rows)]
        return failed(f"{table.name} has these rows, and should not: {'; '.join(there)}.") if there else Held.NOW
    if not (differences := _differences(table, rows, check)):
        return Held.NOW
    more = f"\n… and {len(differences) - MOST_SHOWN} more" if differences[MOST_SHOWN:] else ""
    summary = f"{table.name} differs from the rows that were expected.{table.note}\n" + "\n".join(
        differences[:MOST_SHOWN]
    )
    return failed(summary + more, *("\n".join(map(_line, each[:MOST_SHOWN])) for each in (check.rows, rows)))


def _has_columns(context: ActionContext, table: Table, check: TableIs) -> Held | Problem:
    actual = context.notes.saw = _line(table.columns)
    places = [at for each in check.values if (at := table.place_of(each)) is not None]
    if check.negated:
        return (
            failed(f"{table.name} has the column {table.columns[places[0]]}, and should not.") if places else Held.NOW
        )
    if lacking := table.lacking(check.values):
        return lacking
    has_others = check.is_exact and len(places) != sum(map(bool, table.columns))
    if has_others or (check.is_in_order and places != sorted(places)):
        return failed(
            f"Expected the columns {_line(check.values)}, but they are {actual}.", _line(check.values), actual
        )
    return Held.NOW


def _differences(table: Table, rows: list[Row], check: TableIs) -> list[str]:
    """Each row of the table answers for one expected row."""
    left, places, missing = dict(enumerate(rows)), list[int](), list[Row]()
    for wanted in check.rows:
        fitting = [at for at, row in left.items() if table.fits(row, wanted)]
        if fitting:
            places.append(next((at for at in fitting if at > max(places, default=-1)), fitting[0]))
            del left[places[-1]]
        else:
            missing.append(wanted)
    lines = []
    for wanted in missing:
        # The first cell most likely names the row.
        near = max(
            left, key=lambda at: (sum(map(equals, left[at], wanted)), equals(left[at][0], wanted[0])), default=None
        )
        is_near = near is not None and any(map(equals, left[near], wanted))
        lines.append(
            f"Missing: {_line(wanted)}"
            + (f"  (nearest: {_line(left.pop(near))})" if is_near and near is not None else "")
        )
    lines += [f"Not expected: {_line(row)}" for row in left.values()] if check.is_exact else []
    if not lines and check.is_in_order and places != sorted(places):
        return [f"In another order: {'; '.join(_line(rows[at]) for at in sorted(places)[:MOST_SHOWN])}"]
    return lines


async def download_row(context: ActionContext, check: DownloadRow) -> Held | Problem:
    columns, values = [column for column, _ in check.cells], tuple(value for _, value in check.cells)
    table = _in_the_file(context, columns)
    if isinstance(table, Problem):
        return table
    if lacking := table.lacking(columns):
        return lacking
    named = [row for row in table.rows if not check.values or any(_is_same(cell, check.value, "") for cell in row)]
    count = sum(table.fits(row, values) for row in table._replace(rows=named).under(columns))
    is_of_all = not (check.values or check.cells)
    actual = f"{count} rows" if is_of_all else "; ".join(map(_line, named[:3])) or f'no row for "{check.value}"'
    context.notes.saw = f"{table.name}: {actual}"
    if COMPARISONS[check.bound](count, check.number) != check.negated:
        return Held.NOW
    what = (f' for "{check.value}"' if check.values else "") + "".join(
        f' with {name} "{text}"' for name, text in check.cells
    )
    size = (
        "a row"
        if (check.bound, check.number) == (">=", 1)
        else f"{check.bound.replace('==', 'exactly')} {check.number} rows"
    )
    return failed(
        f"Expected {table.name} {'not ' * check.negated}to have {size}{what}, but it has: {actual}.",
        size + what,
        actual,
    )
