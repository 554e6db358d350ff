"""Sends keys and files to the judged element, and sets what only the browser's own pickers can."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path

from playwright import async_api as pw

from pacts.browser.pointer import Pointer, refusal_of
from pacts.browser.script_calls import GoneError, PausedError, dialog_in_the_way, number_of
from pacts.browser.window import first_line
from pacts.domain.element import Control, Element
from pacts.domain.problem import Category, Problem, Stopped
from pacts.ports import Caret

_KEY_CODES = dict(
    zip(
        "`-=[]\\;',./",
        "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash".split(),
        strict=True,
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


class BrowserInput(Pointer):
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

    async def offer_key(self, key: str) -> bool:
        """Whether the page took the key for itself, so that the browser would not act on it."""
        await self.finish_typing()
        await self.press(key)
        for frame in self._window.page.frames:
            with suppress(GoneError, PausedError):
                if await self._script.call(frame, "tookKey", key=key):
                    return True
        return False

    async def _set(self, element: Element, name: str, **given: object) -> None:
        self._window.sent_input()
        with suppress(GoneError, PausedError):
            await self._script.on(element, name, **given)

    async def leave(self, element: Element) -> None:
        await self._set(element, "blur")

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
                raise refusal_of(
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
