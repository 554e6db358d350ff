"""Live progress and the summary. Plain lines when the output is not a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rich.console import Console, Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from pacts.domain.results import Run, StepResult, TestResult, Verdict
from pacts.domain.secrets import Verbatim
from pacts.output import for_terminal, path_of
from pacts.report.findings import TRENDS, by_cause, failed_step, held_up, news, tally, what_to_try, whose, with_values

_COLOURS = {
    Verdict.PASS: "green",
    Verdict.HEALED: "cyan",
    Verdict.FLAKY: "yellow",
    Verdict.SKIPPED: "dim",
    Verdict.KNOWN_FAILURE: "yellow",
    Verdict.FAIL: "red",
    Verdict.INVALID: "magenta",
    Verdict.UNVERIFIED: "yellow",
    Verdict.BLOCKED: "magenta",
}
MOST_PLACES = 5
LAST_OF_THE_LOG = 3


class _Terminal(Console):
    def on_broken_pipe(self) -> None:
        """Nobody reads any more, as after `| head`. The run goes on."""
        self.quiet = True


class ConsoleReport:
    def __init__(self, total: int = 0, is_quiet: bool = False) -> None:
        self._console = _Terminal(highlight=False, soft_wrap=True, quiet=is_quiet)
        self._total, self._done = total, 0
        self._names: dict[int, str] = {}
        self._running: dict[int, Spinner] = {}

    def say(self, *parts: str | tuple[str, str]) -> None:
        styled = ((part, "") if isinstance(part, str) else part for part in parts)
        with suppress(OSError):  # a terminal that has hung up is no reason to lose the results
            self._console.print(Text.assemble(*((for_terminal(text), style) for text, style in styled)))

    @contextmanager
    def live(self) -> Iterator[None]:
        if self._console.quiet or not self._console.is_terminal:
            yield
            return
        shown = Live(console=self._console, get_renderable=self._status, transient=True, refresh_per_second=8)
        shown.start()
        try:
            yield
        finally:
            with suppress(OSError):
                shown.stop()

    def _status(self) -> Group:
        return Group(*list(self._running.values()), Text(f"{self._done} of {self._total} done", "dim"))

    def started(self, number: int, name: str) -> None:
        self._names[number] = for_terminal(name)
        self._running[number] = Spinner("dots", Text(self._names[number]))

    def stepped(self, number: int, step: StepResult) -> None:
        self._running[number].update(
            text=Text.assemble(self._names[number], (f"  {for_terminal(step.text)[:70]}", "dim"))
        )

    def ask(self, request: str) -> None:
        self.say((request, "bold yellow"))

    def finished(self, number: int, result: TestResult) -> None:
        del self._running[number], self._names[number]
        self._done += 1
        verdict = (Verbatim(f"{result.verdict.upper():<10} "), f"bold {_COLOURS[result.verdict]}")
        after = f'it needs "{result.skipped_for}"' if result.skipped_for else f"{result.duration_ms / 1000:.1f} s"
        self.say(verdict, result.name, (f"  {after}", "dim"))
        for step in result.steps:
            if step.source and step.source.startswith("rewritten") and not step.repair:
                self.say((f"{'':11}line {step.line}: {step.text} ({step.source})", "dim"))
            if step.repair:
                self.say((f"{'':11}line {step.line}: {step.repair.after} ({step.repair.why})", "dim"))

    def summary(self, run: Run, out: Path) -> None:
        for at, (trend, names) in enumerate(news(run).items()):
            more = f"; and {len(names) - MOST_PLACES} more" if names[MOST_PLACES:] else ""
            self.say("" if at else "\n", (f"{TRENDS[trend]}: ", "bold"), "; ".join(names[:MOST_PLACES]) + more)
        skipped = held_up(run)
        for tests in (tests for tests in by_cause(run) if tests[0].verdict is not Verdict.KNOWN_FAILURE):
            self.cause(tests)
            if count := sum(len(skipped.get(test.name, ())) for test in tests):
                self.say(("  Skipped because of it: ", "dim"), f"{count} test{'s' * (count > 1)}")
        for warning in run.warnings:
            self.say(("\nWarning: ", "bold yellow"), warning)
        counts = [
            (Verbatim(f"{count} {verdict}  "), f"bold {_COLOURS[verdict]}") for verdict, count in tally(run).items()
        ]
        calls, tokens = sum(test.llm_calls for test in run.tests), sum(test.llm_tokens for test in run.tests)
        paid = f", with {calls} model calls and {tokens} tokens" if calls else ""
        self.say("\n", *counts, (f"in {run.duration_ms / 1000:.1f} s{paid}", "dim"))
        self.say((path_of(f"Report: {out / 'report.html'}"), "dim"))

    def cause(self, tests: list[TestResult]) -> None:
        self.say()
        for test in tests[:MOST_PLACES]:
            step = failed_step(test)
            self.say(
                (path_of(f"{test.file}:{test.rca and test.rca.line}"), "bold"),
                f"  {with_values(step) if step else test.name}",
            )
        if len(tests) > MOST_PLACES:
            self.say(f"and {len(tests) - MOST_PLACES} more tests")
        if (step := failed_step(tests[0])) and step.source and not step.source.startswith("rewritten"):
            self.say(("  From: ", "dim"), f'"{step.written}", {step.source}')
        rca = tests[0].rca
        assert rca
        self.say("  ", (rca.category, _COLOURS[tests[0].verdict]), "  ", " ".join(rca.summary.split()))
        if rca.symptom:
            self.say(
                (f"  Arose at line {rca.cause_line}. Then: " if rca.cause_line else "  Then: ", "dim"),
                " ".join(rca.symptom.split()),
            )
        for line in rca.server_log[-LAST_OF_THE_LOG:]:
            self.say(("  Server: ", "dim"), line)
        for miss in rca.near_misses[:2]:
            self.say(("  Near miss: ", "dim"), miss)
        self.say(("  Whose to fix: ", "dim"), whose(rca))
        if rca.explanation:
            self.say(("  A model's explanation (not checked): ", "dim"), rca.explanation)
        for at, advice in enumerate(what_to_try(rca)):
            self.say(("   or: " if at else "  Try: ", "bold"), advice)
        for file, other in ((test.file, each) for test in tests[:MOST_PLACES] for each in test.more_failures):
            self.say((path_of(f"  Also {file}:{other.line}  "), "bold"), " ".join(other.summary.split()))
