"""Checks on what a thing holds."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import reduce

from pacts.domain.checks import Bound, Check, Comparison, ElementShown, Selected, TextShown, ValueIs
from pacts.domain.target import Reading, Target, Want
from pacts.language.checks import captions, contents, presence, subjects
from pacts.language.checks.states import in_state
from pacts.language.checks.subjects import kind_of, split_at_place
from pacts.language.checks.wording import Wording
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.refusals import NoFitError, NotUnderstoodError, Reason, refusal
from pacts.language.slots import value_of
from pacts.language.templates import Words
from pacts.language.vocabulary import (
    ATTRIBUTES,
    ELEMENT_TYPES,
    KINDS,
    RELATIONS,
    WORDED,
    is_an_identifier,
    singular,
)

_ATTRIBUTES = "type class id name role target tooltip link url style color colour maxlength pattern".split()
_DESCRIBED = re.compile(r"[Tt]he (?:[a-z]+ ){0,2}?([a-z]+?)s?")
# Pages give any other attribute a caption, so the same words with none are about something else.
_SELDOM_CAPTIONED = ("description", "count")
_SELDOM_LABELS = ("Progress", "Counter", "Footer", "Caption", "Confirmation")
_IN_STOCK = re.compile(r"(\d+) (on hand|in stock|on order)")
_WITH_CAPTIONS = ("table", "dialog", "form", "section", "sidebar", "card")
_A_BADGE = re.compile(
    r"(?:[Tt]he )?(?:[Ss]tatus|(?:[Ss]tatus |state |red |green |yellow |orange |blue |gr[ea]y )?(?:[Bb]adge|pill)(?: (?P<by>next to|beside) (?P<place>.+)| at the (?P<side>top)(?: of the page)?)?)"
)
_ONE_OF_SEVERAL = re.compile(r"\d|\b(?:first|second|third|last|row|card)\b")
_COUNT_LINE = re.compile(r"(?=.*\d)\S+(?: \S+){2,}")  # "Showing 1 to 6 of 6 items"
_WORDED_VALUES = ("in progress", "in review", "on hold", "in stock", "out of stock", "text", "image", "link", "invalid")
# A figure ends at a preposition. A word may go on, as "Ready for pickup" does.
_VALUE_AND_PLACE = re.compile(
    rf"({ATOM}|[-$£€]?\d\S*(?= \w+ \D)|[A-Z]\S*(?= for [A-Z{ATOM[1:-1]}]| \w+ the )) ((?:for|in the|on the) .+)"
)
_NAME_AND_DETAIL = re.compile(
    r"(?P<name>[A-Z][\w'’. -]*?) (?:(?:priced )?at (?P<figure>[$£€]\d\S*|\d\S* [A-Z]{3}|\d\d?:\d\d)"
    r"|under (?P<heading>[A-Z]\w*(?: \w+)?)|as the (?P<caption>[a-z]+))"
)


def is_worded(subject: str) -> bool:
    """Its values are words, so "the status is pending" needs no quotation marks."""
    head = re.split(r" (?:of|for|in|on|next to) ", subject)[0].lower()
    return any(words.split()[-1] in WORDED for words in (subject.lower(), head.removesuffix(" column")) if words)


def _shows_one_value(subject: str) -> bool:
    kind = kind_of(subject)
    is_one_cell = kind == "column" and bool(split_at_place(subject)[1])
    return kind in ("field", "textarea", "dropdown", "cell") or is_one_cell or (is_worded(subject) and not kind)


def as_listed(checks: list[Check]) -> list[Check]:
    """What is listed is a name, in lower case too. A link of that name is it, and a message about it is not."""

    def listed(check: Check) -> Check:
        if isinstance(check, ElementShown):
            return replace(check, is_described=False, is_listed=True)
        return replace(check, is_listed=isinstance(check, TextShown))

    return [each if each.negated else listed(each) for each in checks]


class Values:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._atoms, self._reader = wording, wording.atoms, wording.reader

    def literal(self, words: str, subject: str = "", negated: bool = False) -> str:
        """A value to compare. Bare prose ("is placed successfully") is none."""
        words = re.sub(r"^(?:(?:the )?value|as follows(?::| -)?|as) (?=\S+$)", "", words)
        is_word = is_worded(subject) and (captions.is_a_bare_value(words) or words in _WORDED_VALUES)
        # "The theme is applied" tells what was done to it. A status is often such a word.
        if (words.endswith(("ed", "ble")) or (negated and captions.may_be_prose(words))) and not re.search(
            r"\b(status|state|stage|resolution|role|priority|type|value)\b", subject, re.I
        ):
            is_word = False
        if is_worded(subject) and words.isalpha() and words.isupper():
            return words
        if (
            not atoms_in(words)
            and words[0].islower()
            and not re.search(r"[\d@_]|^/|\w\.\w|^(?:application|text|image)/\w", words.split()[0])
            and not (is_word or is_an_identifier(words))
        ):
            raise NoFitError
        if re.search(rf"^(?:[a-z]+ )*[a-z]+ed (?:[a-z]+:? )*{ATOM}|{ATOM} (?:(?:\w+ )?\w+ed|true|false)$", words):
            raise NoFitError
        if more := re.search(
            r", [a-z]+ [a-z].*| \((?:if|or|when|unless|not?|\d+ [x×*]) .*| (?:plus|minus) (?=[A-Z]).*", words
        ):  # another claim has begun
            raise refusal(Reason.STRAY, self._atoms.written(more[0].lstrip(", ")))
        return value_of(words, self._atoms)

    def compared(self, subject: str, words: str, comparison: Comparison | Bound, negated: bool) -> ValueIs:
        subject = re.sub(
            r"^(?:[Tt]he )?(?:(?:[Dd]efault|[Cc]urrent) )?(?:value|text|Value) (?:of|in|for) |(?<=\S)(?<![Tt]he)(?:['’]s)? (?:value|text|figure)(?:$|(?<=s value)(?= for ))|(?:(?<=modal)|(?<=dialog)) (?:body|content)$|(?<![Tt]he) (?:parameter|property)$"
            r"|(?<=[a-z]) (?:shown|displayed|listed)(?= (?:in|on|for|at|under|next to) |$)",
            "",
            subject,
        )
        if part := re.fullmatch(rf"({ATOM}) (?:in|under|as) (?:the |its )?(?!row )(.+)", words):
            subject, words = f"{part[2]} in {subject}", part[1]
        elif placed := _VALUE_AND_PLACE.fullmatch(words):
            subject, words = f"{subject} {placed[2]}", placed[1]
        if re.search(r" and .* (?:fields|columns)$", subject):  # which value is whose?
            raise refusal(Reason.EVERY, self._atoms.written(subject))
        value = self.literal(words, subject, negated)
        if isinstance(comparison, Bound) and not re.search(r"\d|\$\{", value):
            raise NoFitError
        target = self._reader.target(subject, Want.VALUE)
        plain = [each for each in target.readings if each.name and not (each.kind or each.guess or negated)]
        others = (
            replace(each, name=name, guess=True, unlikely=True)
            for each in plain
            for name in captions.other_captions(each.name or "")
        )
        target = target.otherwise(Target("", tuple(others)))
        if (badge := _A_BADGE.fullmatch(subject)) and not negated:
            noun = "status badge" if "status" in subject.lower() and not badge["place"] else "badge"
            own = Reading(name=value, noun=noun, want=Want.VALUE, place=badge["side"], guess=True, unlikely=True)
            scope = self._reader.scope(RELATIONS[badge["by"]], badge["place"]) if badge["place"] else None
            target = target.otherwise(Target("", (own.inside(scope) if scope else own,)))
        told = f"the {subject.lower()}" if self._wording.opens(subject) and subject in _SELDOM_LABELS else subject
        sort = (
            _DESCRIBED.fullmatch(told)
            if (not kind_of(told) or told.endswith(("footer", "caption"))) and not negated
            else None
        )
        is_captioned = (
            sort and subject.split()[-1] in ATTRIBUTES | {"name", "title"} and sort[1] not in _SELDOM_CAPTIONED
        )
        is_a_count = sort and sort[1] in ("count", "counter") and re.fullmatch(r"\d+ [A-Za-z]+", value)
        if sort and ((not is_captioned and len(value.split()) > 2) or is_a_count):
            by_its_words = Reading(name=value, noun=sort[1], want=Want.VALUE, guess=True, unlikely=True)
            target = target.otherwise(Target("", (by_its_words,)))
        return ValueIs(target, (value,), negated=negated, comparison=comparison)

    def selected(self, field: str, words: str, negated: bool) -> Selected:
        value = value_of(words, self._atoms)
        words = atoms_in(words)[0] if atoms_in(words) else words
        target = self._reader.target(field, Want.CHOICE)
        for preposition in ("in", "for"):
            target = target.otherwise(self._reader.target(f"{words} {preposition} {field}", Want.OPTION))
        return Selected(target, (value,), negated=negated)

    def has(self, subject: str, words: str, verb: str, negated: bool) -> list[Check]:
        """A thing may have a value, a state, a message, or other things in it."""
        words = contents.plainly(words, kind_of(subject), verb, negated, self._atoms)
        # With its capital, "Value pack" is a text, and no value called "pack".
        may_be_grammar = words[0].islower() or atoms_in(words) or words.endswith(" selected")
        if may_be_grammar and (checks := self._state_or_value(subject, words, verb, negated)):
            return checks
        if re.match(r"the following \w+s: ", words):
            return presence.shown(self._wording, words, negated, f"in {self._wording.lowered(subject)}")
        if re.fullmatch(rf"{ATOM} (?:next to|beside) {ATOM}", words) and not negated:
            inside = f"in {self._wording.as_a_place(subject)}"
            return [
                *presence.shown(self._wording, words[0], False, inside),
                *presence.shown(self._wording, words, False),
            ]
        if (placed := subjects.message_in(words)) and placed.place:
            if _ONE_OF_SEVERAL.search(subject):  # the place is where it is, and the message must be its own
                return self.has(f"{subject} {placed.place}", words.removesuffix(f" {placed.place}"), verb, negated)
            return presence.shown(self._wording, words, negated)
        if not negated and (pairs := captions.each_captioned(words, verb)):
            return [check for pair in pairs for check in self.has(subject, pair, "has", False)]
        members, are_apart = subjects.members_of(words)
        if (
            members
            and kind_of(subject) in ("dropdown", "menu")
            and verb.startswith(("offer", "list"))
            and all(each.istitle() for each in members)
        ):
            members = list(map(self._atoms.quoted, members))
        if (
            members
            and all(is_atom(each) or re.fullmatch(r"[A-Z][\w ]* with \d+", each) for each in members)
            and (negated or " or " not in words)
        ):
            return [check for member in members for check in self.has(subject, member, verb, negated)]
        if (named := captions.captioned(words, verb)) and contents.may_be_captioned(words, subject, kind_of(subject)):
            if negated and captions.may_be_prose(named.value):
                raise refusal(Reason.DESCRIPTION, named.value)
            return [self._or_as_written(self.of_a_record(subject, named, negated), subject, words)]
        if listed := self.listed_with(words, f"in {self._wording.as_a_place(subject)}", negated):
            return listed
        if contents.is_one_value(words, _shows_one_value(subject), kind_of(subject), verb) and not (
            negated and captions.may_be_prose(words)
        ):
            target = self._reader.target(subject, Want.VALUE)
            return [ValueIs(target, (words,), negated=negated, comparison=Comparison.CONTAINS)]
        if (stock := _IN_STOCK.fullmatch(words)) and not negated:
            under_its_title = self.of_a_record(
                subject, captions.Captioned(self._atoms.quoted(stock[2]), stock[1]), False
            )
            written = self.compared(subject, self._atoms.quoted(words), Comparison.CONTAINS, False)
            return [replace(written, parts=(under_its_title,))]
        if contents.is_a_written_count(words, kind_of(subject), verb):
            return self._stating_a_count(subject, words, members, negated)
        is_a_count_line = is_atom(words) and _COUNT_LINE.fullmatch(self._atoms.plain(words)) and verb.startswith("say")
        if is_a_count_line and kind_of(subject) in ("table", "list") and not negated:
            below = presence.shown(self._wording, f"{words} below {self._wording.as_a_place(subject)}", False)
            return [replace(self.compared(subject, words, Comparison.CONTAINS, False), parts=tuple(below))]
        if (
            kind_of(subject) == "tab"
            and is_atom(words)
            and verb.startswith(("list", "show", "contain"))
            and not negated
        ):
            return self._of_a_tab(subject, words, verb)
        if (inner := re.fullmatch(rf"an? ({ATOM}) element", words)) and is_atom(subject):
            return presence.shown(self._wording, f"a {inner[1]} element", negated, f"in {subject}")
        if part := self._part(subject, words, verb, negated):
            return [part]
        message = subjects.message_in(words)
        is_thing = bool(re.match(r"an? [a-z]+ (?:by|from|for) ", words)) or (
            kind_of(words) not in (None, "text", "message") and not re.match(rf"{ATOM} (in|under|as|for) ", words)
        )
        is_value = atoms_in(words) or not words[0].islower()
        # "The tenant has a history" claims nothing of the page.
        if verb in ("has", "is") and not (
            is_thing
            or is_value
            or message
            or (members and are_apart and kind_of(members[-1]))
            or subjects.quantity_in(words)
            or (kind_of(subject) in ("table", "list", "column") and re.fullmatch("no [a-z]+s", words))
            or singular(subjects.head_of(words)) in (*ELEMENT_TYPES, *KINDS)
        ):
            raise NoFitError
        if subjects.quantity_in(words) or is_thing or not is_value or (members and are_apart):
            near = "for" if message and kind_of(subject) in ("field", "textarea", "dropdown") else "in"
            place = f"{near} {self._wording.as_a_place(subject)}"
            checks = presence.shown(self._wording, words, negated, place)
            return as_listed(checks) if verb.startswith("list") and not words.startswith("the ") else checks
        return self._containing(subject, words, members, negated)

    def _state_or_value(self, subject: str, words: str, verb: str, negated: bool) -> list[Check]:
        """Nothing where the words are none of the set phrases for those."""
        said = Words(words)
        if said.fits("[the] [keyboard] focus"):
            return in_state(self._wording, subject, "focused", negated)
        if said.fits("[some] (text|content)"):
            return in_state(self._wording, subject, "empty", not negated)
        if said.fits("a (tick|checkmark|check mark)"):
            return in_state(self._wording, subject, "checked", negated)
        for fit in [] if verb.startswith(("say", "read")) else said.fits("{value} [as] selected"):
            return [self.selected(subject, fit["value"], negated)]
        for fit in said.fits("([the|a] [default|initial|current] value [of]|exactly) {value}"):
            if not subjects.quantity_in(words):
                return [self.compared(subject, fit["value"], Comparison.EQUALS, negated)]
        if said.fits("(a|an) (number|integer|percentage|date|time|timestamp|value)"):  # a format
            raise refusal(Reason.DESCRIPTION, words)
        return []

    def _or_as_written(self, check: ValueIs, subject: str, words: str) -> ValueIs:
        """The page may have those very words, or a figure so particular that it needs no caption."""
        if check.negated or atoms_in(words) or check.parts:
            return check
        text = (
            check.value
            if re.fullmatch(r"v?\d+(?:\.\d+){2,}", check.value)
            else re.sub("^(?:the (?:tag |label )?|an? )", "", words)
        )
        return replace(check, parts=(self.compared(subject, self._atoms.quoted(text), Comparison.CONTAINS, False),))

    def _of_a_tab(self, tab: str, words: str, verb: str) -> list[Check]:
        """Its label lists nothing. What it shows may be in its label, or in what it has opened."""
        opened = in_state(self._wording, tab, "selected", False)
        if verb.startswith("list"):
            return [*opened, *as_listed(presence.shown(self._wording, words, False))]
        inside = presence.shown(self._wording, words, False, f"in {self._wording.as_a_place(tab)}")
        return [replace(self.compared(tab, words, Comparison.CONTAINS, False), parts=tuple(inside))]

    def _stating_a_count(self, subject: str, words: str, members: list[str], negated: bool) -> list[Check]:
        """A row that shows "3 members" has those words, or a 3 under Members."""
        checks = self._containing(subject, words if members else self._atoms.quoted(words), members, negated)
        if members or negated:
            return checks
        number, things, *_ = words.split()
        return [replace(checks[0], parts=(self.of_a_record(subject, captions.Captioned(things, number), False),))]

    def _containing(self, subject: str, words: str, members: list[str], negated: bool) -> list[Check]:
        """Bare names in a row are one text if the page has it so, and else each is looked for."""
        whole = self.compared(subject, words, Comparison.CONTAINS, negated)
        if (pair := re.fullmatch(rf"({ATOM}) as ({ATOM})", words)) and not negated:  # either may be the caption
            return [
                replace(self.compared(subject, f"{pair[2]} as {pair[1]}", Comparison.CONTAINS, False), parts=(whole,))
            ]
        if not negated and (caption := captions.before_a_quotation(words)) and kind_of(subject) in _WITH_CAPTIONS:
            return [self._under_its_caption(whole, caption, subject)]
        is_one_text = _shows_one_value(subject) or kind_of(subject) in contents.ONE_LINE or " or " in words
        if is_one_text or any(each[0].islower() for each in members):
            return [whole]
        parts: tuple[Check, ...] = tuple(self.compared(subject, each, Comparison.CONTAINS, negated) for each in members)
        if not parts and not negated:
            parts = self.name_and_detail(words, f"in {self._wording.as_a_place(subject)}")
        return list(parts) if parts and negated else [replace(whole, parts=parts)]

    def _under_its_caption(self, anywhere: ValueIs, caption: str, subject: str) -> ValueIs:
        """Only a place that has no such caption may show the value anywhere."""
        assert anywhere.target
        part = f"the {caption} column" if kind_of(subject) == "table" else caption
        own = self._reader.target(f"{part} in {self._wording.as_a_place(subject)}", Want.VALUE)
        return replace(anywhere, target=replace(own, text=anywhere.target.text).otherwise(anywhere.target))

    def name_and_detail(self, words: str, place: str) -> tuple[Check, ...]:
        """For a page that has not those very words: "Bo Dale at 10:30", "Maps under Shelves", "Bo as the owner"."""
        if not (found := _NAME_AND_DETAIL.fullmatch(words)):
            return ()
        name = self._atoms.quoted(found["name"])
        if found["figure"]:
            return (self.compared(f"the row for {name} {place}".strip(), found["figure"], Comparison.CONTAINS, False),)
        if found["heading"]:
            return tuple(presence.shown(self._wording, name, False, f"under {found['heading']} {place}".strip()))
        return (self.compared(f"the {found['caption']} {place}".strip(), name, Comparison.EQUALS, False),)

    def shown(self, phrase: str, negated: bool, place: str) -> list[Check]:
        """What follows "with" is what the thing has, where it is not the thing's name."""
        if listed := self.listed_with(phrase, self._wording.real_place(place), negated):
            return listed
        try:
            return presence.shown(self._wording, phrase, negated, place)
        except NotUnderstoodError:
            held = None if negated else contents.holder_and_contents(self._wording.lowered(phrase))
            if not held:
                raise
        return self.has(f"{held[0]} {self._wording.real_place(place)}".strip(), held[1], "has", False)

    def of_a_record(self, record: str, named: captions.Captioned, negated: bool) -> ValueIs:
        record = self._wording.as_a_place(record)
        is_a_name = not kind_of(record) and not record.startswith(("the ", "its ", "that "))
        first, *others = (
            self._reader.target(
                f"{self._atoms.quoted(caption) if caption in KINDS else caption} {preposition} {record}", Want.VALUE
            )
            for caption in (named.caption, *captions.ROLES.get(named.caption, ()))
            for preposition in (("for",) if is_a_name else ("in",) if kind_of(record) else ("in", "for"))
        )
        target = reduce(Target.otherwise, others, first)
        return ValueIs(target, (self._atoms.plain(named.value),), negated=negated, comparison=named.comparison)

    def listed_with(self, words: str, place: str, negated: bool) -> list[Check]:
        """'"Bo" with the role editor'. With "not", it may be absent or have another role."""
        found = None if negated else captions.LISTED_WITH.fullmatch(words)
        if not found:
            return []
        record = f"{re.sub(r'^an? ', 'the ', found['record'])} {place}".strip()
        pairs = captions.each_captioned(found["more"], "has") or [found["more"]]
        if named := [each for pair in pairs if (each := captions.captioned(pair, "has"))]:
            return [self.of_a_record(record, each, False) for each in named]
        if kind_of(record) == "row" and contents.is_a_written_count(found["more"], "row", "shows"):
            return self.has(record, found["more"], "shows", False)
        held = re.fullmatch(rf"(?:the (?:value|text) )?({ATOM}|\d\S*)", found["more"])
        is_in_a_list = kind_of(place.partition(" ")[2] or "it") in ("table", "list") or (
            place and found["more"].isdigit()
        )
        if held and not kind_of(record) and is_in_a_list:
            record = f"the row for {record}"
        return [self.compared(record, held[1], Comparison.CONTAINS, False)] if held and kind_of(record) else []

    def _part(self, subject: str, words: str, verb: str, negated: bool) -> Check | None:
        """What a field, a dropdown, a table or a record has besides its value."""
        said = re.fullmatch(
            rf"(?:(?:the|a|an) )?([a-z]+)(?: message| named| called)? ({ATOM})(?: in the table)?", words
        )
        part, atom = (said[1], said[2]) if said else ("", words)
        is_offer = kind_of(subject) == "dropdown" and re.match("contain|list|offer|includ", verb)
        if (
            part in _ATTRIBUTES
            and kind_of(subject) not in (None, "row", "card", "dialog", "section")
            and not (part == "link" and kind_of(subject) in contents.HOLDERS)
        ):
            raise refusal(Reason.LOOK, part)
        if part == "option" or (
            is_offer and (is_atom(atom) or (atom[0].isupper() and (negated or verb.startswith(("offer", "list")))))
        ):
            atom = atom if is_atom(atom) else self._atoms.quoted(atom)
            return ElementShown(self._reader.target(f"{atom} in {subject}", Want.OPTION), negated=negated)
        if part == "column":
            return ElementShown(self._reader.target(f"{atom} column header in {subject}", Want.ANY), negated=negated)
        if part == "error":
            target = self._reader.target(subject, Want.SURROUNDINGS).otherwise(self._reader.target(subject, Want.VALUE))
        elif part and part not in ("text", "value", "word", "words", "message", "content") and is_atom(subject):
            target = self._reader.target(f"{part} for {subject}", Want.VALUE)
        else:
            return None
        check = ValueIs(target, (self._atoms.plain(atom),), negated=negated, comparison=Comparison.CONTAINS)
        return replace(check, is_an_error=part == "error")
