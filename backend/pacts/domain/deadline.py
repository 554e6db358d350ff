"""The one time limit that every wait in a step shares."""

from __future__ import annotations

import time

# A page that never goes quiet is taken as it is after this share of the time, which leaves the rest for acting.
PATIENCE = 0.7


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._start = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def remaining(self) -> float:
        return max(0.0, self.seconds - self.elapsed)

    @property
    def expired(self) -> bool:
        return self.elapsed >= self.seconds

    @property
    def patience(self) -> float:
        """How much longer it is worth waiting for the page to go quiet."""
        return max(0.0, self.seconds * PATIENCE - self.elapsed)
