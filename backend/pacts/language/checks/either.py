"""A check with a choice of quoted values, of which any one will do."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from pacts.domain.checks import Check, ElementShown, MessageShown, TextShown, TitleIs, UrlIs, ValueIs
from pacts.language.quotes import ATOM, atoms_in

# In "every row shows A or B", the choice is made for each row.
_OF_ONE_THING = ElementShown | MessageShown | TextShown | TitleIs | UrlIs | ValueIs
_CHOICE = re.compile(rf"(?:either )?(?:{ATOM}, )*{ATOM},? (?:or|OR) {ATOM}(?: \(either is \w+\))?")


def any_of(statement: str, read: Callable[[str], list[Check]]) -> list[Check]:
    """Nothing unless it is one plain claim whichever value is put in. "Not A or B" denies both, and is read elsewhere."""
    if len(choices := list(_CHOICE.finditer(statement))) != 1:
        return []
    before, after = statement[: choices[0].start()], statement[choices[0].end() :]
    each = [read(f"{before}{atom}{after}") for atom in atoms_in(choices[0][0])]
    if not all(len(checks) == 1 and not checks[0].is_absence and not checks[0].parts for checks in each):
        return []
    first, *others = (checks[0] for checks in each)
    return [replace(first, alternatives=tuple(others))] if isinstance(first, _OF_ONE_THING) else []
