"""Which rows of a sheet make up each test case, and what becomes of the others."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence

from pacts.domain.plan import Line
from pacts.spec.cell_steps import is_list
from pacts.spec.columns import Columns
from pacts.spec.drafts import Draft
from pacts.spec.grids import LeftOut, Row
from pacts.spec.headers import is_surely_step, looks_like_check, might_be_step
from pacts.spec.headings import CHECK_KINDS, NAME_KINDS, STEP_KINDS, Headings, Kind, kind_of
from pacts.spec.sheet_cases import Case, is_shared_step
from pacts.spec.sheet_details import Detail, Surroundings, details_in
from pacts.spec.sheet_tables import Table
from pacts.spec.step_data import is_blank
from pacts.spec.unread import could_be_step, leave_unread

_CONTENT = (*STEP_KINDS, *CHECK_KINDS, Kind.DATA, Kind.STEP_NAME)
_NO_TEST = re.compile(r"pre-?condition|(?:test ?)?(?:set|plan|suite|execution)|folder|section", re.I)
_TOTAL = re.compile(r"\s*(?:grand )?totals?\b", re.I)


def cases_in(
    above: Sequence[Row], tables: Sequence[Table], left_out: Sequence[LeftOut], name: str, headings: Headings
) -> list[Case]:
    sorter = _Sorter(Surroundings(name), tables[0].columns, [part for part in left_out if not part.is_column], headings)
    for row in above:
        sorter.take_outside(row, details_in(row, headings))
    for table in tables:
        sorter.take_table(table, has_header_below=table is not tables[-1])
    cases = sorter.close()
    for part in (part for part in left_out if part.is_column):
        for case in cases:
            _leave_hidden_column(case, part, headings)
    return cases


class _Sorter:
    def __init__(self, around: Surroundings, columns: Columns, left_out: list[LeftOut], headings: Headings) -> None:
        self._around, self._columns, self._headings = around, columns, headings
        self._left_out = deque(left_out)
        self._cases: list[Case] = []
        self._names: set[str] = set()  # the cells that name the current case

    @property
    def _current(self) -> Draft | None:
        return self._cases[-1].draft if self._cases else None

    def take_outside(self, row: Row, details: Sequence[Detail]) -> None:
        if details:
            self._around.take(row, details, self._current)
        else:
            self._around.take_unlabelled(row, self._current)

    def take_table(self, table: Table, has_header_below: bool) -> None:
        self._columns = table.columns
        self._around.is_in_note = False
        for row in table.rows:
            self._take_left_out(row.number)
            if details := _details_inside(row, self._columns, self._headings):
                self.take_outside(row, details)
            elif has_header_below and self._around.is_in_note and not self._columns.filled(row, *CHECK_KINDS):
                self._around.note(row, self._current)
            elif has_header_below and row is table.rows[-1] and self._is_next_title(row):
                self.take_outside(row, [Detail(Kind.TITLE, "", max(row.cells))])
            elif self._is_of_a_case(row):
                self._add(row)
            elif sum(map(bool, row.cells)) > 1:  # only notes, as of a suite
                self._around.note(row, self._current)
            else:
                self.take_outside(row, [])

    def close(self) -> list[Case]:
        """What was said of rows that make no test is listed with the test before them."""
        self._take_left_out(float("inf"))
        tests = [case for case in self._cases if _is_test(case)]
        before = tests[0].draft if tests else self._around.ahead
        for case in self._cases:
            if _is_test(case):
                before = case.draft
            else:
                case.draft.notes += [Line(case.draft.line, case.draft.name)] if case.rows else []
                _pass_on(case.draft, before)
        if tests:
            _pass_on(self._around.ahead, before)
        return tests

    def _take_left_out(self, until: float) -> None:
        """A case whose first row is hidden or struck out still ends the case before it."""
        while self._left_out and self._left_out[0].line <= until:
            part = self._left_out.popleft()
            row = Row(part.line, [part.cells.get(at, "") for at in range(max(part.cells, default=-1) + 1)])
            is_name = self._columns.has(*NAME_KINDS) and part.line > self._columns.header.number
            if is_name and self._has_new_name(row):
                self._begin(row)
            leave_unread(self._around.draft(self._current), part.line, part.part, [], "")

    def _is_next_title(self, row: Row) -> bool:
        """Whether a row straight above a header names the table below, and is not the last step of this one."""
        text, rows = max(row.cells), self._cases[-1].rows if self._cases else []
        if sum(map(bool, row.cells)) > 1 or self._columns.has(*NAME_KINDS) or not rows:
            return False
        is_apart = row.number > rows[-1].number + 1 or not _has_content(row, self._columns)
        return is_apart and not (might_be_step(text) or looks_like_check(text) or text.isdigit())

    def _is_of_a_case(self, row: Row) -> bool:
        columns = self._columns
        if _has_content(row, columns) or columns.filled(row, *NAME_KINDS, Kind.URL):
            return True
        # What stands to the left of the steps, with nothing else, heads a section.
        first_step = min(columns.of(*STEP_KINDS) or columns.turns, default=0)
        others = [at for at in columns.filled(row, Kind.UNKNOWN, Kind.TAGS) if at > first_step]
        return bool(others) or (bool(columns.filled(row, Kind.UNKNOWN)) and sum(map(bool, row.cells)) > 1)

    def _add(self, row: Row) -> None:
        is_new = not is_shared_step(row, self._columns) and (self._has_new_name(row) or self._begins_again(row))
        if is_new or self._around.announces_case or self._cases[-1].columns is not self._columns:
            self._begin(row)
        case = self._cases[-1]
        if not case.rows:  # a cell that is merged over several cases holds for each
            row = row.with_merged()
        case.rows.append(row)

    def _has_new_name(self, row: Row) -> bool:
        return any(name and name not in self._names for name in _names_in(row, self._columns))

    def _begins_again(self, row: Row) -> bool:
        """Whether a row with no ID begins another case, though its title is the same or the table has no titles."""
        columns, rows = self._columns, self._cases[-1].rows if self._cases else []
        has_names = columns.has(*NAME_KINDS)
        if not rows or columns.cell(row, Kind.ID) or (has_names and not columns.filled(row, *NAME_KINDS)):
            return False
        if has_names and not columns.filled(rows[-1], *NAME_KINDS):
            return True  # only a case's first row has its title
        count, last_count = (columns.cell(each, Kind.STEP_NUMBER) for each in (row, rows[-1]))
        if count and last_count:
            return re.findall(r"\d+", count) == ["1"] and count != last_count
        steps, first_steps = (columns.cell(each, *STEP_KINDS) for each in (row, rows[0]))
        return bool(columns.turns) or (is_list(steps) and ("\n" in steps or is_list(first_steps)))

    def _begin(self, row: Row) -> None:
        name = " ".join(filter(None, _names_in(row, self._columns)))
        self._cases.append(Case(self._around.next_draft(name, row.number), self._columns))
        self._names = {" ".join(row.cell(at).split()) for at in self._columns.of(*NAME_KINDS)}


def _names_in(row: Row, columns: Columns) -> list[str]:
    return [" ".join(columns.cell(row, *kinds).split()) for kinds in ((Kind.ID,), (Kind.TITLE, Kind.SUMMARY))]


def _has_content(row: Row, columns: Columns) -> bool:
    return not all(is_blank(row.cell(at)) for at in (*columns.of(*_CONTENT), *columns.turns))


def _details_inside(row: Row, columns: Columns, headings: Headings) -> list[Detail]:
    """Inside a table, a label counts only where it cannot be one of the table's own cells."""
    filled = [at for at, cell in enumerate(row.cells) if cell]
    label, place = row.cells[filled[0]], columns.kinds.get(filled[0])
    is_in_margin = place is Kind.STEP_NUMBER or (label.endswith(":") and place in (Kind.NOTE, Kind.UNKNOWN))
    details = details_in(row, headings) if is_in_margin or len(filled) <= 2 else []
    if not details or "\n" in details[0].value:
        return []
    kind, _, value = details[0]
    content = [row.cells[at] for at in filled if columns.kinds.get(at) in _CONTENT]
    if kind in (Kind.TITLE, Kind.URL) and value and len(details) == 1:
        is_case = place in (*NAME_KINDS, Kind.ITEM_TYPE) or is_surely_step(value)
        is_own_row = is_case and bool(content) and ":" not in label
    elif is_in_margin and kind in (Kind.ID, Kind.TITLE, Kind.URL, Kind.TAGS):
        is_own_row = False
    elif is_in_margin and kind is Kind.NOTE:
        is_own_row = any(might_be_step(cell) or could_be_step(cell) for cell in content)
    elif kind in CHECK_KINDS and value and "expect" in label.lower():
        is_own_row = columns.kinds.get(filled[-1]) in _CONTENT and place not in NAME_KINDS
    else:
        is_own_row = bool(content or columns.filled(row, *NAME_KINDS) or columns.suspects.intersection(filled))
    return [] if is_own_row else details


