"""Works the calendar that a date field opens."""

from __future__ import annotations

from collections.abc import Container
from datetime import date

from pacts.domain.element import Element
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.calendars import Month, months_in, months_since_year_one
from pacts.page.nodes import elements_in
from pacts.page.roles import is_command
from pacts.page.snapshot import Fact
from pacts.page.states import is_disabled
from pacts.page.text import text_of
from pacts.widgets.context import Context, click_part, node_now, settle

_CONFIRMING = ("ok", "apply", "done", "confirm", "select", "set")


async def months_of(context: Context, field: Element, known: Container[str] = ()) -> list[Month]:
    """Those that float over the page, have just come up or are `known`. A calendar that was there before is another field's."""
    if not (node := await node_now(context, field)):
        return []
    return [
        month
        for month in months_in(node.document.root)
        if month.grid.key in known
        or month.grid.has(Fact.APPEARED)
        or month.grid.closest(lambda at: at.has(Fact.FLOATING) and not at.holds(node))
    ]


def _stuck(field: Element, day: date) -> Stopped:
    summary = f"The calendar of the {field} could not be turned to {day:%B %Y}."
    return Stopped(Problem(Category.INPUT_REJECTED, summary, elements=(field,)))


async def click_day(context: Context, field: Element, day: date) -> None:
    month = await _turn_to(context, field, day)
    if day.day > len(month.days):
        raise _stuck(field, day)
    if is_disabled((cell := month.days[day.day - 1]).element):
        summary = f"The calendar of the {field} does not allow {day.day} {day:%B %Y}."
        raise Stopped(Problem(Category.DISABLED, summary, gate="enabled", elements=(field,)))
    await click_part(context, cell)
    await settle(context, "deep")


async def _turn_to(context: Context, field: Element, day: date) -> Month:
    """What an arrow does, a month or a year, is learnt by using it."""
    wanted, strides = months_since_year_one(day.year, day.month), dict[tuple[bool, int], int]()
    last: tuple[tuple[bool, int], int] | None = None
    known: set[str] = set()
    while (months := await months_of(context, field, known)) and (at := months[0].number) is not None:
        known.update(month.grid.key for month in months)
        if shown := next((month for month in months if month.number == wanted), None):
            return shown
        if last:
            strides[last[0]] = at - last[1]
        arrows = {
            (is_onward, place): arrow
            for is_onward, month in ((False, months[0]), (True, months[-1]))
            for place, arrow in enumerate(month.arrows(is_onward))
        }
        key = _best_arrow(list(arrows), strides, wanted - at)
        if key is None or context.deadline.expired:
            break
        await click_part(context, arrows[key])
        await settle(context, "deep")
        last = key, at
    raise _stuck(field, day)


def _best_arrow(
    arrows: list[tuple[bool, int]], strides: dict[tuple[bool, int], int], way: int
) -> tuple[bool, int] | None:
    """Each is known by its side and its place there, the likeliest month arrow first."""
    untried = [key for key in arrows if key not in strides and key[0] == (way > 0)]
    helpful = [key for key in arrows if key in strides and abs(way - strides[key]) < abs(way)]
    if untried and (not helpful or abs(way) >= 12):
        return untried[0]
    return min(helpful, key=lambda key: abs(way - strides[key]), default=None)


async def confirm(context: Context, field: Element) -> None:
    """A calendar that stays open with an OK of its own has not taken the day yet."""
    if not (months := await months_of(context, field)) or not (node := await node_now(context, field)):
        return
    panel = [at for at in months[0].grid.lineage if not at.holds(node)][-1]
    buttons = [each for each in elements_in(panel) if each.shown and is_command(each)]
    if button := next((each for each in buttons if text_of(each).lower() in _CONFIRMING), None):
        await click_part(context, button)
        await settle(context, "deep")


async def close(context: Context, field: Element) -> None:
    """It would lie over whatever comes next."""
    if await months_of(context, field):
        await context.page.input.finish_typing()
        await context.page.input.press("Escape")
        await settle(context, "deep")
