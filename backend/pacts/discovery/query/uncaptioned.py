"""Texts that pages show with no caption: a description, a command, a log. A person knows them by what they say."""

from __future__ import annotations

from pacts.discovery.query.anchors import anchors_for
from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.search import Match, Place, Search
from pacts.domain.element import Fit, Grade
from pacts.domain.target import Reading
from pacts.page.badges import badges_among
from pacts.page.collections import record_of, records_around
from pacts.page.looks import is_framed
from pacts.page.messages import message_of
from pacts.page.nodes import Node, siblings_of, texts_in
from pacts.page.regions import is_chrome
from pacts.page.roles import is_control
from pacts.page.text import line_of, text_of
from pacts.page.words import has_words

# Each line of these is a record of its own.
_OF_MANY_LINES = ("log", "output", "command")


def _is_captioned(line: Node) -> bool:
    before = [each for each in siblings_of(line)[0] if texts_in(each)][-1:]
    return any(each.tag in ("dt", "th", "label") or text_of(each).endswith(":") for each in before)


def _is_listed(badge: Node) -> bool:
    lists = (each for each in records_around(badge) if each.role or each.collection.has_columns or is_framed(each.node))
    return any(len(each.collection.records) > 1 for each in lists)


def _belongs_to_another(line: Node, noun: str) -> bool:
    """It is one record's among several, has a caption of its own, or is a message or a part of the site's frame."""
    record = record_of(line)
    is_of_a_record = record and len(record.collection.records) > 1 and len(record.texts) > 1
    is_in_a_bar = is_chrome(line) and not line.inside("aside")
    return bool(
        (is_of_a_record and noun not in _OF_MANY_LINES) or _is_captioned(line) or is_in_a_bar or message_of(line)
    )


def _only_badge(place: Place) -> list[Match]:
    """On the whole page, those of its records are about other things."""
    badges = badges_among(place.elements)
    if place.is_whole:
        badges = [each for each in badges if has_words(text_of(each)) and not _is_listed(each)]
    return [Match(each, Grade.LOOSE, Fit.INERT, "text") for each in badges if len(badges) == 1]


def uncaptioned(search: Search, reading: Reading, place: Place) -> list[Match]:
    """The reading's name is what the text should say. Anything that the page does call by its noun outranks this."""
    if reading.noun == "badge":
        return _only_badge(place)
    anchors = anchors_for(search, Phrase(reading.name or ""), place, partly=True)
    lines = (line_of(node) for node, _ in anchors if reading.noun in _OF_MANY_LINES or not node.closest(is_control))
    fitting = [line for line in lines if not _belongs_to_another(line, reading.noun or "")]
    shortest = sorted(fitting, key=lambda line: len(text_of(line)))[:1]
    return [Match(line, Grade.LOOSE, Fit.INERT, "text") for line in shortest]
