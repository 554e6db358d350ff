"""Tables of test cases, as test management tools export them and people keep them."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from pacts.spec.columns import column_like_steps
from pacts.spec.drafts import Draft
from pacts.spec.grids import Grid, Row, read_grids
from pacts.spec.headings import CHECK_KINDS, STEP_KINDS, Headings, setting_for
from pacts.spec.limits import MOST_TESTS, NoTestsError, UnreadableError
from pacts.spec.parameters import refuse_parameters
from pacts.spec.sheet_cases import Case, read_case
from pacts.spec.sheet_rows import cases_in
from pacts.spec.sheet_tables import Table, header_fit, tables_in
from pacts.spec.unread import leave_unread

MOST_FILLED_ROWS = 200_000  # in all sheets, hidden ones included
MOST_CELL_LINES = 100_000  # of steps and expectations, in one sheet
MOST_TABLE_CELLS = 2_000_000  # in one sheet, counting each filled row as wide as the widest


def read(file: Path, headings: Headings) -> list[Draft]:
    grids = read_grids(file, partial(header_fit, headings=headings), keeps_faults=True)
    if sum(len(_filled(grid)) + len(grid.left_out) for grid in grids) > MOST_FILLED_ROWS:
        raise UnreadableError(f"The file has more than the limit of {MOST_FILLED_ROWS} rows.")
    found = [(grid, _cases(grid, file.stem, headings)) for grid in grids]
    tables = [(grid, cases) for grid, cases in found if cases is not None]
    for grid in (grid for grid, cases in found if cases is None):
        _refuse_unheaded_steps(grid, headings)
    if not tables:
        raise _no_tests(grids)
    drafts = []
    for grid, cases in tables:
        for case in cases:
            refuse_parameters(case.draft, case.columns, case.rows)
            if len(tables) > 1:
                case.draft.name = f"{grid.name}: {case.draft.name}"
            drafts.append(case.draft)
    if not drafts:
        raise UnreadableError("The table has no test cases below its header, or all are hidden or struck out.")
    for grid in (grid for grid, cases in found if not cases):
        _list_sheet(grid, drafts[0])
    return drafts


def tests_in(grid: Grid, name: str, headings: Headings) -> list[Draft] | None:
    """None where the table has no column of steps."""
    cases = _cases(grid, name, headings)
    return None if cases is None else [case.draft for case in cases]


def _cases(grid: Grid, name: str, headings: Headings) -> list[Case] | None:
    rows = _filled(grid)
    if len(rows) * max((len(row.cells) for row in rows), default=0) > MOST_TABLE_CELLS:
        raise UnreadableError(f"The table has more than the limit of {MOST_TABLE_CELLS} cells.")
    above, tables = tables_in(rows, headings)
    if not tables:
        return None
    if sum(map(_line_count, tables)) > MOST_CELL_LINES:
        raise UnreadableError(
            f"The table has more than the limit of {MOST_CELL_LINES} lines of steps and expectations."
        )
    cases = cases_in(above, tables, grid.left_out, name, headings)
    if len(cases) > MOST_TESTS:
        raise UnreadableError(f"The file has more than the limit of {MOST_TESTS} tests.", cases[MOST_TESTS].draft.line)
    for case in cases:
        read_case(case, grid)
    return cases


def _line_count(table: Table) -> int:
    """Before they are read, which takes far longer."""
    columns = table.columns
    places = [*columns.of(*STEP_KINDS)[:1], *columns.of(*CHECK_KINDS), *columns.turns]
    return sum(cell.count("\n") + 1 for row in table.rows for at in places if (cell := row.cell(at)))


def _no_tests(grids: list[Grid]) -> NoTestsError:
    hidden = [f" {part.part} is not read." for grid in grids for part in grid.left_out]
    return NoTestsError(
        "The file is a table with no column of steps: head one Steps or Action, "
        f"or {setting_for('Heading', 'steps')}.{''.join(hidden[:3])}"
    )


def _filled(grid: Grid) -> list[Row]:
    return [row for row in grid.rows if any(row.cells)]


def _refuse_unheaded_steps(grid: Grid, headings: Headings) -> None:
    rows = _filled(grid)
    if rows and (found := column_like_steps(rows, headings)):
        header, at = found
        heading = " ".join(header.cell(at).split())
        column = f'The column "{heading}"' if heading else f"Column {at + 1}"
        sheet = f' of "{grid.name}"' if grid.name else ""
        remedy = setting_for(heading, "steps", "notes") if heading else 'add a header row, with "Steps" above it'
        raise UnreadableError(f"{column}{sheet} seems to hold steps, but is not headed so: {remedy}.", header.number)


def _list_sheet(grid: Grid, draft: Draft) -> None:
    if _filled(grid):
        leave_unread(draft, 1, f'The sheet "{grid.name}"', [], "")
    for part in grid.left_out:
        leave_unread(draft, part.line, part.part, [], "")
