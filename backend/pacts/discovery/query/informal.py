"""Areas that no title names, but their contents or their markup do."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from pacts.discovery.query import lists
from pacts.discovery.query.grading import Flavour, Phrase, grade_of, includes_words
from pacts.discovery.query.kinds import LIST_KINDS, narrowed_to, of_kind
from pacts.discovery.query.nouns import OF_ANY_MARKUP
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.discovery.query.titles import is_page_called
from pacts.discovery.query.views import panels_along, views_called
from pacts.domain.element import Fit, Grade
from pacts.page.geometry import SLACK, union
from pacts.page.icons import LARGEST_ICON
from pacts.page.layers import panels_among
from pacts.page.messages import bad_news_in
from pacts.page.names import accessible_name
from pacts.page.nodes import (
    Node,
    elements_in,
    is_page_level,
    outermost,
    texts_in,
)
from pacts.page.regions import (
    KINDS,
    banners_among,
    bars_at_the_top,
    is_chrome,
)
from pacts.page.roles import hook_words, is_control, is_heading, is_picture, is_submit, role_of
from pacts.page.sections import section_of
from pacts.page.text import line_of, text_of
from pacts.page.words import singular, words_of


def _only_wraps_a_link(node: Node) -> bool:
    texts = texts_in(node)
    link = texts[0].inside("a") if texts else None
    return bool(link and is_chrome(link) and all(map(link.holds, texts)))


def _is_called(node: Node, wanted: Phrase, kind: str | None) -> bool:
    if not node.attributes or not node.shown or is_control(node) or is_page_level(node):
        return False
    is_drawn = is_picture(node) or node.tag == "i" or (not texts_in(node) and node.closest(is_control))
    is_an_icon = is_drawn and node.box.height <= LARGEST_ICON
    if (role_of(node) == "progressbar" or is_an_icon) and kind != "spinner":
        return False
    if kind != "menu" and _only_wraps_a_link(node):
        return False
    words = set(map(singular, hook_words(node))) - (OF_ANY_MARKUP if kind in LIST_KINDS else set())
    is_run_together = len(wanted.key) > 4 and any(word.endswith(singular(wanted.key)) for word in words)
    if not (words.issuperset(map(singular, wanted.words)) or f"{wanted.key}{kind or ''}" in words or is_run_together):
        return False
    is_wrapper = kind in LIST_KINDS or node.box.area < 0.6 * node.document.window.area
    said = words_of(text_of(node.closest(is_heading) or node)[:100])
    if kind in LIST_KINDS and said == (singular(wanted.said),):  # the title of a column
        return False
    return is_wrapper and not (said[:1] == ("no",) and singular("".join(said[1:2])) == singular(wanted.words[0]))


def _is_about(region: Node, wanted: Phrase, kind: str) -> bool:
    if includes_words(wanted, accessible_name(region) or text_of(region).partition("\n")[0]):
        return True
    if kind == "form":
        return any(
            is_submit(at) and grade_of(wanted, accessible_name(at), Flavour.COMMAND) for at in elements_in(region)
        )
    if kind == "dialog" and not wanted.text.islower() and any(map(is_heading, elements_in(region))):
        # Words with a capital are its title, and not what it mentions.
        return any(
            includes_words(wanted, text_of(each)) for each in elements_in(region) if is_heading(each)
        ) or wanted.key.startswith("confirm")
    if any(bad_news_in(text_of(each)) for each in elements_in(region) if is_heading(each)) and kind == "dialog":
        return bool(bad_news_in(wanted.text))  # "Access denied" may mention the dialog that it stands in place of
    is_said = set(map(singular, words_of(text_of(region)))).issuperset(map(singular, wanted.words))
    return (kind in ("dialog", "message") and is_said) or (kind == "dialog" and wanted.key.startswith("confirm"))


def joined(areas: list[Match]) -> list[Match]:
    """Parts of one name that touch are one thing: a list's header and its body."""
    boxes = [union(root.box for root in each.roots) for each in areas]
    if len(areas) < 2 or not all(
        upper.is_above(lower) and upper.distance(lower) <= SLACK for upper, lower in pairwise(boxes)
    ):
        return areas
    return [replace(areas[0], roots=[root for each in areas for root in each.roots])]


