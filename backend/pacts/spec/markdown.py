"""Markdown: a heading starts a test, and what is under it reads as plain text does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pacts.spec import sheets, text
from pacts.spec.columns import Headings
from pacts.spec.data import cells_of
from pacts.spec.drafts import Draft
from pacts.spec.grids import Grid, Row
from pacts.spec.headers import header_kind, is_surely_step, might_be_step
from pacts.spec.limits import NoTestsError
from pacts.spec.text import Raw

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
_KEPT = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*"|“[^“”]*”|(?<![(<\w])(?:https?://|css=|xpath=)[^\s`*\]]+|\$\{[^{}]*\}')
_COMMENTARY = re.compile(
    r"(?:\d+\.? )?(?:(?:in |out of )?scope|overview|introduction|purpose|goals|objectives|assumptions|risks|references|known issues"
    r"|(?:test )?environments?|(?:entry|exit) criteria)",
    re.I,
)
_STAND_IN = "\U00100000"
_LONGEST_MARKED_UP = 2000  # characters; emphasis is not linear to parse


@dataclass
class _Section:
    heading: Raw
    level: int
    raws: list[Raw] = field(default_factory=list)
    cases: list[Draft] = field(default_factory=list)  # from a table
    is_muted: bool = False  # its latest heading is of something that is not run

    @property
    def is_headed(self) -> bool:
        return any(raw.header == "steps" for raw in self.raws) or self.heading.header in ("shared", "login")

    @property
    def has_steps(self) -> bool:
        own = [
            raw for raw, common in zip(self.raws, _common(self.raws), strict=True) if not raw.header and common.header
        ]
        return self.is_headed or any(
            is_surely_step(raw.text) or (raw.marker and might_be_step(raw.text)) for raw in own
        )


def read(source: str, file: Path, columns: Headings) -> list[Draft]:
    sections, raws, cases = _sections(source, file.stem, columns), list[Raw](), list[Draft]()
    has_test = False
    for section in sections:
        cases += section.cases
        is_named = not section.cases and section.heading.whole != section.heading.text  # "## Test: ..."
        if section.level and (section.has_steps or is_named):
            raws += [section.heading, *_without_prose(section.raws)]
            has_test = True
        elif section.has_steps:
            raws += _without_prose(section.raws)
            has_test = True
        elif has_test:  # what it says does not belong to the test above it
            raws += [replace(raw, header="prose") for raw in section.raws]
        else:
            raws += _common(section.raws)
    if not has_test and not cases:
        raise NoTestsError("The file is a Markdown document with no steps: list them under a heading.")
    drafts = text.drafts_of(raws, file.stem)
    for case in cases:
        case.inherit(
            drafts[0] if not has_test else Draft("", 1, url=next((r.text for r in raws if r.header == "url"), None))
        )
    return sorted((drafts if has_test else []) + cases, key=lambda draft: draft.line)


def _common(raws: list[Raw]) -> Iterator[Raw]:
    is_kept = False
    for raw in raws:
        is_kept = raw.header in ("before", "after", "data") if raw.header else is_kept
        yield raw if raw.header or is_kept else replace(raw, header="prose")


def _without_prose(raws: list[Raw]) -> Iterator[Raw]:
    """Where the steps are a list, a paragraph beside it is commentary unless it looks like a step."""
    has_list, header, is_prose = any(raw.marker for raw in raws), "", False
    for raw in raws:
        header = raw.header or header
        if raw.follows_gap or raw.marker or raw.header:
            is_plain = not (raw.marker or raw.header or raw.indent or raw.text.startswith("|"))
            is_prose = has_list and is_plain and header in ("", "url", "tags") and not is_surely_step(raw.text)
        yield replace(raw, header="prose") if is_prose else raw


def _sections(source: str, name: str, columns: Headings) -> list[_Section]:
    front = re.match(r"---\n(?:[\w-]+:.*\n|[ -].*\n){1,50}?---\n", source)
    lines = source.split("\n")
    if front:
        keep = [
            line.replace("[", "").replace("]", "") if re.match("(url|tags):", line, re.I) else ""
            for line in front[0].split("\n")
        ]
        lines[: len(keep) - 1] = keep[:-1]
    sections, tokens = [_Section(Raw(1, "", ""), 0)], _BLOCKS.parse("\n".join(lines))
    headings = {
        token.map[0]: (int(token.tag[1]), token.map[1], following.content)
        for token, following in pairwise(tokens)
        if token.type == "heading_open" and token.map and not _is_ruled_off(token, following)
    }
    blocks = {
        token.map[0]: token for token in tokens if token.map and token.type in ("fence", "table_open", "html_block")
    }
    at, pending = 0, list[tuple[int, str]]()

    def flush() -> None:
        for raw in text.raw_lines(pending):
            if raw.header in ("test", "shared", "login"):
                sections.append(_Section(raw, 7))
            else:
                sections[-1].is_muted &= raw.header in ("", "note")
                sections[-1].raws.append(replace(raw, header="prose") if sections[-1].is_muted else raw)
        pending.clear()

    while at < len(lines):
        block, end = blocks.get(at), at + 1
        if at in headings:
            flush()
            level, end, title = headings[at]
            following = next(filter(str.strip, lines[end : end + 5]), "")
            _head(
                sections,
                level,
                at + 1,
                _plain(" ".join(title.split()), quotes_code=False),
                has_body=not following.startswith("#") and bool(following),
            )
        elif block and block.map and block.type == "table_open":
            flush()
            end = block.map[1]
            _table(sections[-1], [(n + 1, lines[n]) for n in range(at, end) if n != at + 1], name, columns)
        elif block and block.map and (block.type == "fence" or block.content.lstrip().startswith("<!--")):
            end = block.map[1] if block.type == "fence" else at + 1 + block.content.partition("-->")[0].count("\n")
            inside = list(enumerate(block.content.split("\n"), at + 2)) if block.type == "fence" else []
            pending += inside if any(is_surely_step(raw.text) for raw in text.raw_lines(inside)) else [(at + 1, "")]
        else:
            pending.append((at + 1, _line(lines[at])))
        at = end
    flush()
    return sections


def _is_ruled_off(heading: Token, inline: Token) -> bool:
    """Dashes straight under steps were meant as a rule, though Markdown makes a heading of the steps."""
    return heading.markup == "-" and ("\n" in inline.content or is_surely_step(inline.content) or ":" in inline.content)


def _head(sections: list[_Section], level: int, number: int, title: str, has_body: bool) -> None:
    current = sections[-1]
    raw = next(text.raw_lines([(number, title if ":" in title or not header_kind(title) else title + ":")]), None)
    current.is_muted = bool(raw and raw.header == "note" and not raw.text) or _COMMENTARY.fullmatch(title) is not None
    if raw and raw.header in ("test", "shared", "login"):
        sections.append(_Section(raw, level))
    elif current.is_muted:
        current.raws.append(Raw(number, title, title, header="prose"))
    elif raw and raw.header:
        current.raws.append(raw)
    elif raw and re.match(r"step \d", title, re.I):
        current.raws.append(raw if is_surely_step(raw.text) or not has_body else replace(raw, header="steps", text=""))
    elif level > current.level > 0 and current.is_headed:  # a part of the test above
        current.raws.append(Raw(number, title, title, header="prose"))
    else:
        sections.append(_Section(Raw(number, title, title, header="test"), level))


def _table(section: _Section, lines: list[tuple[int, str]], name: str, columns: Headings) -> None:
    last = next((raw.header for raw in reversed(section.raws) if raw.header not in ("", "prose")), "")
    rows = [Row(number, [_plain(cell) for cell in cells_of(line)]) for number, line in lines]
    cases = sheets.tests_in(Grid(rows), section.heading.text or name, columns) if last != "data" else None
    if cases is None:
        for number, line in lines:
            bare = "|" + re.sub(r"(?<=\|)( *)`([^`|]*)`(?= *\|)", r"\1\2", line.strip()).removeprefix("|")
            is_used = last == "data" or (
                section.raws and section.raws[-1].text.endswith((":", "|")) and not section.raws[-1].header
            )
            section.raws.append(Raw(number, bare, bare, header="" if is_used else "prose"))
        return
    own = text.drafts_of([raw for raw in _common(section.raws) if raw.header != "steps"], name)[0]
    section.raws = [raw for raw in section.raws if raw.header != "steps"]
    for case in cases:
        case.inherit(own)
    section.cases += cases


def _line(line: str) -> str:
    found = re.match(r"(\s*)(?:> ?)*(\s*(?:[-*+]\s+|\d{1,4}[.)]\s+)?(?:\[[ xX]\]\s+)?)(.*)", line)
    if not found or re.fullmatch(r"[-=_* ]*", line):
        return ""
    said = _plain(found[3])
    words, colon, _ = said.partition(":")
    # "- **URL:** /shop" is a header, where an indented "- Description: ..." is a field.
    is_header = colon and header_kind(words) and found[3].startswith(("**", "__")) and not found[1]
    return said if is_header else found[1] + found[2] + said


def _plain(marked: str, quotes_code: bool = True) -> str:
    """Without emphasis and links. What is quoted is a value, and stays as it was typed."""
    if len(marked) > _LONGEST_MARKED_UP or _STAND_IN in marked or not re.search(r"[*_`\[\\&<~]", marked):
        return marked.strip()
    kept = iter(_KEPT.findall(marked))
    parts, address, is_struck = list[str](), "", False

    def restored(content: str) -> str:
        return re.sub(_STAND_IN, lambda _: next(kept, ""), content)

    for token in _PARSER.parseInline(_KEPT.sub(_STAND_IN, marked))[0].children or ():
        content = restored(token.content)
        if token.type in ("s_open", "s_close"):
            is_struck = token.type == "s_open"
        elif token.type == "link_open":
            is_address = re.search(r"(url:|go to|navigate to|visit|open)\s*(the )?$", "".join(parts), re.I)
            address = str(token.attrs["href"]) if is_address else ""
            parts.append(address)
        elif token.type == "link_close":
            address = ""
        elif token.type == "code_inline" and not is_struck:
            is_bare = (
                not quotes_code
                or re.match(r'css=|xpath=|".*"$', content)
                or re.fullmatch(r"[\w ]{0,20}url: *|data: *", "".join(parts), re.I)
            )
            parts.append(content if is_bare else '"' + content.replace('"', '\\"') + '"')
        elif (
            token.type != "image"
            and not address
            and not is_struck
            and not re.fullmatch(r"</?(kbd|b|i|u|em|strong)>|<!--.*-->", content)
        ):
            parts.append(content)
    return "".join(parts).strip()
