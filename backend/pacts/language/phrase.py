"""A row of the phrase table: a template, the action that it builds, and an example.

In a template `(a|b)` is a choice, `[a]` may be left out, `{slot}` takes words, and `<name>` is one of `WORDINGS`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from pacts.domain.plan import Action
from pacts.domain.target import Target, Want
from pacts.language.ordinals import one_by_one
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.targets import TargetReader
from pacts.language.vocabulary import KINDS, NUMBERS

WORDINGS = {
    "click": "(click|tap|press|hit|push|left-click|left click|single-click) [on|onto]",
    "type": "(type|enter|re-enter|retype|re-type|fill|input|write|put|insert|key|paste|provide|supply|specify) [in|out]",
    "pick": "(select|choose|pick)",
    "shown": "(visible|shown|displayed|present|showing|listed|there|seen|rendered|available|found|appearing|left|remaining)",
    "page": "[the|this] [current|whole] (page|screen|site|app|application|browser)",
    "anywhere": "[anywhere] [(on|in|from) <page>] [any more|anymore|any longer|again|now|yet|successfully]",
    "url": "[the] [current|page|page's|browser] (url|page address|web address|address bar|path)",
    "title": "[the] (page|page's|tab|tab's|browser|window|document|browser tab) title",
    "dialog": "[the|a|an|that] [browser|native|javascript] (confirmation|confirm|alert|prompt|dialog|popup|pop-up|modal|warning)"
    " [dialog|box|popup|pop-up|message|window|prompt]",
    "toast": "[a|an|the] [success|error|confirmation|warning|info|green|red] (toast|snackbar|notification|flash)"
    " [message|notification]",
    "message": "[a|an|the] [success|error|confirmation|warning|validation|info|status|browser|inline|green|red]"
    " (message|error|alert|warning|banner|notice|confirmation) [message|text|banner]",
    "saying": "[saying|reading|with|containing|showing|stating|that says|that reads|which says] [the] [text|message]",
    "tab": "(tab|window|popup|pop-up|popup window|pop-up window|browser tab|browser window)",
    "seconds": "(second|seconds|sec|secs|s|ms|millisecond|milliseconds|minute|minutes)",
}
_MODAL = r"(?:(?:should|must|will|shall|to|does|do|can|has|have)(?: not|n't| never| no longer)? |cannot |can't |won't |not to )"
# In "the list contains" the word "list" is not the verb.
_ANOTHER_VERB = (
    r"(?:contains?|shows|says|has|is|should|must|does|doesn't|reads|includes|displays|still (?:shows|contains|has)) "
)
_ADVERB = r"(?:(?:still|now|also|then|again|already|currently|correctly|immediately|eventually|only|just|not|no longer|never) )*"


def _verb(forms: str) -> str:
    # In "tick Show in menus" the capital marks a label, not a verb.
    return rf"(?:^|(?-i:(?![A-Z][a-z]))){_ADVERB}{_MODAL}?{_ADVERB}(?:{forms}):? (?!{_ANOTHER_VERB})"


# Slots with a shape of their own. The verb slots carry a sentence's negation.
SLOTS = {
    "quoted": rf"{ATOM},? ",
    "word": r"\S+ ",
    "side": r"(?:above|below|before|after) ",
    "number": rf"(?:[0-9]{{1,6}}|{'|'.join(NUMBERS)}) ",
    "is": _verb("is|are|was|were|be|been|isn't|aren't|wasn't|weren't|am|becomes?|remains?|stays?|gets?") + _ADVERB,
    "has": _verb("has|have|holds?|contains?|shows?|lists?|displays?|includes?") + _ADVERB,
    "shows": _verb("shows?|contains?|displays?|says?|includes?|reads?|lists?|has|have|holds?|mentions?|states?|offers?|asks?"
                   "|(?:is|be) showing") + _ADVERB,
    "equals": _verb("equals?|match(?:es)?|defaults? to|(?:changes?|changed|updates?|updated) to") + _ADVERB,
    "sees": _verb("sees?|(?<=can )read|finds?|gets?|notices?|be able to see|be shown|am shown|receives?"),
    "appears": _verb("appears?|appeared|shows? up|pops? up|exists?|opens?|loads?|comes? up|shows?|displays?"),
    "vanishes": _verb("disappears?|disappeared|vanish(?:es)?|go(?:es)? away|gone away|closes?|fades?(?: away| out)?"),
    "starts": _verb("starts?|begins?"),
    "ends": _verb("ends?"),
    "bound": r"(?:exactly|only|just|at least|at most|more than|over|fewer than|less than|no more than|no fewer than"
    r"|up to|a total of) ",
}  # fmt: skip
_VERB_SLOTS = ("is", "has", "shows", "equals", "sees", "appears", "vanishes", "starts", "ends")
_NEGATION = re.compile(r"\b(?:not|never|no longer|cannot)\b|n't", re.I)
_PIECE = re.compile(r"\{\w+\}|<\w+>|[()\[\]|]|[^\s()\[\]|]+")


def _regex(template: str) -> str:
    def translate(piece: str) -> str:
        if piece[0] == "<":
            return f"(?:{_regex(WORDINGS[piece[1:-1]])})"
        if piece[0] == "{":
            return f"(?P<{piece[1:-1]}>{SLOTS.get(piece[1:-1].rstrip('0123456789'), '.+? ')})"
        return {"(": "(?:", "[": "(?:", ")": ")", "]": ")?", "|": "|"}.get(piece, f"{re.escape(piece)}[,:]? ")

    return "".join(translate(piece) for piece in _PIECE.findall(template))


@cache
def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(_regex(template), re.IGNORECASE)


@cache
def _required(template: str) -> tuple[frozenset[str], ...]:
    """For each part that cannot be left out, words of which a sentence must have one. Spares compiling most rows."""
    while "<" in template:
        template = re.sub(r"<(\w+)>", lambda name: WORDINGS[name[1]], template)
    while (shorter := re.sub(r"\[[^\[\]]*\]", "", template)) != template:
        template = shorter
    parts: list[list[str]] = []
    depth = 0
    for piece in _PIECE.findall(template):
        if depth == 0:
            parts.append([])
        depth += {"(": 1, ")": -1}.get(piece, 0)
        parts[-1].append(piece)
    return tuple(frozenset(part) for part in parts if not any(piece[0] == "{" for piece in part))


class NoFitError(Exception):
    """The words have the template's shape and not its meaning, so the next row is tried."""


