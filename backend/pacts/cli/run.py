"""`pacts run`."""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from pacts.model.problem import UsageError

if TYPE_CHECKING:
    from pacts.model.results import Run
    from pacts.settings import Settings

Paths = Annotated[list[Path], typer.Argument(help="Spec files, or folders searched for them.", show_default=False)]
Locators = Annotated[Path | None, Option(metavar="DIR", help="Where page objects are kept.", show_default="locators")]
Config = Annotated[Path | None, Option(metavar="FILE", help="Settings.", show_default="the nearest pacts.toml")]
Out = Annotated[Path | None, Option(metavar="DIR", help="Where results go.", show_default="pacts-results")]
Headed = Annotated[bool, Option("--headed", help="Show the browser.")]
SlowMo = Annotated[int | None, Option(metavar="MS", help="Pause before each step.")]


def run(
    paths: Paths,
    base_url: Annotated[str | None, Option(metavar="URL", help="What relative addresses are resolved against.")] = None,
    var: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A value for ${NAME}. Repeatable.")] = None,
    secret: Annotated[
        list[str] | None, Option(metavar="NAME", help="Keep this variable out of all output. Repeatable.")
    ] = None,
    out: Out = None,
    locators: Locators = None,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="How long one step may wait.", show_default="10")
    ] = None,
    workers: Annotated[int | None, Option(metavar="N", help="Tests run side by side.", show_default="1")] = None,
    llm: Annotated[
        str | None, Option(metavar="auto|off|MODEL", help="auto: Gemini when a key is set.", show_default="auto")
    ] = None,
    llm_budget: Annotated[
        int | None, Option(metavar="N", help="Most model calls in a run.", show_default="100")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Add a model's explanation to each failure.")] = False,
    max_heal_rounds: Annotated[int | None, Option(metavar="N", help="0 turns healing off.", show_default="3")] = None,
    update_locators: Annotated[bool, Option("--update-locators", help="Write repairs into the page objects.")] = False,
    read_only_locators: Annotated[
        bool, Option("--read-only-locators", help="Write nothing to the locators folder.")
    ] = False,
    fail_on_heal: Annotated[bool, Option("--fail-on-heal", help="Exit 1 where a test needed a repair.")] = False,
    allow_unverified: Annotated[
        bool, Option("--allow-unverified", help="Exit 0 where a prose expectation was not checked.")
    ] = False,
    retries: Annotated[
        int | None, Option(metavar="N", help="Run a failed test again; a later pass is flaky.", show_default="0")
    ] = None,
    trace: Annotated[bool, Option("--trace", help="Keep a Playwright trace of each test.")] = False,
    headed: Headed = False,
    slow_mo: SlowMo = None,
    config: Config = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Log each step to standard error.")] = False,
    log_json: Annotated[bool, Option("--log-json", help="The same log, as JSON lines.")] = False,
) -> None:
    """Run specs in a browser."""
    from pacts import settings
    from pacts.model.results import exit_status

    given = {
        "base_url": base_url, "vars": _variables(var or []), "secrets": secret, "out": out, "locators": locators, "timeout": timeout,
        "workers": workers, "llm": llm, "llm_budget": llm_budget, "explain": explain or None, "max_heal_rounds": max_heal_rounds, "allow_unverified": allow_unverified or None,
        "headed": headed or None, "slow_mo": slow_mo, "retries": retries, "trace": trace or None, "update_locators": update_locators or None,
        "read_only_locators": read_only_locators or None, "fail_on_heal": fail_on_heal or None,
    }  # fmt: skip
    chosen = settings.load(given, config)
    configure_log(verbose, log_json)
    finished = run_and_report(paths, chosen)
    _tell_github(finished)
    verdicts = (test.verdict for test in finished.tests)
    raise typer.Exit(exit_status(verdicts, chosen.allow_unverified, chosen.fail_on_heal))


def _tell_github(finished: Run) -> None:
    from pacts import settings
    from pacts.report.markdown import job_summary, workflow_commands

    is_job, summary = settings.on_github()
    for line in workflow_commands(finished) if is_job else ():
        print(line)
    try:
        if summary:
            with summary.open("a", encoding="utf-8") as file:
                file.write(job_summary(finished))
    except OSError as error:
        print(f"pacts: the job summary could not be written to {summary}: {error.strerror}.", file=sys.stderr)


def _variables(pairs: list[str]) -> dict[str, str]:
    if any("=" not in pair or pair.startswith("=") for pair in pairs):
        raise UsageError("--var takes NAME=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


def configure_log(verbose: bool = False, as_json: bool = False) -> None:
    import structlog

    renderer = (
        structlog.processors.JSONRenderer()
        if as_json
        else structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), repr_native_str=True)
    )
    structlog.configure(
        processors=[structlog.processors.add_log_level, structlog.processors.TimeStamper("iso"), renderer],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO if verbose or as_json else logging.WARNING),
        logger_factory=lambda: structlog.PrintLogger(sys.stderr),
    )


def run_and_report(paths: list[Path], settings: Settings) -> Run:
    import asyncio

    from pacts.model.results import Run
    from pacts.report.console import ConsoleReport
    from pacts.report.results_file import check_writable, clear_last_run
    from pacts.report.writing import write_reports
    from pacts.runner.application import application
    from pacts.runner.suite import Suite
    from pacts.spec.files import read_specs

    specs = read_specs(paths)
    check_writable(settings.out)
    console = ConsoleReport(len(specs))
    suite = Suite(specs, settings, console)
    with application(settings), console.live():
        clear_last_run(settings.out)
        # If this process is killed, the last run's results must not pass for its own.
        write_reports(Run((), warnings=("The run has not finished.",)), settings.out)
        finished = asyncio.run(suite.run())
    write_reports(finished, settings.out)
    console.summary(finished, settings.out)
    if finished.interrupted_by:
        raise typer.Exit(128 + finished.interrupted_by)
    return finished
