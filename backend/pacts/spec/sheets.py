"""Tables of test cases, as test management tools export them and people keep them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from pacts.model.plan import Line, SpecError
from pacts.spec import step_data, text
from pacts.spec.drafts import Draft, tags_in
from pacts.spec.grids import Grid, Row, read_grids
from pacts.spec.limits import NoTestsError, UnreadableError

# For each column, its headings from the likeliest down. They are compared in lower case, letters only.
_COLUMNS = {
    "step": (
        r"(test ?script step by step |steps? |test steps? )(step|actions?|description|details?|content)|actions?",
        r"(test |test case )?(steps?|step s)( to (execute|reproduce|perform))?|(test )?procedure|test script( plain text)?",
    ),
    "expected": (
        r"(test ?script step by step |steps? )(expected( results?)?|results?)",
        r"expected( (results?|result s|outcomes?|outputs?|behaviou?r))?",
    ),
    "data": (r"(test ?script step by step |steps? )?(test |input )?(data|inputs?|values?)",),
    "id": (r"(test ?case|test|tc|case|issue) ?(id|key|no|number)|id|key|tc",),
    "title": (
        r"(test ?case |test |case )?(title|name)|test ?case",
        r"(test )?(summary|scenario)|test|test case description",
    ),
    "url": (r"((start|target|base) )?url",),
    "tags": (r"tags?|labels?",),
}
_NUMBER = re.compile(r"(?:step ?)?#?\d{0,4}\.?\d?", re.I)


@dataclass
class _Case:
    draft: Draft
    identity: tuple[str, str]
    loose: list[tuple[int, str]] = field(default_factory=list)  # data that its own row has no use for
    waiting: list[tuple[int, list[Line]]] = field(default_factory=list)  # expectations, and their last row


def read(file: Path) -> list[Draft]:
    grids = read_grids(file)
    found = [(grid, drafts) for grid in grids if (drafts := tests_in(grid, file.stem)) is not None]
    if not found:
        raise NoTestsError(
            "The file is a table with no column of steps: head one Steps or Action, beside Title and Expected Result."
        )
    drafts = [draft for _, each in found for draft in each]
    if not drafts:
        raise UnreadableError("The table has no test cases below its header.")
    for grid, each in found if len(found) > 1 else ():
        for draft in each:
            draft.name = f"{grid.name}: {draft.name}"
    return drafts


def tests_in(grid: Grid, name: str) -> list[Draft] | None:
    """None where the table has no column of steps."""
    rows = [row for row in grid.rows if any(row.cells)]
    headers = [
        (at, columns) for at in range(min(len(rows), 30)) if (columns := _columns(rows[at], rows[at + 1 : at + 50]))
    ]
    if not headers:
        return None
    start, columns = max(headers, key=lambda header: len(header[1]))
    header, cases = rows[start], list[_Case]()
    width = max(at for at, cell in enumerate(header.cells) if cell) + 1
    for row in rows[start + 1 :]:
        cells = {kind: row.cells[at] if at < len(row.cells) else "" for kind, at in columns.items()}
        identity = cells.get("id", ""), cells.get("title", "")
        if row.cells == header.cells:
            continue
        if not cases or any(new and new != old for new, old in zip(identity, cases[-1].identity, strict=True)):
            cases.append(_Case(Draft(" ".join(" ".join(identity).split()) or name, row.number), identity))
        if len(row.cells) > len(header.cells) and any(row.cells[width:]):
            message = "The row has more cells than the header: quote a cell that holds the separator."
            cases[-1].draft.errors.append(SpecError(row.number, message))
        ends = grid.merged_until.get((row.number, columns.get("expected", -1)), row.number)
        _add_row(cases[-1], row.number, cells, ends)
    # A row with nothing but one label heads a section, or sums up.
    lone = {row.number for row in rows if sum(map(bool, row.cells)) == 1}
    drafts = [_closed(case) for case in cases]
    return [draft for draft in drafts if draft.lines or draft.errors or draft.line not in lone]


def _columns(header: Row, below: list[Row]) -> dict[str, int] | None:
    names = [" ".join(re.findall("[a-z]+", cell[:80].lower().replace("#", " number"))) for cell in header.cells]

    def find(patterns: tuple[str, ...]) -> Iterator[int]:
        return (at for pattern in patterns for at, name in enumerate(names) if re.fullmatch(pattern, name))

    def cells(at: int) -> list[str]:
        return [row.cells[at] for row in below if at < len(row.cells) and row.cells[at]]

    def has_words(at: int) -> bool:
        return 2 * sum(not _NUMBER.fullmatch(cell) for cell in cells(at)) > len(cells(at))

    steps = list(find(_COLUMNS["step"]))
    if not steps:
        return None
    # Where "Step" only counts, the words are under "Description".
    columns = {"step": next(filter(has_words, (*steps, *find(("description",)))), steps[0])}
    for kind, patterns in list(_COLUMNS.items())[1:]:
        if found := list(find(patterns)):
            columns[kind] = next(filter(cells, found), found[0])
    if "expected" not in columns and "data" in columns and "result" in names:  # Action, Data, Result
        columns["expected"] = names.index("result")
    return columns


def _add_row(case: _Case, number: int, cells: dict[str, str], expected_until: int) -> None:
    draft = case.draft
    draft.tags += tags_in(cells.get("tags", ""))
    _expect(case, number)
    steps, expected = _lines(cells["step"], number, draft), _lines(cells.get("expected", ""), number, draft, True)
    if url := cells.get("url", "").strip():
        if not draft.lines:
            draft.url = url
        elif url != draft.url:
            draft.lines.append(Line(number, f'Go to "{url}"'))
    # "2. ..." among the expectations answers step 2, unless they are just a list of their own.
    labels = [label for label, _ in expected]
    is_paired = set(labels) <= {label for label, _ in steps} - {""} and (
        len(labels) == len(steps) or labels != [str(at + 1) for at in range(len(labels))]
    )
    answers = dict(expected) if is_paired and len(set(labels)) == len(labels) else {}
    lines = [line for label, own in steps for line in (*own, *answers.pop(label, ()))]
    last = [] if is_paired and len(set(labels)) == len(labels) else [line for _, own in expected for line in own]
    if expected_until > number:
        case.waiting.append((expected_until, last))
    else:
        lines += last
    if not step_data.is_blank(data := cells.get("data", "")):
        filled = step_data.with_cell(lines, data)
        case.loose += [(number, data)] if filled is None else []
        lines = filled or lines
    draft.lines += lines


def _lines(cell: str, number: int, draft: Draft, expected: bool = False) -> list[tuple[str, list[Line]]]:
    """The cell's items, each with the number that it was given."""
    if step_data.is_blank(cell):
        return []
    raws = list(text.raw_lines(enumerate(_one_to_a_line(cell).split("\n"), 1)))
    labels = {raw.number: re.sub(r"\D", "", raw.whole.removesuffix(raw.text)) for raw in raws if raw.marker == "number"}
    items: list[tuple[str, list[Line]]] = []
    for inner in text.drafts_of([text.Raw(0, "", "", header="expected" if expected else "steps"), *raws], ""):
        draft.errors += [replace(error, line=number) for error in inner.errors]
        draft.notes += [replace(note, number=number) for note in inner.notes]
        draft.after += [_at(line, number) for line in inner.after]
        draft.url, draft.tables = draft.url or inner.url, draft.tables + inner.tables
        for line in (*inner.before, *inner.lines):
            if line.number in labels or not items:
                items.append((labels.get(line.number, ""), []))
            items[-1][1].append(_at(line, number))
    return items


