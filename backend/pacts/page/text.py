"""The text that a person reads in a part of the page."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pacts.page.nodes import Node, once, texts_in
from pacts.page.roles import is_heading, role_of
from pacts.page.snapshot import Fact
from pacts.page.words import tidy

# May answer for a node in place of its contents.
Instead = Callable[[Node], str | None]
LARGER = 1.15  # times the page's own type size


def separator_around(node: Node) -> str:
    return "\n" if node.facts & Fact.BLOCK or node.tag == "br" else " " if node.facts & Fact.SPACED else ""


def read(nodes: Iterable[Node], instead: Instead) -> str:
    """A line for each block."""
    pieces: list[str] = []
    for node in nodes:
        _read(node, instead, pieces)
    return "\n".join(filter(None, map(tidy, "".join(pieces).split("\n"))))


def _read(node: Node, instead: Instead, pieces: list[str]) -> None:
    facts = node.facts
    if facts & (Fact.GAP_BEFORE | Fact.AFTER_FOLD):
        pieces.append("\n\0\n" if facts & Fact.AFTER_FOLD else " ")
    if facts & Fact.ABSENT:
        return
    own = instead(node)
    if not node.tag:
        pieces.append("" if not node.shown else " " if facts & Fact.ICON_FONT else node.text if own is None else own)
        return
    gap = separator_around(node)
    pieces.append(gap if own is None else gap + own)
    for child in node.children if own is None else ():
        _read(child, instead, pieces)
    pieces.append(f" {gap}" if facts & Fact.GAP_AT_END else gap)


def without_fields(node: Node) -> str | None:
    return " " if node.tag in ("select", "textarea") else None


def without_buttons(node: Node) -> str | None:
    return " " if node.tag in ("button", "select", "textarea") or role_of(node) in ("button", "tab") else None


@once
def text_of(node: Node) -> str:
    return read([node], without_fields)


@once
def caption_text(node: Node) -> str:
    return read([node], without_buttons)


@once
def raw_text(node: Node) -> str:
    """Hidden or not."""
    return "".join(" " + each.text if each.facts & Fact.GAP_BEFORE else each.text for each in node.subtree)


def is_short(node: Node, letters: int) -> bool:
    """Whether it is, without reading all of what is not."""
    return node.end - node.index <= 4 * letters and len(raw_text(node)) <= letters


def line_of(text: Node) -> Node:
    """The nearest element around a text that is set off from its neighbours."""
    return text.closest(separator_around) or text.element


def is_stated_title(node: Node) -> bool:
    return is_heading(node) or node.tag in ("legend", "caption", "summary")


def looks_like_title(node: Node) -> bool:
    first = next(iter(texts_in(node)), node)
    is_large = first.font.size > LARGER * node.document.facts["font_size"]
    return first.font.is_bold or is_large or bool(first.closest(is_stated_title))
