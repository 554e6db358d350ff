"""What is asked of a language model, and what it answers. Nothing here is believed until it has been checked."""

from __future__ import annotations

from dataclasses import dataclass, field

PERSON = "a person"


class ModelError(Exception):
    """The model gave no usable answer. The message says why, and finishes the sentence "The model ..."."""


@dataclass(frozen=True, slots=True)
class Draft:
    """A sentence in the step language, written without sight of any page."""

    steps: tuple[str, ...]
    needs_page: bool = False
    reason: str = ""  # why there are no steps


@dataclass(frozen=True, slots=True)
class Move:
    """The next steps towards a draft, in the words of the page."""

    steps: tuple[str, ...]
    done: bool
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Rewrite:
    """An entry of the stored plans. The user's quoted values are ${V1}, ${V2} ... throughout."""

    sentence: str
    model: str
    steps: tuple[str, ...]
    expected: bool = False
    needs_page: bool = False  # then `steps` is only the draft, which bounds what may be done
    on_page: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by "test name @ page"


@dataclass(frozen=True, slots=True)
class Question:
    """About a step at which the rules have stopped."""

    step: str
    steps_so_far: tuple[str, ...]
    why: str
    was: str  # the element as it was last found
    markup: tuple[str, ...]
    picture: bytes | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """With neither candidates nor steps, it is not there or the model cannot tell."""

    candidates: tuple[int | str, ...] = ()  # refs and selectors, the likeliest first
    steps: tuple[str, ...] = ()
    is_absent: bool = False
    leads_on: bool = False  # the steps only lead the way, and the step is then tried again


@dataclass(frozen=True, slots=True)
class Help:
    """What a model or a person put in place of a step. It is part of the healing log's format."""

    source: str  # the model's name, or PERSON
    steps: tuple[str, ...]
    words: str = ""  # where only the element has other words, which serve whatever the step's value is
    context: str = ""  # the step's verb, and what the action before it named
    line: str = ""  # what could stand in the spec in place of the step
    pixels: str = ""  # a crop of the element, as a JPEG in base 64. The log has the name of its file instead
    leads_on: bool = False
    rewrite: Rewrite | None = None  # what goes to the stored plans once it is accepted

    @property
    def credit(self) -> str:
        return f"{'taught' if self.source == PERSON else 'suggested'} by {self.source}"


@dataclass(slots=True)
class Usage:
    calls: int = 0
    tokens: int = 0
