"""Writes results.json."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path

from pacts.files import write_whole
from pacts.model.results import Run


def write_results(run: Run, out: Path) -> Path:
    file = out / "results.json"
    write_whole(file, json.dumps({"schema": run.schema} | asdict(run), indent=1, ensure_ascii=False) + "\n")
    return file
