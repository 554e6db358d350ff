"""The state that an element is in."""

from __future__ import annotations

import re
from itertools import takewhile

from pacts.page.nodes import Node, below_page_level, elements_in, once, parts_of, shell_of, texts_in, wrappings
from pacts.page.roles import control_of, hook_words, is_control, is_heading, is_typable, knob_of, role_of, type_of
from pacts.page.snapshot import Fact
from pacts.page.words import word_set

_TICKABLE = word_set("checkbox radio switch tab option menuitemcheckbox menuitemradio")
_MARKED_ON = re.compile(r"(?!.*([:/]|(not|un|in)-))(.*[-_])?(active|selected|checked|current|on)")
_MARKED_OFF = re.compile(r"([\w-]+[-_])?disabled", re.I)
MOST_PARTS = 6  # of an entry, among which its picture comes
MOST_IN_A_ROW = 12
_PALEST_INK = 130  # of 255, for a grey


def _is_marked(node: Node, mark: re.Pattern[str]) -> bool:
    """By a class on it, or on a wrapper around it alone."""
    wrappers = takewhile(lambda at: at.holds(node), wrappings(shell_of(node)))
    return any(mark.fullmatch(name) for at in wrappers for name in at.get("class").split())


def _looks_off(node: Node) -> bool:
    inks = [text.font[2:] for text in texts_in(node)[:1]]
    return node.has(Fact.DIMMED | Fact.DEAF) or any(
        max(ink) - min(ink) < 25 and 240 > min(ink) > _PALEST_INK for ink in inks
    )


@once
def is_disabled(node: Node) -> bool:
    """A class called "disabled" may name a filter for disabled things, so it counts only where the element looks it."""
    if node.has(Fact.DISABLED) or node.closest(lambda at: at.says("aria-disabled") == "true"):
        return True
    if node.tag in ("input", "select", "textarea") and role_of(node) != "button":
        return False
    if "-" in node.tag and "disabled" in node.attributes:
        return True
    is_inert = node.has(Fact.BEHIND) and node.closest(lambda at: "inert" in at.attributes and at.has(Fact.DIMMED))
    is_shut_off = bool(is_inert or (node.has(Fact.DEAF) and node.has(Fact.DIMMED))) and is_control(node)
    return node.has(Fact.FORBIDDEN) or is_shut_off or (_is_marked(node, _MARKED_OFF) and _looks_off(node))


def is_read_only(node: Node) -> bool:
    return is_typable(node) and ("readonly" in node.attributes or node.says("aria-readonly") == "true")


def is_required(node: Node) -> bool:
    return "required" in node.attributes or node.says("aria-required") == "true"


def _is_native_tick(node: Node) -> bool:
    return node.tag == "input" and type_of(node) in ("checkbox", "radio")


@once
def checked_of(node: Node) -> bool | None:
    """Ticked, on, pressed or chosen. None where the element has no such state."""
    is_drawn = _is_native_tick(node) and not node.shown
    # The page draws the box by its own account, and may stop the native one. What it stated at the start may be stale.
    if is_drawn and node.says("aria-checked") == "true" and "checked" not in node.attributes:
        return True
    if is_drawn and (label := node.inside("label")):
        drawn = [each for each in elements_in(label) if each.shown and each.get("aria-checked")]
        return checked_of(drawn[0]) if len(drawn) == 1 and drawn[0].tag != "input" else node.has(Fact.CHECKED)
    if _is_native_tick(node) or node.tag == "option":
        return node.has(Fact.CHECKED)
    for name in ("aria-checked", "aria-pressed", "aria-selected", "aria-current"):
        # A branch of a tree is selected or not, whatever it says of a tick box that it may not even have.
        if name == "aria-checked" and role_of(node) == "treeitem" and node.says(name) != "true":
            continue
        if node.says(name) not in ("", "undefined"):
            return node.says(name) not in ("false", "mixed")
    if len(inner := [each for each in elements_in(node) if _is_native_tick(each)]) == 1:
        return inner[0].has(Fact.CHECKED)
    if knob := knob_of(node):
        return knob.left - node.box.left > node.box.right - knob.right
    if (is_ticked := _drawn_tick(node)) is not None:
        return is_ticked
    if _is_marked(node, _MARKED_ON):
        return True
    return False if role_of(node) in _TICKABLE or _is_beside_a_pressed_one(node) else None


def _is_beside_a_pressed_one(node: Node) -> bool:
    """In a short row of buttons of one size, the mark on one shows that the others could have it."""
    row = parts_of(node.parent) if node.parent and node.tag == "button" else []
    is_of_one_make = len(row) <= MOST_IN_A_ROW and all(
        each.tag == "button"
        and each.box.is_level_with(node.box)
        and abs(each.box.width - node.box.width) < node.box.height / 2
        for each in row
    )
    return is_of_one_make and any(_is_marked(each, _MARKED_ON) for each in row)


def _drawn_tick(node: Node) -> bool | None:
    """An entry may have a picture of a tick box, whose name says whether the box is blank."""
    pictures = (each for each in elements_in(node)[:MOST_PARTS] if each.shown and each.tag in ("svg", "i"))
    names = [" ".join(hook_words(each)) for each in pictures] if is_control(node) else []
    boxes = [name for name in names if re.search(r"\bcheck ?box\b", name)]
    return (
        not re.search("blank|unchecked|empty", boxes[0])
        if len(boxes) == 1 and re.search("icon|blank|marked", boxes[0])
        else None
    )


def is_partly_checked(node: Node) -> bool:
    return node.says("aria-checked") == "mixed" or any(each.extras.get("mixed") for each in elements_in(node))


def _states_expansion(node: Node) -> bool:
    return node.tag == "summary" or node.says("aria-expanded") in ("true", "false")


@once
def expanded_of(node: Node) -> bool | None:
    """Of the element, or of what it is the title of."""
    for at in below_page_level(node):
        if _states_expansion(at):
            return _is_expanded(at)
        is_in_first_line = at.parent and parts_of(at.parent)[:1] and parts_of(at.parent)[0].box.is_level_with(at.box)
        if not is_in_first_line or (is_control(at) and not control_of(at)):
            break
    inner = next(filter(_states_expansion, elements_in(node)), None) if is_heading(node) else None
    return _is_expanded(inner) if inner else None


def _is_expanded(node: Node) -> bool:
    if node.tag == "summary":
        return bool(node.parent and "open" in node.parent.attributes)
    return node.says("aria-expanded") == "true"


def is_focused(node: Node) -> bool:
    focus = node.document.node("focus")
    return bool(focus and node.holds(focus))
