"""One test case from its rows. Each filled cell is read, or is a note, or is left unread."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pacts.domain.plan import Line, SpecError
from pacts.spec import step_data
from pacts.spec.cell_markup import plain, plain_value
from pacts.spec.cell_steps import Part, bare_lines, is_list, joined, lines_of, parts_of, taking_turns
from pacts.spec.columns import Columns, is_sentence
from pacts.spec.drafts import Draft, tags_in
from pacts.spec.grids import Grid, Row
from pacts.spec.headers import might_be_step
from pacts.spec.headings import CHECK_KINDS, NAME_KINDS, STEP_KINDS, Kind, setting_for
from pacts.spec.unread import could_be_step, leave_unread

_MOST_LOOSE_DATA = 20  # cells that are tried against the whole test
_AT_THE_END = 2**31
_JOINED = re.compile(r"steps \(", re.I)  # "Steps (Step)": one field of each of the steps
_USED = (*STEP_KINDS, *CHECK_KINDS, Kind.DATA, Kind.URL, Kind.TAGS, *NAME_KINDS)
_NOTES = (Kind.NOTE, Kind.ABOUT, Kind.STEP_NAME)


@dataclass
class Case:
    draft: Draft
    columns: Columns
    rows: list[Row] = field(default_factory=list)


def read_case(case: Case, grid: Grid) -> None:
    """Fills its draft."""
    reader = _Reader(case, grid)
    for row in case.rows:
        reader.take(row)
    reader.close()
    lost = _lost_lines(case, reader.passed_over)
    for at in case.columns.kinds:
        _account_for_column(case, at, lost.get(at, []))


def is_shared_step(row: Row, columns: Columns) -> bool:
    """Another work item, which a case uses at this point."""
    return columns.cell(row, Kind.ITEM_TYPE).lower() == "shared steps"


class _Reader:
    def __init__(self, case: Case, grid: Grid) -> None:
        self._case, self._draft, self._columns, self._grid = case, case.draft, case.columns, grid
        self._is_stepwise = any(case.columns.filled(row, Kind.STEP) for row in case.rows)
        self._loose: list[tuple[int, str]] = []  # data that its own row has no use for
        self._waiting: dict[int, list[Line]] = defaultdict(list)  # expectations, by the last row before them
        self.passed_over: dict[int, list[str]] = defaultdict(list)  # cells of steps beside the one that was read

    def take(self, row: Row) -> None:
        self._expect(row.number)
        self._check(row)
        columns = self._columns
        self._draft.tags += [tag for at in columns.filled(row, Kind.TAGS) for tag in tags_in(row.cells[at])]
        for header, kind in (("needs", Kind.NEEDS), ("known", Kind.KNOWN_FAILURE)):
            for text in (
                text for at in columns.filled(row, kind) for text in row.cells[at].splitlines() if text.strip()
            ):
                self._draft.say(header, Line(row.number, text.strip()))
        self._go_to(row)
        checks = columns.filled(row, *CHECK_KINDS)
        if self._is_stepwise and columns.of(Kind.STEP_CHECK):  # then the other is the outcome of the whole case
            for at in columns.filled(row, Kind.CHECK):
                self._add(Part("", expected=row.cells[at]), row.number, _AT_THE_END)
            checks = columns.filled(row, Kind.STEP_CHECK)
        until = max((self._grid.merged_until.get((row.number, at), 0) for at in checks), default=0)
        expected = [row.cells[at] for at in checks] or [""]
        expected = [together] if (together := joined(expected)) else expected
        data = [row.cells[at] for at in columns.filled(row, Kind.DATA)] or [""]
        own = Part(self._step(row), data[0], expected[0])
        later = [*(Part("", expected=cell) for cell in expected[1:]), *(Part("", cell) for cell in data[1:])]
        for part in (*self._in_order(row, own), *later):
            self._add(part, row.number, until)

    def close(self) -> None:
        draft = self._draft
        self._expect(_AT_THE_END + 1)
        for at, (number, data) in enumerate(self._loose[: _MOST_LOOSE_DATA + 1]):
            if at < _MOST_LOOSE_DATA and (filled := step_data.with_cell(draft.lines, data)):
                draft.lines = filled
            else:
                remedy = "write `name: value` on a line of its own in the cell, and {name} in the step"
                draft.errors.append(SpecError(number, "The test data of this row reaches no step.", remedy))

    def _check(self, row: Row) -> None:
        columns, errors = self._columns, self._draft.errors
        errors += [
            SpecError(row.number, fault)
            for at, fault in row.faults.items()
            if columns.kinds.get(at) in _USED and row.cell(at)
        ]
        if any(row.cells[len(columns.header.cells) :]):
            message = "The row has more cells than the header: quote a cell that holds the separator."
            errors.append(SpecError(row.number, message))

    def _go_to(self, row: Row) -> None:
        draft, url = self._draft, plain_value(self._columns.cell(row, Kind.URL))
        if step_data.is_blank(url):
            return
        if not draft.lines:
            draft.url = url
        elif url != draft.url:
            draft.lines.append(Line(row.number, f'Go to "{url}"'))

    def _step(self, row: Row) -> str:
        """An export may give a case both ways: step by step, and with all its steps in one cell."""
        columns = self._columns
        if is_shared_step(row, columns) and row is not self._case.rows[0]:
            return columns.cell(row, Kind.TITLE, *STEP_KINDS)
        filled = columns.filled(row, *STEP_KINDS)
        read = columns.filled(row, Kind.STEP if self._is_stepwise else Kind.STEPS)[:1]
        for at in filled[len(read) :]:
            self.passed_over[at].append(row.cells[at])
        return row.cells[read[0]] if read else columns.cell(row, Kind.STEP_NAME)

    def _in_order(self, row: Row, own: Part) -> list[Part]:
        if self._columns.turns:
            return [Part(own.step), *_numbered_parts(row, self._columns), own._replace(step="")]
        if self._is_stepwise and own.expected and "\n" in own.step and not is_list(own.step):
            paired = self._paired(row, bare_lines(own.step), bare_lines(own.expected))
            return [*paired, Part("", own.data)] if paired else [own]
        return [own]

    def _paired(self, row: Row, steps: list[str], checks: list[str]) -> list[Part]:
        """An export may join all of a case's steps in one cell, and all their checks in the next, with no numbers."""
        columns = self._columns
        if len(steps) < 2 or not checks:
            return []
        for at in columns.filled(row, Kind.STEPS):  # a cell that has both gives their order
            turns = taking_turns(plain(row.cells[at]), steps)
            said = [bare_lines("\n".join(cells)) for cells in zip(*turns, strict=True)]
            if said == [steps, [], checks]:
                return turns
        if len(self._case.rows) > 1 or not _JOINED.match(columns.heading(columns.of(Kind.STEP)[0])):
            return []
        if len(steps) == len(checks):
            return [Part(step, expected=check) for step, check in zip(steps, checks, strict=True)]
        message = "Nothing in this row says which step each expected result belongs to."
        self._draft.errors.append(SpecError(row.number, message, "number both, or export a row for each step"))
        return []

    def _add(self, whole: Part, number: int, expected_until: int) -> None:
        for part in parts_of(whole, self._draft, number) if any(whole) else ():
            lines, checks, data = lines_of(part, self._draft, number)
            if expected_until > number:
                self._waiting[expected_until] += checks
            else:
                lines += checks
            if not step_data.is_blank(data):
                filled = step_data.with_cell(lines, data)
                self._loose += [(number, data)] if filled is None else []
                lines = filled or lines
            self._draft.lines += lines

    def _expect(self, number: int) -> None:
        """A cell merged over several rows is checked after the last of them."""
        for until in sorted(until for until in self._waiting if until < number):
            self._draft.lines += self._waiting.pop(until)


