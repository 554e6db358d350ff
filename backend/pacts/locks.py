"""A lock against other processes, whoever runs them. It lies beside the data, and goes when it is let go."""

from __future__ import annotations

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def held(file: Path, seconds: float) -> Iterator[None]:
    """Raises `TimeoutError` where another process keeps it for that long."""
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(file, mode=0o666).acquire(timeout=seconds)
    except Timeout:
        raise TimeoutError(errno.ETIMEDOUT, f"another process has held {file} for {seconds} s") from None
    with lock:
        try:
            yield
        finally:
            # It is removed while it is held, and filelock makes a waiter that then gets the removed file start again.
            with suppress(OSError):  # on Windows an open file stays, and filelock removes it on release
                file.unlink()
