"""Tries a step against a saved snapshot, with no browser. That is how a miss is reported, and how it is mended."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from pacts.actions.context import ActionContext, Notes
from pacts.actions.probes import probe
from pacts.agents.step_splitting import has_parts_to_try
from pacts.discovery import tiers
from pacts.discovery.decide import decide, quoted
from pacts.discovery.finder import Finder
from pacts.discovery.query import look
from pacts.discovery.query.listing import listings
from pacts.domain.checks import Check
from pacts.domain.deadline import Deadline
from pacts.domain.element import Element, Found, Sighting
from pacts.domain.listing import Listing
from pacts.domain.plan import OF_THE_BROWSER, Action, Line, Verb
from pacts.domain.problem import Problem, UsageError
from pacts.domain.record_checks import Records, TableIs
from pacts.domain.target import Reading, Target
from pacts.domain.timeline import Message, PageText
from pacts.language.lines import not_understood
from pacts.language.refusals import NotUnderstoodError
from pacts.language.sentence import Sentence
from pacts.page.messages import remarks_in
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.snapshot import Snapshot
from pacts.page.words import one_line
from pacts.ports import Count, LivePage

LARGEST_FILE = 200_000_000


class Answer(NamedTuple):
    is_right: bool  # the element is found, or the check holds
    lines: tuple[str, ...]
    problem: Problem | None = None


def load(file: Path) -> tuple[Page, str]:
    """The page, and the step that failed on it."""
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise UsageError(f"{file} is larger than {LARGEST_FILE // 1_000_000} MB, so it is no snapshot.")
        snapshot, step = Snapshot.loaded(file.read_bytes())
        return Page(snapshot), step
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise UsageError(f"{file} cannot be replayed: {error}.") from None
    except (LookupError, TypeError, AttributeError) as error:
        raise UsageError(f"{file} is damaged: {type(error).__name__}: {error}.") from None


def resolve(page: Page, target: Target) -> Found | Problem:
    """By the words alone: a snapshot has no memory and no pixels."""
    sighting, _ = look.look(page, target.readings)
    return decide(target, tiers.propose(tiers.Query(sighting.elements)), sighting)


class _Still:
    """As much of a browser as a check reads, for a page that will never change."""

    status, tab_count, dialog, unanswered_alert, acted_ago = 200, 1, None, False, math.inf
    recent = events = ()
    has_touch = True  # so nothing is hovered over

    def __init__(self, page: Page) -> None:
        self._page, self.url = page, page.document.facts["url"]

    async def title(self) -> str:
        return str(self._page.document.facts["title"])

    async def look(self, readings: Sequence[Reading]) -> Sighting:
        return look.look(self._page, readings)[0]

    async def count(self, readings: Sequence[Reading]) -> Count:
        return look.count(self._page, readings)

    async def listings(self, records: Records, with_cells: bool = False) -> list[Listing]:
        return listings(self._page, records, with_cells)

    async def sampled_listings(self, records: Records, words: str) -> None:
        return None

    def as_found(self, element: Element) -> Node | None:
        return self._page.node(element.id)

    async def text(self, about: str = "") -> PageText:
        return self._page.text

    async def messages(self) -> list[Message]:
        return self._page.messages

    async def remarks(self, about: str) -> list[Message]:
        return remarks_in(self._page.root)

    async def drawn_text(self) -> str:
        return ""


async def _judged(page: Page, check: Check) -> Answer:
    """By the very code that judges a live page."""
    still: Any = _Still(page)
    live, deadline = LivePage(still, still, still, still, still, still), Deadline(0)
    context = ActionContext(check, live, Finder(live, deadline), deadline, Notes(Path(), None, None, still, still))
    outcome = await probe(context, check)
    if isinstance(outcome, Problem):
        return Answer(False, (outcome.summary,), outcome)
    if context.unproved:
        return Answer(False, (context.unproved,))
    return Answer(True, (f"It holds. Saw: {one_line(context.notes.saw, 200)}",))


def _answer(page: Page, action: Action) -> Answer:
    if (
        action.verb in (*OF_THE_BROWSER, Verb.CHECK_CHANGE, Verb.CHECK_PICTURES)
        or action.in_mail
        or (isinstance(action, TableIs) and not action.target)
    ):
        return Answer(False, ("A snapshot is one page at one moment, and this is about more than that.",))
    if isinstance(action, Check):
        # Not in this thread, where a caller may have a loop of its own running.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, _judged(page, action)).result()
    if not action.target:
        return Answer(True, ("It names no element.",))
    outcome = resolve(page, action.target)
    if isinstance(outcome, Problem):
        return Answer(False, (outcome.summary, *(f"  Near: {reason}" for reason in outcome.refused)), outcome)
    held = (f'  It holds "{one_line(outcome.element.value, 200)}".',) if action.only_reads else ()
    return Answer(True, (f"{quoted(action.target)} is the {outcome.element} ({outcome.strategy}).", *held))


def _answers(page: Page, actions: Sequence[Action]) -> Iterator[Answer]:
    for action in actions:
        answer = _answer(page, action)
        yield from (
            _answers(page, action.parts) if answer.problem and has_parts_to_try(action, answer.problem) else [answer]
        )


def replay(page: Page, step: str) -> Iterator[Answer]:
    """For each action of the step."""
    try:
        actions = Sentence(step).actions()
    except NotUnderstoodError as error:
        raise UsageError(not_understood(Line(1, step), error).message) from None
    return _answers(page, actions)
