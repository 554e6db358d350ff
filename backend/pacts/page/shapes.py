"""What an inline SVG shows, by its drawing. tests/benchmarks/icons/ trains the network and scores it."""

from __future__ import annotations

from functools import cache, lru_cache
from importlib.resources import files

from pacts.page.network import UNIT, Network
from pacts.page.nodes import Node, elements_in, once

SIDE = 24  # as in browser/js/drawings.js
DARKEST = 15
LEAST_SURE = 0.9  # from which 99 in 100 are right: docs/accuracy.md
MOST_KEPT = 2000


@cache
def _network() -> Network:
    return Network((files("pacts.page") / "shapes.bin").read_bytes())


@lru_cache(MOST_KEPT)
def likeliest_shape(drawing: str) -> tuple[str, float]:
    """With its probability. The shape is "" for any picture that has no word here."""
    points = [[int(digit, 16) * UNIT // DARKEST] for digit in drawing]
    return _network().likeliest([points[start : start + SIDE] for start in range(0, SIDE * SIDE, SIDE)])


def shape_of(drawing: str) -> str:
    shape, probability = likeliest_shape(drawing)
    return shape if probability >= LEAST_SURE else ""


@once
def _drawings_in(root: Node) -> dict[int, str]:
    return {id_: drawing for drawing, ids in root.document.facts.get("drawings", ()) for id_ in ids}


@once
def shapes_in(node: Node) -> set[str]:
    """Those that are recognised, where the snapshot was taken with drawings. A toggle may hide one of its two."""
    svgs = [each for each in elements_in(node) if each.tag == "svg"]
    seen = [svg for svg in svgs if svg.shown] or svgs
    drawings = filter(None, (_drawings_in(svg.document.nodes[0]).get(svg.id) for svg in seen))
    return set(filter(None, map(shape_of, drawings)))
