"""Icons that are known only by what they draw. That is weak evidence: it gives way to whatever the page calls them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pacts.discovery.query.asked import Asked
from pacts.discovery.query.bearers import HOOK_ATTRIBUTES, is_labelling
from pacts.discovery.query.fits import FIELD_WANTS
from pacts.discovery.query.icon_words import kin_of
from pacts.discovery.query.labelling import all_labels
from pacts.discovery.query.search import Match
from pacts.discovery.query.shape_words import Meant, meant_by
from pacts.discovery.query.word_by_word import CHANGING
from pacts.domain.element import Grade
from pacts.page.collections import column_title
from pacts.page.icons import icons_in, is_icon_only
from pacts.page.nodes import Node, below_page_level, elements_in, referred_by
from pacts.page.roles import is_clickable
from pacts.page.shapes import shapes_in
from pacts.page.text import raw_text
from pacts.page.words import has_words, identifier_words

_HINTS = (*HOOK_ATTRIBUTES, "class", "href", "onclick", "formaction", "data-action", "data-icon")


def _parts(icon: Node) -> list[Node]:
    """With the wrappers that hold nothing else, since a tooltip is often on one."""
    wrappers = [at for at in below_page_level(icon) if icons_in(at) == [icon] and is_icon_only(at)]
    return [*elements_in(icon), *wrappers]


def _is_named(icon: Node) -> bool:
    parts = _parts(icon)
    stated = [value for part in parts for name, value in part.attributes.items() if is_labelling(name)]
    described = [raw_text(each) for part in parts for each in referred_by(part, "aria-describedby")]
    return any(map(has_words, (*all_labels(icon), raw_text(icon), *stated, *described)))


def _hints_otherwise(icon: Node, asked: Asked) -> bool:
    """A bin whose class or column says "archive" may not delete."""
    hints = [column_title(icon), *(part.get(name) for part in _parts(icon) for name in _HINTS)]
    deeds = CHANGING.intersection(word for hint in hints for word in identifier_words(hint))
    return bool(deeds) and deeds.isdisjoint((*asked.wanted.words, *kin_of(asked.wanted)))


def _may_be(icon: Node, asked: Asked, meant: Meant) -> bool:
    said_icon = asked.reading.kind == "icon"
    if meant.is_picture:
        return said_icon or is_icon_only(icon)
    return (said_icon or is_clickable(icon)) and not _is_named(icon) and not _hints_otherwise(icon, asked)


def drawn_icons(asked: Asked) -> Iterator[Match]:
    if not asked.search.page.has_drawings or asked.reading.want in FIELD_WANTS:
        return
    meant = meant_by(asked.reading)
    if not meant.shapes or not (meant.is_picture or asked.search.trusts_drawings):
        return
    icons = (icon for root in asked.place.roots for icon in icons_in(root) if asked.place.holds(icon))
    fitting = [icon for icon in icons if meant.shapes & shapes_in(icon) and _may_be(icon, asked, meant)]
    # Only a hidden match of some strength makes Discovery point at a row for its buttons. Once shown, it is loose again.
    hidden = Grade.PART if asked.search.trusts_drawings and asked.reading.scopes else Grade.LOOSE
    for match in asked.suited(fitting):
        yield replace(match, source="icon", grade=Grade.LOOSE if match.is_visible else hidden)