class Slots:
    """The words that a template's slots took."""

    def __init__(self, found: dict[str, str], atoms: Atoms, previous: str, sentence: str = "") -> None:
        self.sentence = sentence
        self._found, self.atoms, self._previous = found, atoms, previous
        self.reader = TargetReader(atoms)

    def __contains__(self, name: str) -> bool:
        return name in self._found

    def __getitem__(self, name: str) -> str:
        words = self._found[name]
        return self._resolved(words) if name == "target" and self._previous else words

    def _resolved(self, words: str) -> str:
        """The words "it", "its checkbox", "that bar" and "the one next to Bo" point back at the step before."""
        kind = next((word for word in self._previous.split() if word in KINDS), None)
        if words.lower() == "it":
            return self.atoms.mask(self._previous)
        if words.startswith("its "):
            return f"{words[4:]} in {self.atoms.mask(self._previous)}"
        if back := re.fullmatch(r"(.+ (?:beside|next to|under|below|above|in|of)) it", words):
            return f"{back[1]} {self.atoms.mask(self._previous)}"
        if kind and words.startswith("the one "):
            return f"the {kind} {words[8:]}"
        if (back := re.search(r"\bthat (\w+)$", words)) and back[1] in self._previous.split():
            return words[: back.start()] + self.atoms.mask(self._previous)
        return words

    def get(self, name: str) -> str:
        return self._found.get(name, "")

    @property
    def negated(self) -> bool:
        return any(_NEGATION.search(self._found.get(name, "")) for name in _VERB_SLOTS)

    def target(self, want: Want, name: str = "target") -> Target:
        return self.reader.target(self[name], want)

    def targets(self, want: Want) -> list[Target]:
        return [self.reader.target(text, want) for text in one_by_one(self["target"])]

    def value(self, name: str = "value") -> str:
        """A quoted value, with any words that only describe it left out; or the bare words."""
        words = self[name]
        quoted = atoms_in(words)
        words = words if quoted else re.sub(r"^(?:a value of|the (?:value|number|amount)) (?=\d)", "", words)
        if quoted and not re.fullmatch(rf"(?:[A-Za-z-]+:? ){{0,4}}{ATOM}(?: option| file| key)?", words):
            raise NoFitError
        if quoted and re.search(r"\b(and|or|not|in|into|with|to|for|from|than)\b", words):
            raise NoFitError
        return self.atoms.plain(quoted[0] if quoted else words)

    def literal(self, name: str = "value") -> str:
        """A value that a check compares. Bare prose ("is placed successfully") is not one."""
        words = self[name]
        if not atoms_in(words) and words[0].islower() and not re.search(r"[\d@/_]", words.split()[0]):
            raise NoFitError
        return self.value(name)

    def values(self, name: str = "value") -> tuple[str, ...]:
        words = re.sub(r"^(?:both |the (?:options?|values?|files?) )", "", self[name])
        parts = re.split(r",? and |, ", words)
        return tuple(map(self.atoms.plain, parts)) if all(map(is_atom, parts)) else (self.value(name),)


Build = Callable[[Slots], Action | list[Action]]


@dataclass(frozen=True, slots=True)
class Phrase:
    template: str
    build: Build
    example: str


@dataclass(frozen=True, slots=True)
class Topic:
    """A group of rows, and its section of the step reference."""

    title: str
    note: str
    phrases: tuple[Phrase, ...]


def readings(
    topics: tuple[Topic, ...], masked: str, atoms: Atoms, previous: str
) -> Iterator[tuple[Phrase, list[Action]]]:
    sentence = masked.replace("’", "'") + " "
    words = {word.rstrip(",:") for word in sentence.lower().split()}
    for phrase in (phrase for topic in topics for phrase in topic.phrases):
        if not all(words & needed for needed in _required(phrase.template)):
            continue
        if found := _pattern(phrase.template).fullmatch(sentence):
            taken = {name: masked[slice(*found.span(name))].strip() for name, text in found.groupdict().items() if text}
            try:
                built = phrase.build(
                    Slots({name: text.rstrip(",") or text for name, text in taken.items()}, atoms, previous, masked)
                )
            except NoFitError:
                continue
            yield phrase, built if isinstance(built, list) else [built]
