"""Icons: which elements are one, and what the markup calls the picture."""

from __future__ import annotations

import re

from pacts.page.layers import is_menu, layer_of
from pacts.page.names import accessible_name, button_value
from pacts.page.nodes import Node, below_page_level, elements_in, once
from pacts.page.roles import classes_of, control_of, is_clickable, is_control, is_picture, test_id_of
from pacts.page.snapshot import Fact
from pacts.page.text import raw_text, text_of
from pacts.page.words import LETTER, fold, identifier_words, word_set

MOST_PARTS = 12
LARGEST_ICON = 64
_NOISE = word_set(
    "fa fas far fab bi mdi md ti ri pi la el ion glyphicon octicon anticon lucide feather material icon icons ico keyboard "
    "image svg png gif img btn button outline outlined solid fill filled line round rounded regular sharp o alt lg sm fw "
    "circle vertical horizontal v h"
)
_NAMING = ("data-icon", "data-lucide", "data-feather", "icon", "name", "alt")
_WORDED = re.compile(rf"{LETTER}{{2}}|(?![\0-\x7f]|[ℹⓘ]){LETTER}")
_GLYPH = re.compile(r"\s*([^\w\s]{1,3}|[xXi])\s*")


def has_icon_text(node: Node) -> bool:
    return not _WORDED.search(text_of(node))


@once
def is_icon_only(node: Node) -> bool:
    """It shows no words, and at most the small number of a badge."""
    if control_of(node) or button_value(node) or not has_icon_text(node):
        return False
    has_picture = any(is_picture(each) or each.tag == "i" or "generated" in each.extras for each in elements_in(node))
    return not re.search(r"\d", text_of(node)) or (has_picture and bool(re.fullmatch(r"\d{1,2}", text_of(node))))


def _stated_names(part: Node) -> list[str]:
    file = part.get("src").partition("?")[0].rpartition("/")[2]
    symbol = (part.get("href") or part.get("xlink:href")).rpartition("#")[2] if part.tag == "use" else ""
    ligatures = [child.text for child in part.children if child.has(Fact.ICON_FONT)]
    label = (
        part.get("aria-label") if is_picture(part) and "_" in part.get("aria-label") else ""
    )  # no words for a person
    return [*classes_of(part), label, file, symbol, test_id_of(part), *map(part.get, _NAMING), *ligatures]


def _cleaned(name: str) -> str:
    words = identifier_words(name)
    # Each library has its own two-letter prefix.
    if len(words) > 1 and len(words[0]) == 2 and words[0] not in ("up", "no", "on", "in"):
        words = words[1:]
    return " ".join(word for word in words if word not in _NOISE and not word[0].isdigit())


def _is_in_the_corner_of_a_dialog(node: Node) -> bool:
    """That is where the cross is, if the icon says nothing of itself."""
    dialog = layer_of(node) if is_control(node) and not accessible_name(node) and is_icon_only(node) else None
    if not dialog or is_menu(dialog) or any(test_id_of(part) or part.tag in ("use", "i") for part in elements_in(node)):
        return False
    return max(dialog.box.right - node.box.right, node.box.top - dialog.box.top) < node.box.width


@once
def icon_names(node: Node) -> list[str]:
    """Each name that the markup gives to the picture in an element."""
    parts = [part for part in elements_in(node)[:MOST_PARTS] if part.shown or part.tag == "use"]
    names = [_cleaned(name) for part in parts for name in _stated_names(part) if name]
    glyphs = [text_of(node), *(part.extras.get("generated", "") for part in parts)] if has_icon_text(node) else []
    if text_of(node) and has_icon_text(node) and not text_of(node).isdecimal():
        names = [name for name in names if " " not in name]  # "plus-minus" says less than the sign that is drawn
    names += ["x"] if _is_in_the_corner_of_a_dialog(node) else []
    return [*(name for name in names if len(name) > 1 or name == "x"), *filter(None, map(fold, glyphs))]


def _is_drawn(node: Node) -> bool:
    """A small picture, a glyph, or an empty box that a style sheet fills."""
    if node.tag in ("svg", "img", "i") or "generated" in node.extras:
        return node.tag != "svg" or min(node.box.width, node.box.height) <= 2 * LARGEST_ICON  # a larger one is a chart
    if node.end - node.index > MOST_PARTS or control_of(node):
        return False
    if any(child.has(Fact.ICON_FONT) for child in node.children) or _GLYPH.fullmatch(text_of(node) or raw_text(node)):
        return not any(child.tag and (child.shown or not node.shown) for child in node.children)
    is_small = 0 < max(node.box.width, node.box.height) <= LARGEST_ICON
    is_blank = not node.children and (is_small or "icon" in node.get("class").lower())
    return is_blank or (is_control(node) and not _WORDED.search(text_of(node)))


def _owner(picture: Node) -> Node:
    """The control that the picture is on."""
    for at in below_page_level(picture):
        if is_control(at):
            return at if at.box.height <= max(2 * LARGEST_ICON, 2 * picture.box.height) else picture
    clickable = (at for at in below_page_level(picture) if is_clickable(at) and at.end - at.index <= MOST_PARTS)
    return next(filter(is_icon_only, clickable), picture)


@once
def icons_in(top: Node) -> list[Node]:
    """Everything that a person would call an icon, hidden ones included."""
    pictures = (
        node for node in elements_in(top) if not (node.parent and node.parent.inside("svg")) and _is_drawn(node)
    )
    return list(dict.fromkeys(map(_owner, pictures)))
