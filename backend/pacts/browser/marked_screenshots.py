"""Screenshots with the secrets blacked out, and with some elements outlined, numbered or cut out."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from playwright import async_api as pw

from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls
from pacts.browser.window import BrowserWindow
from pacts.domain.element import Element
from pacts.domain.secrets import SECRETS

if TYPE_CHECKING:
    from PIL.Image import Image

Box = tuple[float, float, float, float]
OUTLINE, BLACKOUT, MARGIN = "#e11d74", "#111111", 3
AROUND_A_CROP = (160, 50)
TALLEST_PAGE = 8000
_SCROLLED = "() => [scrollX, scrollY, document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


@dataclass(frozen=True, slots=True)
class Shot:
    picture: Image
    boxes: dict[int, Box]  # of the elements that were asked for, by their number

    def outlined(self) -> bytes:
        from PIL import ImageDraw

        pen = ImageDraw.Draw(self.picture)
        for box in self.boxes.values():
            pen.rectangle(_grown(box, MARGIN, MARGIN), outline=OUTLINE, width=MARGIN)
        return _jpeg(self.picture)

    def numbered(self) -> bytes:
        from PIL import ImageDraw

        pen = ImageDraw.Draw(self.picture)
        for box in self.boxes.values():
            pen.rectangle(_grown(box, 1, 1), outline=OUTLINE)
        for number, (x, y, _, _) in self.boxes.items():
            corner = (max(x, 1), max(y - 11, 0))
            left, top, right, bottom = pen.textbbox(corner, str(number), font_size=11)
            pen.rectangle((left - 2, top - 2, right + 1, bottom + 1), fill=OUTLINE)
            pen.text(corner, str(number), fill="white", font_size=11)
        return _jpeg(self.picture)

    def cropped(self) -> bytes:
        """Empty where the element is not in the picture."""
        self.outlined()
        for box in self.boxes.values():
            left, top, right, bottom = _grown(box, *AROUND_A_CROP)
            inside = (max(left, 0), max(top, 0), min(right, self.picture.width), min(bottom, self.picture.height))
            if inside[0] < inside[2] and inside[1] < inside[3]:
                return _jpeg(self.picture.crop(inside))
        return b""


async def shot_of(
    window: BrowserWindow, script: ScriptCalls, elements: Mapping[int, Element], is_whole_page: bool = False
) -> Shot | None:
    """None where the page cannot be read, because then its secrets cannot be found either."""
    page, left, top = window.page, 0, 0
    try:
        hidden = await _secret_boxes(page, script, is_whole_page)
        if is_whole_page:
            left, top, width, height = await script.guarded(page.evaluate(_SCROLLED))
            clip: pw.FloatRect = {"x": 0, "y": 0, "width": width, "height": min(height, TALLEST_PAGE)}
            image = await script.guarded(page.screenshot(caret="initial", scale="css", full_page=True, clip=clip))
        else:
            image = await script.guarded(page.screenshot(caret="initial", scale="css"))
        # The page may have moved between the reading and the picture.
        hidden += await _secret_boxes(page, script, is_whole_page)
    except (GoneError, PausedError, pw.Error):
        return None
    boxes: dict[int, Box] = {}
    for number, element in elements.items():
        with suppress(GoneError, PausedError, pw.Error):
            x, y, width, height = await _in_tab(script, script.frame_of(element), await script.on(element, "outline"))
            boxes |= {number: (x + left, y + top, width, height)} if width and height else {}
    return Shot(_blacked_out(image, ((x + left, y + top, width, height) for x, y, width, height in hidden)), boxes)


async def _secret_boxes(page: pw.Page, script: ScriptCalls, is_whole_page: bool) -> list[Box]:
    boxes = []
    for frame in (frame for frame in page.frames if frame.url):
        boxes += [
            await _in_tab(script, frame, patch["box"])
            for patch in await script.call(frame, "patches", isWholePage=is_whole_page)
            if SECRETS.scrub(patch["text"]) != patch["text"]
        ]
    return boxes


async def _in_tab(script: ScriptCalls, frame: pw.Frame, box: Sequence[float]) -> Box:
    origin = (
        await script.guarded((await script.guarded(frame.frame_element())).bounding_box())
        if frame.parent_frame
        else None
    )
    return box[0] + (origin["x"] if origin else 0), box[1] + (origin["y"] if origin else 0), box[2], box[3]


def _grown(box: Box, across: int, down: int) -> Box:
    """As its two corners."""
    x, y, width, height = box
    return x - across, y - down, x + width + across, y + height + down


def _blacked_out(image: bytes, hidden: Iterable[Box]) -> Image:
    from PIL import Image, ImageDraw

    picture = Image.open(io.BytesIO(image)).convert("RGB")
    pen = ImageDraw.Draw(picture)
    for box in hidden:
        pen.rectangle(_grown(box, MARGIN, MARGIN), fill=BLACKOUT)
    return picture


def _jpeg(picture: Image) -> bytes:
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=82)
    return saved.getvalue()
