"""Quoted text and variables become single atoms, so that nothing inside them is read as grammar."""

from __future__ import annotations

import re

from pacts.language.refusals import NotUnderstoodError

# Atoms are private-use characters, which a regular expression can treat as one word.
_FIRST = 0xF0000
ATOM = "[\U000f0000-\U000ffffd]"
# A value given as an example is this mark and an atom, wherever in its clause it stood.
EXAMPLE_MARK = "\U00100000"
EXAMPLE = f"{EXAMPLE_MARK}{ATOM}"
MOST_QUOTATIONS = 200
_ATOM = re.compile(ATOM)
_QUOTED = re.compile(
    r"""(?<![^\s(\[=:,*])(?:
        "(?P<json>[{\[].*[}\]])"(?=[\s.,;]|$)
      | "(?P<escaped>(?:[^"\\]|\\.)*)"(?!\w)
      | ["“„](?P<double>.*?)["”“](?!\w)
      | ['‘](?P<single>.*?)['’](?![\w'’])
      | «\s?(?P<french>.*?)\s?»
      | `(?P<code>[^`]*)`
      | (?P<variable>\$\{[\w.+-]+(?::[^{}"]{1,40})?\})(?=[\s,;)]|\.?$)
    )""",
    re.VERBOSE,
)
# All that follows the colon is the value.
_VERBATIM = re.compile(
    r"(?P<verb>(?:\w+ ){0,3}?(?i:types?|enters?|pastes?)) (?:this|the following)(?: line| text| query| code)?"
    r"(?: (?P<place>in(?:to)? [^:]{1,80}))?: (?P<value>[^\s\"“'‘`].*)"
)
_PROSE = re.compile(r"(?P<verb>(?:[\w,]+ ){0,6}?(?i:writes?|replaces? [\w ]{1,60} with)): (?P<value>[^\s\"“'‘`].*)")
# A query has quotation marks and prepositions of its own.
_QUERY = re.compile(
    r"(?P<verb>(?:\w+ ){0,3}?(?i:types?|enters?|pastes?)) (?P<value>(?:(?:SELECT|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER) (?!(?:in|into) the |(?<!INSERT )(?:in|into|to|as|for|and|then) )|select [^ ]+ from ).{1,1000}?)"
    r"(?P<rest> in(?:to)? the [^']{1,200}|,? (?:and|then) (?:press|click|hit|run) [^']{1,200}|\.?)"
)
_BEFORE_JSON = re.compile(
    r"""[^"'`]{0,200}?\brequests? (?:to|for)(?:"[^"]*"|'[^']*'|`[^`]*`|[^"'`])*? (?=\{(?!\w+\})|\[)"""
)
_JSON_PIECE = re.compile(r'"(?:[^"\\]|\\.)*"|[][{}]')
_SELECTOR = re.compile(r"(?<!\S)(?:css|xpath)=\S+|(?<!\S)[\w#.-]*\[[\w-]+[~|^$*]?=[^\]]*\]\S*")


class Atoms:
    """The quoted parts of one sentence."""

    def __init__(self) -> None:
        self._inner: list[str] = []
        self._written: list[str] = []

    def mask(self, sentence: str) -> str:
        if _ATOM.search(sentence) or EXAMPLE_MARK in sentence:
            raise NotUnderstoodError("it holds private-use characters")
        # Each that is never closed costs a search to the end of the line.
        if len(re.findall(r"(?<![^\s(\[=:,])['‘«“„]", sentence)) > MOST_QUOTATIONS:
            raise NotUnderstoodError(f"it opens more than {MOST_QUOTATIONS} quotations")
        if found := _VERBATIM.fullmatch(sentence):
            if sentence.endswith("."):
                raise NotUnderstoodError("the full stop may be part of the value, so put the value in quotation marks")
            value = self.add(found["value"], f'"{found["value"]}"')
            return f"{found['verb']} {value} {self.mask(found['place'] or '')}".strip()
        if found := _PROSE.fullmatch(sentence) or _QUERY.fullmatch(sentence):
            value = self.add(found["value"], f'"{found["value"]}"')
            return f"{found['verb']} {value} {self.mask(found.groupdict().get('rest', '').lstrip(',.'))}".strip()
        sentence = self._without_json(sentence)
        spaced = re.sub(r'^([^"]*\b(?:[Cc]lick|on|in|into|to|the|see|with))"(?=\w)', r'\1 "', sentence)
        masked = _QUOTED.sub(self._take, self._protect(spaced))
        if re.search(r'(?<!\d)"|[“”]', masked):
            raise NotUnderstoodError("a quotation mark is not closed")
        return " ".join(masked.replace("\u2011", "-").split())  # a hyphen that a word processor keeps from breaking

    def _without_json(self, sentence: str) -> str:
        """A request's body needs no quotation marks of its own."""
        start, depth = _BEFORE_JSON.match(sentence), 0
        for piece in _JSON_PIECE.finditer(sentence, start.end()) if start else ():
            depth += (piece[0] in "{[") - (piece[0] in "}]")
            if start and not depth:
                body = sentence[start.end() : piece.end()]
                return start[0] + self.add(body, body) + sentence[piece.end() :]
        if start:
            raise NotUnderstoodError("its body is not JSON: a bracket is not closed")
        return sentence

    def _protect(self, sentence: str) -> str:
        """A bare selector may hold quotes of its own."""
        quoted = [found.span() for found in _QUOTED.finditer(sentence)]

        def take(found: re.Match[str]) -> str:
            inside = any(start < found.start() < end for start, end in quoted)
            return found[0] if inside else self.add(found[0], found[0])

        return _SELECTOR.sub(take, sentence)

    def _take(self, found: re.Match[str]) -> str:
        inner = found[found.lastgroup or 0]
        if found.lastgroup == "escaped":
            inner = inner.replace('\\"', '"')
        return self.add(inner, found[0])

    def add(self, inner: str, written: str) -> str:
        self._inner.append(inner)
        self._written.append(written)
        return chr(_FIRST + len(self._inner) - 1)

    def quoted(self, masked: str) -> str:
        """An atom for words that were set apart in another way."""
        return masked if is_atom(masked) else self.add(self.plain(masked), f'"{self.plain(masked)}"')

    def plain(self, masked: str) -> str:
        """Without the quotation marks."""
        return _ATOM.sub(lambda atom: self._inner[ord(atom[0]) - _FIRST], masked)

    def written(self, masked: str) -> str:
        return _ATOM.sub(lambda atom: self._written[ord(atom[0]) - _FIRST], masked.replace(EXAMPLE_MARK, ""))


def is_atom(word: str) -> bool:
    return _ATOM.fullmatch(word) is not None


def atoms_in(text: str) -> list[str]:
    return _ATOM.findall(text)
