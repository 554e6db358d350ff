"""The pieces of text that a scope is anchored to."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import NamedTuple

from pacts.discovery.query.grading import Flavour, Phrase, grade_of, is_numbered, mentions, quotes_from
from pacts.discovery.query.search import Place, Search
from pacts.domain.element import Grade
from pacts.page.collections import column_title, record_of
from pacts.page.layers import is_behind
from pacts.page.nodes import Node, below_page_level, elements_in, siblings_of, texts_in
from pacts.page.records import Record
from pacts.page.roles import is_control, is_heading, role_of, type_of
from pacts.page.snapshot import Fact
from pacts.page.text import is_short, line_of, text_of
from pacts.page.words import has_words, tidy, word_set

MOST_COMPARED = 100  # rows
TIME = re.compile(r"\d\d?:\d\d(?: ?[ap]m)?", re.I)
# The captions of the two ends of a way.
ENDS = {
    "from": word_set("from origin source sender author requester employee applicant"),
    "to": word_set("to destination recipient payee"),
}
_OTHER_END = {"from": {*ENDS["to"], "approver", "reviewer", "assignee", "assigned to", "manager"}, "to": ENDS["from"]}
_RELATES = re.compile(
    r"(?:reports to|supervisor|parent|requires|depends on|replaces|related to|duplicate of|via|in reply to"
    r"|(?:blocked|followed|invited|referred|replaced) by):?",
    re.I,
)


class Anchor(NamedTuple):
    node: Node
    grade: Grade


def leads_record(node: Node) -> bool:
    record = record_of(node)
    return bool(record and record.title and node.holds(record.title))


def _is_highlight(node: Node) -> bool:
    return node.tag == "mark" or "highlight" in node.get("class")


def _runs_on(node: Node, line: Node) -> bool:
    """Highlighting splits "Blue mug XL" into nodes, of which the first is no name by itself."""
    if not node.tag:
        before, after = siblings_of(node)
        return any(map(_is_highlight, (*before[-1:], *after[:1])))
    is_stressed = _is_highlight(node) or (node.tag in ("b", "strong", "em") and bool(node.inside("a")))
    return is_stressed and has_words(text_of(line).replace(text_of(node), "", 1))


def _anchor_at(seed: Node, wanted: Phrase, partly: bool) -> Anchor | None:
    def rated(node: Node) -> Anchor:
        text = text_of(node)
        is_within = mentions(wanted, text) if partly else is_numbered(wanted, text)
        is_quoted = not is_within and "\n" not in text and quotes_from(wanted, text) and leads_record(node)
        return Anchor(
            node, grade_of(wanted, text, Flavour.RECORD) or (Grade.LOOSE if is_within or is_quoted else Grade.NONE)
        )

    line = line_of(seed)
    holders = takewhile(lambda at: is_short(at, 2 * len(wanted.text) + 300), below_page_level(seed))
    node, grade = max(
        map(rated, (*(at for at in holders if not partly or line.holds(at)), seed)), key=lambda each: each.grade
    )
    # An entry of a list may be one line with its buttons, and the words are only a part of it.
    if partly and any(map(is_control, elements_in(node)[1:])) and rated(seed).grade == grade:
        node = seed
    if grade > Grade.LOOSE and line.holds(node) and node is not line and _runs_on(node, line):
        return Anchor(node, Grade.LOOSE) if partly else None
    is_passing_mention = grade is Grade.LOOSE and not partly and record_of(node) and not leads_record(node)
    if not grade or (is_passing_mention and not grade_of(wanted, text_of(node), Flavour.RECORD)):
        return None
    return Anchor(node, grade)


def anchors_for(search: Search, wanted: Phrase, place: Place, partly: bool = False) -> list[Anchor]:
    """The texts on the page that say these words. `partly` accepts them within a longer text."""
    seeds = (seed for seed in search.seeds(wanted, place) if seed.shown and not seed.has(Fact.ICON_FONT))
    found = dict(filter(None, (_anchor_at(seed, wanted, partly) for seed in seeds)))
    for node in place.elements:
        if node.tag in ("input", "img") and node.shown:
            said = (
                node.get("alt")
                if node.tag == "img"
                else node.extras.get("value", "") * (type_of(node) in ("text", "submit", "button"))
            )
            if grade_of(wanted, said, Flavour.COMMAND) is Grade.EXACT:
                found[node] = Grade.PART
    return [Anchor(*each) for each in found.items()]


def _refers_to_rows(node: Node, record: Record) -> bool:
    """Its column holds the names of other rows, as "Invited by" does."""
    table = record.collection
    title = table.column_title(node) if table.has_columns else None
    names = {text_of(row.title) for row in table.records[:MOST_COMPARED] if row.title}
    return bool(title) and any(
        text_of(cell) in names and text_of(cell) != text_of(row.title or cell)
        for row in table.records[:MOST_COMPARED]
        for cell in row.cells
        if title and title.box.shares_column(cell.box)
    )


def _said_before(node: Node) -> list[str]:
    """The words just before it in its record, and the title of its column."""
    first, record = next(iter(texts_in(node)), node), record_of(node)
    earlier = [text.text for text in (record.texts if record else ()) if text.index < first.index][-1:]
    return [tidy(said) for said in (*earlier, column_title(node))]


def names_another(node: Node) -> bool:
    """It is a record's button, or follows words such as "Reports to", and so is not that record's name."""
    if leads_record(node) or not (record := record_of(node)) or node.closest(is_heading):
        return False
    times = [text for text in record.texts if TIME.fullmatch(tidy(text.text))]
    is_an_arrival = any(map(node.holds, times[1:]))
    is_related = is_an_arrival or any(map(_RELATES.fullmatch, _said_before(node)))
    return is_related or bool(node.closest(lambda at: role_of(at) == "button" and not column_title(at)))


def is_at_the_other_end(node: Node, way: str) -> bool:
    """The request from Bo is not one that Bo is to approve, nor the message to Bo one that he sent."""
    caption, colon, _ = text_of(node).partition(":")
    own = caption if colon else ""
    return any(said.lower().rstrip(":") in _OTHER_END[way] for said in (own, *_said_before(node)))


def is_in_passing(node: Node, name: str) -> bool:
    """The comment from Bo is not the one that says "Thanks, Bo was right!"."""
    said = tidy(text_of(node))
    is_attributed = said.startswith(name) or re.search(rf"\b(?:by|from|to|on|at|for) {re.escape(name)}", said)
    return said.endswith((".", "!", "?")) and not is_attributed


def best_anchors(anchors: list[Anchor]) -> list[Anchor]:
    pool = [anchor for anchor in anchors if not is_behind(anchor.node)] or anchors
    top = min(Grade.DECORATED, max((anchor.grade for anchor in pool), default=Grade.NONE))
    best = [anchor for anchor in pool if anchor.grade >= top]
    led = {record.collection for node, _ in best if leads_record(node) and (record := record_of(node))}
    # A name in a later column of the same table is that row's manager or author.
    return [
        anchor
        for anchor in best
        if leads_record(anchor.node)
        or not (
            (record := record_of(anchor.node)) and (record.collection in led or _refers_to_rows(anchor.node, record))
        )
    ]
