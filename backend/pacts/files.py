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


def private_folder(folder: Path) -> Path:
    """Only its owner may read it, and git sees nothing in the folder above it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (ignore := folder.parent / ".gitignore").exists():
        write_whole(ignore, "*\n")
    return folder
