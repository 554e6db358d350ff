"""Sorts the lines of one test into its steps, expectations, data and notes."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Line, SpecError
from pacts.spec import step_data
from pacts.spec.data import Table, cells_of
from pacts.spec.drafts import Draft, tags_in
from pacts.spec.grids import Row
from pacts.spec.headers import MARKER, is_surely_step, might_be_step
from pacts.spec.likeness import is_action, reads_as_check, states_check
from pacts.spec.limits import MOST_LINES, UnreadableError
from pacts.spec.notes import Notes
from pacts.spec.numbering import in_step_order
from pacts.spec.raw_lines import DATA_FILE, OPENERS, VERDICT, Raw, raw_lines
from pacts.spec.step_blocks import with_block
from pacts.spec.unread import leave_unread

FIELD = re.compile(r"[^:\"]{1,60}(?::| =)(?:\s|$)|\"[^\"]+\":")
# Fields have these names too, so they are notes only once the steps are over.
_FOOTER = re.compile(
    r"(comments?|remarks?|browser|environment|os|status|result|author|tester|date|version|build|severity): *", re.I
)


def counts_from_one(raw: Raw) -> bool:
    return re.match(r"\D{0,7}1(?!\d|\.\d)", raw.whole) is not None


def _label(header: Raw) -> str:
    return MARKER.sub("", header.whole, 1).partition(":")[0].strip()


_ANNOUNCES = re.compile(
    r"(?::|\b(?:form|fields|details|following|information|in|with|enter))\W*$|^(?:fill|enter|complete|provide)\b", re.I
)


class Body:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.has_check = False
        self._notes = Notes(draft)
        self._header = Raw(draft.line, "", "", header="test")
        self._into = draft.lines
        self._expecting = False
        self._has_expected = False  # a header that says so, which `Result:` does not
        self._step: Raw | None = None  # the step that a bullet, a table or a wrapped line may belong to
        self._table: list[Row] = []  # under that step
        self._block: list[Raw] = []  # the lines of the current note
        self._labels: list[str] = []  # for the next test, or the next table of data
        self._counts: dict[int, str] = {}  # the numbers that lines were given, by their places in the draft
        self._address = 0  # the line of its `URL:`
        self._early = 0  # how many expectations stand above `Steps:`

    def close(self) -> list[str]:
        """Returns the tags that stand above the next test."""
        self._end_part()
        self._notes.close(self.has_check)
        lines, early = self.draft.lines, self._early
        counts = {(at - early) % len(lines): count for at, count in self._counts.items()}
        self.draft.lines = in_step_order(lines[early:] + lines[:early], counts)
        return self._labels

    def is_in_form(self, raw: Raw) -> bool:
        """Under "Fill in:", an indented "Description: ..." is a field."""
        step = self._step
        is_under = step and step.text.endswith(":") and raw.indent > step.indent
        return bool(is_under) and raw.header not in ("expected", "prose", "block", "read")

    def take(self, raw: Raw, following: Raw | None) -> None:
        if raw.header or not raw.text.startswith("|"):
            self._end_table()
        if raw.header and self.is_in_form(raw):
            raw = replace(raw, text=raw.whole, header="")
        if raw.header:
            self._take_headed(raw, following)
        elif self._is_wrapped_address(raw):
            self.draft.url = raw.text
        elif self._header.header == "data" and self._add_data(raw):
            pass
        elif self._is_footer(raw) or self._is_note(raw):
            self._block.append(raw)
            self._keep(raw, _label(self._header) if self._header.header == "note" else "")
        elif raw.text.startswith("|") and self._step:
            self._table.append(Row(raw.number, cells_of(raw.text)))
        else:
            self._add(raw)

    def _take_headed(self, raw: Raw, following: Raw | None) -> None:
        is_above_test = following and following.header in OPENERS and raw.follows_gap and not following.follows_gap
        if raw.header == "labels" or (raw.header == "tags" and is_above_test and self.draft.lines):
            self._take_tags(raw, following.header if following else "")
        elif raw.header == "prose":
            self._keep(raw, raw.label)
        elif raw.header == "block":
            self._add_block(raw)
        elif raw.read:
            self._add_read(raw.read)
        elif raw.header == "outcome":
            self._begin(replace(raw, header="expected" if self._is_expected(raw, following) else "note"))
        else:
            self._has_expected |= raw.header == "expected"
            self._begin(raw)

    def _keep(self, raw: Raw, label: str) -> None:
        if footer := _FOOTER.match(raw.text):
            raw, label = replace(raw, text=raw.text[footer.end() :]), footer[1]
        self._notes.keep(raw, label)

    def _take_tags(self, raw: Raw, below: str) -> None:
        """They are for what stands below them, if that is a test or a table of examples."""
        self._labels += tags_in(raw.text)
        if below not in (*OPENERS, "labels") and not (below == "data" and self.draft.lines):
            self.draft.tags += self._labels
            self._labels = []

    def _is_expected(self, raw: Raw, following: Raw | None) -> bool:
        """ "Result:" may say what must hold, or what happened when somebody last tried."""
        said = raw.text or (following.text if following and not following.header else "")
        if not said or (VERDICT.match(said) and not states_check(said)):
            return False
        if not self.draft.lines:
            return self._header.header in ("steps", "expected")
        if not re.search("result|outcome", _label(raw), re.I):
            return True
        return not self._has_expected and (reads_as_check(said) or not self.has_check)

    def _begin(self, raw: Raw) -> None:
        self._end_part()
        self._header, self._block, self._step = raw, [], None
        if raw.header == "url":
            self._set_address(raw)
        elif raw.header == "tags":
            self.draft.tags += tags_in(raw.text)
        elif raw.header in ("needs", "known"):
            self.draft.say(raw.header, Line(raw.number, raw.text))
        elif raw.header == "data" and DATA_FILE.search(raw.text):
            self._add_table(Table(raw.number, file=raw.text.strip('"')))
        elif raw.header == "note" or (raw.header == "data" and raw.text and not self._add_data(raw)):
            self._notes.keep(raw, _label(raw))
        elif raw.header != "data":
            self._begin_lines(raw)

    def _begin_lines(self, raw: Raw) -> None:
        draft = self.draft
        if raw.header == "steps" and not self._early and all(line.expected for line in draft.lines):
            self._early = len(draft.lines)
        self._expecting = raw.header == "expected"
        if not self._expecting or self._into is not draft.after:
            self._into = {"before": draft.before, "after": draft.after}.get(raw.header, draft.lines)
        if MARKER.sub("", raw.text, 1) != raw.text:  # a list that starts on the header's line
            self._header, raw = replace(raw, text=""), next(raw_lines([(raw.number, raw.text)]), raw)
        self._append(raw)

    def _set_address(self, raw: Raw) -> None:
        draft, url = self.draft, raw.text.strip('"“”<>') or None
        if draft.lines:
            draft.errors.append(
                SpecError(raw.number, "`URL:` comes before the steps of its test.", f"Go to {raw.text}")
            )
        elif self._address and url != draft.url:
            leave_unread(draft, self._address, "This `URL:`, which a later one replaces,", (), "")
        draft.url, self._address = url, raw.number

    def _is_wrapped_address(self, raw: Raw) -> bool:
        return self._header.header == "url" and not self.draft.url and bool(re.fullmatch(r"\S*[/$]\S*", raw.text))

    def _add_table(self, table: Table) -> None:
        self.draft.tables.append(replace(table, tags=tuple(self._labels)))
        self._labels = []

    def _add_data(self, raw: Raw) -> bool:
        """A table, or `name: value` lines, which are one row."""
        tables, is_row = self.draft.tables, raw.text.startswith("|")
        pairs = {} if is_row or raw.marker == "number" or is_surely_step(raw.text) else step_data.pairs(raw.text)
        if not is_row and (not pairs or (raw.follows_gap and self._block)):
            return False
        if not self._block or not tables or not tables[-1].rows:
            self._add_table(Table(self._header.number, [] if is_row else [Row(raw.number, []), Row(raw.number, [])]))
        self._block.append(raw)
        if is_row:
            tables[-1].rows.append(Row(raw.number, cells_of(raw.text)))
        else:
            tables[-1].rows[0].cells.extend(pairs)
            tables[-1].rows[-1].cells.extend(pairs.values())
        return True

    def _is_footer(self, raw: Raw) -> bool:
        is_set_off = raw.follows_gap and self._step and self._step.marker
        is_over = self._expecting or self._header.header == "note" or self._block or is_set_off
        return bool(self.draft.lines and is_over and not (raw.marker or raw.indent) and _FOOTER.match(raw.text))

    def _is_note(self, raw: Raw) -> bool:
        header, block = self._header, self._block
        is_ahead = raw.steps_follow and not self.draft.lines
        if header.header != "note":
            is_loose = (
                header.header in ("test", "url", "tags", "data", "needs", "known") and self._into is self.draft.lines
            )
            return is_ahead and is_loose and not might_be_step(raw.text)
        if is_ahead:
            return True
        if header.text:
            is_wrapped = raw.indent > header.indent or raw.text[:1].islower()
            return is_wrapped and not raw.marker and not raw.follows_gap and not is_surely_step(raw.text)
        if not block:
            return raw.marker != "number" or not self.draft.lines or counts_from_one(raw)
        is_outside = not raw.marker and raw.indent <= header.indent and (block[0].marker or not self.draft.lines)
        if raw.follows_gap or (is_outside and (is_action(raw.text) or states_check(raw.text))):
            return False
        return raw.marker != "number" or (block[0].marker == "number" and raw.whole[:2] != "1.")

    def _add(self, raw: Raw) -> None:
        step, header = self._step, self._header
        is_listed = step and not self._expecting and raw.marker != "number" and (raw.marker or raw.indent > step.indent)
        # In a list that is all bullets, one stands under another only where that announces it.
        is_level = step and step.marker == "bullet" and raw.indent <= step.indent and not _ANNOUNCES.search(step.text)
        if is_listed and not is_level and FIELD.match(raw.text):
            if len(self._into[-1].bullets) <= MOST_LINES:  # one more than the limit is enough to be refused
                self._into[-1] = replace(self._into[-1], bullets=(*self._into[-1].bullets, Line(raw.number, raw.text)))
            return
        # After an expectation on its header's line, what is not a bullet or a wrapped line is the next step.
        if raw.marker:
            is_next = raw.marker == "number" or raw.indent < header.indent
        else:
            is_next = raw.indent <= header.indent and raw.text[0].isupper()
        if header.header == "expected" and header.text and is_next:
            self._expecting = False
        if header.header not in ("steps", "expected", "before", "after"):
            self._header = Raw(raw.number, "", "", header="steps")
        self._block = []
        self._append(raw)

    def _append(self, raw: Raw) -> None:
        if not raw.text:
            return
        step, wraps = self._step, self._wraps(raw)
        if self._into is self.draft.lines:
            self.has_check = self.has_check or self._expecting or reads_as_check(raw.text)
            self._counts |= {len(self._into): raw.count} if raw.count else {}
        self._into.append(Line(raw.number, raw.text, self._expecting, wraps=wraps))
        self._step = replace(step, text=step.text[0] + raw.text) if step and wraps in ("lower", "indent") else raw

    def _wraps(self, raw: Raw) -> str:
        step = self._step
        if not step or raw.marker or raw.header or raw.follows_gap:
            return ""
        is_set_off = step.marker or step.header or step.text[0].isupper()
        if is_set_off and not raw.text[0].isupper():
            return "lower"
        return "indent" if raw.indent > step.indent else "next"

    def _add_block(self, raw: Raw) -> None:
        """It is the value of the line above, unless that turned out to be a note."""
        notes = self.draft.notes
        if self._step and self._into and not (notes and notes[-1].number > self._into[-1].number):
            self._into[-1:] = with_block(self._into[-1], raw.text)
        else:
            leave_unread(self.draft, raw.number, "This code block", (), "")
        self._step = None

    def _add_read(self, part: Draft) -> None:
        if part.lines:
            self.has_check |= any(line.expected or reads_as_check(line.text) for line in part.lines)
            self._header, self._step, self._expecting = Raw(part.line, "", "", header="steps"), None, False
        self._into += part.lines
        self.draft.include(part)

    def _end_part(self) -> None:
        """An `Expected:` with nothing to read under it, such as a picture, checks nothing."""
        self._end_table()
        header, last = self._header, self._into[-1].number if self._into else -1
        if header.header == "expected" and header.whole and last < header.number:
            leave_unread(self.draft, header.number, f"`{_label(header)}:` has no text, so what it expects", (), "")

    def _end_table(self) -> None:
        if self._table:
            try:
                self._into[-1:] = step_data.with_table(self._into[-1], self._table)
            except UnreadableError as error:
                self.draft.errors.append(SpecError(error.line, str(error)))
            self._table, self._step = [], None
