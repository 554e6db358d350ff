"""Knows a data row by its values from one run to the next, wherever it has moved in its table."""

from __future__ import annotations

import hmac
import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pacts.domain.plan import Spec
from pacts.files import write_whole

KEY_FILE = Path(".pacts/row-key")
KEY_BYTES = 32


def title_of(name: str) -> str:
    """What the rows of one test have in common."""
    return re.sub(r" \[row \d+\]$", "", name)


class RowIds:
    """Any cell may be a secret, and guesses can be tried against a plain hash. So the key never leaves the project."""

    def __init__(self, project: Path) -> None:
        self._file = project / KEY_FILE

    def of(self, spec: Spec) -> str | None:
        if not spec.data:
            return None
        values = ascii((title_of(spec.name), sorted(spec.data)))
        return hmac.new(self._key, values.encode(), "sha256").hexdigest()[:16]

    @cached_property
    def _key(self) -> bytes:
        """With a key that cannot be kept, the next run knows no row, and so runs them all."""
        with suppress(OSError):
            if len(kept := self._file.read_bytes()) == KEY_BYTES:
                return kept
        key = os.urandom(KEY_BYTES)
        with suppress(OSError):
            if not (ignore := self._file.with_name(".gitignore")).exists():
                write_whole(ignore, "*\n")
            write_whole(self._file, key, mode=0o600)
        return key
