"""The caption that a person reads as a field's label, where the markup does not connect the two."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from pacts.domain.element import Control
from pacts.page.collections import column_title, row_of
from pacts.page.fields import fields_in, frame_of, is_field, surface_of
from pacts.page.geometry import Box, union
from pacts.page.labels import FARTHEST_ABOVE, labels_of, target_of
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, below_page_level, core_of, elements_in, once, parts_of, shell_of, texts_in, wrappings
from pacts.page.roles import TICKS, TYPED, control_of, is_clickable, is_picture, is_typable, role_of
from pacts.page.snapshot import Fact
from pacts.page.text import caption_text, line_of, raw_text, read, separator_around, text_of, without_buttons
from pacts.page.words import has_words, one_line

FEWEST_STARS = 3
MOST_TITLES = 40
_STAR = re.compile(r"[★☆]|.*\b\d stars?", re.I)
_REMARKS = re.compile(r"(?:comment|note|remark|reason)s?\b", re.I)
_SIDES: dict[str, Callable[[Box, Box], bool]] = {
    "left": lambda field, caption: caption.is_left_of(field),
    "right": lambda field, caption: field.is_left_of(caption),
    "above": lambda field, caption: caption.is_above(field) and field.top - caption.bottom < FARTHEST_ABOVE,
    "over": Box.overlaps,
    "below": lambda field, caption: field.is_above(caption) and caption.top - field.bottom < field.height,
}


class Piece(NamedTuple):
    nodes: list[Node]
    box: Box


class Beside(NamedTuple):
    lines: list[str]  # nearest first
    is_settled: bool  # the last of them is a real caption


def is_hint(line: str) -> bool:
    """Help text and units stand between a caption and its field without being the caption."""
    is_sentence = len(line.split(" ")) > 3 and not line.endswith((":", "?", "*"))
    return not has_words(line) or is_sentence or bool(re.search(r"\.$|^\(.*\)$|^https?:|^e\.g", line))


def _labels_another(node: Node, field: Node) -> bool:
    label = node.inside("label") or next((each for each in elements_in(node) if each.tag == "label"), None)
    target = label and target_of(label)
    return bool(target and not field.holds(target) and is_field(target))


@once
def pieces_of(parent: Node) -> list[Piece]:
    """Neighbouring inline nodes read as one piece of text: "Company", then its required mark."""
    runs: list[list[Node]] = []
    is_open = False
    for node in parent.children:
        is_open = is_open and node.tag != "br" and not node.has(Fact.BLOCK)
        if not node.shown and not fields_in(node):
            continue
        is_alone = bool(node.tag and (separator_around(node) or fields_in(node) or node.tag == "label"))
        if is_alone or not is_open:
            runs.append([])
        runs[-1].append(node)
        is_open = not is_alone
    return [Piece(run, union(node.box for node in run)) for run in runs]


def _leads_elsewhere(piece: Piece) -> bool:
    """A box among the links of a menu is not called after the link above it."""
    texts = [text for node in piece.nodes for text in texts_in(node)]
    return bool(texts) and all(text.inside("a") for text in texts)


def _is_a_row_of_stars(piece: Piece) -> bool:
    """A rating is a field of its own, and the words over it are its caption."""
    parts = (each for node in piece.nodes for each in elements_in(node) if is_clickable(each))
    return sum(bool(_STAR.fullmatch(accessible_name(each) or text_of(each))) for each in parts) >= FEWEST_STARS


def _is_a_drawn_dropdown(node: Node) -> bool:
    """A box that takes the focus, with its value and then an arrow."""
    box = next((at for at in wrappings(node) if at.has(Fact.BOXED) and "tabindex" in at.attributes), None)
    parts = parts_of(box) if box and is_clickable(box) and not role_of(box) else []
    return len(parts) == 2 and bool(texts_in(parts[0])) and is_picture(core_of(parts[1]))


def _read_over(field: Node, piece: Piece) -> str:
    """Of titles that stand side by side, only the one over the field is its own."""
    lines = dict.fromkeys(line_of(text) for node in piece.nodes for text in texts_in(node)[-MOST_TITLES:])
    own = [line for line in lines if line.box.shared_width(field.box) > 0]
    others = {line for line in lines if line not in own and any(line.box.is_level_with(each.box) for each in own)}
    return read(piece.nodes, lambda node: " " if node in others else without_buttons(node))


def captions_on(side: str, branch: Node, field: Node) -> Beside:
    """Those on one side of a branch, up to the first real one or another field."""
    pieces = pieces_of(branch.parent) if branch.parent else []
    there = [piece for piece in pieces if branch not in piece.nodes and _SIDES[side](branch.box, piece.box)]
    if side == "over":  # words that run on to the next line span the field, and are not on it
        there = [
            each
            for each in there
            if any(text.box.overlaps(branch.box) for node in each.nodes for text in texts_in(node))
        ]
    found: list[str] = []
    for piece in sorted(there, key=lambda piece: piece.box.distance(branch.box)):
        if any(_labels_another(node, field) or fields_in(node) or _is_a_drawn_dropdown(node) for node in piece.nodes):
            break
        if (field.get("placeholder") and _leads_elsewhere(piece)) or _is_a_row_of_stars(piece):
            break
        lines = (_read_over(field, piece) if side == "above" else read(piece.nodes, without_buttons)).splitlines()
        for line in reversed(lines) if side == "above" else lines:
            found.append(line)
            is_a_state = role_of(field) == "switch" and line.lower() in ("on", "off")
            if not (is_hint(line) or is_a_state):
                return Beside(found, True)
    return Beside(found, False)


def _sides_for(field: Node, branch: Node) -> tuple[str, ...]:
    """A tick box is captioned on its right, unless the boxes around it all follow their captions."""
    if control_of(field) not in TICKS or not branch.parent:
        return "left", "above", "over"
    line = [
        any(map(fields_in, piece.nodes)) for piece in pieces_of(branch.parent) if piece.box.is_level_with(branch.box)
    ]
    sides = ("left", "right") if line and line[-1] and not line[0] else ("right", "left")
    # A form may put every label over its field, a switch's too.
    is_labelled = any(each.tag == "label" and not target_of(each) for each in branch.parent.children)
    texts = texts_in(branch.parent)
    is_captioned = len(texts) == 1 and texts[0].box.is_above(branch.box) and fields_in(branch.parent) == [field]
    return (*sides, "above") if not text_of(branch) and (is_labelled or is_captioned) else sides


def _is_cell_of_a_grid(branch: Node, field: Node) -> bool:
    """In a row of like fields, the words to the left name the row and not the field. So they do before its comment."""
    row = row_of(branch)
    if not row or branch not in row.cells or not (title := column_title(branch)):
        return False
    alike = [each for each in row.elements if is_field(each) and control_of(each) is control_of(field)]
    return len(alike) > 1 or (len(row.cells) > 2 and bool(_REMARKS.match(title)))


@once
def captions_of(field: Node) -> list[str]:
    control = control_of(field)
    start = frame_of(field) if control in TYPED else surface_of(field) or field
    found = [] if start is field or control is Control.COMBO else caption_text(start).splitlines()[:1]
    inner = [each for each in elements_in(start) if each.tag == "label"]
    found += map(caption_text, inner if control is not Control.FILE or len(inner) == 1 else [])
    if (own := field.inside("label")) and caption_text(own) and not _labels_another(own, field):
        return [*found, caption_text(own)]
    for branch in below_page_level(start):
        if not branch.parent or _is_cell_of_a_grid(branch, field):
            break
        for side in _sides_for(field, branch):
            beside = captions_on(side, branch, field)
            found += beside.lines
            if beside.is_settled:
                return found
        if any(not branch.holds(other) and not other.holds(field) for other in fields_in(branch.parent)):
            break
    return found or _caption_below(start, field)


def _caption_below(start: Node, field: Node) -> list[str]:
    """As on a paper form. Under a field that has any other caption, such words are its hint."""
    branch = shell_of(start)
    is_alone = branch.parent and fields_in(branch.parent) == [field] and not accessible_name(field)
    below = captions_on("below", branch, field) if is_alone else None
    return below.lines if below and below.is_settled else []


def shared_caption(field: Node) -> str:
    """A dropdown may stand between a box and its caption, as a country code does before a phone number."""
    if not is_typable(field) or any(map(has_words, captions_of(field))):
        return ""
    before = [each for each in fields_in(field.document.root) if each.box.is_left_of(field.box)]
    first = max(before, key=lambda each: each.box.right, default=None)
    is_prefix = (
        first
        and not is_typable(first)
        and control_of(first) not in TICKS
        and first.box.distance(field.box) < FARTHEST_ABOVE
    )
    return label_of(first) if first and is_prefix else ""


def line_after(tick: Node) -> str:
    """The words beside a tick box may run on past its label, up to the next field."""
    block = next((at for at in below_page_level(tick) if texts_in(at) and at.has(Fact.BLOCK)), None)
    rest = takewhile(lambda node: not is_field(node), tick.document.tree[tick.end : block.end] if block else ())
    return " ".join(node.text for node in rest if not node.tag and node.shown and tick.box.is_left_of(node.box))


@once
def label_of(node: Node) -> str:
    """What a person would call the element."""
    if not control_of(node):
        text = text_of(node)
        return one_line((text if has_words(text) else "") or accessible_name(node) or text or raw_text(node))
    label = next((each for each in labels_of(node) if each.shown), None)
    said = (caption_text(label) if label else "") or accessible_name(node)
    if not said and surface_of(node):
        said = next(filter(has_words, reversed(captions_of(node))), "") or column_title(node)
    return one_line(said).rstrip(":* ")
