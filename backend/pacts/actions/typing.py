"""Puts text, dates and slider values into fields, and reads them back."""

from __future__ import annotations

import math

from pacts.actions import dates
from pacts.actions.matching import contains, equals, number_in, was_kept
from pacts.actions.turn import Turn
from pacts.model.element import Control, Element
from pacts.model.problem import Category, Problem, Stopped
from pacts.model.secrets import SECRETS

MOST_SLIDER_STEPS = 2000
JUMP_BEYOND_STEPS = 3
MOST_BACKSPACES = 60


def rejected(field: Element, wanted: str, held: str) -> Stopped:
    if field.type == "password":
        return Stopped(Problem(Category.INPUT_REJECTED, f"The {field} did not keep what was typed.", elements=(field,)))
    summary = f'The {field} holds "{held}" after being given "{wanted}".'
    return Stopped(Problem(Category.INPUT_REJECTED, summary, wanted, held, elements=(field,)))


async def write(turn: Turn, field: Element, text: str, append: bool = False) -> None:
    hands = turn.page.hands
    if field.type == "password":
        SECRETS.add(text)
    await hands.gate(field)
    if field.readonly:
        summary = f"The {field} is read-only."
        raise Stopped(Problem(Category.INPUT_REJECTED, summary, gate="enabled", elements=(field,), untouched=True))
    if not await hands.focus(field, append=append):
        raise Stopped(
            Problem(Category.INPUT_REJECTED, f"The {field} does not take the focus.", elements=(field,), untouched=True)
        )
    if append:
        await hands.type_keys(text)
    else:
        await _replace(turn, text)
    held = await _held(turn, field)
    if held is not None and not _took(field, text, held, append) and not append and "\n" not in text:
        # Masks listen to keys, not to inserted text.
        await hands.focus(field)
        await hands.press(*["Backspace"] * min(len(held) + 1, MOST_BACKSPACES))
        await hands.type_keys(text)
        held = await _held(turn, field)
    if held is not None and not _took(field, text, held, append):
        raise rejected(field, text, held)


async def _replace(turn: Turn, text: str) -> None:
    """All but the last character at once, for speed; the last as a key, for pages that listen to keys."""
    hands = turn.page.hands
    by_key = text[-1:] if text[-1:].isascii() and text[-1:].isprintable() else ""
    if not text:
        await hands.press("Backspace")
    elif head := text.removesuffix(by_key):
        await hands.insert(head)
    await hands.type_keys(by_key)


async def _held(turn: Turn, field: Element) -> str | None:
    """None where the field has gone, as it does when a full code submits itself."""
    state = await turn.page.eyes.read_back(field)
    return state.value if state else None


def _took(field: Element, text: str, held: str, append: bool) -> bool:
    if was_kept(text, held) or (append and " ".join(text.split()) in " ".join(held.split())):
        return True
    return field.control is Control.COMBO and (not text or held.casefold().startswith(text.casefold()))


async def pick_value(turn: Turn, field: Element, text: str) -> None:
    """Date, time and colour inputs."""
    try:
        value = dates.for_input(text, field.type) if text else ""
    except ValueError as error:
        raise Stopped(Problem(Category.SPEC, f"{error}.", suggestion="write it like 2031-03-14 or 14:30")) from None
    await turn.page.hands.gate(field)
    if field.readonly:
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {field} is read-only.", gate="enabled", untouched=True))
    await turn.page.hands.pick(field, value)
    held = await _held(turn, field)
    if held is not None and held.lower() != value.lower():
        raise rejected(field, text, held)


async def write_segments(turn: Turn, field: Element, text: str) -> None:
    """A date in day, month and year boxes, or a code with a box for each character."""
    await turn.page.hands.gate(field)
    boxes = await turn.page.eyes.segments(field)
    pieces = _date_pieces(text, [part for _, part in boxes]) if any(part for _, part in boxes) else list(text)
    if len(pieces) != len(boxes):
        raise rejected(field, text, field.value)
    for (box, _), piece in zip(boxes, pieces, strict=True):
        await turn.page.hands.focus(box, typing=False)
        await turn.page.hands.type_keys(piece)
    for (box, _), piece in zip(boxes, pieces, strict=True):
        held = await _held(turn, box)
        if held is not None and piece.isdigit() and held.lstrip("0") != piece.lstrip("0"):
            raise rejected(field, text, await _held(turn, field) or "")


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


async def slide(turn: Turn, slider: Element, text: str) -> None:
    eyes, hands = turn.page.eyes, turn.page.hands
    await hands.gate(slider)
    state = await eyes.slider(slider)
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
        await hands.pick(slider, f"{wanted - math.copysign(state.step, wanted - state.value):.10g}")
    await hands.focus(slider, typing=False)
    await _step_to(turn, slider, wanted, text)
    state = await eyes.slider(slider)
    if not (equals(f"{state.value:g}", f"{wanted:g}") if wanted is not None else contains(state.text, text)):
        raise rejected(slider, text, state.text or f"{state.value:g}")


async def _step_to(turn: Turn, slider: Element, wanted: float | None, text: str) -> None:
    """Arrow keys towards a number; a slider of words is walked from its start."""
    eyes, hands = turn.page.eyes, turn.page.hands
    if wanted is None:
        await hands.press("Home")
    state = await eyes.slider(slider)
    rising = wanted is None or wanted > state.value
    for _ in range(MOST_SLIDER_STEPS):
        arrived = equals(state.text, text) if wanted is None else (state.value - wanted) * (1 if rising else -1) > -1e-9
        if arrived:
            return
        await hands.press("ArrowRight" if rising else "ArrowLeft")
        before, state = state, await eyes.slider(slider)
        if state == before:
            await eyes.changed(0.3)
            if (state := await eyes.slider(slider)) == before:
                return
