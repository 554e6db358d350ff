"""The events of one test, in order and within a bound."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import replace
from typing import Any

from pacts.domain.timeline import Event, EventKind

MOST_EVENTS = 5000


def _variety(event: Event) -> tuple[str, bool, bool]:
    return event.kind, event.status >= 400, event.method in ("", "GET")


class Timeline:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.step = -1
        self._started = time.monotonic()
        self._recent_from = 0

    @property
    def recent(self) -> list[Event]:
        return self.events[self._recent_from :]

    def begin_action(self) -> None:
        self._recent_from = len(self.events)

    def note(self, kind: EventKind, step: int | None = None, **facts: Any) -> None:
        if len(self.events) >= MOST_EVENTS:
            self._thin_out()
        at_ms = round((time.monotonic() - self._started) * 1000)
        self.events.append(Event(kind, at_ms, self.step if step is None else step, **facts))

    def amend(self, event: Event, text: str) -> None:
        for at in reversed(range(len(self.events))):
            if self.events[at] is event:
                self.events[at] = replace(event, text=text)
                return

    def _thin_out(self) -> None:
        """The older half of the commonest variety goes, so a flood of one never costs the rare event that explains a failure."""
        ((commonest, count),) = Counter(map(_variety, self.events)).most_common(1)
        dropped = set([at for at, event in enumerate(self.events) if _variety(event) == commonest][: count // 2])
        self._recent_from -= sum(at < self._recent_from for at in dropped)
        self.events[:] = [event for at, event in enumerate(self.events) if at not in dropped]
