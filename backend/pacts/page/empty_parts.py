"""Parts of a page that have a title, and nothing under it but a note of why not."""

from __future__ import annotations

import re

from pacts.page.collections import header_cell_of
from pacts.page.fields import fields_in
from pacts.page.icons import LARGEST_ICON
from pacts.page.loading import says_progress
from pacts.page.messages import bad_news_in
from pacts.page.nodes import Node, elements_in, texts_in
from pacts.page.roles import is_heading, is_picture, role_of
from pacts.page.sections import section_of
from pacts.page.tables import is_table, table_of
from pacts.page.text import looks_like_title

_NOT_YET = re.compile(r"^(no|nothing|sorry)\b.* |\b(will appear|is empty|came up empty|to (see|continue))\b", re.I)


def _is_a_note(text: Node) -> bool:
    said = text.text.strip()
    return bool(_NOT_YET.search(said) or says_progress(said) or (" " in said and bad_news_in(said)))


def in_place_of_contents(part: Node) -> str | None:
    """Of a title, or the box that it tops: what stands under it instead, which may be nothing. None where it has contents."""
    title = next(iter(texts_in(part)), None)
    if not title or not looks_like_title(title):
        return None
    own, roots = title.closest(is_heading) or title, section_of(title)
    elements = [each for root in roots for each in elements_in(root) if each.shown]
    tables = [table_of(each) for each in elements if is_table(each)]
    if tables and not any(table.records for table in tables):
        return ""
    if any(map(fields_in, roots)) or any(is_picture(each) and each.box.height > LARGEST_ICON for each in elements):
        return None
    below = (text for root in roots for text in texts_in(root) if text.index >= own.end and not header_cell_of(text))
    said = [text for text in below if not text.closest(lambda at: role_of(at) == "button")]
    has_buttons = any(role_of(each) == "button" for each in elements)
    if (not said and has_buttons) or not all(map(_is_a_note, said)):
        return None
    return said[0].text.strip() if said else ""
