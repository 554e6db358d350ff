"""Checks on order."""

from __future__ import annotations

import re

from pacts.domain.checks import Check, TextShown
from pacts.domain.record_checks import ComesBefore, Direction, InOrder, Records, Scale
from pacts.domain.target import Want
from pacts.language.checks.parts import Parts, fit
from pacts.language.checks.predicates import Sense
from pacts.language.checks.records import are_records, part_called, shown_as, ways_for
from pacts.language.checks.statements import Split
from pacts.language.checks.subjects import kind_of
from pacts.language.quotes import ATOM
from pacts.language.refusals import NoFitError

_LOW, _HIGH = "low(?:est)?|small(?:est)?|least|fewest", "high(?:est)?|larg(?:e|est)|big(?:gest)?|greatest|most"
_CHEAP, _DEAR = "cheap(?:est)?|least expensive", "most expensive|dearest"
_OLD, _NEW = "old(?:est)?|earliest|soonest", "new(?:est)?|latest|most recent"


def _from(first: str, last: str) -> str:
    return rf"(?:from )?(?:the )?(?:{first})[ -]to[ -](?:the )?(?:{last})|(?:with )?(?:the )?(?:{first})(?: ones?)? (?:first|at the top|on top)"


# The words for an order: its direction, what the values are, and the part that they imply. Longer words come first.
_ORDERS: tuple[tuple[str, Direction, Scale, str], ...] = (
    (_from(_CHEAP, f"{_DEAR}|{_HIGH}"), Direction.UP, Scale.AMOUNT, "price"),
    (_from(_DEAR, f"{_CHEAP}|{_LOW}"), Direction.DOWN, Scale.AMOUNT, "price"),
    (_from(_OLD, _NEW) + "|(?:in )?chronological(?:ly| order)", Direction.UP, Scale.DATE, "date"),
    (_from(_NEW, _OLD) + "|(?:in )?reverse[ -]chronological(?:ly| order)", Direction.DOWN, Scale.DATE, "date"),
    (_from(_LOW, _HIGH) + "|in numeric(?:al)? order|numerically", Direction.UP, Scale.AMOUNT, ""),
    (_from(_HIGH, _LOW), Direction.DOWN, Scale.AMOUNT, ""),
    (r"(?:from )?z ?(?:to|-|–|>) ?a|(?:in )?(?:reverse|descending) alphabetical(?:ly| order)|alphabetically (?:in )?(?:descending|reverse)(?: order)?", Direction.DOWN, Scale.ALPHABET, ""),
    (r"(?:from )?a ?(?:to|-|–|>) ?z|(?:in )?(?:ascending )?alphabetical(?:ly| order)", Direction.UP, Scale.ALPHABET, ""),
    (r"(?:in )?(?:strictly )?(?:ascending|increasing|asc)(?: order)?", Direction.UP, Scale.ANY, ""),
    (r"(?:in )?(?:strictly )?(?:descending|decreasing|desc)(?: order)?", Direction.DOWN, Scale.ANY, ""),
)  # fmt: skip
ORDER_WORDS = "|".join(words for words, *_ in _ORDERS)
_SORTED = r"(?:re-?)?(?:sorted|ordered|arranged|ranked)"
_SEEN = r"(?:listed|shown|displayed|presented)"


