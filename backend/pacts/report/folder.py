"""The results folder. One run has it at a time, and replaces only what PACTS wrote there."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pacts import locks
from pacts.domain.problem import UsageError
from pacts.domain.results import START_OF_RESULTS, UNFINISHED, Run
from pacts.report.results_file import own_file, read_results
from pacts.report.writing import write_reports

LOCATOR_UPDATES = "locator-updates.json"
LOCK = ".pacts.lock"
# How each file of ours begins.
_OURS = {
    "results.json": START_OF_RESULTS,
    "junit.xml": rb'<\?xml [^>]*>\s*<testsuites [^>]*name="pacts"',
    "report.html": rb"<!doctype html>.*<title>PACTS report</title>",
    LOCATOR_UPDATES: rb'\{"observed":',
}


@contextmanager
def claimed(out: Path) -> Iterator[None]:
    """Raises `UsageError` where the folder cannot be written, is in use, or holds another tool's reports."""
    with ExitStack() as held:
        try:
            out.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=out).close()
            held.enter_context(locks.held(out / LOCK, 0))
            theirs = [name for name, start in _OURS.items() if _is_foreign(out / name, start)]
        except TimeoutError:
            raise UsageError(f"Another run is writing to {out}. Wait for it, or give --out another folder.") from None
        except OSError as error:
            raise UsageError(f"Results cannot be written to {out}: {error.strerror}.") from None
        if theirs:
            raise UsageError(
                f"PACTS did not write {' or '.join(theirs)} in {out}, and will not replace it. Give --out another folder."
            )
        yield


def _is_foreign(file: Path, start: bytes) -> bool:
    if not file.exists():
        return False
    with file.open("rb") as stream:
        head = stream.read(1000)
    return bool(head) and not re.match(start, head, re.S)


def begin(out: Path) -> None:
    """If this process is killed, or the disk fills, the last run's results must not pass for its own."""
    try:
        _clear_last_run(out)
    except OSError as error:
        raise UsageError(f"The last run's {error.filename} cannot be removed: {error.strerror}.") from None
    if failures := write_reports(Run((), warnings=(UNFINISHED,)), out):
        raise UsageError(failures[0])


def _clear_last_run(out: Path) -> None:
    """Just what it listed as its own, so that no stale report outlives its failure."""
    last = Run(())
    with suppress(UsageError):  # there was none, or it is of no use
        last = read_results(out) if (out / "tests").is_dir() else last
    for test in last.tests:
        for file in filter(None, (own_file(out, name) for name in (test.rca_file, *test.attachments))):
            file.unlink(missing_ok=True)
            with suppress(OSError):  # it holds something of the user's
                file.parent.rmdir()
    for name in _OURS:
        (out / name).unlink(missing_ok=True)
