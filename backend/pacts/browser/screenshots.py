"""Screenshots, for controls that exist only as pixels."""

from __future__ import annotations

import base64
import io
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from pacts.browser.failure_screenshot import annotated_screenshot
from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls
from pacts.browser.window import BrowserWindow
from pacts.domain.element import Element
from pacts.domain.memory import Picture
from pacts.domain.target import Reading
from pacts.ports import Surface

THUMBNAIL = (16, 16)


class BrowserScreenshots:
    """It sees the top frame only. Whatever goes away under it gives an empty answer."""

    def __init__(self, window: BrowserWindow, script: ScriptCalls) -> None:
        self._window, self._script = window, script

    async def _ask(self, name: str, **given: object) -> Any:
        try:
            return await self._script.call(self._window.page.main_frame, name, **given)
        except (GoneError, PausedError):
            return None

    def _element(self, facts: dict[str, Any]) -> Element:
        return self._script.element(self._window.page.main_frame, facts)

    async def surfaces(self, readings: Sequence[Reading]) -> list[Surface]:
        found = await self._ask("surfaces", readings=[asdict(reading) for reading in readings]) or []
        return [Surface(self._element({"id": facts["id"]}), tuple(facts["scopes"])) for facts in found]

    async def drawn_text(self) -> str:
        return await self._ask("drawn") or ""

    async def spots(self, picture: Picture) -> list[Element]:
        found = await self._ask("spots", picture=asdict(picture)) or []
        return [self._element(facts | {"source": "pixels", "role": "painted"}) for facts in found]

    async def _capture(self, element: Element) -> tuple[dict[str, Any], bytes] | None:
        place = await self._ask("placeOf", id=element.id, spot=element.spot)
        view = self._window.page.viewport_size
        if not place or not view:
            return None
        (x, y), (width, height) = place["in_viewport"], place["size"]
        if min(x, y) < 0 or min(width, height) < 2 or x >= view["width"] or y >= view["height"]:
            return None
        try:
            return place, await self._script.guarded(
                self._window.page.screenshot(
                    clip={"x": x, "y": y, "width": width, "height": height}, caret="initial", scale="css"
                )
            )
        except (GoneError, PausedError):
            return None

    async def screenshot(self, outlined: Sequence[Element], is_secret: Callable[[str], bool]) -> bytes | None:
        return await annotated_screenshot(self._window, self._script, outlined, is_secret)

    async def shoot(self, surface: Surface) -> bytes | None:
        captured = await self._capture(surface.element)
        return captured[1] if captured else None

    async def pixels(self, element: Element) -> str:
        captured = await self._capture(element)
        return self.thumbnail(captured[1]) if captured else ""

    async def picture(self, element: Element) -> Picture | None:
        if not (captured := await self._capture(element)):
            return None
        found, image = captured
        place: dict[str, Any] = {name: value if name == "parent" else tuple(value) for name, value in found.items()}
        return Picture(
            self.thumbnail(image),
            **place,
        )

    def thumbnail(self, image: bytes, box: tuple[int, int, int, int] | None = None) -> str:
        from PIL import Image

        opened = Image.open(io.BytesIO(image)).convert("L")
        cropped = opened.crop((box[0], box[1], box[0] + box[2], box[1] + box[3])) if box else opened
        return base64.b64encode(cropped.resize(THUMBNAIL, Image.Resampling.BOX).tobytes()).decode()
