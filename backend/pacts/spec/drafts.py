"""What every format is read into, and how that becomes tests."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pacts.domain.plan import Line, Shared, Spec, SpecError
from pacts.spec import data
from pacts.spec.data_rows import Template
from pacts.spec.data_tables import Records, Tables
from pacts.spec.known_failure import known_failure
from pacts.spec.limits import MOST_LINES, MOST_TAGS, MOST_TESTS, UnreadableError, check_steps
from pacts.spec.usage import Usage

Kind = Literal["test", "shared", "login"]
_MOST_INHERITED = 100  # errors or unread parts: each test has a copy, and so many tell the user enough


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
    needs: list[Line] = field(default_factory=list)
    known: list[Line] = field(default_factory=list)  # its `Known failure:`
    has_slots: bool = False  # the places of its data are marked already, by its format's own rules

    def say(self, header: str, line: Line) -> None:
        """`header` is "needs" or "known"."""
        (self.needs if header == "needs" else self.known).append(line)

    def inherit(self, common: Draft) -> None:
        """What stands above a file's first test holds for each."""
        if len(common.tags) > MOST_TAGS:
            raise UnreadableError(f"More than the limit of {MOST_TAGS} tags stand above the tests.", common.line)
        self.url, self.tables = self.url or common.url, self.tables or common.tables
        self.before, self.after = common.before + self.before, self.after + common.after
        self.tags, self.errors = common.tags + self.tags, common.errors[:_MOST_INHERITED] + self.errors
        self.unread = common.unread[:_MOST_INHERITED] + self.unread
        others = (line for line in common.needs[:_MOST_INHERITED] if line.text.casefold() != self.name.casefold())
        self.needs, self.known = [*others, *self.needs], common.known[:2] + self.known

    def include(self, part: Draft) -> None:
        """Takes on all but the name and the steps of a part that was read by itself."""
        self.url = self.url or part.url
        self.before += part.before
        self.after += part.after
        self.notes += part.notes
        self.unread += part.unread
        self.errors += part.errors
        self.tags += part.tags
        self.tables += part.tables
        self.needs += part.needs
        self.known += part.known


@dataclass(frozen=True, slots=True)
class Contents:
    specs: tuple[Spec, ...] = ()
    shared: tuple[Shared, ...] = ()
    data_files: tuple[Path, ...] = ()


def pass_down(common: Draft, drafts: Sequence[Draft]) -> None:
    """Gives the tests what stands above them. With no test to take it, the first shared step says so."""
    tests = [draft for draft in drafts if draft.kind == "test"]
    check_steps(len(tests) * (len(common.before) + len(common.after)), common.line)
    for test in tests:
        test.inherit(common)
    if drafts and not tests:
        drafts[0].unread += common.unread
        drafts[0].errors += common.errors
        for line in (*common.before, *common.after)[:1]:
            drafts[0].errors.append(SpecError(line.number, "This step is never run: the file has no test."))


def tags_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;@]+", text.lower())


def finished(drafts: list[Draft], file: Path, library: Sequence[Shared] = ()) -> Contents:
    """`library` has the shared steps that the file may use besides its own."""
    own = tuple(_shared(draft, file) for draft in drafts if draft.kind != "test")
    usage, tables = Usage((*own, *library)), Tables(file.parent)
    tests = list(_within_limits([draft for draft in drafts if draft.kind == "test"], usage, tables))
    in_shared = [part for draft in drafts if draft.kind != "test" for part in draft.unread][:_MOST_INHERITED]
    specs: list[Spec] = []
    for draft, records in tests:
        tables.report(draft, records)
        draft.unread += in_shared
        specs += _for_each_row(draft, _spec(draft, file, usage), records, usage)
    data_files = (file.parent / table.file for draft in drafts for table in draft.tables if table.file)
    return Contents(tuple(specs), own, tuple(dict.fromkeys(data_files)))


def _shared(draft: Draft, file: Path) -> Shared:
    errors = list(draft.errors)
    if draft.after or draft.tables or draft.needs or draft.known:
        errors.append(
            SpecError(
                draft.line, "`After:`, `Needs:`, `Known failure:` and data belong to a test, not to a shared step."
            )
        )
    parameters = re.findall(r"\{([^{}]+)\}", draft.name)
    start = [Line(draft.line, f'Go to "{draft.url}"')] if draft.url else []
    lines = tuple(data.with_variables(line, parameters) for line in (*start, *draft.before, *draft.lines))
    errors += data.strays(lines, "The phrase has no parameter", parameters) if parameters else []
    return Shared(draft.name, file, draft.line, lines, draft.kind == "login", tuple(errors))


def _within_limits(drafts: list[Draft], usage: Usage, tables: Tables) -> Iterator[tuple[Draft, list[Records]]]:
    """Each test with its data. The file is counted before any test is copied for its rows."""
    steps = tests = 0
    for draft in drafts:
        lines = (*draft.before, *draft.lines, *draft.after)
        try:
            if sum(1 + len(line.bullets) for line in lines) > MOST_LINES:
                raise UnreadableError(f"The test has more than the limit of {MOST_LINES} steps.", draft.line)
            named = (*lines, Line(draft.line, f"{draft.name} {draft.url}"))
            used = data.names_in(named) | usage.column_names if draft.tables else set()
            records = [tables.read(table, used) for table in draft.tables]
        except UnreadableError as error:
            errors = [*draft.errors, SpecError(error.line, str(error))]
            draft, records, lines = replace(draft, lines=[], after=[], errors=errors), [], ()
        copies = sum(len(each.rows) for each in records) or 1
        steps, tests = steps + copies * usage.size(lines), tests + copies
        if tests > MOST_TESTS:
            raise UnreadableError(f"The file has more than the limit of {MOST_TESTS} tests.", draft.line)
        check_steps(steps, draft.line)
        yield draft, records


def _spec(draft: Draft, file: Path, usage: Usage) -> Spec:
    known = known_failure(draft.known[0], draft.lines) if draft.known and draft.lines else None
    errors = [SpecError(line.number, "A test has one `Known failure:`.") for line in draft.known[1:2]]
    return Spec(
        draft.name,
        file,
        draft.line,
        draft.url,
        lines=(*draft.before, *draft.lines) if draft.lines else (),
        errors=(*draft.errors, *errors, *([known] if isinstance(known, SpecError) else ())),
        after=tuple(draft.after),
        tags=tuple(dict.fromkeys(draft.tags)),
        notes=tuple(draft.notes),
        unread=tuple(dict.fromkeys(draft.unread)),
        shared=usage.shared,
        needs=tuple(dict.fromkeys(draft.needs)),
        known_failure=None if isinstance(known, SpecError) else known,
    )


def _for_each_row(draft: Draft, spec: Spec, tables: list[Records], usage: Usage) -> list[Spec]:
    specs: list[Spec] = []
    for records in tables:
        template = Template(spec, records.columns, usage.variables, draft.has_slots)
        specs += [replace(template.filled(row), tags=(*spec.tags, *records.tags)) for row in records.rows]
    if len(specs) > 1:
        return [replace(each, name=f"{each.name} [row {number}]") for number, each in enumerate(specs, 1)]
    return specs or [Template(spec, {}, (), draft.has_slots).filled({})]
