"""Every report file, from a run's results alone."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pacts.domain.results import Run
from pacts.output import write_file
from pacts.report.html import report_html
from pacts.report.junit import junit_xml
from pacts.report.markdown import rca_markdown
from pacts.report.results_file import own_file, results_json


def write_reports(run: Run, out: Path, with_results: bool = True) -> list[str]:
    """Returns a sentence if some could not be written. A full disk may still have room for the others."""
    reports: list[tuple[Path, Any, Callable[[Any], str]]] = [
        *([(out / "results.json", run, results_json)] if with_results else []),
        (out / "junit.xml", run, junit_xml),
        (out / "report.html", run, partial(report_html, out=out)),
        *((file, test, rca_markdown) for test in run.tests if test.rca and (file := own_file(out, test.rca_file))),
    ]
    lost: dict[str, OSError] = {}
    for file, value, render in reports:
        try:
            write_file(file, value, render)
        except OSError as error:
            lost[file.name] = error
    return [f"{', '.join(lost)} could not be written to {out}: {error.strerror}." for error in list(lost.values())[:1]]
