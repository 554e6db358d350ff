"""What lies in, under, near or to one side of a place that has been found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pacts.discovery.query.near import DIRECTIONS, at_the_edge, has_edge, near, toward
from pacts.discovery.query.search import Collect, Match, Place
from pacts.domain.target import Scope
from pacts.page.collections import collections_of, details_of, row_of
from pacts.page.fields import is_field
from pacts.page.geometry import union
from pacts.page.neighbours import is_a_neighbours
from pacts.page.nodes import Node, common_ancestor, elements_in, outermost, texts_in
from pacts.page.roles import is_control, is_picture, role_of
from pacts.page.tables import is_table


def _holder(roots: Sequence[Node]) -> Node:
    return common_ancestor(roots[0], roots[-1])


def _is_a_thing(named: Match) -> bool:
    """What is under a title is in its section. What is under a field, a picture or a table lies below it."""
    node = named.node
    if named.source == "text" and len(named.roots) > 1:
        return False
    is_pictured = not texts_in(node) and any(map(is_picture, elements_in(node)))
    return bool(
        is_control(node)
        or is_pictured
        or is_picture(node)
        or is_table(node)
        or role_of(node) in ("list", "columnheader")
        or (named.source == "name" and bool(collections_of(node)))
    )


def _in_place(relation: str, named: Match, place: Place, collect: Collect) -> list[Match]:
    roots = named.roots or [named.node]
    if relation in DIRECTIONS:
        # The eye goes along a table's row, and stops where it ends.
        row = row_of(named.anchor) if named.anchor and relation in ("left", "right") else None
        place = place.within(row.roots) if row and row.collection.header else place
        found = collect(place)
        beyond = toward(relation, named.anchor.box if named.anchor else union(root.box for root in roots), found)
        return beyond or (at_the_edge(relation, roots, found) if named.roots and not named.record else [])
    if (
        relation == "under"
        and named.source == "name"
        and is_table(named.node)
        and (below := toward("below", named.box, collect(place)))
    ):
        return below
    inside = collect(place.within(roots)) if named.roots or not named.anchor else []
    if named.record and not any(match.is_visible for match in inside) and (details := details_of(named.record)):
        # A button there may be for all the rows that are selected.
        inside = [each for each in collect(place.within([details])) if not is_control(each.node)] or inside
    if relation == "under" and not any(match.is_visible for match in inside) and _is_a_thing(named):
        return toward("below", union(root.box for root in roots), collect(place))
    # A row of boxes has no stated edge, so what lies just outside our guess may still be its own.
    is_settled = any(match.is_visible for match in inside) or (named.record and has_edge(named.record))
    if named.anchor and not (named.roots and is_settled):
        return [
            replace(match, within=match.within or common_ancestor(named.anchor, match.node))
            for match in near(named.anchor, place, collect)
        ]
    return [replace(match, tightness=2, within=match.within or _holder(roots)) for match in inside]


def in_places(scope: Scope, places: list[Match], collect: Collect, place: Place) -> list[Match]:
    # "The list" says only that it is some list; the step's own words must tell which.
    if len(places) > 1 and scope.readings[0].kind == "list" and not scope.readings[0].name:
        places = [replace(places[0], roots=outermost(root for each in places for root in each.roots))]
    is_beside_a_kind = scope.is_beside and any(each.kind for each in scope.readings)
    fields = {each.node for each in places if is_beside_a_kind and each.anchor is each.node and is_field(each.node)}

    def others(inner: Place) -> list[Match]:
        """No field is next to itself. Its caption is next to it, though, and so may its own icon be."""
        return [each for each in collect(inner) if each.node not in fields or each.source == "icon"]

    found = [
        replace(match, picks=match.picks + named.picks)
        for named in places
        for match in _in_place(scope.relation, named, place, others)
        if not (named.anchor and scope.relation in ("near", "in") and is_a_neighbours(match.node, named.anchor))
    ]
    tightest = max((match.tightness for match in found), default=0)
    return [match for match in found if match.tightness == tightest]
