"""Reads a check: takes the likeliest statement that has a meaning, by the sort of its subject and its predicate."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pacts.domain.checks import Check, Comparison, CountIs, MessageShown, NewTab, TextShown, UrlIs, ValueIs
from pacts.domain.record_checks import Changed
from pacts.language.accounting import JUDGEMENTS, has_a_verb
from pacts.language.checks import addresses, contents, downloads, families, presence, referents, subjects
from pacts.language.checks.absences import refuse_a_name_that_runs_on
from pacts.language.checks.circumstances import presumed_by, without_circumstances
from pacts.language.checks.pages import Pages
from pacts.language.checks.parts import Parts
from pacts.language.checks.predicates import Predicate, Sense
from pacts.language.checks.statements import Statement, spelt_out, statements
from pacts.language.checks.subjects import Sort, kind_of
from pacts.language.checks.things import Things, with_gist
from pacts.language.checks.unchecked import refuse_what_cannot_be_checked
from pacts.language.checks.values import Values, is_worded
from pacts.language.checks.wording import Wording
from pacts.language.quotes import ATOM, EXAMPLE, EXAMPLE_MARK, Atoms, atoms_in, is_atom
from pacts.language.refusals import NoFitError, NotUnderstoodError, Reason, most_telling, refusal
from pacts.language.screen import ON_SCREEN
from pacts.language.vocabulary import (
    ADDRESS,
    ATTRIBUTES,
    BLANK_IN_ADDRESS,
    KINDS,
    is_an_identifier,
)

_IN_OTHER_WORDS = re.compile(
    r"(.*\b(?:message|error|warning|notification|toast|confirmation)s?\b.*?),? (?:indicating|informing|stating|explaining|telling|saying|notifying|asking|confirming|about|regarding|due to|because of|that(?= the | an? | [a-z]+ (?:is|are) ))"
    r"(?: (?:the user|me))?(?: that| to| of| about)? ([a-z].*)"
)
_REPORTED = re.compile(
    r"(?:(?P<speaker>the (?:top|bottom) of the page|(?:an?|the) (?:[a-z]+ )??[a-z]+) (?:now )?(?:should )?(?:says?|shows?(?= that I am)|states?|warns?|explains?|confirms?|reports?|(?:tells?|notifies|informs) me)"
    r"|(?:i am|i should be|(?:the )?user is) (?:warned|told|informed|notified))(?P<that> that)? (?P<clause>(?!that )(?:(?<=that )[A-Z]|I(?= am )|[^A-Z\d])\S* .+)"
)
_MESSAGE_AND_TEXT = re.compile(
    r"((?:\S+ ){0,3}?\S+?)(?: (?:is|should be) (?:displayed|shown|thrown)| appears)?(?::| [-–—]| saying| stating) ([A-Z].*)"
)
_FITTING = re.compile(
    r"(?:\b[Aa]n? )?\b([Aa]ppropriate|[Pp]roper|[Ss]uitable) (?=(?:error|validation|warning|success|confirmation) )"
)
_NOW_SAYS = re.compile(rf"(?P<old>\S+ .+ (?P<kind>button|link)) (?:should )?now (?:say|read)s? (?P<new>{ATOM})")
_CAPTION_AND_VALUE = re.compile(rf"(?!Actual|Note)([A-Z][A-Za-z ]{{1,24}}|{ATOM})(?::| =) ([A-Z0-9$£€]\S*|{ATOM})")
# A bug report's "Actual:" tells what is wrong, and "Going to X shows ..." holds a step.
_NO_SUBJECT = re.compile(
    r"(?:it|one|should|which|this|that|everything|nothing|all|no|the|an?|explicitly|clearly|also)$|actual|(?:tbd|todo)(?:$|:| -)|\w+ing (?:to|on|the|a) "
    r"|(?:click|press|select|enter|typ|submitt)ing |(?:direct )?(?:access|navigation|a visit|redirected|taken) to ",
    re.I,
)


class CheckReader:
    def __init__(self, atoms: Atoms, opening: str, previous: str, expected: bool) -> None:
        self._atoms, self._previous, self._expected = atoms, previous, expected
        self._wording = Wording(atoms, opening)
        self._values = Values(self._wording)
        self._pages = Pages(self._wording, self._values, self._meaning, expected)
        self._things = Things(self._wording, self._values, self._pages, expected)
        # Of the statement that was read, for the next clause to share.
        self.subject = self.up_to_object = self.presence = ""
        self.lacked_a_verb = False

    def read(self, text: str, place: str = "", verbless: bool = False) -> list[Check]:
        """`place` stood before the clause. With `verbless`, the words are known to be a check, so may lack a verb."""
        example = re.search(f"{EXAMPLE}$", text)
        whole = spelt_out(text.replace(EXAMPLE_MARK, ""))
        if example and ADDRESS.fullmatch(address := self._atoms.plain(example[0][-1])) and " page " in text:
            *checks, last = self.read(text[: example.start()].strip(), place, verbless)
            return [*checks, last, UrlIs(values=(address,), negated=last.negated)]
        if example and re.search(r" (?:number|id|ID|code) (?:is )?(?:shown|displayed) $", text[: example.start()]):
            return self.read(text[: example.start()].strip(), place, verbless)  # each run makes another
        if fitting := _FITTING.search(whole):
            return self._fitting(whole.replace(fitting[0], "an ", 1), place, verbless, fitting[1].lower())
        if checks := self._reported(whole, place) or self._of_a_family(families.FIRST, whole, place):
            return checks
        try:
            return self._of_the_page(whole, place, verbless, example[0][-1] if example else "")
        except NotUnderstoodError:
            if checks := self._of_a_family(families.LAST, whole, place):
                return checks
            raise

    def _fitting(self, text: str, place: str, verbless: bool, judgement: str) -> list[Check]:
        """With no such message the check fails. Whether it is the right one, only a person can say."""
        *checks, last = self.read(text, place, verbless)
        if isinstance(last, MessageShown) and last.gist:
            return [*checks, last]
        return [*checks, with_gist(last, f"what is {judgement}")]

    def _of_a_family(self, readers: Sequence[families.Reader], whole: str, place: str) -> list[Check]:
        parts = Parts(self._wording, self._values, lambda text: self._likeliest(text, "", False))
        text, seconds = whole, None
        # In "Al is listed after Bo", the last words say where and not when.
        if not re.search(r" (?:listed|shown|displayed|comes?) after [^a-z]", whole):
            with suppress(NotUnderstoodError):  # the reading as a check on the page gives the refusal
                text, seconds = without_circumstances(whole, self._expected, self._atoms)
        if not (found := families.read(readers, f"{self._wording.lowered(text)} {place}".strip(), parts)):
            return []
        said, checks = found
        # "The totals change when seats are added" tells how the page works, and not what it now shows.
        if " when " in whole and any(
            isinstance(each, Changed) and not (each.values or each.negated) for each in checks
        ):
            return []
        self.subject = "" if said.negated else said.subject
        self.up_to_object = text.removesuffix(said.rest).strip() if said.sense is Sense.SHOWS else ""
        return [replace(check, seconds=seconds, presumes=presumed_by(whole)) for check in checks]

    def _of_the_page(self, whole: str, place: str, verbless: bool, example: str) -> list[Check]:
        refuse_what_cannot_be_checked(self._wording.lowered(whole), self._atoms)
        self._wording.has_plural_verb = bool(re.search(r" (are|were|do) ", whole))
        text, seconds = without_circumstances(whole, self._expected, self._atoms)
        # "The Name field after saving" says when to look, and not what for.
        verbless &= text == whole or bool(atoms_in(text) or statements(text, True) or subjects.message_in(text.lower()))
        told = _IN_OTHER_WORDS.fullmatch(text)
        if reported := self._reported(re.sub(" correctly| properly", "", whole), place):
            checks = reported
        elif told and example:
            checks = self._likeliest(f"{told[1]} saying {example}", place, verbless)
        elif told and (has_a_verb(told[2].split()) or not atoms_in(told[2])):
            *checks, last = self._likeliest(told[1], place, verbless)
            checks.append(with_gist(last, self._atoms.plain(told[2])))
        else:
            checks = self._likeliest(text, place, verbless)
        checks = [_as_a_remainder(self._or_renamed(check, whole), whole) for check in checks]
        for check in checks:
            if isinstance(check, UrlIs) and (blank := BLANK_IN_ADDRESS.search(check.value)):
                raise refusal(Reason.DESCRIPTION, blank[0])
            refuse_a_name_that_runs_on(check, text)
        return [replace(check, seconds=seconds, presumes=presumed_by(whole)) for check in checks]

    def _or_renamed(self, check: Check, whole: str) -> Check:
        """A control that "now says" something else no longer has the name that the step knows it by."""
        found = _NOW_SAYS.fullmatch(whole)
        if not found or not isinstance(check, ValueIs) or check.negated or check.parts:
            return check
        gone = presence.shown(self._wording, found["old"], True)
        new = presence.shown(self._wording, f"the {found['new']} {found['kind']}", False)
        return replace(check, parts=(*gone, *new))

    def _reported(self, text: str, place: str) -> list[Check]:
        """What the page says, in a clause and not in a quotation."""
        found = _REPORTED.fullmatch(self._wording.lowered(text))
        if (
            not found
            or place
            or not (has_a_verb(found["clause"].split()) or found["that"] or found["clause"].startswith("I am "))
        ):
            return []
        speaker = found["speaker"] or "the page"
        clause = self._atoms.plain(re.sub(r"^(?:I am|you are|it is(?= an? )) ", "", found["clause"]))
        if re.search(r"\b(should|or)\b|[,;]", found["clause"]) or JUDGEMENTS.intersection(clause.split()):
            return []
        if (message := subjects.message_in(speaker)) and not (message.is_described or message.quotation):
            return [MessageShown(tone=message.tone, called=message.called, gist=clause)]
        is_the_page = subjects.subject_of(speaker, False).sort is Sort.PAGE
        if not is_the_page and kind_of(speaker) != "dialog" and not (found["that"] and " say" in text):
            return []
        return [TextShown(None if is_the_page else self._wording.area(f"in {speaker}"), (clause,), is_reported=True)]

    def _likeliest(self, text: str, place: str, verbless: bool) -> list[Check]:
        told = _MESSAGE_AND_TEXT.fullmatch(text)
        if told and not atoms_in(text) and subjects.message_in(told[1].lower()):
            return presence.shown(self._wording, f"{told[1].lower()} {self._atoms.quoted(told[2])}", False, place)
        found = statements(text, verbless)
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
                self._hand_on(statement, text)
                return [replace(check, is_literal=statement.verb.startswith("contain")) for check in checks]
        try:
            if verbless:
                return self._without_a_verb(text, place, may_be_captioned=not found)
        except NoFitError:
            pass
        raise most_telling(refusals)

    def _hand_on(self, said: Statement, text: str) -> None:
        # After "is not shown and", no one can tell whether the next predicate is negated too.
        self.subject = "" if said.negated and said.verb == "is" else said.subject
        is_there = said.predicate is Predicate.SHOWN and said.word in (
            "in",
            "on",
            "listed",
            "shown",
            "visible",
            "displayed",
            "among",
        )
        self.presence = f"shown {said.place}".strip() if is_there and not said.quotation else ""
        self.presence = said.value if said.predicate is Predicate.STATE and not said.place else self.presence
        has_object = said.predicate in (Predicate.HAS, Predicate.SEES) or said.subject.lower() == "there"
        self.up_to_object = text.removesuffix(said.value).strip() if has_object and text.endswith(said.value) else ""

    def _without_a_verb(self, text: str, place: str, may_be_captioned: bool) -> list[Check]:
        """`Toast: "Saved"`, "No error banner", "the Save button", "Stage: Open": the rest goes without saying."""
        if request := re.match(r"(GET|POST|PUT|PATCH|DELETE) /\S*", self._atoms.plain(text)):
            raise refusal(Reason.REQUEST, request[0])
        pair = _CAPTION_AND_VALUE.fullmatch(text) if may_be_captioned else None
        # Before a colon, "Toast" says what sort of text follows, and "Stage" says whose value it is.
        is_a_value = pair and (is_atom(pair[1]) or pair[1].split()[-1].lower() in ATTRIBUTES)
        if (asks := re.fullmatch(rf"(an? [a-z ]+) asking ({ATOM})", text)) and kind_of(asks[1]) == "dialog":
            return self._likeliest(f"{asks[1]} shows {asks[2]}", place, False)
        if self._names_a_thing(text) and not is_a_value:
            self.lacked_a_verb = True
            return presence.shown(self._wording, text, False, place)
        if contents.holder_and_contents(self._wording.lowered(text)):
            return self._values.shown(text, False, place)
        if (held := re.fullmatch(rf"([\w -]+) with ((?:[a-z]+ ){{0,2}}{ATOM}(?: [a-z]+)?)", text)) and kind_of(held[1]):
            return self._likeliest(f"{held[1]} shows {held[2]}", place, False)
        if (url := re.fullmatch(r"(?:Current )?URL: (\S+)", text)) and ADDRESS.fullmatch(self._atoms.plain(url[1])):
            return [UrlIs(values=(self._atoms.plain(url[1]),))]
        if pair:
            return [self._values.compared(f"{pair[1]} {place}".strip(), pair[2], Comparison.EQUALS, False)]
        raise NoFitError

    def _names_a_thing(self, phrase: str) -> bool:
        said = re.sub(rf"^no | {ON_SCREEN}$", "", self._wording.lowered(phrase))
        if subjects.message_in(said):
            return True
        head = subjects.split_at_place(said)[0]
        members = subjects.members_of(head)[0]
        if has_a_verb(said.split()[:1]):  # "Can export ..."
            return False
        says_more = re.search(
            r"\b(of|with|(?<!next )to|for|by)\b(?! (the )?(text|message) )|\w\wed\b", said.partition(" ")[2]
        )
        has_unknown_verb = not members and re.match(rf"(\w+ ){{1,2}}[a-z]+s {ATOM}", said)
        if says_more or has_unknown_verb:
            return False
        are_things = all(atoms_in(each) or each.split()[-1].lower() in KINDS for each in members or [head])
        return bool(subjects.quantity_in(said)) or (are_things and (kind_of(head) != "page" or self._expected))

    def _meaning(self, said: Statement) -> list[Check]:
        said = referents.with_pronouns_resolved(said, self._previous, self._atoms)
        if _NO_SUBJECT.match(said.subject) or _takes_a_value_for_a_predicate(said):
            raise NoFitError
        if said.is_only and not subjects.quantity_in(said.value):
            raise refusal(Reason.EVERY, "only")
        if each := self._one_for_each(said):
            return [check for one in each for check in self._meaning(one)]
        said = referents.with_its_plain_subject(said, self._expected, self._atoms)
        subject = subjects.subject_of(said.subject, self._wording.opens(said.subject))
        is_a_caption = (
            said.subject.lower().startswith("the ") and said.value[:1].isupper() and " user" not in said.subject
        )
        if subject.sort is Sort.PERSON and said.predicate is Predicate.EQUALS and is_a_caption:  # "the agent is Bo"
            return self._things.checks(said)
        if (
            subject.sort is Sort.PERSON
            and said.predicate is Predicate.STATE
            and (
                said.value.endswith(("checked", "ticked"))
                or (
                    said.subject.istitle()
                    and said.value in ("enabled", "on", "off")
                    and said.subject not in ("User", "I")
                )
            )
        ):
            return self._things.checks(said)
        match subject.sort:
            case Sort.PERSON | Sort.PAGE:
                return self._pages.checks(said, subject.sort is Sort.PERSON)
            case Sort.URL:
                return [addresses.of_the_url(said, self._values)]
            case Sort.TITLE:
                return [addresses.of_the_title(said, self._values)]
            case Sort.THING if said.predicate is Predicate.TITLED and said.subject.lower() == "the window":
                raise refusal(Reason.AMBIGUOUS, said.subject)  # the browser's, or a dialog
            case Sort.DOWNLOAD:
                return [downloads.of_the_download(said, self._values, self._atoms)]
            case Sort.NEW_TAB if said.predicate is Predicate.STATE and said.value in ("open", "opened"):
                return [NewTab(negated=said.negated)]
            case Sort.NEW_TAB if said.predicate is Predicate.HAS and said.subject.endswith((" tab", " opened window")):
                return [NewTab(), *self._pages.checks(replace(said, subject="the page"), False)]
            case Sort.NUMBER if count := self._things.number_of(subject, said):
                return [count]
            case Sort.CHOICE if said.predicate is Predicate.EQUALS:
                return [self._values.selected(subject.name, said.value, said.negated)]
            case Sort.NAMED_PAGE if said.predicate is Predicate.HAS or said.quotation:
                return self._pages.on_a_named_page(said, subject.name)
        return self._things.checks(said)

    def _one_for_each(self, said: Statement) -> list[Statement]:
        """What is said of several things is said of each, whatever the predicate."""
        subject = re.sub(r"^Both ", "both ", said.subject)
        members = subjects.members_of(subject)[0] if " and " in subject else []
        are_named = all(atoms_in(each) or any(map(is_an_identifier, each.split())) for each in members)
        is_sure = subject.startswith("both ") or (are_named and said.predicate is not Predicate.SHOWN)
        if not is_sure or re.search(r" n?or ", subject):
            return []
        return [replace(said, subject=each) for each in members]


def _as_a_remainder(check: Check, whole: str) -> Check:
    is_left = whole.endswith((" left", " remaining", " remain"))
    return replace(check, is_remainder=is_left) if isinstance(check, CountIs) else check


def _takes_a_value_for_a_predicate(said: Statement) -> bool:
    """In "the Stage is Returned" and "the status is available", the last word is what the page shows."""
    if said.predicate not in (Predicate.SHOWN, Predicate.STATE, Predicate.DOWNLOADED) or said.verb != "is":
        return False
    if said.word.lower() in ("visible", "shown", "displayed", "in", "on") or is_atom(said.subject):
        return False
    if said.word.istitle():
        return kind_of(said.subject) in (None, "column", "cell", "text")
    head = subjects.split_at_place(said.subject.replace(" of ", " for "))[0]
    return said.predicate is Predicate.SHOWN and is_worded(head)
