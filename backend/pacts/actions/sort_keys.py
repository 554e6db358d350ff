"""What the values of a column are worth, for putting them in order."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from pacts.actions.amounts import amount_in, unit_of
from pacts.actions.moments import moment_of, readings_of
from pacts.domain.record_checks import Scale

_BYTES = {
    unit: Decimal(1024) ** at for at, size in enumerate(("", "k", "m", "g", "t")) for unit in (f"{size}b", f"{size}ib")
}
_SIZE = re.compile(r"([\d.,]+) ?([kmgt]?i?b)(?:ytes?)?", re.I)
_SECONDS: dict[str, Decimal | int] = {"ms": Decimal("0.001"), "s": 1, "m": 60, "h": 3600, "d": 86400}
_SPAN = re.compile(
    r"(\d+(?:\.\d+)?) ?(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z])[, ]*"
)


class Keys(NamedTuple):
    scale: Scale
    readings: list[list[Any]]  # text may be in order under any of them; dates must be so under all


class IncomparableError(Exception):
    """Its message says which value is at fault."""


def keys_of(values: Sequence[str], scale: Scale, language: str) -> Keys:
    if scale in (Scale.ANY, Scale.AMOUNT) and all(not _SPAN.sub("", each) for each in values):
        return Keys(Scale.AMOUNT, [list(map(_seconds, values))])
    if scale is not Scale.ALPHABET:
        if dates := readings_of(values):
            return Keys(Scale.DATE, dates)
        if scale is not Scale.DATE and (amounts := _amounts(values, language, is_asked=bool(scale))):
            return Keys(Scale.AMOUNT, [amounts])
        if scale or sum(_is_figure(each, language) for each in values) > len(values) / 2:
            without_figures = (each for each in values if not re.search(r"\d", each))
            odd = next(without_figures, None) or next(
                (each for each in values if not _is_figure(each, language, scale)), values[0]
            )
            raise IncomparableError(f'"{odd}" is {"no date" if scale is Scale.DATE else "neither a number nor a date"}')
    plain = [_letters(each) for each in values]
    worded = [re.sub(r"[\W_]", "", each) for each in plain]
    return Keys(Scale.ALPHABET, [list(plain), list(worded), list(map(_natural, plain))])


def _seconds(span: str) -> Decimal:
    parts = (Decimal(size) * _SECONDS[unit if unit == "ms" else unit[0]] for size, unit in _SPAN.findall(span))
    return sum(parts, Decimal(0))


def _is_figure(value: str, language: str, scale: Scale = Scale.ANY) -> bool:
    is_amount = (
        scale is not Scale.DATE and not re.match(r"[^\W\d]{2}", value) and amount_in(value, language) is not None
    )
    return is_amount or moment_of(value, True, datetime.now(UTC)) is not None


def _amounts(values: Sequence[str], language: str, is_asked: bool) -> list[Decimal]:
    """ "Room 2" and "Flat 10" are names. "From $5" and "Order 7" are amounts where all have the same words."""
    if all(sizes := [_SIZE.fullmatch(each) for each in values]):
        return [(amount_in(each[1], language) or Decimal(0)) * _BYTES.get(each[2].lower(), 1) for each in sizes if each]
    amounts = [Decimal(0) if each.lower() == "free" else amount_in(each, language) for each in values]
    leads = {re.split(r"[\W\d]", each)[0] for each in values if each.lower() != "free"}
    if None in amounts or len(leads) > 1:
        return []
    if len(units := set(map(unit_of, values)) - {""}) > 1:
        if is_asked or leads == {""}:
            raise IncomparableError(f"they are in different units: {', '.join(sorted(units))}")
        return []
    return [each for each in amounts if each is not None]


def _letters(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(each))


def _natural(text: str) -> list[str | int]:
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d{1,18})", text))]
