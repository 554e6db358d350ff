"""A click on a canvas: named by the words under it, or else by the person."""

from __future__ import annotations

import base64
import math
from dataclasses import replace

from pacts.browser.recording import RecordingBrowser
from pacts.discovery import paint, recalling, tiers
from pacts.discovery.finder import Finder, Own
from pacts.discovery.meaning import Lexicon
from pacts.domain.deadline import Deadline
from pacts.domain.element import Element, Found, Strategy
from pacts.domain.gesture import Gesture
from pacts.domain.memory import Anchor, Observation, Word
from pacts.domain.pages import page_pattern, stored_name
from pacts.ports import Surface, TextReader
from pacts.recorder.naming import Named
from pacts.wording.forms import Form
from pacts.wording.names import quoted

NEARBY_PIXELS = 50
_SIZES = (32, 48, 64, 96, 128)  # the patch grows until it has something in it to recognise
QUESTION = "What is the control that you clicked called?"


def _gap(word: Word, x: float, y: float) -> float:
    left, top, width, height = word.box
    return math.hypot(max(left - x, x - left - width, 0), max(top - y, y - top - height, 0))


async def name(browser: RecordingBrowser, ocr: TextReader, gesture: Gesture, form: Form) -> Named | None:
    subject, screenshots = gesture.subject, browser.page.screenshots
    assert subject
    canvas, x, y = await browser.element(subject), gesture.at[0] - subject.box[0], gesture.at[1] - subject.box[1]
    async with browser.bare():
        if not browser.is_in_top_frame or not (image := await screenshots.shoot(Surface(canvas, ()))):
            return None
        words = (
            [word for word in await ocr.read(image) if word.confidence > paint.LEAST_CONFIDENCE]
            if ocr.available
            else []
        )
        near = min(
            (word for word in words if _gap(word, x, y) <= NEARBY_PIXELS),
            key=lambda word: _gap(word, x, y),
            default=None,
        )
        is_label = near and not _gap(near, x, y) and [word.text for word in words].count(near.text) == 1
        if (
            near
            and is_label
            and (by_words := await _kept(browser, replace(canvas, spot=near.box), form, near.text, None))
        ):
            return by_words
    room = 2 * min(x, y, subject.box[2] - x, subject.box[3] - y)
    boxes = [
        (round(x - side / 2), round(y - side / 2), side, side)
        for side in (int(min(size, room)) for size in _SIZES)
        if side >= 4
    ]
    box = next((box for box in boxes if _has_contrast(screenshots.thumbnail(image, box))), None)
    question = QUESTION
    while box and (given := " ".join((await browser.ask(question, near.text if near else "") or "").split())):
        middle = paint.middle_of(near.box) if near else (0, 0)
        anchor = (
            Anchor(near.text, (box[0] - middle[0], box[1] - middle[1]), round(near.confidence, 2)) if near else None
        )
        async with browser.bare():
            if named := await _kept(browser, replace(canvas, spot=box), form, given, anchor, is_worded=False):
                return named
        question = (
            f'"{given}" would not lead back to it: something else has that name, or it keeps changing. Try another.'
        )
    return None


def _has_contrast(thumbnail: str) -> bool:
    cells = base64.b64decode(thumbnail)
    return max(cells) - min(cells) >= paint.LEAST_CONTRAST


async def _kept(
    browser: RecordingBrowser, spot: Element, form: Form, label: str, anchor: Anchor | None, is_worded: bool = True
) -> Named | None:
    """Takes the evidence, and tries it out as a run would."""
    page, words = browser.page, quoted(label)
    if not (action := form.action(words)) or not action.target:
        return None
    strategy = Strategy.OCR if is_worded else Strategy.COORDINATES
    found = Found(replace(spot, label=label), action.target.readings[0], strategy, 1, True)
    if not (memory := await recalling.remember(page, found)) or not memory.picture or not memory.evidence:
        return None
    picture = replace(memory.picture, anchor=anchor)
    memory = replace(
        memory, picture=picture, locators=tiers.locators_for(memory.evidence, picture), learned=not is_worded
    )
    own = Own(action.target.text, recalling.Known(memory, Lexicon((), ())), repairing=False)
    again = await Finder(page, Deadline(0), own=own).once(action.target)
    if not isinstance(again, Found) or (again.element.id, again.element.spot) != (spot.id, spot.spot):
        return None
    return Named(
        words,
        found,
        Observation(
            page_pattern(page.window.url), stored_name(action), memory, None, 0, form.said(words), is_recorded=True
        ),
    )
