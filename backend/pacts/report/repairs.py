"""Pending repairs, old beside new, and the spec's new wording as a diff."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pacts.domain.memory import Repair
from pacts.output import for_terminal


def show_repairs(repairs: dict[int, Repair], crops: Mapping[int, Path | None]) -> None:
    table = Table(box=None, pad_edge=False)
    for title in ("#", "Step", "Old", "New", "Why"):
        table.add_column(title, overflow="fold")
    for number, repair in repairs.items():
        why = f"{repair.why}\nPicture: {crops[number]}" if crops[number] else repair.why
        old, new = ("", "\n".join(repair.help.steps)) if repair.help else (repair.old, repair.new)
        cells = (str(number), f"{repair.file}:{repair.line}\n{repair.step}", old, new, why)
        table.add_row(
            *(
                Text(for_terminal(cell), style)
                for cell, style in zip(cells, ("bold", "", "red", "green", "dim"), strict=True)
            )
        )
    console = Console(highlight=False)
    Console(highlight=False, width=None if console.is_terminal else 160).print(table)


def wording_diff(repairs: Sequence[Repair], context: int) -> Iterator[str]:
    """A unified diff that gives each renamed control its new name. A line that has changed since is left alone."""
    for file in dict.fromkeys(repair.file for repair in repairs):
        try:
            old = Path(file).read_bytes().decode("utf-8").splitlines(keepends=True)
        except (OSError, UnicodeDecodeError):
            continue
        new = list(old)
        for repair in repairs:
            if repair.file == file and repair.line <= len(old) and repair.step in old[repair.line - 1]:
                new[repair.line - 1] = _reworded(new[repair.line - 1], repair)
        for line in difflib.unified_diff(old, new, f"a/{file}", f"b/{file}", n=context):
            yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"


def _reworded(line: str, repair: Repair) -> str:
    if repair.help:
        return line.replace(repair.step, repair.help.line or repair.step, 1)
    label = repair.memory.evidence.label if repair.memory.evidence else ""
    if not label or not repair.old_label or not repair.memory.learned or '"' in label:
        return line
    # The element's own words, so that a value that happens to be the same is not touched.
    start = line.rfind(repair.element)
    name = re.search(rf'"?(?<!\w){re.escape(repair.old_label)}(?!\w)"?', line[start:], re.I) if start >= 0 else None
    return f'{line[: start + name.start()]}"{label}"{line[start + name.end() :]}' if name else line
