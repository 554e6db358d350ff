"""Phrases for choices, ticks and files."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Reading, Scope, Target, Want, named, unnamed
from pacts.language.accounting import describes
from pacts.language.deeds import for_record
from pacts.language.fields import by_example, either_way, with_options
from pacts.language.lists import NEXT_PAIR
from pacts.language.ordinals import leading_ordinal
from pacts.language.phrase import Build, Phrase, Rank, Topic
from pacts.language.quotes import ATOM, atoms_in
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.screen import ON_SCREEN
from pacts.language.slots import Slots
from pacts.language.templates import fits
from pacts.language.vocabulary import KINDS, singular

_NOTHING_TO_TICK = (
    "table",
    "page",
    "message",
    "dialog",
    "form",
    "footer",
    "header",
    "heading",
    "sidebar",
    "image",
    "link",
    "dropdown",
)
# "Select payment method" says what to choose among, and not which.
_NAMES_THE_CHOICE = re.compile(
    r"(?!(?:the )?(?:first|second|third|last) )(?:[a-z]+ )*(?:address|date|time|type|format|category|method|size|colou?r|quantity|country|language|status|role|file|(?:sort|filter) option|(?<= )filter|reason|priority|department|currency)(?: \(.*\))?|[a-z]+ \(\w+(?: ?/ ?\w+){2,}\)|(?:the )?(?:(?:source|destination|target) )?(?:product|item|title|project|client|member|user|room|request|action|content|portfolio)"
)
_A_FILE = re.compile(
    r"[^@]+\.(?:png|jpe?g|gif|svg|webp|pdf|txt|md|csv|tsv|json|xml|ya?ml|zip|docx?|xlsx?|epub|mp[34])", re.I
)
_FIELD_AND_OPTION = re.compile(
    rf"([A-Z][\w ]*?|[a-z]+ [\w ]+?|{ATOM}(?: [a-z]+)?|[a-z]+(?= ?: {ATOM})) ?: ([A-Z0-9].*|{ATOM})"
)
_COLOURS = (
    "red green blue orange yellow grey gray black white purple pink brown navy olive beige teal silver gold".split()
)
_CHOSEN_BY_A_BUTTON = re.compile(
    r"the (?:(?P<name>[A-Z]\w*(?: [A-Z]\w*)*) (?:plan|package|room|tier|fare)|(?P<time>\d\d?:\d\d) (?!slot)[a-z]+)"
)
_IS_A_SIDE_MENU = re.compile(r"(?:side ?bar|nav|navigation|(?:left|right|side) (?:menu|panel)|tree)$")
_CAPTION_AND_QUOTATION = re.compile(rf"([A-Z][a-z]+(?: [A-Z][a-z]+)?) ({ATOM})")
_VARIANT = re.compile(
    r"(?:the )?(size|colou?r|quantity|qty|country|language|status|role|priority|gender) ([A-Z\d]\S*(?: [A-Z]\S*)*|(?:(?<=colour )|(?<=color )|(?<=size )(?=small|medium|large))(?!option|picker|dropdown|swatch|filter|field|you)[a-z]+)"
)


def _select(slots: Slots) -> Action | list[Action]:
    counted = leading_ordinal(re.sub(r"^the ", "", slots["value"]).split())
    where = re.sub(r" (again|that (opens|appears))$|(?<!the) radio (buttons|group)$", "", slots["target"])
    if slot := re.fullmatch(r"the (\d\d?:\d\d(?: ?[AaPp][Mm])?) (?:time )?slot", slots["value"]):
        return Action(Verb.SELECT, slots.reader.target(f"{slots.atoms.quoted(slot[1])} for {where}", Want.OPTION))
    if re.fullmatch(r"the \d\d?(?:st|nd|rd|th)", slots["value"]) and where.endswith("calendar"):
        raise NoFitError  # it is a day to click, and no value
    is_a_thing = re.fullmatch(r"the [A-Z].* [a-z]+", slots["value"])
    if re.fullmatch(ON_SCREEN, f"on {where}") or (is_a_thing and _IS_A_SIDE_MENU.search(where)):
        raise NoFitError
    # With its capital, "Last week" is an option's own words.
    is_a_label = re.fullmatch(
        r"[A-Z][a-z]+ (?!option|suggestion|one|value|choice|result|link|button|tab|icon|checkbox)[a-z]+", slots["value"]
    )
    is_a_label = is_a_label if where.endswith("dropdown") or where.istitle() else None
    if slots.example or (is_a_label and not slots["value"].endswith((" item", " entry"))):
        counted = None
    if counted and counted[1][0] in ("option", "item", "entry", "suggestion", "one", "value", "choice", "result"):
        listed = slots.reader.target(f"{slots['value']} in {where}", Want.OPTION)
        return Action(
            Verb.SELECT,
            slots.reader.target(where, Want.CHOICE).otherwise(listed),
            (str(counted[0].index),),
            Manner.POSITION,
        )
    if slots.atoms.plain(slots["value"]).lower() in ("ok", "cancel", "yes", "no") and fits("<dialog>", where):
        return Action(Verb.CLICK, slots.reader.target(f"{slots['value']} in {where}", Want.CLICK))
    last = singular(slots["value"].split()[-1].lower())
    if (
        counted
        or re.search(r"\d (through|to|and) \d", slots["value"])
        or (last in KINDS and last != "option" and " " in slots["value"] and not (slots.example or is_a_label))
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
    chosen = [
        Action(Verb.SELECT, with_options(field, value, slots.reader.scope("near", where)), (value,)) for value in values
    ]
    if len(values) == 1 and _A_FILE.fullmatch(values[0]) and not is_open_list:  # a dropdown may offer files too
        return replace(chosen[0], parts=(Action(Verb.UPLOAD, slots.reader.target(where, Want.FILE), values),))
    if whole := re.fullmatch(r"\w+ ([A-Z][a-z]+ (?:for|on|from|in) [a-z]+)", slots.clause):  # "Ready for review"
        return replace(chosen[0], parts=(Action(Verb.SELECT, named(whole[1], Want.OPTION)),))
    return chosen


def _filter(slots: Slots) -> Action | list[Action]:
    if slots.target(Want.CHOICE).likeliest.kind != "dropdown":
        raise NoFitError
    return _select(slots)


def _select_of(slots: Slots) -> Action:
    is_bare = not atoms_in(slots["value"])
    if singular(slots["target"].split()[-1]) in KINDS or (is_bare and not slots["value"][0].isdigit()):
        raise NoFitError
    value, near = slots.value(), slots.reader.scope("near", slots["target"])
    return Action(Verb.SELECT, with_options(slots.target(Want.CHOICE), value, near), (value,))


def _select_alone(slots: Slots) -> list[Action]:
    if (
        KINDS.get(slots["target"].split()[-1].lower()) in ("button", "link", "icon")
        and "radio" not in slots["target"].lower()
    ):
        return [Action(Verb.CLICK, target) for target in slots.targets(Want.CLICK)]
    if re.match(r"(?:the )?(?:three|3)[ -]dots?\b", slots["target"]):
        return [Action(Verb.CLICK, slots.target(Want.CLICK))]
    if not slots.example and _NAMES_THE_CHOICE.fullmatch(slots["target"]):
        raise refusal(Reason.DESCRIPTION, slots["target"])
    kinds = {target.likeliest.kind for target in slots.targets(Want.TOGGLE)} if not slots.example else set()
    if kinds == {"checkbox"}:
        return [Action(Verb.CHECK, _or_in_row(target)) for target in slots.targets(Want.TOGGLE)]
    return [Action(Verb.SELECT, _or_its_button(slots, target)) for target in slots.targets(Want.OPTION)]


def _or_its_button(slots: Slots, target: Target) -> Target:
    """A plan or a flight is chosen by the button on it that says so."""
    if not (found := _CHOSEN_BY_A_BUTTON.fullmatch(slots["target"])):
        return target
    name, noun = found["name"] or found["time"], found[0].split()[-1]
    places = [("in", f"the row for {name}")] if found["time"] else [("near", name), ("in", f"the {name} column")]
    scopes = [slots.reader.scope(*place) for place in places]
    labels = [f"{verb}{rest}" for verb in ("Select", "Choose") for rest in ("", f" {noun}")]
    buttons = [Reading(name=name, kind="button", want=Want.OPTION, guess=True) for name in labels]
    return target.otherwise(Target("", tuple(button.inside(scope) for scope in scopes for button in buttons)))


def _select_pairs(slots: Slots) -> list[Action]:
    pairs = NEXT_PAIR.split(slots["target"])
    if all(map(_VARIANT.fullmatch, variants := re.split(r",? and |, ", slots["target"]))):
        pairs = variants
    elif len(pairs) == 1:
        return _select_pair(slots)
    elif not all(map(_FIELD_AND_OPTION.fullmatch, pairs)):
        raise NoFitError
    return [action for pair in pairs for action in _select_pair(Slots({"target": pair}, slots.atoms))]


def _select_pair(slots: Slots) -> list[Action]:
    """ "Select Team: Finance" names a field, unless the page has an option of that very name."""
    if shade := re.fullmatch(rf"the ({'|'.join(_COLOURS)}|small|medium|large) (colou?r|size)", slots["target"]):
        slots = Slots({"target": f"{shade[2]} {shade[1]}"}, slots.atoms)
    pair = _FIELD_AND_OPTION.fullmatch(slots["target"])
    pair = pair or _VARIANT.fullmatch(slots["target"]) or _CAPTION_AND_QUOTATION.fullmatch(slots["target"])
    if not pair or KINDS.get(pair[1].lower()) in ("option", "radio", "checkbox", "tab", "button", "row"):
        return _select_alone(slots)
    if describes(pair[2].split()) and pair[2][0].isdigit():
        raise refusal(Reason.DESCRIPTION, pair[2])
    value = slots.atoms.plain(pair[2])
    field = with_options(slots.reader.target(pair[1], Want.CHOICE), value, slots.reader.scope("near", pair[1]))
    return [
        Action(
            Verb.SELECT,
            field,
            (value,),
            parts=() if atoms_in(pair[0]) and ":" in pair[0] else tuple(_select_alone(slots)),
        )
    ]


def _deselect(slots: Slots) -> Action:
    if KINDS.get(slots["value"].split()[-1]) == "checkbox":
        raise NoFitError
    return Action(Verb.SELECT, slots.target(Want.CHOICE), (slots.value(),), negated=True)


def ticking(verb: Verb) -> Build:
    def build(slots: Slots) -> list[Action]:
        if re.match(r"(that|if|whether|for) ", slots["target"], re.I):
            raise NoFitError
        targets = slots.targets(Want.TOGGLE)
        untickable = _NOTHING_TO_TICK + (("menu", "navigation", "toolbar") if slots.verb == "check" else ())
        is_a_label = slots.verb in ("toggle", "turn", "switch", "flip") and slots["target"][0].isupper()
        is_a_box = slots["target"].endswith("box")
        if all(target.likeliest.kind in untickable for target in targets) and not (is_a_box or is_a_label):
            raise NoFitError
        is_in_a_place = re.search(r" (above|below|under|beside|next to|in) the (?:\S+ )+box$", slots["target"])
        if re.fullmatch(r"(the )?box .*|.* box", slots["target"]) and (not is_in_a_place or " box " in slots["target"]):
            targets = [
                slots.reader.target(
                    re.sub(r"(?<!check )(?<!tick )\bbox\b", "checkbox", slots["target"], count=1), Want.TOGGLE
                )
            ]
        if does := re.fullmatch(r"the (?:check|tick)?box to ([a-z ]+)", slots["target"]):  # its label says what it does
            labels = (Reading(name=name, kind="checkbox", want=Want.TOGGLE) for name in (does[1], f"I {does[1]}"))
            labelled = Target(targets[0].text, tuple(labels))
            # The only box is not thereby the one for the terms.
            its_object = does[1].partition(" the ")[2]
            rest = named(its_object, Want.TOGGLE, "checkbox") if its_object else targets[0]
            targets = [labelled.otherwise(rest)]
        return [Action(verb, _or_in_row(target)) for target in targets]

    return build


def _agree(slots: Slots) -> Action:
    if not re.fullmatch(
        r"terms(?: (?:and|&) conditions| of (?:use|service))?|privacy policy|\w+ rules", slots["name"], re.I
    ):
        raise NoFitError
    names = dict.fromkeys((slots["name"], re.sub(r"(?i)(?<=^terms) .*", "", slots["name"])))
    readings = (Reading(name=name, kind="checkbox", want=Want.TOGGLE) for name in names)
    box = Action(Verb.CHECK, Target(f"{slots['name']} checkbox", tuple(readings)))
    if slots.verb != "accept":
        return box
    return replace(box, parts=(for_record(slots, ["Accept"], slots["name"], f"Accept {slots['name']}"),))


def _or_in_row(target: Target) -> Target:
    """`Check "Milk"` also means the unlabelled box in that row."""
    rows = tuple(
        replace(reading, kind="row", want=Want.AREA)
        for reading in target.readings
        if reading.name and reading.kind in (None, "row")
    )
    box = Reading(
        kind="checkbox", want=Want.TOGGLE, guess=True, unlikely=True, scopes=(Scope("in", target.text, rows),)
    )
    return _or_crosswise(target).otherwise(Target(target.text, (box,))) if rows else target


def _or_crosswise(target: Target) -> Target:
    """In a grid of boxes, "Edit pages for Authors" may name the row first and the column second."""
    reading = next((each for each in target.readings if each.name and len(each.scopes) == 1 and not each.kind), None)
    if not reading or reading.scopes[0].relation != "near":
        return target
    row = Scope("in", reading.name or "", (Reading(name=reading.name, kind="row", want=Want.AREA),))
    column = Scope(
        "in", reading.scopes[0].text, (Reading(name=reading.scopes[0].text.strip('"'), kind="column", want=Want.AREA),)
    )
    box = Reading(kind="checkbox", want=Want.TOGGLE, guess=True, unlikely=True, scopes=(column, row))
    return target.otherwise(Target(target.text, (box,)))


def _upload(slots: Slots) -> Action:
    anywhere = unnamed("the file field", Want.FILE)
    if slots.example and slots.atoms.plain(slots.example).startswith("."):  # a type of file, and no file
        raise refusal(Reason.DESCRIPTION, slots["value"])
    if "target" not in slots:
        if not slots.example and not atoms_in(slots["value"]) and not re.fullmatch(r"\S+\.\w+", slots["value"]):
            raise refusal(Reason.DESCRIPTION, slots["value"])
        return Action(Verb.UPLOAD, anywhere, slots.values())
    target = slots.target(Want.FILE)
    is_generic = re.fullmatch(
        r"(the )?((file|upload|drop) ?)+(field|input|box|area|zone|picker|button|chooser)?", slots["target"], re.I
    )
    return Action(Verb.UPLOAD, target.otherwise(anywhere) if is_generic else target, slots.values())


def _upload_named(slots: Slots) -> Action:
    if "." not in slots.atoms.plain(slots["value"]):
        raise NoFitError
    return _upload(slots)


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
        Phrase(
            "<pick> [the] file {value} (in|for|as|with|using|via) {target}",
            _upload,
            'Choose the file "cv.pdf" for Resume',
        ),
        Phrase("(upload|attach|<pick> [the] file) {value}", _upload, 'Attach "cv.pdf"', Rank.LOOSE),
        Phrase(
            "<pick> {value} (in|from) the file (picker|chooser|dialog)",
            _upload_named,
            'Choose "cv.pdf" in the file picker',
        ),
        Phrase(
            "<pick> (a|an|the) {word} (named|called) {value} to upload [for the {name}]",
            _upload_named,
            'Choose a file named "cv.pdf" to upload',
        ),
        Phrase("<pick> [the] ({value} file|{word} file {value})", _upload_named, 'Choose the "cv.pdf" file'),
        Phrase("<pick> (a|an) {word} (file|script|document) {value}", _upload_named, 'Choose a large file "cv.pdf"'),
        Phrase("fill [in] {target} with the file {value}", _upload_named, 'Fill in Resume with the file "cv.pdf"'),
        Phrase("[additionally] <pick> {value} from {target}", _select, 'Select "Wales" from the Region dropdown'),
        Phrase("<pick> {value} (in|for|under|on) {target}", _select, "Choose Wales for Region", Rank.LOOSE),
        Phrase(
            "filter [the (list|table|results)] by {value} (using|with|in) {target}",
            _filter,
            'Filter by "Late" using the Status dropdown',
        ),
        Phrase("<pick> [the] option {value} of {target}", _select, 'Select the option "Wales" of Region', Rank.LOOSE),
        Phrase("<pick> (a|an|the) {target} of {value}", _select_of, 'Select a Region of "Wales"', Rank.LOOSE),
        Phrase(
            "<pick> {left} as {right} [from [the] (dropdown|drop-down|drop down|list)]",
            either_way(Verb.SELECT, Want.CHOICE),
            "Select Region as Wales",
            Rank.LOOSE,
        ),
        Phrase("<pick> {target}", by_example(Verb.SELECT, Want.CHOICE), 'Select a Region (e.g. "Wales")', Rank.LOOSE),
        Phrase("(deselect|unselect) {value} (from|in) {target}", _deselect, 'Deselect "Meals" from Labels'),
        Phrase("<pick> {target}", _select_pairs, 'Choose the "Own card" radio button', Rank.ANYTHING),
        Phrase(
            "(uncheck|untick|un-check|un-tick|deselect|de-select|unselect|un-select|unmark|disable|turn off|switch off|toggle off|remove the (tick|check|check mark|checkmark) from) {target}",
            ticking(Verb.UNCHECK),
            'Uncheck "Send offers"',
        ),
        Phrase(
            "(leave|keep) {target} (unchecked|unticked|unselected|off)",
            ticking(Verb.UNCHECK),
            "Leave Gift wrap unchecked",
        ),
        Phrase(
            "(do not|don't|dont) (check|tick|select|enable) {target}", ticking(Verb.UNCHECK), "Do not tick Gift wrap"
        ),
        Phrase("(leave|keep) {target} (checked|ticked|selected)", ticking(Verb.CHECK), "Leave Remember me checked"),
        Phrase(
            "mark {target} (checkbox [as (checked|ticked)]|as (checked|ticked))",
            ticking(Verb.CHECK),
            'Mark the "Is active" checkbox',
        ),
        Phrase(
            "(turn|switch|toggle|flip) {target} [back] ([to] off|to false)", ticking(Verb.UNCHECK), "Turn Dark mode off"
        ),
        Phrase(
            "(check off|tick off|check|tick|(check|tick) on|enable|(turn|switch) [back] on|toggle on|put a (tick|check|checkmark) (in|on)|mark the (checkbox|radio [button]) [labelled|labeled|for]) {target}",
            ticking(Verb.CHECK),
            "Tick the Urgent checkbox",
        ),
        Phrase(
            "(turn|switch|toggle|flip) {target} [back] ([to] on|to true)", ticking(Verb.CHECK), "Switch Dark mode on"
        ),
        Phrase(
            "([(tick|check) the (checkbox|box) to] agree to|accept) [the] {name}",
            _agree,
            "Agree to the terms and conditions",
        ),
        Phrase("(toggle|flip) {target}", ticking(Verb.TOGGLE), "Toggle Dark mode", Rank.ANYTHING),
    ),
)
