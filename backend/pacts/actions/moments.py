"""The moments that a page's dates and times stand for, so that they can be put in order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800, "mo": 2_629_800, "y": 31_557_600}
_SPAN = r"(\d{1,4}|an?|one|a few) ?(mo(?=nth|s?\b)|[smhdwy])[a-z]*"
_RELATIVE = rf"(?:about |over |almost |less than )?{_SPAN}(?:,? {_SPAN})? ago|just now|yesterday|today|tomorrow"
_DAYS = {"just now": 0, "today": 0, "yesterday": -1, "tomorrow": 1}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,4}(?:ry|ch|il|ne|ly|ust|ber)|[eyt])?\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]\.?m\b\.?|noon|midnight"
_FIGURES = r"(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)"
DATE = re.compile(
    rf"(?<![\w.])(?:{_RELATIVE}|(?:\d{{4}}[-/]\d\d?[-/]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)"
    rf"|{_DAY}[ -]{_MONTH}(?:,?[ -]\d{{4}})?|{_MONTH} (?:\d{{4}}|{_DAY}\b(?:,? \d{{4}})?))"
    rf"(?:(?:,? at |,?\s|T)(?:{_TIME})(?:Z| ?[+-]\d\d:?\d\d)?)?)(?![\w.]\d)",
    re.I,
)


def readings_of(texts: Sequence[str]) -> list[list[datetime]]:
    """Each way in which they are all moments. There are two where nothing says whether the day comes first."""
    now, found = datetime.now(UTC), []
    figures = [each for text in texts if (each := re.search(rf"(?<![\d/-]){_FIGURES}", text))]
    for is_day_first in (True, False) if figures else (True,):
        fits = all(int(each[3 if is_day_first else 1]) <= 12 and (is_day_first or each[2] != ".") for each in figures)
        moments = [moment_of(text, is_day_first, now) for text in texts] if fits else [None]
        found += [[each for each in moments if each]] if all(moments) else []
    return found


def moment_of(text: str, is_day_first: bool, now: datetime) -> datetime | None:
    """None unless it holds one date, or is a time of day."""
    from dateutil import parser

    dates = [found[0].lower() for found in DATE.finditer(text)]
    if len(dates) != 1 and not re.fullmatch(_TIME, text, re.I):
        return None
    said = dates[0] if dates else text.lower()
    if said.endswith(" ago"):
        spans = re.findall(
            _SPAN, said.removesuffix(" ago").replace("about ", "").replace("almost ", "").replace("less than ", "")
        )
        return now - timedelta(
            seconds=sum((int(count) if count.isdecimal() else 1) * _SECONDS[unit] for count, unit in spans)
        )
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if said in _DAYS:
        clock = re.search(_TIME, text, re.I)
        if not clock:
            return now + timedelta(_DAYS[said])
        said, midnight = clock[0].lower(), midnight + timedelta(_DAYS[said])
    try:
        return parser.parse(
            said.replace("noon", "12:00").replace("midnight", "00:00"),
            default=midnight if re.fullmatch(_TIME, said) else midnight.replace(day=1),
            dayfirst=is_day_first and bool(re.match(_FIGURES, said)),
            tzinfos=lambda _, offset: offset or 0,
        )
    except (ValueError, OverflowError):
        return None
