"""Expected trouble, as a value."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from pacts.domain.element import Element


class Category(StrEnum):
    MISSING = "element_missing"
    AMBIGUOUS = "element_ambiguous"
    HIDDEN = "element_hidden"
    DISABLED = "element_disabled"
    COVERED = "element_covered"
    UNSTABLE = "element_unstable"
    OUT_OF_RANGE = "ordinal_out_of_range"
    OPTION_MISSING = "option_missing"
    INPUT_REJECTED = "input_rejected"
    ASSERTION = "assertion_failed"
    VALIDATION = "validation_error"
    SERVER_ERROR = "server_error"
    REQUEST_FAILED = "request_failed"
    SCRIPT_ERROR = "script_error"
    NOT_FOUND = "page_not_found"
    LOGIN_REQUIRED = "login_required"
    UNRESPONSIVE = "page_unresponsive"
    UNREACHABLE = "site_unreachable"
    BOT_CHALLENGE = "bot_challenge"
    CRASHED = "browser_crashed"
    PERSON_NEEDED = "person_needed"
    MODEL_UNAVAILABLE = "model_unavailable"
    SPEC = "spec_error"
    INTERNAL = "internal_error"


@dataclass(frozen=True, slots=True)
class Problem:
    category: Category
    summary: str
    expected: str | None = None
    actual: str | None = None
    gate: str | None = None  # unique, visible, enabled, stable, scoped or hit
    elements: tuple[Element, ...] = ()
    suggestion: str = ""
    counted: int | None = None
    refused: tuple[str, ...] = ()  # near misses, each with its reason
    untouched: bool = False  # nothing reached the page, so the step may be tried again


class Stopped(Exception):  # noqa: N818
    """Carries a problem out of the middle of an action."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.summary)
        self.problem = problem


class UsageError(Exception):
    """A mistake in the command line or the settings. Its message is all that the user sees."""
