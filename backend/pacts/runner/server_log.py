"""The lines that the application wrote to its log during a step."""

from __future__ import annotations

import re
from pathlib import Path

from pacts.domain.secrets import MASK, SECRETS, is_secret_name
from pacts.output import harmless

MOST_LINES, LONGEST_LINE = 30, 300
MOST_READ = 200_000  # bytes; far more than is shown, so that no secret is cut before it is found
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# A page's own pictures and scripts would crowd out the one line that matters.
_ALL_IS_WELL = re.compile(r'\b(?:GET|HEAD) /\S*(?: HTTP/[\d.]+"?| for \S+,)? [23]\d\d\b')
# The server has secrets of its own, which the test has never seen.
_NAMED = re.compile(
    r"""(?<![\w-])([\w-]{1,60})(["']? ?[=:] ?)(?=("[^"\n]*"|'[^'\n]*'|(?:(?:Bearer|Basic|Token) )?[^\s&,;"']+))"""
)
_COOKIES = re.compile(r"(?im)(cookie[\"']?: ?).+")
_LOGIN = re.compile(r"(?<=://)([^\s:/@]*:)[^\s/@]+(?=@)")


def _without_secrets(text: str) -> str:
    text = _LOGIN.sub(rf"\1{MASK}", _COOKIES.sub(rf"\1{MASK}", SECRETS.scrub(text)))
    named = (each for each in _NAMED.finditer(text) if is_secret_name(each[1]) or each[1].lower() == "authorization")
    for found in reversed(list(named)):
        text = text[: found.start(3)] + MASK + text[found.end(3) :]
    return text


class LogFile:
    def __init__(self, file: Path) -> None:
        self._file = file

    def mark(self) -> int:
        try:
            return self._file.stat().st_size
        except OSError:  # the server may not have written to it yet
            return 0

    def since(self, mark: int) -> tuple[str, ...]:
        try:
            with self._file.open("rb") as stream:
                size = stream.seek(0, 2)
                start = stream.seek(max(mark if mark <= size else 0, size - MOST_READ))  # a shorter one was rotated
                text = stream.read(MOST_READ).decode(errors="replace")
        except OSError as error:
            return (f"{self._file} cannot be read: {error.strerror}.",)
        whole = text.partition("\n")[2] if start > mark else text
        lines = [line for line in _without_secrets(_COLOUR.sub("", whole)).splitlines() if line.strip()]
        lines = [line for line in lines if not _ALL_IS_WELL.search(line[:LONGEST_LINE])]
        left_out = [f"… {len(lines) - MOST_LINES} earlier lines"] if len(lines) > MOST_LINES else []
        return (*left_out, *(harmless(line[:LONGEST_LINE]) for line in lines[-MOST_LINES:]))
