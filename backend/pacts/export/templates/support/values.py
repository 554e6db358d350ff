"""Values that come from outside the test."""

import os
from datetime import datetime
from zoneinfo import ZoneInfo


def require(*names: str) -> None:
    """A test that lacks a variable runs none of its steps, even if the step that uses it would not be reached."""
    missing = [name for name in names if name not in os.environ]
    assert not missing, f"Set {', '.join(missing)} in the environment."


def now(timezone: str | None = None) -> datetime:
    return datetime.now(ZoneInfo(timezone)) if timezone else datetime.now().astimezone()
