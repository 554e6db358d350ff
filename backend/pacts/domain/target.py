"""What a step points at. Labels are open vocabulary, so one phrase may have several readings."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

PAGE_SHADE = "shade of the page"  # the name of a value that every page has: "dark" or "light"
BASKETS = ("cart", "basket", "bag", "trolley")
SIGNED_IN = "signed-in user"  # a value that pages show with no caption


class Want(StrEnum):
    """What the step needs its element to be able to do."""

    CLICK = "click"
    FIELD = "field"
    CHOICE = "choice"
    OPTION = "option"
    TOGGLE = "toggle"
    FILE = "file"
    EXPANDER = "expander"
    VALUE = "value"
    AREA = "area"
    SURROUNDINGS = "surroundings"  # a field with its caption, hint and error text
    ANY = "any"
    FOCUSED = "focused"
    USERNAME = "username"
    PASSWORD = "password"
    LOGIN = "login"


@dataclass(frozen=True, slots=True)
class Ordinal:
    index: int  # from 0; from -1 at the end
    only: str | None = None  # count only the "enabled", "visible", "checked" ... ones


@dataclass(frozen=True, slots=True)
class Scope:
    relation: str  # in, under, near, below, above, left or right
    text: str
    readings: tuple[Reading, ...]
    is_beside: bool = False  # "next to" a thing, and not "for" it
    is_owner: bool = False  # "Bo's", which may be a first name


@dataclass(frozen=True, slots=True)
class Reading:
    name: str | None = None
    kind: str | None = None
    noun: str | None = (
        None  # what an ordinal counts, where that is no kind of control; or what sort of text the name is
    )
    about: str = ""  # words beside the name that say what the thing is, and that the page must bear out
    ordinal: Ordinal | None = None
    selector: str | None = None
    point: tuple[int, int] | None = None
    scopes: tuple[Scope, ...] = ()  # innermost first
    want: Want = Want.ANY
    place: str | None = None  # "top right": picks among equals
    note: str = ""  # words in brackets that were set aside; if they are a title on the page, they were a place
    in_basket: bool = False  # whatever the page calls it; what is set beside a cart is not in it
    partial: bool = False  # the name may be part of a longer text: "the row containing ..."
    guess: bool = False  # words were set aside or supplied, so it must wait for a quiet page
    unlikely: bool = False  # it counts if the page has this very label, but the writer probably meant another reading

    def inside(self, scope: Scope) -> Reading:
        return replace(self, scopes=(*self.scopes, scope))


@dataclass(frozen=True, slots=True)
class Target:
    text: str
    readings: tuple[Reading, ...]  # the most literal first

    def inside(self, scope: Scope) -> Target:
        return replace(self, readings=tuple(reading.inside(scope) for reading in self.readings))

    def wanting(self, want: Want) -> Target:
        return replace(self, readings=tuple(replace(reading, want=want) for reading in self.readings))

    def otherwise(self, other: Target) -> Target:
        return replace(self, readings=self.readings + other.readings)

    @property
    def likeliest(self) -> Reading:
        """The reading to show a person: the one that finds the most structure in the words."""

        def structure(reading: Reading) -> tuple[bool, ...]:
            named_scope = any(inner.kind for scope in reading.scopes for inner in scope.readings)
            is_tidy = not {"in", "of", "for", "next", "under", "within"}.intersection(
                (reading.name or "").split()[1:-1]
            )
            is_counted = bool(reading.ordinal) and is_tidy
            return (
                not reading.unlikely,
                not reading.guess,
                is_counted,
                named_scope and is_tidy,
                bool(reading.kind),
                is_tidy,
            )

        return max(self.readings, key=structure)


def named(name: str, want: Want, kind: str | None = None) -> Target:
    return Target(name, (Reading(name=name, kind=kind, want=want),))


def unnamed(text: str, want: Want, kind: str | None = None) -> Target:
    return Target(text, (Reading(kind=kind, want=want),))
