"""Reads what a drawn dropdown has taken. Neither our own typing nor the highlight under the pointer is proof."""

from __future__ import annotations

import re

from pacts.domain.element import Control, Element, FieldState
from pacts.domain.matching import contains, equals
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.collections import record_of
from pacts.page.icons import icon_names
from pacts.page.layers import is_menu, layer_of
from pacts.page.nodes import Node, elements_in, texts_in
from pacts.page.roles import TICKS, control_of, is_control, is_picture, role_of
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of
from pacts.page.text import text_of
from pacts.widgets import text
from pacts.widgets.context import Context, node_now, rejected, settle, state_of

_TALLY = re.compile(r"\+ ?\d+$|\d+ (\w+ )?(selected|more|chosen)|^\d+ (items|options)$", re.I | re.M)
_MARKS = re.compile(r"^[×✕✖] ?| ?[×✕✖▾▼▲▴]+$")


def lists(shown: str, label: str) -> bool:
    """As one of its lines, or one part of a list with commas."""
    parts = (part for line in shown.split("\n") for part in (line, *line.split(", ")))
    return any(equals(_MARKS.sub("", part.strip()), label) for part in parts)


def _all_of(state: FieldState) -> str:
    return f"{state.value}\n{state.around}"


def shows(state: FieldState, label: str) -> bool:
    return lists(_all_of(state), label)


def is_typed(context: Context, field: Element) -> bool:
    """Whether what the field showed at the start of the step was an earlier step's typing."""
    node = context.page.reader.as_found(field)
    return node.has(Fact.TYPED_IN) and bool(node.extras.get("value"))


def is_already(context: Context, field: Element, option: Element) -> bool:
    is_shown = lists(field.value, option.label) or bool(_TALLY.search(field.value))
    return option.checked is True and is_shown and not is_typed(context, field)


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


def is_rival(option: Node, before: str, state: FieldState) -> bool:
    """Whether the field has come to show another option than the one that was clicked."""
    now, own = _all_of(state), text_of(option)
    if shows(state, own.partition("\n")[0]):
        return False
    rivals = [other for other in _rivals_of(option) if not lists(before, other)]
    named = [other for other in rivals if not (contains(own, other) or contains(before, other) or other.isdecimal())]
    return any(lists(now, other) for other in rivals) or any(contains(now, other) for other in named)


async def see_taken(context: Context, field: Element, option: Element) -> None:
    node = context.page.reader.as_found(option)
    label = text_of(node).partition("\n")[0] or option.label
    state: FieldState | None = None

    def still_shows(now: FieldState) -> bool:
        return contains(_all_of(now), label) or bool(_TALLY.search(now.value))

    async for _ in context.attempts():
        await settle(context, "light")
        if not (state := await state_of(context, field)):
            return
        if context.action.negated:
            if not shows(state, label):
                return context.entries.forget(field)
        elif shows(state, label):
            if await _outlasts_leaving(context, field, label):
                return context.entries.add(context, field, label, state, still_shows, adds=_takes_several(node))
        elif not is_rival(node, field.value, state) and await _shows_otherwise(context, field, option, state):
            return context.entries.forget(field)
    raise rejected(field, label, state.value if state else "")


async def _outlasts_leaving(context: Context, field: Element, label: str) -> bool:
    """Only asked where the box shows the very words that we typed to filter the list."""
    node = await node_now(context, field) if field.typable and not field.readonly else None
    if not node or not node.has(Fact.TYPED_IN) or node.extras.get("value") != context.action.value:
        return True
    state = await text.leave(context, field)
    return not state or shows(state, label)


async def _shows_otherwise(context: Context, field: Element, option: Element, state: FieldState) -> bool:
    """A dropdown may show less or more than its option says: a code, a count, a picture, or nothing."""
    node = context.page.reader.as_found(option)
    is_our_typing = field.typable and state.value == context.action.value
    if state.value and state.value != field.value and not is_our_typing:
        return not _marks_another(await node_now(context, option))
    is_menu_button = field.control is Control.NONE and field.source != "caption"
    if is_menu_button or (
        state.value and not is_our_typing and contains(text_of(node), state.value) and not _shows_a_rival(node, state)
    ):
        return True
    if _shows_a_rival(node, state):
        return False
    if field.control is Control.NONE or (field.control is Control.TEXT and not state.value):
        return True
    now = await node_now(context, option)
    return bool(now and _is_ticked(now)) or await _is_echoed(context, field, option.label)


def _marks_another(option: Node | None) -> bool:
    """A list that has closed may still say which option it took."""
    if not option or option.shown or checked_of(option) or not option.parent or _takes_several(option):
        return False
    return any(checked_of(each) for each in elements_in(option.parent) if role_of(each) == "option")


def _takes_several(option: Node) -> bool:
    return bool(option.closest(lambda at: at.says("aria-multiselectable") == "true"))


def _shows_a_rival(option: Node, state: FieldState) -> bool:
    return any(equals(state.value, other) for other in _rivals_of(option))


def _is_ticked(option: Node) -> bool:
    """In an open list that takes one choice, "selected" may only mean that the pointer is on it."""
    option = option.closest(is_control) or option
    drawn = (each for each in elements_in(option) if each.shown and is_picture(each) and each.has(Fact.APPEARED))
    has_tick = "aria-checked" in option.attributes or any(control_of(each) in TICKS for each in elements_in(option))
    has_tick = has_tick or any("check" in icon_names(each) for each in drawn)
    return bool(checked_of(option) and (has_tick or _takes_several(option) or not option.shown))


async def _is_echoed(context: Context, field: Element, label: str) -> bool:
    """A dropdown that adds to a list, or leads somewhere, shows the choice elsewhere on the page."""
    node = await node_now(context, field)
    news = (
        (each for each in texts_in(node.document.root) if each.has(Fact.TOUCHED) or each.element.has(Fact.APPEARED))
        if node
        else ()
    )
    return any(contains(each.text, label) and not each.closest(is_menu) for each in news)


async def see_marked(context: Context, option: Element) -> None:
    """For one that stands on the page and says whether it is chosen."""
    async for _ in context.attempts():
        await settle(context, "light")
        node = await node_now(context, option)
        if not node or not node.shown or node.has(Fact.BEHIND) or checked_of(node):
            return
    summary = f"The {option} was clicked, and is still not selected."
    raise Stopped(Problem(Category.INPUT_REJECTED, summary, elements=(option,)))
