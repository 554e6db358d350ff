"""What an address gives away: the site that it belongs to, and the tokens in it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from urllib.parse import urlsplit

SHORTEST_TOKEN = 8
SHORTEST_RANDOM = 16
_DEFAULT_PORTS = {"http": 80, "https": 443}
_ENDS = r"""\s"'<>`•…"""
_LOGIN = re.compile(rf"://[^/:@{_ENDS}]*:(?P<password>[^/{_ENDS}]+)@")
_PARAMETER = re.compile(rf"(?<=[?&#;])(?P<name>[\w.\[\]-]{{1,40}})=(?P<value>[^&#;{_ENDS}]*[^&#;{_ENDS}.,:)\]])")
# In an address that is itself a parameter of another.
_INNER_PARAMETER = re.compile(
    rf"%(?:3F|26|23)(?P<name>[\w.-]{{1,40}})%3D(?P<value>(?:(?!%26|%23)[^&#;{_ENDS}])*[^&#;{_ENDS}.,:)\]%])", re.I
)
_SEGMENT = re.compile(r"(?<=[/#])[\w~=:.%-]*[\w~=-]")
_PASSWORD_NAME = re.compile(r"pass(word|wd|code)?$|pwd|secret|otp$", re.I)
_TOKEN_NAME = re.compile(
    r"token|key$|sig(nature)?$|credential|auth|sess(ion)?_?(id)?$|sid$|jwt|ticket|^code$|saml|^hash$|hmac|invit", re.I
)
_LEADS_TO_TOKEN = re.compile(r"reset|token|invit|confirm|verif|activat|magic|unsubscribe|share|recover", re.I)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_RECORD = re.compile(r"[A-Z]{0,4}[\d-]{1,12}")  # an order's number, or a date
_FILE_OR_HOST = re.compile(r".*\.[a-z]{1,6}\d?(:\d+)*")


def origin_of(url: str) -> str:
    """As a browser writes it: in lower case, in ASCII, and without the default port. Empty where there is none."""
    with suppress(ValueError):  # a port that is no number, or a host that no name can be
        parts = urlsplit(url)
        if parts.scheme in _DEFAULT_PORTS and parts.hostname:
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
            port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    return ""


def is_same_site(one: str, other: str) -> bool:
    """A site may move its visitors to https, and to or from www."""
    mine, theirs = (origin_of(url).partition("://")[2].removeprefix("www.") for url in (one, other))
    return mine == theirs


def passwords_in(text: str) -> Iterator[re.Match[str]]:
    """The `password` of each `user:password@host`."""
    return _LOGIN.finditer(text)


def named_tokens(text: str) -> Iterator[re.Match[str]]:
    """Each parameter whose name says that its `value` is a secret."""
    for found in (*_PARAMETER.finditer(text), *_INNER_PARAMETER.finditer(text)):
        if _PASSWORD_NAME.search(found["name"]) or (
            _TOKEN_NAME.search(found["name"]) and _may_be_token(found["value"])
        ):
            yield found


def token_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where the addresses in a text hold what lets their holder in: known by its name, its place or its look."""
    yield from (found.span("value") for found in named_tokens(text))
    yield from (found.span("value") for found in _PARAMETER.finditer(text) if _is_random(found["value"]))
    for found in _SEGMENT.finditer(text):
        before = re.split(r"\s", text[max(0, found.start() - 60) : found.start()])[-1]
        is_announced = _LEADS_TO_TOKEN.search(before) and _may_be_token(found[0]) and not _RECORD.fullmatch(found[0])
        if (
            (is_announced or _is_random(found[0]))
            and not _FILE_OR_HOST.fullmatch(found[0])
            and "=" not in found[0][:-2]
        ):
            yield found.span()


def _may_be_token(value: str) -> bool:
    """Words are none, however long: `?key=settings`, `/reset/choose-a-password`."""
    return len(value) >= SHORTEST_TOKEN and not re.fullmatch(r"([A-Z]?[a-z]{1,14}([-_]|$|(?=[A-Z][a-z]{2})))+", value)


def _is_random(value: str) -> bool:
    """Made-up text changes between digits, small letters and capitals far more often than words do."""
    if len(value) < SHORTEST_RANDOM or _UUID.fullmatch(value):  # a record's id is a UUID far more often than a token is
        return False
    changes = sum(
        (one.isalnum() and other.isalnum() and one.isdigit() != other.isdigit()) or (one.islower() and other.isupper())
        for one, other in pairwise(re.sub(r"%\w\w", "-", value))
    )
    return changes >= max(4, len(value) / 6)
