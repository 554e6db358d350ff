"""What a part of the page is about: the words of all that stands over it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from pacts.page.collections import column_title
from pacts.page.controls import title_above
from pacts.page.labels import target_of
from pacts.page.looks import are_alike
from pacts.page.nodes import Node, below_page_level, elements_in, once, siblings_of, texts_in
from pacts.page.regions import is_chrome, main_headings
from pacts.page.roles import control_of, hook_words, is_control, is_heading, role_of
from pacts.page.states import checked_of
from pacts.page.text import looks_like_title, text_of
from pacts.page.words import identifier_words, singular

LONGEST_TITLE = 60
TALLEST_TITLE = 80  # pixels
MOST_LOOKED_BACK = 4
_SIDELINE = re.compile(
    r"\b(recommended|popular|related|trending|sponsored|you (may|might)|also (like|bought|viewed)|recently viewed"
    r"|continue watching|suggested|saved for later)\b",
    re.I,
)


def _nouns(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(singular(word) for text in texts for word in identifier_words(text))


@once
def page_topic(root: Node) -> frozenset[str]:
    """Its title, its address, its main heading, and the tabs and menu entries that are marked as current."""
    facts = root.document.facts
    address = urlsplit(facts["url"])
    shown = [node for node in elements_in(root) if node.shown]
    marked = [node for node in shown if role_of(node) in ("tab", "link") and checked_of(node)]
    headings = [node for node in shown if node.tag == "h1"]

    def heads_a_card(heading: Node) -> bool:
        """Cards may have one each, and each then speaks only for its own card."""
        others = (each for each in headings if each.parent is not heading.parent)
        return any(are_alike(each.parent or each, heading.parent or heading) for each in others)

    marked += [each for each in headings if not heads_a_card(each)]
    return _nouns((facts["title"], unquote(f"{address.path} {address.fragment}"), *map(text_of, marked)))


def _introduction(branch: Node) -> str:
    """The title, or the words with a colon, that come just before it."""
    if title := title_above(branch):
        return text_of(title)
    for before in reversed(siblings_of(branch)[0][-MOST_LOOKED_BACK:]):
        # A neighbour with a title and contents of its own introduces nothing.
        is_a_line = before.box.height <= TALLEST_TITLE and not any(map(control_of, elements_in(before)))
        first = next(iter(texts_in(before)), None) if is_a_line else None
        if first and len(first.text) <= LONGEST_TITLE and not is_chrome(first.element):
            is_title = first.closest(is_heading) or (looks_like_title(first) and not first.closest(is_control))
            if (
                is_title
                or first.text.rstrip().endswith(":")
                or ((label := first.inside("label")) and not target_of(label))
            ):
                return first.text
    return ""


@once
def own_topic(node: Node) -> frozenset[str]:
    """Its column's title, and the titles and markup of what it lies in."""
    around = list(below_page_level(node))
    said = (text for at in around for text in (_introduction(at), at.get("aria-label")))
    return _nouns((column_title(node), *said, *(word for at in around for word in hook_words(at))))


def is_about(node: Node, words: Iterable[str]) -> bool:
    """The site's own menus are on every page, so are about none."""
    of_page = frozenset() if is_chrome(node.element) else page_topic(node.document.tree[0])
    return all(noun in own_topic(node) or noun in of_page for noun in map(singular, words))


def names_one(title: str, noun: str) -> bool:
    """ "Order 1042" stands over one order, and over no list of them."""
    return bool(re.search(rf"\b{re.escape(noun)} ?(?:#|no\.? )?[A-Z-]*\d", title, re.I))


def is_a_sideline(title: str) -> bool:
    """It stands over other things than the page is about."""
    return bool(_SIDELINE.search(title))


def sideline_over(node: Node) -> str:
    """The main heading says what the page is about, whatever its words."""
    main = {text_of(each) for each in main_headings(elements_in(node.document.root))[:1]}
    return next(
        (title for title in map(_introduction, below_page_level(node)) if is_a_sideline(title) and title not in main),
        "",
    )
