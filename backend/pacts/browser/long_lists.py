"""Reads the whole of a list that draws only the rows in view."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace

from pacts.domain.element import Element
from pacts.domain.listing import Listed, Listing
from pacts.domain.problem import Category, Problem, Stopped

MOST_TURNS = 1000
LONGEST_TURN = 3  # seconds, for the rows that a turn asks the server for

Drawn = Callable[[], Awaitable[list[Listing]]]
# Given the first and the last row it goes to the top, and else on. It says how far the list is scrolled, or None at the end.
Turn = Callable[[Element, Element | None], Awaitable[float | None]]


async def read_through(drawn: Drawn, turn: Turn) -> list[Listing]:
    return [await _whole(each, at, drawn, turn) if each.records else each for at, each in enumerate(await drawn())]


async def _whole(listing: Listing, place: int, drawn: Drawn, turn: Turn) -> Listing:
    """Rows are known by how far down the list they are, since their elements are used again and their words may repeat."""
    first = listing.records[0].element
    scrolled = await turn(first, listing.records[-1].element)
    if scrolled is None:
        return listing
    records: list[Listed] = []
    reached = float("-inf")
    for _ in range(MOST_TURNS):
        now = await drawn()
        if place >= len(now):
            raise Stopped(Problem(Category.UNSTABLE, "The list went away while it was being scrolled through."))
        new = [each for each in now[place].records if _middle(each) + scrolled > reached]
        records += new
        reached = max([reached, *(each.element.box[1] + each.element.box[3] + scrolled for each in new)])
        if (scrolled := await turn(first, None)) is None:
            return replace(listing, records=tuple(records))
    summary = f"The list goes on past the limit of {MOST_TURNS} screens, so not all of it can be checked."
    raise Stopped(Problem(Category.SPEC, summary, suggestion="filter it first"))


def _middle(record: Listed) -> float:
    return record.element.box[1] + record.element.box[3] / 2
