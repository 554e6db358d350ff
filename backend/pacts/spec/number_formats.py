"""A workbook's number, date or time as its format shows it."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache

from xlfmt import format_value

# A workbook names these by number alone (ECMA-376, 18.8.30). The numbers that are missing here, such as the
# local currency, take their form from the computer that shows them. So does the short date, which any typed date gets:
# it is read in the one form that cannot be taken for another day.
BUILT_IN = {
    0: "General",
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd hh:mm",
    37: "#,##0 ;(#,##0)",
    38: "#,##0 ;[Red](#,##0)",
    39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;[Red](#,##0.00)",
    45: "mm:ss",
    46: "[h]:mm:ss",
    48: "##0.0E+0",
    49: "@",
}
_KEPT_DIGITS = 15  # by a spreadsheet, which turns later ones into zeros
_LARGEST_EXACT = 2**53
_DAY = 86_400  # seconds
_LONGEST_CODE = 255
_LITERAL = r'"[^"]*"|[\\_*].'
_BRACKET = re.compile(
    r"\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+|[<>=]+-?[\d.]+"
    r"|\$[^\]-]*(?:-(?P<locale>[0-9a-f]{1,4}|[a-z]{2}(?:-[a-z]{2,4})*))?)\]",
    re.I,
)
_NUMBER_CODE = re.compile(r"(?:general|e[+-]|[\d#?.,%/@;:() +$-]|[^\w\[\]\"])*", re.I)
_DATE_CODE = re.compile(r"(?:am/pm|a/p|\[(?:h+|m+|s+)\]|s\.0+|[ymdhs.,/@;:() -])*", re.I)
_ENGLISH = re.compile(r"[0-9a-f]{0,2}09|en(-.*)?", re.I)
_SYSTEM_LOCALES = ("f800", "f400")


class UncertainError(Exception):
    """Why the file does not say what a cell shows: the rest of a sentence about the cell."""


def shown(number: Decimal, code: str | None, is_from_1904: bool) -> str:
    """`code` is None for a built-in format that is not in BUILT_IN."""
    if code is None:
        raise UncertainError("has a date or currency format that each computer shows in its own way")
    is_long = abs(number) >= 10**_KEPT_DIGITS
    if is_long and (abs(number) >= _LARGEST_EXACT or number % 10 == 0):
        raise UncertainError(f"holds a number of more than {_KEPT_DIGITS} digits, of which the last may be lost")
    if code.lower() in ("general", "@", ""):
        # The width of its column may round it or give it an exponent, which nobody would type.
        return f"{number if is_long else Decimal(f'{float(number):.{_KEPT_DIGITS}g}'):f}"
    try:
        text = str(format_value(_cut_to_unit(number, code), _checked(code), date1904=is_from_1904))
    except (ArithmeticError, ValueError):
        raise UncertainError(f"holds a number that its format, {code}, cannot show") from None
    if text.startswith("####"):
        raise UncertainError("holds a date or time below zero")
    return text


def text_shown(text: str, code: str | None) -> str:
    """A format may put words around text too."""
    return str(format_value(text, code)) if code and "@" in code and code != "@" else text


def _cut_to_unit(days: Decimal, code: str) -> Decimal:
    """A spreadsheet shows 9:30:45 as 9:30, where the library would round it up."""
    signs = _BRACKET.sub("", re.sub(_LITERAL, "", code)).lower()
    if "s" in signs or not re.search(r"h|\[m", signs):
        return days
    unit = 60 if re.search(r"h\W*m|\[m", signs) else 3600
    return Decimal(round(days * _DAY) // unit * unit) / _DAY


@lru_cache(maxsize=1000)
def _checked(code: str) -> str:
    """The library guesses at what it does not know, so it is given only codes that it is known to get right."""
    unknown = UncertainError(f"has a format, {code[:_LONGEST_CODE]}, that PACTS cannot show with certainty")
    if len(code) > _LONGEST_CODE:
        raise unknown
    signs = re.sub(_LITERAL, "", code)
    locales = [found["locale"].lower() for found in _BRACKET.finditer(signs) if found["locale"]]
    signs = _BRACKET.sub("", signs)
    if _NUMBER_CODE.fullmatch(signs):
        # It shows a dollar sign for a locale that has no currency beside it.
        return re.sub(r"\[\$-[^\]]*\]", "", code)
    has_foreign_words = re.search("mmm|ddd|am/pm", signs, re.I) and not all(map(_ENGLISH.fullmatch, locales))
    if not _DATE_CODE.fullmatch(signs) or has_foreign_words or set(locales) & set(_SYSTEM_LOCALES):
        raise unknown
    # It drops a bare point between the parts of a date.
    return re.sub(rf"({_LITERAL})|\.(?!0)", lambda found: found[1] or r"\.", code)
