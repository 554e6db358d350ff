"""Live progress and the summary. Plain lines when the output is not a terminal."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from pacts.model.plan import Spec
from pacts.model.results import Run, Status, StepResult, TestResult, Verdict

_COLOURS = {
    Verdict.PASS: "green",
    Verdict.HEALED: "cyan",
    Verdict.FLAKY: "yellow",
    Verdict.SKIPPED: "dim",
    Verdict.FAIL: "red",
    Verdict.INVALID: "magenta",
    Verdict.UNVERIFIED: "yellow",
    Verdict.BLOCKED: "magenta",
}


def harmless(text: str) -> str:
    """Text from a page or a spec must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", text)


class ConsoleReport:
    def __init__(self, total: int = 0) -> None:
        self._console = Console(highlight=False, soft_wrap=True)
        self._total, self._done = total, 0
        self._running: dict[int, Spinner] = {}

    def say(self, *parts: str | tuple[str, str]) -> None:
        self._console.print(
            Text.assemble(
                *(harmless(part) if isinstance(part, str) else (harmless(part[0]), part[1]) for part in parts)
            )
        )

    @contextmanager
    def live(self) -> Iterator[None]:
        if not self._console.is_terminal:
            yield
            return
        with Live(console=self._console, get_renderable=self._status, transient=True, refresh_per_second=8):
            yield

    def _status(self) -> Group:
        return Group(*list(self._running.values()), Text(f"{self._done} of {self._total} done", "dim"))

    def started(self, spec: Spec) -> None:
        self._running[id(spec)] = Spinner("dots", Text(harmless(spec.name)))

    def stepped(self, spec: Spec, step: StepResult) -> None:
        self._running[id(spec)].update(
            text=Text.assemble(harmless(spec.name), (f"  {harmless(step.text)[:70]}", "dim"))
        )

    def finished(self, spec: Spec, result: TestResult) -> None:
        del self._running[id(spec)]
        self._done += 1
        self.say(
            (f"{result.verdict.upper():<11}", f"bold {_COLOURS[result.verdict]}"),
            result.name,
            (f"  {result.duration_ms / 1000:.1f} s", "dim"),
        )
        for step in (step for step in result.steps if step.status is Status.HEALED):
            last = step.heal_rounds[-1]
            self.say((f"{'':11}line {step.line}: {step.text} → {last.found or last.tried[-1]}", "dim"))

    def summary(self, run: Run) -> None:
        for test in run.tests:
            if test.rca:
                self._failure(test)
        for warning in run.warnings:
            self.say(("\nWarning: ", "bold yellow"), warning)
        counts = Counter(test.verdict for test in run.tests)
        parts = [
            (f"{counts[verdict]} {verdict}  ", f"bold {_COLOURS[verdict]}") for verdict in Verdict if counts[verdict]
        ]
        self.say("\n", *parts, (f"in {run.duration_ms / 1000:.1f} s", "dim"))

    def _failure(self, test: TestResult) -> None:
        assert test.rca
        step = next(
            (step.text for step in test.steps if step.line == test.rca.line and step.status is not Status.PASS),
            test.name,
        )
        self.say("\n", (f"{test.file}:{test.rca.line}", "bold"), f"  {step}")
        self.say("  ", (test.rca.category, _COLOURS[test.verdict]), f"  {test.rca.summary}")
        if test.rca.next_step:
            self.say(("  Try: ", "bold"), test.rca.next_step)
