"""Sends real pointer and key input, to the judged element only, and at most once."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from playwright import async_api as pw

from pacts.browser.reader import BrowserReader
from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls, dialog_in_the_way, moved_on, number_of
from pacts.browser.touch_drag import TouchDrag
from pacts.browser.window import BrowserWindow, first_line
from pacts.discovery.query.near import holder_of
from pacts.discovery.query.press import press_on
from pacts.discovery.query.uncovering import cover_in_words
from pacts.domain.element import Control, Element
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.captions import label_of
from pacts.ports import Caret

DRAG_STEPS = 8
_GATES = {
    "visible": (Category.HIDDEN, "is not visible"),
    "enabled": (Category.DISABLED, "is disabled"),
    "stable": (Category.UNSTABLE, "does not stop moving"),
    "scoped": (Category.UNSTABLE, "is replaced whenever it is about to be used"),
    "hit": (Category.COVERED, "is covered by"),
}
_KEY_CODES = dict(
    zip(
        "`-=[]\\;',./",
        "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash".split(),
        strict=True,
    )
)
Point = dict[str, Any]


def _refusal(element: Element, answer: Point) -> Stopped:
    category, words = _GATES[answer["gate"]]
    summary = f"The {element} {words} {answer.get('detail', '')}".rstrip() + "."
    return Stopped(Problem(category, summary, gate=answer["gate"], elements=(element,), untouched=True))


def _no_mouse(what: str) -> Stopped:
    summary = f"The device has a touch screen and no mouse, so {what} is not possible."
    return Stopped(
        Problem(
            Category.SPEC, summary, suggestion="tap what a person would tap, or use --viewport in place of --device"
        )
    )


def _pressing(keyboard: pw.Keyboard, chord: str) -> Awaitable[None]:
    """Playwright takes one character literally, so Shift would not change it, and it knows a US keyboard's alone."""
    if len(chord) == 1 and not chord.isascii():
        return keyboard.type(chord)
    if re.search(r"(^|\+)Shift\+(.*\+)?[ -~]$", chord):
        letter = chord[-1]
        chord = chord[:-1] + (
            f"Key{letter.upper()}"
            if letter.isalpha()
            else f"Digit{letter}"
            if letter.isdigit()
            else _KEY_CODES.get(letter, letter)
        )
    return keyboard.press(chord)


