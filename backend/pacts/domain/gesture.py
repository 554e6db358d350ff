"""What a person did while being recorded, as the page reports it."""

from __future__ import annotations

from dataclasses import dataclass

Point = tuple[float, float]
Moment = tuple[float, float, float]  # a point, and the time in milliseconds


@dataclass(frozen=True, slots=True)
class Subject:
    """An element that was pointed at or typed in."""

    id: str
    hit: str  # the innermost element under the pointer
    names: tuple[str, ...]
    icons: tuple[str, ...]
    kind: str  # as a step would say it
    role: str
    control: str
    places: tuple[tuple[str, str], ...]  # "item", "row", "under", "near" or "part", with a name
    selector: str
    box: tuple[float, float, float, float]
    value: str
    checked: bool | None
    is_secret: bool
    is_painted: bool
    is_fresh: bool  # the last action brought it up
    captions: tuple[str, ...]  # what it is called, should it be a dropdown with no role
    highlighted: str  # the option that Enter would choose


@dataclass(frozen=True, slots=True)
class Gesture:
    kind: str
    subject: Subject | None = None
    value: str = ""
    keys: str = ""  # the modifiers held; for an answer or an arrival, its variety
    button: str = "left"
    count: int = 1  # of clicks; for an answer, 0 where it dismissed
    at: Point = (0, 0)  # in the viewport of its frame
    trail: tuple[Moment, ...] = ()
    onto: Subject | None = None
    to: Point = (0, 0)
