"""Puts numbered expectations behind the steps that have the same numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pacts.domain.plan import Line


class _Item(NamedTuple):
    number: str
    lines: list[Line]  # with what stands under it unnumbered


def in_step_order(lines: Sequence[Line], counts: Mapping[int, str]) -> list[Line]:
    """`counts` has the number or letter that a line was given, by the line's place in `lines`."""
    numbers = {at: count for at, count in counts.items() if not count.isalpha()}
    # Beside numbers, letters mark the parts of a step.
    counts = numbers or {at: str(ord(letter) - ord("a") + 1) for at, letter in counts.items()}
    items: list[_Item] = []
    for at, line in enumerate(lines):
        if at in counts or not items:
            items.append(_Item(counts.get(at, ""), []))
        items[-1].lines.append(line)
    lists = [_counted(list(same)) for _, same in groupby(items, key=lambda item: item.lines[0].expected)]
    ordered: list[_Item] = []
    if lists and lists[0][0].lines[0].expected:
        ordered += lists.pop(0)
    for at in range(0, len(lists), 2):
        ordered += _paired(lists[at], lists[at + 1] if at + 1 < len(lists) else [])
    return [line for item in ordered for line in item.lines]


def _counted(items: list[_Item]) -> list[_Item]:
    """A list that is written "1." on every line is shown counting up."""
    if all(item.number == "1" for item in items):
        return [item._replace(number=str(count)) for count, item in enumerate(items, 1)]
    return items


def _paired(steps: list[_Item], expected: list[_Item]) -> list[_Item]:
    """A shorter list that counts from 1 is a list of its own, and so is one with a number that no step has.

    Where earlier steps have expectations of their own, the list is the last step's.
    """
    if any(line.expected for step in steps[:-1] for line in step.lines):
        return steps + expected
    places = {step.number: at for at, step in enumerate(steps)}
    answered = [places.get(item.number, places.get(item.number.partition(".")[0])) for item in expected]
    counts_up = [item.number for item in expected] == [str(at + 1) for at in range(len(expected))]
    if None in answered or (counts_up and len(expected) < sum(bool(step.number) for step in steps)):
        return steps + expected
    answers = defaultdict(list)
    for place, item in zip(answered, expected, strict=True):
        answers[place].append(item)
    return [item for at, step in enumerate(steps) for item in (step, *answers[at])]
