"""What tells a person that the page is not ready, or that its contents have gone: loading marks, and a bare shell."""

from __future__ import annotations

import re

from pacts.domain.timeline import LoadingMark
from pacts.page.collections import collections_in, row_of
from pacts.page.layers import is_new
from pacts.page.nodes import Node, below_page_level, elements_in, is_page_level, once, outermost, texts_in
from pacts.page.regions import is_chrome
from pacts.page.roles import has_hook, is_picture, role_of
from pacts.page.snapshot import Fact
from pacts.page.text import is_short, line_of, text_of
from pacts.page.words import letters_of, one_line, tidy, word_set

FEW_WORDS = 40  # a page with no more is little but its heading and its buttons
LONGEST_MARK = 60
LONGEST_NOTE = 200
THINNEST = 3  # pixels; a line that came with the page may be an ornament
_AWAITED = re.compile(
    r"(loading|fetching|please wait|one moment|just a (moment|second|sec))\W*"
    r"|(loading|fetching|searching|refreshing|retrieving|please wait)\b(?! more).*\.\.\.|(loading|please wait), .*",
    re.I,
)
_UNDER_WAY = re.compile(r"\w{2,}ing\b(\W+\w+){0,3} ?\.\.\.", re.I)
_SPINNERS = word_set("spinner loader loading skeleton shimmer throbber")
_SHELL = word_set("nav navbar navigation topbar appbar masthead sidebar sidenav footer")


def says_wait(text: str) -> bool:
    return bool(_AWAITED.fullmatch(tidy(text)))


def says_progress(text: str) -> bool:
    """It tells of work that has begun, and nothing of how that ended."""
    return says_wait(text) or bool(_UNDER_WAY.fullmatch(tidy(text)))


@once
def _is_shell(node: Node) -> bool:
    is_called_so = not is_page_level(node) and has_hook(node, _SHELL)
    is_bar = node.box.area < node.document.window.area / 3
    return is_chrome(node) or (is_called_so and is_bar) or bool(node.parent and _is_shell(node.parent))


@once
def contents_of(root: Node) -> list[Node]:
    """The texts that are this page's own, and not those that surround every page of the site."""
    return [text for text in texts_in(root) if letters_of(text.text) and not _is_shell(text.element)]


def is_sparse(root: Node) -> bool:
    return sum(len(text.text.split()) for text in contents_of(root)) <= FEW_WORDS


def is_bare_shell(root: Node) -> bool:
    """Nothing is left but the bars and links around the contents."""

    def is_standing_link(text: Node) -> bool:
        is_contents = text.closest(lambda at: role_of(at) == "main" or at.has(Fact.ADDED))
        return not is_contents and bool(text.closest(lambda at: role_of(at) == "link"))

    if not all(map(is_standing_link, contents_of(root))):
        return False
    drawn = (node for node in elements_in(root) if node.shown and (is_picture(node) or node.tag == "input"))
    return all(map(_is_shell, drawn))


def cleared_in(root: Node, least: int) -> list[Node]:
    """The elements out of which the last action took at least so many parts."""
    document = root.document
    found = (document.by_id.get(id_) for id_, parts in document.facts.get("cleared", ()) if parts >= least)
    return [node for node in found if node and node.has(Fact.RENDERED) and not _is_shell(node)]


def _is_brought(node: Node) -> bool:
    return is_new(node) or is_new(node.element)


def _is_worded_mark(text: Node) -> bool:
    if len(text.text) > LONGEST_MARK or not says_progress(text.text) or text.inside("a", "option"):
        return False
    if says_wait(text.text):  # in one cell of a row, the word is that record's status
        return "..." in tidy(text.text) or not ((row := row_of(text)) and len(row.texts) > 1)
    return _is_brought(text)


def _is_endless(node: Node) -> bool:
    return node.id in node.document.facts.get("endless", ())


def _is_drawn_mark(node: Node) -> bool:
    if node.says("aria-busy") == "true":
        return True
    if node.tag == "progress" or node.get("role") == "progressbar":
        return "aria-valuenow" not in node.attributes and "value" not in node.attributes
    if not node.box.area or not is_short(node, LONGEST_MARK) or texts_in(node):
        return False
    is_drawn = node.has(Fact.BOXED) or is_picture(node) or _is_endless(node)
    return (is_drawn and has_hook(node, _SPINNERS)) or (_is_endless(node) and _is_brought(node))


def has_records(root: Node) -> bool:
    lists = (each for each in collections_in(root) if not _is_shell(each.holder))
    return any(
        sum(len(record.texts) > 1 or bool(record.role and record.texts) for record in each.records) > 1
        for each in lists
    )


def _stands_in(mark: Node) -> bool:
    """Whether contents are yet to come in its place. A small part of a full page may load for ever."""
    root = mark.document.root
    if _is_shell(mark.element) or (mark.tag and mark.box.height <= THINNEST and not _is_brought(mark)):
        return False
    if any(place.holds(mark) and len(text_of(place)) <= LONGEST_MARK for place in cleared_in(root, 1)):
        return True
    if (not mark.tag and not says_wait(mark.text)) or (mark.document.acted and not _is_brought(mark)):
        return False
    return mark.says("aria-busy") == "true" or (is_sparse(root) and not has_records(root))


def _note_at(mark: Node) -> str:
    around = [at for at in below_page_level(mark) if is_short(at, LONGEST_NOTE) and texts_in(at)]
    return text_of(around[0]) if around else mark.text


def loading_marks(root: Node, only_brought: bool) -> list[LoadingMark]:
    """Words such as "Loading", spinners, skeletons, and parts that say they are busy."""
    shown = (node for node in root.subtree if node.shown and (not only_brought or _is_brought(node)))
    marks = outermost(node for node in shown if (_is_drawn_mark(node) if node.tag else _is_worded_mark(node)))
    return [
        LoadingMark(
            mark.key,
            "a loading mark" if mark.tag else f'"{one_line(text_of(line_of(mark)))}"',
            _note_at(mark),
            _stands_in(mark),
        )
        for mark in marks
    ]
