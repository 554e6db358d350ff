"""What is asked of a language model, and what it answers. Nothing here is believed until it has been checked."""

from __future__ import annotations

from dataclasses import dataclass, field

BY_MODEL = "suggested by a model"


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


@dataclass(slots=True)
class Usage:
    calls: int = 0
    tokens: int = 0
