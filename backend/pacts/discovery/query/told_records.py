"""A record that a step tells of in its own words: "the Oak Mill order going to Leeds", "Bo's note about fines".

Each name and each telling word must be in the record. Only the noun that says what sort of thing it is need not be.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from pacts.discovery.query.anchors import ENDS
from pacts.discovery.query.grading import NARROWING
from pacts.discovery.query.qualifiers import is_a_state
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.discovery.query.sorts import is_of_another_sort
from pacts.domain.element import Fit, Grade
from pacts.domain.matching import contains, equals
from pacts.page.collections import column_title, records_around
from pacts.page.layers import is_behind
from pacts.page.nodes import Node
from pacts.page.records import Record
from pacts.page.regions import is_chrome
from pacts.page.roles import is_clickable
from pacts.page.topics import is_about, page_topic
from pacts.page.words import singular, tidy, word_set, words_of

_LINKS = word_set("the a an of for by with on in at about regarding to from and that which is")
_PARTICIPLE = re.compile(r"\w{2,}(?:ing|ed)|taught|sent|made|written|due|bound")
# These pick a record by something else than its own words, or say that it is no record.
_OTHERWISE = word_set(
    "new not no non other except without or next previous before after above below under over than first second third last "
    "list table menu dialog section panel form tab column page bar button link field box checkbox switch toggle dropdown icon"
)
_ABOUT = ("about", "regarding")
_PARTS = re.compile(r" [-·•|→] |, (?=\d|(?:to|yester|mon|tues|wednes|thurs|fri|satur|sun)day|last )", re.I)
_TOKEN = re.compile(r"\"[^\"]+\"|\S+")
_POSSESSIVE = re.compile(r"['’]s$")


@dataclass(frozen=True, slots=True)
class Term:
    words: str
    is_a_name: bool
    after: str = ""  # the preposition before it
    owns: bool = False


def _terms(text: str) -> list[Term]:
    """With an empty term for each link, so that one can tell where a group of words ends."""
    terms: list[Term] = []
    tokens, link = _TOKEN.findall(text), ""
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        leads_on = following in _LINKS or following[:1].isdigit()
        if token in _LINKS or (leads_on and terms and _PARTICIPLE.fullmatch(token)):
            link = link if token in ("the", "a", "an") or link == "ending" else token
            terms.append(Term("", False))
            continue
        words = _POSSESSIVE.sub("", token).strip('"')
        term = Term(
            words, token[0] == '"' or not (words.isalpha() and words.islower()), link, token.endswith(("'s", "’s"))
        )
        last = terms[-1] if terms else Term("", False)
        # A title may have a capital only on its first word. The noun comes after it.
        goes_on = term.is_a_name or (
            following.isalpha()
            and following.islower()
            and following not in _LINKS
            and not _PARTICIPLE.fullmatch(following)
        )
        if goes_on and last.is_a_name and token[0] != '"' and not last.owns:
            term = replace(term, words=f"{terms.pop().words} {words}", is_a_name=True)
        terms.append(term)
    return terms


def _noun_among(terms: list[Term]) -> Term | None:
    """The last plain word of the first group."""
    group = terms[: next((at for at, term in enumerate(terms) if not term.words), len(terms))]
    plain = [term for term in group if not term.is_a_name]
    return plain[-1] if plain and not is_a_state(plain[-1].words) else None


def _goes_that_way(text: Node, term: Term, record: Record) -> bool:
    """For a name after "to" or "from", the page must say which end it is. A record's own name is its only party."""
    title = set(words_of(column_title(text)))
    before, arrow, after = record.text.partition("→")
    if arrow:
        return contains(after if term.after == "to" else before, term.words)
    if "@" in term.words and record.text.count("@") == 1 and title in ({"email"}, {"email", "address"}):
        return True
    return not title.isdisjoint(ENDS[term.after]) or (
        text is record.title and not title and tidy(text.text) == term.words
    )


