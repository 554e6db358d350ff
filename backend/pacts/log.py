"""The step log, which is silent unless asked for."""

from __future__ import annotations

import logging
import sys


def configure_log(verbose: bool = False, as_json: bool = False) -> None:
    import structlog

    renderer = (
        structlog.processors.JSONRenderer()
        if as_json
        else structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), repr_native_str=True)
    )
    structlog.configure(
        processors=[structlog.processors.add_log_level, structlog.processors.TimeStamper("iso"), renderer],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO if verbose or as_json else logging.WARNING),
        logger_factory=lambda: structlog.PrintLogger(sys.stderr),
    )
