"""Reads a noun phrase as a target: ordinal, name, kind and scopes, in every way that the words allow."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pacts.domain.target import Ordinal, Reading, Scope, Target, Want
from pacts.language.ordinals import leading_ordinal
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.vocabulary import (
    ALSO_KIND,
    COUNTED_BY_ROLE,
    ELEMENT_TYPES,
    KINDS,
    PURPOSE_VERBS,
    PURPOSE_VERBS_WITH_OBJECT,
    RELATIONS,
    number_of,
    singular,
)

MOST_SCOPES = 4
_ARTICLES = ("the", "a", "an", "its", "my", "that")
_CALLED = re.compile(
    r"(?:labell?ed|named|called|titled|marked|saying|reading|(?:that|which) (?:says|reads)"
    r"|with (?:the )?(?:text|label|name|title|placeholder|caption)) (.+)",
    re.I,
)
_HOLDING = re.compile(
    r"(?:(?P<exact>for|of|where .+? is|whose .+? is)|containing|with|showing|mentioning|having"
    r"|(?:that|which) (?:contains|has|shows|mentions)) (?:the (?:text |name )?)?(?P<name>.+)",
    re.I,
)
_STATED_SELECTOR = re.compile(
    rf"(?:element )?(?:with |matching )?(?:the )?(?:css |xpath )?(?:selector|css|xpath) ({ATOM})", re.I
)
_SIMPLE = r"(?:[a-z][a-z0-9-]*)?(?:[#.][A-Za-z_][\w-]*|\[[\w-]+(?:[~|^$*]?=[^\]]+)?\]|:[a-z-]+\(\w+\))+"
_LIKE_SELECTOR = re.compile(rf"(?=[#.\[]|.*[#\[>])(?:{_SIMPLE})(?:(?: > | )(?:{_SIMPLE}|[a-z][a-z0-9]*))*|//[\w*].*")
_PLACE = re.compile(
    r"(.+) (?:at|on|in) the (?:very |far )?((?:top|bottom|left|right|upper|lower)(?:[ -](?:left|right))?)"
    r"(?: corner| side|-hand side|-hand corner)?(?: of the (?:page|screen|form))?",
    re.I,
)
_ASIDE = re.compile(
    r"(.+?),? (?:again|once|once more|as well|too|first|instead|(?:that|which) (?:appears|opens|pops up)|\(.*\)"
    r"|without \w+ing\b.*|(?:with|using) its \w+(?: icon| button)?|between the .+|by clicking (?:on )?(?:the|its) (?:X|x|close)\b.*)"
)
_POINT = re.compile(
    r"(?:at )?(?:(?:the )?(?:point|position|coordinates) )?\(?(?:x ?= ?)?(\d{1,5}),? (?:y ?= ?)?(\d{1,5})\)?"
)
_NEVER_SET_ASIDE = re.compile(
    r"\b(not?|other|all|every|each|next|previous|twice|times|and|or|if|unless|except)\b|\d", re.I
)
_NAME_FIELDS = re.compile(r"(first|last|second) ?name\b", re.I)
# How a control looks helps a person to spot it. Among equals it is no tie-break for us: they stay ambiguous.
_LOOKS = (
    "empty",
    "red",
    "green",
    "blue",
    "orange",
    "yellow",
    "grey",
    "gray",
    "black",
    "white",
    "purple",
    "big",
    "small",
    "little",
    "large",
    "tiny",
    "round",
)
_FIELDS = (Want.FIELD, Want.CHOICE)
_LANDMARKS = ("sidebar", "header", "footer", "navigation", "toolbar", "dialog")


class TargetReader:
    def __init__(self, atoms: Atoms) -> None:
        self._atoms = atoms

    def target(self, text: str, want: Want) -> Target:
        words = text.split()
        readings = list(self._readings(words, want))
        for shorter in without_asides(words):
            readings += [replace(reading, guess=True) for reading in self._readings(shorter, want)]
        shown = self._atoms.written(" ".join(_without_article(words)))
        return Target(shown, tuple(dict.fromkeys(replace(reading, want=want) for reading in readings)))

    def scope(self, relation: str, text: str, depth: int = 1) -> Scope:
        words = text.split()
        wordings = (words, *without_asides(words))
        readings = tuple(
            dict.fromkeys(reading for each in wordings for reading in self._readings(each, Want.AREA, depth))
        )
        return Scope(relation, self._atoms.written(" ".join(_without_article(words))), readings)

    def _name(self, words: list[str]) -> str:
        return self._atoms.plain(" ".join(words))

    def _readings(self, words: list[str], want: Want, depth: int = 0) -> Iterator[Reading]:
        yield from self._heads(words, want)
        if placed := _PLACE.fullmatch(" ".join(words)):
            place = placed[2].lower().replace("upper", "top").replace("lower", "bottom")
            yield from (
                replace(reading, place=place, guess=True) for reading in self._readings(placed[1].split(), want, depth)
            )
            return
        if depth >= MOST_SCOPES:
            return
        for at, relation, after in list(_prepositions(words))[: MOST_SCOPES - depth]:
            rest, head = words[after:], words[:at]
            if re.fullmatch(r"(the|this) (page|screen)", " ".join(rest), re.I) or (
                head[0] == "page" and head[-1].isdigit()
            ):
                yield from self._heads(head, want)
                continue
            # "Log in button" has no scope, and "the row for Bo" is read whole.
            is_record = KINDS.get(" ".join(_without_article(head))) in ("row", "card") and words[at] == "for"
            if is_record or KINDS.get(" ".join(rest)) in ("button", "link", "field", "checkbox", "icon"):
                continue
            scope = self.scope(relation, " ".join(rest), depth + 1)
            heads = list(self._heads(head, want))
            yield from (reading.inside(scope) for reading in heads)
            # "in the row for Bo in the Status column": both scopes are the head's.
            for cut, second, beyond in list(_prepositions(rest))[-2:] if depth == 0 else ():
                if rest[-1].lower() == "column" or "row" in rest[beyond : beyond + 3]:
                    inner = self.scope(relation, " ".join(rest[:cut]), MOST_SCOPES)
                    outer = self.scope(second, " ".join(rest[beyond:]), MOST_SCOPES - 1)
                    yield from (reading.inside(inner).inside(outer) for reading in heads)
        yield from self._possessives(words, want)

    def _possessives(self, words: list[str], want: Want) -> Iterator[Reading]:
        for at, word in enumerate(words[:-1]):
            if word.endswith(("'s", "’s")) and len(word) > 2:
                owner, owned = [*words[:at], word[:-2]], words[at + 1 :]
                if KINDS.get(" ".join(owned).lower()) in ("row", "card"):
                    yield Reading(name=self._name(_without_article(owner)), kind=KINDS[" ".join(owned).lower()])
                scope = self.scope("near", " ".join(owner), MOST_SCOPES)
                yield from (reading.inside(scope) for reading in self._heads(owned, want))
                return

    def _heads(self, phrase: list[str], want: Want) -> Iterator[Reading]:
        """The readings of a phrase with no scope in it."""
        words = _without_article([word.rstrip(",") or word for word in phrase])
        if stated := _STATED_SELECTOR.fullmatch(" ".join(words)):
            yield Reading(selector=self._atoms.plain(stated[1]))
            return
        name = self._name(words)
        if (point := _POINT.fullmatch(" ".join(words))) and not name[0].isdigit():
            yield Reading(point=(int(point[1]), int(point[2])))
            return
        if name.startswith(("css=", "xpath=")):
            yield Reading(selector=name.partition("=")[2])
            return
        if len(words) < len(phrase) and phrase[0].istitle():
            yield Reading(name=self._name(phrase))
        # "the table" is a kind, never a label; "Table" may be either.
        is_kind = (
            " ".join(words) in KINDS and want not in _FIELDS and (len(words) < len(phrase) or want is not Want.CLICK)
        )
        if not is_kind:
            yield Reading(name=name)
        if len(words) == 1 and len(name) < 300 and _LIKE_SELECTOR.fullmatch(name):
            yield Reading(selector=name)
        yield from self._counted(words, want)
        yield from self._kinded(words, want)
        if is_kind and KINDS[" ".join(words)] not in COUNTED_BY_ROLE:
            yield Reading(name=name, guess=True)
        if not leading_ordinal(words):
            yield from self._described(words, None, want)
        if numbered := re.fullmatch(r"(page|day) (\d+)", " ".join(words)):
            holder = Reading(kind="pagination" if numbered[1] == "page" else "calendar")
            yield Reading(name=numbered[2], guess=True).inside(Scope("in", holder.kind or "", (holder,)))
        if re.fullmatch(r"[A-Za-z][a-z]+([A-Z][a-z]+)+", " ".join(words)):
            # A name from a page object, such as SubmitButton.
            yield from self._kinded(re.findall(r"[A-Za-z][a-z]+", name), want)
        if len(words) > 1 and words[0] in _LOOKS:
            yield from (replace(reading, guess=True) for reading in self._heads(words[1:], want))

    def _kinded(self, words: list[str], want: Want) -> Iterator[Reading]:
        for size in range(min(3, len(words) - 1), 0, -1):
            for kind in _kinds(words[-size:]):
                yield Reading(name=self._name(words[:-size]), kind=kind)
                if not leading_ordinal(words):
                    yield from self._described(words[:-size], kind, want)
            for kind in _kinds(words[:size]):
                yield from self._kind_first(kind, words[size:])
        for kind in _kinds(words):
            # A capital makes it a label ("Submit button", "Region"), unless it is a landmark.
            if words[0].islower() or (want is Want.AREA and kind in _LANDMARKS):
                yield Reading(kind=kind)

    def _kind_first(self, kind: str, rest: list[str]) -> Iterator[Reading]:
        text = " ".join(rest)
        if called := _CALLED.fullmatch(text):
            yield Reading(name=self._atoms.plain(called[1]), kind=kind)
        elif kind in ("row", "card") and (holding := _HOLDING.fullmatch(text)):
            name, partial = holding["name"], not holding["exact"]
            if both := re.fullmatch(rf"({ATOM}) and ({ATOM})", name):
                other = Scope(
                    "in",
                    self._atoms.written(text),
                    (Reading(name=self._atoms.plain(both[2]), kind=kind, partial=partial),),
                )
                yield Reading(name=self._atoms.plain(both[1]), kind=kind, partial=partial).inside(other)
            yield Reading(name=self._atoms.plain(name), kind=kind, partial=partial)
            if (quoted := atoms_in(name)) and len(quoted) == 1 and len(name.split()) == 2:
                yield Reading(name=self._atoms.plain(quoted[0]), kind=kind, partial=partial)
        elif is_atom(text):
            yield Reading(name=self._name(rest), kind=kind)
        elif (position := number_of(re.sub(r"^(number |no\. ?|#)", "", text))) and (
            kind in ("row", "column") or text.startswith("number")
        ):
            noun = None if kind in COUNTED_BY_ROLE else kind
            yield Reading(kind=None if noun else kind, noun=noun, ordinal=Ordinal(position - 1), guess=True)

    def _described(self, words: list[str], kind: str | None, want: Want) -> Iterator[Reading]:
        """`the "Pro" plan`, `the "Bo" Delete button`, `Billing postcode`: a name with other words around it."""
        quoted = [word for word in words if is_atom(word)]
        others = [word for word in words if not is_atom(word)]
        plain = not any(word.lower() in RELATIONS for word in others) and not _NEVER_SET_ASIDE.search(" ".join(others))
        if len(quoted) == 1 and 0 < len(others) <= 3 and plain:
            if all(word.islower() for word in others) and (
                kind or others[-1] not in KINDS or others[-1] in ("label", "tag")
            ):
                yield Reading(name=self._name(quoted), kind=kind, guess=True)
            if want is Want.FIELD and words[-1] == quoted[0]:
                yield Reading(name=self._name(quoted), partial=True, guess=True)
            if want is not Want.AREA:
                yield Reading(name=self._name(others), kind=kind, guess=True).inside(
                    self.scope("near", quoted[0], MOST_SCOPES)
                )
        elif not quoted and 1 < len(words) <= 4 and plain and want in _FIELDS and words[-1].lower() not in KINDS:
            for cut in range(1, len(words)):
                sections = (Reading(name=self._name(words[:cut]), kind="section", partial=True),)
                scope = Scope("in", self._name(words[:cut]), sections)
                yield Reading(name=self._name(words[cut:]), kind=kind, guess=True).inside(scope)

    def _counted(self, words: list[str], want: Want) -> Iterator[Reading]:
        found = leading_ordinal(words)
        if not found or _NAME_FIELDS.match(" ".join(words)) or " ".join(words) in KINDS:
            return
        ordinal, rest = found
        yield from (replace(reading, ordinal=ordinal) for reading in self.things(rest, want, ordinal))

    def things(self, words: list[str], want: Want, ordinal: Ordinal | None = None) -> Iterator[Reading]:
        """What an ordinal or a count ranges over: "link", "Delete button", "video result"."""
        words = [*words[:-1], singular(words[-1])] if _is_plural_noun(words) else words
        for size in range(min(3, len(words)), 0, -1):
            kind, name = KINDS.get(" ".join(words[-size:]).lower()), words[:-size]
            if kind in COUNTED_BY_ROLE and not name:
                yield Reading(kind=kind)
                return
            if kind in COUNTED_BY_ROLE:
                yield Reading(name=self._name(name), kind=kind)
                if not atoms_in(" ".join(name)) and kind in ("link", "image"):
                    yield Reading(noun=self._name(name).lower(), kind=kind if kind == "image" else None, guess=True)
                return
        nouns = re.sub(r"^table (?=row$)|^list (?=item$)", "", self._name(words).lower())
        is_noun = not atoms_in(" ".join(words)) and not any(word.lower() in RELATIONS for word in words)
        is_known = bool(ELEMENT_TYPES.intersection(nouns.split()))
        if not is_known or not is_noun or not words[0].islower():
            yield Reading(name=self._name(words))
        if is_noun and (is_known or want not in _FIELDS) and (is_known or words[-1].islower() or not ordinal):
            yield Reading(noun=nouns)


def _is_plural_noun(words: list[str]) -> bool:
    last = singular(words[-1]).lower()
    return last in KINDS or last in ELEMENT_TYPES


def _kinds(words: list[str]) -> list[str]:
    wording = " ".join(words).lower()
    return [kind for kind in (KINDS.get(wording), ALSO_KIND.get(wording)) if kind]


def _without_article(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0].lower() in _ARTICLES else words


def _prepositions(words: list[str]) -> Iterator[tuple[int, str, int]]:
    """Where a scope could begin: (start, relation, end of the preposition)."""
    at = 1
    while at < len(words) - 1:
        sizes = (size for size in (4, 2, 1) if " ".join(words[at : at + size]).lower() in RELATIONS)
        size = next(sizes, 0)
        if size and at + size < len(words):
            yield at, RELATIONS[" ".join(words[at : at + size]).lower()], at + size
        at += size or 1


def without_asides(words: list[str]) -> Iterator[list[str]]:
    """The phrase less a trailing purpose ("to view the cart") or "again"."""
    for at in range(1, len(words) - 1):
        verb, has_object = words[at + 1], at + 2 < len(words)
        is_closed = is_atom(words[at - 1]) or words[at - 1].lower() in KINDS
        if words[at] == "to" and (
            verb in PURPOSE_VERBS or (verb in PURPOSE_VERBS_WITH_OBJECT and (has_object or is_closed))
        ):
            words = [*words[: at - 1], words[at - 1].rstrip(",")]
            yield words
            break
    text = " ".join(words)
    while aside := _ASIDE.fullmatch(text):
        text = aside[1]
        yield text.split()
