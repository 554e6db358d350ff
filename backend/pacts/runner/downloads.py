"""The text of a file that a test has downloaded."""

from __future__ import annotations

from pathlib import Path

from pacts.decoding import decode
from pacts.model.problem import Category, Problem, Stopped
from pacts.model.timeline import Download

LARGEST_DOWNLOAD = 100_000_000


def text_of(download: Download) -> str:
    """Raises `Stopped` where it cannot be read whole, since a check for absence could then not fail."""

    def refusal(why: str) -> Stopped:
        return Stopped(Problem(Category.SPEC, f"{download.name} {why}.", suggestion="check the file's name alone"))

    if not download.path:
        raise refusal("is on the browser's machine, where its contents cannot be checked")
    if download.path.stat().st_size > LARGEST_DOWNLOAD:
        raise refusal(f"is larger than the limit of {LARGEST_DOWNLOAD // 1_000_000} MB for a check of its contents")
    if Path(download.name).suffix.lower() in (".xlsx", ".xlsm"):
        return _cells(download.path)
    data = download.path.read_bytes()
    # A PDF may be all in ASCII, with its words encoded or in pieces.
    if data.startswith((b"%PDF-", b"{\\rtf")) or not (decoded := decode(data)):
        raise refusal("is neither text nor an .xlsx workbook, so its contents cannot be checked")
    return decoded.text


def _cells(file: Path) -> str:
    raise NotImplementedError
