"""Which of several like controls belongs to a piece of text: "Delete next to Bo". Never a neighbour's."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from pacts.discovery.query.search import Collect, Match, Place
from pacts.domain.element import Fit
from pacts.page.collections import header_cell_of, header_cells, record_of, records_around, row_of
from pacts.page.fields import fields_in
from pacts.page.geometry import Box
from pacts.page.looks import echoes, is_framed, marks_in
from pacts.page.neighbours import own_part
from pacts.page.nodes import (
    Node,
    below_page_level,
    branch_of,
    common_ancestor,
    core_of,
    is_page_level,
    parts_of,
    siblings_of,
    texts_in,
)
from pacts.page.records import CELL_ROLES, Record
from pacts.page.regions import is_boundary, is_chrome, is_navigation
from pacts.page.roles import TICKS, control_of, is_control, is_heading, is_picture, is_pressed, role_of
from pacts.page.sections import peer_test
from pacts.page.snapshot import Fact
from pacts.page.text import looks_like_title

# In pixels.
FARTHEST_FROM_TEXT = 160
FARTHEST_BESIDE = 100
FARTHEST_IN_A_DIRECTION = 200
DIRECTIONS: dict[str, Callable[[Box, Box], bool]] = {
    "below": lambda anchor, box: box.top >= anchor.bottom - 4 and anchor.shared_width(box) > -40,
    "above": lambda anchor, box: box.bottom <= anchor.top + 4 and anchor.shared_width(box) > -40,
    "left": lambda anchor, box: box.is_left_of(anchor),
    "right": lambda anchor, box: anchor.is_left_of(box),
}


def _says_more(node: Node, anchor: Node) -> bool:
    has_more_text = len(texts_in(node)) > len(texts_in(anchor))
    return has_more_text or any(
        is_control(each) and not each.holds(anchor) and not anchor.holds(each) for each in node.subtree
    )


def _is_stacked(record: Record) -> bool:
    return not any(
        other is not record and other.box.is_level_with(record.box) for other in record.collection.records[:50]
    )


def _is_a_tile(record: Record, anchor: Node) -> bool:
    """Tall boxes of one width are cards side by side, and not the cells of a row."""
    is_even = all(abs(other.box.width - record.box.width) < 2 for other in record.collection.records[:50])
    return is_even and record.box.height > 5 * anchor.box.height


def has_edge(record: Record) -> bool:
    """Whether a person would look no further than it. A few like lines may be no more than the lines of one card."""
    if record.role or record.collection.header:
        return not (record.role == "listitem" and is_navigation(record.node) and not _is_stacked(record))
    others = [other for other in record.collection.records[:50] if other is not record]
    return _is_stacked(record) and (
        len(others) > 1 or any(is_pressed(each) for other in others for each in other.elements)
    )


def _reaches_below(box: Node, title: Node) -> bool:
    """The bar that a title is drawn on does not."""
    return any(each.shown and each.box.top >= title.box.bottom for each in box.subtree)


def _is_title_bar(record: Record) -> bool:
    """It tops a drawn box, on a ground of its own that the lines below do not have."""
    first, *others = record.collection.rows
    is_set_off = is_framed(first.roots[0]) and not any(is_framed(each.roots[0]) for each in others)
    return record is first and not record.role and is_set_off and len(others) == 1


def _tops_a_card(anchor: Node, card: Node) -> bool:
    record = record_of(anchor)
    is_one_of_its_lines = record and card.holds(record.collection.holder) and not _is_title_bar(record)
    return anchor.holds(texts_in(card)[0]) and not is_one_of_its_lines


def _is_a_bare_card(record: Record, anchor: Node) -> bool:
    """A drawn box among others like it, with nothing on it but its name."""
    return record.node.has(Fact.BLOCK) and is_framed(record.roots[0]) and not _says_more(record.node, anchor)


def _is_a_name_with_icons(record: Record, anchor: Node) -> bool:
    """An entry of a list that says nothing but its name, and has icons of its own."""
    has_icons = any(is_picture(each) or is_control(each) for each in record.elements[1:] if not each.holds(anchor))
    return has_icons and all(map(anchor.holds, record.texts)) and _is_stacked(record) and not record_of(anchor)


def _is_a_branch(part: Node, record: Record) -> bool:
    """The entries that are set in under an entry, each with buttons of its own."""
    entries = [each for each in part.children if each.tag == "li"] if record.role == "listitem" else []
    return any(_is_anothers(Record((each,))) and any(map(is_control, each.subtree)) for each in entries)


def _own_parts(record: Record, title: Node, kind: str) -> Sequence[Node]:
    """A record may hold another of its own make, with a title of its own. A folder holds its branches, but its row does not."""
    root = core_of(record.roots[0])

    def is_another(part: Node) -> bool:
        marks = set(marks_in(root))
        is_a_reply = bool(part.tag) and echoes(title, part) and set(marks_in(part)) == marks and len(marks) > 2
        return is_a_reply or (kind == "row" and _is_a_branch(part, record))

    own = [part for part in root.children if part.holds(title) or not is_another(part)]
    return record.roots if len(own) == len(root.children) or len(record.roots) > 1 else own


def holder_of(anchor: Node, kind: str) -> tuple[Sequence[Node], Record | None]:
    """The row or card that a text is part of."""
    roots, record = _likeliest_holder(anchor, kind)
    own = own_part(roots, anchor)
    return own, record if own is roots else None


def _likeliest_holder(anchor: Node, kind: str) -> tuple[Sequence[Node], Record | None]:
    """One that is alone on the page has no fellows to be known by."""
    chain = [at for at in below_page_level(anchor) if _says_more(at, anchor)]
    own = next(records_around(anchor), None)
    if kind == "card" and own and (_is_a_bare_card(own, anchor) or _is_a_name_with_icons(own, anchor)):
        return own.roots, own
    record = row_of(anchor) if kind == "row" else None
    if record and (record.role or record.collection.header):
        return record.roots, record
    record = record_of(anchor)
    if kind == "row" and record and not record.role and not (_is_stacked(record) or _is_a_tile(record, anchor)):
        record = next((each for each in records_around(record.node) if each.role or _is_stacked(each)), None)
    drawn = (
        next((at for at in chain if at.has(Fact.BOXED) and _reaches_below(at, anchor)), None)
        if kind == "card"
        else None
    )
    if drawn and (anchor.closest(is_heading) or _tops_a_card(anchor, drawn)):
        is_within = record and record.role and drawn.holds(record.node) and drawn is not record.node
        if not is_within and not any(map(peer_test(anchor), drawn.subtree)):
            return [drawn], None
    if record:
        return _own_parts(record, anchor, kind), record
    if kind == "row":
        return [at for at in chain if at.box.height < 4 * anchor.box.height][-1:] or [anchor.element], None
    return [at for at in chain if at.has(Fact.BOXED) or is_boundary(at)][:1] or chain[:1] or [anchor.element], None


def _stretch(own: Node, anchor: Node) -> tuple[list[Node], bool]:
    """In a flat layout, the siblings from the anchor's up to the next one like it; and whether there is no other."""

    def starts_another(node: Node) -> bool:
        if node.tag == "hr" or node.has(Fact.AFTER_FOLD):
            return True
        are_headings = is_heading(node) and node.shown and bool(anchor.closest(is_heading))
        return are_headings or bool(own.tag and node.tag and echoes(anchor, node))

    before, after = siblings_of(own)
    rest = list(takewhile(lambda node: not starts_another(node), after))
    return [own, *rest], len(rest) == len(after) and not any(map(starts_another, before))


