"""The part of a record that a step means, where no label has its words: a cell, its title, or its one field."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from pacts.discovery.query.anchors import anchors_for, leads_record
from pacts.discovery.query.areas import areas
from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.kinds import RECORD_KINDS
from pacts.discovery.query.ordinals import opener_of
from pacts.discovery.query.search import Match, Place, Search
from pacts.discovery.query.values import cells_titled
from pacts.domain.element import Control, Fit, Grade
from pacts.domain.target import Reading, Want
from pacts.page.collections import records_around, row_of
from pacts.page.fields import fields_in, surface_of
from pacts.page.nodes import Node
from pacts.page.records import Record
from pacts.page.roles import TICKS, control_of, is_clickable, is_control


def _cell_openers(search: Search, reading: Reading, place: Place) -> list[Match]:
    """ "The customer name in the first row": what opens the row's cell in that column."""
    name = reading.name or ""
    ending = re.search(r"(?i)(?:['’]s)? (?:name|value|number|link|(?P<figure>mark|score|grade))$", name)
    has_its_column = ending and ending["figure"] and cells_titled(search, Phrase(ending["figure"]), place)
    names = [name, name[: ending.start()]] if ending and not has_its_column else [name]
    cells = (match.node for each in names for match in cells_titled(search, Phrase(each), place))
    return [Match(opener_of(Record((cell,)), reading.want), Grade.LOOSE, Fit.USABLE, "caption") for cell in cells]


def parts_of_a_record(search: Search, reading: Reading, place: Place) -> list[Match]:
    record = next((each for each in records_around(place.roots[0]) if all(map(each.holds, place.roots))), None)
    if not record or not place.holds(record.node):
        return []
    in_cells = _cell_openers(search, reading, place) if record.collection.has_columns else []
    if in_cells or reading.name not in ("title", "name") or not record.title:
        return in_cells
    return [Match(record.title.closest(is_control) or record.title.element, Grade.LOOSE, Fit.USABLE, "caption")]


def words_in_a_record(search: Search, reading: Reading, place: Place) -> list[Match]:
    """A record that opens at a click anywhere is clicked on the words that the step knows it by."""
    if not (search.is_last_resort and reading.partial and reading.about and reading.kind in RECORD_KINDS):
        return []
    anchors = (each.anchor for each in areas(search, reading, place) if each.record)
    plain = (each for each in anchors if each and each.closest(is_clickable) and not each.closest(is_control))
    return [Match(each.element, Grade.LOOSE, Fit.USABLE, "text") for each in plain]


def only_fields(records: Iterable[Sequence[Node]]) -> list[Match]:
    """What is set "in the row for Bo" goes into the one field that it has, its tick box aside."""
    rows = ([each for root in roots for each in fields_in(root)] for roots in records)
    own = ([field for field in fields if control_of(field) not in TICKS and surface_of(field)] for fields in rows)
    return [Match(fields[0], Grade.LOOSE, Fit.USABLE, "caption") for fields in own if len(fields) == 1]


def field_of_its_row(search: Search, reading: Reading, place: Place) -> list[Match]:
    """In a table, other cells may stand between a row's name and its one dropdown. A box there may be for a comment."""
    if (
        not search.is_last_resort
        or reading.kind not in (None, "dropdown")
        or reading.want not in (Want.FIELD, Want.CHOICE)
    ):
        return []
    anchors = (node for node, grade in anchors_for(search, Phrase(reading.name or ""), place) if grade is Grade.EXACT)
    rows = (row for node in anchors if leads_record(node) and (row := row_of(node)) and row.collection.header)
    own = only_fields(row.roots for row in rows)
    return [each for each in own if control_of(each.node) in (Control.SELECT, Control.COMBO)]
