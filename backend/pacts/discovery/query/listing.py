"""All the records that a step names, each with its part. One search serves them all, so the work is linear."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pacts.discovery.query.describe import contents_of, value_in_cell
from pacts.discovery.query.lists import tables_in
from pacts.discovery.query.look import new_search
from pacts.discovery.query.ordinals import countable
from pacts.discovery.query.paging import pager_of
from pacts.discovery.query.scopes import find, within
from pacts.discovery.query.search import Match, Place
from pacts.domain.element import Element, Fit, Grade
from pacts.domain.listing import Listed, Listing
from pacts.domain.record_checks import Records
from pacts.domain.target import Reading, Want
from pacts.page.collections import row_of, with_the_damaged
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.pagers import pagers_in
from pacts.page.record_labels import labels_of
from pacts.page.records import Collection, Record, column_name
from pacts.page.states import checked_of, is_disabled
from pacts.page.text import text_of


def listings(page: Page, records: Records, with_cells: bool = False) -> list[Listing]:
    """One for each list that the words fit."""
    lists = _lists(page, records.things.readings)
    part = records.part.readings if records.part else ()
    if part and not lists:  # a table that has the column holds the things, whatever they are called
        rows = _lists(page, [replace(each, noun="row") for each in records.things.readings if _is_one_noun(each)])
        lists = [
            (each, place) for each, place in rows if each and each[0].collection.header and _parts(page, each, part)
        ]
    return [
        _listing(page, with_the_damaged(each), part, with_cells) if each else _empty(page, place)
        for each, place in lists
    ]


def _is_one_noun(reading: Reading) -> bool:
    return bool(reading.noun and reading.noun.isalpha() and not reading.kind)


def _lists(page: Page, readings: Sequence[Reading]) -> list[tuple[list[Record], Place]]:
    found: list[tuple[list[Record], Place]] = []
    is_of_a_sort = any(reading.noun for reading in readings)
    # The title over some projects, and the link to them, are no project.
    for reading in (each for each in readings if each.kind or not (is_of_a_sort and each.name)):
        search = replace(new_search(page), stops_at_first_place=True)

        def collect(place: Place, reading: Reading = reading) -> list[Match]:
            found.extend((each, place) for each in countable(new_search(page), reading, place))
            return []

        within(search, reading.scopes, search.everywhere, collect)
        if found:
            break
    return list({each[0].node if each else None: (each, place) for each, place in found}.values())


def _empty(page: Page, place: Place) -> Listing:
    """A table has its columns though it has no rows."""
    titles = [title for table in tables_in(new_search(page), place)[:1] for title in _titles(table)]
    return Listing((), tuple(map(column_name, titles)))


def _listing(page: Page, records: list[Record], part: Sequence[Reading], with_cells: bool) -> Listing:
    parts, row = _parts(page, records, part), row_of(records[0].node)
    table = row.collection if row and with_cells else None
    titles = _titles(table) if table else []
    # Where a record has lost its name, its first words are something else, and set otherwise.
    sizes = Counter(record.title.font.size for record in records if record.title)
    title_size = max(sizes, key=lambda size: (sizes[size], size), default=0)
    listed = tuple(
        Listed(
            _whole(record, title_size),
            tuple(parts.get(record, ())),
            () if part else labels_of(record),
            tuple(_cell(record, title) for title in titles),
        )
        for record in records
    )
    pagers = pager_of([root for record in records for root in record.roots], pagers_in(page.root))
    return Listing(listed, tuple(map(column_name, titles)), any(each.has_other_pages for each in pagers))


def _whole(record: Record, title_size: float) -> Element:
    box, contents = record.box, contents_of(Match(record.node, roots=record.roots))
    return replace(
        contents,
        role=contents.role or "listitem",
        label=text_of(record.title) if record.title and record.title.font.size >= title_size else "",
        box=(box.left, box.top, box.width, box.height),
        checked=checked_of(record.node),
        enabled=not is_disabled(record.node),
    )


def _titles(table: Collection) -> list[Node]:
    return [cell for cell in table.header if text_of(cell) and table.column_title(cell) is cell]


def _cell(record: Record, title: Node) -> str:
    return next((value_in_cell(cell) for cell in record.cells if title.box.shares_column(cell.box)), "")


def _parts(page: Page, records: list[Record], readings: Sequence[Reading]) -> dict[Record, list[Element]]:
    """By the first reading that finds any."""
    owners = {root: record for record in records for root in record.roots}
    place, found = Place(owners), dict[Record, list[Element]]()
    starts = [root.index for root in place.roots]
    for reading in readings:
        for match in _best(find(new_search(page), reading, place), reading):
            for piece in _pieces(match):
                if place.holds(piece.node):
                    owner = owners[place.roots[bisect_right(starts, piece.node.index) - 1]]
                    part = replace(
                        contents_of(piece), checked=checked_of(piece.node), enabled=not is_disabled(piece.node)
                    )
                    found.setdefault(owner, []).append(part)
        if found:
            break
    return found


def _best(matches: list[Match], reading: Reading) -> list[Match]:
    """Plain text is no button, and a "Book now" is no "Book" where others are."""
    fitting = [
        each
        for each in matches
        if each.is_visible and (each.fit > Fit.INERT or not reading.kind or reading.want is Want.VALUE)
    ]
    if reading.kind == "cell":
        fitting = [
            each for each in fitting if (row := row_of(each.node)) and row.collection.header and each.node in row.cells
        ]
    return [each for each in fitting if each.grade >= Grade.PART] or fitting


def _pieces(match: Match) -> list[Match]:
    """Things that are alike may have been found as one."""
    is_joined = len(match.roots) > 1 and match.value is None
    return [replace(match, node=root.element, roots=[root]) for root in match.roots] if is_joined else [match]
