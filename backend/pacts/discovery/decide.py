"""The one place where an element is chosen. It judges the whole pool, because ambiguity belongs to the set."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from pacts.discovery import identity
from pacts.domain.element import Candidate, Control, Element, Fit, Found, Grade, Sighting
from pacts.domain.problem import Category, Problem
from pacts.domain.target import Reading, Target, Want

MOST_SHOWN = 5
_READ_ONLY = (Want.VALUE, Want.AREA, Want.SURROUNDINGS)


def decide(
    target: Target, pool: Sequence[Candidate], sighting: Sighting, recall: identity.Recall | None = None
) -> Found | Problem:
    """With `recall`, the pool came from memory, and is judged on identity instead of on the words."""
    if recall:
        return _from_memory(target, identity.judge(recall, pool))

    def reading_of(candidate: Candidate) -> Reading:
        return target.readings[candidate.element.reading]

    usable = [
        candidate
        for candidate in pool
        if candidate.element.visible and _can_use(candidate.element, reading_of(candidate))
    ]
    hidden = [
        candidate.element for candidate in pool if not candidate.element.visible and _is_strong(candidate.element)
    ]
    # Plain text is no stand-in for a control of that name that is there but hidden.
    if not usable or (hidden and all(c.element.fit is Fit.INERT and reading_of(c).want is Want.CLICK for c in usable)):
        return _absent(target, pool, hidden, sighting)
    best = _keep_best(usable, lambda candidate: _rank(candidate.element, reading_of(candidate)))
    reading = reading_of(best[0])
    for preference in _PREFERENCES:
        best = _keep_best(best, lambda candidate, prefer=preference: prefer(candidate.element, reading))  # type: ignore[misc]
    if len({_effect(candidate.element, reading) for candidate in best}) > 1:
        return _ambiguous(target, [candidate.element for candidate in best])
    chosen = best[0]
    sure = (
        _is_strong(chosen.element)
        and not reading.guess
        and not reading.ordinal
        and bool(reading.name or reading.selector or reading.scopes or not reading.kind)
    )
    return Found(chosen.element, reading, chosen.strategy, chosen.confidence, sure and not chosen.element.veiled)


def _from_memory(target: Target, judged: list[identity.Judged]) -> Found | Problem:
    accepted = [each for each in judged if each.accepted]
    accepted = [each for each in accepted if not each.candidate.element.veiled] or accepted
    refused = tuple(f"{each.candidate.element} {each.why}" for each in judged if not each.accepted)[:MOST_SHOWN]
    if not accepted:
        return Problem(Category.MISSING, f"Nothing on the page fits {quoted(target)}.", refused=refused, untouched=True)
    best = accepted[0]
    rivals = [each.candidate.element for each in accepted if identity.is_rival(best, each)]
    if len({element.effect or element.id for element in rivals}) > 1:
        return replace(
            _ambiguous(target, rivals),
            refused=tuple(f"{element} is as likely as another" for element in rivals[:MOST_SHOWN]),
        )
    chosen = best.candidate
    return Found(chosen.element, target.readings[0], chosen.strategy, chosen.confidence, True, best.why)


def _can_use(element: Element, reading: Reading) -> bool:
    return not (element.prose and reading.want in (Want.CLICK, Want.OPTION, Want.CHOICE))


def _is_strong(element: Element) -> bool:
    return element.grade >= Grade.PART and element.fit >= Fit.USABLE


def _rank(element: Element, reading: Reading) -> tuple[int, ...]:
    """What a person can use before what lies behind a dialog; a control before text; then the most literal reading."""
    # Text is not typed into a tick box, though it has the name of the field beside it.
    strong = _is_strong(element) and not (reading.kind == "field" and element.control is Control.CHECKBOX)
    whole = element.grade >= Grade.DECORATED or (element.role == "option" and reading.kind == "option")
    return (
        strong,
        not element.veiled,
        strong and not reading.guess,
        min(element.fit, Fit.USABLE) if strong else element.fit,
        -element.reading,
        strong and element.layered and reading.want in (Want.FIELD, Want.CLICK),  # what has just opened is waiting
        whole,
        element.fit,
    )


# Among equals, what a person's attention is on: the menu that just opened, the form that they are filling in.
_PREFERENCES: tuple[Callable[[Element, Reading], int], ...] = (
    lambda element, _: element.layered,
    lambda element, _: element.in_edited_form,
    # A line of links may pass for tabs, but not beside real ones.
    lambda element, reading: reading.kind == element.role == "tab",
    # Words that a person can read on a control outrank the hidden name of an icon.
    lambda element, reading: (
        reading.want is Want.CLICK
        and bool(reading.name)
        and not reading.ordinal
        and reading.kind != "icon"
        and bool(element.value.strip("×✕") or element.control)
    ),
    lambda element, reading: reading.want in (Want.FIELD, Want.CHOICE) and element.enabled and not element.readonly,
    # A calendar greys the days that it borrows from the next month. A greyed command may well be the one that is meant.
    lambda element, reading: reading.want is Want.CLICK and element.enabled and element.label.isdecimal(),
    # Beside "Admin", a link that says "admin" is someone's name.
    lambda element, reading: not (element.label.islower() and element.label.title() == reading.name),
    # "Name (optional)" is as much "Name" as another; but "Reviews" is meant before "Reviews (3)".
    lambda element, _: element.grade if element.control is Control.NONE else min(element.grade, Grade.DECORATED),
)


def _keep_best(candidates: list[Candidate], score: Callable[[Candidate], int | tuple[int, ...]]) -> list[Candidate]:
    scores = [score(candidate) for candidate in candidates]
    top = max(scores)
    return [candidate for candidate, own in zip(candidates, scores, strict=True) if own == top]


def _effect(element: Element, reading: Reading) -> str:
    if reading.want is Want.VALUE:
        return element.value
    if element.spot:
        return f"{element.id} {element.spot}"
    return element.effect if element.effect and reading.want not in _READ_ONLY else element.id


def _ambiguous(target: Target, elements: list[Element]) -> Problem:
    shown = "; ".join(map(str, elements[:MOST_SHOWN])) + ("; and more" if len(elements) > MOST_SHOWN else "")
    summary = f"More than one element fits {quoted(target)} equally well: {shown}."
    return Problem(Category.AMBIGUOUS, summary, gate="unique", elements=tuple(elements), untouched=True)


def _absent(target: Target, pool: Sequence[Candidate], hidden: list[Element], sighting: Sighting) -> Problem:
    if hidden:
        summary = f"{quoted(target)} is in the page, but a person cannot see it."
        return Problem(Category.HIDDEN, summary, gate="visible", elements=tuple(hidden), untouched=True)
    if sighting.counted is not None:
        summary = f"There is no {target.text}: the page has {sighting.counted}."
        return Problem(Category.OUT_OF_RANGE, summary, counted=sighting.counted, untouched=True)
    if sighting.missing_scope and target.likeliest.scopes:
        summary = f"{quoted(target)} was not found: the page has no {sighting.missing_scope}."
        return Problem(Category.MISSING, summary, gate="scoped", untouched=True)
    seen = tuple(candidate.element for candidate in pool if candidate.element.visible)
    return Problem(
        Category.MISSING,
        f"Nothing on the page fits {quoted(target)}.",
        elements=seen,
        refused=sighting.set_aside,
        untouched=True,
    )


def quoted(target: Target) -> str:
    return target.text if '"' in target.text else f'"{target.text}"'
