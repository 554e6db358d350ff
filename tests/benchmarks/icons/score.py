"""Scores page/shapes.py on icon sets that it was not trained on, and lists where it differs from their names.

Usage: score.py FOLDER [SET ...], once sets.py has drawn the icons in the folder.
"""

from __future__ import annotations

import sys
import time
from pathlib import Path

from pacts.page.shapes import LEAST_SURE, likeliest_shape, shape_of
from sets import HELD_OUT, icons_of


def score(folder: Path, prefixes: list[str]) -> None:
    icons, start = icons_of(folder, prefixes), time.process_time()
    answers = [(icon, shape_of(icon.drawing) if icon.drawing else "") for icon in icons]
    milliseconds = 1000 * (time.process_time() - start) / len(icons)
    named = [(icon, shape) for icon, shape in answers if shape]
    agreed = sum(icon.shape == shape for icon, shape in named)
    for icon, shape in named:
        if icon.shape != shape:
            print(f"{icon.name}: {shape}, {likeliest_shape(icon.drawing)[1]:.3f}")
    known = sum(bool(icon.shape) for icon in icons)
    print(f"{len(icons)} icons, {milliseconds:.1f} ms each. At {LEAST_SURE}, {len(named)} are given a shape.")
    print(f"{agreed} of those agree with their names, of {known} whose names tell a shape. Look at the rest, above.")


if __name__ == "__main__":
    score(Path(sys.argv[1]), sys.argv[2:] or HELD_OUT)
