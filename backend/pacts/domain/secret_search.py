"""Finds known values in a text, however each of their characters is written.

A page may escape any subset of a value's characters, in any of several ways, and then escape the result again. So the
text is read as a lattice: at each position, the character itself, or what an escape that starts there stands for.
"""

from __future__ import annotations

import base64
import bisect
import html
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote, unquote_to_bytes

Span = tuple[int, int]
Readings = dict[int, set[tuple[str, int]]]  # by position: the letters that can be read there, and where they end

# Hiding every "1" or "no" would make a report unreadable, so a value shorter than this is found only as a whole word.
SHORTEST_ANYWHERE = 4
DEEPEST_ESCAPE = 4
_MORE = "%[89ab][0-9a-f]"
_ESCAPE = re.compile(
    rf"(?P<percent>%[cd][0-9a-f]{_MORE}|%e[0-9a-f](?:{_MORE}){{2}}|%f[0-4](?:{_MORE}){{3}}|%[0-9a-f]{{2}})"
    r"|(?P<entity>&(?:#\d{1,7}|#x[0-9a-f]{1,6}|[a-z]\w{1,30});)"
    r"|(?P<utf16>[\\%]ud[89ab][0-9a-f]{2}[\\%]ud[c-f][0-9a-f]{2}|[\\%]u[0-9a-f]{4})"
    r"|\\(?P<number>x[0-9a-f]{2}|u\{[0-9a-f]{1,5}\}|u000[0-9a-f]{5}|[0-9a-f]{1,5} )"
    r"|\\(?P<sign>[\W_nrt])",
    re.I,
)
# Markup and line breaks may stand in the middle of a value that a person sees whole.
_GAP = re.compile(r"\s?(?:</?[a-z][^<>]{0,300}>\s?)+|\r?\n|[\u200b\u00ad]", re.I)
# Long texts are shortened for reports, which may cut a value, or one of its escapes.
_CUT = re.compile(r"(?:[%&\\][%#\w]{0,9})?(?=…|\.\.\.)")
_WORD = re.compile(r"\w")


@lru_cache(maxsize=4096)
def _folded(letter: str) -> str:
    """A form writes a space as a plus sign, and a browser turns a backslash in a path into a slash."""
    if letter.isspace() or letter == "+":
        return " "
    return unicodedata.normalize("NFKD", letter).casefold().replace("\\", "/")


def _key(text: str) -> str:
    return re.sub(" +", " ", "".join(map(_folded, text)))


def _meaning(escape: re.Match[str]) -> str:
    written = escape[0]
    if escape["percent"]:
        data = unquote_to_bytes(written)
        return data.decode("latin-1" if len(data) == 1 else "utf-8", "replace")
    if escape["entity"]:
        return html.unescape(written)
    if escape["utf16"]:
        return bytes.fromhex(re.sub(r"(?i)[\\%]u", "", written)).decode("utf-16-be", "replace")
    if escape["number"]:
        return chr(int(escape["number"].strip("xXuU{} "), 16))
    return " " if escape["sign"].isalpha() else escape["sign"]


