"""Writes results.json."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path

from pacts.model.results import Run


def write_results(run: Run, out: Path) -> Path:
    out.mkdir(parents=True, exist_ok=True)
    file = out / "results.json"
    file.write_text(
        json.dumps({"schema": run.schema} | asdict(run), indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
    )
    return file
