"""Checks that one thing is there, or that so many are."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.checks import Bound, CountIs, ElementShown
from pacts.domain.target import Ordinal, Reading, Target, Want
from pacts.language.accounting import name_fault
from pacts.language.checks.subjects import Quantity, is_plural, split_at_place
from pacts.language.checks.wording import Wording, split_preposition
from pacts.language.ordinals import leading_ordinal
from pacts.language.quotes import atoms_in, is_atom
from pacts.language.refusals import Reason, refusal
from pacts.language.vocabulary import (
    ELEMENT_TYPES,
    KINDS,
    ORDINAL_FILTERS,
    PURPOSE_VERBS,
    RELATIONS,
    is_an_identifier,
    singular,
)

_MADE = "new newly matching created added deleted updated edited".split()
_TOLD_OF = re.compile(r"[Tt]he (?=.*[A-Z\d])(?=.*\b[a-z]+\b)|\S+(?: [A-Z]\S*)?['’]s [a-z]|[a-z]+ #?\d")
_HOLDS_RECORDS = re.compile(r"\b(list|table|grid|cart|basket|history|results|view)$")


def count(wording: Wording, quantity: Quantity, negated: bool, place: str = "") -> CountIs:
    head, where = split_at_place(
        f"{re.sub(r' (?:in total|left|remaining)(?= in |$)', '', quantity.things)} {place}".strip()
    )
    if not where and place and ":" not in place:  # a place that stood apart needs no article to be one
        head, where = head.removesuffix(f" {place}"), place
    where, words = wording.real_place(where), re.sub(r"(?<=\S) elements?$", "", head).split()
    only = ORDINAL_FILTERS.get(words[0]) if len(words) > 1 else None
    if len(words) == 1 and wording.atoms.plain(words[0]).startswith(("css=", "xpath=", ".", "#")):
        things = wording.reader.target(words[0], Want.ANY)
    else:
        things = wording.reader.counted(" ".join(words[1:] if only else words))
    readings = (replace(reading, ordinal=Ordinal(0, only)) if only else reading for reading in things.readings)
    things = Target(wording.atoms.written(f"{head} {where}".strip()), tuple(readings))
    if where:
        preposition, scope = split_preposition(where)
        things = things.inside(wording.reader.scope(RELATIONS[preposition], scope))
    reading = things.readings[-1]
    is_known = singular(words[-1]) in ELEMENT_TYPES or reading.selector or (reading.kind and not reading.name)
    is_described = not is_known and wording.is_described(head, reading.kind)
    return CountIs(things, (str(quantity.number),), negated=negated, bound=quantity.bound, is_described=is_described)


def shown(wording: Wording, phrase: str, negated: bool) -> ElementShown:
    _refuse_what_names_nothing(wording, phrase)
    if (noun := split_at_place(phrase)[0].lower()) in (*KINDS, *ELEMENT_TYPES) and wording.opens(phrase):
        phrase = f"the {noun}{phrase[len(noun) :]}"  # "Dialog closes" is about a dialog, and not about that word
    is_unnamed = _is_unnamed(wording, phrase)
    # An absence is let through, and holds only where an earlier page has shown the name.
    if is_unnamed and not (negated and wording.may_be_a_name(split_at_place(phrase)[0])):
        raise refusal(Reason.DESCRIPTION, wording.atoms.written(_record_and_list(wording, phrase)[0]))
    target = wording.reader.target(phrase, Want.ANY)
    reading, (head, place) = target.likeliest, split_at_place(phrase)
    is_described = bool(reading.name) and wording.is_described(reading.name or "", reading.kind) and not atoms_in(head)
    is_described &= reading.name not in [wording.atoms.plain(atom) for atom in atoms_in(phrase)]
    is_described |= is_unnamed
    several = None if reading.ordinal else _several(wording, head, place, negated)
    if (
        several
        and several.target
        and (singular(head.split()[-1].lower()) in ELEMENT_TYPES or several.target.likeliest.kind)
    ):
        return ElementShown(several.target, negated=negated, as_count=several)
    if any(each.kind or each.ordinal or each.selector for each in target.readings):
        return ElementShown(target, negated=negated, is_described=is_described)
    words = re.sub(r"^([Tt]he|[Aa]n?) (?=[a-z])|^the ", "", phrase)
    if not atoms_in(phrase) and _is_prose(wording, words, reading):
        raise refusal(Reason.DESCRIPTION, wording.atoms.written(phrase))
    is_quoted = any(wording.atoms.written(word)[0] != "$" for word in atoms_in(head))
    has_more = re.search(r"(?:^| )(?!the |an? |element\b|control$|component$)[a-z]", head) and not is_atom(words)
    if (
        is_quoted
        and has_more
        and not reading.scopes
        and not re.fullmatch(r"\w+ (?:\w+ )?(?:named|called|titled) \S", head)
    ):
        raise refusal(Reason.STRAY, wording.atoms.written(head))
    # With a place, the words are no text to look for all over the page.
    text = () if reading.scopes and (place or not words[0].isupper()) else (wording.atoms.plain(words),)
    either = target.otherwise(target.wanting(Want.AREA))
    check = ElementShown(
        either, text, negated=negated, is_described=is_described, as_count=several if negated else None
    )
    return replace(check, is_told_of=negated and not atoms_in(head) and bool(_TOLD_OF.match(head)))


def _is_prose(wording: Wording, words: str, reading: Reading) -> bool:
    """With no kind and no quotation to go by, only a short name in a plain place can be looked for."""
    if not (words[0].islower() or wording.opens(words)):
        return False
    name = (reading.name or "").split()
    places = [
        scope for scope in reading.scopes if scope.text.islower() and not any(each.kind for each in scope.readings)
    ]
    is_long = len(name) > 3 and not all(word[0].isupper() for word in name)
    return is_long or bool(
        places and f" the {places[0].text}" not in words and not (len(name) > 1 and " ".join(name[:2]).istitle())
    )


def _refuse_what_names_nothing(wording: Wording, phrase: str) -> None:
    said = wording.lowered(phrase)
    if every := re.match(r"(?:all|each|every|none|both)\b(?! [A-Z])|only\b", said):
        raise refusal(Reason.EVERY, every[0])
    if (
        wording.opens(phrase)
        and not (said.startswith("some ") or (said.startswith("the ") and atoms_in(said)))
        and name_fault(said.split()[:2], True) in (Reason.JUDGEMENT, Reason.DESCRIPTION)
    ):
        raise refusal(Reason.JUDGEMENT, phrase.split()[0])


def _record_and_list(wording: Wording, phrase: str) -> tuple[str, str]:
    head, place = split_at_place(re.sub(r" in (?=[A-Z])", " in the ", wording.lowered(phrase)))
    return phrase[: len(head)], place


def _is_unnamed(wording: Wording, phrase: str) -> bool:
    """ "The new booking is in the list" means the one that the test made, which only its name can show."""
    written, place = _record_and_list(wording, phrase)
    head = wording.lowered(written)
    words = re.sub(r"^(the|an?) ", "", head).split()
    if (
        not words
        or atoms_in(head)
        or re.search(r"\d", head)
        or any(map(is_an_identifier, words))
        or not head.islower()
        or is_plural(words[-1])
        or KINDS.get(words[-1]) not in (None, "row")
    ):
        return False
    is_listed = _HOLDS_RECORDS.search(place) and not head.startswith(("a ", "an ")) and not place.startswith("for ")
    return not leading_ordinal(words) and bool(is_listed or (len(words) > 1 and words[0] in _MADE))


def _several(wording: Wording, head: str, place: str, negated: bool) -> CountIs | None:
    """ "Results are shown" is about the results, and not about that word."""
    things = wording.lowered(head).removeprefix("the ")
    last = things.split()[-1]
    may_be_a_name = head.istitle() and not wording.has_plural_verb and singular(last) not in (*ELEMENT_TYPES, *KINDS)
    may_be_a_name |= (
        wording.opens(head)
        and head.split()[0].lower() in PURPOSE_VERBS | {"update"}
        and " " in head
        and not wording.has_plural_verb
    )
    if (
        may_be_a_name
        or is_an_identifier(last)
        or not (is_plural(last) and last.islower())
        or last in KINDS
        or RELATIONS.keys() & things.split()
    ):
        return None
    return count(
        wording, Quantity(Bound.EXACTLY, 0, things) if negated else Quantity(Bound.AT_LEAST, 1, things), False, place
    )
