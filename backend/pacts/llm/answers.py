"""The shapes in which a model must answer."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

MOST_CANDIDATES = 8


class DraftAnswer(BaseModel):
    """A sentence rewritten into the step language."""

    steps: list[str]
    needs_page: bool
    reason: str


class MoveAnswer(BaseModel):
    """The next steps on the current page."""

    steps: list[str]
    done: bool
    reason: str


class Suggestion(BaseModel):
    kind: Literal["id", "name", "css", "xpath"]
    value: str


class LocateAnswer(BaseModel):
    """Locators for one element, the likeliest first. None where it is not there."""

    candidates: list[Suggestion]


class ExplainAnswer(BaseModel):
    """Why a test failed."""

    explanation: str


class LocatorMapper:
    """Turns suggestions into selectors: ids first, then names, CSS and XPath, each in the model's own order."""

    ORDER = ("id", "name", "css", "xpath")

    @classmethod
    def selectors(cls, suggestions: list[Suggestion]) -> list[str]:
        ordered = sorted(suggestions[:MOST_CANDIDATES], key=lambda each: cls.ORDER.index(each.kind))
        return list(dict.fromkeys(cls._selector(each) for each in ordered if each.value.strip()))

    @staticmethod
    def _selector(suggestion: Suggestion) -> str:
        kind, value = suggestion.kind, suggestion.value.strip()
        if kind in ("css", "xpath"):
            return value.removeprefix(f"{kind}=")
        escaped = value.removeprefix("#").replace("\\", "\\\\").replace('"', '\\"')
        return f'[{kind}="{escaped}"]'
