"""Waits for the page to finish what it has begun."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from playwright import async_api as pw

from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls
from pacts.browser.window import BrowserWindow
from pacts.domain.element import Element
from pacts.ports import Patience, Quiet

POLL_SECONDS = 0.01
LONGEST_SCRIPT_SECONDS = 2  # a script or frame that takes longer is not what the step is waiting for
POPUP_SECONDS = 2
WIRING_SECONDS = 0.05


class Waiting:
    def __init__(self, window: BrowserWindow, script: ScriptCalls) -> None:
        self._window, self._script = window, script
        self._opens_seen: dict[pw.Frame, int] = {}
        self._tabs_seen = 0
        self._never_end: set[str] = set()

    async def settle(self, patience: Patience, seconds: float) -> Quiet:
        end = time.monotonic() + seconds
        while True:
            try:
                quiet = await self._settle_frames(patience, end)
            except PausedError:
                return Quiet(calm=True)
            except GoneError:
                quiet = None
            loading = self._loading()
            if quiet and not loading:
                return quiet
            if time.monotonic() >= end:
                request = f"{loading.method} {loading.url}" if loading and loading.is_navigation_request() else ""
                return replace(quiet or Quiet(False), calm=False, request=request)
            await asyncio.sleep(POLL_SECONDS)

    async def _settle_frames(self, patience: Patience, end: float) -> Quiet | None:
        """None where the current tab changed meanwhile."""
        page, acted_in = self._window.page, self._script.last_frame
        inner = (
            [acted_in]
            if acted_in and acted_in.parent_frame and acted_in.page is page and not acted_in.is_detached()
            else []
        )
        answers = []
        for frame in (*inner, page.main_frame):
            left = max(0.0, end - time.monotonic())
            answers.append(answer := await self._script.call(frame, "settle", left, level=patience, ms=left * 1000))
            await self._await_popup(frame, answer["opened"])
            self._never_end.update(answer["workerScripts"])
        quiet = Quiet(
            all(answer["calm"] for answer in answers),
            next((answer["request"] for answer in answers if answer["request"]), ""),
            tuple(write for answer in answers for write in answer["writes"]),
            any(answer["hasWritten"] for answer in answers),
            any(answer["awaitsSocket"] for answer in answers),
            sum(answer["answers"] for answer in answers),
            max(answer["debounce"] for answer in answers) / 1000,
        )
        return quiet if page is self._window.page else None

    async def _await_popup(self, frame: pw.Frame, opened: int) -> None:
        """The page knows that it has opened a tab before the browser reports it."""
        if opened > self._opens_seen.get(frame, 0):
            end, downloads = time.monotonic() + POPUP_SECONDS, len(self._window.downloads)
            while (
                self._window.tabs_opened == self._tabs_seen
                and len(self._window.downloads) == downloads
                and time.monotonic() < end
            ):
                await asyncio.sleep(POLL_SECONDS)
            self._tabs_seen = self._window.tabs_opened
        self._opens_seen[frame] = opened

    def _loading(self) -> pw.Request | None:
        now = time.monotonic()
        young = (
            request
            for request, since in self._window.loading.items()
            if now - since < LONGEST_SCRIPT_SECONDS or self._window.is_of_a_tab(request)
        )
        return next((request for request in young if request.url not in self._never_end), None)

    async def until_wired(self, element: Element, seconds: float) -> None:
        """A button may be drawn before its code has come, and a click on it then is lost."""
        end = time.monotonic() + seconds
        with suppress(GoneError, PausedError):
            while not await self._script.on(element, "isWired") and time.monotonic() < end:
                if (await self.settle("patient", WIRING_SECONDS)).calm:
                    return

    async def changed(self, seconds: float) -> None:
        try:
            await self._script.call(self._window.page.main_frame, "changed", seconds, ms=seconds * 1000)
        except GoneError:
            await asyncio.sleep(POLL_SECONDS)
        except PausedError:
            await asyncio.sleep(seconds)

    async def stop_waiting(self) -> None:
        with suppress(GoneError, PausedError):
            await self._script.call(self._window.page.main_frame, "stopWaiting")
