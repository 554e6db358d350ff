"""The text and the cells of a file that a test has downloaded."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path

from pacts.decoding import decode
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.timeline import Download
from pacts.spec.grids import separated
from pacts.spec.limits import UnreadableError

LARGEST_DOWNLOAD = 100_000_000


def _refusal(download: Download, why: str) -> Stopped:
    return Stopped(Problem(Category.SPEC, f"{download.name} {why}.", suggestion="check the file's name alone"))


def _bytes_of(download: Download) -> bytes:
    if not download.path:
        raise _refusal(download, "is on the browser's machine, where its contents cannot be checked")
    if download.path.stat().st_size > LARGEST_DOWNLOAD:
        raise _refusal(
            download, f"is larger than the limit of {LARGEST_DOWNLOAD // 1_000_000} MB for a check of its contents"
        )
    return download.path.read_bytes()


def _is_a_workbook(download: Download) -> bool:
    return Path(download.name).suffix.lower() in (".xlsx", ".xlsm")


def text_of(download: Download) -> str:
    """Raises `Stopped` where it cannot be read whole, since a check for absence could then not fail."""
    if _is_a_workbook(download):
        return "\n".join(",".join(filter(None, row)) for sheet in tables_of(download) for row in sheet)
    data = _bytes_of(download)
    # A PDF may be all in ASCII, with its words encoded or in pieces.
    if data.startswith((b"%PDF-", b"{\\rtf")) or not (decoded := decode(data)):
        raise _refusal(download, "is neither text nor an .xlsx workbook, so its contents cannot be checked")
    is_page = re.match(r"\s*<(!doctype html|html)\b", decoded.text[:200], re.I)
    if is_page and Path(download.name).suffix.lower() not in (".html", ".htm", ".xls", ".doc"):
        summary = (
            f"{download.name} is a web page, such as a sign-in form or an error, and not the file that it is named as."
        )
        raise Stopped(Problem(Category.ASSERTION, summary))
    return decoded.text


@lru_cache(maxsize=1)  # a check that does not hold looks again
def tables_of(download: Download) -> list[list[list[str]]]:
    """One for each sheet. What is hidden or struck out is in the file too."""
    try:
        return _sheets(_bytes_of(download)) if _is_a_workbook(download) else [_rows(download)]
    except UnreadableError as error:
        raise _refusal(download, f"cannot be checked. {str(error).rstrip('.')}") from None


def _rows(download: Download) -> list[list[str]]:
    if Path(download.name).suffix.lower() not in (".csv", ".tsv", ".txt", ""):
        raise _refusal(download, "is neither a CSV file nor an .xlsx workbook, so it has no rows or columns")
    return [row.cells for row in separated(re.sub(r"\r\n?", "\n", text_of(download)), None).rows]


def _sheets(data: bytes) -> list[list[list[str]]]:
    from pacts.spec.workbook import Cell, read_sheets

    def texts(row: dict[int, Cell], width: int) -> list[str]:
        return [f"{row[at].text} {row[at].struck}".strip() if at in row else "" for at in range(width)]

    return [[texts(row, sheet.width) for row in sheet.rows.values()] for sheet in read_sheets(data, fills_hidden=True)]
