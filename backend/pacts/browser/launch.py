"""One browser for a run, started again if it dies, and a fresh context for each test."""

from __future__ import annotations

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, BrowserType, Error, Playwright, async_playwright
from playwright.async_api import Page as Tab

from pacts.browser.bridge import Bridge
from pacts.browser.camera import BrowserCamera
from pacts.browser.eyes import BrowserEyes
from pacts.browser.hands import BrowserHands
from pacts.browser.options import BrowserOptions, context_arguments
from pacts.browser.program import how_to_install, installed_program
from pacts.browser.script import installed
from pacts.browser.window import BrowserWindow, first_line
from pacts.model.problem import Category, Problem, Stopped
from pacts.ports import Page

CLOSING_SECONDS = 5
CONNECTING_SECONDS = 60  # a grid may have to start a machine first
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-smooth-scrolling",
]


async def closed(closing: Awaitable[None], seconds: float) -> None:
    """What is already dead, or hung, needs no closing. A signal to the whole process group kills the driver first."""
    try:
        await asyncio.wait_for(closing, seconds)
    except (Error, TimeoutError, ConnectionError):
        return
    except Exception as error:
        # Playwright reports a dead driver with a bare Exception.
        if "Connection closed" not in str(error):
            raise


def page_of(window: BrowserWindow, bridge: Bridge) -> Page:
    return Page(window, BrowserEyes(window, bridge), BrowserHands(window, bridge), BrowserCamera(window, bridge))


class Launcher:
    def __init__(self, options: BrowserOptions) -> None:
        self._options = options
        self._program = None if options.connect else installed_program(options.program, options.headed, options.kind)
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()
        self._emulation: dict[str, Any] = {}
        self._spare: asyncio.Task[Tab] | None = None
        self.expected = 0  # how many more tests will want a tab

    async def start(self) -> Browser:
        async with self._starting:
            self._playwright = self._playwright or await async_playwright().start()
            if not self._browser or not self._browser.is_connected():
                self._emulation = context_arguments(self._options, self._playwright.devices)
                kind: BrowserType = getattr(self._playwright, self._options.kind)
                self._browser = await (self._connect(kind) if self._options.connect else self._launch(kind))
            return self._browser

    async def _connect(self, kind: BrowserType) -> Browser:
        endpoint = self._options.connect or ""
        is_cdp = endpoint.startswith(("http", "cdp+")) or "/devtools/" in endpoint
        try:
            connect = kind.connect_over_cdp if is_cdp else kind.connect
            return await connect(endpoint.removeprefix("cdp+"), timeout=CONNECTING_SECONDS * 1000)
        except Error as error:
            # A grid's key is often in the path or the query.
            host, why = urlsplit(endpoint).netloc.rpartition("@")[2], re.sub(r"\w+://\S+", "it", first_line(error))
            raise Stopped(Problem(Category.CRASHED, f"The browser at {host} could not be used: {why}")) from None

    async def _launch(self, kind: BrowserType) -> Browser:
        is_stock_firefox = kind.name == "firefox" and self._program and "ms-playwright" not in self._program
        try:
            return await kind.launch(
                executable_path=self._program,
                channel="moz-firefox" if is_stock_firefox else None,
                headless=not self._options.headed,
                args=_QUIET if kind.name == "chromium" else [],
                handle_sigint=False,
                handle_sigterm=False,
            )
        except Error as error:
            reason = f"The browser did not start: {first_line(error)}"
            if "Executable doesn't exist" in error.message:
                reason = how_to_install(kind.name)
            if "X server" in error.message or "XServer" in error.message:
                reason = "--headed needs a screen, and this machine has none."
            raise Stopped(Problem(Category.CRASHED, reason)) from None

    def prepare(self) -> None:
        """Open the next test's context, and a blank tab in it, while other work goes on."""
        if self.expected > 0 and not self._spare and not self._options.headed:
            self.expected -= 1
            self._spare = asyncio.create_task(self.blank_tab())
            self._spare.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def blank_tab(self, is_recording: bool = False) -> Tab:
        context = await (await self.start()).new_context(**self._emulation)
        await installed(context, is_recording)
        return await context.new_page()

    async def _tab(self) -> Tab:
        spare, self._spare, tab = self._spare, None, None
        if spare:
            with suppress(Error):  # it, or its browser, has died since
                await (waiting := await spare).evaluate("0")
                tab = waiting
        if not tab:
            self.expected -= not spare
            tab = await self.blank_tab()
        self.prepare()
        return tab

    @asynccontextmanager
    async def page(self, trace: Path | None = None) -> AsyncIterator[Page]:
        """Nothing is opened until the test asks, so a test that is invalid costs no browser."""
        window = BrowserWindow(self._tab, self._options.timeout, trace)
        try:
            yield page_of(window, Bridge(window, self._options.timeout))
        finally:
            await closed(window.close(), CLOSING_SECONDS * (6 if trace else 1))

    async def close(self) -> None:
        if self._spare:
            self._spare.cancel()
        async with self._starting:
            if self._browser:
                await closed(self._browser.close(), CLOSING_SECONDS)
            if self._playwright:
                await closed(self._playwright.stop(), CLOSING_SECONDS)
