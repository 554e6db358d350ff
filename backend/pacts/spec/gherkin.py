"""Feature files. Gherkin's compiler says which steps, tags and name each scenario has, and where its cells go."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser
from gherkin.pickles.compiler import Compiler

from pacts.domain.plan import Line, SpecError
from pacts.spec import data, step_data
from pacts.spec.drafts import Draft
from pacts.spec.grids import Row
from pacts.spec.headers import MARKER, header_kind, is_surely_step
from pacts.spec.likeness import is_action, reads_as_check, states_check
from pacts.spec.limits import UnreadableError, check_steps
from pacts.spec.step_blocks import with_block
from pacts.spec.unread import leave_unread

Node = Mapping[str, Any]
_ENGLISH = ("Given ", "When ", "Then ", "And ", "But ")


def read(text: str) -> list[Draft]:
    feature = _parsed(text)
    drafts, count = [], 0
    for scenario, backgrounds, common in _scenarios(feature, [], Draft("", 1)) if feature else ():
        count += sum(len(each["steps"]) for each in (*backgrounds, scenario))
        check_steps(count, _line(scenario))
        drafts.append(_test(scenario, backgrounds))
        drafts[-1].inherit(common)
    if not drafts:
        raise UnreadableError("The file has no scenario.")
    return drafts


def _parsed(text: str) -> Node | None:
    try:
        return Parser().parse(text).get("feature")
    except ParserError as error:
        first = error.errors[0] if isinstance(error, CompositeParserException) else error
        said = re.sub(r"^\(\d+:\d+\): (expected: .*?, got )?", "", str(first))[:200]
        line = getattr(first, "location", {}).get("line", 1)
        raise UnreadableError(f"This is not Gherkin: {said}.", line) from None


def _scenarios(group: Node, backgrounds: list[Node], outer: Draft) -> Iterator[tuple[Node, list[Node], Draft]]:
    """Of a feature, or of a rule in it: each with its backgrounds, and what the descriptions above it say."""
    common = Draft("", 1, tags=_tags(group))
    _describe(common, group)
    common.inherit(outer)
    for child in group["children"]:
        if "rule" in child:
            yield from _scenarios(child["rule"], backgrounds, common)
        elif "background" in child:
            backgrounds = [*backgrounds, child["background"]]
            _describe(common, child["background"])
        else:
            yield child["scenario"], backgrounds, common


def _test(scenario: Node, backgrounds: list[Node]) -> Draft:
    examples = [each for each in scenario["examples"] if each["tableBody"]]
    names = _column_names(examples)
    pickle, number = _compiled(scenario, backgrounds, names), _line(scenario)
    draft = Draft(pickle["name"] or f"{scenario['keyword']} at line {number}", number, has_slots=True)
    draft.tags = _tags(pickle)
    for node in (scenario, *scenario["examples"]):
        _describe(draft, node)
    written = {step["id"]: step for each in (*backgrounds, scenario) for step in each["steps"]}
    for step in pickle["steps"]:
        _add_step(draft, step, written[step["astNodeIds"][0]])
    if draft.url:
        draft.url = data.PLACEHOLDER.sub(lambda found: _as_slot(found, names), draft.url)
    draft.tables = [_table(each, names) for each in examples or scenario["examples"][:1]]
    _check_placeholders(draft, examples, names)
    return draft


def _column_names(examples: Sequence[Node]) -> dict[str, str]:
    """A variable's name for each heading. To Gherkin, `Name` and `name` are two columns."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for heading in dict.fromkeys(heading for each in examples for heading in _cells(each["tableHeader"])):
        name = data.column_name(heading)
        names[heading] = f"{name}_{len(names)}" if name in taken or not name else name
        taken.add(names[heading])
    return names


def _compiled(scenario: Node, backgrounds: list[Node], names: Mapping[str, str]) -> Node:
    """With a slot in place of each cell, so that a cell can stay a value and a password can be hidden."""
    # The compiler takes a heading for a regular expression.
    header = {"cells": [{"value": re.escape(heading)} for heading in names]}
    row = {"id": "", "location": {}, "cells": [{"value": data.slot(name)} for name in names.values()]}
    examples = [{"tableHeader": header, "tableBody": [row], "tags": []}] if names else []
    children = [*({"background": each} for each in backgrounds), {"scenario": {**scenario, "examples": examples}}]
    document = {"uri": "", "feature": {"children": children, "tags": [], "language": ""}}
    return Compiler().compile(cast(Any, document))[0]


def _as_slot(found: re.Match[str], names: Mapping[str, str]) -> str:
    return data.slot(names[found[3]]) if found[3] in names else found[0]


def _table(examples: Node, names: Mapping[str, str]) -> data.Table:
    table = data.Table(_line(examples), tags=tuple(_tags(examples)))
    if examples["tableBody"]:
        headings = _cells(examples["tableHeader"])
        spelt = [heading if data.column_name(heading) == names[heading] else names[heading] for heading in headings]
        table.rows.append(Row(_line(examples["tableHeader"]), spelt))
        table.rows += [Row(_line(row), _with_later_cells(_cells(row), headings)) for row in examples["tableBody"]]
    return table


