"""One browser for a run, started again if it dies or freezes, and a fresh context for each test."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright import async_api as pw

from pacts.browser import process
from pacts.browser.controls import Controls
from pacts.browser.executable import installed_program
from pacts.browser.input import BrowserInput
from pacts.browser.options import BrowserOptions
from pacts.browser.process import CLOSING_SECONDS, BrowserProcess, is_disconnection, succeeds
from pacts.browser.reader import BrowserReader
from pacts.browser.requests import BrowserRequests
from pacts.browser.screenshots import BrowserScreenshots
from pacts.browser.script import installed
from pacts.browser.script_calls import ScriptCalls
from pacts.browser.window import BrowserWindow
from pacts.domain.problem import Category, Problem, Stopped
from pacts.ports import LivePage

HEARTBEAT_SECONDS = 1
TRACE_SECONDS = 30


def page_of(
    window: BrowserWindow,
    script: ScriptCalls,
    reader: BrowserReader | None = None,
    options: BrowserOptions | None = None,
) -> LivePage:
    reader = reader or BrowserReader(window, script)
    return LivePage(
        window,
        reader,
        BrowserInput(window, script, reader),
        BrowserScreenshots(window, script, reader),
        Controls(window, script),
        BrowserRequests(window, options or BrowserOptions()),
    )


@dataclass(frozen=True, slots=True)
class _Tab:
    page: pw.Page
    process: BrowserProcess

    async def answers(self) -> bool:
        return await self.process.answers(self.page.context)


class Launcher:
    def __init__(self, options: BrowserOptions) -> None:
        self._options = options
        self._program = None if options.connect else installed_program(options.program, options.headed, options.kind)
        self._process: BrowserProcess | None = None
        self._starting = asyncio.Lock()
        self._spare: asyncio.Task[_Tab] | None = None
        self.expected = 0  # how many more tests will want a tab

    async def start(self) -> BrowserProcess:
        async with self._starting:
            if self._process and self._process.fault:
                await self._process.end()
                self._process = None
            if not self._process:
                self._process = BrowserProcess(self._options, self._program)
                await self._process.start()
            return self._process

    def prepare(self) -> None:
        """Open the next test's context, and a blank tab in it, while other work goes on."""
        if self.expected > 0 and not self._spare and not self._options.headed:
            self.expected -= 1
            self._spare = asyncio.create_task(self._new_tab())
            self._spare.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def recording_tab(self) -> pw.Page:
        return (await self._new_tab(is_recording=True)).page

    async def _new_tab(self, is_recording: bool = False) -> _Tab:
        """Nothing of a test has run yet, so a browser that is lost here costs none."""
        for _ in range(2):
            running = await self.start()
            opening = asyncio.ensure_future(_blank_page(running, is_recording))
            if await _unless_lost(opening, running):
                return _Tab(opening.result(), running)
            running.give_up()
        error = opening.exception() if opening.done() and not opening.cancelled() else None
        said = str(error or "it gave no answer").partition("\n")[0]
        raise Stopped(Problem(Category.CRASHED, f"The browser could not open a tab: {said}"))

    async def _next_tab(self) -> _Tab:
        spare, self._spare = self._spare, None
        self.expected -= not spare
        tab = await spare if spare else None
        if (
            not tab
            or tab.process.fault
            or not await _unless_lost(asyncio.ensure_future(tab.page.evaluate("0")), tab.process)
        ):
            tab = await self._new_tab()
        self.prepare()
        return tab

    @asynccontextmanager
    async def page(self, trace: Path | None = None) -> AsyncIterator[LivePage]:
        """Nothing is opened until the test asks, so a test that is invalid costs no browser.

        Raises `Stopped` if the browser is lost meanwhile, whatever the test was waiting for or had concluded.
        """
        watch = _Watch()

        async def first_tab() -> pw.Page:
            tab = await self._next_tab()
            window.has_touch = tab.process.has_touch
            watch.begin(tab)
            return tab.page

        window = BrowserWindow(first_tab, self._options.timeout, trace)
        try:
            async with watch.guarding():
                yield page_of(window, ScriptCalls(window, self._options.timeout), options=self._options)
        finally:
            if watch.tab and watch.tab.process.fault:
                await watch.tab.process.end()
            await succeeds(window.close(), TRACE_SECONDS if trace else CLOSING_SECONDS)

    async def close(self) -> None:
        if self._spare:
            self._spare.cancel()
        if self._process:
            await self._process.end()


async def _blank_page(running: BrowserProcess, is_recording: bool) -> pw.Page:
    context = await running.new_context()
    await installed(context, is_recording)
    return await context.new_page()


async def _unless_lost(call: asyncio.Future[pw.Page], running: BrowserProcess) -> bool:
    """Whether the call succeeded. Playwright never ends some calls that a dying browser had in hand."""

    def abandon(_: pw.Browser) -> None:
        call.cancel()

    running.browser.on("disconnected", abandon)
    try:
        return await succeeds(call, 2 * process.FROZEN_SECONDS)
    finally:
        running.browser.remove_listener("disconnected", abandon)


class _Watch:
    """Asks the browser for a sign of life while a test runs, and cuts the test short when there is none."""

    def __init__(self) -> None:
        self.tab: _Tab | None = None
        self._cut = asyncio.timeout(None)
        self._heartbeat: asyncio.Task[None] | None = None

    def begin(self, tab: _Tab) -> None:
        self.tab, self._heartbeat = tab, asyncio.create_task(self._listen(tab))

    async def _listen(self, tab: _Tab) -> None:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        while await tab.answers():
            await asyncio.sleep(HEARTBEAT_SECONDS)
        self._cut.reschedule(0)

    @asynccontextmanager
    async def guarding(self) -> AsyncIterator[None]:
        try:
            async with self._cut:
                yield
                # A page that seemed hung, or a click that seemed to arrive, may have been the browser going.
                is_alive = not self.tab or await self.tab.answers()
        except Exception as error:
            self._stop()
            if not (self._cut.expired() or is_disconnection(error)) or not self.tab or await self.tab.answers():
                raise
            is_alive = False
        finally:
            self._stop()
        if self.tab and not is_alive:
            raise Stopped(Problem(Category.CRASHED, self.tab.process.fault))

    def _stop(self) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
