"""The step log. structlog is slow to import, so it waits until someone asks for a log."""

from __future__ import annotations

import sys
from collections.abc import Callable
from datetime import UTC, datetime

from pacts import output
from pacts.domain.secrets import Verbatim

_write: Callable[[dict[str, object]], None] | None = None


def start_log(as_json: bool) -> None:
    global _write
    _write = _as_json if as_json else _as_text


def _as_json(entry: dict[str, object]) -> None:
    output.say_json(entry, is_error=True)


def _as_text(entry: dict[str, object]) -> None:
    from structlog.dev import ConsoleRenderer

    render = ConsoleRenderer(colors=sys.stderr.isatty(), repr_native_str=True)
    safe = {key: output.for_terminal(fact) if isinstance(fact, str) else fact for key, fact in entry.items()}
    output.say(Verbatim(render(None, "info", safe)), is_error=True)


def info(event: str, **facts: object) -> None:
    if _write:
        now = datetime.now(UTC).isoformat().replace("+00:00", "Z")
        own = {"event": event, "level": "info", "timestamp": now}
        _write(facts | {key: Verbatim(text) for key, text in own.items()})
