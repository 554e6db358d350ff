"""The collections that a noun names: results, products, cards."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from pacts.discovery.meaning import are_one_thing
from pacts.discovery.query.search import Place, Search
from pacts.domain.element import Control
from pacts.page.controls import title_above
from pacts.page.layers import is_behind, layer_of
from pacts.page.looks import are_alike, is_framed, is_rich
from pacts.page.names import accessible_name
from pacts.page.nodes import (
    Node,
    below_page_level,
    elements_in,
    is_page_level,
    outermost,
    siblings_of,
    texts_in,
    wrappings,
)
from pacts.page.records import Collection, Record, column_name
from pacts.page.regions import is_chrome, is_side_column
from pacts.page.roles import (
    control_of,
    has_hook,
    hook_words,
    hooks_of,
    is_clickable,
    is_control,
    is_heading,
    is_picture,
)
from pacts.page.snapshot import Fact
from pacts.page.text import text_of
from pacts.page.topics import is_a_sideline, is_about, names_one, page_topic
from pacts.page.words import CURRENCY, identifier_words, singular, word_set, words_of

GENERIC = word_set("item entry element one record line row option choice")
OF_ANYTHING = word_set("search result data item main")
SAMPLE = 12
FARTHEST_TITLE = 200  # pixels
TALLEST_BAR = 70
CLOSE_SCORES = 1.25
_ITEM_WORDS = word_set("item card row entry tile renderer cell box preview")
# An application may list these, and markup calls its own parts so whatever they hold.
OF_ANY_MARKUP = word_set("table list form label group container column section block")
_OF_A_FORM = word_set("option choice filter size colour color star rating answer")
_MAKING = word_set("add new create import export invite upload")
_BAR_HOOKS = word_set("toolbar tabs actions buttons pagination pager breadcrumb breadcrumbs")
_KIN = {
    "result": "hit match search",
    "product": "item goods sku",
    "post": "thread story topic feed",
    "article": "story post news",
    "video": "clip watch movie",
    "card": "tile",
    "suggestion": "autocomplete typeahead hint option",
    "email": "message mail inbox",
    "task": "todo",
}
_TOTAL = re.compile(rf"(sub)?total\W*[{CURRENCY}]?[\d.,]+ ?[{CURRENCY}]?", re.I)
_EMPTY_NOTE = re.compile(r"^(no |nothing |there (are|is) no )|\bis empty\b", re.I)


def _is_rich(record: Record) -> bool:
    return len(record.roots) > 1 or is_rich(record.roots[0])


def _is_none_of_them(record: Record) -> bool:
    """A list may have an advert in it, and end in its total or in the button that adds to it."""
    first = words_of(record.texts[0].text) if record.texts else ()
    if first in (("ad",), ("advert",), ("advertisement",)):
        return True
    if record is not record.collection.records[-1] or len(record.collection.records) == 1:
        return False
    adds = bool(record.texts) and record.text.startswith("+") and all(text.closest(is_control) for text in record.texts)
    return adds or bool(_TOTAL.fullmatch(record.text))


def _is_video(record: Record) -> bool:
    leads_to_one = any(each.tag == "video" or re.search("watch|video", each.get("href")) for each in record.elements)
    return leads_to_one or bool(re.search(r"\b\d+:\d\d\b|\bviews\b", record.text))


_LOOKS: dict[str, Callable[[Record], object]] = {
    "product": lambda record: _is_rich(record) and re.search(rf"[{CURRENCY}]\s?\d|\d\s?[{CURRENCY}]", record.text),
    "video": _is_video,
    "card": lambda record: _is_rich(record) and is_framed(record.roots[0]),
    "file": lambda record: record.title and re.search(r"\w\.[a-z][a-z0-9]{0,4}$", record.text.partition("\n")[0]),
    "article": lambda record: record.role == "article",
    "post": lambda record: record.role == "article",
    "comment": lambda record: record.role == "article",
    "suggestion": lambda record: record.role == "option",
    "option": lambda record: record.role == "option",
}


def _title_before(branch: Node, collection: Collection) -> str:
    own = {record.roots[0] for record in collection.rows} | {
        at for cell in collection.header[:1] for at in cell.lineage
    }
    before = [each for each in reversed(siblings_of(branch)[0]) if each not in own and texts_in(each)][:3]
    lines = []
    for node in (node for node in before if not is_chrome(node.element) and len(text_of(node)) < 100):
        has_heading = any(map(is_heading, elements_in(node)))
        if has_heading or not any(map(is_control, elements_in(node))):
            lines.append(text_of(node))
        if has_heading:
            break
    return "\n".join(lines)


def title_over(collection: Collection) -> str:
    """The heading or short line that introduces it."""
    first = collection.rows[0].roots[0] if collection.rows else collection.holder
    for branch in below_page_level(first):
        if branch is not first and (stated := accessible_name(branch)):
            return stated
        if (branch is first or collection.box.top - branch.box.top < FARTHEST_TITLE) and (
            said := _title_before(branch, collection)
        ):
            return said
    return ""


def says_none(search: Search, nouns: Iterable[str]) -> bool:
    things = "|".join(map(re.escape, (*nouns, "result", "match")))
    pattern = (
        rf"\b(no|0|zero) (\w+ )?({things})|nothing (found|match)|found nothing|came up empty|not find any|did not match"
    )
    return bool(re.search(pattern, text_of(search.page.root), re.I))


@dataclass(eq=False)
class Weighed:
    """How strongly the page says that a collection holds the things that the nouns name."""

    collection: Collection
    records: list[Record]  # those in the place
    nouns: frozenset[str]

    def _most(self, test: Callable[[Record], object], share: float = 0.5) -> bool:
        sample = self.records[:SAMPLE]
        return sum(bool(test(record)) for record in sample) > share * len(sample)

    def _is_among(self, words: Iterable[str]) -> bool:
        return any(singular(word) in self.nouns for word in words)

    @cached_property
    def title(self) -> str:
        return title_over(self.collection)

    @cached_property
    def _holders(self) -> list[Node]:
        """What lies around it and holds little else."""
        own = sum(len(row.texts) for row in self.collection.rows) + len(self.collection.header)
        return list(takewhile(lambda at: len(texts_in(at)) <= own + SAMPLE, below_page_level(self.collection.holder)))

    def _is_called(self, record: Record) -> bool:
        for hook in (hook for at in wrappings(record.roots[0]) if not is_picture(at) for hook in hooks_of(at)):
            words = identifier_words(hook)
            telling = [
                word
                for word in words
                if word in self.nouns or not (word in (*_ITEM_WORDS, "link") or word[-1].isdigit())
            ]
            if self._is_among(telling[-1:] or words[:1]):
                return True
        return False

    def _is_a_command(self, record: Record) -> bool:
        """ "Add user" is no user."""
        words = words_of(record.text)
        return len(words) == 2 and words[0] in _MAKING and self._is_among(words[1:])

    @property
    def _is_a_bar_of_fields(self) -> bool:
        """The filters over a list stand under its title too."""
        first = self.records[0]
        is_one_line = first.box.height < TALLEST_BAR and all(
            first.box.is_level_with(each.box) for each in self.records[:SAMPLE]
        )
        return (
            is_one_line and len(self.records) > 1 and self._most(lambda each: any(map(control_of, each.elements)), 0.9)
        )

    def _leads_to_one(self, record: Record) -> bool:
        """Its link goes to an address such as /studies/6."""
        links = (each.get("href").partition("?")[0].rstrip("/") for each in record.elements if each.tag == "a")
        return any(self._is_among(link.split("/")[-2:-1]) for link in links)

    @property
    def first_title(self) -> str:
        return next(filter(None, map(column_name, self.collection.header)), "")

    @property
    def is_named_by_column(self) -> bool:
        return self._is_among(word for cell in self.collection.header[:2] for word in words_of(text_of(cell)))

    @property
    def is_titled_so(self) -> bool:
        is_denied = re.search(r"\b(no|0) \w", self.title, re.I)
        return self._is_among(words_of(self.title)) and not (is_denied or self._is_part_of_one)

    @property
    def _is_part_of_one(self) -> bool:
        return any(names_one(self.title, noun) for noun in self.nouns)

    @property
    def is_titled_otherwise(self) -> bool:
        """Its title is one plural, such as Invoices, that no one would take for these things."""
        words = words_of(self.title.rpartition("\n")[2])
        said = singular(words[0]) if len(words) == 1 and singular(words[0]) != words[0] else ""
        return bool(said) and said not in OF_ANYTHING and not any(are_one_thing(said, noun) for noun in self.nouns)

    @cached_property
    def by_hook(self) -> bool:
        return self._most(self._is_called)

    @cached_property
    def naming(self) -> int:
        """How much on the page calls them so."""
        kin = self.nouns.union(*(_KIN.get(noun, "").split() for noun in self.nouns))
        by_look = any(self._most(_LOOKS[noun], 0.3 if noun == "file" else 0.5) for noun in self.nouns & _LOOKS.keys())
        by_holder = any(singular(word) in kin - OF_ANY_MARKUP for at in self._holders for word in hook_words(at))
        by_text = self._most(lambda record: self._is_among(words_of(record.text)[:1]), 0.7)
        by_address = self._most(self._leads_to_one)
        own = 3 * self.by_hook + 2 * (
            by_look + self.is_titled_so + by_holder + (by_text or self.is_named_by_column or by_address)
        )
        return own or int(self._is_what_the_page_is_about() and not self._is_part_of_one)

    def _is_what_the_page_is_about(self) -> bool:
        """On the Users page, or under the Users tab, a table with no heading of its own holds users."""
        holder = self.collection.holder
        heading = next(filter(None, map(title_above, below_page_level(holder))), None)
        is_unheaded = not heading or heading.tag == "h1" or self._is_among(words_of(text_of(heading)))
        is_data = (self.collection.header or self._most(_is_rich)) and not holder.closest(is_side_column)
        is_said = self.nouns.isdisjoint(OF_ANY_MARKUP) or self.nouns <= page_topic(holder.document.tree[0])
        return bool(is_data) and is_unheaded and is_said and is_about(holder, self.nouns)

    def bears_out(self, words: Sequence[str]) -> bool:
        """Each of them: a table of users is not thereby "the archived users"."""
        singly = (Weighed(self.collection, self.records, frozenset([singular(word)])) for word in words)
        return bool(self.naming) and all(
            each.naming or each.nouns <= OF_ANYTHING or is_about(self.collection.holder, each.nouns) for each in singly
        )

    def score(self, search: Search, is_scoped: bool) -> float:
        first, is_generic = self.records[0], self.nouns <= GENERIC
        is_listed = bool(first.role and first.role != "tab") or len(first.roots) > 1 or self.collection.has_columns
        rich = self._most(_is_rich)
        opens = self._most(lambda record: is_clickable(record.node) or any(map(is_control, record.elements)))
        is_set_off = first.node.has(Fact.BLOCK) or is_picture(first.node)
        if self._is_a_bar_of_fields and not self.by_hook and self.nouns.isdisjoint(_OF_A_FORM):
            return 0
        if self._most(self._is_a_command) or (len(self.records) == 1 and _EMPTY_NOTE.search(first.text)):
            return 0
        if not (is_listed or self.by_hook or rich or (opens and is_set_off)) or self._is_furniture(
            is_scoped, is_generic
        ):
            return 0
        is_fresh = first.node.document.acted and any(at.has(Fact.ADDED) for at in (first.roots[0], *self._holders))
        is_sideline = is_a_sideline(self.title)
        has_fields = self._most(
            lambda record: any(control_of(each) not in (Control.NONE, Control.CHECKBOX) for each in record.elements)
        )
        if has_fields and len(self.collection.header) == len(self.records) == 1:  # a titled form
            return 0
        is_plainly_a_list = (is_listed or not has_fields) and (is_generic or is_scoped or is_fresh or (rich and opens))
        is_plainly_a_list |= self.nouns == {"result"} and bool(self.collection.header) and not has_fields
        if not self.naming and (not is_plainly_a_list or says_none(search, self.nouns)):
            return 0
        if is_sideline and not is_scoped and ("result" in self.nouns or says_none(search, self.nouns)):
            return 0
        looks = 1.5 * rich + 1.5 * is_listed + opens + is_fresh + 0.5 * min(len(self.records), 3)
        return 3 + self.naming + looks - 3 * is_sideline - 4 * is_behind(first.node)

    def _is_furniture(self, is_scoped: bool, is_generic: bool) -> bool:
        """The site's menus and bars, and what stands in a column at its side."""
        node = self.records[0].node
        if not is_scoped and is_chrome(node) and is_generic:
            return True
        if self.by_hook:
            return False
        if not is_scoped and (
            is_chrome(node) or (not layer_of(node) and not self.naming and node.closest(is_side_column))
        ):
            return True
        return not is_generic and any(has_hook(at, _BAR_HOOKS) and at.box.height < 100 for at in self._holders)

    def lies_in(self, other: Weighed) -> bool:
        return other is not self and any(record.holds(self.records[0].node) for record in other.records)


