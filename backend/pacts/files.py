"""Writing a file so that a reader, or a kill, never finds half of it."""

from __future__ import annotations

import os
import uuid
from pathlib import Path


def write_whole(file: Path, content: str | bytes, mode: int = 0o666) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, mode)) as stream:
            stream.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
