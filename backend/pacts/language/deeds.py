"""A verb and its object that come down to one button: "Place order", "Delete the Atlas loan"."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import BASKETS, Reading, Target, Want, named
from pacts.language.accounting import is_indefinite, name_fault
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.slots import Slots
from pacts.language.vocabulary import (
    ATTRIBUTES,
    COMMON_NOUNS,
    ELEMENT_TYPES,
    KINDS,
    ORDINALS,
    RELATIONS,
    is_an_identifier,
    singular,
)

# What the buttons of a record say. The step then needs a button with that very word, in that record.
_ROW_VERBS = (
    "delete remove edit view approve reject archive unarchive restore cancel accept decline duplicate "
    "star unstar pin unpin favorite favourite ban suspend resolve retry connect disconnect refresh track resend play revoke renew "
    "restart rerun reopen redeploy activate deactivate reactivate block unblock lock unlock mute unmute unfollow unpublish "
    "refund void snooze clone shortlist promote demote freeze unfreeze"
).split()
_ALSO_OF_PROGRAMS = "start stop run execute deploy trigger sync".split()
# With a thing that is only called "the order", each of these is a task of many steps.
_TASK_VERBS = (
    "pay join leave reserve borrow assign unassign claim acknowledge silence escalate merge install uninstall publish preview "
    "like unlike bookmark flag pause resume save book"
).split() + _ALSO_OF_PROGRAMS
_WITH_A_PARTICLE = {"check in": "", "check out": "", "enrol in": "Enrol", "enroll in": "Enroll", "subscribe to": "Subscribe",
                    "unsubscribe from": "Unsubscribe", "reply to": "Reply"}  # fmt: skip
PARTICLE_VERBS = "|".join(_WITH_A_PARTICLE)
_COMMANDS = ("save", "apply", "publish", "send", "cancel")
# With its object, each is what a button says: "Place order".
_LABEL_VERBS = (
    "save",
    "submit",
    "publish",
    "post",
    "finish",
    "export",
    "place",
    "start",
    "begin",
    "pause",
    "resume",
    "send",
)
# So is each of these, but the verb alone may be another thing's button, so the label must be whole.
_WHOLE_LABEL_VERBS = {*_ROW_VERBS, "show", "hide", "reset", "print", "discard", "deploy", "calculate", "generate"} - {
    "edit",
    "accept",
    "decline",
}
BUTTON_VERBS = frozenset((*_WHOLE_LABEL_VERBS, *_TASK_VERBS, *_LABEL_VERBS))
# "Start the server" is done elsewhere, "Save the order number" is to remember it, and "Start date" is a caption.
_ON_NO_BUTTON = "app application server browser session number id value url code text title date time name".split()
_GENERIC_OBJECTS = ("it", "changes", "form", "dialog", "record", "settings", "edit", "message", "filter", "filters")
_CONFIRMED = (
    "order",
    "purchase",
    "booking",
    "reservation",
    "payment",
    "transfer",
)  # the rest are checked, or typed again
_KEPT_LISTS = ("wishlist", "wish list", "watchlist", "favorites", "favourites")  # each has a button, and is no field
_BY_POSITION = re.compile(r"\b(first|second|third|last|\d+\w\w|row)\b")
_BY_NAME = re.compile(
    r"(?:the )?(?:[a-z]+ (?:from |by |for )?)?(?:[A-Z][\w'’.-]*(?: [A-Z\d][\w'’.-]*)*|#?\d+)(?: (?!(?:and|to|in|from|again|too)\b)[a-z]+){0,2}"
)
_NAME = r"(?:[A-Z][\w.-]*(?: [A-Z\d][\w.-]*)*|#?\d+|[#@][\w-]+|[a-z]\w*[-_/.][\w/.-]*\w)"
_TOLD = re.compile(
    rf"(?:the )?(?:[a-z]+(?<!ing) )??{_NAME}(?:['’]s(?: [a-z]+){{1,2}}| [a-z]+(?<!ly)(?<!again))?(?: (?:by|on|about) (?:the )?{_NAME}(?: [a-z]+)?| about (?:the )?[a-z]+)?"
    rf"|the [a-z]+(?: [a-z]+)? (?:(?:to|with|from|by) {_NAME}|ending (?:in |with )?\d{{4}})|the \d\d?:\d\d [a-z]+(?: on {_NAME})?"
)
_ABOUT_OR_WHOSE = re.compile(
    r"the [a-z]+ about (?:the )?(?!it\b)\w+(?: \w+){0,2}|(?!user|admin|customer)[a-z]+['’]s [a-z]+"
)
_A_CHIP = re.compile(r"the ((?!first|last|second|third|other|new|same)[A-Za-z-]+(?<!ed)) (tag|chip)")
_NAME_AND_NOUN = re.compile(r"the ([A-Z]\S*(?: [A-Z\d]\S*)*) [a-z]+")


def for_record(slots: Slots, labels: list[str], record: str, whole: str) -> Action:
    """One of these buttons, in the record that the step names."""
    if is_indefinite(record.split()) or re.fullmatch(
        r"(?:\w+ )?(?:items|products)|(?:items|products) .+|items?|products?", record
    ):
        raise refusal(Reason.DESCRIPTION, slots.atoms.written(record))
    scope = slots.reader.scope("near", record)
    if told := _NAME_AND_NOUN.fullmatch(record):  # the noun says what it is, and need not be on the page
        alone = slots.reader.scope("near", told[1]).readings
        scope = replace(scope, readings=(*scope.readings, *(replace(each, guess=True) for each in alone)))
    readings = [
        Reading(name=slots.atoms.plain(whole), want=Want.CLICK, unlikely=record.startswith(("the ", "first ", "last ")))
    ]
    readings += [Reading(name=label, want=Want.CLICK, guess=at > 0).inside(scope) for at, label in enumerate(labels)]
    return Action(Verb.CLICK, Target(f"{labels[0]} for {scope.text}", tuple(readings)))


def add_to(slots: Slots) -> Action:
    place = re.sub(r"^(the|my|your) (shopping )?|^shopping ", "", slots["place"], flags=re.I)
    is_basket = place.lower() in BASKETS
    if KINDS.get(place.split()[-1]) in ("field", "textarea") and slots.verb == "add":
        return Action(Verb.FILL, slots.target(Want.FIELD, "place"), (slots.value("target"),), Manner.APPEND)
    if slots.verb == "put" and not is_basket:
        raise NoFitError
    if not is_basket and not (atoms_in(slots["target"]) and len(place.split()) <= 2):
        raise NoFitError
    places = [place, *(other for other in BASKETS if is_basket and other != place.lower())]
    labels = [f"Add to {slots.atoms.plain(name)}" for name in places] + (["Add"] if is_basket else [])
    is_no_name = slots.get("target") == "it" and slots["target"].lower() in ATTRIBUTES | {"colour", "color"}
    if is_no_name or slots["target"].lower() in ("it", "the item", "the product", "this item", "this product"):
        return Action(
            Verb.CLICK,
            Target(labels[0], tuple(Reading(name=label, want=Want.CLICK) for label in labels[:-1] or labels)),
        )
    action = for_record(slots, labels, slots["target"], f"Add {slots['target']} to {place}")
    if is_basket or place in _KEPT_LISTS or not is_atom(slots["target"]) or not action.target:
        return action
    return Action(Verb.SELECT, action.target.otherwise(slots.target(Want.CHOICE, "place")), (slots.value("target"),))


def on_record(slots: Slots) -> Action:
    verb = slots["word"].lower().replace("re-", "re")
    record = re.sub(rf" from (the |my )?(shopping )?({'|'.join(BASKETS)}|list)$", "", slots["target"])
    is_from_a_list = record != slots["target"]
    record = re.sub(rf"(?<={ATOM}) key$", "", record)  # after these verbs it is none of the keyboard's
    is_a_task = verb in _TASK_VERBS and _is_one_named_record(record, verb)
    if verb == "remove" and (chip := _A_CHIP.fullmatch(record)):  # a bare Remove beside it may be its row's
        labels = (f"Remove {chip[1]}", f"Remove {chip[2]} {chip[1]}", f"Remove {chip[1]} {chip[2]}")
        return Action(Verb.CLICK, Target(labels[0], tuple(Reading(name=each, want=Want.CLICK) for each in labels)))
    is_goods = is_from_a_list and _is_a_name_in_lower_case(record)
    if not is_a_task and not (verb in _ROW_VERBS and (_is_definite(record) or is_goods)):
        raise NoFitError
    # The verb is a noun in "Duplicate is NOT created".
    if record.startswith(("visible ", "shown ", "displayed ", "is ", "was ")) or record.endswith(" browser"):
        raise NoFitError
    if verb == "edit" and record.endswith(" value"):
        raise refusal(Reason.DESCRIPTION, slots.atoms.written(record))
    action = for_record(slots, [verb.title()], record, f"{verb} {record}")
    if action.target and is_from_a_list and not slots["target"].endswith("list"):
        in_basket = tuple(replace(each, in_basket=True) for each in action.target.readings)
        action = replace(action, target=replace(action.target, readings=in_basket))
    return _or_the_thing(action, slots, record) if verb in ("view", "book") else action


def move(slots: Slots) -> Action:
    way = slots["word"]
    if way not in ("up", "down") or not _is_definite(re.sub(r" (?:block|section|item|row)$", "", slots["target"])):
        raise NoFitError
    return for_record(slots, [f"Move {way}", way.title()], slots["target"], f"Move {slots['target']} {way}")


def with_a_particle(slots: Slots) -> Action:
    verb = " ".join(slots.clause.lower().split()[:2])
    if not _is_one_named_record(slots["target"], verb):
        raise NoFitError
    label = _WITH_A_PARTICLE[verb] or verb.capitalize()
    return for_record(slots, [label], slots["target"], f"{verb} {slots['target']}")


def mark(slots: Slots) -> Action:
    record, state = slots["target"], slots.atoms.plain(slots["word"])
    if record == "all":
        return Action(
            Verb.CLICK, named(f"Mark all as {state}", Want.CLICK).otherwise(named(f"Mark all {state}", Want.CLICK))
        )
    if not _is_definite(record):
        raise NoFitError
    action = for_record(slots, [f"Mark as {state}", f"Mark {state}"], record, f"Mark {record} as {state}")
    assert action.target
    radio = Reading(name=state, kind="radio", want=Want.CLICK, guess=True).inside(slots.reader.scope("near", record))
    return replace(action, target=action.target.otherwise(Target("", (radio,))))


def _is_definite(record: str) -> bool:
    record = re.sub(r"(?<=[a-z]) under [A-Z]\w*(?: [A-Z]\w*)*$", "", record)
    is_named = _BY_NAME.fullmatch(record) and KINDS.get(record.split()[-1]) in (None, "card")
    return bool(atoms_in(record) or _BY_POSITION.search(record) or is_named or _is_told_of(record))


def _is_a_name_in_lower_case(record: str) -> bool:
    """ "The desk lamp" names a thing in the cart. "The product" and "the same lamp" do not."""
    words = record.removeprefix("the ").split()
    says_which = not {*COMMON_NOUNS, *KINDS, *ORDINALS, "other", "last"} & set(map(singular, words))
    is_told_of = words[0].endswith(("ed", "est")) or words[-1].endswith("s") or name_fault(words, False)
    return record.startswith("the ") and record.islower() and len(words) <= 3 and says_which and not is_told_of


def _is_told_of(record: str) -> bool:
    is_named = any(
        not word.islower() or word[0] in "#@" or "/" in word or is_an_identifier(word) for word in record.split()
    )
    others = {*KINDS, "all", "and", "it"} - {"card", "message", "alert", "widget", "panel"}
    is_told = (_TOLD.fullmatch(record) and is_named) or _ABOUT_OR_WHOSE.fullmatch(record)
    return bool(is_told) and others.isdisjoint(record.lower().split())


def _is_one_named_record(record: str, verb: str) -> bool:
    if verb == "save":  # any other thing that is saved is the form's
        return bool(re.fullmatch(r"the (?:first|second|third|last) [a-z]+(?: (?:in|under) .+)?", record))
    if verb in _ALSO_OF_PROGRAMS:  # "Start Postgres" is done elsewhere
        is_counted = re.fullmatch(r"the (?:first|second|third|last) [a-z]+", record)
        return bool(is_counted or (re.match(r"the |\S+['’]s ", record) and _is_told_of(record)))
    if verb == "leave":  # a field is left too
        return bool(re.fullmatch(r"(?:the )?(?:#[\w-]+|[a-z]+-[a-z-]+|\S+(?= \w))(?: (?:channel|group|team))?", record))
    return bool(re.fullmatch(rf"(?:the )?(?:[a-z]+ )?{ATOM}(?: [a-z]+)?", record)) or _is_told_of(record)


def _or_the_thing(action: Action, slots: Slots, thing: str) -> Action:
    """To view a thing, one may also click the thing itself."""
    itself = tuple(replace(each, guess=True) for each in slots.reader.target(thing, Want.CLICK).readings if each.name)
    return replace(action, target=action.target and action.target.otherwise(Target(thing, itself)))


def bare_command(slots: Slots) -> Action:
    if slots["word"].lower() not in (*_COMMANDS, "continue", "confirm", "finish", "checkout", "next", "update"):
        raise NoFitError
    return Action(Verb.CLICK, named(slots["word"].title(), Want.CLICK))


def command(slots: Slots) -> Action:
    """The button for "Save the changes" is Save changes, or else Save."""
    verb, thing = slots["word"].title(), slots.get("name")
    whole = named(f"{verb} {thing}", Want.CLICK)
    if verb.lower() in _COMMANDS and thing.lower() in _GENERIC_OBJECTS:
        return Action(Verb.CLICK, replace(whole.otherwise(named(verb, Want.CLICK)), text=verb))
    is_run = verb in ("Run", "Execute") and thing in ("query", "search", "report", "SQL")
    is_of_a_player = verb in ("Play", "Pause", "Mute", "Unmute") and thing in ("video", "audio", "track")
    if is_run or is_of_a_player:
        return Action(Verb.CLICK, whole.otherwise(named(verb, Want.CLICK)))
    if verb.lower() in (*_LABEL_VERBS, "run", "execute") and thing == "it":
        return Action(Verb.CLICK, named(verb, Want.CLICK))
    if not _is_one_plain_thing(thing) and thing not in _CONFIRMED:
        raise NoFitError
    if verb.lower() in _WHOLE_LABEL_VERBS and _is_no_record(thing):
        if (
            verb in ("Remove", "Delete") and " " in thing and f" the {thing}" in slots.clause
        ):  # it may be a record's name
            button = Reading(name=verb, want=Want.CLICK, guess=True, unlikely=True)
            whole = whole.otherwise(Target("", (button.inside(slots.reader.scope("near", thing)),)))
        action = Action(Verb.CLICK, whole)
        return _or_the_thing(action, slots, thing) if verb == "View" else action
    if verb.lower() not in _LABEL_VERBS and not (verb == "Confirm" and thing in _CONFIRMED):
        raise NoFitError
    # "Start checkout" may be a button called Checkout. A bare Export may well give another format than "Export CSV".
    short = thing.title() if verb in ("Start", "Begin") else verb if thing.islower() else ""
    return Action(
        Verb.CLICK,
        whole.otherwise(Target(short, (Reading(name=short, want=Want.CLICK, guess=True),))) if short else whole,
    )


def _is_no_record(thing: str) -> bool:
    """ "Delete account" is a label. "Delete item" leaves open which one."""
    is_one_of_many = {*map(singular, thing.split())} & {*KINDS, *ELEMENT_TYPES, "it", "them", "all"}
    return thing.islower() and not (is_one_of_many or _BY_POSITION.search(thing))


def _is_one_plain_thing(thing: str) -> bool:
    words = thing.split()
    is_short = re.fullmatch(r"(?:[a-z]+ )?[a-z]+|[A-Z][A-Za-z]+", thing) and not thing.endswith(
        ("ing", "ly", "again", "form")
    )
    is_prose = is_indefinite(words) or name_fault(words, True) or name_fault(words, False) or RELATIONS.keys() & words
    return bool(is_short) and not is_prose and words[-1].lower() not in _ON_NO_BUTTON
