"""A number box with arrows. It keeps a value of its own, which it takes from the typing only when it is left."""

from __future__ import annotations

from pacts.domain.element import Element
from pacts.domain.matching import number_in
from pacts.page.fields import frame_of
from pacts.page.nodes import elements_in, outermost, shell_of
from pacts.page.roles import is_command
from pacts.page.text import text_of
from pacts.page.words import has_words
from pacts.widgets import text
from pacts.widgets.context import Context, rejected

BESIDE = 12  # pixels between a box and its arrows


def recognises(context: Context, field: Element, value: str) -> bool:
    if not field.typable or number_in(value) is None or has_words(value):
        return False
    node = context.page.reader.as_found(field)
    if node.says("role") == "spinbutton":
        return True
    frame = shell_of(frame_of(node))
    near = (each for each in elements_in(frame.parent or frame) if each.box.distance(frame.box) <= BESIDE)
    arrows = [each for each in near if is_command(each) and not each.holds(node) and not has_words(text_of(each))]
    return len(outermost(arrows)) == 2


async def set_to(context: Context, field: Element, value: str) -> None:
    await text.type_in(context, field, value)
    if not (state := await text.leave(context, field)):
        return
    if not text.says(value, state.value):
        raise rejected(field, value, state.value)
    context.entries.add(context, field, value, state, lambda now: text.says(value, now.value))
