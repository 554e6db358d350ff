"""Tries a model's locators on the live page. The first that is visible, unique and not vetoed by `decide` wins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pacts.discovery import recalling
from pacts.discovery.decide import decide
from pacts.domain.advice import BY_MODEL
from pacts.domain.element import Candidate, Element, Found, Sighting, Strategy
from pacts.domain.memory import Fingerprint, Memory
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Reading, Target
from pacts.ports import LivePage

MODEL_CONFIDENCE = 0.5


@dataclass(frozen=True, slots=True)
class Adopted:
    memory: Memory
    why: str


async def verify(
    page: LivePage, target: Target, known: recalling.Known, selectors: Sequence[str]
) -> tuple[Adopted | None, list[str]]:
    """The winner, if any, and why each locator before it was refused."""
    reading = known.reading_in(target) if known.memory.evidence else target.likeliest
    if not reading:
        return None, []
    surveyed, refused = await recalling.survey(page, reading), []
    memory = known.memory if known.memory.evidence else Memory(evidence=Fingerprint(reading.name or ""))
    terms = replace(known.terms(page, reading, surveyed), memory=memory, suggested=True)
    for selector in selectors:
        element = await _the_one(page, selector, surveyed)
        if isinstance(element, str):
            refused.append(f"{selector} {element}")
            continue
        pool = [Candidate(element, Strategy.MODEL, MODEL_CONFIDENCE)]
        outcome = decide(Target(target.text, (reading,)), pool, Sighting(), terms)
        if isinstance(outcome, Found) and (seen := await recalling.remember(page, outcome)):
            why = ", ".join(filter(None, (BY_MODEL, outcome.recalled)))
            return Adopted(replace(seen, learned=True), why), refused
        refused += outcome.refused if isinstance(outcome, Problem) else ()
    return None, list(dict.fromkeys(refused))


async def _the_one(page: LivePage, selector: str, surveyed: Sequence[Element]) -> Element | str:
    try:
        sighting = await page.reader.look([Reading(selector=selector)])
    except Stopped as stop:
        if stop.problem.category is not Category.SPEC:
            raise
        return "is not a valid selector"
    shown = {element.id for element in sighting.elements if element.visible}
    if len(shown) != 1:
        return f"finds {len(shown)} visible elements"
    fitting = (element for element in surveyed if element.id in shown)
    return next(fitting, "is outside the step's scope, or no control for this action")
