"""Runs a test only if those that it needs were green, and hands it what they remembered."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from pacts.domain.results import StepResult, TestResult, Verdict
from pacts.runner.resources import RunResources
from pacts.runner.selection import Selection
from pacts.runner.single_test import run_one, skipped


class Chains:
    def __init__(self, resources: RunResources, selection: Selection) -> None:
        self._resources, self._selection = resources, selection
        self.results: dict[int, TestResult] = {}
        self._remembered: dict[int, dict[str, str]] = {}

    def handed_to(self, number: int) -> dict[str, str]:
        needed = (self._remembered.get(each, {}) for each in self._selection.needs.get(number, ()))
        return {name: value for remembered in needed for name, value in remembered.items()}

    def unmet(self, number: int) -> TestResult | None:
        """The first test that it needs, however indirectly, and that was not green."""
        good = (Verdict.PASS, Verdict.HEALED, Verdict.FLAKY)
        allowed = (*good, Verdict.UNVERIFIED) if self._resources.settings.allow_unverified else good
        needed = (self.results[each] for each in self._selection.needed_by(number) if each in self.results)
        return next((each for each in needed if each.verdict not in allowed), None)

    async def run(self, number: int, on_step: Callable[[StepResult], None] = lambda _: None) -> TestResult:
        spec = self._selection.specs[number]
        if (unmet := self.unmet(number)) and not self._resources.cannot_start(spec):
            result = replace(skipped(number, spec), skipped_for=unmet.name)
        else:
            remembered = self._remembered[number] = self.handed_to(number)
            result = await run_one(self._resources, number, spec, on_step, remembered)
        self.results[number] = result
        return result
