"""Bytes to text, for specs, settings and downloads alike."""

from __future__ import annotations

from typing import NamedTuple


class Decoded(NamedTuple):
    text: str
    guessed: str  # the encoding, where the bytes do not prove it; the user is to be told


def decode(data: bytes) -> Decoded | None:
    """None where the bytes are no text."""
    import chardet

    era, size = chardet.EncodingEra.MODERN_WEB, len(data) + 1
    encoding = chardet.detect(data, encoding_era=era, prefer_superset=True, max_bytes=size)["encoding"]
    if not encoding:
        return None
    try:
        return Decoded(data.decode(encoding), "" if data.isascii() or encoding.lower().startswith("utf") else encoding)
    except UnicodeDecodeError:
        return None
