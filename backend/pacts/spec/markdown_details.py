"""Labelled details of a test: a Markdown table of two columns, or YAML front matter."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pacts.spec.grids import Row
from pacts.spec.headers import header_kind
from pacts.spec.raw_lines import Raw, raw_lines, unread_raw

if TYPE_CHECKING:
    import yaml

_ID = re.compile(r"(?:(?:test )?case |test |tc[ -]?)?(?:id|key)", re.I)
_TITLE = re.compile(r"(?:test )?(?:case )?(?:title|name)|test case|summary|(?:test )?scenario", re.I)
_ABOUT_THE_FILE = ("title", "name", "id", "author", "owner", "date", "version", "status")
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*(?=\n|$)")
_READ = ("url", "tags", "needs", "known", "steps", "expected", "outcome", "before", "after", "data")


def _label(row: Row) -> str:
    return row.cells[0].rstrip(": ")


def _is_label(words: str) -> bool:
    return bool(_ID.fullmatch(words) or _TITLE.fullmatch(words) or (header_kind(words) and not re.search(r"\d", words)))


def is_details(rows: Sequence[Row]) -> bool:
    """Its labels run down the first column, where a table of steps has them along the top."""
    if any(len(row.cells) != 2 for row in rows):
        return False
    count = sum(_is_label(_label(row)) for row in rows[1:])
    return count > 1 or (count == 1 and not _is_label(rows[0].cells[1]))


def details(rows: Sequence[Row]) -> Iterator[Raw]:
    """With a title, they start a test."""
    title = next((row for row in rows if _TITLE.fullmatch(_label(row)) and not _is_heading(row)), None)
    if title:
        ids = [row.cells[1] for row in rows if _ID.fullmatch(_label(row))]
        name = " ".join(" ".join([*ids[:1], title.cells[1]]).split())
        yield Raw(rows[0].number, name, f"Test: {name}", header="test")
    for row in rows:
        if row is not title and not _is_heading(row):
            yield from _detail(row.number, _label(row), row.cells[1].split("\n"))


def _is_heading(row: Row) -> bool:
    return row.cells[1].lower() in ("", "value", "details", "description")


def _detail(number: int, label: str, values: Sequence[str]) -> Iterator[Raw]:
    kind = header_kind(label)
    if kind in ("url", "tags", "needs", "known") or (kind == "data" and len(values) == 1):
        value = " ".join(values)
        yield Raw(number, value, f"{label}: {value}", header=kind or "")
    elif kind in _READ:
        yield from raw_lines((number, line) for line in (f"{label}:", *values))
    else:
        yield from (Raw(number, value, f"{label}: {value}", header="prose", label=label) for value in values)


def front_matter(source: str) -> tuple[list[Raw], str]:
    """Its details, and the document with blank lines in its place. What is no YAML mapping is left in the document."""
    found = _FRONT_MATTER.match(source)
    if not found:
        return [], source
    import yaml

    try:
        root = yaml.compose("\n" + found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return [], source
    if not isinstance(root, yaml.MappingNode):
        return [], source
    raws = [raw for key, value in root.value for raw in _entry(key, value)]
    return raws, "\n" * found[0].count("\n") + source[found.end() :]


def _entry(key: yaml.Node, value: yaml.Node) -> list[Raw]:
    number, label = key.start_mark.line + 1, key.value.replace("_", " ") if isinstance(key.value, str) else ""
    items, kind = value.value if isinstance(value.value, list) else [value], header_kind(label)
    is_text = all(isinstance(getattr(item, "value", None), str) for item in items)
    if not is_text or not (kind or label.lower() in _ABOUT_THE_FILE):
        return [unread_raw(number, f'"{label}" in the front matter', "write it below", is_suspect=kind in _READ)]
    return list(_detail(number, label, [line for item in items for line in item.value.strip().split("\n")]))
