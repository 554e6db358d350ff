"""Markdown: a heading starts a test, and what is under it reads as plain text does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pacts.domain.plan import Line
from pacts.spec import text
from pacts.spec.columns import Headings
from pacts.spec.drafts import Draft
from pacts.spec.likeness import may_be_action, reads_as_check, states_check
from pacts.spec.limits import NoTestsError, check_steps
from pacts.spec.markdown_blocks import parts_of
from pacts.spec.markdown_body import UNHEADED, PartReader, without_prose
from pacts.spec.markdown_details import front_matter
from pacts.spec.markdown_outline import Outline, Section, heading_of
from pacts.spec.raw_lines import Raw
from pacts.spec.unread import leave_unread


def read(source: str, file: Path, columns: Headings, runs_code: bool = True) -> list[Draft]:
    """`runs_code`: steps in a code block are steps, and not an example."""
    front, source = front_matter(source)
    outline, (top, *parts) = Outline(file.stem), parts_of(source)
    outline.add([*front, *PartReader("", columns, runs_code).read(top.blocks)])
    headings = [heading_of(part.number, part.title) for part in parts]
    text.mark_steps_ahead(headings)
    for part, heading in zip(parts, headings, strict=True):
        raws = PartReader(heading.header, columns, runs_code).read(part.blocks)
        outline.take(part.level, part.title, heading, raws)
    _mark_groups(outline.sections)
    drafts = _Tests(outline.sections).drafts
    if not drafts:
        raise NoTestsError("The file is a Markdown document with no steps: list them under a heading.")
    return sorted(drafts, key=lambda draft: draft.line)


def _mark_groups(sections: Sequence[Section]) -> None:
    for section in reversed(sections):
        if section.parent and (section.is_test or section.cases or section.is_group):
            section.parent.is_group = True
    root, *rest = sections
    if rest and rest[0].level == 1 and rest[0].is_group:  # the document's title, which is above every test
        for section in rest[1:]:
            if section.parent is root and not section.is_group:
                section.parent = rest[0]


class _Tests:
    """The tests of a document, each with what the headings above it say."""

    def __init__(self, sections: Sequence[Section]) -> None:
        self.drafts: list[Draft] = []
        self._commons: dict[Section | None, Draft] = {None: Draft("", 1)}
        self._notes: list[Line] = []  # that wait for the next test
        self._inherited = 0  # steps
        for section in sections:
            self._commons[section] = self._commons[section.parent]
            if section.is_test:
                self._add_test(section)
            elif section.is_group or section.cases or not section.parent:
                self._add_group(section)
            else:
                self._add_other(section)

    def _add(self, drafts: list[Draft], common: Draft) -> None:
        for draft in drafts:
            if draft.kind == "test":
                self._pass_down(common, draft)
            draft.notes[:0], self._notes = self._notes, []
            self.drafts.append(draft)

    def _pass_down(self, common: Draft, draft: Draft) -> None:
        self._inherited += len(common.before) + len(common.after)
        check_steps(self._inherited, draft.line)
        draft.inherit(common)

    def _add_test(self, section: Section) -> None:
        drafts = text.drafts_of([section.heading, *without_prose(section.raws)], section.heading.text)
        own = _common(section) if section.cases else Draft("", 1)
        for case in section.cases:
            self._pass_down(own, case)
        self._add(drafts + section.cases, self._commons[section])

    def _add_group(self, section: Section) -> None:
        common = _common(section)
        self._notes += common.notes
        self._pass_down(self._commons[section], common)
        self._commons[section] = common
        self._add(section.cases, common)

    def _add_other(self, section: Section) -> None:
        """A section with no test in or under it. Above the tests of its group, its headers hold for them."""
        own, common = _common(section), self._commons[section]
        part, number = f'The section "{section.heading.text}"', section.heading.number
        if self.drafts and self.drafts[-1].line >= common.line:
            above, remedy = self.drafts[-1], "list its steps, move it to the tests that it is for, or head it Notes"
            above.notes += own.notes
            is_suspect = bool(own.before or own.after or own.tables or own.errors) or _may_check(section, above)
            leave_unread(above, number, part, (), remedy, is_suspect)
            return
        self._notes += own.notes
        if own.url or own.before or own.after or own.tags or own.needs or own.known or own.tables or own.errors:
            common.include(replace(own, notes=[]))
        elif section.raws and section.level > 1:
            leave_unread(common, number, part, (), "")


def _may_check(section: Section, above: Draft) -> bool:
    """Whether its paragraphs are a test of their own, or the check that the test above lacks."""
    texts = [raw.text for raw in section.raws if not raw.header]
    if not any(map(states_check, texts)):
        return False
    return may_be_action(texts[0]) or not any(line.expected or reads_as_check(line.text) for line in above.lines)


def _common(section: Section) -> Draft:
    """What a section with no steps says."""
    draft = text.drafts_of(list(_headed(section.raws)), "")[0]
    draft.line = section.heading.number
    draft.notes += draft.lines  # a paragraph that came after a header of data
    return draft


def _headed(raws: Sequence[Raw]) -> Iterator[Raw]:
    header = ""
    for raw in raws:
        header = header if raw.header in UNHEADED else raw.header
        is_address = header == "url" and " " not in raw.text
        is_kept = raw.header or is_address or header in ("before", "after", "data")
        yield raw if is_kept else replace(raw, header="prose")
