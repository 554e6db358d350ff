"""The step log. structlog is slow to import, so it waits until someone asks for a log."""

from __future__ import annotations

import sys
from typing import Any

_logger: Any = None


def start_log(as_json: bool) -> None:
    import structlog

    global _logger
    renderer = (
        structlog.processors.JSONRenderer()
        if as_json
        else structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), repr_native_str=True)
    )
    processors = [structlog.processors.add_log_level, structlog.processors.TimeStamper("iso"), renderer]
    _logger = structlog.wrap_logger(structlog.PrintLogger(sys.stderr), processors)  # type: ignore[arg-type]


def info(event: str, **facts: object) -> None:
    if _logger:
        _logger.info(event, **facts)
