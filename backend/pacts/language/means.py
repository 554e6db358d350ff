"""A deed and the control that does it: "Close the notice with the ✖". The step is the click."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Verb
from pacts.domain.target import Want
from pacts.language.accounting import has_a_verb
from pacts.language.quotes import ATOM, atoms_in
from pacts.language.refusals import NoFitError
from pacts.language.screen import ON_SCREEN
from pacts.language.slots import Slots
from pacts.language.vocabulary import KINDS, PICTURES, PURPOSE_VERBS, PURPOSE_VERBS_WITH_OBJECT

# The rest need a value or a direction, which one click does not give.
_DEEDS = (PURPOSE_VERBS | PURPOSE_VERBS_WITH_OBJECT | {"star", "pin", "stop", "pause", "duplicate", "logout"}) - set(
    "select choose find search upload download set change verify validate check test filter sort move put read enable disable turn mark".split()
)
_ON_ONE_OF_MANY = ("delete", "remove", "edit", "archive", "approve", "reject", "stop", "start", "pause", "rename")
_NEED_THEIR_WORDS = ("create", "send", "post", "submit", "make", "rename")  # in 'Send "Hello"', they have to be typed
_CROSS = r"[Xx×✕✖✗⨯]\ufe0f?|cross"
_PLACE = r" (?:in|on|at|under|below|above|beside|next to|near) .+"
_OF_ITS_ROW = re.compile(
    r" (?:at the (?:end|start|right|left) of|in|on) (?:its|the) (?:row|line)$| (?:next to|beside) it$"
)


def by_a_control(slots: Slots) -> Action:
    thing, control = slots.get("name"), slots.get("target")
    head = re.sub(_PLACE, "", control)
    thing = "" if slots.verb == "start" and re.fullmatch(r"an? new [a-z]+", thing) else thing
    if slots.verb not in _DEEDS or not _is_a_control(head, slots) or not _is_one_thing(thing):
        raise NoFitError
    if slots.verb in _NEED_THEIR_WORDS and atoms_in(thing):
        raise NoFitError
    is_cross = re.fullmatch(
        rf"(?:the|its) (?:little |small )?(?:(?:{_CROSS})(?: button| icon)?|button|icon)", slots.atoms.plain(head)
    )
    is_its_own = re.fullmatch(rf"(?: (?:in|at) (?:its|the) [a-z -]*corner| {ON_SCREEN})?", control[len(head) :])
    if (
        slots.verb in ("close", "dismiss")
        and is_cross
        and is_its_own
        and thing not in ("", "it")
        and not thing.endswith(" page")
    ):
        return Action(Verb.CLOSE, slots.reader.target(thing, Want.AREA))
    record = "".join(atoms_in(thing)) or "".join(re.findall(r"(?:[A-Z]\S* ?)+", thing)[:1]).strip()
    if titled := re.fullmatch(r"the ([A-Z][ -~]* [ -~]*) [a-z]+", thing):  # a title may have words in lower case
        record = slots.atoms.quoted(titled[1]) if re.search(r" [a-z]", titled[1]) else record
    is_a_row = re.search(r"\b(row|line|card|first|second|third|last)\b", thing)
    if is_a_row or (not record and len(thing.split()) > 2 and slots.verb in _ON_ONE_OF_MANY):
        record = thing
    control = _OF_ITS_ROW.sub("", control) if record else control
    # What is opened may be called as its control is, and then tells no record apart.
    if (
        record
        and control == head
        and (is_a_row or slots.verb not in ("open", "go", "navigate", "show") or control != slots["target"])
    ):
        control = f"{control} {'in' if is_a_row else 'for'} {record}"
    return Action(Verb.CLICK, slots.reader.target(re.sub(r"\bits ", "the ", control), Want.CLICK))


def _is_a_control(head: str, slots: Slots) -> bool:
    words = re.sub(rf" {ATOM}$", "", head).split()
    is_a_sign = re.search(rf" (?:{_CROSS}|[^\w\s]{{1,2}}|{PICTURES})$", slots.atoms.plain(head))
    return words[0] in ("the", "its") and bool(KINDS.get(words[-1]) in ("button", "link", "icon") or is_a_sign)


def _is_one_thing(thing: str) -> bool:
    says_more = re.search(r"\b(and|all|every|each|twice|times|as|into)\b|,|^(?:an?|\d+) ", thing)
    return (
        len(atoms_in(thing)) < 2
        and not says_more
        and not has_a_verb(re.sub(r"\b(whose|where) \S+ is ", "", thing).split())
    )
