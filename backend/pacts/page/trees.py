"""The branches of a tree."""

from __future__ import annotations

from pacts.page.nodes import Node, elements_in, texts_in
from pacts.page.roles import role_of
from pacts.page.words import has_words


def branch_of_name(node: Node) -> Node | None:
    """The branch that the node is, or is in the first line of."""
    branch = node.closest(lambda at: role_of(at) == "treeitem" or (role_of(at) == "row" and at.get("aria-expanded")))
    name = next(iter(texts_in(branch)), None) if branch else None
    return branch if name and (branch is node or node.box.is_level_with(name.box)) else None


def rows_under(branch: Node) -> bool:
    """Whether its children are shown: within it, or set in on the lines after it."""
    tree = branch.closest(lambda at: role_of(at) in ("tree", "treegrid")) or branch.parent or branch
    rows = (each for each in elements_in(tree) if role_of(each) == role_of(branch) and each.index > branch.index)
    following = next((row for row in rows if texts_in(row)), None)
    return following is not None and (branch.holds(following) or _indent(following) > _indent(branch))


def _indent(row: Node) -> int:
    return next((text.box.left for text in texts_in(row) if has_words(text.text)), row.box.left)
