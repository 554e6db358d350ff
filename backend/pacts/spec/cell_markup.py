"""A cell's words without the HTML, wiki markup or Markdown that an export puts around them.

Each library is slow to import, and would change plain text that happens to hold its signs. So each waits for a cell
that plainly has its markup. What is quoted is a value, and stays as it was typed.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

_LONGEST_LINE = 1_000  # characters; markup is not linear to parse
_LONGEST_HTML = 50_000
_FIRST_STAND_IN = 0xF0000  # a private plane of Unicode, which the reader of Markdown does not use
_STAND_IN = re.compile("[\U000f0000-\U000fffff]")
_SIGN = re.compile(r"[<*_~`\[{!+#]|-$|^h\d", re.M)
_VALUE = re.compile(r'"[^"\n]*"|“[^“”\n]*”|\$\{[^{}\n]*\}|(?<![(|<\[\w])(?:https?://|css=|xpath=)[^\s`*<]+')
_QUOTED = re.compile(r'"(?![^<>]{0,500}>)[^"\n]*"|“[^“”\n]*”')  # outside a tag
_BLOCKS = "p|div|ol|ul|li|pre|h[1-6]|blockquote|table|thead|tbody|tr|td|th"
_INLINE = "a|b|i|u|s|em|strong|del|strike|ins|span|font|kbd|code|mark|sub|sup"
_HTML = re.compile(rf"</(?:{_BLOCKS}|{_INLINE})>|<(?:br|img)\b[^<>]*>|^<p>", re.I)
_HTML_DOCUMENT = re.compile(rf"<(?:{_BLOCKS})[\s>]", re.I)
_NOT_A_TAG = re.compile(rf"<(?!/?(?:{_BLOCKS}|{_INLINE}|br|hr|img)[\s/>]|!--)", re.I)
_WIKI = re.compile(
    r"\{color[:}]|![^\s!][^!|]*\.\w{3,4}(?:\|[^!]*)?!|\[[^\[\]|]+\|\w+:[^\[\]]+\]|\[\^|^h[1-6]\. "
    r"|(?<!\S)\+[^\s\d+][^+]*[^\s+]\+(?![^\s.,])"
)
_WIKI_STRUCK = re.compile(r"-[^\s\d-].* .*[^\s-]-")  # a whole line: a part may be a label such as -None-
_MARKDOWN = re.compile(r"(?<![^\s(])(\*{1,3}|_{1,2}|~~|`)[^\s*_].*?\1(?!\w)|\]\(|^#{2,6} ")
_FENCE = re.compile(r"\s*(?:```\w*|\{(?:code|noformat|quote|panel)(?::[^{}]*)?\})\s*")
_LIST_MARK = re.compile(r"\s*(?:[*+-] |\d{1,4}[.)] ?)?")
_PICTURE = re.compile(r"!\[|<img\b|![^\s!][^!|\n]{0,200}\.\w{3,4}[|!]", re.I)
_PICTURE_SIZE = re.compile(r"\{(?:width|height)=[^{}]*\}")
_INSIDE_WORD = re.compile(r"(?<=\w)\*+(?=\w)")


def plain(cell: str) -> str:
    """For steps and expectations."""
    if not _SIGN.search(cell):
        return cell.strip()
    lines = [line for line in _from_html(cell).split("\n") if not _FENCE.fullmatch(line)]
    return "\n".join(_plain_line(line) for line in _with_numbers(lines)).strip()


def has_picture(cell: str) -> bool:
    return _PICTURE.search(cell) is not None


def plain_value(cell: str) -> str:
    """Test data may be any signs at all, so it loses only what an editor wraps around a whole cell."""
    if re.match(r"<(?:p|div)\b", cell) and cell.endswith(("</p>", "</div>")):
        cell = _from_html(cell)
    return "\n".join(line for line in cell.split("\n") if not _FENCE.fullmatch(line)).strip()


def _with_numbers(lines: list[str]) -> list[str]:
    """A wiki numbers its lists with `#`, which anywhere else begins a comment."""
    items = [line for line in lines if line.strip() and not line.endswith(":")]
    is_list = sum(line.lstrip().startswith("# ") for line in items) > 1 and items[0].lstrip().startswith("# ")
    if not is_list or any(re.match(r"\s*\d+[.)]", line) for line in lines):
        return lines
    count, numbered = 0, []
    for line in lines:
        mark, _, rest = line.lstrip().partition(" ")
        count += mark == "#"
        numbered.append(f"{count}. {rest}" if mark == "#" else f"  - {rest}" if mark in ("##", "#*") else line)
    return numbered


def _apart_from_values(text: str, values: re.Pattern[str], change: Callable[[str], str]) -> str:
    if _STAND_IN.search(text):
        return text
    kept: list[str] = []

    def stand_in(found: re.Match[str]) -> str:
        kept.append(found[0])
        return chr(_FIRST_STAND_IN + len(kept) - 1)

    def restored(found: re.Match[str]) -> str:
        at = ord(found[0]) - _FIRST_STAND_IN
        return kept[at] if at < len(kept) else found[0]

    return _STAND_IN.sub(restored, change(values.sub(stand_in, text)))


def _from_html(cell: str) -> str:
    if "<" not in cell or len(cell) > _LONGEST_HTML or not _HTML.search(unquoted := _QUOTED.sub("", cell)):
        return cell
    if _HTML_DOCUMENT.search(unquoted):  # an editor wrote all of it, and has escaped what the values hold
        pieces = re.split(r"(?m)^(\d{1,4}[.)] )(?=<)", cell)  # an export numbers them outside the markup
        items = zip(["", *pieces[1::2]], pieces[::2], strict=True)
        return "\n".join(number + _as_markdown(markup) for number, markup in items).strip()
    return _apart_from_values(cell, _QUOTED, lambda text: _as_markdown(text.replace("\n", "<br>")))


def _as_markdown(markup: str) -> str:
    """Lists keep their numbers. A tag that HTML does not have is a placeholder, such as <name>."""
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(_NOT_A_TAG.sub("&lt;", markup), "html.parser")
    for struck in page.select("s, del, strike, [style*=line-through]"):
        struck.extract()
    converter = MarkdownConverter(
        convert=["p", "div", "br", "ol", "ul", "li", "a", "table", "tr", "td", "th", "pre", "h1", "h2", "h3", "h4"],
        autolinks=False,
        heading_style="atx",
        escape_asterisks=False,
        escape_underscores=False,
    )
    try:
        text = converter.convert_soup(page)
    except RecursionError:
        return markup
    return "\n".join(line.rstrip() for line in text.replace("\xa0", " ").split("\n") if line.strip())


def _plain_line(line: str) -> str:
    if len(line) > _LONGEST_LINE or not _SIGN.search(line):
        return line
    mark = _LIST_MARK.match(line)
    start = mark.end() if mark else 0
    if _WIKI_STRUCK.fullmatch(line[start:]):
        return line[:start]
    return line[:start] + _from_markdown(_apart_from_values(line[start:], _VALUE, _from_wiki))


def _from_wiki(line: str) -> str:
    return _from_html(_PICTURE_SIZE.sub("", _wiki_reader()(line))) if _WIKI.search(line) else line


@cache
def _wiki_reader() -> Callable[[str], str]:
    """The library's own `convert` builds its grammar anew for each text."""
    from pyparsing import Forward, ParserElement, testing

    # Importing it changes a default of pyparsing, which the user's own code may rely on in the same process.
    with testing.reset_pyparsing_context():  # type: ignore[no-untyped-call]
        from jira2markdown.elements import MarkupElements
        from jira2markdown.markup import headings, images, links, text_effects

        ParserElement.set_default_whitespace_chars("")
        # Emphasis is left to the reader of Markdown: this one's time grows steeply where several kinds may nest.
        kinds = [links.Attachment, links.Link, images.Image, headings.Headings]
        kinds += [text_effects.Color, text_effects.Underline]
        grammar = Forward()
        grammar <<= MarkupElements().expr(grammar, grammar, {}, kinds)
    return grammar.transform_string


def _from_markdown(line: str) -> str:
    if not _MARKDOWN.search(_VALUE.sub('""', line)):
        return line
    from pacts.spec.markdown_inline import Markup

    return _apart_from_values(line.lstrip("# "), _INSIDE_WORD, Markup({}, ()).plain)
