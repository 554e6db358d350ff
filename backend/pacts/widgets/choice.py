"""Dropdowns, lists and autocompletes that the page draws itself."""

from __future__ import annotations

import re
from collections.abc import Callable

from pacts.domain.dates import dates_in
from pacts.domain.element import Control, Element, FieldState, Found, Grade
from pacts.domain.matching import contains, equals
from pacts.domain.plan import Manner, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Ordinal, Reading, Target, Want, named, unnamed
from pacts.page.collections import record_of
from pacts.page.layers import layer_of
from pacts.page.nodes import Node, elements_in, texts_in
from pacts.page.roles import role_of
from pacts.page.snapshot import Fact
from pacts.page.text import text_of
from pacts.widgets import date, text
from pacts.widgets.context import Context, node_now, rejected, settle, state_of

_FOCUSED = unnamed("the focused field", Want.FOCUSED)
_TALLY = re.compile(r"\+ ?\d+|\d+ (\w+ )?(selected|more|chosen)|^\d+ (items|options)$|^all\b", re.I | re.M)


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


def _chosen_in(shown: str) -> list[str]:
    """Each thing that a dropdown shows: its lines, or the parts of a list with commas."""
    parts = (part for line in shown.split("\n") for part in (line, *line.split(", ")))
    return [re.sub(r"^[×✕✖] ?| ?[×✕✖▾▼▲▴]+$", "", part.strip()) for part in parts]


def _shows(state: FieldState, label: str) -> bool:
    return any(equals(part, label) for part in _chosen_in(f"{state.value}\n{state.around}"))


async def set_to(context: Context, field: Element, value: str, position: int | None = None) -> None:
    """Open the list, filter it if need be, click the option, and see that it took."""
    wanted = (
        named(value, Want.OPTION)
        if position is None
        else Target("that option", (Reading(noun="option", ordinal=Ordinal(position), want=Want.OPTION),))
    )
    # A second click on what is chosen may take it away.
    is_shown = position is None and (not field.typable or field.readonly) and _lists(field.value, value)
    if is_shown and field.control is Control.COMBO and not field.expanded and not context.action.negated:
        return await context.page.input.gate(field)
    offered = await _open(context, field, wanted)
    if dates_in(value) and await date.pick(context, field, value):
        return None
    outcome = await _find_option(context, field, wanted, offered, value if position is None else None)
    if isinstance(outcome, Problem):
        return await _without_option(context, field, value, outcome)
    option = outcome.element
    if option.checked is not True or context.action.negated or not contains(field.value, option.label):
        others = _rivals_of(context.page.reader.as_found(option))
        await context.work(wanted, context.page.input.click, offered)
        await _see_taken(context, field, option, others)
    return await _shut(context, field)


def _lists(shown: str, value: str) -> bool:
    return any(equals(line, value) for line in shown.split("\n"))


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
        if (kept := await text.leave(context, field)) and not _shows(kept, value):
            raise Stopped(_no_option(field, value, problem))
        return
    state = await state_of(context, field)
    is_typed = bool(state and field.typable and state.value == value)
    # A list that takes several no longer offers what is already chosen.
    if _lists(field.value, value) and not context.action.negated:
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
    typed, others = context.entries.last, _rivals_of(context.page.reader.as_found(option))
    await context.page.input.click(option)
    context.entries.forget()
    if typed and typed.field.control in (Control.TEXT, Control.COMBO) and (option.layered or option.role == "option"):
        await settle(context, "light")
        state = await state_of(context, typed.field)
        if (
            state
            and not _shows(state, option.label)
            and _is_rival_taken(f"{typed.field.value}\n{typed.shown}", state, others)
        ):
            raise rejected(typed.field, option.label, state.value)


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


def _rivals_of(option: Node) -> list[str]:
    """What the other options of its list say."""
    record, layer = record_of(option), layer_of(option)
    if role_of(option) == "option" and option.parent:
        said = [text_of(each) for each in elements_in(layer or option.parent) if role_of(each) == "option"]
    elif record and record.text == text_of(option):
        said = [each.text for each in record.collection.records]
    else:
        said = [each.text for each in texts_in(layer)] if layer else []
    own = text_of(option).split("\n")
    return [line for each in said if (line := each.partition("\n")[0].strip()) and line not in own]


def _is_rival_taken(before: str, state: FieldState, others: list[str]) -> bool:
    return any(_shows(state, other) and other not in _chosen_in(before) for other in others)


async def _see_taken(context: Context, field: Element, option: Element, others: list[str]) -> None:
    label = text_of(context.page.reader.as_found(option)).partition("\n")[0] or option.label
    state: FieldState | None = None
    async for _ in context.attempts():
        await settle(context, "light")
        if not (state := await state_of(context, field)):
            return
        if context.action.negated:
            if not _shows(state, label):
                return context.entries.forget(field)
        elif _shows(state, label) and await _is_more_than_typing(context, field, label):
            return context.entries.add(context, field, label, state, lambda now: _still_shows(now, label))
        elif not _is_rival_taken(field.value, state, others) and await _shows_otherwise(context, field, option, state):
            return context.entries.forget(field)
    raise rejected(field, label, state.value if state else "")


def _still_shows(state: FieldState, label: str) -> bool:
    return contains(f"{state.value}\n{state.around}", label) or bool(_TALLY.search(state.value))


async def _is_more_than_typing(context: Context, field: Element, label: str) -> bool:
    """Where the box shows the very words that we typed to filter the list, they must outlast leaving it."""
    node = await node_now(context, field) if field.typable and not field.readonly else None
    if not node or not node.has(Fact.TYPED_IN) or node.extras.get("value") != context.action.value:
        return True
    state = await text.leave(context, field)
    return not state or _shows(state, label)


async def _shows_otherwise(context: Context, field: Element, option: Element, state: FieldState) -> bool:
    """A dropdown may show less or more than its option says: a code, a count, a picture, or nothing."""
    if state.value != field.value and (state.value != context.action.value or not field.typable):
        return True
    if field.control is Control.NONE:  # a button that opens a menu keeps its words
        return True
    chosen = await state_of(context, option)
    return (
        bool(chosen and chosen.checked)
        or (field.typable and not state.value and field.control is Control.TEXT)
        or (bool(state.value) and contains(option.label, state.value) and state.value == field.value)
    )


async def _shut(context: Context, field: Element) -> None:
    """A list that takes several choices stays open, over whatever comes next."""
    if field.control is not Control.COMBO or not ((state := await state_of(context, field)) and state.expanded):
        return
    await settle(context, "light")
    if (state := await state_of(context, field)) and state.expanded:
        await context.page.input.press("Escape")
        # A list that is still fading out would offer its options to the next step.
        await settle(context, "deep")
