"""What each line of plain text is, taken alone: a header, a comment, or text behind a number or a bullet."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pacts.spec.decoding import with_plain_spaces
from pacts.spec.drafts import Draft, Kind
from pacts.spec.headers import MARKER, header_kind, looks_like_check, might_be_step
from pacts.spec.likeness import reads_as_check
from pacts.spec.unread import could_be_step, leave_unread

OPENERS: dict[str, Kind] = {"test": "test", "shared": "shared", "login": "login"}
DATA_FILE = re.compile(r"\.(csv|tsv|xlsx)\"?$", re.I)
VERDICT = re.compile(
    r"\W*(?:pass(?:ed)?|fail(?:ed)?|ok|blocked|skipped|pending|n/?a|tbd|not \w+|(?:\w+ )?as expected)\b", re.I
)
# A row of lone dashes is data: it is how people write empty cells.
_RULE = re.compile(r"[-=_*~]{3,}|(?!(?:\| - )+\|?$)\|[:| ]*-[-:| ]*")
_HASHED = re.compile(r"#(?P<number>\d{1,2})(?P<mark>[.)]|:| [-–]|)\s+(?P<text>.+)")
_TAGS = re.compile(r"(@\w[^\s,]*(?:,? +@\w[^\s,]*)*),?(?: +#.*)?")
_PAGE_NUMBER = re.compile(r"(?:.{0,60}\s)?page \d+ of \d+", re.I)
_OUTCOME = re.compile(
    r'"[^"]*"|“[^“”]*”|(?P<said>(?:[.;,]| (?:-{1,2}>|=>|[→–—-]))?\s\(?expected(?: result)?: )|(?P<sign> (?:-{1,2}>|=>|[→–—-]) |\t)',
    re.I,
)


@dataclass(slots=True)
class Raw:
    """A line that is not blank.

    `header` is a kind from `headers`, or "labels" for a line of tags, "prose" for text that is not run, "block" for
    the lines of a value, or "read" for a part that has been read already.
    """

    number: int
    text: str  # after its marker or header
    whole: str
    indent: int = 0
    marker: str = ""  # "number" or "bullet"
    header: str = ""
    follows_gap: bool = False
    steps_follow: bool = False  # a `Steps:` header is still to come in this test
    label: str = ""  # of prose: the words that head it as a note
    read: Draft | None = None

    @property
    def count(self) -> str:
        """The number or the letter that it was given, such as "2", "2.1" or "b"."""
        pattern = r"\D*(\d+(?:\.\d+)*)" if self.marker == "number" else r"\(?([a-zA-Z])[.)]\s"
        found = re.match(pattern, self.whole) if self.marker else None
        return found[1].lower() if found else ""


def unread_raw(number: int, part: str, remedy: str, is_suspect: bool = False) -> Raw:
    """Takes a part that is not read to the test in which it stands."""
    draft = Draft("", number)
    leave_unread(draft, number, part, (), remedy, is_suspect)
    return Raw(number, "", "", header="read", read=draft)


def raw_lines(numbered: Iterable[tuple[int, str]]) -> Iterator[Raw]:
    lines = [(number, with_plain_spaces(line).lstrip("\u200b")) for number, line in numbered]
    marks = {found[1] for _, line in lines if (found := re.match(r"\s*\d{1,4}([.)])", line))}
    gap = True
    for number, line in lines:
        whole = line.strip()
        raw = Raw(number, whole, whole, len(line[: len(line) - len(line.lstrip())].expandtabs(4)), follows_gap=gap)
        if hashed := _HASHED.fullmatch(whole):
            yield from _behind_hash(raw, hashed, is_commented_out=hashed["mark"] in marks)
        elif not whole or whole.startswith(("#", "//")) or _RULE.fullmatch(whole):
            gap = gap or not whole.startswith("|")
            continue
        else:
            raw = _classified(raw)
            yield from [raw] if raw.header else _with_outcome(raw)
        gap = False


def _behind_hash(raw: Raw, hashed: re.Match[str], is_commented_out: bool) -> Iterator[Raw]:
    """ "#2 Click Save" is step 2. Among steps numbered "1." and "3.", "#2. Click Save" is commented out."""
    text, is_ambiguous = hashed["text"], hashed["mark"] in (".", ")")
    is_step = might_be_step(text) or could_be_step(text) or reads_as_check(text)
    if is_step and not is_ambiguous:
        yield from _with_outcome(replace(raw, text=text, marker="number"))
    elif not is_commented_out:
        remedy = "take the # away to run it, or put a space after the # to make it a comment"
        yield unread_raw(raw.number, f'The line numbered "#{hashed["number"]}"', remedy, is_step)


def _classified(raw: Raw) -> Raw:
    whole = re.sub(r"(?i)^((?:test case|test|tc)[ #_-]{0,2}\d[\w.]{0,9}) [-–—] ", r"\1: ", raw.whole)
    marker = MARKER.match(whole)
    body = whole[marker.end() :] if marker else whole
    words, colon, rest = body.partition(":")
    rest = rest.strip()
    if kind := _header(words, rest if colon else None, is_marked=body != whole):
        return replace(raw, header=kind, text=rest)
    if tags := _TAGS.fullmatch(whole):
        return replace(raw, header="labels", text=tags[1])
    if body == whole and _PAGE_NUMBER.fullmatch(whole):
        is_step = might_be_step(whole) or looks_like_check(whole) or reads_as_check(whole)
        return raw if is_step else replace(raw, header="prose")
    is_labelled = words.lower() in ("action", "step") and might_be_step(rest) and not (marker and marker["bullet"])
    style = "" if body == whole else "number" if marker and re.search(r"\d", marker["number"] or "") else "bullet"
    return replace(raw, text=rest if is_labelled else body, marker=style or "number" * is_labelled)


def _header(words: str, rest: str | None, is_marked: bool) -> str | None:
    """`rest` follows the colon, if there is one. "Data: 12" and "Result: 12" fill fields."""
    kind = header_kind(words)
    if rest is None:
        return kind if kind in ("steps", "expected", "note") and not is_marked else None
    if kind == "outcome":
        is_sentence = " " in rest and not is_marked and not VERDICT.match(rest)
        return kind if is_sentence or reads_as_check(rest) or not (rest or is_marked) else None
    if words.strip().lower() == "data" and rest and not DATA_FILE.search(rest):
        return None
    return kind if kind == "expected" or not is_marked else None


def _with_outcome(raw: Raw) -> Iterator[Raw]:
    """ "Click Save -> The page shows ...", on one line, is a step and its expectation."""
    for found in _OUTCOME.finditer(raw.text[:2000]):
        step, outcome = raw.text[: found.start()].strip(), raw.text[found.end() :].strip()
        if step and (found["said"] or (found["sign"] and looks_like_check(outcome) and might_be_step(step))):
            yield replace(raw, text=step, whole=raw.whole.removesuffix(raw.text) + step)
            outcome = outcome.rstrip(".").removesuffix(")") if "(" in found[0] else outcome
            yield Raw(raw.number, outcome, outcome, raw.indent + 1, header="expected")
            return
    yield raw
