"""Every label by which a person or a tester could know an element, by where it is."""

from __future__ import annotations

import re

from pacts.discovery.query.bearers import HOOK_ATTRIBUTES, is_labelling
from pacts.discovery.query.grading import (
    Flavour,
)
from pacts.domain.element import Grade
from pacts.page.captions import captions_of, line_after, shared_caption
from pacts.page.collections import column_title, records_around
from pacts.page.fields import host_of, is_field, surface_of
from pacts.page.icons import is_icon_only
from pacts.page.labels import labels_of
from pacts.page.names import accessible_name, button_value
from pacts.page.nodes import Node, once, referred_by
from pacts.page.regions import is_chrome
from pacts.page.roles import (
    TICKS,
    control_of,
    is_clickable,
    is_control,
    is_heading,
    is_picture,
    role_of,
)
from pacts.page.text import caption_text, raw_text, read, text_of, without_fields
from pacts.page.words import has_words, identifier_words, key_of, tidy, word_set

_HOOK_NOISE = word_set("btn button link input field txt text box id select dropdown ddl chk checkbox cb icon form")
_COUNT = re.compile(r"\s*\(?\d{1,4}\+?\)?\s*")
Label = tuple[str, str, Grade]  # its source, its words, and the best grade that it can have


@once
def flavour_of(node: Node) -> Flavour:
    if control_of(node):
        return Flavour.FIELD
    if is_icon_only(node):
        return Flavour.ICON
    if role_of(node) in ("button", "menuitem"):
        return Flavour.COMMAND
    return Flavour.RECORD if _is_title_of_record(node) else Flavour.TEXT


def _is_title_of_record(node: Node) -> bool:
    """The entries of a menu are commands, not records."""
    record = next((each for each in records_around(node) if len(each.texts) > len(text_of(node).split("\n"))), None)
    return bool(
        record and record.title and node.holds(record.title) and "\n" not in text_of(node) and not is_chrome(node)
    )


def _without_counts(node: Node) -> str | None:
    return without_fields(node) or (" " if node.tag and _COUNT.fullmatch(raw_text(node)) else None)


def names_on(node: Node) -> list[Label]:
    has_name = is_control(node) or is_heading(node) or is_picture(node) or control_of(node)
    return [("name", accessible_name(node), Grade.EXACT)] if has_name else []


def shown_labels(node: Node) -> list[Node]:
    return [
        label
        for label in (*labels_of(node), *referred_by(node, "aria-labelledby"))
        if label is not node and label.shown
    ]


@once
def words_on(node: Node) -> list[Label]:
    control, labels, found = control_of(node), shown_labels(node), list[Label]()
    if not control or control in TICKS:
        own = text_of(node) or button_value(node) or node.extras.get("generated", "")
        found.append(("text", own if surface_of(node) else tidy(raw_text(node)), Grade.EXACT))
        found += [("text", own.partition("\n")[0], Grade.DECORATED)] if control else []
        found += [("text", read([node], _without_counts), Grade.DECORATED)] if is_clickable(node) else []
    found += [("label", tidy(raw_text(each)), Grade.EXACT) for each in node.children[:1] if each.tag == "title"]
    for label in labels:
        found += [
            ("label", caption_text(label), Grade.EXACT),
            ("label", caption_text(label).partition("\n")[0], Grade.DECORATED),
        ]
        found += [("label", read([label], _without_counts), Grade.DECORATED)] if control in TICKS else []
    if control and (host := host_of(node)):
        found.append(("label", host.get("label") or host.get("aria-label"), Grade.EXACT))
    for name in filter(is_labelling, node.attributes):
        # A tooltip or an example is not the name of something that shows one.
        shows_one = labels or (name.endswith(("title", "tip", "content")) and not control and has_words(text_of(node)))
        found.append(("label", node.get(name), Grade.PART if shows_one and name != "aria-label" else Grade.EXACT))
    return found


@once
def captions_for(node: Node) -> list[Label]:
    is_labelled = any(has_words(caption_text(label)) and not node.holds(label) for label in shown_labels(node))
    if not is_field(node):
        return []
    if is_labelled:
        return [("caption", line_after(node), Grade.PART)] if control_of(node) in TICKS else []
    own = [("caption", text, Grade.EXACT) for text in (*captions_of(node), column_title(node))]
    return [*own, ("caption", shared_caption(node), Grade.DECORATED)]


def all_labels(node: Node) -> list[str]:
    return [text for _, text, _ in (*names_on(node), *words_on(node), *captions_for(node)) if text]


def hook_keys(node: Node) -> set[str]:
    hooks = [identifier_words(node.get(name)) for name in HOOK_ATTRIBUTES if node.get(name)]
    return {key_of(words) for hook in hooks for words in (hook, [word for word in hook if word not in _HOOK_NOISE])}
