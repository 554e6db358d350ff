"""Sizes far above real use, past which a file is refused before it costs time or memory."""

from __future__ import annotations

LARGEST_FILE = 5_000_000
MOST_LINES = 2_000  # in one test
MOST_ROWS = 1_000  # in one data table
MOST_COLUMNS = 500  # in one data table
MOST_TAGS = 1_000  # above a file's tests
MOST_TESTS = 10_000  # in one file, data rows included
MOST_STEPS = 50_000  # in one file: each test once for each of its rows, with its shared steps written out
MOST_TEXT_LINES = 200_000  # that are not blank, in a file that is no sheet


class UnreadableError(Exception):
    """Why a file, or a table in it, cannot be used: a whole sentence."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class NoTestsError(UnreadableError):
    """A document or a table about something else."""


def check_steps(count: int, line: int) -> None:
    if count > MOST_STEPS:
        raise UnreadableError(
            f"The file has more than the limit of {MOST_STEPS} steps in all, with its data rows and shared steps "
            "written out: split it.",
            line,
        )