def _on_its_line(parent: Node, anchor: Node, matches: list[Match]) -> list[Match]:
    box = anchor.box
    level = [match for match in matches if box.is_level_with(match.box)]
    if len(level) < 2:
        return level
    # Several on one line: a tick box stands before its words, anything else after them.
    are_ticks = all(control_of(match.node) in TICKS for match in level)
    pool = [match for match in level if (match.box.left < box.left) == are_ticks] or level
    nearest = min(pool, key=lambda match: box.distance(match.box))
    branch = branch_of(parent, nearest.node)
    return [match for match in pool if branch_of(parent, match.node) is branch or match.grade > nearest.grade]


def _tight(matches: list[Match], tightness: int) -> list[Match]:
    return [replace(match, tightness=tightness) for match in matches]


def _in_record(record: Record, anchor: Node, matches: list[Match]) -> list[Match]:
    """A branch of a tree holds other records, and a table that only lays out may have a caption for each control."""

    def is_nested(match: Match) -> bool:
        inner = record_of(match.node)
        return bool(inner and inner is not record and inner.role == record.role != "" and not inner.holds(anchor))

    mine = [match for match in matches if not is_nested(match)]
    cells = (cell for cell in record.cells if cell.holds(anchor) and record.title and not cell.holds(record.title))
    mine = [match for cell in cells for match in mine if cell.holds(match.node)] or mine
    return (
        _on_its_line(record.node, anchor, mine) if not record.collection.header and record.role in ("row", "") else []
    ) or mine


