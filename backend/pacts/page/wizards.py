"""A form in several steps. Its trail names all of them at all times, and marks the one that has been reached."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pacts.page.nodes import Node, below_page_level, elements_in, parts_of, texts_in
from pacts.page.roles import control_of
from pacts.page.states import checked_of, expanded_of
from pacts.page.text import is_stated_title, line_of, text_of
from pacts.page.words import has_words, words_of

MOST_WORDS = 8  # of one step in the trail, with its number and a short note
_NUMBERED = re.compile(r"(?:step )?(?P<number>\d+)(?: of \d+)?\W*", re.I)


@dataclass(frozen=True, slots=True)
class Progress:
    is_there: bool | None  # None where nothing says which step has been reached
    evidence: str


def _names(label: str, name: str) -> bool:
    """By its words, or by its number."""
    label = " ".join(label.split())
    lead = _NUMBERED.match(label)
    if name.isdecimal():
        return bool(lead and lead["number"] == name)
    return words_of(label[lead.end() if lead else 0 :]) == words_of(name)


def _trail_around(text: Node) -> list[Node]:
    """Short labels of one make, of which this is one."""
    for at in below_page_level(text):
        labels = [part for part in parts_of(at.parent) if has_words(text_of(part))] if at.parent else []
        are_steps = all(part.tag == at.tag and len(text_of(part).split()) <= MOST_WORDS for part in labels)
        if at.tag and len(labels) > 1 and are_steps and all(re.search(r"[^\W\d]", text_of(each)) for each in labels):
            return labels
    return []


def _current(trail: list[Node]) -> Node | None:
    """Steps that are done may be marked as the current one is, so it is the last of them."""
    stated = [step for step in trail if any(checked_of(each) for each in elements_in(step))]
    bold = [step for step in trail if texts_in(step)[-1].font.is_bold]
    return stated[-1] if stated else bold[0] if len(bold) == 1 else None


def numbered_steps_reached(roots: Sequence[Node]) -> list[Node]:
    """The current step of each trail that counts from 1."""
    firsts = (text for root in roots for text in texts_in(root) if _names(text.text, "1"))
    trails = (trail for trail in map(_trail_around, firsts) if trail and _names(text_of(trail[1]), "2"))
    return list(filter(None, map(_current, trails)))


def _is_a_wizards(trail: list[Node]) -> bool:
    """A plain list of steps, as a build has, shows each of them."""
    parts = [each for step in trail for each in elements_in(step)]
    if any(map(control_of, parts)):
        return False
    is_stated = any(each.says("aria-current") == "step" for each in parts)
    return is_stated or trail[0].box.is_level_with(trail[1].box) or _names(text_of(trail[0]), "1")


def progress_to(root: Node, name: str) -> Progress | None:
    """None where the page has neither a trail nor a title with that step in it."""
    labels = [text for text in texts_in(root) if _names(text_of(line_of(text)), name) or _names(text.text, name)]
    trails = {text: trail for text in labels if (trail := _trail_around(text)) and _is_a_wizards(trail)}
    for text, trail in trails.items():
        if current := _current(trail):
            return Progress(current.holds(text), " ".join(text_of(current).split()))
    if title := next((text for text in labels if text not in trails and text.closest(is_stated_title)), None):
        is_folded = expanded_of(title.element) is False
        return Progress(not is_folded, text_of(line_of(title)) + ", folded up" * is_folded)
    return Progress(None, name) if trails else None
