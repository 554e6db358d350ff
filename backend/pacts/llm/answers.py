"""The shapes in which a model must answer."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

from pacts.domain.advice import Advice

MOST_CANDIDATES = 8
LONGEST_REF = 9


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


class Candidate(BaseModel):
    kind: Literal["ref", "id", "name", "css", "xpath"]
    value: str

    @property
    def way(self) -> int | str:
        """A ref, or a selector."""
        value = self.value.strip()
        if self.kind == "ref":
            return int(value) if value.isdecimal() and len(value) < LONGEST_REF else 0
        if self.kind in ("css", "xpath"):
            return value.removeprefix(f"{self.kind}=")
        escaped = value.removeprefix("#").replace("\\", "\\\\").replace('"', '\\"')
        return f'[{self.kind}="{escaped}"]'


class HelpAnswer(BaseModel):
    """The element that a step means, or other steps, or that there are none."""

    outcome: Literal["element", "steps", "steps_first", "not_there", "cannot_tell"]
    candidates: list[Candidate] = []
    steps: list[str] = []

    @property
    def advice(self) -> Advice:
        ways = (each.way for each in self.candidates[:MOST_CANDIDATES] if each.value.strip())
        return Advice(
            tuple(dict.fromkeys(ways)) if self.outcome == "element" else (),
            tuple(self.steps) if self.outcome in ("steps", "steps_first") else (),
            self.outcome == "not_there",
            self.outcome == "steps_first",
        )


class ExplainAnswer(BaseModel):
    """Why a test failed."""

    explanation: str
