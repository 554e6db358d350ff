"""The questions that are put to a page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pacts.discovery import tiers
from pacts.discovery.query.describe import describe
from pacts.discovery.query.direct import by_selector
from pacts.discovery.query.fits import fit_of
from pacts.discovery.query.kinds import RECORD_KINDS
from pacts.discovery.query.nouns import GENERIC, OF_ANYTHING, collections_named, says_none
from pacts.discovery.query.ordinals import FILTERS, countable, records_of_a_name
from pacts.discovery.query.scopes import find, within
from pacts.discovery.query.search import Match, Place, Search
from pacts.domain.element import Fit, Grade, Sighting
from pacts.domain.target import Reading
from pacts.page.controls import is_offered
from pacts.page.layers import is_behind
from pacts.page.model import Page
from pacts.page.records import Record
from pacts.page.words import singular, words_of
from pacts.ports import Count

MOST_DESCRIBED = 40
MOST_SET_ASIDE = 4
MOST_SURVEYED = 1500


@dataclass(frozen=True, slots=True)
class Finding:
    """A match with what led to it, which the press is checked against."""

    page: Page
    match: Match
    reading: Reading | None = None


def new_search(page: Page) -> Search:
    return Search(page, frozenset(tier.strategy for tier in tiers.CHAIN))


def _outside_scope(search: Search, reading: Reading) -> Iterator[tuple[Match, str]]:
    if reading.name and reading.scopes and not reading.ordinal and not search.missing_scope:
        scope = reading.scopes[0]
        place = f"{'next to' if scope.relation == 'near' else scope.relation} {scope.text}"
        for match in find(new_search(search.page), replace(reading, scopes=()), search.everywhere):
            yield from [(match, f"is not {place}")] if match.is_strong else ()


def _gathered(
    page: Page, readings: Sequence[Reading], is_last_resort: bool, trusts_drawings: bool = False
) -> tuple[list[Search], list[tuple[int, Match]]]:
    searches = [
        replace(
            new_search(page),
            is_last_resort=is_last_resort,
            tells_of_records=is_last_resort,
            trusts_drawings=trusts_drawings,
        )
        for _ in readings
    ]
    return searches, [
        (index, match)
        for index, (search, reading) in enumerate(zip(searches, readings, strict=True))
        for match in find(search, reading, search.everywhere)
    ]


def _settles_it(match: Match) -> bool:
    """What has the very name is what is meant, though it be hidden."""
    return match.fit > Fit.INERT and (match.is_visible or match.grade >= Grade.PART)


def look(page: Page, readings: Sequence[Reading]) -> tuple[Sighting, list[Finding]]:
    """Every element that some reading could mean."""
    searches, pool = _gathered(page, readings, is_last_resort=False)
    if not any(_settles_it(match) for _, match in pool):
        searches, pool = _gathered(page, readings, is_last_resort=True)
    if page.has_drawings and not any(_settles_it(match) for _, match in pool):
        searches, pool = _gathered(page, readings, is_last_resort=True, trusts_drawings=True)

    def strength(found: tuple[int, Match]) -> tuple[int, ...]:
        match = found[1]
        return match.is_visible, not is_behind(match.node), match.grade >= Grade.PART, match.fit, match.grade

    # The strongest come first, so a cut list still holds the winner and whatever ties with it.
    kept = sorted(pool, key=strength, reverse=True)[:MOST_DESCRIBED]
    missing = [search.missing_scope for search, reading in zip(searches, readings, strict=True) if reading.scopes]
    sighting = Sighting(
        tuple(describe(match, index) for index, match in kept),
        next((search.counted for search in searches if search.counted is not None), None),
        missing[-1] if missing and all(missing) else None,
        () if any(match.is_visible for _, match in kept) else _set_aside(searches, readings),
    )
    return sighting, [Finding(page, match, readings[index]) for index, match in kept]


def _set_aside(searches: Sequence[Search], readings: Sequence[Reading]) -> tuple[str, ...]:
    pairs = zip(searches, readings, strict=True)
    near = [each for search, reading in pairs for each in search.set_aside or _outside_scope(search, reading)]
    return tuple(dict.fromkeys(f"{describe(match)} {lack}" for match, lack in near[:MOST_SET_ASIDE]))


def _count(page: Page, reading: Reading) -> Count:
    search = replace(new_search(page), stops_at_first_place=True, tells_of_records=True)
    sizes, places = list[int](), list[Place]()
    passes = FILTERS[reading.ordinal.only if reading.ordinal else None]

    def tally(lists: list[list[Record]]) -> None:
        sizes.extend(sum(passes(item.node) for item in items) for items in lists)

    def collect(place: Place) -> list[Match]:
        places.append(place)
        if reading.selector:
            sizes.append(sum(node.shown and passes(node) for node in by_selector(search, reading.selector, place)))
        else:
            tally(countable(search, reading, place))
        return []

    def collect_of_a_name(place: Place) -> list[Match]:
        tally(records_of_a_name(search, replace(reading, scopes=reading.scopes[:1]), place))
        return []

    within(replace(search), reading.scopes[1:], search.everywhere, collect_of_a_name)
    if sizes:
        return Count(tuple(sizes), True, False)
    within(search, reading.scopes, search.everywhere, collect)
    # "No orders" must not hold merely because we failed to see that a list holds orders.
    nouns = list(map(singular, words_of(reading.noun or "")))
    lists = (each for place in places if nouns and not sizes for each in collections_named(search, ["item"], place))
    is_doubtful = any(len(each.records) > 1 for each in lists) and not says_none(search, nouns)
    is_particular = (
        bool(nouns) and not reading.scopes and {*GENERIC, *OF_ANYTHING, *RECORD_KINDS}.isdisjoint(nouns[-1:])
    )
    counted = collections_named(search, nouns, search.everywhere) if is_particular and any(sizes) else []
    is_guessed = bool(counted) and not any(each.naming for each in counted)
    is_another = is_guessed and all(each.is_titled_otherwise for each in counted)
    return Count(tuple(sizes), bool(places), is_doubtful or is_another, is_guessed)


def count(page: Page, readings: Sequence[Reading]) -> Count:
    """By the first reading that finds anything to count."""
    counts, is_of_a_sort = [], any(reading.noun for reading in readings)
    for reading in readings:
        # The title over some projects, and the link to them, are no project.
        if is_of_a_sort and reading.name and not reading.kind:
            is_of_rows = any(each.kind == "table" for scope in reading.scopes for each in scope.readings)
            if not (is_of_rows and reading.name.islower()) and (counted := _count(page, reading)).sizes > (1,):
                return counted
            continue
        counts.append(_count(page, reading))
        if counts[-1].sizes:
            return counts[-1]
    return Count((), any(each.scope_found for each in counts), any(each.doubtful for each in counts))


def survey(page: Page, reading: Reading) -> list[Finding]:
    """Every control in the reading's scope that could serve its purpose. A page with too many gives none: a part proves nothing."""
    search, loose = new_search(page), replace(reading, kind=None)

    def collect(place: Place) -> list[Match]:
        return [
            Match(node, source="memory")
            for node in place.elements
            if is_offered(node) and fit_of(node, loose) > Fit.INERT
        ]

    matches = within(search, reading.scopes, search.everywhere, collect)
    return [Finding(page, match, reading) for match in matches] if len(matches) <= MOST_SURVEYED else []
