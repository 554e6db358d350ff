"""Addresses, tabs and pauses."""

from __future__ import annotations

import asyncio
import re
from urllib.parse import urljoin

from pacts.actions.context import ActionContext, Notes
from pacts.domain.browser_steps import ReloadKey
from pacts.domain.element import Fit, Found
from pacts.domain.matching import contains
from pacts.domain.plan import Manner
from pacts.domain.problem import Category, Problem, Stopped


def with_scheme(address: str) -> str:
    """The whole address where it names its site, and else nothing."""
    if re.match(r"[a-z][a-z0-9+.-]*://|about:", address, re.I):
        return address
    if re.match(r"(localhost|\d+\.\d+\.\d+\.\d+)\b", address):
        return f"http://{address}"
    is_host = re.match(r"[\w-]+(\.[\w-]+)*\.(?!html?\b|php\b|aspx?\b|jsp\b)[a-z]{2,}(?:[:/]|$)", address, re.I)
    return f"https://{address}" if is_host else ""


def resolve(address: str, notes: Notes) -> str:
    if whole := with_scheme(address):
        return whole
    base = notes.base_url or (notes.start_url if "://" in (notes.start_url or "") else None)
    if not base:
        raise Stopped(Problem(Category.SPEC, f'"{address}" is a relative address, and nothing says of which site.',
                              suggestion="pass --base-url, or give the test a full `URL:`"))  # fmt: skip
    return urljoin(base, address)


async def go_to(context: ActionContext) -> None:
    address = context.action.value or context.notes.start_url or "/"
    context.notes.gone_to.append(url := resolve(address, context.notes))
    await context.page.window.go_to(url, new_tab=context.action.manner is Manner.NEW_TAB)


async def history(context: ActionContext) -> None:
    if isinstance(context.action, ReloadKey) and await context.page.input.offer_key("F5"):
        return
    await context.page.window.history(context.action.verb)


async def wait(context: ActionContext) -> None:
    if context.action.values:
        await asyncio.sleep(float(context.action.value))
    else:
        await context.page.reader.settle("patient", context.deadline.remaining)


async def switch_tab(context: ActionContext) -> None:
    action, window = context.action, context.page.window
    if action.manner is Manner.PREVIOUS:
        return await window.switch_to(None)
    async for _ in context.attempts():
        if action.destination and (action.manner is Manner.TITLE or window.tab_count == 1):
            own = await context.finder.once(action.destination, lambda element: element.fit > Fit.INERT)
            if isinstance(own, Found) and (own.element.role == "tab" or await _browser_tab(context) is None):
                await context.work(action.destination, context.page.input.click)
                return None
        if (index := await _browser_tab(context)) is not None:
            return await window.switch_to(index)
    titles = ", ".join(f'"{tab.title or tab.url}"' for tab in await window.tabs())
    wanted = {Manner.TITLE: f'tab "{action.value}"', Manner.POSITION: f"tab {action.value}"}.get(
        action.manner, "new tab"
    )
    raise Stopped(Problem(Category.MISSING, f"There is no {wanted}. The browser has {titles}."))


async def _browser_tab(context: ActionContext) -> int | None:
    action, window = context.action, context.page.window
    if action.manner is Manner.TITLE:
        fitting = [index for index, tab in enumerate(await window.tabs()) if contains(tab.title, action.value)]
        return fitting[0] if len(fitting) == 1 and window.tab_count > 1 else None
    if action.manner is Manner.FIRST:
        return 0
    if action.manner is Manner.NEWEST:
        others = [index for index, tab in enumerate(await window.tabs()) if not tab.current]
        return (others[-1] if others[-1] > 0 else window.tab_count - 1) if others else None
    return int(action.value) - 1 if int(action.value) <= window.tab_count > 1 else None


async def close_tab(context: ActionContext) -> None:
    if context.page.window.tab_count == 1:
        raise Stopped(Problem(Category.MISSING, "There is only one tab, so there is none to close."))
    await context.page.window.close_tab()
