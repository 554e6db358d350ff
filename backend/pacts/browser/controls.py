"""What a person sets in the browser itself: its size, its connection, its clock, what it stores, and a tab for mail."""

from __future__ import annotations

import json
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlsplit

from playwright import async_api as pw

from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls, dialog_in_the_way
from pacts.browser.window import BrowserWindow, blame, first_line
from pacts.domain.addresses import origin_of
from pacts.domain.browser_steps import Storage
from pacts.domain.element import Element
from pacts.domain.problem import Category, Problem, Stopped

# No server has this name.
MAIL_ADDRESS = "http://mail.pacts.invalid/email"
_MAIL_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-DNS-Prefetch-Control": "off",
}
T = TypeVar("T")


class Controls:
    def __init__(self, window: BrowserWindow, script: ScriptCalls) -> None:
        self._window, self._script = window, script

    async def _done(self, what: str, call: Awaitable[T]) -> T:
        try:
            return await self._window.in_time(call)
        except pw.Error as error:
            category = Category.SPEC if "cookie" in error.message.lower() else blame(error)
            raise Stopped(Problem(category, f"The browser could not {what}: {first_line(error)}")) from None

    async def pointing(self, is_on: bool) -> Element | None:
        pointed = None
        for frame in self._window.page.frames:
            with suppress(GoneError, PausedError):
                pointed = await self._script.call(frame, "pointing", isOn=is_on) or pointed
        return Element(pointed) if pointed else None

    async def _begin_action(self) -> None:
        """So that what the page does in answer is waited for."""
        self._window.sent_input()
        with suppress(GoneError, PausedError):
            await self._script.call(self._window.page.main_frame, "beginAction")

    async def resize(self, width: int, height: int) -> None:
        await self._begin_action()
        await self._done("be resized", self._window.page.set_viewport_size({"width": width, "height": height}))
        # A page hears of its new size with its next frame.
        with suppress(GoneError, PausedError):
            await self._script.call(self._window.page.main_frame, "nextFrame")

    async def set_offline(self, is_offline: bool) -> None:
        await self._begin_action()
        await self._done("change its connection", self._window.page.context.set_offline(is_offline))
        self._window.is_offline = is_offline

    async def set_clock(self, local_time: str) -> None:
        context, given = self._window.page.context, {"to": local_time, "at": round(time.time() * 1000)}
        call = f"document[Symbol.for('pacts')].call('shiftDate', {json.dumps(json.dumps(given))})"
        await self._done("set its clock", context.add_init_script(call))
        for frame in (frame for tab in context.pages for frame in tab.frames):
            with suppress(GoneError, PausedError):  # its next document gets the script
                await self._script.call(frame, "shiftDate", **given)

    def _site(self) -> str:
        if not origin_of(url := self._window.url):
            raise Stopped(Problem(Category.SPEC, f"The browser is at {url}, which is no site that can store anything."))
        return url

    async def _in_page(self, name: str, storage: Storage, /, **given: object) -> dict[str, str]:
        self._site()
        try:
            frame = self._window.page.main_frame
            return await self._script.call(frame, name, isLocal=storage is Storage.LOCAL, **given) or {}
        except PausedError:
            raise dialog_in_the_way(self._window) from None
        except GoneError:
            raise Stopped(
                Problem(Category.UNSTABLE, f"The page moved on before its {storage} could be used.")
            ) from None

    async def stored(self, storage: Storage) -> dict[str, str]:
        """Of the current site, under any path."""
        if storage is not Storage.COOKIE:
            return await self._in_page("stored", storage)
        host = f".{urlsplit(self._site()).hostname}"
        cookies = await self._done("read its cookies", self._window.page.context.cookies())
        return {each["name"]: each["value"] for each in cookies if host.endswith("." + each["domain"].lstrip("."))}

    async def store(self, storage: Storage, name: str, value: str, site: str) -> None:
        if storage is Storage.COOKIE:
            adding = self._window.page.context.add_cookies([{"name": name, "value": value, "url": origin_of(site)}])
            await self._done(f'set the cookie "{name}"', adding)
        else:
            await self._in_page("store", storage, name=name, value=value)

    async def clear_stored(self, storage: Storage, name: str | None) -> None:
        if storage is Storage.COOKIE:
            await self._done("clear its cookies", self._window.page.context.clear_cookies(name=name))
        else:
            await self._in_page("clearStored", storage, name=name)

    async def show_mail(self, html: str) -> None:
        """In a tab of its own, so that the application's page stays as it is."""
        window = self._window
        tab = await self._done("open a tab", window.page.context.new_page())
        await self._done(
            "open a tab", tab.route(MAIL_ADDRESS, lambda route: route.fulfill(body=html, headers=_MAIL_HEADERS))
        )
        await window.switch_to(tab.context.pages.index(tab))
        await self._done("show the email", tab.goto(MAIL_ADDRESS))

    @property
    def shows_mail(self) -> bool:
        return self._window.url.startswith(MAIL_ADDRESS)
