"""Whatever can be clicked or set: where it is, and what it does."""

from __future__ import annotations

import re
from urllib.parse import urljoin

from pacts.page.collections import record_of, row_of
from pacts.page.fields import surface_of
from pacts.page.layers import is_dialog
from pacts.page.nodes import Node, below_page_level, elements_in, once, siblings_of, texts_in, wrappings
from pacts.page.regions import KINDS, is_chrome
from pacts.page.roles import control_of, form_of, is_clickable, is_control, is_heading, is_listening, is_submit, role_of
from pacts.page.text import text_of
from pacts.page.words import has_words, one_line

LONGEST_PLACE = 40
TALLEST_LINE = 60
MOST_LOOKED_BACK = 30


@once
def is_offered(node: Node) -> bool:
    """It is one thing that a person can use, and neither a part of one nor a holder of several."""
    if (
        not (is_clickable(node) or control_of(node))
        or node.tag in ("label", "option", "canvas")
        or not surface_of(node)
    ):
        return False
    return is_control(node) or not (node.closest(is_control) or any(map(is_control, elements_in(node))))


def is_prose(node: Node) -> bool:
    """Headings, captions and paragraphs are for reading. A person would not expect a click on them to do anything."""
    tags = ("p", "label", "legend", "caption", "dt", "th", "title")
    if not node.closest(lambda at: is_heading(at) or at.tag in tags):
        return False
    return not any(
        is_listening(at) and at.box.height < node.document.window.height / 2 for at in below_page_level(node)
    )


def address_of(link: Node) -> str:
    try:
        return urljoin(str(link.document.facts["base"]), link.get("href").strip())
    except ValueError:  # a page may link to what is no address
        return link.get("href")


def effect_of(node: Node) -> str:
    """A key that controls share when using any one of them does the very same thing."""
    if is_submit(node) and node.get("name") and (form := form_of(node)):
        return f"submit {form.key} {node.get('name')}={node.get('value')}"
    if not is_control(node) and not is_listening(node) and (link := node.closest(is_control)) and link.tag == "a":
        return effect_of(link)
    href = node.get("href")
    if role_of(node) != "link" or re.fullmatch(r"#!?|javascript:.*|", href) or "onclick" in node.attributes:
        return ""
    if not re.match("#[^/]", href):
        return f"link {address_of(node)}"
    if any(name.startswith("data-") for name in node.attributes):
        return ""
    record = None if is_chrome(node) else record_of(node)
    return f"link {address_of(node)} {record.node.key if record else ''}"


def _first_words(texts: list[Node], besides: Node) -> Node | None:
    return next((text for text in texts if not besides.holds(text) and has_words(text.text)), None)


def title_above(branch: Node) -> Node | None:
    for before in reversed(siblings_of(branch)[0][-MOST_LOOKED_BACK:]):
        for at in wrappings(before):
            if at.shown and (is_heading(at) or at.tag in ("legend", "caption")):
                return at
    return None


@once
def where_of(node: Node) -> str:
    """Where the element is, as a step would say it."""
    record = row_of(node) or record_of(node)
    is_listed = record and (record.role in ("row", "listitem", "article", "treeitem") or record.collection.has_columns)
    if record and is_listed and (lead := _first_words(record.texts, node)):
        return f'in the row for "{one_line(lead.text, LONGEST_PLACE)}"'
    if node.closest(is_dialog):
        return "in the dialog"
    for kind in ("sidebar", "navigation", "footer", "header"):
        if node.closest(KINDS[kind].is_stated):
            return f"in the {kind}"
    for branch in below_page_level(node):
        if title := title_above(branch):
            return f'under "{one_line(text_of(title), LONGEST_PLACE)}"'
        is_line = not control_of(node) and branch.box.height < TALLEST_LINE
        if is_line and (beside := _first_words(texts_in(branch), node)) and not beside.closest(is_control):
            return f'next to "{one_line(beside.text, LONGEST_PLACE)}"'
    return ""


def is_a_passing_note(layer: Node) -> bool:
    """A toast or a tooltip floats as a dialog does, but has no role, and nothing to answer it with."""
    answers = (each for each in elements_in(layer)[1:] if each.shown and is_offered(each))
    return not role_of(layer) and all(text_of(each) == text_of(layer) for each in answers)
