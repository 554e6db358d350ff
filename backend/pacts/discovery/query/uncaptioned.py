"""Texts that pages show with no caption: a description, a command, a log. A person knows them by what they say."""

from __future__ import annotations

from pacts.discovery.query.anchors import anchors_for
from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.search import Match, Place, Search
from pacts.domain.element import Fit, Grade
from pacts.domain.target import Reading
from pacts.page.badges import TALLEST_BADGE, badges_among
from pacts.page.collections import record_of, records_around
from pacts.page.looks import is_framed
from pacts.page.messages import message_of
from pacts.page.nodes import Node, elements_in, siblings_of, texts_in
from pacts.page.regions import is_chrome, is_side_column, main_headings
from pacts.page.roles import is_control
from pacts.page.text import line_of, looks_like_title, text_of
from pacts.page.words import has_words

# Each line of these is a record of its own.
_OF_MANY_LINES = ("log", "output", "command")


def _is_captioned(line: Node) -> bool:
    before = [each for each in siblings_of(line)[0] if texts_in(each)][-1:]
    return any(each.tag in ("dt", "th", "label") or text_of(each).endswith(":") for each in before)


def _is_listed(badge: Node) -> bool:
    lists = (each for each in records_around(badge) if each.role or each.collection.has_columns or is_framed(each.node))
    return any(len(each.collection.records) > 1 and (each.role or len(each.texts) > 1) for each in lists)


def _belongs_to_another(line: Node, noun: str) -> bool:
    """It is one record's among several, has a caption of its own, or is a message or a part of the site's frame."""
    record = record_of(line)
    is_of_a_record = record and len(record.collection.records) > 1 and len(record.texts) > 1
    is_in_a_bar = is_chrome(line) and not line.inside("aside")
    return bool(
        (is_of_a_record and noun not in _OF_MANY_LINES) or _is_captioned(line) or is_in_a_bar or message_of(line)
    )


def _is_at_the_heading(badge: Node) -> bool:
    """It is on the line of the main heading, or opens the next one."""
    root = badge.document.root
    near = [each for each in main_headings(elements_in(root)) if each.box.distance(badge.box) <= TALLEST_BADGE]
    before = (text for text in texts_in(root) if text.box.is_left_of(badge.box) and not text.closest(is_side_column))
    return bool(near) and not is_chrome(badge) and all(near[0].holds(text) or is_chrome(text) for text in before)


def _only_badge(place: Place, noun: str) -> list[Match]:
    """On the whole page, those of its records are about other things. Beside a name, only buttons may stand with it."""
    badges = badges_among(place.elements)
    if place.is_whole:
        badges = [each for each in badges if has_words(text_of(each)) and not _is_listed(each)]
    elif len(texts := [text for root in place.roots for text in texts_in(root)]) > 2:
        is_titled = looks_like_title(texts[0]) and all(each.closest(is_control) for each in texts[2:])
        badges = [each for each in badges if is_titled and each.holds(texts[1]) and texts[0].box.is_left_of(each.box)]
    is_meant = len(badges) == 1 and (noun == "badge" or _is_at_the_heading(badges[0]))
    return [Match(badges[0], Grade.LOOSE, Fit.INERT, "text")] if is_meant else []


def uncaptioned(search: Search, reading: Reading, place: Place) -> list[Match]:
    """The reading's name is what the text should say. Anything that the page does call by its noun outranks this."""
    if reading.noun in ("badge", "status badge"):
        return _only_badge(place, reading.noun)
    anchors = anchors_for(search, Phrase(reading.name or ""), place, partly=True)
    lines = (line_of(node) for node, _ in anchors if reading.noun in _OF_MANY_LINES or not node.closest(is_control))
    fitting = [line for line in lines if not _belongs_to_another(line, reading.noun or "")]
    shortest = sorted(fitting, key=lambda line: len(text_of(line)))[:1]
    return [Match(line, Grade.LOOSE, Fit.INERT, "text") for line in shortest]
