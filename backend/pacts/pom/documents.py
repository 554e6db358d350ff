"""The JSON files of the locators folder: reading, writing and locking."""

from __future__ import annotations

import hashlib
import json
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from pacts import locks
from pacts.domain.advice import Rewrite
from pacts.domain.memory import FORMAT, Memory, Repair
from pacts.domain.problem import UsageError
from pacts.files import write_whole

LOG_NAME = "healing_log.json"
PLANS_NAME = "plans/rewrites.json"  # in a folder of its own, where no page can take its name
LOCK_NAME = ".lock"
LOCK_SECONDS = 60


class DamagedError(Exception):
    """The file is not what this version wrote. It is left as it is."""


@dataclass
class PageObject:
    version: int
    page: str
    elements: dict[str, Memory] = field(default_factory=dict)


@dataclass
class StoredPlans:
    version: int
    rewrites: list[Rewrite]


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _may_exist(file: Path) -> bool:
    """Where that cannot be told, reading the file says why."""
    try:
        file.lstat()
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return True


def _read(file: Path, shape: Any) -> Any:
    try:
        data = json.loads(file.read_text("utf-8-sig"))
        versions = [
            entry.get("version", FORMAT)
            for entry in (data if isinstance(data, list) else [data])
            if isinstance(entry, dict)
        ]
        if any(version != FORMAT for version in versions):
            raise DamagedError(f"{file} is in a format that this version of PACTS does not know")
        return _adapter(shape).validate_python(data, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        raise DamagedError(
            f"{file} is damaged at {'.'.join(map(str, first['loc'])) or 'its top'}: {first['msg']}"
        ) from None
    except OSError as error:
        raise DamagedError(f"{file} cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise DamagedError(f"{file} is damaged: {error}") from None


def _write(file: Path, shape: Any, value: object) -> None:
    data = _adapter(shape).dump_python(value, mode="json", exclude_defaults=True)
    data = [entry | {"version": FORMAT} for entry in data] if isinstance(data, list) else data
    text = json.dumps(data, indent=2, ensure_ascii=False)
    # A box on one line reads better in a diff.
    write_whole(file, re.sub(r"\[\n[\s\d,-]+\]", lambda numbers: json.dumps(json.loads(numbers[0])), text) + "\n")


def page_file(folder: Path, page: str) -> Path:
    stem = (
        re.sub(r"[^a-z0-9_.-]+", "_", page.strip("/").lower().replace("{id}", "_").replace("/", "."))[:80].strip(".")
        or "index"
    )
    is_exact = page == "/" or (
        stem not in ("index", "healing_log")
        and "/" + re.sub(r"(?<![^.])_(?![^.])", "{id}", stem).replace(".", "/") == page
    )
    return folder / (f"{stem}.json" if is_exact else f"{stem}-{hashlib.sha256(page.encode()).hexdigest()[:6]}.json")


def page_files(folder: Path) -> list[Path]:
    return [file for file in sorted(folder.glob("*.json")) if file.name != LOG_NAME]


def read_page_file(file: Path) -> PageObject:
    found: PageObject = _read(file, PageObject)
    return found


def read_page(folder: Path, page: str) -> PageObject:
    file = page_file(folder, page)
    return read_page_file(file) if _may_exist(file) else PageObject(FORMAT, page)


def write_page(folder: Path, stored: PageObject) -> None:
    _write(
        page_file(folder, stored.page),
        PageObject,
        PageObject(FORMAT, stored.page, dict(sorted(stored.elements.items()))),
    )


def read_log(folder: Path) -> list[Repair]:
    found: list[Repair] = _read(folder / LOG_NAME, list[Repair]) if _may_exist(folder / LOG_NAME) else []
    return found


def write_log(folder: Path, repairs: list[Repair]) -> None:
    _write(folder / LOG_NAME, list[Repair], repairs)


def read_rewrites(folder: Path) -> list[Rewrite]:
    file = folder / PLANS_NAME
    found: list[Rewrite] = _read(file, StoredPlans).rewrites if _may_exist(file) else []
    return found


def write_rewrites(folder: Path, rewrites: list[Rewrite]) -> None:
    ordered = sorted(rewrites, key=lambda each: (each.sentence, each.expected))
    _write(folder / PLANS_NAME, StoredPlans, StoredPlans(FORMAT, ordered))


def check_readable(folder: Path) -> None:
    """A folder that is not there yet is an empty one."""
    try:
        for file in folder.iterdir():
            file.lstat()  # a folder may let its names be listed, and keep its files closed
    except FileNotFoundError:
        return
    except OSError as error:
        raise UsageError(f"The locators folder {folder} cannot be read: {error.strerror}.") from None


def locked(folder: Path) -> AbstractContextManager[None]:
    """One writer at a time."""
    return locks.held(folder / LOCK_NAME, LOCK_SECONDS)
