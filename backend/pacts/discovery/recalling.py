"""Looks for an element by what is remembered of it, and takes the evidence for next time."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pacts.discovery import likeness, paint, tiers
from pacts.discovery.decide import decide
from pacts.discovery.identity import Recall, neighbour_key
from pacts.discovery.meaning import Lexicon, Relation, key_of
from pacts.domain.element import Element, Fit, Found, Grade, Sighting, Strategy
from pacts.domain.memory import Fingerprint, Memory
from pacts.domain.pages import page_pattern
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Reading, Target, Want
from pacts.ports import LivePage, TextReader

_REMEMBERED = (Want.CLICK, Want.FIELD, Want.CHOICE, Want.TOGGLE, Want.FILE, Want.EXPANDER, Want.OPTION, Want.ANY)


@dataclass(frozen=True, slots=True)
class Known:
    """What the page object holds for one step's element."""

    memory: Memory
    lexicon: Lexicon
    rejected: Collection[str] = ()

    def doubts(self, element: Element) -> bool:
        """A loose match under another label than last time may be a neighbour, so it must pass as a repair."""
        old = self.memory.evidence
        if (
            not old
            or element.grade > Grade.LOOSE
            or element.source in ("icon", "hook")
            or not (element.value or element.control)  # an icon's hidden name is often wordier than a label
            or neighbour_key(element.label) == neighbour_key(old.label)
        ):
            return False
        is_neighbour = neighbour_key(element.label) in map(neighbour_key, old.neighbours)
        return is_neighbour or self.lexicon.compare(old.label, element.label) not in (Relation.SAME, Relation.UNKNOWN)

    def terms(self, page: LivePage, reading: Reading, surveyed: Sequence[Element]) -> Recall:
        return Recall(
            self.memory,
            self.lexicon,
            surveyed,
            reading.name or "",
            rejected=self.rejected,
            is_scoped=bool(reading.scopes),
            is_of_any_record="{id}" in page_pattern(page.window.url),
        )

    def reading_in(self, target: Target) -> Reading | None:
        """The reading that found it before. Its scope still binds."""
        same = (
            r
            for r in target.readings
            if r.want == self.memory.want and tuple(scope.text for scope in r.scopes) == self.memory.scopes
        )
        return min(
            (reading for reading in same if not reading.ordinal),
            key=lambda reading: len(reading.name or "~" * 999),
            default=None,
        )


async def survey(page: LivePage, reading: Reading) -> list[Element]:
    return [
        replace(seen, print=likeness.cleaned(seen.print)) for seen in await page.reader.survey(reading) if seen.print
    ]


async def recall(
    page: LivePage, target: Target, known: Known, as_stored: bool, ocr: TextReader | None = None
) -> Found | Problem | None:
    """None where memory has nothing to say."""
    memory, reading = known.memory, known.reading_in(target)
    if not memory.evidence or not reading or page.window.status >= 400:
        return None
    only = Target(target.text, (reading,))
    surveyed = await survey(page, reading)
    terms = replace(known.terms(page, reading, surveyed), as_stored=as_stored)
    outcome = decide(only, tiers.propose(tiers.Query(surveyed, memory)), Sighting(), terms)
    is_painted = memory.evidence.role == "painted"
    if (
        isinstance(outcome, Problem)
        and outcome.category is Category.MISSING
        and memory.picture
        and not reading.scopes
        and (is_painted or not as_stored)
    ):
        spots = await paint.find_picture(page, memory.picture, memory.evidence.label)
        is_anchored = not spots
        if is_anchored and ocr and ocr.available:
            spots = await paint.find_by_anchor(page, ocr, memory.picture, memory.evidence.label)
        pictured = decide(only, tiers.propose(tiers.Query(spots)), Sighting())
        if isinstance(pictured, Found):
            strategy = Strategy.OCR if is_anchored or (is_painted and memory.evidence.worded) else Strategy.COORDINATES
            confidence = 0.70 if strategy is Strategy.OCR else 0.65 if pictured.element.where else 0.60
            return replace(pictured, sure=True, strategy=strategy, confidence=confidence, recalled="same pixels")
    return outcome


async def pinned(page: LivePage, target: Target, known: Known, by_words: Sighting) -> Found | None:
    """A person's own locator settles a tie and names the nameless. One that is broken or irrelevant is passed over."""
    if not known.memory.pin:
        return None
    likeliest = target.likeliest
    reading = Reading(
        selector=known.memory.pin.removeprefix("css=").removeprefix("xpath="),
        scopes=likeliest.scopes,
        want=likeliest.want,
        kind=likeliest.kind,
    )
    try:
        sighting = await page.reader.look([reading])
    except Stopped as stop:
        if stop.problem.category is not Category.SPEC:
            raise
        return None
    found = decide(Target(target.text, (reading,)), tiers.propose(tiers.Query(sighting.elements)), sighting)
    if not isinstance(found, Found):
        return None
    matches = {element.id for element in by_words.elements if element.visible and element.fit > Fit.INERT}
    relation = known.lexicon.compare(likeliest.name or "", found.element.label, bool(found.element.control))
    is_relevant = relation is Relation.SAME or (
        not matches and (relation is Relation.UNKNOWN or not key_of(found.element.label))
    )
    return found if found.element.id in matches or (is_relevant and found.element.suits) else None


def is_worth_remembering(found: Found) -> bool:
    def counts(reading: Reading) -> bool:
        return bool(reading.ordinal) or any(counts(inner) for scope in reading.scopes for inner in scope.readings)

    return found.reading.want in _REMEMBERED and not counts(found.reading) and found.element.source != "point"


async def remember(page: LivePage, found: Found, before: Fingerprint | None = None) -> Memory | None:
    element = found.element
    seen = await page.reader.fingerprint(element, with_neighbours=not before)
    if not seen:
        return None
    seen = likeness.cleaned(seen)
    if before:  # reading the neighbours is most of the cost, and an entry that has not changed keeps those it has
        if seen.essence != before.essence:
            return await remember(page, found)
        seen = replace(seen, neighbours=before.neighbours)
    if element.spot:
        seen = replace(
            seen,
            role="painted",
            label=element.label,
            worded=found.strategy is Strategy.OCR,
            id="",
            test_id="",
            classes=(),
            path="",
        )
    # A screenshot is slow, so only where the markup has nothing that a person would recognise.
    picture = (
        await page.screenshots.picture(element)
        if element.spot or not (seen.worded or seen.look or seen.control)
        else None
    )
    scopes = tuple(scope.text for scope in found.reading.scopes)
    return Memory(None, tiers.locators_for(seen, picture), seen, picture, found.reading.want, scopes)
