"""Text that a test does not run, and the checks that would be lost in it."""

from __future__ import annotations

import re

from pacts.domain.plan import Line
from pacts.spec.drafts import Draft
from pacts.spec.headers import header_kind, might_be_step
from pacts.spec.likeness import orders_check, reads_as_check, states_check
from pacts.spec.raw_lines import Raw
from pacts.spec.unread import leave_unread

# Whatever these hold, it is no part of the test.
_APART = re.compile(r"description|objective|pre-?(?:condition|requisite)|actual|feature|title|heading", re.I)
_STATE_AFTER = re.compile(r"post-?condition|status", re.I)
_REMEDY = "put it under `Expected:` to have it checked, or under `Description:` to leave it out"


class Notes:
    """Those of one test."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._checks_above: list[int] = []  # the lines above the steps that state a check

    def keep(self, raw: Raw, label: str = "") -> None:
        """`label` is the words that head it as a note. Without them, only its place made it one."""
        self._draft.notes.append(Line(raw.number, raw.whole))
        if _APART.search(label):
            return
        is_outcome = header_kind(label) == "outcome" or _STATE_AFTER.match(label)
        is_check = states_check(raw.text) or orders_check(raw.text)
        if self._draft.lines and is_check:
            self._leave(raw.number, is_suspect=bool(is_outcome) or not label or orders_check(raw.text))
        elif self._draft.lines:
            if (is_outcome and reads_as_check(raw.text)) or (not label and (raw.follows_gap or raw.marker)):
                self._leave(raw.number)
        elif is_check and (is_outcome or not label or orders_check(raw.text)):
            self._checks_above.append(raw.number)
        elif not label and might_be_step(raw.text):
            self._leave(raw.number)

    def close(self, has_check: bool) -> None:
        """A description may repeat the test's check. If the test has none, that was its check."""
        for number in self._checks_above:
            self._leave(number, is_suspect=bool(self._draft.lines) and not has_check)

    def _leave(self, number: int, is_suspect: bool = False) -> None:
        leave_unread(self._draft, number, "This line", (), _REMEDY, is_suspect)
