"""Everything that the browser saw during a test, in order."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

EventKind = Literal["response", "request_failed", "page_error", "console", "navigation", "dialog", "message"]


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


@dataclass(frozen=True, slots=True)
class NativeDialog:
    type: str
    message: str


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    path: Path


@dataclass(frozen=True, slots=True)
class Tab:
    title: str
    url: str
    current: bool


@dataclass(frozen=True, slots=True)
class PageText:
    text: str
    fresh: str  # the part that came since the last action
