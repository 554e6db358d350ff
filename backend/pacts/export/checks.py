"""A check as a call to the exported helpers, which judge as a run does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pacts.domain.checks import (
    Bound,
    Check,
    Comparison,
    CountIs,
    Downloaded,
    DownloadHolds,
    ElementShown,
    MessageShown,
    Selected,
    State,
    StateIs,
    TextShown,
    TitleIs,
    Tone,
    UrlIs,
    ValueIs,
)
from pacts.domain.plan import Action, Verb
from pacts.domain.target import PAGE_SHADE, SIGNED_IN, Reading, Target, Want
from pacts.export.code import UnexportableError, call, literal
from pacts.export.locating import FIELDS, Text, all_in, kind_of, locator, many, reading_of, role_of, searched

_STATES = (State.CHECKED, State.ENABLED, State.EMPTY, State.FOCUSED)
_OPPOSITES = {
    Bound.MORE_THAN: Bound.AT_MOST,
    Bound.AT_LEAST: Bound.FEWER_THAN,
    Bound.FEWER_THAN: Bound.AT_LEAST,
    Bound.AT_MOST: Bound.MORE_THAN,
}
_NO_SUCH_CHECK = "Playwright has no check of this kind"
_NEEDS_PACTS = "it depends on how PACTS reads the page"


def statement(action: Action, text: Text) -> str:
    if type(action) not in _WRITERS or (
        isinstance(action, Check) and (action.page or action.presumes or action.alternatives)
    ):
        raise UnexportableError(_NO_SUCH_CHECK)
    if action.target and action.target.likeliest.name in (PAGE_SHADE, SIGNED_IN):
        raise UnexportableError(_NEEDS_PACTS)
    if isinstance(action, ElementShown | CountIs) and action.is_described and action.is_absence:
        raise UnexportableError("only a run can tell whether the thing would have been recognised")
    return _WRITERS[type(action)](action, text)


def condition(action: Action, text: Text) -> str:
    """An expression for one check of an "If"."""
    if isinstance(action, Check) and action.alternatives:
        raise UnexportableError(_NO_SUCH_CHECK)
    if action.verb is Verb.CHECK_VISIBLE and action.target and not action.parts:
        sought = _sought(action, text)
    elif action.verb in (Verb.CHECK_TEXT, Verb.CHECK_MESSAGE) and action.values and not action.parts:
        sought = [_place(action, text), '"text"', text(action.value)]
    else:
        raise UnexportableError(_NEEDS_PACTS)
    return ("not " if action.negated else "") + call("shows", *sought)


def _holds(action: Action) -> bool | None:
    """The `holds` option, which is left out where it is true."""
    return False if action.negated else None


def _reading(action: Action) -> Reading:
    if not action.target:
        raise UnexportableError(_NO_SUCH_CHECK)
    return reading_of(action.target)


def _place(action: Action, text: Text) -> str:
    """Where a text is looked for."""
    if not action.target:
        return "page"
    reading = _reading(action)
    if reading.want is Want.SURROUNDINGS:
        if reading.kind in FIELDS:
            raise UnexportableError("what lies around a field is a matter of layout")
        reading = replace(reading, want=Want.AREA)
    return locator(reading, None, text)


def _text(action: TextShown, text: Text) -> str:
    if not action.values or action.is_reported:
        raise UnexportableError(_NEEDS_PACTS)
    if action.negated:
        return call("expect_no_text", _place(action, text), text(action.value), eventually=action.eventually or None)
    return call("expect_text", _place(action, text), text(action.value), literally=action.is_literal or None)


def _message(action: MessageShown, text: Text) -> str:
    if not action.values:
        raise UnexportableError(_NEEDS_PACTS)
    if action.negated:
        return call("expect_no_message", "page", text(action.value), eventually=action.eventually or None)
    return call("expect_message", "page", text(action.value), or_text=action.tone is Tone.ANY or None)


def _sought(action: Action, text: Text) -> list[str]:
    """The place, kind and name of what must not be there, or decides a condition."""
    reading = _reading(action)
    kind, name = "text" if action.values else kind_of(reading) or "text", action.value or reading.name
    if reading.ordinal or reading.selector:
        raise UnexportableError(_NEEDS_PACTS)
    if kind in FIELDS and name:
        kind = "field"
    elif kind in ("row", "item"):
        kind = "row"
    elif role := role_of(kind):
        kind = role
    elif (kind, bool(name)) not in (("text", True), ("dialog", False)):
        raise UnexportableError(f"no role or label says what counts as {reading.noun or name or kind!r} on the page")
    return [searched(reading, text), literal(kind), *([text(name)] if name else [])]


def _visible(action: ElementShown, text: Text) -> str:
    if action.as_count:
        return statement(action.as_count, text)
    if action.may_be_prose:
        raise UnexportableError(_NEEDS_PACTS)
    reading = _reading(action)
    if action.negated and reading.selector and not reading.ordinal:
        return call("expect_count", all_in(reading, searched(reading, text), text), '"=="', "0")
    if action.negated:
        return call("expect_no", *_sought(action, text))
    is_text = reading.name and kind_of(reading) in ("", "text") and not reading.ordinal
    if action.values or is_text:
        return call("expect_text", searched(reading, text), text(action.value or reading.name or ""))
    return call("expect_shown", locator(reading, None, text) if reading.ordinal else many(reading, text))


def _count(action: CountIs, text: Text) -> str:
    if not action.value.isdecimal():
        raise UnexportableError("its count is a variable")
    reading, count = _reading(action), int(action.value)
    if action.negated and action.bound not in _OPPOSITES:
        raise UnexportableError(_NO_SUCH_CHECK)
    comparison, place = (_OPPOSITES[action.bound] if action.negated else action.bound).value, searched(reading, text)
    is_none = (comparison, count) in (("==", 0), ("<=", 0), ("<", 1))
    if is_none and not reading.ordinal and not reading.selector:
        return call("expect_no", *_sought(replace(action, values=()), text))
    is_near = bool(reading.scopes) and reading.scopes[0].relation == "near" and "<" not in comparison
    things = many(reading, text) if is_near else all_in(reading, place, text)
    rows_of = place if kind_of(reading) in ("row", "item") and not reading.selector else None
    return call("expect_count", things, literal(comparison), str(count), rows_of=rows_of)


def _state(action: StateIs, text: Text) -> str:
    reading = _reading(action)
    if action.state not in _STATES:
        raise UnexportableError(_NO_SUCH_CHECK)
    if action.state is State.ENABLED and reading.kind in (None, "switch"):
        raise UnexportableError('"enabled" may mean usable or turned on: name the kind of control')
    return call("expect_state", locator(reading, None, text), literal(action.state.value), holds=_holds(action))


def field_reading(target: Target) -> Reading | None:
    """The likeliest reading that names a field, and not one of its options."""
    fields = tuple(each for each in target.readings if each.want is not Want.OPTION)
    return reading_of(replace(target, readings=fields)) if fields else None


def _selected(action: Action, text: Text) -> str:
    if action.target and (field := field_reading(action.target)):
        return call("expect_selected", locator(field, None, text), text(action.value), holds=_holds(action))
    return call("expect_state", locator(_reading(action), None, text), '"checked"', holds=_holds(action))


def caption_of(reading: Reading, text: Text) -> str | None:
    """The words that may stand before a value in its own element, as in "Total: $10"."""
    return text(reading.name) if reading.name and reading.kind in (None, "text") else None


def _value(action: ValueIs, text: Text) -> str:
    reading, comparison = action.target and field_reading(action.target), action.comparison
    if isinstance(comparison, Bound) or not reading:
        raise UnexportableError(_NO_SUCH_CHECK)
    element, wanted = locator(reading, None, text), text(action.value)
    if reading.kind == "list" and comparison is Comparison.CONTAINS:  # a list box shows its options, chosen or not
        return call("expect_no_text" if action.negated else "expect_text", element, wanted)
    caption = caption_of(reading, text)
    return call(
        "expect_value",
        element,
        literal(comparison.value),
        wanted,
        holds=_holds(action),
        caption=caption,
        literally=(action.is_literal and not action.negated) or None,
    )


def _address(action: UrlIs | TitleIs, text: Text) -> str:
    helper = "expect_url" if action.verb is Verb.CHECK_URL else "expect_title"
    return call(helper, "page", literal(action.comparison.value), text(action.value), holds=_holds(action))


def _download(action: Downloaded | DownloadHolds, text: Text) -> str:
    if isinstance(action, DownloadHolds):
        raise UnexportableError("it depends on how PACTS reads the file")
    return call("expect_download", "page", *map(text, action.values), holds=_holds(action))


_WRITERS: dict[type[Action], Callable[[Any, Text], str]] = {
    TextShown: _text,
    MessageShown: _message,
    ElementShown: _visible,
    CountIs: _count,
    StateIs: _state,
    Selected: _selected,
    ValueIs: _value,
    UrlIs: _address,
    TitleIs: _address,
    Downloaded: _download,
    DownloadHolds: _download,
}
