"""Text as words that can be compared."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from pacts.domain.matching import LOOKALIKES

CURRENCY = "$¢£¤¥֏؋৳฿៛\u20a0-\u20c0"
LETTER = r"[^\W\d_]"
_ACCENTS = re.compile("[\u0300-\u036f]")
# The vowel signs of the scripts of South and South-East Asia, Arabic and Hebrew, and the voicing marks of kana.
_MARKS = "\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0971-\u0e3e\u0e40-\u0eff\u3099\u309a"
# Signs, currencies and the marks in "C++" or "A-" change what a label means. Other punctuation does not.
_TOKEN = re.compile(
    rf"[<>≤≥](?= ?[{CURRENCY}]?\d)|(?<![^\W_])-\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*|\b(?:[a-z]|ab)(?:\+\+|[#+-])(?![^\W_])"
    rf"|(?:{LETTER}|(?!\d)[{_MARKS}])+|[{CURRENCY}%]"
)
_HAS_LETTER, _NO_LETTER = re.compile(LETTER), re.compile(r"[\W_]+")
_HUMP = re.compile(r"([a-z])([A-Z])")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def tidy(text: str) -> str:
    return " ".join(text.translate(LOOKALIKES).split())


def fold(text: str) -> str:
    text = tidy(text)
    return (text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).casefold()


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    plain = fold(text).replace("'", "").replace("&", " and ")
    return tuple(word.removesuffix(".00") for word in _TOKEN.findall(plain))


@lru_cache(maxsize=8192)
def identifier_words(text: str) -> tuple[str, ...]:
    return words_of(_HUMP.sub(r"\1 \2", text))


def key_of(words: Iterable[str]) -> str:
    """The same however the words are spaced, but "1 2" is not "12"."""
    return "".join(f"<{word}>" if word[-1].isdigit() else word for word in words)


@lru_cache(maxsize=16384)
def letters_of(text: str) -> str:
    """Markup and spacing may split a word ("Log in", "<b>S</b>ave"), so a search compares letters and digits alone."""
    plain = text if text.isascii() else unicodedata.normalize("NFKD", text)
    return _NO_LETTER.sub("", plain.casefold())


def singular(word: str) -> str:
    if len(word) <= 3 or not word.endswith("s") or word.endswith("ss"):
        return word
    if word.endswith("ies") and word not in ("cookies", "movies", "calories", "selfies", "ties", "pies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "ches", "shes", "sses")) else word[:-1]


def has_words(text: str) -> bool:
    return bool(_HAS_LETTER.search(text))


def one_line(text: str, limit: int = 80) -> str:
    text = tidy(text)
    return text[: limit - 1] + "…" if len(text) > limit else text


def is_a_prompt(label: str) -> bool:
    """What a dropdown shows while nothing is chosen: "Choose one", "-- Size --", "Move to..."."""
    return bool(re.fullmatch(r"(?i:(please )?(select|choose|pick))( [a-z].*|\W*)|--.*|.*\.\.\.", tidy(label)))
