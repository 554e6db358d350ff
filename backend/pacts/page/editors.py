"""Editors of rich text and of code, which draw their text themselves and keep their <textarea> out of sight."""

from __future__ import annotations

from itertools import pairwise

from pacts.page.nodes import WIDEST_KERNING, Node, below_page_level, elements_in, once, siblings_of, texts_in
from pacts.page.snapshot import Fact
from pacts.page.text import read

NARROWEST_EDITOR = 100
WIDEST_CARET = 12


@once
def sheet_of(node: Node) -> Node | None:
    """The box in which a code editor draws its lines. Its <textarea> only takes the keys, unseen, at the caret."""
    if node.tag != "textarea" or not node.has(Fact.RENDERED) or not node.has(Fact.FLOATING) or not node.parent:
        return None
    if (node.shown and node.box.width > WIDEST_CARET) or node.get("tabindex") == "-1":
        return None
    sheet = next((at for at in below_page_level(node.parent) if at.shown and at.box.width >= NARROWEST_EDITOR), None)
    if not sheet or not sheet.has(Fact.BOXED) or not sheet.box.left <= node.box.left < sheet.box.right:
        return None
    # A trap for robots lies in a form, with a label or other fields.
    return None if any(each.tag in ("label", "input", "select") and each.shown for each in sheet.subtree) else sheet


def is_editor(node: Node) -> bool:
    return node.has(Fact.EDITABLE) or sheet_of(node) is not None


def stand_in_for(field: Node) -> Node | None:
    """The editor that is drawn in the place of a hidden <textarea>, which it keeps up to date."""
    if field.tag != "textarea" or field.shown or sheet_of(field):
        return None
    before, after = ([each for each in side if each.tag and each.shown] for side in siblings_of(field))
    for beside in (*after[:2], *before[-1:]):
        if editor := next(
            (each for each in elements_in(beside) if is_editor(each) and (each.shown or sheet_of(each))), None
        ):
            return editor
    return None


def _line_numbers(sheet: Node, caret: Node) -> set[Node]:
    """Figures that count up in a margin of their own."""
    texts = texts_in(sheet)
    margin = min((text.box.left for text in texts if not text.text.strip().isdecimal()), default=caret.box.left)
    figures = [text for text in texts if text.text.strip().isdecimal() and text.box.right < margin - WIDEST_KERNING]
    first = min((text.box.right for text in figures), default=0)
    figures = [text for text in figures if text.box.right <= first + WIDEST_KERNING]
    return set(figures) if all(int(b.text) > int(a.text) for a, b in pairwise(figures)) else set()


def drawn_text(caret: Node, sheet: Node) -> str:
    numbers = _line_numbers(sheet, caret)
    return read([sheet], lambda node: "" if node is caret or node in numbers else None).strip()
