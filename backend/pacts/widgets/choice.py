"""Dropdowns, lists and autocompletes that the page draws itself."""

from __future__ import annotations

from collections.abc import Callable

from pacts.domain.dates import dates_in
from pacts.domain.element import Control, Element, FieldState, Found, Grade
from pacts.domain.plan import Manner, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Ordinal, Reading, Target, Want, named, unnamed
from pacts.page.fields import outline_of
from pacts.page.layers import is_dialog, layer_of
from pacts.page.nodes import elements_in
from pacts.page.roles import role_of
from pacts.page.snapshot import Fact
from pacts.page.text import text_of
from pacts.widgets import chosen, date, text
from pacts.widgets.context import Context, node_now, rejected, settle, state_of

_FOCUSED = unnamed("the focused field", Want.FOCUSED)


def recognises(context: Context, field: Element) -> bool:
    action = context.action
    if not field.typable or (field.readonly and _opens_something(context, field)):
        return action.manner is not Manner.APPEND
    if dates_in(action.value) or field.type == "number":
        return False
    return action.verb is Verb.SELECT or (
        action.manner is Manner.SET and field.control is Control.COMBO and bool(action.value)
    )


def _opens_something(context: Context, field: Element) -> bool:
    """Of a box that cannot be typed in."""
    return field.control is Control.COMBO or context.action.verb is Verb.SELECT or bool(dates_in(context.action.value))


async def set_to(context: Context, field: Element, value: str, position: int | None = None) -> None:
    """Open the list, filter it if need be, click the option, and see that it took."""
    wanted = (
        named(value, Want.OPTION)
        if position is None
        else Target("that option", (Reading(noun="option", ordinal=Ordinal(position), want=Want.OPTION),))
    )
    # A second click on what is chosen may take it away.
    is_shown = position is None and (not field.typable or field.readonly) and chosen.lists(field.value, value)
    if is_shown and field.control is Control.COMBO and not field.expanded and not context.action.negated:
        return await context.page.input.gate(field)
    _forget_its_filter(context, field)
    offered = await _open(context, field, wanted)
    if dates_in(value) and await date.pick(context, field, value):
        return None
    outcome = await _find_option(context, field, wanted, offered, value if position is None else None)
    if isinstance(outcome, Problem):
        return await _without_option(context, field, value, outcome)
    option = outcome.element
    if _opens_more(context, option):
        await context.work(wanted, context.page.input.click, offered)
        return None
    if context.action.negated or not chosen.is_already(context, field, option):
        await context.work(wanted, context.page.input.click, offered)
        await chosen.see_taken(context, field, option)
    return await _shut(context, field, option)


def _opens_more(context: Context, entry: Element) -> bool:
    """The menu must stay open for the next step, which chooses among what this entry brings up."""
    return entry.role == "menuitem" and context.page.reader.as_found(entry).says("aria-haspopup") in ("true", "menu")


def _forget_its_filter(context: Context, field: Element) -> None:
    """What the step before has typed into the dropdown was only a way to this choice."""
    typed, parts = context.entries.last, outline_of(context.page.reader.as_found(field)).subtree
    if typed and not typed.adds and any(part.key == typed.field.id for part in parts):
        context.entries.forget(typed.field)


async def _find_option(
    context: Context, field: Element, wanted: Target, offered: Callable[[Element], bool], words: str | None
) -> Found | Problem:
    finder, action = context.finder, context.action
    is_plain_box = field.control is Control.TEXT and not field.readonly
    outcome = None if is_plain_box else await finder.find(wanted, offered, until_quiet=True)
    is_found = isinstance(outcome, Found) and outcome.element.grade >= Grade.DECORATED
    if words is not None and not is_found and await _filter(context, field, words):
        return await finder.find(wanted, offered, until_quiet=action.verb is Verb.FILL or bool(action.parts))
    if outcome is None or (isinstance(outcome, Problem) and not action.parts):
        return await finder.find(wanted, offered)
    return outcome


