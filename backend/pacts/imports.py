"""Start-up is mostly imports, and a third of their time is the collector, going over objects that will never die."""

from __future__ import annotations

import gc

YOUNG_OBJECTS = 50_000  # between collections, since each reading of a page makes thousands
_is_held = False


def hold_collector() -> None:
    """For a process that is ours."""
    global _is_held
    _is_held = True
    gc.disable()


def release_collector() -> None:
    global _is_held
    if _is_held:
        _is_held = False
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        gc.enable()
