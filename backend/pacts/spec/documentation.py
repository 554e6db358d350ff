"""A README and its like give instructions too, so only what is plainly a test counts as one there."""

from __future__ import annotations

import re
from pathlib import Path

from pacts.spec.drafts import Draft
from pacts.spec.headers import might_be_step
from pacts.spec.likeness import is_action, orders_check, reads_as_check, states_check
from pacts.spec.limits import NoTestsError
from pacts.spec.unread import leave_unread

_NAME = re.compile(r"(?:readme|changelog|contributing|licen[cs]e|copying)\.(?:txt|md|markdown)", re.I)
_LONGEST_STEP = 150  # characters; what is longer explains something


def is_named_so(file: Path) -> bool:
    return _NAME.fullmatch(file.name) is not None


def tests_among(drafts: list[Draft]) -> list[Draft]:
    """Raises NoTestsError where there are none but something comes near, so that the file is listed."""
    if not any(map(_is_plainly_test, drafts)):
        if any(map(_is_nearly_test, drafts)):
            raise NoTestsError("The file gives instructions, and no test.")
        return []
    tests, others = list[Draft](), list[Draft]()
    for draft in drafts:
        is_test = draft.kind != "test" or _is_plainly_test(draft) or _checks(draft) or _share_of_steps(draft) == 1
        (tests if is_test else others).append(draft)
    for draft in others:
        leave_unread(tests[0], draft.line, f'The section "{draft.name}"', (), "")
    return tests


def _is_plainly_test(draft: Draft) -> bool:
    """Most of its lines read like steps. Without `URL:` or `Expected:`, it has to both act and check."""
    acts, checks = _acts(draft), _checks(draft)
    if draft.url or any(line.expected for line in draft.lines):
        return (acts or checks) and _share_of_steps(draft) >= 0.5
    return acts and checks and _share_of_steps(draft) >= 0.75


def _is_nearly_test(draft: Draft) -> bool:
    if not draft.lines:
        return bool(draft.errors)
    return _checks(draft) and _share_of_steps(draft) >= (0.5 if _acts(draft) else 1)


def _acts(draft: Draft) -> bool:
    return any(map(is_action, _sentences(draft)))


def _sentences(draft: Draft) -> list[str]:
    return [line.text for line in (*draft.before, *draft.lines) if len(line.text) <= _LONGEST_STEP]


def _checks(draft: Draft) -> bool:
    return any(states_check(text) or orders_check(text) for text in _sentences(draft))


def _share_of_steps(draft: Draft) -> float:
    lines = [line for line in draft.lines if line.wraps != "lower"]
    steps = sum(line.expected or might_be_step(line.text) or reads_as_check(line.text) for line in lines)
    return steps / len(lines) if lines else 0
