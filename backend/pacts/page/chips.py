"""The chips that a field has made of what was entered, where they are drawn outside its box."""

from __future__ import annotations

import re
from itertools import takewhile

from pacts.page.fields import fields_in
from pacts.page.icons import is_icon_only
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, below_page_level, elements_in, outermost, texts_in
from pacts.page.snapshot import Fact
from pacts.page.words import has_words, tidy

SURROUNDINGS = 150  # how much taller than a field the place is where what was typed may show as a chip
TALLEST_CHIP = 40  # pixels
_CROSS = re.compile(r"[×✕✖]$|^x$")
_REMOVES = re.compile(r"remove|delete|close", re.I)


def _has_a_cross(box: Node) -> bool:
    drawn = (each for each in elements_in(box)[1:] if is_icon_only(each))
    is_written = any(_CROSS.search(text.text.strip()) for text in texts_in(box))
    return is_written or any(_REMOVES.match(accessible_name(each)) for each in drawn)


def is_a_chip(box: Node) -> bool:
    """A small box with a few words and a cross."""
    return box.shown and box.has(Fact.BOXED) and box.box.height <= TALLEST_CHIP and _has_a_cross(box)


def chips_of(field: Node) -> list[str]:
    """What each says."""

    def is_its_own(at: Node) -> bool:
        return at.box.height <= field.box.height + SURROUNDINGS and len(fields_in(at)) <= 1

    around = [field, *takewhile(is_its_own, below_page_level(field))][-1]
    chips = outermost(box for box in elements_in(around) if is_a_chip(box) and not box.holds(field))
    said = ([_CROSS.sub("", text.text.strip()) for text in texts_in(chip)] for chip in chips)
    return [tidy(" ".join(words)) for words in said if any(map(has_words, words))]