async def _without_option(context: Context, field: Element, value: str, problem: Problem) -> None:
    if context.action.verb is Verb.FILL and field.typable and not field.readonly:
        # A box with suggestions may take any text. One that takes only its options drops it when it is left.
        if (kept := await text.leave(context, field)) and not chosen.shows(kept, value):
            raise Stopped(_no_option(field, value, problem))
        return
    state = await state_of(context, field)
    is_typed = bool(state and field.typable and state.value == value)
    # A list that takes several no longer offers what is already chosen.
    if chosen.lists(field.value, value) and not chosen.is_typed(context, field) and not context.action.negated:
        return await _shut(context, field)
    if await _leaves_a_search(context, field, value):
        return None
    if context.action.parts and is_typed:
        await context.page.input.press(*["Backspace"] * len(value))
    await _shut(context, field)
    raise Stopped(_no_option(field, value, problem))


async def _leaves_a_search(context: Context, field: Element, words: str) -> bool:
    """Words that are typed into a dropdown may only narrow its list, for the next step to choose from."""
    if context.action.verb is not Verb.FILL or context.action.manner is not Manner.PLAIN or context.action.parts:
        return False
    search = await context.finder.once(_FOCUSED)
    if not isinstance(search, Found) or not search.element.typable or search.element.value != words:
        return False
    layer = layer_of(context.page.reader.as_found(search.element))
    options = [each for each in elements_in(layer) if each.shown and role_of(each) == "option"] if layer else []
    if not any(words.casefold() in text_of(option).casefold() for option in options):
        return False
    context.entries.add(
        context, field, words, FieldState(words, None, None, True, ""), lambda now: now.value != field.value
    )
    return True


async def click_option(context: Context, option: Element) -> None:
    """One that stands on the page by itself, or is suggested for what the step before has typed."""
    node, typed = context.page.reader.as_found(option), context.entries.last
    is_suggested = option.layered or (
        option.role == "option" and node.closest(lambda at: at.has(Fact.FLOATING | Fact.APPEARED))
    )
    says_state = "aria-pressed" in node.attributes or (option.role == "option" and "aria-selected" in node.attributes)
    await context.page.input.click(option)
    context.entries.forget()
    if is_suggested and typed and typed.field.control in (Control.TEXT, Control.COMBO):
        await settle(context, "light")
        state = await state_of(context, typed.field)
        if state and chosen.is_rival(node, f"{typed.field.value}\n{typed.shown}", state):
            raise rejected(typed.field, option.label, state.value)
    elif says_state and context.action.verb is not Verb.CLICK and not is_suggested and not option.checked:
        await chosen.see_marked(context, option)


async def _open(context: Context, field: Element, wanted: Target) -> Callable[[Element], bool]:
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


async def _filter(context: Context, field: Element, value: str) -> bool:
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


async def _is_open(context: Context, field: Element, option: Element | None) -> bool:
    """Where the field does not say, its option still floats over the page. A list with buttons waits for one of them."""
    state = await state_of(context, field) if field.control is Control.COMBO else None
    if state and state.expanded is not None:
        return state.expanded
    node = await node_now(context, option) if option and field.control is not Control.LIST else None
    layer = layer_of(node) if node and node.shown else None
    if not layer or is_dialog(layer) or not layer.closest(lambda at: at.has(Fact.FLOATING) and not at.has(Fact.BEHIND)):
        return False
    own = await node_now(context, field)
    has_buttons = any(each.tag == "button" and text_of(each) for each in elements_in(layer))
    return bool(own and not layer.holds(own) and not has_buttons)


async def _shut(context: Context, field: Element, option: Element | None = None) -> None:
    """A list that takes several choices stays open, over whatever comes next."""
    if not await _is_open(context, field, option):
        return
    await settle(context, "deep" if field.expanded is None else "light")
    if await _is_open(context, field, option):
        await context.page.input.press("Escape")
        # A list that is still fading out would offer its options to the next step.
        await settle(context, "deep")
