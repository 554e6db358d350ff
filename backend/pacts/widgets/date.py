"""Date fields: the browser's own, boxes that have a calendar, and buttons that open one."""

from __future__ import annotations

import re
from datetime import date

from pacts.domain import dates
from pacts.domain.element import Control, Element, FieldState
from pacts.domain.plan import Manner, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.fields import frame_of
from pacts.page.geometry import SLACK
from pacts.page.icons import icons_in
from pacts.page.layers import is_behind
from pacts.page.nodes import shell_of
from pacts.widgets import calendar, text
from pacts.widgets.context import Context, node_now, refuse_read_only, rejected, settle, state_of

_PATTERN = re.compile(r"(?:(?:dd?|mm?|yyyy)[-/.]){2}(?:dd?|mm?|yyyy)", re.I)
_PARTS = {"d": "%d", "m": "%m", "y": "%Y"}


def is_native(field: Element) -> bool:
    return field.control in (Control.DATE, Control.COLOR)


def recognises(field: Element, value: str) -> bool:
    has_year = re.search(r"\d{4}", value)  # spares most texts the parsing
    return bool(has_year and field.tag != "textarea" and dates.dates_in(dates.day_and_time(value)[0]))


def _shows(state: FieldState, value: str) -> bool:
    return text.says(value, state.value)


async def set_native(context: Context, field: Element, value: str) -> None:
    """Date, time and colour inputs."""
    try:
        given = dates.for_input(value, field.type) if value else ""
    except ValueError as error:
        raise Stopped(Problem(Category.SPEC, f"{error}.", suggestion="write it like 2031-03-14 or 14:30")) from None
    await refuse_read_only(context, field)
    await context.page.input.pick(field, given)
    if state := await state_of(context, field):
        if state.value.lower() != given.lower():
            raise rejected(field, value, state.value)
        context.entries.add(context, field, value, state, lambda now: now.value == state.value)


def _format_of(context: Context, field: Element) -> str:
    """How the field writes a date, by its hint or by a value that can be read only one way."""
    if found := _PATTERN.search(f"{context.page.reader.as_found(field).get('placeholder')} {field.label}"):
        return re.sub(r"\w+", lambda part: _PARTS[part[0][0].lower()], found[0])
    return dates.format_of(field.value)


def _day_meant(context: Context, field: Element, value: str) -> date:
    form = _format_of(context, field)
    is_day_first = form.index("%d") < form.index("%m") if "%m" in form else None
    if day := dates.date_in_order(value, is_day_first):
        return day
    try:
        return dates.one_date(value)
    except ValueError as error:
        raise Stopped(Problem(Category.SPEC, f"{error}.", suggestion="write it like 14 March 2031")) from None


def _as_the_field_writes(context: Context, field: Element, value: str) -> str:
    """A step that sets or selects a date names the day. One that types gives the very characters."""
    names_a_day = context.action.verb is Verb.SELECT or context.action.manner is Manner.SET
    days, form = dates.dates_in(value), _format_of(context, field)
    return days.pop().strftime(form) if names_a_day and form and len(days) == 1 else value


def _looks_like_a_picker(context: Context, field: Element) -> bool:
    """Its calendar may open only from an icon."""
    frame = shell_of(frame_of(context.page.reader.as_found(field)))
    icons = icons_in(frame.parent or frame)
    has_icon = any(icon.shown and icon.box.distance(frame.box) <= SLACK for icon in icons)
    return field.control is Control.COMBO or has_icon or bool(_format_of(context, field))


async def type_in(context: Context, field: Element, value: str) -> None:
    """Type it and leave the box. Where the widget does not take that, use its calendar."""
    typed = _as_the_field_writes(context, field, value)
    await refuse_read_only(context, field)
    # Some widgets take a date only as their calendar closes, and only a click opens it.
    await context.page.input.click(field)
    await settle(context, "light")
    if (node := await node_now(context, field)) and is_behind(node) and await pick(context, field, value):
        return
    state = await text.type_in(context, field, typed)
    await settle(context, "light")
    if state and (_looks_like_a_picker(context, field) or await calendar.months_of(context, field)):
        await text.leave(context, field)
        await calendar.close(context, field)
        state = await state_of(context, field)
        if state and not _shows(state, typed) and dates.dates_in(value):
            await context.page.input.click(field)
            if await pick(context, field, value):
                return
    if state and not _shows(state, typed):
        raise rejected(field, value, state.value)
    if state:
        context.entries.add(context, field, value, state, lambda now: _shows(now, typed))


async def pick(context: Context, field: Element, value: str) -> bool:
    """In the calendar that the field has just opened. False where it has opened none."""
    await settle(context, "deep")
    if not await calendar.months_of(context, field):
        return False
    day = _day_meant(context, field, value)
    await calendar.click_day(context, field, day)
    await calendar.confirm(context, field)
    await calendar.close(context, field)
    state = None
    async for _ in context.attempts():
        state = await state_of(context, field)
        if not state or _shows_day(state, day):
            break
    if state and not _shows_day(state, day):
        raise rejected(field, value, state.value)
    if state:
        context.entries.add(context, field, value, state, lambda now: _shows_day(now, day))
    return True


def _shows_day(state: FieldState, day: date) -> bool:
    written = (dates.day_and_time(line)[0] for line in state.value.split("\n"))
    return any(day in dates.dates_in(each) or dates.is_shortened(day, each) for each in written)
