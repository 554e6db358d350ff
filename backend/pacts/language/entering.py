"""Phrases that put text into the page."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import BASKETS, Reading, Target, Want, named, unnamed
from pacts.language.accounting import DESCRIPTORS, describes, has_a_verb, is_indefinite
from pacts.language.checks.subjects import kind_of
from pacts.language.fields import by_example, either_way, setting
from pacts.language.phrase import Phrase, Rank, Topic
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.slots import Slots, value_of
from pacts.language.vocabulary import (
    ADDRESS,
    ATTRIBUTES,
    KINDS,
    RELATIONS,
    number_of,
)

FOCUSED = unnamed("the focused field", Want.FOCUSED)
_ADDRESS_BAR = re.compile(r"(?:the )?(?:browser(?:['’]s)? )?(?:address|url|URL) bar|the browser")
_SEVERAL_FIELDS = re.compile(r"(?!.* or )(?:[^,]+, ){2,}[^,]+")
_FIELD_NOUNS = ATTRIBUTES | {"name", "title", "password", "postcode", "surname", "account"}
# "The title Spring sale": the caption ends where a capital or a figure begins, and a username is one word.
_CAPTIONED = re.compile(
    rf"(?:the |my )?(?P<label>(?:(?!an? |the )(?:[a-z]+|[A-Z]{{2,4}}) )?(?:{'|'.join(sorted(_FIELD_NOUNS))})),? "
    r"(?:(?P<value>(?:[A-Z\d$£€]|-\d|[a-z]\S*[@\d_])\S*(?: (?!(?:in|into|on|for|as|and|to|from|at|with) )[^\s,()]+)*)"
    r"|(?<=the username )(?P<login>[a-z]+(?<!ly)(?<!again)(?<!only)))"
)
# In "a wrong code 1111", the last word is the example.
_JUDGED = re.compile(
    r"^(?:an? |the )?(?:(?:in)?valid|(?:in)?correct|wrong) (?=[A-Za-z ]+ (?:\d{3,}|[A-Za-z]\S*[\d@]\S*)$)"
)


def _fill(slots: Slots) -> Action:
    if slots.get("value") in ("the cursor", "a tick", "a check", "a checkmark", "nothing"):
        raise NoFitError
    if " as the " in slots["target"] and not atoms_in(slots.get("value")):  # the value runs on to there
        raise NoFitError
    if (slots.verb == "put" and slots["target"].endswith(BASKETS)) or _SEVERAL_FIELDS.fullmatch(slots["target"]):
        raise NoFitError
    if slots["target"] in ("the system", "the database", "the application"):  # "a name that is taken in the system"
        raise NoFitError
    # In "a code that is not on the list (e.g. 7)", the list is no field.
    if slots.example and re.search(r" (?:that|which) ", slots.get("value")) and not kind_of(slots["target"]):
        raise NoFitError
    value = slots.value("quoted" if "quoted" in slots else "value")
    if _ADDRESS_BAR.fullmatch(slots["target"]):  # a field called Address is not it
        if not ADDRESS.fullmatch(value):
            raise refusal(Reason.BROWSER, slots["target"])
        return Action(Verb.GO_TO, values=(value,))
    if slots["target"] == "the keyboard":
        return Action(Verb.FILL, FOCUSED, (value,), Manner.APPEND)
    return Action(Verb.FILL, slots.target(Want.FIELD), (value,))


def _fill_label_first(slots: Slots) -> Action:
    words = slots["target"]
    if (atoms_in(words) and not is_atom(words)) or re.fullmatch(
        r"(the )?(following )?(text|value|words?|string|format|data|input)", slots.described_label()
    ):
        raise NoFitError
    if words in ("a", "an"):
        raise NoFitError
    if slots.verb == "fill" and " with " in words:  # it comes before the value
        raise NoFitError
    if has_a_verb(words.split()) or re.search(r" and (?:(?:valid|invalid|wrong|an?|the) |password$)|, ", words):
        raise NoFitError
    if re.search(r" (in|into|as|with|for|to|from|under|on|at)( the( .*)?)?$", f" {words}"):
        raise NoFitError
    return Action(Verb.FILL, slots.reader.target(slots.described_label(), Want.FIELD), (slots.value("quoted"),))


def _set_label_first(slots: Slots) -> Action:
    words = slots["target"].split()
    if is_indefinite(words) or "to" in words or (slots.verb == "make" and words[0] != "the"):
        raise NoFitError
    return replace(_fill_label_first(slots), manner=Manner.SET)


def _clear(slots: Slots) -> list[Action]:
    names = re.sub(r"^(both )?(the )?| fields$", "", slots["target"]).split(" and ")
    if len(names) == 2 and (slots["target"].endswith(" fields") or all(describes(name.split()) for name in names)):
        return [Action(Verb.CLEAR, slots.reader.target(name, Want.FIELD)) for name in names]
    return [Action(Verb.CLEAR, slots.target(Want.FIELD))]


def _clear_or_its_button(slots: Slots) -> list[Action]:
    button = named(f"Clear {slots.atoms.plain(slots['target'])}", Want.CLICK)
    if slots["target"].lower() == "all filters":
        return [Action(Verb.CLICK, button.otherwise(named("Clear filters", Want.CLICK)))]
    if slots["target"].lower() in ("all", "filters"):
        return [Action(Verb.CLICK, button)]
    return [replace(each, target=each.target and each.target.otherwise(button)) for each in _clear(slots)]


def _set(slots: Slots) -> Action | list[Action]:
    # With its capital, the word is a part of the label.
    if slots["target"].endswith(" to") and re.search(" to (?:Back|To) ", slots.clause):
        raise NoFitError
    if slots.example and re.search(r" (?:that|which) ", slots["target"]):
        raise NoFitError
    if slots.example and re.search(r" (?:start|beginn|end)ing with ", slots.clause):
        raise NoFitError
    old = slots.atoms.plain(slots["old"]) if "old" in slots else ""
    is_a_period = old.startswith("Last ")
    if "old" in slots and re.search(r"\b(range|dates)\b", slots["target"]) and not is_a_period:
        raise NoFitError
    if slots.clause.endswith((" to read only", " to read write")) and " " not in slots["value"]:
        raise NoFitError
    if slots.verb == "edit" and re.fullmatch(r"(?:increase|decrease|reduce|add|remove|make) [a-z ]+", slots["value"]):
        raise refusal(Reason.STRAY, f"to {slots['value']}")
    if slots["value"].endswith((" field", " box")) and not atoms_in(slots["value"]):
        raise NoFitError
    if slots["value"] in ("needed", "required", "desired", "appropriate", "necessary", "usual", "before"):
        raise refusal(Reason.JUDGEMENT, slots["value"])
    # In `fill the form with town "Leeds"`, the field is the town.
    if re.search(r"\b(form|details|info|information)$", slots["target"]) and (
        pair := re.fullmatch(rf"(?:the |valid )?((?!text |value )[A-Za-z ]+):? ({ATOM})", slots["value"])
    ):
        return setting(slots, pair[1], slots.atoms.plain(pair[2]))
    if slots["value"] in ("blank", "empty", "nothing"):
        return _clear(slots)
    if trailing := re.fullmatch(
        rf"({ATOM}|\d\S*|[A-Z]\S*(?= in the )) ((?:in|for|on|under|within|next to) .+)", slots["value"]
    ):
        placed = setting(slots, f"{slots['target']} {trailing[2]}", slots.atoms.plain(trailing[1]))
        return _or_what_holds_it(placed, slots, trailing[2])
    action, kind = setting(slots, slots["target"], slots.value()), KINDS.get(slots["target"].split()[-1].lower())
    if slots.verb in ("replace", "overwrite") and " the text in " in slots.clause:  # it is typed, and no option
        action = replace(action, manner=Manner.PLAIN)
    if kind == "dropdown" and not slots["target"].endswith("picker"):
        action = replace(action, verb=Verb.SELECT, manner=Manner.PLAIN)
    if kind in ("switch", "checkbox") and action.value.lower() in ("on", "off"):
        return Action(Verb.CHECK if action.value.lower() == "on" else Verb.UNCHECK, slots.target(Want.TOGGLE))
    if "old" not in slots or not action.target:
        return _or_what_holds_it(action, slots)
    # A group of choices may have no caption, and be known by the choice that it shows.
    option = Reading(name=action.value, want=Want.OPTION, guess=True)
    beside = tuple(option.inside(slots.reader.scope(side, slots["old"])) for side in ("right", "left"))
    # So may a dropdown.
    opener = Action(Verb.CLICK, named(old, Want.CLICK))
    chosen = (opener, Action(Verb.SELECT, named(action.value, Want.OPTION))) if is_a_period else ()
    return replace(action, target=action.target.otherwise(Target("", beside)), parts=chosen)


def _or_what_holds_it(action: Action, slots: Slots, place: str = "") -> Action:
    """What is replaced may be the text that a field holds, or some words of it."""
    is_data = is_atom(slots["target"]) or re.fullmatch(r"\d\S*", slots["target"])
    if slots.verb not in ("replace", "change") or not is_data or not action.target or place[:3] not in ("", "in "):
        return action
    holding = Reading(name=slots.atoms.plain(slots["target"]), want=Want.FIELD, partial=True, guess=True)
    holding = holding.inside(slots.reader.scope("in", place[3:])) if place else holding
    return replace(action, target=action.target.otherwise(Target(action.target.text, (holding,))))


def _switch(slots: Slots) -> Action | list[Action]:
    if slots["target"] == "view" and not slots["value"].islower():
        return Action(Verb.SELECT, slots.target(Want.OPTION, "value"))
    if re.fullmatch(r"(?:language|currency|theme) [A-Z]\w+", slots["target"]):  # "from" is left out
        return setting(slots, slots["target"].split()[0], slots.value())
    if slots["value"] in ("on", "off") or slots["target"] in ("view", "tab", "window", "page", "browser"):
        raise NoFitError
    return _set(slots)


def _switch_quoted(slots: Slots) -> Action:
    if not is_atom(slots["value"]):  # "on" and "off" are for a switch
        raise NoFitError
    return setting(slots, slots["quoted"], slots.value())


def _leave_at(slots: Slots) -> Action | list[Action]:
    """Setting a field to what it holds changes nothing, and makes sure of it."""
    is_given = is_atom(slots["value"]) or re.fullmatch(r"[A-Z\d]\S*(?: [A-Z\d]\S*)*", slots["value"])
    is_a_place = KINDS.get(slots["target"].split()[-1]) in ("page", "dialog", "tab")
    if (
        not is_given
        or is_a_place
        or slots["target"].startswith(("a ", "an "))
        or slots.get("target") == "it"
        or slots["value"].lower() in ("default", "is")
    ):
        raise NoFitError
    return _set(slots)


def _use(slots: Slots) -> Action:
    words = slots.get("value")
    if " " in words and not words[0].isupper():
        raise NoFitError
    return setting(slots, slots["target"], slots.value("value" if words else "quoted"))


def _amount_of(slots: Slots) -> Action:
    if slots["word"].isalpha() and slots["word"].islower():  # "a date of birth" names the field alone
        raise refusal(Reason.DESCRIPTION, f"{slots['target']} of {slots['word']}")
    return setting(slots, slots["target"], slots.value("word"))


def _give_a_role(slots: Slots) -> Action:
    if slots["value"] in ("me", "myself", "him", "her", "yourself"):
        raise NoFitError
    return setting(slots, slots.clause.split()[-1], slots.value())


def _rate(slots: Slots) -> Action:
    """Each star may be a button that says how many it gives."""
    if slots.get("word").islower() and f"the {slots['word']}" not in slots.clause:  # it may be one of several things
        raise NoFitError
    stars = number_of(slots["number"])
    action = setting(slots, "rating", str(stars))
    name = f"{stars} star{'s' * (stars != 1)}"
    button = Target(name, (Reading(name=name, kind="icon", want=Want.OPTION),))
    if slots.get("word").istitle():  # one of several things that are rated
        return Action(Verb.SELECT, button.inside(slots.reader.scope("near", slots["word"])))
    return replace(action, target=action.target and action.target.otherwise(button))


def _give(slots: Slots) -> Action:
    label = slots.get("name") or {"title": "title", "describe": "description"}.get(slots.verb, "name")
    if slots["value"][0].islower() and " " in slots["value"]:
        raise NoFitError
    if "name" in slots and not is_atom(slots["value"]) and not is_captioned(f"{label} {slots['value']}"):
        raise NoFitError
    if re.search(r" [A-Z]", label):  # the value has begun
        raise NoFitError
    words = slots["value"]
    value = words if "word" in slots and words in ("id", "name") else value_of(words, slots.atoms)
    field = slots.reader.target(label, Want.FIELD)
    if "word" in slots:  # "Name the project" may go into Project name
        field = field.otherwise(named(f"{slots['word']} {label}", Want.FIELD))
    return Action(Verb.FILL, field, (value,))


def is_captioned(words: str) -> bool:
    return bool(_CAPTIONED.fullmatch(words))


def _fill_captioned(slots: Slots) -> Action:
    words = _JUDGED.sub("", slots["value"])
    if not (found := _CAPTIONED.fullmatch(words)) or DESCRIPTORS.intersection(found["label"].split()):
        raise NoFitError
    value = value_of(found["value"] or found["login"], slots.atoms, found["label"])
    return Action(Verb.FILL, slots.reader.target(found["label"], Want.FIELD), (value,))


def _type_here(slots: Slots) -> Action:
    value = slots.value()
    # It names fields whose values are not told apart, or one field among many other words.
    if slots.example and re.search(" (and|than|in the) ", slots["value"]):
        raise NoFitError
    first, *rest = slots["value"].split()
    # "Type Delivery address" names a field, as anything after "Enter" may.
    is_text = (
        slots.verb in ("type", "write")
        and first.istitle()
        and len(rest) > (not slots.follows_a_step)
        and all(map(str.islower, rest))
    )
    is_text = is_text and not describes([first.lower(), *rest]) and not {*KINDS, *RELATIONS, "into"} & {*rest}
    is_text = is_text or (slots.verb == "type" and bool(re.match(r"#+ |\w+\(", slots["value"])))  # a heading, or code
    # So may one word, where no step has put the caret anywhere.
    if first.isalpha() and not (rest or slots.example or slots.follows_a_step):
        raise refusal(Reason.DESCRIPTION, first)
    if value.startswith(("/", "http")) and ADDRESS.fullmatch(value) and not slots.follows_a_step:
        raise refusal(Reason.AMBIGUOUS, value)  # it may be where to go
    is_a_code = all(re.fullmatch(r"(?=.*\d)[A-Z\d]+", word) for word in (first, *rest))  # "LS1 4AP"
    if not slots.example and rest and not is_atom(rest[-1]) and not (is_text or is_a_code):
        raise NoFitError
    return Action(Verb.FILL, FOCUSED, (value,), Manner.APPEND)


TYPING = Topic(
    "Typing",
    "Typing replaces what the field held, and the field is read back afterwards. `Set` works on every kind of control. "
    "Dates are `2031-03-14`, `14 March 2031` or `March 14, 2031`; times are `14:30` or `2:30 pm`.",
    (
        Phrase("<type> {value} (into|in to) {target}", _fill, 'Type "Leeds" into the City field'),
        Phrase(
            "<type> {value} (in|to|for|on|under|at|inside [of]|within) {target}",
            _fill,
            "Enter 17 in Amount",
            Rank.LOOSE,
        ),
        Phrase("<type> {left} as {right}", either_way(Verb.FILL, Want.FIELD), 'Enter the city as "Leeds"', Rank.LOOSE),
        Phrase(
            "((fill|complete|replace|overwrite|update|enter|type in) [in|out] <contents> [the] {target} with|(populate|fill) {target} (with|using)) {value}",
            _set,
            'Fill City with "Leeds"',
        ),
        Phrase(
            "(set|change|update|adjust|edit|correct|modify|increase|decrease|raise|lower|reduce|bump) <contents> [the] {target} [from {old}|back|up|down] ([value] (to|into|as) [read|say|be]|so [that] it (reads|says)) {value}",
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
        Phrase(
            "(leave|keep) (everything else|the rest|[all] [the] (other|remaining) (fields|settings|options))"
            " (as (it is|they are|is)|unchanged|alone|empty|blank|at (their|the) defaults)|leave the form (empty|blank)",
            lambda _: Action(Verb.WAIT),
            "Leave the other fields as they are",
        ),
        Phrase("switch {target} from {old} to {value}", _set, "Switch the period from Day to Week"),
        Phrase(
            "switch from {old} [view|mode|layout] to {name} (view|mode|layout)",
            lambda s: Action(Verb.CLICK, s.reader.target(f"{s['name']} view", Want.CLICK)),
            "Switch from grid view to list view",
        ),
        Phrase("switch the {target} [back] to {value}", _switch, "Switch the period to Week", Rank.LOOSE),
        Phrase("switch {quoted} to {value}", _switch_quoted, 'Switch "Period" to "Week"', Rank.LOOSE),
        Phrase(
            "switch (language|currency|theme) to {value}",
            lambda s: setting(s, s.clause.split()[1], s.value()),
            "Switch language to Welsh",
        ),
        Phrase(
            "(leave|keep) {target} (set to|as|at|on) {value}",
            _leave_at,
            'Leave the Region dropdown on "All"',
            Rank.LOOSE,
        ),
        Phrase(
            "((name|call|title) (it|the [new] {word})|describe (it|the {word}) as|give (it|the [new] {word}) the {name}) {value}",
            _give,
            'Name the shelf "Poetry"',
        ),
        Phrase(
            "(move|slide|drag) {target} slider [up|down|over] to {value}",
            lambda s: setting(s, f"{s['target']} slider", s.value()),
            "Move the Volume slider to 70",
        ),
        Phrase(
            "(append|add) {quoted} to [the end of] {target} (field|box|editor)|append {quoted} to [the end of] {target}|add {quoted} (to|at) the end of {target}",
            lambda s: Action(Verb.FILL, s.target(Want.FIELD), (s.value("quoted"),), Manner.APPEND),
            'Append " Ltd" to the Company field',
        ),
        Phrase(
            "<type> ((in|into) {target} the (value|text) {value}|the following [text|value] (in|into) {target} {quoted})",
            _fill,
            'Enter in the Town field the value "Leeds"',
        ),
        Phrase(
            "<type> (a|an) {target} of {word}",
            _amount_of,
            "Enter a Weight of 2.5",
            Rank.LOOSE,
        ),
        Phrase("<type> {target} (-|=|–) {value}", _fill, "Enter Zip code - 90417", Rank.LOOSE),
        Phrase(
            "use ({value} as|{quoted} for) {target}",
            _use,
            'Use "Leeds" as the Town',
        ),
        Phrase("map [the] {target} [column] to {value}", _set, "Map the tel column to Phone", Rank.LOOSE),
        Phrase("(set|make) {target} {quoted}", _set_label_first, 'Make the title "Poetry"', Rank.ANYTHING),
        Phrase("<type> {target} {quoted}", _fill_label_first, 'Enter the email "ana@example.test"', Rank.LOOSE),
        Phrase(
            "give (it|him|her|them) ((a|an) {name} of {value}|the {value} role)",
            lambda s: setting(s, s.get("name") or "role", s.value()),
            "Give it a monthly limit of 150",
        ),
        Phrase(
            "answer ({quoted} with {value}|{value} (to|for) ([the question] {quoted}|question {number}))",
            lambda s: setting(s, s.get("quoted") or f"Question {s['number']}", s.value()),
            'Answer "Why?" with "Late"',
        ),
        Phrase(
            "make {value} the (owner|assignee|reviewer|author)",
            _give_a_role,
            "Make Bo Dale the owner",
        ),
        Phrase("assign it to {value}", lambda s: setting(s, "assignee", s.value()), "Assign it to Bo Dale"),
        Phrase("<type> {value}", _fill_captioned, "Enter the title Spring sale", Rank.LOOSE),
        Phrase(
            "(give|rate) (it|[the] {word}) {number} (star|stars)",
            _rate,
            "Give it four stars",
        ),
        Phrase("<type> {target}", by_example(Verb.FILL, Want.FIELD), 'Enter a valid Town (e.g. "Leeds")', Rank.LOOSE),
        Phrase("(type|enter|write|input|start typing) [in] {value}", _type_here, 'Type "hello"', Rank.ANYTHING),
        Phrase(
            "(clear|empty|erase|blank|wipe) [out] <contents> [the] {target}",
            _clear_or_its_button,
            "Clear the City field",
        ),
        Phrase(
            "(delete|remove) ([all] [the] (text|value|contents|content)|everything) (in|of|from) {target}",
            _clear,
            "Delete the text in Notes",
        ),
        Phrase(
            "(leave|keep|make) {target} [as|entirely|completely|all|both] (empty|blank)", _clear, "Leave Phone empty"
        ),
        Phrase(
            "(leave|keep) {target} (empty|blank) for {name}",
            lambda s: Action(Verb.CLEAR, s.reader.target(f"{s['target']} for {s['name']}", Want.FIELD)),
            "Leave Fee empty for Atlas",
        ),
        Phrase(
            "((do not|don't|dont|does not|doesn't|doesnt) <type> [(anything|any {name}|a value) (in|into|for)]|<type> nothing (in|into)) {target}",
            _clear,
            "Do not enter anything in Phone",
        ),
    ),
)
