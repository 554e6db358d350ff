"""Decides what each heading of a Markdown document is: a test, a group of tests, a part of a test, or commentary."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from pacts.spec.drafts import Draft
from pacts.spec.headers import header_kind, is_surely_step
from pacts.spec.likeness import is_action, may_be_action, reads_as_check
from pacts.spec.markdown_body import RUN, UNHEADED, UNNAMED, is_step, later_steps, may_be_test, start_of_test
from pacts.spec.raw_lines import OPENERS, Raw, raw_lines, unread_raw

_COMMENTARY = re.compile(
    r"(?:\d+\.? )?(?:(?:in |out of )?scope|overview|introduction|purpose|goals|objectives|assumptions|risks|references"
    r"|known issues|(?:test )?environments?|(?:entry|exit) criteria)",
    re.I,
)
_MAY_LIST_STEPS = re.compile(r"pre-?(?:condition|requisite)|actual", re.I)  # that are not the test's own


@dataclass(eq=False)
class Section:
    heading: Raw
    level: int
    parent: Section | None = None
    is_inline: bool = False  # opened by a line such as `Test:`, and not by a heading
    raws: list[Raw] = field(default_factory=list)
    cases: list[Draft] = field(default_factory=list)  # from a table that names its own tests
    header: str = ""  # the kind of its latest header
    has_steps: bool = False
    has_check: bool = False
    has_table: bool = False  # of its own steps
    is_headed: bool = False  # it has a `Steps:` header, or such a table
    is_group: bool = False  # there are tests under it

    @property
    def is_test(self) -> bool:
        is_named = self.heading.whole != self.heading.text and not self.is_group  # "## Test: ..."
        return self.has_steps or self.heading.header != "test" or ((is_named or self.is_headed) and not self.cases)

    def add(self, raw: Raw) -> None:
        self.raws.append(raw)
        self.header = self.header if raw.header in UNHEADED else raw.header
        self.is_headed |= raw.header == "steps"
        self.has_steps = self.has_steps or self._is_own_step(raw)
        self.has_check = self.has_check or raw.header == "expected" or (not raw.header and reads_as_check(raw.text))

    def _is_own_step(self, raw: Raw) -> bool:
        """Those under `Before:` and `After:` may be for the tests below."""
        if self.header in ("before", "after"):
            return False
        if self.header == "data" and not raw.header:
            return raw.marker == "number" or is_surely_step(raw.text)
        return is_step(raw) or (self.header in RUN and not raw.header)


def heading_of(number: int, title: str) -> Raw:
    """The heading as a line of plain text: a header, a numbered step, or the title of what may be a test."""
    raw = next(raw_lines([(number, title if ":" in title or not header_kind(title) else title + ":")]), None)
    if raw and (raw.header not in UNHEADED or re.match(r"step \d", title, re.I)):
        return raw
    return Raw(number, title, title, header="test")


class Outline:
    def __init__(self, name: str) -> None:
        self._current = Section(Raw(1, name, name, header="test"), 0)
        self._last_test: Section | None = None
        self._tags: list[Raw] = []  # that stand above the next heading
        self.sections = [self._current]

    def take(self, level: int, title: str, heading: Raw, raws: list[Raw]) -> None:
        """A heading, as `heading_of` reads it, and what stands under it."""
        titled = replace(heading, text=title, whole=title, header="test", marker="")
        self._tags = self._trailing_tags()
        if heading.header == "note" and not heading.text:
            self._take_note(titled, level, raws)
        elif _is_commentary(heading, raws):
            self._take_commentary(titled, level, raws)
        elif heading.header in OPENERS and heading.whole != heading.text:
            self._open(heading, level, raws)
        elif heading.header == "test" or self._names_page(heading, level, raws):
            self._take_titled(titled, level, raws)
        elif heading.header:
            self._take_header(heading, level, raws)
        else:  # "Step 2: ...", which is the step itself or the title of some
            is_title = raws and not (is_surely_step(heading.text) or reads_as_check(heading.text))
            self._go_on([replace(heading, header="steps", text="") if is_title else heading, *raws])

    def add(self, raws: Iterable[Raw]) -> None:
        for raw in raws:
            current = self._current
            if raw.header in OPENERS:
                self._tags = self._trailing_tags()
                self._begin(Section(raw, current.level, current.parent if current.is_inline else current, True))
            elif raw.read and raw.header == "case":
                self._add_case(raw, raw.read)
            else:
                current.add(raw)

    def _trailing_tags(self) -> list[Raw]:
        raws, tags = self._current.raws, []
        while raws and raws[-1].header == "labels":
            tags.append(raws.pop())
        return tags[::-1]

    def _go_on(self, raws: list[Raw]) -> None:
        tags, self._tags = self._tags, []
        self.add([*tags, *raws])

    def _begin(self, section: Section) -> None:
        self._last_test = self._current if self._current.has_steps else self._last_test
        self._current = section
        self.sections.append(section)
        self._tags = [replace(raw, header="tags") for raw in self._tags]
        self._go_on([])

    def _open(self, heading: Raw, level: int, raws: list[Raw]) -> None:
        parent = self._current
        while parent.parent and (parent.level >= level or parent.is_inline):
            parent = parent.parent
        self._begin(Section(heading, level, parent))
        self.add(raws)

    def _add_case(self, raw: Raw, case: Draft) -> None:
        """A table of one test's steps is a part of its section. A second such table is another test."""
        current = self._current
        if case.name != UNNAMED:
            case.name = case.name.replace(UNNAMED, current.heading.text)
            current.cases.append(case)
            return
        if current.has_table and case.lines:
            self._begin(Section(replace(current.heading, number=raw.number), current.level, current.parent or current))
            self.add(each for each in current.raws[:20] if each.header in ("url", "tags"))
        self._current.add(replace(raw, header="read"))
        self._current.has_table = self._current.is_headed = True

    def _take_commentary(self, title: Raw, level: int, raws: list[Raw]) -> None:
        """It is not run, unless it holds a whole test: a page may well be called Overview."""
        end = _end_of_commentary(raws)
        start = None if _is_excluded(title.text) else start_of_test(raws[:end])
        if start is not None or any(raw.header in ("steps", "expected") for raw in raws[end:][:1]):
            cut = end if start is None else start
            self._open(title, level, _prose(raws[:cut], "description") + raws[cut:])
            return
        if may_be_test(raws[:end]):
            self.add([unread_raw(title.number, f'The section "{title.text}"', "")])
        self._go_on(_prose([title, *raws[:end]], "description") + raws[end:])

    def _take_note(self, title: Raw, level: int, raws: list[Raw]) -> None:
        """Such as "Preconditions". With no `Steps` to come, the test's steps may follow the note's own text."""
        current, end = self._current, _end_of_commentary(raws)
        is_test = start_of_test(raws[:end]) == 0 and not _MAY_LIST_STEPS.search(title.text)
        if is_test and not title.steps_follow and not (current.has_steps and level > current.level > 0):
            self._open(title, level, raws)
            return
        if not (current.has_steps or title.steps_follow or any(raw.header == "steps" for raw in raws)):
            end = later_steps(raws[:end]) or end
        label = title.text if level > current.level or current.is_headed else "description"
        self._go_on(_prose([title], "heading") + _prose(raws[:end], label) + raws[end:])

    def _names_page(self, heading: Raw, level: int, raws: list[Raw]) -> bool:
        """ "Validation", "Tags" and their like are headers, and the names of things to test too."""
        if heading.text or heading.header not in ("outcome", "tags", "data", "url"):
            return False
        if heading.header != "outcome":
            return start_of_test(raws) == 0 and not raws[0].text.startswith("|")
        current = self._current
        is_awaited = current.has_steps and (level > current.level or not current.has_check)
        return _acts(raws) or not is_awaited

    def _take_header(self, heading: Raw, level: int, raws: list[Raw]) -> None:
        current = self._current
        is_idle = not (current.is_test or current.cases) and level <= current.level
        if heading.header == "expected" and is_idle and self._last_test:
            self._current = self._last_test  # a heading such as "Screenshot" stands between it and its steps
        self._go_on([heading, *raws])

    def _take_titled(self, title: Raw, level: int, raws: list[Raw]) -> None:
        current = self._current
        is_under, acts = level > current.level > 0, _acts(raws)
        is_another = current.has_check and not current.is_headed and any(raw.marker and is_step(raw) for raw in raws)
        if is_under and current.is_headed and (acts or any(raw.marker == "number" for raw in raws)):
            self._go_on(_prose([title], "heading") + raws)
        elif is_under and current.has_steps and not (acts or is_another):
            # What checks the page that the steps have reached belongs to them.
            kept = [raw if raw.header or reads_as_check(raw.text) else replace(raw, header="prose") for raw in raws]
            self._go_on(_prose([title], "" if reads_as_check(title.text) and not raws else "heading") + kept)
        else:
            self._open(title, level, raws)


