"""The site's logo."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urljoin, urlsplit

from pacts.page.nodes import Node, below_page_level, elements_in, outermost, texts_in
from pacts.page.regions import TALLEST_BAR
from pacts.page.roles import has_hook, is_picture
from pacts.page.words import word_set, words_of

_WORDS = word_set("logo logos logotype brand wordmark")


def _is_called_so(node: Node) -> bool:
    said = " ".join(node.get(name) for name in ("alt", "title", "aria-label", "src"))
    return has_hook(node, _WORDS) or not _WORDS.isdisjoint(words_of(said))


def _leads_home(node: Node) -> bool:
    link = node.inside("a")
    return bool(link and link.get("href")) and urlsplit(
        urljoin(node.document.facts["url"], link.get("href") if link else "")
    ).path in ("", "/")


def logos_among(nodes: Sequence[Node]) -> list[Node]:
    """What the markup calls so; else the picture at the top that leads home; else the first picture there that is no icon."""
    small = [node for node in nodes if node.shown and node.box.area and node.box.height <= 2 * TALLEST_BAR]
    if called := outermost(filter(_is_called_so, small)):
        return [_picture_in(node) for node in called]
    at_top = [node for node in small if is_picture(node) and node.box.top - node.document.top < TALLEST_BAR]
    plain = (
        node for node in at_top if node.tag == "img" and not any(at.tag == "button" for at in below_page_level(node))
    )
    return (
        list(filter(_leads_home, at_top))[:1]
        or [node for node in plain if node.box.left < node.document.window.width / 3][:1]
    )


def _picture_in(holder: Node) -> Node:
    """A logo may also be lettering, or a box that a style fills."""
    pictures = (each for each in elements_in(holder) if each.shown and is_picture(each))
    return next(pictures, None) or next((text.element for text in texts_in(holder)), holder)
