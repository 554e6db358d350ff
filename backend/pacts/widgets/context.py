"""What a widget has to work with, and the moves that all of them share."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING, Protocol

from pacts.domain.deadline import Deadline
from pacts.domain.element import Element, FieldState
from pacts.domain.plan import Action
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Target
from pacts.page.nodes import Node
from pacts.ports import ElementFinder, LivePage, Patience

if TYPE_CHECKING:
    from pacts.widgets.entries import Entries


class Context(Protocol):
    action: Action
    page: LivePage
    finder: ElementFinder
    deadline: Deadline

    @property
    def entries(self) -> Entries: ...
    def attempts(self) -> AsyncIterator[None]: ...
    async def work(
        self, target: Target, act: Callable[[Element], Awaitable[None]], among: Callable[[Element], bool] = ...
    ) -> Element: ...


def rejected(field: Element, wanted: str, held: str) -> Stopped:
    if field.type == "password":
        return Stopped(Problem(Category.INPUT_REJECTED, f"The {field} did not keep what was typed.", elements=(field,)))
    summary = f'The {field} holds "{held}" after being given "{wanted}".'
    return Stopped(Problem(Category.INPUT_REJECTED, summary, wanted, held, elements=(field,)))


async def settle(context: Context, patience: Patience) -> None:
    await context.page.reader.settle(patience, context.deadline.patience)


async def state_of(context: Context, element: Element) -> FieldState | None:
    """None where the element has gone, or a native dialog has stopped the page."""
    state = None if context.page.window.dialog else await context.page.reader.read_back(element)
    return state if state and state.connected else None


async def node_now(context: Context, element: Element) -> Node | None:
    """The element on the page as it is by now."""
    return None if context.page.window.dialog else (await context.page.reader.page_with(element.id)).node(element.id)


async def click_part(context: Context, part: Node) -> None:
    """Click a part of a widget once it has come to rest. Earlier moves have reached the page, so there is no retry."""
    element = context.page.reader.element_for(part)
    while True:
        try:
            return await context.page.input.click(element)
        except Stopped as stop:
            if stop.problem.gate != "stable" or context.deadline.expired:
                raise Stopped(Problem(stop.problem.category, stop.problem.summary, gate=stop.problem.gate)) from None


async def refuse_read_only(context: Context, field: Element) -> None:
    await context.page.input.gate(field)
    if field.readonly:
        summary = f"The {field} is read-only."
        raise Stopped(Problem(Category.INPUT_REJECTED, summary, gate="enabled", elements=(field,), untouched=True))
