"""What stands under one Markdown heading, as lines of plain text. Tables and code blocks take their meaning from their place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pacts.domain.plan import SpecError
from pacts.spec import sheets
from pacts.spec.body import counts_from_one
from pacts.spec.columns import Headings
from pacts.spec.drafts import Draft
from pacts.spec.grids import Grid
from pacts.spec.headers import header_kind, is_surely_step, might_be_step
from pacts.spec.likeness import is_action, may_be_action, orders_check, reads_as_check, states_check
from pacts.spec.limits import UnreadableError
from pacts.spec.markdown_blocks import Block, Code, Table, Text
from pacts.spec.markdown_details import details, is_details
from pacts.spec.raw_lines import Raw, raw_lines, unread_raw
from pacts.spec.step_blocks import wants_block

UNNAMED = "\0"  # stands for the name of the section, in the name of a test from a table
RUN = ("steps", "expected", "before", "after")  # the headers under which every line is run
UNHEADED = ("", "prose", "block", "read", "case", "labels")  # lines that stay under the header above them
_PLAIN_LANGUAGES = ("", *"text txt plain plaintext gherkin feature cucumber pacts markdown md".split())


class PartReader:
    """`header` is the kind of header that the heading is, if any. Examples in code blocks are read only if `runs_code`."""

    def __init__(self, header: str, columns: Headings, runs_code: bool) -> None:
        self._header, self._columns, self._runs_code = header, columns, runs_code
        self._raws: list[Raw] = []

    def read(self, blocks: Sequence[Block]) -> list[Raw]:
        for block in blocks:
            if isinstance(block, Text):
                raws = list(raw_lines(block.lines))
            else:
                raws = self._table(block) if isinstance(block, Table) else self._code(block)
            self._raws += raws
            headers = [raw.header for raw in raws if raw.header not in UNHEADED]
            self._header = headers[-1] if headers else self._header
        return self._raws

    @property
    def _step(self) -> Raw | None:
        """The step or expectation straight above."""
        last = self._raws[-1] if self._raws else None
        if not last or not last.text or last.header not in ("", *RUN):
            return None
        if self._header in ("note", "data"):
            return last if last.marker == "number" else None
        return last if last.marker or self._header in RUN or might_be_step(last.text) else None

    def _code(self, code: Code) -> list[Raw]:
        lines = [
            replace(raw, indent=raw.indent + 1)
            for raw in raw_lines(enumerate(code.content.split("\n"), code.number + 1))
        ]
        texts, step = [raw.text for raw in lines], self._step
        if step and wants_block(step.text) and not any(map(is_action, texts)):
            return [Raw(code.number, code.content, code.content, header="block")]
        is_plain = self._runs_code and code.language in _PLAIN_LANGUAGES
        if is_plain and any(is_surely_step(text) or states_check(text) for text in texts):
            return lines
        is_suspect = self._header == "expected" or (self._header == "steps" and is_plain and not step)
        remedy = 'write it as steps, or put it under one such as "The page shows:"'
        return [unread_raw(code.number, "This code block", remedy, is_suspect)] if texts else []

    def _table(self, table: Table) -> list[Raw]:
        step, top = self._step, table.rows[0]
        is_under_step = step and (step.text.endswith(":") or (table.is_nested and step.marker))
        if self._header == "data" or (is_under_step and not any(header_kind(cell) in RUN for cell in top.cells)):
            return [Raw(number, line, line) for number, line in table.written]
        if is_details(table.rows):
            return list(details(table.rows))
        if len(top.cells) == 1 and header_kind(top.cells[0]) == "expected":
            items = [(row.number, f"- {row.cells[0]}") for row in table.rows[1:]]
            return list(raw_lines([(top.number, "Expected:"), *items]))
        try:
            cases = sheets.tests_in(Grid(table.rows), UNNAMED, self._columns)
        except UnreadableError as error:
            if any(may_be_action(cell) or states_check(cell) for cell in _cells(table)):
                cases = [Draft(UNNAMED, top.number, errors=[SpecError(error.line, str(error))])]
            else:
                cases = None
        return [Raw(case.line, "", "", header="case", read=case) for case in cases] if cases else self._unread(table)

    def _unread(self, table: Table) -> list[Raw]:
        is_suspect = self._header in RUN or _holds_steps(table)
        remedy = "head its columns Steps and Expected Result, or name them under [columns] in pacts.toml"
        rows = [Raw(number, line, line, header="prose", label="heading") for number, line in table.written]
        return [unread_raw(table.rows[0].number, "This table", remedy, is_suspect), *rows]


def _cells(table: Table) -> Iterator[str]:
    lines = (line for row in table.rows[1:] for cell in row.cells for line in cell.split("\n"))
    return (raw.text for raw in raw_lines(enumerate(lines)))


def _holds_steps(table: Table) -> bool:
    """A check, or an action for every other row. A table of a page's controls may say how to work one of them."""
    cells = list(_cells(table))
    actions = sum(is_action(cell) and not re.match(r"(?:click|tap|press) to ", cell, re.I) for cell in cells)
    return 2 * actions >= max(len(table.rows) - 1, 1) or any(states_check(cell) or orders_check(cell) for cell in cells)


