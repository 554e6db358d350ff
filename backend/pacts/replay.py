"""Tries a step against a saved snapshot, with no browser. That is how a miss is reported, and how it is mended."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from pacts.agents.step_splitting import has_parts_to_try
from pacts.agents.still_page import is_beyond_one_page, judged
from pacts.discovery.decide import quoted
from pacts.domain.checks import Check
from pacts.domain.plan import Action, Line
from pacts.domain.problem import Problem, UsageError
from pacts.language.lines import not_understood
from pacts.language.refusals import NotUnderstoodError
from pacts.language.sentence import Sentence
from pacts.page.model import Page
from pacts.page.snapshot import Snapshot
from pacts.page.words import one_line
from pacts.wording.resolving import resolve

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


async def _judged(page: Page, check: Check) -> Answer:
    outcome = await judged(page, check)
    if isinstance(outcome, Problem):
        return Answer(False, (outcome.summary,), outcome)
    if outcome.unproved:
        return Answer(False, (outcome.unproved,))
    return Answer(True, (f"It holds. Saw: {one_line(outcome.notes.saw, 200)}",))


def _answer(page: Page, action: Action) -> Answer:
    if is_beyond_one_page(action):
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
