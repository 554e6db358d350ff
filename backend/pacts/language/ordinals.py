"""Positions in a list: "3rd", "second-to-last", "first enabled", "items 3 through 5"."""

from __future__ import annotations

import re

from pacts.domain.target import Ordinal
from pacts.language.refusals import NotUnderstoodError
from pacts.language.vocabulary import ELEMENT_TYPES, KINDS, ORDINAL_FILTERS, ORDINALS, number_of, singular

LONGEST_RANGE = 100
_ENDS = {"last": -1, "final": -1, "bottom": -1, "penultimate": -2, "top": 0, "topmost": 0}
_FROM_END = re.compile(r"(\w+)[ -](?:(?:to|from)[ -](?:the )?)?(?:last|end|bottom)(?: |$)")
_THROUGH = r"(?:through|thru|to|-|–)"
_RANGES = (
    re.compile(rf"(?:the )?(?P<noun>[a-z ]+s) (?P<low>\d+) ?{_THROUGH} ?(?P<high>\d+)(?P<rest> .*|)", re.I),
    re.compile(rf"(?:the )?(?P<low>\w+) {_THROUGH} (?:the )?(?P<high>\w+) (?P<noun>\w+)(?P<rest> .*|)", re.I),
)
_LISTED = re.compile(r"(?:the )?(?P<noun>[a-z ]+s) (?P<all>\d+(?:, \d+)*,? and \d+)(?P<rest> .*|)", re.I)
_PAIR = re.compile(r"(?:the )?(?P<one>\w+) and (?:the )?(?P<two>\w+) (?P<noun>\w+)(?P<rest> .*|)", re.I)
_SEVERAL = re.compile(r"(?:the )?(?P<end>first|last|top) (?P<count>\w+) (?P<noun>\w+s)(?P<rest> .*|)", re.I)
PERIOD = re.compile(r"(?:second|minute|hour|day|week|month|quarter|year)s", re.I)


def index_of(word: str) -> int | None:
    numeric = re.fullmatch(r"([1-9][0-9]{0,5})(?:st|nd|rd|th)", word.lower())
    return int(numeric[1]) - 1 if numeric else ORDINALS.get(word.lower())


def leading_ordinal(words: list[str]) -> tuple[Ordinal, list[str]] | None:
    """The ordinal that the words begin with, and the words after it."""
    words = [words[0], *words[2:]] if words[1:2] == ["most"] and len(words) > 2 else words
    words = words[1:] if words[0] == "very" and len(words) > 2 else words
    text = " ".join(words)
    lowered = " ".join(word if len(word.lower()) != len(word) else word.lower() for word in words)
    back = _FROM_END.match(lowered)
    distance = back and (1 if back[1] == "next" else index_of(back[1]))
    if back and distance is not None:
        index, rest = -1 - distance, text[back.end() :].split()
    else:
        first = _ENDS.get(words[0].lower(), index_of(words[0]))
        if first is None:
            return None
        index, rest = first, words[1:]
    only = ORDINAL_FILTERS.get(rest[0].lower()) if len(rest) > 1 else None
    rest = rest[1:] if only else rest
    return (Ordinal(index, only), rest) if rest else None


def one_by_one(text: str) -> list[str]:
    """A phrase for each of the things that a range names; for any other phrase, itself."""
    for pattern in _RANGES:
        found = pattern.fullmatch(text)
        low, high = (_position(found[end]) for end in ("low", "high")) if found else (None, None)
        if found and low and high:
            if not 0 <= high - low < LONGEST_RANGE:
                raise NotUnderstoodError(f"a range runs upwards, over at most {LONGEST_RANGE} things")
            numbers = list(map(str, range(low, high + 1)))
            return (
                _numbered(found, numbers) if pattern is _RANGES[0] else _each(found, [f"{each}th" for each in numbers])
            )
    if found := _LISTED.fullmatch(text):
        return _numbered(found, re.findall(r"\d+", found["all"]))
    if (found := _PAIR.fullmatch(text)) and all(leading_ordinal([found[end], "x"]) for end in ("one", "two")):
        return _each(found, [found["one"], found["two"]])
    # "Last 7 days" is a label.
    if (
        (found := _SEVERAL.fullmatch(text))
        and not PERIOD.fullmatch(found["noun"])
        and 0 < (count := number_of(found["count"]) or 0) <= LONGEST_RANGE
    ):
        if found["end"].lower() == "last":
            return _each(found, [f"{number}th-to-last" for number in range(count, 0, -1)])
        return _each(found, [f"{number}th" for number in range(1, count + 1)])
    return [text]


def _position(word: str) -> int | None:
    index = index_of(word)
    return number_of(word) if index is None else index + 1


def _each(found: re.Match[str], ordinals: list[str]) -> list[str]:
    return [f"{ordinal} {singular(found['noun'])}{found['rest']}" for ordinal in ordinals]


def _numbered(found: re.Match[str], numbers: list[str]) -> list[str]:
    """ "Rows 7 and 8" are counted. "Issues 7 and 8" bear those numbers, wherever they stand."""
    nouns = [singular(word) for word in found["noun"].split()]
    if nouns[-1].lower() in (*KINDS, *ELEMENT_TYPES):
        return _each(found, [f"{number}th" for number in numbers])
    return [f"{' '.join(nouns)} {number}{found['rest']}" for number in numbers]
