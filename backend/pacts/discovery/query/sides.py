"""Places on the screen that a step names: "at the top right". They bind, also where there is one match."""

from __future__ import annotations

import re
from collections.abc import Callable

from pacts.discovery.query.search import Match, Search
from pacts.page.fields import fields_in
from pacts.page.geometry import Box, union
from pacts.page.layers import layer_of
from pacts.page.nodes import Node, texts_in
from pacts.page.records import Record
from pacts.page.roles import control_of, role_of

SAME_EDGE = 24  # pixels
STANDS_APART = 100
_REACH: dict[str, Callable[[Box], int]] = {
    "top": lambda box: -box.top,
    "bottom": lambda box: box.bottom,
    "left": lambda box: -box.left,
    "right": lambda box: box.right,
}


def _fellows(search: Search, node: Node) -> list[Box]:
    """The things of its sort that stand on its line."""
    alike = (
        each for each in search.page.controls if (control_of(each), role_of(each)) == (control_of(node), role_of(node))
    )
    return [each.box for each in alike if each is not node and each.box.is_level_with(node.box)]


def _is_opposite(search: Search, match: Match, edge: str) -> bool:
    """It is plainly on the other side: of its fellows, or else of all that there is to see."""
    box, reach = match.box, _REACH[edge]
    around = layer_of(match.node) or match.within or match.node.document.root
    if match.roots:
        around = match.node.document.root
    whole = union(each.box for each in (*texts_in(around), *fields_in(around), match.node))
    if edge in ("left", "right"):
        fellows, window = _fellows(search, match.node), match.node.document.window
        middle = (box.left + box.right) / 2 - window.left
        is_on_that_side = (middle > window.width * 0.6) if edge == "right" else (middle < window.width * 0.15)
        if match.roots and (middle < window.width * 0.15 if edge == "right" else middle > window.width * 0.85):
            return True
        if fellows:
            return all(reach(other) > reach(box) for other in fellows) and not (
                is_on_that_side and not control_of(match.node)
            )
        return reach(whole) - reach(box) > 0.55 * whole.width
    return reach(whole) - reach(box) > max(0.6 * whole.height, 4 * SAME_EDGE)


def on_side(search: Search, side: str, matches: list[Match]) -> list[Match]:
    """Of equally good matches, those nearest to the edges that the step names."""
    for edge in re.split("[ -]", side):
        most = max((_REACH[edge](match.box) for match in matches), default=0)
        nearest = [match for match in matches if _REACH[edge](match.box) > most - SAME_EDGE]
        # Among several of one name, the step only says which.
        wrong = [match for match in nearest if len(nearest) == len(matches) and _is_opposite(search, match, edge)]
        search.set_aside += [(match, f"is not at the {edge}") for match in wrong]
        matches = [match for match in nearest if match not in wrong]
    return matches


def cluster_at(side: str, items: list[Record]) -> list[Record]:
    """ "The second link on the right" is counted among those that stand apart on that side."""
    for edge in re.split("[ -]", side):
        reach, cluster, inner = _REACH[edge], set(), None
        for item in sorted(items, key=lambda each: -reach(each.box)):
            if inner is not None and inner - reach(item.box) > STANDS_APART:
                break
            cluster.add(item)
            own = reach(item.box) - (item.box.width if edge in ("left", "right") else item.box.height)
            inner = own if inner is None else min(inner, own)
        items = [item for item in items if item in cluster]
    return items
