"""Feature files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser

from pacts.model.plan import Line, SpecError
from pacts.spec import step_data
from pacts.spec.data import Table
from pacts.spec.drafts import Draft
from pacts.spec.grids import Row
from pacts.spec.headers import MARKER, header_kind, is_surely_step
from pacts.spec.limits import UnreadableError

Node = Mapping[str, Any]
_ENGLISH = ("Given ", "When ", "Then ", "And ", "But ")


def read(text: str) -> list[Draft]:
    try:
        feature: Node | None = Parser().parse(text.replace("\xa0", " ")).get("feature")
    except ParserError as error:
        first = error.errors[0] if isinstance(error, CompositeParserException) else error
        said = re.sub(r"^\(\d+:\d+\): (expected: .*?, got )?", "", str(first))[:200]
        line = getattr(first, "location", {}).get("line", 1)
        raise UnreadableError(f"This is not Gherkin: {said}.", line) from None
    drafts = list(_scenarios(feature, Draft("", 1))) if feature else []
    if not drafts:
        raise UnreadableError("The file has no scenario.")
    return drafts


def _scenarios(group: Node, outer: Draft) -> Iterator[Draft]:
    """Of a feature, or of a rule in it."""
    common = _draft(group)
    common.inherit(outer)
    for child in group["children"]:
        if "rule" in child:
            yield from _scenarios(child["rule"], common)
        elif "background" in child:
            background = _draft(child["background"])
            common.url = background.url or common.url
            common.before, common.errors = common.before + background.lines, common.errors + background.errors
        else:
            draft = _draft(child["scenario"])
            draft.inherit(common)
            yield draft


def _draft(node: Node) -> Draft:
    number = node["location"]["line"]
    draft = Draft(node["name"] or f"{node['keyword']} at line {number}", number, tags=_tags(node))
    # Gherkin takes whatever it does not know, between a title and the first step, as description.
    for text in filter(None, map(str.strip, node["description"].split("\n"))):
        words, colon, rest = text.partition(":")
        is_lost_test = colon and header_kind(words) in ("test", "before", "data")
        if header_kind(words) == "url":
            draft.url = rest.strip()
        elif is_lost_test or ("steps" in node and is_surely_step(MARKER.sub("", text, 1))):
            message = f'Gherkin would skip "{text[:100]}" as description: begin it with a keyword, in its exact case.'
            draft.errors.append(SpecError(number, message))
        else:
            draft.notes.append(Line(number, text))
    for step in node.get("steps", ()):
        try:
            draft.lines += _lines(step)
        except UnreadableError as error:
            draft.errors.append(SpecError(error.line, str(error)))
    for examples in node.get("examples", ()):
        rows = [examples["tableHeader"], *examples["tableBody"]] if "tableHeader" in examples else []
        draft.tables.append(Table(examples["location"]["line"], _rows(rows), tags=tuple(_tags(examples))))
    return draft


def _lines(step: Node) -> list[Line]:
    keyword = step["keyword"] if step["keyword"] in _ENGLISH else ""
    line = Line(step["location"]["line"], keyword + step["text"])
    if "dataTable" in step:
        return step_data.with_table(line, _rows(step["dataTable"]["rows"]))
    if "docString" in step:
        value = step["docString"]["content"]
        said = replace(line, text=line.text.rstrip(":") + ' "${value}"', values=(("value", value),))
        return step_data.with_value(line, value) or [said]
    return [line]


def _rows(rows: Sequence[Node]) -> list[Row]:
    return [Row(row["location"]["line"], [cell["value"] for cell in row["cells"]]) for row in rows]


def _tags(node: Node) -> list[str]:
    return [tag["name"].removeprefix("@").lower() for tag in node.get("tags", ())]
