"""What a snapshot must hold to answer a query, and whether a shortlist of a huge page did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacts.discovery.query.direct import MARKED
from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.kinds import RECORD_KINDS
from pacts.discovery.query.look import Finding
from pacts.discovery.query.search import Match
from pacts.domain.target import Reading, Want
from pacts.page.layers import is_behind
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.snapshot import Fact
from pacts.page.words import letters_of, words_of


def with_inner(reading: Reading) -> Iterator[Reading]:
    yield reading
    for scope in reading.scopes:
        for inner in scope.readings:
            yield from with_inner(inner)


def sought(names: Sequence[str], context: Sequence[str] = ()) -> list[dict[str, object]]:
    """As browser/js/shortlist.js takes it."""
    idle = {word for name in context for word in words_of(name)}
    return [
        {"name": name, "letters": letters_of(name), "needles": Phrase(name, idle - set(words_of(name))).needles}
        for name in dict.fromkeys(names)
    ]


def _needs_all(reading: Reading) -> bool:
    """What is counted, read as a whole or has no words may be in any row."""
    if any(each.ordinal or (each.name and not Phrase(each.name).needles) for each in with_inner(reading)):
        return True
    is_read = reading.want in (Want.VALUE, Want.AREA) and reading.kind in (
        None,
        "table",
        "list",
        "column",
        "section",
        "page",
    )
    is_named = any(each.name or each.selector for each in with_inner(reading))
    return (is_read and not reading.scopes) or not (is_named or reading.want is Want.FOCUSED)


def request_for(readings: Sequence[Reading], whole: bool = False) -> dict[str, object]:
    every = [each for reading in readings for each in with_inner(reading)]
    selectors = [each.selector for each in every if each.selector and not each.selector.startswith(MARKED)]
    is_whole = (
        whole or any(map(_needs_all, readings)) or any((each.selector or "").startswith(MARKED) for each in every)
    )
    return {
        "sought": None if is_whole else sought([each.name for each in every if each.name]),
        "selectors": list(dict.fromkeys(selectors)),
        "points": [each.point for each in readings if each.point],
    }


def _is_proved(page: Page, reading: Reading, matches: list[Match]) -> bool:
    cut, tied = page.listed("cut"), page.listed("tied")
    strong = [match for match in matches if match.is_strong]
    if len(strong) > 1 or cut.isdisjoint(each.name for each in with_inner(reading)):
        return True
    # A scope spares us the other rows only where it lies within one: each row that is sent is sent whole.
    is_in_row = bool(matches) and all(match.within and not _is_folded(match.within) for match in matches)
    scopes = (scope for scope in reading.scopes if is_in_row or scope.readings[-1].kind in RECORD_KINDS)
    namings = [[reading.name], *([each.name for each in scope.readings] for scope in scopes)]
    return any(any(names) and (tied if strong else cut).isdisjoint(names) for names in namings)


def _is_folded(node: Node) -> bool:
    return any(each.has(Fact.AFTER_FOLD) for each in node.subtree[1:])


def is_proved(page: Page, readings: Sequence[Reading], findings: Sequence[Finding]) -> bool:
    """A complete shortlist proves uniqueness and absence. A cut one proves neither, but may still show a tie."""
    for reading in readings:
        matches = [found.match for found in findings if found.reading is reading]
        if not _is_proved(page, reading, matches):
            return False
        if not reading.guess and any(match.is_strong and not is_behind(match.node) for match in matches):
            return True  # no later reading could outrank it
    return True
