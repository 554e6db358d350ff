"""Reads a noun phrase with no scope in it: its ordinal, name and kind, in every way that the words allow."""

from __future__ import annotations

import calendar
import re
from collections.abc import Iterator
from dataclasses import replace

from pacts.domain.target import Ordinal, Reading, Scope, Want
from pacts.language import records
from pacts.language.accounting import is_unlikely_name, name_fault
from pacts.language.nouns import LOOKS, names_and_nouns, without_its_noun
from pacts.language.ordinals import leading_ordinal
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.refusals import NotUnderstoodError, Reason, refusal
from pacts.language.selectors import LIKE_SELECTOR, selector_or_point
from pacts.language.set_aside import may_describe, only_say_its_sort
from pacts.language.vocabulary import (
    ALSO_KIND,
    ATTRIBUTES,
    COUNTED_BY_ROLE,
    DESCRIBING,
    ELEMENT_TYPES,
    KINDS,
    LABELLED,
    RELATIONS,
    is_an_identifier,
    number_of,
    singular,
)

OPENERS = ("the", "a", "an", "its", "my", "that", "their")
_CALLED = re.compile(
    r"(?:labell?ed|named|called|titled|marked|saying|reading|(?:that|which) (?:says?|reads)"
    r"|(?:with|having|containing) (?:the |a )?(?:placeholder text|text|label|name|title|heading|placeholder|caption|tooltip|aria-label|message|alt text|alt)"
    r"|(?:whose|where the) (?:text|label|name|title|placeholder) is):? (?:as )?(.+)",
    re.I,
)
_NOUN_AND_NAME = re.compile(
    rf"(?P<noun>[A-Za-z]+(?: [A-Za-z]+)?) (?:named|called|titled|labell?ed|with (?:the )?(?:text|name|title|label)) (?P<name>{ATOM})"
)
_HOLDING = re.compile(
    r"(?:(?P<exact>for|of|where .+? is|whose .+? is)|containing|with|showing|mentioning|having"
    r"|(?:that|which) (?:contains|has|shows|mentions)) (?:the (?:text |name )?)?(?P<name>.+)",
    re.I,
)
_JUST_ADDED = re.compile(r"(?:new|newly added)(?: empty| blank)?(?: filter)? (row|line|card|cell|field|box|dropdown)")
_KIND_BEFORE_NAME = re.compile(r"(?P<before>[a-z]+(?: [a-z]+)?) (?P<kind>button|link) (?P<name>[A-Z]\w*(?: [A-Z]\w*)*)")
_ABOUT = re.compile(
    rf"(?P<noun>(?!nothing|anything)[a-z]+) (?:about|regarding|mentioning) (?:the )?(?P<name>{ATOM}|[A-Z].*|\S*[\d_-]\S*|(?!(?:it|them|this|that)$)[a-z]+(?: [a-z]+)?)"
)
_NAME_FIELDS = re.compile(r"(first|last|second) ?name\b", re.I)
FIELDS = (Want.FIELD, Want.CHOICE)
CONTROLS = ("button", "link", "field", "checkbox", "icon")
_ONE_NOUN = ("check box", "tick box", "text box", "text area", "combo box")
_HOLD_NO_TYPING = ("card", "section")
_PLAIN = Reading()
LANDMARKS = ("sidebar", "header", "footer", "navigation", "toolbar", "dialog")


