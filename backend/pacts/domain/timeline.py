"""Everything that the browser saw during a test, in order."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

# A "background" event names an address or an error that recurs by itself, whatever the test does.
EventKind = Literal[
    "response", "request_failed", "page_error", "console", "navigation", "dialog", "message", "invalid", "background"
]


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    at_ms: int
    step: int  # index of the last step that acted before it; -1 while the start page loads
    text: str = ""
    url: str = ""
    method: str = ""
    status: int = 0
    resource: str = ""  # document, fetch, xhr, script ...; for a message: error, alert or ""


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    error: bool = False
    alert: bool = False
    fresh: bool = True  # it came since the last action


@dataclass(frozen=True, slots=True)
class NativeDialog:
    type: str
    message: str


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    path: Path | None  # None where the browser is on another machine


@dataclass(frozen=True, slots=True)
class Tab:
    title: str
    url: str
    current: bool


@dataclass(frozen=True, slots=True)
class PageText:
    text: str
    stated: str  # without figures that are struck out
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
    had_effect: bool = True  # of the last action
    messages: tuple[Message, ...] = ()
    invalid_fields: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PageState:
    """A page as it was, for telling whether a check would have held on it."""

    url: str
    title: str
    text: str
    markup: str
