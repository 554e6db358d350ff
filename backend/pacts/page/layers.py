"""What lies in front of the page: dialogs, menus and popups, and whether the last action brought them up."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pacts.page.collections import records_around
from pacts.page.fields import is_field
from pacts.page.nodes import Node, below_page_level, elements_in, once, outermost, parts_of, texts_in
from pacts.page.roles import is_control, is_typable, role_of
from pacts.page.snapshot import Fact

LOWEST_PANEL = 16
LOWEST_DIALOG = 36
WIDEST_GAP = 24  # pixels between a control and the list that it opens
_PARTS_OF_A_TABLE = ("row", "rowgroup", "cell", "gridcell", "columnheader", "rowheader")


def is_dialog(node: Node) -> bool:
    return role_of(node) in ("dialog", "alertdialog") or node.says("aria-modal") == "true"


def is_menu(node: Node) -> bool:
    return (role_of(node) in ("menu", "listbox") and node.tag != "select") or node.tag == "menu"


def is_behind(node: Node) -> bool:
    return node.has(Fact.BEHIND)


def in_front(nodes: Iterable[Node]) -> list[Node]:
    """Those that no modal layer covers, or else all."""
    nodes = list(nodes)
    return [node for node in nodes if not is_behind(node)] or nodes


def is_new(node: Node) -> bool:
    return node.document.acted and node.has(Fact.APPEARED | Fact.TOUCHED)


@once
def is_panel(node: Node) -> bool:
    """A dialog or menu with no role: a drawn box that floats above the page and says something."""
    if not (node.shown and node.has(Fact.FLOATING) and node.box.height > LOWEST_PANEL and texts_in(node)):
        return False
    if node.tag in ("header", "nav", "aside", "footer") or is_control(node) or role_of(node) in _PARTS_OF_A_TABLE:
        return False
    filling = (at for at in elements_in(node)[:8] if at.box.area >= 0.8 * node.box.area)
    if not any(at.has(Fact.BOXED) or at.tag == "ul" for at in filling):
        return False
    window = node.document.window
    is_wide, is_tall = node.box.width >= 0.95 * window.width, node.box.height >= 0.95 * window.height
    # An application's own shell, bars and columns are placed as panels are.
    return is_new(node) or not (is_wide != is_tall or (is_tall and node.has(Fact.SOLID)))


def panels_among(nodes: Iterable[Node]) -> list[Node]:
    panels = [node for node in nodes if node.facts & Fact.FLOATING and is_panel(node) and not is_behind(node)]
    return outermost([panel for panel in panels if panel.has(Fact.APPEARED)] or panels)


@once
def layer_of(node: Node) -> Node | None:
    return next(
        (at for at in below_page_level(node) if is_dialog(at) or is_menu(at) or at.has(Fact.TOP_LAYER) or is_panel(at)),
        None,
    )


def is_just_opened(node: Node) -> bool:
    """Whether it lies in what the last action opened: a menu, a dialog, or a row that is now being edited."""
    if not node.document.acted:
        return False
    if (layer := layer_of(node)) and (
        layer.has(Fact.APPEARED) or (is_menu(layer) and any(map(is_new, parts_of(layer))))
    ):
        return True
    record = next(records_around(node), None) if node.has(Fact.APPEARED) else None
    if not record or not any(is_typable(each) and each.has(Fact.APPEARED) for each in record.elements):
        return False
    others = [other for other in record.collection.records[:50] if other is not record]
    return bool(others) and not any(is_field(each) and is_typable(each) for other in others for each in other.elements)


def has_a_list_open(opener: Node) -> bool:
    """A menu or a panel hangs at it."""
    layers = (each for each in elements_in(opener.document.root) if each.shown and (is_menu(each) or is_panel(each)))
    return any(not each.holds(opener) and each.box.distance(opener.box) <= WIDEST_GAP for each in layers)


def has_come_up(node: Node) -> bool:
    """It floats over the page, or shows what it did not before the last action. Links that come with a page are its menu."""
    if not node.document.acted:
        texts = texts_in(node)
        return 2 * sum(bool(text.inside("a")) for text in texts) <= len(texts)
    is_fresh = any(each.shown and each.has(Fact.APPEARED | Fact.ADDED) for each in node.subtree)
    return is_fresh or (node.has(Fact.FLOATING) and is_menu(node))


def has_room_for_a_dialog(node: Node) -> bool:
    return node.box.height >= LOWEST_DIALOG and node.box.width >= 2 * LOWEST_DIALOG


def new_panels_among(nodes: Sequence[Node]) -> list[Node]:
    return [panel for panel in panels_among(nodes) if is_new(panel)]