def is_step(raw: Raw) -> bool:
    """Whether the line makes a test of its section. A paragraph needs to be plainer than an item of a list."""
    if raw.read:
        return bool(raw.read.lines or raw.read.errors)
    if raw.header:
        return bool(raw.text) and (
            raw.header in ("steps", "expected") or (raw.header == "outcome" and states_check(raw.text))
        )
    if raw.marker:
        return might_be_step(raw.text) or is_action(raw.text) or states_check(raw.text)
    return not _is_commentary(raw.text) and (is_surely_step(raw.text) or orders_check(raw.text))


def _is_commentary(text: str) -> bool:
    """ "When the cart is empty, nothing is sent", which begins as a step of Gherkin does."""
    return text.lower().startswith(("when ", "given ")) and ", " in text and not is_action(text)


def start_of_test(raws: Sequence[Raw]) -> int | None:
    """In commentary: the place of the first list that is a whole test, and so is more than a remark or a goal."""
    at = 0
    for each in _lists(raws):
        if _is_whole_test([raw for raw in each if raw.header in ("", "case", "outcome")]):
            return at
        at += len(each)
    return None


def later_steps(raws: Sequence[Raw]) -> int | None:
    """In a note: the place of a list of steps that comes after the note's own text."""
    at = 0
    for each in _lists(raws):
        if at and any(
            raw.header == "case" or (raw.marker and (is_action(raw.text) or states_check(raw.text))) for raw in each
        ):
            return at
        at += len(each)
    return None


def _lists(raws: Sequence[Raw]) -> Iterator[list[Raw]]:
    count, marker, keys = 0, "", []
    for raw in raws:
        if raw.header == "case":
            count, marker = count + (marker != "table"), "table"
        elif not raw.indent and (raw.marker or raw.follows_gap):
            count += raw.marker != marker or (raw.marker == "number" and raw.follows_gap and counts_from_one(raw))
            marker = raw.marker
        keys.append(count)
    for _, same in groupby(zip(keys, raws, strict=True), key=lambda pair: pair[0]):
        yield [raw for _, raw in same]


def _is_whole_test(raws: Sequence[Raw]) -> bool:
    rows = [line for raw in raws if raw.read for line in raw.read.lines]
    texts = [line.text for line in rows] + [raw.text for raw in raws if not raw.read]
    is_listed = bool(rows) or any(raw.marker for raw in raws)
    is_check = reads_as_check if any(raw.marker == "number" for raw in raws) else states_check
    if any(line.expected for line in rows):
        return True
    if any(is_check(text) and not is_action(text) for text in texts) and any(map(is_action, texts)):
        return is_listed or all(may_be_action(text) or reads_as_check(text) for text in texts)
    if not is_listed or not texts:
        return False
    goes_somewhere = is_action(texts[0]) and "/" in texts[0]
    return all(map(states_check, texts)) or (goes_somewhere and all(map(might_be_step, texts)))


def may_be_test(raws: Sequence[Raw]) -> bool:
    """Whether commentary lists a step, or counts up to a check. Goals are checks from the first."""
    counted = [reads_as_check(raw.text) for raw in raws if raw.marker == "number"]
    has_step = any(raw.marker and (is_action(raw.text) or states_check(raw.text)) for raw in raws)
    return has_step or (any(counted) and not counted[0])


def without_prose(raws: Sequence[Raw]) -> Iterator[Raw]:
    """Where the steps are a list or a table, a paragraph beside them is commentary unless it reads like a step."""
    has_list = any(raw.marker or (raw.read and raw.read.lines) for raw in raws)
    header, is_prose, has_begun, is_heading = "", False, False, False
    for raw in raws:
        header = header if raw.header in UNHEADED else raw.header
        if raw.follows_gap or raw.marker or raw.header:
            is_plain = not (raw.marker or raw.header or raw.indent or raw.text.startswith("|") or is_heading)
            is_prose = has_list and is_plain and header not in (*RUN, "outcome")
        is_prose = is_prose and not _is_run(raw, has_begun)
        has_begun = has_begun or (not is_prose and header != "note" and is_step(raw))
        is_heading = raw.header in ("note", "data", "url") and not raw.text
        yield replace(raw, header="prose") if is_prose else raw


def _is_run(paragraph: Raw, has_begun: bool) -> bool:
    """Above the steps a paragraph may describe them. Among or below them, what reads like a step is one."""
    text = paragraph.text
    is_imperative = may_be_action(text) and not text.lower().startswith(("if ", "when ", "i ", "we ", "you "))
    return is_step(paragraph) or (has_begun and paragraph.follows_gap and (is_imperative or reads_as_check(text)))
