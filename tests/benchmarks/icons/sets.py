"""Reads open icon sets, draws each icon as the in-page script does, and labels it by its name."""

from __future__ import annotations

import json
import os
import random
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

TAUGHT = "bi carbon feather fluent ic ion lucide mdi mingcute ph ri tabler".split()
FOR_THRESHOLD = "ep eva flowbite iconoir".split()
HELD_OUT = "ant-design heroicons octicon radix-icons".split()
MOST_OTHERS = 2500  # of one set, so that the largest do not drown the rest
PAGEFUL = 190
LABELS = tomllib.loads(Path(__file__).with_name("labels.toml").read_text("utf-8"))
SHAPES = list(LABELS["shapes"])


class Icon(NamedTuple):
    name: str
    shape: str | None  # "" for any other picture, and None where the name does not tell
    drawing: str


def _fits(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(f"(?:[a-z-]+:)?(?:{pattern})", name, re.X))


def shape_named(name: str) -> str | None:
    prefix, _, own = name.partition(":")
    if _fits(LABELS["misleading"], name):
        return None
    plain = f"{prefix}:" + "-".join(word for word in own.split("-") if not re.fullmatch(LABELS["styles"], word))
    shape = next((shape for shape, pattern in LABELS["shapes"].items() if _fits(pattern, plain)), "")
    return shape or (None if _fits(LABELS["unsure"], plain) else "")


def _markups(folder: Path, prefix: str) -> Iterator[tuple[str, str]]:
    icons = json.loads((folder / "node_modules/@iconify-json" / prefix / "icons.json").read_text("utf-8"))
    names = list(icons["icons"])
    random.Random(prefix).shuffle(names)
    others = 0
    for name in names:
        others += (is_other := not shape_named(f"{prefix}:{name}"))
        if is_other and others > MOST_OTHERS:
            continue
        icon = {"left": 0, "top": 0, "width": 16, "height": 16} | icons | icons["icons"][name]
        view = "{left} {top} {width} {height}".format_map(icon)
        yield f"{prefix}:{name}", f'<svg width=24 height=24 viewBox="{view}">{icon["body"]}</svg>'


def draw(folder: Path, prefixes: list[str]) -> None:
    """Keeps the drawings of each set in the folder."""
    from pacts.browser.executable import ensure_browser
    from pacts.browser.script import page_script
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(
            executable_path=ensure_browser(os.environ.get("PACTS_BROWSER_PATH"))
        ).new_page()
        tab.evaluate(page_script())
        for prefix in prefixes:
            markups, drawn = list(_markups(folder, prefix)), {}
            for start in range(0, len(markups), PAGEFUL):
                names, svgs = zip(*markups[start : start + PAGEFUL], strict=True)
                html = "".join(f'<p id="{name}">{svg}</p>' for name, svg in zip(names, svgs, strict=True))
                tab.evaluate("(html) => { document.body.innerHTML = html }", html)
                answer = tab.evaluate("document[Symbol.for('pacts')].call('capture', '{\"drawn\": true}')")
                page = json.loads(json.loads(answer)["result"]["json"])
                by_id = {id_: drawing for drawing, ids in page["drawings"] for id_ in ids}
                rows = page["nodes"]
                parents = ((row[0], rows[row[1]]) for row in rows if row[2] == "svg")
                drawn |= {parent[5]["id"]: by_id.get(id_, "") for id_, parent in parents if parent[2] == "p"}
            (folder / f"{prefix}.drawn.json").write_text(json.dumps(drawn), "utf-8")
            print(f"{prefix}: {sum(map(bool, drawn.values()))} of {len(drawn)} drawn", flush=True)


def icons_of(folder: Path, prefixes: list[str]) -> list[Icon]:
    drawn = (json.loads((folder / f"{prefix}.drawn.json").read_text("utf-8")) for prefix in prefixes)
    return [Icon(name, shape_named(name), drawing) for each in drawn for name, drawing in each.items()]


if __name__ == "__main__":
    draw(Path(sys.argv[1]), sys.argv[2:] or [*TAUGHT, *FOR_THRESHOLD, *HELD_OUT])
