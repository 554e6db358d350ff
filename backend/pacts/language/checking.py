"""Phrases that state something about text, elements and counts. The sentence's lead ("Verify that") is already off."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Verb
from pacts.domain.target import Ordinal, Target, Want
from pacts.language.phrase import Build, NoFitError, Phrase, Slots, Topic
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.vocabulary import KINDS, ORDINAL_FILTERS, RELATIONS, number_of, singular

_TEXT = re.compile(
    rf"(?:(?:the|a|an) )?(?:(?:text|words?|phrase|string|value|sentence|error|error message|message|warning) )?({ATOM})(?: text| error)?(?: ((?:{'|'.join(RELATIONS)}) .+))?",
    re.I,
)
_STATES = {
    "checked": "checked|ticked|selected|on|turned on|switched on|toggled on|active|pressed|chosen|the active tab|highlighted",
    "-checked": "unchecked|unticked|unselected|deselected|off|turned off|switched off|toggled off",
    "enabled": "enabled|clickable",
    "-enabled": "disabled|greyed out|grayed out|greyed-out|inactive",
    "empty": "empty|blank|cleared",
    "focused": "focused|in focus",
    "expanded": "expanded",
    "-expanded": "collapsed",
    "readonly": "read-only|readonly|read only",
    "-readonly": "editable",
    "required": "required|mandatory",
}
_BOUNDS = {
    "at least": ">=", "no fewer than": ">=", "more than": ">", "over": ">", "at most": "<=", "up to": "<=",
    "no more than": "<=", "fewer than": "<", "less than": "<",
}  # fmt: skip
_OTHER_STATE = {"checked": "unchecked", "unchecked": "checked", "enabled": "disabled", "disabled": "enabled"}
_SCOPE = re.compile(r" (in|on|within|inside|under) (?=the |\S+$)", re.I)


def _presence(slots: Slots, text: str, absent: bool) -> Action:
    """Text where the subject is quoted, an element where it has a kind, and either where it is a bare name."""
    if re.match(r"no ", text, re.I):
        text, absent = text[3:], not absent
    if re.search(rf"{ATOM} (before|after) |^(all|every|each|none) ", text):
        raise NoFitError
    if (called := re.match(rf"(?:the|a|an) ([a-z]+) (?={ATOM})", text)) and called[1] not in KINDS:
        text = text[called.end() :]
    if (quoted := _TEXT.fullmatch(text)) and not re.match(
        "above|left|right|to the|at the (left|right)", quoted[2] or ""
    ):
        place = _place(slots, quoted[2]) if quoted[2] else None
        return Action(Verb.CHECK_TEXT, place, (slots.atoms.plain(quoted[1]),), negated=absent)
    target = slots.reader.target(text, Want.ANY)
    if any(reading.kind or reading.ordinal or reading.selector for reading in target.readings):
        return Action(Verb.CHECK_VISIBLE, target, negated=absent)
    if (
        len(atoms_in(text)) > 1
        or (atoms_in(text) and len(text.split()) > 5)
        or re.search(r"\b(and|or|that|is|are|all|correct|expected|proper|new|updated)\b|, ", text)
    ):
        raise NoFitError
    words = re.sub(r"^([Tt]he|[Aa]n?) (?=[a-z])|^the ", "", text)
    sure = bool(atoms_in(words)) or not words[0].islower()
    return Action(
        Verb.CHECK_VISIBLE,
        target.otherwise(target.wanting(Want.AREA)),
        (slots.atoms.plain(words),),
        "" if sure else "vague",
        absent,
    )


def _place(slots: Slots, words: str) -> Target | None:
    relation = max((wording for wording in RELATIONS if words.lower().startswith(wording + " ")), key=len)
    where = words[len(relation) + 1 :]
    if re.fullmatch(r"(the|this) (page|screen)", where, re.I):
        return None
    area, value = slots.reader.target(where, Want.AREA), slots.reader.target(where, Want.VALUE)
    if RELATIONS[relation] == "in":
        return area.otherwise(value)
    row = slots.reader.target(f"row for {where}", Want.AREA)
    fields = slots.reader.target(where, Want.SURROUNDINGS)
    return replace(fields.otherwise(area if RELATIONS[relation] in ("under", "below") else row), text=area.text)


def _shown(absent: bool = False) -> Build:
    def build(slots: Slots) -> Action:
        text = slots["target"] + (f" {slots['where']}" if "where" in slots else "")
        if "where" in slots and not any(slots["where"].lower().startswith(word + " ") for word in RELATIONS):
            raise NoFitError
        return _presence(slots, re.sub(r" from ", " in ", text), slots.negated != absent)

    return build


def _page_shows(slots: Slots) -> Action:
    words = slots["target"]
    scoped = re.fullmatch(r"([A-Z0-9$£€][^,]*?) ((?:in|under|next to) the .+)", words)
    if scoped and not atoms_in(scoped[1]) and scoped[1].split()[-1].lower() not in KINDS:
        return Action(Verb.CHECK_TEXT, _place(slots, scoped[2]), (scoped[1],), negated=slots.negated)
    if not atoms_in(words) and not words[0].islower() and words.split()[-1].lower() not in KINDS:
        return Action(Verb.CHECK_TEXT, values=(words,), negated=slots.negated)
    return _presence(slots, words, slots.negated)


def _holds(mode: str) -> Build:
    def build(slots: Slots) -> Action:
        if re.fullmatch(r"there|i|we|you|(the )?user", slots["target"], re.I):
            raise NoFitError
        value, text = slots["value"], slots["target"]
        if re.match("(no|none|all|every|each) ", text) or re.match(
            r"(a |an |the )?placeholder|(displayed|shown|visible|sorted)\b", value
        ):
            raise NoFitError
        if special := _holds_part(slots, mode):
            return special
        if re.fullmatch("([Tt]he )?title", text):
            return Action(Verb.CHECK_TITLE, values=(slots.value(),), mode=mode, negated=slots.negated)
        if trailing := re.fullmatch(rf"({ATOM}) (?:in|under|as) (?:the |its )?(.+)", value):
            return Action(Verb.CHECK_VALUE, slots.reader.target(f"{trailing[2]} in {text}", Want.VALUE),
                          (slots.atoms.plain(trailing[1]),), mode, slots.negated)  # fmt: skip
        if trailing := re.fullmatch(
            rf"({ATOM}|[A-Z0-9$£€]\S*(?= for [A-Z{ATOM[1:-1]}])) ((?:for|in the row) .+)", value
        ):
            return Action(Verb.CHECK_VALUE, slots.reader.target(f"{text} {trailing[2]}", Want.VALUE),
                          (slots.atoms.plain(trailing[1]),), mode, slots.negated)  # fmt: skip
        return Action(Verb.CHECK_VALUE, slots.target(Want.VALUE), (slots.literal(),), mode, slots.negated)

    return build


def _holds_part(slots: Slots, mode: str) -> Action | None:
    """What a field, a dropdown, a table or a record has besides its value."""
    value, text = slots["value"], slots["target"]
    said = re.fullmatch(rf"(?:(?:the|a|an) )?([a-z]+)(?: message| named| called)? ({ATOM})(?: in the table)?", value)
    part, atom = (said[1], said[2]) if said else ("", value)
    is_offer = KINDS.get(text.split()[-1].lower()) == "dropdown" and re.search(
        "contain|list|offer|include", slots.get("shows")
    )
    if part == "option" or (is_offer and is_atom(atom)):
        return Action(Verb.CHECK_VISIBLE, slots.reader.target(f"{atom} in {text}", Want.OPTION), negated=slots.negated)
    if part == "column":
        return Action(
            Verb.CHECK_VISIBLE, slots.reader.target(f"{atom} column header in {text}", Want.ANY), negated=slots.negated
        )
    if part == "error":
        target = slots.target(Want.SURROUNDINGS).otherwise(slots.target(Want.VALUE))
    elif part and part not in ("text", "value", "word", "words", "message") and is_atom(text):
        target = slots.reader.target(f"{part} for {text}", Want.VALUE)
    else:
        return None
    return Action(Verb.CHECK_VALUE, target, (slots.atoms.plain(atom),), mode, slots.negated)


def _each_is(is_none: bool) -> Build:
    """All are checked if there are some, and none is unchecked."""

    def build(slots: Slots) -> list[Action]:
        state = ORDINAL_FILTERS.get(slots["word"].lower())
        if state not in _OTHER_STATE or slots.negated:
            raise NoFitError
        unwanted = f"{state if is_none else _OTHER_STATE[state]} {slots['things']}"
        return [_counting(slots, slots["things"], 1, ">=", False), _counting(slots, unwanted, 0, "==", False)]

    return build


def _holds_element(slots: Slots) -> Action:
    if re.search(rf"^the [a-z]+ {ATOM} in the table$", slots["value"]):
        raise NoFitError
    is_row = re.match("(a|an|the|no) row (with|for|containing) ", slots["value"])
    if not is_row and (
        KINDS.get(slots["value"].split()[-1].lower()) in (None, "text", "message")
        or not re.match("(a|an|the|no) ", slots["value"])
    ):
        raise NoFitError
    return _presence(slots, f"{slots['value']} in {slots['target']}", slots.negated)


def _compared(slots: Slots) -> Action:
    bound = _BOUNDS.get(slots["bound"].lower()) if "bound" in slots else ">"
    if not bound or not re.search(r"\d|\$\{", slots.value()):
        raise NoFitError
    return Action(Verb.CHECK_VALUE, slots.target(Want.VALUE), (slots.value(),), bound, slots.negated)


def _state(slots: Slots) -> Action:
    said = re.sub(r" (by default|again|now|any ?more)$", "", slots["state"].lower())
    state = next((name for name, wordings in _STATES.items() if said in wordings.split("|")), None)
    if not state:
        raise NoFitError
    mode, negated = state.lstrip("-"), slots.negated != state.startswith("-")
    if mode == "empty" and KINDS.get(slots["target"].split()[-1].lower()) in ("table", "list"):
        return _counting(slots, f"items in {slots['target']}", 0, "==", negated)
    want = {
        "checked": Want.OPTION,
        "empty": Want.VALUE,
        "expanded": Want.EXPANDER,
        "readonly": Want.FIELD,
        "required": Want.FIELD,
    }
    target = slots.target(want.get(mode, Want.ANY))
    if mode == "checked":
        target = slots.target(Want.TOGGLE).otherwise(target)
    return Action(Verb.CHECK_STATE, target, mode=mode, negated=negated)


def _selected(slots: Slots) -> Action:
    value = slots.value()
    option = slots.reader.target(f"{slots['value']} in {slots['target']}", Want.OPTION)
    beside = slots.reader.target(f"{slots['value']} for {slots['target']}", Want.OPTION)
    return Action(
        Verb.CHECK_SELECTED,
        slots.target(Want.CHOICE).otherwise(option).otherwise(beside),
        (value,),
        negated=slots.negated,
    )


def _counting(slots: Slots, text: str, number: int, bound: str, negated: bool) -> Action:
    text = re.sub(r" (on|in) the (page|screen)$| in total$| left$", "", text)
    cut = _SCOPE.search(text)
    words = (text[: cut.start()] if cut else text).split()
    only = ORDINAL_FILTERS.get(words[0]) if len(words) > 1 else None
    things = Target(slots.atoms.written(text), tuple(slots.reader.things(words[1:] if only else words, Want.ANY)))
    if len(words) == 1 and slots.atoms.plain(words[0]).startswith(("css=", ".", "#")):
        things = slots.reader.target(words[0], Want.ANY)
    if only:
        things = replace(
            things, readings=tuple(replace(reading, ordinal=Ordinal(0, only)) for reading in things.readings)
        )
    if cut:
        things = things.inside(slots.reader.scope(RELATIONS[cut[1].lower()], text[cut.end() :]))
    return Action(Verb.CHECK_COUNT, things, (str(number),), bound, negated)


def _count(slots: Slots) -> Action:
    number, things = number_of(slots["number"]), slots["things"]
    head = (things[: cut.start()] if (cut := _SCOPE.search(things)) else things).split()[-1]
    if number is None or not head.islower() or (number != 1 and singular(head) == head and head != "people"):
        raise NoFitError
    holder = next((slots[name] for name in ("target", "where") if name in slots), "")
    if holder and not re.fullmatch(r"(the |this )?(page|screen)|there|i|we", holder, re.I):
        things += f" in {holder}"
    bound = _BOUNDS.get(slots["bound"].lower(), "==") if "bound" in slots else "=="
    return _counting(slots, things, number, bound, slots.negated)


COUNTS = Topic(
    "Checks on counts",
    "A count is exact unless the step says `at least`, `at most`, `more than` or `fewer than`. Header rows are not counted.",
    (
        Phrase(
            "(there {is}|{sees}) [{bound}] {number} {things} [<shown>] <anywhere>",
            _count,
            'Verify there are 2 "Cancel" buttons',
        ),
        Phrase(
            "[{bound}] {number} {things} ({is} <shown>|{appears}|remain|remains) [(in|on) {where}]",
            _count,
            "Verify 3 results are shown",
        ),
        Phrase(
            "[the] row count ({is}|{equals}) {number}",
            lambda s: _counting(s, "rows", number_of(s["number"]) or 0, "==", s.negated),
            "Verify the row count is 12",
        ),
        Phrase(
            "{quoted} ({appears}|{is} <shown>) [exactly] {number} times",
            lambda s: _counting(s, s["quoted"], number_of(s["number"]) or 0, "==", s.negated),
            'Verify "In stock" appears 4 times',
        ),
        Phrase(
            "(all|every) [of] [the] {things} {is} {word}", _each_is(is_none=False), "Verify all checkboxes are checked"
        ),
        Phrase(
            "(none of the|no) {things} {is} {word}",
            _each_is(is_none=True),
            "Verify none of the checkboxes are selected",
        ),
        Phrase("the (number|count) of {things} {is} [{bound}] {number}", _count, "Verify the number of rows is 4"),
        Phrase("{target} {has} [{bound}] {number} {things}", _count, "Verify the Orders table has 4 rows"),
    ),
)

CONTENT = Topic(
    "Checks on text, values and states",
    "Text matches whole words and numbers, whatever its case. `is` compares the whole value; `shows` and `contains` look within it. "
    "Each check is negated by `not`, `no longer` or `never`.",
    (
        Phrase(
            "{value} {is} [the] (selected|chosen) [option|value] (in|for|from|as|under|on) {target}",
            _selected,
            'Verify "Wales" is selected in Region',
        ),
        Phrase("{target} {has} {value} selected", _selected, 'The Region dropdown should have "Wales" selected'),
        Phrase(
            "the selected (option|value|item) (in|of|for) {target} {is} {value}",
            _selected,
            'Verify the selected option in Region is "Wales"',
        ),
        Phrase(
            "[the] [table|column] headers {is} {quoted}",
            lambda s: _presence(s, f"{s['quoted']} column header", s.negated),
            'Verify the table headers are "Name" and "Owner"',
        ),
        Phrase("<page> {shows} {target}", _page_shows, 'The page shows "Thank you"'),
        Phrase("({sees} [that]|there {is}) {target} [<shown>] <anywhere>", _page_shows, 'I should not see "Error"'),
        Phrase(
            "{target} {is} (<shown>|open|opened|on <page>) <anywhere> [{where}]",
            _shown(),
            'Verify "Desk lamp" is visible in the Basket section',
        ),
        Phrase(
            "{target} {is} (hidden|gone|absent|invisible|missing|closed|removed|dismissed) <anywhere> [{where}]",
            _shown(absent=True),
            "Verify the Save button is hidden",
        ),
        Phrase("{target} {vanishes} <anywhere> [{where}]", _shown(absent=True), "Wait for the dialog to close"),
        Phrase("{target} {appears} <anywhere> [{where}]", _shown(), 'Wait until "Ready" appears'),
        Phrase("{target} {is} {state}", _state, "The Express checkbox should not be checked"),
        Phrase(
            "{target} {has} [the] focus",
            lambda s: Action(Verb.CHECK_STATE, s.target(Want.ANY), mode="focused", negated=s.negated),
            "Verify the Email field has focus",
        ),
        Phrase(
            "{target} {is} (greater than|higher than|above|{bound}) {value}",
            _compared,
            "Verify the Total is at least 20",
        ),
        Phrase("{target} {is} (titled|headed) {value}", _holds("contains"), 'Verify the dialog is titled "Edit job"'),
        Phrase("{target} {starts} with {value}", _holds("starts"), 'Verify the Reference starts with "SO-"'),
        Phrase("{target} {ends} with {value}", _holds("ends"), 'Verify the Reference ends with "7"'),
        Phrase(
            "{target} {has} ([the|a] value [of]|exactly) {value}",
            _holds("equals"),
            'Verify the Town field has the value "Leeds"',
        ),
        Phrase("{target} {shows} {value}", _holds_element, 'Verify the row for "Bo" has a Delete button'),
        Phrase(
            "{target} {shows} {value}", _holds("contains"), 'Verify the Status column for "Order 1" shows "Shipped"'
        ),
        Phrase(
            "[the (value|text) (of|in)] {target} ({equals}|{is} [set to|equal to|exactly|filled with|pre-filled with|prefilled with|populated with]) {value}",
            _holds("equals"),
            'Verify the Total is "$8.00"',
        ),
        Phrase("{target} {is} {where}", _shown(), 'Verify "Figs" is in the Shopping list'),
    ),
)