def _attached(parent: Node, anchor: Node, matches: list[Match]) -> list[Match]:
    """The matches inside `parent` that belong to the anchor, with how tightly."""
    fellows = {record.collection for record in records_around(anchor) if _says_more(record.node, anchor) or record.role}
    matches = [
        match
        for match in matches
        if not any(
            each.collection in fellows and not each.holds(anchor) and _is_anothers(each)
            for each in records_around(match.node)
        )
    ]
    own = branch_of(parent, anchor)
    if not own or (level := _on_its_line(parent, anchor, matches)):
        return level if own else matches
    stretch, is_only_one = _stretch(own, anchor)

    def belongs(match: Match) -> bool:
        is_in_stretch = (is_only_one and not is_page_level(parent)) or any(node.holds(match.node) for node in stretch)
        # A title stands over lists of other records; plain text only over what follows it closely.
        is_under_it = looks_like_title(anchor) and not match.box.is_above(anchor.box)
        is_close = is_under_it or anchor.box.distance(match.box) < FARTHEST_FROM_TEXT
        record = record_of(match.node)
        is_anothers = (
            record
            and (record.role or record.collection.header)
            and not record.holds(anchor)
            and control_of(match.node) not in TICKS
        )
        return is_in_stretch and is_close and not is_anothers

    return _tight(list(filter(belongs, matches)), 1)


def _is_anothers(record: Record) -> bool:
    """It has words of its own, and is not just a cell of controls."""
    return any(not text.closest(is_control) or text.inside("a") for text in record.texts)


def _surroundings(anchor: Node) -> Iterator[tuple[Sequence[Node], Record | None]]:
    """Ever more of what lies around a text, up to the edge of its record."""
    records = {root: record for record in records_around(anchor) for root in record.roots}
    own = record_of(anchor)
    for at in anchor.lineage:
        record = records.get(at) if (own and at.holds(own.node)) or (own and at in own.roots) else None
        if record or at is anchor.element or len(parts_of(at)) > 1 or not at.parent:
            yield record.roots if record else [at], record
        if (record and has_edge(record) and not _is_line_of_card(record)) or at.tag in (
            "fieldset",
            "section",
            "dialog",
            "dl",
            "body",
        ):
            return


def _is_line_of_card(record: Record) -> bool:
    """Each of the cards has these few lines, and its controls are not theirs."""
    if record.role or len(record.collection.records) > 3:
        return False
    if _is_title_bar(record):
        return True
    card = next(records_around(record.collection.holder), None)
    return bool(card) and not any(
        is_pressed(each) and each.tag != "a" for line in record.collection.records for each in line.elements
    )


def near(anchor: Node, place: Place, collect: Collect) -> list[Match]:
    return (
        _around(anchor, place, collect)
        or _in_its_column(anchor, place, collect)
        or _at_its_side(anchor, place, collect)
    )


