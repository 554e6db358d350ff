"""One line of Markdown as the words that a reader sees."""

from __future__ import annotations

import re
from collections.abc import Collection, MutableMapping
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

_KEPT = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*"|“[^“”]*”|(?<![(<\w])(?:https?://|css=|xpath=)[^\s`*\]<]+|\$\{[^{}]*\}')
_FIRST_STAND_IN = 0x100000
_STAND_IN = re.compile("[\U00100000-\U0010ffff]")
_TAG = re.compile(r"<(/?)([a-z]\w*)([^<>]*)>", re.I)
_BEFORE_ADDRESS = re.compile(r"(url:|go to|navigate to|visit|open)\s*(the )?$", re.I)
_LONGEST_MARKED_UP = 2000  # characters; emphasis is not linear to parse
_STRUCK, _LINE_ENDS = ("s", "del", "strike"), ("br", "li", "p", "tr", "td", "th", "summary")


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802 - the library's name
        """An address stays as it was typed, since it may hold a variable."""
        return url


INLINE = _Parser("commonmark").enable("strikethrough")
# HTML is left to the inline rules, so that the text in it is not lost.
BLOCKS = _Parser("commonmark").enable("table").disable(["inline", "html_block"])


class Markup:
    """`references` has the document's link definitions, and `tags` the names of the HTML elements that it closes."""

    def __init__(self, references: MutableMapping[str, Any], tags: Collection[str]) -> None:
        self._references, self._tags = references, tags

    def plain(self, marked: str, quotes_code: bool = True) -> str:
        """Without emphasis and links. What is quoted is a value, and stays as it was typed."""
        if len(marked) > _LONGEST_MARKED_UP or _STAND_IN.search(marked) or not re.search(r"[*_`\[\\&<~]", marked):
            return marked.strip()
        kept: list[str] = []

        def keep(found: re.Match[str]) -> str:
            if marked.endswith("=", 0, found.start()) or re.search(r"\]\(\S+ $", marked[: found.start()]):
                return found[0]  # an attribute of a tag, or the title of a link
            kept.append(found[0])
            return chr(_FIRST_STAND_IN + len(kept) - 1)

        def restored(content: str) -> str:
            return _STAND_IN.sub(lambda found: "".join(kept[ord(found[0]) - _FIRST_STAND_IN :][:1]), content)

        tokens = INLINE.parseInline(_KEPT.sub(keep, marked), self._references)[0].children or []
        for token in tokens:
            token.content = restored(token.content)
        return restored(self._words(tokens, quotes_code)).strip()

    def _words(self, tokens: list[Token], quotes_code: bool) -> str:
        words, is_struck, is_address = "", False, False
        for token in tokens:
            tag = self._tag(token)
            if token.type in ("s_open", "s_close") or tag in _STRUCK:
                is_struck = token.type == "s_open" or (bool(tag) and not token.content.startswith("</"))
            elif token.type == "link_close":
                is_address = False
            elif is_struck or is_address or token.type == "image":
                continue
            elif token.type == "link_open":
                is_address = _BEFORE_ADDRESS.search(words[-40:]) is not None
                words += str(token.attrs["href"]) if is_address else ""
            elif token.type == "code_inline":
                words += _code(token.content, words) if quotes_code else token.content
            elif tag:
                words += "\n" if tag in _LINE_ENDS else '"' if tag == "code" else ""
            else:
                words += token.content
        return words

    def _tag(self, token: Token) -> str:
        """The element's name. Empty for `<name>`, which is a placeholder where nothing closes it."""
        found = _TAG.fullmatch(token.content) if token.type == "html_inline" else None
        name = found[2].lower() if found else ""
        is_markup = found and (name in self._tags or name in ("br", "hr") or "=" in found[3])
        return name if is_markup else ""


def _code(content: str, before: str) -> str:
    """A value, unless it is an address, a selector or a tag."""
    is_tag = re.fullmatch(r"@\w\S*", content) and re.fullmatch(r"(?:tags:)?(?: *@\S+)* *", before[:200], re.I)
    is_bare = re.match(r'css=|xpath=|".*"$', content) or re.fullmatch(r"(?:[\w ]{0,20}url|data|tags): *", before, re.I)
    return content if is_tag or is_bare else '"' + content.replace('"', '\\"') + '"'
