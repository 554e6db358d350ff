"""What is known about a failure, and what a rule concludes from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from pacts.domain.plan import Action, Step
from pacts.domain.problem import Category, Problem
from pacts.domain.secrets import split_safely
from pacts.domain.timeline import Event, Scene
from pacts.page.model import Page


@dataclass(frozen=True, slots=True)
class Case:
    problem: Problem
    steps: Sequence[Step]  # up to and including the one that failed
    events: Sequence[Event]
    scene: Scene
    pages: Mapping[int, Page] = field(default_factory=dict)  # as some of the steps met them

    @property
    def action(self) -> Action:
        return self.steps[-1].action

    def checked_since(self, step: int) -> bool:
        """Whether a check that something is there has held since that step."""
        return any(later.action.verb.is_check and not later.action.is_absence for later in self.steps[step + 1 : -1])

    @property
    def last_acting(self) -> int:
        """The last step that did something before the one that failed."""
        return max(
            (
                at
                for at, step in enumerate(self.steps[:-1])
                if not step.action.verb.is_check and step.action.verb != "wait"
            ),
            default=-1,
        )

    @property
    def arrival(self) -> Event | None:
        """The response that brought the current page."""
        return next(
            (event for event in reversed(self.events) if event.kind == "response" and event.resource == "document"),
            None,
        )


@dataclass(frozen=True, slots=True)
class Finding:
    category: Category
    summary: str
    step: int  # where it arose; -1 for the start page
    shared: str  # the same for every test that it broke
    advice: str
    certain: bool = True


def address(url: str, page: str) -> str:
    """Without its query, and without its host where that is the page's own."""
    parts = split_safely(url)
    return parts.path if parts.netloc == urlsplit(page).netloc else parts.netloc.rpartition("@")[2] + parts.path


def described(event: Event, page: str) -> str:
    if event.kind == "response":
        return f"{event.method} {address(event.url, page)} answered {event.status}" + (
            f": {event.text}" if event.text else ""
        )
    if event.kind == "request_failed":
        return f"{event.method} {address(event.url, page)} got no answer ({event.text})"
    words = {
        "page_error": "Script error",
        "console": "Console error",
        "dialog": "Dialog",
        "message": "Message",
        "invalid": "The browser refused the form",
    }
    return f"Went to {event.url}" if event.kind == "navigation" else f"{words[event.kind]}: {event.text}"
