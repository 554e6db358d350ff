"""Every report file, from a run's results alone."""

from __future__ import annotations

from pathlib import Path

from pacts.files import write_whole
from pacts.model.problem import UsageError
from pacts.model.results import Run
from pacts.report.html import report_html
from pacts.report.junit import junit_xml
from pacts.report.markdown import rca_markdown
from pacts.report.results_file import own_file, write_results


def write_reports(run: Run, out: Path, with_results: bool = True) -> None:
    try:
        if with_results:
            write_results(run, out)
        write_whole(out / "junit.xml", junit_xml(run))
        write_whole(out / "report.html", report_html(run, out))
        for test in run.tests:
            if test.rca and (file := own_file(out, test.rca_file)):
                write_whole(file, rca_markdown(test))
    except OSError as error:
        raise UsageError(f"The reports could not be written to {out}: {error.strerror}.") from None
