"""Regions that are known by their title: what a title stands over, with or without a wrapper."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import takewhile

from pacts.page.captions import is_hint
from pacts.page.fields import fields_in
from pacts.page.labels import target_of
from pacts.page.looks import are_alike, echoes, is_framed, mark_of
from pacts.page.nodes import Node, elements_in, is_page_level, once, parts_of, siblings_of, texts_in
from pacts.page.regions import is_boundary
from pacts.page.roles import is_clickable, is_control, is_heading, role_of
from pacts.page.snapshot import Fact
from pacts.page.tables import is_table
from pacts.page.text import looks_like_title, text_of
from pacts.page.words import tidy

NEXT_TEXT_WITHIN = 20  # nodes
LEAST_INDENT = 8
TALLEST_HEAD = 60  # how far a title's bar may reach below it


def _level(heading: Node) -> int:
    stated = heading.get("aria-level") or heading.tag[1:2]
    return int(stated) if stated.isdecimal() else 2


def _rank(heading: Node) -> tuple[float, ...]:
    """Pages use one level for titles of several sizes."""
    return -_level(heading), round(next(iter(texts_in(heading)), heading).font.size / 2)


def _differs(later: list[Node], title: Node) -> bool:
    """Plain words are a title where what follows is set otherwise, or is the answers to their question."""
    if not later:
        return False
    # A group that has been emptied is followed by the next small title.
    is_emptied = echoes(title, later[0]) and later[-1].font.size > title.font.size and later[-1].closest(is_clickable)
    is_answered = later[0].inside("label") and not title.inside("label")
    return later[0].font != title.font or bool(is_emptied or is_answered)


def _is_a_way_to_another(other: Node, heading: Node) -> bool:
    """Titles in one line, of which all but one are links, are tabs. What lies below is that one's."""
    is_link = all(text.inside("a") for text in texts_in(other))
    return other.box.is_level_with(heading.box) and is_link and not any(text.inside("a") for text in texts_in(heading))


def peer_test(title: Node) -> Callable[[Node], bool]:
    """For the nodes that are the title of another part of the same rank."""
    if heading := title.closest(is_heading):
        return lambda node: (
            node is not heading
            and node.shown
            and is_heading(node)
            and _rank(node) >= _rank(heading)
            and not _is_a_way_to_another(node, heading)
        )
    own = next(iter(texts_in(title)), title)
    later = [each for each in own.document.tree[own.end : own.end + NEXT_TEXT_WITHIN] if each.shown and not each.tag]
    is_distinct = looks_like_title(title) or own.element.tag not in ("div", "span", "p") or _differs(later[:2], own)

    def is_peer(node: Node) -> bool:
        if node.tag:
            return node.shown and is_heading(node)
        if not is_distinct or node is own or title.holds(node):
            return False
        if mark_of(node) != mark_of(own):
            return node.shown and node.font == own.font and _titles_a_fold(node)
        label = node.inside("label")
        return echoes(own, node) and not (label and target_of(label)) and _begins_line(node)

    return is_peer


def _titles_a_fold(text: Node) -> bool:
    """It opens a button that runs across the page, as the title of a part that folds does."""
    bar = text.closest(lambda at: role_of(at) == "button")
    return bool(
        bar
        and bar.box.width > text.document.window.width / 3
        and texts_in(bar)[0] is text
        and text.box.left - bar.box.left < TALLEST_HEAD
    )


def _begins_line(text: Node) -> bool:
    block = text.closest(lambda at: at.has(Fact.BLOCK))
    earlier = [each for each in texts_in(block or text) if each.index < text.index]
    return not earlier or not earlier[-1].box.is_level_with(text.box)


def _is_head(node: Node, bottom: int, is_peer: Callable[[Node], bool]) -> bool:
    """Whether it is only the title's bar: the title with its buttons, and perhaps a line of explanation."""
    is_a_titling_item = node.tag == "li" and len(texts_in(node)) == 1 and not any(map(is_control, elements_in(node)))
    if is_page_level(node) or (is_boundary(node) and not is_a_titling_item) or not node.parent:
        return False
    below = [each for each in (*texts_in(node), *fields_in(node)) if each.box.top >= bottom - 2]
    if not below:
        return node.box.bottom - bottom < TALLEST_HEAD and not any(map(is_peer, node.subtree))
    if node.tag in ("header", "hgroup", "summary", "legend"):
        return True
    is_subtitled = len(below) == 1 and not below[0].tag and is_hint(tidy(below[0].text))
    is_alone = not is_page_level(node.parent) and not any(map(is_peer, node.parent.subtree))
    return is_subtitled and is_alone and not node.has(Fact.BOXED)


def _spans_its_table(row: Node) -> bool:
    cells = [cell for cell in row.children if cell.tag and cell.shown]
    return (
        role_of(row) == "row" and len(cells) == 1 and cells[0].get("colspan") not in ("", "1") and looks_like_title(row)
    )


def group_of(title: Node) -> list[Node]:
    """In a table whose rows are in groups, each under a row that spans it: that row and those of its group."""
    row = title.closest(lambda at: role_of(at) == "row")
    table = row.closest(is_table) if row and _spans_its_table(row) else None
    rows = (
        [each for each in elements_in(table) if role_of(each) == "row" and each.closest(is_table) is table]
        if table
        else []
    )
    if not row or sum(map(_spans_its_table, rows)) < 2:
        return []
    return [row, *takewhile(lambda each: not _spans_its_table(each), rows[rows.index(row) + 1 :])]


