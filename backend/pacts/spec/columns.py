"""Which column of a table of test cases holds what, by its heading and its cells."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pacts.spec.grids import Row
from pacts.spec.headers import MARKER, is_surely_step, might_be_step
from pacts.spec.headings import CHECK_KINDS, NAME_KINDS, STEP_KINDS, Kind, given_kind, kind_of, speaks_of_expectations
from pacts.spec.headings import Headings as Headings
from pacts.spec.unread import could_be_step

_HEADER_WITHIN = 30  # rows
_LIKE_STEPS = 0.6  # a third of the cells surely are steps, or two thirds might be
_COUNT = re.compile(r"(?:step ?)?#?\d{0,4}\.?\d?", re.I)
_VERDICT = re.compile(
    r"\W*(?:pass(?:ed)?|fail(?:ed)?|n?ok|ko|ng|p|f|y|n|yes|no|true|false|done|blocked|skip(?:ped)?|pending|retest|wip|n/?a"
    r"|tbd|to ?do|in progress|un(?:executed|tested)|(?:not|no) (?:run|executed|tested|started)|success(?:ful)?)?\W*",
    re.I,
)
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u4e00-\u9fff]{4}")


@dataclass
class Columns:
    header: Row
    kinds: dict[int, Kind]  # of each column that has a filled cell, from left to right
    suspects: set[int] = field(default_factory=set)  # unknown, and may well hold the steps or the expectations
    turns: dict[int, int] = field(default_factory=dict)  # "Step 1", "Expected 1", "Step 2": each column's number

    @cached_property
    def _of_kind(self) -> dict[Kind, list[int]]:
        found: dict[Kind, list[int]] = defaultdict(list)
        for at, kind in self.kinds.items():
            if at not in self.turns:
                found[kind].append(at)
        return found

    def has(self, *kinds: Kind) -> bool:
        return any(self._of_kind[kind] for kind in kinds) or any(self.kinds[at] in kinds for at in self.turns)

    def of(self, *kinds: Kind) -> list[int]:
        """Without the columns that take turns."""
        return [at for kind in kinds for at in self._of_kind[kind]]

    def filled(self, row: Row, *kinds: Kind) -> list[int]:
        return [at for at in self.of(*kinds) if row.cell(at)]

    def cell(self, row: Row, *kinds: Kind) -> str:
        return next((row.cells[at] for at in self.filled(row, *kinds)), "")

    def heading(self, column: int) -> str:
        return " ".join(self.header.cell(column).split())

    def name(self, column: int) -> str:
        return f'The column "{self.heading(column)}"' if self.heading(column) else f"Column {column + 1}"


def columns_of(header: Row, below: Sequence[Row], headings: Headings) -> Columns | None:
    """None where no column is one of steps."""
    cells = _cells_by_column(below)
    given = {at: kind for at in cells if (kind := given_kind(header.cell(at), headings))}
    kinds = {at: kind_of(header.cell(at), headings) for at in cells}
    if not _find_steps(header, kinds, cells):
        return None
    _settle_results(kinds, cells)
    if {*NAME_KINDS, Kind.STEP_NUMBER}.isdisjoint(kinds.values()):
        kinds |= {at: Kind.TITLE for at, kind in kinds.items() if kind is Kind.ABOUT}
    if set(CHECK_KINDS).isdisjoint(kinds.values()):
        kinds |= {at: Kind.UNKNOWN for at in kinds if at not in given and _may_say_outcome(header.cell(at), cells[at])}
    columns = Columns(header, kinds, turns=_turns(header, kinds, given))
    columns.suspects = _suspects(columns, below)
    return columns


def _cells_by_column(rows: Sequence[Row]) -> dict[int, list[str]]:
    found = defaultdict(list)
    for row in rows:
        for at, cell in enumerate(row.cells):
            if cell:
                found[at].append(cell)
    return dict(sorted(found.items()))


def _find_steps(header: Row, kinds: dict[int, Kind], cells: dict[int, list[str]]) -> bool:
    """Where "Step" only counts, the words are in the column under the same heading, or under "Description"."""
    kinds |= {at: Kind.STEP_NUMBER for at, kind in kinds.items() if kind in STEP_KINDS and _only_counts(cells[at])}
    counters = [at for at, kind in kinds.items() if kind is Kind.STEP_NUMBER]
    if not counters or any(kind in STEP_KINDS for kind in kinds.values()):
        return True
    beside = [at + 1 for at in counters if at + 1 in kinds and not header.cell(at + 1)]
    described = [at for kind in (Kind.ABOUT, Kind.STEP_NAME) for at in reversed(kinds) if kinds[at] is kind]
    kinds |= dict.fromkeys((beside + described)[:1], Kind.STEP)
    return bool(beside + described)


def _only_counts(cells: Sequence[str]) -> bool:
    """The labels of a form around the table may stand in the same column."""
    counts = sum(_COUNT.fullmatch(cell) is not None for cell in cells)
    labels = sum(cell.endswith(":") or kind_of(cell, {}) is not Kind.UNKNOWN for cell in cells) if counts else 0
    return counts > 0 and 2 * counts > len(cells) - labels


def _are_verdicts(cells: Sequence[str]) -> bool:
    return all(len(cell) < 30 and _VERDICT.fullmatch(cell) for cell in cells)


def _settle_results(kinds: dict[int, Kind], cells: dict[int, list[str]]) -> None:
    """A result is what happened in a run if it is Pass or Fail, or if another column has what is expected."""
    for result, check, rivals in (
        (Kind.STEP_RESULT, Kind.STEP_CHECK, {Kind.STEP_CHECK}),
        (Kind.RESULT, Kind.CHECK, set(CHECK_KINDS)),
    ):
        has_rival = not rivals.isdisjoint(kinds.values())
        for at in [at for at, kind in kinds.items() if kind is result]:
            kinds[at] = Kind.NOTE if has_rival or _are_verdicts(cells[at]) else check


def _may_say_outcome(heading: str, cells: Sequence[str]) -> bool:
    """For a column of notes, in a table where nothing else says what to expect."""
    if re.fullmatch(r"post\W*conditions?|end state", heading, re.I):
        return True
    return re.search(r"status|state|pass", heading, re.I) is not None and any(map(could_be_step, cells))


def _turns(header: Row, kinds: dict[int, Kind], given: dict[int, Kind]) -> dict[int, int]:
    """Several columns of steps follow one another if they are numbered, or if the settings name them."""
    steps = [at for at, kind in kinds.items() if kind in STEP_KINDS]
    numbers = {}
    for at, kind in kinds.items():
        if kind in (*STEP_KINDS, *CHECK_KINDS, Kind.DATA) and (found := re.search(r"\d{1,4}", header.cell(at))):
            numbers[at] = int(found[0])
    if numbers.keys() & steps:
        return numbers
    return {at: at for at in steps} if len(steps) > 1 and given.keys() & steps else {}


def _suspects(columns: Columns, below: Sequence[Row]) -> set[int]:
    """A table of tests says what to do and what to expect. Where no known column does, an unknown one may."""
    if columns.has(*CHECK_KINDS) and columns.has(*STEP_KINDS):
        return set()
    first_step = next((at for at, kind in columns.kinds.items() if kind in STEP_KINDS), 0)
    # A cell by itself, to the left of the steps, heads a section.
    rows = [row for row in below if any(row.cells[first_step:]) or sum(map(bool, row.cells)) > 1]
    found = {at for row in rows for at in row.faults}
    for at, cells in _cells_by_column(rows).items():
        is_one_label = len(cells) > 1 and len(set(cells)) == 1
        follows_steps = columns.kinds.get(at - 1) in (*STEP_KINDS, Kind.DATA)
        has_sentences = (follows_steps or not is_one_label) and any(map(is_sentence, cells))
        if (has_sentences or speaks_of_expectations(columns.heading(at))) and not _are_verdicts(cells):
            found.add(at)
    return found.intersection(columns.of(Kind.UNKNOWN))


def is_sentence(cell: str) -> bool:
    """In any language. A name, a date, an amount, an address or a code is none."""
    tokens = cell[:500].split()
    words = [token for token in tokens if not re.search(r"[\d@/\\_]", token) and re.search(r"[^\W\d]{2}", token)]
    if _UNSPACED_SCRIPT.search(cell) or (words and re.search('["“„«「]', cell)):
        return True
    if len(words) <= sum(token[0].isdigit() for token in tokens):
        return False
    return len(words) > 2 or (len(words) == 2 and not all(word[0].isupper() for word in words))


def column_like_steps(rows: Sequence[Row], headings: Headings) -> tuple[Row, int] | None:
    """In a table with no column that is headed as steps: its header, and a column that seems to hold them."""
    header = max(rows[:_HEADER_WITHIN], key=lambda row: sum(map(bool, row.cells)))
    kinds = [kind_of(cell, headings) for cell in header.cells]
    has_checks = any(kind in CHECK_KINDS for kind in kinds)
    found = []
    for at, cells in _cells_by_column([row for row in rows if row is not header]).items():
        kind = kinds[at] if at < len(kinds) else Kind.UNKNOWN
        sentences = sum(map(is_sentence, cells)) if has_checks and kind is Kind.UNKNOWN else 0
        likeness = max(sum(map(_likeness_to_steps, cells)), sentences) / len(cells)
        if likeness > _LIKE_STEPS and not given_kind(header.cell(at), headings):
            found.append((kind not in (*CHECK_KINDS, Kind.NOTE), likeness, at))
    if found:
        return header, max(found)[-1]
    lone = [at for at, cell in enumerate(header.cells) if _likeness_to_steps(cell) > 1]  # there is no header
    return (Row(header.number, []), lone[0]) if lone else None


def _likeness_to_steps(cell: str) -> int:
    """Labels and titles often begin with a verb too, so a line that only might be a step counts for less."""
    lines = [MARKER.sub("", line.strip(), 1) for line in cell[:1000].split("\n")]
    if any(_is_action(line) for line in lines):
        return 2
    is_scenario = re.match("verify|check|ensure|confirm", lines[0], re.I)
    is_list = re.search(r"(?m)^1[.)-].*\n\s*2[.)-]", cell[:1000]) is not None
    return int(is_list or (might_be_step(lines[0]) and len(lines[0].split()) > 2 and not is_scenario))


def _is_action(line: str) -> bool:
    """ "Type A" and "Press release" are labels."""
    words = line.lower().split()
    return is_surely_step(line) and len(words) > (1 if words[0] in ("click", "open", "visit") else 2)