def in_order(said: Split, parts: Parts) -> list[Check]:
    if said.sense not in (Sense.IS, Sense.APPEARS) and not (said.verb == "go" and said.rest.startswith("from ")):
        raise NoFitError
    rest = re.sub(rf"(?<=\bin ){ATOM}(?= order$)", lambda way: parts.atoms.plain(way[0]), said.rest)
    rest = re.sub(r"\bin ((?:strictly )?(?:a|de)scending) (\w+(?<!alphabetical)) order", r"by \2 in \1 order", rest)
    found = fit(rf"(?:{_SEEN} ?)?({_SORTED} ?)?(.*)", rest.replace(" order of ", " order by "))
    left, orders = found[2], []
    while named := re.search(rf"(?<![\w-])(?:{ORDER_WORDS})(?![\w-])", left, re.I):
        orders.append(next(each for each in _ORDERS if re.fullmatch(each[0], named[0], re.I)))
        left = f"{left[: named.start()]} {left[named.end() :]}"
    by = fit(r"(?:(?:by|on|according to|based on) (.+))?", " ".join(re.sub(r"[,:()]| - ", " ", left).split()))[1]
    # "Alphabetically, Z to A" is Z to A.
    direction = Direction.DOWN if any(each[1] is Direction.DOWN for each in orders) else Direction.UP
    if not (orders or (found[1] and by)) or (by and re.search(r" (and|then|or) ", by)):
        raise NoFitError
    scale, implied = next(((each[2], each[3]) for each in orders if each[2]), (Scale.ANY, ""))
    ways = ways_for(re.sub(r"^all (?:of )?", "", said.subject), parts)
    if by or (implied and are_records(ways)):
        own = Records(ways[-1].things, part_called(by or implied, parts))
        ways = (own,) if by else (*ways[:-1], own)
    elif (
        are_records(ways)
        and len(ways) == 1
        and scale is not Scale.ALPHABET
        and kind_of(said.subject) in ("table", "row")
    ):
        raise NoFitError  # by which column?
    direction = direction if orders else Direction.EITHER
    return [InOrder(shown_as(ways), negated=said.negated, ways=ways, direction=direction, scale=scale)]


_NAME = rf"(?:the (?:row|card) for )?(?:{ATOM}|[A-Z0-9]\S*(?: [A-Z0-9]\S*)*)"


def comes_before(said: Split, parts: Parts) -> list[Check]:
    rest = (
        f"{'before' if said.verb.startswith('prec') else 'after'} {said.rest}"
        if said.sense is Sense.PRECEDES
        else said.rest
    )
    is_its_verb = said.sense in (Sense.IS, Sense.APPEARS, Sense.PRECEDES) or said.verb.startswith("com")
    found = fit(rf"(?:(?:{_SEEN}|{_SORTED}) )?(before|ahead of|after) ({_NAME})((?: (?:in|on) the .+)?)", rest)
    name = (
        said.subject[0].upper() + said.subject[1:]
        if re.fullmatch(r"\S+(?: [A-Z0-9]\S*)*", said.subject)
        else said.subject
    )
    if not is_its_verb or not re.fullmatch(_NAME, name) or name.lower() in ("it", "this", "that"):
        raise NoFitError
    place = parts.wording.real_place(found[3])
    pair = [parts.wording.reader.target(f"{each} {place}".strip(), Want.ANY) for each in (name, found[2])]
    first, second = reversed(pair) if found[1] == "after" else pair
    return [ComesBefore(first, negated=said.negated, destination=second)]


def at_an_end(said: Split, parts: Parts) -> list[Check]:
    """'"Al" is first in the list' is about its first record."""
    found = fit(rf"(?:{_SEEN} )?(?:(first|last)(?: in (the .+))?|at the (top|bottom|end) of (the .+))", said.rest)
    holder, is_its_verb = found[2] or found[4], said.sense in (Sense.IS, Sense.APPEARS) or said.verb.startswith("com")
    is_a_list = not holder or kind_of(holder) in ("table", "list") or holder.endswith("results")
    is_a_name = re.fullmatch(rf"{ATOM}|[A-Z]\S*(?: [A-Z0-9]\S*)*", said.subject) or re.fullmatch(
        r"\w+[-_]\S+", said.subject
    )
    if not is_its_verb or not is_a_list or not is_a_name:
        raise NoFitError
    end = "first" if (found[1] or found[3]) in ("first", "top") else "last"
    record = (
        "result"
        if holder == "the results"
        else f"{'row' if kind_of(holder or 'it') == 'table' else 'item'}" + f" in {holder}" * bool(holder)
    )
    return [
        TextShown(
            parts.wording.area(f"in the {end} {record}"), (parts.atoms.plain(said.subject),), negated=said.negated
        )
    ]
