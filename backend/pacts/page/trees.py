"""The branches of a tree."""

from __future__ import annotations

import re
from itertools import takewhile

from pacts.page.icons import icon_names
from pacts.page.nodes import Node, below_page_level, elements_in, texts_in
from pacts.page.roles import is_listening, role_of
from pacts.page.words import has_words

TALLEST_ROW = 48
_ARROW = re.compile(r"chevron|caret|angle|triangle|expand|collapse|switcher|toggler|[▸▶►▾▼›]")


def branch_of_name(node: Node) -> Node | None:
    """The branch that the node is, or is in the first line of."""
    branch = node.closest(lambda at: role_of(at) == "treeitem" or (role_of(at) == "row" and at.get("aria-expanded")))
    name = next(iter(texts_in(branch)), None) if branch else None
    return branch if name and (branch is node or node.box.is_level_with(name.box)) else None


def arrow_before(name: Node) -> Node | None:
    """In a tree with no roles, the arrow is a button of its own just before the name."""
    text = next(iter(texts_in(name)), None)
    if not text:
        return None
    line = list(takewhile(lambda at: at.box.height <= TALLEST_ROW, below_page_level(name)))
    before = (each for holder in line[-1:] for each in elements_in(holder) if each.box.is_left_of(text.box))
    near = (each for each in before if each.shown and each.box.distance(text.box) < TALLEST_ROW and is_listening(each))
    return next((each for each in near if any(map(_ARROW.search, icon_names(each)))), None)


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
