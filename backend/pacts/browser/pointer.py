"""Sends real pointer input, to the judged element only, and at most once."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from typing import Any, Literal

from playwright import async_api as pw

from pacts.browser.reader import BrowserReader
from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls, dialog_in_the_way, moved_on
from pacts.browser.touch_drag import TouchDrag
from pacts.browser.window import BrowserWindow
from pacts.discovery.query.near import holder_of
from pacts.discovery.query.press import press_on
from pacts.discovery.query.uncovering import cover_in_words
from pacts.domain.element import Element
from pacts.domain.problem import Category, Problem, Stopped
from pacts.ports import LastLook

DRAG_STEPS = 8
_GATES = {
    "visible": (Category.HIDDEN, "is not visible"),
    "enabled": (Category.DISABLED, "is disabled"),
    "stable": (Category.UNSTABLE, "does not stop moving"),
    "scoped": (Category.UNSTABLE, "is replaced whenever it is about to be used"),
    "hit": (Category.COVERED, "is covered by"),
}
Point = dict[str, Any]


def refusal_of(element: Element, answer: Point) -> Stopped:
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


class Pointer:
    def __init__(self, window: BrowserWindow, script: ScriptCalls, reader: BrowserReader) -> None:
        self._window, self._script, self._reader = window, script, reader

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
            raise refusal_of(element, {"gate": "enabled" if element.visible else "visible"})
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
            raise refusal_of(element, point)
        return point | {"press": press}

    async def _in_tab(self, frame: pw.Frame, point: Point) -> Point:
        while frame.parent_frame and "x" in point:
            origin = await self._script.on(self._script.holder_of(frame), "frameOrigin", x=point["x"], y=point["y"])
            point, frame = origin if "gate" in origin else point | origin, frame.parent_frame
        return await self._with_cover(frame, point) if "gate" in point else point

    async def gate(self, element: Element) -> None:
        await self._aim(element)

    async def click(
        self,
        element: Element,
        button: Literal["left", "right"] = "left",
        times: int = 1,
        holding: str = "",
        last_look: LastLook | None = None,
    ) -> None:
        if self._window.has_touch:
            return await self._tap(element, times, button == "left" and not holding, last_look)
        keyboard = self._window.page.keyboard
        modifiers = holding.split("+") if holding else []
        point = await self._aim(element)
        for key in modifiers:
            await self._send(keyboard.down(key))
        try:
            await self._press(element, point, button, 1, last_look)
            if times == 2:
                await self._second_press(element, point)
        finally:
            for key in modifiers:
                await self._send(keyboard.up(key))

    async def _tap(self, element: Element, times: int, is_plain: bool, last_look: LastLook | None) -> None:
        if not is_plain:
            raise _no_mouse("a right click, or a click with a key held")
        point = await self._aim(element)
        if point["leavesField"]:  # a finger is slower than the page's debounce
            await self.finish_typing()
            point = await self._aim(element)
        await self._press(element, point, "left", 1, last_look)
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

    async def _press(
        self,
        element: Element,
        point: Point,
        button: Literal["left", "right"],
        count: int,
        last_look: LastLook | None = None,
    ) -> None:
        mouse, frame = self._window.page.mouse, self._script.frame_of(element)
        is_slow = not self._window.has_touch and (point["leavesField"] or count > 1)
        if last_look and not is_slow:
            await last_look(point["held"])
        async with self._before_input(element):
            await self._script.on(element, "arm", press=point["press"])
        pressed: Point = {}
        if self._window.has_touch:
            await self._send(self._window.page.touchscreen.tap(point["x"], point["y"]))
        elif is_slow:
            await self._send(mouse.move(point["x"], point["y"]))
            await self._send(mouse.down(button=button, click_count=count))
            try:
                pressed = await self._while_pressed(element, point, last_look) if count == 1 else {}
            except Stopped:
                await self._send(mouse.up(button=button))
                await self._fate(frame)
                raise
            await self._send(mouse.up(button=button, click_count=count))
        else:
            await self._send(mouse.click(point["x"], point["y"], button=button))
        self._judge(element, await self._fate(frame), pressed)

    async def _while_pressed(self, element: Element, point: Point, last_look: LastLook | None) -> Point:
        """The field that was typed in has now been left, so this is when the page has had its last word on it."""
        frame, pressed = self._script.frame_of(element), Point()
        is_suggestion = element.layered or element.role.startswith(("option", "menuitem"))
        with suppress(GoneError, PausedError):
            pressed = await self._script.on(element, "whilePressed", isSuggestion=is_suggestion)
            try:
                if last_look and "held" in pressed:
                    await last_look(pressed["held"])
            except Stopped:
                await self._script.call(frame, "swallow")
                raise
            pressed = await self._in_tab(frame, pressed)
        if "x" in pressed and (pressed["x"], pressed["y"]) != (point["x"], point["y"]):
            await self._send(self._window.page.mouse.move(pressed["x"], pressed["y"]))
        return pressed

    async def _fate(self, frame: pw.Frame) -> str:
        try:
            return str(await self._script.call(frame, "disarm"))
        except (GoneError, PausedError):
            return "pressed"

    def _judge(self, element: Element, fate: str, pressed: Point) -> None:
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
            raise refusal_of(element, pressed if "gate" in pressed else {"gate": "scoped"})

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

    async def finish_typing(self) -> Mapping[str, str]:
        """Returns what the fields that were set now hold."""
        page, last = self._window.page, self._script.last_frame
        frame = last if last and last.page is page and not last.is_detached() else page.main_frame
        with suppress(GoneError, PausedError):
            return dict(await self._script.call(frame, "beforeKey"))
        return {}
