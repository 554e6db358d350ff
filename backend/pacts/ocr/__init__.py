"""Reads text from pixels with RapidOCR. It is an extra, loaded on first use."""

from __future__ import annotations

import asyncio
import importlib.util
import io
import os
import threading
from typing import Any

from pacts.domain.memory import Word

# The detector enlarges small pictures to this side, which is slower than reading them padded to it.
SMALLEST_SIDE = 320


class RapidReader:
    def __init__(self) -> None:
        self._runner: Any = None
        self._one_at_a_time = threading.Lock()

    @property
    def available(self) -> bool:
        return all(importlib.util.find_spec(name) for name in ("rapidocr", "onnxruntime"))

    async def read(self, image: bytes) -> list[Word]:
        return await asyncio.to_thread(self._read, image)

    def _read(self, image: bytes) -> list[Word]:
        from PIL import Image

        opened = Image.open(io.BytesIO(image)).convert("RGB")
        padded = Image.new(
            "RGB", (max(opened.width, SMALLEST_SIDE), max(opened.height, SMALLEST_SIDE)), opened.getpixel((0, 0))
        )
        padded.paste(opened)
        with self._one_at_a_time:
            self._runner = self._runner or _load()
            result = self._runner(padded, use_cls=False)
        if result.boxes is None:
            return []
        lines = zip(result.txts, result.boxes, result.scores, strict=True)
        return [Word(text, _bounds(corners, opened.size), float(score)) for text, corners, score in lines]


def _load() -> Any:
    # onnxruntime reports usage unless told otherwise before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Det.limit_side_len": SMALLEST_SIDE})


def _bounds(corners: Any, size: tuple[int, int]) -> tuple[int, int, int, int]:
    across, down = ([min(max(round(float(corner[axis])), 0), size[axis]) for corner in corners] for axis in (0, 1))
    return min(across), min(down), max(across) - min(across), max(down) - min(down)
