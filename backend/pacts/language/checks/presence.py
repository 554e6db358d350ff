"""Checks that something is shown, or is not: text, a message, so many things, or one thing."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.checks import Bound, Check, CountIs, ElementShown, MessageShown, NewTab, OnPage, TextShown, Tone
from pacts.domain.target import Ordinal, Target, Want
from pacts.language.accounting import name_fault
from pacts.language.checks import subjects
from pacts.language.checks.subjects import Message, Quantity, Sort, is_plural, split_at_place
from pacts.language.ordinals import leading_ordinal
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.targets import LIKE_SELECTOR, ON_SCREEN, TargetReader
from pacts.language.templates import fits
from pacts.language.vocabulary import ELEMENT_TYPES, KINDS, LABELLED, ORDINAL_FILTERS, RELATIONS, singular

_MADE = "new newly matching created added deleted updated edited".split()
_NO_NAME = re.compile(
    r"(?:same|previous|next|new|other|another|correct|right|respective|corresponding|an?|wrong|external|blank|error|this|that)(?: |$)"
)


class Presence:
    def __init__(self, atoms: Atoms, opening: str) -> None:
        """`opening` is the sentence's first word, whose capital does not show that it is a label."""
        self.atoms, self._opening = atoms, opening
        self.has_plural_verb = False  # "Oats is gone" names one thing
        self.reader = TargetReader(atoms, in_check=True, opening=opening)

    def opens(self, phrase: str) -> bool:
        return phrase.split()[:1] == [self._opening]

    def lowered(self, phrase: str) -> str:
        is_grammar = re.match(r"(The|An?) (?=[a-z]|[^\x00-\x7f]|the )", phrase)
        return (
            phrase[0].lower() + phrase[1:]
            if (self.opens(phrase) and not phrase[1:2].isupper()) or is_grammar
            else phrase
        )

    def checks(self, phrase: str, negated: bool, place: str = "", quotation: str = "") -> list[Check]:
        if none := re.match(r"(no|any) (?!(?:more|fewer|less) than)(?:more )?", self.lowered(phrase)):
            if none[1] == "any" and not negated and subjects.message_in(phrase[none.end() :]):
                return self._listed(phrase[none.end() :], False, place, quotation, is_counted=False)
            if negated != (none[1] == "any"):
                raise refusal(Reason.DESCRIPTION if none[1] == "any" else Reason.STRAY, none[1])
            return self._listed(phrase[none.end() :], True, place, quotation, is_counted=True)
        return self._listed(phrase, negated, place, quotation, is_counted=False)

    def _listed(self, phrase: str, negated: bool, place: str, quotation: str, is_counted: bool) -> list[Check]:
        is_one = subjects.message_in(self.lowered(phrase)) or subjects.quantity_in(self.lowered(phrase))
        members, are_apart = (
            ([], False) if is_one or quotation else subjects.members_of(re.sub("^Both ", "both ", phrase))
        )
        if not members:
            return [self._one(phrase, negated, place, quotation, is_counted)]
        # "Neither" is each one absent; "either" would be one check that holds for any, which we do not have.
        if not negated and re.search(" n?or ", split_at_place(phrase)[0]):
            raise refusal(Reason.AMBIGUOUS, "or")
        parts = [self._one(member, negated, place, "", is_counted) for member in members]
        # If neither of two names is there, nor is a label made of both.
        if are_apart or negated or "," in phrase or atoms_in(phrase):
            return parts
        return [replace(self._one(phrase, negated, place, "", is_counted), parts=tuple(parts))]

    def _one(self, phrase: str, negated: bool, place: str, quotation: str, is_counted: bool) -> Check:
        said = self.lowered(phrase)
        if quotation:
            if atoms_in(phrase):
                raise NoFitError
            head, own = split_at_place(phrase)
            is_thing = KINDS.get(head.split()[-1].lower()) in LABELLED or head.endswith(("heading", "label"))
            phrase = f"{head} {'named ' * is_thing}{quotation} {own}".strip()
            said = self.lowered(phrase)
        if quantity := subjects.quantity_in(said):
            return self.count(quantity, negated, place)
        if (message := subjects.message_in(said)) and (found := self.message(message, negated, place)):
            return found
        subject = subjects.subject_of(phrase, self.opens(phrase))
        if subject.sort is Sort.NAMED_PAGE and not place and subject.name not in ("Next", "Previous", "First", "Last"):
            return self.page(subject.name, negated)
        if subject.sort is Sort.NEW_TAB and not place:
            return NewTab(negated=negated)
        if (text := self._text(said, negated, place)) and not (said != phrase and self._is_variable(text.value)):
            return text
        if quotation and not is_thing:
            raise NoFitError
        if is_counted and is_plural(subjects.head_of(phrase)) and subjects.head_of(phrase).islower():
            return self.count(Quantity(Bound.EXACTLY, 0, phrase), False, place)
        return self._thing(f"{phrase} {self.real_place(place)}".strip(), negated)

    @staticmethod
    def _is_variable(value: str) -> bool:
        return value.startswith("${")

    def _text(self, phrase: str, negated: bool, place: str) -> Check | None:
        found = subjects.quotation_in(phrase)
        if not found or (
            re.match(rf"(an?|the) {ATOM}", phrase) and LIKE_SELECTOR.fullmatch(self.atoms.plain(found[0]))
        ):
            return None
        text, where = self.atoms.plain(found[0]), self.real_place(f"{found[1]} {place}")
        is_selector = text.startswith(("css=", "xpath=")) or (self.atoms.written(found[0]) == text and text[0] != "$")
        if is_selector or (where and RELATIONS[_preposition(where)] in ("above", "left", "right")):
            return None
        if not where and re.search(
            rf"{ATOM} (?!text|words?|label|title|value)[a-z]", phrase
        ):  # a thing that bears those words
            return ElementShown(self.reader.target(found[0], Want.ANY), (text,), negated=negated)
        return TextShown(self.place(where), (text,), negated=negated)

    def page(self, name: str, negated: bool) -> OnPage:
        name = re.sub(r"^(?:[Tt]he|their|my|your) ", "", name) or "home"
        if _NO_NAME.match(name):
            raise refusal(Reason.DESCRIPTION, name)
        if fault := name_fault(name.split(), True) or (atoms_in(name) and not is_atom(name) and Reason.STRAY):
            raise refusal(fault, self.atoms.written(name))
        return OnPage(values=(self.atoms.plain(name),), negated=negated)

    def message(self, message: Message, negated: bool, place: str = "") -> Check | None:
        where = self.place(self.real_place(f"{message.place} {place}"))
        text = (self.atoms.plain(message.quotation),) if message.quotation else ()
        if text and where:
            return TextShown(where, text, negated=negated)
        if not text and (message.is_described or message.tone is Tone.ANY):
            return None
        return MessageShown(where, text, negated=negated, tone=message.tone, called=message.called)

    def real_place(self, words: str) -> str:
        """Less the page itself and places on the screen, which say where to look and are not checked."""
        words = re.sub(
            rf"(?:^| ){ON_SCREEN}(?P<more> of (?=the ))?(?= (?:in|on|under|within) |$|(?<=of ))",
            lambda found: " in " if found["more"] else "",
            words.strip(),
        )
        words = re.sub(
            r"(?:^| )(?:on|in|from) (?:(?:the|this) )?(?:current |same |whole |web ?)?(?:page|screen|UI|browser|site|app|application)(?= |$)",
            "",
            words,
        )
        words = re.sub(r"^from ", "in ", words.strip())
        if words and (
            _preposition(words) in ("", "by")
            or words.startswith(("at least ", "at most "))
            or re.fullmatch(
                r"\w+ (?:\w+ ){0,2}\S+ (?:seconds?|minutes?|moment|while|time|past|future)|(?:below|under|above) [$£€]?[\d.,]+",
                words,
            )
        ):
            raise refusal(Reason.STRAY, self.atoms.written(words))
        return words

    def place(self, words: str) -> Target | None:
        if not words:
            return None
        preposition = _preposition(words)
        where = words[len(preposition) + 1 :]
        if fits("[the] [success|error] (toast|snackbar|notification) [message]", where):
            raise NoFitError
        area, value = self.reader.target(where, Want.AREA), self.reader.target(where, Want.VALUE)
        if RELATIONS[preposition] == "in":
            return area.otherwise(value)
        row = self.reader.target(f"row for {where}", Want.AREA)
        fields = self.reader.target(where, Want.SURROUNDINGS)
        return replace(fields.otherwise(area if RELATIONS[preposition] in ("under", "below") else row), text=area.text)

    def count(self, quantity: Quantity, negated: bool, place: str = "") -> CountIs:
        text = f"{re.sub(r' in total$| left$| remaining$', '', quantity.things)} {place}".strip()
        head, where = split_at_place(text)
        where = self.real_place(where)
        words = re.sub(r"(?<=\S) elements?$", "", head).split()
        only = ORDINAL_FILTERS.get(words[0]) if len(words) > 1 else None
        if len(words) == 1 and self.atoms.plain(words[0]).startswith(("css=", "xpath=", ".", "#")):
            things = self.reader.target(words[0], Want.ANY)
        else:
            things = self.reader.counted(" ".join(words[1:] if only else words))
        readings = (replace(reading, ordinal=Ordinal(0, only)) if only else reading for reading in things.readings)
        things = Target(self.atoms.written(f"{head} {where}".strip()), tuple(readings))
        if where:
            preposition = _preposition(where)
            things = things.inside(self.reader.scope(RELATIONS[preposition], where[len(preposition) + 1 :]))
        reading = things.readings[-1]
        is_known = singular(words[-1]) in ELEMENT_TYPES or reading.selector or (reading.kind and not reading.name)
        is_described = not is_known and self._is_described(head, reading.kind)
        return CountIs(
            things, (str(quantity.number),), negated=negated, bound=quantity.bound, is_described=is_described
        )

    def _is_described(self, name: str, kind: str | None) -> bool:
        words = re.sub(r"^([Tt]he|[Aa]n?) ", "", name).split() or [name]
        is_capital_only_by_place = self.opens(words[0]) and (
            any(map(str.islower, words[1:2])) or (is_plural(words[0]) and self.has_plural_verb)
        )
        is_prose = words[0].islower() or (is_capital_only_by_place and not (len(words) == 2 and words[1] in KINDS))
        return (
            is_prose
            and (kind not in LABELLED or kind == "icon")
            and not atoms_in(name)
            and not re.search(r"[\d@/_]|\w\.\w", name)
        )

    def _thing(self, phrase: str, negated: bool) -> ElementShown:
        every = re.match(r"(?:all|only|each|every|none)\b(?! [A-Z])", self.lowered(phrase))
        if every:
            raise refusal(Reason.EVERY, every[0])
        if self.opens(phrase) and name_fault(self.lowered(phrase).split()[:2], True) in (
            Reason.JUDGEMENT,
            Reason.DESCRIPTION,
        ):
            raise refusal(Reason.JUDGEMENT, phrase.split()[0])
        if (noun := split_at_place(phrase)[0].lower()) in (*KINDS, *ELEMENT_TYPES) and self.opens(phrase):
            phrase = f"the {noun}{phrase[len(noun) :]}"  # "Dialog closes" is about a dialog, and not about that word
        self._refuse_an_unnamed_record(phrase)
        target = self.reader.target(phrase, Want.ANY)
        reading, (head, place) = target.likeliest, split_at_place(phrase)
        is_described = (
            bool(reading.name) and self._is_described(reading.name or "", reading.kind) and not atoms_in(head)
        )
        several = self._several(head, place, negated) if not reading.ordinal else None
        if several and (singular(head.split()[-1].lower()) in ELEMENT_TYPES or several.target.likeliest.kind):  # type: ignore[union-attr]
            return ElementShown(several.target, negated=negated, as_count=several)
        if any(each.kind or each.ordinal or each.selector for each in target.readings):
            return ElementShown(target, negated=negated, is_described=is_described)
        words = re.sub(r"^([Tt]he|[Aa]n?) (?=[a-z])|^the ", "", phrase)
        if (
            any(self.atoms.written(word)[0] != "$" for word in atoms_in(head))
            and re.search(r"(?:^| )(?!the |an? |element\b|control$|component$)[a-z]", head)
            and not is_atom(words)
            and not reading.scopes
        ):
            raise refusal(Reason.STRAY, self.atoms.written(head))
        # With a place, the words are no text to look for all over the page.
        text = () if reading.scopes and (place or not words[0].isupper()) else (self.atoms.plain(words),)
        either = target.otherwise(target.wanting(Want.AREA))
        return ElementShown(
            either, text, negated=negated, is_described=is_described, as_count=several if negated else None
        )

    def _refuse_an_unnamed_record(self, phrase: str) -> None:
        """ "The new booking is in the list" means the one that the test made, which only its name can show."""
        head, place = split_at_place(re.sub(r" in (?=[A-Z])", " in the ", self.lowered(phrase)))
        words = re.sub(r"^(the|an?) ", "", head).split()
        if atoms_in(head) or not head.islower() or is_plural(words[-1]) or KINDS.get(words[-1]) not in (None, "row"):
            return
        is_listed = re.search(r"\b(list|table|grid|cart|basket|history|results|view)$", place) and not head.startswith(
            ("a ", "an ")
        )
        if not leading_ordinal(words) and (is_listed or (len(words) > 1 and words[0] in _MADE)):
            raise refusal(Reason.DESCRIPTION, self.atoms.written(phrase[: len(head)]))

    def _several(self, head: str, place: str, negated: bool) -> CountIs | None:
        """ "Results are shown" is about the results, and not about that word."""
        things = re.sub(r"^the ", "", self.lowered(head))
        last = things.split()[-1]
        if (
            things != head
            and " " not in head
            and not self.has_plural_verb
            and singular(last) not in (*ELEMENT_TYPES, *KINDS)
        ):
            return None
        if (
            not (is_plural(last) and last.islower())
            or last in KINDS
            or any(word in RELATIONS for word in things.split())
        ):
            return None
        return self.count(
            Quantity(Bound.EXACTLY, 0, things) if negated else Quantity(Bound.AT_LEAST, 1, things), False, place
        )


def _preposition(place: str) -> str:
    return max((wording for wording in RELATIONS if place.startswith(wording + " ")), key=len, default="")
