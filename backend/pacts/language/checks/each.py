"""Checks on every record, on none, and that only some are shown."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.checks import Check, Comparison, ElementShown, State, StateIs, TextShown, ValueIs
from pacts.domain.record_checks import OfEach, Records
from pacts.domain.target import Reading, Target, Want
from pacts.language.accounting import name_fault
from pacts.language.checks.parts import BOUND, DATUM, Parts, existence, fit, is_anywhere
from pacts.language.checks.predicates import BOUNDS, Sense
from pacts.language.checks.records import are_records, part_called, shown_as, ways_for
from pacts.language.checks.statements import Split
from pacts.language.checks.subjects import is_plural, kind_of, members_of
from pacts.language.checks.things import STATUSES
from pacts.language.quotes import ATOM
from pacts.language.refusals import NoFitError
from pacts.language.templates import Words
from pacts.language.vocabulary import ATTRIBUTES

# What is said of each is read as if it were said of this one.
_ONE = "first row"
_EVERY = r"(?:every one of|(?:each|all)(?: of)?|every(?: single)?)"
_TAGGED = rf"(?:(?:the|an?) )?(?:(?:tag|label|badge|text|word|keyword|term|search term) )?({ATOM}|[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*$)(?: (?:tag|label|badge))?"
_LABELLED = r"(?:tagged|marked|label+ed)(?: with| as)?"
# What a record says of itself in a word: in a cell, on a badge, or by a tick under that heading.
_STATE = (
    rf"{'|'.join(STATUSES)}|open|closed|active|inactive|unread|draft|published|archived|completed?|failed|rejected|available"
    r"|in stock|out of stock|sold out|in progress"
)


def of_each(said: Split, parts: Parts) -> list[Check]:
    """ "Every row shows ...", "none of the cards has ..."."""
    found = fit(rf"(not )?(?:{_EVERY}|(none of|no)) (.+)", said.subject)
    is_none = bool(found[2])
    if said.is_only or (is_none and (said.negated or found[1])) or (said.negated and found[1]):
        raise NoFitError
    if said.sense not in (Sense.IS, Sense.SHOWS, Sense.EQUALS, Sense.STARTS, Sense.ENDS, Sense.COSTS):
        raise NoFitError
    verb = "be" if said.sense is Sense.IS else "have" if said.verb == "has" else said.verb
    # "The user" is the tester, and "every user" is not.
    checks = _for_each(
        re.sub(r"^(user|customer|visitor)$", r"\1s", found[3]), verb, said.rest, is_none or said.negated, parts
    )
    if found[1] and len(checks) > 1:
        raise NoFitError
    return [replace(check, negated=bool(found[1])) for check in checks]


def on_each(said: Split, parts: Parts) -> list[Check]:
    """ "A price is shown on each card"."""
    thing, negated = existence(said)
    found = fit(rf"(.+) (?:on|in|for|next to|beside) (?:{_EVERY}|(any(?: of)?)) (.+)", thing)
    if negated != bool(found[2]):
        raise NoFitError
    article = "a " * bool(found[1][0].islower() or kind_of(found[1]))
    return _for_each(found[3], "show", article + found[1], negated, parts)


def only(said: Split, parts: Parts) -> list[Check]:
    """ "Only rows with ... are shown", "the Status column shows only ..."."""
    if said.negated:
        raise NoFitError
    is_holder = said.sense in (Sense.SHOWS, Sense.SEES) and (said.is_only or said.rest.startswith("only "))
    rest = said.rest.removeprefix("only ")
    if is_holder and kind_of(said.subject) == "column":
        return _for_each(said.subject, "be" if re.fullmatch(DATUM, rest) else "show", rest, False, parts)
    if is_holder:
        has_them = is_anywhere(said.subject) or said.subject.endswith(" results")
        things, place = rest, "" if has_them else f" in {said.subject}"
    else:
        shown = Words(said.rest).fits("<shown> [{where}]") if said.sense is Sense.IS else []
        if not shown and (said.sense is not Sense.APPEARS or said.rest):
            raise NoFitError
        things, place = fit("only (.+)", said.subject)[1], f" {shown[0]['where']}" if shown and shown[0] else ""
    noun, verb, words = _narrowed(things.removeprefix("the "))
    return _for_each(noun + place, verb, words, False, parts)


def _narrowed(things: str) -> tuple[str, str, str]:
    """The things, and what all of them must do."""
    lead = (
        r"(?:(?:that|which) (?:are )?)?(?:containing|contain|matching|match|showing|show|mentioning|with|have|having)"
    )
    if told := re.fullmatch(rf"([a-z ]+?s) (?:(?:that|which) are )?(?:{_LABELLED} (?:{_TAGGED})|({_STATE}))", things):
        return told[1], "be", f"tagged {told[2]}" if told[2] else told[3]
    if told := re.fullmatch(rf"({_STATE}) ([a-z ]+s)", things):
        return told[2], "be", told[1]
    if told := re.fullmatch(rf"([a-z ]+?s) (?:in|of|from) the ([a-z]+) ({ATOM})", things):
        return told[1], "have", f"the {told[2]} {told[3]}"
    if told := re.fullmatch(
        rf"([a-z ]+?s) (?:{lead} (?![A-Z])|(?:that|which) are |from |in |of |by |for ){_TAGGED}", things
    ):
        return told[1], "show", told[2]
    if told := re.fullmatch(r"([a-z ]+?s) (?:whose|where the) (.+) (?:is|are) (.+)", things):
        return told[1], "have", f"a {told[2]} {'' if re.match(BOUND, told[3]) else 'of '}{told[3]}"
    if told := re.fullmatch(r"([a-z ]+?s) (?:with|having|(?:that|which) have) (.+)", things):
        return told[1], "have", told[2]
    if told := re.fullmatch(rf"([a-z ]+?s) (?:priced|costing|(?:that|which) cost) ((?:{BOUND}) \S+)", things):
        return told[1], "cost", told[2]
    first = fit(rf"({ATOM}|[A-Z][\w-]*(?: [A-Z][\w-]*)*) ([a-z]+)", things)
    if not is_plural(first[2]):
        raise NoFitError
    return first[2], "show", first[1]


def _for_each(things: str, verb: str, words: str, negated: bool, parts: Parts) -> list[Check]:
    ways = ways_for(things, parts)
    checks: list[Check] = []
    for claim in _claims(verb, words, parts):
        if claim.target and not are_records(ways):
            raise NoFitError
        own = (Records(ways[-1].things, claim.target),) if claim.target else ways
        if negated and claim.negated:
            raise NoFitError
        claim = replace(claim, target=None, parts=(), negated=negated or claim.negated)
        checks.append(OfEach(shown_as(own), claim.values, ways=own, claim=claim))
    return checks


def _claims(verb: str, words: str, parts: Parts) -> list[Check]:
    """Each with the part that it is about for its target, or with none."""
    if verb.startswith("cost"):
        verb, words = "have", f"a price {words if re.match(BOUND, words) else f'of {words}'}"
    if verb == "be" and (author := re.fullmatch(rf"(?:by|from) ({ATOM}|[A-Z]\S*(?: [A-Z]\S*)*)", words)):
        verb, words = "show", author[1]
    tag = re.fullmatch(rf"{_LABELLED} (?:{_TAGGED})|({_STATE})", words) if verb == "be" else None
    tag = tag or (
        re.fullmatch(rf"(?:the|an?) (?:(?:tag|label|badge) ({ATOM})|({ATOM}) (?:tag|label|badge))", words)
        if verb != "be"
        else None
    )
    if tag:
        return [ValueIs(values=(parts.atoms.plain(tag[1] or tag[2]),), comparison=Comparison.EQUALS)]
    is_had = verb.startswith(("hav", "show", "display", "contain", "includ", "offer", "list"))
    if is_had and (bounded := re.fullmatch(rf"an? (.+?) (?:of )?({BOUND}) (\S*\d\S*|{ATOM})", words)):
        return [
            ValueIs(part_called(bounded[1], parts), (parts.atoms.plain(bounded[3]),), comparison=BOUNDS[bounded[2]])
        ]
    members = re.split(r",? and |, ", words) if is_had else []
    if members and all(_is_a_value_by_name(each, index > 0) for index, each in enumerate(members)):
        return [_has_a_value(each, parts) for each in members]
    if len(members) > 1 and all(re.match(r"an? |its ", each) for each in members) and members_of(words)[0]:
        return [claim for each in members for claim in _claims(verb, each, parts)]
    said = re.sub(r"^its own |^an? (?:visible|working) ", "a ", words)
    return [_of_one(check) for check in parts.meaning(f"the {_ONE} should {verb} {said}")]


def _is_a_value_by_name(words: str, may_be_bare: bool) -> bool:
    found = re.fullmatch(
        r"(an? |its |the )?(?:visible |non-empty )?((?:[A-Za-z]+ )?[A-Za-z]+?)(?: (?:label|badge|tag))?", words
    )
    if not found or not (found[1] or may_be_bare) or kind_of(found[2]) or name_fault(found[2].split(), True):
        return False
    is_a_heading = found[2][0].isupper() and (found[1] or "").startswith("a")
    return is_a_heading or found[2].split()[-1] in ATTRIBUTES | {"name", "title", "cost"}


def _has_a_value(words: str, parts: Parts) -> ElementShown:
    name = re.sub(r"^(?:an? |its |the )?(?:visible |non-empty )?| (?:label|badge|tag)$", "", words)
    whole, last = part_called(name, parts), Reading(name=name.split()[-1], want=Want.VALUE)
    return ElementShown(
        whole.otherwise(Target("", (last,) if name.startswith(("product ", "item ")) else ())), is_described=True
    )


def _of_one(check: Check) -> Check:
    if isinstance(check, TextShown) and not check.is_reported:
        check = ValueIs(check.target, check.values, negated=check.negated, comparison=Comparison.CONTAINS)
    is_a_state = isinstance(check, StateIs) and check.state in (State.CHECKED, State.ENABLED, State.EMPTY)
    if isinstance(check, StateIs) and check.as_value:
        check = check.as_value
    if not check.target or not (is_a_state or isinstance(check, ValueIs | ElementShown)):
        raise NoFitError
    if check.target.text == _ONE:
        if isinstance(check, ElementShown):  # "all rows are shown" does not say which there should be
            raise NoFitError
        return replace(check, target=None)
    within = [
        each for each in check.target.readings if each.scopes and each.scopes[-1].text == _ONE and not each.unlikely
    ]
    if not within or any(each.ordinal for each in within) or (isinstance(check, ElementShown) and check.as_count):
        raise NoFitError
    readings = tuple(replace(each, scopes=each.scopes[:-1]) for each in within)
    if isinstance(check, ElementShown) and not any(each.kind for each in readings):
        readings = (*(replace(each, want=Want.VALUE) for each in readings[:1] if check.is_described), *readings)
    return replace(check, target=Target(re.sub(rf" \w+ the {_ONE}$", "", check.target.text), readings))
