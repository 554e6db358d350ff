"""Puts a check to a page that will never change, by the very code that judges a live one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pacts.actions.context import ActionContext, Notes
from pacts.actions.probes import probe
from pacts.discovery.finder import Finder
from pacts.discovery.query import look
from pacts.discovery.query.listing import listings
from pacts.domain.checks import Check
from pacts.domain.deadline import Deadline
from pacts.domain.element import Element, Sighting
from pacts.domain.listing import Listing
from pacts.domain.plan import OF_THE_BROWSER, Action, Verb
from pacts.domain.problem import Problem
from pacts.domain.record_checks import Records, TableIs
from pacts.domain.target import Reading
from pacts.domain.timeline import LoadingMark, Message, PageText
from pacts.page.loading import loading_marks
from pacts.page.messages import remarks_in
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.ports import Count, LivePage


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

    def last_page(self) -> Page:
        return self._page

    def loading_marks(self, only_brought: bool) -> list[LoadingMark]:
        return loading_marks(self._page.root, only_brought)

    async def messages(self) -> list[Message]:
        return self._page.messages

    async def remarks(self, about: str) -> list[Message]:
        return remarks_in(self._page.root)

    async def drawn_text(self) -> str:
        return ""


def is_beyond_one_page(action: Action) -> bool:
    return (
        action.verb in (*OF_THE_BROWSER, Verb.CHECK_CHANGE, Verb.CHECK_PICTURES)
        or action.in_mail
        or (isinstance(action, TableIs) and not action.target)
    )


async def judged(page: Page, check: Check) -> Problem | ActionContext:
    """Where it holds, the context says what it saw."""
    still: Any = _Still(page)
    live, deadline = LivePage(still, still, still, still, still, still), Deadline(0)
    context = ActionContext(check, live, Finder(live, deadline), deadline, Notes(Path(), None, None, still, still))
    outcome = await probe(context, check)
    return outcome if isinstance(outcome, Problem) else context
