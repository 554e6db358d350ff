"""Phrases for scrolling."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Want
from pacts.language.phrase import Phrase, Rank, Topic
from pacts.language.refusals import NoFitError
from pacts.language.slots import Slots
from pacts.language.templates import fits

_WAYS = {way.value: way for way in (Manner.TOP, Manner.BOTTOM, Manner.UP, Manner.DOWN, Manner.LEFT, Manner.RIGHT)} | {
    "end": Manner.BOTTOM, "beginning": Manner.TOP, "start": Manner.TOP,
}  # fmt: skip


def _scroll(slots: Slots) -> Action:
    way = _WAYS.get(slots["word"].lower())
    where = slots.get("target")
    if not way or re.match("(to|until|till) ", where):
        raise NoFitError
    area = slots.target(Want.AREA) if where and not fits("<page>", where) else None
    pixels = re.fullmatch(r"(\d{1,6}) ?(?:px|pixels)", slots.get("amount"))
    if "amount" in slots and not pixels:
        raise NoFitError
    return Action(Verb.SCROLL, area, (pixels[1],) if pixels else (), way)


def _scroll_fully(slots: Slots) -> Action:
    if slots["word"] not in ("up", "down"):
        raise NoFitError
    return Action(Verb.SCROLL, manner=Manner.TOP if slots["word"] == "up" else Manner.BOTTOM)


def _scroll_in(slots: Slots) -> Action:
    return Action(Verb.SCROLL, slots.target(Want.AREA), manner=Manner.DOWN)


def _scroll_to(slots: Slots) -> Action:
    return Action(Verb.SCROLL, slots.target(Want.ANY), manner=Manner.TO)


SCROLLING = Topic(
    "Scrolling",
    "Steps scroll by themselves, so these are for pages that load more as one scrolls.",
    (
        Phrase(
            "scroll [<page>] [all the way] [back] [down|up] [all the way] (to|till|until) [the] [very] {word} [of {target}]",
            _scroll,
            "Scroll to the bottom of the page",
            Rank.CLOSED,
        ),
        Phrase("scroll [<page>] all the way [back] {word}", _scroll_fully, "Scroll all the way up", Rank.CLOSED),
        Phrase(
            "scroll {target} [down|up] [all the way] to the [very] {word}", _scroll, "Scroll the Terms box to the end"
        ),
        Phrase(
            "scroll [<page>] [back] {word} [<page>] [[by|for] {amount}] [a bit|a little|slowly]",
            _scroll,
            "Scroll down 400 pixels",
            Rank.CLOSED,
        ),
        Phrase(
            "scroll {word} [[by] {amount}] [a bit|a little] [in|on] {target}",
            _scroll,
            "Scroll down in the Terms box",
            Rank.LOOSE,
        ),
        Phrase(
            "scroll [<page>] [back] [down|up] [<page>] (to|till|(until|till) (you see|i see|you reach|you find)|to (find|see|view)) {target}",
            _scroll_to,
            'Scroll to "Reviews"',
        ),
        Phrase(
            "scroll [down|up] (until|till) {target} (is <shown>|appears|comes into view)",
            _scroll_to,
            'Scroll until "Row 80" is visible',
        ),
        Phrase(
            "scroll [down] the {place} [down] (until|till) {target} (is <shown>|appears|comes into view)",
            lambda s: Action(
                Verb.SCROLL, s.target(Want.ANY).inside(s.reader.scope("in", s["place"])), manner=Manner.TO
            ),
            'Scroll the Towns list until "York" is visible',
            Rank.LOOSE,
        ),
        Phrase("scroll (in|inside|within) {target}", _scroll_in, "Scroll in the Terms box"),
        Phrase(
            "(scroll|bring) {target} into (view|the [active|visible] viewport)",
            _scroll_to,
            "Scroll the footer into view",
        ),
    ),
)
