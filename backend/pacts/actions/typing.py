"""Puts text, dates and slider values into fields, and reads them back."""

from __future__ import annotations

import math

from pacts.actions.context import ActionContext
from pacts.domain import dates
from pacts.domain.element import Control, Element
from pacts.domain.matching import contains, equals, number_in, was_kept
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.secrets import SECRETS
from pacts.ports import Caret

MOST_SLIDER_STEPS = 2000
JUMP_BEYOND_STEPS = 3
MOST_BACKSPACES = 60


def rejected(field: Element, wanted: str, held: str) -> Stopped:
    if field.type == "password":
        return Stopped(Problem(Category.INPUT_REJECTED, f"The {field} did not keep what was typed.", elements=(field,)))
    summary = f'The {field} holds "{held}" after being given "{wanted}".'
    return Stopped(Problem(Category.INPUT_REJECTED, summary, wanted, held, elements=(field,)))


async def write(context: ActionContext, field: Element, text: str, caret: Caret = "over") -> None:
    page_input, append = context.page.input, caret != "over"
    if field.type == "password":
        SECRETS.add(text)
    await page_input.gate(field)
    if field.readonly:
        summary = f"The {field} is read-only."
        raise Stopped(Problem(Category.INPUT_REJECTED, summary, gate="enabled", elements=(field,), untouched=True))
    if not await page_input.focus(field, caret):
        raise Stopped(
            Problem(Category.INPUT_REJECTED, f"The {field} does not take the focus.", elements=(field,), untouched=True)
        )
    if append:
        await page_input.type_keys(text)
    else:
        await _replace(context, text)
    held = await _held(context, field)
    if held is not None and not _took(field, text, held, caret) and not append and "\n" not in text:
        # Masks listen to keys, not to inserted text.
        await page_input.focus(field)
        await page_input.press(*["Backspace"] * min(len(held) + 1, MOST_BACKSPACES))
        await page_input.type_keys(text)
        held = await _held(context, field)
    if held is not None and not _took(field, text, held, caret):
        raise rejected(field, text, held)


async def _replace(context: ActionContext, text: str) -> None:
    """All but the last character at once, for speed; the last as a key, for pages that listen to keys."""
    page_input = context.page.input
    by_key = text[-1:] if text[-1:].isascii() and text[-1:].isprintable() else ""
    if not text:
        await page_input.press("Backspace")
    elif head := text.removesuffix(by_key):
        await page_input.insert(head)
    await page_input.type_keys(by_key)


async def _held(context: ActionContext, field: Element) -> str | None:
    """None where the field has gone, as it does when a full code submits itself."""
    state = await context.page.reader.read_back(field)
    return state.value if state else None


def _took(field: Element, text: str, held: str, caret: Caret) -> bool:
    typed, whole = " ".join(text.split()), " ".join(held.split())
    if was_kept(text, held) or (caret == "end" and whole.endswith(typed)) or (caret == "kept" and typed in whole):
        return True
    return field.control is Control.COMBO and (not text or held.casefold().startswith(text.casefold()))


async def pick_value(context: ActionContext, field: Element, text: str) -> None:
    """Date, time and colour inputs."""
    try:
        value = dates.for_input(text, field.type) if text else ""
    except ValueError as error:
        raise Stopped(Problem(Category.SPEC, f"{error}.", suggestion="write it like 2031-03-14 or 14:30")) from None
    await context.page.input.gate(field)
    if field.readonly:
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {field} is read-only.", gate="enabled", untouched=True))
    await context.page.input.pick(field, value)
    held = await _held(context, field)
    if held is not None and held.lower() != value.lower():
        raise rejected(field, text, held)


async def write_segments(context: ActionContext, field: Element, text: str) -> None:
    """A date in day, month and year boxes, or a code with a box for each character."""
    await context.page.input.gate(field)
    boxes = await context.page.reader.segments(field)
    pieces = _date_pieces(text, [part for _, part in boxes]) if any(part for _, part in boxes) else list(text)
    if len(pieces) != len(boxes):
        raise rejected(field, text, field.value)
    for (box, _), piece in zip(boxes, pieces, strict=True):
        await context.page.input.focus(box, caret="none")
        await context.page.input.type_keys(piece)
    for (box, _), piece in zip(boxes, pieces, strict=True):
        held = await _held(context, box)
        if held is not None and piece.isdigit() and held.lstrip("0") != piece.lstrip("0"):
            raise rejected(field, text, await _held(context, field) or "")


def _date_pieces(text: str, parts: list[str]) -> list[str]:
    known: dict[str, str] = {}
    if "hour" in parts and (clock := dates.time_in(text)):
        known = {
            "hour": f"{clock:%I}" if "am/pm" in parts else f"{clock:%H}",
            "minute": f"{clock:%M}",
            "am/pm": "AP"[clock.hour // 12],
        }
    elif len(days := dates.dates_in(text)) == 1:
        day = days.pop()
        known = {"year": f"{day:%Y}", "month": f"{day:%m}", "day": f"{day:%d}"}
    return [known[part] for part in parts if part in known]


async def slide(context: ActionContext, slider: Element, text: str) -> None:
    reader, page_input = context.page.reader, context.page.input
    await page_input.gate(slider)
    state = await reader.slider(slider)
    wanted = {"max": state.max, "maximum": state.max, "min": state.min, "minimum": state.min}.get(
        text.lower().removeprefix("the ")
    )
    if wanted is None and (number := number_in(text)) is not None:
        wanted = float(number)
    if wanted is not None and not state.min <= wanted <= state.max:
        raise Stopped(
            Problem(Category.INPUT_REJECTED, f"The {slider} goes from {state.min:g} to {state.max:g}, not to {text}.")
        )
    if slider.tag == "input" and wanted is not None and abs(wanted - state.value) > JUMP_BEYOND_STEPS * state.step:
        # Jump to one step short. Widgets commit on the key or the pointer, not on a new value.
        await page_input.pick(slider, f"{wanted - math.copysign(state.step, wanted - state.value):.10g}")
    await page_input.focus(slider, caret="none")
    await _step_to(context, slider, wanted, text)
    state = await reader.slider(slider)
    if not (equals(f"{state.value:g}", f"{wanted:g}") if wanted is not None else contains(state.text, text)):
        raise rejected(slider, text, state.text or f"{state.value:g}")


async def _step_to(context: ActionContext, slider: Element, wanted: float | None, text: str) -> None:
    """Arrow keys towards a number; a slider of words is walked from its start."""
    reader, page_input = context.page.reader, context.page.input
    if wanted is None:
        await page_input.press("Home")
    state = await reader.slider(slider)
    rising = wanted is None or wanted > state.value
    for _ in range(MOST_SLIDER_STEPS):
        arrived = equals(state.text, text) if wanted is None else (state.value - wanted) * (1 if rising else -1) > -1e-9
        if arrived:
            return
        await page_input.press("ArrowRight" if rising else "ArrowLeft")
        before, state = state, await reader.slider(slider)
        if state == before:
            await reader.changed(0.3)
            if (state := await reader.slider(slider)) == before:
                return