class HeadReader:
    def __init__(self, atoms: Atoms, in_check: bool, opening: str) -> None:
        self._atoms, self._in_check, self._opening = atoms, in_check, opening
        self.may_be_absent = True
        self.may_be_a_field = False  # only a field is called "phone or email"; elsewhere those are two things
        self.refusals: list[NotUnderstoodError] = []

    def named(self, words: list[str], reading: Reading = _PLAIN) -> Iterator[Reading]:
        """Every name is made here, so none holds words that are not accounted for."""
        is_prose = (
            words[0] == self._opening
            and (len(words) > 3 or words[0] in ("A", "An", "Each", "Every"))
            and not any(word[0].isupper() for word in words[1:])
        )
        judged = [words[0].lower(), *words[1:]] if is_prose and reading.kind not in LABELLED else words
        if (
            words[0].islower()
            and "or" in words
            and reading.kind not in ("field", "textarea")
            and not self.may_be_a_field
        ):
            self.refusals.append(refusal(Reason.AMBIGUOUS, "or"))
        elif fault := name_fault(judged, self._in_check, reading.kind in LABELLED, self.may_be_absent):
            self.refusals.append(refusal(fault, self._atoms.written(" ".join(words))))
        else:
            name = self._atoms.plain(" ".join(words))
            yield replace(reading, name=name, unlikely=reading.unlikely or is_unlikely_name(judged))
            if name in calendar.day_name:  # a table has room only for "Fri"
                yield replace(reading, name=name[:3], guess=True, unlikely=True)

    def readings(self, phrase: list[str], want: Want) -> Iterator[Reading]:
        """The readings of a phrase with no scope in it."""
        if not phrase:
            return
        words = without_article([*phrase[:-1], phrase[-1].rstrip(",") or phrase[-1]])
        if words[0] == self._opening and words[0].lower() in LOOKS and atoms_in(" ".join(words[1:2])):
            words = [words[0].lower(), *words[1:]]
        text = " ".join(words)
        if exact := selector_or_point(text, self._atoms):
            yield exact
            return
        if len(words) < len(phrase) and phrase[0].istitle():
            yield from (replace(each, unlikely=phrase[0] == self._opening) for each in self.named(phrase))
        # "the table" is a kind, never a label; "Table" may be either.
        is_kind = text in KINDS and want not in FIELDS and (len(words) < len(phrase) or want is not Want.CLICK)
        if not is_kind:
            has_a_look = words[0] in LOOKS and len(words) > 1 and not words[1].islower()
            is_a_dialog = self._in_check and len(words) > 1 and KINDS.get(words[-1]) == "dialog"
            opens_with_its_kind = words[0] in ("button", "link") and len(words) > 1 and words[1] not in RELATIONS
            yield from self.named(words, Reading(unlikely=has_a_look or is_a_dialog or opens_with_its_kind))
        if len(words) == 1 and len(name := self._atoms.plain(text)) < 300 and LIKE_SELECTOR.fullmatch(name):
            yield Reading(selector=name)
        yield from self._counted(words, want)
        if words[0] == "new" and words[2:] and len(words) < len(phrase):  # "the new third row"
            yield from (replace(each, guess=True) for each in self._counted(words[1:], want))
        added = _JUST_ADDED.fullmatch(text) if len(words) < len(phrase) else None
        # "The new row" is not the row that says New.
        yield from (each for each in self._kinded(words, want) if not (added and each.kind in ("row", "card")))
        if added:
            things = self.things([added[1]], want)
            yield from (replace(each, ordinal=Ordinal(-1, "new"), guess=True) for each in things if not each.name)
        if want not in FIELDS:
            yield from records.told_by_a_value(words, want, self._atoms)
        if column := records.column_of_a_cell(words, want):
            yield from self.named(column, Reading(guess=True))
        if is_kind and KINDS[text] not in COUNTED_BY_ROLE:
            yield from self.named(words, Reading(guess=True))
        if not leading_ordinal(words):
            yield from self._described(words, None, want)
        yield from self._borne_out(words, has_article=len(words) < len(phrase))
        if name_alone := without_its_noun(words, phrase[0].lower() in ("the", "a", "an"), want):
            yield from self.named(name_alone, Reading(guess=True))
        is_owned = len(words) > 1 and (words[0][0].isupper() or is_an_identifier(words[0])) and words[-2][-1] != ","
        if want is Want.VALUE and is_owned and words[-1] in ATTRIBUTES:  # "Atlas fee" is the fee for Atlas
            owner = Scope("near", " ".join(words[:-1]), tuple(self.named(words[:-1])))
            yield from [Reading(name=words[-1], guess=True, unlikely=True).inside(owner)] if owner.readings else ()
        if want in FIELDS and words[:2] == ["number", "of"] and words[2:]:  # its label may be the bare plural
            yield from (replace(reading, guess=True) for reading in self.readings(words[2:], want))
        if want in FIELDS and re.fullmatch(r"[a-z]+ of the [a-z]+", text):
            yield Reading(name=text, unlikely=True)  # a field may have this very label
        if (nth := re.fullmatch(r"([a-z ]+) (?:number |no\. ?|#)([1-9]\d{0,2})", text)) and nth[1].split()[-1] in (
            *KINDS,
            *ELEMENT_TYPES,
        ):
            yield from self._counted([f"{nth[2]}th", *nth[1].split()], want)
        if want is Want.AREA and len(words) == 2 and words[0] in DESCRIBING and words[1] in ("title", "name"):
            yield Reading(kind="heading", guess=True, unlikely=True)
        if (day := re.fullmatch(r"([1-3]?\d)(?:st|nd|rd|th)", text)) and len(words) < len(phrase):
            yield from self.readings(["day", day[1]], want)
        if text == "confirmation" and want is Want.AREA:
            yield Reading(kind="dialog", guess=True)
        if want is Want.CLICK and words[1:] and words[-1] == "view" and not words[0].islower():  # "the List view"
            yield from self.named(words[:-1], Reading(guess=True))
        if want is Want.CLICK and len(words) == 2 and words[1] == "thumbnail" and "." in words[0]:  # its name will do
            yield from self.named(words[:1], Reading(guess=True, unlikely=True))
        if numbered := re.fullmatch(r"(page|day) (\d+)", text):
            holder = Reading(kind="pagination" if numbered[1] == "page" else "calendar")
            yield Reading(name=numbered[2], guess=True).inside(Scope("in", holder.kind or "", (holder,)))
        if re.fullmatch(r"[A-Za-z][a-z]+([A-Z][a-z]+)+", text):
            # A name from a page object, such as SubmitButton.
            yield from self._kinded(re.findall(r"[A-Za-z][a-z]+", text), want)
        if words[0] == "only" and " ".join(words[1:]) in KINDS and not self._in_check:  # a second one would be a tie
            yield Reading(kind=KINDS[" ".join(words[1:])])
        if (
            len(words) > 1
            and words[0] in ("selected", "chosen")
            and want is Want.VALUE
            and " ".join(words[1:]) not in KINDS
        ):
            yield from self.named(words[1:], Reading(kind="dropdown", guess=True))
        is_open_layer = words[0] in ("open", "opened") and KINDS.get(words[-1]) in (
            "menu",
            "dialog",
            "dropdown",
        )
        is_a_shaded_bar = words[0] in ("dark", "light") and KINDS.get(" ".join(words[1:])) in (*LANDMARKS, "bar")
        if words[0] in ("big", "large") and KINDS.get(" ".join(words[1:])) == "field":
            yield Reading(kind="textarea", guess=True)
        elif (
            len(words) > 1
            and words[:2] != ["empty", "state"]
            and (words[0] in (*LOOKS, "your", "his", "her") or is_open_layer or is_a_shaded_bar)
        ):
            yield from (replace(reading, guess=True) for reading in self.readings(words[1:], want))

    def _borne_out(self, words: list[str], has_article: bool, kind: str | None = None) -> Iterator[Reading]:
        """A name with a noun that the page must bear out. It is one more reading, and saves no phrase from a refusal."""
        if name_fault(words, self._in_check):
            return
        for name, noun in names_and_nouns(words, has_article):
            if not name_fault(name, self._in_check) and " ".join(name) not in KINDS:
                yield from self.named(name, Reading(kind=kind, about=noun, guess=True, unlikely=True))

    def _kinded(self, words: list[str], want: Want) -> Iterator[Reading]:
        for size in range(min(3, len(words) - 1), 0, -1):
            for kind in _kinds(words[-size:]):
                is_second_sense = kind == "dropdown" and words[-size:] == ["list"] and want not in FIELDS
                is_second_sense |= (want is Want.FIELD and kind in _HOLD_NO_TYPING) or " ".join(words) in _ONE_NOUN
                yield from self.named(words[:-size], Reading(kind=kind, unlikely=is_second_sense))
                if not leading_ordinal(words):
                    yield from self._described(words[:-size], kind, want)
                if kind == "heading" and want is Want.VALUE and len(words) == 2 and words[0] in DESCRIBING:
                    yield Reading(kind=kind, guess=True, unlikely=True)  # "the project heading" has the project's name
                if kind in ("row", "card"):
                    yield from self._borne_out(words[:-size], True, kind)
            for kind in _kinds([word.rstrip(":") for word in words[:size]]):
                # "Sign In" and "Link Account" are labels.
                is_a_label = words[0].istitle() and words[0] != self._opening and not atoms_in(" ".join(words))
                yield from (
                    replace(each, unlikely=each.unlikely or is_a_label) for each in self._kind_first(kind, words[size:])
                )
        for kind in _kinds(words):
            if want in FIELDS and kind in ("text", "image", "heading"):  # "the label" is what a field is called
                continue
            # A capital makes it a label ("Submit button", "Region"), unless it is a landmark.
            if (
                words[0].islower()
                or ((want is Want.AREA or self._in_check) and kind in (*LANDMARKS, "spinner"))
                or (want is Want.VALUE and kind == "heading" and words == [self._opening])
            ):
                side = re.match("left|right", words[0].lower()) if kind == "sidebar" else None
                about = "logo" if words == ["logo"] else ""  # it is not just any picture
                yield Reading(kind=kind, about=about, place=side and side[0])
        if len(words) > 2 and is_atom(words[-1]) and words[-2] in KINDS and all(map(str.islower, words[:-2])):
            # 'The red button "Pay"': the other words only say how it looks.
            is_plain = only_say_its_sort(words[:-1], self._in_check)
            yield from self.named(words[-1:], Reading(kind=KINDS[words[-2]], guess=True)) if is_plain else ()
        if told := _ABOUT.fullmatch(" ".join(words)):
            record = Reading(kind="card", about=told["noun"], partial=True, guess=True)
            yield from self.named(told["name"].split(), record)
        if want is Want.CLICK and (told := _KIND_BEFORE_NAME.fullmatch(" ".join(words))):
            is_plain = only_say_its_sort(told["before"].split(), self._in_check)
            yield from self.named(told["name"].split(), Reading(kind=told["kind"])) if is_plain else ()
        if words[0] == "element" and (called := _CALLED.fullmatch(" ".join(words[1:]))):
            yield from self.named(called[1].split())
        elif (
            (noun := _NOUN_AND_NAME.fullmatch(" ".join(words)))
            and noun["noun"] not in KINDS
            and only_say_its_sort(noun["noun"].split(), self._in_check)
        ):
            yield from self.named([noun["name"]], Reading(kind=KINDS.get(noun["noun"].split()[-1]), guess=True))

    def _kind_first(self, kind: str, rest: list[str]) -> Iterator[Reading]:
        text = " ".join(rest)
        if called := _CALLED.fullmatch(text):
            yield from self.named(called[1].split(), Reading(kind=kind))
        elif kind in ("row", "card") and (holding := _HOLDING.fullmatch(text)):
            yield from self._holding(Reading(kind=kind, partial=not holding["exact"]), holding["name"], text)
        elif is_atom(
            re.sub(r"^(with|to|for) ", "", text) if kind in ("link", "option", "button") else text.removeprefix("with ")
        ):
            yield from self.named(rest[-1:], Reading(kind=kind))
        elif (position := number_of(re.sub(r"^(number |no\. ?|#)", "", text))) and (
            kind in ("row", "column") or text.startswith("number")
        ):
            noun = None if kind in COUNTED_BY_ROLE else kind
            yield Reading(kind=None if noun else kind, noun=noun, ordinal=Ordinal(position - 1), guess=True)
        elif _is_a_name_after(kind, rest):
            yield from self.named(rest, Reading(kind=kind))

    def _holding(self, record: Reading, name: str, text: str) -> Iterator[Reading]:
        if both := re.fullmatch(rf"({ATOM}) and ({ATOM})", name):
            other = Scope("in", self._atoms.written(text), tuple(self.named([both[2]], record)))
            yield from (reading.inside(other) for reading in self.named([both[1]], record))
        yield from self.named(without_article(name.split()), record)
        yield from self._borne_out(without_article(name.split()), name.startswith("the "), record.kind)
        if len(quoted := atoms_in(name)) == 1 and len(without_article(name.split())) == 2:
            yield from self.named(quoted, record)

    def _described(self, words: list[str], kind: str | None, want: Want) -> Iterator[Reading]:
        """`the "Pro" plan`, `the "Bo" Delete button`, `Billing postcode`: a name with other words around it."""
        quoted = [word for word in words if is_atom(word)]
        others = [word.rstrip(":") or word for word in words if not is_atom(word)]
        if not may_describe(others, bool(quoted), self._in_check):
            return
        guessed = Reading(kind=kind, guess=True)
        if kind in CONTROLS and quoted == words[:1] and others[0] in DESCRIBING and others[1:]:
            # In `the "Atlas" file three dots button`, the noun ends the owner's name.
            owner = Scope("near", self._atoms.written(quoted[0]), tuple(self.readings(quoted, Want.AREA)))
            yield from (each.inside(owner) for each in self.named(others[1:], guessed))
        elif len(quoted) == 1 and len(others) <= 3 and not name_fault(others, self._in_check):
            is_about_it = (
                all(word.islower() for word in others)
                or others[-1].lower() in ("column", "menu", "side")
                or (words[-1] == quoted[0] and not kind)
            )
            if is_about_it and (kind or others[-1] not in KINDS or others[-1] in ("label", "tag")):
                yield from self.named(quoted, guessed)
            if want is Want.FIELD and words[-1] == quoted[0]:
                yield from self.named(quoted, Reading(partial=True, guess=True))
            if want is not Want.AREA:
                beside = Scope(
                    "near", self._atoms.written(quoted[0]), tuple(dict.fromkeys(self.readings(quoted, Want.AREA)))
                )
                yield from (replace(each, unlikely=is_about_it).inside(beside) for each in self.named(others, guessed))
        elif (
            not quoted
            and 1 < len(words) <= 4
            and want in FIELDS
            and words[-1].lower() not in KINDS
            and not name_fault(words, self._in_check)
        ):
            for cut in range(1, len(words)):
                sections = tuple(self.named(words[:cut], Reading(kind="section", partial=True)))
                scope = Scope("in", " ".join(words[:cut]), sections)
                yield from (
                    reading.inside(scope)
                    for reading in self.named(words[cut:], replace(guessed, unlikely=True))
                    if sections
                )

    def _counted(self, words: list[str], want: Want) -> Iterator[Reading]:
        found = leading_ordinal(words)
        if not found or _NAME_FIELDS.match(" ".join(words)) or " ".join(words) in KINDS:
            return
        ordinal, rest = found
        rest = rest[2:] if rest[:2] == ["of", "the"] and len(rest) > 2 else rest
        is_label = words[0].istitle() and words[0] != self._opening  # "Top stories", "Last updated"
        if is_label and atoms_in(" ".join(rest[2:])):
            return
        yield from (
            replace(each, ordinal=ordinal, unlikely=each.unlikely or is_label)
            for each in self.things(rest, want, ordinal)
        )

    def things(self, words: list[str], want: Want, ordinal: Ordinal | None = None) -> Iterator[Reading]:
        """What an ordinal or a count ranges over: "link", "Delete button", "video result"."""
        words = [*words[:-1], singular(words[-1])] if _is_plural_noun(words) else words
        for size in range(min(3, len(words)), 0, -1):
            kind, name = KINDS.get(" ".join(words[-size:]).lower()), words[:-size]
            if kind in COUNTED_BY_ROLE and not name:
                yield Reading(kind=kind)
                return
            if kind in COUNTED_BY_ROLE:
                for reading in self.named(name, Reading(kind=kind)):
                    yield reading
                    if not atoms_in(" ".join(name)) and kind in ("link", "image"):
                        yield Reading(noun=" ".join(name).lower(), kind=kind if kind == "image" else None, guess=True)
                return
        if len(quoted := atoms_in(" ".join(words))) == 1 and quoted[0] in words and len(words) > 1:
            yield from (
                each for each in (*self._kinded(words, want), *self._described(words, None, want)) if not each.unlikely
            )
        nouns = re.sub(r"^table (?=row$)|^list (?=item$)", "", " ".join(words).lower())
        is_noun = not atoms_in(nouns) and not any(word.lower() in (*RELATIONS, "not", "outside") for word in words)
        is_noun &= not re.search(r" \W?\d", nouns)  # "product over $10" is no sort of thing
        is_known = bool(ELEMENT_TYPES.intersection(nouns.split()))
        for reading in self.named(words):
            if not is_known or not is_noun or not words[0].islower():
                yield reading
            if is_noun and (is_known or want not in FIELDS) and (is_known or words[-1].islower() or not ordinal):
                yield Reading(noun=nouns)


def _is_a_name_after(kind: str, words: list[str]) -> bool:
    """ "The button Save", "button save all", "row SO-12"."""
    if kind in ("row", "card"):
        return len(words) == 1 and is_an_identifier(words[0].lower())
    is_plain = all(map(str.islower, words)) and not RELATIONS.keys() & words and words[-1] not in KINDS
    return (kind in (*CONTROLS, "option", "heading", "table", "page") and words[0].istitle()) or (
        kind in ("button", "link") and is_plain
    )


def _is_plural_noun(words: list[str]) -> bool:
    last = singular(words[-1]).lower()
    return last in KINDS or last in ELEMENT_TYPES


def _kinds(words: list[str]) -> list[str]:
    wording = " ".join(words).lower()
    return [kind for kind in (KINDS.get(wording), ALSO_KIND.get(wording)) if kind]


def without_article(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0] in (*OPENERS, "The", "A", "An", "THE") else words
