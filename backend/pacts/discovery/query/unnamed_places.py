"""Places that nothing on the page names. A person knows them by where they are, or by their having just come up."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby, pairwise

from pacts.discovery.query.search import Match, Place, area
from pacts.discovery.query.views import panels_along
from pacts.domain.element import Fit, Grade
from pacts.page.calendars import months_in
from pacts.page.captions import is_hint
from pacts.page.collections import header_cells, records_around, row_of
from pacts.page.fields import fields_in
from pacts.page.icons import is_icon_only
from pacts.page.layers import has_room_for_a_dialog, is_panel, layer_of, new_panels_among, panels_among
from pacts.page.loading import contents_of
from pacts.page.messages import message_of
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, elements_in, is_page_level, outermost, parts_of, texts_in
from pacts.page.records import CELL_ROLES
from pacts.page.regions import TALLEST_BAR, is_chrome, is_side_column
from pacts.page.roles import is_command, is_control, is_search_field, is_typable, role_of
from pacts.page.snapshot import Fact
from pacts.page.text import line_of, text_of
from pacts.page.words import has_words, tidy, word_set

LOWEST_COLUMN, NARROWEST_COLUMN, TALLEST_TOAST = 60, 120, 90  # pixels
FEWEST_TOOLS = 3
# A page that has one of these is about nothing else.
CONVERSATIONS = word_set("thread conversation chat discussion channel")


def _columns_of(holder: Node) -> list[Node]:
    parts = [each for each in parts_of(holder) if each.tag and each.shown and texts_in(each)]
    is_a_column = (each.box.width >= NARROWEST_COLUMN and role_of(each) not in CELL_ROLES for each in parts)
    if len(parts) < 2 or not all(is_a_column) or max(each.box.height for each in parts) < LOWEST_COLUMN:
        return []
    return parts if all(one.box.is_left_of(other.box) for one, other in pairwise(parts)) else []


def columns_on(side: str, place: Place, is_a_sidebar: bool) -> list[Match]:
    """Of the parts that stand side by side within the contents, the outer one. One of some like cards is no sidebar."""
    lines = {node: columns for node in place.elements if node.shown and (columns := _columns_of(node))}
    own = outermost(
        node
        for node, columns in lines.items()
        if not any(each.box.height > 0.8 * each.document.window.height and is_side_column(each) for each in columns)
    )
    own = [node for node in own if not is_a_sidebar or abs(lines[node][0].box.width - lines[node][-1].box.width) > 2]
    return [area([lines[node][0 if side == "left" else -1]], Grade.LOOSE, Fit.USABLE) for node in own]


def _was_typed_in(part: Node) -> bool:
    field = part.document.node("last_edited")
    return field is not None and part.holds(field)


def panels_that_came(place: Place) -> list[Match]:
    """ "The panel" is the drawn box that the last action brought, or else the one that floats or was just typed in."""
    boxes = [node for node in place.elements if node.shown and node.has(Fact.BOXED) and has_room_for_a_dialog(node)]
    fresh = outermost(
        node for node in boxes if node.document.acted and node.has(Fact.APPEARED) and len(texts_in(node)) > 1
    )
    found = (
        fresh or panels_among(place.elements) or [node for node in boxes if node.tag == "aside" and _was_typed_in(node)]
    )
    panels = [node for node in found if not is_control(node) and role_of(node) not in ("alert", "status")]
    return [area(panels, Grade.LOOSE, Fit.USABLE)] if len(panels) == 1 else []


def _toasts_that_came(place: Place) -> list[Match]:
    """A low box that has just come to float over the page, and asks for nothing."""
    low = (
        node
        for node in new_panels_among(place.elements)
        if node.box.height <= TALLEST_TOAST and node.box.width < node.document.window.width / 2
    )
    return [area([node], Grade.LOOSE, Fit.USABLE) for node in low if node.has(Fact.FIXED) and not fields_in(node)]


def _banners_that_came(place: Place) -> list[Match]:
    """A wide, low box that has just come into the contents with a sentence in it."""
    boxes = (node for node in place.elements if node.shown and node.has(Fact.APPEARED) and node.has(Fact.BOXED))
    bars = (
        node for node in boxes if node.box.height <= TALLEST_TOAST and node.box.width > node.document.window.width / 2
    )
    saying = (
        node
        for node in bars
        if node.document.acted
        and not row_of(node)
        and any(is_hint(tidy(text.text)) and has_words(text.text) for text in texts_in(node))
    )
    return [area([node], Grade.LOOSE, Fit.USABLE) for node in outermost(saying)]


def _lines_of_tools(place: Place) -> list[Match]:
    """Several buttons or icons side by side in the contents, which belong to no row of a list."""

    def is_a_tool(node: Node) -> bool:
        return bool(node.tag) and node.shown and is_command(node) and (node.has(Fact.BOXED) or is_icon_only(node))

    def is_listed(node: Node) -> bool:
        return any(each.role in ("listitem", "article") or each.collection.header for each in records_around(node))

    runs = (list(run) for node in place.elements for is_one, run in groupby(parts_of(node), is_a_tool) if is_one)
    lines = (run for run in runs if len(run) >= FEWEST_TOOLS and run[0].box.is_level_with(run[-1].box))
    return [
        area(run, Grade.LOOSE, Fit.USABLE)
        for run in lines
        if not (is_chrome(run[0]) or is_listed(run[0]) or layer_of(run[0]))
    ]


def _menu_bars(place: Place) -> list[Match]:
    """A line of commands that opens with File."""
    lines = (parts_of(node) for node in place.elements if node.shown and text_of(node).startswith("File"))
    bars = (line for line in lines if len(line) >= FEWEST_TOOLS and line[0].box.is_level_with(line[-1].box))
    return [area(line, Grade.LOOSE, Fit.USABLE) for line in bars if text_of(line[0]) == "File" and is_command(line[0])]


def bar_along_the_bottom(place: Place) -> list[Match]:
    pinned = (node for node in panels_along("bottom", place) if node.has(Fact.FIXED | Fact.STICKY))
    low = (node for node in pinned if node.box.height < TALLEST_BAR)
    # One with a button to answer it is a notice.
    bars = (
        node
        for node in low
        if not any(role_of(each) == "button" and has_words(text_of(each)) for each in elements_in(node))
    )
    return [area([node], Grade.LOOSE, Fit.USABLE) for node in bars]


def conversation_in(root: Node) -> list[Match]:
    """What the contents say, less what is being written and what only passes by."""

    apart = [node for node in elements_in(root) if node.shown and (is_panel(node) or node.tag == "aside")]
    fields = (each for each in fields_in(root) if each.closest(is_side_column) and not is_search_field(each))
    if any(texts_in(node) and not message_of(node) for node in apart) or any(fields):  # it may be in one of those
        return []

    def is_said(line: Node) -> bool:
        is_apart = line.closest(lambda at: at.has(Fact.EDITABLE | Fact.FLOATING) or is_side_column(at))
        return not (is_apart or is_page_level(line) or message_of(line))

    lines = outermost(filter(is_said, dict.fromkeys(map(line_of, contents_of(root)))))
    boxes = [each for each in fields_in(root) if is_typable(each) and not is_search_field(each)]
    if not boxes and columns_on("left", Place([root]), is_a_sidebar=False):  # nothing says which of them it is
        return []
    lines = [line for line in lines if not boxes or any(line.box.shared_width(each.box) > 0 for each in boxes)]
    return [area(lines, Grade.LOOSE, Fit.USABLE)] if lines else []


def _trees(place: Place) -> list[Match]:
    trees = [node for node in place.elements if node.shown and role_of(node) == "tree" and not accessible_name(node)]
    return [area(trees)] if len(trees) == 1 else []


def _calendars(place: Place) -> list[Match]:
    """Those that stand in the page, and have not popped up."""
    months = (month for root in place.roots[:1] for month in months_in(root.document.tree[0]))
    return [area([month.panel or month.grid]) for month in months if place.holds(month.grid)]


def _table_headers(place: Place) -> list[Match]:
    tables = (table for root in place.roots[:1] for table in header_cells(root.document.tree[0]).values())
    headers = dict.fromkeys(tuple(table.header) for table in tables)
    return [area(cells) for cells in headers if all(map(place.holds, cells))]


# What a step may look in under these words, where the page calls nothing so. None of them proves that such a thing is shown.
BY_THEIR_LOOK: dict[str, Callable[[Place], list[Match]]] = {
    "toast": _toasts_that_came,
    "snackbar": _toasts_that_came,
    "notification": _toasts_that_came,
    "banner": _banners_that_came,
    "toolbar": _lines_of_tools,
    "menu bar": _menu_bars,
    "calendar": _calendars,
    "table header": _table_headers,
    "header of the table": _table_headers,
    "folder tree": _trees,
    "file tree": _trees,
}
