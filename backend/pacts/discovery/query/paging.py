"""The button for "the next page" or "page 3", in the pager that goes with a list."""

from __future__ import annotations

from collections.abc import Sequence

from pacts.discovery.query.search import Match, Place
from pacts.domain.element import Grade
from pacts.page.geometry import union
from pacts.page.nodes import Node
from pacts.page.pagers import Pager, pagers_in

FARTHEST_PAGER = 120  # pixels from its list


def page_buttons(turn: str, place: Place, lists: Sequence[Sequence[Node]] | None) -> list[Match]:
    """`lists` are those that the step names, if it names any."""
    pagers = [
        pager for root in place.roots[:1] for pager in pagers_in(root.document.tree[0]) if place.holds(pager.holder)
    ]
    if lists is not None:
        pagers = [pager for roots in lists for pager in pager_of(roots, pagers)]
    return [Match(button, Grade.LOOSE, source="icon") for pager in pagers if (button := pager.button_for(turn))]


def pager_of(roots: Sequence[Node], pagers: list[Pager]) -> list[Pager]:
    """A pager is under its list, or else over it."""
    box = union(root.box for root in roots)
    near = [
        each
        for each in pagers
        if each.holder.box.shared_width(box) > 0 and each.holder.box.distance(box) < FARTHEST_PAGER
    ]
    return sorted(near, key=lambda each: (each.holder.box.top < box.top, each.holder.box.distance(box)))[:1]
