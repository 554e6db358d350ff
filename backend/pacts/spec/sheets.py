"""Tables of test cases, as test management tools export them and people keep them."""

from __future__ import annotations

import html
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from pacts.model.plan import Line, SpecError
from pacts.spec import step_data, text
from pacts.spec.columns import Columns, Headings, columns_of
from pacts.spec.drafts import Draft, tags_in
from pacts.spec.grids import Grid, Row, read_grids
from pacts.spec.headers import header_kind, looks_like_check, might_be_step
from pacts.spec.limits import NoTestsError, UnreadableError

_READ = ("id", "title", "type", "step", "steps", "step check", "data", "url", "tags")
_LABELS = {"title": "test", "name": "test", "test case title": "test", "url": "url"}


@dataclass
class _Case:
    draft: Draft
    identity: tuple[str, str]
    loose: list[tuple[int, str]] = field(default_factory=list)  # data that its own row has no use for
    waiting: list[tuple[int, list[Line]]] = field(default_factory=list)  # expectations, and their last row
    is_stepwise: bool = False


def read(file: Path, headings: Headings) -> list[Draft]:
    grids = read_grids(file)
    found = [(grid, drafts) for grid in grids if (drafts := tests_in(grid, file.stem, headings)) is not None]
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


def tests_in(grid: Grid, name: str, headings: Headings) -> list[Draft] | None:
    """None where the table has no column of steps."""
    rows = [row for row in grid.rows if any(row.cells)]
    headers = [
        (at, found) for at in range(min(len(rows), 30)) if (found := columns_of(rows[at], rows[at + 1 : at + 200]))
    ]
    if not headers:
        return None
    start, columns = max(headers, key=lambda header: len(header[1].kinds) + len(header[1].numbered))
    header, cases = rows[start], list[_Case]()
    if columns.unread:
        heading = header.cells[columns.unread[0]]
        message = f'The column "{heading}" seems to hold steps or checks: head it Steps, Expected Result, or Notes to leave it out.'
        raise UnreadableError(message, header.number)
    width = max(at for at, cell in enumerate(header.cells) if cell) + 1
    said, is_new = {"test": name, "url": ""}, True
    for at, row in enumerate(rows):
        if announced := _announcement(row):
            said, is_new = said | announced, is_new or "test" in announced
        if announced or at <= start or row.cells == header.cells:
            continue
        cells = {kind: columns.cell(row, kind) for kind in _READ}
        identity = cells["id"], cells["title"]
        if cells["type"].lower() == "shared steps" and cases:  # another work item, which this case uses at this point
            cells["step"], identity = cells["title"], ("", "")
        is_whole = not {"id", "title"} & columns.kinds.keys() and re.match(
            r"1[.)].*\n", cells["steps"] or cells["step"]
        )
        if is_new or is_whole or any(new and new != old for new, old in zip(identity, cases[-1].identity, strict=True)):
            title = " ".join(" ".join(identity).split()) or said["test"] + f":{row.number}" * bool(
                is_whole and not is_new
            )
            cases.append(_Case(Draft(title, row.number, url=said["url"] or None), identity))
            is_new = False
        if len(row.cells) > len(header.cells) and any(row.cells[width:]):
            message = "The row has more cells than the header: quote a cell that holds the separator."
            cases[-1].draft.errors.append(SpecError(row.number, message))
        _add_cells(cases[-1], row, cells, columns, grid)
    # A row with nothing but one label heads a section, and a total is no test.
    lone = {
        row.number
        for row in rows
        if sum(map(bool, row.cells)) == 1 or re.match(r"(grand )?totals?\b", " ".join(row.cells).strip(), re.I)
    }
    drafts = [_closed(case) for case in cases]
    return [draft for draft in drafts if draft.lines or draft.errors or draft.line not in lone]


def _announcement(row: Row) -> dict[str, str]:
    """A row such as "Test case: Log in", above a table or between tables."""
    filled = [cell for cell in row.cells if cell]
    if len(filled) > 2:
        return {}
    label, colon, value = ": ".join(filter(None, (cell.rstrip(":") for cell in filled))).partition(": ")
    kind = _LABELS.get(label.lower()) or header_kind(label)
    is_case = ":" not in filled[0] and re.search(r"\d", label)  # "TC1" beside a title
    if colon and not is_case and kind in ("test", "url") and header_kind(value) != "steps":
        return {kind: value}
    return {}


def _add_cells(case: _Case, row: Row, cells: dict[str, str], columns: Columns, grid: Grid) -> None:
    """An export may give a case both ways: step by step, and with all its steps, or its outcome, in one cell."""
    is_stepwise = bool(cells["step"])
    checks = [row.cells[at] for at in columns.kinds.get("check", ()) if at < len(row.cells)]
    if is_stepwise and "step check" in columns.kinds:
        case.waiting += [(sys.maxsize, own) for cell in checks for _, own in _lines(cell, row.number, case.draft, True)]
        checks = []
    case.is_stepwise |= is_stepwise
    column = next(iter(columns.kinds.get("check", ()) or columns.kinds.get("step check", ())), -1)
    own = {"step": cells["step"] or ("" if case.is_stepwise else cells["steps"])}
    own["expected"] = "\n".join(filter(None, (cells["step check"], *checks)))
    for at, is_check in ((at, is_check) for at, is_check in columns.numbered if at < len(row.cells)):
        case.draft.lines += [
            line for _, lines in _lines(row.cells[at], row.number, case.draft, is_check) for line in lines
        ]
    _add_row(case, row.number, cells | own, grid.merged_until.get((row.number, column), row.number))


def _add_row(case: _Case, number: int, cells: dict[str, str], expected_until: int) -> None:
    draft = case.draft
    draft.tags += tags_in(cells["tags"])
    _expect(case, number)
    steps, expected = _lines(cells["step"], number, draft), _lines(cells["expected"], number, draft, True)
    if url := cells["url"].strip():
        if not draft.lines or draft.line == number:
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
    if not step_data.is_blank(data := cells["data"]):
        filled = step_data.with_cell(lines, data)
        case.loose += [(number, data)] if filled is None else []
        lines = filled or lines
    draft.lines += lines


def _lines(cell: str, number: int, draft: Draft, expected: bool = False) -> list[tuple[str, list[Line]]]:
    """The cell's items, each with the number that it was given."""
    if step_data.is_blank(cell):
        return []
    raws = list(text.raw_lines(enumerate(_one_to_a_line(_without_markup(cell)).split("\n"), 1)))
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


def _without_markup(cell: str) -> str:
    """Some tools export a cell as HTML, and some put each numbered step in quotation marks."""
    if re.match(r"<(p|ol|ul|div)\b", cell):
        cell = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</(p|li|div)>|<br ?/?>", "\n", cell)))
    return re.sub(
        r'(?m)^(\d+\. )"((?:[A-Z]\w* .*)?)"$',
        lambda found: found[1] + found[2].replace('\\"', '"') if _is_sentence(found[2]) else found[0],
        cell,
    )


def _is_sentence(inner: str) -> bool:
    return not inner or might_be_step(inner) or looks_like_check(inner)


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