def _with_later_cells(cells: list[str], headings: list[str]) -> list[str]:
    """Gherkin fills the columns in from left to right, so a cell may name one to its right."""
    later: dict[str, str] = {}
    for at in reversed(range(len(cells))):
        written = cells[at]
        cells[at] = data.PLACEHOLDER.sub(lambda found: later.get(found[3], found[0]), written)
        later[headings[at]] = written
    return cells


def _check_placeholders(draft: Draft, examples: Sequence[Node], names: Mapping[str, str]) -> None:
    """One that no cell fills would be typed or looked for as it stands."""
    own = [line for line in draft.lines if line.number > draft.line]
    used = {name for text in (draft.name, *data.texts_of(own)) for name in data.SLOT.findall(text)}
    for each in examples:
        lacking = used - {names[heading] for heading in _cells(each["tableHeader"])}
        for heading in (heading for heading, name in names.items() if name in lacking):
            draft.errors.append(SpecError(_line(each), f"These examples have no column for <{heading}>."))
    if names:
        marked = [data.with_variables(line, names) if "{" in line.text else line for line in own]
        draft.errors += data.strays(marked, "The data has no column", names)
    for line in draft.lines:
        if line.number < draft.line and any(found[3] in names for found in data.PLACEHOLDER.finditer(line.text)):
            draft.unread.append(Line(line.number, "In a background, <...> is plain text: no example fills it."))


def _add_step(draft: Draft, step: Node, written: Node) -> None:
    try:
        draft.lines += _lines(step, written)
    except UnreadableError as error:
        draft.errors.append(SpecError(error.line, str(error)))
    if "docString" in written and re.search(r"(?m)\S[ \t]+$", written["docString"]["content"]):
        draft.unread.append(
            Line(_line(written), "The spaces that end a line of this doc string are part of its value.")
        )


def _lines(step: Node, written: Node) -> list[Line]:
    line = Line(_line(written), (written["keyword"] if written["keyword"] in _ENGLISH else "") + step["text"])
    argument = step.get("argument", {})
    if len(argument) > 1:
        raise UnreadableError("A step takes a table or a doc string, not both.", line.number)
    if "dataTable" in argument:
        rows = zip(written["dataTable"]["rows"], argument["dataTable"]["rows"], strict=True)
        table = [Row(_line(place), [*map(data.slots_as_variables, _cells(row))]) for place, row in rows]
        return step_data.with_table(line, table)
    return with_block(line, argument["docString"]["content"]) if "docString" in argument else [line]


def _describe(draft: Draft, node: Node) -> None:
    """Gherkin takes whatever it does not know, between a title and the first step, as description."""
    number, texts = _line(node), [text.strip() for text in node["description"].split("\n") if text.strip()]
    has_check = any(step["keywordType"] == "Outcome" or reads_as_check(step["text"]) for step in node.get("steps", ()))
    for text in texts:
        words, _, rest = text.partition(":")
        if header_kind(words) == "url":
            draft.url = rest.strip()
        elif (kind := header_kind(words)) in ("needs", "known") and rest:
            draft.say(kind or "", Line(number, rest.strip()))
        elif _is_misread(text, node) or ("steps" in node and not has_check and states_check(text)):
            message = f'Gherkin would skip "{text[:100]}" as description: begin it with a keyword, in its exact case.'
            draft.errors.append(SpecError(number, message))
        else:
            draft.notes.append(Line(number, text))
            if states_check(text) or text.startswith("|"):
                leave_unread(draft, number, "A check or a table in the description", (), "")


def _is_misread(text: str, node: Node) -> bool:
    """Whether it is a title or a step, with its keyword misspelt or in the wrong place."""
    words, colon, _ = text.partition(":")
    if colon and (
        header_kind(words) in ("test", "before", "data") or _is_like(words, ["Scenario", "Scenario Outline"])
    ):
        return True
    text = MARKER.sub("", text, 1)
    first, _, rest = text.partition(" ")
    if "steps" not in node:
        return first in ("Then", "And") and (reads_as_check(text) or is_action(text))
    return is_surely_step(text) or (_is_like(first, _ENGLISH) and (is_action(rest) or states_check(rest)))


def _is_like(word: str, keywords: Sequence[str]) -> bool:
    return bool(difflib.get_close_matches(word[:30].title(), [each.strip() for each in keywords], cutoff=0.75))


def _line(node: Node) -> int:
    return int(node["location"]["line"])


def _cells(row: Node) -> list[str]:
    return [cell["value"] for cell in row["cells"]]


def _tags(node: Node) -> list[str]:
    return [tag["name"].removeprefix("@").lower() for tag in node["tags"]]
