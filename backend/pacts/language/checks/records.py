"""The records that a plural, a table or a column stands for."""

from __future__ import annotations

import re

from pacts.domain.checks import Bound
from pacts.domain.record_checks import Records
from pacts.domain.target import Reading, Target, Want
from pacts.language.checks import elements
from pacts.language.checks.parts import Parts, is_anywhere
from pacts.language.checks.subjects import Quantity, is_plural, kind_of, split_at_place
from pacts.language.quotes import is_atom
from pacts.language.refusals import NoFitError
from pacts.language.vocabulary import ATTRIBUTES, singular

# Each record has one. A list of these alone is rare.
_OF_A_RECORD = (ATTRIBUTES | {"name", "title", "cost"}) - {
    "user",
    "customer",
    "comment",
    "email",
    "e-mail",
    "author",
    "branch",
    "category",
    "host",
    "role",
}
_COLUMN = re.compile(
    r"(?:(?:the )?[a-z]+ (?:in|of|under) )?(?:the )?(?:(.+?) column|column (\S+))(?: (?:values|cells))?(?: (?:in|of) (the .+))?"
)
_AS_SEEN = re.compile(
    r"^(?:the )?(?:(?:listed|displayed|shown|returned|remaining|filtered) )?| (?:listed|displayed|shown|returned)\b"
)


def things_in(words: str, place: str, parts: Parts) -> Target:
    things = elements.count(parts.wording, Quantity(Bound.AT_LEAST, 1, words), False, place).target
    assert things
    return things


def part_called(words: str, parts: Parts) -> Target:
    name = re.sub(r"^(?:the|their|its) | column$", "", words)
    if is_atom(name) or (name.islower() and " " not in name):
        return Target(parts.atoms.written(name), (Reading(name=parts.atoms.plain(name), want=Want.VALUE),))
    return parts.wording.reader.target(name, Want.VALUE)


def _column(name: str, place: str, parts: Parts) -> Records:
    titles = dict.fromkeys((parts.atoms.plain(name), singular(parts.atoms.plain(name))))
    readings = tuple(Reading(name=title, kind="cell", want=Want.VALUE) for title in titles)
    return Records(things_in("rows", place, parts), Target(f"{parts.atoms.written(name)} column", readings))


def ways_for(phrase: str, parts: Parts) -> tuple[Records, ...]:
    """The last has no part where the words name the records themselves."""
    if not phrase or is_anywhere(phrase):
        raise NoFitError
    if column := _COLUMN.fullmatch(phrase):
        return (_column(column[1] or column[2], f"in {column[3]}" if column[3] else "", parts),)
    if (kind := kind_of(phrase)) in ("table", "list"):
        holder = phrase if phrase.startswith("the ") else f"the {phrase}"
        return (Records(things_in("rows" if kind == "table" else "items", f"in {holder}", parts)),)
    head, place = split_at_place(_AS_SEEN.sub("", re.sub(r" of (?=the .*(?:table|list|grid)$)", " in ", phrase)))
    if not head:
        raise NoFitError
    head = (
        head
        if is_plural(head) or not head[-1].islower()
        else re.sub("(?<=[^aeiou])y$", "ie", re.sub("(s|x|[cs]h)$", r"\1e", head)) + "s"
    )
    *owner, noun = head.split()
    if singular(noun.lower()) in _OF_A_RECORD:
        holders = things_in(" ".join(owner).lower() or "items", place, parts)
        columns = (_column(name, place, parts) for name in dict.fromkeys((head, noun)))
        return (*columns, Records(holders, part_called(singular(noun), parts)))
    records = Records(things_in(head if owner or is_atom(head) else head.lower(), place, parts))
    return (records,) if kind or singular(noun) == "result" else (_column(head, place, parts), records)


def are_records(ways: tuple[Records, ...]) -> bool:
    return ways[-1].part is None


def shown_as(ways: tuple[Records, ...]) -> Target:
    """For the plan and the report."""
    return ways[-1].things
