"""Calls into the page's script, and translates what can go wrong on the way."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Awaitable
from typing import Any, TypeVar

from playwright import async_api as pw

from pacts.browser.script import page_script
from pacts.browser.window import BrowserWindow, first_line
from pacts.domain.element import Element
from pacts.domain.problem import Category, Problem, Stopped

_CALL = "([name, argument]) => document[Symbol.for('pacts')]?.call(name, argument)"
_GONE = re.compile(
    r"context was destroyed|detached|has been closed|Target closed|Cannot find context|navigat|garbage collected", re.I
)
SHORTEST_HANG_SECONDS = 5
FEW_TABS = 5
T = TypeVar("T")


def dialog_in_the_way(window: BrowserWindow) -> Stopped:
    said = f'A {window.dialog.type} dialog ("{window.dialog.message}")' if window.dialog else "A dialog"
    suggestion = 'add "Accept the confirmation" or "Dismiss the confirmation"'
    return Stopped(Problem(Category.COVERED, f"{said} is open, and no step answers it.", suggestion=suggestion))


def moved_on(element: Element) -> Stopped:
    summary = f"The {element} was replaced before it could be used."
    return Stopped(Problem(Category.UNSTABLE, summary, gate="scoped", elements=(element,), untouched=True))


def number_of(element_id: str) -> int:
    """Its id within its own document."""
    return int(element_id.partition("-")[2])


class GoneError(Exception):
    """The document, or the element, is no longer there."""


class ScriptFaultError(Exception):
    """Our own script in the page has failed."""


class PausedError(Exception):
    """A native dialog has stopped the page."""


class ScriptCalls:
    def __init__(self, window: BrowserWindow, timeout: float, is_recording: bool = False) -> None:
        self._is_recording = is_recording
        self._window, self._hang_seconds = window, max(timeout, SHORTEST_HANG_SECONDS)
        self._frames: dict[str, pw.Frame] = {}  # by the document id that an element's id begins with
        self._frame_ids: dict[pw.Frame, str] = {}
        self.last_frame: pw.Frame | None = None

    async def guarded(self, work: Awaitable[T], extra_seconds: float = 0) -> T:
        """Playwright's calls never return from a page that is hung or has a dialog open."""
        window = self._window
        task, interruption = asyncio.ensure_future(work), asyncio.ensure_future(window.interrupted.wait())
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            await asyncio.wait(
                (task, interruption), timeout=self._hang_seconds + extra_seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            interruption.cancel()
        if task.done():
            return self._result(task)
        if window.dialog:
            raise PausedError
        _ = window.page
        if waiting := next((request for request in window.loading if request.is_navigation_request()), None):
            raise Stopped(
                Problem(
                    Category.UNREACHABLE, f"{waiting.method} {waiting.url} gave no answer in {self._hang_seconds:g} s."
                )
            )
        who = (
            f"The {window.tabs_opened} popups that the page opened have"
            if window.tabs_opened > FEW_TABS
            else "The page's own script has"
        )
        raise Stopped(Problem(Category.UNRESPONSIVE, f"{who} kept it from responding for {self._hang_seconds:g} s."))

    def _result(self, task: asyncio.Future[T]) -> T:
        try:
            return task.result()
        except pw.Error as error:
            if "crashed" in error.message:
                self._window.crashed = True
            _ = self._window.page
            if _GONE.search(first_line(error)):
                raise GoneError from None
            raise

    async def call(self, frame: pw.Frame, name: str, extra_seconds: float = 0, /, **given: object) -> Any:
        if self._window.dialog:
            raise PausedError
        answer = await self.guarded(frame.evaluate(_CALL, [name, json.dumps(given)]), extra_seconds)
        if answer is None:
            # A popup's or frame's first, empty document can come before our script.
            await self.guarded(frame.evaluate(page_script(self._is_recording)))
            raise GoneError
        found = json.loads(answer)
        if "badSelector" in found:
            raise Stopped(Problem(Category.SPEC, f"The selector is not valid: {found['badSelector']}"))
        if "fault" in found:
            raise ScriptFaultError(found["fault"])
        if found.get("gone"):
            raise GoneError
        return found["result"]

    async def on(self, element: Element, name: str, **given: object) -> Any:
        document = element.id.partition("-")[0]
        return await self.call(self.frame_of(element), name, document=document, id=number_of(element.id), **given)

    def is_in(self, document: str, frame: pw.Frame) -> None:
        self._frames.pop(document, None)
        self._frames[document] = frame

    def document_in(self, frame: pw.Frame) -> str:
        """The last that was seen there."""
        return next((document for document, its in reversed(self._frames.items()) if its is frame), "")

    def frame_of(self, element: Element) -> pw.Frame:
        return self._frames[element.id.partition("-")[0]]

    async def handle(self, frame: pw.Frame, element_id: str) -> pw.ElementHandle:
        found = await self.guarded(
            frame.evaluate_handle("(id) => document[Symbol.for('pacts')].element(id)", number_of(element_id))
        )
        if not (handle := found.as_element()):
            raise GoneError
        return handle

    async def child(self, parent: pw.Frame, frame_id: str) -> pw.Frame:
        """The frame that an <iframe> of the parent shows."""
        for frame, known in self._frame_ids.items():
            if known == frame_id and not frame.is_detached():
                return frame
        inner = await self.guarded((await self.handle(parent, frame_id)).content_frame())
        if not inner:
            raise GoneError
        self._frame_ids[inner] = frame_id
        return inner

    def holder_of(self, frame: pw.Frame) -> Element:
        """The <iframe> that shows a frame."""
        return Element(self._frame_ids[frame])
