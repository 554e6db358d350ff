"""One browser and the Playwright driver in front of it: starting them, telling whether they still answer, ending them."""

from __future__ import annotations

import asyncio
import re
import shutil
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import psutil
from playwright import async_api as pw

from pacts.browser.executable import how_to_install
from pacts.browser.headers import send_headers
from pacts.browser.options import BrowserOptions, context_arguments
from pacts.browser.window import first_line
from pacts.domain.problem import Category, Problem, Stopped

STARTING_SECONDS = 60  # a grid may have to start a machine first
FROZEN_SECONDS = 15
CLOSING_SECONDS = 5
TICK_SECONDS = 0.5
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-smooth-scrolling",
]
_OWN_PROFILE = re.compile(r"--user-data-dir=(.*playwright_\w+_profile-\w+)")


def is_disconnection(error: BaseException) -> bool:
    """Playwright reports a dead driver with a bare Exception."""
    return isinstance(error, pw.Error | ConnectionError) or "Connection closed" in str(error)


async def succeeds(call: Awaitable[object], seconds: float) -> bool:
    """Time is counted in ticks, so a pause of our own process, as on a laptop's sleep, is not held against the browser."""
    task = asyncio.ensure_future(call)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    try:
        for _ in range(round(seconds / TICK_SECONDS)):
            if (await asyncio.wait([task], timeout=TICK_SECONDS))[0]:
                break
        else:
            return False
    finally:
        task.cancel()
    error = asyncio.CancelledError() if task.cancelled() else task.exception()
    if isinstance(error, Exception) and not is_disconnection(error):
        raise error
    return error is None


def _drivers() -> set[psutil.Process]:
    found = set()
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            found |= {child} if "run-driver" in child.cmdline() else set()
    return found


class BrowserProcess:
    def __init__(self, options: BrowserOptions, program: str | None) -> None:
        self._options, self._program = options, program
        self._playwright: pw.Playwright | None = None
        self._browser: pw.Browser | None = None
        self._emulation: dict[str, Any] = {}
        self._family: set[psutil.Process] = set()
        self._profiles: set[str] = set()
        self._ending: asyncio.Future[None] | None = None
        self.fault = ""  # why it can no longer be used

    @property
    def browser(self) -> pw.Browser:
        assert self._browser
        return self._browser

    @property
    def has_touch(self) -> bool:
        return bool(self._emulation.get("has_touch"))

    async def start(self) -> None:
        has_started = False
        try:
            has_started = await succeeds(self._start(), STARTING_SECONDS + CLOSING_SECONDS)
        finally:
            self.fault = "" if has_started else "The browser did not start."
        if not has_started:
            raise Stopped(Problem(Category.CRASHED, self.fault))

    async def _start(self) -> None:
        others = _drivers()
        try:
            self._playwright = await pw.async_playwright().start()
        finally:
            self._family = _drivers() - others
        self._emulation = context_arguments(self._options, self._playwright.devices)
        kind: pw.BrowserType = getattr(self._playwright, self._options.kind)
        self._browser = await (self._connect(kind) if self._options.connect else self._launch(kind))
        self._note_family()
        await send_headers(self._browser, self._options)

    async def _connect(self, kind: pw.BrowserType) -> pw.Browser:
        endpoint = self._options.connect or ""
        is_cdp = endpoint.startswith(("http", "cdp+")) or "/devtools/" in endpoint
        try:
            connect = kind.connect_over_cdp if is_cdp else kind.connect
            return await connect(endpoint.removeprefix("cdp+"), timeout=STARTING_SECONDS * 1000)
        except pw.Error as error:
            # A grid's key is often in the path or the query.
            host, why = urlsplit(endpoint).netloc.rpartition("@")[2], re.sub(r"\w+://\S+", "it", first_line(error))
            raise Stopped(Problem(Category.CRASHED, f"The browser at {host} could not be used: {why}")) from None

    async def _launch(self, kind: pw.BrowserType) -> pw.Browser:
        is_stock_firefox = kind.name == "firefox" and self._program and "ms-playwright" not in self._program
        try:
            return await kind.launch(
                executable_path=self._program,
                channel="moz-firefox" if is_stock_firefox else None,
                headless=not self._options.headed,
                args=_QUIET if kind.name == "chromium" else [],
                timeout=STARTING_SECONDS * 1000,
                handle_sigint=False,
                handle_sigterm=False,
                handle_sighup=False,
            )
        except pw.Error as error:
            reason = f"The browser did not start: {first_line(error)}"
            if "Executable doesn't exist" in error.message:
                reason = how_to_install(kind.name)
            if "X server" in error.message or "XServer" in error.message:
                reason = "--headed needs a screen, and this machine has none."
            raise Stopped(Problem(Category.CRASHED, reason)) from None

    def _note_family(self) -> None:
        """While their parents live: an orphan can no longer be told from anybody else's process."""
        for member in list(self._family):
            with suppress(psutil.Error):
                self._family.update(member.children(recursive=True))
        for member in self._family:
            with suppress(psutil.Error):
                self._profiles.update(found[1] for found in map(_OWN_PROFILE.fullmatch, member.cmdline()) if found)

    async def new_context(self) -> pw.BrowserContext:
        return await self.browser.new_context(**self._emulation)

    async def answers(self, context: pw.BrowserContext) -> bool:
        """The browser itself answers for the cookies, however busy or hung the pages are."""
        if not self.fault and not await succeeds(context.cookies("http://localhost/"), FROZEN_SECONDS):
            self.give_up()
        return not self.fault

    def give_up(self) -> None:
        self.fault = self.fault or "The browser or its driver has crashed, was killed, or has stopped answering."

    async def end(self) -> None:
        """It goes on if the caller is cancelled."""
        self._ending = self._ending or asyncio.ensure_future(self._end())
        await asyncio.shield(self._ending)

    async def _end(self) -> None:
        self._note_family()
        if self._browser and not self.fault:
            await succeeds(self._browser.close(), CLOSING_SECONDS)
        if self.fault:
            self._kill()
        if self._playwright:
            await succeeds(self._playwright.stop(), CLOSING_SECONDS)
        self._kill()
        for profile in self._profiles:  # a driver that was killed has not removed it
            shutil.rmtree(profile, ignore_errors=True)

    def _kill(self) -> None:
        for member in self._family:
            with suppress(psutil.Error):
                member.kill()
