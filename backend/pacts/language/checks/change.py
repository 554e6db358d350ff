"""Checks on how a value has changed, and on a sum."""

from __future__ import annotations

import re

from pacts.domain.checks import Check, Comparison
from pacts.domain.record_checks import Change, Changed, IsSum
from pacts.domain.target import Want
from pacts.language.checks import subjects
from pacts.language.checks.parts import DATUM, Parts, fit
from pacts.language.checks.predicates import Sense
from pacts.language.checks.records import are_records, things_in, ways_for
from pacts.language.checks.statements import Split
from pacts.language.checks.subjects import Sort, kind_of
from pacts.language.quotes import ATOM
from pacts.language.refusals import NoFitError
from pacts.language.vocabulary import NUMBERS

_WAYS = {
    Change.UP: r"increas\w*|increment\w*|ris\w*|grow\w*|rais\w*|(?:go\w* )?up|more|higher|greater|larger|bigger",
    Change.DOWN: r"decreas\w*|decrement\w*|reduc\w*|drop\w*|fall\w*|shrink\w*|lower\w*|(?:go\w* )?down|less|fewer|smaller",
    Change.ANY: r"chang\w*|different",
}
_WAY = "|".join(_WAYS.values())
_AMOUNT = rf"{ATOM}|[$£€¥]?\d[\d.,]*|{'|'.join(word for word in NUMBERS if word.isalpha() and word not in ('no', 'once', 'twice'))}"
_BEFORE = r"(?:it was(?: before| earlier| previously)?|before|earlier|previously)"


def changed(said: Split, parts: Parts) -> list[Check]:
    negated, amount, than = said.negated, None, None
    if said.sense in (Sense.CHANGES, Sense.GROWS):
        way, amount = said.verb, fit(rf"(?:by (?:exactly )?({_AMOUNT}))?", said.rest)[1]
    elif said.sense is not Sense.IS:
        raise NoFitError
    elif same := re.fullmatch(rf"(?:exactly )?the same as ({DATUM})", said.rest):
        return [parts.values.compared(said.subject, same[1], Comparison.EQUALS, negated)]
    elif re.fullmatch(rf"(?:left )?unchanged|(?:exactly )?the same(?: as {_BEFORE})?|as {_BEFORE}", said.rest):
        way, negated = "changed", not negated
    elif done := re.fullmatch(
        rf"((?:in|de)cre(?:as|ment)ed|reduced|(?:up|down|raised|lowered)(?= by))(?: by (?:exactly )?({_AMOUNT}))?",
        said.rest,
    ):
        way, amount = done[1], done[2]
    else:
        found = fit(rf"(?:exactly )?(?:({_AMOUNT}) )?({_WAY}) (?:than|from) (?:{_BEFORE}|(?P<than>{DATUM}))", said.rest)
        amount, way, than = found.groups()
        if than and not amount:  # a plain comparison
            raise NoFitError
    change = next((each for each, words in _WAYS.items() if re.fullmatch(words, way)), None)
    subject = subjects.subject_of(said.subject, False)
    if (
        not change
        or subject.sort not in (Sort.THING, Sort.NUMBER)
        or re.match(r"(?:it|this|that|nothing|no|all|each|every\w*)\b", said.subject)
    ):
        raise NoFitError
    if kind_of(said.subject) in ("button", "link", "icon", "tab") and negated:  # its words are how it is found
        raise NoFitError
    counts = subject.sort is Sort.NUMBER
    name = re.sub(r"(?<=\S)(?<!the) (?:value|figure)$", "", said.subject)
    target = (
        things_in(subject.name or "rows", subject.place, parts)
        if counts
        else parts.wording.reader.target(name, Want.VALUE)
    )
    values = (str(NUMBERS.get(amount, parts.atoms.plain(amount))),) if amount else ()
    return [
        Changed(target, values, negated=negated, change=change, than=than and parts.atoms.plain(than), counts=counts)
    ]


def adds_up(said: Split, parts: Parts) -> list[Check]:
    if said.sense is not Sense.EQUALS or not said.verb.startswith("add") or kind_of(said.subject) != "column":
        raise NoFitError
    total = parts.atoms.plain(fit(_AMOUNT, said.rest)[0])
    return [IsSum(None, (total,), negated=said.negated, ways=ways_for(said.subject, parts))]


def is_sum(said: Split, parts: Parts) -> list[Check]:
    found = fit(r"(?:equal to )?the (?:sum|total) of (?:all (?:of )?)?(.+)", said.rest)
    if said.sense not in (Sense.IS, Sense.EQUALS, Sense.SHOWS):
        raise NoFitError
    ways = ways_for(found[1], parts)
    if not (ways := ways[:-1] if are_records(ways) else ways):
        raise NoFitError
    return [IsSum(parts.wording.reader.target(said.subject, Want.VALUE), negated=said.negated, ways=ways)]
