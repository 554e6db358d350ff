"""Placeholders: how a step names a cell of a data table, or a parameter of a shared step."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from pacts.domain.plan import Line, SpecError
from pacts.domain.variables import variable_name
from pacts.spec.grids import Row

PLACEHOLDER = re.compile(r"\$?\{\{([^{}]{1,300})\}\}|\$?\{([^{}]{1,300})\}|<([^<>]{1,300})>")
# A slot is where `<column>` stood. No file can hold its mark, since a file with control characters is refused.
SLOT = re.compile("\0(\\w+)\0")
_STRAY = re.compile(r'(?<![${])\{[^\W\d][\w -]{0,40}\}|(?<=[\s"])<[^\W\d][\w -]{0,40}>(?=["\s]|$)')
_WITHOUT_DOLLAR = ("timestamp", "uuid")


@dataclass
class Table:
    line: int
    rows: list[Row] = field(default_factory=list)  # the header first
    file: str = ""
    tags: tuple[str, ...] = ()


def cells_of(line: str) -> list[str]:
    """`| a | b |`, where `\\|` is a bar in a cell."""
    inner = line.strip().removeprefix("|")
    inner = inner if inner.endswith("\\|") else inner.removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def column_name(heading: str) -> str:
    """A heading of signs alone, such as `%`, has a name too."""
    signs = heading.strip()[:20].encode().hex()
    return variable_name(heading) or (f"column_{signs}" if signs else "")


def slot(name: str) -> str:
    return f"\0{name}\0"


def slots_as_variables(text: str) -> str:
    return SLOT.sub(r"${\1}", text)


def placeholders(text: str) -> list[str]:
    return [variable_name(found[found.lastindex or 0]) for found in PLACEHOLDER.finditer(text)]


def texts_of(lines: Iterable[Line]) -> Iterator[str]:
    for line in lines:
        yield line.text
        yield from (value for _, value in line.values)
        yield from (cell for row in line.table for cell in row)
        yield from texts_of(line.bullets)


def names_in(lines: Iterable[Line]) -> set[str]:
    """The columns that they may be naming."""
    found = (each for text in texts_of(lines) for each in PLACEHOLDER.finditer(slots_as_variables(text)))
    return {column_name(each[each.lastindex or 0]) for each in found}


def is_name(inner: str) -> bool:
    """Whether what stands in brackets can be a name, unlike the inside of `{"a": 1}`."""
    return re.fullmatch(r"[^\"':]+", inner) is not None


def strays(lines: Sequence[Line], lack: str, names: Collection[str]) -> list[SpecError]:
    """A misspelt placeholder would otherwise be typed into the page as it stands."""
    parts = (part for line in lines for part in (line, *line.bullets))
    return [
        SpecError(part.number, f"{lack} for {found[0]}. It has: {', '.join(names)}.")
        for part in parts
        if (found := _STRAY.search(part.text))
    ]


def changed(line: Line, change: Callable[[str], str]) -> Line:
    return replace(
        line,
        text=change(line.text),
        bullets=tuple(changed(bullet, change) for bullet in line.bullets),
        values=tuple((name, change(value)) for name, value in line.values),
        table=tuple(tuple(map(change, row)) for row in line.table),
    )


def with_variables(line: Line, names: Collection[str]) -> Line:
    """With each way of writing a placeholder as `${name}`. Braces around any other word are text."""
    known = {variable_name(name) for name in names}
    return changed(line, lambda text: with_dollars(text, known))


def with_dollars(text: str, names: Collection[str] = ()) -> str:
    def written(found: re.Match[str]) -> str:
        inner = found[found.lastindex or 0]
        name = variable_name(inner)
        is_built_in = inner in _WITHOUT_DOLLAR and not found[3]
        return f"${{{name}}}" if is_built_in or (name in names and is_name(inner)) else found[0]

    return PLACEHOLDER.sub(written, text)
