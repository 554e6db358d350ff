"""Dropdowns, lists, autocompletes, tick boxes and switches."""

from __future__ import annotations

from collections.abc import Callable

from pacts.actions.context import ActionContext
from pacts.actions.typing import rejected
from pacts.domain.element import Control, Element, FieldState, Found, Grade, Option
from pacts.domain.matching import contains, equals
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Ordinal, Reading, Target, Want, named, unnamed

MOST_LISTED = 12
_FOCUSED = unnamed("the focused field", Want.FOCUSED)


async def set_checked(context: ActionContext, box: Element, wanted: bool) -> None:
    if box.checked == wanted:
        return
    if box.control is Control.RADIO and not wanted:
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {box} is cleared only by choosing another."))
    await context.page.input.click(box)
    async for _ in context.attempts():
        await context.page.reader.settle("light", context.deadline.patience)
        state = None if context.page.window.dialog else await context.page.reader.read_back(box)
        # A box that is gone, as a finished task is from its list, has had its effect.
        if state is None or not state.connected or state.checked == wanted:
            return
    raise rejected(box, "on" if wanted else "off", "off" if wanted else "on")


async def activate(context: ActionContext, option: Element) -> None:
    """Choose something that stands on the page by itself: a radio button, an option, a card."""
    if option.control in (Control.CHECKBOX, Control.RADIO):
        await set_checked(context, option, True)
    else:
        await context.page.input.click(option)


async def choose_native(context: ActionContext, select: Element, value: str, position: int | None = None) -> None:
    reader, page_input = context.page.reader, context.page.input
    await page_input.gate(select)
    options = await reader.options(select, value)
    if not any(option.grade >= Grade.DECORATED for option in options):
        await reader.settle("deep", context.deadline.patience)
        options = await reader.options(select, value)
    option = _the_option(select, options, value, position)
    # In a list that takes several, the first choice replaces what was there and later ones add to it.
    keeps = select.role == "listbox" and (select.id in context.notes.lists_chosen_in or context.action.negated)
    indexes = {other.index for other in options if other.selected and keeps}
    indexes = indexes - {option.index} if context.action.negated else indexes | {option.index}
    await page_input.choose(select, sorted(indexes))
    context.notes.lists_chosen_in.add(select.id)
    state = await reader.read_back(select)
    if state and state.connected and (option.label in state.value.split("\n")) == context.action.negated:
        # A menu of commands goes back to its prompt once it has acted.
        is_command_menu = any(
            other.blank and other.label == state.value for other in options
        ) and await reader.had_effect(select)
        if not is_command_menu:
            raise rejected(select, value, state.value)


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


async def choose_in_widget(
    context: ActionContext, field: Element, value: str, position: int | None = None, or_keep_text: bool = False
) -> None:
    """Open the list, filter it if need be, click the option, and see that it took."""
    page_input = context.page.input
    wanted = (
        named(value, Want.OPTION)
        if position is None
        else Target("that option", (Reading(noun="option", ordinal=Ordinal(position), want=Want.OPTION),))
    )
    is_shown = position is None and not field.typable and any(equals(line, value) for line in field.value.split("\n"))
    if is_shown and field.control is Control.COMBO and not field.expanded and not context.action.negated:
        return await page_input.gate(field)
    offered = await _open(context, field, wanted)
    outcome = (
        await context.finder.find(wanted, offered, until_quiet=True) if field.control is not Control.TEXT else None
    )
    if (
        position is None
        and not (isinstance(outcome, Found) and outcome.element.grade >= Grade.DECORATED)
        and await _filter(context, field, value)
    ):
        outcome = await context.finder.find(wanted, offered, until_quiet=or_keep_text or bool(context.action.parts))
    elif outcome is None or (isinstance(outcome, Problem) and not context.action.parts):
        outcome = await context.finder.find(wanted, offered)
    if isinstance(outcome, Problem):
        state = await context.page.reader.read_back(field)
        # A list that takes several no longer offers what is already chosen.
        if (or_keep_text and field.typable) or (
            state and any(equals(line, value) for line in state.around.split("\n"))
        ):
            return None
        if context.action.parts and state and state.value == value:
            await page_input.press(*["Backspace"] * len(value))
        await _shut(context, field)
        raise Stopped(_no_option(field, value, outcome))
    option = outcome.element
    if option.checked is not True or context.action.negated or not contains(field.value, option.label):
        await context.work(wanted, page_input.click, offered)
        await _see_taken(context, field, option)
    return await _shut(context, field)


async def _open(context: ActionContext, field: Element, wanted: Target) -> Callable[[Element], bool]:
    """Returns a test for the elements that are this field's options: those that opening it brought up."""
    is_open = bool(field.expanded) or field.control is Control.LIST
    before = {element.id for element in (await context.page.reader.look(wanted.readings)).elements if element.visible}
    if not is_open:
        await context.page.input.click(field)
        await context.page.reader.settle("light", context.deadline.patience)

    def offered(element: Element) -> bool:
        if element.id == field.id or element.tag in ("select", "option") or not element.visible:
            return False
        if field.control is Control.LIST:
            return element.role == "option" and field.box[0] <= element.box[0] <= field.box[0] + field.box[2]
        return element.id not in before or (
            (is_open or element.layered) and element.role in ("option", "menuitem", "treeitem")
        )

    return offered


async def _filter(context: ActionContext, field: Element, value: str) -> bool:
    """Type into the field, or into the search box that its list has opened with."""
    page_input = context.page.input
    focused = await context.finder.once(_FOCUSED)
    box = focused.element if isinstance(focused, Found) and focused.element.typable else field
    if not box.typable or box.readonly or not await page_input.focus(box):
        return False
    await page_input.type_keys(value)
    await page_input.finish_typing()
    await context.page.reader.settle("deep", context.deadline.patience)
    return True


def _no_option(field: Element, value: str, problem: Problem) -> Problem:
    if problem.category is Category.AMBIGUOUS:
        return Problem(Category.AMBIGUOUS, problem.summary, gate="unique", elements=problem.elements)
    return Problem(Category.OPTION_MISSING, f'The {field} does not offer "{value}".', value, elements=(field,))


async def _see_taken(context: ActionContext, field: Element, option: Element) -> None:
    if field.control not in (Control.COMBO, Control.LIST, Control.TEXT) or context.action.negated:
        return
    state: FieldState | None = None
    async for _ in context.attempts():
        await context.page.reader.settle("light", context.deadline.patience)
        state = None if context.page.window.dialog else await context.page.reader.read_back(field)
        if (
            state is None
            or not state.connected
            or state.value != field.value
            or contains(state.around or state.value, option.label)
        ):
            return
        chosen = await context.page.reader.read_back(option)
        if (chosen and chosen.connected and chosen.checked) or (field.typable and not state.value):
            return
    raise rejected(field, option.label, state.value if state else "")


async def _shut(context: ActionContext, field: Element) -> None:
    """A list that takes several choices stays open, over whatever comes next."""
    state = None if context.page.window.dialog else await context.page.reader.read_back(field)
    if state and state.connected and state.expanded and field.control is Control.COMBO:
        await context.page.reader.settle("light", context.deadline.patience)
        state = await context.page.reader.read_back(field)
        if state and state.connected and state.expanded:
            await context.page.input.press("Escape")
            # A list that is still fading out would offer its options to the next step.
            await context.page.reader.settle("deep", context.deadline.patience)
