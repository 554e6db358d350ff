"""From the cells of one row to its lines: each step, with its data and its checks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacts.domain.plan import Line, SpecError
from pacts.spec import step_data, text
from pacts.spec.cell_markup import has_picture, plain, plain_value
from pacts.spec.drafts import Draft
from pacts.spec.headers import MARKER, header_kind, might_be_step
from pacts.spec.headings import Kind, kind_of
from pacts.spec.parameters import with_placeholders
from pacts.spec.unread import leave_unread

_NUMBERED = re.compile(r"(?m)^(\d{1,4})[.)](?: |$)")
_QUOTED_ITEM = re.compile(r'(\d{1,4})\. ("(?:[^"\\]|\\.)*")\s*', re.S)
_EXPECTED_LABEL = re.compile(r"(?im)^[ *]*expected results?(?: \d{1,4})?:[ *]*$")
_COMMENT = re.compile(r"\s*(?:# |//)\s*(.+)")
_REMARK = re.compile(r"\W*(?:notes?|comments?|remarks?|actual[\w ]*) ?:", re.I)
_LONGEST_QUOTED = 60
_JSON_FIELDS = {Kind.STEP: 0, Kind.STEPS: 0, Kind.DATA: 1, Kind.CHECK: 2, Kind.STEP_CHECK: 2, Kind.RESULT: 2}


class Part(NamedTuple):
    """Cells that belong together. Each may be a numbered list."""

    step: str
    data: str = ""
    expected: str = ""


class Item(NamedTuple):
    label: str  # the number that it was given
    lines: list[Line]


def parts_of(part: Part, draft: Draft, number: int) -> list[Part]:
    """Without markup, and with a cell that packs several steps and their checks taken apart."""
    objects = _from_json(part.step, draft, number)
    packed = [*objects, part._replace(step="")] if objects else _from_quoted_lists(part)
    for cell in (cell for each in packed or [part] for cell in (each.step, each.expected)):
        if has_picture(cell) and not bare_lines(cell):
            leave_unread(draft, number, "A cell with only a picture", [], "say it in words", is_suspect=True)
    parts = [Part(plain(each.step), plain_value(each.data), plain(each.expected)) for each in packed or [part]]
    if packed or not (turns := taking_turns(parts[0].step)):
        return parts
    return [*turns, parts[0]._replace(step="")]


def _from_json(cell: str, draft: Draft, number: int) -> list[Part] | None:
    """A list of objects, whose keys are like headings. They may stand one level down."""
    try:
        steps = json.loads(cell, strict=False) if re.match(r"\[\s*\{", cell) else []
    except (ValueError, RecursionError):
        return None  # it is refused as a step
    if not all(isinstance(step, dict) for step in steps):
        return None
    if all(isinstance(step.get("index"), int) for step in steps):
        steps.sort(key=lambda step: step["index"])
    return [_from_object(step, draft, number) for step in steps]


def _from_object(step: dict[str, object], draft: Draft, number: int) -> Part:
    inner = [pair for value in step.values() if isinstance(value, dict) for pair in value.items()]
    found: list[list[str]] = [[], [], []]
    for key, value in (*step.items(), *inner):
        kind = Kind.STEP if key.lower() in ("content", "description") else kind_of(key, {})
        if kind in _JSON_FIELDS and isinstance(value, str | int | float):
            found[_JSON_FIELDS[kind]].append(str(value))
        elif kind in _JSON_FIELDS and value:
            leave_unread(draft, number, f'The field "{key}" of a step', [], "write it as text", is_suspect=True)
        elif isinstance(value, str) and value and kind not in (Kind.NOTE, Kind.ID):
            leave_unread(draft, number, f'The field "{key}" of a step', [value], "name it Action or Expected Result")
    part = Part(*("\n".join(filter(None, texts)) for texts in found))
    if not any(part):
        leave_unread(draft, number, "A step with no action", [], "write its steps out", is_suspect=True)
    return part


def _from_quoted_lists(part: Part) -> list[Part] | None:
    """`1. "Click Save"` in each cell, with `1. ""` for nothing. No step is a quoted value and no more."""
    steps, data, expected = (_quoted_items(cell) for cell in part)
    if not steps and "" not in (*data.values(), *expected.values()):
        return None
    steps = steps or _numbered_items(part.step)
    lists = (steps, data or _numbered_items(part.data), expected or _numbered_items(part.expected))
    if not steps or any(not items.keys() <= steps.keys() for items in lists):
        return None
    rest = Part(*("" if items else cell for items, cell in zip(lists, part, strict=True)))
    return [*(Part(*(items.get(label, "") for items in lists)) for label in steps), rest]


def _quoted_items(cell: str) -> dict[str, str]:
    items, at = dict[str, str](), 0
    while (found := _QUOTED_ITEM.match(cell, at)) and found[1] not in items:
        try:
            items[found[1]] = json.loads(found[2], strict=False).strip()
        except ValueError:
            break
        at = found.end()
    return items if at == len(cell) else {}


def _numbered_items(cell: str) -> dict[str, str]:
    """Empty unless the whole cell is a list."""
    before, *pieces = _NUMBERED.split(cell)
    items = {label: item.strip() for label, item in zip(pieces[::2], pieces[1::2], strict=True)}
    return items if not before.strip() and 2 * len(items) == len(pieces) else {}


def joined(cells: Sequence[str]) -> str:
    """Several numbered lists as one, with the items of each number together. Empty unless all are such lists."""
    lists = [_numbered_items(plain(cell)) for cell in cells] if len(cells) > 1 else []
    if not lists or not all(lists):
        return ""
    labels = sorted({label for items in lists for label in items}, key=int)
    return "\n".join(f"{label}. " + "\n".join(items[label] for items in lists if label in items) for label in labels)


def taking_turns(cell: str, actions: Iterable[str] = ()) -> list[Part]:
    """A cell in which each step is followed by a line "Expected Result:" and its checks. Empty for any other.

    Nothing marks where the checks end. `actions` are the lines that another cell gives as steps.
    """
    first, *rest = _EXPECTED_LABEL.split(cell)
    known, parts, step = set(actions), [], first.strip()
    for at, piece in enumerate(rest, 1):
        lines = [line for line in piece.split("\n") if line.strip()]
        start = _next_step(lines, step, known, must_follow=at < len(rest))
        parts.append(Part(step, expected="\n".join(lines[:start])))
        step = "\n".join(lines[start:])
    return [*parts, Part(step)] if parts else []


def _next_step(lines: list[str], step: str, actions: set[str], must_follow: bool) -> int:
    labels = [_label(line) for line in lines]
    if last := next(filter(None, map(_label, reversed(step.split("\n")))), 0):
        starts = [at for at, label in enumerate(labels) if label == last + 1]
        # The checks may be a numbered list of their own.
        starts = starts[1:] if labels[:1] == [1] and (len(starts) > 1 or not must_follow) else starts
    elif actions:
        starts = [at for at, line in enumerate(lines) if bare(line) in actions]
    else:
        starts = [at for at, line in enumerate(lines) if at and must_follow and might_be_step(bare(line))]
    return starts[0] if starts else max(len(lines) - must_follow, 0)


def _label(line: str) -> int:
    found = re.match(r"(?:step )?(\d{1,4})[.):](?!\d)", line, re.I)
    return int(found[1]) if found else 0


def bare(line: str) -> str:
    """For comparing lines."""
    return " ".join(MARKER.sub("", line.strip(), 1).split())


def bare_lines(cell: str) -> list[str]:
    """Without empty lines and labels."""
    lines = (bare(line) for line in plain(cell).split("\n"))
    return [line for line in lines if line and not header_kind(line.rstrip(":")) and not step_data.is_blank(line)]


def is_list(cell: str) -> bool:
    return re.match(r"(?:step ?)?1[.):](?!\d)", cell, re.I) is not None


def lines_of(part: Part, draft: Draft, number: int) -> tuple[list[Line], list[Line], str]:
    """The steps, each with what is numbered as its own; then the checks and the data that are for all of them."""
    data = _numbered_items(part.data)
    steps = _items(with_placeholders(part.step, part.data), draft, number)
    expected = _items(with_placeholders(part.expected, part.data), draft, number, is_expected=True)
    answers = dict(expected) if _are_answers(expected, steps, part.expected) else {}
    rest = [] if answers else [line for item in expected for line in item.lines]
    if not data.keys() <= {item.label for item in steps}:
        data = {}
    loose, lines = ([] if data else [part.data]), list[Line]()
    for label, own in steps:
        own, value = own + answers.pop(label, []), data.pop(label, "")
        filled = own if step_data.is_blank(value) else step_data.with_cell(own, value)
        loose += [value] if filled is None else []
        lines += filled or own
    return lines, rest, "\n".join(loose)


def _are_answers(expected: Sequence[Item], steps: Sequence[Item], cell: str) -> bool:
    """ "2. ..." among the expectations answers step 2, unless they are just a shorter list of their own."""
    labels = [item.label for item in expected]
    if len(set(labels)) < len(labels) or not set(labels) <= {item.label for item in steps} - {""}:
        return False
    written = max(len(labels), len(_numbered_items(cell)))  # with those that are left empty
    return written >= len(steps) or labels != [str(at + 1) for at in range(len(labels))]


def _items(cell: str, draft: Draft, number: int, is_expected: bool = False) -> list[Item]:
    if step_data.is_blank(cell):
        return []
    written = _one_to_a_line(cell).split("\n")
    raws = list(text.raw_lines(enumerate(written, 1)))
    labels = {raw.number: re.sub(r"\D", "", raw.whole.removesuffix(raw.text)) for raw in raws if raw.marker == "number"}
    if is_expected or not labels:
        _leave_comments(written, draft, number, is_expected)
    starts = sorted(labels, reverse=True)
    items: list[Item] = []
    for inner in text.drafts_of([text.Raw(0, "", "", header="expected" if is_expected else "steps"), *raws], ""):
        if is_expected:
            _refuse_what_is_no_check(inner)
        _take_all_but_steps(draft, inner, number)
        for line in (*inner.before, *inner.lines):
            while starts and starts[-1] <= line.number:
                items.append(Item(labels[starts.pop()], []))
            items = items or [Item("", [])]
            items[-1].lines.extend([] if step_data.is_blank(line.text) else [_at(line, number)])
    # A step that is struck out keeps its number, so that its check keeps its place.
    items += [Item(labels[start], []) for start in reversed(starts)]
    return [item for item in items if item.lines or not is_expected]


def _leave_comments(lines: Sequence[str], draft: Draft, number: int, is_expected: bool) -> None:
    """Except among numbered steps, `#` may as well mark an item of a list, or mean "number"."""
    for found in filter(None, map(_COMMENT.match, lines)):
        part = f'The comment "{found[1][:_LONGEST_QUOTED]}"'
        leave_unread(draft, number, part, [found[1]], "remove its mark, or the whole line", is_suspect=is_expected)


def _refuse_what_is_no_check(inner: Draft) -> None:
    """In a cell of expectations, "Priority: High" is one too, though elsewhere it would be a note."""
    remedy = 'write it as a check, such as The page shows "..."'
    for note in inner.notes:
        if not _REMARK.match(note.text):
            leave_unread(inner, note.number, f'"{note.text[:_LONGEST_QUOTED]}"', [], remedy, is_suspect=True)
    inner.errors += [SpecError(part.number, part.text, remedy) for part in inner.unread]
    inner.unread.clear()


def _take_all_but_steps(draft: Draft, inner: Draft, number: int) -> None:
    draft.errors += [replace(error, line=number) for error in inner.errors]
    draft.notes += [_at(note, number) for note in inner.notes]
    draft.unread += [_at(part, number) for part in inner.unread]
    draft.after += [_at(line, number) for line in inner.after]
    draft.tags += inner.tags
    draft.needs += [_at(line, number) for line in inner.needs]
    draft.known += [_at(line, number) for line in inner.known]
    draft.tables += inner.tables
    draft.url = draft.url or inner.url


def _at(line: Line, number: int) -> Line:
    return replace(line, number=number, bullets=tuple(replace(bullet, number=number) for bullet in line.bullets))


def _one_to_a_line(cell: str) -> str:
    """ "1. Open the menu 2. Click Help", where the numbers count up outside quotation marks."""
    if "\n" in cell or not re.match(r"1[.)](?!\d)", cell):
        return cell
    wanted = 2

    def cut(found: re.Match[str]) -> str:
        nonlocal wanted
        if found[1] != str(wanted):
            return found[0]
        wanted += 1
        return "\n"

    return re.sub(r'"[^"]*"|“[^“”]*”|(?: /)? (?=(\d{1,3})[.)] ?[A-Z])', cut, cell)
