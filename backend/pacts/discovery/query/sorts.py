"""Whether a thing is of the sort that a step calls it: "the city parameter", "order 14"."""

from __future__ import annotations

from pacts.domain.target import Reading
from pacts.page.collections import column_title, record_of, row_of
from pacts.page.nodes import Node
from pacts.page.roles import control_of, role_of
from pacts.page.topics import is_about
from pacts.page.words import has_words, singular, word_set, words_of

_NUMBERING = word_set("id no nr number ref reference key")


def is_of_its_sort(node: Node, reading: Reading) -> bool:
    if not reading.about:
        return True
    nouns = words_of(reading.about)
    command = node.closest(lambda at: role_of(at) in ("button", "menuitem"))
    # A button says what it does, so words beside its label would make it another command.
    if command and not control_of(command) and not record_of(command) and not command.says("aria-expanded"):
        return False
    return is_about(node, nouns) and (has_words(reading.name or "") or _numbers_its_row(node, nouns[-1]))


def _numbers_its_row(node: Node, noun: str) -> bool:
    """The same figure may be another row's quantity."""
    row = row_of(node)
    if not row:
        return True
    title = set(map(singular, words_of(column_title(node))))
    first = next((cell for cell in row.cells if any(cell.holds(text) for text in row.texts)), None)
    return bool(first and first.holds(node)) or (bool(title) and title <= _NUMBERING | {singular(noun)})