def _lane_under(head: Node, is_peer: Callable[[Node], bool]) -> list[Node]:
    """Of titles that stand side by side, each has what lies below it, wherever the markup puts that."""
    before, after = siblings_of(head)
    is_in_a_line = any(
        each.shown and each.box.is_level_with(head.box) and any(map(is_peer, each.subtree))
        for each in (*before, *after)
    )
    below = [
        each for each in after if each.shown and head.box.is_above(each.box) and each.box.width < 1.5 * head.box.width
    ]
    return below if is_in_a_line and head.has(Fact.BLOCK) else []


def _set_in_under(entry: Node) -> list[Node]:
    """The entries of a menu that begin further in than the one that opens them."""
    own = texts_in(entry)
    if not (own and entry.tag and is_clickable(entry)) or entry.closest(is_heading):
        return []

    def is_set_in(part: Node) -> bool:
        first = texts_in(part)[0]
        return entry.box.is_above(first.box) and LEAST_INDENT <= first.box.left - own[0].box.left <= TALLEST_HEAD

    following = [each for each in siblings_of(entry)[1] if texts_in(each)]
    branches = list(takewhile(is_set_in, following))
    # What comes next must be its fellow. Anything else still stands under it.
    after = [texts_in(each)[0] for each in following[len(branches) :][:1]]
    if not all(text.closest(is_clickable) and text.font == own[0].font for text in after):
        return []
    return branches if all(text.closest(is_clickable) for each in branches for text in texts_in(each)) else []


def _line_that_it_opens(title: Node) -> Node | None:
    """ "Tags: red, round" says all that it has to say in its own line."""
    line = title.closest(lambda at: at.has(Fact.BLOCK))
    if not line or is_page_level(line) or not text_of(title).endswith(":") or title.closest(is_heading):
        return None
    return line if any(title.box.is_left_of(text.box) for text in texts_in(line)) else None


def _is_all_its_own(head: Node, title: Node, is_peer: Callable[[Node], bool]) -> bool:
    """A title and one drawn box make a part, whatever only looks like a title further down in the box."""
    parts = parts_of(head.parent) if head.parent and not is_page_level(head.parent) else []
    if len(parts) != 2 or parts[0] is not head or not is_framed(parts[1]):
        return False
    inner = (each for each in elements_in(parts[1]) if is_heading(each) and is_peer(each))
    if title.closest(is_heading) and any(each.box.left - title.box.left < 4 * LEAST_INDENT for each in inner):
        return False
    return any(not is_peer(text) and not text.closest(is_peer) for text in texts_in(parts[1])[:1])


def _has_a_part_before(title: Node, before: list[Node]) -> bool:
    """A picture or a badge over a title is that title's. A larger title with lines of its own is not."""
    own = next(iter(texts_in(title)), title)
    above = [text for node in before for text in texts_in(node) if text.box.is_above(own.box)]
    return len(above) > 2 and above[0].font.size > own.font.size


@once
def section_of(title: Node) -> list[Node]:
    """The nodes that a title stands over: up to the next title of its rank, or the end of what holds it."""
    if line := _line_that_it_opens(title):
        return [line]
    if rows := group_of(title):
        return rows
    is_peer, heading = peer_test(title), title.closest(is_heading)
    head, bottom = title, (heading or title).box.bottom
    while head.parent and _is_head(head.parent, bottom, is_peer):
        head = head.parent
    parent, (before, after) = head.parent, siblings_of(head)
    if not parent:
        return [head]

    if lane := _lane_under(head, is_peer):
        return [head, *lane]

    if branches := _set_in_under(head):
        return [head, *branches]

    if _is_all_its_own(head, title, is_peer):
        return [parent]

    def starts_another(node: Node) -> bool:
        return node.has(Fact.AFTER_FOLD) or any(map(is_peer, node.subtree))

    if not is_page_level(parent) and parent.tag != "form" and (is_boundary(parent) or parent.has(Fact.BOXED)):
        # Text that tops a box of its own is that box's title, whatever headings the box holds.
        is_repeated = any(
            are_alike(head, node) and (looks_like_title(node) or starts_another(node))
            for node in after
            if node.tag and node.shown
        )
        is_top = not heading and parts_of(parent)[0] is head and not is_repeated
        if is_top or not (any(map(starts_another, (*before, *after))) or _has_a_part_before(title, before)):
            return [parent]
    return [head, *_up_to(starts_another, after, is_peer)]


def _up_to(
    starts_another: Callable[[Node], bool], nodes: list[Node], is_peer: Callable[[Node], bool]
) -> Iterator[Node]:
    """The next title may lie deep in a plain wrapper, after things that are still this title's."""
    for node in nodes:
        if node.tag in ("footer", "aside"):
            return
        if starts_another(node):
            is_plain = not (is_peer(node) or is_boundary(node) or node.has(Fact.BOXED | Fact.AFTER_FOLD))
            if is_plain and _lead_of(node, is_peer) > TALLEST_HEAD:
                yield from _up_to(starts_another, node.children, is_peer)
            return
        yield node


def _lead_of(wrapper: Node, is_peer: Callable[[Node], bool]) -> int:
    """How far down it the next title stands, where texts come before. A card's picture or badge belongs to the title after it."""
    title = next(filter(is_peer, wrapper.subtree), wrapper)
    earlier = [text for text in texts_in(wrapper) if text.index < title.index]
    return title.box.top - earlier[0].box.top if len(earlier) > 2 else 0
