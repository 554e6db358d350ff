"""File inputs, and buttons that ask for a file."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from pacts.domain.element import Control, Element
from pacts.domain.problem import Category, Problem, Stopped
from pacts.widgets.context import Context, settle, state_of


async def set_to(context: Context, field: Element, files: Sequence[Path]) -> None:
    await context.page.input.upload(field, files, max(context.deadline.remaining, 1))
    if field.control is not Control.FILE:
        return
    names = [file.name for file in files]
    async for _ in context.attempts():
        await settle(context, "deep")
        state = await state_of(context, field)
        # An uploader takes the files out of its input, and lists them, sends them or says what is wrong.
        if not state or await context.page.reader.had_effect(field):
            return None
        if state.value.split("\n") == names:
            return context.entries.add(context, field, ", ".join(names), state, lambda now: bool(now.value))
    summary = f"The {field} dropped {', '.join(names)} without a word."
    raise Stopped(Problem(Category.INPUT_REJECTED, summary, elements=(field,)))
