"""The page as a model may see it: what is shown, without code, drawings, comments or anything typed into a field."""

from __future__ import annotations

import re
from collections.abc import Mapping

from pacts.page.controls import is_offered
from pacts.page.fields import surface_of
from pacts.page.icons import icon_names, is_icon_only
from pacts.page.layers import is_behind
from pacts.page.model import Page
from pacts.page.names import button_value
from pacts.page.nodes import Node
from pacts.page.roles import is_control, is_picture
from pacts.page.shapes import shapes_in
from pacts.page.snapshot import Fact
from pacts.page.words import tidy

LONGEST_RUN = 200
_KEPT = re.compile(
    r"id|name|type|role|for|alt|title|placeholder|disabled|href|aria-(label|expanded|checked|selected)"
    r"|data-(test-?id|test|cy|qa)"
)


def numbered(page: Page) -> dict[int, Node]:
    """The controls that a person could use now, by the number that stands for each in markup and in pictures."""
    return dict(enumerate((node for node in page.controls if not is_behind(node)), 1))


def markup_of(page: Page) -> list[str]:
    lines: list[str] = []
    refs = {node: number for number, node in numbered(page).items()}
    for child in page.root.children:
        _write(child, lines, refs)
    return lines


def _short(text: str) -> str:
    line = tidy(text)
    return (line[:LONGEST_RUN] + "…" if len(line) > LONGEST_RUN else line).replace("<", "&lt;")


def _attributes(node: Node, ref: int | None) -> str:
    kept = {"ref": str(ref)} if ref else {}
    kept |= {name: value for name, value in node.attributes.items() if _KEPT.fullmatch(name)}
    if ref and is_icon_only(node) and (icons := (*sorted(shapes_in(node)), *icon_names(node))):
        kept["icon"] = " ".join(dict.fromkeys(icons))
    if "href" in kept:  # an address may carry a session in its query
        kept["href"] = re.sub(r"(?s)\?.*", "…", kept["href"])
    if button_value(node):
        kept["value"] = button_value(node)
    if is_control(node) and node.get("class").strip():
        kept["class"] = " ".join(node.get("class").split()[:3])
    return "".join(f' {name}="{_short(value).replace(chr(34), "&quot;")}"' for name, value in kept.items())


def _write(node: Node, lines: list[str], refs: Mapping[Node, int]) -> None:
    if not node.tag:
        if node.shown or node.element.tag == "option":
            lines.append(_short(node.text))
        return
    if (
        (node.has(Fact.ABSENT) and node.tag != "option")
        or node.tag in ("link", "meta")
        or (node.tag == "svg" and node not in refs)
    ):
        return
    start, given = len(lines), _attributes(node, refs.get(node))
    is_plain = not given and node.tag in ("div", "span", "html")
    if not is_plain:
        lines.append(f"<{node.tag}{given}>")
    for child in () if node.has(Fact.EDITABLE) or node.tag == "svg" else node.children:
        _write(child, lines, refs)
    if is_plain:
        return
    # What shows nothing is where instructions for a model would be hidden.
    if len(lines) == start + 1 and not ((is_offered(node) or is_picture(node)) and surface_of(node)):
        lines.pop()
    elif len(lines) <= start + 2:
        lines[start:] = ["".join(lines[start:]) + f"</{node.tag}>"]
    else:
        lines.append(f"</{node.tag}>")