def _under_its_word(search: Search, wanted: Phrase, place: Place) -> list[Match]:
    """ "The results" are what "3 results for: oak" stands over, though one result alone makes no list."""
    titles = (node for node in place.elements if node.shown and is_heading(node) and not is_chrome(node))
    opening = rf"(?:\d+ |search )*{re.escape(singular(wanted.said))}s? (?:for|of|in|from|found)\b"
    named = (title for title in titles if re.match(opening, " ".join(words_of(text_of(title)))))
    # The title repeats what was asked for, and is no result.
    sections = (
        outermost(each for root in section_of(title) for each in elements_in(root) if each.index >= title.end)
        for title in named
    )
    return [area(roots, Grade.LOOSE, Fit.USABLE) for roots in sections if roots]


def _opening_with(search: Search, wanted: Phrase, place: Place) -> list[Match]:
    """ "The welcome message" is the line that begins with that word."""
    if wanted.said not in ("welcome", "thank you"):
        return []
    lines = (line_of(seed) for seed in search.seeds(wanted, place) if seed.shown and not seed.closest(is_control))
    fitting = (line for line in dict.fromkeys(lines) if words_of(text_of(line))[: len(wanted.words)] == wanted.words)
    return [area([line], Grade.LOOSE, Fit.USABLE) for line in fitting]


def informal(search: Search, wanted: Phrase, kind: str | None, place: Place) -> list[Match]:
    """ "The filter panel", "the results table"."""
    if not wanted.words:
        return []
    side = {"upper": "top", "lower": "bottom"}.get(wanted.said, wanted.said)
    if kind == "section" and side in ("top", "bottom") and (panels := panels_along(side, place)):
        return [area(panels, Grade.PART, Fit.USABLE)]
    if edge := re.fullmatch(r"(top|bottom)( of the (page|screen))?", wanted.said):
        found = of_kind(search, "header" if edge[1] == "top" else "footer", place)
        roots = [*(match.node for match in found), *(bars_at_the_top(place.elements) if edge[1] == "top" else ())]
        return [area(outermost(roots), Grade.LOOSE, Fit.USABLE)] if roots else []
    if kind in LIST_KINDS and (held := lists.holding(search, wanted.words, kind, place)):
        return held
    regions = [match.node for match in of_kind(search, kind, place)] if kind and kind in KINDS else []
    regions += [*panels_among(place.elements), *banners_among(place.elements)] if kind == "message" else []
    nodes = [node for node in dict.fromkeys(regions) if _is_about(node, wanted, kind or "")]
    nodes += outermost(node for node in place.elements if _is_called(node, wanted, kind))
    found = [
        each for node in nodes for each in narrowed_to(search, area([node], Grade.LOOSE, Fit.USABLE, "hook"), kind)
    ]
    is_plural = singular(wanted.words[-1]) != wanted.words[-1] or wanted.key == "result"
    if is_plural and kind is None:  # a form asks for things, and holds none
        found = [each for each in found if each.node.tag != "form"] or found
    if not found and kind == "message":
        return _opening_with(search, wanted, place)
    if found or kind not in (None, "section", *LIST_KINDS):
        return joined(found)
    if kind in LIST_KINDS:
        views = views_called(search, wanted, place)
        return [
            replace(each, grade=Grade.LOOSE, fit=Fit.USABLE)
            for roots in views
            for each in of_kind(search, kind, place.within(roots))
        ]
    held = lists.holding(search, wanted.words, None, place) if is_plural else []
    is_the_page = kind is None and place.is_whole and is_page_called(search.page, wanted)
    return (
        held
        or _under_its_word(search, wanted, place)
        or [area(roots, Grade.LOOSE, Fit.USABLE) for roots in views_called(search, wanted, place)]
        or ([area([search.page.root], Grade.LOOSE, Fit.USABLE)] if is_the_page else [])
    )
