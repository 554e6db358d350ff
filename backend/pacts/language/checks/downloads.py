"""Checks on downloaded files."""

from __future__ import annotations

import re

from pacts.domain.checks import Check, Downloaded, DownloadHolds
from pacts.language.checks.predicates import Predicate
from pacts.language.checks.statements import Statement
from pacts.language.checks.values import Values
from pacts.language.quotes import Atoms, is_atom
from pacts.language.refusals import NoFitError
from pacts.language.slots import value_of
from pacts.language.templates import Words, fits

_PATTERNS = {Predicate.EQUALS: "{}", Predicate.ENDS: "*{}", Predicate.STARTS: "{}*", Predicate.HAS: "*{}*"}


def of_the_download(said: Statement, values: Values, atoms: Atoms) -> Check:
    if said.predicate is Predicate.HAS and not said.subject.endswith("name"):
        return DownloadHolds(values=(values.literal(said.value),), negated=said.negated)
    if said.predicate is Predicate.DOWNLOADED:
        return Downloaded(negated=said.negated)
    if said.predicate not in _PATTERNS or re.fullmatch("[a-z ]+", said.value):
        raise NoFitError
    return Downloaded(values=(_PATTERNS[said.predicate].format(value_of(said.value, atoms)),), negated=said.negated)


def is_downloaded(phrase: str, negated: bool, atoms: Atoms) -> Downloaded:
    """Of "a file", "a PDF file" or a file by its name."""
    file = phrase.removeprefix("no ")
    negated ^= file != phrase
    if sort := re.fullmatch(r"an? (PDF|CSV|ZIP)", file):
        file = f"a {sort[1]} file"
    if fits("[a|the|any] file", file):
        return Downloaded(negated=negated)
    for fit in Words(file).fits(
        "[a|an|the] {word} file|a file ending (in|with) {word}|[a|an|the] [file] [named|called] {value}"
    ):
        words = fit.get("word") or fit["value"]
        name = atoms.plain(words)
        if "word" in fit and re.fullmatch(r"\.?[A-Za-z]{2,4}", name):
            return Downloaded(values=(f"*.{name.lower().lstrip('.')}",), negated=negated)
        if is_atom(words) or re.fullmatch(r"\S+\.\w+", name):
            return Downloaded(values=(name,), negated=negated)
    raise NoFitError
