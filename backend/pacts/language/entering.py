"""Phrases that put a value into the page: typing, keys, choices, ticks and files."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Verb
from pacts.domain.target import Reading, Scope, Target, Want, named, unnamed
from pacts.language.ordinals import leading_ordinal
from pacts.language.phrase import Build, NoFitError, Phrase, Slots, Topic
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.targets import without_asides
from pacts.language.vocabulary import KEYS, KINDS, number_of, singular

MOST_REPEATS = 100
_MODIFIERS = ("Control", "Shift", "Alt", "Meta", "ControlOrMeta")
# "Press Delete" and "Press Home" are buttons unless the step says "key".
_ALSO_LABELS = ("Delete", "Home", "End", "Insert", "Alt", "Control", "Meta")
FOCUSED = unnamed("the focused field", Want.FOCUSED)


def with_options(field: Target, value: str, scope: Scope) -> Target:
    """The field; or, where the words name a group of radio buttons, the one for the value."""
    option = Reading(name=value, want=Want.OPTION, guess=True)
    under = replace(scope, relation="in")
    return field.otherwise(Target(field.text, (option.inside(under), option.inside(scope))))


def setting(slots: Slots, text: str, value: str) -> Action:
    field = slots.reader.target(text, Want.FIELD)
    return Action(Verb.FILL, with_options(field, value, slots.reader.scope("near", text)), (value,), "set")


def _fill(slots: Slots) -> Action:
    if slots["value"] == "the cursor":
        raise NoFitError
    return Action(Verb.FILL, slots.target(Want.FIELD), (slots.value(),))


def _fill_quoted(slots: Slots) -> Action:
    if not atoms_in(slots["value"]):
        raise NoFitError
    return _fill(slots)


def _fill_label_first(slots: Slots) -> Action:
    if (atoms_in(slots["target"]) and not is_atom(slots["target"])) or re.fullmatch(
        r"(the )?(text|value|words?)", slots["target"]
    ):
        raise NoFitError
    return Action(Verb.FILL, slots.target(Want.FIELD), (slots.value("quoted"),))


def _set(slots: Slots) -> Action:
    if "old" in slots and re.search(r"\b(range|dates)\b", slots["target"]):
        raise NoFitError
    if trailing := re.fullmatch(rf"({ATOM}|\d\S*) ((?:in|for|on|under|within|next to) .+)", slots["value"]):
        return setting(slots, f"{slots['target']} {trailing[2]}", slots.atoms.plain(trailing[1]))
    action = setting(slots, slots["target"], slots.value())
    if "old" not in slots or not action.target:
        return action
    # A group of choices may have no caption, and be known by the choice that it shows.
    option = Reading(name=action.value, want=Want.OPTION, guess=True)
    beside = tuple(option.inside(slots.reader.scope(side, slots["old"])) for side in ("right", "left"))
    return replace(action, target=action.target.otherwise(Target("", beside)))


def _type_here(slots: Slots) -> Action:
    if not is_atom(slots["value"].split()[-1]) and len(slots["value"].split()) > 1:
        raise NoFitError
    return Action(Verb.FILL, FOCUSED, (slots.value(),), "append")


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
    said = slots["value"].split()
    words = slots.atoms.plain(" ".join(next(without_asides(said), said)))
    bare = re.sub(
        r"^(?:the )?(?:keys? |keyboard shortcut |shortcut )?| (?:keys?|on the keyboard|shortcut)$",
        "",
        words,
        flags=re.I,
    )
    keys = chord(bare, said_key=bool(re.search(r"\b(keys?|keyboard|shortcut)\b", words, re.I)) or bare in ("/", "?"))
    times = number_of(slots["number"]) if "number" in slots else 1
    if not keys or not times or times > MOST_REPEATS:
        raise NoFitError
    return Action(Verb.PRESS, slots.target(Want.ANY) if "target" in slots else None, (keys,) * times)


def _select(slots: Slots) -> Action | list[Action]:
    counted = leading_ordinal(re.sub(r"^the ", "", slots["value"]).split())
    where = re.sub(r" (again|that (opens|appears))$", "", slots["target"])
    if counted and counted[1][0] in ("option", "item", "entry", "suggestion", "one", "value", "choice", "result"):
        listed = slots.reader.target(f"{slots['value']} in {where}", Want.OPTION)
        return Action(
            Verb.SELECT, slots.reader.target(where, Want.CHOICE).otherwise(listed), (str(counted[0].index),), "position"
        )
    last = singular(slots["value"].split()[-1].lower())
    if (
        counted
        or re.search(r"\d (through|to|and) \d", slots["value"])
        or (last in KINDS and last != "option" and " " in slots["value"])
    ):
        raise NoFitError
    values = slots.values()
    field = slots.reader.target(where, Want.CHOICE)
    is_open_list = KINDS.get(re.sub(r"^the ", "", where.lower())) in (
        "menu",
        "suggestions",
        "list",
        "dropdown",
        "sidebar",
        "navigation",
        "dialog",
        "calendar",
    )
    if is_open_list and KINDS.get(re.sub(r"^the ", "", where.lower())) != "dropdown":
        field = Target(field.text, ())
    return [
        Action(Verb.SELECT, with_options(field, value, slots.reader.scope("near", where)), (value,)) for value in values
    ]


def _select_alone(slots: Slots) -> list[Action]:
    return [Action(Verb.SELECT, target) for target in slots.targets(Want.OPTION)]


def _deselect(slots: Slots) -> Action:
    return Action(Verb.SELECT, slots.target(Want.CHOICE), (slots.value(),), negated=True)


def ticking(verb: Verb) -> Build:
    def build(slots: Slots) -> list[Action]:
        if re.match(r"(that|if|whether|for) ", slots["target"], re.I):
            raise NoFitError
        targets = slots.targets(Want.TOGGLE)
        if re.fullmatch(r"(the )?box .*|.* box", slots["target"]):
            targets = [
                slots.reader.target(
                    re.sub(r"(?<!check )(?<!tick )\bbox\b", "checkbox", slots["target"], count=1), Want.TOGGLE
                )
            ]
        return [Action(verb, _or_in_row(target)) for target in targets]

    return build


def _or_in_row(target: Target) -> Target:
    """`Check "Milk"` also means the unlabelled box in that row."""
    rows = tuple(
        replace(reading, kind="row", want=Want.AREA)
        for reading in target.readings
        if reading.name and reading.kind in (None, "row")
    )
    box = Reading(kind="checkbox", want=Want.TOGGLE, guess=True, scopes=(Scope("in", target.text, rows),))
    return target.otherwise(Target(target.text, (box,))) if rows else target


def _upload(slots: Slots) -> Action:
    anywhere = unnamed("the file field", Want.FILE)
    if "target" not in slots:
        if not atoms_in(slots["value"]) and not re.fullmatch(r"\S+\.\w+", slots["value"]):
            raise NoFitError
        return Action(Verb.UPLOAD, anywhere, slots.values())
    target = slots.target(Want.FILE)
    is_generic = re.fullmatch(
        r"(the )?((file|upload|drop) ?)+(field|input|box|area|zone|picker|button|chooser)?", slots["target"], re.I
    )
    return Action(Verb.UPLOAD, target.otherwise(anywhere) if is_generic else target, slots.values())


def _log_in(slots: Slots) -> Action:
    return Action(Verb.LOG_IN, values=(slots.value("user"), slots.value()))


def _search(slots: Slots) -> Action:
    if re.search(r"\b(for|by|should|is|are)\b", slots["value"]):
        raise NoFitError
    box = slots.target(Want.FIELD) if "target" in slots else Target("the search box", ())
    if "target" in slots and not atoms_in(slots["value"]) and slots["target"].split()[-1].lower() not in KINDS:
        raise NoFitError
    search = named("search", Want.FIELD)
    if "target" in slots:
        search = search.inside(slots.reader.scope("in", slots["target"]))
    return Action(Verb.SEARCH, box.otherwise(search), (slots.value(),))


_CONTENTS = "[the] [(text|value|number|contents|content) (in|of)]"
_USER = "[the] [username|user name|user|email|e-mail|email address|login|name]"

TYPING = Topic(
    "Typing",
    "Typing replaces what the field held, and the field is read back afterwards. `Set` works on every kind of control. "
    "Dates are `2031-03-14`, `14 March 2031` or `March 14, 2031`; times are `14:30` or `2:30 pm`.",
    (
        Phrase(
            f"(log in|login|sign in|signin|log on|sign on|authenticate|[am|is] (logged|signed) in) (with|as|using) {_USER} {{user}} "
            "[and|with|using] [the] password {value}",
            _log_in,
            'Log in with username "ana" and password "${PASSWORD}"',
        ),
        Phrase(
            "(log in|login|sign in) (with|as|using) [credentials] {user} (and|/|with) {value}",
            _log_in,
            'Sign in as "ana" / "${PASSWORD}"',
        ),
        Phrase(
            "search for {value} (in|using|with|from) {target}", _search, 'Search for "lamp" in the Products search box'
        ),
        Phrase("(search for|look up) {value}", _search, 'Search for "lamp"'),
        Phrase("search {value} (in|using) {target}", _search, "Search lamp in the dialog"),
        Phrase("search {value}", _search, 'Search "lamp"'),
        Phrase(
            "<type> {value} (in|into|in to|to|as|for|on|under|at|inside) {target}",
            _fill_quoted,
            'Type "Leeds" into the City field',
        ),
        Phrase(
            f"(fill|populate|complete|replace|overwrite|update) [in|out] {_CONTENTS} {{target}} with {{value}}",
            _set,
            'Fill City with "Leeds"',
        ),
        Phrase("<type> {value} into {target}", _fill, "Type Made in Italy into the label box"),
        Phrase("<type> {target} as {quoted}", _fill_label_first, 'Enter the city as "Leeds"'),
        Phrase("<type> {value} (in|as|for) {target}", _fill, "Enter 17 in Amount"),
        Phrase(
            f"(set|change|update|adjust|edit|correct) {_CONTENTS} {{target}} [from {{old}}] to [read|say] {{value}}",
            _set,
            "Set the Volume slider to 70",
        ),
        Phrase(
            "(move|slide|drag) {target} all the way to the (right|end)",
            lambda s: setting(s, s["target"], "max"),
            "Slide Rating all the way to the right",
        ),
        Phrase(
            "(move|slide|drag) {target} all the way to the (left|start)",
            lambda s: setting(s, s["target"], "min"),
            "Slide Rating all the way to the left",
        ),
        Phrase("switch {target} from {old} to {value}", _set, "Switch the period from Day to Week"),
        Phrase(
            "(move|slide|drag) {target} slider [up|down|over] to {value}",
            lambda s: setting(s, f"{s['target']} slider", s.value()),
            "Move the Volume slider to 70",
        ),
        Phrase(
            "(append|add) {quoted} to [the end of] {target} (field|box|editor)",
            lambda s: Action(Verb.FILL, s.target(Want.FIELD), (s.value("quoted"),), "append"),
            'Append " Ltd" to the Company field',
        ),
        Phrase("<type> {target} {quoted}", _fill_label_first, 'Enter the email "ana@example.test"'),
        Phrase("(type|enter|write|input) [in] {value}", _type_here, 'Type "hello"'),
        Phrase(
            f"(clear|empty|erase|blank|wipe) [out] {_CONTENTS} {{target}}",
            lambda s: Action(
                Verb.CLEAR, s.target(Want.FIELD).otherwise(named(f"Clear {s.atoms.plain(s['target'])}", Want.CLICK))
            ),
            "Clear the City field",
        ),
        Phrase(
            "(delete|remove) [all] the (text|value|contents) (in|of|from) {target}",
            lambda s: Action(Verb.CLEAR, s.target(Want.FIELD)),
            "Delete the text in Notes",
        ),
        Phrase("leave {target} (empty|blank)", lambda s: Action(Verb.CLEAR, s.target(Want.FIELD)), "Leave Phone empty"),
    ),
)

KEYBOARD = Topic(
    "Keys",
    "Keys go to whatever has the focus. `Press Delete` is a button; `Press the Delete key` is the key.",
    (
        Phrase("(press|hit|tap|push|use|send) {value} {number} [times]", _press, "Press the down arrow 3 times"),
        Phrase("(press|hit|tap|push|use|send) {value} [again]", _press, "Press Ctrl+Enter"),
        Phrase(
            "select all [the] text (in|of) {target}",
            lambda s: Action(Verb.PRESS, s.target(Want.FIELD), ("ControlOrMeta+a",)),
            "Select all the text in Notes",
        ),
        Phrase("(press|hit) {value} (in|on|inside|within) {target}", _press, "Press Enter in the Search box"),
        Phrase(
            "(tab out|tab away) [(of|from) {name}]",
            lambda _: Action(Verb.PRESS, values=("Tab",)),
            "Tab out of the field",
        ),
    ),
)

CHOOSING = Topic(
    "Choosing",
    "`Select` works native and drawn dropdowns, autocompletes, lists and radio groups. "
    "A box that is already as asked is left alone.",
    (
        Phrase(
            "(upload|attach) {value} (to|in|into|as|for|using|via|with|through|under|on) {target}",
            _upload,
            'Upload "cv.pdf" to the Resume field',
        ),
        Phrase("<pick> [the] file {value} (in|for|as) {target}", _upload, 'Choose the file "cv.pdf" for Resume'),
        Phrase("(upload|attach|<pick> [the] file) {value}", _upload, 'Attach "cv.pdf"'),
        Phrase("<pick> {value} (from|in|for|as|under|on) {target}", _select, 'Select "Wales" from the Region dropdown'),
        Phrase("(deselect|unselect) {value} (from|in) {target}", _deselect, 'Deselect "Meals" from Labels'),
        Phrase("<pick> {target}", _select_alone, 'Choose the "Own card" radio button'),
        Phrase(
            "(uncheck|untick|deselect|unselect|unmark|disable|turn off|switch off|toggle off) {target}",
            ticking(Verb.UNCHECK),
            'Uncheck "Send offers"',
        ),
        Phrase("leave {target} (unchecked|unticked|off)", ticking(Verb.UNCHECK), "Leave Gift wrap unchecked"),
        Phrase("(do not|don't) (check|tick) {target}", ticking(Verb.UNCHECK), "Do not tick Gift wrap"),
        Phrase("leave {target} (checked|ticked)", ticking(Verb.CHECK), "Leave Remember me checked"),
        Phrase("mark {target} checkbox", ticking(Verb.CHECK), 'Mark the "Is active" checkbox'),
        Phrase("(turn|switch|toggle|flip) {target} off", ticking(Verb.UNCHECK), "Turn Dark mode off"),
        Phrase(
            "(check off|tick off|check|tick|enable|turn on|switch on|toggle on) {target}",
            ticking(Verb.CHECK),
            "Tick the Urgent checkbox",
        ),
        Phrase("(turn|switch|toggle|flip) {target} on", ticking(Verb.CHECK), "Switch Dark mode on"),
        Phrase("(toggle|flip) {target}", ticking(Verb.TOGGLE), "Toggle Dark mode"),
    ),
)
