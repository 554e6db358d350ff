"""Finds the plainest words that Discovery itself resolves to an element."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pacts.discovery import tiers
from pacts.discovery.decide import decide
from pacts.discovery.query import look
from pacts.discovery.query.look import Finding
from pacts.discovery.query.press import press_on
from pacts.domain.element import Found
from pacts.domain.plan import Action
from pacts.domain.problem import Problem
from pacts.domain.target import Target
from pacts.domain.variables import substitute
from pacts.page.controls import effect_of
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.pointed import meant_by, subject_at
from pacts.page.roles import control_of
from pacts.ports import PageReader
from pacts.wording.forms import Gap
from pacts.wording.names import by_selector, wordings

Reader = Callable[[str], Action | None]  # the action that a sentence comes to, with these words for its element


def resolve(page: Page, target: Target) -> Found | Problem:
    """By the words alone: a snapshot has no memory and no pixels."""
    return _resolved(page, target)[0]


def _resolved(page: Page, target: Target) -> tuple[Found | Problem, list[Finding]]:
    sighting, findings = look.look(page, target.readings)
    return decide(target, tiers.propose(tiers.Query(sighting.elements)), sighting), findings


def reaches(finding: Finding, meant: Node, hit: Node) -> bool:
    """Whether acting on what a step's words found is acting on what is meant. `hit` is the part that was pointed at."""
    node = finding.match.node
    if node is meant or (effect_of(meant) and effect_of(meant) == effect_of(node)):
        return True
    is_taken = any(at.id in press_on(finding).thieves for at in hit.lineage)
    return not control_of(meant) and node.holds(hit) and not is_taken


def leads_to(page: Page, target: Target, hit: Node) -> bool:
    found, findings = _resolved(page, target)
    if not isinstance(found, Found) or found.reading.guess:
        return False
    finding = next(each for each in findings if each.match.node.key == found.element.id)
    return reaches(finding, meant_by(hit), hit)


def words_for(page: Page, hit: Node, read: Reader) -> str | None:
    subject = subject_at(hit, {})
    for words in dict.fromkeys(wordings(subject, subject.names)):
        if (action := read(words)) and action.target and leads_to(page, action.target, hit):
            return words
    return None


async def words_or_selector(reader: PageReader, page: Page, hit: Node, read: Reader) -> str | None:
    return words_for(page, hit, read) or await _selector_for(reader, hit, read)


async def _selector_for(reader: PageReader, hit: Node, read: Reader) -> str | None:
    """It serves for what no words can single out. Only the live page can give one, and try it."""
    element = reader.element_for(meant_by(hit))
    seen = await reader.fingerprint(element, with_neighbours=False)
    if not seen or not (action := read(words := by_selector(seen.path))) or not action.target:
        return None
    sighting = await reader.look(action.target.readings)
    found = decide(action.target, tiers.propose(tiers.Query(sighting.elements)), sighting)
    return words if isinstance(found, Found) and found.element.id == element.id and found.element.suits else None


@dataclass(frozen=True, slots=True)
class Reworded:
    """A step with other words for its element."""

    words: str
    text: str
    action: Action
    is_whole_line: bool


def _filled(gap: Gap, values: Mapping[str, str], words: str) -> Action | None:
    return substitute(gap.action(_with_variables(words, values)), values)


def _with_variables(words: str, values: Mapping[str, str]) -> str:
    """What came from a variable stays one, so that the step serves the next run too."""
    for name, value in values.items():
        words = re.sub(r'"[^"]*"', partial(_within_quotes, name, value), words) if value.strip() else words
    return words


def _within_quotes(name: str, value: str, quote: re.Match[str]) -> str:
    return re.sub(rf"(?<![\w{{]){re.escape(value)}(?![\w}}])", lambda _: f"${{{name}}}", quote[0])


def _said(gap: Gap, words: str | None, values: Mapping[str, str]) -> Reworded | None:
    words = words and _with_variables(words, values)
    action = gap.action(words) if words else None
    return Reworded(words, gap.said(words), action, gap.is_whole_line) if words and action else None


def reworded(page: Page, hit: Node, gaps: Sequence[Gap], values: Mapping[str, str]) -> Reworded | None:
    """`values` has the variables that the new words may use."""
    found = (_said(gap, words_for(page, hit, partial(_filled, gap, values)), values) for gap in gaps)
    return next(filter(None, found), None)


async def reworded_anyhow(
    reader: PageReader, page: Page, hit: Node, gaps: Sequence[Gap], values: Mapping[str, str]
) -> Reworded | None:
    if (new := reworded(page, hit, gaps, values)) or not gaps:
        return new
    return _said(gaps[0], await _selector_for(reader, hit, gaps[0].action), {})
