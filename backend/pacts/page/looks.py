"""Whether two parts of a page look like two of a kind. Repetition is how a person tells the records of a list."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import NamedTuple

from pacts.page.nodes import Node, once, outermost, texts_in, wrappings
from pacts.page.roles import control_of, is_control, is_heading, is_picture, role_of
from pacts.page.snapshot import Fact

MOST_COMPARED = 150  # nodes, from the start of each part
MOST_UNEVEN = 3  # how many times taller one part may be, unless both are made of the same things


class Mark(NamedTuple):
    """One thing that is seen in a part."""

    sort: str  # text, heading, link, button, picture, or a kind of field
    size: int = 0
    is_bold: bool = False


@once
def mark_of(node: Node) -> Mark | None:
    if not node.shown:
        return None
    if node.tag:
        if control_of(node):
            return Mark(control_of(node))
        if is_picture(node) or (is_control(node) and not texts_in(node)):
            return Mark("picture" if not node.closest(is_control) or role_of(node) == "img" else "button")
        return None
    if node.has(Fact.ICON_FONT):
        return Mark("picture")
    holder = node.closest(lambda at: is_control(at) or is_heading(at))
    role = role_of(holder) if holder else ""
    sort = role if role in ("link", "heading") else "button" if role == "button" else "text"
    return Mark(sort, round(node.font.size), node.font.is_bold)


@once
def marks_in(node: Node) -> list[Mark]:
    nodes = node.document.tree[node.index : min(node.end, node.index + MOST_COMPARED)]
    return [mark for each in nodes if (mark := mark_of(each))]


def _lead(marks: list[Mark]) -> Mark:
    return next((mark for mark in marks if mark.size), marks[0])


def is_framed(node: Node) -> bool:
    return any(at.has(Fact.BOXED) for at in wrappings(node))


def are_alike(one: Node, other: Node) -> bool:
    mine, theirs = marks_in(one), marks_in(other)
    a, b = one.box, other.box
    if not mine or not theirs:
        return not mine and not theirs and a.area > 0 and (a.width, a.height) == (b.width, b.height)
    is_inline = not one.has(Fact.BLOCK) and not other.has(Fact.BLOCK)
    if not (is_inline or a.lines_up(b) or a.is_level_with(b) or abs(a.width - b.width) <= 2 or a.height == b.height):
        return False
    if set(mine) == set(theirs):
        return max(len(mine), len(theirs)) <= 2 * MOST_UNEVEN * min(len(mine), len(theirs))
    if max(a.height, b.height) > MOST_UNEVEN * min(a.height, b.height):
        return False
    if _lead(mine) == _lead(theirs):
        return _overlap(set(mine), set(theirs)) >= 0.5
    # An unread mail is bold, and a record that cannot be opened has no link.
    is_same_size = _lead(mine).size == _lead(theirs).size and min(len(mine), len(theirs)) > 1
    return is_same_size and _overlap({mark[:2] for mark in mine}, {mark[:2] for mark in theirs}) >= 0.75


def _overlap(mine: Set[object], theirs: Set[object]) -> float:
    """A record may lack what the others have, but has little that they lack."""
    shared = len(mine & theirs)
    return (shared / min(len(mine), len(theirs)) + 2 * shared / max(len(mine), len(theirs))) / 3


def is_rich(node: Node) -> bool:
    """It has a title and something more."""
    marks = marks_in(node)
    return sum(bool(mark.size) for mark in marks) + any(mark.sort == "picture" for mark in marks) >= 2


def echoes(text: Node, other: Node) -> bool:
    """Whether the other part begins with words that are set as this text is."""
    mine, theirs = next(iter(texts_in(text)), None), next(iter(texts_in(other)), None)
    if not mine or not theirs:
        return False
    return mine.element.tag == theirs.element.tag and mark_of(mine) == mark_of(theirs) and mine.font == theirs.font


def is_damaged_copy(part: Node, whole: Node) -> bool:
    """It has the other's shape, and some of what the other has. A tile that only offers to add one has none of that."""
    if part.tag != whole.tag or abs(part.box.width - whole.box.width) > 2 or is_framed(part) != is_framed(whole):
        return False
    shared = {mark for mark in marks_in(part) if mark.size and mark.sort != "button"} & set(marks_in(whole))
    return len(shared) > 1 or (
        bool(shared) and (is_framed(part) or (echoes(part, whole) and _lead(marks_in(part)).is_bold))
    )


def lone_cards(nodes: Sequence[Node]) -> list[Node]:
    """One with no others beside it: a small drawn box that opens with a heading."""

    def is_one(node: Node) -> bool:
        texts = texts_in(node) if node.shown and node.has(Fact.BOXED) else []
        return len(texts) > 1 and bool(texts[0].closest(is_heading)) and node.box.area < node.document.window.area / 2

    return outermost(filter(is_one, nodes))
