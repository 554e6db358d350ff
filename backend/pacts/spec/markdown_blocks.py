"""A Markdown document as its headings, each with the lines, tables and code blocks under it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from markdown_it.token import Token

from pacts.spec.data import cells_of
from pacts.spec.grids import Row
from pacts.spec.headers import header_kind, is_surely_step
from pacts.spec.markdown_inline import BLOCKS, Markup

_COMMENT = re.compile(r'`[^`\n]*`|"[^"\n]*"|<!--.*?(?:(?P<closed>-->)|\Z)', re.S)
_LINE = re.compile(r"(?P<indent>\s*)(?:> ?)*(?P<mark>\s*(?:[-*+]\s+|\d{1,4}[.)]\s+)?(?:\[[ xX]\]\s+)?)(?P<text>.*)")


@dataclass
class Text:
    lines: list[tuple[int, str]] = field(default_factory=list)


@dataclass
class Table:
    rows: list[Row]  # as a reader sees the cells
    written: list[tuple[int, str]]  # with the cells as they were typed, which data must be
    is_nested: bool  # in an item of a list


@dataclass
class Code:
    number: int
    language: str
    content: str


Block = Text | Table | Code


@dataclass
class Part:
    level: int  # 0 above the first heading
    number: int
    title: str
    blocks: list[Block] = field(default_factory=list)

    def add_lines(self, lines: Sequence[tuple[int, str]]) -> None:
        if not self.blocks or not isinstance(last := self.blocks[-1], Text):
            self.blocks.append(last := Text())
        last.lines += lines


def parts_of(source: str) -> list[Part]:
    source = _without_comments(source)
    references: dict[str, Any] = {}
    lines, tokens = source.split("\n"), BLOCKS.parse(source, references)
    markup = Markup(references, {name.lower() for name in re.findall(r"</(\w+)>", source)})
    defined = {at for each in references.get("references", {}).values() for at in range(*each["map"])}
    parts, at = [Part(0, 1, "")], 0
    for token, (start, end), title in (*_structures(tokens), (None, (len(lines), len(lines)), "")):
        # Lines keep the numbers and indents that they were typed with, which the parser does not report.
        said = ((n + 1, line) for n in range(at, start) if n not in defined for line in _said(lines[n], markup))
        parts[-1].add_lines(list(said))
        if token and token.type == "heading_open":
            parts.append(Part(int(token.tag[1]), start + 1, " ".join(markup.plain(title, quotes_code=False).split())))
        elif token and token.type == "fence":
            parts[-1].blocks.append(Code(start + 1, token.info.strip().lower(), token.content.removesuffix("\n")))
        elif token:
            rows = [(n + 1, lines[n].lstrip("> \t")) for n in range(start, end) if n != start + 1]
            parts[-1].blocks.append(_table(rows, markup, is_nested=token.level > 0))
        at = end
    return parts


def _structures(tokens: list[Token]) -> Iterator[tuple[Token, list[int], str]]:
    """Headings, tables and code blocks, each with its lines and a heading with its text."""
    for at, token in enumerate(tokens):
        if token.map and token.type in ("fence", "table_open"):
            yield token, token.map, ""
        elif token.map and token.type == "heading_open" and not _is_ruled_off(token, tokens[at + 1].content):
            yield token, token.map, tokens[at + 1].content


def _is_ruled_off(heading: Token, title: str) -> bool:
    """A row of dashes straight under steps was meant as a rule, though Markdown makes a heading of the steps."""
    if heading.markup not in ("-", "="):
        return False
    return "\n" in title or (heading.markup == "-" and (is_surely_step(title) or ":" in title or heading.level > 0))


def _without_comments(source: str) -> str:
    """A comment hides what is in it and no more, wherever it opens. The lines keep their numbers."""
    if "<!--" not in source:
        return source
    lines = source.split("\n")
    for token in BLOCKS.parse(source):
        for at in range(*token.map) if token.type == "fence" and token.map else ():
            lines[at] = lines[at].replace("<!--", "    ")
    searched, kept, at = "\n".join(lines), [], 0
    for found in _COMMENT.finditer(searched):
        if found["closed"]:
            kept += [source[at : found.start()], "\n" * found[0].count("\n")]
            at = found.end()
    return "".join(kept) + source[at:]


def _said(line: str, markup: Markup) -> list[str]:
    """More than one where HTML breaks the line."""
    found = _LINE.match(line)
    if not found or re.fullmatch(r"[-=_* >]*", line):
        return [""]
    first, *rest = [each.strip() for each in markup.plain(found["text"]).split("\n") if each.strip()] or [""]
    words, colon, _ = first.partition(":")
    # "- **URL:** /shop" is a header, where an indented "- Description: ..." is a field.
    is_header = colon and header_kind(words) and found["text"].startswith(("**", "__")) and not found["indent"]
    return [first if is_header else found["indent"] + found["mark"] + first, *rest]


def _table(lines: list[tuple[int, str]], markup: Markup, is_nested: bool) -> Table:
    rows = [Row(number, [markup.plain(cell) for cell in cells_of(line)]) for number, line in lines]
    written = [
        (number, re.sub(r"(?<=\|)( *)`([^`|]*)`(?= *\|)", r"\1\2", "|" + line.strip().removeprefix("|")))
        for number, line in lines
    ]
    return Table(rows, written, is_nested)