def _at(line: Line, number: int) -> Line:
    return replace(line, number=number, bullets=tuple(replace(bullet, number=number) for bullet in line.bullets))


def _one_to_a_line(cell: str) -> str:
    """ "1. Open the menu 2. Click Help", where the numbers count up outside quotation marks."""
    cell, wanted = re.sub(r'("[^"\n]*")|<br ?/?>', lambda found: found[1] or "\n", cell), 2
    if "\n" in cell or not re.match(r"1[.)] ", cell):
        return cell

    def cut(found: re.Match[str]) -> str:
        nonlocal wanted
        if found[1] != str(wanted):
            return found[0]
        wanted += 1
        return "\n"

    return re.sub(r'"[^"]*"|“[^“”]*”| (?=(\d{1,3})[.)] [A-Z])', cut, cell)


def _expect(case: _Case, number: float) -> None:
    """A cell merged over several rows is checked after the last of them."""
    case.draft.lines += [line for until, lines in case.waiting if until < number for line in lines]
    case.waiting = [(until, lines) for until, lines in case.waiting if until >= number]


def _closed(case: _Case) -> Draft:
    draft = case.draft
    _expect(case, float("inf"))
    for number, data in case.loose[:20]:  # the first few decide: more than that is an error below
        if filled := step_data.with_cell(draft.lines, data):
            draft.lines = filled
        else:
            message = "The test data of this row reaches no step."
            draft.errors.append(SpecError(number, message, "write `name: value` in the cell and {name} in the step"))
    draft.errors += [
        SpecError(number, "The test data of this row is not used by its step.") for number, _ in case.loose[20:21]
    ]
    return draft
