"""Which records the words before a counted noun leave: "the first overdue invoice"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacts.discovery.query.nouns import GENERIC, SAMPLE, Weighed
from pacts.page.records import Record
from pacts.page.text import text_of
from pacts.page.topics import is_about
from pacts.page.words import singular, word_set, words_of

_TRUE_OF_ALL = word_set(
    "listed displayed returned filtered sorted loaded rendered suggested matching remaining actual main single whole "
    "search blog news web user list table grid menu data unit feed speed seed test guest request interest contest"
)
_STATES = word_set(
    "overdue due late open active inactive pending draft paid sent read done complete incomplete public private urgent "
    "free sold live old invalid valid expensive cheap external new red green blue yellow orange grey gray black white"
)
_KNOWN_BY_SIGHT = word_set("error warning alert")  # no list is taken for these on a guess
_STATE_BY_FORM = re.compile(r"\w\w+(ed|est)|un\w{3,}|non\w*")
_OF_ANY_THING = GENERIC | word_set("card result link tile listing thumbnail image suggestion box block name title")


def is_a_state(word: str) -> bool:
    return word in _STATES or (bool(_STATE_BY_FORM.fullmatch(word)) and word not in _TRUE_OF_ALL)


def _is_marked(record: Record, words: Sequence[str]) -> bool:
    """A cell or a badge says so. A title that only mentions it does not."""
    return any(words_of(text.text) == tuple(words) for text in record.texts)


def _is_true_of_the_list(records: list[Record], word: str, is_the_noun: bool) -> bool:
    collection, nouns = records[0].collection, frozenset([singular(word)])
    weighed = Weighed(collection, records, nouns)
    if is_the_noun:
        return bool(weighed.naming)
    return weighed.is_titled_so or weighed.by_hook or is_about(collection.holder, nouns)


def _has_the_word(text: str, word: str) -> bool:
    return singular(word) in map(singular, words_of(text))


def _having(records: list[Record], word: str, is_the_noun: bool) -> list[Record] | None:
    is_true_of_all = _is_true_of_the_list(records, word, is_the_noun)
    if is_true_of_all and is_the_noun:
        return records
    if marked := [record for record in records if _is_marked(record, [word])]:
        return marked
    if is_true_of_all:
        return records
    # A word that only some of them have may mean those.
    if (
        is_a_state(word)
        or singular(word) in _KNOWN_BY_SIGHT
        or len({_has_the_word(record.text, word) for record in records[:SAMPLE]}) > 1
    ):
        return None
    return records if is_the_noun or _has_the_word(text_of(records[0].node.document.root), word) else None


def qualified(records: list[Record], noun: str) -> list[Record] | None:
    """None where the words pick some of them, and the page does not show which."""
    words = list(words_of(noun))
    if words and singular(words[-1]) in _OF_ANY_THING:  # in "the product card", the noun is the product
        words.pop()
    if "non" in words:
        return None
    if marked := [record for record in records if len(words) > 2 and _is_marked(record, words[:-1])]:
        return marked
    left: list[Record] | None = records
    for at, word in enumerate(words, 1):
        if left and word not in _TRUE_OF_ALL:
            left = _having(left, word, at == len(words) and not is_a_state(word))
    return left
