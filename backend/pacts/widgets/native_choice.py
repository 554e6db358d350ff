"""The browser's own dropdowns and lists."""

from __future__ import annotations

from pacts.domain.element import Control, Element, FieldState, Found, Grade, Option
from pacts.domain.plan import Manner
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Want
from pacts.widgets.context import Context, rejected, state_of

MOST_LISTED = 12


def recognises(field: Element) -> bool:
    return field.control is Control.SELECT


async def offering(context: Context, select: Element) -> Element:
    """One caption may stand before two dropdowns, as in "Status [is] [open]". The step means the one with its option."""
    action = context.action
    if not action.target or action.manner is Manner.POSITION:
        return select
    if any(option.grade for option in await context.page.reader.options(select, action.value)):
        return select
    _, top, _, height = select.box
    other = await context.finder.once(
        action.target,
        lambda each: each.tag == "select" and each.id != select.id and abs(each.box[1] - top) < height / 2,
    )
    is_next = (
        isinstance(other, Found) and other.reading.want is Want.OPTION and other.element.label in ("", select.label)
    )
    return other.element if isinstance(other, Found) and is_next else select


async def set_to(context: Context, select: Element, value: str, position: int | None = None) -> None:
    reader, page_input = context.page.reader, context.page.input
    await page_input.gate(select)
    options = await reader.options(select, value)
    if not any(option.grade >= Grade.DECORATED for option in options):
        await reader.settle("deep", context.deadline.patience)
        options = await reader.options(select, value)
    option = _the_option(select, options, value, position)
    # In a list that takes several, the first choice replaces what was there and later ones add to it.
    keeps = select.role == "listbox" and (select.id in context.entries.lists_chosen_in or context.action.negated)
    indexes = {other.index for other in options if other.selected and keeps}
    indexes = indexes - {option.index} if context.action.negated else indexes | {option.index}
    await page_input.choose(select, sorted(indexes))
    context.entries.lists_chosen_in.add(select.id)
    if state := await state_of(context, select):
        await _see_taken(context, select, option, options, state)


async def _see_taken(
    context: Context, select: Element, option: Option, options: list[Option], state: FieldState
) -> None:
    is_wanted = not context.action.negated

    def holds(now: FieldState) -> bool:
        return (option.label in now.value.split("\n")) == is_wanted

    if holds(state):
        return context.entries.add(context, select, option.label, state, holds)
    # A menu of commands goes back to its prompt once it has acted.
    is_at_prompt = any(other.blank and other.label == state.value for other in options)
    if not (is_at_prompt and await context.page.reader.had_effect(select)):
        raise rejected(select, option.label, state.value)
    return context.entries.forget()


def _the_option(select: Element, options: list[Option], value: str, position: int | None) -> Option:
    if position is None:
        top = max((option.grade for option in options), default=Grade.NONE)
        fitting = [option for option in options if option.grade == top and top]
        fitting = [option for option in fitting if option.label == value] or fitting
    else:
        real = [option for option in options if not option.blank]
        fitting = [real[position]] if -len(real) <= position < len(real) else []
    offered = ", ".join(f'"{option.label}"' for option in (fitting or options)[:MOST_LISTED])
    if not fitting:
        category = Category.OPTION_MISSING if position is None else Category.OUT_OF_RANGE
        what = f'"{value}"' if position is None else "option at that position"
        raise Stopped(
            Problem(
                category,
                f"The {select} has no {what}. It offers {offered}.",
                value,
                offered,
                elements=(select,),
                untouched=True,
            )
        )
    if len(fitting) > 1:
        raise Stopped(
            Problem(
                Category.AMBIGUOUS, f'More than one option of the {select} fits "{value}": {offered}.', gate="unique"
            )
        )
    if not fitting[0].enabled:
        raise Stopped(
            Problem(
                Category.DISABLED,
                f'The option "{fitting[0].label}" of the {select} is disabled.',
                gate="enabled",
                untouched=True,
            )
        )
    return fitting[0]
