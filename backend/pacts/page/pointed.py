"""What a person has pointed at, and the words and places by which a step might name it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from pacts.domain.element import Control
from pacts.domain.gesture import Subject
from pacts.page.captions import captions_of, label_of
from pacts.page.collections import column_title, record_of, records_around
from pacts.page.controls import effect_of, where_of
from pacts.page.fields import fields_in, frame_of, surface_of, value_of
from pacts.page.icons import icon_names, is_icon_only
from pacts.page.labels import target_of
from pacts.page.layers import is_dialog, is_just_opened
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, below_page_level, elements_in, referred_by, texts_in
from pacts.page.regions import KINDS, is_chrome
from pacts.page.roles import control_of, is_control, role_of, type_of
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of, expanded_of
from pacts.page.text import is_stated_title, text_of
from pacts.page.words import has_words, one_line, tidy

LONGEST_NAME, LONGEST_PLACE = 80, 60
_TALLEST = {Control.COMBO: 120, Control.SLIDER: 80}
_KIND_WORDS = {
    role: role for role in ("button", "link", "tab", "checkbox", "switch", "slider", "option", "heading")
} | {
    "radio": "radio button",
    "menuitem": "menu item",
    "columnheader": "column header",
    "img": "image",
}


def _widget_around(hit: Node, control: Control) -> Node | None:
    """A dropdown's arrow, and a drawn slider's thumb, lie beside the input that holds the value."""
    fields = next(
        filter(None, (fields_in(at) for at in below_page_level(hit) if at.box.height < _TALLEST[control])), []
    )
    is_it = len(fields) == 1 and control_of(fields[0]) is control
    return fields[0] if is_it and (control is Control.SLIDER or frame_of(fields[0]).holds(hit)) else None


def meant_by(hit: Node) -> Node:
    whole = hit.inside("select") or (
        not hit.inside("button") and hit.closest(lambda at: control_of(at) is Control.SEGMENTS)
    )
    if whole:
        return whole
    control, label = hit.closest(is_control), hit.inside("label")
    if control and (not label or label.holds(control)):
        is_arrow = role_of(control) == "button" and not has_words(text_of(control))
        opens = is_arrow and not re.search("clear|remove", label_of(control), re.I)
        return (_widget_around(control, Control.COMBO) if opens else None) or control
    widgets = (_widget_around(hit, sort) for sort in _TALLEST)
    return (label and target_of(label)) or next(filter(None, widgets), None) or hit.inside("svg") or hit


def _names(node: Node, hit: Node) -> tuple[str, ...]:
    lines = [] if control_of(node) else text_of(node).split("\n")
    is_long = len(lines) > 1 or label_of(node).endswith("…")
    said = (
        *((text_of(hit).partition("\n")[0], *lines[:2]) if is_long else ()),
        re.sub(r"\s*\(\d+\)$", "", label_of(node)),
        accessible_name(node),
        *map(node.get, ("placeholder", "title")),
        column_title(node) if control_of(node) else "",
    )
    names = (re.sub(r"^(.+) \1$", r"\1", tidy(name).rstrip(":* ")) for name in said if len(name) < 2 * LONGEST_NAME)
    return tuple(dict.fromkeys(name for name in names if 0 < len(name) <= LONGEST_NAME and not name.endswith("…")))[:4]


def _leads(texts: list[Node], besides: Node) -> list[str]:
    others = (text for text in texts if not besides.holds(text) and not text.inside("button", "select"))
    said = [words for text in others if re.search(r"\w\w", words := tidy(text.text)) and len(words) <= LONGEST_PLACE]
    return sorted(said, key=has_words, reverse=True)[:3]


def _title_over(node: Node) -> str:
    for holder in below_page_level(node):
        titles = [at for at in elements_in(holder) if at.end <= node.index and at.shown and is_stated_title(at)]
        if titles:
            return tidy(text_of(titles[-1]).rpartition("\n")[2])[:LONGEST_PLACE]
    return ""


def _places(node: Node) -> Iterator[tuple[str, str]]:
    """Each is the kind of a scope and its name. The likeliest come first."""
    record = record_of(node)
    if record and (record.role or record.collection.header) and not is_chrome(record.node):
        leads = _leads(record.texts, node)
        yield from (
            ("item", lead) for lead in leads[:1] if not record.collection.has_columns or record.role == "listitem"
        )
        yield from (("row", lead) for lead in leads)
    yield from [("part", "dialog")] if node.closest(is_dialog) else ()
    yield from [("under", title)] if (title := _title_over(node)) else ()
    if where := re.fullmatch(r'(under|next to) "(.*)"', where_of(node)):
        yield "under" if where[1] == "under" else "near", where[2]
    yield from (
        ("part", kind)
        for kind in ("sidebar", "navigation", "footer", "header", "menu")
        if node.closest(KINDS[kind].is_stated)
    )
    beside = next(filter(None, (_leads(texts_in(at), node) for at in below_page_level(node))), [])
    yield from (("near", lead) for lead in beside)
    # One of several like panels is known by the words at its top.
    for panel in list(records_around(node))[:3]:
        titles = [lead for lead in _leads(panel.texts[:5], node) if lead[0].isalpha() and " " in lead]
        yield from (("under", title) for title in titles[:2])


def _kind(node: Node) -> str:
    control = control_of(node)
    otherwise = "dropdown" if control in (Control.SELECT, Control.COMBO, Control.LIST) else "field" if control else ""
    return _KIND_WORDS.get(role_of(node), otherwise)


def subject_at(hit: Node, paths: Mapping[str, str]) -> Subject:
    """`paths` has the CSS path of the hit and of each of its ancestors, by id. With none it has no selector."""
    node = meant_by(hit)
    control, box = control_of(node), (surface_of(node) or node).box
    is_drawn = is_icon_only(node) or node.tag in ("svg", "img", "i")
    active = referred_by(node, "aria-activedescendant")
    around = (
        []
        if control or effect_of(node)
        else [at for at in below_page_level(node) if at.box.height < _TALLEST[Control.COMBO]]
    )
    is_fresh = node.document.acted and any(at.has(Fact.TOUCHED) for at in below_page_level(node))
    return Subject(
        id=node.key,
        hit=hit.key,
        names=_names(node, hit),
        icons=tuple(dict.fromkeys(icon_names(node)))[:3] if is_drawn else (),
        kind=_kind(node),
        role=role_of(node),
        control=control.value,
        places=tuple(_places(node)),
        selector=f"#{node.get('id')}"
        if paths and re.fullmatch(r"[A-Za-z_-]+", node.get("id"))
        else paths.get(str(node.id)) or paths.get(str(hit.id), ""),
        box=(box.left, box.top, box.width, box.height),
        value=value_of(node) if control else one_line(text_of(hit).partition("\n")[0], 200),
        checked=checked_of(node),
        is_secret=type_of(node) == "password" or "password" in node.get("autocomplete"),
        is_painted=hit.tag == "canvas",
        is_fresh=is_fresh or is_just_opened(node),
        captions=tuple(next(filter(None, (list(filter(has_words, captions_of(at))) for at in around)), [])[-1:]),
        highlighted=label_of(active[0]) if active and expanded_of(node) else "",
    )
