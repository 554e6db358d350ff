"""What flows through the graph, and what stands beside it."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypedDict, cast

from pacts.actions.context import Notes
from pacts.agents.confirming import Confirmations
from pacts.discovery.finder import Finder, Own
from pacts.discovery.meaning import Lexicon
from pacts.discovery.recalling import Known
from pacts.domain.deadline import Deadline
from pacts.domain.element import Found
from pacts.domain.memory import Memory, Observation
from pacts.domain.plan import Action, Plan, Spec, SpecError, Step
from pacts.domain.problem import Problem
from pacts.domain.results import HealRound, Rca, StepResult, Verdict
from pacts.domain.variables import VARIABLE
from pacts.ports import Adviser, ExternalSteps, LivePage, Logins, Memories, Rewrites, ServerLog, Teacher, TextReader


class State(TypedDict, total=False):
    """Plain data only."""

    spec: Spec
    plan: Plan
    cursor: int
    since: int  # steps before this one were run, and judged, earlier on the same page
    action: Action  # the current step's, with its variables filled in
    found: Found | None
    problem: Problem | None
    rounds: tuple[HealRound, ...]  # of the current step
    leads: tuple[str, ...]  # what the Healer has tried for it
    page: str  # the pattern and the name under which its element is remembered
    name: str
    memory: Memory | None
    repairing: bool  # the Healer has found the element by its evidence
    observations: tuple[Observation, ...]
    exhausted: bool  # the Healer has nothing more, so the step just waits out its time
    results: tuple[StepResult, ...]
    unproved: tuple[SpecError, ...]  # checks that could not have failed
    verdict: Verdict
    rca: Rca | None
    more_failures: tuple[Rca, ...]
    screenshot: bytes | None
    snapshot: str | None  # as it is saved


@dataclass(slots=True)
class Session:
    """One test's live things."""

    page: LivePage
    notes: Notes
    variables: Mapping[str, str]
    timeout: float
    max_heal_rounds: int
    memories: Memories
    lexicon: Lexicon
    ocr: TextReader
    rewrites: Rewrites
    logins: Logins
    external: ExternalSteps
    adviser: Adviser | None = None
    explains: bool = False
    slow_mo: float = 0
    on_step: Callable[[StepResult], None] = lambda _: None
    teacher: Teacher | None = None
    sends_pictures: bool = False
    keeps_going: bool = False
    pictures_actions: bool = False
    server_log: ServerLog | None = None
    deadline: Deadline = field(default_factory=lambda: Deadline(0))
    stopwatch: Deadline = field(default_factory=lambda: Deadline(0))
    step: Step | None = None  # the one in hand
    start_page: str = ""  # while it is yet to be opened
    pictures: dict[int, bytes] = field(default_factory=dict)  # that steps have taken, by their place in the plan
    before_actions: dict[int, bytes] = field(default_factory=dict)  # pictures that are kept only if the test fails
    log_marks: dict[int, int] = field(default_factory=dict)  # how long the server's log was as each step began
    helped: list[Observation] = field(default_factory=list)
    confirmations: Confirmations = field(default_factory=Confirmations)

    @property
    def values(self) -> Mapping[str, str]:
        return ChainMap(self.notes.remembered, cast(dict[str, str], self.variables))

    def values_in(self, steps: Iterable[str]) -> dict[str, str]:
        """Those of the variables that these steps use."""
        return {name: self.values[name] for step in steps for name in VARIABLE.findall(step) if name in self.values}

    def known(self, state: State) -> Known | None:
        memory = state["memory"]
        return Known(memory, self.lexicon, self.memories.rejected(state["page"], state["name"])) if memory else None

    def finder(self, state: State) -> Finder:
        known, target = self.known(state), state["action"].target
        own = Own(target.text, known, state["repairing"]) if known and target else None
        return Finder(self.page, self.deadline, self.ocr, own)
