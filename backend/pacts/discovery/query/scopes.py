"""Narrows a search to the places that its scopes name. Every place that the words could mean is tried."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from pacts.discovery.query.anchors import anchors_for, best_anchors, is_at_the_other_end
from pacts.discovery.query.areas import areas
from pacts.discovery.query.crossings import at_the_crossing
from pacts.discovery.query.direct import direct
from pacts.discovery.query.fits import drawn_tab
from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.informal import informal
from pacts.discovery.query.kinds import AREA_KINDS, LIST_KINDS, of_kind
from pacts.discovery.query.lists import branches_called, holding, tables_in, with_its_bars
from pacts.discovery.query.near import DIRECTIONS
from pacts.discovery.query.ordinals import by_ordinal, opener_of, records_of_a_name
from pacts.discovery.query.paging import page_buttons
from pacts.discovery.query.relations import in_places
from pacts.discovery.query.search import Collect, Match, Place, Search, area
from pacts.discovery.query.sides import on_side
from pacts.discovery.query.sorts import is_of_another_sort, is_of_its_sort
from pacts.discovery.query.titles import is_page_about
from pacts.discovery.query.told_records import told_records
from pacts.discovery.query.unnamed_places import BY_THEIR_LOOK, columns_on
from pacts.domain.element import Fit, Grade
from pacts.domain.target import Ordinal, Reading, Scope, Want
from pacts.page.collections import column_title, row_of
from pacts.page.geometry import union
from pacts.page.icons import is_icon_only
from pacts.page.layers import is_behind, is_new, layer_of
from pacts.page.names import accessible_name
from pacts.page.neighbours import is_in_another_column
from pacts.page.nodes import Node
from pacts.page.pagers import turn_in
from pacts.page.regions import KINDS, bars_at_the_top, is_chrome, is_navigation, main_headings, title_bands
from pacts.page.roles import is_control
from pacts.page.text import is_stated_title, text_of
from pacts.page.topics import names_one
from pacts.page.words import singular, words_of

_WAYS = {"below": 1, "under": 1, "right": 1, "above": -1, "left": -1}  # "after" is read as right
# Where there is one of these, the word before it goes without saying.
_SAID_IN_FULL = {"editor toolbar": "toolbar", "formatting toolbar": "toolbar", "chart legend": "legend"}
_A_PARTY = re.compile(r"[a-z ]+ (from|to) \S.*")
_POPS_UP = re.compile(r"(context|right-click|pop-?up) menu", re.I)


def strongest(matches: list[Match]) -> list[Match]:
    def rank(match: Match) -> tuple[int, ...]:
        return not is_behind(match.node), match.grade >= Grade.PART, match.fit, min(match.grade, Grade.DECORATED)

    visible = [match for match in matches if match.is_visible]
    top = max(map(rank, visible), default=())
    return [match for match in visible if rank(match) == top]


def _as_anchors(search: Search, reading: Reading, place: Place) -> list[Match]:
    if reading.kind or reading.selector:
        kinded = [replace(match, anchor=match.node) for match in find(search, replace(reading, want=Want.ANY), place)]
        # Of several fields of one name, it is the one that was just filled in.
        kinded = [each for each in kinded if each.node is each.node.document.node("last_edited")] or kinded
        # What a person takes for a heading need not be marked as one.
        if reading.kind != "heading" or not reading.name or any(match.is_visible for match in kinded):
            return kinded

    def texts(inner: Place) -> list[Match]:
        anchors = best_anchors(anchors_for(search, Phrase(reading.name or ""), inner, reading.partial))
        return [
            Match(node.element, grade, Fit.USABLE, surface=node, anchor=node)
            for node, grade in anchors
            if is_of_its_sort(node, replace(reading, want=Want.AREA))
        ]

    found = within(search, reading.scopes, place, texts)
    if found or not reading.name:
        return found
    # A field with no caption is known by its placeholder, and a part of the page by what it holds.
    fields = (match for want in (Want.FIELD, Want.TOGGLE) for match in find(search, replace(reading, want=want), place))
    controls = [replace(match, anchor=match.node) for match in fields]
    return controls or find(search, replace(reading, want=Want.AREA), place)


def _places_by(search: Search, scope: Scope, reading: Reading, place: Place) -> list[Match]:
    is_area = scope.relation in ("in", "under") or reading.ordinal or reading.kind in AREA_KINDS
    found = find(search, replace(reading, want=Want.AREA), place) if is_area else _as_anchors(search, reading, place)
    if scope.text.lower().startswith("list of "):  # a link to some things does not make the navigation their list
        found = [match for match in found if not is_navigation(match.node) or match.source == "name"]
    if reading.name and (noun := re.fullmatch(rf"{re.escape(reading.name)}(?:['’]s)? ([a-z]+)", scope.text)):
        found = [match for match in found if not is_of_another_sort(match.node, noun[1])]
    if party := _A_PARTY.fullmatch(scope.text):
        found = [match for match in found if not is_at_the_other_end(match.anchor or match.node, party[1])]
    if _POPS_UP.fullmatch(scope.text):  # where none has come up, the site's own menu does not stand in
        found = [match for match in found if layer_of(match.node) or is_new(match.node)]
    return strongest(found)


def places_for(search: Search, scope: Scope, place: Place) -> Iterator[list[Match]]:
    """The places that a scope names: under each reading that the page bears out, or else under the best of the rest."""
    weak: list[Match] = []
    is_named = is_settled = False
    is_all_guessed = all(reading.guess and reading.place for reading in scope.readings)
    for reading in scope.readings:
        if is_settled and ((reading.guess and not is_all_guessed) or reading.unlikely):
            continue
        found = _places_by(search, scope, reading, place)
        if any(match.grade >= Grade.PART and match.fit > Fit.INERT for match in found):
            # "The bottom panel" is seldom the last of several, so a match for that rules nothing out.
            is_named, is_settled = True, is_settled or not (reading.unlikely and reading.ordinal)
            yield found
        elif found and (not weak or weak[0].fit is Fit.INERT < found[0].fit):
            weak = found
    if weak and not is_named:
        yield weak
    elif not is_named and (told := _told_of(search, scope, place)):
        yield told
    elif not is_named and search.missing_scope is None:
        search.missing_scope = scope.text


def _told_of(search: Search, scope: Scope, place: Place) -> list[Match]:
    is_of_a_record = search.tells_of_records and scope.relation in ("in", "near")
    return told_records(search, scope.text + "'s" * scope.is_owner, place) if is_of_a_record else []


def _stand_ins(search: Search, scope: Scope, place: Place) -> Iterator[list[Match]]:
    """People call the whole bar the header or the navigation, whichever part of it the markup calls so."""
    kinds = {each.kind for each in scope.readings if not (each.name or each.scopes) and scope.relation == "in"}
    if kinds & {"navigation", "header"}:
        yield [area([bar]) for bar in bars_at_the_top(place.elements)]
    if "header" in kinds:
        yield [area([band]) for band in title_bands(place.elements)]
    for reading in (each for each in scope.readings if scope.relation == "in"):
        name = reading.name or ""
        if name and (reading.kind in LIST_KINDS or (not reading.kind and name.islower() and singular(name) != name)):
            yield within(search, reading.scopes, place, partial(holding, search, words_of(name), reading.kind))
        if name and reading.kind == "tab":  # a tab may have a menu or a cross of its own
            tabs = strongest(find(search, replace(reading, want=Want.ANY), place))
            yield [area(drawn.roots if (drawn := drawn_tab(each.node)) else [each.node]) for each in tabs]
    for reading in (each for each in scope.readings if scope.relation in ("in", "under") and not each.scopes):
        if reading.name and reading.kind in (None, *LIST_KINDS):
            yield branches_called(search, reading.name, place)
    if scope.relation == "under" and not place.is_whole:  # within a row, a title is that of a column
        columns = (replace(each, kind="column") for each in scope.readings if each.name and not each.kind)
        yield [each for column in columns for each in areas(search, column, place) if each.grade >= Grade.DECORATED]
    if (noun := scope.text).isalpha() and noun.islower() and scope.relation in ("in", "near"):
        # "The comment" is the one that stands under Comments.
        titled = areas(search, Reading(name=f"{noun}s", want=Want.AREA), place)
        yield [
            each
            for each in titled
            if each.grade >= Grade.DECORATED and each.fit > Fit.INERT and not is_chrome(each.node)
        ]
        if scope.relation == "in" and any(names_one(text_of(each), noun) for each in main_headings(place.elements)):
            yield [area([search.page.root])]
    if noun.isalpha() and noun.islower() and scope.relation in DIRECTIONS:  # the thing, and not the title over it
        yield [each for each in informal(search, Phrase(noun), None, place) if each.source == "hook"]
    for side in {each.place for each in scope.readings if each.kind == "list" and not each.name} & {"left", "right"}:
        yield on_side(search, side or "", of_kind(search, "sidebar", place))  # its entries may be marked as tabs
    if scope.text == "tree" and scope.relation == "in":
        yield of_kind(search, "list", place)
    if scope.relation == "in" and (word := _SAID_IN_FULL.get(scope.text)):
        only = areas(search, Reading(kind=word) if word in KINDS else Reading(name=word, want=Want.AREA), place)
        yield only if len(only) == 1 and words_of(accessible_name(only[0].node)) in ((), (word,)) else []
    if scope.relation == "in" and scope.text in BY_THEIR_LOOK and not of_kind(search, scope.text, place):
        yield BY_THEIR_LOOK[scope.text](place)
    if "dialog" in kinds and re.search("window|pop", scope.text) and search.page.document.facts.get("popup"):
        yield [area([search.page.root])]
    if "table" in kinds:
        yield [area([frame]) for table in tables_in(search, place) if (frame := with_its_bars(table))]
    if "navigation" in kinds and "top" not in scope.text:
        yield of_kind(search, "sidebar", place)


def _in_scope(search: Search, scope: Scope, collect: Collect, place: Place) -> list[Match]:
    """The first reading whose places hold such a thing is the one that is meant."""
    if scope.relation in ("left", "right") and any(each.kind == "page" and not each.name for each in scope.readings):
        return on_side(search, scope.relation, strongest(collect(place)))
    hidden: list[Match] = []
    for places in chain(places_for(search, scope, place), _stand_ins(search, scope, place)):
        found = in_places(scope, places, collect, place)
        if (places and search.stops_at_first_place) or any(match.is_visible for match in found):
            return found
        hidden = hidden or found
    return hidden or _on_its_own_page(search, scope, collect, place) or _somewhere_beyond(search, scope, collect, place)


def _somewhere_beyond(search: Search, scope: Scope, collect: Collect, place: Place) -> list[Match]:
    """Of the only such thing, "under the posts" says which way to look, and not how far. A name would say whose it is."""
    direction = scope.relation.replace("under", "below")
    if (
        direction not in ("below", "above")
        or not scope.text.islower()
        or '"' in scope.text
        or any(each.ordinal for each in scope.readings)
    ):
        return []
    only = strongest(collect(place))
    named = next(places_for(search, scope, place), []) if len(only) == 1 else []
    boxes = (union(root.box for root in each.roots or [each.node]) for each in named if not each.record)
    return only if any(DIRECTIONS[direction](box, only[0].box) for box in boxes) else []


def _on_its_own_page(search: Search, scope: Scope, collect: Collect, place: Place) -> list[Match]:
    """A page about one record shows its values apart from its title. Rows on that page are other records."""
    names = [each.name for each in scope.readings if each.name and not each.kind and scope.relation == "near"]
    if search.stops_at_first_place or not any(is_page_about(search, Phrase(name)) for name in names):
        return []
    return [
        match
        for match in collect(place)
        if match.source == "caption" and not is_chrome(match.node) and not column_title(match.node)
    ]


def within(search: Search, scopes: Sequence[Scope], place: Place, collect: Collect) -> list[Match]:
    """Scopes come innermost first."""
    for scope in scopes:
        collect = partial(_in_scope, search, scope, collect)
    return collect(place)


def _holding_its_scope(search: Search, reading: Reading, place: Place) -> list[Match] | None:
    """ "The dialog for Bo" holds its anchor instead of lying near it, and "the list of bills" is the bills list."""
    scope = reading.scopes[0] if reading.scopes and not (reading.name or reading.ordinal) else None
    if not scope or scope.relation != "near" or reading.kind not in (*KINDS, *LIST_KINDS):
        return None
    if reading.kind in LIST_KINDS and (name := scope.readings[0].name):
        return areas(search, replace(reading, name=name, scopes=()), place)
    partly = replace(scope, readings=tuple(replace(each, partial=True) for each in scope.readings))
    anchors = [anchor.node for anchor in next(places_for(search, partly, place), [])]
    return [each for each in areas(search, reading, place) if any(map(Place(each.roots).holds, anchors))] or None


def _row_beside(search: Search, reading: Reading, place: Place) -> list[Match] | None:
    """ "The second row above Bo" is counted from his, and not from the top."""
    way = _WAYS.get(reading.scopes[0].relation) if len(reading.scopes) == 1 else None
    index = reading.ordinal.index if reading.ordinal else 0
    if not way or reading.name or "row" not in (reading.kind, reading.noun) or index < 0:
        return None
    anchors = next(places_for(search, replace(reading.scopes[0], relation="near"), place), [])
    rows = {row_of(each.anchor or each.node) for each in anchors}
    if len(rows) != 1 or not (own := rows.pop()) or own not in own.collection.records:
        return None
    at = own.collection.records.index(own) + way * (index + 1)
    beside = own.collection.records[at : at + 1] if at >= 0 else []
    return [replace(area(row.roots), node=opener_of(row, reading.want), record=row) for row in beside]


def _counted_toward(search: Search, reading: Reading, ordinal: Ordinal, place: Place) -> list[Match]:
    """ "The first link below Help" is the nearest. Others are counted only in a list that lies that way as a whole."""
    is_backwards = reading.scopes[0].relation in ("above", "left")
    if not reading.noun and not ordinal.only and (ordinal.index == 0 or (is_backwards and ordinal.index == -1)):
        return find(search, replace(reading, ordinal=None), place)

    def at(index: int) -> list[Match]:
        counted = replace(reading, ordinal=replace(ordinal, index=index))
        return within(search, reading.scopes, place, partial(direct, search, counted))

    return at(ordinal.index) if at(-1 if is_backwards else 0) else []


def _in_side_column(search: Search, reading: Reading, place: Place) -> list[Match]:
    """In "Bo in the list of people on the left", the side says which list."""
    columns = on_side(replace(search, set_aside=[]), reading.place or "", of_kind(search, "sidebar", place))
    inside = place.within(root for column in columns for root in column.roots)
    # The column may be the list itself, whatever its markup is.
    is_any_list = reading.scopes[0].text == "list" and not reading.ordinal
    tried = [reading.scopes, reading.scopes[1:]] if is_any_list else [reading.scopes]
    for scopes in tried if inside.roots else ():
        found = find(replace(search, set_aside=[]), replace(reading, place=None, scopes=scopes), inside)
        if any(match.is_strong for match in found):
            return found
    return []


def _cell_first(reading: Reading) -> Reading:
    """ "The Bo row in the Price column" is the cell where they cross."""
    columns = (each for scope in reading.scopes[:1] for each in scope.readings if each.kind == "column" and each.name)
    if reading.kind != "row" or reading.want is not Want.VALUE or not (column := next(columns, None)):
        return reading
    row = Scope("in", reading.name or "row", (replace(reading, scopes=()),))
    return replace(column, kind="cell", want=Want.VALUE, scopes=(row, *reading.scopes[1:]))


def _in_pager(search: Search, reading: Reading, place: Place) -> list[Match]:
    """ "The next page of the table" is turned by the table's pager, which lies outside it."""
    if not (turn := turn_in(reading.name or "")) or len(reading.scopes) > 1:
        return []
    named = [each for scope in reading.scopes for each in next(places_for(search, scope, place), [])]
    return page_buttons(turn, place, [each.roots or [each.node] for each in named] if reading.scopes else None)


