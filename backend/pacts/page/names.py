"""The name that assistive technology would give an element."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pacts.page.labels import labels_of
from pacts.page.nodes import Node, once, referred_by
from pacts.page.roles import role_of, type_of
from pacts.page.snapshot import Fact
from pacts.page.words import tidy, word_set

_NAMED_BY_CONTENT = word_set(
    "button link checkbox radio switch option tab menuitem menuitemcheckbox menuitemradio treeitem heading cell "
    "gridcell columnheader rowheader tooltip"
)


def button_value(node: Node) -> str:
    if node.tag != "input" or type_of(node) not in ("submit", "button", "reset"):
        return ""
    return tidy(node.extras.get("value", "")) or {"submit": "Submit", "reset": "Reset"}.get(type_of(node), "")


def _spoken(node: Node, named: Node, is_hidden: bool) -> str:
    if not node.tag:
        return "" if node.has(Fact.ICON_FONT) else node.text
    if node.tag in ("select", "textarea"):
        return ""
    if label := node.get("aria-label") or (node.get("alt") if node.tag in ("img", "area") else ""):
        return f" {label} "

    def is_heard(child: Node) -> bool:
        is_absent = child.has(Fact.ABSENT) and not is_hidden and "title" not in (child.tag, node.tag)
        return child is not named and child.says("aria-hidden") != "true" and not is_absent

    gap = " " if node.has(Fact.BLOCK) or node.tag == "br" else ""
    inner = "".join(
        " " * child.has(Fact.GAP_BEFORE) + (_spoken(child, named, is_hidden) if is_heard(child) else "")
        for child in node.children
    )
    return gap + inner + " " * node.has(Fact.GAP_AT_END) + gap


@once
def accessible_name(node: Node) -> str:
    def spoken(sources: Iterable[Node]) -> str:
        return tidy(" ".join(_spoken(source, node, source.has(Fact.ABSENT)) for source in sources))

    is_titled = node.tag in ("fieldset", "table", "figure")
    return (
        spoken(referred_by(node, "aria-labelledby"))
        or tidy(node.get("aria-label"))
        or spoken(labels_of(node))
        or spoken(child for child in node.children if is_titled and child.tag in ("legend", "caption", "figcaption"))
        or button_value(node)
        or tidy(node.get("alt"))
        or (spoken([node]) if role_of(node) in _NAMED_BY_CONTENT else "")
        or tidy(node.get("title") or node.get("placeholder"))
    )


def date_part_of(box: Node) -> str:
    """Which piece of a date or a time a box takes, if any."""
    found = re.search(
        r"year|month|day(?!period)|hour|minute|am/pm", f"{box.get('data-type')} {accessible_name(box)}".lower()
    )
    return found[0] if found else ""
