"""Checks on the columns and rows of a table, on the page or in a downloaded file."""

from __future__ import annotations

import re
from contextlib import suppress

from pacts.domain.checks import Check, DownloadRow
from pacts.domain.record_checks import Row, TableIs
from pacts.domain.target import Target
from pacts.language.checks.parts import Parts, fit, number_in
from pacts.language.checks.predicates import Sense
from pacts.language.checks.records import things_in
from pacts.language.checks.statements import Split, spelt_out, splits
from pacts.language.checks.subjects import kind_of
from pacts.language.checks.values import Values
from pacts.language.checks.wording import Wording
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.refusals import NoFitError, NotUnderstoodError
from pacts.language.splitting import without_connective

FILE = r"the (?:download|(?:downloaded|exported) (?:(?i:csv|json|excel|xlsx) )?(?:file|(?i:csv|json)|workbook|spreadsheet))"
_IN_ORDER = r",? in (?:that|this|the same|the following) order"
_CELL = rf"{ATOM}|[^\sa-z][^\s,]*(?: [^\sa-z][^\s,]*)*"


def _rows_of(subject: str, parts: Parts) -> Target | None:
    """None for the downloaded file."""
    if re.fullmatch(FILE, subject):
        return None
    if (kind := kind_of(subject)) not in ("table", "list"):
        raise NoFitError
    return things_in("rows" if kind == "table" else "items", f"in {parts.wording.as_a_place(subject)}", parts)


def columns(said: Split, parts: Parts) -> list[Check]:
    pattern = rf"(exactly |only )?(?:the |these |an? )?(?:following )?(column(?:s|(?= \S+$))):? (.+?)({_IN_ORDER})?"
    found, is_of_the_file = fit(pattern, said.rest), re.fullmatch(FILE, said.subject)
    names = re.split(r",? (?:and|or) |, ", found[3])
    if said.sense is not Sense.SHOWS or (" or " in found[3]) != (said.negated and len(names) > 1):
        raise NoFitError
    if (found[2] == "column" and not is_of_the_file) or any(atoms_in(each) and not is_atom(each) for each in names):
        raise NoFitError
    is_exact, values = bool(found[1]) or said.is_only, tuple(map(parts.atoms.plain, names))
    if any(len(each.split()) > 4 for each in names) or (said.negated and (is_exact or found[4])):
        raise NoFitError
    rows = _rows_of(said.subject, parts)
    return [TableIs(rows, values, negated=said.negated, is_exact=is_exact, is_in_order=bool(found[4]))]


def downloaded_rows(said: Split, parts: Parts) -> list[Check]:
    fit(FILE, said.subject)
    found = fit(
        rf"(.+?) (?:data )?(?:rows?|records?)(?: (?:for|with) ({_CELL}))?(?: (?:whose|where(?: the)?) (.+))?", said.rest
    )
    bound, number = number_in(found[1])
    pairs = re.split(r",? and (?:whose )?|, (?:whose )?", found[3]) if found[3] else []
    cells = [fit(rf"(.+) is ({_CELL}|[a-z]+)", pair).groups() for pair in pairs]
    if said.sense is not Sense.SHOWS:
        raise NoFitError
    plain = parts.atoms.plain
    named = tuple((plain(column), "" if value in ("empty", "blank") else plain(value)) for column, value in cells)
    values = (plain(found[2]),) if found[2] else ()
    return [DownloadRow(values=values, negated=said.negated, cells=named, bound=bound, number=number)]


def expected_rows(line: str, table: tuple[Row, ...]) -> TableIs:
    """The line that a table stands under. What a table "is" or has "exactly", it has in that order, and has nothing else."""
    atoms = Atoms()
    text = re.sub(
        r"^(?i:verify|check|ensure|assert|confirm|make sure)(?: that)? ", "", without_connective(atoms.mask(line))
    )
    wording = Wording(atoms, text.partition(" ")[0])
    parts = Parts(wording, Values(wording), lambda _: [])
    pattern = rf"(exactly |only )?(?:as follows|(?:these|this|the following|the)(?: (?:rows?|data|records|entries|table))?)?(?:({_IN_ORDER})|(,? in any order))?"
    for said in splits(spelt_out(wording.lowered(text.rstrip(":.")))):
        found = re.fullmatch(pattern, said.rest) or re.fullmatch(pattern, f"{said.rest} ")
        if not found or said.sense not in (Sense.IS, Sense.EQUALS, Sense.SHOWS):
            continue
        is_exact = bool(found[1]) or said.is_only or said.sense is not Sense.SHOWS
        if said.negated and is_exact:
            break
        with suppress(NoFitError):
            is_in_order = bool(found[2]) or (is_exact and not found[3])
            rows = _rows_of(said.subject, parts)
            return TableIs(
                rows, table[0], negated=said.negated, rows=table[1:], is_exact=is_exact, is_in_order=is_in_order
            )
    raise NotUnderstoodError('the line above expected rows reads as "The Orders table has these rows:" does')
