"""What lies behind the page's contents: whether it is dark, and where nothing stands on it."""

from __future__ import annotations

from collections.abc import Sequence

from pacts.page.geometry import Box
from pacts.page.layers import layer_of
from pacts.page.nodes import Node, below_page_level, elements_in, texts_in
from pacts.page.roles import control_of, is_clickable, is_picture
from pacts.page.snapshot import Fact

MIDDLE_GREY = 128
CLEARANCE, STRIDE = 16, 40  # pixels


def _is_dark(colour: Sequence[int]) -> bool:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue < MIDDLE_GREY


def shade_of(root: Node) -> str:
    """By the ground that fills most of the window. Where none is painted, by the ink of most of the words."""
    window = root.document.window
    filling = [
        node
        for node in elements_in(root)
        if node.has(Fact.SOLID)
        and "ground" in node.extras
        and 2 * node.box.shared_width(window) * node.box.shared_height(window) > window.area
    ]
    if filling:
        return "dark" if _is_dark(filling[-1].extras["ground"]) else "light"
    dark_ink = sum(len(text.text) * (1 if _is_dark(text.font[2:]) else -1) for text in texts_in(root))
    return "light" if dark_ink >= 0 else "dark"


def blank_spot(root: Node) -> tuple[Node, int, int] | None:
    """A point of the window that is clear of words, pictures, controls and layers, and the element that lies there."""
    window, shown = root.document.window, [node for node in root.subtree if node.shown]
    taken = [
        node.box
        for node in shown
        if not node.tag or control_of(node) or is_picture(node) or node.tag == "iframe" or layer_of(node) is node
        or (is_clickable(node) and 2 * node.box.area < window.area)
    ]  # fmt: skip
    for y in range(window.bottom - STRIDE, window.top, -STRIDE):
        for x in range(window.right - STRIDE, window.left, -STRIDE):
            spot = Box(x - CLEARANCE, y - CLEARANCE, x + CLEARANCE, y + CLEARANCE)
            if not any(box.shared_width(spot) > 0 < box.shared_height(spot) for box in taken):
                under = [
                    node
                    for node in shown
                    if node.tag and node.box.shared_width(spot) == spot.width == node.box.shared_height(spot)
                ]
                if not under or not any(at.tag in ("a", "button", "label") for at in below_page_level(under[-1])):
                    return under[-1] if under else root, x, y
    return None
