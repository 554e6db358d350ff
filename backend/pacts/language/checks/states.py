"""Checks on the state that a thing is in: ticked, disabled, open, empty."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.checks import Bound, Check, ElementShown, State, StateIs, ValueIs
from pacts.domain.target import Want
from pacts.language.checks import elements, presence, subjects
from pacts.language.checks.predicates import STATES
from pacts.language.checks.subjects import Quantity, kind_of
from pacts.language.checks.wording import Wording
from pacts.language.quotes import is_atom
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.vocabulary import (
    KINDS,
    ORDINAL_FILTERS,
    singular,
)

_WANTS = {
    State.EMPTY: Want.VALUE,
    State.EXPANDED: Want.EXPANDER,
    State.READONLY: Want.FIELD,
    State.REQUIRED: Want.FIELD,
}
_OPPOSITES = {"checked": "unchecked", "unchecked": "checked", "enabled": "disabled", "disabled": "enabled"}
_ALSO_VALUES = "active inactive enabled disabled on off open closed required optional".split()


def is_one_that_folds(subject: str) -> bool:
    """A dropdown that has a name is on the page whether or not it is open."""
    return bool(re.fullmatch(r"(?:[Tt]he )?(?![Tt]he |[Aa]n? )\S.* drop-?down", subject))


def is_a_tab_of_the_page(subject: str) -> bool:
    """One of the page's own, whose label is there whichever is open."""
    return kind_of(subject) == "tab" and not re.search(r"(?i)\b(new|browser|another|separate)\b", subject)


def as_open_or_closed(checks: list[Check], word: str) -> list[Check]:
    def marked(check: ElementShown) -> ElementShown:
        return replace(check, is_of_opening=True, has_closed=check.negated and word.startswith("clos"))

    return [marked(each) if isinstance(each, ElementShown) else each for each in checks]


def in_state(wording: Wording, subject: str, said: str, negated: bool) -> list[Check]:
    said = said.lower() if said in ("ON", "OFF") else said
    if said not in STATES:
        raise NoFitError
    if each := re.fullmatch(r"(?:(all|every)(?: of)?(?: the)?|none of the|no) (.+)", wording.lowered(subject)):
        return _each_is(wording, each[2], said, is_none=not each[1], negated=negated)
    members, are_apart = subjects.members_of(re.sub("^Both ", "both ", subject))
    parts = [check for member in members for check in in_state(wording, member, said, negated)]
    if parts and (are_apart or "," in subject):
        if " or " in subject:
            raise refusal(Reason.AMBIGUOUS, "or")
        return parts
    return [replace(check, parts=tuple(parts)) for check in _state(wording, subject, said, negated)]


def _state(wording: Wording, subject: str, said: str, negated: bool) -> list[Check]:
    (state, holds), kind = STATES[said], kind_of(subject)
    if is_a_tab_of_the_page(subject) and said in ("open", "opened") and not negated:
        return _state(wording, subject, "selected", False)
    if (
        said in ("open", "opened", "closed")
        and not is_one_that_folds(subject)
        and (kind or is_atom(subject) or subjects.message_in(wording.lowered(subject)))
    ):
        return as_open_or_closed(presence.shown(wording, subject, negated == holds), said)
    if state is State.EMPTY and kind in ("table", "list"):
        return [
            elements.count(
                wording,
                Quantity(Bound.EXACTLY, 0, f"items in {wording.lowered(subject)}"),
                negated == holds,
            )
        ]
    if said in ("reset", "filled", "populated", "cleared") and kind not in ("field", "textarea", "dropdown"):
        raise NoFitError
    are_several = subjects.is_plural(head := subjects.head_of(subject)) and singular(head) in KINDS
    # "Email alerts" is the name of one setting.
    if are_several and head not in KINDS and not (state is State.CHECKED and KINDS[singular(head)] == "message"):
        raise refusal(Reason.EVERY, wording.atoms.written(subject))
    is_pressed = said == "highlighted" and kind == "button" and not negated
    if said in ("active", "highlighted") and kind in ("button", "submit", "field") and not is_pressed:
        state = State.FOCUSED if kind == "field" else State.ENABLED
        if said == "highlighted":
            raise refusal(Reason.LOOK, said)
    target = wording.reader.target(subject, Want.OPTION if state is State.CHECKED else _WANTS.get(state, Want.ANY))
    if state is State.CHECKED:
        target = wording.reader.target(subject, Want.TOGGLE).otherwise(target)
    if state is State.EXPANDED and is_one_that_folds(subject):
        target = target.otherwise(wording.reader.target(subject, Want.ANY))
    is_either = said in _ALSO_VALUES and not kind
    as_value = ValueIs(wording.reader.target(subject, Want.VALUE), (said,), negated=negated) if is_either else None
    is_a_setting = said == "active" or subject.endswith((" mode", " filter", " view"))
    return [StateIs(target, negated=negated == holds, state=state, as_value=as_value, may_mean_on=is_a_setting)]


def _each_is(wording: Wording, things: str, said: str, is_none: bool, negated: bool) -> list[Check]:
    """All are checked if there are some, and none is unchecked."""
    state = ORDINAL_FILTERS.get(said)
    if state not in _OPPOSITES or negated:
        raise refusal(Reason.EVERY, wording.atoms.written(things))
    things = re.sub(r"(?<!check )\bboxes\b", "checkboxes", things) if "checked" in state else things
    some = subjects.quantity_in(things) or Quantity(Bound.AT_LEAST, 1, things)
    unwanted = f"{state if is_none else _OPPOSITES[state]} {some.things}"
    quantities = (some, Quantity(Bound.EXACTLY, 0, unwanted))
    return [elements.count(wording, quantity, False) for quantity in quantities]
