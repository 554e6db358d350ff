"""The browser while a person is recorded. It reports their gestures, and replays those that it held back."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, Literal

from playwright import async_api as pw
from pydantic import TypeAdapter

from pacts.browser.launch import Launcher, page_of
from pacts.browser.process import CLOSING_SECONDS, succeeds
from pacts.browser.reader import BrowserReader
from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls
from pacts.browser.window import BrowserWindow
from pacts.discovery.query.search import Match
from pacts.domain.element import Element
from pacts.domain.gesture import Gesture, Point, Subject
from pacts.domain.timeline import NativeDialog
from pacts.page.model import Page
from pacts.page.pointed import subject_at
from pacts.page.snapshot import Snapshot
from pacts.wording.resolving import reaches

_GESTURE = TypeAdapter(Gesture)
_INSET = "e => { const s = getComputedStyle(e); return [e.clientLeft + parseFloat(s.paddingLeft), e.clientTop + parseFloat(s.paddingTop)] }"
_ASK = "given => document[Symbol.for('pacts')].call('askPerson', JSON.stringify(given)).then((said) => JSON.parse(said).result)"


class _Window(BrowserWindow):
    async def _on_dialog(self, dialog: pw.Dialog) -> None:
        """The person answers it. The page says when they have."""
        if dialog.type != "beforeunload":
            self.dialog = NativeDialog(dialog.type, dialog.message)
            self.interrupted.set()

    def answered(self) -> None:
        self.dialog = None
        self.interrupted.clear()


class RecordingBrowser:
    def __init__(self, launcher: Launcher, timeout: float) -> None:
        self._window = _Window(self._first_tab, timeout, None)
        self._launcher, self._script = launcher, ScriptCalls(self._window, timeout, is_recording=True)
        self._queue: asyncio.Queue[tuple[Gesture, pw.Frame | None] | None] = asyncio.Queue()
        self._frame: pw.Frame | None = None  # of the gesture in hand
        self._shown: dict[str, str] = {}
        self._reader = BrowserReader(self._window, self._script)
        self.page = page_of(self._window, self._script, self._reader)

    async def _first_tab(self) -> pw.Page:
        tab = await self._launcher.recording_tab()
        await tab.context.expose_binding("__pactsGesture", self._heard)
        tab.context.on("page", self._watch)
        self._watch(tab)
        return tab

    def _watch(self, tab: pw.Page) -> None:
        # A popup's real page may come without the script, and then cannot say that it has arrived.
        tab.on("domcontentloaded", lambda _: self._queue.put_nowait((Gesture("loaded"), None)))
        tab.on("close", lambda _: self._queue.put_nowait((Gesture("closed"), None)))

    def _heard(self, source: dict[str, Any], said: str) -> None:
        with suppress(ValueError, LookupError, TypeError):  # the page's own scripts can call this too
            gesture = self._gesture(source["frame"], json.loads(said))
            if gesture.kind == "answer":
                self._window.answered()
            self._queue.put_nowait((gesture, source["frame"]))

    def _gesture(self, frame: pw.Frame, facts: dict[str, Any]) -> Gesture:
        for role in ("subject", "onto"):
            if not (pointed := facts.get(role)):
                continue
            document = Page(Snapshot(pointed["snapshot"])).document
            self._script.is_in(document.id, frame)
            hit = document.by_id[pointed["hit"]]
            facts[role] = subject = subject_at(hit, pointed["paths"])
            if facts["kind"] == "input":  # a dropdown shows what is chosen as well as what is typed
                facts["value"] = hit.extras.get("value", "") if subject.control == "combo" else subject.value
        return _GESTURE.validate_python(facts)

    @property
    def tab(self) -> pw.Page:
        return self._window.page

    def stop(self) -> None:
        self._queue.put_nowait(None)

    async def gestures(self) -> AsyncIterator[Gesture]:
        """Until `stop`, or until the last tab is closed."""
        while item := await self._queue.get():
            gesture, self._frame = item
            if gesture.kind == "closed" and not self._window.tab_count:
                return
            yield gesture

    async def close(self) -> None:
        await succeeds(self._window.close(), CLOSING_SECONDS)

    @property
    def tab_id(self) -> int:
        """Of the gesture in hand."""
        return id(self._frame.page) if self._frame else 0

    async def follow(self) -> int | None:
        """Go to the tab of the gesture in hand. Returns its position, if it was not the current one."""
        if not self._frame or self._frame.page.is_closed() or self._frame.page is self.tab:
            return None
        index = self._frame.page.context.pages.index(self._frame.page)
        await self._window.switch_to(index)
        return index

    async def element(self, subject: Subject) -> Element:
        page = await self._reader.page_with(subject.id)
        node = page.node(subject.id)
        return self._reader.kept(page, Match(node)) if node else Element(subject.id)

    @property
    def is_in_top_frame(self) -> bool:
        return bool(self._frame and not self._frame.parent_frame)

    def reaches(self, found: Element, subject: Subject) -> bool:
        """Whether acting on the element that a step's words found is acting where the person did."""
        finding = self._reader.finding(found)
        meant, hit = finding.page.node(subject.id), finding.page.node(subject.hit)
        return bool(meant and hit and reaches(finding, meant, hit))

    async def show(self, is_hidden: bool = False, **shown: str) -> None:
        self._shown |= shown
        for frame in (
            frame
            for tab in self.tab.context.pages
            for frame in tab.frames
            if frame.url.startswith(("http", "file", "about:srcdoc"))
        ):
            for _ in range(2):  # in a new popup, the first call only installs the script
                with suppress(GoneError, PausedError, pw.Error):
                    await self._script.call(frame, "showToolbar", isHidden=is_hidden, **self._shown)
                    break

    async def ask(self, question: str, suggestion: str) -> str | None:
        try:
            answer: str | None = await self.tab.evaluate(_ASK, {"question": question, "suggestion": suggestion})
        except pw.Error:  # they closed the tab instead
            return None
        finally:
            self._window.answered()
        return answer

    @asynccontextmanager
    async def bare(self) -> AsyncIterator[None]:
        """The page as a replay will see it: with no toolbar, and nothing lit up by the pointer."""
        await self.show(is_hidden=True)
        await self.tab.mouse.move(0, 0)
        await self.page.reader.settle("light", 1)
        try:
            yield
        finally:
            await self.show()

    async def _in_tab(self, point: Point) -> Point:
        if not self._frame or not self._frame.parent_frame:
            return point
        holder = await self._frame.frame_element()
        box, (left, top) = await holder.bounding_box(), await holder.evaluate(_INSET)
        return (point[0] + box["x"] + left, point[1] + box["y"] + top) if box else point

    async def replay(self, gesture: Gesture) -> None:
        frame = self._frame
        assert frame
        # Input that closes its tab, or opens a dialog, has arrived all the same.
        with suppress(GoneError, PausedError):
            await self._script.call(frame, "letThrough", isOn=True)
            await self._script.guarded(self._send(gesture))
            await self._script.call(frame, "letThrough", isOn=False)

    async def _send(self, gesture: Gesture) -> None:
        mouse, keyboard = self.tab.mouse, self.tab.keyboard
        if gesture.kind == "held_key":
            return await keyboard.press(gesture.value)
        button: Literal["left", "right"] = "right" if gesture.button == "right" else "left"
        keys = gesture.keys.split("+")[:-1]
        await mouse.move(*await self._in_tab(gesture.at))
        for key in keys:
            await keyboard.down(key)
        await mouse.down(button=button, click_count=gesture.count)
        if gesture.kind == "drag":
            await mouse.move(*await self._in_tab(gesture.to), steps=10)
        await mouse.up(button=button, click_count=gesture.count)
        for key in keys:
            await keyboard.up(key)
