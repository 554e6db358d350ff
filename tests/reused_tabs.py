"""Hands a case's tab on to the next case. A new context and its renderer cost as much as all the rest of a case."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from pacts.browser import launch
from pacts.browser.controls import Controls
from pacts.browser.process import BrowserProcess, succeeds
from pacts.browser.requests import BrowserRequests
from pacts.browser.script import installed
from playwright.async_api import Browser, BrowserContext, Page

EMPTYING_SECONDS = 3
_FORGET = "() => { name = ''; try { localStorage.clear(); sessionStorage.clear() } catch {} }"


async def _empty(tab: Page) -> None:
    await tab.evaluate(_FORGET)
    await tab.goto("about:blank")
    await tab.mouse.move(-1, -1)
    await tab.context.clear_cookies()
    session = await tab.context.new_cdp_session(tab)
    await session.send("Page.resetNavigationHistory")
    await session.detach()


@contextmanager
def reused_tabs(idle: defaultdict[Browser, list[Page]]) -> Iterator[None]:
    """A context with other tabs or frames, one that a step has set up, or one that does not answer, is closed as usual."""
    listeners: dict[BrowserContext, list[tuple[Any, str, Any]]] = defaultdict(list)
    spoilt: set[BrowserContext] = set()

    def noted(on: Callable[..., None]) -> Callable[..., None]:
        def listen(source: Any, event: str, listener: Any) -> None:
            listeners[getattr(source, "context", source)].append((source, event, listener))
            on(source, event, listener)

        return listen

    def spoiling(step: Callable[..., Any]) -> Callable[..., Any]:
        def done(owner: Any, *given: Any) -> Any:
            spoilt.add(owner._window.page.context)
            return step(owner, *given)

        return done

    async def blank_page(running: BrowserProcess, is_recording: bool, new: Any = launch._blank_page) -> Page:
        tabs = idle[running.browser]
        return tabs.pop() if tabs else await new(running, is_recording)

    async def close(context: BrowserContext, really: Any = BrowserContext.close) -> None:
        tabs = context.pages
        if len(tabs) != 1 or len(tabs[0].frames) != 1 or context in spoilt:
            return await really(context)
        (await installed(context)).clear()
        for source, event, listener in listeners.pop(context, ()):
            source.remove_listener(event, listener)
        if not await succeeds(_empty(tabs[0]), EMPTYING_SECONDS):
            return await really(context)
        idle[context.browser].append(tabs[0])

    with (
        patch.object(Page, "on", noted(Page.on)),
        patch.object(BrowserContext, "on", noted(BrowserContext.on)),
        patch.object(BrowserContext, "close", close),
        patch.object(launch, "_blank_page", blank_page),
        patch.multiple(
            Controls, **{name: spoiling(getattr(Controls, name)) for name in ("resize", "set_offline", "set_clock")}
        ),
        patch.object(BrowserRequests, "stub", spoiling(BrowserRequests.stub)),
    ):
        yield