def _numbered_parts(row: Row, columns: Columns) -> list[Part]:
    cells: dict[int, list[list[str]]] = defaultdict(lambda: [[], [], []])
    for at, context in columns.turns.items():
        kind = columns.kinds[at]
        cells[context][0 if kind in STEP_KINDS else 1 if kind is Kind.DATA else 2].append(row.cell(at))
    return [Part(*("\n".join(filter(None, texts)) for texts in cells[context])) for context in sorted(cells)]


def _account_for_column(case: Case, at: int, lost: Sequence[str]) -> None:
    draft, columns, kind = case.draft, case.columns, case.columns.kinds[at]
    cells = [cell for row in case.rows if (cell := row.cell(at)) and not step_data.is_blank(cell)]
    if not cells or at >= len(columns.header.cells):  # a row that is longer than the header has its own error
        return

    def leave(texts: Iterable[str], *settings: str, is_suspect: bool = False) -> None:
        remedy = setting_for(columns.heading(at), *settings, "notes")
        leave_unread(draft, columns.header.number, columns.name(at), texts, remedy, is_suspect)

    if kind in (Kind.UNKNOWN, Kind.PARAMETERS):
        leave(map(plain, cells), "expected", "steps", is_suspect=at in columns.suspects)
    elif kind is Kind.ABOUT and draft.lines and all(line.expected for line in draft.lines):
        leave(map(plain, cells), "steps")
    elif kind in _NOTES or (kind in NAME_KINDS and " ".join(cells[0].split()) not in draft.name):
        draft.notes.append(Line(draft.line, f"{columns.heading(at)}: {' '.join(cells[0].split())}"))
    elif kind in (Kind.STEP_NUMBER, Kind.ITEM_TYPE) and any(is_sentence(cell) or could_be_step(cell) for cell in cells):
        leave(cells, "steps")
    elif lost:
        leave(lost, "steps", is_suspect=any(is_sentence(text) or might_be_step(text) for text in lost))
    elif kind is Kind.URL and any(row.cell(at) not in ("", columns.cell(row, Kind.URL)) for row in case.rows):
        leave([])


def _lost_lines(case: Case, passed_over: Mapping[int, list[str]]) -> dict[int, list[str]]:
    """By column, the lines of the cells that were passed over which no other cell of the case has."""
    others = [at for at in case.columns.kinds if at not in passed_over] if passed_over else []
    said = {line for row in case.rows for at in others for line in bare_lines(row.cell(at))}
    return {
        at: [line for cell in cells for line in bare_lines(cell) if line not in said]
        for at, cells in passed_over.items()
    }
