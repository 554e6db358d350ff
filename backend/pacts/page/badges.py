"""A word or a figure in a small box of its own, which tells a state and does nothing."""

from __future__ import annotations

from collections.abc import Iterable

from pacts.page.nodes import Node, outermost, texts_in
from pacts.page.records import CELL_ROLES
from pacts.page.roles import control_of, is_clickable, role_of
from pacts.page.snapshot import Fact

TALLEST_BADGE, WIDEST_BADGE = 32, 180  # pixels
MOST_WORDS = 3


def _is_badge(node: Node) -> bool:
    is_small = node.box.height <= TALLEST_BADGE and node.box.width <= WIDEST_BADGE
    if not (node.shown and node.has(Fact.BOXED) and is_small) or is_clickable(node) or control_of(node):
        return False
    texts = texts_in(node)
    return len(texts) == 1 and len(texts[0].text.split()) <= MOST_WORDS and role_of(node) not in CELL_ROLES


def badges_among(nodes: Iterable[Node]) -> list[Node]:
    return outermost(filter(_is_badge, nodes))
