"""Boxes that are typed in. The other widgets that take typing build on this."""

from __future__ import annotations

import re

from pacts.domain.dates import dates_in
from pacts.domain.element import Control, Element, FieldState
from pacts.domain.matching import number_in, was_kept
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.secrets import SECRETS
from pacts.ports import Caret
from pacts.widgets.context import Context, refuse_read_only, rejected, settle, state_of

MOST_BACKSPACES = 60
_AMOUNT = re.compile(r"[$€£¥]?-?[1-9][\d,]*(\.\d+)?")


def _figures(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", text)]


def says(typed: str, held: str) -> bool:
    """Whether a field holds what was typed, however it has written the amount or the date."""
    if was_kept(typed, held):
        return True
    if _AMOUNT.fullmatch(typed):
        return number_in(typed) == number_in(held) is not None
    return bool(dates_in(typed)) and _figures(typed) == _figures(held)


async def write(context: Context, field: Element, text: str, caret: Caret = "over") -> None:
    state = await type_in(context, field, text, caret)
    if state and not _took(field, text, state.value, caret):
        raise rejected(field, text, state.value)
    if state:
        shown = state.value
        context.entries.forget(field)
        context.entries.add(context, field, text, state, lambda now: says(shown, now.value) or says(text, now.value))


async def type_in(context: Context, field: Element, text: str, caret: Caret = "over") -> FieldState | None:
    """Returns None where the field has gone, as it does when a full code submits itself."""
    page_input, reader = context.page.input, context.page.reader
    await enter(context, field, text, caret)
    if caret == "over":
        await _replace(context, text)
    else:
        await page_input.type_keys(text)
    state = await reader.read_back(field)
    if state and not _took(field, text, state.value, caret) and caret == "over" and "\n" not in text:
        # Masks listen to keys, not to inserted text.
        await page_input.focus(field)
        await page_input.press(*["Backspace"] * min(len(state.value) + 1, MOST_BACKSPACES))
        await page_input.type_keys(text)
        state = await reader.read_back(field)
    return state


async def enter(context: Context, field: Element, text: str, caret: Caret) -> None:
    """Put the caret where the text is to go."""
    if field.type == "password":
        SECRETS.add(text)
    await refuse_read_only(context, field)
    if not await context.page.input.focus(field, caret):
        raise Stopped(
            Problem(Category.INPUT_REJECTED, f"The {field} does not take the focus.", elements=(field,), untouched=True)
        )


async def leave(context: Context, field: Element) -> FieldState | None:
    """Commit what was typed, as a person does who moves on. Enter would send the form."""
    await context.page.input.leave(field)
    await settle(context, "deep")
    return await state_of(context, field)


async def _replace(context: Context, text: str) -> None:
    """All but the last character at once, for speed; the last as a key, for pages that listen to keys."""
    page_input = context.page.input
    by_key = text[-1:] if text[-1:].isascii() and text[-1:].isprintable() else ""
    if not text:
        await page_input.press("Backspace")
    elif head := text.removesuffix(by_key):
        await page_input.insert(head)
    await page_input.type_keys(by_key)


def _took(field: Element, text: str, held: str, caret: Caret) -> bool:
    typed, whole = " ".join(text.split()), " ".join(held.split())
    if says(text, held) or (caret == "end" and whole.endswith(typed)) or (caret == "kept" and typed in whole):
        return True
    return field.control is Control.COMBO and (not text or held.casefold().startswith(text.casefold()))
