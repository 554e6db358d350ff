"""Whether a new label means what the old one did."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files

_MAKING = {"save", "create", "add"}  # on the form for a new record, each of these makes it
LONGEST_PHRASE = 4
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_COUNT = re.compile(r"[(\[]\s*\d+\+?\s*[)\]]")
_NEGATING = ("un", "de", "dis", "non", "in", "re")


class Relation(StrEnum):
    """Each but the first finishes the sentence 'It was refused because it ...'."""

    SAME = "means the same"
    OPPOSITE = "says the opposite"
    OTHER_NUMBER = "has another number"
    MORE = "does more or less"
    OTHER_ACTION = "does something else"
    UNKNOWN = "is not known to mean the same"


@lru_cache(maxsize=20_000)
def words_of(label: str) -> tuple[str, ...]:
    plain = "".join(
        letter for letter in unicodedata.normalize("NFKD", label.casefold()) if not unicodedata.combining(letter)
    )
    plain = _COUNT.sub(" ", re.sub(r"['’]", "", plain)).replace("&", " and ")
    return tuple(word.removesuffix(".00") for word in _WORD.findall(plain))


def key_of(label: str) -> str:
    return "".join(words_of(label))


def _stem(word: str) -> str:
    return re.sub(r"(?<=..[^s])s$", "", re.sub(r"(?<=..)ies$", "y", word))


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    meanings: frozenset[str]
    is_action: bool


class Lexicon:
    def __init__(self, same: Iterable[Sequence[str]] = (), opposites: Iterable[Sequence[str]] = ()) -> None:
        data = _bundled()
        self._meanings: dict[str, set[str]] = {}
        self._actions: set[str] = set()
        self._filler, self._field_filler, self._weighty = (
            set(str(data[name]).split()) for name in ("filler", "field_filler", "weighty")
        )
        self._left, self._topicless = (
            {_stem(word) for word in str(data[name]).split()} for name in ("left", "topicless")
        )
        actions, things = ([line.split("|") for line in data[name]] for name in ("actions", "things"))
        for number, group in enumerate([*actions, *things, *same]):
            for phrase in group:
                self._meanings.setdefault(self._key(words_of(phrase)), set()).add(f"#{number}")
        self._actions = {self._key(words_of(phrase)) for group in actions for phrase in group}
        self._leaving = set(str(data["leaving"]).split())
        self._grave, self._errands, self._paying, self._destructive = (
            frozenset().union(*(self._term(key).meanings for key in str(data[name]).split()))
            for name in ("grave", "errands", "paying", "destructive")
        )
        pairs = [*(line.split("|") for line in data["opposites"]), *opposites]
        self._opposites = [tuple(self._term(self._key(words_of(side))).meanings for side in pair) for pair in pairs]

    @staticmethod
    def _key(words: Sequence[str]) -> str:
        return "".join(_stem(word) for word in words if word not in ("a", "an", "the", "your", "my") or len(words) == 1)

    def _term(self, key: str) -> Term:
        return Term(key, frozenset({key, *self._meanings.get(key, ())}), key in self._actions)

    def _terms(self, label: str, longest: int) -> list[Term]:
        words, terms = [word for word in words_of(label) if word not in ("a", "an", "the", "your", "my")], []
        while words:
            size = next(
                (size for size in range(min(longest, len(words)), 1, -1) if self._key(words[:size]) in self._meanings),
                1,
            )
            terms.append(self._term(self._key(words[:size])))
            words = words[size:]
        return terms

    def compare(self, old: str, new: str, is_field: bool = False, subject: str = "") -> Relation:
        """`subject` is what the page is about: on "Edit profile", "Save" may become "Save profile"."""
        if key_of(old) == key_of(new):
            return Relation.SAME
        if _numbers(old) - _numbers(new):
            return Relation.OTHER_NUMBER
        if {key_of(old), key_of(new)} <= _MAKING and re.match(r"(?i)(add|new|create)\b", subject):
            return Relation.SAME
        # "Save settings" is a phrase, and also "Save" with an object.
        found = [
            self._relate(self._terms(old, size), self._terms(new, size), is_field, subject)
            for size in (LONGEST_PHRASE, 2, 1)
        ]
        return (
            Relation.SAME
            if Relation.SAME in found and found[0] is not Relation.OPPOSITE and not _splits_verb(old, new, found)
            else found[0]
        )

    def _relate(self, old: list[Term], new: list[Term], is_field: bool, subject: str) -> Relation:
        lost, gained = unmatched(old, new), unmatched(new, old)
        if any(self._opposes(one, other) for one in lost for other in gained):
            return Relation.OPPOSITE
        if any(term.text in self._weighty for term in lost + gained):
            return Relation.MORE
        if all(any(term.text in _WHAT_IT_HOLDS for term in terms) for terms in (lost, gained)):
            return Relation.UNKNOWN
        filler = {_stem(word) for word in self._filler | (self._field_filler if is_field else set())}
        shared = [term for term in old if term not in lost and (is_field or term.text not in filler or term.is_action)]
        lost, gained = ([term for term in terms if term.text not in filler] for terms in (lost, gained))
        if not is_field and _leading_action(old, lost) and _leading_action(new, gained):
            return Relation.OTHER_ACTION
        if not shared:
            return Relation.UNKNOWN
        if not is_field and any(term.is_action and term.text not in _NOUNS_TOO for term in lost + gained):
            return Relation.MORE if bool(lost) != bool(gained) else Relation.UNKNOWN
        only_leaves = not is_field and all(term.text in self._leaving for term in shared)
        if only_leaves and bool(lost) != bool(gained):
            return Relation.SAME if all(term.text in self._left for term in lost + gained) else Relation.MORE
        about = {term.text for term in self._terms(subject, 1)}
        drops_object = not gained and not is_field and any(term.is_action for term in shared)
        is_implied = not (lost and gained) and all(term.text in about for term in lost + gained)
        return Relation.SAME if drops_object or is_implied else Relation.UNKNOWN

    def _opposes(self, one: Term, other: Term) -> bool:
        if any(a.text == prefix + b.text for prefix in _NEGATING for a, b in ((one, other), (other, one))):
            return True
        return any(
            (one.meanings & a and other.meanings & b) or (one.meanings & b and other.meanings & a)
            for a, b in self._opposites
        )

    def _said(self, text: str) -> list[Term]:
        return [term for size in (LONGEST_PHRASE, 1) for term in self._terms(text, size)]

    def telling(self, label: str) -> list[Term]:
        return [term for term in self._terms(label, 1) if term.text not in self._filler]

    def adds_or_drops(self, name: str, label: str, is_field: bool) -> bool:
        """It is the same command, with more to it or less: "Save", and "Save and publish"."""
        asked, there = self.telling(name), self.telling(label)
        lost, gained = unmatched(asked, there), unmatched(there, asked)
        # A tester may say "the List view" of a link that says "List".
        is_changed = not gained and any(term.text in self._weighty for term in lost) if lost else bool(gained)
        return bool(asked and there) and is_changed and self.compare(name, label, is_field) is Relation.MORE

    def destroys_unasked(self, label: str, said: str, earlier: str = "") -> bool:
        """It cannot be taken back, and `said` does not ask for that. Its object may have been named earlier."""
        terms, asked = self._terms(label, LONGEST_PHRASE), self._said(said)
        objects = [term for term in self.telling(label)[1:] if term.text not in self._left]
        if any(term.meanings & self._paying for term in terms[:1]):
            return not any(term.meanings & (self._paying | self._term("checkout").meanings) for term in asked)
        deeds = [term for term in terms if term.meanings & self._destructive]
        deeds += [term for term in terms[:1] if term.text in self._leaving and objects]
        known = self._said(f"{said} . {earlier}")
        reach = [*self.topics(label), *(term for term in terms if term.text in _WIDENING)]
        return bool(deeds) and bool(unmatched(deeds, asked) or unmatched(reach, known))

    def topics(self, text: str) -> list[Term]:
        """What the text is about: its words less the commands, the counts, and those that any page might have."""
        terms = self._terms(re.sub(r"(?<!\S)\d+ (?=[a-z])", "", text), LONGEST_PHRASE)
        words = self._terms(text, 1)

        def is_topic(term: Term) -> bool:
            is_noun = not term.is_action or (term.text in _NOUNS_TOO and (term is not terms[0] or len(terms) == 1))
            is_empty = term.text in self._topicless or term.text in self._filler
            return not is_empty and (is_noun or bool(term.meanings & self._errands))

        def with_its_last_word(term: Term) -> Term:
            """A profile picture is a picture."""
            heads = (word.meanings for word in words if not term.is_action and term.text.endswith(word.text))
            return replace(term, meanings=term.meanings.union(*heads)) if term not in words else term

        return [with_its_last_word(term) for term in terms if is_topic(term)]

    def is_grave(self, text: str) -> bool:
        """It begins by naming something that cannot be taken back."""
        return any(term.meanings & self._grave or term.text in self._leaving for term in self._terms(text, 1)[:1])

    def has_other_verb(self, old: str, new: str) -> bool:
        before, after = (self._terms(label, 1)[:1] for label in (old, new))
        return bool(before and after) and before[0].text != after[0].text

    def needs_an_object(self, label: str) -> bool:
        """Its verb has several meanings, or does something grave to whatever it is about."""
        verbs = [term for size in (LONGEST_PHRASE, 1) for term in self._terms(label, size)[:1] if term.is_action]
        senses = {meaning for meaning in verbs[0].meanings if meaning.startswith("#")} if verbs else set()
        return len(senses) > 2 or bool(senses & self._grave)

    def is_action(self, label: str) -> bool:
        terms = self._terms(label, LONGEST_PHRASE)
        return bool(terms) and terms[0].is_action


# Verbs that are as often the object of another: "Download report", "Apply filter".
_NOUNS_TOO = frozenset("report request filter file search post book reply invite contact link schedule estimate transfer claim purchase "
                       "refund bookmark answer sort preview detail store deposit".split())  # fmt: skip
# "Account" may become "Account name", but "Account name" may not become "Account number".
_WHAT_IT_HOLDS = ("name", "number", "address", "code", "type")
_WIDENING = ("all", "every", "everything", "everyone", "everywhere", "permanently", "forever")
_PARTICLES = {"in", "out", "up", "down", "on", "off"}


def same_deeds(label: str) -> list[str]:
    groups = ([each.strip() for each in line.split("|")] for line in _bundled()["actions"])
    return [other for group in groups if key_of(label) in map(key_of, group) for other in group if other != label]


def are_one_thing(word: str, other: str) -> bool:
    groups = ({each.strip() for each in line.split("|")} for line in _bundled()["things"])
    return any({word, other} <= group for group in groups)


def _splits_verb(old: str, new: str, found: list[Relation]) -> bool:
    """A particle belongs to its verb: "Sign in" is not "Sign" with an object."""
    return found[0] is not Relation.SAME and bool(_PARTICLES & (set(words_of(old)) ^ set(words_of(new))))


def unmatched(terms: list[Term], others: list[Term]) -> list[Term]:
    return [term for term in terms if not any(term.meanings & other.meanings for other in others)]


def _leading_action(terms: list[Term], left: list[Term]) -> bool:
    return bool(terms) and terms[0].is_action and terms[0] in left


def _numbers(label: str) -> set[str]:
    return {word for word in words_of(label) if word[0].isdigit()}


@cache
def _bundled() -> dict[str, list[str] | str]:
    return tomllib.loads((files("pacts.discovery") / "lexicon.toml").read_text("utf-8"))
