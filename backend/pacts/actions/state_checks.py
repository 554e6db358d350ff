"""Checks on the state of one element, and on what is chosen in it. They never heal."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.element_checks import subject_of, value_is, with_its_chips
from pacts.actions.page_checks import verdict
from pacts.domain.checks import (
    Selected,
    State,
    StateIs,
)
from pacts.domain.element import Control, Element, Fit, Found
from pacts.domain.matching import contains, equals
from pacts.domain.plan import Verb
from pacts.domain.problem import Problem
from pacts.domain.target import Want
from pacts.page.labels import labels_of
from pacts.page.layers import has_a_list_open
from pacts.page.text import caption_text

_SETTINGS = "enabled disabled active inactive on off open closed required optional".split()
_SAYS_EMPTY = re.compile(r"(?:[^\n]* is )?empty\.?", re.I)


async def _as_value(context: ActionContext, check: StateIs) -> Held | Problem | None:
    """The reading as a value fits, and so decides, where the page shows a word or two under that name."""
    if not check.as_value or not check.as_value.target:
        return None
    found = await context.finder.once(check.as_value.target)
    if isinstance(found, Problem):
        return None
    element, first = found.element, found.element.value.partition("\n")[0]
    is_captioned = (
        element.control is Control.NONE and element.expanded is None and not equals(first, found.reading.name or "")
    )
    is_choice = element.control in (Control.SELECT, Control.COMBO) and first.lower() in _SETTINGS
    if not (is_choice or is_captioned) or not 0 < len(first.split()) <= 3:
        return None
    if check.state in (State.EXPANDED, State.CHECKED) and check.target and not is_choice:
        # What stands under a title that folds, or after a switch, is not its state.
        own = await context.finder.once(check.target)
        if isinstance(own, Found) and (own.element.expanded is not None or own.element.control is Control.CHECKBOX):
            return None
    return await value_is(replace(context, action=check.as_value), check.as_value)


def is_dropped_down(context: ActionContext, dropdown: Element) -> bool:
    """The browser draws the list of its own dropdown outside the page, from a click until a choice."""
    if dropdown.tag == "select":
        return any(
            act.verb in (Verb.CLICK, Verb.EXPAND) and act.name == dropdown.label for act in context.notes.acts[-1:]
        )
    return has_a_list_open(context.page.reader.as_found(dropdown))


def _is_starred(context: ActionContext, field: Element) -> bool:
    """A person knows a required field by the star at its label."""
    labels = labels_of(context.page.reader.as_found(field)) if field.control else []
    return any(caption_text(label).rstrip(": ").endswith("*") for label in labels if label.shown)


async def state_is(context: ActionContext, check: StateIs) -> Held | Problem:
    if (outcome := await _as_value(context, check)) is not None:
        return outcome
    found = await subject_of(context)
    if isinstance(found, Problem):
        return found
    element, asked = found.element, check.state
    if asked is State.CHECKED and element.control is Control.SELECT:
        element = replace(
            element, checked=any(equals(line, found.reading.name or "") for line in element.value.split("\n"))
        )
    if asked is State.EMPTY and not any(act.verb in (Verb.FILL, Verb.SELECT) for act in context.notes.acts):
        element = with_its_chips(context, element)  # after typing, it is the box that is meant to be empty again
    if asked is State.EXPANDED and element.expanded is None and found.reading.kind == "dropdown":
        element = replace(element, expanded=is_dropped_down(context, element))
    # "Dark mode is enabled" says that it is on, unless the step speaks of the checkbox itself.
    is_setting = element.control is Control.CHECKBOX and found.reading.kind != "checkbox"
    if asked is State.ENABLED and check.may_mean_on and element.role in ("button", "link"):
        if element.checked is None and not found.reading.kind:
            return failed(f"The {element} does not say whether it is on.", "on")
        is_setting = element.checked is not None
    state = {
        State.CHECKED: element.checked,
        State.ENABLED: element.enabled and (element.checked or not is_setting)
        if element.control or element.fit is Fit.ASKED or not element.enabled
        else None,
        State.EMPTY: not element.value.strip() or (not element.control and bool(_SAYS_EMPTY.fullmatch(element.value))),
        State.FOCUSED: element.focused,
        State.EXPANDED: element.expanded,
        State.READONLY: element.readonly or not element.enabled,
        State.REQUIRED: element.required or _is_starred(context, element),
    }[asked]
    if state is None:
        return failed(f"The {element} does not say whether it is {asked}.", asked.value)
    actual = element.value if asked is State.EMPTY and not state else asked.value if state else f"not {asked}"
    return verdict(context, bool(state), f"the {element}", f"be {asked}", actual)


async def selected(context: ActionContext, check: Selected) -> Held | Problem:
    found = await subject_of(context)
    if isinstance(found, Problem):
        return found
    element, wanted = found.element, check.value
    if found.reading.want is Want.OPTION and element.control is not Control.SELECT:
        if element.checked is None:
            return failed(f"The {element} does not say whether it is selected.", wanted)
        return verdict(
            context, element.checked, f"the {element}", "be selected", "selected" if element.checked else "not selected"
        )
    chosen = [
        part.strip(" ×✕▾▼")
        for line in element.value.split("\n")
        for part in (line, *([] if element.tag == "select" else line.split(", ")))
    ]
    holds = any(equals(part, wanted) for part in chosen) or (
        element.control is Control.NONE and contains(element.value, f": {wanted}")
    )
    return verdict(context, holds, f"the {element}", f'have "{wanted}" selected', element.value)
