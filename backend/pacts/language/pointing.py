"""Phrases for the pointer."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Want, unnamed
from pacts.language.asides import is_closed
from pacts.language.keys import MOST_REPEATS, chord
from pacts.language.phrase import Build, Phrase, Rank, Topic
from pacts.language.quotes import ATOM
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.slots import Slots
from pacts.language.vocabulary import KINDS, RELATIONS, number_of

_SIDES = {"above": Manner.BEFORE, "before": Manner.BEFORE, "below": Manner.AFTER, "after": Manner.AFTER}


def on_target(verb: Verb, want: Want = Want.CLICK) -> Build:
    return lambda slots: [Action(verb, target) for target in slots.targets(want)]


def _click(slots: Slots) -> list[Action]:
    if key := re.match(
        r"(?:the )?(?:(?:Enter|Space|Tab|Escape|Esc) (?:key|or) |(?i:ctrl|cmd|alt|shift)\+\S+ (?!button|link)).+",
        slots["target"],
    ):
        raise refusal(Reason.STRAY, slots.atoms.written(key[0]))
    return [Action(Verb.CLICK, target) for target in slots.targets(Want.CLICK)]


def _click_at(slots: Slots) -> list[Action]:
    """With no quotation it is a point, or a place on the screen."""
    if not re.fullmatch(rf"(?:the )?(?:{ATOM}(?: [a-z]+)?|(?:button|link) {ATOM})", slots["target"]):
        raise NoFitError
    return _click(slots)


def _repeated(slots: Slots) -> list[Action]:
    times = number_of(slots["number"])
    if not times or times > MOST_REPEATS:
        raise NoFitError
    return [Action(Verb.CLICK, slots.target(Want.CLICK))] * times


def _twice(slots: Slots) -> list[Action]:
    return [Action(Verb.CLICK, slots.target(Want.CLICK))] * 2


def _confirmed(slots: Slots) -> list[Action]:
    """After a bare name the words may be the end of a label: "Review and confirm"."""
    words = slots["target"].split()
    steps = [Action(Verb.CLICK, slots.target(Want.CLICK)), Action(Verb.ANSWER, manner=Manner.ACCEPT)]
    if is_closed(words[-1]) or RELATIONS.keys() & words[1:] or "next" in words[1:]:
        return steps
    return [Action(Verb.CLICK, slots.reader.target(f"{slots['target']} and confirm", Want.CLICK), parts=tuple(steps))]


def _modified(slots: Slots) -> Action:
    keys = chord(re.sub(r"[-+]click$", "", slots["word"], flags=re.I) + "+a", said_key=True)
    if not keys:
        raise NoFitError
    return Action(Verb.CLICK, slots.target(Want.CLICK), held=keys.removesuffix("+a"))


def _modified_click(slots: Slots) -> Action:
    if not slots["word"].lower().endswith("click"):
        raise NoFitError
    return _modified(slots)


def _use(slots: Slots) -> Action:
    if KINDS.get(slots["target"].split()[-1].lower()) not in ("button", "link", "icon", "checkbox", "tab"):
        raise NoFitError
    return Action(Verb.CLICK, slots.target(Want.CLICK))


def _answer(slots: Slots) -> Action:
    if slots.atoms.plain(slots["word"]) not in ("Yes", "No", "OK", "Cancel"):
        raise NoFitError
    return Action(Verb.CLICK, slots.reader.target(f"{slots['word']} in the dialog", Want.CLICK))


def _drag(slots: Slots) -> Action:
    if slots.verb == "move" and slots["place"].endswith((" state", " status")):
        raise NoFitError
    place = slots.target(Want.AREA, "place")
    side = _SIDES.get(slots.get("word").lower(), Manner.PLAIN)
    if "word" in slots and not side:
        raise NoFitError
    item = place.wanting(Want.ANY)
    return Action(Verb.DRAG, slots.target(Want.ANY), manner=side, destination=item if side else place.otherwise(item))


POINTER = Topic(
    "Clicking and pointing",
    "Each is one real pointer action, sent only after the gates have passed.",
    (
        Phrase(
            "(double-click|double click|doubleclick|dbl-click|double-tap|double tap) [on] {target}",
            on_target(Verb.DOUBLE_CLICK),
            'Double-click "notes.txt"',
        ),
        Phrase(
            "(right-click|right click|rightclick|right mouse click|context-click) [on] {target}",
            on_target(Verb.RIGHT_CLICK),
            'Right-click on "budget.csv"',
        ),
        Phrase(
            "open the context menu (on|for|of) {target} [(with|using|by) [a] (right click|right-click)]",
            on_target(Verb.RIGHT_CLICK),
            'Open the context menu for "budget.csv"',
        ),
        Phrase("<click> {target} {number} times [quickly|rapidly|in a row]", _repeated, "Click Add one 3 times"),
        Phrase("<click> {target} and (confirm|confirms)", _confirmed, 'Click "Delete" and confirm'),
        Phrase("<click> {target} twice [quickly|rapidly|in a row|in quick succession]", _twice, "Click Next twice"),
        Phrase(
            "<click> {target} (while holding|holding) [down] [the] {word} [key]",
            _modified,
            'Click "b.txt" while holding Shift',
        ),
        Phrase(
            "(click|tap) [anywhere] outside [of] <dialog>",
            lambda _: Action(Verb.CLICK, unnamed("outside the dialog", Want.CLICK, "backdrop")),
            "Click outside the modal",
        ),
        Phrase(
            "(click|tap) ([on|in] (a|an|any|the) (empty|blank) (part|area|space|spot|place) [(of|on|in) <page>|(below|under|beside|next to) the {word}]|away|elsewhere"
            "|(anywhere|somewhere) (else|outside) [on <page>]|[anywhere|somewhere] outside [[of] (it|the (field|box|input|dropdown|menu))])",
            lambda _: Action(Verb.CLICK, unnamed("an empty part of the page", Want.CLICK, "backdrop")),
            "Click an empty part of the page",
            Rank.CLOSED,
        ),
        Phrase(
            "open {target} in a new tab",
            lambda s: Action(Verb.CLICK, s.target(Want.CLICK), held="ControlOrMeta"),
            'Open the "Help" link in a new tab',
        ),
        Phrase(
            "(click|tap) (in|into|inside) {target}", on_target(Verb.CLICK, Want.FIELD), "Click into the Notes field"
        ),
        Phrase("(click|tap) (at|to) {target}", _click_at, 'Click at "Save"'),
        Phrase("answer {word} [(in|on|to) <dialog>]", _answer, "Answer Yes in the confirmation box", Rank.LOOSE),
        Phrase("(use|trigger|click to) {target}", _use, "Use the Duplicate button", Rank.LOOSE),
        Phrase(
            "(<click> [exactly|to view|to open|anywhere (on|in)]|follow|activate) {target}",
            _click,
            "Click the Save button",
            Rank.ANYTHING,
        ),
        Phrase(
            "(hover|mouse over|mouseover|mouse hover|point at|point to) [[using|with] [the|your] (mouse|pointer|cursor)] [over|on|to] {target}",
            on_target(Verb.HOVER, Want.ANY),
            "Hover over Products",
        ),
        Phrase(
            "(move|place|put) [the|your] (mouse|pointer|mouse (pointer|cursor)) (over|to|onto|on) {target}|move [the|your] cursor (over|to|onto) {target}",
            on_target(Verb.HOVER, Want.ANY),
            "Move the mouse over the avatar",
        ),
        Phrase(
            "(focus|set focus|set the focus|(put|place) the cursor) [on|in|to] {target}",
            on_target(Verb.FOCUS, Want.ANY),
            "Focus the Email field",
        ),
        Phrase(
            "(drag|drag and drop|drag-and-drop) {target} (and drop it|over) (on|onto|in|into|to) {place}",
            _drag,
            'Drag "Fix login" and drop it on Done',
        ),
        Phrase(
            "(drag and drop|drag-and-drop|drag|move|drop) {target} [from {name}] (to|onto|into|over) {place}",
            _drag,
            'Drag "Fix login" to the Done column',
            Rank.LOOSE,
        ),
        Phrase("(drag|move) {target} {word} {place}", _drag, 'Drag "Milk" above "Eggs"'),
        Phrase("{word} [on] {target}", _modified_click, 'Ctrl-click "b.txt"'),
    ),
)