def _names(text: Node, term: Term, record: Record) -> bool:
    """It is all of a line, or of one part of it. In a longer line it must follow the step's own preposition."""
    said = tidy(text.text)
    first, *others = said.split()
    if term.owns and text is record.title and 0 < len(others) < 3 and said.istitle() and first == term.words:
        return True  # a first name
    if term.words.isdecimal():  # any other figure may be a price or a quantity
        return term.after == "ending" and said.endswith(f" {term.words}")
    is_led_to = term.after and re.search(rf"\b{term.after} {re.escape(term.words)}(?![\w-]| [A-Z0-9])", said)
    is_its_topic = term.after in _ABOUT and contains(said, term.words, affirmed=True)
    is_whole = any(equals(part, term.words) for part in _PARTS.split(said))
    return bool(is_led_to or is_its_topic) or (
        is_whole and (term.after not in ENDS or _goes_that_way(text, term, record))
    )


def _bears(text: Node, term: Term, record: Record) -> bool:
    if term.is_a_name:
        return _names(text, term, record)
    forms = (term.words, singular(term.words), f"{term.words}s")
    if term.after in _ABOUT:
        return any(contains(text.text, form, affirmed=True) for form in forms)
    # A cell or a badge says so. "Shared garden" is not the garden.
    return not text.inside("button") and any(equals(text.text, form) for form in forms)


def _fits(record: Record, terms: list[Term]) -> bool:
    """The title of a card speaks for the rows on it."""
    own = [any(_bears(text, term, record) for text in record.texts) for term in terms]
    outer = [each for each in records_around(record.collection.holder) if each.title] if any(own) else []
    return any(own) and all(
        is_its_own or any(each.title and _bears(each.title, term, each) for each in outer)
        for term, is_its_own in zip(terms, own, strict=True)
    )


def _as_place(record: Record, noun: Term | None) -> Match:
    """In "Monday dinner", the noun is the title of a column."""
    cells = [cell for cell in record.cells if noun and equals(column_title(cell), noun.words)]
    is_one_cell = len(cells) == 1 and not (record.title and cells[0].holds(record.title))
    is_one_cell = is_one_cell and any(
        each is not cells[0] and is_clickable(each) for each in cells[0].subtree if each.tag
    )
    return replace(area(cells if is_one_cell else record.roots, Grade.LOOSE, Fit.USABLE), record=record)


def told_records(search: Search, words: str, place: Place) -> list[Match]:
    terms = _terms(re.sub(r"^(?:[Tt]he )?(?:row (?:for|of) )?(?:the )?", "", words))
    noun = _noun_among(terms)
    topic = page_topic(search.page.document.tree[0])  # on the Leave requests page, each is a leave request
    of_all = [
        term
        for term, following in pairwise(terms)
        if following is noun and not (term.is_a_name or is_a_state(term.words)) and term.words in topic
    ]
    telling = [term for term in terms if term.words and term is not noun and term not in of_all]
    is_a_bare_name = len(telling) == 1 and not (telling[0].owns or telling[0].after)
    is_a_bare_name = is_a_bare_name and (not noun or noun.words in ("row", "card"))
    if not telling or is_a_bare_name or any(term.words in _OTHERWISE | NARROWING for term in terms):
        return []
    lists = (each for each in search.page.collections if len(each.records) > 1 and not is_chrome(each.holder))
    records = (record for each in lists for record in each.records if place.holds(record.node))
    usable = (each for each in records if each.role or each.collection.header or any(map(is_clickable, each.elements)))
    fitting = [each for each in usable if not is_behind(each.node) and _fits(each, telling)]
    fitting = [each for each in fitting if not (noun and is_of_another_sort(each.texts[-1], noun.words))]
    if noun and any(term.owns for term in telling) and not any(term.after in _ABOUT for term in telling):
        fitting = [each for each in fitting if is_about(each.node, [noun.words])]  # Bo's comment is not Bo
    if not any(term.is_a_name for term in telling):  # in "email alerts", the Email section is no alert
        fitting = [each for each in fitting if each.role or each.collection.header]
    inner = [each for each in fitting if not any(other is not each and each.holds(other.node) for other in fitting)]
    led = [each for each in inner if each.title and any(_bears(each.title, term, each) for term in telling)]
    return [_as_place(record, noun) for record in led or inner]
