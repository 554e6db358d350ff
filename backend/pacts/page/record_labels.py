"""What a record says of itself in so many words: its tags, its status, and the columns in which it has a tick."""

from __future__ import annotations

import re

from pacts.page.collections import column_title, row_of
from pacts.page.icons import icon_names, icons_in
from pacts.page.nodes import Node, elements_in
from pacts.page.records import Record, column_name
from pacts.page.roles import role_of
from pacts.page.statements import commands_in
from pacts.page.states import checked_of
from pacts.page.text import text_of
from pacts.page.words import tidy, word_set, words_of

_YES = word_set("yes true ✓ ✔ ☑ ✅")
_NO = word_set("no false ✗ ✘ ✕ ❌")
_A_TICK = word_set("check tick checkmark yes true")


def _is_ticked(cell: Node) -> bool:
    drawn = (word for icon in icons_in(cell) for name in icon_names(icon) for word in words_of(name))
    return not _A_TICK.isdisjoint(drawn) or any(map(checked_of, elements_in(cell)))


def _is_a_way_in(node: Node) -> bool:
    """A tag is often a link too, but "Open" is one that leads to the record."""
    return role_of(node) == "link" and text_of(node).lower() == "open" and "stat" not in column_title(node).lower()


def labels_of(record: Record) -> tuple[str, ...]:
    """A word in a sentence is none, nor is a command, nor a caption whose value is No."""
    row = row_of(record.node)
    table = row.collection if row and row.collection.header else None
    commands = [*commands_in(record.roots), *filter(_is_a_way_in, record.elements)]
    texts = (tidy(text.text) for text in record.texts if not any(each.holds(text) for each in commands))
    pieces = [piece for text in texts for part in re.split("[,:·|]", text) if (piece := part.strip(" #"))]
    labels = [
        piece
        for piece, following in zip(pieces, [*pieces[1:], ""], strict=False)
        if table or following.lower() not in _NO
    ]
    for cell in record.cells if table else ():
        said = text_of(cell).lower()
        if (said in _YES or (not said and _is_ticked(cell))) and table and (title := table.column_title(cell)):
            labels.append(column_name(title))
    return tuple(labels)
