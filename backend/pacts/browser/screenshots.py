"""Screenshots, for controls that exist only as pixels."""

from __future__ import annotations

import base64
import io
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from pacts.browser.marked_screenshots import shot_of
from pacts.browser.reader import BrowserReader
from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls, number_of
from pacts.browser.window import BrowserWindow
from pacts.discovery.query import painted
from pacts.discovery.query.look import Finding
from pacts.discovery.query.search import Match
from pacts.domain.element import Element
from pacts.domain.memory import Picture
from pacts.domain.target import Reading
from pacts.ports import Surface

THUMBNAIL = (16, 16)


class BrowserScreenshots:
    """It sees the top frame only. Whatever goes away under it gives an empty answer."""

    def __init__(self, window: BrowserWindow, script: ScriptCalls, reader: BrowserReader) -> None:
        self._window, self._script, self._reader = window, script, reader

    async def _ask(self, name: str, **given: object) -> Any:
        try:
            return await self._script.call(self._window.page.main_frame, name, **given)
        except (GoneError, PausedError):
            return None

    async def surfaces(self, readings: Sequence[Reading]) -> list[Surface]:
        if self._window.dialog:
            return []
        page = await self._reader.page_for(readings)
        found = painted.surfaces(page, readings)
        self._reader.keep(Finding(page, Match(node)) for node, _ in found)
        return [Surface(Element(node.key), scopes) for node, scopes in found]

    async def drawn_text(self) -> str:
        return await self._ask("drawn") or ""

    async def spots(self, picture: Picture) -> list[Element]:
        places = await self._ask("spots", picture=asdict(picture)) or []
        page = await self._reader.page_with(*(f"-{place['id']}" for place in places))
        nodes = [(page.document.by_id.get(place["id"]), place) for place in places]
        found = [(node, place) for node, place in nodes if node and painted.may_be_painted(node)]
        self._reader.keep(Finding(page, Match(node)) for node, _ in found)
        return [
            Element(
                node.key,
                source="pixels",
                role="painted",
                where="in its parent" * place["inParent"],
                spot=tuple(place["spot"]),
            )
            for node, place in found
        ]

    async def _capture(self, element: Element) -> tuple[dict[str, Any], bytes] | None:
        place = await self._ask("placeOf", id=number_of(element.id), spot=element.spot)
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

    async def screenshot(self, outlined: Sequence[Element]) -> bytes | None:
        shot = await shot_of(self._window, self._script, dict(enumerate(outlined)))
        return shot.outlined() if shot else None

    async def numbered(self, elements: Mapping[int, Element], is_whole_page: bool = False) -> bytes | None:
        shot = await shot_of(self._window, self._script, elements, is_whole_page)
        return shot.numbered() if shot else None

    async def crop(self, element: Element) -> str:
        shot = await shot_of(self._window, self._script, {1: element})
        return base64.b64encode(shot.cropped()).decode() if shot else ""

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
