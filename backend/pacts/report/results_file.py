"""results.json, and the folder around it."""

from __future__ import annotations

import json
import re
import tempfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pacts.files import write_whole
from pacts.model.problem import UsageError
from pacts.model.results import SCHEMA, Run

_OURS = re.compile(r"tests/[\w-]+/(rca\.md|failure\.jpg|trace\.zip)")


def check_writable(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise UsageError(f"Results cannot be written to {out}: {error.strerror}.") from None


def write_results(run: Run, out: Path) -> None:
    write_whole(
        out / "results.json", json.dumps({"schema": run.schema} | asdict(run), indent=1, ensure_ascii=False) + "\n"
    )


def read_results(out: Path) -> Run:
    file = out / "results.json"
    try:
        run = TypeAdapter(Run).validate_json(file.read_bytes())
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}. `pacts run` writes it.") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(
            f"{file} is damaged at {'.'.join(map(str, first['loc'])) or 'its top'}: {first['msg']}."
        ) from None
    if run.schema != SCHEMA:
        raise UsageError(f"{file} has schema {run.schema}, which this version of PACTS does not know.")
    return run


def own_file(out: Path, name: str | None) -> Path | None:
    """A file that results.json names, if it is of a kind and in a place that PACTS writes."""
    file = out / name if name and _OURS.fullmatch(name) else None
    return file if file and file.resolve().is_relative_to(out.resolve()) else None


def clear_last_run(out: Path) -> None:
    """Remove just what the last run listed as its own, so that no stale report outlives its failure."""
    try:
        last = read_results(out) if (out / "tests").is_dir() else Run(())
    except UsageError:
        return
    for test in last.tests:
        for file in filter(None, (own_file(out, name) for name in (test.rca_file, test.screenshot, test.trace))):
            file.unlink(missing_ok=True)
            with suppress(OSError):  # it holds something of the user's
                file.parent.rmdir()
