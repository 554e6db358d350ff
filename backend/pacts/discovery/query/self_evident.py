"""Values that need no caption, since their form or their place says what they are: a price, a total, the current step."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.domain.element import Fit, Grade
from pacts.domain.target import SIGNED_IN
from pacts.page.collections import column_title, header_cells, record_of, records_around
from pacts.page.nodes import Node, outermost, texts_in
from pacts.page.regions import regions_of
from pacts.page.roles import control_of, has_hook, is_control, role_of
from pacts.page.statements import is_superseded
from pacts.page.states import checked_of
from pacts.page.text import line_of, looks_like_title, text_of
from pacts.page.wizards import numbered_steps_reached
from pacts.page.words import CURRENCY, has_words, word_set, words_of

_AMOUNT = re.compile(rf"[{CURRENCY}] ?\d[\d.,]*|\d[\d.,]* ?[{CURRENCY}]")
_FORMS = dict.fromkeys(("price", "cost", "line total"), _AMOUNT) | {
    "progress": re.compile(r"\d+ ?%"),
    "size": re.compile(r"\d[\d.,]* ?[kKMGT]i?B"),
}
_RATING = re.compile(r"(?:rated |rating:? )?(\d(?:\.\d)?) ?(?:(?:out of|of|/) ?5(?: stars)?|stars?)", re.I)
_DAY = re.compile(r"(?:[A-Z][a-z]+,? )?(?:\d\d? [A-Z][a-z]+|[A-Z][a-z]+ \d\d?,) \d{4}")
_ANY_DATE = re.compile(r"\b(?:19|20)\d\d\b|\b\d\d?/\d\d?\b|\b\d\d? [A-Z][a-z]{2}")
_FINISHED = word_set("checked done complete completed")
_STATED_USER = re.compile(r".*?(?<!were )(?<!was )(?:logged|signed) in as:? (.+)", re.I)
_GREETED_USER = re.compile(r"(?i:welcome back|welcome|hello|hi),? (\S+(?: [A-Z]\S*){0,2})")


def _by_its_form(form: re.Pattern[str], place: Place) -> Iterator[tuple[Node, str]]:
    """The only one of that form in a record, with no words that make something else of it."""
    texts = [text for root in place.roots for text in texts_in(root) if not is_superseded(text)]
    worded = [text for text in texts if any(map(str.isalnum, text.text))]
    found = [text for text in texts if form.search(text.text)]
    for text in found if len(found) == 1 else ():
        said = re.sub(r" (?:complete|done)$", "", text.text.strip())
        is_captioned = any(each.box.is_left_of(text.box) and has_words(each.text) for each in worded[1:])
        if form.fullmatch(said) and not (column_title(text) or text.inside("button") or is_captioned):
            yield text, said


def _date_as_a_title(place: Place) -> Iterator[tuple[Node, str]]:
    """A diary has its day as its heading. Where there is any other date, that heading may only be today's."""
    dates = [text for root in place.roots for text in texts_in(root) if _ANY_DATE.search(text.text)]
    if (
        len(dates) == 1
        and _DAY.fullmatch(dates[0].text.strip())
        and looks_like_title(dates[0])
        and not record_of(dates[0])
    ):
        yield dates[0], dates[0].text.strip()


def _signed_in(search: Search) -> Iterator[tuple[Node, str]]:
    """The page says who it is, greets them, or has the name in its top bar. A link there may say Admin for anyone."""
    lines = list(dict.fromkeys(map(line_of, texts_in(search.page.root))))
    for pattern in (_STATED_USER, _GREETED_USER):
        said = ((line, pattern.match(text_of(line))) for line in lines)
        if found := [(line, each[1]) for line, each in said if each and _ends_there(each)]:
            yield from found
            return
    for header in regions_of("header", search.page.elements, is_whole_page=True)[:1]:
        yield (
            header,
            "\n".join(text.text for text in texts_in(header) if not text.inside("a") or " " in text.text.strip()),
        )


def _ends_there(found: re.Match[str]) -> bool:
    return not re.match(r" [a-z]", found.string[found.end() :])


def _before_its_noun(plural: str, place: Place) -> Iterator[tuple[Node, str]]:
    """ "13 likes", on one record."""
    for text in (text for root in place.roots for text in texts_in(root)):
        written = text.text.strip() if text.text.strip()[:1].isdigit() else text_of(text.element)
        if said := re.fullmatch(rf"(\d[\d,]*) {re.escape(plural)}?", written, re.I):
            yield text, said[1]


def _stars(place: Place) -> Iterator[tuple[Node, str]]:
    """As many as their label says, or as are filled. Stars that all look alike may differ in colour."""
    labelled = ((node, node.get("aria-label") or node.get("title")) for node in place.elements if node.shown)
    stated = [
        (node, said[1]) for node, label in labelled if (said := _RATING.fullmatch(label)) and not is_control(node)
    ]
    drawn = ((text, text.text.strip()) for root in place.roots for text in texts_in(root))
    yield from stated or ((text, str(row.count("★"))) for text, row in drawn if re.fullmatch("★+☆+", row))


def _current(noun: str, place: Place) -> Iterator[tuple[Node, str]]:
    def is_one(node: Node) -> bool:
        is_called_so = any(has_hook(at, {noun, f"{noun}s"}) for at in (node, node.parent or node))
        return noun in (node.says("aria-current"), role_of(node)) or is_called_so

    marked = (node for node in place.elements if node.shown and node.attributes and checked_of(node))
    found = outermost(node for node in marked if is_one(node) and not (control_of(node) or has_hook(node, _FINISHED)))
    for node in found or (numbered_steps_reached(place.roots) if noun == "step" else ()):
        yield node, re.sub(r"^\d+[.)]?\s(?=\D)", "", text_of(node)) if noun == "step" else text_of(node)


def _in_the_row_of_sums(search: Search, place: Place) -> Iterator[tuple[Node, str]]:
    """Of a column, where the table ends in one."""
    for title, table in header_cells(search.page.root).items():
        sums = [row for row in table.sums if words_of(row.text)[:1] in (("total",), ("totals",), ("sum",))]
        if len(sums) == 1 and place.roots[:1] == [title]:
            cells = (cell for cell in sums[0].cells if title.box.shares_column(cell.box) and not is_control(cell))
            yield from ((cell, text_of(cell)) for cell in cells)


def self_evident(search: Search, wanted: Phrase, place: Place) -> list[Match]:
    if wanted.text == SIGNED_IN:
        found = _signed_in(search)
    elif wanted.said in _FORMS and not place.is_whole:
        found = _by_its_form(_FORMS[wanted.said], place)
    elif wanted.said == "date":
        found = _date_as_a_title(place)
    elif len(wanted.words) == 2 and wanted.words[0] in ("current", "active"):
        found = _current(wanted.words[1], place)
    elif wanted.said in ("stars", "star", "rating") and not place.is_whole:
        found = _stars(place)
    elif wanted.said == "total" and not place.is_whole:
        found = _in_the_row_of_sums(search, place)
    elif len(wanted.words) == 1 and wanted.said.endswith("s") and place.roots and any(records_around(place.roots[0])):
        found = _before_its_noun(wanted.said, place)
    else:
        return []
    return [replace(area([node], Grade.LOOSE, Fit.USABLE, "caption"), value=value) for node, value in found]
