"""The plain-text format: headers, steps, bullets, tables and notes. Markdown and the cells of sheets come through it too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pacts.model.plan import Line, SpecError
from pacts.spec import step_data
from pacts.spec.data import Table, cells_of
from pacts.spec.drafts import Draft, Kind, tags_in
from pacts.spec.grids import Row
from pacts.spec.headers import MARKER, header_kind, is_surely_step, looks_like_check, might_be_step
from pacts.spec.limits import MOST_LINES, UnreadableError

_FIELD = re.compile(r"[^:\"]{1,60}(?::| =)(?:\s|$)|\"[^\"]+\":")
_RULE = re.compile(r"[-=_*~]{3,}|\|[-:| ]*-[-:| ]*")
_OUTCOME = re.compile(
    r'"[^"]*"|“[^“”]*”|(?P<said>(?:[.;,]| [-–—])?\s\(?expected(?: result)?: )|(?P<sign> (?:-{1,2}>|=>|[→–—-]) |\t)',
    re.I,
)
# Fields have these names too, so they are notes only once the steps are over.
_FOOTER = re.compile(
    r"(?:comments?|remarks?|browser|environment|os|status|result|author|tester|date|version|build|severity):", re.I
)
_OPENERS: dict[str, Kind] = {"test": "test", "shared": "shared", "login": "login"}


@dataclass(slots=True)
class Raw:
    """A line that is not blank."""

    number: int
    text: str  # after its marker or header
    whole: str
    indent: int = 0
    marker: str = ""  # "number" or "bullet"
    header: str = ""
    follows_gap: bool = False
    steps_follow: bool = False  # a `Steps:` header is still to come in this test


def raw_lines(numbered: Iterable[tuple[int, str]]) -> Iterator[Raw]:
    gap = True
    for number, line in numbered:
        line = re.sub("[\xa0\u2007\u202f]", " ", line).lstrip("\u200b")
        whole = line.strip()
        if not whole or whole.startswith(("#", "//")) or _RULE.fullmatch(whole):
            gap = gap or not whole.startswith("|")
            continue
        raw = _classified(
            Raw(number, whole, whole, len(line[: len(line) - len(line.lstrip())].expandtabs(4)), follows_gap=gap)
        )
        gap = False
        yield from [raw] if raw.header else _with_outcome(raw)


def _classified(raw: Raw) -> Raw:
    whole = re.sub(r"(?i)^((?:test case|test|tc)[ #_-]{0,2}\d[\w.]{0,9}) [-–—] ", r"\1: ", raw.whole)
    marker = MARKER.match(whole)
    body = whole[marker.end() :] if marker else whole
    words, colon, rest = body.partition(":")
    kind, rest = header_kind(words), rest.strip()
    # "Data: 12" fills a field, and a header with no colon is a whole line.
    is_field = words.strip().lower() == "data" and rest and not re.search(r"\.(csv|xlsx)\"?$", rest, re.I)
    is_header = kind and not is_field and (colon or kind in ("steps", "expected", "note"))
    if kind and is_header and (body == whole or (kind == "expected" and colon)):
        return replace(raw, header=kind, text=rest)
    if re.fullmatch(r"(?:@[\w:.-]+(?:,? +|$))+", whole):
        return replace(raw, header="labels")
    if (
        re.fullmatch(r"(?i)(?:.{0,60}\s)?page \d+ of \d+", whole)
        and not might_be_step(whole)
        and not looks_like_check(whole)
    ):
        return replace(raw, header="prose")
    is_labelled = words.lower() in ("action", "step") and might_be_step(rest) and not (marker and marker["bullet"])
    style = "" if body == whole else "number" if marker and re.search(r"\d", marker["number"] or "") else "bullet"
    return replace(raw, text=rest if is_labelled else body, marker=style or "number" * is_labelled)


def _with_outcome(raw: Raw) -> Iterator[Raw]:
    """ "Click Save -> The page shows ...", on one line, is a step and its expectation."""
    for found in _OUTCOME.finditer(raw.text[:2000]):
        step, outcome = raw.text[: found.start()].strip(), raw.text[found.end() :].strip()
        if step and (found["said"] or (found["sign"] and looks_like_check(outcome) and might_be_step(step))):
            yield replace(raw, text=step, whole=raw.whole.removesuffix(raw.text) + step)
            outcome = outcome.rstrip(".").removesuffix(")") if "(" in found[0] else outcome
            yield Raw(raw.number, outcome, outcome, raw.indent + 1, header="expected")
            return
    yield raw


def read(text: str, file: Path, first_line: int = 1) -> list[Draft]:
    return drafts_of(list(raw_lines(enumerate(text.split("\n"), first_line))), file.stem)


def drafts_of(raws: list[Raw], name: str) -> list[Draft]:
    steps_follow = False
    for raw in reversed(raws):
        raw.steps_follow = steps_follow
        steps_follow = raw.header == "steps" or (steps_follow and raw.header not in _OPENERS)
    reader, titles = _Reader(Draft(name, 1)), _titles(raws)
    common = reader.draft
    common.notes += [Line(raw.number, raw.whole) for raw in titles]
    common.name = re.sub(r"^title ?: *", "", titles[0].whole, flags=re.I) if titles else name
    drafts, body = [common], raws[len(titles) :]
    for raw, following in zip(body, [*body[1:], None], strict=False):
        if reader.draft.lines and _is_title(raw, following):
            reader.close()
            reader = _Reader(Draft(raw.whole, raw.number, url=common.url))
            drafts.append(reader.draft)
        elif raw.header in _OPENERS and not reader.is_in_form(raw):
            labels = reader.close()
            reader = _Reader(Draft(raw.text or f"{name}:{raw.number}", raw.number, _OPENERS[raw.header], tags=labels))
            drafts.append(reader.draft)
        else:
            reader.take(raw, following)
    reader.close()
    if common.lines or len(drafts) == 1:
        return drafts
    drafts[1].notes[:0] = common.notes
    for draft in drafts[1:]:
        if draft.kind == "test":
            draft.inherit(common)
    return drafts[1:]


def _is_title(raw: Raw, following: Raw | None) -> bool:
    """A line by itself, above a list that counts from 1 again."""
    is_plain = raw.follows_gap and not (
        raw.header or raw.marker or is_surely_step(raw.text) or looks_like_check(raw.text)
    )
    return is_plain and following is not None and following.marker == "number" and _counts_from_one(following)


def _counts_from_one(raw: Raw) -> bool:
    return re.match(r"\D{0,7}1(?!\d|\.\d)", raw.whole) is not None


def _titles(raws: list[Raw]) -> list[Raw]:
    """What stands above the first header or list, unless it may be a test of its own."""
    count = next((at for at, raw in enumerate(raws) if raw.header or raw.marker), 0)
    above = raws[:count]
    if not above or raws[count].header == "expected" or any(is_surely_step(raw.text) for raw in above):
        return []
    is_list = raws[count].header or not (above[-1].text.endswith(":") and _FIELD.match(raws[count].text))
    return above if is_list and not any(might_be_step(raw.text) for raw in above[1:]) else []


class _Reader:
    """One test's lines, in order."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._header = Raw(draft.line, "", "", header="test")
        self._into = draft.lines
        self._expecting = False
        self._step: Raw | None = None  # the step that a bullet, a table or a wrapped line may belong to
        self._table: list[Row] = []  # under that step
        self._block: list[Raw] = []  # the lines of the current note
        self._labels: list[str] = []  # for the next test

    def close(self) -> list[str]:
        self._end_table()
        return self._labels

    def is_in_form(self, raw: Raw) -> bool:
        """Under "Fill in:", an indented "Description: ..." is a field."""
        step = self._step
        return bool(step and step.text.endswith(":") and raw.indent > step.indent and raw.header != "expected")

    def take(self, raw: Raw, following: Raw | None) -> None:
        if not raw.text.startswith("|"):
            self._end_table()
        if raw.header and self.is_in_form(raw):
            raw = replace(raw, text=raw.whole, header="")
        if raw.header == "labels":
            is_ahead = following is not None and following.header in (*_OPENERS, "labels")
            (self._labels if is_ahead else self.draft.tags).extend(tags_in(raw.text))
        elif raw.header == "prose":
            self.draft.notes.append(Line(raw.number, raw.whole))
        elif raw.header:
            self._begin(raw)
        elif self._header.header == "data" and self._add_data(raw):
            pass
        elif self._is_note(raw):
            self._block.append(raw)
            self.draft.notes.append(Line(raw.number, raw.whole))
        elif raw.text.startswith("|") and self._step:
            self._table.append(Row(raw.number, cells_of(raw.text)))
        else:
            self._add(raw)

    def _begin(self, raw: Raw) -> None:
        draft, kind = self.draft, raw.header
        self._header, self._block, self._step = raw, [], None
        if kind == "url":
            if draft.lines:
                draft.errors.append(
                    SpecError(raw.number, "`URL:` comes before the steps of its test.", f"Go to {raw.text}")
                )
            draft.url = raw.text.strip('"“”<>') or None
        elif kind == "tags":
            draft.tags += tags_in(raw.text)
        elif kind == "note":
            draft.notes.append(Line(raw.number, raw.whole))
        elif kind == "data":
            is_file = re.search(r"\.(csv|xlsx)\"?$", raw.text, re.I)
            if is_file:
                draft.tables.append(Table(raw.number, file=raw.text.strip('"')))
            elif raw.text and not self._add_data(raw):
                draft.notes.append(Line(raw.number, raw.whole))
        else:
            self._expecting = kind == "expected"
            if not self._expecting or self._into is not draft.after:
                self._into = {"before": draft.before, "after": draft.after}.get(kind, draft.lines)
            self._append(
                next(raw_lines([(raw.number, raw.text)]), raw) if MARKER.sub("", raw.text, 1) != raw.text else raw
            )

    def _add_data(self, raw: Raw) -> bool:
        """A table, or `name: value` lines, which are one row."""
        tables, is_row = self.draft.tables, raw.text.startswith("|")
        pairs = {} if is_row or raw.marker == "number" or is_surely_step(raw.text) else step_data.pairs(raw.text)
        if not is_row and (not pairs or (raw.follows_gap and self._block)):
            return False
        if not self._block:
            tables.append(Table(self._header.number, [] if is_row else [Row(raw.number, []), Row(raw.number, [])]))
        self._block.append(raw)
        if is_row:
            tables[-1].rows.append(Row(raw.number, cells_of(raw.text)))
        else:
            tables[-1].rows[0].cells.extend(pairs)
            tables[-1].rows[-1].cells.extend(pairs.values())
        return True

    def _is_note(self, raw: Raw) -> bool:
        header, block = self._header, self._block
        if header.header == "url" and not self.draft.url and re.fullmatch(r"\S*[/$]\S*", raw.text):
            self.draft.url = raw.text  # it was wrapped onto a line of its own
            return True
        is_over = (
            self._expecting
            or header.header == "note"
            or block
            or (raw.follows_gap and self._step and self._step.marker)
        )
        if self.draft.lines and is_over and not raw.marker and not raw.indent and _FOOTER.match(raw.text):
            return True
        is_ahead = raw.steps_follow and not self.draft.lines
        if header.header != "note":
            is_loose = header.header in ("test", "url", "tags", "data") and self._into is self.draft.lines
            return is_ahead and is_loose and not might_be_step(raw.text)
        if is_ahead:
            return True
        if header.text:
            is_wrapped = raw.indent > header.indent or raw.text[:1].islower()
            return is_wrapped and not raw.marker and not raw.follows_gap and not is_surely_step(raw.text)
        if not block:
            return raw.marker != "number" or not self.draft.lines or _counts_from_one(raw)
        return not raw.follows_gap and (
            raw.marker != "number" or (block[0].marker == "number" and raw.whole[:2] != "1.")
        )

    def _add(self, raw: Raw) -> None:
        step, header = self._step, self._header
        is_listed = step and not self._expecting and raw.marker != "number" and (raw.marker or raw.indent > step.indent)
        if is_listed and _FIELD.match(raw.text):
            if len(self._into[-1].bullets) <= MOST_LINES:  # one more than the limit is enough to be refused
                self._into[-1] = replace(self._into[-1], bullets=(*self._into[-1].bullets, Line(raw.number, raw.text)))
            return
        # After an expectation on its header's line, what is not a bullet or a wrapped line is the next step.
        is_next = (
            raw.marker == "number" or raw.indent < header.indent
            if raw.marker
            else raw.indent <= header.indent and raw.text[0].isupper()
        )
        if header.header == "expected" and header.text and is_next:
            self._expecting = False
        if header.header not in ("steps", "expected", "before", "after"):
            self._header = Raw(raw.number, "", "", header="steps")
        self._block = []
        self._append(raw)

    def _append(self, raw: Raw) -> None:
        if not raw.text:
            return
        step, wraps = self._step, ""
        if step and not (raw.marker or raw.header or raw.follows_gap):
            is_set_off = step.marker or step.header or step.text[0].isupper()
            wraps = (
                "lower"
                if is_set_off and not raw.text[0].isupper()
                else "indent"
                if raw.indent > step.indent
                else "next"
            )
        self._into.append(Line(raw.number, raw.text, self._expecting, wraps=wraps))
        self._step = replace(step, text=step.text[0] + raw.text) if step and wraps in ("lower", "indent") else raw

    def _end_table(self) -> None:
        if self._table:
            try:
                self._into[-1:] = step_data.with_table(self._into[-1], self._table)
            except UnreadableError as error:
                self.draft.errors.append(SpecError(error.line, str(error)))
            self._table, self._step = [], None
