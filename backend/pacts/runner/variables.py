"""One test's variables: those given, and those that PACTS makes up."""

from __future__ import annotations

import calendar
import re
import time
import uuid
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from pacts.domain.mail import DOMAIN, INBOX
from pacts.domain.secrets import Secrets
from pacts.runner.one_time_code import one_time_code

DAY = re.compile(r"(today|tomorrow|yesterday)(?:([+-]\d{1,4})([dwmy])?)?(?::(.+))?")
_DATE_PART = re.compile(r"YYYY|YY|M{1,4}|DD?|dddd|ddd")
_CODES = dict(
    zip("YYYY YY MMMM MMM MM M DD D dddd ddd".split(), "%Y %y %B %b %m %-m %d %-d %A %a".split(), strict=True)
)
_last_timestamp = 0


def _timestamp() -> str:
    """Milliseconds, and never the same for two tests."""
    global _last_timestamp
    _last_timestamp = max(_last_timestamp + 1, time.time_ns() // 1_000_000)
    return str(_last_timestamp)


class Variables(Mapping[str, str]):
    def __init__(self, given: Mapping[str, str], secrets: Secrets, timezone: str | None = None) -> None:
        self._given, self._secrets = given, secrets
        self.inbox = f"{uuid.uuid4().hex[:12]}@{DOMAIN}"
        self._made = {"timestamp": _timestamp(), "uuid": str(uuid.uuid4()), INBOX: self.inbox}
        self._today = datetime.now(ZoneInfo(timezone) if timezone else None).date()

    def __getitem__(self, name: str) -> str:
        if name in self._given:
            return self._given[name]
        if name.startswith("totp:"):
            return self._code(self._given[name.removeprefix("totp:")])
        if found := DAY.fullmatch(name):
            return _written(_moved(self._today, found), found[4])
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter({**self._made, **self._given})

    def __len__(self) -> int:
        return len({**self._made, **self._given})

    def _code(self, secret: str) -> str:
        try:
            code = one_time_code(secret)
        except ValueError:
            raise KeyError(secret) from None
        self._secrets.add(code)
        return code


def _moved(today: date, found: re.Match[str]) -> date:
    day, count = today + timedelta({"tomorrow": 1, "yesterday": -1}.get(found[1], 0)), int(found[2] or 0)
    if found[3] not in ("m", "y"):
        return day + timedelta(count * (7 if found[3] == "w" else 1))
    year, month = divmod(day.year * 12 + day.month - 1 + count * (12 if found[3] == "y" else 1), 12)
    if not date.min.year <= year <= date.max.year:
        raise KeyError(found[0])
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def strftime_form(form: str | None) -> str | None:
    """None where it holds letters that mean nothing."""
    if not form or "%" in form:
        return form or "%Y-%m-%d"
    form = form if re.search("[YD]", form) else form.upper()  # dd/mm/yyyy
    return (
        None if re.search("[A-Za-z]", _DATE_PART.sub("", form)) else _DATE_PART.sub(lambda part: _CODES[part[0]], form)
    )


def _written(day: date, form: str | None) -> str:
    if not (codes := strftime_form(form)):
        raise KeyError(form)
    # Windows has no codes for numbers without a leading zero.
    return day.strftime(codes.replace("%-d", str(day.day)).replace("%-m", str(day.month)))
