"""Reads the page, through every visible frame."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from playwright import async_api as pw

from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls, fingerprint_from
from pacts.browser.shadow import adopt_closed_roots
from pacts.browser.window import BrowserWindow
from pacts.domain.element import Element, FieldState, Grade, Option, Sighting, SliderState
from pacts.domain.memory import Fingerprint
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Reading
from pacts.domain.timeline import Message, PageText, Scene
from pacts.ports import Count, Patience, Quiet

POLL_SECONDS = 0.01
LONGEST_SCRIPT_SECONDS = 2  # a script or frame that takes longer is not what the step is waiting for
POPUP_SECONDS = 2
MOST_RETRIES = 50
_NOWHERE = Reading(selector=":not(*)")


def dialog_in_the_way(window: BrowserWindow) -> Stopped:
    said = f'A {window.dialog.type} dialog ("{window.dialog.message}")' if window.dialog else "A dialog"
    suggestion = 'add "Accept the confirmation" or "Dismiss the confirmation"'
    return Stopped(Problem(Category.COVERED, f"{said} is open, and no step answers it.", suggestion=suggestion))


def moved_on(element: Element) -> Stopped:
    return Stopped(
        Problem(
            Category.UNSTABLE,
            f"The {element} was replaced before it could be used.",
            gate="scoped",
            elements=(element,),
            untouched=True,
        )
    )


class BrowserReader:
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
                return Quiet(
                    False, f"{loading.method} {loading.url}" if loading and loading.is_navigation_request() else ""
                )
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

    async def _top(self, name: str, **given: object) -> tuple[pw.Frame, Any]:
        """Ask the current tab, again if it navigates under the question."""
        for _ in range(MOST_RETRIES):
            frame = self._window.page.main_frame
            try:
                return frame, await self._script.call(frame, name, **given)
            except GoneError:
                await asyncio.sleep(POLL_SECONDS)
            except PausedError:
                raise dialog_in_the_way(self._window) from None
        raise Stopped(Problem(Category.UNRESPONSIVE, "The page reloads itself without end."))

    async def _inner(self, parent: pw.Frame, frame_id: str, name: str, **given: object) -> tuple[pw.Frame, Any]:
        """Ask a frame. One that is still loading has no answer yet."""
        try:
            frame = await self._script.child(parent, frame_id)
            return frame, await self._script.call(frame, name, **given) if frame.url else None
        except GoneError:
            return parent, None
        except PausedError:
            raise dialog_in_the_way(self._window) from None

    async def look(self, readings: Sequence[Reading]) -> Sighting:
        frame, answer = await self._top("look", readings=[asdict(reading) for reading in readings])
        return await self._sighting("look", frame, answer, readings)

    async def survey(self, reading: Reading) -> list[Element]:
        frame, answer = await self._top("survey", readings=[asdict(reading)])
        return list((await self._sighting("survey", frame, answer, [reading])).elements)

    async def fingerprint(self, element: Element, with_neighbours: bool = True) -> Fingerprint | None:
        facts = await self._ask_if_there(element, "fingerprint", isWhole=with_neighbours)
        frame, frames = self._script.frame_of(element), list[str]()
        with suppress(GoneError, PausedError):
            while facts and frame.parent_frame:
                frames.insert(
                    0, await self._script.call(frame.parent_frame, "frameSelector", id=self._script.frame_id(frame))
                )
                frame = frame.parent_frame
        return fingerprint_from(facts | {"frames": frames}) if facts else None

    async def enter_closed_roots(self) -> bool:
        try:
            return await self._script.guarded(adopt_closed_roots(self._window.page))
        except (GoneError, PausedError):
            return False

    async def _sighting(
        self, call: str, frame: pw.Frame, answer: dict[str, Any], readings: Sequence[Reading]
    ) -> Sighting:
        elements = [await self._with_framed_text(frame, facts) for facts in answer["found"]]
        counted, missing = answer["counted"], answer["missingScope"]
        for child in answer["frames"]:
            rest = [
                self._inside_frame(reading, covered, elements, index)
                for index, (reading, covered) in enumerate(zip(readings, child["covered"], strict=True))
            ]
            inner_frame, inner_answer = await self._inner(
                frame, child["id"], call, readings=[asdict(reading) for reading in rest]
            )
            if inner_answer:
                inner = await self._sighting(call, inner_frame, inner_answer, rest)
                elements += [replace(element, veiled=element.veiled or child["veiled"]) for element in inner.elements]
                counted, missing = counted or inner.counted or counted, missing if inner.missing_scope else None
        return Sighting(tuple(elements), counted, missing)

    @staticmethod
    def _inside_frame(reading: Reading, covered: int, outside: list[Element], index: int) -> Reading:
        """The reading less the scopes that the frame lies in. An ordinal counts in a frame only if it found nothing outside."""
        if reading.ordinal and any(element.reading == index for element in outside):
            return _NOWHERE
        return replace(reading, scopes=reading.scopes[: len(reading.scopes) - covered])

    async def _with_framed_text(self, frame: pw.Frame, facts: dict[str, Any]) -> Element:
        for frame_id in facts["frames"]:
            inner, answer = await self._inner(frame, frame_id, "pageText", about="")
            facts["value"] += "".join(
                [f"\n{part['text']}" async for part in self._through_frames(inner, answer, "pageText", about="")]
            )
        return self._script.element(frame, facts)

    async def _through_frames(
        self, frame: pw.Frame, answer: dict[str, Any] | None, call: str, /, **given: object
    ) -> AsyncIterator[dict[str, Any]]:
        if answer:
            yield answer
            for child in answer["frames"]:
                inner = await self._inner(frame, child["id"], call, **given)
                async for part in self._through_frames(*inner, call, **given):
                    yield part

    async def text(self, about: str = "") -> PageText:
        top = await self._top("pageText", about=about)
        parts = [part async for part in self._through_frames(*top, "pageText", about=about)]
        return PageText("\n\0\n".join(part["text"] for part in parts), parts[0]["fresh"])

    async def markup(self) -> list[str]:
        parts = self._through_frames(*await self._top("markup"), "markup")
        return [line async for part in parts for line in part["lines"]]

    async def count(self, readings: Sequence[Reading]) -> Count:
        frame, answer = await self._top("count", readings=[asdict(reading) for reading in readings])
        for child in answer["frames"] if not any(answer["sizes"]) else ():
            rest = [
                self._inside_frame(reading, covered, [], 0)
                for reading, covered in zip(readings, child["covered"], strict=True)
            ]
            _, inner = await self._inner(frame, child["id"], "count", readings=[asdict(reading) for reading in rest])
            answer = inner if inner and any(inner["sizes"]) else answer
        return Count(tuple(answer["sizes"]), answer["scopeFound"], answer["doubtful"])

    async def messages(self) -> list[Message]:
        return [] if self._window.dialog else [Message(**facts) for facts in (await self._top("messages"))[1]]

    async def scene(self) -> Scene:
        facts = (await self._top("scene"))[1]
        facts["messages"] = tuple(Message(**message) for message in facts.get("messages", ()))
        facts["invalid_fields"] = tuple(facts.get("invalid_fields", ()))
        return Scene(self._window.url, self._window.status, **facts)

    async def _ask(self, element: Element, name: str, **given: object) -> Any:
        try:
            return await self._script.on(element, name, **given)
        except GoneError:
            raise moved_on(element) from None
        except PausedError:
            raise dialog_in_the_way(self._window) from None

    async def _ask_if_there(self, element: Element, name: str, **given: object) -> Any:
        try:
            return await self._script.on(element, name, **given)
        except (GoneError, PausedError):
            return None

    async def read_back(self, element: Element) -> FieldState | None:
        facts = await self._ask_if_there(element, "readBack")
        return FieldState(**facts) if facts else None

    async def options(self, element: Element, wanted: str | None) -> list[Option]:
        return [
            Option(**facts | {"grade": Grade(facts["grade"])})
            for facts in await self._ask(element, "selectOptions", wanted=wanted)
        ]

    async def slider(self, element: Element) -> SliderState:
        return SliderState(**await self._ask(element, "sliderState"))

    async def segments(self, element: Element) -> list[tuple[Element, str]]:
        return [(Element(box["id"]), box["part"]) for box in await self._ask(element, "segments")]

    async def had_effect(self, element: Element) -> bool:
        heard = any(event.kind in ("navigation", "dialog") for event in self._window.recent)
        return heard or await self._ask_if_there(element, "hadEffect") is not False

    async def hover_holder(self, element: Element) -> Element | None:
        found = await self._ask_if_there(element, "hoverHolder")
        return Element(found) if found else None

    async def closed_details(self, element: Element) -> Element | None:
        facts = await self._ask_if_there(element, "closedDetails")
        return self._script.element(self._script.frame_of(element), facts) if facts else None

    async def intruder_exit(self, covered: Element | None) -> Element | None:
        is_on_top = covered is not None and not self._script.frame_of(covered).parent_frame
        frame, facts = await self._top("intruderExit", covering=covered.id if covered and is_on_top else None)
        return self._script.element(frame, facts) if facts else None
