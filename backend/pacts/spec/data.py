"""Data tables: one test for each row, with the row's cells as variables."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pacts.model.plan import Line, Spec, SpecError
from pacts.model.variables import substitute, variable_name
from pacts.spec.grids import Row, read_grids
from pacts.spec.limits import MOST_ROWS, UnreadableError

_PLACEHOLDER = re.compile(r"\$?\{\{([^{}]{1,60})\}\}|\$?\{([^{}]{1,60})\}|<([^<>]{1,60})>")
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


def rows(table: Table, spec: Spec) -> list[dict[str, str]]:
    try:
        found = _from_file(table, spec) if table.file else table.rows
        if len(found) < 2:
            raise UnreadableError("The data has no rows below its header.", table.line)
        if len(found) - 1 > MOST_ROWS:
            raise UnreadableError(f"The data has more than the limit of {MOST_ROWS} rows.", found[MOST_ROWS + 1].number)
        return list(_named(found[0], found[1:], is_inline=not table.file))
    except UnreadableError as error:
        if not table.file:
            raise
        raise UnreadableError(f"{table.file}:{error.line}: {error}", table.line) from None


def _from_file(table: Table, spec: Spec) -> list[Row]:
    """From the header down. It is the row that names most of what the test uses, so titles may stand above it."""
    lines = [each for line in (*spec.lines, *spec.after) for each in (line, *line.bullets)]
    used = {name for text in (spec.url or "", *(line.text for line in lines)) for name in placeholders(text)}

    def fit(row: Row) -> int:
        return len(used.intersection(map(variable_name, row.cells)))

    grids = [[row for row in grid.rows if any(row.cells)] for grid in read_grids(spec.file.parent / table.file)]
    starts = [(grid, at) for grid in grids for at in range(min(len(grid), 30))]
    grid, at = max(starts, key=lambda start: fit(start[0][start[1]]), default=([], 0))
    if not grid or not fit(grid[at]):
        raise UnreadableError("No column is named in the test's steps: write {column} where a value goes.")
    return grid[at:]


def _named(header: Row, body: list[Row], is_inline: bool) -> Iterator[dict[str, str]]:
    names = [variable_name(cell) for cell in header.cells]
    if twice := next((name for at, name in enumerate(names[:200]) if name and name in names[:at]), None):
        raise UnreadableError(f"Two columns are named `{twice}`.", header.number)
    width = max((at + 1 for at, name in enumerate(names) if name), default=0)
    for row in body:
        if any(row.cells[width:]) or (len(row.cells) != len(names) if is_inline else len(row.cells) < width):
            raise UnreadableError(f"The row has {len(row.cells)} cells and the header has {width}.", row.number)
        if row.cells != header.cells:  # printed exports repeat it
            yield {name: _with_dollars(cell, ()) for name, cell in zip(names, row.cells, strict=False) if name}


def placeholders(text: str) -> list[str]:
    return [variable_name(found[found.lastindex or 0]) for found in _PLACEHOLDER.finditer(text)]


def for_row(spec: Spec, row: Mapping[str, str]) -> Spec:
    def each(lines: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(with_variables(_with_words(line, row), row) for line in lines)

    url = substitute(_with_dollars(spec.url, row), row) if spec.url else None
    lines, after = each(spec.lines), each(spec.after)
    start = Line(spec.line, url or "")
    stray = strays((start, *lines, *after), "The data has no column", row) if row else []
    return replace(spec, url=url, lines=lines, after=after, data=tuple(row.items()), errors=(*spec.errors, *stray))


def strays(lines: Sequence[Line], lack: str, names: Collection[str]) -> list[SpecError]:
    """A misspelt placeholder would otherwise be typed into the page as it stands."""
    parts = (part for line in lines for part in (line, *line.bullets))
    return [
        SpecError(part.number, f"{lack} for {found[0]}. It has: {', '.join(names)}.")
        for part in parts
        if (found := _STRAY.search(part.text))
    ]


def _with_words(line: Line, row: Mapping[str, str]) -> Line:
    """As in Gherkin, an unquoted <name> may stand for a word of the sentence: "the box is <state>"."""

    def word(found: re.Match[str]) -> str:
        value = row.get(variable_name(found[1] or ""), "")
        is_start = not line.text[: found.start()].lower().strip().removesuffix(" i").partition(" ")[2]
        return value if found[1] and value and (value.isalpha() or (is_start and '"' not in value)) else found[0]

    return (
        replace(line, text=re.sub(r"\"[^\"]*\"|“[^“”]*”|'<[^<>]{1,60}>'|<([^<>]{1,60})>", word, line.text))
        if row
        else line
    )


def with_variables(line: Line, names: Collection[str]) -> Line:
    """With each way of writing a placeholder as `${name}`. Braces around any other word are text."""
    known = {variable_name(name) for name in names}
    return replace(
        line,
        text=_with_dollars(line.text, known),
        bullets=tuple(with_variables(bullet, known) for bullet in line.bullets),
        values=tuple((name, _with_dollars(value, known)) for name, value in line.values),
    )


def _with_dollars(text: str, names: Collection[str]) -> str:
    def written(found: re.Match[str]) -> str:
        inner = found[found.lastindex or 0]
        name = variable_name(inner)
        is_built_in = inner in _WITHOUT_DOLLAR and not found[3]
        return f"${{{name}}}" if is_built_in or (name in names and re.fullmatch(r"[^\"':]+", inner)) else found[0]

    return _PLACEHOLDER.sub(written, text)