def _is_test(case: Case) -> bool:
    """A name with no steps below it heads a section, and a total or a set of tests is no test either."""
    if len(case.rows) != 1:
        return bool(case.rows)
    row = case.rows[0]
    if _has_content(row, case.columns):
        return not _TOTAL.fullmatch(case.draft.name) or any(len(cell.split()) > 1 for cell in row.cells)
    is_section = sum(map(bool, row.cells)) == 1 and case.columns.filled(row, *NAME_KINDS)
    is_other = _TOTAL.match(" ".join(row.cells)) or _NO_TEST.fullmatch(case.columns.cell(row, Kind.ITEM_TYPE))
    return not is_other and not (is_section and not is_surely_step(max(row.cells)))


def _leave_hidden_column(case: Case, part: LeftOut, headings: Headings) -> None:
    """A test that has lost all its steps, data or expectations to it would pass for nothing."""
    kind = kind_of(part.cells.get(case.columns.header.number, ""), headings)
    alike = next((kinds for kinds in (STEP_KINDS, CHECK_KINDS, (Kind.DATA,)) if kind in kinds), ())
    is_missed = bool(alike) and not case.columns.has(*alike)
    if any(row.number in part.cells for row in case.rows):
        leave_unread(case.draft, part.line, part.part, [], "unhide it, or delete it", is_suspect=is_missed)


def _pass_on(source: Draft, draft: Draft) -> None:
    draft.notes += source.notes
    draft.unread += source.unread
    draft.errors += source.errors
