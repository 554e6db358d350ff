"""Checks on what an element has besides its words, and on the parts of the address."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from pacts.domain.checks import Check, Comparison
from pacts.domain.plan import Verb


class Attribute(StrEnum):
    PLACEHOLDER = "placeholder"
    LINK = "link target"
    TOOLTIP = "tooltip"
    ALT = "alt text"
    MASKED = "masked"


@dataclass(frozen=True, slots=True)
class AttributeIs(Check):
    """With no value, the target has one at all."""

    verb: Verb = field(default=Verb.CHECK_ATTRIBUTE, kw_only=True)
    attribute: Attribute = Attribute.PLACEHOLDER
    comparison: Comparison = Comparison.EQUALS

    @property
    def mode(self) -> str:
        return self.attribute

    @property
    def details(self) -> str:
        return "" if self.comparison is Comparison.EQUALS else self.comparison


@dataclass(frozen=True, slots=True)
class PicturesLoaded(Check):
    """All in the target, or else on the page."""

    verb: Verb = field(default=Verb.CHECK_PICTURES, kw_only=True)

    @property
    def is_absence(self) -> bool:
        return not self.negated


@dataclass(frozen=True, slots=True)
class ParameterIs(Check):
    """Its values are the name, and what it holds if the step says."""

    verb: Verb = field(default=Verb.CHECK_URL, kw_only=True)

    @property
    def mode(self) -> str:
        return "parameter"
