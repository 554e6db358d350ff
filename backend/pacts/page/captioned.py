"""The value that stands beside a caption: "Total: $10"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from pacts.page.collections import record_of
from pacts.page.fields import shown_text
from pacts.page.looks import echoes
from pacts.page.nodes import Node, below_page_level, elements_in, is_page_level, once, siblings_of, texts_in
from pacts.page.records import CELL_ROLES
from pacts.page.roles import is_clickable, is_control, is_heading, role_of
from pacts.page.sections import section_of
from pacts.page.snapshot import Fact
from pacts.page.statements import stated_text
from pacts.page.text import text_of
from pacts.page.words import CURRENCY, has_words

TALLEST_CAPTION = 60  # pixels, with its note
_STEPPER = re.compile(r"[-−–]\s+(\d+)\s+\+|[-−–+]")
_FIGURE = re.compile(rf"[{CURRENCY}\d][\d.,]*[kKmM%]?")


class Value(NamedTuple):
    roots: Sequence[Node]
    text: str


@once
def _said(node: Node) -> str:
    """Less the buttons of a stepper."""
    said = stated_text([node], with_fields=True)
    stepped = _STEPPER.fullmatch(said) if node.tag and any(map(is_clickable, elements_in(node))) else None
    return stepped[1] or "" if stepped else said


def stepper_beside(caption: Node) -> Value | None:
    """A number between a minus and a plus, at the end of the caption's line. A note may stand under the caption."""
    for at in takewhile(lambda at: at.box.height <= TALLEST_CAPTION, below_page_level(caption)):
        first, *notes = texts_in(at) or [at]
        if not caption.holds(first) or any(_FIGURE.fullmatch(each.text.strip()) for each in notes):
            return None  # a figure under the caption is its own
        for after in (each for each in siblings_of(at)[1][:1] if each.tag and at.box.is_left_of(each.box)):
            if _said(after).isdecimal() and not text_of(after).isdecimal():
                return _of(after)
    return None


def _of(node: Node) -> Value:
    return Value([node], _said(node))


def _is_break(node: Node) -> bool:
    return node.has(Fact.BLOCK) or node.tag == "br"


def _is_left_blank(caption: Node) -> bool:
    """The place for its value comes next, and has nothing in it."""
    after = siblings_of(caption)[1]
    if not after or not after[0].tag or after[0].has(Fact.ABSENT) or any(each.shown for each in after[0].children):
        return False
    is_drawn_slot = (
        after[0].has(Fact.BOXED) and after[0].box.width > caption.box.width and caption.box.is_left_of(after[0].box)
    )
    is_cell = after[0].tag == "dd" or (len(after) == 1 and (role_of(after[0]) in CELL_ROLES or is_drawn_slot))
    is_rest_of_line = text_of(caption).endswith(":") and not _is_break(after[0]) and not any(map(_said, after))
    return not _said(after[0]) and (is_cell or is_rest_of_line)


def _only_adds_an_aside(line: Node, caption: Node) -> bool:
    """ "Visits (last 30 days)" is all caption."""
    rest = _said(line).removeprefix(_said(caption)).strip()
    return (
        not _said(caption).endswith(":")
        and "\n" not in _said(line)
        and bool(re.fullmatch(r"\([^()]*[^\W\d][^()]*\)", rest))
    )


def value_beside(caption: Node) -> Value | None:
    """What follows a caption: the rest of its line, or else the next block."""
    if (title := caption.closest(is_heading)) and (under := _under_title(caption, title)):
        return under
    head = texts_in(caption)[0] if len(texts_in(caption)) == 1 else caption
    while not _is_left_blank(head) and head.parent and not is_page_level(head.parent):
        if _said(head.parent) != _said(head) and not _only_adds_an_aside(head.parent, head):
            break
        head = head.parent
    if _is_left_blank(head):
        return Value([head], "")
    siblings = [each for each in (head.parent or head).children if each is head or each.tag == "br" or _said(each)]
    at = siblings.index(head)
    before, after = siblings[:at], siblings[at + 1 :]
    # "12 Followers 48 Following": a line that opens with a figure has each figure before its caption.
    is_figure = [bool(_FIGURE.fullmatch(_said(each))) for each in (siblings[0], *before[-1:], siblings[-1])]
    if is_figure == [True, True, False] and role_of(before[-1]) not in CELL_ROLES:
        return _of(before[-1])
    if not after:
        return _of(before[0]) if len(before) == 1 and not text_of(head).endswith(":") else None
    return _next_block(head, after) if _is_break(head) or _is_break(after[0]) else _rest_of_line(after)


def _under_title(caption: Node, title: Node) -> Value | None:
    roots = section_of(caption)
    if len(roots) > 1 and not has_words(shown_text(roots[1:], with_fields=True)):
        return None
    lines = shown_text(roots, with_fields=True).split("\n")
    start = lines.index(text_of(title)) + 1 if text_of(title) in lines else 0
    return Value(roots, "\n".join(lines[start:]))


def _next_block(head: Node, after: list[Node]) -> Value | None:
    blocks = [node for node in after if node.tag != "br"]
    if not blocks:
        return None
    value = blocks[0]
    # In a grid, the captions may all come before the values.
    if len(blocks) > 2 and head.box.is_level_with(value.box) and role_of(head) not in CELL_ROLES:
        under = next((node for node in blocks if head.box.is_above(node.box)), None)
        record = record_of(head)
        if under and echoes(head, value) and (not echoes(head, under) or not (record and record.holds(value))):
            value = under if not re.search(r"\d", _said(value)) and not text_of(head).endswith(":") else value
    is_own = value.tag != "dt" and head.box.distance(value.box) < head.document.window.width
    return _of(value) if is_own else None


def _rest_of_line(after: list[Node]) -> Value:
    def ends(node: Node) -> bool:
        return _is_break(node) or text_of(node).endswith(":") or is_control(node)

    end = next((at for at, node in enumerate(after) if at and ends(node)), len(after))
    roots = after[:end]
    between = [
        each for each in (roots[0].parent or roots[0]).children if roots[0].index <= each.index <= roots[-1].index
    ]
    return Value(roots, re.sub(r"^[:=]\s*", "", stated_text(between, with_fields=True)))
