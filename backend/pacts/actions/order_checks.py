"""Checks on the order of records."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.element_checks import NO_VALUE
from pacts.actions.records import extent_of, one_list, values_of
from pacts.actions.sort_keys import IncomparableError, keys_of
from pacts.domain.element import Element, Grade
from pacts.domain.problem import Category, Problem
from pacts.domain.record_checks import ComesBefore, Direction, InOrder, Scale
from pacts.domain.target import Target
from pacts.page.geometry import Box
from pacts.page.words import one_line

MOST_SHOWN = 8
_WAYS = {Direction.UP: "in ascending order", Direction.DOWN: "in descending order", Direction.EITHER: "in order"}


async def in_order(context: ActionContext, check: InOrder) -> Held | Problem:
    found = await one_list(context, check)
    if isinstance(found, Problem):
        return found
    way, listing = found
    every = values_of(way, listing)
    if isinstance(every, Problem):
        return every
    # Applications differ in where they put what has no value.
    values = [one_line(each, 200) for each in every if not NO_VALUE.fullmatch(each)]
    subject = f"the {way.things.text}" + (f", by {way.part.text}," if way.part else "")
    if not values:
        return failed(f"Expected {subject} to be {_WAYS[check.direction]}, but none has a value.")
    try:
        keys = keys_of(values, check.scale, listing.records[0].element.language)
    except IncomparableError as error:
        # "Orders, newest first" is about their dates, though a column is called Order.
        if way != check.ways[-1] and check.ways[-1].part:
            return await in_order(context, replace(check, ways=check.ways[-1:]))
        return failed(f"The order of {subject} cannot be told: {error}.")
    faults = [_first_fault(each, check.direction) for each in keys.readings]
    context.notes.saw = f"{_shown(values)} ({extent_of([listing])})"
    if keys.scale is Scale.DATE and len({fault is None for fault in faults}) > 1:
        summary = f'"{values[0]}" and the other dates can be read with the day or the month first, and only one way is in order.'
        return Problem(Category.AMBIGUOUS, summary, suggestion="add a record whose day is past the 12th")
    if all(key == keys.readings[0][0] for key in keys.readings[0]):
        context.unproved = f'All of the {way.things.text} have "{values[0]}", and it takes two values to show an order.'
        return Held.NOW
    if (None in faults) != check.negated:
        return Held.NOW
    if check.negated:
        return failed(f"Expected {subject} not to be {_WAYS[check.direction]}, but they are: {_shown(values)}.")
    at = max(fault or 0 for fault in faults)
    summary = f'Expected {subject} to be {_WAYS[check.direction]}, but "{values[at]}" comes before "{values[at + 1]}".'
    return failed(summary, _WAYS[check.direction], _shown(values[max(at - 3, 0) :]))


def _first_fault(keys: Sequence[Any], direction: Direction) -> int | None:
    """The place of the first that should come after its neighbour."""
    start = next(((one, other) for one, other in pairwise(keys) if one != other), (0, 0))
    is_up = direction is Direction.UP or (direction is Direction.EITHER and start[0] <= start[1])
    return next((at for at, (one, other) in enumerate(pairwise(keys)) if (one > other if is_up else one < other)), None)


def _shown(values: Sequence[str]) -> str:
    return ", ".join(values[:MOST_SHOWN]) + ", …" * (len(values) > MOST_SHOWN)


async def comes_before(context: ActionContext, check: ComesBefore) -> Held | Problem:
    assert check.target
    assert check.destination
    firsts, seconds = [await _bearers(context, each) for each in (check.target, check.destination)]
    if not (firsts and seconds):
        missing = check.destination if firsts else check.target
        return failed(f"The page does not show {missing.text}.", f"{missing.text} visible")
    outcomes = {_precedes(one, other) for one, other in product(firsts, seconds)}
    said = f"{check.target.text} before {check.destination.text}"
    if len(outcomes) > 1 or {each.id for each in firsts} & {each.id for each in seconds}:
        summary = f"The page has {said} in one place, and not in another."
        return Problem(Category.AMBIGUOUS, summary, gate="unique", suggestion="say in which list or section")
    context.notes.saw = said if True in outcomes else f"{check.destination.text} before {check.target.text}"
    if outcomes == {not check.negated}:
        return Held.NOW
    expected = "not " * check.negated + said
    return failed(f"Expected {expected}, but the page has {context.notes.saw}.", expected, context.notes.saw)


async def _bearers(context: ActionContext, target: Target) -> list[Element]:
    seen = [each for each in (await context.page.reader.look(target.readings)).elements if each.visible]
    seen = [each for each in seen if not each.veiled] or seen
    return [each for each in seen if each.grade >= Grade.PART] or seen


def _precedes(one: Element, other: Element) -> bool:
    mine, theirs = (Box(x, y, x + width, y + height) for x, y, width, height in (one.box, other.box))
    return mine.left < theirs.left if mine.is_level_with(theirs) else mine.top < theirs.top