def _escapes(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Those that overlap too."""
    for sign in re.finditer(r"[%&\\]", text):
        if (escape := _ESCAPE.match(text, sign.start())) and (meaning := _meaning(escape)) != escape[0]:
            yield escape, meaning


def _other_readings(text: str) -> Readings:
    readings: Readings = defaultdict(set)
    for gap in _GAP.finditer(text):
        readings[gap.start()] |= {("", gap.end()), (" ", gap.end())}
    layer, starts = text, list(range(len(text) + 1))  # where each character of the layer begins in the text
    for _ in range(DEEPEST_ESCAPE):
        pieces, inner_starts, done = list[str](), list[int](), 0
        for escape, meaning in _escapes(layer):
            readings[starts[escape.start()]].add((_key(meaning), starts[escape.end()]))
            # A backslash may be a letter of the value, straight before an escape of another kind.
            if escape.start() < done or (escape["sign"] in ("%", "&") and _ESCAPE.match(layer, escape.start() + 1)):
                continue
            pieces += [layer[done : escape.start()], meaning]
            inner_starts += starts[done : escape.start()] + [starts[escape.start()]] * len(meaning)
            done = escape.end()
        if not pieces:
            break
        layer, starts = "".join(pieces) + layer[done:], inner_starts + starts[done:]
    return readings


def _as_bytes(value: str) -> set[bytes]:
    forms = {value, quote(value, safe="!'()*", errors="replace"), quote(value, safe="", errors="replace")}
    forms |= {json.dumps(value, ensure_ascii=is_ascii)[1:-1] for is_ascii in (True, False)}
    found = {form.encode(errors="replace") for form in forms}
    with suppress(UnicodeEncodeError):  # then `btoa` cannot write it either
        found.add(value.encode("latin-1"))
    return found


def _in_base64(data: bytes) -> Iterator[str]:
    """For each of the three alignments, the letters that do not depend on what stands around the data."""
    for before in range(3):
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            letters = encode(bytes(before) + data).decode()
            yield letters[-(-before * 8 // 6) : (before + len(data)) * 8 // 6]


class SecretSearch:
    def __init__(self) -> None:
        self._keys: list[str] = []  # sorted, so that one search tells whether any begins with what has been read
        self._is_base64: dict[str, bool] = {}
        self._firsts: set[str] = set()

    def add(self, value: str) -> None:
        plain, in_base64 = {value.strip()}, set[str]()
        if len(value) >= SHORTEST_ANYWHERE:
            data = value.encode(errors="replace")
            plain |= {data.hex(), data.decode("latin-1").strip()}
            in_base64 = {letters for each in _as_bytes(value) for letters in _in_base64(each)}
        for form in plain | in_base64:
            if (key := _key(form)) not in self._is_base64:
                self._is_base64[key] = form not in plain
                self._firsts.add(key[0])
                bisect.insort(self._keys, key)

    def spans(self, text: str) -> Iterator[Span]:
        """They may overlap."""
        if not self._keys:
            return
        readings = _other_readings(text)
        for start, letter in enumerate(text):
            if _folded(letter)[0] in self._firsts or start in readings:
                yield from self._from(text, readings, start)

    def _from(self, text: str, readings: Readings, start: int) -> Iterator[Span]:
        waiting, seen = [("", start)], set[tuple[str, int]]()
        while waiting:
            read, at = waiting.pop()
            if read in self._is_base64:
                yield from self._whole(text, read, start, at)
            elif len(read) >= SHORTEST_ANYWHERE and (cut := _CUT.match(text, at)):
                yield start, cut.end()
            elif len(read) >= SHORTEST_ANYWHERE and self._ends_an_address(text, read, start, at):
                yield start, at
            for letters, end in ((_folded(text[at]), at + 1), *readings.get(at, ())) if at < len(text) else ():
                longer = read if letters == " " and read.endswith(" ") else read + letters
                is_over = not letters and read in self._is_base64
                if longer and not is_over and (longer, end) not in seen and self._begins_a_key(longer):
                    seen.add((longer, end))
                    waiting.append((longer, end))

    def _ends_an_address(self, text: str, read: str, start: int, end: int) -> bool:
        """A browser sends an address only as far as a number sign, which may be one of the value's own."""
        is_last_part = start > 0 and text[start - 1] in "/=" and not re.match(r"[\w/#-]", text[end : end + 1])
        return is_last_part and self._begins_a_key(read + "#")

    def _begins_a_key(self, read: str) -> bool:
        at = bisect.bisect_left(self._keys, read)
        return at < len(self._keys) and self._keys[at].startswith(read)

    def _whole(self, text: str, key: str, start: int, end: int) -> Iterator[Span]:
        joins_before, joins_after = start > 0 and bool(_WORD.match(text, start - 1)), bool(_WORD.match(text, end))
        if self._is_base64[key]:  # the letter on either side holds some bits of the value
            yield start - joins_before, end + joins_after
        elif len(key) >= SHORTEST_ANYWHERE or not (joins_before or joins_after):
            yield start, end
