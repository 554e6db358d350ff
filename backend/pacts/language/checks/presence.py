"""Checks that something is shown, or is not: a list of things, a message, a page, a text, or one thing."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.checks import Bound, Check, ElementShown, MessageShown, NewTab, OnPage, TextShown, Tone
from pacts.domain.target import Want
from pacts.language.accounting import name_fault
from pacts.language.checks import elements, subjects
from pacts.language.checks.subjects import Message, Quantity, Sort, is_plural, split_at_place
from pacts.language.checks.wording import Wording, split_preposition
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.selectors import LIKE_SELECTOR
from pacts.language.vocabulary import KINDS, LABELLED, RELATIONS

_NO_PAGE_NAME = re.compile(
    r"(?:same|previous|next|new$|other|another|correct|right|respective|corresponding|an?|wrong|external|blank|error|this|that)(?: |$)"
)
_TEXT = "text|word|label|title|subtitle|value|phrase|string|sentence|content|name"
# "An error for the missing postcode" tells what it is about, and not where it is.
_SUBJECT_MATTER = re.compile(
    r"for (?:the |an? )?((?:missing|invalid|required|empty|incorrect|wrong|duplicate) [a-z -]+)(?<! field)"
)
_RECORDS = "invoice order ticket request task issue booking reservation appointment".split()
_PAGER_LABELS = ("Next", "Previous", "First", "Last")


def shown(wording: Wording, phrase: str, negated: bool, place: str = "", quotation: str = "") -> list[Check]:
    """`quotation` is what the thing says, where that stood apart from it."""
    if not negated and (listed := re.fullmatch(r"(?:(?:a|the) )?list of ([a-z ]+s)", wording.lowered(phrase))):
        phrase = listed[1]
    none = re.match(r"(no|any) (?!(?:more|fewer|less) than)(?:more )?", wording.lowered(phrase))
    phrase = phrase[none.end() :] if none else phrase
    if none and none[1] == "any" and not negated and subjects.message_in(phrase):
        none = None
    if none and negated != (none[1] == "any"):
        raise refusal(Reason.DESCRIPTION if none[1] == "any" else Reason.STRAY, none[1])
    if none and re.fullmatch(r"[a-z]+s(?: found| available)? message", phrase):  # it may say "No results"
        raise refusal(Reason.AMBIGUOUS, f"no {phrase}")
    negated |= bool(none)
    phrase = re.sub(r"(?<=s) (?:left|remaining)(?= in )", "", phrase) if none else phrase
    if quotation:
        return [_saying(wording, phrase, quotation, negated, place)]
    is_one = subjects.message_in(wording.lowered(phrase)) or subjects.quantity_in(wording.lowered(phrase))
    members, are_apart = ([], False) if is_one else subjects.members_of(re.sub("^Both ", "both ", phrase))
    # "Neither" is each one absent; "either" would be one check that holds for any, which we do not have.
    if members and not negated and re.search(" n?or ", split_at_place(phrase)[0]):
        raise refusal(Reason.AMBIGUOUS, "or")
    if any(member.startswith("no ") for member in members[1:]):  # each says for itself whether it is there
        if negated and not none:
            raise refusal(Reason.AMBIGUOUS, "no")
        said = [f"no {members[0]}" if none else members[0], *members[1:]]
        return [check for member in said for check in shown(wording, member, False, place)]
    parts = [_one(wording, member, negated, place, bool(none)) for member in members]
    # If neither of two names is there, nor is a label made of both.
    if parts and (are_apart or negated or "," in phrase or atoms_in(phrase)):
        return parts
    return [replace(_one(wording, phrase, negated, place, bool(none)), parts=tuple(parts))]


def _saying(wording: Wording, phrase: str, quotation: str, negated: bool, place: str) -> Check:
    if atoms_in(phrase):
        raise NoFitError
    head, own = split_at_place(phrase)
    if KINDS.get(head.split()[-1].lower()) in LABELLED or head.endswith("label"):
        return _one(wording, f"{head} named {quotation} {own}".strip(), negated, place, False)
    if found := _in_words(wording, f"{head} {quotation} {own}".strip(), negated, place):
        return found
    raise NoFitError


def _one(wording: Wording, phrase: str, negated: bool, place: str, is_none_of: bool) -> Check:
    if quantity := subjects.quantity_in(wording.lowered(phrase)):
        return elements.count(wording, quantity, negated, place)
    subject = subjects.subject_of(phrase, wording.opens(phrase))
    if subject.sort is Sort.NAMED_PAGE and not place and subject.name not in _PAGER_LABELS:
        return page(wording, subject.name, negated)
    if subject.sort is Sort.NEW_TAB and not place:
        return NewTab(negated=negated)
    if found := _in_words(wording, phrase, negated, place):
        return found
    head, own = subjects.head_of(phrase), split_at_place(phrase)[1]
    is_someones = head in _RECORDS and re.match(rf"for (?:{ATOM}|[A-Z])", own)
    if is_none_of and (is_plural(head) or is_someones) and head.islower():
        return elements.count(wording, Quantity(Bound.EXACTLY, 0, phrase), False, place)
    return elements.shown(wording, f"{phrase} {wording.real_place(place)}".strip(), negated)


def _in_words(wording: Wording, phrase: str, negated: bool, place: str) -> Check | None:
    said = wording.lowered(phrase)
    if (message := subjects.message_in(said)) and (found := _message(wording, message, negated, place)):
        return found
    text = _text(wording, said, negated, place)
    # In "Order ${ID} is shown", the first word is part of the text.
    return None if text and said != phrase and text.value.startswith("${") else text


def _text(wording: Wording, phrase: str, negated: bool, place: str) -> Check | None:
    if not (found := subjects.quotation_in(phrase)):
        return None
    atom, where = found[0], wording.real_place(f"{found[1]} {place}")
    text = wording.atoms.plain(atom)
    is_unquoted = wording.atoms.written(atom) == text and not text.startswith("$")
    has_article = re.match(rf"(an?|the) {ATOM}", phrase)
    is_selector = is_unquoted or text.startswith(("css=", "xpath=")) or (has_article and LIKE_SELECTOR.fullmatch(text))
    preposition, thing = split_preposition(where)
    # What is under a title is in its section, but what is under a table is not in the table.
    is_outside = ("below", "under") if KINDS.get(thing.rpartition(" ")[2]) in ("table", "list", "image") else ()
    if is_selector or RELATIONS.get(preposition) in ("above", "left", "right", *is_outside):
        return None
    is_on_a_thing = re.search(rf"{ATOM} (?!{_TEXT})[a-z]|^(?:(?:the|an?) )?(?!the |an? |{_TEXT})[a-z]+ {ATOM}$", phrase)
    if is_on_a_thing and not where:
        target = wording.reader.target(atom, Want.ANY)
        # Its label alone does not show that a step of a form has been reached.
        target = replace(target, text=f"{target.text} step") if "step" in phrase.split() else target
        return ElementShown(target, (text,), negated=negated)
    return TextShown(wording.area(where), (text,), negated=negated)


def _message(wording: Wording, message: Message, negated: bool, place: str) -> Check | None:
    text = (wording.atoms.plain(message.quotation),) if message.quotation else ()
    if (about := _SUBJECT_MATTER.fullmatch(f"{message.place} {place}".strip())) and not (
        text or negated or message.is_described
    ):
        return MessageShown(tone=message.tone, called=message.called, gist=about[1])
    where = wording.real_place(f"{message.place} {place}")
    if text and where.startswith("above "):  # no part of what it is above
        return elements.shown(wording, f"{message.quotation} {where}", negated)
    area = wording.area(where)
    if text and area:
        return TextShown(area, text, negated=negated, is_an_error=message.tone is Tone.ERROR)
    if not text and (message.is_described or message.tone is Tone.ANY):
        return None
    return MessageShown(area, text, negated=negated, tone=message.tone, called=message.called)


def page(wording: Wording, name: str, negated: bool) -> OnPage:
    name = re.sub(r"^(?:[Tt]he|their|my|your) ", "", name) or "home"
    if _NO_PAGE_NAME.match(name) or re.search(" [a-z]+ or [a-z]", f" {name}"):
        raise refusal(Reason.DESCRIPTION, name)
    fault = Reason.STRAY if atoms_in(name) and not is_atom(name) else name_fault(name.split(), True)
    if fault:
        raise refusal(fault, wording.atoms.written(name))
    return OnPage(values=(wording.atoms.plain(name),), negated=negated)
