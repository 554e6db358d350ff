"""`pacts run` and `pacts merge`."""

from __future__ import annotations

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from pacts import output
from pacts.cli import options as o
from pacts.cli.options import CHOOSING, HEALING, MODEL
from pacts.imports import hold_collector

if TYPE_CHECKING:
    from pacts.domain.results import Run


# fmt: off
def run(
    paths: o.Paths,
    base_url: o.BaseUrl = None,
    env: o.Env = None,
    var: o.Var = None,
    secret: Annotated[list[str] | None, Option(metavar="NAME", help="Keep this variable out of all output. Repeatable.")] = None,
    out: o.Out = None,
    timeout: o.Timeout = None,
    workers: Annotated[int | None, Option(metavar="N", help="Tests run side by side.", show_default="half the cores")] = None,
    retries: Annotated[int | None, Option(metavar="N", help="Run a failed test again; a later pass is flaky.", show_default="0")] = None,
    fail_fast: Annotated[bool, Option("--fail-fast", "-x", help="Start no test after one has failed.")] = False,
    keep_going: Annotated[bool, Option("--keep-going", help="Go on after a failed check, and report every one that fails.")] = False,
    pictures: Annotated[bool, Option("--pictures", help="Keep a picture of each action of a test that fails.")] = False,
    allow_unverified: Annotated[bool, Option("--allow-unverified", help="Exit 0 where a prose expectation was not checked.")] = False,
    trace: Annotated[bool, Option("--trace", help="Keep a Playwright trace of each test.")] = False,
    config: o.Config = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Log each step to standard error.")] = False,
    log_json: Annotated[bool, Option("--log-json", help="The same log, as JSON lines.")] = False,
    tag: o.Tag = None,
    skip_tag: o.SkipTag = None,
    name: o.Name = None,
    last_failed: Annotated[bool, Option("--last-failed", help="Only what did not pass last time.", rich_help_panel=CHOOSING)] = False,
    shard: Annotated[str | None, Option(metavar="I/N", help="This machine's part of the tests.", rich_help_panel=CHOOSING)] = None,
    watch: Annotated[bool, Option("--watch", help="Run again when a file changes.", rich_help_panel=CHOOSING)] = False,
    locators: o.Locators = None,
    max_heal_rounds: Annotated[int | None, Option(metavar="N", help="0 turns healing off.", show_default="3", rich_help_panel=HEALING)] = None,
    update_locators: o.UpdateLocators = False,
    read_only_locators: Annotated[bool, Option("--read-only-locators", help="Write nothing to the locators folder.", rich_help_panel=HEALING)] = False,
    fail_on_heal: Annotated[bool, Option("--fail-on-heal", help="Exit 1 where a test needed a repair.", rich_help_panel=HEALING)] = False,
    teach: Annotated[bool, Option("--teach", help="At a miss, click the element or type another wording.", rich_help_panel=HEALING)] = False,
    browser: o.Browser = None,
    headed: o.Headed = False,
    slow_mo: o.SlowMo = None,
    connect: o.Connect = None,
    device: o.Device = None,
    viewport: o.Viewport = None,
    locale: o.Locale = None,
    timezone: o.Timezone = None,
    header: o.Header = None,
    basic_auth: o.BasicAuth = None,
    proxy: o.Proxy = None,
    ignore_https_errors: o.IgnoreHttpsErrors = False,
    llm: Annotated[str | None, Option(metavar="auto|off|MODEL", help="auto: Gemini when GEMINI_API_KEY is set.", show_default="auto", rich_help_panel=MODEL)] = None,
    llm_budget: Annotated[int | None, Option(metavar="N", help="Most model calls in a run.", show_default="100", rich_help_panel=MODEL)] = None,
    llm_pictures: Annotated[bool, Option("--llm-pictures", help="Send a screenshot with each question about a miss.", rich_help_panel=MODEL)] = False,
    explain: Annotated[bool, Option("--explain", help="Add a model's explanation to each failure.", rich_help_panel=MODEL)] = False,
) -> None:
    # fmt: on
    """Run specs in a browser."""
    arguments = dict(locals())
    hold_collector()
    from pacts import settings
    from pacts.log import start_log
    from pacts.run_and_report import run_and_report
    from pacts.runner.selection import Choice

    given = o.as_settings(arguments) | {"secrets": secret} | ({"headed": True} if teach else {})
    choice = Choice(paths, tag or (), skip_tag or (), name or (), last_failed, shard)
    if verbose or log_json:
        start_log(log_json)
    if watch:
        from pacts.cli.watch import keep_running

        keep_running(choice, lambda: settings.load(given, config))
    _finish(run_and_report(choice, settings.load(given, config)))


def merge(
    folders: Annotated[list[Path], typer.Argument(help="The results folder of each shard.", show_default=False)],
    out: o.Out = None,
    locators: o.Locators = None,
    update_locators: o.UpdateLocators = False,
    config: o.Config = None,
) -> None:
    """Join the results of shards into one report, and apply their locator updates."""
    from pacts import merge_shards, settings
    from pacts.report.console import ConsoleReport

    chosen = settings.load({"out": out, "locators": locators, "update_locators": update_locators or None}, config)
    whole = merge_shards.merge(folders, chosen)
    ConsoleReport().summary(whole, chosen.out)
    _finish(whole)


def _finish(finished: Run) -> None:
    _tell_github(finished)
    gc.freeze()  # or the interpreter spends a fifth of a second collecting as it exits
    raise typer.Exit(finished.exit_status)


def _tell_github(finished: Run) -> None:
    from pacts import settings
    from pacts.report.markdown import job_summary, workflow_commands

    is_job, summary = settings.on_github()
    for line in workflow_commands(finished) if is_job else ():
        output.say(line)
    try:
        if summary:
            output.append_to(summary, finished, job_summary)
    except OSError as error:
        output.say(f"pacts: the job summary could not be written to {summary}: {error.strerror}.", is_error=True)
