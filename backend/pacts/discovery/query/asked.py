"""A name to look for in a place, with the elements that could bear it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from pacts.discovery.query.bearers import bearers
from pacts.discovery.query.fits import fit_of, lifted
from pacts.discovery.query.grading import (
    Phrase,
    grade_of,
)
from pacts.discovery.query.labelling import (
    Label,
    flavour_of,
)
from pacts.discovery.query.search import Match, Place, Search
from pacts.domain.target import Reading, Want
from pacts.page.nodes import Node
from pacts.page.words import words_of


@dataclass
class Asked:
    search: Search
    reading: Reading
    place: Place

    @cached_property
    def wanted(self) -> Phrase:
        scopes = (inner.name or "" for scope in self.reading.scopes for inner in scope.readings)
        return Phrase(self.reading.name or "", (word for name in scopes for word in words_of(name)))

    @cached_property
    def pool(self) -> list[Match]:
        """The bearers that suit the step."""
        return self.suited(bearers(self.search, self.wanted, self.reading, self.place))

    def suited(self, nodes: list[Node]) -> list[Match]:
        matches = (lifted(Match(node, fit=fit_of(node, self.reading)), self.reading) for node in nodes)
        return [match for match in matches if match.fit]

    def graded(self, labels: Callable[[Node], list[Label]]) -> Iterator[Match]:
        for match in self.pool:
            for source, text, best in labels(match.node):
                if text and (grade := grade_of(self.wanted, text, flavour_of(match.node))) and self._is_whole_in(text):
                    yield replace(match, source=source, grade=min(grade, best))

    def _is_whole_in(self, label: str) -> bool:
        """A field's label is known without its "Select" or "Enter". In the name of a thing to click, that word is its deed."""
        deed = self.wanted.words[:1] if self.reading.want is Want.CLICK and not self.reading.kind else ()
        return deed not in (("select",), ("choose",), ("pick",), ("enter",)) or deed[0] in words_of(label)
