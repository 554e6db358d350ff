"""`Known failure: step 4, BUG-212`: which lines of its test it means."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacts.domain.plan import KnownFailure, Line, SpecError

_PLACE = re.compile(r"\b(step|line) #?(\d{1,6})\b", re.I)


def known_failure(said: Line, lines: Sequence[Line]) -> KnownFailure | SpecError:
    """`lines` are the test's own. An expectation belongs to the step above it, but those at the end count on."""
    if len(places := _PLACE.findall(said.text)) != 1:
        return SpecError(said.number, "`Known failure:` must name one step.", "Known failure: step 4, BUG-212")
    (unit, number), steps = places[0], list[list[int]]()
    last_action = max((at for at, line in enumerate(lines) if not line.expected), default=0)
    for at, line in enumerate(lines):
        goes_on = line.wraps in ("lower", "indent") or (line.expected and at < last_action)
        if not steps or not (goes_on or (line.expected and line.number in steps[-1])):
            steps.append([])
        steps[-1] += (line.number, *(bullet.number for bullet in line.bullets))
    if unit.lower() == "line":
        meant = [int(number)] if any(int(number) in each for each in steps) else []
    else:
        meant = steps[int(number) - 1] if 1 <= int(number) <= len(steps) else []
    if not meant:
        return SpecError(said.number, f"The test has no {unit.lower()} {number} that could fail.")
    return KnownFailure(said.number, said.text, tuple(meant))
