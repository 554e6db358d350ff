"""What an action has to work with: the page, the finder, the deadline, and the notes of earlier steps."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from pacts.domain.deadline import Deadline
from pacts.domain.element import Element, Found
from pacts.domain.mail import Mail
from pacts.domain.plan import Action, Verb
from pacts.domain.problem import Problem, Stopped
from pacts.domain.requests import Response
from pacts.domain.secrets import SECRETS, is_secret_name
from pacts.domain.target import Target
from pacts.domain.timeline import Download
from pacts.page.model import Page
from pacts.ports import DownloadReader, ElementFinder, LivePage, Mailbox
from pacts.widgets.entries import Entries

GLANCE_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Act:
    """A step that did something to the page."""

    step: int
    verb: Verb
    said: str
    name: str  # of its element, or its key
    is_command: bool  # it pressed a button, or Enter
    in_mail: bool = False
    role: str = ""  # of what it clicked


@dataclass(slots=True)
class Notes:
    """What the steps of one test hand on to each other."""

    folder: Path
    start_url: str | None
    base_url: str | None
    downloads: DownloadReader
    mailbox: Mailbox
    secret_names: Collection[str] = ()  # those that the user has declared
    gone_to: list[str] = field(default_factory=list)
    remembered: dict[str, str] = field(default_factory=dict)
    acts: list[Act] = field(default_factory=list)
    messages_checked: dict[str, int] = field(default_factory=dict)  # each with the step that it answered for
    downloads_checked: set[Download] = field(default_factory=set)
    marks_outstayed: set[str] = field(default_factory=set)  # loading marks that were waited for in vain
    downloads_searched: dict[tuple[Download, str], tuple[bool, str]] = field(
        default_factory=dict
    )  # with how each begins
    said: list[str] = field(default_factory=list)  # the steps that have been done
    pages: dict[int, Page] = field(default_factory=dict)  # as the last few actions met them
    saw: str = ""  # what decided the check that is being held
    entries: Entries = field(default_factory=Entries)
    before: dict[tuple[Target | None, bool], Element | Problem] = field(default_factory=dict)  # the last action
    tooltips: dict[str, str] = field(default_factory=dict)  # that came under the pointer since then, by element
    picture: bytes | None = None  # that the step in hand has taken
    response: Response | None = None
    requests_checked: dict[str, set[int]] = field(default_factory=dict)  # by address, the steps that were counted
    mail: Mail | None = None  # "the email"
    mail_taken: dict[str, int] = field(default_factory=dict)  # each with the step that it answered for
    mail_shown: Mail | None = None
    is_reading_mail: bool = False  # a step has opened it, so it stays open

    def remember(self, name: str, value: str) -> None:
        self.remembered[name] = value
        if is_secret_name(name, self.secret_names):
            SECRETS.add(value)


@dataclass(slots=True)
class ActionContext:
    action: Action
    page: LivePage
    finder: ElementFinder
    deadline: Deadline
    notes: Notes
    found: Found | None = None
    unproved: str = ""  # why a check that held, or may be prose, proves nothing

    @property
    def element(self) -> Element:
        assert self.found, "Discovery runs before every action that has a target"
        return self.found.element

    @property
    def entries(self) -> Entries:
        return self.notes.entries

    async def attempts(self) -> AsyncIterator[None]:
        """Once now, and again whenever the page changes, until the step's time is up."""
        yield
        while not self.deadline.expired:
            await self.page.reader.changed(min(GLANCE_SECONDS, self.deadline.remaining))
            yield

    async def work(
        self,
        target: Target,
        act: Callable[[Element], Awaitable[None]],
        among: Callable[[Element], bool] = lambda _: True,
    ) -> Element:
        """Find a further element that the action needs and act on it, again only while nothing has reached the page."""
        while True:
            outcome = await self.finder.find(target, among)
            if isinstance(outcome, Problem):
                raise Stopped(_after_acting(outcome))
            self.found = self.found or outcome
            try:
                await act(outcome.element)
            except Stopped as stop:
                if not stop.problem.untouched or self.deadline.expired:
                    raise Stopped(_after_acting(stop.problem)) from None
                await self.page.reader.changed(GLANCE_SECONDS)
            else:
                return outcome.element


def _after_acting(problem: Problem) -> Problem:
    """An earlier part of the step may have reached the page, so the step as a whole must not be tried again."""
    return replace(problem, untouched=False)
