"""Turns a match into the plain facts that `decide` judges."""

from __future__ import annotations

from dataclasses import replace

from pacts.discovery.query.search import Match
from pacts.discovery.query.values import chosen_among
from pacts.domain.element import Control, Element, Fit
from pacts.page.captions import label_of
from pacts.page.collections import row_of
from pacts.page.controls import effect_of, is_prose, where_of
from pacts.page.fields import fields_in, surface_of, value_of
from pacts.page.layers import WIDEST_GAP, is_behind, is_just_opened
from pacts.page.legibility import can_be_made_out, shows_its_value
from pacts.page.nodes import Node, elements_in, texts_in
from pacts.page.records import RECORD_ROLES
from pacts.page.regions import is_chrome
from pacts.page.roles import control_of, form_of, is_control, is_list_box, is_typable, role_of, segments_of
from pacts.page.statements import commands_in, stated_text
from pacts.page.states import checked_of, expanded_of, is_disabled, is_focused, is_read_only, is_required
from pacts.page.text import text_of


def value_in_cell(cell: Node) -> str:
    """Small print after a link is a note on the value, and gets a line of its own."""
    if (chosen := chosen_among(fields_in(cell))) is not None:
        return chosen
    if (
        not texts_in(cell)
        and not fields_in(cell)
        and (pictures := [each for each in elements_in(cell) if each.shown and each.tag == "img"])
    ):
        return " ".join(each.get("alt") for each in pictures)
    text, (first, *rest) = stated_text([cell], with_fields=True), texts_in(cell) or [cell]
    link = first.inside("a")
    is_noted = link and rest and all(each.font.size < first.font.size and not link.holds(each) for each in rest)
    return text.replace(f"{text_of(first)} ", f"{text_of(first)}\n", 1) if is_noted else text


def _value(match: Match) -> str:
    if match.value is not None:
        return match.value
    node, control = match.node, control_of(match.node)
    is_one_field = control and (match.source == "ordinal" or len(match.roots) == 1) and control is not Control.LIST
    if match.roots and not (
        is_one_field and not (node.tag == "select" and is_list_box(node) and match.source != "ordinal")
    ):
        return stated_text(match.roots, with_fields=True)
    if not control and (row := row_of(node)) and node in row.cells:
        return value_in_cell(node)
    return stated_text([node], with_fields=True) if role_of(node) in RECORD_ROLES and not control else value_of(node)


def contents_of(match: Match) -> Element:
    """Only what a check reads, which is cheap enough for thousands of rows."""
    node, roots = match.node, match.roots or [match.node]
    commands = commands_in(roots) if match.value is None and not control_of(node) and not is_control(node) else []
    spoken = node.closest(lambda at: at.get("lang"))
    return Element(
        node.key,
        grade=match.grade,
        fit=match.fit,
        source=match.source,
        role=role_of(node),
        type=node.says("type"),
        control=control_of(node),
        value=_value(match),
        commands=tuple(map(text_of, commands)),
        without_commands=stated_text(roots, True, commands) if commands else "",
        language=spoken.get("lang") if spoken else "",
        broken=any(each.extras.get("broken") for each in (elements_in(node) if not texts_in(node) else [node])),
    )


def describe(match: Match, reading: int = 0) -> Element:
    node, box, is_visible = match.node, match.box, match.is_visible
    edited = node.document.node("last_edited")
    is_in_pieces = match.source == "caption" and not match.roots and match.value is None and segments_of(node)
    return replace(
        contents_of(match),
        reading=reading,
        tag=node.tag,
        control=control_of(node) or (Control.SEGMENTS if is_in_pieces else Control.NONE),
        label=label_of(node),
        where=where_of(node) if is_visible else "",
        box=(box.left, box.top, box.width, box.height),
        visible=is_visible,
        discernible=can_be_made_out(node),
        legible=control_of(node) is not Control.TEXT or shows_its_value(node),
        enabled=not is_disabled(node),
        typable=is_typable(node),
        readonly=is_read_only(node),
        required=is_required(node),
        checked=checked_of(node),
        expanded=expanded_of(node),
        focused=is_focused(node),
        veiled=is_visible and is_behind(match.surface or surface_of(node) or node),
        prose=match.fit is Fit.INERT and is_prose(node),
        layered=is_just_opened(node),
        in_edited_form=bool(edited and _comes_next(node, edited)),
        effect=effect_of(node),
        suits=match.suits,
        spot=match.spot,
    )


def _comes_next(node: Node, edited: Node) -> bool:
    """One who is filling in a form goes on to its other fields, and then to its button."""
    if is_typable(node):
        return form_of(node) is not None and form_of(node) is form_of(edited)
    return role_of(node) == "button" and _goes_with(node, edited)


def _goes_with(button: Node, field: Node) -> bool:
    """It is in the field's form. On a page with no form, it stands at the end of the field."""
    if form := form_of(button):
        return form is form_of(field)
    is_at_its_end = field.box.is_left_of(button.box) and field.box.distance(button.box) <= WIDEST_GAP
    return is_at_its_end and not any(form_of(each) and not is_chrome(each) for each in fields_in(field.document.root))