class BrowserInput:
    def __init__(self, window: BrowserWindow, script: ScriptCalls, reader: BrowserReader) -> None:
        self._window, self._script, self._reader = window, script, reader

    async def _lost(self, frame: pw.Frame, number: int) -> Stopped:
        key = f"{self._script.document_in(frame)}-{number}"
        field = (await self._reader.page_with(key)).node(key)
        label = (label_of(field) if field else "") or "the field"
        summary = f'The page dropped what was typed in "{label}" before it could be used.'
        return Stopped(Problem(Category.INPUT_REJECTED, summary))

    async def _with_cover(self, frame: pw.Frame, refusal: Point) -> Point:
        """Says what is in the way."""
        if refusal["gate"] != "hit":
            return refusal
        self._reader.cover = key = f"{self._script.document_in(frame)}-{refusal['cover'] or 0}"
        page = await self._reader.page_with(key)
        cover = page.node(key)
        return refusal | {"detail": cover_in_words(page, cover) if cover else "the edge of the window"}

    @asynccontextmanager
    async def _before_input(self, element: Element) -> AsyncIterator[None]:
        try:
            yield
        except GoneError:
            raise moved_on(element) from None
        except PausedError:
            raise dialog_in_the_way(self._window) from None

    async def _send(self, input_: Awaitable[object]) -> None:
        """Input that opens a dialog or closes the page has arrived, though the browser never says so."""
        self._window.sent_input()
        with suppress(GoneError, PausedError):
            await self._script.guarded(input_)

    async def _aim(self, element: Element, needs_enabled: bool = True) -> Point:
        """The point to press, in the coordinates of the tab, with what the press is to be checked against."""
        self._script.last_frame = frame = self._script.frame_of(element)
        if not element.visible or (needs_enabled and not element.enabled):
            raise _refusal(element, {"gate": "enabled" if element.visible else "visible"})
        press = asdict(press_on(self._reader.finding(element), element.spot))
        async with self._before_input(element):
            point: Point = await self._script.on(element, "aim", press=press, needsEnabled=needs_enabled)
            if point.get("ownPopup"):
                # A calendar or list that our own typing opened. A person would put it away.
                await self._send(self._window.page.keyboard.press("Escape"))
                await self._script.call(frame, "blur")
                point = await self._script.on(element, "aim", press=press, needsEnabled=needs_enabled)
            point = await self._in_tab(frame, point)
        if "gate" in point:
            raise _refusal(element, point)
        return point | {"press": press}

    async def _in_tab(self, frame: pw.Frame, point: Point) -> Point:
        while frame.parent_frame and "x" in point:
            origin = await self._script.on(self._script.holder_of(frame), "frameOrigin", x=point["x"], y=point["y"])
            point, frame = origin if "gate" in origin else point | origin, frame.parent_frame
        return await self._with_cover(frame, point) if "gate" in point else point

    async def gate(self, element: Element) -> None:
        await self._aim(element)

    async def click(
        self, element: Element, button: Literal["left", "right"] = "left", times: int = 1, holding: str = ""
    ) -> None:
        if self._window.has_touch:
            return await self._tap(element, times, is_plain=button == "left" and not holding)
        keyboard = self._window.page.keyboard
        modifiers = holding.split("+") if holding else []
        point = await self._aim(element)
        for key in modifiers:
            await self._send(keyboard.down(key))
        try:
            await self._press(element, point, button, 1)
            if times == 2:
                await self._second_press(element, point)
        finally:
            for key in modifiers:
                await self._send(keyboard.up(key))

    async def _tap(self, element: Element, times: int, is_plain: bool) -> None:
        if not is_plain:
            raise _no_mouse("a right click, or a click with a key held")
        point = await self._aim(element)
        if point["leavesField"]:  # a finger is slower than the page's debounce
            await self.finish_typing()
            point = await self._aim(element)
        await self._press(element, point, "left", 1)
        if times == 2:
            await self._send(self._window.page.touchscreen.tap(point["x"], point["y"]))

    async def _second_press(self, element: Element, first: Point) -> None:
        """The first click may have scrolled the page or redrawn the element, so aim again."""
        try:
            await self._press(element, await self._aim(element) | {"leavesField": False}, "left", 2)
        except Stopped as stop:
            if stop.problem.gate != "scoped" or not await self._is_redrawn_at(element, first):
                raise Stopped(
                    Problem(stop.problem.category, f"After the first click: {stop.problem.summary}")
                ) from None
            mouse = self._window.page.mouse
            await self._send(mouse.down(click_count=2))
            await self._send(mouse.up(click_count=2))

    async def _is_redrawn_at(self, element: Element, point: Point) -> bool:
        try:
            return bool(await self._script.on(element, "isRedrawnAt", x=point["x"], y=point["y"]))
        except (GoneError, PausedError):
            return False

    async def _press(self, element: Element, point: Point, button: Literal["left", "right"], count: int) -> None:
        mouse, frame = self._window.page.mouse, self._script.frame_of(element)
        if point["lost"]:
            raise await self._lost(frame, point["lost"])
        async with self._before_input(element):
            await self._script.on(element, "arm", press=point["press"])
        held: Point = {}
        is_suggestion = element.layered or element.role.startswith(("option", "menuitem"))
        if self._window.has_touch:
            await self._send(self._window.page.touchscreen.tap(point["x"], point["y"]))
        elif point["leavesField"] or count > 1:
            await self._send(mouse.move(point["x"], point["y"]))
            await self._send(mouse.down(button=button, click_count=count))
            with suppress(GoneError, PausedError):
                held = (
                    await self._in_tab(
                        frame, await self._script.on(element, "whilePressed", isSuggestion=is_suggestion)
                    )
                    if count == 1
                    else {}
                )
            if "x" in held and (held["x"], held["y"]) != (point["x"], point["y"]):
                await self._send(mouse.move(held["x"], held["y"]))
            await self._send(mouse.up(button=button, click_count=count))
        else:
            await self._send(mouse.click(point["x"], point["y"], button=button))
        try:
            fate = await self._script.call(frame, "disarm")
        except (GoneError, PausedError):
            return
        if held.get("lost"):
            raise await self._lost(frame, held["lost"])
        if fate == "waiting":
            # It went somewhere that we cannot see, so it may have had an effect and is not sent again.
            raise Stopped(
                Problem(
                    Category.COVERED,
                    f"The click meant for the {element} went to something else.",
                    gate="hit",
                    elements=(element,),
                )
            )
        if fate == "stopped":
            raise _refusal(element, held if "gate" in held else {"gate": "scoped"})

    async def hover(self, element: Element) -> None:
        if self._window.has_touch:
            raise _no_mouse("hovering")
        point = await self._aim(element, needs_enabled=False)
        async with self._before_input(element):
            await self._script.on(element, "beginAction")
        await self._send(self._window.page.mouse.move(point["x"], point["y"]))

    async def drag(self, element: Element, onto: Element, side: str) -> None:
        start, place = await self._aim(element), self._reader.finding(onto).match
        ids = [root.id for root in place.roots or (holder_of(place.node, "card")[0] if side else [place.node])]
        mouse = await TouchDrag.on(self._window.page) if self._window.has_touch else self._window.page.mouse
        async with self._before_input(element):
            await self._script.on(element, "beginAction")
        await self._send(mouse.move(start["x"], start["y"]))
        await self._send(mouse.down())
        # Libraries start a drag only after some movement, and make room as the pointer arrives.
        await self._send(mouse.move(start["x"] + 6, start["y"] + 6, steps=3))
        try:
            end = await self._in_tab(
                self._script.frame_of(onto), await self._script.on(onto, "dropPoint", ids=ids, side=side)
            )
            await self._send(mouse.move(end["x"], end["y"], steps=DRAG_STEPS))
            await self._script.call(self._script.frame_of(onto), "changed", ms=50)
            await self._send(mouse.move(end["x"] + 1, end["y"]))
        except (GoneError, PausedError):
            raise Stopped(Problem(Category.UNSTABLE, f"The {onto} went away during the drag.")) from None
        await self._send(mouse.up())

    async def focus(self, element: Element, caret: Caret = "over") -> bool:
        self._window.sent_input()
        async with self._before_input(element):
            return bool(await self._script.on(element, "focus", caret=caret))

    async def insert(self, text: str) -> None:
        await self._send(self._window.page.keyboard.insert_text(text))

    async def type_keys(self, text: str) -> None:
        for start in range(0, len(text), 50):
            await self._send(self._window.page.keyboard.type(text[start : start + 50]))

    async def press(self, *keys: str) -> None:
        for key in keys:
            if self._window.dialog:
                raise dialog_in_the_way(self._window)
            try:
                await self._send(_pressing(self._window.page.keyboard, key))
            except pw.Error as error:
                raise Stopped(Problem(Category.SPEC, f"{key} cannot be pressed: {first_line(error)}")) from None

    async def finish_typing(self) -> None:
        page, last = self._window.page, self._script.last_frame
        frame = last if last and last.page is page and not last.is_detached() else page.main_frame
        with suppress(GoneError, PausedError):
            if lost := await self._script.call(frame, "beforeKey"):
                raise await self._lost(frame, lost)

    async def _set(self, element: Element, name: str, **given: object) -> None:
        self._window.sent_input()
        with suppress(GoneError, PausedError):
            await self._script.on(element, name, **given)

    async def choose(self, element: Element, indexes: Sequence[int]) -> None:
        await self._set(element, "choose", indexes=list(indexes))

    async def pick(self, element: Element, value: str) -> None:
        await self._set(element, "pick", value=value)

    async def upload(self, element: Element, files: Sequence[Path], seconds: float) -> None:
        try:
            if element.control is not Control.FILE:
                async with self._window.page.expect_file_chooser(timeout=seconds * 1000) as opening:
                    await self.click(element)
                return await (await opening.value).set_files(files)
            if not element.enabled or element.veiled:
                raise _refusal(
                    element,
                    {"gate": "hit", "detail": "a dialog"} if element.veiled else {"gate": "enabled"},
                )
            async with self._before_input(element):
                handle = await self._script.handle(self._script.frame_of(element), element.id)
                await self._script.on(element, "beginAction")
            await self._send(handle.set_input_files(files))
        except pw.TimeoutError:
            raise Stopped(
                Problem(Category.INPUT_REJECTED, f"The {element} did not ask for a file.", elements=(element,))
            ) from None
        except pw.Error as error:
            raise Stopped(
                Problem(Category.INPUT_REJECTED, f"The {element} did not take the files: {first_line(error)}")
            ) from None

    async def scroll(self, element: Element | None, where: str, pixels: int | None = None) -> None:
        frame = self._script.frame_of(element) if element else self._window.page.main_frame
        self._window.sent_input()
        async with self._before_input(element or Element("", label="page")):
            await self._script.call(frame, "scroll", id=element and number_of(element.id), where=where, pixels=pixels)

    async def sweep(self, restart: bool) -> bool:
        try:
            return bool(await self._script.call(self._window.page.main_frame, "sweepStep", restart=restart))
        except (GoneError, PausedError):
            return False
