"""A claim with more said of its record: 'the first row is "Atlas", with a fee of 4'. It holds if both do."""

from __future__ import annotations

import re
from collections.abc import Callable

from pacts.domain.checks import Check
from pacts.language.checks.predicates import Predicate
from pacts.language.checks.statements import Statement, statements
from pacts.language.checks.subjects import Sort, subject_of
from pacts.language.quotes import ATOM
from pacts.language.refusals import NotUnderstoodError

_CLAIM_AND_MORE = re.compile(r"(?P<claim>.+?),?(?<! along) with (?P<more>(?!no |any |.*: ).*[^a-z -].*)")
_ENDS_IN_A_RECORD = re.compile(
    rf"(?:an?|the) (?:row|entry|line|card) (?:for |called |named )?({ATOM})(?: in the [\w ]+)?$"
)
_IN_A_STATE = re.compile(r"(.+) (selected|checked|ticked|disabled|enabled)")


def with_more(text: str, read: Callable[[str], list[Check]]) -> list[Check]:
    """Nothing where either half is not understood, or is denied: "not shown with a fee" denies only one of them."""
    found = _CLAIM_AND_MORE.fullmatch(text)
    if not found or not (said := statements(found["claim"], False)) or said[0].negated:
        return []
    try:
        checks = read(found["claim"])
        more = _said_of(found["claim"], said[0], found["more"])
        checks += read(more) if more else []
    except NotUnderstoodError:
        return []  # the refusal of the whole says more
    return checks if more and not any(check.is_absence for check in checks) else []


def _said_of(claim: str, said: Statement, more: str) -> str:
    subject = said.subject
    if state := _IN_A_STATE.fullmatch(more):
        return f"{state[1]} is {state[2]}"
    if record := _ENDS_IN_A_RECORD.search(claim):
        return f"the row for {record[1]} has {more}"
    # In "the table has a row with ...", the rest is said of the row.
    if said.predicate in (Predicate.HAS, Predicate.SEES, Predicate.GIVES) or said.verb.startswith("exist"):
        return ""
    if text := re.fullmatch(rf"the text ({ATOM})", more):
        return f"the page shows {text[1]}" if re.fullmatch(r"[Tt]he [a-z]+", subject) else f"{subject} shows {text[1]}"
    return f"{subject} has {more}" if subject_of(subject, False).sort is Sort.THING else ""
