"""`pacts shell`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from pacts.cli import options as o
from pacts.domain.problem import UsageError


def shell(
    url: Annotated[str, typer.Argument(help="Where to start.", show_default="the base URL")] = "",
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save here at the end.")] = None,
    at: Annotated[
        Path | None, typer.Option(metavar="FILE:LINE", help="Open a test at this step, with those before it done.")
    ] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Do not show the browser.")] = False,
    var: o.Var = None,
    env: o.Env = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="How long one step may wait.")] = 3,
    config: o.Config = None,
) -> None:
    """Try sentences on a live page, and save those that worked."""
    import asyncio

    from pacts import settings
    from pacts.cli.shell_prompt import ShellPrompt
    from pacts.report.console import ConsoleReport
    from pacts.report.findings import in_brief
    from pacts.report.results_file import read_results
    from pacts.runner import suite_ends
    from pacts.runner.application import application
    from pacts.runner.resuming import stop_at

    given = {"headed": not headless and settings.has_screen(), "vars": o.pairs(var), "env": env, "timeout": timeout}
    chosen = settings.load(given, config)
    last = None
    with suppress(UsageError):  # there was no run, or it is of no use
        last = read_results(chosen.out) if at else None
    prompt = ShellPrompt(url, output, stop_at(at, chosen, last) if at else None)
    try:
        with application(chosen), TemporaryDirectory() as scratch:
            # The tests that are run on the way must leave the last run's pictures as they are.
            quiet, aside = ConsoleReport(is_quiet=True), chosen.model_copy(update={"out": Path(scratch)})
            if at and (unmet := suite_ends.first_fault(suite_ends.set_up(aside, quiet))):
                raise UsageError(f"{unmet.name}: {in_brief(unmet)}")
            asyncio.run(prompt.hold(aside))
    finally:
        prompt.end()
