"""Whether a thing is of the sort that a step calls it: "the city parameter", "order 14"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacts.discovery.query.grading import NARROWING
from pacts.domain.target import Reading, Want
from pacts.page.collections import column_title, record_of, records_around, row_of
from pacts.page.controls import title_above
from pacts.page.nodes import Node, below_page_level, elements_in, texts_in
from pacts.page.regions import is_chrome
from pacts.page.roles import control_of, role_of
from pacts.page.text import text_of
from pacts.page.topics import is_about, sideline_over
from pacts.page.words import has_words, singular, word_set, words_of

_CODE = re.compile(r"\d{1,3}[A-Z]|[A-Z]{1,2}-?\d{1,3}")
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
        return _is_one_of_many_codes(command, nouns)
    return (is_about(node, nouns) or _names_a_record(node, reading, nouns)) and (
        has_words(reading.name or "") or _numbers_its_row(node, nouns[-1])
    )


def _names_a_record(node: Node, reading: Reading, nouns: Sequence[str]) -> bool:
    """In "Reply on the Budget review mail" the name alone tells the record, whatever the page calls such things."""
    name, record = reading.name or "", record_of(node)
    if not (record and has_words(name)) or len(nouns) > 1 or nouns[0] in NARROWING or is_chrome(node.element):
        return False
    if is_of_another_sort(node, nouns[0]):
        return False
    if name.islower():  # it may be a mere word, unless that is how all the names in this list are written
        titles = [text_of(each.title) for each in record.collection.records if each.title]
        is_its_title = bool(record.title) and text_of(record.title or node) == name
        return (
            reading.want in (Want.AREA, Want.VALUE) and is_its_title and len(titles) > 1 and "".join(titles).islower()
        )
    return reading.want is Want.AREA


def _is_one_of_many_codes(button: Node, nouns: Sequence[str]) -> bool:
    """Buttons that say 3A, 3B and 3C do nothing by those words. They are the seats that the text beside them tells of."""
    own = next(records_around(button), None)
    if not own or not all(_CODE.fullmatch(each.text) for each in own.collection.records):
        return False
    around = own.collection.holder.closest(lambda at: len(texts_in(at)) > len(own.collection.records))
    return around is not None and set(map(singular, words_of(text_of(around)))).issuperset(map(singular, nouns))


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
