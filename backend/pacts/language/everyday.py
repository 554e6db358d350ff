"""Phrases with everyday verbs, most of which come down to one click."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Reading, Target, Want, named, unnamed
from pacts.language import deeds
from pacts.language.means import by_a_control
from pacts.language.phrase import Phrase, Rank, Topic
from pacts.language.pointing import on_target
from pacts.language.quotes import ATOM
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.slots import Slots
from pacts.language.sorting import OFFERED_ORDER
from pacts.language.templates import fits
from pacts.language.vocabulary import KINDS

_A_PATH = re.compile(r"/\S+$|https?://")
_FILE_TYPES = ("PDF", "CSV", "XLSX", "PNG", "JSON")
_THE_PRODUCT = re.compile(
    r"(?:the )?(?:[A-Z][\w.-]* ){1,3}(?:web ?)?(?:site|application|app|home ?page)|the [\w.-]+ website(?: (?:landing|home) ?page)?"
)


def _open(slots: Slots) -> Action:
    if not slots.example and re.search(r"\b(url|URL)\b|://", slots["target"]):
        raise refusal(Reason.DESCRIPTION, slots.atoms.written(slots["target"]))
    words = list(map(slots.atoms.plain, slots["target"].split()))
    if any(_A_PATH.match(each) for each in (words if words[-1] == "page" else words[:1])):
        raise refusal(Reason.STRAY, slots.atoms.written(slots["target"]))
    if KINDS.get(slots["target"].removeprefix("the ")) in (
        "list",
        "table",
        "form",
        "page",
    ):  # no click on it leads there
        raise refusal(Reason.DESCRIPTION, slots["target"])
    # Later in a test, "the Mail app" may be a link to one.
    if _THE_PRODUCT.fullmatch(slots["target"]) and not slots.follows_a_step:
        return Action(Verb.GO_TO)
    kind = KINDS.get(slots["target"].split()[-1].lower())
    is_a_place = re.search(
        r" (?:in|from|under|on) (?:the |[A-Z])", slots["target"]
    )  # "Users in the top menu" is no menu
    head = slots["target"][: is_a_place.start()] if is_a_place else slots["target"]
    if {kind, KINDS.get(head.split()[-1].lower())} <= {"menu", "dropdown", "section"} and not head.endswith(" Group"):
        return Action(Verb.EXPAND, slots.target(Want.EXPANDER))
    target = slots.targets(Want.CLICK)[0] if slots.example else slots.target(Want.CLICK)
    for verb in ("Proceed", "Continue") if slots.verb == "proceed" else ():  # the button may say all of it
        target = target.otherwise(named(f"{verb} to {target.text}", Want.CLICK))
    return Action(Verb.CLICK, target)


def _open_by(slots: Slots) -> Action | list[Action]:
    if re.search(r" (?:and|or) ", slots["name"]):  # it holds another step
        raise NoFitError
    return on_target(Verb.CLICK)(slots)


def _close(slots: Slots) -> Action:
    if re.search(r" with (?:the|its) [Xx×]$", slots["target"]):
        raise NoFitError
    thing = slots.target(Want.AREA)
    button = named(f"Close {slots.atoms.plain(thing.text)}", Want.CLICK)
    if thing.likeliest.kind == "tab":  # one that is not open has no area, and still has its cross
        button = button.otherwise(named("Close", Want.CLICK).inside(slots.reader.scope("in", slots["target"])))
    return Action(Verb.CLOSE, thing.otherwise(button))


def _download(slots: Slots) -> Action:
    direct = slots.target(Want.CLICK)
    beside = deeds.for_record(slots, ["Download"], slots["target"], f"Download {direct.text}").target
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
        and (name in (*_FILE_TYPES, "draft", "template") or not is_of_a_value or slots.verb == "keep")
    ):
        raise NoFitError
    # "The Title" and "the Address" are captions on the page.
    if fits("[the] ((current|page) title|current page title)", slots["target"]) or slots["target"] == "the title":
        return Action(Verb.REMEMBER, values=(name,), manner=Manner.TITLE)
    if fits("[the] ([current] [page] url|(current|page) address)", slots["target"]) or slots["target"] == "the address":
        return Action(Verb.REMEMBER, values=(name,), manner=Manner.URL)
    return Action(Verb.REMEMBER, slots.target(Want.VALUE), (name,))


def _save_as(slots: Slots) -> Action:
    sort = slots.atoms.plain(slots["word"])
    buttons = named(f"Save as {sort}", Want.CLICK)
    return Action(Verb.CLICK, buttons.otherwise(named("Save draft", Want.CLICK)) if sort == "draft" else buttons)


def _submit(slots: Slots) -> Action:
    button = unnamed("the submit button", Want.CLICK, "submit")
    return Action(
        Verb.SUBMIT, button.inside(slots.reader.scope("in", f"{slots['name']} form")) if "name" in slots else button
    )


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
    table = slots.get("name")
    if table and not table.endswith(" table") and not re.fullmatch("[a-z]+", table):
        raise NoFitError
    place = f" in the {table}" if table.endswith(" table") else ""
    chosen = Action(
        Verb.SELECT,
        named("Sort", Want.CHOICE).otherwise(named("Sort by", Want.CHOICE)),
        (slots.atoms.plain(slots["value"]),),
    )
    if OFFERED_ORDER.search(chosen.value):
        return chosen
    if re.search(
        r"ascending|descending|low|high|oldest|newest|latest|cheapest", slots["value"], re.I
    ):  # one click promises no direction
        raise NoFitError
    header = slots.reader.target(f"{slots['value']} column header{place}", Want.CLICK)
    return Action(Verb.CLICK, header, parts=() if place or slots.get("name") == "table" else (chosen,))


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
        Phrase("(add|put) {target} (to|in|into) {place}", deeds.add_to, 'Add "Trail Mug" to the cart'),
        Phrase(
            "(expand|unfold|open up) {target} [with the [little|small] (arrow|chevron|triangle)]",
            on_target(Verb.EXPAND, Want.EXPANDER),
            "Expand Advanced",
        ),
        Phrase("(collapse|fold) {target}", on_target(Verb.COLLAPSE, Want.EXPANDER), "Collapse the Filters section"),
        Phrase("(close|dismiss) {target}", _close, "Close the dialog"),
        Phrase("download {target}", _download, 'Download "Invoice 7"'),
        Phrase(
            "submit [it|[the] [{name}] form|the (search|request|order|application|details|data|code|review|comment|message|booking)]",
            _submit,
            "Submit the form",
        ),
        Phrase("save as [a] {word}", _save_as, "Save as draft"),
        Phrase(
            "add to [shopping|wish|reading|watch] {word}",
            lambda s: Action(Verb.CLICK, named(f"Add to {s.atoms.plain(s.clause[7:].rstrip(':'))}", Want.CLICK)),
            "Add to wishlist",
        ),
        Phrase("move {target} [one (place|position|step)] {word}", deeds.move, 'Move "Atlas" up', Rank.LOOSE),
        Phrase("mark {target} as {word}", deeds.mark, 'Mark "Atlas" as read', Rank.LOOSE),
        Phrase("{word}", deeds.bare_command, "Continue"),
        Phrase("{word} [all] [the] cookies", _cookies, "Accept all cookies"),
        Phrase("{word} [the|your|my] {name}", deeds.command, "Save the changes", Rank.LOOSE),
        Phrase(
            "(load|view) {name} page",
            lambda s: Action(Verb.CLICK, s.reader.target(f"{s['name']} page", Want.CLICK)),
            "Load the Stock page",
            Rank.ANYTHING,
        ),
        Phrase(
            "view ({name} tab|the tab {name})",
            lambda s: Action(Verb.CLICK, s.reader.target(f"{s['name']} tab", Want.CLICK)),
            "View the Stock tab",
        ),
        Phrase(
            "sort [the {name}] by [the] {value} [column|by clicking (its|the) [column] (heading|header)]",
            _sort,
            "Sort the table by the Price column",
        ),
        Phrase(
            "(log out|logout|sign out|log off) [(of|from) (<page>|[the|my] account|the ui|[the] admin [account|panel])|[the] user]",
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
            _open_by,
            "Open the settings with the cog",
        ),
        Phrase(
            "(open|reopen|re-open|visit|revisit|access|<go>|(switch|move|change) [back|over] to) {target}",
            _open,
            "Go to Approvals in the sidebar",
            Rank.ANYTHING,
        ),
        Phrase(f"({deeds.PARTICLE_VERBS}) {{target}}", deeds.with_a_particle, 'Reply to "Late fines"'),
        Phrase("{word} {target}", deeds.on_record, 'Remove "Trail Mug" from the cart', Rank.ANYTHING),
    ),
)
