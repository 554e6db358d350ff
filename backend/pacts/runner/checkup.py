"""Tries each thing that a run depends on, in the way that a run would."""

from __future__ import annotations

import asyncio
import io
from dataclasses import dataclass

from PIL import Image, ImageDraw

from pacts.model.advice import ModelError, Usage
from pacts.model.problem import Stopped
from pacts.ocr import RapidReader
from pacts.runner.application import application
from pacts.runner.bench import Bench
from pacts.runner.library import load_library
from pacts.settings import Settings


@dataclass(frozen=True, slots=True)
class Finding:
    part: str
    is_well: bool | None  # None: it is optional, and not set up
    said: str


def check_up(settings: Settings) -> list[Finding]:
    async def every_part() -> list[Finding]:
        try:
            browser = await _browser(bench)
            return [browser, await _ocr(), await _model(bench), await _application(bench, bool(browser.is_well))]
        finally:
            await bench.close()

    bench = Bench(settings, (), load_library(settings.steps))
    return asyncio.run(every_part())


async def _browser(bench: Bench) -> Finding:
    try:
        browser = (await bench.launcher.start()).browser
    except Stopped as stop:
        return Finding("Browser", False, stop.problem.summary)
    return Finding("Browser", True, f"{browser.browser_type.name} {browser.version}")


async def _ocr() -> Finding:
    reader, picture, file = RapidReader(), Image.new("RGB", (240, 80), "white"), io.BytesIO()
    if not reader.available:
        return Finding("OCR", None, "Not installed. Only text painted on a canvas needs it: the `ocr` extra.")
    ImageDraw.Draw(picture).text((20, 20), "Ready", "black", font_size=32)
    picture.save(file, "png")
    try:
        words = [word.text for word in await reader.read(file.getvalue())]
    except ImportError as error:
        return Finding("OCR", False, f"It is installed and does not load: {error}")
    return Finding("OCR", words == ["Ready"], "It read a sample." if words == ["Ready"] else "It misread a sample.")


async def _model(bench: Bench) -> Finding:
    if not (adviser := bench.adviser(Usage())):
        return Finding("Model", None, "Not in use. Tests need none; GEMINI_API_KEY turns it on.")
    try:
        await adviser.explain({"summary": "A check of the connection."})
    except ModelError as error:
        return Finding("Model", False, str(error))
    return Finding("Model", True, f"{bench.settings.model} answered.")


async def _application(bench: Bench, has_browser: bool) -> Finding:
    settings = bench.settings
    url = settings.base_url or (settings.app and settings.app.url)
    if not url or not has_browser:
        return Finding("Application", None, "Not tried, with no browser." if url else "No base_url is set.")
    try:
        with application(settings):
            async with bench.launcher.page() as page:
                await page.window.open()
                await page.window.go_to(url)
                status = page.window.status
    except Stopped as stop:
        return Finding("Application", False, stop.problem.summary)
    return Finding("Application", status < 500 and status not in (401, 407), f"{url} answered {status}.")
