"""The kinds of area, and the areas of each kind."""

from __future__ import annotations

from dataclasses import replace

from pacts.discovery.query import lists
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.domain.element import Control, Fit
from pacts.page.collections import header_cell_of
from pacts.page.fields import fields_in
from pacts.page.pagers import pagers_in
from pacts.page.regions import (
    KINDS,
    regions_of,
)
from pacts.page.roles import control_of
from pacts.page.tables import is_table

RECORD_KINDS = ("row", "card")
LIST_KINDS = ("table", "list")
AREA_KINDS = frozenset((*KINDS, *RECORD_KINDS, *LIST_KINDS, "section", "column", "page"))


def of_kind(search: Search, kind: str, place: Place) -> list[Match]:
    if kind in LIST_KINDS:
        return lists.of_kind(search, kind, place)
    regions = regions_of(kind, place.elements, place.is_whole) if kind in KINDS else []
    if kind == "pagination" and not regions:
        regions = [pager.holder for pager in pagers_in(search.page.root) if place.holds(pager.holder)]
    return [area([node], source="name") for node in regions]


def _may_be_a_form(match: Match) -> bool:
    """The link that leads to one asks for nothing, nor does a row with its tick box."""
    fields = [field for root in match.roots for field in fields_in(root)]
    if match.record:
        return any(control_of(field) is not Control.CHECKBOX for field in fields)
    return bool(fields or (match.node.inside("form") and match.fit is Fit.ASKED))


def narrowed_to(search: Search, match: Match, kind: str | None) -> list[Match]:
    """Where a kind is named too ("the Orders table"), the thing of that kind that the title belongs to."""
    if kind in LIST_KINDS:
        around = match.node.closest(is_table) if kind == "table" and match.fit is Fit.ASKED else None
        inside = lists.of_kind(search, kind or "", Place([around] if around else match.roots))
        narrowed = [replace(match, node=each.node, roots=each.roots) for each in inside]
        is_a_columns_title = len(match.roots) == 1 and header_cell_of(match.node)
        return narrowed or ([match] if match.fit >= Fit.USABLE and not is_a_columns_title else [])
    if kind not in KINDS or kind == "menu":
        return [match]
    if kind == "form" and not _may_be_a_form(match):
        return []
    around = match.node.closest(KINDS[kind].is_stated)
    if around and (around is match.node or kind == "dialog" or (match.fit is Fit.ASKED and kind != "form")):
        return [replace(match, node=around, roots=[around])]
    if kind == "dialog":
        found = [each for each in of_kind(search, kind, search.everywhere) if each.node.holds(match.node)]
    else:
        found = of_kind(search, kind, Place(match.roots)) if kind == "frame" else [match]
    return [replace(match, node=each.node, roots=each.roots) for each in found]
