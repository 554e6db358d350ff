"""A field as a person sees it: the box that is drawn for it, and what it holds."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pacts.domain.element import Control
from pacts.page.editors import drawn_text, sheet_of
from pacts.page.labels import is_ghost, labels_of
from pacts.page.legibility import face_of
from pacts.page.names import button_value
from pacts.page.nodes import Node, below_page_level, elements_in, once, shell_of, siblings_of
from pacts.page.roles import (
    TICKS,
    TYPED,
    control_of,
    is_clickable,
    is_list_box,
    is_listening,
    is_typable,
    role_of,
    segments_of,
    type_of,
)
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of
from pacts.page.text import Instead, raw_text, read, text_of
from pacts.page.words import has_words, tidy

ONE_LINE = 34  # pixels
TALLEST_FRAME = 130
NARROWEST_BOX = 12


def _first_shown(nodes: Iterable[Node | None]) -> Node | None:
    return next((node for node in nodes if node and node.shown), None)


def host_of(node: Node) -> Node | None:
    """The component whose own markup holds the node."""
    found = node.parent and node.parent.closest(lambda at: at.extras.get("host") or at.tag == "slot")
    return found if found and found.tag != "slot" else None


@once
def surface_of(node: Node) -> Node | None:
    """What is clicked to work the element: itself, or the visible thing that a styled control hides behind."""
    control, parent = control_of(node), node.parent
    if not (control or node.tag == "input") or not parent:
        return node if node.shown else None
    if sheet := sheet_of(node):
        return sheet
    is_rendered = node.has(Fact.RENDERED)
    around = _first_shown(at for at in below_page_level(parent) if at.box.height <= TALLEST_FRAME)
    if control is Control.COMBO and is_rendered and (node.box.width < NARROWEST_BOX or not node.shown):
        return _first_shown(at for at in (frame_of(node), node.inside("label"), around) if at is not node)
    if node.shown:
        return node
    if control is Control.FILE and not is_rendered and any(map(_is_laid_out_file_field, elements_in(parent))):
        return None  # a spare
    if control is Control.FILE:
        return _first_shown((parent, *labels_of(node), *(parent.lineage if parent.has(Fact.RENDERED) else ())))
    is_glass = is_rendered and min(node.box.width, node.box.height) > 4 and not node.has(Fact.WIPED | Fact.DEAF)
    if is_glass and parent.shown and parent.box.distance(node.box) < TALLEST_FRAME:
        return node
    if control is Control.SLIDER and is_rendered:
        return around
    if control not in TICKS or parent.closest(lambda at: control_of(at) in TICKS):
        return None
    drawn = parent if is_listening(parent) and not text_of(parent) else None
    return _first_shown((drawn, *labels_of(node), host_of(node), parent if is_clickable(parent) else None))


def _is_laid_out_file_field(node: Node) -> bool:
    return control_of(node) is Control.FILE and node.has(Fact.RENDERED)


def is_field(node: Node) -> bool:
    return bool(node.tag and control_of(node) and surface_of(node)) and not is_ghost(node)


@once
def fields_in(node: Node) -> list[Node]:
    if node is node.document.tree[0]:
        return [each for each in elements_in(node) if is_field(each)]
    return [field for field in fields_in(node.document.tree[0]) if node.holds(field)]


@once
def frame_of(field: Node) -> Node:
    """The box that a person takes for the field: widgets draw it around a bare input, its value and its arrow."""
    if sheet := sheet_of(field):
        return sheet
    if field.has(Fact.BOXED | Fact.RULED) and field.box.width >= NARROWEST_BOX:
        return field
    return _frame_around(field)


def _frame_around(field: Node) -> Node:
    for at in below_page_level(field.parent or field):
        if at.box.height > max(TALLEST_FRAME, field.box.height + 60):
            break
        if at.box.width >= at.document.window.width > field.box.width + 200:  # a bar across the window
            break
        if any(control_of(each) and each.shown and not (each.holds(field) or field.holds(each)) for each in at.subtree):
            break
        if at.has(Fact.BOXED | Fact.RULED):
            return at
    return field


def is_large(field: Node) -> bool:
    """It has room for more than a line."""
    return (sheet_of(field) or field).box.height > ONE_LINE


def outline_of(field: Node) -> Node:
    """All that is drawn for the field, and nothing else."""
    return shell_of(frame_of(field) if control_of(field) in TYPED else surface_of(field) or field)


@once
def value_of(node: Node) -> str:
    own: str | None = node.extras.get("value")
    match control_of(node):
        case Control.SELECT if not node.shown and (drawn := _option_on_its_face(node)):
            return drawn
        case Control.SELECT:
            return "\n".join(map(tidy, (own or "").split("\n")))
        case Control.SEGMENTS:
            boxes = segments_of(node)
            return ("" if boxes[0].tag == "input" else "/").join(
                box.extras.get("value", tidy(raw_text(box))) for box in boxes
            )
        case Control.LIST:
            return "\n".join(text_of(at) for at in elements_in(node) if role_of(at) == "option" and checked_of(at))
        case Control.COMBO:
            return (own if node.shown else "") or dropdown_text(node) or own or ""
        case Control.SLIDER if own is None and not node.get("aria-valuenow"):
            return _figure_beside(node)
        case Control.TEXT if sheet := sheet_of(node):
            return drawn_text(node, sheet)
        case Control.TEXT if own == "" and (dropdown := node.closest(lambda at: control_of(at) is Control.COMBO)):
            return dropdown_text(dropdown)
    if role_of(node) in ("slider", "spinbutton", "progressbar") and node.tag != "input" and node.get("aria-valuenow"):
        is_a_share = role_of(node) == "progressbar" and node.get("aria-valuemax") in ("", "100")
        return node.get("aria-valuenow") + "%" * is_a_share
    return shown_text([node], with_fields=True) if own is None else own


def _option_on_its_face(select: Node) -> str:
    """A transparent dropdown shows what the page draws under it, whatever it holds."""
    options = {tidy(raw_text(each)) for each in elements_in(select) if each.tag == "option"}
    drawn = [tidy(each.text).strip(" ▾▼⌄") for each in face_of(select) if not each.tag]
    return drawn[0] if len(drawn) == 1 and drawn[0] in options else ""


def _figure_beside(thumb: Node) -> str:
    """The one number that is written at a slider."""
    track = shell_of(thumb)
    holders = (at for at in below_page_level(track) if at.box.height <= TALLEST_FRAME and len(fields_in(at)) == 1)
    before, after = ([each for each in side if each.shown] for side in siblings_of(track))
    around = (*holders, *(each for each in (*before[-1:], *after[:1]) if not fields_in(each)))
    figures = next(filter(None, (re.findall(r"-?\d[\d,]*(?:\.\d+)?", text_of(at)) for at in around)), [])
    return figures[0] if len(figures) == 1 else ""


def _is_on_offer(node: Node, dropdown: Node) -> bool:
    """The list to choose from. The markup may call the chips of what is chosen a list too."""
    if role_of(node) != "listbox":
        return False
    is_afloat = node.closest(lambda at: at.has(Fact.FLOATING) and not at.holds(dropdown))
    return bool(is_afloat) or not all(checked_of(each) for each in elements_in(node) if role_of(each) == "option")


def dropdown_text(dropdown: Node) -> str:
    """What a dropdown shows in and around its input."""

    def without_extras(at: Node) -> str | None:
        is_arrow = at is not dropdown and at.tag in ("button", "svg") and not has_words(text_of(at))
        return " " if at.tag == "label" or _is_on_offer(at, dropdown) or is_arrow else None

    inputs = [at for at in elements_in(dropdown)[1:] if at.tag == "input"]
    typed = next((at.extras.get("value", "") for at in inputs if at.shown), "")
    # An input with no line of its own is only a part of the box, beside the chips.
    frame = dropdown if dropdown.has(Fact.RULED) else _frame_around(dropdown)
    drawn = (surface_of(dropdown) if not dropdown.shown else None) or frame
    shown = typed or read([drawn if is_typable(dropdown) else dropdown], without_extras)
    return shown or next((at.extras.get("value", "") for at in inputs), "")


def shown_text(nodes: Iterable[Node], with_fields: bool, otherwise: Instead | None = None) -> str:
    """What the application shows. Fields that can be edited count only `with_fields`, and never where the test typed."""

    def instead(node: Node) -> str | None:
        if otherwise and (own := otherwise(node)) is not None:
            return own
        if not node.tag:
            veil = node.document.node("veil") if node.facts & Fact.BEHIND else None
            return " " if veil and veil.has(Fact.SOLID) else node.extras.get("seen")
        if node.facts & Fact.TYPED_IN:
            return " "
        if node.tag not in ("input", "textarea", "select", "iframe"):
            return None
        if not node.shown:
            return " "
        if node.tag in ("select", "iframe"):
            return None if is_list_box(node) or not control_of(node) else f" {value_of(node)} "
        if control_of(node) is Control.FILE:  # the browser writes the name of one file beside its button
            return f" {value_of(node)} " if "\n" not in value_of(node) else " "
        counts = with_fields or "readonly" in node.attributes or node.has(Fact.DISABLED)
        is_plain = control_of(node) in TYPED and type_of(node) != "password"
        return f" {button_value(node) or (node.extras.get('value', '') if counts and is_plain else '')} "

    return read(nodes, instead)
