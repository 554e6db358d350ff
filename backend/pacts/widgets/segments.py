"""A field that is typed in pieces: a date in day, month and year boxes, or a code with a box for each character."""

from __future__ import annotations

from pacts.domain import dates
from pacts.domain.element import Control, Element
from pacts.page.names import date_part_of
from pacts.page.roles import segments_of
from pacts.widgets.context import Context, rejected, state_of


def recognises(field: Element) -> bool:
    return field.control is Control.SEGMENTS


async def set_to(context: Context, field: Element, text: str) -> None:
    reader, page_input = context.page.reader, context.page.input
    await page_input.gate(field)
    nodes = segments_of(reader.as_found(field))
    boxes, parts = list(map(reader.element_for, nodes)), list(map(date_part_of, nodes))
    pieces = _date_pieces(text, parts) if any(parts) else _characters(text, len(boxes))
    if len(pieces) != len(boxes):
        raise rejected(field, text, field.value)
    for box, piece in zip(boxes, pieces, strict=True):
        await page_input.focus(box, caret="over" if box.tag == "input" else "none")
        await page_input.type_keys(piece)
    for box, piece, part in zip(boxes, pieces, parts, strict=True):
        held = await state_of(context, box)
        if held and (piece.isdigit() or not part) and held.value.lstrip("0").lower() != piece.lstrip("0").lower():
            whole = await state_of(context, field)
            raise rejected(field, text, whole.value if whole else "")
    if any(parts) and (state := await state_of(context, field)):
        context.entries.add(context, field, text, state, lambda now: now.value == state.value)


def _characters(code: str, boxes: int) -> list[str]:
    """A code is often written in groups."""
    return list(code) if len(code) == boxes else [letter for letter in code if letter not in " -"]


def _date_pieces(text: str, parts: list[str]) -> list[str]:
    known: dict[str, str] = {}
    written, clock = dates.day_and_time(text)
    if clock:
        known = {
            "hour": f"{clock:%I}" if "am/pm" in parts else f"{clock:%H}",
            "minute": f"{clock:%M}",
            "am/pm": "AP"[clock.hour // 12],
        }
    # Figures that could be read two ways go into the boxes in the order in which they are written.
    if day := dates.date_in_order(written, parts.index("day") < parts.index("month")) if _has_day(parts) else None:
        known |= {"year": f"{day:%Y}", "month": f"{day:%m}", "day": f"{day:%d}"}
    return [known[part] for part in parts if part in known]


def _has_day(parts: list[str]) -> bool:
    return {"day", "month"} <= set(parts)
