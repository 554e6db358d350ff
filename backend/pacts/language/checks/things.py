"""Checks whose subject is a thing on the page, a message or a quotation."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.checks import Bound, Check, Comparison, CountIs, ElementShown, MessageShown, Tone, UrlIs
from pacts.language.accounting import DESCRIPTORS, has_a_verb, name_fault
from pacts.language.checks import downloads, elements, presence, subjects
from pacts.language.checks.captions import Captioned, captioned, is_a_bare_value
from pacts.language.checks.pages import Pages
from pacts.language.checks.predicates import BOUNDS, COMPARISONS, Predicate
from pacts.language.checks.statements import Statement
from pacts.language.checks.states import as_open_or_closed, in_state, is_a_tab_of_the_page, is_one_that_folds
from pacts.language.checks.subjects import Quantity, Sort, Subject, kind_of
from pacts.language.checks.values import Values, as_listed, is_worded
from pacts.language.checks.wording import Wording
from pacts.language.ordinals import leading_ordinal, one_by_one
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.records import may_be_the_page
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.templates import fits
from pacts.language.vocabulary import ADDRESS, ATTRIBUTES, KINDS, LABELLED, is_an_identifier, number_of

_TELLING = (
    "confirm",
    "describ",
    "log",
    "announc",
    "complain",
    "greet",
    "welcom",
    "record",
    "report",
    "reflect",
    "nam",
    "featur",
    "reveal",
    "print",
    "output",
)
# Said of a record, each is a word that its row shows.
STATUSES = (
    "paid|unpaid|overdue|refunded|approved|pending|shipped|delivered|cancelled|canceled|connected|disconnected|verified|expired|suspended|resolved"
    "|running|stopped|queued|failed|exited|paused|online|offline|healthy|unhealthy"
).split("|")
_A_PROPERTY = re.compile(
    rf"(?:[Tt]he |(?=[A-Z][a-z]+ [A-Z]))(?:[A-Z][a-z]+(?: [A-Za-z]+)? (?:of|for) |[a-z]+(?: [a-z]+)? (?:of|for) (?:the )?(?:\w+ )?(?:{ATOM}|[A-Z]|\w+[-_\d])"
    r"|\S+ (?:parameter|property|attribute|setting)\b)"
)
_QUOTED_MESSAGE = re.compile(rf"(?:[Tt]he )?(?:message )?({ATOM})(?: message)?")
_SOMEONES_RECORD = re.compile(
    r"([A-Z]\w*(?: [A-Z]\w*)*)['’]s (?:request|order|booking|application|claim|invoice|account)"
)
_COMING_UP = ("open", "pop", "slid")
_ALWAYS_THERE = ("menu", "dropdown", "sidebar", "navigation", "textarea")
_LISTED = ("in", "on", "under", "listed", "shown", "displayed", "visible")


def with_gist(check: Check, gist: str) -> Check:
    if not isinstance(check, MessageShown) or check.values or check.negated:
        raise refusal(Reason.JUDGEMENT, gist)
    if re.search(r", or |;| [-–—] ", gist):  # another claim has begun
        raise refusal(Reason.STRAY, gist)
    return replace(check, gist=re.sub(r"(?<= )(is .+) is (?:shown|displayed)$", r"\1", gist))


class Things:
    def __init__(self, wording: Wording, values: Values, pages: Pages, expected: bool) -> None:
        self._wording, self._values, self._pages, self._expected = wording, values, pages, expected
        self._atoms = wording.atoms

    def number_of(self, things: Subject, said: Statement) -> CountIs | None:
        number = number_of(said.value)
        if number is None or said.predicate not in (Predicate.EQUALS, Predicate.COMPARED):
            return None
        quantity = Quantity(BOUNDS.get(said.bound, Bound.EXACTLY), number, things.name or "rows")
        count = elements.count(self._wording, quantity, said.negated, f"{things.place} {said.place}")
        return replace(count, is_stated=True)

    def checks(self, said: Statement) -> list[Check]:
        if _tells_of_data(said):
            raise NoFitError
        if said.verb.startswith(_TELLING) and not (
            atoms_in(said.value) or " as the " in said.value or re.fullmatch(r"[\d.,]+", said.value)
        ):  # bare words after it are no quotation
            raise NoFitError
        match said.predicate:
            case Predicate.SHOWN:
                return self._shown(said)
            case Predicate.IS_IN if self._is_named(said.subject) or said.subject.lower().startswith("all "):
                return self._shown(replace(said, place=f"in {said.value}"))
            case Predicate.ARRIVED if said.verb.startswith("mov") and atoms_in(said.subject) and kind_of(said.value):
                return self._shown(replace(said, place=f"in {said.value}"))
            case Predicate.IS_FOR if kind_of(said.subject) in ("row", "card"):
                return self._holds(replace(said, predicate=Predicate.HAS, verb="shows"))
            case Predicate.DOWNLOADED:
                return [downloads.is_downloaded(self._wording.lowered(said.subject), said.negated, self._atoms)]
            case Predicate.STATE:
                return self._in_a_state(said)
            case Predicate.SEES if said.value.endswith("focus"):
                return self._holds(replace(said, predicate=Predicate.HAS))
        return self._as_a_message(said) or self._holds(said)

    def _placed(self, said: Statement) -> str:
        return f"{said.subject} {self._wording.real_place(said.place)}".strip()

    def _in_a_state(self, said: Statement) -> list[Check]:
        subject = self._placed(said)
        if not said.verb and not (kind_of(subject) or atoms_in(subject)):
            raise NoFitError
        # "Expected: Name is required" is as likely the words of an error as a state.
        if said.value == "required" and self._expected and not kind_of(subject):
            raise refusal(Reason.AMBIGUOUS, "is required")
        return [
            check for each in one_by_one(subject) for check in in_state(self._wording, each, said.value, said.negated)
        ]

    def _holds(self, said: Statement) -> list[Check]:
        subject, values = self._placed(said), self._values
        if every := re.match(
            r"(?:no|none|all|both(?= [a-z]+s$)|each|every|only|multiple|several)\b(?! [A-Z])",
            self._wording.lowered(subject),
        ):
            raise refusal(Reason.EVERY, every[0])
        if said.verb in ("", "having") or (said.verb.endswith("ing") and not self._expected):
            raise NoFitError
        match said.predicate:
            case Predicate.SELECTED:
                return [values.selected(said.value, subject, said.negated)]
            case Predicate.OFFERED if atoms_in(subject) or subject.istitle():
                field = said.value if kind_of(said.value) else f"{said.value} dropdown"
                return values.has(field, f"the option {self._atoms.quoted(subject)}", "has", said.negated)
            case Predicate.IS_THE if atoms_in(subject) or not subject.split()[-1].islower():
                return [values.compared(said.value, subject, Comparison.EQUALS, said.negated)]
            case Predicate.SHOWN_AS if said.value.split()[-1] in ATTRIBUTES and (is_atom(subject) or subject.istitle()):
                return [values.compared(said.value, subject, Comparison.EQUALS, said.negated)]
            case Predicate.SHOWN_AS if is_atom(subject) and said.value in KINDS:
                return presence.shown(self._wording, f"the {subject} {said.value}", said.negated)
            case Predicate.TIMES:
                things = re.sub(r"^[Tt]he (?:text |word )?", "", subject)
                return [
                    elements.count(
                        self._wording, Quantity(Bound.EXACTLY, number_of(said.value) or 0, things), said.negated
                    )
                ]
            case Predicate.COMPARED:
                return [values.compared(subject, said.value, BOUNDS[said.bound], said.negated)]
            case Predicate.HAS if (
                said.word == "listed" and not kind_of(subject) and re.fullmatch(r"\d+ [a-z]+", said.value)
            ):
                return values.has(f"the row for {subject}", said.value, "shows", said.negated)
            case Predicate.HAS if said.place and said.word in _LISTED and not self._is_listed_with_a_value(said):
                raise NoFitError
            case Predicate.EQUALS if kind_of(subject) in ("table", "list") and subjects.quantity_in(said.value):
                return values.has(subject, said.value, "has", said.negated)
            case Predicate.IN_A_ROLE if (self._is_named(subject) or may_be_the_page(subject)) and _is_a_party(said):
                named = Captioned(said.bound, values.literal(said.value, "owner", said.negated))
                return [values.of_a_record(subject, named, said.negated)]
            case Predicate.MARKED if said.word.startswith("label") and kind_of(subject) in LABELLED:
                return [values.compared(subject, said.value, Comparison.CONTAINS, said.negated)]
            case Predicate.MARKED if _is_a_mark(said) and (
                self._is_named(said.subject) or (self._wording.may_be_a_name(said.subject) and not said.negated)
            ):
                record = subject if kind_of(said.subject) else f"the row for {self._wording.as_a_place(subject)}"
                if kind_of(said.subject) in ("message", "text") and (quoted := _QUOTED_MESSAGE.fullmatch(subject)):
                    record = f"the card with {quoted[1]}"  # its mark is not among its words
                is_whole = said.word.startswith("label") and not atoms_in(said.value)
                mark = self._atoms.quoted(said.value if is_whole else values.literal(said.value, "status"))
                check = values.compared(record, mark, Comparison.CONTAINS, said.negated)
                return [replace(check, is_a_mark=not said.word.startswith(("dated", "label")))]
            case Predicate.HAS if said.word == "with" and atoms_in(subject) and not (kind_of(subject) or said.negated):
                # What comes with a quoted text may stand anywhere in its record.
                own, *more = values.has(subject, said.value, said.verb, False)
                around = values.has(f"the card with {atoms_in(subject)[0]}", said.value, said.verb, False)
                return [own, *more] if more or own.parts else [replace(own, parts=tuple(around))]
            case Predicate.HAS:
                return values.has(subject, said.value, said.verb, said.negated)
            case Predicate.EQUALS if fits("[the] [table|column] (headers|headings)|[the] [table] columns", subject):
                names = subjects.members_of(said.value)[0] or [said.value]
                return [
                    check
                    for name in names
                    for check in presence.shown(self._wording, f"{name} column header", said.negated)
                ]
            case Predicate.EQUALS if said.value in STATUSES and self._is_a_named_record(said):
                return self._holds(replace(said, predicate=Predicate.MARKED, value=said.value.title()))
            case Predicate.EQUALS if (whose := _SOMEONES_RECORD.fullmatch(subject)) and said.value.istitle():
                check = values.compared(subject, said.value, Comparison.EQUALS, said.negated)
                marked = replace(said, subject=whose[1], predicate=Predicate.MARKED, place="")
                return [check if said.negated else replace(check, parts=tuple(self._holds(marked)))]
            case Predicate.EQUALS if _takes_any_word(said, subject):
                return [values.compared(subject, self._atoms.quoted(said.value), Comparison.EQUALS, False)]
            case predicate if predicate in COMPARISONS:
                return [values.compared(subject, said.value, COMPARISONS[predicate], said.negated)]
        raise NoFitError

    def _is_listed_with_a_value(self, said: Statement) -> bool:
        return self._is_named(said.subject) and bool(atoms_in(said.value) or captioned(said.value, "has"))

    def _is_a_named_record(self, said: Statement) -> bool:
        """Not under "not": the page may have another word for that state, and then nothing could fail."""
        is_a_caption = (
            is_worded(said.subject)
            or _A_PROPERTY.match(said.subject)
            or kind_of(said.subject) not in (None, "row", "card")
        )
        return self._is_named(said.subject) and not (said.negated or is_a_caption or said.word != said.value.split()[0])

    def _is_named(self, subject: str) -> bool:
        """ "The ticket" and "New ticket" do not say which."""
        words = self._wording.lowered(subject)
        if leading_ordinal(words.removeprefix("the ").split()):
            return True
        return bool(
            atoms_in(words)
            or kind_of(words) in ("row", "card")
            or re.search(r"[\d@A-Z]", words)
            or any(map(is_an_identifier, words.split()))
        )

    def _shown(self, said: Statement) -> list[Check]:
        phrase = self._wording.lowered(said.subject)
        if _names_no_place(said) or (" " not in said.subject and name_fault([said.subject], True)):
            raise NoFitError
        if (
            said.word == "available"
            and not (atoms_in(said.subject) or kind_of(said.subject))
            and self._wording.opens(said.subject)
        ):
            raise NoFitError
        # "2 rows are removed" tells how many have gone, and not how many are there.
        if said.negated and (gone := subjects.quantity_in(phrase)) and gone.bound is Bound.EXACTLY:
            raise refusal(Reason.CHANGE, self._atoms.written(said.subject))
        if found := self._shown_outside_the_page(said):
            return found
        if said.verb.startswith(("open", "clos")) and is_one_that_folds(said.subject) and not said.quotation:
            return in_state(self._wording, self._placed(said), "open", said.negated)
        if (
            said.verb.startswith(("open", "load"))
            and is_a_tab_of_the_page(said.subject)
            and not (said.negated or said.quotation)
        ):
            return in_state(self._wording, self._placed(said), "selected", False)
        if said.quotation and kind_of(said.subject) not in (None, "message", "text", "heading", "button", "link"):
            return self._values.has(self._placed(said), said.quotation, "shows", said.negated)
        if re.fullmatch(r"an? [a-z ]+ of [$£€]?\d\S*", phrase) and not said.quotation:
            return self._pages.seen(phrase, said.negated, said.place)
        if said.quotation:
            return presence.shown(self._wording, said.subject, said.negated, said.place, said.quotation)
        checks = self._values.shown(said.subject, said.negated, said.place)
        if said.word == "unavailable" and said.negated and len(checks) == 1 and is_atom(said.subject):
            return [replace(checks[0], alternatives=(*in_state(self._wording, self._placed(said), "disabled", False),))]
        checks = list(map(_as_opened, checks)) if said.verb.startswith(("open", "load")) else checks
        checks = as_open_or_closed(checks, said.verb) if said.verb.startswith(("open", "clos")) else checks
        checks = list(map(_as_brought_up, checks)) if said.verb.startswith(_COMING_UP) else checks
        checks = as_listed(checks) if said.word == "listed" and not phrase.startswith("the ") else checks
        return list(map(_as_an_absence, checks)) if phrase.startswith("no ") else checks

    def _shown_outside_the_page(self, said: Statement) -> list[Check]:
        """In a toast, which may have gone by now, or in the address."""
        preposition, _, place = said.place.partition(" ")
        is_toast = re.search("toast|snackbar|notification|flash", place) and subjects.message_in(place)
        if is_toast and is_atom(said.subject):
            return presence.shown(self._wording, f"{place} {said.subject}", said.negated)
        if preposition == "at" and ADDRESS.fullmatch(self._atoms.plain(place)):
            return [UrlIs(values=(self._atoms.plain(place),), negated=said.negated)]
        if is_atom(said.subject) and subjects.subject_of(place, False).sort is Sort.URL:
            return [
                UrlIs(values=(self._atoms.plain(said.subject),), negated=said.negated, comparison=Comparison.CONTAINS)
            ]
        return []

    def _as_a_message(self, said: Statement) -> list[Check]:
        """'"Saved" is shown as a toast', 'the login fails with "..."', and 'the alert says "..."'."""
        is_its_text = is_atom(said.subject) and subjects.message_in(said.value) and not atoms_in(said.value)
        if said.predicate is Predicate.EQUALS and is_its_text:
            return presence.shown(self._wording, f"{said.value} {said.subject}", said.negated)
        if found := self._what_it_says(said):
            return found
        is_outcome = said.verb.startswith(("is", "fail")) or (
            said.verb.startswith("return") and said.subject.lower().endswith("search")
        )
        # The subject is not looked for, so it must not hide a claim of its own.
        is_one_deed = is_outcome and not has_a_verb(said.subject.split()) and not atoms_in(said.subject)
        # "The login fails with a wrong password" says what it was tried with.
        is_one_deed &= not DESCRIPTORS.intersection(said.value.split()) or bool(subjects.message_in(said.value))
        if said.predicate is Predicate.GIVES and is_one_deed and not said.negated:
            return self._pages.seen(said.value, False, said.place)
        return []

    def _what_it_says(self, said: Statement) -> list[Check]:
        phrase = self._wording.lowered(said.subject)
        message = subjects.message_in(phrase.removeprefix("no "))
        if not message or message.quotation or said.predicate not in (Predicate.HAS, Predicate.EQUALS, Predicate.GIVES):
            return []
        is_one_of_a_list = leading_ordinal(message.called.split())
        if is_one_of_a_list or (message.is_described and not message.called.endswith(("message", "error"))):
            return []
        is_prose = not atoms_in(said.value) and said.value[0].islower() and not is_an_identifier(said.value)
        if is_prose and said.verb.startswith(("indicat", "stat", "say")):
            return [with_gist(presence.shown(self._wording, phrase, said.negated)[0], said.value.removeprefix("that "))]
        if is_prose or (not atoms_in(said.value) and said.verb == "is" and message.tone is Tone.ANY):
            raise NoFitError
        if kind_of(said.value) not in (None, "text", "message"):
            return []
        text = self._values.literal(said.value)
        quotation = self._atoms.add(text, f'"{text}"')
        named = f"{message.called} {quotation} {message.place}" if message.place else f"{phrase} {quotation}"
        return presence.shown(self._wording, named, said.negated, said.place)


def _takes_any_word(said: Statement, subject: str) -> bool:
    """What a thing is set to, or a dropdown or a heading is, is its value even in lower case."""
    has_a_caption = _A_PROPERTY.match(subject) or re.fullmatch(r"[Tt]he \w+ in the .+ row", subject)
    is_told_of = said.word != "set" and said.value.endswith(("ed", "ble") if has_a_caption else ("ed", "ble", "ing"))
    is_told_of &= not (has_a_caption and said.value in STATUSES)
    holds_a_word = said.word == "set" or bool(has_a_caption) or kind_of(subject) in ("dropdown", "heading")
    return holds_a_word and said.value.islower() and is_a_bare_value(said.value) and not (said.negated or is_told_of)


def _is_a_mark(said: Statement) -> bool:
    """In lower case it must be a word that a row may show. A tick or a style says "done" and "read"."""
    return not said.value[0].islower() or (not said.negated and said.value in (*STATUSES, "draft", "edited"))


def _is_a_party(said: Statement) -> bool:
    """ "Is assigned to an agent" does not say to whom."""
    if said.bound in ("priced at", "due on"):
        return bool(atoms_in(said.value) or re.search(r"\d", said.value))
    return " " not in said.value or said.value.istitle()


def _tells_of_data(said: Statement) -> bool:
    """ "Given a member exists with the role ..." asks for a record to be made, and says nothing of the page."""
    is_unnamed = not (kind_of(said.subject) or atoms_in(said.subject) or said.place) and said.subject[-1:].islower()
    return said.verb.startswith("exist") and not said.negated and (said.predicate is Predicate.HAS or is_unnamed)


def _names_no_place(said: Statement) -> bool:
    """ "Is in Russian" and "is on sale" do not, and a new tab is no part of the page."""
    is_bare = said.verb == "is" and said.place.startswith(f"{said.word} ")
    is_plain = atoms_in(said.subject + said.place) or " the " in said.place or said.subject.istitle()
    return said.place.startswith(("in a new ", "in new ")) or (is_bare and not (is_plain or kind_of(said.place)))


def _as_opened(check: Check) -> Check:
    """The link that leads to a thing does not show that it has opened."""
    return (
        replace(check, is_described=True)
        if isinstance(check, ElementShown) and check.values and not check.negated
        else check
    )


def _as_brought_up(check: Check) -> Check:
    """Most pages have a menu, a sidebar or a dropdown at all times."""
    is_one = isinstance(check, ElementShown) and check.target and check.target.likeliest.kind in _ALWAYS_THERE
    return (
        replace(check, has_opened=True) if isinstance(check, ElementShown) and is_one and not check.negated else check
    )


def _as_an_absence(check: Check) -> Check:
    """ "No rows are shown" says of the rows what "the dialog is not shown" says of the dialog."""
    if isinstance(check, CountIs) and check.value == "0":
        return ElementShown(check.target, negated=True, as_count=check)
    return check
