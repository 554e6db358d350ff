"""Finds every way in which words fit a template.

In a template `(a|b)` is a choice, `[a]` may be left out, `{slot}` takes words, and `<name>` is one of `WORDINGS`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from pacts.language.quotes import is_atom
from pacts.language.vocabulary import RELATIONS, WORDINGS, number_of

MOST_FITS = 8  # for one template, so that a sentence of nothing but prepositions costs little
_PIECE = re.compile(r"\{\w+\}|<\w+>|[()\[\]|]|[^\s()\[\]|]+")
_PREPOSITIONS = frozenset(wording.split()[0] for wording in RELATIONS)


@dataclass(frozen=True, slots=True)
class _Slot:
    name: str

    def ends(self, words: list[str], at: int) -> range:
        """Most slots take any words. These take words of a shape."""
        word = words[at].rstrip(",:")
        match self.name:
            case "word":
                fits = True
            case "quoted":
                fits = is_atom(word)
            case "number":
                fits = number_of(word) is not None
            case "where":
                return range(at + 2, len(words) + 1 if word in _PREPOSITIONS else 0)
            case _:
                return range(at + 1, len(words) + 1)
        return range(at + 1, at + 1 + fits)


@dataclass(frozen=True, slots=True)
class _Choice:
    options: tuple[_Sequence, ...]


_Sequence = tuple[str | _Slot | _Choice, ...]
Fit = dict[str, str]
_VALUES = ((_Slot("value"),), (_Slot("left"),))


@cache
def _parsed(template: str) -> _Sequence:
    return (_choice(iter(_PIECE.findall(template)), is_optional=False),)


def _choice(pieces: Iterator[str], is_optional: bool) -> _Choice:
    options: list[list[str | _Slot | _Choice]] = [[]]
    for piece in pieces:
        if piece in (")", "]"):
            break
        if piece == "|":
            options.append([])
        elif piece in ("(", "["):
            options[-1].append(_choice(pieces, piece == "["))
        elif piece[0] == "<":
            options[-1] += _parsed(WORDINGS[piece[1:-1]])
        else:
            options[-1].append(_Slot(piece[1:-1]) if piece[0] == "{" else piece)
    return _Choice(tuple(map(tuple, [*options, []] if is_optional else options)))


@cache
def _openers(template: str) -> frozenset[str] | None:
    """The words that a fit can begin with, which spares most rows the walk. None where it can begin with a slot."""
    found: set[str] = set()
    pending = [_parsed(template)]
    while pending:
        sequence = pending.pop()
        if sequence and isinstance(first := sequence[0], _Choice):
            pending += [option + sequence[1:] for option in first.options]
        elif sequence and isinstance(first, _Slot):
            return None
        elif sequence:
            found.add(str(first))
    return frozenset(found)


class Words:
    def __init__(self, text: str) -> None:
        self._words = text.split()
        self._plain = [word.lower().replace("’", "'").rstrip(",:") for word in self._words]

    def fits(self, template: str) -> list[Fit]:
        """What the slots take in each."""
        openers = _openers(template)
        if self._plain and openers is not None and self._plain[0] not in openers:
            return []
        whole = (taken for end, taken in self._walk(_parsed(template), 0, ()) if end == len(self._words))
        return [dict(taken) for taken in dict.fromkeys(islice(whole, MOST_FITS))]

    def _opens_the_value(self, choice: _Choice, rest: _Sequence, at: int) -> bool:
        """With its capital, a word that could be left out belongs to the value: "Type In stock"."""
        if not at or rest[:1] not in _VALUES or () not in choice.options or at + 1 >= len(self._words):
            return False
        return self._words[at].istitle() and self._words[at + 1].islower() and self._words[at + 1] != "the"

    def _walk(
        self, sequence: _Sequence, at: int, taken: tuple[tuple[str, str], ...]
    ) -> Iterator[tuple[int, tuple[tuple[str, str], ...]]]:
        if not sequence:
            yield at, taken
            return
        part, rest, word = sequence[0], sequence[1:], self._plain[at] if at < len(self._plain) else None
        if isinstance(part, _Choice):
            for option in [()] if self._opens_the_value(part, rest, at) else part.options:
                if not option or not isinstance(option[0], str) or option[0] == word:
                    yield from self._walk(option + rest, at, taken)
        elif isinstance(part, str):
            if part == word:
                yield from self._walk(rest, at + 1, taken)
        elif word is not None:
            for end in part.ends(self._words, at):
                if rest or end == len(self._words):
                    said = " ".join(self._words[at:end])
                    yield from self._walk(rest, end, (*taken, (part.name, said.rstrip(",:") or said)))


def fits(template: str, text: str) -> bool:
    return bool(Words(text).fits(template))
