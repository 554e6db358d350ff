"""Records that are told by one of their values: "the order placed on 2031-03-04", "the reader with id 3"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pacts.domain.target import Reading, Scope, Want
from pacts.language.accounting import name_fault
from pacts.language.ordinals import leading_ordinal
from pacts.language.quotes import ATOM, Atoms, atoms_in
from pacts.language.vocabulary import ATTRIBUTES, KINDS, RELATIONS

_NOUN = r"(?P<noun>[a-z]+(?: [a-z]+)?)"
_VALUE = rf"(?P<value>{ATOM}|[#$£€]?\d\S*|\S+[\d@]\S*|[A-Z]\S*(?: [A-Z0-9]\S*)*)"
_CAPTION = r"(?P<caption>[A-Za-z_][\w-]*(?: [a-z]+)?)"
_BY_SOMEONE = re.compile(
    rf"(?P<noun>comment|post|review|reply|note|article|book|invoice|request|ticket) (?:by|from) {_VALUE}"
)
_TOLD = (
    re.compile(
        rf"{_NOUN} (?:(?:that|which) (?:is|was) )?(?:(?:[a-z]{{2,}}ed|made|sent|paid|due|written|driven|led|held|taught) (?:by|(?:on|at)(?= (?:\d|{ATOM}|[A-Z]\w+ \d)))|(?:assigned|sent|addressed|shipped) to|dated|numbered|(?:marked|tagged|flagged)(?: as)?) {_VALUE}"
    ),
    re.compile(rf"{_NOUN} (?:with|having) (?:the |an? )?{_CAPTION}(?: of)? {_VALUE}"),
    re.compile(rf"(?P<noun>message|conversation|thread|e-?mail|mail|order) (?:from|to) {_VALUE}"),
    _BY_SOMEONE,
    re.compile(rf"{_NOUN} (?:whose|where(?: the)?) {_CAPTION} is {_VALUE}"),
)
# As a place, "the booking for Bo" is his row. As a value, "the total for Bo" is a cell of it.
_WHOSE = re.compile(rf"(?P<noun>[a-z]+) for {_VALUE}")
# What a whole page may be about. It then shows the record's values, and need not say what sort of record it is.
_THE_OPEN_RECORD = re.compile(
    r"(?:[Tt]he|[Tt]his) (?:ticket|issue|task|order|request|article|post|run|job|document|invoice|booking|product|patient|customer|employee)"
)
_OF_THE_CELL = re.compile(
    r"(?:number|value|name|text|date|id|amount|entry|cell) (?:in|under) (?:the |its )?(.+) column"
)


def told_by_a_value(words: list[str], want: Want, atoms: Atoms) -> Iterator[Reading]:
    patterns = (
        (*_TOLD, _WHOSE) if want in (Want.AREA, Want.ANY) and words[0] not in ATTRIBUTES | KINDS.keys() else _TOLD
    )
    found = next(filter(None, (pattern.fullmatch(" ".join(words)) for pattern in patterns)), None)
    is_listed_mail = (
        found and found["noun"] in ("mail", "email", "e-mail") and want in (Want.AREA, Want.CLICK, Want.TOGGLE)
    )
    if not found or not (is_listed_mail or _is_a_record(found["noun"].split())):
        return
    caption, value = found.groupdict().get("caption"), atoms.plain(found["value"])
    is_a_number = caption and " " not in caption and found["value"].isdigit()
    if (
        caption
        and not is_a_number
        and not (caption.split()[-1].lower() in ATTRIBUTES or caption.istitle() or "_" in caption)
    ):
        return
    # The name may stand in any other row too.
    about = found["noun"] if found.re is _BY_SOMEONE or (found.re is _WHOSE and want is Want.ANY) else ""
    row = Reading(name=value, kind="row", about=about, partial=True, guess=True)
    if caption:
        yield row.inside(Scope("in", f"{caption} column", (Reading(name=caption, kind="column"),)))
    # A short number may stand in any column of another row.
    if not caption or atoms_in(found["value"]) or len(value) > 3:
        yield row


def _is_a_record(noun: list[str]) -> bool:
    is_narrowed = leading_ordinal([*noun, "x"]) or RELATIONS.keys() & noun or noun[0] in ("no", "other", "only", "new")
    if noun[-1] in ("mail", "email", "e-mail", "error", "warning", "value"):  # a mail may not be on the page at all
        return False
    is_several = noun[-1].endswith("s") and not noun[-1].endswith("ss")
    return KINDS.get(noun[-1]) in (None, "row", "message") and not (is_narrowed or is_several or name_fault(noun, True))


def may_be_the_page(words: str) -> bool:
    return bool(_THE_OPEN_RECORD.fullmatch(words))


def column_of_a_cell(words: list[str], want: Want) -> list[str]:
    """ "The number in the Shelf column" is what a person calls the Shelf of a row."""
    found = _OF_THE_CELL.fullmatch(" ".join(words)) if want in (Want.CLICK, Want.VALUE) else None
    return found[1].split() if found else []
