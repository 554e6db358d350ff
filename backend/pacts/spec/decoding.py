"""From a file to its text, or to a sentence that says what it is instead."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path

from pacts.decoding import Decoded, decode
from pacts.spec.limits import LARGEST_FILE, MOST_TEXT_LINES, UnreadableError

_SIGNATURES = {
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class EmptyError(UnreadableError):
    pass


def read_bytes(file: Path) -> bytes:
    try:
        if not file.is_file():  # a pipe or a device would never end
            raise UnreadableError("This is not a file." if file.exists() else "The file does not exist.")
        if file.stat().st_size > LARGEST_FILE:
            raise UnreadableError(f"The file is larger than the limit of {LARGEST_FILE // 1_000_000} MB.")
        return file.read_bytes()
    except OSError as error:
        raise UnreadableError(f"The file cannot be read: {error.strerror}.") from None


def read_text(file: Path) -> str:
    """With CR and CRLF as a line feed."""
    text = _decoded(read_bytes(file)).text
    # Files joined end to end keep a byte order mark at each join, and DOS ended a file with Ctrl-Z.
    text = re.sub(r"\r{1,2}\n|\r", "\n", text).replace("\ufeff", "").rstrip("\x1a")
    if not text.strip():
        raise EmptyError("The file is empty.")
    return text


def read_document(file: Path) -> str:
    """For the formats that are read by the line: every kind of line end is one, and a no-break space is a space."""
    text = with_plain_spaces(re.sub("[\v\f\x85\u2028\u2029]", "\n", read_text(file)))
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # colours, in what was copied from a terminal
    if len(re.findall(r"\S.*", text)) > MOST_TEXT_LINES:
        raise UnreadableError(f"The file has more than the limit of {MOST_TEXT_LINES} lines.")
    return text


def with_plain_spaces(text: str) -> str:
    return re.sub("[\xa0\u2007\u202f]", " ", text)


def guessed_encoding(file: Path) -> str:
    """Of a file that has been read. Empty where its bytes prove the encoding, and for a workbook."""
    data = read_bytes(file)
    return "" if data.startswith(tuple(_SIGNATURES)) else _decoded(data).guessed


@lru_cache(maxsize=1)  # a file's encoding is asked for straight after its text
def _decoded(data: bytes) -> Decoded:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise UnreadableError(f"The file is {kind}, not text: save it as .txt, .md, .feature, .csv or .xlsx.")
    decoded = decode(data)
    if decoded is None or _CONTROL.search(decoded.text):
        raise UnreadableError("The file is binary data, not text, or is damaged: save it as UTF-8.")
    # No one encoding is right for such a file, and a check for the absence of garbled words could not fail.
    if decoded.guessed and (mixed := _line_in_utf8(data)):
        raise UnreadableError("This line is UTF-8, and others are not: save the whole file as UTF-8.", mixed)
    return decoded


def _line_in_utf8(data: bytes) -> int | None:
    lines = enumerate(data.split(b"\n"), 1)
    return next(
        (at for at, line in lines if not line.isascii() and "\ufffd" not in line.decode(errors="replace")), None
    )
