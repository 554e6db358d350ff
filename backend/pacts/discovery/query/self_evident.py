"""Values that need no caption, since their form or their place says what they are: a price, a total, the current step."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.domain.element import Fit, Grade
from pacts.page.collections import column_title, header_cells, records_around
from pacts.page.nodes import Node, outermost, texts_in
from pacts.page.roles import control_of, has_hook, is_control, role_of
from pacts.page.statements import is_superseded
from pacts.page.states import checked_of
from pacts.page.text import text_of
from pacts.page.words import CURRENCY, words_of

_AMOUNT = re.compile(rf"[{CURRENCY}] ?\d[\d.,]*|\d[\d.,]* ?[{CURRENCY}]")
_FORMS = {"price": _AMOUNT, "cost": _AMOUNT, "progress": re.compile(r"\d+ ?%(?= complete| done|$)")}


def _by_its_form(form: re.Pattern[str], place: Place) -> Iterator[tuple[Node, str]]:
    """The only one of that form in a record. Under a column's title it is whatever the title says."""
    texts = [text for root in place.roots for text in texts_in(root) if not is_superseded(text)]
    found = [(text, said) for text in texts if (said := form.match(text.text.strip()))]
    for text, said in found if len(found) == 1 else ():
        is_captioned = any(each.text.rstrip().endswith(":") for each in texts if each.box.is_left_of(text.box))
        if not (column_title(text) or text.inside("button") or is_captioned):
            yield text, said[0]


def _before_its_noun(plural: str, place: Place) -> Iterator[tuple[Node, str]]:
    """ "13 likes", on one record."""
    for text in (text for root in place.roots for text in texts_in(root)):
        if said := re.fullmatch(rf"(\d[\d,]*) {re.escape(plural)}?", text.text.strip(), re.I):
            yield text, said[1]


def _current(noun: str, place: Place) -> Iterator[tuple[Node, str]]:
    def is_one(node: Node) -> bool:
        is_called_so = any(has_hook(at, {noun, f"{noun}s"}) for at in (node, node.parent or node))
        return noun in (node.says("aria-current"), role_of(node)) or is_called_so

    marked = (node for node in place.elements if node.shown and node.attributes and checked_of(node))
    for node in outermost(node for node in marked if is_one(node) and not control_of(node)):
        yield node, re.sub(r"^\d+[.)]?\s(?=\D)", "", text_of(node)) if noun == "step" else text_of(node)


def _in_the_row_of_sums(search: Search, place: Place) -> Iterator[tuple[Node, str]]:
    """Of a column, where the table ends in one."""
    for title, table in header_cells(search.page.root).items():
        sums = [row for row in table.sums if words_of(row.text)[:1] in (("total",), ("totals",), ("sum",))]
        if len(sums) == 1 and place.roots[:1] == [title]:
            cells = (cell for cell in sums[0].cells if title.box.shares_column(cell.box) and not is_control(cell))
            yield from ((cell, text_of(cell)) for cell in cells)


def self_evident(search: Search, wanted: Phrase, place: Place) -> list[Match]:
    if wanted.said in _FORMS and not place.is_whole:
        found = _by_its_form(_FORMS[wanted.said], place)
    elif len(wanted.words) == 2 and wanted.words[0] in ("current", "active"):
        found = _current(wanted.words[1], place)
    elif wanted.said == "total" and not place.is_whole:
        found = _in_the_row_of_sums(search, place)
    elif len(wanted.words) == 1 and wanted.said.endswith("s") and place.roots and any(records_around(place.roots[0])):
        found = _before_its_noun(wanted.said, place)
    else:
        return []
    return [replace(area([node], Grade.LOOSE, Fit.USABLE, "caption"), value=value) for node, value in found]
