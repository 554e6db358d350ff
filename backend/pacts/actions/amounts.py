"""The amount that a piece of text states, as a reader of the page's language takes it."""

from __future__ import annotations

import re
from decimal import Decimal

from pacts.domain.matching import tidy
from pacts.page.words import CURRENCY, singular

_FIGURE = re.compile(r"\d+(?:[.,]\d+|[ ']\d{3}(?!\d))*")
_SUFFIX = re.compile(r"(?:([kKMB]|bn)| ?(thousand|million|billion))(?![^\W_])")
_POWERS = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_SIGNED = re.compile(rf"(?<![^\W_])-(?:[{CURRENCY}] ?)?\Z|[{CURRENCY}] ?-\Z")
# Accountants put a loss in brackets. A count in brackets, as in "Inbox (3)", has no currency and no cents.
_BRACKETED = re.compile(rf"\((?=.*(?:[{CURRENCY}]|\d[.,]\d))[^()a-z]+\)")
# Many pages state one language and format their numbers in another. These two differ in both marks.
_USUAL_LANGUAGES = ("en", "de")


def amount_in(text: str, language: str = "") -> Decimal | None:
    """None unless the text has exactly one number."""
    text = tidy(text)
    figures = list(_FIGURE.finditer(text))
    amount = _parsed(re.sub("[ ']", "", figures[0][0]), language) if len(figures) == 1 else None
    if amount is None:
        return None
    before, after = text[: figures[0].start()], text[figures[0].end() :]
    if suffix := _SUFFIX.match(after):
        amount = amount.scaleb(_POWERS[(suffix[1] or suffix[2]).lower()])
    return -amount if _SIGNED.search(before) or _BRACKETED.fullmatch(text) else amount


def unit_of(text: str) -> str:
    """The currency or the unit that goes with its number, if it names one."""
    found = re.search(rf"[{CURRENCY}%]|(?<=\d) ?(?![kKMB]\b|bn\b|thousand|[mb]illion)([^\W\d]+)", tidy(text))
    return singular(found[0].strip().lower()) if found else ""


def _parsed(figure: str, language: str) -> Decimal | None:
    if figure.isdecimal():
        return Decimal(figure)
    from babel import UnknownLocaleError
    from babel.numbers import parse_decimal

    for locale in filter(None, (language.replace("-", "_"), *_USUAL_LANGUAGES)):
        try:
            return parse_decimal(figure, locale, strict=True)
        except (ValueError, UnknownLocaleError):
            continue
    return None
