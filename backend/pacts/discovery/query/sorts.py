"""Whether a thing is of the sort that a step calls it: "the city parameter", "order 14"."""

from __future__ import annotations

from collections.abc import Sequence

from pacts.discovery.query.grading import NARROWING
from pacts.domain.target import Reading, Want
from pacts.page.collections import column_title, record_of, row_of
from pacts.page.controls import title_above
from pacts.page.nodes import Node, below_page_level, elements_in
from pacts.page.regions import is_chrome
from pacts.page.roles import control_of, role_of
from pacts.page.text import text_of
from pacts.page.topics import is_about, sideline_over
from pacts.page.words import has_words, singular, word_set, words_of

_NUMBERING = word_set("id no nr number ref reference key")


def is_of_its_sort(node: Node, reading: Reading) -> bool:
    if reading.in_basket:
        return not sideline_over(node)
    if not (reading.about and reading.name):
        return True
    nouns = words_of(reading.about)
    command = node.closest(lambda at: role_of(at) in ("button", "menuitem"))
    # A button says what it does, so words beside its label would make it another command.
    if command and not control_of(command) and not record_of(command) and not command.says("aria-expanded"):
        return False
    return (is_about(node, nouns) or _names_a_record(node, reading, nouns)) and (
        has_words(reading.name or "") or _numbers_its_row(node, nouns[-1])
    )


def _names_a_record(node: Node, reading: Reading, nouns: Sequence[str]) -> bool:
    """In "Reply on the Budget review mail" the name alone tells the record, whatever the page calls such things."""
    is_a_name = has_words(reading.name or "") and not (reading.name or "").islower()
    is_a_place = reading.want is Want.AREA and len(nouns) == 1 and nouns[0] not in NARROWING
    return is_a_name and is_a_place and bool(record_of(node)) and not is_chrome(node.element)


def is_of_another_sort(node: Node, noun: str) -> bool:
    """It stands under Quotes, on a page that has its Orders elsewhere."""
    title = next(filter(None, map(title_above, below_page_level(node))), None)
    said = words_of(text_of(title)) if title else ()
    if len(said) != 1 or singular(said[0]) in (said[0], singular(noun)):
        return False
    peers = (each for each in elements_in(node.document.tree[0]) if title and each.shown and each.tag == title.tag)
    return any(tuple(map(singular, words_of(text_of(each)))) == (singular(noun),) for each in peers)


def _numbers_its_row(node: Node, noun: str) -> bool:
    """The same figure may be another row's quantity."""
    row = row_of(node)
    if not row:
        return True
    title = set(map(singular, words_of(column_title(node))))
    first = next((cell for cell in row.cells if any(cell.holds(text) for text in row.texts)), None)
    return bool(first and first.holds(node)) or (bool(title) and title <= _NUMBERING | {singular(noun)})
