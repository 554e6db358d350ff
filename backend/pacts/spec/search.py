"""Finds the files in a folder that may hold tests."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from pacts.domain.results import START_OF_RESULTS

SUFFIXES = (".txt", ".md", ".markdown", ".feature", ".csv", ".tsv", ".xlsx")
# People keep tests in these too, so a search says that it has not read them.
OTHER_SUFFIXES = (
    *(".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pages"),
    *(".text", ".mdx", ".mdown", ".mkd", ".gherkin", ".features", ".story", ".spec", ".step"),
)


@dataclass
class Found:
    files: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)  # in a format that is not read
    closed: list[tuple[Path, str]] = field(default_factory=list)  # folders that cannot be listed, each with the reason


def search(top: Path) -> Found:
    found, seen = Found(), {os.path.realpath(top)}
    above = set(map(str, top.resolve().parents))  # a link to one of these would take in all that lies beside `top`

    def on_error(error: OSError) -> None:
        found.closed.append((Path(error.filename), error.strerror or ""))

    for folder, folders, names in os.walk(top, onerror=on_error, followlinks=True):
        inner = [Path(folder, name) for name in sorted(folders)]
        folders.clear()
        for each in sorted(inner, key=os.path.islink):  # a folder's own name comes before a link's
            if (real := os.path.realpath(each)) not in seen and real not in above and not _holds_no_specs(each):
                seen.add(real)
                folders.append(each.name)
        for file in (Path(folder, name) for name in names if not name.startswith((".", "~$"))):
            if file.suffix.lower() in SUFFIXES and not _is_report(file):
                found.files.append(file)
            elif file.suffix.lower() in OTHER_SUFFIXES or (os.path.islink(file) and not os.path.exists(file)):  # noqa: PTH110, PTH114
                found.others.append(file)
    return Found(sorted(found.files), sorted(found.others), sorted(found.closed))


def _holds_no_specs(folder: Path) -> bool:
    """Installed packages hold text files too, and so do the uploads of exported tests."""
    is_exported = folder.name == "files" and _has(folder.parent, "conftest.py", "pages.py", "support.py")
    return folder.name.startswith(".") or folder.name == "node_modules" or _has(folder, "pyvenv.cfg") or is_exported


def _has(folder: Path, *names: str) -> bool:
    return all(os.path.lexists(folder / name) for name in names)


def _is_report(file: Path) -> bool:
    """The rca.md of an earlier run, which lists the steps of its test."""
    if file.name != "rca.md" or file.parent.parent.name != "tests":
        return False
    try:
        with (file.parents[2] / "results.json").open("rb") as results:
            return re.match(START_OF_RESULTS, results.read(100)) is not None
    except OSError:
        return False
