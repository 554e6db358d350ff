"""A button, a field or a badge goes with the name that it stands at. Where a record lacks its own, its neighbour's is not it.

This is for layouts in which nothing marks where one record ends, and for a record that is only its name.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacts.page.collections import records_around, row_of
from pacts.page.looks import echoes
from pacts.page.nodes import Node, branch_of, common_ancestor, shell_of, siblings_of, texts_in
from pacts.page.roles import control_of, is_control, role_of
from pacts.page.snapshot import Fact
from pacts.page.text import text_of
from pacts.page.words import has_words, words_of

WIDEST_TICK = 50  # pixels, by which a tick box pushes a name aside
MOST_TEXTS = 200  # what has more is a part of the page, and no few records


def is_a_neighbours(thing: Node, name: Node) -> bool:
    thing = thing.inside("select") or thing
    if thing.document is not name.document or thing.holds(name) or name.holds(thing):
        return False
    parent = common_ancestor(thing, name)
    own, other = branch_of(parent, name), branch_of(parent, thing)
    texts, first = texts_in(parent), next(iter(texts_in(name)), None)
    if not (own and other and first) or len(texts) > MOST_TEXTS:
        return False
    if _opens_alike(own, other, first):
        return True
    if _share_a_record(thing, name):
        return False
    rivals = [each for each in texts if not name.holds(each) and _is_a_rival(each, first, thing)]
    if _are_fellows(own, other, rivals):
        return any(each in rivals for each in texts_in(other)[:1])
    return (
        not shell_of(parent).has(Fact.BOXED)
        and not parent.has(Fact.BOXED)
        and _is_on_a_rivals_line(thing, first, rivals)
    )


def _are_fellows(own: Node, other: Node, rivals: list[Node]) -> bool:
    """Entries of one list, drawn boxes of one width, or three or more side by side. Two bare ones may be a caption and its value."""
    if not own.tag or own.tag != other.tag or abs(own.box.width - other.box.width) > 1:
        return False
    are_drawn = own.has(Fact.BOXED) and other.has(Fact.BOXED)
    beside = [each for each in rivals if each.box.is_level_with(own.box) and not other.holds(each)]
    return own.tag in ("li", "tr") or are_drawn or (own.box.is_level_with(other.box) and bool(beside))


def _is_on_a_rivals_line(thing: Node, name: Node, rivals: list[Node]) -> bool:
    """Plain words may be the caption of the line below them, unless they are one more in a run of bare names or of links."""
    in_line = [each for each in rivals if abs(each.box.left - name.box.left) <= WIDEST_TICK]
    if (
        len(in_line) < 2
        or name.box.is_level_with(thing.box)
        or not any(each.box.is_level_with(thing.box) for each in in_line)
    ):
        return False
    above = [each for each in in_line if each.box.is_above(name.box)][-1:]
    parts = [each for each in _parts([common_ancestor(name, in_line[0])]) if not each.holds(name)]
    follows_a_bare_name = any(
        all(part.holds(each) for part in parts if part.box.is_level_with(each.box)) for each in above
    )
    return thing.box.top < name.box.top or follows_a_bare_name or bool(name.inside("a"))


def _parts(roots: Sequence[Node]) -> list[Node]:
    return [each for root in roots for each in root.subtree if each.shown and (is_control(each) or not each.tag)]


def _opens_alike(own: Node, other: Node, name: Node) -> bool:
    """Two parts, one over the other, each of which opens with a name and a second line."""
    mine, theirs = texts_in(own)[:2], texts_in(other)[:2]
    is_stacked = own.tag == other.tag and (own.box.is_above(other.box) or other.box.is_above(own.box))
    if not is_stacked or len(mine) < 2 or len(theirs) < 2 or mine[0] is not name:
        return False
    return all(each[0].box.is_above(each[1].box) for each in (mine, theirs)) and all(map(echoes, mine, theirs))


def _is_a_rival(text: Node, name: Node, thing: Node) -> bool:
    """Another name, set as this one is."""
    is_a_label = text.inside("label", "button") or text.text.strip().endswith(":") or text_of(text) == text_of(thing)
    return not (is_a_label or thing.holds(text)) and has_words(text.text) and echoes(name, text)


def _share_a_record(thing: Node, name: Node) -> bool:
    holding = (each for each in records_around(name) if each.holds(thing))
    return any(each.role or len(each.collection.records) > 1 for each in holding)


def of_neighbours(roots: Sequence[Node], name: Node) -> list[Node]:
    """Those of their parts that are another record's. Words that are set like a name may be a line of this one."""
    parts = _parts(roots)
    unlike = (each for each in parts if each.tag or not echoes(name, each)) if len(parts) <= MOST_TEXTS else ()
    return [each for each in unlike if is_a_neighbours(each, name)]


def own_part(roots: Sequence[Node], name: Node) -> Sequence[Node]:
    """All of them, unless they reach into another record."""
    if not (others := of_neighbours(roots, name)):
        return roots
    parent = max((common_ancestor(each, name) for each in others), key=lambda at: at.index)
    own = branch_of(parent, name) or name
    before, after = siblings_of(own)
    line = (each for each in (*before, own, *after) if each.shown and each.box.is_level_with(own.box))
    return [each for each in line if each is own or not any(map(each.holds, others))] or [own]


def is_in_another_column(control: Node, place: str) -> bool:
    """The words for its place name a column that has such controls, and it stands in a different one."""
    row = row_of(control) if is_control(control) else None
    if not row or not (own := row.collection.column_title(control)):
        return False
    said = set(words_of(place)) - set(words_of(row.text))  # the rest say which row
    named = [each for each in row.collection.header if (words := words_of(text_of(each))) and said.issuperset(words)]
    # "The role for Bo" is one cell of his row.
    cell_of_a_row = words_of(re.split(" (?:for|of) ", place)[0])
    if control_of(control) and own not in named and any(words_of(text_of(each)) == cell_of_a_row for each in named):
        return True
    others = (
        each for title in named for cell in row.collection.cells_under(title)[:MOST_TEXTS] for each in cell.subtree
    )
    return own not in named and any(
        role_of(each) == role_of(control) and text_of(each) == text_of(control) for each in others if each.tag
    )
