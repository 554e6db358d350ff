"""Which records the words before a counted noun leave: "the first overdue invoice"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacts.discovery.query.nouns import Weighed
from pacts.page.records import Record
from pacts.page.topics import is_about
from pacts.page.words import singular, word_set, words_of

_TRUE_OF_ALL = word_set(
    "listed displayed returned filtered sorted loaded rendered suggested user unit unique universal feed speed seed bed"
)
_STATES = word_set(
    "overdue due late open active inactive pending draft paid sent read done complete incomplete public private urgent "
    "free sold live old invalid valid expensive cheap external red green blue yellow orange grey gray black white"
)
_STATE_BY_FORM = re.compile(r"\w+ed|un\w{3,}|non\w*")


def _is_a_state(word: str) -> bool:
    return word not in _TRUE_OF_ALL and (word in _STATES or bool(_STATE_BY_FORM.fullmatch(word)))


def _is_marked(record: Record, words: Sequence[str]) -> bool:
    """A cell or a badge says so. A title that only mentions it does not."""
    return any(words_of(text.text) == tuple(words) for text in record.texts)


def _is_true_of_the_list(records: list[Record], word: str) -> bool:
    collection, nouns = records[0].collection, frozenset([singular(word)])
    weighed = Weighed(collection, records, nouns)
    return weighed.is_titled_so or weighed.by_hook or is_about(collection.holder, nouns)


def qualified(records: list[Record], noun: str) -> list[Record] | None:
    """None where the words tell of a state that the page does not show. In "news story" they only tell the sort."""
    *words, _ = words_of(noun) or ("",)
    if not records or not words:
        return records
    if marked := [record for record in records if _is_marked(record, words)]:
        return marked
    for word in filter(_is_a_state, words):
        marked = [record for record in records if _is_marked(record, [word])]
        if "non" in words or not (marked or _is_true_of_the_list(records, word)):
            return None
        records = marked or records
    return records
