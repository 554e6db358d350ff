"""`pacts report`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from pacts.cli.options import Config, Out
from pacts.domain.problem import UsageError


def report(
    out: Out = None,
    open_: Annotated[bool, Option("--open", help="Open report.html in a browser.")] = False,
    config: Config = None,
) -> None:
    """Rebuild the reports from results.json."""
    import webbrowser

    from pacts import settings
    from pacts.report.console import ConsoleReport
    from pacts.report.folder import claimed
    from pacts.report.results_file import read_results
    from pacts.report.writing import write_reports

    folder = settings.load({"out": out}, config).out
    run = read_results(folder)
    with claimed(folder):
        if failures := write_reports(run, folder, with_results=False):
            raise UsageError(failures[0])
    console = ConsoleReport()
    console.summary(run, folder)
    if open_ and not webbrowser.open((folder / "report.html").resolve().as_uri()):
        console.say("No browser could be opened here.")
