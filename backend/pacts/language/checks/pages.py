"""Checks whose subject is the tester or the page: what is seen, and where the browser has arrived."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from pacts.domain.checks import Check, Comparison, TextShown, TitleIs, UrlIs, ValueIs
from pacts.domain.target import SIGNED_IN, Want, named
from pacts.language.checks import presence, subjects
from pacts.language.checks.captions import is_a_bare_value
from pacts.language.checks.predicates import Predicate
from pacts.language.checks.statements import Statement, statements
from pacts.language.checks.subjects import Sort, kind_of
from pacts.language.checks.values import Values
from pacts.language.checks.wording import Wording
from pacts.language.ordinals import index_of
from pacts.language.quotes import ATOM, atoms_in
from pacts.language.refusals import NoFitError, NotUnderstoodError, Reason, refusal
from pacts.language.slots import value_of
from pacts.language.templates import Words
from pacts.language.vocabulary import ADDRESS, KINDS, LABELLED

_SHOWS = (Predicate.HAS, Predicate.GIVES)
_ALSO_ORDERS_OR_NOUNS = tuple(
    "open view find return list present state hold read feature report record name offer log print output".split()
)
_STATE_FIRST = re.compile(
    rf"(?:(?:the|an?) )?(?P<state>disabled|enabled|selected|checked|unchecked) (?P<thing>(?:[a-z]+ )?(?:with (?:the )?text )?{ATOM}.*|[A-Z].* (?i:button|checkbox|tab|icon)(?: (?:in|under|on) the .+)?)"
)
_CAPTION_AND_VALUE = re.compile(r"the (?P<caption>[a-z]+(?: [a-z]+){0,2}): (?P<value>[A-Z0-9][\w .-]*)")
_AMOUNT = re.compile(
    rf"(?:the|an?) (?P<caption>(?:[a-z]+ )?(?:count|total|subtotal|price|amount|balance|quantity|discount|fee|cost|score|status|state)) (?:of )?(?P<value>{ATOM}|\S+)"
)
_NAME_AS_SEEN = re.compile(
    rf"({ATOM}|[A-Z]\S*(?: [A-Z0-9]\S*)*) (?:listed|shown|displayed|there)( (?:with|in|on|under) .+)?"
)
_BARE_NAMES = re.compile(r"([a-z]+(?:(?:, |,? and )[a-z]+)*)( in the (?:\w+ )?(?:list|table|results))")
# One arrives at a page, and not at a part of it, so all the words are its name: "the date of birth page".
_PAGE_WITH_A_PREPOSITION = re.compile(r"(?:the )?((?:(?!the |an? )[A-Za-z]+ ){2,5}[A-Za-z]+) page")
_PAGE_AND_MORE = re.compile(
    rf"(?P<page>.+ (?:page|screen)|\S+)(?:,? (?:with|showing|displaying) (?P<seen>.+)"
    rf"|(?<=page) (?:for|of) (?:the )?(?:[a-z_]+ ){{0,2}}(?P<whose>{ATOM}|[A-Z0-9]\S*(?: [A-Z]\S*)*))"
)


class Pages:
    def __init__(
        self, wording: Wording, values: Values, meaning: Callable[[Statement], list[Check]], expected: bool
    ) -> None:
        """`meaning` reads a statement that stands inside another."""
        self._wording, self._values, self._meaning, self._expected = wording, values, meaning, expected
        self._atoms = wording.atoms

    def checks(self, said: Statement, is_person: bool) -> list[Check]:
        # "Should see ..." and "Redirect to ..." leave their subject out, which only an expectation may.
        if not said.subject and not (
            self._expected or said.verb in ("redirect", "redirected", "see") or self._wording.opens("Should")
        ):
            raise NoFitError
        if said.predicate is Predicate.ARRIVED and said.subject.lower() != "there" and not said.place:
            return self._arrived(said)
        if said.predicate is Predicate.SIGNED_IN and is_person:
            return [self._signed_in(said)]
        if said.predicate is Predicate.HAS and (own := re.fullmatch(r"the (?:URL|url) (\S+)", said.value)):
            return self._arrived(replace(said, value=own[1]))
        titled = (
            re.fullmatch(rf"(?:the )?title ({ATOM}|[A-Z].*)", said.value) if said.predicate is Predicate.HAS else None
        )
        if said.predicate is Predicate.TITLED and said.word == "headed":
            return presence.shown(self._wording, f"the {self._atoms.quoted(said.value)} heading", said.negated)
        if titled or said.predicate is Predicate.TITLED:
            values = (value_of(titled[1] if titled else said.value, self._atoms),)
            is_on_the_page = said.verb.startswith(("show", "display")) and not said.negated
            written = (TextShown(values=values),) if is_on_the_page else ()
            return [TitleIs(values=values, negated=said.negated, alternatives=written)]
        if said.word == "written" and said.quotation and not is_person:
            return self.seen(said.quotation, said.negated, said.place)
        if not _tells_what_is_seen(said, is_person):
            raise NoFitError
        return self.seen(self._object(said), said.negated, said.place, is_person)

    def _signed_in(self, said: Statement) -> Check:
        if said.negated or not re.fullmatch(rf"{ATOM}|\S+|[A-Z]\S*(?: [A-Z]\S*)+", said.value):
            raise NoFitError
        name = self._atoms.plain(said.value)
        return ValueIs(named(SIGNED_IN, Want.VALUE), (name,), comparison=Comparison.CONTAINS)

    def _object(self, said: Statement) -> str:
        is_written = said.verb.startswith(("mention", "say", "read")) and re.fullmatch(r"\d+ [a-z]+", said.value)
        return self._atoms.quoted(said.value) if is_written else said.value

    def on_a_named_page(self, said: Statement, name: str) -> list[Check]:
        page = presence.page(self._wording, name, False)
        checks = self.seen(said.quotation or self._object(said), said.negated, said.place)
        # "The Cart page opens with ..." makes two claims, and "the Cart page shows ..." makes one.
        is_claimed = said.verb == "is" or said.verb.startswith(("open", "load", "appear"))
        return [page, *checks] if is_claimed and not said.quotation else [replace(check, page=page) for check in checks]

    def seen(self, phrase: str, negated: bool, place: str, is_person: bool = False) -> list[Check]:
        phrase = re.sub(r"^that |^again (?=the )|^a (?:list|total) of (?=\d)", "", phrase)
        phrase = re.sub(r"(?:(?<= button)|(?<= link)|(?<= field)) (?:available|present)$", "", phrase)
        phrase = re.sub(rf"^({ATOM}) among (?=the )", r"\1 in ", phrase)
        if told := re.fullmatch(r"(?:the )?((?:\w+ )?(?:message|notice|error)): ([A-Z][ -~]*)", phrase):
            phrase = f"{told[1]} {self._atoms.quoted(told[2])}"
        if seen := _NAME_AS_SEEN.fullmatch(phrase):
            phrase = f"{self._atoms.quoted(seen[1])}{seen[2] or ''}"
        if listed := self._values.listed_with(phrase, self._wording.real_place(place), negated):
            return listed
        if marked := re.fullmatch(r"(.+?) (?:marked|tagged|flagged) as (.+)", phrase):
            return self._meaning(Statement(marked[1], Predicate.MARKED, negated, "is", marked[2], place=place))
        if is_person and not negated:
            phrase = self._with_its_names_quoted(phrase)
        if _is_bare_text(phrase):
            return self._bare_text(phrase, negated, place)
        if stated := _STATE_FIRST.fullmatch(phrase):
            return self._in_a_state(stated["thing"], stated["state"], negated, place)
        if (pair := _CAPTION_AND_VALUE.fullmatch(phrase)) and not subjects.message_in(pair["caption"]):
            caption = f"{pair['caption'].removesuffix(' named')} {place}".strip()
            return [self._values.compared(caption, pair["value"], Comparison.EQUALS, negated)]
        amount = _AMOUNT.fullmatch(phrase)
        if amount and re.search(rf"\d|(?:status|state) of {ATOM}$", f"{self._atoms.plain(amount['value'])} {phrase}"):
            return [
                self._values.compared(
                    f"{amount['caption']} {place}".strip(), amount["value"], Comparison.EQUALS, negated
                )
            ]
        if titled := re.fullmatch(rf"(?:the |a )?page title ({ATOM})", phrase):
            return [TitleIs(values=(self._atoms.plain(titled[1]),), negated=negated, comparison=Comparison.CONTAINS)]
        if (told := re.fullmatch(rf"({ATOM}) as (.+)", phrase)) and _is_any_message(told[2]):
            return presence.shown(self._wording, f"{told[2]} {told[1]}", negated, place)
        if valued := re.fullmatch(rf"({ATOM}) as (?:the |(?=[a-z]+ [a-z]+$))(?:value (?:of|in|for) )?(.+)", phrase):
            return [self._values.compared(f"{valued[2]} {place}".strip(), valued[1], Comparison.EQUALS, negated)]
        return self._inner_statement(phrase, negated, place, is_person) or self._values.shown(phrase, negated, place)

    def _with_its_names_quoted(self, phrase: str) -> str:
        """In "I see bo in the list", a noun would have an article."""
        found = _BARE_NAMES.fullmatch(phrase)
        names = re.split(r",? and |, ", found[1]) if found else []
        if not found or not all(is_a_bare_value(name) and not subjects.is_plural(name) for name in names):
            return phrase
        return " and ".join(map(self._atoms.quoted, names)) + found[2]

    def _in_a_state(self, thing: str, state: str, negated: bool, place: str) -> list[Check]:
        # "No disabled Pay button" holds for one that is enabled, and for none at all.
        if negated:
            raise refusal(Reason.AMBIGUOUS, state)
        return self._meaning(Statement(thing, Predicate.STATE, verb="is", value=state, place=place))

    def _inner_statement(self, phrase: str, negated: bool, place: str, is_person: bool) -> list[Check]:
        """ "I see the Save button disabled". What a page *says* in other words, no words on it can prove."""
        counted = re.sub(
            rf"^({ATOM}) (?=(?:exactly )?(?:\S+ times?|once|twice)(?:$| (?:in|on) ))", r"\1 is shown ", phrase
        )
        for inner in statements(counted, True):
            may_have_a_verb = (is_person or counted != phrase) and not inner.verb.endswith("ing")
            if inner.subject and (may_have_a_verb or not inner.verb):
                try:
                    return self._meaning(
                        replace(inner, negated=inner.negated != negated, place=f"{inner.place} {place}".strip())
                    )
                except (NoFitError, NotUnderstoodError):
                    continue  # the words are read as a name, and refused there if they are none
        return []

    def _bare_text(self, phrase: str, negated: bool, place: str) -> list[Check]:
        if re.search(r"\b(and|or) (the|an?)\b| should | must |^/.+/(?:$| )|, .* and [A-Z]\w* [a-z]+s$", phrase):
            raise NoFitError
        head, where = subjects.split_at_place(phrase)
        text, where = (head, where) if where.split()[1:2] == ["the"] or atoms_in(where) else (phrase, "")
        area = self._wording.area(f"{where} {place}")
        names = subjects.members_of(text)[0]
        is_either = negated and " or " in text and all(" " not in name for name in names)
        if not names or (any(name[0].islower() for name in names) and not is_either):
            parts = () if negated else self._values.name_and_detail(text, where or place)
            return [TextShown(area, (text,), negated=negated, parts=parts)]
        parts = tuple(TextShown(area, (name,), negated=negated) for name in names)
        # If neither of two names is there, nor is a label made of both.
        return list(parts) if negated else [TextShown(area, (text,), parts=parts)]

    def _arrived(self, said: Statement) -> list[Check]:
        said = replace(
            said, value=re.sub(r"^(page \d+) of (?:the )?(?:search )?(?:results|list|table)$", r"\1", said.value)
        )
        for fit in Words(said.value).fits("[the] [url|page] {word} [page|url]|{name} (page|screen) [at] {word}"):
            if ADDRESS.fullmatch(address := self._atoms.plain(fit["word"].strip("()"))):
                return [UrlIs(values=(address,), negated=said.negated)]
        if part := re.fullmatch(rf"an? (?:URL|url|address) (?:containing|that contains) ({ATOM}|/\S*)", said.value):
            return [UrlIs(values=(self._atoms.plain(part[1]),), negated=said.negated, comparison=Comparison.CONTAINS)]
        if end := re.fullmatch(rf"(?:the )?(?:URL|url) ({ATOM})", said.value):  # with no slash, it is the end of one
            return [UrlIs(values=(f"/{self._atoms.plain(end[1])}",), negated=said.negated, comparison=Comparison.ENDS)]
        if more := _PAGE_AND_MORE.fullmatch(said.value):
            return self._arrived_with(
                replace(said, value=more["page"]), more["seen"] or self._atoms.quoted(more["whose"])
            )
        subject = subjects.subject_of(said.value, False)
        if subject.sort is Sort.NAMED_PAGE:
            index = index_of(subject.name.removeprefix("the "))
            return [presence.page(self._wording, subject.name if index is None else str(index + 1), said.negated)]
        if (titled := _PAGE_WITH_A_PREPOSITION.fullmatch(said.value)) and not KINDS.keys() & titled[1].split()[:-2]:
            return [presence.page(self._wording, titled[1], said.negated)]
        if subject.sort is Sort.THING and kind_of(said.value) == "tab":  # its label is there whichever is open
            return self._meaning(Statement(said.value, Predicate.STATE, said.negated, "is", "selected"))
        if subject.sort is Sort.THING and kind_of(said.value):
            return presence.shown(self._wording, said.value, said.negated)
        if subject.sort is not Sort.THING or len(said.value.split()) > 5 or subjects.split_at_place(said.value)[1]:
            raise NoFitError
        return [presence.page(self._wording, re.sub(r"^page (?=\S+$)", "", said.value), said.negated)]

    def _arrived_with(self, said: Statement, phrase: str) -> list[Check]:
        """Two claims. With "not", no one can tell which of them is denied."""
        is_concrete = atoms_in(phrase) or kind_of(phrase) or subjects.message_in(phrase) or subjects.quantity_in(phrase)
        if said.negated or not is_concrete:
            raise NoFitError
        return [*self._arrived(said), *self.seen(phrase, False, "")]


def _tells_what_is_seen(said: Statement, is_person: bool) -> bool:
    if said.subject.lower() == "there":
        return said.predicate is Predicate.EQUALS
    if is_person:
        return said.predicate is Predicate.SEES or (
            said.predicate is Predicate.HAS and (said.verb == "read" or kind_of(said.value) in LABELLED)
        )
    if said.subject:
        return said.predicate in _SHOWS
    is_an_order = said.verb.startswith(_ALSO_ORDERS_OR_NOUNS)
    # "See the attachment" is said to the reader.
    is_a_reference = said.verb == "see" and not (
        atoms_in(said.value) or kind_of(said.value) or subjects.quantity_in(said.value)
    )
    return said.predicate in (*_SHOWS, Predicate.SEES) and not is_an_order and not is_a_reference


def _is_any_message(words: str) -> bool:
    """Of a tone, and not one in particular, as "the last message" is."""
    message = subjects.message_in(words)
    return message is not None and not message.is_described


def _is_bare_text(phrase: str) -> bool:
    head = subjects.split_at_place(phrase)[0]
    is_counted = subjects.quantity_in(phrase) or phrase.endswith((" once", " twice", " times"))
    return not (phrase[0].islower() or atoms_in(head) or head.split()[-1].lower() in KINDS or is_counted)
