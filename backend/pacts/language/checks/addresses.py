"""Checks on the address and the title."""

from __future__ import annotations

import re

from pacts.domain.checks import TitleIs, UrlIs
from pacts.language.checks.predicates import COMPARISONS, Predicate
from pacts.language.checks.statements import Statement
from pacts.language.checks.values import Values
from pacts.language.quotes import Atoms, atoms_in
from pacts.language.refusals import NoFitError, Reason, refusal


def is_the_url(said: Statement, atoms: Atoms) -> bool:
    """ "The address" may be a street's or a mailbox's. Its value tells."""
    value = atoms.plain(said.value)
    is_of_a_url = re.fullmatch(r"[^\s@]*[/=?#_:][^\s@]*|[a-z][\w.-]*", value) and not re.fullmatch(r"#?[\d/]+", value)
    is_a_word = value.isalpha() and not atoms_in(said.value)
    is_a_part = said.predicate is not Predicate.EQUALS or "/" in value
    is_compared = said.predicate in COMPARISONS and is_a_part and not is_a_word
    return said.subject in ("the address", "The address", "Address") and is_compared and bool(is_of_a_url)


def of_the_url(said: Statement, values: Values) -> UrlIs:
    if said.predicate not in COMPARISONS or said.place:
        raise NoFitError
    is_bare = not atoms_in(said.value)
    # "The URL has changed" and "the URL does not contain spaces" quote nothing of it.
    is_prose = said.value.isalpha() and (said.predicate is Predicate.EQUALS or said.negated or said.verb == "has")
    if is_bare and (" " in said.value or is_prose):
        raise NoFitError
    value = said.value if is_bare else values.literal(said.value)
    if re.search(r"\\.|^/?\^|\$/?$|\.\*", value):  # a regular expression
        raise refusal(Reason.DESCRIPTION, value)
    return UrlIs(values=(value,), negated=said.negated, comparison=COMPARISONS[said.predicate])


def of_the_title(said: Statement, values: Values) -> TitleIs:
    if said.predicate not in COMPARISONS or said.place:
        raise NoFitError
    return TitleIs(values=(values.literal(said.value),), negated=said.negated, comparison=COMPARISONS[said.predicate])