def _is_far_fetched(match: Match, reading: Reading) -> bool:
    """Words that are unlikely to be one label must be that very label: "the Lend dialog" is not the Lend icon."""
    # A filter may say "4 stars" too, and a link may have the words of an icon's tooltip.
    if reading.kind == "icon" and (
        reading.want is Want.OPTION or (reading.guess and reading.unlikely and not reading.scopes)
    ):
        return not is_icon_only(match.node)
    if reading.unlikely and reading.kind == "dropdown" and reading.want in (Want.AREA, Want.VALUE):
        return match.grade is Grade.LOOSE  # nor is "the book list" the box that says "Search books"
    is_unlikely_label = (
        reading.unlikely and not (reading.guess or reading.kind) and reading.want in (Want.ANY, Want.VALUE)
    )
    return is_unlikely_label and match.grade is Grade.LOOSE and is_control(match.node)


def _other_than_its_anchor(search: Search, reading: Reading, place: Place) -> list[Match]:
    """ "The button for Export" is that button, and the one "next to Export" is not."""
    found = direct(search, reading, place)
    if reading.name or reading.kind not in ("button", "link") or not (reading.scopes and reading.scopes[0].is_beside):
        return found
    names = [words_of(each.name) for each in reading.scopes[0].readings if each.name]
    return [match for match in found if words_of(text_of(match.node)) not in names]


