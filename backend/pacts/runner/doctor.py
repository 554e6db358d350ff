"""Tries each thing that a run depends on, in the way that a run would."""

from __future__ import annotations

import asyncio
import io
from dataclasses import dataclass

from PIL import Image, ImageDraw

from pacts.domain.advice import ModelError, Usage
from pacts.domain.problem import Stopped
from pacts.ocr import RapidReader
from pacts.runner.application import application
from pacts.runner.resources import RunResources
from pacts.runner.step_library import load_library
from pacts.settings import Settings


@dataclass(frozen=True, slots=True)
class Finding:
    part: str
    is_well: bool | None  # None: it is optional, and not set up
    said: str


def check_up(settings: Settings) -> list[Finding]:
    async def every_part() -> list[Finding]:
        try:
            browser = await _browser(resources)
            return [
                browser,
                await _ocr(),
                await _model(resources),
                await _application(resources, bool(browser.is_well)),
            ]
        finally:
            await resources.close()

    resources = RunResources(settings, (), load_library(settings.steps))
    return asyncio.run(every_part())


async def _browser(resources: RunResources) -> Finding:
    try:
        browser = (await resources.launcher.start()).browser
    except Stopped as stop:
        return Finding("Browser", False, stop.problem.summary)
    return Finding("Browser", True, f"{browser.browser_type.name} {browser.version}")


async def _ocr() -> Finding:
    ocr, picture, file = RapidReader(), Image.new("RGB", (240, 80), "white"), io.BytesIO()
    if not ocr.available:
        return Finding("OCR", None, "Not installed. Only text painted on a canvas needs it: the `ocr` extra.")
    ImageDraw.Draw(picture).text((20, 20), "Ready", "black", font_size=32)
    picture.save(file, "png")
    try:
        words = [word.text for word in await ocr.read(file.getvalue())]
    except ImportError as error:
        return Finding("OCR", False, f"It is installed and does not load: {error}")
    return Finding("OCR", words == ["Ready"], "It read a sample." if words == ["Ready"] else "It misread a sample.")


async def _model(resources: RunResources) -> Finding:
    if not (adviser := resources.adviser(Usage())):
        return Finding("Model", None, "Not in use. Tests need none; GEMINI_API_KEY turns it on.")
    try:
        await adviser.explain({"summary": "A check of the connection."})
    except ModelError as error:
        return Finding("Model", False, str(error))
    return Finding("Model", True, f"{resources.settings.model} answered.")


async def _application(resources: RunResources, has_browser: bool) -> Finding:
    settings = resources.settings
    url = settings.base_url or (settings.app and settings.app.url)
    if not url or not has_browser:
        return Finding("Application", None, "Not tried, with no browser." if url else "No base_url is set.")
    try:
        with application(settings):
            async with resources.launcher.page() as page:
                await page.window.open()
                await page.window.go_to(url)
                status = page.window.status
    except Stopped as stop:
        return Finding("Application", False, stop.problem.summary)
    return Finding("Application", status < 500 and status not in (401, 407), f"{url} answered {status}.")
