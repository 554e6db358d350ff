"""Canvases and pictures, whose contents only a screenshot can tell."""

from __future__ import annotations

from collections.abc import Sequence

from pacts.discovery.query.look import new_search
from pacts.discovery.query.scopes import within
from pacts.discovery.query.search import Match
from pacts.domain.target import Reading
from pacts.page.captions import label_of
from pacts.page.layers import is_behind
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.roles import is_control, is_listening
from pacts.page.text import text_of
from pacts.page.words import has_words

MOST_SURFACES = 4


def _is_painted(node: Node) -> bool:
    box = node.box
    if not node.shown or box.width < 40 or box.height < 16 or is_behind(node):
        return False
    if node.tag in ("canvas", "object", "embed") or (node.tag == "img" and "usemap" in node.attributes):
        return True
    is_nameless = (node.tag == "svg" or (node.tag == "img" and not node.get("alt"))) and not text_of(node)
    return is_nameless and box.width > 2 * box.height and bool(is_listening(node) or node.inside("a", "button"))


def surfaces(page: Page, readings: Sequence[Reading]) -> list[tuple[Node, tuple[int, ...]]]:
    """The largest in the top frame, each with the readings whose scopes it lies in."""

    def lies_in(node: Node, reading: Reading) -> bool:
        search = new_search(page)
        return bool(within(search, reading.scopes, search.everywhere, lambda place: [Match(node)] * place.holds(node)))

    largest = sorted(filter(_is_painted, page.document.nodes), key=lambda node: -node.box.area)[:MOST_SURFACES]
    return [
        (node, tuple(at for at, each in enumerate(readings) if each.scopes and lies_in(node, each))) for node in largest
    ]


def may_be_painted(node: Node) -> bool:
    """A place that a labelled control now covers is no candidate."""
    return not is_behind(node) and not has_words(label_of(node.closest(is_control) or node))
