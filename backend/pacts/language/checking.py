"""Phrases that state something about the page. The sentence's lead ("Verify that") is already off."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.language.moving import address
from pacts.language.phrase import Build, NoFitError, Phrase, Slots, Topic
from pacts.language.quotes import ATOM, atoms_in
from pacts.language.vocabulary import KINDS, ORDINAL_FILTERS, RELATIONS, number_of, singular
from pacts.model.plan import Action, Verb
from pacts.model.target import Ordinal, Target, Want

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
_SCOPE = re.compile(r" (in|on|within|inside|under) (?=the |\S+$)", re.I)


def _about(verb: Verb, mode: str) -> Build:
    return lambda slots: Action(verb, values=(slots.value(),), mode=mode, negated=slots.negated)


def _presence(slots: Slots, text: str, absent: bool) -> Action:
    """Text where the subject is quoted, an element where it has a kind, and either where it is a bare name."""
    if re.match(r"no ", text, re.I):
        text, absent = text[3:], not absent
    if quoted := _TEXT.fullmatch(text):
        place = _place(slots, quoted[2]) if quoted[2] else None
        return Action(Verb.CHECK_TEXT, place, (slots.atoms.plain(quoted[1]),), negated=absent)
    target = slots.reader.target(text, Want.ANY)
    if any(reading.kind or reading.ordinal or reading.selector for reading in target.readings):
        return Action(Verb.CHECK_VISIBLE, target, negated=absent)
    if described := re.fullmatch(rf"(?:(?:the|a|an) )?(?:reply|answer|response|result|status|title) ({ATOM})", text):
        return Action(Verb.CHECK_TEXT, values=(slots.atoms.plain(described[1]),), negated=absent)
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
        if re.match("no ", text, re.I):
            raise NoFitError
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


def _holds_element(slots: Slots) -> Action:
    if KINDS.get(slots["value"].split()[-1].lower()) in (None, "text", "message") or not re.match(
        "(a|an|the|no) ", slots["value"]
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


def _message(mode: str, absent: bool = False) -> Build:
    def build(slots: Slots) -> Action:
        quoted = tuple(slots.value(name) for name in ("quoted", "value") if name in slots)
        return Action(Verb.CHECK_MESSAGE, values=quoted, mode=mode, negated=slots.negated != absent)

    return build


def _arrived(slots: Slots) -> Action:
    return Action(Verb.CHECK_URL, values=(address(slots),), mode="equals", negated=slots.negated)


def _on_page(slots: Slots) -> Action:
    return Action(Verb.CHECK_PAGE, values=(slots.value(),), negated=slots.negated)


def _download(mode: str) -> Build:
    return lambda s: Action(
        Verb.CHECK_DOWNLOAD, values=(s.value(),) if "value" in s else (), mode=mode, negated=s.negated
    )


def _tabs(slots: Slots) -> Action:
    return Action(Verb.CHECK_TABS, negated=slots.negated)


_THERE = "({is} <shown>|{appears}) <anywhere>"
_AT = "[on|at|back on|(redirected|taken|sent|returned|directed|brought) [back] to]"
_LAND = "[should] (land|lands|end up|ends up|arrive|arrives) (on|at)"
_FILE = "[a|the] [file] [named|called]"

PLACES = Topic(
    "Checks on the address, the title and downloads",
    "A URL that `is` a path is compared without its host; its query counts only where the step gives one.",
    (
        Phrase("<url> {starts} with {value}", _about(Verb.CHECK_URL, "starts"), 'Verify the URL starts with "https://"'),
        Phrase("<url> {ends} (with|in) {value}", _about(Verb.CHECK_URL, "ends"), 'Verify the URL ends with "/orders"'),
        Phrase("<url> {shows} {value}", _about(Verb.CHECK_URL, "contains"), 'The URL should not contain "signin"'),
        Phrase("<url> ({equals}|{is} [exactly]) {value}", _about(Verb.CHECK_URL, "equals"), 'Verify the URL is "/cart"'),
        Phrase(f"({{is}} {_AT}|{_LAND}) [the] [url|page] {{word}} [page]", _arrived, "I should be redirected to /cart"),
        Phrase("(<title>|the title of the page) {starts} with {value}", _about(Verb.CHECK_TITLE, "starts"), 'Verify the page title starts with "Cart"'),
        Phrase("(<title>|the title of the page) {ends} with {value}", _about(Verb.CHECK_TITLE, "ends"), 'Verify the page title ends with "Shop"'),
        Phrase("(<title>|the title of the page) {shows} {value}", _about(Verb.CHECK_TITLE, "contains"), 'Verify the page title contains "Cart"'),
        Phrase("(<title>|the title of the page) ({equals}|{is} [exactly]) {value}", _about(Verb.CHECK_TITLE, "equals"), 'Verify the page title is "Cart - Shop"'),
        Phrase("<page> ({is} titled|{has} [the] title) {value}", _about(Verb.CHECK_TITLE, "equals"), 'The page should have the title "Cart"'),
        Phrase(f"({{is}} {_AT}|{_LAND}) [the] {{value}} (page|screen)", _on_page, "I should be on the Checkout page"),
        Phrase("[the] {value} (page|screen) ({is} (<shown>|open|opened|loaded)|{appears})", _on_page, "Verify the Checkout page is displayed"),
        Phrase("a new <tab> ({is} (open|opened)|{appears})", _tabs, "Verify a new tab opens"),
        Phrase("[the] (downloaded file|download) ({is} [named|called]|name {is2}) {value}", _download("name"), 'Verify the downloaded file is named "report.csv"'),
        Phrase("[the] (downloaded file|download) {shows} {value}", _download("content"), 'Verify the downloaded file contains "Total"'),
        Phrase("(a|the) (file {is} downloaded|download [to] (starts|start|begins|finish|finishes|complete|completes))", _download("name"), "Verify a file is downloaded"),
        Phrase("no file {is} downloaded", lambda _: Action(Verb.CHECK_DOWNLOAD, mode="name", negated=True), "Verify no file is downloaded"),
        Phrase(f"{_FILE} {{value}} ({{is}} downloaded|downloads) [successfully]", _download("name"), 'Verify "report.csv" was downloaded'),
    ),
)  # fmt: skip

MESSAGES = Topic(
    "Checks on toasts and messages",
    "A message counts if it is there now, or came and went since the last action.",
    (
        Phrase("<toast> {shows} {value}", _message("toast"), 'Verify a toast says "Saved"'),
        Phrase(f"<toast> [<saying> {{quoted}}] {_THERE}", _message("toast"), 'Verify the notification "Saved" appears'),
        Phrase(f"<toast> {_THERE} <saying> {{quoted}}", _message("toast"), 'A toast appears saying "Saved"'),
        Phrase(f"[a|an|the] {{quoted}} <toast> {_THERE}", _message("toast"), 'A "Saved" toast should not appear'),
        Phrase(f"{{quoted}} {_THERE} (in|as) <toast>", _message("toast"), '"Saved" is shown in a toast'),
        Phrase("({sees}|there {is}|<page> {shows}) <toast> [<saying> {quoted}]", _message("toast"), 'I should see a toast saying "Saved"'),
        Phrase("{sees} [a|an|the] {quoted} <toast>", _message("toast"), 'I should see a "Saved" toast'),
        Phrase(f"no <toast> [<saying> {{quoted}}] {_THERE}", _message("toast", absent=True), "No toast is shown"),
        Phrase("no (<toast>|<message>) {shows} {quoted}", _message("toast", absent=True), 'Verify no toast says "Failed"'),
        Phrase(f"no [validation] (error|errors) [message|messages] {_THERE}", _message("error", absent=True), "Verify no error is shown"),
        Phrase("({sees}|there {is}|<page> {shows}) no [validation] (error|errors) [message|messages]", _message("error", absent=True), "I should see no errors"),
        Phrase(f"[a|an|the] [validation] error [message] {_THERE}", _message("error"), "Verify an error message is displayed"),
        Phrase("({sees}|there {is}|<page> {shows}) (a|an|any) [validation] (error|errors) [message|messages]", _message("error"), "I should see an error"),
        Phrase("<message> {shows} {quoted}", _message("any"), 'Verify the alert says "Are you sure?"'),
        Phrase(f"<message> <saying> {{quoted}} {_THERE}", _message("any"), 'Verify the error "Required" is shown'),
        Phrase(f"<message> {_THERE} <saying> {{quoted}}", _message("any"), 'An error appears saying "Required"'),
        Phrase(f"[a|an|the] {{quoted}} <message> {_THERE}", _message("any"), 'The "Saved" message is displayed'),
        Phrase("({sees}|there {is}|<page> {shows}) <message> <saying> {quoted} <anywhere>", _message("any"), 'I should see the message "Saved"'),
        Phrase("{sees} [a|an|the] {quoted} <message>", _message("any"), 'I should see a "Saved" message'),
    ),
)  # fmt: skip

COUNTS = Topic(
    "Checks on counts",
    "A count is exact unless the step says `at least`, `at most`, `more than` or `fewer than`. Header rows are not counted.",
    (
        Phrase("(there {is}|{sees}) [{bound}] {number} {things} [<shown>] <anywhere>", _count, 'Verify there are 2 "Cancel" buttons'),
        Phrase("[{bound}] {number} {things} ({is} <shown>|{appears}|remain|remains) [(in|on) {where}]", _count, "Verify 3 results are shown"),
        Phrase("the (number|count) of {things} {is} [{bound}] {number}", _count, "Verify the number of rows is 4"),
        Phrase("{target} {has} [{bound}] {number} {things}", _count, "Verify the Orders table has 4 rows"),
    ),
)  # fmt: skip

CONTENT = Topic(
    "Checks on text, values and states",
    "Text matches whole words and numbers, whatever its case. `is` compares the whole value; `shows` and `contains` look within it. "
    "Each check is negated by `not`, `no longer` or `never`.",
    (
        Phrase("{value} {is} [the] (selected|chosen) [option|value] (in|for|from|as|under|on) {target}", _selected, 'Verify "Wales" is selected in Region'),
        Phrase("{target} {has} {value} selected", _selected, 'The Region dropdown should have "Wales" selected'),
        Phrase("the selected (option|value|item) (in|of|for) {target} {is} {value}", _selected, 'Verify the selected option in Region is "Wales"'),
        Phrase("<page> {shows} {target}", _page_shows, 'The page shows "Thank you"'),
        Phrase("({sees} [that]|there {is}) {target} [<shown>] <anywhere>", _page_shows, 'I should not see "Error"'),
        Phrase("{target} {is} (<shown>|open|opened|on <page>) <anywhere> [{where}]", _shown(), 'Verify "Desk lamp" is visible in the Basket section'),
        Phrase("{target} {is} (hidden|gone|absent|invisible|missing|closed|removed|dismissed) <anywhere> [{where}]", _shown(absent=True), "Verify the Save button is hidden"),
        Phrase("{target} {vanishes} <anywhere> [{where}]", _shown(absent=True), "Wait for the dialog to close"),
        Phrase("{target} {appears} <anywhere> [{where}]", _shown(), 'Wait until "Ready" appears'),
        Phrase("{target} {is} {state}", _state, "The Express checkbox should not be checked"),
        Phrase("{target} {has} [the] focus", lambda s: Action(Verb.CHECK_STATE, s.target(Want.ANY), mode="focused", negated=s.negated), "Verify the Email field has focus"),
        Phrase("{target} {is} (greater than|higher than|above|{bound}) {value}", _compared, "Verify the Total is at least 20"),
        Phrase("{target} {is} (titled|headed) {value}", _holds("contains"), 'Verify the dialog is titled "Edit job"'),
        Phrase("{target} {starts} with {value}", _holds("starts"), 'Verify the Reference starts with "SO-"'),
        Phrase("{target} {ends} with {value}", _holds("ends"), 'Verify the Reference ends with "7"'),
        Phrase("{target} {has} ([the|a] value [of]|exactly) {value}", _holds("equals"), 'Verify the Town field has the value "Leeds"'),
        Phrase("{target} {shows} {value}", _holds_element, 'Verify the row for "Bo" has a Delete button'),
        Phrase("{target} {shows} {value}", _holds("contains"), 'Verify the Status column for "Order 1" shows "Shipped"'),
        Phrase("[the (value|text) (of|in)] {target} ({equals}|{is} [set to|equal to|exactly|filled with]) {value}", _holds("equals"), 'Verify the Total is "$8.00"'),
        Phrase("{target} {is} {where}", _shown(), 'Verify "Figs" is in the Shopping list'),
    ),
)  # fmt: skip
