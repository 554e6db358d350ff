"""Editors of rich text and of code. They draw the text themselves, and that is what is read back."""

from __future__ import annotations

from pacts.domain.element import Element
from pacts.page.editors import is_editor
from pacts.ports import Caret
from pacts.widgets import text
from pacts.widgets.context import Context, rejected, settle

SCREENFUL = 10  # lines. Of a longer text, an editor may draw only the part around the caret.


def recognises(context: Context, field: Element) -> bool:
    return field.typable and is_editor(context.page.reader.as_found(field))


def _shows(shown: str, value: str, caret: Caret) -> bool:
    """An editor indents and wraps as it likes."""
    whole, typed = "".join(shown.split()), "".join(value.split())
    if caret != "over":
        return typed in whole
    return whole == typed or text.says(value, shown) or (shown.count("\n") >= SCREENFUL and whole in typed)


async def set_to(context: Context, field: Element, value: str, caret: Caret = "over") -> None:
    page_input = context.page.input
    await text.enter(context, field, value, caret)
    # An editor keeps a selection of its own, which only keys reach.
    if caret != "kept":
        await page_input.press("ControlOrMeta+a", *(["ArrowRight"] if caret == "end" else []))
    # As one piece: key by key, it would close brackets and complete words by itself.
    await (page_input.insert(value) if value else page_input.press("Backspace"))
    await page_input.press("Shift")  # for pages that listen to keys
    shown = ""
    async for _ in context.attempts():
        await settle(context, "light")
        if not (state := await context.page.reader.read_back(field)):
            return
        if _shows(shown := state.value, value, caret):
            context.entries.forget(field)
            return context.entries.add(context, field, value, state, lambda now: _shows(now.value, value, caret))
    raise rejected(field, value, shown)
