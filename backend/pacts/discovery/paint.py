"""Controls that exist only as pixels: words read by OCR, and remembered pictures that must still agree."""

from __future__ import annotations

import base64
from dataclasses import replace

from pacts.discovery.meaning import key_of
from pacts.domain.element import Element, Grade
from pacts.domain.memory import Picture
from pacts.domain.target import Target, Want
from pacts.ports import LivePage, TextReader

LEAST_CONFIDENCE = 0.6
# Differences of grey, from 0 to 255, between two thumbnails.
MOST_MEAN_DIFFERENCE, MOST_CELL_DIFFERENCE, LEAST_CONTRAST = 3, 48, 40
# OCR draws its box a little differently each time.
_JITTER = sorted(((x, y) for x in range(-4, 5) for y in range(-4, 5)), key=lambda shift: abs(shift[0]) + abs(shift[1]))


def agree(one: str, other: str) -> bool:
    """Two blank patches agree about nothing."""
    mine, theirs = base64.b64decode(one), base64.b64decode(other)
    if len(mine) != len(theirs) or not mine or max(mine) - min(mine) < LEAST_CONTRAST:
        return False
    differences = [abs(a - b) for a, b in zip(mine, theirs, strict=True)]
    return sum(differences) / len(differences) <= MOST_MEAN_DIFFERENCE and max(differences) <= MOST_CELL_DIFFERENCE


async def read_words(page: LivePage, ocr: TextReader, target: Target) -> list[Element]:
    """The painted lines that are the whole of a reading's name."""
    found: list[Element] = []
    for surface in await page.screenshots.surfaces(target.readings):
        image = await page.screenshots.shoot(surface)
        for word in await ocr.read(image) if image else ():
            fitting = (
                at
                for at, reading in enumerate(target.readings)
                if _names(reading.name, word.text) and reading.want is Want.CLICK and not reading.ordinal
            )
            reading = next((at for at in fitting if not target.readings[at].scopes or at in surface.in_scope_of), None)
            if image and reading is not None and word.confidence > LEAST_CONFIDENCE:
                element = replace(
                    surface.element,
                    reading=reading,
                    grade=Grade.EXACT,
                    source="ocr",
                    role="painted",
                    label=word.text,
                    spot=word.box,
                )
                # Reading takes seconds, in which the picture may have changed.
                if agree(page.screenshots.thumbnail(image, word.box), await page.screenshots.pixels(element)):
                    found.append(element)
    return found


def _names(name: str | None, text: str) -> bool:
    return bool(name and key_of(name)) and key_of(name or "") == key_of(text)


async def find_picture(page: LivePage, picture: Picture, label: str) -> list[Element]:
    """Each remembered point where the pixels are still the same."""
    spots = await page.screenshots.spots(picture)
    return [replace(spot, label=label) for spot in spots if agree(picture.pixels, await page.screenshots.pixels(spot))]


async def find_by_anchor(page: LivePage, ocr: TextReader, picture: Picture, label: str) -> list[Element]:
    """Where the picture is, at its old distance from the words that were near it."""
    anchor, found = picture.anchor, []
    for surface in await page.screenshots.surfaces(()) if anchor else ():
        image = await page.screenshots.shoot(surface)
        for word in await ocr.read(image) if image else ():
            if not anchor or not image or not _names(anchor.text, word.text) or word.confidence <= LEAST_CONFIDENCE:
                continue
            x, y = (middle + offset for middle, offset in zip(middle_of(word.box), anchor.offset, strict=True))
            boxes = ((x + across, y + down, *picture.size) for across, down in _JITTER)
            if box := next(
                (box for box in boxes if agree(picture.pixels, page.screenshots.thumbnail(image, box))), None
            ):
                spot = replace(surface.element, source="ocr", role="painted", label=label, spot=box)
                found += [spot] if agree(picture.pixels, await page.screenshots.pixels(spot)) else []
    return found


def middle_of(box: tuple[int, int, int, int]) -> tuple[int, int]:
    return box[0] + box[2] // 2, box[1] + box[3] // 2
