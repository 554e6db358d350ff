"""What a sheet says around its tables: titles, and labelled values such as "Test case: Log in"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from pacts.domain.plan import Line, SpecError
from pacts.spec.drafts import Draft, tags_in
from pacts.spec.grids import Row
from pacts.spec.headers import header_kind, is_surely_step
from pacts.spec.headings import CHECK_KINDS, STEP_KINDS, Headings, Kind, kind_of
from pacts.spec.unread import leave_unread

_LABELS = {"test": Kind.TITLE, "url": Kind.URL, "tags": Kind.TAGS, "note": Kind.NOTE}
_MOVE_IT = "move it into the table's columns of steps and expectations, or begin it with `Note:`"


class Detail(NamedTuple):
    kind: Kind
    label: str
    value: str


def details_in(row: Row, headings: Headings) -> list[Detail]:
    """Of a row such as "Test case: Log in", or "ID", "7", "Priority", "High". Empty unless it begins with a label."""
    details: list[Detail] = []
    for cell in filter(None, row.cells):
        label, _, value = (part.strip() for part in cell.partition(": "))
        kind = _kind(label.rstrip(":"), headings)
        is_case_id = not value and re.search(r"\d", label)  # "TC1"
        if details and not details[-1].value and not cell.endswith(":"):
            details[-1] = details[-1]._replace(value=cell)
        elif cell.endswith(":") or (kind is not Kind.UNKNOWN and not is_case_id):
            details.append(Detail(kind, label.rstrip(":"), value))
        elif details:
            details.append(Detail(Kind.UNKNOWN, "", cell))
        else:
            return []
    return details


def _kind(label: str, headings: Headings) -> Kind:
    kind = kind_of(label, headings)
    if kind is Kind.SUMMARY:
        return Kind.TITLE
    if kind in (Kind.ABOUT, Kind.ITEM_TYPE) or label.lower().endswith(" description"):
        return Kind.NOTE
    return _LABELS.get(header_kind(label) or "", kind) if kind is Kind.UNKNOWN else kind


class Surroundings:
    """What has been said outside the tables so far."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._names: dict[Kind, str] = {}
        self._url: str | None = None
        self._tags: list[str] = []  # for every case
        self.ahead = Draft("", 0)  # for the next case alone
        self.announces_case = True
        self.is_in_note = False  # under a label such as "Preconditions", before the case's table

    def take(self, row: Row, details: Sequence[Detail], current: Draft | None) -> None:
        for kind, label, value in details:
            if kind in (Kind.ID, Kind.TITLE) and value and "\n" not in value:
                self._names = (self._names if self.announces_case else {}) | {kind: value}
                self.announces_case = True
            elif kind is Kind.URL and value:
                self._url = value
                self.ahead.errors += [SpecError(row.number, fault) for fault in row.faults.values()]
            elif kind is Kind.TAGS:
                (self.ahead.tags if self._names else self._tags).extend(tags_in(value))
            elif kind is Kind.NOTE:
                self.draft(current).notes.append(Line(row.number, f"{label}: {' '.join(value.split())}"))
            elif value:
                is_suspect = kind in (*STEP_KINDS, *CHECK_KINDS) and not value.isdigit()
                leave_unread(self.draft(current), row.number, f"Row {row.number}", [value], _MOVE_IT, is_suspect)
            self.is_in_note = kind is Kind.NOTE and not value and self.announces_case

    def take_unlabelled(self, row: Row, current: Draft | None) -> None:
        filled = [cell for cell in row.cells if cell]
        # A title often reads like a check: "Verify that staff can log in".
        is_title = len(filled) == 1 and "\n" not in filled[0] and not is_surely_step(filled[0])
        if is_title or self.is_in_note:
            self.note(row, current)
        else:
            leave_unread(self.draft(current), row.number, f"Row {row.number}", filled, _MOVE_IT)

    def note(self, row: Row, current: Draft | None) -> None:
        self.draft(current).notes.append(Line(row.number, " ".join(" ".join(row.cells).split())))

    def draft(self, current: Draft | None) -> Draft:
        """The one that a row outside the table is listed with."""
        return current if current and not self.announces_case else self.ahead

    def next_draft(self, name: str, number: int) -> Draft:
        """`name` is what the case's own row calls it, if anything."""
        said = " ".join(self._names[kind] for kind in (Kind.ID, Kind.TITLE) if kind in self._names) or self._name
        draft, self.ahead = self.ahead, Draft("", 0)
        draft.name = name or (said if self.announces_case else f"{said}:{number}")
        draft.line, draft.url, draft.tags = number, self._url, self._tags + draft.tags
        self.announces_case = self.is_in_note = False
        return draft
