"""Phrases for the pointer, and everyday verbs that come down to one click."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Reading, Target, Want, named, unnamed
from pacts.language.accounting import is_indefinite
from pacts.language.keys import MOST_REPEATS, chord
from pacts.language.phrase import Build, Phrase, Rank, Topic
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.slots import Slots
from pacts.language.templates import fits
from pacts.language.vocabulary import KINDS, number_of

_ROW_VERBS = (
    "delete",
    "remove",
    "edit",
    "view",
    "approve",
    "reject",
    "archive",
    "restore",
    "cancel",
    "accept",
    "decline",
    "duplicate",
)
_COMMANDS = ("save", "apply", "publish", "send", "cancel")
_GENERIC_OBJECTS = ("it", "changes", "form", "dialog", "record", "settings", "edit", "message", "filter", "filters")
_FILE_TYPES = ("PDF", "CSV", "XLSX", "PNG", "JSON")
_SIDES = {"above": Manner.BEFORE, "before": Manner.BEFORE, "below": Manner.AFTER, "after": Manner.AFTER}
_BASKETS = ("cart", "basket", "bag", "trolley")


def on_target(verb: Verb, want: Want = Want.CLICK) -> Build:
    return lambda slots: [Action(verb, target) for target in slots.targets(want)]


def _repeated(slots: Slots) -> list[Action]:
    times = number_of(slots["number"])
    if not times or times > MOST_REPEATS:
        raise NoFitError
    return [Action(Verb.CLICK, slots.target(Want.CLICK))] * times


def _twice(slots: Slots) -> list[Action]:
    return [Action(Verb.CLICK, slots.target(Want.CLICK))] * 2


def _modified(slots: Slots) -> Action:
    keys = chord(re.sub(r"[-+]click$", "", slots["word"], flags=re.I) + "+a", said_key=True)
    if not keys:
        raise NoFitError
    return Action(Verb.CLICK, slots.target(Want.CLICK), held=keys.removesuffix("+a"))


def _modified_click(slots: Slots) -> Action:
    if not slots["word"].lower().endswith("click"):
        raise NoFitError
    return _modified(slots)


def _for_record(slots: Slots, labels: list[str], record: str, whole: str) -> Action:
    """One of these buttons, in the record that the step names."""
    if is_indefinite(record.split()) or re.fullmatch(r"(?:\w+ )?(?:items|products)|items?|products?", record):
        raise refusal(Reason.DESCRIPTION, slots.atoms.written(record))
    scope = slots.reader.scope("near", record)
    readings = [Reading(name=slots.atoms.plain(whole), want=Want.CLICK, unlikely=record.startswith("the "))]
    readings += [Reading(name=label, want=Want.CLICK, guess=at > 0).inside(scope) for at, label in enumerate(labels)]
    return Action(Verb.CLICK, Target(f"{labels[0]} for {scope.text}", tuple(readings)))


def _add_to(slots: Slots) -> Action:
    place = re.sub(r"^(the|my|your) (shopping )?|^shopping ", "", slots["place"], flags=re.I)
    is_basket = place.lower() in _BASKETS
    if slots.verb == "put" and not is_basket:
        raise NoFitError
    if not is_basket and not (atoms_in(slots["target"]) and len(place.split()) <= 2):
        raise NoFitError
    places = [place, *(other for other in _BASKETS if is_basket and other != place.lower())]
    labels = [f"Add to {slots.atoms.plain(name)}" for name in places] + (["Add"] if is_basket else [])
    if slots["target"].lower() in ("it", "the item", "the product", "this item", "this product"):
        return Action(
            Verb.CLICK,
            Target(labels[0], tuple(Reading(name=label, want=Want.CLICK) for label in labels[:-1] or labels)),
        )
    action = _for_record(slots, labels, slots["target"], f"Add {slots['target']} to {place}")
    if is_basket or not is_atom(slots["target"]) or not action.target:
        return action
    return Action(Verb.SELECT, action.target.otherwise(slots.target(Want.CHOICE, "place")), (slots.value("target"),))


def _on_record(slots: Slots) -> Action:
    verb = slots["word"].lower()
    is_definite = atoms_in(slots["target"]) or re.search(r"\b(first|second|third|last|\d+\w\w|row)\b", slots["target"])
    if verb not in _ROW_VERBS or not is_definite:
        raise NoFitError
    record = re.sub(rf" from (the |my )?(shopping )?({'|'.join(_BASKETS)}|list)$", "", slots["target"])
    return _for_record(slots, [verb.title()], record, f"{verb} {record}")


def _open(slots: Slots) -> Action:
    if not slots.example and re.search(r"\b(url|URL)\b|://", slots["target"]):
        raise refusal(Reason.DESCRIPTION, slots.atoms.written(slots["target"]))
    kind = KINDS.get(slots["target"].split()[-1].lower())
    if kind in ("menu", "dropdown", "section"):
        return Action(Verb.EXPAND, slots.target(Want.EXPANDER))
    return (
        Action(Verb.CLICK, slots.targets(Want.CLICK)[0])
        if slots.example
        else Action(Verb.CLICK, slots.target(Want.CLICK))
    )


def _use(slots: Slots) -> Action:
    if KINDS.get(slots["target"].split()[-1].lower()) not in ("button", "link", "icon"):
        raise NoFitError
    return Action(Verb.CLICK, slots.target(Want.CLICK))


def _bare_command(slots: Slots) -> Action:
    if slots["word"].lower() not in (*_COMMANDS, "continue", "confirm", "finish", "checkout"):
        raise NoFitError
    return Action(Verb.CLICK, named(slots["word"].title(), Want.CLICK))


def _close(slots: Slots) -> Action:
    thing = slots.target(Want.AREA)
    return Action(Verb.CLOSE, thing.otherwise(named(f"Close {slots.atoms.plain(thing.text)}", Want.CLICK)))


def _download(slots: Slots) -> Action:
    direct = slots.target(Want.CLICK)
    beside = _for_record(slots, ["Download"], slots["target"], f"Download {direct.text}").target
    assert beside
    return Action(Verb.DOWNLOAD, replace(beside.otherwise(direct), text=direct.text))


def _drag(slots: Slots) -> Action:
    if slots.verb == "move" and slots["place"].endswith((" state", " status")):
        raise NoFitError
    place = slots.target(Want.AREA, "place")
    side = _SIDES.get(slots.get("word").lower(), Manner.PLAIN)
    if "word" in slots and not side:
        raise NoFitError
    item = place.wanting(Want.ANY)
    return Action(Verb.DRAG, slots.target(Want.ANY), manner=side, destination=item if side else place.otherwise(item))


def _remember(slots: Slots) -> Action:
    name = slots.atoms.plain(slots["word"]).removeprefix("$").strip("{}")
    if not re.fullmatch(r"[A-Za-z_]\w*", name):
        raise NoFitError
    # "Save the post as draft" and "Save the invoice as PDF" keep nothing for a later step.
    is_a_name = re.search(r"_|[a-z][A-Z]|\$", slots.atoms.written(slots["word"])) or (
        name.isupper() and name not in _FILE_TYPES
    )
    is_of_a_value = (
        re.search(rf"[A-Z]|{ATOM}|\b(url|title|text|value|number|id|code)\b", slots["target"])
        or name.lower() in slots["target"]
    )
    if (
        slots.verb in ("save", "keep", "record")
        and not is_a_name
        and (name in _FILE_TYPES or not is_of_a_value or slots.verb == "keep")
    ):
        raise NoFitError
    # "The Title" and "the Address" are captions on the page.
    if fits("[the] ((current|page) title|current page title)", slots["target"]) or slots["target"] == "the title":
        return Action(Verb.REMEMBER, values=(name,), manner=Manner.TITLE)
    if fits("[the] ([current] [page] url|(current|page) address)", slots["target"]) or slots["target"] == "the address":
        return Action(Verb.REMEMBER, values=(name,), manner=Manner.URL)
    return Action(Verb.REMEMBER, slots.target(Want.VALUE), (name,))


def _submit(slots: Slots) -> Action:
    button = unnamed("the submit button", Want.CLICK, "submit")
    return Action(
        Verb.SUBMIT, button.inside(slots.reader.scope("in", f"{slots['name']} form")) if "name" in slots else button
    )


def _command(slots: Slots) -> Action:
    """The button for "Save the changes" is Save changes, or else Save."""
    verb, thing = slots["word"].title(), slots.get("name")
    if verb.lower() not in _COMMANDS or thing.lower() not in _GENERIC_OBJECTS:
        raise NoFitError
    whole = named(f"{verb} {thing}".strip(), Want.CLICK)
    return Action(Verb.CLICK, replace(whole.otherwise(named(verb, Want.CLICK)), text=verb))


def _cookies(slots: Slots) -> Action:
    verb = slots["word"].title()
    if verb not in ("Accept", "Reject", "Decline"):
        raise NoFitError
    return Action(
        Verb.CLICK,
        Target(
            f"{verb} cookies",
            tuple(Reading(name=f"{verb}{rest}", want=Want.CLICK) for rest in (" all cookies", " cookies", " all", "")),
        ),
    )


def _sort(slots: Slots) -> Action:
    # One click cannot promise a direction.
    if re.search(r"ascending|descending|low|high", slots["value"], re.I):
        raise NoFitError
    return Action(Verb.CLICK, slots.reader.target(f"{slots['value']} column header", Want.CLICK))


def _leave(_: Slots) -> Action:
    return Action(Verb.CLICK, named("Log out", Want.CLICK).otherwise(named("Sign out", Want.CLICK)))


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
        Phrase("<click> {target} {number} times", _repeated, "Click Add one 3 times"),
        Phrase("<click> {target} twice", _twice, "Click Next twice"),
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
            "open {target} in a new tab",
            lambda s: Action(Verb.CLICK, s.target(Want.CLICK), held="ControlOrMeta"),
            'Open the "Help" link in a new tab',
        ),
        Phrase(
            "(click|tap) (in|into|inside) {target}", on_target(Verb.CLICK, Want.FIELD), "Click into the Notes field"
        ),
        Phrase(
            "(click|tap) at {quoted}", lambda s: Action(Verb.CLICK, s.target(Want.CLICK, "quoted")), 'Click at "Save"'
        ),
        Phrase("(use|trigger) {target}", _use, "Use the Duplicate button"),
        Phrase(
            "(<click> [exactly|to view|to open]|follow|activate) {target}",
            on_target(Verb.CLICK),
            "Click the Save button",
            Rank.ANYTHING,
        ),
        Phrase(
            "(hover|mouse over|mouseover|mouse hover|point at|point to) [[the|your] (mouse|pointer|cursor)] [over|on|to] {target}",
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

EVERYDAY = Topic(
    "Everyday verbs",
    "`Remember` makes a value available as `${NAME}` to the steps after it.",
    (
        Phrase(
            "(remember|store|save|note|capture|record|keep|read|copy|note down|take note of) [[the] (text|value) (of|in|from)] {target} ((as|into) [the|a] [variable]|in [the|a] variable) [called|named] {word} [for later [use]]",
            _remember,
            "Remember the Order number as ORDER",
        ),
        Phrase("(add|put) {target} (to|in|into) {place}", _add_to, 'Add "Trail Mug" to the cart'),
        Phrase("(expand|unfold|open up) {target}", on_target(Verb.EXPAND, Want.EXPANDER), "Expand Advanced"),
        Phrase("(collapse|fold) {target}", on_target(Verb.COLLAPSE, Want.EXPANDER), "Collapse the Filters section"),
        Phrase("(close|dismiss) {target}", _close, "Close the dialog"),
        Phrase("download {target}", _download, 'Download "Invoice 7"'),
        Phrase(
            "submit [it|[the] [{name}] form|the (search|request|order|application|details|data|code|review|comment|message|booking)]",
            _submit,
            "Submit the form",
        ),
        Phrase("{word}", _bare_command, "Continue"),
        Phrase("{word} [all] [the] cookies", _cookies, "Accept all cookies"),
        Phrase("{word} [the|your|my] {name}", _command, "Save the changes"),
        Phrase(
            "sort [the (table|list|results|rows)] by [the] {value} [column|by clicking (its|the) (heading|header)]",
            _sort,
            "Sort the table by the Price column",
        ),
        Phrase(
            "(log out|logout|sign out|log off) [(of|from) (<page>|the account|my account|the ui)|[the] user]",
            _leave,
            "Log out",
        ),
        Phrase(
            "open the {name} (with|using|via|by clicking) [on] {target}",
            on_target(Verb.CLICK),
            "Open the settings with the cog",
        ),
        Phrase(
            "(open|visit|revisit|access|<go>|(switch|move) [back|over] to) {target}",
            _open,
            "Go to Approvals in the sidebar",
            Rank.ANYTHING,
        ),
        Phrase("{word} {target}", _on_record, 'Remove "Trail Mug" from the cart', Rank.ANYTHING),
    ),
)
