"""Gives a statement its typed check, by the sort of its subject and its predicate."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.checks import (
    Bound,
    Check,
    Comparison,
    CountIs,
    Downloaded,
    DownloadHolds,
    ElementShown,
    MessageShown,
    NewTab,
    TextShown,
    TitleIs,
    Tone,
    UrlIs,
)
from pacts.language.accounting import has_a_verb, name_fault
from pacts.language.checks import subjects
from pacts.language.checks.circumstances import presumed_by, without_circumstances
from pacts.language.checks.not_yet import refuse_what_cannot_be_checked
from pacts.language.checks.predicates import BOUNDS, Predicate
from pacts.language.checks.presence import Presence
from pacts.language.checks.statements import Statement, spelt_out, statements
from pacts.language.checks.subjects import Quantity, Sort, Subject
from pacts.language.checks.values import Values, is_worded, kind_of
from pacts.language.ordinals import one_by_one
from pacts.language.quotes import ATOM, EXAMPLE, EXAMPLE_MARK, Atoms, atoms_in, is_atom
from pacts.language.refusals import NoFitError, NotUnderstoodError, Reason, most_telling, refusal
from pacts.language.slots import pointing_back, value_of
from pacts.language.targets import ON_SCREEN
from pacts.language.templates import Words, fits
from pacts.language.vocabulary import ADDRESS, KINDS, number_of

_COMPARISONS = {
    Predicate.EQUALS: Comparison.EQUALS,
    Predicate.HAS: Comparison.CONTAINS,
    Predicate.TITLED: Comparison.CONTAINS,
    Predicate.STARTS: Comparison.STARTS,
    Predicate.ENDS: Comparison.ENDS,
}
_IN_OTHER_WORDS = re.compile(
    r"(.*\b(?:message|error|warning|notification|toast)\b.*?),? (?:indicating|informing|stating|explaining|telling|saying|notifying|asking)"
    r"(?: (?:the user|me))?(?: that| to| of| about)? ([a-z].*)"
)


class CheckReader:
    def __init__(self, atoms: Atoms, opening: str, previous: str, expected: bool) -> None:
        self._atoms, self._previous, self._expected = atoms, previous, expected
        self._presence = Presence(atoms, opening)
        self._values = Values(self._presence)
        # Of the statement that was read, for the next clause to share.
        self.subject = self.up_to_object = ""
        self.lacked_a_verb = False

    def read(self, text: str, place: str = "", verbless: bool = False) -> list[Check]:
        """`place` stood before the clause. With `verbless`, the words are known to be a check, so may lack a verb."""
        example = re.search(f"{EXAMPLE}$", text)
        whole = spelt_out(text.replace(EXAMPLE_MARK, ""))
        refuse_what_cannot_be_checked(self._presence.lowered(whole), self._atoms)
        self._presence.has_plural_verb = bool(re.search(r" (are|were|do) ", whole))
        text, seconds = without_circumstances(whole, self._expected, self._atoms)
        # "The Name field after saving" says when to look, and not what for.
        verbless &= text == whole or bool(atoms_in(text) or statements(text, True) or subjects.message_in(text.lower()))
        told = _IN_OTHER_WORDS.fullmatch(text)
        if told and example:
            checks = self._first_reading(f"{told[1]} saying {example[0][-1]}", place, verbless)
        elif told and (has_a_verb(told[2].split()) or not atoms_in(told[2])):
            *checks, last = self._first_reading(told[1], place, verbless)
            checks.append(self._with_gist(last, told[2]))
        else:
            checks = self._first_reading(text, place, verbless)
        return [replace(check, seconds=seconds, presumes=presumed_by(whole)) for check in checks]

    def _with_gist(self, check: Check, gist: str) -> Check:
        if not isinstance(check, MessageShown) or check.values or check.negated:
            raise refusal(Reason.JUDGEMENT, gist)
        return replace(check, gist=self._atoms.plain(gist))

    def _first_reading(self, text: str, place: str, verbless: bool) -> list[Check]:
        captioned = re.fullmatch(
            r"((?:\S+ ){0,3}?\S+?)(?: (?:is|should be) (?:displayed|shown)| appears)?: ([A-Z].*)", text
        )
        if captioned and not atoms_in(text) and subjects.message_in(captioned[1].lower()):
            return self._presence.checks(f"{captioned[1].lower()} {self._atoms.quoted(captioned[2])}", False, place)
        found = statements(text, verbless)
        if (
            verbless
            and not found
            and (pair := re.fullmatch(rf"([A-Z][A-Za-z ]{{1,24}}): ([A-Z0-9$£€]\S*|{ATOM})", text))
            and not self._names_a_thing(text)
        ):
            if pair[1].lower().startswith(("actual", "note")):
                raise refusal(Reason.UNKNOWN, pair[1])
            return [self._values.compared(f"{pair[1]} {place}".strip(), pair[2], Comparison.EQUALS, False)]
        unknown = text[len(found[0].subject) :].strip() if found else text
        refusals = [refusal(Reason.UNKNOWN, self._atoms.written(unknown))]
        for statement in found:
            try:
                checks = self._meaning(replace(statement, place=f"{statement.place} {place}".strip()))
            except NoFitError:
                continue
            except NotUnderstoodError as error:
                # What is wrong with a far-fetched split would only puzzle the writer.
                refusals += [error] if statement.subject == found[0].subject else []
            else:
                # After "is not shown and", no one can tell whether the next predicate is negated too.
                self.subject = "" if statement.negated and statement.verb == "is" else statement.subject
                has_object = (
                    statement.predicate in (Predicate.HAS, Predicate.SEES) or statement.subject.lower() == "there"
                )
                self.up_to_object = (
                    text.removesuffix(statement.value).strip() if has_object and text.endswith(statement.value) else ""
                )
                return checks
        self.lacked_a_verb = True
        if verbless and self._names_a_thing(text):
            try:
                return self._presence.checks(text, False, place)
            except NoFitError:
                pass
        raise most_telling(refusals)

    def _names_a_thing(self, phrase: str) -> bool:
        """`Toast: "Saved"`, "No error banner", "the Save button": that it is shown goes without saying."""
        said = re.sub(rf"^no | {ON_SCREEN}$", "", self._presence.lowered(phrase))
        head = subjects.split_at_place(said)[0]
        members = subjects.members_of(head)[0] or [head]
        is_plain = not re.search(
            r"\b(of|with|to|for|by)\b(?! (the )?(text|message) )|\w\wed\b", re.sub(r"^\S+ ", "", said)
        )
        is_plain &= not re.search(rf"^(\w+ ){{1,2}}[a-z]+s {ATOM}", said) or bool(subjects.members_of(head)[0])
        are_things = all(atoms_in(each) or each.split()[-1].lower() in KINDS for each in members)
        return bool(
            subjects.message_in(said)
            or (subjects.quantity_in(said) and is_plain)
            or (are_things and is_plain and (kind_of(head) != "page" or self._expected))
        )

    def _meaning(self, said: Statement) -> list[Check]:
        if said.subject.lower() == "it":
            points_back = said.predicate in (Predicate.STATE, Predicate.SHOWN, Predicate.EQUALS) or (
                said.predicate is Predicate.HAS
                and kind_of(self._previous or "it") not in (None, "button", "link", "icon")
                and not said.verb.startswith(("say", "read"))
            )
            said = replace(said, subject="it" if points_back else "the page")
        said = replace(said, subject=pointing_back(said.subject, self._previous, self._atoms))
        if re.match(r"(actual|\w+ing (to|on|the|a) )", said.subject.lower()) or said.subject.lower() in (
            "it",
            "this",
            "that",
            "everything",
            "nothing",
            "all",
            "no",
            "the",
            "a",
            "an",
        ):
            raise NoFitError
        if said.is_only and not subjects.quantity_in(said.value):
            raise refusal(Reason.EVERY, "only")
        if said.predicate in (Predicate.SHOWN, Predicate.STATE, Predicate.DOWNLOADED) and _is_a_value(said):
            raise NoFitError
        subject = subjects.subject_of(said.subject, self._presence.opens(said.subject))
        match subject.sort:
            case Sort.PERSON | Sort.PAGE:
                return self._of_the_page(said, subject.sort is Sort.PERSON)
            case Sort.URL | Sort.TITLE:
                return [self._of_the_address(said, subject.sort)]
            case Sort.DOWNLOAD:
                return [self._of_the_download(said)]
            case Sort.NEW_TAB if said.predicate is Predicate.STATE and said.value in ("open", "opened"):
                return [NewTab(negated=said.negated)]
            case Sort.NUMBER if (
                said.predicate in (Predicate.EQUALS, Predicate.COMPARED) and number_of(said.value) is not None
            ):
                quantity = Quantity(
                    BOUNDS.get(said.bound, Bound.EXACTLY), number_of(said.value) or 0, subject.name or "rows"
                )
                return [self._presence.count(quantity, said.negated, f"{subject.place} {said.place}")]
            case Sort.CHOICE if said.predicate is Predicate.EQUALS:
                return [self._values.selected(subject.name, said.value, said.negated)]
            case Sort.NAMED_PAGE if said.predicate is Predicate.HAS:
                return self._on_a_named_page(said, subject)
        return self._of_a_thing(said)

    def _of_the_page(self, said: Statement, is_person: bool) -> list[Check]:
        is_there = said.subject.lower() == "there"
        if (
            said.predicate is Predicate.ARRIVED
            and not is_there
            and not said.place
            and (said.subject or (self._expected and (not re.search(r"\w\ws$", said.verb) or said.verb == "redirects")))
        ):
            return self._arrived(said)
        if said.predicate is Predicate.TITLED or (
            said.predicate is Predicate.HAS and re.fullmatch(rf"(the )?title ({ATOM}|[A-Z].*)", said.value)
        ):
            return [
                TitleIs(values=(value_of(re.sub("^(the )?title ", "", said.value), self._atoms),), negated=said.negated)
            ]
        shows = (Predicate.HAS, Predicate.GIVES)
        if is_there:
            is_seen = said.predicate is Predicate.EQUALS
        elif is_person:
            is_seen = said.predicate is Predicate.SEES or (said.predicate is Predicate.HAS and said.verb == "read")
        else:  # "Should see ..." and "Display ..." leave their subject out, which only an expectation may
            is_seen = (
                said.predicate in shows
                if said.subject
                else self._expected
                and said.predicate in (*shows, Predicate.SEES)
                and not said.verb.startswith(("open", "view", "find", "return", "list"))
            )
        if not is_seen or (
            not said.subject and said.verb == "see" and not (atoms_in(said.value) or kind_of(said.value))
        ):
            raise NoFitError
        return self._seen(said.value, said.negated, said.place, is_person)

    def _seen(self, phrase: str, negated: bool, place: str, is_person: bool = False) -> list[Check]:
        phrase = re.sub(r"^that |^a (?:list|total) of (?=\d)", "", phrase)
        head, where = subjects.split_at_place(phrase)
        if (
            not phrase[0].islower()
            and not atoms_in(head)
            and head.split()[-1].lower() not in KINDS
            and not subjects.quantity_in(phrase)
            and not re.search(r" (once|twice|times)$", phrase)
        ):
            if re.search(r"\b(and|or) (the|an?)\b| should | must ", phrase):
                raise NoFitError
            text, where = (head, where) if where.split()[1:2] == ["the"] or atoms_in(where) else (phrase, "")
            area = self._presence.place(self._presence.real_place(f"{where} {place}"))
            names = subjects.members_of(text)[0]
            parts = tuple(TextShown(area, (name,), negated=negated) for name in names if not name[0].islower())
            # If neither of two names is there, nor is a label made of both.
            if parts and len(parts) == len(names):
                return list(parts) if negated else [TextShown(area, (text,), parts=parts)]
            return [TextShown(area, (text,), negated=negated)]
        # "I see the Save button disabled" holds a statement of its own.
        if times := re.fullmatch(rf"({ATOM}) ((?:exactly )?(?:\S+ times|once|twice))", phrase):
            return self._first_reading(f"{times[1]} is {'not ' * negated}shown {times[2]}", place, False)
        if titled := re.fullmatch(rf"(?:the|a) page title ({ATOM})", phrase):
            return [TitleIs(values=(self._atoms.plain(titled[1]),), negated=negated, comparison=Comparison.CONTAINS)]
        if valued := re.fullmatch(rf"({ATOM}) as the (?:value (?:of|in|for) )?(.+)", phrase):
            return [self._values.compared(f"{valued[2]} {place}".strip(), valued[1], Comparison.EQUALS, negated)]
        inner = [each for each in statements(phrase, True) if each.subject and not re.search("ing$", each.verb)]
        # What a page says in other words, no words on it can prove.
        for statement in (each for each in inner if is_person or not each.verb):
            try:
                return self._meaning(
                    replace(statement, negated=statement.negated != negated, place=f"{statement.place} {place}".strip())
                )
            except (NoFitError, NotUnderstoodError):
                continue
        return self._presence.checks(phrase, negated, place)

    def _on_a_named_page(self, said: Statement, subject: Subject) -> list[Check]:
        page = self._presence.page(subject.name, False)
        checks = self._seen(said.value, said.negated, said.place)
        # "The Cart page opens with ..." makes two claims, and "the Cart page shows ..." makes one.
        is_claimed = said.verb == "is" or said.verb.startswith(("open", "load", "appear"))
        return [page, *checks] if is_claimed else [replace(check, page=page) for check in checks]

    def _arrived(self, said: Statement) -> list[Check]:
        words = Words(said.value)
        for fit in words.fits("[the] [url|page] {word} [page|url]|{name} (page|screen) [at] {word}"):
            if ADDRESS.fullmatch(address := self._atoms.plain(fit["word"].strip("()"))):
                return [UrlIs(values=(address,), negated=said.negated)]
        subject = subjects.subject_of(said.value, False)
        if subject.sort is Sort.NAMED_PAGE:
            return [self._presence.page(subject.name, said.negated)]
        if subject.sort is not Sort.THING:
            raise NoFitError
        if kind_of(said.value):
            return self._presence.checks(said.value, said.negated)
        if len(said.value.split()) > 5 or subjects.split_at_place(said.value)[1]:
            raise NoFitError
        return [self._presence.page(re.sub(r"^page (?=\S+$)", "", said.value), said.negated)]

    def _of_the_address(self, said: Statement, sort: Sort) -> Check:
        if said.predicate not in _COMPARISONS or said.place:
            raise NoFitError
        words = said.value
        if sort is Sort.URL and not atoms_in(words) and len(words.split()) > 1:
            raise NoFitError
        value = words if sort is Sort.URL and not atoms_in(words) else self._values.literal(words)
        if (
            sort is Sort.URL
            and (said.predicate is Predicate.EQUALS or said.negated)
            and not atoms_in(words)
            and words.isalpha()
        ):
            raise NoFitError
        kind = UrlIs if sort is Sort.URL else TitleIs
        return kind(values=(value,), negated=said.negated, comparison=_COMPARISONS[said.predicate])

    def _of_the_download(self, said: Statement) -> Check:
        if said.predicate is Predicate.HAS and not said.subject.endswith("name"):
            return DownloadHolds(values=(self._values.literal(said.value),), negated=said.negated)
        patterns = {Predicate.EQUALS: "{}", Predicate.ENDS: "*{}", Predicate.STARTS: "{}*", Predicate.HAS: "*{}*"}
        if said.predicate is Predicate.DOWNLOADED:
            return Downloaded(negated=said.negated)
        if said.predicate not in patterns or (said.value.isalpha() and said.value.islower()):
            raise NoFitError
        return Downloaded(
            values=(patterns[said.predicate].format(value_of(said.value, self._atoms)),), negated=said.negated
        )

    def _downloaded(self, said: Statement) -> Check:
        phrase = re.sub(r"^no ", "", self._presence.lowered(said.subject))
        negated = said.negated != (phrase != self._presence.lowered(said.subject))
        if fits("[a|the|any] file", phrase):
            return Downloaded(negated=negated)
        for fit in Words(phrase).fits("[a|an|the] {word} file|[a|an|the] [file] [named|called] {value}"):
            name = self._atoms.plain(fit.get("word") or fit["value"])
            if "word" in fit and re.fullmatch(r"\.?[A-Za-z]{2,4}", name):
                return Downloaded(values=(f"*.{name.lower().lstrip('.')}",), negated=negated)
            if is_atom(fit.get("word") or fit["value"]) or re.fullmatch(r"\S+\.\w+", name):
                return Downloaded(values=(name,), negated=negated)
        raise NoFitError

    def _of_a_thing(self, said: Statement) -> list[Check]:
        if said.predicate is Predicate.SHOWN:
            return self._shown(said)
        if said.predicate is Predicate.DOWNLOADED:
            return [self._downloaded(said)]
        if message := self._message_saying(said):
            return message
        if (
            said.predicate is Predicate.EQUALS
            and is_atom(said.subject)
            and subjects.message_in(said.value)
            and not atoms_in(said.value)
        ):
            return self._presence.checks(f"{said.value} {said.subject}", said.negated)
        if said.predicate is Predicate.IS_IN and atoms_in(said.subject):
            return self._shown(replace(said, predicate=Predicate.SHOWN, place=f"in {said.value}"))
        is_outcome = (
            said.verb == "is"
            or said.verb.startswith("fail")
            or (said.verb.startswith("return") and said.subject.lower().endswith("search"))
        )
        if said.predicate is Predicate.GIVES and is_outcome and not said.negated:
            return self._seen(said.value, False, said.place)
        if said.predicate is Predicate.SEES and said.value.endswith("focus"):
            said = replace(said, predicate=Predicate.HAS)
        subject = f"{said.subject} {self._presence.real_place(said.place)}".strip()
        if said.predicate is Predicate.STATE:
            if not said.verb and not (kind_of(subject) or atoms_in(subject)):
                raise NoFitError
            # "Expected: Name is required" is as likely the words of an error as a state.
            if said.value == "required" and self._expected and not kind_of(subject):
                raise refusal(Reason.AMBIGUOUS, "is required")
            return [
                check for each in one_by_one(subject) for check in self._values.state(each, said.value, said.negated)
            ]
        if every := re.match(r"(?:no|none|all|each|every|only)\b(?! [A-Z])", self._presence.lowered(subject)):
            raise refusal(Reason.EVERY, every[0])
        if said.verb in ("", "having") or (said.verb.endswith("ing") and not self._expected):
            raise NoFitError
        return self._holds(subject, said)

    def _holds(self, subject: str, said: Statement) -> list[Check]:
        values = self._values
        match said.predicate:
            case Predicate.SELECTED:
                return [values.selected(said.value, subject, said.negated)]
            case Predicate.IS_THE if atoms_in(subject) or not subject.split()[-1].islower():
                return [values.compared(said.value, subject, Comparison.EQUALS, said.negated)]
            case Predicate.TIMES:
                things = re.sub(r"^[Tt]he (?:text |word )?", "", subject)
                return [self._presence.count(Quantity(Bound.EXACTLY, number_of(said.value) or 0, things), said.negated)]
            case Predicate.COMPARED:
                return [values.compared(subject, said.value, BOUNDS[said.bound], said.negated)]
            case Predicate.HAS:
                return values.has(subject, said.value, said.verb, said.negated)
            case Predicate.EQUALS if fits("[the] [table|column] (headers|headings)|[the] [table] columns", subject):
                names = subjects.members_of(said.value)[0] or [said.value]
                return [
                    check for name in names for check in self._presence.checks(f"{name} column header", said.negated)
                ]
            case predicate if predicate in _COMPARISONS:
                return [values.compared(subject, said.value, _COMPARISONS[predicate], said.negated)]
        raise NoFitError

    def _shown(self, said: Statement) -> list[Check]:
        # "Is in Russian" and "is on sale" name no place.
        is_bare_place = said.verb == "is" and said.place.startswith(f"{said.word} ")
        if is_bare_place and not (
            atoms_in(said.subject + said.place)
            or kind_of(said.place)
            or " the " in said.place
            or said.subject.istitle()
        ):
            raise NoFitError
        if (
            said.negated
            and (gone := subjects.quantity_in(self._presence.lowered(said.subject)))
            and gone.bound is Bound.EXACTLY
        ):
            raise refusal(Reason.CHANGE, self._atoms.written(said.subject))
        in_toast = re.fullmatch(r"(?:in|as) (.*(?:toast|snackbar|notification|flash).*)", said.place)
        if in_toast and is_atom(said.subject) and subjects.message_in(in_toast[1]):
            return self._presence.checks(f"{in_toast[1]} {said.subject}", said.negated)
        if (at := re.fullmatch(r"at (\S+)", said.place)) and ADDRESS.fullmatch(self._atoms.plain(at[1])):
            return [UrlIs(values=(self._atoms.plain(at[1]),), negated=said.negated)]
        if is_atom(said.subject) and subjects.subject_of(said.place.removeprefix("in "), False).sort is Sort.URL:
            return [
                UrlIs(values=(self._atoms.plain(said.subject),), negated=said.negated, comparison=Comparison.CONTAINS)
            ]
        is_holder = kind_of(said.subject) not in (None, "message", "text", "heading", "button", "link")
        if said.quotation and (is_holder or subjects.subject_of(said.subject, False).sort is Sort.NAMED_PAGE):
            return self._meaning(
                replace(said, predicate=Predicate.HAS, verb="shows", value=said.quotation, quotation="")
            )
        if said.place.startswith("in a new ") or (
            name_fault(said.subject.split()[:1], True) and len(said.subject.split()) == 1
        ):
            raise NoFitError
        checks = self._presence.checks(said.subject, said.negated, said.place, said.quotation)
        # "No rows are shown" says of the rows what "the dialog is not shown" says of the dialog.
        is_none = self._presence.lowered(said.subject).startswith("no ")
        return [
            ElementShown(each.target, negated=True, as_count=each)
            if is_none and isinstance(each, CountIs) and each.value == "0"
            else each
            for each in checks
        ]

    def _message_saying(self, said: Statement) -> list[Check] | None:
        phrase = self._presence.lowered(said.subject)
        message = subjects.message_in(phrase.removeprefix("no "))
        if not message or message.quotation or said.predicate not in (Predicate.HAS, Predicate.EQUALS, Predicate.GIVES):
            return None
        if message.is_described and not message.called.endswith(("message", "error")):
            return None
        if said.verb.startswith(("indicat", "stat", "say")) and said.value[0].islower() and not atoms_in(said.value):
            return [self._with_gist(self._presence.checks(phrase, said.negated)[0], said.value.removeprefix("that "))]
        if not atoms_in(said.value) and (said.value[0].islower() or (said.verb == "is" and message.tone is Tone.ANY)):
            raise NoFitError
        if kind_of(said.value) not in (None, "text", "message"):
            return None
        quotation = self._atoms.quoted(self._atoms.add(text := self._values.literal(said.value), text))
        return self._presence.checks(
            f"{phrase} {quotation}" if not message.place else f"{message.called} {quotation} {message.place}",
            said.negated,
            said.place,
        )


def _is_a_value(said: Statement) -> bool:
    """In "the Stage is Returned" and "the status is available", the last word is what the page shows."""
    if said.verb != "is" or said.word.lower() in ("visible", "shown", "displayed", "in", "on") or is_atom(said.subject):
        return False
    if said.word.istitle():
        return kind_of(said.subject) in (None, "column", "cell", "text")
    return said.predicate is Predicate.SHOWN and is_worded(
        subjects.split_at_place(said.subject.replace(" of ", " for "))[0]
    )