def _is_commentary(heading: Raw, raws: Sequence[Raw]) -> bool:
    if heading.header == "before" and heading.whole.lower().startswith("background"):
        return not any(raw.marker or is_step(raw) or may_be_action(raw.text) for raw in raws)
    return _COMMENTARY.fullmatch(heading.whole) is not None


def _is_excluded(title: str) -> bool:
    return title.lower().endswith("out of scope")


def _end_of_commentary(raws: Sequence[Raw]) -> int:
    """At the first header of something that is run."""
    return next((at for at, raw in enumerate(raws) if raw.header not in (*UNHEADED, "note", "outcome")), len(raws))


def _prose(raws: Iterable[Raw], label: str) -> list[Raw]:
    """A table or a code block in a note is a part of the note. A table that is headed as steps is listed."""
    prose = []
    for raw in raws:
        if raw.header == "case":
            prose.append(unread_raw(raw.number, "This table", ""))
        elif not raw.read:
            prose.append(replace(raw, header="prose", label=raw.label or label))
    return prose


def _acts(raws: Sequence[Raw]) -> bool:
    """Whether they do more than check a page."""
    return any(
        raw.header in ("url", "steps", "case", *OPENERS)
        or (not raw.header and (is_action(raw.text) or (raw.marker and may_be_action(raw.text))))
        for raw in raws
    )
