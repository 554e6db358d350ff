"""Sliders, and other numbers that are stepped and not typed. Keys move them, so the value is exact."""

from __future__ import annotations

import math
from dataclasses import replace

from pacts.domain.element import Control, Element, SliderState
from pacts.domain.matching import contains, equals, number_in
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.fields import value_of
from pacts.widgets.context import Context, node_now, rejected, settle, state_of

MOST_STEPS = 2000
JUMP_BEYOND_STEPS = 3
ANSWER_SECONDS = 0.3
_ENDS = {"max": "End", "maximum": "End", "min": "Home", "minimum": "Home"}


def recognises(field: Element) -> bool:
    return field.control is Control.SLIDER or (field.role == "spinbutton" and not field.typable)


async def read(context: Context, slider: Element) -> SliderState:
    """One that states no value shows it beside its track."""
    state = await context.page.reader.slider(slider)
    if state.value is None and (node := await node_now(context, slider)):
        shown = number_in(value_of(node))
        return replace(state, value=None if shown is None else float(shown))
    return state


async def set_to(context: Context, slider: Element, text: str) -> None:
    page_input = context.page.input
    await page_input.gate(slider)
    state, end = await read(context, slider), _ENDS.get(text.lower().removeprefix("the "))
    number = None if (said := number_in(text)) is None else float(said)
    wanted = {"End": state.max, "Home": state.min}[end] if end else number
    if wanted is not None and state.min is not None and state.max is not None and not state.min <= wanted <= state.max:
        summary = f"The {slider} goes from {state.min:g} to {state.max:g}, not to {text}."
        raise Stopped(Problem(Category.INPUT_REJECTED, summary))
    if state.value is None and not state.text:
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {slider} shows no value to set it by."))
    await _jump_near(context, slider, state, wanted)
    await page_input.focus(slider, caret="none")
    if wanted is None:
        await page_input.press(end or "Home")
    if wanted is not None or not end:
        await _step_to(context, slider, wanted, text)
    await settle(context, "light")
    state = await read(context, slider)
    if not (_is_at(state, wanted) if wanted is not None else end or contains(state.text, text)):
        raise rejected(slider, text, state.text or f"{state.value or 0:g}")
    if shown := await state_of(context, slider):
        context.entries.add(context, slider, text, shown, lambda now: now.value == shown.value)


def _is_at(state: SliderState, wanted: float) -> bool:
    return state.value is not None and math.isclose(state.value, wanted, abs_tol=1e-9)


async def _jump_near(context: Context, slider: Element, state: SliderState, wanted: float | None) -> None:
    """To one step short. Widgets commit on the key or the pointer, not on a new value."""
    way = 0 if wanted is None or state.value is None else wanted - state.value
    if slider.tag == "input" and wanted is not None and abs(way) > JUMP_BEYOND_STEPS * state.step:
        await context.page.input.pick(slider, f"{wanted - math.copysign(state.step, way):.10g}")


async def _step_to(context: Context, slider: Element, wanted: float | None, text: str) -> None:
    """Arrow keys towards a number; a slider of words is walked from its start."""
    state = await read(context, slider)
    way = 1 if wanted is None or wanted > (state.value or 0) else -1
    keys = ["ArrowRight", "ArrowUp"] if way > 0 else ["ArrowLeft", "ArrowDown"]
    for _ in range(MOST_STEPS):
        if not keys or (equals(state.text, text) if wanted is None else ((state.value or 0) - wanted) * way > -1e-9):
            return
        await context.page.input.press(keys[0])
        before, state = state, await read(context, slider)
        if state == before:
            await context.page.reader.changed(ANSWER_SECONDS)
            state = await read(context, slider)
        # An upright slider, or one that runs from right to left, answers to the other pair of keys.
        if state == before or ((state.value or 0) - (before.value or 0)) * way < 0:
            keys.pop(0)
