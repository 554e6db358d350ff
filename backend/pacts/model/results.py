"""What a run leaves behind. These types are the format of results.json."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from pacts.model.problem import Category

SCHEMA = 1


class Verdict(StrEnum):
    PASS = "pass"
    HEALED = "healed"
    FLAKY = "flaky"
    SKIPPED = "skipped"
    FAIL = "fail"
    INVALID = "invalid"
    UNVERIFIED = "unverified"
    BLOCKED = "blocked"

    @property
    def is_green(self) -> bool:
        return self in (Verdict.PASS, Verdict.HEALED, Verdict.FLAKY, Verdict.SKIPPED)


class Status(StrEnum):
    PASS = "pass"
    HEALED = "healed"
    FAIL = "fail"
    UNVERIFIED = "unverified"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class HealRound:
    tried: tuple[str, ...]
    found: str | None = None
    refused: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class StepResult:
    line: int
    text: str
    status: Status
    duration_ms: int = 0
    action: str = ""
    strategy: str | None = None
    confidence: float | None = None
    element: str | None = None
    heal_rounds: tuple[HealRound, ...] = ()


@dataclass(frozen=True, slots=True)
class Rca:
    category: Category
    line: int
    summary: str
    next_step: str = ""


@dataclass(frozen=True, slots=True)
class TestResult:
    __test__ = False  # pytest collects classes by name

    name: str
    file: str
    line: int
    verdict: Verdict
    duration_ms: int = 0
    heal_rounds: int = 0
    llm_calls: int = 0
    steps: tuple[StepResult, ...] = ()
    rca: Rca | None = None


@dataclass(frozen=True, slots=True)
class Run:
    tests: tuple[TestResult, ...]
    started: str = ""
    duration_ms: int = 0
    warnings: tuple[str, ...] = ()
    schema: int = SCHEMA


_STATUSES = {Verdict.FAIL: 1, Verdict.INVALID: 2, Verdict.UNVERIFIED: 2, Verdict.BLOCKED: 3}


def exit_status(verdicts: Iterable[Verdict], allow_unverified: bool = False, fail_on_heal: bool = False) -> int:
    verdicts = (Verdict.FAIL if fail_on_heal and verdict is Verdict.HEALED else verdict for verdict in verdicts)
    counted = (verdict for verdict in verdicts if not (allow_unverified and verdict is Verdict.UNVERIFIED))
    return min((_STATUSES[verdict] for verdict in counted if verdict in _STATUSES), default=0)
