"""`pacts doctor`."""

from __future__ import annotations

import typer

from pacts.cli import options as o

_MARKS = {True: ("ok    ", "bold green"), False: ("wrong ", "bold red"), None: ("none  ", "dim")}


def doctor(base_url: o.BaseUrl = None, env: o.Env = None, config: o.Config = None) -> None:
    """Check the browser, OCR, the model's key and the application."""
    from pacts import settings
    from pacts.report.console import ConsoleReport
    from pacts.runner.doctor import check_up

    findings, say = check_up(settings.load({"base_url": base_url, "env": env}, config)), ConsoleReport().say
    for finding in findings:
        say(_MARKS[finding.is_well], (f"{finding.part:<13}", "bold"), finding.said)
    raise typer.Exit(3 if any(finding.is_well is False for finding in findings) else 0)
