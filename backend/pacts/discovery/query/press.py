"""What the script needs to guard a press: where it may land, and the facts on which the element was chosen."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.look import Finding
from pacts.discovery.query.search import Match
from pacts.discovery.query.shortlist import with_inner
from pacts.domain.element import Control
from pacts.page.fields import fields_in, frame_of, surface_of
from pacts.page.labels import labels_of
from pacts.page.nodes import Node, below_page_level, common_ancestor, elements_in, texts_in
from pacts.page.roles import control_of, is_control, role_of, type_of
from pacts.page.text import text_of
from pacts.page.words import has_words

LONGEST_WITNESS = 100
TALLEST_FIELD = 80
_NAMING = ("aria-label", "title", "alt", "placeholder")


@dataclass(frozen=True, slots=True)
class Witness:
    """Words that led to the element: its own, or its record's."""

    id: int  # of the element that bears them
    words: str
    figures: bool  # whether its digits matter
    shared: int  # what holds both it and the element
    root: int  # where a twin would matter
    twins: int  # how many there said the same


@dataclass(frozen=True, slots=True)
class Press:
    id: int
    version: int
    surface: int
    takers: list[int]  # a press on or within one of these counts
    thieves: list[int]  # unless it is within one of these, which would take the click for itself
    backings: list[int]  # a press on one of these itself counts too
    witnesses: list[Witness]
    lists: list[int]  # those in which an ordinal counted
    spot: tuple[int, int, int, int] | None


def _wordings(node: Node) -> list[str]:
    """As browser/js/recheck.js reads them."""
    texts = (child.text for child in node.children if not child.tag)
    value = node.extras.get("value", "") if node.tag == "input" and type_of(node) != "password" else ""
    return [" ".join(wording.split()) for wording in (*texts, *map(node.get, _NAMING), value)]


def _witness(bearer: Node, words: str, match: Match, root: Node | None, figures: bool) -> Witness:
    root = root if root and root.document is bearer.document else bearer.document.root
    twins = sum(each.tag == bearer.tag and each.shown and words in _wordings(each) for each in root.subtree)
    return Witness(bearer.id, words, figures, common_ancestor(bearer, match.node).id, root.id, twins)


def _nearest_saying(wanted: Phrase, node: Node) -> tuple[Node, str] | None:
    seen: Node | None = None
    for at in takewhile(lambda at: at.document is node.document, node.lineage):
        for each in elements_in(at):
            if each.shown and each.document is node.document and not (seen and seen.holds(each)):
                said = (words for words in _wordings(each) if 0 < len(words) <= LONGEST_WITNESS)
                if words := next((words for words in said if wanted.is_in(words)), ""):
                    return each, words
        seen = at
    return None


def _witnesses(finding: Finding) -> Iterator[Witness]:
    match, reading = finding.match, finding.reading
    names = [each.name for each in with_inner(reading) if each.name] if reading else []
    own = reading.name if reading else None
    if match.source == "memory" and (text := next(iter(texts_in(match.node)), None)):
        names, own = [text.text, *names], text.text
    # A field's words may be its value, which the step itself changes.
    for name in dict.fromkeys(names):
        if (found := _nearest_saying(Phrase(name), match.node)) and not (
            name == own and match.source == "text" and control_of(match.node)
        ):
            yield _witness(*found, match, match.within if name == own else None, bool(re.search(r"\d", name)))
    for pick in match.picks:
        title = next(
            (text for text in texts_in(pick.item) if has_words(text.text) and len(text.text) <= LONGEST_WITNESS), None
        )
        if title and title.document is match.node.document:
            yield _witness(
                title.element, " ".join(title.text.split()), match, pick.item, figures=not is_control(pick.item)
            )


def _takers(node: Node, surface: Node) -> list[Node]:
    takers = [surface, node, *labels_of(node)]
    if control_of(node) and (parent := node.parent):
        is_alone = len(fields_in(parent)) == 1 and parent.box.height < TALLEST_FIELD
        takers += [frame_of(node), *([parent] if is_alone else [])]
    # A file input is often laid, unseen, over the button that stands for it.
    return takers + [each for each in (node.parent or node).subtree if control_of(each) is Control.FILE]


def _thieves(match: Match, surface: Node) -> list[Node]:
    node = match.node
    if match.allows_inner or control_of(node) in (Control.SELECT, Control.LIST):
        return []
    inner = (
        each for holder in (surface, node) for each in elements_in(holder) if is_control(each) and not each.holds(node)
    )
    return [
        each
        for each in inner
        if control_of(each) is not Control.FILE and (text_of(each) != text_of(node) or control_of(node))
    ]


def _backings(node: Node) -> list[Node]:
    """Text lets the pointer through to its own tile, or lies under the tile's stretched link or its unseen tick box."""
    found = [at for at in node.lineage if at.extras.get("host")]
    if is_control(node):
        return found
    tallest = node.document.window.height / 2
    for tile in takewhile(lambda at: at.box.height < tallest, below_page_level(node)):
        controls = [each for each in elements_in(tile) if is_control(each) and surface_of(each)]
        found += [tile, *(each for each in controls if len(controls) == 1 and role_of(each) == "link")]
    return found


def _holders(items: Sequence[Node]) -> Iterator[Node]:
    """The elements whose children give the items their order."""
    in_order = sorted(items, key=lambda item: item.index)
    for one, other in pairwise(in_order):
        yield common_ancestor(one, other)
    yield from (item.parent for item in in_order[:1] if item.parent)


def press_on(finding: Finding, spot: tuple[int, int, int, int] | None = None) -> Press:
    match, node = finding.match, finding.match.node
    surface = match.surface or surface_of(node) or node

    def ids(nodes: list[Node]) -> list[int]:
        return list(dict.fromkeys(each.id for each in nodes if each.document is node.document))

    return Press(
        id=node.id,
        version=node.document.facts["version"],
        surface=surface.id,
        takers=ids(_takers(node, surface.element)),
        thieves=ids(_thieves(match, surface.element)),
        backings=[] if spot else ids(_backings(node)),
        witnesses=list(_witnesses(finding)),
        lists=ids([holder for pick in match.picks for holder in _holders(pick.counted)]),
        spot=spot,
    )
