"""Tick boxes, switches and radio buttons."""

from __future__ import annotations

from pacts.domain.element import Control, Element
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.collections import row_of
from pacts.page.roles import TICKS
from pacts.page.states import checked_of, is_partly_checked
from pacts.widgets.context import Context, click_part, node_now, rejected, settle, state_of

_YES = ("yes", "on", "true", "checked", "ticked", "enabled", "x", "selected")
_NO = ("no", "off", "false", "unchecked", "unticked", "disabled", "")


def recognises(field: Element) -> bool:
    return field.control in TICKS


def is_yes(box: Element, value: str) -> bool:
    if value.lower() not in _YES + _NO:
        raise Stopped(Problem(Category.SPEC, f'The {box} is on or off; it cannot be "{value}".'))
    return value.lower() in _YES


async def set_to(context: Context, box: Element, wanted: bool) -> None:
    node = context.page.reader.as_found(box)
    if box.control is Control.RADIO and box.checked and not wanted:
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {box} is cleared only by choosing another."))
    if is_partly_checked(node):
        # A click takes it to all or to none, as the page likes. From there a second one is sure.
        await context.page.input.click(box)
        await settle(context, "deep")
        if (now := await node_now(context, box)) and checked_of(now) != wanted:
            await click_part(context, now)
    elif box.checked != wanted:
        await context.page.input.click(box)
    await _see_set(context, box, wanted, is_watched=not (row := row_of(node)) or not row.collection.header)


async def _see_set(context: Context, box: Element, wanted: bool, is_watched: bool) -> None:
    """The ticks of a table's rows are a selection, which the page clears when it likes."""
    word = "on" if wanted else "off"
    async for _ in context.attempts():
        await settle(context, "light")
        # A box that is gone, as a finished task is from its list, has had its effect.
        if not (state := await state_of(context, box)):
            return
        # One that was marked as on by a class says nothing at all once it is off.
        if state.checked == wanted or (box.checked and state.checked is None and not wanted):
            # One box may rightly set others: "All", "None of these", the next radio button.
            await context.entries.forget_changed(context, lambda other: other.control is box.control)
            if is_watched:
                context.entries.add(context, box, word, state, lambda now: bool(now.checked) == wanted)
            return
    raise rejected(box, word, "off" if wanted else "on")
