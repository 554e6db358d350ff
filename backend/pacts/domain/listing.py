"""The records of one list, as plain facts."""

from __future__ import annotations

from dataclasses import dataclass

from pacts.domain.element import Element


@dataclass(frozen=True, slots=True)
class Listed:
    element: Element  # its label is the record's title
    parts: tuple[Element, ...] = ()
    labels: tuple[str, ...] = ()  # what it says of itself: each piece of its text, and each column that says yes
    cells: tuple[str, ...] = ()  # one for each column, where they were asked for


@dataclass(frozen=True, slots=True)
class Listing:
    records: tuple[Listed, ...]
    columns: tuple[str, ...] = ()
    has_other_pages: bool = False
