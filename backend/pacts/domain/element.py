"""What the page reports about an element, and what Discovery makes of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from pacts.domain.memory import Fingerprint
from pacts.domain.target import Reading


class Grade(IntEnum):
    """How well a label fits the step's words."""

    NONE = 0
    LOOSE = 1  # the same but for filler words, or a longer label with nothing against it
    PART = 2  # one line of a larger control, a tooltip, an icon's name
    DECORATED = 3  # the same but for a count, a unit or a required mark
    EXACT = 4


class Fit(IntEnum):
    """How well the element suits what the step does with it."""

    NONE = 0
    INERT = 1  # plain text
    USABLE = 2
    ASKED = 3


class Control(StrEnum):
    NONE = ""
    TEXT = "text"
    SELECT = "select"
    COMBO = "combo"
    LIST = "list"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    SLIDER = "slider"
    DATE = "date"
    SEGMENTS = "segments"
    COLOR = "color"
    FILE = "file"


class Strategy(StrEnum):
    """The tiers, in the order of the chain."""

    ORDINAL = "ordinal_position"
    SEMANTIC = "cdp_semantic"
    POWER = "cdp_power"
    DOM = "dom_selector"
    EVIDENCE = "evidence_scoring"
    CSS = "css_selector"
    OCR = "vision_ocr"
    COORDINATES = "coordinates"
    MODEL = "llm"


MODEL_CONFIDENCE = 0.5


@dataclass(frozen=True, slots=True)
class Element:
    id: str
    reading: int = 0  # which of the target's readings found it
    grade: Grade = Grade.EXACT
    fit: Fit = Fit.ASKED
    source: str = "name"  # where the words were: name, text, label, caption, icon, hook, selector, ordinal
    role: str = ""
    tag: str = ""
    type: str = ""
    control: Control = Control.NONE
    label: str = ""
    where: str = ""  # as a scope in a step would say it
    value: str = ""
    commands: tuple[str, ...] = ()  # the labels of the buttons within it, which are part of its value
    without_commands: str = ""  # its value, where it has some
    language: str = ""
    broken: bool = False  # a picture that did not load
    box: tuple[int, int, int, int] = (0, 0, 0, 0)
    visible: bool = True
    discernible: bool = True  # it is not transparent, covered or in the colour of its ground
    legible: bool = True  # nor is its value
    enabled: bool = True
    typable: bool = False
    readonly: bool = False
    required: bool = False
    checked: bool | None = None
    expanded: bool | None = None
    focused: bool = False
    veiled: bool = False  # behind a modal layer
    prose: bool = False  # a heading or paragraph that nothing listens to
    layered: bool = False  # in a menu or dialog that the last action opened
    in_edited_form: bool = False
    effect: str = ""  # shared by controls that do the very same thing
    suits: bool = True  # whether what a selector found can do what the step asks
    spot: tuple[int, int, int, int] | None = None  # a painted control's box within this element
    print: Fingerprint | None = None  # only in a survey

    def __str__(self) -> str:
        what = self.role or ("text" if self.label else self.tag)
        return " ".join(part for part in (what, f'"{self.label}"' if self.label else "", self.where) if part)


@dataclass(frozen=True, slots=True)
class Sighting:
    """One look at the page, through every frame."""

    elements: tuple[Element, ...] = ()
    counted: int | None = None  # how many things an ordinal had to choose from
    missing_scope: str | None = None
    set_aside: tuple[str, ...] = ()  # what has the name and is not where the step says, each with what it lacks


@dataclass(frozen=True, slots=True)
class Candidate:
    element: Element
    strategy: Strategy
    confidence: float


@dataclass(frozen=True, slots=True)
class Found:
    element: Element
    reading: Reading
    strategy: Strategy
    confidence: float
    sure: bool  # an unsure match must still be the best once the page is quiet
    recalled: str = ""  # the evidence, where memory found it and not the words


@dataclass(frozen=True, slots=True)
class Option:
    """An entry of a native dropdown."""

    index: int
    label: str
    grade: Grade
    enabled: bool
    selected: bool
    blank: bool


@dataclass(frozen=True, slots=True)
class FieldState:
    value: str
    checked: bool | None
    expanded: bool | None
    connected: bool
    around: str  # what a dropdown widget shows around its input


@dataclass(frozen=True, slots=True)
class SliderState:
    value: float | None  # None for what the slider does not state
    text: str
    min: float | None
    max: float | None
    step: float
