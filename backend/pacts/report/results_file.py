"""results.json, and the files that it names."""

from __future__ import annotations

import json
import re
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pacts.domain.problem import UsageError
from pacts.domain.results import SCHEMA, Run

_OURS = re.compile(r"tests/[\w-]+/(rca\.md|failure\.jpg|step-\d+\.jpg|trace\.zip|snapshot\.json)")


def results_json(run: Run) -> str:
    return json.dumps({"schema": run.schema} | asdict(run), indent=1, ensure_ascii=False) + "\n"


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
