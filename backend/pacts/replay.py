"""Tries a step against a saved snapshot, with no browser. That is how a miss is reported, and how it is mended."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pacts.discovery import tiers
from pacts.discovery.decide import decide, quoted
from pacts.discovery.query import look
from pacts.domain.checks import CountIs
from pacts.domain.element import Found
from pacts.domain.matching import contains
from pacts.domain.plan import Action, Verb
from pacts.domain.problem import Problem, UsageError
from pacts.domain.target import Target
from pacts.language.refusals import NotUnderstoodError
from pacts.language.sentence import Sentence
from pacts.page.model import Page
from pacts.page.snapshot import Snapshot
from pacts.page.words import one_line

LARGEST_FILE = 200_000_000


class Answer(NamedTuple):
    is_found: bool
    lines: tuple[str, ...]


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


def _answer(page: Page, action: Action) -> Answer:
    target = action.target
    if not target:
        if action.verb is not Verb.CHECK_TEXT:
            return Answer(True, ("It names no element.",))
        is_shown = contains(page.text.text, action.value)
        return Answer(is_shown, (f'The page {"shows" if is_shown else "does not show"} "{action.value}".',))
    if isinstance(action, CountIs):
        sizes = look.count(page, target.readings).sizes
        return Answer(bool(sizes), (f"{quoted(target)} counts {' or '.join(map(str, sizes)) or 'nothing'}.",))
    outcome = resolve(page, target)
    if isinstance(outcome, Problem):
        return Answer(False, (outcome.summary, *(f"  Near: {reason}" for reason in outcome.refused)))
    held = (f'  It holds "{one_line(outcome.element.value, 200)}".',) if action.only_reads else ()
    return Answer(True, (f"{quoted(target)} is the {outcome.element} ({outcome.strategy}).", *held))


def replay(page: Page, step: str) -> Iterator[Answer]:
    """For each action of the step."""
    try:
        actions = Sentence(step).actions()
    except NotUnderstoodError as error:
        raise UsageError(f"The step is not understood: {error}") from None
    return (_answer(page, action) for action in actions)
