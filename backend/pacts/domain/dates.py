"""Dates and times as people write them."""

from __future__ import annotations

import re
from datetime import date, datetime, time

_DATES = (
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d %B %Y",
    "%d %b %Y",
    "%B %d %Y",
    "%b %d %Y",
    "%d-%b-%Y",
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
)
_MONTHS = ("%Y-%m", "%B %Y", "%b %Y", "%m/%Y")
_TIMES = ("%H:%M", "%H:%M:%S", "%I:%M%p", "%I%p", "%I.%M%p")
_CLOCK = re.compile(r"(?:,? at |,? |T)(\d{1,2}(?::\d\d){1,2}(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]\.?m\.?)$", re.I)


def _parsed(text: str, formats: tuple[str, ...]) -> set[datetime]:
    found = set()
    for form in formats:
        try:
            found.add(datetime.strptime(text, form))
        except ValueError:
            continue
    return found


def dates_in(text: str) -> set[date]:
    """Every date that the text could be: 03/04/2031 is two."""
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b|,|\bof |^the |^\w+day,? ", "", text.strip(), flags=re.I)
    return {moment.date() for moment in _parsed(plain, _DATES)}


def time_in(text: str) -> time | None:
    plain = re.sub(
        r"\s*([ap])\.?m\.?$", r"\1m", {"noon": "12:00", "midnight": "00:00"}.get(text.lower(), text.strip()), flags=re.I
    )
    return next((moment.time() for moment in _parsed(plain, _TIMES)), None)


def one_date(text: str) -> date:
    found = dates_in(text)
    if len(found) != 1:
        options = " or ".join(sorted(f"{day.day} {day:%B %Y}" for day in found))
        raise ValueError(f'"{text}" could be {options}' if found else f'"{text}" is not a date')
    return found.pop()


def day_and_time(text: str) -> tuple[str, time | None]:
    """The words for the day, and the time that follows them or stands alone."""
    found = _CLOCK.search(text)
    return (text[: found.start()], time_in(found[1])) if found else (text, time_in(text))


def date_in_order(text: str, is_day_first: bool | None) -> date | None:
    """The one date that the text is. A field's own order, where it is known, settles 03/04/2031."""
    found = dates_in(text)
    if len(found) > 1 and is_day_first is not None:
        first = int(text.partition("/")[0][-2:])
        found = {day for day in found if (day.day if is_day_first else day.month) == first}
    return found.pop() if len(found) == 1 else None


def format_of(shown: str) -> str:
    """How a date in figures is written, where that is plain."""
    forms = [form for form in _DATES if "%b" not in form.lower() and _parsed(shown, (form,))]
    return forms[0] if len(forms) == 1 else ""


def is_shortened(day: date, shown: str) -> bool:
    """Whether the text gives the day among other words, or without its year or century."""
    if dates_in(shown):
        return False
    if figures := re.search(r"\b(\d\d?)[-/.](\d\d?)(?:[-/.](\d\d|\d{4}))?\b", shown):
        has_its_year = not figures[3] or int(figures[3]) in (day.year, day.year % 100)
        return has_its_year and sorted(map(int, figures.groups()[:2])) == sorted((day.day, day.month))
    numbers = {int(each) for each in re.findall(r"\d+", shown)}
    has_its_year = all(each < 100 or each == day.year for each in numbers)
    return has_its_year and day.day in numbers and f"{day:%b}".lower() in shown.lower()


def for_input(text: str, input_type: str) -> str:
    """The value that a date or time input takes. Raises ValueError, with the reason, where the text is none."""
    if input_type == "date":
        return one_date(text).isoformat()
    if input_type == "month" and (months := _parsed(text, _MONTHS)):
        return f"{months.pop():%Y-%m}"
    if input_type == "time":
        if not (clock := time_in(text)):
            raise ValueError(f'"{text}" is not a time')
        return clock.isoformat("seconds" if clock.second else "minutes")
    if input_type == "datetime-local":
        if not (found := _CLOCK.search(text)):
            raise ValueError(f'"{text}" is not a date with a time')
        return f"{for_input(text[: found.start()], 'date')}T{for_input(found[1], 'time')}"
    return text


def same_moment(one: str, other: str) -> bool:
    """Whether two texts are one date or time, where at least one of them can only be read one way."""
    if not any(letter.isdigit() for letter in one) or max(len(one), len(other)) > 40:
        return False
    mine, theirs = dates_in(one), dates_in(other)
    if mine and theirs:
        return bool(mine & theirs) and min(len(mine), len(theirs)) == 1
    return time_in(one) is not None and time_in(one) == time_in(other)
