"""What a run leaves behind. These types are the format of results.json."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from pacts.domain.problem import Category

SCHEMA = 1
START_OF_RESULTS = rb'\{\s*"schema": *\d+,\s*"tests":'  # by which the file is told from another tool's of that name


class Verdict(StrEnum):
    PASS = "pass"
    HEALED = "healed"
    FLAKY = "flaky"
    SKIPPED = "skipped"
    KNOWN_FAILURE = "known_failure"
    FAIL = "fail"
    INVALID = "invalid"
    UNVERIFIED = "unverified"
    BLOCKED = "blocked"

    @property
    def is_green(self) -> bool:
        return self in (Verdict.PASS, Verdict.HEALED, Verdict.FLAKY, Verdict.SKIPPED, Verdict.KNOWN_FAILURE)


class Trend(StrEnum):
    """How a test compares with its earlier runs, in the order in which reports lead with them."""

    NEW = "new"
    STILL = "still_failing"
    MENDED = "mended"
    FLIPS = "flips"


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
class Change:
    before: str
    after: str
    why: str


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
    repair: Change | None = None
    written: str | None = None  # the spec's own line, where `text` stands in for it
    source: str | None = None  # who or what supplied `text`
    saw: str | None = None  # the piece of the page that decided a check, or the place that was searched
    note: str | None = None  # how a condition or a saved login went
    screenshot: str | None = None  # that the step took, relative to the results folder
    variables: dict[str, str] = field(default_factory=dict)  # the values of those that it uses


class Owner(StrEnum):
    APPLICATION = "application"
    TEST = "test"
    ENVIRONMENT = "environment"
    PACTS = "pacts"


@dataclass(frozen=True, slots=True)
class Rca:
    category: Category
    line: int  # of the step that failed
    summary: str
    next_step: str = ""
    owner: Owner = Owner.APPLICATION
    certain: bool = True  # whether the evidence settles whose fault it is
    cause_line: int | None = None  # of an earlier step, where the fault arose
    shared_cause: str = ""  # the same for every test that this fault broke
    symptom: str | None = None
    expected: str | None = None
    actual: str | None = None
    gate: str | None = None
    ordinal: int | None = None
    counted: int | None = None
    near_misses: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()
    tiers: tuple[str, ...] = ()
    url: str | None = None
    explanation: str | None = None  # a model's, on request
    suggestions: tuple[str, ...] = ()  # whole steps that could stand in its place, each tried against the page
    server_log: tuple[str, ...] = ()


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
    url: str | None = None  # where it starts
    attempts: int = 1
    rca_file: str | None = None  # these four are relative to the results folder
    screenshot: str | None = None
    trace: str | None = None
    snapshot: str | None = None
    llm_tokens: int = 0
    number: int = 0  # its place in the whole suite, of which a shard runs a part
    row_id: str | None = None  # a keyed digest of its data row, by which a later run finds the row again
    more_failures: tuple[Rca, ...] = ()  # with --keep-going
    skipped_for: str | None = None  # the test that it needs, and that was not green
    known_failure: str | None = None  # what its spec says of it
    history: str = ""  # "p" or "f" for each of its last runs, ending with this one
    trend: Trend | None = None

    @property
    def attachments(self) -> list[str]:
        """The files that cannot be made again from the results."""
        taken = (step.screenshot for step in self.steps)
        return [name for name in (self.screenshot, self.trace, self.snapshot, *taken) if name]

    def retried(self, again: TestResult, has_passed: bool) -> TestResult:
        """The first failure is the one to explain: later attempts run on whatever it left behind."""
        return replace(
            self,
            verdict=Verdict.FLAKY if has_passed else self.verdict,
            attempts=self.attempts + again.attempts,
            duration_ms=self.duration_ms + again.duration_ms,
            llm_calls=self.llm_calls + again.llm_calls,
            llm_tokens=self.llm_tokens + again.llm_tokens,
        )


@dataclass(frozen=True, slots=True)
class Run:
    tests: tuple[TestResult, ...]
    started: str = ""
    duration_ms: int = 0
    warnings: tuple[str, ...] = ()
    interrupted_by: int | None = None  # a signal's number
    allow_unverified: bool = False
    fail_on_heal: bool = False
    shard: tuple[int, int] | None = None
    suite: str = ""  # a digest of the whole suite's test names, the same in each of its shards
    schema: int = SCHEMA

    @property
    def exit_status(self) -> int:
        if self.interrupted_by:
            return 128 + self.interrupted_by
        return exit_status((test.verdict for test in self.tests), self.allow_unverified, self.fail_on_heal)


UNFINISHED = "The run has not finished."
_STATUSES = {Verdict.FAIL: 1, Verdict.INVALID: 2, Verdict.UNVERIFIED: 2, Verdict.BLOCKED: 3}


def exit_status(verdicts: Iterable[Verdict], allow_unverified: bool = False, fail_on_heal: bool = False) -> int:
    verdicts = (Verdict.FAIL if fail_on_heal and verdict is Verdict.HEALED else verdict for verdict in verdicts)
    counted = (verdict for verdict in verdicts if not (allow_unverified and verdict is Verdict.UNVERIFIED))
    return min((_STATUSES[verdict] for verdict in counted if verdict in _STATUSES), default=0)