def find(search: Search, reading: Reading, place: Place) -> list[Match]:
    reading = _cell_first(reading)
    if reading.note and any(
        node.closest(is_stated_title) for node, _ in anchors_for(search, Phrase(reading.note), place)
    ):
        return []
    if search.tells_of_records and reading.want is Want.CLICK and reading.kind == "row" and not reading.name:
        search.tells_of_records = False  # it would be clicked in the middle, whatever opens it
    if (around := _holding_its_scope(search, reading, place)) is not None:
        return around
    if (neighbour := _row_beside(search, reading, place)) is not None:
        return neighbour
    if reading.ordinal and (lists := records_of_a_name(search, reading, place)):
        return by_ordinal(search, reading, place, lists)
    if reading.ordinal and reading.scopes and reading.scopes[0].relation in DIRECTIONS:
        return _counted_toward(search, reading, reading.ordinal, place)
    if reading.place in ("left", "right") and reading.scopes and (aside := _in_side_column(search, reading, place)):
        return aside
    best: dict[Node, Match] = {}
    for match in within(search, reading.scopes, place, partial(_other_than_its_anchor, search, reading)):
        known = best.get(match.node)
        if not is_of_its_sort(match.anchor or match.node, reading) or _is_far_fetched(match, reading):
            continue
        if any(is_in_another_column(match.node, scope.text) for scope in reading.scopes):
            continue
        if not known or (match.grade, match.fit) > (known.grade, known.fit):
            best[match.node] = match
    matches = list(best.values())
    if reading.want is Want.CLICK and not any(match.is_strong for match in matches):
        matches = _in_pager(search, reading, place) or matches
    matches = matches or at_the_crossing(search, reading, place)
    if reading.place and strongest(matches):
        matches = on_side(search, reading.place, strongest(matches))
    is_a_column = reading.kind in ("sidebar", "section") and not (reading.name or reading.scopes or reading.ordinal)
    if not matches and is_a_column and reading.place in ("left", "right") and reading.want in (Want.AREA, Want.VALUE):
        return columns_on(reading.place, place, reading.kind == "sidebar")
    return matches
