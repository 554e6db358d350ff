"""Everything that the browser saw during a test, in order."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

# A "background" event names an address or an error that recurs by itself, whatever the test does.
EventKind = Literal[
    "response", "request_failed", "page_error", "console", "navigation", "dialog", "message", "invalid", "background"
]
_BEACON = re.compile(
    r"\b(analytics?|beacons?|telemetry|metrics|collect|pixel|heartbeat|presence|ping|rum|ads?|logs?|stats|usage|favicon|impressions?|gtm|gtag)\b|\b(track|events?)(\.\w+)?$",
    re.I,
)


def is_beacon(url: str) -> bool:
    return bool(_BEACON.search(urlsplit(url).path))


def site_of(url: str) -> str:
    host = urlsplit(url).hostname or ""
    return host if host.replace(".", "").isdigit() else ".".join(host.split(".")[-2:])


def is_aside(url: str, page: str) -> bool:
    """Whether a request is no part of the application's own work."""
    return is_beacon(url) or site_of(url) != site_of(page)


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    at_ms: int
    step: int  # index of the last step that acted before it; -1 while the start page loads
    text: str = ""
    url: str = ""
    method: str = ""
    status: int = 0
    resource: str = ""  # document, fetch, xhr, script ...; for a message: error, success, alert or ""
    is_staged: bool = False  # the test itself made the request fail

    @property
    def is_failure(self) -> bool:
        return self.kind == "request_failed" or (self.kind == "response" and self.status >= 400)

    @property
    def is_write(self) -> bool:
        return self.method not in ("", "GET", "HEAD", "OPTIONS")

    @property
    def is_arrival(self) -> bool:
        """Whether it brought a tab its next page."""
        return self.kind == "response" and self.resource == "document" and not 300 <= self.status < 400


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    error: bool = False
    alert: bool = False
    fresh: bool = True  # it came since the last action
    marked: bool = False  # the markup says that it is a message
    floats: bool = False  # it is a toast
    good: bool = False  # it is drawn or marked as good news


@dataclass(frozen=True, slots=True)
class LoadingMark:
    key: str
    name: str
    note: str  # the words in it or beside it
    stands_in: bool  # for contents that are yet to come


@dataclass(frozen=True, slots=True)
class NativeDialog:
    type: str
    message: str


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    path: Path | None  # None where the browser is on another machine
    step: int = -1  # the last that acted before it began


@dataclass(frozen=True, slots=True)
class Tab:
    title: str
    url: str
    current: bool


@dataclass(frozen=True, slots=True)
class PageText:
    text: str
    stated: str  # without figures that are struck out, and with a mark where a line is cut off
    fresh: str  # the part that came since the last action


@dataclass(frozen=True, slots=True)
class Scene:
    """The page after the last attempt. It is costly to read, so it is read once."""

    url: str = ""
    status: int = 0
    title: str = ""
    heading: str = ""
    text: str = ""  # its beginning
    words: int = 0
    blank: bool = False
    asks_password: bool = False
    has_captcha: bool = False
    has_holes: bool = False  # an empty list, table or dropdown, or a "Loading" that stayed
    has_main: bool = False  # a part that is marked as the place of its contents
    is_bare_shell: bool = False  # only the bars and links around its contents
    is_sparse: bool = False
    was_acted_on: bool = False
    was_replaced: bool = False  # the last action took much out of it
    was_emptied: bool = False  # and put nothing in its place
    sparse_news: tuple[str, ...] = ()  # the new lines of a page that has little else
    had_effect: bool = True  # of the last action
    messages: tuple[Message, ...] = ()
    invalid_fields: tuple[str, ...] = ()


def has_led_somewhere(events: Iterable[Event]) -> bool:
    """To another address, or to one of the browser's own dialogs."""
    return any(event.kind in ("navigation", "dialog") for event in events)
