"""The parameters of a test management tool, whose values an export keeps apart from the steps or leaves out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pacts.domain.plan import Line, SpecError
from pacts.spec import step_data
from pacts.spec.columns import Columns
from pacts.spec.drafts import Draft
from pacts.spec.grids import Row
from pacts.spec.headings import Kind

_AT_NAME = re.compile(r"(?<![\w.@])@([^\W\d]\w*)\b(?!\.\w)")
_PLACEHOLDER = re.compile(
    r"(?<!\S)(?:<{1,3}\w[\w ]{0,40}>{1,3}|\{{1,2}(?!timestamp\}|uuid\})\w[\w ]{0,40}\}{1,2}|%[A-Za-z]\w{2,40}(?![\w%]))"
)
_SIGNED = re.compile(r"(?<!\w)[$%@{<](\w+)")
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”')
_NAMES_A_CONTROL = re.compile(r"\b(?:press|hit|click|tap)(?:e?s)?(?: on)?(?: the)? $", re.I)  # "Press <Enter>"


def with_placeholders(cell: str, data: str) -> str:
    """`@name` is a placeholder where the data has that name."""
    names = {name.lower() for name in step_data.pairs(data)} if "@" in cell else set()
    return _AT_NAME.sub(lambda found: f"{{{found[1]}}}" if found[1].lower() in names else found[0], cell)


def refuse_parameters(draft: Draft, columns: Columns, rows: Sequence[Row]) -> None:
    """Its name would be typed, or looked for, as it stands."""
    if draft.tables:  # then a placeholder with no column is an error already
        return
    declared = {name.lower() for row in rows for name in re.findall(r"(\w+) ?[:=]", columns.cell(row, Kind.PARAMETERS))}
    # In a work item, `@name` is a parameter even between quotation marks.
    is_work_item = any("work item" in columns.heading(at).lower() for at in columns.of(Kind.ITEM_TYPE))
    for line in (part for whole in draft.lines for part in (whole, *whole.bullets)):
        if name := next(_parameters(line, declared, is_work_item), None):
            remedy = f"write its value in the step, or `{name.strip('@$%<>{}')}: value` under Test Data"
            draft.errors.append(SpecError(line.number, f"The parameter {name} has no value.", remedy))


def _parameters(line: Line, declared: set[str], is_work_item: bool) -> Iterator[str]:
    unquoted = _QUOTED.sub('""', line.text)
    yield from (found[0] for found in _AT_NAME.finditer(line.text if is_work_item else unquoted))
    for found in _PLACEHOLDER.finditer(unquoted):
        if not _NAMES_A_CONTROL.search(unquoted[max(found.start() - 20, 0) : found.start()]):
            yield found[0]
    for text in (line.text.replace("${", ""), *(value for _, value in line.values)):
        yield from (found[0] for found in _SIGNED.finditer(text) if found[1].lower() in declared)
