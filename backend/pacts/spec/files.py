"""Finds spec files and reads them."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pacts.model.plan import Spec, SpecError
from pacts.model.problem import UsageError
from pacts.spec import text

LARGEST_FILE = 5_000_000
_PACKAGE = re.compile(r"[A-Za-z0-9][\w.\[\],-]*\s*([<>=!~]=?.*)?|-[re] \S+")


def read_specs(paths: Sequence[Path]) -> list[Spec]:
    files = dict.fromkeys(file for path in paths for file in _files(path))
    if not files:
        raise UsageError(f"No spec files (*.txt) in {', '.join(map(str, paths))}.")
    return [spec for file in files for spec in _read(file)]


def _files(path: Path) -> Iterator[Path]:
    if path.is_dir():
        found = (file for file in sorted(path.rglob("*.txt")) if file.is_file())
        yield from (file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts))
    elif path.exists():
        yield path
    else:
        raise UsageError(f"{path} does not exist.")


def _read(file: Path) -> list[Spec]:
    try:
        content = _decode(file)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        return [Spec(file.stem, file, 1, errors=(SpecError(1, f"The file cannot be read: {reason}."),))]
    return text.parse(content, file)


def _decode(file: Path) -> str:
    if file.stat().st_size > LARGEST_FILE:
        raise ValueError(f"it is larger than {LARGEST_FILE // 1_000_000} MB")
    data = file.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = data.decode("utf-16")
    else:
        try:
            content = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            content = data.decode("cp1252")
    if "\0" in content:
        raise ValueError("it is not text, or is UTF-16 with no byte order mark")
    lines = [line.strip() for line in content.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    if lines and all(_PACKAGE.fullmatch(line) for line in lines):
        raise ValueError("it looks like a list of Python packages for pip, not a test")
    return content
