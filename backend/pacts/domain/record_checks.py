"""Checks on many records at once, and on how a value has changed."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from pacts.domain.checks import Check
from pacts.domain.plan import Verb
from pacts.domain.target import Target


@dataclass(frozen=True, slots=True)
class Records:
    """Rows or cards, and the part of each that a check is about: a cell, a captioned value, a control."""

    things: Target
    part: Target | None = None


@dataclass(frozen=True, slots=True)
class OnRecords(Check):
    # "The prices" may be a column, or a part of each card. The first that the page has counts.
    ways: tuple[Records, ...] = ()


@dataclass(frozen=True, slots=True)
class OfEach(OnRecords):
    """`claim` holds of each record's part, or of the record. Negated, there is one of which it does not."""

    verb: Verb = field(default=Verb.CHECK_EACH, kw_only=True)
    claim: Check = field(kw_only=True)

    @property
    def mode(self) -> str:
        return "none" if self.claim.negated else "every"

    @property
    def details(self) -> str:
        part = self.ways[-1].part
        return " ".join(filter(None, (part.text if part else "", self.claim.mode.replace("vague", ""))))

    @property
    def is_absence(self) -> bool:
        """It says that no record is otherwise, which a list that is still being filtered may yet belie."""
        return True


class Direction(StrEnum):
    UP = "ascending"
    DOWN = "descending"
    EITHER = "either"


class Scale(StrEnum):
    """What an order's words take the values to be."""

    ANY = ""
    AMOUNT = "amounts"
    DATE = "dates"
    ALPHABET = "text"


@dataclass(frozen=True, slots=True)
class InOrder(OnRecords):
    verb: Verb = field(default=Verb.CHECK_ORDER, kw_only=True)
    direction: Direction = Direction.UP
    scale: Scale = Scale.ANY

    @property
    def mode(self) -> str:
        return self.direction

    @property
    def details(self) -> str:
        part = self.ways[-1].part
        return " ".join(filter(None, (f"by {part.text}" if part else "", f"as {self.scale}" if self.scale else "")))


@dataclass(frozen=True, slots=True)
class ComesBefore(Check):
    """The target comes before the destination, in reading order."""

    verb: Verb = field(default=Verb.CHECK_ORDER, kw_only=True)

    @property
    def mode(self) -> str:
        return "before"

    @property
    def details(self) -> str:
        return self.destination.text if self.destination else ""


@dataclass(frozen=True, slots=True)
class IsSum(OnRecords):
    """The target shows the sum. With no target, the sum is its value."""

    verb: Verb = field(default=Verb.CHECK_SUM, kw_only=True)

    @property
    def details(self) -> str:
        return f"of {part.text}" if (part := self.ways[0].part) else ""


class Change(StrEnum):
    UP = "increases"
    DOWN = "decreases"
    ANY = "changes"


@dataclass(frozen=True, slots=True)
class Changed(Check):
    """By the value, if there is one. It is held against `than`, or else against the page before the last action."""

    verb: Verb = field(default=Verb.CHECK_CHANGE, kw_only=True)
    change: Change = Change.ANY
    than: str | None = None
    counts: bool = False  # it is about the number of the target's things

    @property
    def mode(self) -> str:
        return self.change

    @property
    def details(self) -> str:
        return " ".join(filter(None, ("in number" if self.counts else "", f"from {self.than}" if self.than else "")))

    @property
    def is_absence(self) -> bool:
        return self.negated and self.looks_back

    @property
    def looks_back(self) -> bool:
        return self.than is None


Row = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TableIs(Check):
    """Of the target's rows, or of the downloaded file. With no `rows`, it is about the columns, which are its values."""

    verb: Verb = field(default=Verb.CHECK_TABLE, kw_only=True)
    rows: tuple[Row, ...] = ()
    is_exact: bool = False  # there are no others
    is_in_order: bool = False

    @property
    def mode(self) -> str:
        return "rows" if self.rows else "columns"

    @property
    def details(self) -> str:
        words = ("exactly" if self.is_exact else "", "in order" if self.is_in_order else "")
        return "; ".join(filter(None, (*words, *(" | ".join(row) for row in self.rows))))

    @property
    def is_of_the_contents(self) -> bool:
        return self.target is not None
