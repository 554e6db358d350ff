"""What a record says of itself, where a step has taken its name for a caption."""

from __future__ import annotations

from pacts.page.badges import badges_among
from pacts.page.collections import column_title, records_around
from pacts.page.nodes import Node
from pacts.page.records import Record
from pacts.page.roles import is_control
from pacts.page.statements import stated_text
from pacts.page.text import line_of, looks_like_title, text_of
from pacts.page.words import words_of

_STATE_COLUMNS = (("status",), ("state",), ("health",))


def record_named(part: Node, name: str) -> Record | None:
    """The one that has this part, and opens with the name. In a table of names and values, a name is a caption."""
    records = () if words_of(column_title(part)) == ("value",) else records_around(part)
    return next((each for each in records if each.title and words_of(each.title.text) == words_of(name)), None)


def states_of(record: Record) -> list[str]:
    """Its Status cell. Where it has no columns, its one badge, and the line that comes next after its name."""
    cells = [cell for cell in record.cells if words_of(column_title(cell)) in _STATE_COLUMNS]
    if cells or record.collection.header:
        return [text_of(cell) for cell in cells if len(cells) == 1]
    badges = badges_among(record.elements)
    after = record.texts[record.texts.index(record.title) + 1 :] if record.title else []
    lines = [line_of(text) for text in after if not text.closest(is_control)][:1]
    said = [stated_text([line], with_fields=True) for line in lines if record.title and not line.holds(record.title)]
    return [text_of(badge) for badge in badges if len(badges) == 1] + said


def is_a_card(record: Record) -> bool:
    """It is one of several, and its name stands out. On a tile the value does, and the rest is a footnote."""
    title = record.title
    is_titled = (
        title is not None
        and looks_like_title(title)
        and all(each.box.height <= title.box.height for each in record.texts)
    )
    return is_titled and not record.collection.header and len(record.collection.records) > 1 and len(record.texts) > 2
