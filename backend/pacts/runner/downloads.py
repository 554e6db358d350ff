"""The text of a file that a test has downloaded."""

from __future__ import annotations

import re
from pathlib import Path

from pacts.decoding import decode
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.timeline import Download
from pacts.spec.limits import UnreadableError

LARGEST_DOWNLOAD = 100_000_000


def text_of(download: Download) -> str:
    """Raises `Stopped` where it cannot be read whole, since a check for absence could then not fail."""

    def refusal(why: str) -> Stopped:
        return Stopped(Problem(Category.SPEC, f"{download.name} {why}.", suggestion="check the file's name alone"))

    if not download.path:
        raise refusal("is on the browser's machine, where its contents cannot be checked")
    if download.path.stat().st_size > LARGEST_DOWNLOAD:
        raise refusal(f"is larger than the limit of {LARGEST_DOWNLOAD // 1_000_000} MB for a check of its contents")
    data = download.path.read_bytes()
    if Path(download.name).suffix.lower() in (".xlsx", ".xlsm"):
        try:
            return _cells(data)
        except UnreadableError as error:
            raise refusal(f"cannot be checked. {str(error).rstrip('.')}") from None
    # A PDF may be all in ASCII, with its words encoded or in pieces.
    if data.startswith((b"%PDF-", b"{\\rtf")) or not (decoded := decode(data)):
        raise refusal("is neither text nor an .xlsx workbook, so its contents cannot be checked")
    is_page = re.match(r"\s*<(!doctype html|html)\b", decoded.text[:200], re.I)
    if is_page and Path(download.name).suffix.lower() not in (".html", ".htm", ".xls", ".doc"):
        summary = (
            f"{download.name} is a web page, such as a sign-in form or an error, and not the file that it is named as."
        )
        raise Stopped(Problem(Category.ASSERTION, summary))
    return decoded.text


def _cells(data: bytes) -> str:
    """Row by row, as in a CSV file. What is hidden or struck out is in the file too."""
    from pacts.spec.workbook import read_sheets

    rows = (row for sheet in read_sheets(data, fills_hidden=True) for row in sheet.rows.values())
    return "\n".join(",".join(f"{cell.text} {cell.struck}".strip() for cell in row.values()) for row in rows)
