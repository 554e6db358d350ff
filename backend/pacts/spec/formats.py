"""Reads one file in its format."""

from __future__ import annotations

import re
from pathlib import Path

from pacts.spec import documentation, sheets, text
from pacts.spec.columns import Headings
from pacts.spec.decoding import EmptyError, guessed_encoding, read_document
from pacts.spec.drafts import Draft
from pacts.spec.grids import Grid, Row
from pacts.spec.limits import NoTestsError, UnreadableError
from pacts.spec.unread import guess_in

_SHEETS, _MARKDOWN = (".csv", ".tsv", ".xlsx"), (".md", ".markdown")
_PACKAGE = re.compile(
    r"[a-z0-9][\w.-]*(?:\[[\w, -]*\])? ?(?:(?:[<>=!~]=|[<>]) ?\d.*|@ \S+|; ?\w+ ?[<>=!].*)?|--?[a-z-]+[ =]\S+.*|git\+\S+",
    re.I,
)


def read(file: Path, headings: Headings, runs_code: bool = True) -> list[Draft]:
    return _with_guess(_drafts(file, headings, runs_code), file)


def read_text_format(file: Path) -> list[Draft]:
    """Whatever its suffix."""
    return _with_guess(text.read(read_document(file), file), file)


def read_found(file: Path, headings: Headings) -> list[Draft]:
    """Of a file that a search found."""
    if not documentation.is_named_so(file):
        return read(file, headings)
    try:
        drafts = read(file, headings, runs_code=False)
    except (NoTestsError, EmptyError):
        return []
    return documentation.tests_among(drafts)


def _with_guess(drafts: list[Draft], file: Path) -> list[Draft]:
    guess = guess_in("The file", guessed_encoding(file))
    for draft in drafts:
        draft.unread = guess + draft.unread
    return drafts


def _drafts(file: Path, headings: Headings, runs_code: bool) -> list[Draft]:
    """The libraries for the other formats are slow to import, so each waits for a file of its own."""
    suffix = file.suffix.lower()
    if suffix in _SHEETS:
        return sheets.read(file, headings)
    content = read_document(file)
    if suffix == ".feature":
        from pacts.spec import gherkin

        return gherkin.read(content)
    if suffix in _MARKDOWN:
        from pacts.spec import markdown

        return markdown.read(content, file, headings, runs_code)
    lines = [line for raw in content.split("\n") if (line := raw.partition("#")[0].strip().rstrip("\\ "))]
    if lines and all(_PACKAGE.fullmatch(line) for line in lines):
        raise UnreadableError("The file looks like a list of Python packages for pip, not a test.")
    return _pasted_table(content, file, headings) or text.read(content, file)


def _pasted_table(content: str, file: Path, headings: Headings) -> list[Draft] | None:
    """From a word processor, which puts tabs between the cells."""
    if not re.search(r"(?im)\b(steps?|action)\t(.{0,60}\t)?expected", content):
        return None
    lines = enumerate(content.split("\n"), 1)
    rows = [Row(number, [cell.strip() for cell in line.split("\t")]) for number, line in lines]
    return sheets.tests_in(Grid(rows), file.stem, headings)
