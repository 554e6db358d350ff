"""What a query works with: the place to look in, and the matches that it gathers."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from weakref import WeakKeyDictionary

from pacts.discovery.query.grading import Phrase
from pacts.domain.element import Fit, Grade, Strategy
from pacts.domain.target import Reading
from pacts.page.fields import surface_of
from pacts.page.geometry import Box
from pacts.page.legibility import is_cut_off
from pacts.page.model import Page
from pacts.page.nodes import Node, elements_in, outermost
from pacts.page.records import Record


class Place:
    """Where a scope lets us look."""

    def __init__(self, roots: Iterable[Node]) -> None:
        self.roots = outermost(roots)
        self._starts = [root.index for root in self.roots]
        self.is_whole = self._starts[:1] == [0]

    def holds(self, node: Node) -> bool:
        at = bisect_right(self._starts, node.index)
        return at > 0 and self.roots[at - 1].holds(node)

    def within(self, roots: Iterable[Node]) -> Place:
        inner = Place(roots)
        return Place([*filter(self.holds, inner.roots), *filter(inner.holds, self.roots)])

    @cached_property
    def elements(self) -> list[Node]:
        return elements_in(self.roots[0]) if len(self.roots) == 1 else [e for r in self.roots for e in elements_in(r)]


@dataclass(frozen=True, slots=True)
class Pick:
    """What an ordinal took, and from among what."""

    item: Node
    counted: Sequence[Node]


@dataclass(frozen=True, slots=True)
class Match:
    node: Node
    grade: Grade = Grade.EXACT
    fit: Fit = Fit.ASKED
    source: str = "name"
    surface: Node | None = None  # the part of it that bears the words
    roots: Sequence[Node] = ()  # all of it, where it is an area
    anchor: Node | None = None  # the text that named the area
    record: Record | None = None
    value: str | None = None
    spot: tuple[int, int, int, int] | None = None
    suits: bool = True
    allows_inner: bool = False  # a press on a control within it counts
    tightness: int = 2  # how surely it belongs to its scope
    picks: tuple[Pick, ...] = ()
    within: Node | None = None  # what holds the place that it was found in

    @property
    def is_visible(self) -> bool:
        if self.roots:
            return any(each.shown for root in self.roots for each in (root, *root.children))
        return self.surface.shown if self.surface else bool(surface_of(self.node)) and not is_cut_off(self.node)

    @property
    def is_strong(self) -> bool:
        return self.grade >= Grade.PART and self.fit >= Fit.USABLE and self.is_visible

    @property
    def box(self) -> Box:
        return (self.surface or surface_of(self.node) or self.node).box


def area(roots: Sequence[Node], grade: Grade = Grade.EXACT, fit: Fit = Fit.ASKED, source: str = "text") -> Match:
    return Match(roots[0].element, grade, fit, source, roots=roots)


Collect = Callable[[Place], list[Match]]


@dataclass(slots=True)
class Search:
    """One reading's query. It keeps what explains a miss."""

    page: Page
    tiers: frozenset[Strategy]
    is_last_resort: bool = False  # no label has the step's words, so they may describe the thing
    tells_of_records: bool = False  # a scope that names no place may tell of a record
    trusts_drawings: bool = False  # nor do they describe one, so what a nameless icon draws may say what it does
    stops_at_first_place: bool = False  # a count is of one place, though nothing is in it
    counted: int | None = None  # how many things an ordinal had to choose from
    missing_scope: str | None = None
    set_aside: list[tuple[Match, str]] = field(default_factory=list)  # each with the evidence that it lacks
    _seeds: dict[tuple[str, ...], list[Node]] = field(default_factory=dict)

    @property
    def everywhere(self) -> Place:
        return Place([self.page.root])

    def seeds(self, wanted: Phrase, place: Place) -> list[Node]:
        """The texts that could be part of a label with these words."""
        key = (wanted.symbols, *wanted.needles)
        if key not in self._seeds:
            self._seeds[key] = (
                self.page.texts_with(wanted.needles)
                if wanted.needles
                else [node for node in self.page.nodes if not node.tag and wanted.may_be_in(node.text)]
            )
        return self._seeds[key] if place.is_whole else list(filter(place.holds, self._seeds[key]))


Question = Callable[[Search, Reading, Place], list[Match]]


def once_a_page(ask: Question) -> Question:
    """The readings of a step share their scopes and most of their words. Only for what leaves no note in the search."""
    answers: WeakKeyDictionary[Page, dict[object, list[Match]]] = WeakKeyDictionary()

    @wraps(ask)
    def remembered(search: Search, reading: Reading, place: Place) -> list[Match]:
        manner = search.tiers, search.is_last_resort, search.tells_of_records, search.trusts_drawings
        known, key = answers.setdefault(search.page, {}), (reading, *place.roots, *manner)
        if key not in known:
            known[key] = ask(search, reading, place)
        return list(known[key])

    return remembered
