"""What an element is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Set
from itertools import pairwise

from pacts.domain.element import Control
from pacts.page.geometry import Box
from pacts.page.nodes import Node, common_ancestor, elements_in, is_page_level, once, texts_in, with_html_id
from pacts.page.snapshot import Fact
from pacts.page.words import identifier_words, word_set

TEST_IDS = ("data-testid", "data-test-id", "data-test", "data-cy", "data-qa")
TICKS = (Control.CHECKBOX, Control.RADIO)
TYPED = (Control.TEXT, Control.COMBO, Control.DATE)
MOST_SEGMENTS = 10
SHORTEST_CODE = 4
SMALLEST_SWITCH = 12  # pixels
LARGEST_THUMB = 32
_INPUT_ROLES = dict.fromkeys(("button", "submit", "reset", "image", "file"), "button") | {
    "checkbox": "checkbox",
    "radio": "radio",
    "range": "slider",
    "number": "spinbutton",
    "search": "searchbox",
    "hidden": "",
}
_TAG_ROLES = dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading") | dict(
    pair.split(":")
    for pair in "button:button summary:button textarea:textbox option:option img:img table:table tr:row td:cell ul:list "
    "ol:list li:listitem dialog:dialog nav:navigation aside:complementary main:main form:form fieldset:group "
    "details:group article:article progress:progressbar output:status search:search".split()
)
_CONTROL_ROLES = word_set(
    "button link checkbox radio switch slider spinbutton textbox searchbox combobox listbox "
    "option tab menuitem menuitemcheckbox menuitemradio treeitem"
)
_INPUT_CONTROLS = dict.fromkeys(("date", "time", "datetime-local", "month", "week"), Control.DATE) | {
    "file": Control.FILE,
    "color": Control.COLOR,
}
_ROLE_CONTROLS = (
    dict.fromkeys(("checkbox", "menuitemcheckbox", "switch"), Control.CHECKBOX)
    | dict.fromkeys(("radio", "menuitemradio"), Control.RADIO)
    | dict.fromkeys(("textbox", "searchbox", "spinbutton"), Control.TEXT)
    | {"slider": Control.SLIDER, "combobox": Control.COMBO}
)


def type_of(node: Node) -> str:
    return node.says("type") or {"input": "text", "button": "submit"}.get(node.tag, "")


@once
def role_of(node: Node) -> str:
    stated = node.says("role").partition(" ")[0]
    if stated and stated not in ("none", "presentation", "generic"):
        return stated
    match node.tag:
        case "input":
            return _INPUT_ROLES.get(type_of(node), "combobox" if node.get("list") else "textbox")
        case "select":
            return "listbox" if is_list_box(node) else "combobox"
        case "a" | "area":
            return "link" if "href" in node.attributes or "xlink:href" in node.attributes else ""
        case "th":
            is_beside_cells = node.parent and any(cell.tag == "td" for cell in node.parent.children)
            is_of_row = node.says("scope") == "row" or (is_beside_cells and not node.inside("thead"))
            return "rowheader" if is_of_row else "columnheader"
    if node.has(Fact.EDITABLE) and node.tag != "iframe" and not (node.parent and node.parent.closest(_is_editable)):
        return "textbox"
    return _TAG_ROLES.get(node.tag) or ("slider" if _is_thumb(node) else "switch" if knob_of(node) else "")


def _is_editable(node: Node) -> bool:
    return node.has(Fact.EDITABLE)


def is_list_box(select: Node) -> bool:
    return "multiple" in select.attributes or (select.get("size").isdigit() and int(select.get("size")) > 1)


def is_control(node: Node) -> bool:
    return role_of(node) in _CONTROL_ROLES


def is_heading(node: Node) -> bool:
    return role_of(node) == "heading"


def is_picture(node: Node) -> bool:
    return role_of(node) == "img" or node.tag in ("svg", "canvas", "video")


@once
def control_of(node: Node) -> Control:
    """How a value is put into the element."""
    if node.tag == "select":
        return Control.SELECT
    if node.tag == "iframe":
        return Control.TEXT if node.has(Fact.EDITABLE) else Control.NONE
    if node.tag == "input" and type_of(node) in _INPUT_CONTROLS:
        return _INPUT_CONTROLS[type_of(node)]
    role = role_of(node)
    if role == "listbox":
        return Control.NONE if node in _popup_lists(node.document.root) else Control.LIST
    if node.attributes and node.says("aria-haspopup") == "listbox":
        return Control.COMBO
    if role == "group" or (not role and node in _rows_of_boxes(node.document.root)):
        return Control.SEGMENTS if segments_of(node) else Control.NONE
    return _ROLE_CONTROLS.get(role, Control.NONE)


def _is_thumb(node: Node) -> bool:
    """A small knob that takes the focus, on a long thin track."""
    if node.get("tabindex") != "0" or not node.has(Fact.FLOATING) or not node.parent or node.children:
        return False
    knob, track = node.box, node.parent.box
    is_on_track = track.width > 4 * knob.width and track.height <= knob.height and track.is_level_with(knob)
    return is_on_track and 0 < max(knob.width, knob.height) <= LARGEST_THUMB


def _only_shape_in(node: Node) -> Box | None:
    if drawn := node.extras.get("knob"):
        left, width, height = drawn
        return Box(node.box.left + left, node.box.top, node.box.left + left + width, node.box.top + height)
    only = node.children[0] if len(node.children) == 1 else None
    return only.box if only and only.has(Fact.BOXED) and not only.children else None


def knob_of(node: Node) -> Box | None:
    """Of a switch that has no role: a small oblong that can be clicked, with a round knob at one end."""
    if not (node.has(Fact.BOXED) and node.has(Fact.LISTENING | Fact.POINTER) and (knob := _only_shape_in(node))):
        return None
    track = node.box
    is_oblong = (
        SMALLEST_SWITCH <= track.height <= LARGEST_THUMB and 1.5 * track.height <= track.width < 3 * track.height
    )
    is_round = abs(knob.width - knob.height) <= 1
    if not (is_oblong and is_round and node.parent and 0.6 * track.height <= knob.height <= 1.4 * track.height):
        return None
    is_anothers_face = node.parent.closest(lambda at: at.tag == "label" or is_control(at)) or any(
        each.tag == "input" and not each.shown for each in elements_in(node.parent)
    )
    return None if is_anothers_face else knob


@once
def _popup_lists(root: Node) -> set[Node | None]:
    """The list that a dropdown opens is part of the dropdown, not a second field of the same name."""
    return {
        with_html_id(node.get("aria-controls"), node)
        for node in root.document.nodes
        if "aria-controls" in node.attributes and ("aria-haspopup" in node.attributes or role_of(node) == "combobox")
    }


@once
def _rows_of_boxes(root: Node) -> set[Node]:
    """What holds the boxes of a code, where the markup does not call them a group."""
    boxes = [
        node for node in root.document.nodes if node.tag == "input" and node.get("maxlength") == "1" and node.shown
    ]
    holders = Counter(common_ancestor(one, other) for one, other in pairwise(boxes) if one.box.is_left_of(other.box))
    return {
        holder
        for holder, gaps in holders.items()
        if gaps + 1 >= SHORTEST_CODE and not is_page_level(holder) and not holder.closest(_is_group_of_boxes)
    }


def _is_group_of_boxes(node: Node) -> bool:
    return role_of(node) == "group" and bool(segments_of(node))


@once
def segments_of(node: Node) -> list[Node]:
    """The boxes of a field that is typed in pieces: the parts of a date, or the digits of a code."""
    boxes, has_others = [], False
    for each in elements_in(node)[1:]:
        if each.get("maxlength") == "1" if each.tag == "input" else role_of(each) == "spinbutton":
            boxes.append(each)
        elif each.tag in ("input", "select", "textarea") and each.shown and each.get("tabindex") != "-1":
            has_others = True
    return boxes if 1 < len(boxes) <= MOST_SEGMENTS and not has_others else []


def is_typable(node: Node) -> bool:
    return node.has(Fact.EDITABLE) or node.tag == "textarea" or (node.tag == "input" and control_of(node) in TYPED)


def is_search_field(node: Node) -> bool:
    return is_typable(node) and bool(role_of(node) == "searchbox" or node.closest(lambda at: role_of(at) == "search"))


def is_listening(node: Node) -> bool:
    return node.has(Fact.LISTENING) and not is_page_level(node)


@once
def is_clickable(node: Node) -> bool:
    if is_control(node) or is_listening(node) or node.tag == "a" or node.says("draggable") == "true":
        return True
    return node.has(Fact.POINTER) and not (node.parent and node.parent.has(Fact.POINTER))


def is_pressed(node: Node) -> bool:
    """A control, or an icon that has only a listener or a cursor to show that it is one."""
    return is_control(node) or (node.shown and is_clickable(node) and not texts_in(node))


def is_command(node: Node) -> bool:
    return is_clickable(node) and not control_of(node) and role_of(node) != "listbox"


def form_of(node: Node) -> Node | None:
    if node.tag not in ("button", "input", "select", "textarea"):
        return None
    return with_html_id(node.get("form"), node) if node.get("form") else node.inside("form")


def is_submit(node: Node) -> bool:
    return node.tag in ("button", "input") and type_of(node) in ("submit", "image") and bool(form_of(node))


def test_id_of(node: Node) -> str:
    return next(filter(None, map(node.get, TEST_IDS)), "")


def hooks_of(node: Node) -> list[str]:
    """What the markup calls the element. That is weak evidence of a name, and none of structure."""
    return [*f"{node.tag} {node.get('id')} {test_id_of(node)}".split(), *classes_of(node)]


def classes_of(node: Node) -> list[str]:
    """Less those that state a condition, as "invalid:red" does. They are there whether or not it holds."""
    return [name for name in node.get("class").split() if ":" not in name and "[" not in name]


@once
def hook_words(node: Node) -> tuple[str, ...]:
    return tuple(word for hook in hooks_of(node) for word in identifier_words(hook))


def has_hook(node: Node, words: Set[str]) -> bool:
    return not words.isdisjoint(hook_words(node))
