"""The plain-text spec format: headers, steps, bullets and expectations."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from pacts.model.plan import Line, Spec, SpecError

_HEADERS = {
    "test": "test|test case|test name|scenario",
    "url": "url|target url|start url|base url",
    "steps": "steps|test steps",
    "expected": "expected|expected result|expected results|expected outcome",
    "note": "description|priority|note|notes|feature",
}
_HEADER = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _HEADERS.items()) + r") ?:(?P<rest>.*)", re.I
)
_MARKER = re.compile(r"(?:(?P<number>\(?\d{1,4}[.):](?!\d)|step \d{1,4} ?[.):-]?)\s*|(?P<bullet>[-*•–]\s+))", re.I)
_FIELD = re.compile(r"[^:\"]{1,60}(?::| =)(?:\s|$)|\"[^\"]+\":")


@dataclass
class _Draft:
    name: str
    line: int
    url: str | None = None
    lines: list[Line] = field(default_factory=list)
    errors: list[SpecError] = field(default_factory=list)
    expecting: bool = False
    header: int = 0  # the line of the last `Steps:` or `Expected:`
    inline: bool = False  # whether that line had text of its own
    opener_indent: int | None = None  # set while bullets belong to the step above

    def add(self, number: int, raw: str) -> None:
        text, indent = raw.strip(), len(raw) - len(raw.lstrip())
        marker = _MARKER.match(text)
        text = text[marker.end() :] if marker else text
        is_listed = (
            self.opener_indent is not None
            and not (marker and marker["number"])
            and (marker or indent > self.opener_indent)
        )
        if is_listed and _FIELD.match(text):
            self.lines[-1] = replace(self.lines[-1], bullets=(*self.lines[-1].bullets, Line(number, text)))
        elif text:
            # After an expectation on its header's line, what is not a bullet or a wrapped line is the next step.
            is_next = marker["number"] if marker else not indent and text[0].isupper()
            if (
                self.inline
                and is_next
                and self.lines
                and self.lines[-1].expected
                and self.lines[-1].number >= self.header
            ):
                self.expecting = False
            self.lines.append(Line(number, text, self.expecting))
            self.opener_indent = None if self.expecting else indent


def parse(text: str, file: Path) -> list[Spec]:
    drafts = [_Draft(file.stem, 1)]
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        stripped, draft = raw.replace("\xa0", " ").strip(), drafts[-1]
        if not stripped or stripped.startswith(("#", "//")) or re.fullmatch(r"[-=_*]{3,}", stripped):
            continue
        header = _HEADER.fullmatch(stripped)
        rest = header["rest"].strip() if header else ""
        if not header or (
            draft.lines and raw[0].isspace() and not header["expected"] and draft.lines[-1].text.endswith(":")
        ):
            draft.add(number, raw)
        elif header["test"]:
            started = draft.lines or len(drafts) > 1
            drafts.append(
                _Draft(
                    rest or f"{file.stem}:{number}",
                    number,
                    drafts[0].url if not drafts[0].lines or not started else None,
                )
            )
        elif header["url"]:
            if draft.lines:
                draft.errors.append(SpecError(number, "`URL:` comes before the steps of its test.", f"Go to {rest}"))
            draft.url = rest or None
        elif not header["note"]:
            draft.expecting, draft.inline, draft.opener_indent = bool(header["expected"]), bool(rest), None
            draft.header = number
            draft.add(number, rest)
    kept = drafts if drafts[0].lines or len(drafts) == 1 else drafts[1:]
    return [Spec(draft.name, file, draft.line, draft.url, tuple(draft.lines), tuple(draft.errors)) for draft in kept]
