"""Phrases for the keyboard."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Verb
from pacts.domain.target import Want
from pacts.language.phrase import Phrase, Rank, Topic
from pacts.language.refusals import NoFitError
from pacts.language.slots import Slots
from pacts.language.vocabulary import KEYS, number_of

MOST_REPEATS = 100
_MODIFIERS = ("Control", "Shift", "Alt", "Meta", "ControlOrMeta")
# "Press Delete" and "Press Home" are buttons unless the step says "key".
_ALSO_LABELS = ("Delete", "Home", "End", "Insert", "Alt", "Control", "Meta")


def chord(text: str, said_key: bool) -> str | None:
    """The keys in Playwright's spelling, or None where the words are no keys."""
    parts = (
        [text]
        if len(text) == 1
        else re.split(r" ?\+ ?(?=.)|(?<=ctrl)[- ]|(?<=shift)[- ]|(?<=alt)[- ]|(?<=cmd)[- ]", text, flags=re.I)
    )
    parts = [part for part in parts if part]
    keys = [
        KEYS.get(part.lower()) or (part.lower() if len(part) == 1 and (said_key or len(parts) > 1) else None)
        for part in parts
    ]
    if not keys or not all(keys) or not all(key in _MODIFIERS for key in keys[:-1]):
        return None
    if len(keys) == 1 and not said_key and (keys[0] in _ALSO_LABELS or text.lower() == "option"):
        return None
    return "+".join(key for key in keys if key)


def _press(slots: Slots) -> Action:
    words = slots.atoms.plain(slots["value"]).replace("enter/return", "enter")
    bare = re.sub(
        r"^(?:the )?(?:keyboard )?(?:keys? |shortcut |key combination )?|(?: keys?| keystroke| button(?= (?:on|from) (?:the |your )?keyboard)| shortcut)?(?: (?:on|from) (?:the |your )?keyboard)?(?: anywhere| globally)?$",
        "",
        words,
        flags=re.I,
    )
    keys = chord(bare, said_key=bool(re.search(r"\b(keys?|keyboard|shortcut)\b", words, re.I)) or bare in ("/", "?"))
    times = number_of(slots["number"]) if "number" in slots else 1
    if slots.get("target").endswith("keyboard"):
        raise NoFitError
    if not keys or not times or times > MOST_REPEATS:
        raise NoFitError
    return Action(Verb.PRESS, slots.target(Want.ANY) if "target" in slots else None, (keys,) * times)


def _click_key(slots: Slots) -> Action:
    """ "Click Enter" is a button, unless the step says otherwise."""
    if not re.search(r" key$| keyboard$|^enter(/return)?$", slots["value"]):
        raise NoFitError
    return _press(slots)


KEYBOARD = Topic(
    "Keys",
    "Keys go to whatever has the focus. `Press Delete` is a button; `Press the Delete key` is the key.",
    (
        Phrase(
            "(press|hit|tap|push|use|send) {value} {number} [times]",
            _press,
            "Press the down arrow 3 times",
            Rank.CLOSED,
        ),
        Phrase("(press|hit|tap|push|use|send) {value}", _press, "Press Ctrl+Enter", Rank.CLOSED),
        Phrase("(click [on]|type) {value}", _click_key, "Click the Enter key", Rank.CLOSED),
        Phrase(
            "select all [the] text (in|of) {target}",
            lambda s: Action(Verb.PRESS, s.target(Want.FIELD), ("ControlOrMeta+a",)),
            "Select all the text in Notes",
        ),
        Phrase(
            "(press|hit) {value} [while] (in|on|inside|within) {target}",
            _press,
            "Press Enter in the Search box",
            Rank.CLOSED,
        ),
        Phrase(
            "(tab out|tab away) [(of|from) {name}]",
            lambda _: Action(Verb.PRESS, values=("Tab",)),
            "Tab out of the field",
        ),
    ),
)
