"""The screenshot of a failure, with the candidates outlined and the secrets blacked out."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from contextlib import suppress

from playwright import async_api as pw

from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls
from pacts.browser.window import BrowserWindow
from pacts.domain.element import Element

Box = tuple[float, float, float, float]
OUTLINE, BLACKOUT, MARGIN = "#e11d74", "#111111", 3


async def annotated_screenshot(
    window: BrowserWindow, script: ScriptCalls, outlined: Sequence[Element], is_secret: Callable[[str], bool]
) -> bytes | None:
    """None where the page cannot be read, because then its secrets cannot be found either."""
    page = window.page
    try:
        hidden = await _secret_boxes(page, script, is_secret)
        image = await script.guarded(page.screenshot(caret="initial", scale="css"))
        # The page may have moved between the reading and the picture.
        hidden += await _secret_boxes(page, script, is_secret)
    except (GoneError, PausedError, pw.Error):
        return None
    boxes = []
    for element in outlined:
        with suppress(GoneError, PausedError, pw.Error):
            boxes.append(await _in_tab(script, script.frame_of(element), await script.on(element, "outline")))
    return _drawn(image, hidden, boxes)


async def _secret_boxes(page: pw.Page, script: ScriptCalls, is_secret: Callable[[str], bool]) -> list[Box]:
    boxes = []
    for frame in (frame for frame in page.frames if frame.url):
        boxes += [
            await _in_tab(script, frame, patch["box"])
            for patch in await script.call(frame, "patches")
            if is_secret(patch["text"])
        ]
    return boxes


async def _in_tab(script: ScriptCalls, frame: pw.Frame, box: Sequence[float]) -> Box:
    origin = (
        await script.guarded((await script.guarded(frame.frame_element())).bounding_box())
        if frame.parent_frame
        else None
    )
    return box[0] + (origin["x"] if origin else 0), box[1] + (origin["y"] if origin else 0), box[2], box[3]


def _drawn(image: bytes, hidden: list[Box], outlined: list[Box]) -> bytes:
    from PIL import Image, ImageDraw

    picture = Image.open(io.BytesIO(image)).convert("RGB")
    pen = ImageDraw.Draw(picture)
    for x, y, width, height in hidden:
        pen.rectangle((x - MARGIN, y - MARGIN, x + width + MARGIN, y + height + MARGIN), fill=BLACKOUT)
    for x, y, width, height in (box for box in outlined if box[2] and box[3]):
        pen.rectangle((x - MARGIN, y - MARGIN, x + width + MARGIN, y + height + MARGIN), outline=OUTLINE, width=MARGIN)
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=82)
    return saved.getvalue()
