"""When two texts say the same thing: for checks, and for reading a field back."""

from __future__ import annotations

import operator
import re
import unicodedata
from decimal import Decimal

from pacts.domain.dates import same_moment

# Exported tests get a copy of this file, so it cannot share the table in `page/words.py`.
_LOOKALIKES = str.maketrans(dict.fromkeys("‘’`´", "'") | dict.fromkeys("“”", '"') | dict.fromkeys("‐‑‒–—―−", "-") | {"…": "..."}
                            | dict.fromkeys("\u200b\u200c\u200d\ufeff\u00ad\ufe0f\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069", ""))  # fmt: skip
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
COMPARISONS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_LOOKALIKES).split())


def _is_spaced(letter: str) -> bool:
    """Whether words in this letter's script have spaces between them."""
    return letter.isalnum() and unicodedata.east_asian_width(letter) not in "WF" and not "\u0e00" <= letter <= "\u0eff"


def _pattern(wanted: str) -> str:
    body = re.sub(r"\\ (?=\W)|(?<=:)\\ ", r" ?", re.escape(wanted)).replace(":", " ?:")
    body = re.sub(r"(?<=[$£€¥])(?=\d)", " ?", body)
    before, after = "", ""
    if wanted[0].isdigit():
        before = r"(?<![^\W_])(?<!\d[.,])(?<![\s(]-)(?<!^-)(?<!-[$£€¥])"
    elif _is_spaced(wanted[0]):
        before = r"(?<![a-zà-ɏа-я\d])(?<!\bun-)(?<!\bnon-)"
    elif unicodedata.category(wanted[0]) == "Sc":
        before = r"(?<![\s(]-)(?<!^-)"
    if wanted[-1].isdigit():
        after = r"(?:\.00)?(?![^\W_]|[.,/-]\d)"
    elif _is_spaced(wanted[-1]):
        after = r"(?![a-zà-ɏа-я\d])"
    return before + body + after


def contains(text: str, wanted: str, affirmed: bool = False) -> bool:
    """Whole words and numbers, in any case. With `affirmed`, "Not paid" does not contain "paid"."""
    wanted = tidy(wanted)
    if not wanted:
        return not tidy(text)
    if affirmed:
        text = re.sub(
            r"(?i)\b(not|never|no longer)(?: yet| been| fully)*[ \t]+(?=" + re.escape(wanted) + ")", r"\1", text
        )
    return re.search(_pattern(wanted), tidy(text), re.IGNORECASE) is not None


def equals(text: str, wanted: str, match_case: bool = False) -> bool:
    text, wanted = tidy(text), tidy(wanted)
    if (
        _NUMBER.fullmatch(wanted)
        and not re.match(r"0\d", wanted)
        and _NUMBER.fullmatch(text)
        and not re.match(r"0\d", text)
    ):
        return Decimal(text) == Decimal(wanted)
    return (
        text == wanted if match_case or not wanted else re.fullmatch(_pattern(wanted), text, re.IGNORECASE) is not None
    )


def number_in(text: str) -> Decimal | None:
    """The one number in a text, past currency signs and thousands separators."""
    numbers = _NUMBER.findall(re.sub(r"(?<=\d)[, ](?=\d{3}\b)|[$€£¥]", "", tidy(text)))
    return Decimal(numbers[0]) if len(numbers) == 1 else None


def _decimals(text: str) -> str:
    found = re.fullmatch(r"\D*\d+(?:[, .]\d{3})*[.,](\d{1,2})\D*", text)
    return found[1] if found else ""


def was_kept(typed: str, held: str) -> bool:
    """Whether a field holds what was typed. A mask may add its formatting; it may not drop or change anything."""
    if tidy(typed) == tidy(held) or same_moment(typed, held):
        return True
    if _NUMBER.fullmatch(typed) and not re.match(r"0\d", typed) and number_in(held) == Decimal(typed):
        return True
    if not typed:
        return not any(letter.isalnum() for letter in held)
    # An amount keeps its size: a decimal mark may be neither dropped nor added.
    if (_NUMBER.fullmatch(typed) and not typed.isdigit()) or (_decimals(typed) != _decimals(held)):
        return False
    mine, theirs = (re.sub(r"[\s()_/:-]|(?<=\d)[.,](?=\d)", "", tidy(text)).casefold() for text in (typed, held))
    has_country_code = mine.isdigit() and len(mine) >= 7 and re.fullmatch(rf"\+\d{{0,3}}{mine}", theirs)
    has_digits = any(letter.isdigit() for letter in typed)
    return bool(has_country_code) or (mine == theirs if has_digits else tidy(typed).casefold() == tidy(held).casefold())