def _around(anchor: Node, place: Place, collect: Collect) -> list[Match]:
    hidden: list[Match] = []
    for roots, record in _surroundings(anchor):
        found = [match for match in collect(place.within(roots)) if match.node is not anchor or is_control(anchor)]
        # The cell that names a row is not its value, whatever the markup calls it.
        found = [
            match
            for match in found
            if not (match.source == "hook" and match.node.holds(anchor) and role_of(match.node) in CELL_ROLES)
        ]
        found = [
            match
            for match in found
            if not (_is_by_another_title(match.node, anchor) or _is_in_a_far_bar(match, anchor))
        ]
        if visible := [match for match in found if match.is_visible]:
            usable = [match for match in visible if match.fit > Fit.INERT] or visible
            is_whole = record and (
                record.role or len(roots) > 1 or len(usable) == 1 or _stretch_is_all(roots[0], anchor)
            )
            return _in_record(record, anchor, usable) if record and is_whole else _attached(roots[0], anchor, usable)
        hidden = hidden or _tight(found, 0)
    return hidden


def _is_in_a_far_bar(match: Match, anchor: Node) -> bool:
    """The site's menus are on every page, and belong to nothing in its contents."""
    is_apart = is_chrome(match.node) and not is_chrome(anchor.element)
    is_far = is_apart and anchor.box.distance(match.box) > FARTHEST_FROM_TEXT
    return is_far and common_ancestor(match.node, anchor).box.area > anchor.document.window.area / 2


def _is_by_another_title(node: Node, anchor: Node) -> bool:
    """What stands by one column's title is not the next column's, however close."""
    own = header_cell_of(anchor)
    other = header_cell_of(node) if own else None
    return bool(other and other is not own and any(not node.holds(text) for text in texts_in(other)))


def _in_its_column(anchor: Node, place: Place, collect: Collect) -> list[Match]:
    """A table that compares things has a column for each."""
    title = header_cell_of(anchor)
    cells = header_cells(anchor.document.tree[0])[title].cells_under(title) if title else []
    return collect(place.within(cells)) if cells else []


def _at_its_side(anchor: Node, place: Place, collect: Collect) -> list[Match]:
    """The markup may part a title from the icons after it. A record's own line ends where the record does."""
    record = record_of(anchor)
    if record and len(record.collection.records) > 1:
        return _next_in_line(record, anchor, place, collect)
    line = next((at for at in below_page_level(anchor) if at.box.right > anchor.box.right + FARTHEST_BESIDE), None)
    after = [each for each in collect(place.within([line])) if anchor.box.is_left_of(each.box)] if line else []
    words = [text.box.left for text in texts_in(line) if anchor.box.is_left_of(text.box)] if line else []
    reach = min((anchor.box.right + FARTHEST_BESIDE, *words))
    return _tight([each for each in after if each.is_visible and each.box.left <= reach], 1)


def _next_in_line(record: Record, anchor: Node, place: Place, collect: Collect) -> list[Match]:
    """In a bar of commands, each has nothing of its own, and what is next to it is its neighbour."""
    command, line = anchor.closest(is_control), record.collection.rows
    if not command or not all(map(command.holds, record.texts)) or _is_stacked(record):
        return []
    at = line.index(record)
    neighbours = [each for each in (*line[max(at - 1, 0) : at], *line[at + 1 : at + 2]) if len(each.texts) < 2]
    return _tight(collect(place.within(root for each in neighbours for root in each.roots)), 1) if neighbours else []


def _stretch_is_all(parent: Node, anchor: Node) -> bool:
    own = branch_of(parent, anchor)
    return not own or _stretch(own, anchor)[1]


def toward(direction: str, anchor: Box, matches: list[Match]) -> list[Match]:
    """The nearest match in one direction."""
    there = [match for match in matches if match.is_visible and DIRECTIONS[direction](anchor, match.box)]
    nearest = min((anchor.distance(match.box) for match in there), default=0)
    return [match for match in there if anchor.distance(match.box) <= nearest + 4 and nearest < FARTHEST_IN_A_DIRECTION]


def at_the_edge(direction: str, roots: Sequence[Node], matches: list[Match]) -> list[Match]:
    """The markup may count the buttons below a form as part of it. A person sees that nothing of it lies beyond them."""
    place = Place(roots)
    parts = [each for root in roots for each in (*texts_in(root), *fields_in(root))]
    return [
        match
        for match in matches
        if match.is_visible
        and place.holds(match.node)
        and direction in ("below", "above")
        and any(DIRECTIONS[direction](each.box, match.box) for each in parts)
        and not any(DIRECTIONS[direction](match.box, each.box) for each in parts)
    ]
