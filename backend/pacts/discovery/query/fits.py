"""How well an element suits the kind that a step names, and what the step does with it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from pacts.discovery.query.search import Match
from pacts.domain.element import Control, Fit
from pacts.domain.target import Reading, Want
from pacts.page.collections import header_cell_of, records_around, row_of
from pacts.page.icons import is_icon_only
from pacts.page.labels import labels_of
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, below_page_level
from pacts.page.records import Record
from pacts.page.regions import is_chrome, is_side_column
from pacts.page.roles import (
    TICKS,
    control_of,
    form_of,
    is_clickable,
    is_command,
    is_control,
    is_heading,
    is_picture,
    is_submit,
    is_typable,
    role_of,
)
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of, expanded_of
from pacts.page.text import looks_like_title
from pacts.page.words import words_of

FIELD_WANTS = (Want.FIELD, Want.CHOICE, Want.TOGGLE, Want.FILE)
_WRITTEN = (Control.TEXT, Control.DATE, Control.COMBO, Control.SEGMENTS)
_CHOSEN = (Control.SELECT, Control.COMBO)
_OPTIONS = ("option", "menuitem", "treeitem", "radio", "checkbox")


def _fit(asked: object, usable: object = False, inert: object = False) -> Fit:
    return Fit.ASKED if asked else Fit.USABLE if usable else Fit.INERT if inert else Fit.NONE


def _has_own_words(tick: Node) -> bool:
    """The tick box of a row borrows the name of the link beside it, and a click on that name is meant for the link."""
    return control_of(tick) in TICKS and bool(tick.tag != "input" or labels_of(tick) or tick.get("aria-label"))


def _is_labelled_button(node: Node) -> bool:
    """A button with a label of its own shows a value, and opens a calendar or a list to change it."""
    return (
        node.tag == "button"
        and not control_of(node)
        and any(label.shown and not label.holds(node) for label in labels_of(node))
    )


def _option(node: Node) -> Fit:
    return _fit(role_of(node).startswith(_OPTIONS), is_command(node), not control_of(node))


def _button(node: Node) -> Fit:
    is_pressed = control_of(node) in (Control.RADIO, Control.COMBO) or role_of(node) == "switch" or node.tag == "button"
    return _fit(role_of(node) == "button", is_command(node) or is_pressed)


def _says_submit(node: Node) -> bool:
    """Where the fields are in no form, only its words tell."""
    return role_of(node) == "button" and not form_of(node) and words_of(accessible_name(node))[:1] == ("submit",)


def _menu(node: Node) -> Fit:
    opens = "aria-haspopup" in node.attributes or role_of(node) in ("menuitem", "combobox")
    return _fit(opens, is_command(node), not control_of(node))


def drawn_tab(node: Node) -> Record | None:
    """One of a few short labels in a line across the page's own contents."""
    record = next(records_around(node), None)
    line = record.collection.records if record and not record.collection.header else []
    is_a_strip = len(line) > 1 and all(each.box.is_level_with(node.box) and len(each.texts) < 3 for each in line[:20])
    return record if is_a_strip and not (row_of(node) or node.closest(is_side_column) or is_chrome(node)) else None


def _tab(node: Node) -> Fit:
    is_pressed = is_command(node) or control_of(node) is Control.RADIO
    is_stated = role_of(node) == "tab" or (node.parent and role_of(node.parent) == "tablist" and is_clickable(node))
    return _fit(is_stated or (is_pressed and node.tag != "button" and drawn_tab(node)), is_pressed)


def _heading(node: Node) -> Fit:
    is_apart = not node.closest(is_control) and not node.inside("nav")
    return _fit(node.closest(is_heading), is_apart and looks_like_title(node))


KIND_FITS: dict[str, Callable[[Node], Fit]] = {
    "button": _button,
    "submit": lambda node: _fit(is_submit(node) or _says_submit(node)),
    "link": lambda node: _fit(role_of(node) == "link", is_command(node)),
    "field": lambda node: _fit(control_of(node) in (*_WRITTEN, Control.FILE, Control.COLOR), control_of(node)),
    "textarea": lambda node: _fit(node.tag == "textarea" or node.has(Fact.EDITABLE), is_typable(node)),
    "dropdown": lambda node: _fit(
        control_of(node) in (*_CHOSEN, Control.LIST), control_of(node) in (*_WRITTEN, Control.COLOR) or is_command(node)
    ),
    "checkbox": lambda node: _fit(control_of(node) is Control.CHECKBOX, checked_of(node) is not None),
    "radio": lambda node: _fit(control_of(node) is Control.RADIO, checked_of(node) is not None),
    "switch": lambda node: _fit(control_of(node) is Control.CHECKBOX, is_command(node)),
    "slider": lambda node: _fit(control_of(node) is Control.SLIDER),
    "tab": _tab,
    "option": _option,
    "menu": _menu,
    "icon": lambda node: _fit(
        is_icon_only(node) and is_clickable(node), is_command(node) or is_picture(node), is_icon_only(node)
    ),
    "image": lambda node: _fit(is_picture(node), is_icon_only(node) and is_clickable(node)),
    "heading": _heading,
    "columnheader": lambda node: _fit(header_cell_of(node)),
    "text": lambda node: _fit(not is_control(node), True),
}
_WANT_FITS: dict[Want, Callable[[Node], Fit]] = {
    Want.CLICK: lambda node: _fit(is_command(node) or _has_own_words(node), control_of(node), True),
    Want.OPTION: _option,
    Want.FIELD: lambda node: _fit(
        control_of(node) in _WRITTEN,
        control_of(node) not in (Control.NONE, Control.FILE, Control.RADIO) or _is_labelled_button(node),
    ),
    Want.CHOICE: lambda node: _fit(
        control_of(node) in _CHOSEN,
        control_of(node) not in (Control.NONE, Control.FILE, *TICKS),
        is_command(node) and node.tag != "label",
    ),
    Want.TOGGLE: lambda node: _fit(control_of(node) in TICKS, is_command(node) and checked_of(node) is not None),
    Want.FILE: lambda node: _fit(control_of(node) is Control.FILE, is_command(node)),
    Want.EXPANDER: lambda node: _fit(expanded_of(node) is not None, is_command(node), not control_of(node)),
}


def fit_of(node: Node, reading: Reading) -> Fit:
    by_want = _WANT_FITS[reading.want](node) if reading.want in _WANT_FITS else _fit(is_clickable(node), True)
    if not by_want or reading.kind not in KIND_FITS:
        return by_want
    by_kind = KIND_FITS[reading.kind](node)
    return min(by_kind, by_want) if reading.want in FIELD_WANTS else by_kind


def lifted(match: Match, reading: Reading) -> Match:
    """Text inherits the clickability of what it lies in: a row, a tile, a chip."""
    if match.fit >= Fit.USABLE or is_control(match.node) or reading.want in FIELD_WANTS:
        return match
    tallest = match.node.document.window.height / 2
    holders = (at for at in below_page_level(match.node) if at.has(Fact.POINTER) or at.box.height < tallest)
    if not (owner := next(filter(is_clickable, holders), None)):
        return match
    best = Fit.ASKED if owner.has(Fact.POINTER) else Fit.USABLE
    return replace(match, fit=max(match.fit, min(fit_of(owner, reading), best)))
