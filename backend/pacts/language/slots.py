"""The words that a row's slots took, as targets and values."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.target import Target, Want, named
from pacts.language.accounting import (
    ARTICLES,
    DESCRIPTORS,
    describes,
    has_a_verb,
    is_indefinite,
    name_fault,
    value_fault,
)
from pacts.language.antecedents import pointing_back
from pacts.language.ordinals import one_by_one
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.targets import TargetReader
from pacts.language.templates import Fit

_JOINING = re.compile(
    r"\b(and|or|not|in|into|within|inside|among|under|with|without|to|for|from|than|as|on|except|like|of|by|at|but|just|only|first|last|once|twice|then|other|no|each|every|that)\b"
)
_DESCRIBED_QUOTATION = re.compile(rf"(?:[\w'’/-]+:? ){{0,4}}{ATOM}(?: [A-Za-z-]+){{0,2}}")
_EITHER_NAME = re.compile(rf"({ATOM}) ?/ ?({ATOM})")  # one control, whose label the writer is not sure of
_OPENS_WITH_A_PREPOSITION = re.compile(r"\w+ ((?:On|In|Over) ([a-z]+))")
_PADDING = ARTICLES | frozenset(
    "any some your long short weak strong future past negative very another uppercase lowercase".split()
)
_CALLED = re.compile(r"\b(?:with (?:the )?(?:value|text|name|label)|value of|(?:that|which) (?:says|reads)) (?=\S+$)")


def value_of(words: str, atoms: Atoms, label: str = "") -> str:
    """A quoted value, less any words that only say what it is; or bare words that can be nothing but a value."""
    if quoted := [atom for atom in atoms_in(words) if atom in re.split(r"[ ()\[\],]", words)]:
        said = _CALLED.sub("", words)
        if (
            len(quoted) == 1
            and _DESCRIBED_QUOTATION.fullmatch(said)
            and not _JOINING.search(said)
            and not has_a_verb(said.split())
        ):
            return atoms.plain(quoted[0])
        raise refusal(Reason.STRAY, atoms.written(words))
    if re.fullmatch(r"the (?:[A-Z]{3}|ID)", words) and "field" in label:  # "the PIN"
        raise refusal(Reason.DESCRIPTION, words)
    words = re.sub(
        r"^(?:(?:a |the )?(?:value|number|amount|quantity)(?: of)?:?) (?=[\d$£€-]\S*$)|^emojis? (?=\W+$)|^the (?=(?:[A-Z0-9]\S* ?)+(?:option)?$)",
        "",
        words,
    )
    words = re.sub(r"^option (?=[A-Z])|(?<=\S) option$", "", words) if not words.islower() else words
    if words in ARTICLES:
        raise NoFitError
    if fault := value_fault(words.split(), atoms.plain(label)):
        raise refusal(fault, atoms.written(words))
    return atoms.written(words)


class Slots:
    def __init__(self, fit: Fit, atoms: Atoms, previous: str = "", example: str = "", clause: str = "") -> None:
        self.clause, self.verb = clause, clause.partition(" ")[0].lower()
        self._fit, self.atoms, self._previous = fit, atoms, previous
        self.example, self.has_unused_example = example, bool(example)
        self.reader, self.follows_a_step = TargetReader(atoms), bool(previous)

    def __contains__(self, name: str) -> bool:
        return name in self._fit

    def __getitem__(self, name: str) -> str:
        return self.pointed_back(name) if name == "target" else self._fit[name]

    def pointed_back(self, name: str) -> str:
        return pointing_back(self._fit[name], self._previous, self.atoms)

    def get(self, name: str) -> str:
        return self._fit.get(name, "")

    def take_example(self) -> str:
        if not self.example:
            raise NoFitError
        self.has_unused_example = False
        return self.atoms.plain(self.example)

    def _example_of(self, description: str) -> str:
        """The example stands for all these words, so no other step may be among them."""
        if re.search(r"(?: and| then|,) \w+ (?:the|it)\b| and (?:he|she|I|tries) ", description):
            raise NoFitError
        return self.take_example()

    def target(self, want: Want, name: str = "target") -> Target:
        return self.reader.target(self._definite(self[name]), want)

    def targets(self, want: Want) -> list[Target]:
        if self.example and not atoms_in(self["target"]):
            self._example_of(self["target"])
            where = re.search(r" (?:in|on|from|under) the .+", self["target"])
            return [self.reader.target(self.example + (where[0] if where else ""), want)]
        if want is Want.CLICK and (names := _EITHER_NAME.search(self["target"])):
            one, other = (self.reader.target(self["target"].replace(names[0], name), want) for name in names.groups())
            return [replace(one.otherwise(other), text=f"{one.text} or {other.text}")]
        # With its capital, the preposition may be the label's own: "On hold".
        if (whole := _OPENS_WITH_A_PREPOSITION.fullmatch(self.clause)) and whole[2] == self["target"]:
            bare = self.reader.target(self._definite(whole[2]), want)
            return [named(whole[1], Want.CLICK if want is Want.FIELD else want).otherwise(bare)]
        return [self.reader.target(self._definite(text), want) for text in one_by_one(self["target"])]

    def _definite(self, words: str) -> str:
        if is_indefinite(words.split()) or words.lower() in ("it", "them", "this", "that"):
            raise refusal(Reason.DESCRIPTION, self.atoms.written(words))
        return words

    def value(self, name: str = "value") -> str:
        """With an example in the sentence, bare words only describe it."""
        if self.example and not atoms_in(self[name]):
            return self._example_of(self[name])
        words = self[name]
        if " > " in words and self.verb not in ("select", "choose", "pick"):  # the next step has begun
            raise refusal(Reason.STRAY, self.atoms.written(words))
        if self.verb in ("select", "choose", "pick", "search") and words in ("today", "tomorrow", "yesterday"):
            return words
        # An option is on the page, so a short one may hold words that look like grammar.
        if (
            self.verb in ("select", "choose", "pick", "search")
            and words.islower()
            and not (
                atoms_in(words) or describes(words.split(), self.get("target")) or name_fault(words.split(), False)
            )
        ):
            return words
        return value_of(words, self.atoms, self.get("target"))

    def values(self, name: str = "value") -> tuple[str, ...]:
        words = re.sub(r"^(?:both |the (?:options?|values?|files?|file at) (?!at ))", "", self[name])
        parts = re.split(r",? and |, ", words)
        return tuple(map(self.atoms.plain, parts)) if all(map(is_atom, parts)) else (self.value(name),)

    def described_label(self) -> str:
        """The field that a description of its value names: "a valid Town with an accent" goes into Town."""
        words = re.split(
            r" (?:with|without|that|which|containing|longer|shorter|using|exceeding|(?:start|beginn|end)ing with) | in the (?:future|past)$",
            self["target"],
        )[0].split()
        if words[-1] == "format" and DESCRIPTORS.intersection(words):  # "an invalid email format"
            words = words[:-1]
        while (
            len(words) > 1
            and words[1] not in ("from", "until", "to")
            and (words[0] in _PADDING or words[0].lower().rstrip(",") in DESCRIPTORS)
        ):
            words = words[1:]
        return " ".join(words)
