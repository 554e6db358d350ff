"""Looks for a target until it is found, the page has gone quiet, or the step's time is up."""

from __future__ import annotations

from collections.abc import Callable

from pacts.discovery.decide import decide
from pacts.discovery.tiers import propose
from pacts.model.deadline import Deadline
from pacts.model.element import Element, Found
from pacts.model.problem import Category, Problem, Stopped
from pacts.model.target import Target
from pacts.ports import Page

# How long to wait for the page before looking again regardless.
GLANCE_SECONDS = 0.15
_ABSENT = (Category.MISSING, Category.OUT_OF_RANGE)


def _any(_: Element) -> bool:
    return True


class Finder:
    def __init__(self, page: Page, deadline: Deadline) -> None:
        self._page, self._deadline = page, deadline

    async def once(self, target: Target, among: Callable[[Element], bool] = _any) -> Found | Problem:
        sighting = await self._page.eyes.look(target.readings)
        return decide(target, propose(filter(among, sighting.elements)), sighting)

    async def find(
        self, target: Target, among: Callable[[Element], bool] = _any, until_quiet: bool = False
    ) -> Found | Problem:
        """A sure match is taken at once. Any other must still be the best when the page is quiet."""
        eyes, deadline = self._page.eyes, self._deadline
        calm, explored, request = False, False, ""
        while True:
            outcome = await self.once(target, among)
            if isinstance(outcome, Found) and (outcome.sure or calm):
                return outcome
            if calm and isinstance(outcome, Problem):
                if not explored and await self._explore(target, among, outcome):
                    explored = True
                    continue
                explored = True
                if until_quiet:
                    return outcome
                await eyes.changed(min(GLANCE_SECONDS, deadline.remaining))
            if deadline.expired and (request or isinstance(outcome, Problem)):
                return outcome if isinstance(outcome, Problem) else still_waiting(request)
            quiet = await eyes.settle("deep", GLANCE_SECONDS)
            calm, request = quiet.calm or not (deadline.patience or quiet.request), quiet.request

    async def _explore(self, target: Target, among: Callable[[Element], bool], problem: Problem) -> bool:
        """Look around as a person would, changing nothing: point at a row for its buttons, page through a long list."""
        hands, eyes = self._page.hands, self._page.eyes
        if problem.category is Category.HIDDEN and len(problem.elements) == 1:
            if holder := await eyes.hover_holder(problem.elements[0]):
                try:
                    await hands.hover(holder)
                except Stopped as stop:
                    if not stop.problem.untouched:
                        raise
                await eyes.settle("deep", self._deadline.patience)
            return holder is not None
        # Rows that scroll out of a list would shift what an ordinal counts.
        restart = problem.category is Category.MISSING and not target.likeliest.ordinal
        more = restart
        while more and not self._deadline.expired:
            more, restart = await hands.sweep(restart), False
            await eyes.settle("light", self._deadline.remaining)
            outcome = await self.once(target, among)
            if isinstance(outcome, Found) or outcome.category not in _ABSENT:
                return True
        return False


def still_waiting(request: str) -> Problem:
    return Problem(
        Category.REQUEST_FAILED, f"{request} had no answer when the step's time was up, so the page may be out of date."
    )