def _lone_records(place: Place, nouns: frozenset[str], taken: set[Node]) -> list[Collection]:
    """One result has no fellows to be like, so only the markup can say what it is."""
    found = []
    for node in place.elements:
        words = (
            hook_words(node) if node.shown and node.attributes and node not in taken and not is_page_level(node) else ()
        )
        is_item = bool(words) and has_hook(node, _ITEM_WORDS) and hook_words(node.parent or node)[-1:] == ("list",)
        if (is_item or nouns.intersection(words)) and not any(
            word not in nouns and singular(word) in nouns for word in words
        ):
            lone = Collection(node.parent or node, [Record((node,))])
            said = set(map(singular, words_of(text_of(node))))
            is_a_title = bool(said) and said <= nouns
            if texts_in(node) and not is_a_title and (is_item or Weighed(lone, lone.records, nouns).by_hook):
                found.append(lone)
    return found


def _strays(search: Search, place: Place, taken: set[Node]) -> list[Collection]:
    """The only card of a column is known by those in the other columns."""
    firsts = (each.records[0].roots[0] for each in search.page.collections if len(each.records) > 1)
    cards = [] if place.is_whole else [card for card in firsts if is_framed(card) and is_rich(card)]
    boxes = (node for node in place.elements if cards and node.shown and node.has(Fact.BOXED) and node not in taken)
    alike = (box for box in boxes if any(box.box.width == card.box.width and are_alike(card, box) for card in cards))
    return [Collection(node.parent or node, [Record((node,))]) for node in outermost(alike)]


