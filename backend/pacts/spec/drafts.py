"""What every format is read into, and how that becomes tests."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pacts.model.plan import Line, Shared, Spec, SpecError
from pacts.spec import data
from pacts.spec.limits import MOST_LINES, MOST_TESTS, UnreadableError

Kind = Literal["test", "shared", "login"]


@dataclass
class Draft:
    name: str
    line: int
    kind: Kind = "test"
    url: str | None = None
    before: list[Line] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    after: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)
    errors: list[SpecError] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    tables: list[data.Table] = field(default_factory=list)

    def inherit(self, common: Draft) -> None:
        """What stands above a file's first test holds for each."""
        self.url, self.tables = self.url or common.url, self.tables or common.tables
        self.before, self.after = common.before + self.before, self.after + common.after
        self.tags, self.errors = common.tags + self.tags, common.errors + self.errors
        self.unread = common.unread + self.unread


@dataclass(frozen=True, slots=True)
class Contents:
    specs: tuple[Spec, ...] = ()
    shared: tuple[Shared, ...] = ()
    data_files: tuple[Path, ...] = ()


def tags_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;@]+", text.lower())


def finished(drafts: list[Draft], file: Path) -> Contents:
    specs: list[Spec] = []
    for draft in drafts:
        specs += _tests(draft, file) if draft.kind == "test" else ()
        if len(specs) > MOST_TESTS:
            raise UnreadableError(f"The file has more than the limit of {MOST_TESTS} tests.", draft.line)
    return Contents(
        tuple(specs),
        tuple(_shared(draft, file) for draft in drafts if draft.kind != "test"),
        tuple(file.parent / table.file for draft in drafts for table in draft.tables if table.file),
    )


def _shared(draft: Draft, file: Path) -> Shared:
    errors = list(draft.errors)
    if draft.after or draft.tables:
        errors.append(SpecError(draft.line, "`After:` and data belong to a test, not to a shared step."))
    parameters = re.findall(r"\{([^{}]+)\}", draft.name)
    start = [Line(draft.line, f'Go to "{draft.url}"')] if draft.url else []
    lines = tuple(data.with_variables(line, parameters) for line in (*start, *draft.before, *draft.lines))
    errors += data.strays(lines, "The phrase has no parameter", parameters) if parameters else []
    return Shared(draft.name, file, draft.line, lines, draft.kind == "login", tuple(errors))


def _tests(draft: Draft, file: Path) -> Iterator[Spec]:
    lines = (*draft.before, *draft.lines) if draft.lines else ()
    spec = Spec(draft.name, file, draft.line, draft.url, lines, tuple(draft.errors), tuple(draft.after))
    spec = replace(spec, tags=tuple(dict.fromkeys(draft.tags)), notes=tuple(draft.notes), unread=tuple(draft.unread))
    try:
        if sum(1 + len(line.bullets) for line in (*lines, *draft.after)) > MOST_LINES:
            raise UnreadableError(f"The test has more than the limit of {MOST_LINES} steps.", draft.line)
        rows = [(row, table.tags) for table in draft.tables for row in data.rows(table, spec)]
    except UnreadableError as error:
        yield replace(spec, lines=(), after=(), errors=(*spec.errors, SpecError(error.line, str(error))))
        return
    for number, (row, tags) in enumerate(rows or [({}, ())], 1):
        name = f"{spec.name} [row {number}]" if len(rows) > 1 else spec.name
        yield replace(data.for_row(spec, row), name=name, tags=(*spec.tags, *tags))
