"""The branches of a tree."""

from __future__ import annotations

import re
from itertools import takewhile

from pacts.page.collections import row_of
from pacts.page.icons import icon_names
from pacts.page.looks import echoes
from pacts.page.nodes import Node, below_page_level, elements_in, texts_in
from pacts.page.roles import control_of, is_clickable, is_control, is_listening, role_of
from pacts.page.sections import LEAST_INDENT
from pacts.page.text import text_of
from pacts.page.words import has_words, tidy

TALLEST_ROW = 48
_SIGNS = {"+": False, "[+]": False, "⊞": False, "-": True, "[-]": True, "⊟": True}
_ARROW = re.compile(r"chevron|caret|angle|triangle|expand|collapse|switcher|toggler|twisty|[▸▶►▾▼›]")


def branch_of_name(node: Node) -> Node | None:
    """The branch that the node is, or is in the first line of."""
    branch = node.closest(lambda at: role_of(at) == "treeitem" or (role_of(at) == "row" and at.get("aria-expanded")))
    name = next(iter(texts_in(branch)), None) if branch else None
    return branch if name and (branch is node or node.box.is_level_with(name.box)) else None


def _is_an_arrow(node: Node) -> bool:
    """A switch is called a toggle too, and is wide or says that it is on or off."""
    names = icon_names(node)
    is_a_switch = node.box.width > 1.4 * node.box.height or any(
        re.search(r"\b(?:on|off|switch)\b", each) for each in names
    )
    return any(_ARROW.search(each) or ("toggle" in each and not is_a_switch) for each in names)


def points_at_its_name(arrow: Node) -> bool:
    return any(re.search(r"[▸▶►›]|right|collapsed|closed", each) for each in (*icon_names(arrow), text_of(arrow)))


def open_by_its_sign(name: Node) -> bool | None:
    """A plus at one end of a title opens it, and a minus closes it. In a row it is a value, and on a button a command."""
    title = name.closest(is_clickable) or name
    is_plain = sum(has_words(each.text) for each in texts_in(title)) == 1 and not row_of(title)
    if not is_plain or any(map(is_control, elements_in(title)[1:])):
        return None
    drawn = (each.extras.get("generated", "") for each in elements_in(title) if each.shown)
    words = text_of(title).split()
    signs = {_SIGNS[each] for each in (*words[:1], *words[-1:], *map(tidy, drawn)) if each in _SIGNS}
    return signs.pop() if len(signs) == 1 else None


def arrow_before(name: Node) -> Node | None:
    """In a tree with no roles, the arrow is a button of its own just before the name."""
    text = next(iter(texts_in(name)), None)
    if not text:
        return None
    line = list(takewhile(lambda at: at.box.height <= TALLEST_ROW, below_page_level(name)))
    before = (each for holder in line[-1:] for each in elements_in(holder) if each.box.is_left_of(text.box))
    near = [each for each in before if each.shown and each.box.distance(text.box) < TALLEST_ROW]
    arrows = [each for each in near if not control_of(each) and _is_an_arrow(each)]
    # The row may hear the clicks on its arrow, and tell them from those on its name.
    return next(filter(is_listening, arrows), None) or next(
        (each for each in arrows if each.closest(is_clickable)), None
    )


def has_rows_set_in(name: Node) -> bool:
    """In a tree with no roles, an open branch is followed by a name like its own, further in."""
    text = next(iter(texts_in(name)), None)
    if not text:
        return False
    later = (each for each in texts_in(name.document.root) if each.index > text.index and text.box.is_above(each.box))
    following = next((each for each in later if has_words(each.text)), None)
    if not following or not echoes(text, following):
        return False
    return text.box.distance(following.box) < TALLEST_ROW and following.box.left - text.box.left >= LEAST_INDENT


def rows_under(branch: Node) -> bool:
    """Whether its children are shown: within it, or set in on the lines after it."""
    if any(role_of(each) == "group" and texts_in(each) for each in elements_in(branch)):
        return True
    tree = branch.closest(lambda at: role_of(at) in ("tree", "treegrid")) or branch.parent or branch
    rows = (each for each in elements_in(tree) if role_of(each) == role_of(branch) and each.index > branch.index)
    following = next((row for row in rows if texts_in(row)), None)
    return following is not None and (branch.holds(following) or _indent(following) > _indent(branch))


def _indent(row: Node) -> int:
    return next((text.box.left for text in texts_in(row) if has_words(text.text)), row.box.left)