def collections_named(search: Search, words: Sequence[str], place: Place) -> list[Weighed]:
    """Those that the nouns could mean: one, or several where the page does not settle it. Tables of one make are all meant."""
    nouns = frozenset(map(singular, words))
    taken = {at for each in search.page.collections for row in each.rows for at in wrappings(row.roots[0])}
    lone = _lone_records(place, nouns - OF_ANY_MARKUP, taken) or _strays(search, place, taken)
    weighed = [
        Weighed(collection, records, nouns)
        for collection in (*search.page.collections, *lone)
        if (
            records := [
                record for record in collection.records if place.holds(record.node) and not _is_none_of_them(record)
            ]
        )
        and not any(place.roots in (list(record.roots), [record.node]) for record in records)
    ]
    scored = [(each, score) for each in weighed if (score := each.score(search, not place.is_whole)) > 0]

    def is_part(inner: Weighed, score: float) -> bool:
        """The parts of one result are not results; but sections that each hold a list are not results either."""
        outers = (
            its
            for outer, its in scored
            if (len(outer.records) > 1 or (its > score + CLOSE_SCORES and outer.naming > inner.naming))
            and inner.lies_in(outer)
        )
        return any(len(inner.records) == 1 or its + 1.5 >= score for its in outers)

    whole = [(each, score) for each, score in scored if not is_part(each, score)]
    kept = [(outer, score) for outer, score in whole if not any(inner.lies_in(outer) for inner, _ in whole)]
    top = max((score for _, score in kept), default=0)
    best = [each for each, score in kept if score > top - CLOSE_SCORES]
    if any(each.collection.header for each in best):  # the page's topic speaks for its table, and not for its forms
        best = [each for each in best if each.collection.header or each.naming != 1]
    leads = {each.first_title for each in best if each.first_title and each.is_named_by_column}
    return [each for each, _ in kept if each in best or each.first_title in leads]
