"""What a part of the page states. A command and a price that is struck out are seen, and state nothing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from pacts.domain.matching import CUT
from pacts.page.collections import column_title, row_of
from pacts.page.fields import shown_text
from pacts.page.nodes import Node, below_page_level, elements_in, once, texts_in
from pacts.page.roles import is_control, role_of
from pacts.page.snapshot import Fact
from pacts.page.text import text_of
from pacts.page.words import has_words

LONGEST_COMMAND = 4  # words
FEWEST_LETTERS = 5
_HOLDS_A_STATE = ("aria-haspopup", "aria-expanded", "aria-pressed")


def _is_figure(text: Node) -> bool:
    return bool(re.search(r"\d", text.text)) and not re.search(r"[^\W\d]{4}", text.text)


def is_superseded(node: Node) -> bool:
    """A figure that is struck out, with another at its side or right under it; or words, with others in their cell."""
    if not node.extras.get("struck"):
        return False
    if not _is_figure(node):
        row = row_of(node)
        cell = next((each for each in row.cells if each.holds(node)), None) if row and row.title is not node else None
        others = (each for each in texts_in(cell) if not each.closest(is_control)) if cell else ()
        return any(has_words(each.text) and not each.extras.get("struck") for each in others)
    around = takewhile(lambda at: at.box.height <= 5 * node.box.height and role_of(at) != "row", below_page_level(node))
    return any(_is_figure(each) and not each.extras.get("struck") for at in around for each in texts_in(at))


@once
def is_plain_command(node: Node) -> bool:
    """It says what a press would do. A toggle, a label that has just changed and a value in a titled column say what is."""
    if not node.shown or role_of(node) != "button" or any(name in node.attributes for name in _HOLDS_A_STATE):
        return False
    label = text_of(node)
    if "\n" in label or len(label.split()) > LONGEST_COMMAND or re.search(r"[\d:]", label):
        return False
    is_reworded = (
        node.document.acted
        and any(text.has(Fact.TOUCHED) for text in texts_in(node))
        and not node.closest(lambda at: at.has(Fact.ADDED))
    )
    return not is_reworded and column_title(node).lower() in ("", "action", "actions", "options")


def commands_in(roots: Sequence[Node]) -> list[Node]:
    return [node for root in roots for node in elements_in(root)[1:] if is_plain_command(node)]


def stated_text(roots: Sequence[Node], with_fields: bool, leaving_out: Sequence[Node] = ()) -> str:
    return shown_text(roots, with_fields, lambda node: " " if node in leaving_out else _unless_withheld(node))


def _unless_withheld(node: Node) -> str | None:
    """Too little of a line may be in view for anyone to know it by. Of a figure, all must be."""
    if node.extras.get("beheaded") and _is_figure(node):
        return "…"
    letters = round(node.extras.get("share", 1) * len(node.text))
    if letters < len(node.text) and (_is_figure(node) or letters < FEWEST_LETTERS < len(node.text) / 2):
        return f"{node.text[:letters]}…"
    return " " if is_superseded(node) else None


def _as_stated(node: Node) -> str | None:
    if (instead := _unless_withheld(node)) is not None:
        return instead
    if "share" not in node.extras or "seen" in node.extras:
        return None
    cut = node.text.find(" ", int(node.extras["share"] * len(node.text)))
    return f"{node.text[:cut]}{CUT}{node.text[cut + 1 :]}\n" if cut >= 0 else None


def stated_by_page(root: Node) -> str | None:
    """With a mark where a line is cut off. None where the page states all that it shows."""
    is_all_stated = all(_as_stated(node) is None for node in root.subtree if node.extras and not node.tag)
    return None if is_all_stated else shown_text([root], False, _as_stated)
