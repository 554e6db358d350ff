"""Phrases with everyday verbs, most of which come down to one click."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Reading, Target, Want, named, unnamed
from pacts.language.accounting import is_indefinite, name_fault
from pacts.language.means import by_a_control
from pacts.language.phrase import Phrase, Rank, Topic
from pacts.language.pointing import on_target
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.slots import Slots
from pacts.language.templates import fits
from pacts.language.vocabulary import ADDRESS, KINDS, RELATIONS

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
# With its object, each is what a button says: "Place order".
_LABEL_VERBS = ("save", "submit", "publish", "post", "finish", "export", "place", "start", "begin")
# "Start the server" is done elsewhere, "Save the order number" is to remember it, and "Start date" is a caption.
_ON_NO_BUTTON = "app application server browser session number id value url code text title date time name".split()
_GENERIC_OBJECTS = ("it", "changes", "form", "dialog", "record", "settings", "edit", "message", "filter", "filters")
_FILE_TYPES = ("PDF", "CSV", "XLSX", "PNG", "JSON")
_BASKETS = ("cart", "basket", "bag", "trolley")


def _for_record(slots: Slots, labels: list[str], record: str, whole: str) -> Action:
    """One of these buttons, in the record that the step names."""
    if is_indefinite(record.split()) or re.fullmatch(
        r"(?:\w+ )?(?:items|products)|(?:items|products) .+|items?|products?", record
    ):
        raise refusal(Reason.DESCRIPTION, slots.atoms.written(record))
    scope = slots.reader.scope("near", record)
    readings = [Reading(name=slots.atoms.plain(whole), want=Want.CLICK, unlikely=record.startswith("the "))]
    readings += [Reading(name=label, want=Want.CLICK, guess=at > 0).inside(scope) for at, label in enumerate(labels)]
    return Action(Verb.CLICK, Target(f"{labels[0]} for {scope.text}", tuple(readings)))


def _add_to(slots: Slots) -> Action:
    place = re.sub(r"^(the|my|your) (shopping )?|^shopping ", "", slots["place"], flags=re.I)
    is_basket = place.lower() in _BASKETS
    if KINDS.get(place.split()[-1]) in ("field", "textarea") and slots.verb == "add":
        return Action(Verb.FILL, slots.target(Want.FIELD, "place"), (slots.value("target"),), Manner.APPEND)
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
    if ADDRESS.fullmatch(first := slots.atoms.plain(slots["target"].split()[0])) and first.startswith(("/", "http")):
        raise refusal(Reason.STRAY, slots.atoms.written(slots["target"]))
    kind = KINDS.get(slots["target"].split()[-1].lower())
    is_a_place = re.search(r" (?:in|from|under|on) the ", slots["target"])  # "Users in the top menu" is no menu
    head = slots["target"][: is_a_place.start()] if is_a_place else slots["target"]
    if {kind, KINDS.get(head.split()[-1].lower())} <= {"menu", "dropdown", "section"}:
        return Action(Verb.EXPAND, slots.target(Want.EXPANDER))
    return (
        Action(Verb.CLICK, slots.targets(Want.CLICK)[0])
        if slots.example
        else Action(Verb.CLICK, slots.target(Want.CLICK))
    )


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
    whole = named(f"{verb} {thing}", Want.CLICK)
    if verb.lower() in _COMMANDS and thing.lower() in _GENERIC_OBJECTS:
        return Action(Verb.CLICK, replace(whole.otherwise(named(verb, Want.CLICK)), text=verb))
    if verb.lower() not in _LABEL_VERBS or not _is_one_plain_thing(thing):
        raise NoFitError
    # "Start checkout" may be a button called Checkout. A bare Export may well give another format than "Export CSV".
    short = thing.title() if verb in ("Start", "Begin") else verb if thing.islower() else ""
    return Action(
        Verb.CLICK,
        whole.otherwise(Target(short, (Reading(name=short, want=Want.CLICK, guess=True),))) if short else whole,
    )


def _is_one_plain_thing(thing: str) -> bool:
    words = thing.split()
    is_short = re.fullmatch(r"(?:[a-z]+ )?[a-z]+|[A-Z][A-Za-z]+", thing) and not thing.endswith(
        ("ing", "ly", "again", "form")
    )
    is_prose = is_indefinite(words) or name_fault(words, True) or name_fault(words, False) or RELATIONS.keys() & words
    return bool(is_short) and not is_prose and words[-1].lower() not in _ON_NO_BUTTON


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
        Phrase(
            "save as {word}",
            lambda s: Action(Verb.CLICK, named(f"Save as {s.atoms.plain(s['word'])}", Want.CLICK)),
            "Save as draft",
        ),
        Phrase(
            "add to {word}",
            lambda s: Action(Verb.CLICK, named(f"Add to {s.atoms.plain(s['word'])}", Want.CLICK)),
            "Add to wishlist",
        ),
        Phrase("{word}", _bare_command, "Continue"),
        Phrase("{word} [all] [the] cookies", _cookies, "Accept all cookies"),
        Phrase("{word} [the|your|my] {name}", _command, "Save the changes", Rank.LOOSE),
        Phrase(
            "(load|view) {name} page",
            lambda s: Action(Verb.CLICK, s.reader.target(f"{s['name']} page", Want.CLICK)),
            "Load the Stock page",
            Rank.ANYTHING,
        ),
        Phrase(
            "sort [the (table|list|results|rows)] by [the] {value} [column|by clicking (its|the) [column] (heading|header)]",
            _sort,
            "Sort the table by the Price column",
        ),
        Phrase(
            "(log out|logout|sign out|log off) [(of|from) (<page>|the account|my account|the ui)|[the] user]",
            _leave,
            "Log out",
        ),
        Phrase(
            "{word} [{name}] (with|using|via) {target}",
            by_a_control,
            'Remove "Trail Mug" with the bin icon',
            Rank.LOOSE,
        ),
        Phrase(
            "open the {name} (with|using|via|by clicking) [on] {target}",
            on_target(Verb.CLICK),
            "Open the settings with the cog",
        ),
        Phrase(
            "(open|reopen|re-open|visit|revisit|access|<go>|(switch|move) [back|over] to) {target}",
            _open,
            "Go to Approvals in the sidebar",
            Rank.ANYTHING,
        ),
        Phrase("{word} {target}", _on_record, 'Remove "Trail Mug" from the cart', Rank.ANYTHING),
    ),
)
