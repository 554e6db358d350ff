"""One browser for a run, started again if it dies, and a fresh context for each test."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import Browser, BrowserContext, Error, Playwright, async_playwright

from pacts.browser.bridge import Bridge, page_script
from pacts.browser.camera import BrowserCamera
from pacts.browser.eyes import BrowserEyes
from pacts.browser.hands import BrowserHands
from pacts.browser.program import HOW_TO_INSTALL, installed_program
from pacts.browser.window import BrowserWindow, first_line
from pacts.model.problem import Category, Problem, Stopped
from pacts.ports import Page

CLOSING_SECONDS = 5
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-smooth-scrolling",
]


@dataclass(frozen=True, slots=True)
class BrowserOptions:
    program: str | None = None
    headed: bool = False
    timeout: float = 10


async def _closed(closing: Awaitable[None], seconds: float) -> None:
    """What is already dead, or hung, needs no closing. A signal to the whole process group kills the driver first."""
    try:
        await asyncio.wait_for(closing, seconds)
    except (Error, TimeoutError, ConnectionError):
        return
    except Exception as error:
        # Playwright reports a dead driver with a bare Exception.
        if "Connection closed" not in str(error):
            raise


class Launcher:
    def __init__(self, options: BrowserOptions) -> None:
        self._options = options
        self._program = installed_program(options.program, options.headed)
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()

    async def start(self) -> Browser:
        async with self._starting:
            self._playwright = self._playwright or await async_playwright().start()
            if not self._browser or not self._browser.is_connected():
                self._browser = await self._launch(self._playwright)
            return self._browser

    async def _launch(self, playwright: Playwright) -> Browser:
        try:
            return await playwright.chromium.launch(
                executable_path=self._program,
                headless=not self._options.headed,
                args=_QUIET,
                handle_sigint=False,
                handle_sigterm=False,
            )
        except Error as error:
            reason = (
                HOW_TO_INSTALL
                if "Executable doesn't exist" in error.message
                else f"The browser did not start: {first_line(error)}"
            )
            if "X server" in error.message or "XServer" in error.message:
                reason = "--headed needs a screen, and this machine has none."
            raise Stopped(Problem(Category.CRASHED, reason)) from None

    async def _context(self) -> BrowserContext:
        context = await (await self.start()).new_context(viewport={"width": 1280, "height": 720})
        await context.add_init_script(page_script())
        return context

    @asynccontextmanager
    async def page(self, trace: Path | None = None) -> AsyncIterator[Page]:
        """Nothing is opened until the test asks, so a test that is invalid costs no browser."""
        window = BrowserWindow(self._context, self._options.timeout, trace)
        bridge = Bridge(window, self._options.timeout)
        try:
            yield Page(window, BrowserEyes(window, bridge), BrowserHands(window, bridge), BrowserCamera(window, bridge))
        finally:
            await _closed(window.close(), CLOSING_SECONDS * (6 if trace else 1))

    async def close(self) -> None:
        async with self._starting:
            if self._browser:
                await _closed(self._browser.close(), CLOSING_SECONDS)
            if self._playwright:
                await _closed(self._playwright.stop(), CLOSING_SECONDS)
