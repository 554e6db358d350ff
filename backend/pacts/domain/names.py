"""Names for places where two tests may not share one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence


def made_unique(names: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Each pair is a group and a name. A repeat in a group gets "(2)", or the next number that no other name has."""
    taken, last_number = set(names), dict[tuple[str, str], int]()
    for group, name in names:
        if (group, name) not in last_number:
            last_number[group, name] = 1
            yield name
            continue
        number = last_number[group, name] + 1
        while (group, f"{name} ({number})") in taken:
            number += 1
        last_number[group, name] = number
        yield f"{name} ({number})"
