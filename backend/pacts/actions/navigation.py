"""Addresses, tabs and pauses."""

from __future__ import annotations

import asyncio
import re
from urllib.parse import urljoin

from pacts.actions.matching import contains
from pacts.actions.turn import Notes, Turn
from pacts.model.element import Fit, Found
from pacts.model.problem import Category, Problem, Stopped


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


async def go_to(turn: Turn) -> None:
    address = turn.action.value or turn.notes.start_url or "/"
    turn.notes.gone_to.append(url := resolve(address, turn.notes))
    await turn.page.window.go_to(url, new_tab=turn.action.mode == "tab")


async def history(turn: Turn) -> None:
    await turn.page.window.history(turn.action.verb)


async def wait(turn: Turn) -> None:
    if turn.action.values:
        await asyncio.sleep(float(turn.action.value))
    else:
        await turn.page.eyes.settle("patient", turn.deadline.remaining)


async def switch_tab(turn: Turn) -> None:
    action, window = turn.action, turn.page.window
    if action.mode == "previous":
        return await window.switch_to(None)
    async for _ in turn.attempts():
        if action.destination and (action.mode == "title" or window.tab_count == 1):
            own = await turn.finder.once(action.destination, lambda element: element.fit > Fit.INERT)
            if isinstance(own, Found) and (own.element.role == "tab" or await _browser_tab(turn) is None):
                await turn.work(action.destination, turn.page.hands.click)
                return None
        if (index := await _browser_tab(turn)) is not None:
            return await window.switch_to(index)
    titles = ", ".join(f'"{tab.title or tab.url}"' for tab in await window.tabs())
    wanted = {"title": f'tab "{action.value}"', "position": f"tab {action.value}"}.get(action.mode, "new tab")
    raise Stopped(Problem(Category.MISSING, f"There is no {wanted}. The browser has {titles}."))


async def _browser_tab(turn: Turn) -> int | None:
    action, window = turn.action, turn.page.window
    if action.mode == "title":
        fitting = [index for index, tab in enumerate(await window.tabs()) if contains(tab.title, action.value)]
        return fitting[0] if len(fitting) == 1 and window.tab_count > 1 else None
    if action.mode == "first":
        return 0
    if action.mode == "newest":
        others = [index for index, tab in enumerate(await window.tabs()) if not tab.current]
        return (others[-1] if others[-1] > 0 else window.tab_count - 1) if others else None
    return int(action.value) - 1 if int(action.value) <= window.tab_count > 1 else None


async def close_tab(turn: Turn) -> None:
    if turn.page.window.tab_count == 1:
        raise Stopped(Problem(Category.MISSING, "There is only one tab, so there is none to close."))
    await turn.page.window.close_tab()
