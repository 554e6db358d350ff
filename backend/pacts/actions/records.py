"""The records that a check ranges over, each with the part that it is about."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from pacts.actions.check_waiting import failed
from pacts.actions.context import ActionContext
from pacts.actions.element_checks import NO_VALUE
from pacts.actions.moments import DATE
from pacts.domain.element import Element
from pacts.domain.listing import Listed, Listing
from pacts.domain.problem import Category, Problem
from pacts.domain.record_checks import OnRecords, Records
from pacts.page.words import CURRENCY, one_line, singular

_MONEY = re.compile(
    rf"-?(?:[{CURRENCY}]|Rs\.?|USD|EUR|GBP) ?\d(?:[\d.,]*\d)?|-?\d(?:[\d., ]*\d)? ?(?:[{CURRENCY}]|USD|EUR|GBP)"
)
# A person knows these by their look, on a card that gives them no caption.
_BY_LOOK: dict[str, Callable[[Element], list[str]]] = {
    "price": lambda record: _MONEY.findall(record.value),
    "date": lambda record: [found[0] for found in DATE.finditer(record.value)],
    "name": lambda record: (
        [record.label] if re.search(r"[^\W\d]{2}", record.label) and not NO_VALUE.fullmatch(record.label) else []
    ),
}
_BY_LOOK |= {"cost": _BY_LOOK["price"], "title": _BY_LOOK["name"]}


async def lists_of(context: ActionContext, check: OnRecords) -> tuple[Records, list[Listing]] | Problem:
    """By the first of the check's ways that the page has. Where no record has the part, those that lack it."""
    lacking: tuple[Records, list[Listing]] | None = None
    for way in check.ways:
        lists = [each for each in await context.page.reader.listings(way) if each.records]
        having = list(filter(_has_parts, (_by_look(each, way) for each in lists)))
        if having or (lists and not way.part):
            return way, having or lists
        # Words that may name the records themselves do not name the rows of whatever list there is.
        lacking = lacking or ((way, lists) if lists and check.ways[-1].part else None)
    things = check.ways[-1].things.text
    return lacking or failed(f"The page has no {things}, so nothing can be said of them all.", f"some {things}", "none")


async def one_list(context: ActionContext, check: OnRecords) -> tuple[Records, Listing] | Problem:
    found = await lists_of(context, check)
    if isinstance(found, Problem):
        return found
    way, lists = found
    return (way, lists[0]) if len(lists) == 1 else several_lists(way.things.text, lists)


def several_lists(things: str, lists: list[Listing]) -> Problem:
    starts = " and ".join(f'"{name_of(each.records[0])}"' for each in lists if each.records)
    summary = f"More than one list fits {things}; they begin with {starts}."
    return Problem(Category.AMBIGUOUS, summary, gate="unique", suggestion="say which table or section is meant")


def _has_parts(listing: Listing) -> bool:
    return any(record.parts for record in listing.records)


def _by_look(listing: Listing, way: Records) -> Listing:
    readings = way.part.readings if way.part else ()
    names = (
        singular(re.sub(r" (label|tag)$", "", (each.name or "").lower())) for each in readings if each.kind != "cell"
    )
    find = next((_BY_LOOK[name] for name in names if name in _BY_LOOK), None)
    if not find or 2 * sum(bool(record.parts) for record in listing.records) >= len(listing.records):
        return listing

    def with_parts(record: Listed) -> Listed:
        own = record.element
        return replace(
            record, parts=tuple(Element(own.id, value=each, language=own.language) for each in dict.fromkeys(find(own)))
        )

    return replace(listing, records=tuple(map(with_parts, listing.records)))


def name_of(record: Listed) -> str:
    return one_line(record.element.label or record.element.value, 60)


def called(record: Listed, at: int, listing: Listing) -> str:
    return f'"{name_of(record)}" (number {at + 1} of {len(listing.records)})'


def values_of(way: Records, listing: Listing) -> list[str] | Problem:
    """One for each record: its part's, or else its name."""
    if not way.part:
        return [record.element.label or record.element.value for record in listing.records]
    if not _has_parts(listing):
        return Problem(Category.MISSING, f"The {way.things.text} have no {way.part.text}.")
    for at, record in enumerate(listing.records):
        if len(values := {part.value for part in record.parts}) != 1:
            has = f"more than one {way.part.text}: {', '.join(sorted(values))}" if values else f"no {way.part.text}"
            return failed(f"{called(record, at, listing)} has {has}.")
    return [record.parts[0].value for record in listing.records]


def extent_of(lists: list[Listing]) -> str:
    size = sum(len(each.records) for each in lists)
    return (
        f"{size} on this page; the list has other pages" if any(each.has_other_pages for each in lists) else str(size)
    )
