"""From a file to its text, or to a sentence that says what it is instead."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from pacts.spec.limits import LARGEST_FILE, UnreadableError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = {
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5][\x80-\xbf]|\xe2[\x80-\x82][\x80-\xbf]")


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
    """With every line ending as a line feed."""
    data = read_bytes(file)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise UnreadableError(f"The file is {kind}, not text: save it as .txt, .md, .feature, .csv or .xlsx.")
    text = _decode(data)
    if _CONTROL.search(text):
        raise UnreadableError("The file is binary data, not text.")
    # Files joined end to end keep a byte order mark at each join, and DOS ended a file with Ctrl-Z.
    text = re.sub(r"\r+\n|[\r\v\f\x85\u2028\u2029]", "\n", text.replace("\r\r\r", "\n\n\r")).replace("\ufeff", "")
    if not (text := text.rstrip("\x1a")).strip():
        raise UnreadableError("The file is empty.")
    return text


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _wide(data[:2000]) or "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    if b"\0" in data:
        raise UnreadableError("The file is binary data, not text.")
    if _UTF8_LETTER.search(data) or data.startswith(codecs.BOM_UTF8):
        raise UnreadableError("This line is not UTF-8, though the rest is: save the file as UTF-8.", line)
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        raise UnreadableError(
            "The file is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8.", line
        ) from None


def _wide(start: bytes) -> str | None:
    """UTF-16 with no mark: English leaves every other byte empty."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) < len(start) / 4 or min(even, odd) * 8 >= max(even, odd):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"
