"""Takes snapshots of the current tab, through every visible frame."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from playwright import async_api as pw

from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls, dialog_in_the_way
from pacts.browser.window import BrowserWindow
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.model import Page
from pacts.page.snapshot import Fact, Snapshot

RETRY_SECONDS = 0.01
MOST_RETRIES = 50
FRAME_RETRIES = 5


class Captures:
    def __init__(self, window: BrowserWindow, script: ScriptCalls) -> None:
        self._window, self._script = window, script
        self._known: dict[pw.Frame, tuple[str, Snapshot]] = {}  # the last of each frame, with its serial number
        self._page: Page | None = None

    @property
    def last(self) -> Page | None:
        return self._page

    async def page(self, request: Mapping[str, object]) -> Page:
        """Again if the tab navigates under the question. While nothing changes, all that was worked out is kept."""
        for _ in range(MOST_RETRIES):
            try:
                snapshot = await self._snapshot(self._window.page.main_frame, request)
            except GoneError:
                await asyncio.sleep(RETRY_SECONDS)
            except PausedError:
                raise dialog_in_the_way(self._window) from None
            else:
                if not self._page or self._page.snapshot is not snapshot:
                    self._page = Page(snapshot)
                    self._known = {frame: last for frame, last in self._known.items() if not frame.is_detached()}
                return self._page
        raise Stopped(Problem(Category.UNRESPONSIVE, "The page reloads itself without end."))

    async def _snapshot(self, frame: pw.Frame, request: Mapping[str, object]) -> Snapshot:
        serial, last = self._known.get(frame, ("", None))
        answer = await self._script.call(frame, "capture", known=serial, **request)
        if answer["json"] == "":  # its document has no root yet
            raise GoneError
        document = last.document if last and answer["json"] is None else json.loads(answer["json"])
        self._script.is_in(document["id"], frame)
        holders = [
            row[0]
            for row in document["nodes"]
            if row[2] in ("iframe", "frame") and row[3] & (Fact.SHOWN | Fact.EDITABLE) == Fact.SHOWN
        ]
        inner = await asyncio.gather(*(self._inner(frame, document["id"], id_, request) for id_ in holders))
        frames = {id_: snapshot for id_, snapshot in zip(holders, inner, strict=True) if snapshot}
        is_same = (
            last and last.document is document and list(map(id, last.frames.values())) == list(map(id, frames.values()))
        )
        self._known[frame] = answer["serial"], last if last and is_same else Snapshot(document, frames)
        return self._known[frame][1]

    async def _inner(
        self, parent: pw.Frame, document: str, holder: int, request: Mapping[str, object]
    ) -> Snapshot | None:
        """A frame that is still loading has no answer yet. One that is between documents soon has."""
        for _ in range(FRAME_RETRIES):
            with suppress(GoneError):
                frame = await self._script.child(parent, f"{document}-{holder}")
                return await self._snapshot(frame, {**request, "points": [], "wanted": []}) if frame.url else None
            await asyncio.sleep(RETRY_SECONDS)
        return None
