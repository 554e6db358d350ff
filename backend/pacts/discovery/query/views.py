"""Parts of the page that a step knows by the view that they are in, or by the edge that they lie along."""

from __future__ import annotations

from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.search import Place, Search
from pacts.discovery.query.titles import panels_of
from pacts.page.nodes import Node, outermost, texts_in, wrappings
from pacts.page.regions import is_chrome
from pacts.page.roles import is_heading, role_of
from pacts.page.sections import section_of
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of
from pacts.page.text import text_of
from pacts.page.words import has_words, singular, words_of

EDGE = 4  # pixels


def _stems(text: str) -> list[str]:
    return [singular(word) for word in words_of(text) if has_words(word)]


def views_called(search: Search, wanted: Phrase, place: Place) -> list[list[Node]]:
    """ "The log" is what the Logs tab shows while it is the open one, or what stands under "Worker logs"."""
    stems = _stems(wanted.text)
    if not wanted.text.islower() or not stems:
        return []
    shown = [node for node in place.elements if node.shown]
    tabs = (node for node in shown if role_of(node) == "tab" and checked_of(node) and _stems(text_of(node)) == stems)
    titles = (
        node
        for node in shown
        if is_heading(node)
        and not is_chrome(node)
        and _stems(text_of(node))[1:] == stems
        and text_of(node)[:3] != "No "
    )
    views = [panels_of(search, tab) for tab in tabs] or [section_of(title) for title in titles]
    return [roots for roots in views if roots]


def panels_along(edge: str, place: Place) -> list[Node]:
    """A wide part that is drawn apart, and touches the top or the bottom of the window."""

    def is_one(node: Node) -> bool:
        box, window = node.box, node.document.window
        gap = box.top - window.top if edge == "top" else window.bottom - box.bottom
        is_a_band = box.width > window.width / 2 and 0 < box.height < 0.7 * window.height
        is_drawn = any(at.has(Fact.BOXED | Fact.RULED) for at in wrappings(node))
        return node.shown and abs(gap) <= EDGE and is_a_band and is_drawn

    return outermost(node for node in place.elements if is_one(node) and texts_in(node))
