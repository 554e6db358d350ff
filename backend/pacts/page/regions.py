"""Regions that are known by their kind alone: the dialog, the sidebar, the header."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pacts.page.fields import fields_in
from pacts.page.layers import (
    has_room_for_a_dialog,
    in_front,
    is_behind,
    is_dialog,
    is_menu,
    is_new,
    new_panels_among,
    panels_among,
)
from pacts.page.nodes import Node, elements_in, is_page_level, once, outermost, texts_in
from pacts.page.roles import has_hook, is_clickable, is_control, is_heading, role_of, type_of
from pacts.page.snapshot import Fact
from pacts.page.text import raw_text
from pacts.page.words import has_words, word_set

Test = Callable[[Node], bool]
TALLEST_BAR = 160
FEWEST_DAYS = 28
FEWEST_TOOLS = 4
SMALLEST_SPINNER = 15  # pixels; a smaller thing is a dot that pulses
_TOASTS = word_set("toast toastify toaster snackbar")
FEWEST_ICONS = 4  # in a column that has no words


def _is(*names: str) -> Test:
    """By its role, or by its tag."""
    return lambda node: node.tag in names or role_of(node) in names


def _labelled(word: str) -> Test:
    return lambda node: word in node.says("aria-label")


def _never(_: Node) -> bool:
    return False


def _nothing(_: Sequence[Node]) -> list[Node]:
    return []


def _is_wide_bar(node: Node) -> bool:
    is_flat = node.box.width > node.document.window.width / 3 and node.box.height < TALLEST_BAR
    return is_flat and node.shown and not is_page_level(node) and bool(texts_in(node))


def bars_at_the_top(nodes: Sequence[Node]) -> list[Node]:
    at_top = (node for node in nodes if abs(node.box.top - node.document.top) < 20 and _is_wide_bar(node))
    return outermost(node for node in at_top if any(map(is_clickable, elements_in(node)[1:])))


def title_bands(nodes: Sequence[Node]) -> list[Node]:
    """The main heading with the commands that go with it."""
    titles = (
        node for node in nodes if node.tag == "h1" and node.shown and node.box.top - node.document.top < TALLEST_BAR
    )
    return [band for title in titles for band in list(filter(_is_wide_bar, title.lineage))[-1:]]


def banners_among(nodes: Sequence[Node]) -> list[Node]:
    """A bar that says a sentence, along an edge of the window."""
    return [
        bar
        for bar in _bars(nodes)
        if any(len(text.text.split()) > 3 and not text.closest(is_control) for text in texts_in(bar))
    ]


def _bar_at_the_end(nodes: Sequence[Node]) -> list[Node]:
    """Around the lowest words: drawn apart, or lying along the bottom of the window."""
    words = texts_in(nodes[0].document.root) if nodes else []
    if not words:
        return []
    lowest, edge = max(words, key=lambda text: text.box.bottom), words[0].document.window.bottom
    bars = (at for at in lowest.lineage if _is_wide_bar(at) and not at.holds(words[0]) and at in nodes)
    return [at for at in bars if at.has(Fact.BOXED) or abs(at.box.bottom - edge) <= 2][-1:]


def _pinned_bars(nodes: Sequence[Node]) -> list[Node]:
    return outermost(node for node in nodes if node.has(Fact.FIXED | Fact.STICKY) and _is_wide_bar(node))


def _bars(nodes: Sequence[Node]) -> list[Node]:
    return outermost([*_pinned_bars(nodes), *bars_at_the_top(nodes)])


def _bars_of_any_width(nodes: Sequence[Node]) -> list[Node]:
    """One that floats need only be a line with commands in it."""
    flat = (node for node in panels_among(nodes) if node.has(Fact.FIXED) and node.box.width > 3 * node.box.height)
    return outermost([*_bars(nodes), *(node for node in flat if any(map(is_control, elements_in(node))))])


@once
def is_side_column(node: Node) -> bool:
    """Narrow, at one side, and either tall or with the main part of the page beside it."""
    box, window = node.box, node.document.window
    if not node.shown or box.width >= window.width / 3 or not node.parent:
        return False
    if not texts_in(node) and sum(map(is_control, elements_in(node))) < FEWEST_ICONS:
        return False
    if min(box.left - window.left, window.right - box.right) >= window.width / 8:
        return False
    beside = (each.box for each in node.parent.children if each is not node and each.shown and texts_in(each))
    is_flanking = any(other.width > 2 * box.width and other.left >= box.right - 6 for other in beside)
    return box.height > window.height / 3 or (
        is_flanking and node.has(Fact.BLOCK) and len(texts_in(node)) > 2 and box.height > 50
    )


def _side_columns(nodes: Sequence[Node]) -> list[Node]:
    return outermost(
        node for node in nodes if node.tag and role_of(node) not in ("cell", "gridcell") and is_side_column(node)
    )


def _trails(nodes: Sequence[Node]) -> list[Node]:
    """A line of links with a slash or an arrow between them."""

    def is_trail(node: Node) -> bool:
        has_steps = any(
            child.end - child.index <= 2 and raw_text(child).strip() in ("/", ">", "›", "»", "→")
            for child in node.children
        )
        return has_steps and node.shown and any(role_of(each) == "link" for each in elements_in(node))

    return outermost(filter(is_trail, nodes))


def _lines_of_buttons(nodes: Sequence[Node]) -> list[Node]:
    def is_one(node: Node) -> bool:
        buttons = [each for each in node.children if each.shown and role_of(each) == "button"]
        return len(buttons) >= FEWEST_TOOLS and all(each.box.is_level_with(buttons[0].box) for each in buttons)

    return outermost(node for node in nodes if _is_wide_bar(node) and is_one(node))


def _turning(nodes: Sequence[Node]) -> list[Node]:
    endless = (node for node in nodes if node.shown and node.id in node.document.facts.get("endless", ()))
    return [node for node in endless if node.box.width >= SMALLEST_SPINNER and not (texts_in(node) or is_chrome(node))]


def _drawn_dialogs(nodes: Sequence[Node]) -> list[Node]:
    """Of the boxes that float, those that are no badge, toast, bar or standing column."""

    def may_be_one(panel: Node) -> bool:
        if is_new(panel):
            return True
        is_furniture = is_side_column(panel) or (
            _is_wide_bar(panel) and panel.box.width > 0.9 * panel.document.window.width
        )
        return not is_furniture and any(each.shown and is_control(each) for each in elements_in(panel))

    # A tooltip that has just come up does not hide the dialog that was there.
    roomy = [node for node in nodes if node.facts & Fact.FLOATING and has_room_for_a_dialog(node)]
    return [panel for panel in panels_among(roomy) if not has_hook(panel, _TOASTS) and may_be_one(panel)]


def _hangs_at_a_field(node: Node) -> bool:
    fields = filter(None, map(node.document.node, ("focus", "last_edited")))
    return any(not node.holds(field) and field.box.distance(node.box) < TALLEST_BAR / 2 for field in fields)


def _fresh_lists(nodes: Sequence[Node]) -> list[Node]:
    filled = (
        node for node in nodes if node.shown and any(child.tag and child.has(Fact.ADDED) for child in node.children)
    )
    return [*outermost(filter(_hangs_at_a_field, filled)), *new_panels_among(nodes)]


def _panels_of_days(nodes: Sequence[Node]) -> list[Node]:
    return [
        panel
        for panel in panels_among(nodes)
        if sum(text.text.strip().isdecimal() for text in texts_in(panel)) >= FEWEST_DAYS
    ]


@dataclass(frozen=True, slots=True)
class Kind:
    is_stated: Test
    hooks: str = ""  # what markup tends to call it
    by_look: Callable[[Sequence[Node]], list[Node]] = _nothing
    stand_in: Test = _never  # what people also call so, where the page has nothing better
    is_wordless: bool = False


_NAVIGATION = _is("navigation", "menubar")
_HEADER, _FOOTER = _is("header", "banner"), _is("footer", "contentinfo")
KINDS = {
    "dialog": Kind(is_dialog, "modal dialog popup drawer popover", _drawn_dialogs),
    "menu": Kind(is_menu, "menu dropdown submenu popover", panels_among, _NAVIGATION),
    "suggestions": Kind(
        _is("listbox"),
        "suggestions suggestion suggest autocomplete typeahead hints dropdown options results",
        _fresh_lists,
    ),
    "navigation": Kind(_NAVIGATION, "nav navbar navigation menu", bars_at_the_top, _HEADER),
    "sidebar": Kind(_is("complementary"), "sidebar sidenav sider drawer aside", _side_columns),
    "header": Kind(_HEADER, "header navbar topbar masthead appbar", bars_at_the_top, _NAVIGATION),
    "footer": Kind(_FOOTER, "footer", _bar_at_the_end),
    "toolbar": Kind(_is("toolbar"), "toolbar tools actions", _lines_of_buttons, is_wordless=True),
    "bar": Kind(_never, "", _bars_of_any_width, _is("toolbar", "header", "footer")),
    "breadcrumb": Kind(_labelled("breadcrumb"), "breadcrumb breadcrumbs crumbs", _trails),
    "pagination": Kind(_labelled("pagina"), "pagination pager paginator"),
    "main": Kind(_is("main"), "main content"),
    "form": Kind(_is("form"), "form"),
    "message": Kind(_is("alert", "status"), "toast alert message notification banner snackbar flash error notice"),
    "spinner": Kind(
        lambda node: role_of(node) == "progressbar" or node.says("aria-busy") == "true",
        "spinner loader loading progress spin",
        _turning,
        is_wordless=True,
    ),
    "tooltip": Kind(_is("tooltip"), "tooltip tip", new_panels_among),
    "frame": Kind(_is("iframe", "frame")),
    "calendar": Kind(
        lambda node: is_dialog(node) and any(role_of(each) == "grid" for each in elements_in(node)),
        "calendar datepicker daterangepicker picker",
        _panels_of_days,
    ),
}


def _is_within_a_part(node: Node) -> bool:
    return bool(node.parent and node.parent.inside("article", "section", "dialog", "li", "main"))


def _is_called(node: Node, kind: str) -> bool:
    if not node.shown or not has_hook(node, word_set(KINDS[kind].hooks)) or node.closest(is_control):
        return False
    if is_page_level(node) or not (texts_in(node) or KINDS[kind].is_wordless or fields_in(node)):
        return False
    floats = bool(node.closest(lambda at: at.has(Fact.FLOATING)))
    if kind == "dialog":
        return floats and has_room_for_a_dialog(node)
    if kind == "tooltip":
        return floats
    if kind == "suggestions":  # a dropdown that is shut, and a page of results, have these names too
        return floats or _hangs_at_a_field(node) or has_hook(node, word_set("options suggestions"))
    return kind != "sidebar" or node.box.width <= node.document.window.width / 2


def regions_of(kind: str, nodes: Sequence[Node], is_whole_page: bool) -> list[Node]:
    """By role first, then by what the markup calls it, then by its look."""
    sort = KINDS[kind]
    stated = [
        node for node in nodes if node.shown and sort.is_stated(node) and (kind == "main" or not is_page_level(node))
    ]
    if kind in ("header", "footer") and is_whole_page:
        stated = [node for node in stated if not _is_within_a_part(node)] or (
            stated if kind == "footer" else sort.by_look(nodes) or stated
        )
    if kind == "sidebar":
        called = [node for node in nodes if _is_called(node, kind)]
        return outermost([*stated, *called, *(sort.by_look(nodes) if is_whole_page or not stated + called else ())])
    if kind == "form" and is_whole_page:  # the site's search box is on every page
        stated = [node for node in stated if not is_chrome(node)] or stated
    if stated:
        return in_front(stated) if kind == "dialog" else stated
    called = outermost(node for node in nodes if sort.hooks and _is_called(node, kind))
    return called or sort.by_look(nodes) or [node for node in nodes if node.shown and sort.stand_in(node)]


@once
def is_chrome(node: Node) -> bool:
    """It is part of what surrounds every page of the site."""
    if not node.parent:
        return False
    if _HEADER(node) or _FOOTER(node):
        return not _is_within_a_part(node) or is_chrome(node.parent)
    return role_of(node) in ("navigation", "complementary", "menubar", "tablist") or is_chrome(node.parent)


def main_headings(nodes: Sequence[Node]) -> list[Node]:
    """Those of the contents that are set largest."""
    found = [node for node in nodes if node.shown and is_heading(node)]
    found = [node for node in found if not (is_chrome(node) or node.closest(is_side_column))] or found
    sizes = {node: max((text.font.size for text in texts_in(node)), default=0) for node in in_front(found)}
    return [node for node, size in sizes.items() if size == max(sizes.values())]


def drawn_heading(root: Node) -> list[Node]:
    """On a page that marks none: the first words of the contents, where no others are set as large. Over a login they are a brand."""
    own = (text for text in texts_in(root) if has_words(text.text))
    texts = [text for text in own if not (is_chrome(text) or text.closest(is_side_column) or is_behind(text))]
    if len(texts) < 2 or any(
        each.shown and (is_heading(each) or type_of(each) == "password") for each in elements_in(root)
    ):
        return []
    first, *others = texts
    return [first.element] if all(each.font.size < first.font.size for each in others) else []


def is_navigation(node: Node) -> bool:
    return bool(node.closest(_NAVIGATION))


def is_boundary(node: Node) -> bool:
    """The markup says that it is a part of its own."""
    tags = ("section", "fieldset", "article", "aside", "form", "li", "tr", "dialog", "details", "nav")
    return node.tag in tags or role_of(node) in ("region", "group", "dialog", "tabpanel")
