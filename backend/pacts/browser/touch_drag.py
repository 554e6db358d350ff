"""Dragging by touch. Playwright can only tap, so this goes over CDP."""

from __future__ import annotations

import asyncio

from playwright import async_api as pw

from pacts.domain.problem import Category, Problem, Stopped

HOLD_SECONDS = 0.3  # pages tell a drag from a scroll by the finger resting first


class TouchDrag:
    """It moves as Playwright's mouse does."""

    def __init__(self, session: pw.CDPSession) -> None:
        self._session, self._at, self._is_down = session, (0.0, 0.0), False

    @classmethod
    async def on(cls, page: pw.Page) -> TouchDrag:
        browser = page.context.browser
        if browser and browser.browser_type.name != "chromium":
            raise Stopped(Problem(Category.SPEC, "Only Chromium can drag by touch."))
        return cls(await page.context.new_cdp_session(page))

    async def _touch(self, kind: str) -> None:
        points = [{"x": self._at[0], "y": self._at[1]}] if self._is_down else []
        await self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def move(self, x: float, y: float, steps: int = 1) -> None:
        from_x, from_y = self._at
        for step in range(1, steps + 1):
            self._at = from_x + (x - from_x) * step / steps, from_y + (y - from_y) * step / steps
            if self._is_down:
                await self._touch("touchMove")

    async def down(self) -> None:
        self._is_down = True
        await self._touch("touchStart")
        await asyncio.sleep(HOLD_SECONDS)

    async def up(self) -> None:
        self._is_down = False
        await self._touch("touchEnd")
        await self._session.detach()
