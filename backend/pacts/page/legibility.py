"""Whether a person can make out a control. One that can be worked may still be transparent, covered, or lost in its ground."""

from __future__ import annotations

from pacts.domain.element import Control
from pacts.page.editors import sheet_of
from pacts.page.nodes import Node, below_page_level, elements_in, texts_in
from pacts.page.roles import control_of, is_control, is_picture
from pacts.page.snapshot import Fact
from pacts.page.text import raw_text

FARTHEST_FACE = 3  # in ancestors; a widget draws a field's face close to the field


def face_of(field: Node) -> list[Node]:
    """What the page draws in the place of a field that it has made transparent."""
    around = list(below_page_level(field))[1 : FARTHEST_FACE + 1] or [field.parent or field]
    return [
        each
        for each in around[-1].subtree
        if each.shown
        and each is not field
        and each.box.overlaps(field.box)
        and (not each.tag or (each.has(Fact.BOXED | Fact.RULED) and each.box.height < 2 * field.box.height))
    ]


def is_cut_off(node: Node) -> bool:
    """It lies past the end of the window, in a part that has no height, and no scrolling brings its words into view."""
    if node.box.top < node.document.window.bottom - 1 or texts_in(node) or not raw_text(node).strip():
        return False
    return any(at.box.width and not at.box.height for at in below_page_level(node))


def can_be_made_out(node: Node) -> bool:
    if node.extras.get("lidded"):
        return False
    if control_of(node) is Control.TEXT:
        return node.shown or bool(sheet_of(node) or face_of(node))
    if not is_control(node) or texts_in(node) or not any(each.extras.get("blends") for each in node.subtree):
        return True
    return any(each.shown and (is_picture(each) or "generated" in each.extras) for each in elements_in(node))


def shows_its_value(field: Node) -> bool:
    """An editor types in no ink, and draws the same words under them."""
    if not field.extras.get("inkless"):
        return can_be_made_out(field)
    return bool(sheet_of(field)) or any(not each.tag for each in face_of(field))
