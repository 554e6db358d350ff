"""A cell that a step names by its row's name and its column: "Turn on Renewals in the Staff column"."""

from __future__ import annotations

from dataclasses import replace

from pacts.discovery.query.anchors import TIME, anchors_for
from pacts.discovery.query.areas import areas
from pacts.discovery.query.fits import fit_of
from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.search import Match, Place, Search
from pacts.discovery.query.word_by_word import CHANGING
from pacts.domain.element import Fit, Grade
from pacts.domain.target import Reading, Want
from pacts.page.captions import label_of
from pacts.page.collections import header_cell_of, row_of
from pacts.page.fields import surface_of
from pacts.page.nodes import Node, elements_in, outermost
from pacts.page.roles import is_clickable
from pacts.page.text import text_of
from pacts.page.words import words_of


def _is_all_of_its_slot(control: Node, column: Place) -> bool:
    """A button beside the name of a booking does something to that booking."""
    cell = next(each for each in column.roots if each.holds(control))
    return control is cell or (text_of(control) == text_of(cell) and CHANGING.isdisjoint(words_of(label_of(control))))


def at_the_crossing(search: Search, reading: Reading, place: Place) -> list[Match]:
    """ "Click Bo in the Owner column" is about that column's own words, so only a time names a row for a click."""
    is_a_slot = reading.want is Want.CLICK and TIME.fullmatch(reading.name or "")
    if not reading.name or reading.kind or len(reading.scopes) != 1:
        return []
    scope = reading.scopes[0]
    # The value "for Thursday" is in its cell, and the one "in the Owner column" is that column's own.
    is_read = reading.want is Want.VALUE and scope.relation == "near"
    if not (is_a_slot or is_read or reading.want is Want.TOGGLE) or scope.relation not in ("in", "under", "near"):
        return []
    plain = (each for each in scope.readings if each.name and not (each.scopes or each.guess))
    named = dict.fromkeys(replace(each, kind="column") for each in plain if each.kind in (None, "column"))
    found = (each for column in named for each in areas(search, column, place) if each.grade >= Grade.DECORATED)
    column = Place(root for each in found if header_cell_of(each.node) for root in each.roots)
    names = (node for node, grade in anchors_for(search, Phrase(reading.name), place) if grade >= Grade.DECORATED)
    rows = (row for node in names if (row := row_of(node)) and row.cells and row.cells[0].holds(node))
    cells = (cell for row in rows for cell in row.cells[1:] if column.holds(cell))
    if is_read:
        return [Match(cell, Grade.LOOSE, Fit.USABLE, "caption") for cell in cells]
    usable = [each for cell in cells for each in elements_in(cell) if is_clickable(each) and surface_of(each)]
    usable = [each for each in usable if not is_a_slot or _is_all_of_its_slot(each, column)]
    fitting = (each for each in usable if fit_of(each, replace(reading, name=None)) > Fit.INERT)
    return [Match(node, Grade.LOOSE, Fit.USABLE, "caption") for node in outermost(fitting)]
