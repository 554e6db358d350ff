"""Looks for a target until it is found, the page has gone quiet, or the step's time is up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from pacts.discovery import paint, recalling
from pacts.discovery.decide import decide
from pacts.discovery.meaning import same_deeds
from pacts.discovery.query.look import look
from pacts.discovery.tiers import Query, propose
from pacts.domain.deadline import Deadline
from pacts.domain.element import Element, Fit, Found, Grade, Sighting
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Target, Want
from pacts.page.model import Page
from pacts.ports import LivePage, TextReader

# How long to wait for the page before looking again regardless.
GLANCE_SECONDS = 0.15
_ABSENT = (Category.MISSING, Category.OUT_OF_RANGE)


def any_element(_: Element) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Own:
    """The step's own target, which alone has a memory; an option or a drop place has none."""

    text: str
    known: recalling.Known
    repairing: bool

    @property
    def is_painted(self) -> bool:
        return self.known.memory.evidence is not None and self.known.memory.evidence.role == "painted"


class Finder:
    def __init__(
        self, page: LivePage, deadline: Deadline, ocr: TextReader | None = None, own: Own | None = None
    ) -> None:
        self._page, self._deadline, self._ocr, self._own = page, deadline, ocr, own

    async def once(self, target: Target, among: Callable[[Element], bool] = any_element) -> Found | Problem:
        """The words first. Only what they cannot find goes on to memory."""
        sighting = await self._page.reader.look(target.readings)
        own = self._own if self._own and self._own.text == target.text else None
        if own and (pin := await recalling.pinned(self._page, target, own.known, sighting)):
            return pin
        elements = [
            element for element in sighting.elements if among(element) and not (own and own.known.doubts(element))
        ]
        outcome = decide(target, propose(Query(elements)), sighting)
        is_absent = (
            outcome.category in (Category.MISSING, Category.HIDDEN)
            if isinstance(outcome, Problem)
            else outcome.element.fit is Fit.INERT
        )
        if own and is_absent and (own.repairing or own.known.memory.learned or own.is_painted):
            recalled = await recalling.recall(self._page, target, own.known, not own.repairing, self._ocr)
            return recalled if isinstance(recalled, Found) else outcome
        return outcome

    async def find(
        self, target: Target, among: Callable[[Element], bool] = any_element, until_quiet: bool = False
    ) -> Found | Problem:
        """A sure match is taken at once. Any other must still be the best when the page is quiet."""
        reader, deadline = self._page.reader, self._deadline
        calm, explored, request = False, False, ""
        while True:
            outcome = await self.once(target, among)
            is_sure = isinstance(outcome, Found) and outcome.sure
            if calm and not is_sure and deadline.patience and self._is_loading():
                calm = False
                await reader.changed(GLANCE_SECONDS)
            if isinstance(outcome, Found) and (is_sure or calm):
                return outcome
            if calm and isinstance(outcome, Problem):
                if not explored and await self._explore(target, among, outcome):
                    explored = True
                    continue
                if not explored and outcome.category is Category.MISSING and among is any_element:
                    outcome = await self._in_paint(target, outcome)
                explored = True
                if (
                    until_quiet
                    or isinstance(outcome, Found)
                    or (outcome.category is Category.AMBIGUOUS and outcome.elements[0].spot)
                ):
                    return outcome
                await reader.changed(min(GLANCE_SECONDS, deadline.remaining))
            if deadline.expired and (request or isinstance(outcome, Problem)):
                return outcome if isinstance(outcome, Problem) else still_waiting(request)
            quiet = await reader.settle("deep", GLANCE_SECONDS)
            calm, request = quiet.calm or not (deadline.patience or quiet.request), quiet.request

    async def synonym(self, target: Target) -> Element | None:
        """A control that has the target's name in other words: "Log in" for the sign in link."""
        reading = target.likeliest
        if not (reading.name and reading.name.islower() and reading.kind in ("button", "link")):
            return None
        others = [replace(reading, name=name) for name in same_deeds(reading.name)]
        seen = (await self._page.reader.look(others)).elements if others else ()
        return next((each for each in seen if each.visible and each.grade >= Grade.DECORATED), None)

    def sees(self, page: Page, target: Target) -> bool:
        """Whether a page that was read earlier shows it, as more than a control or a word."""
        seen = look(page, target.readings)[0].elements
        return any(each.visible and each.fit > Fit.INERT and each.role not in ("button", "link") for each in seen)

    def _is_loading(self) -> bool:
        return any(mark.stands_in for mark in self._page.reader.loading_marks(only_brought=True))

    async def _in_paint(self, target: Target, missing: Problem) -> Found | Problem:
        if not self._ocr or target.readings[0].want is not Want.CLICK or not self._ocr.available:
            return missing
        painted = await paint.read_words(self._page, self._ocr, target)
        outcome = decide(target, propose(Query(painted)), Sighting()) if painted else missing
        return replace(outcome, sure=True) if isinstance(outcome, Found) else outcome

    async def painted_text(self) -> str:
        """What the page's canvases show."""
        if not self._ocr or not self._ocr.available:
            return ""
        images = [await self._page.screenshots.shoot(surface) for surface in await self._page.screenshots.surfaces(())]
        return "\n".join([word.text for image in images if image for word in await self._ocr.read(image)])

    async def _explore(self, target: Target, among: Callable[[Element], bool], problem: Problem) -> bool:
        """Look around as a person would, changing nothing: point at a row for its buttons, page through a long list."""
        page_input, reader = self._page.input, self._page.reader
        if problem.category is Category.HIDDEN and len(problem.elements) == 1 and not self._page.window.has_touch:
            if holder := await reader.hover_holder(problem.elements[0]):
                try:
                    await page_input.hover(holder)
                except Stopped as stop:
                    if not stop.problem.untouched:
                        raise
                await reader.settle("deep", self._deadline.patience)
            return holder is not None
        if problem.category is Category.MISSING and await reader.enter_closed_roots():
            return True
        # Rows that scroll out of a list would shift what an ordinal counts.
        restart = problem.category is Category.MISSING and not target.likeliest.ordinal
        more = restart
        while more and not self._deadline.expired:
            more, restart = await page_input.sweep(restart), False
            await reader.settle("light", self._deadline.remaining)
            outcome = await self.once(target, among)
            if isinstance(outcome, Found) or outcome.category not in _ABSENT:
                return True
        return False


def still_waiting(request: str) -> Problem:
    return Problem(
        Category.REQUEST_FAILED, f"{request} had no answer when the step's time was up, so the page may be out of date."
    )
