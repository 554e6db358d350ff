"""The `pacts` command. Heavy imports stay inside the commands, so that `--help` and `plan` start at once."""

from __future__ import annotations

import io
import signal
import sys
from typing import Annotated

import typer

from pacts import __version__, output
from pacts.cli.demo import demo, install_browser
from pacts.cli.doctor import doctor
from pacts.cli.export import export
from pacts.cli.heal import heal
from pacts.cli.init import init
from pacts.cli.look import look
from pacts.cli.mcp import mcp
from pacts.cli.plan import plan
from pacts.cli.record import record
from pacts.cli.replay import replay
from pacts.cli.report import report
from pacts.cli.run import merge, run
from pacts.cli.shell import shell
from pacts.domain.problem import Stopped, UsageError
from pacts.signals import stopping_signals

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
_COMMANDS = (
    run,
    plan,
    look,
    init,
    doctor,
    shell,
    replay,
    record,
    export,
    heal,
    report,
    merge,
    mcp,
    demo,
    install_browser,
)
for command in _COMMANDS:
    app.command()(command)


def _version(asked: bool) -> None:
    if asked:
        output.say(f"pacts {__version__}")
        raise typer.Exit


@app.callback()
def _pacts(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Run browser tests written in plain English."""


def main() -> None:
    # Until the tests start, these unwind like Ctrl-C, so that what we started is stopped.
    for ending in stopping_signals() - {signal.SIGINT}:
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    # A terminal that cannot show a character is no reason to lose the results.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="pacts")
    except (UsageError, Stopped) as error:
        output.say(f"pacts: {error}", is_error=True)
        sys.exit(2 if isinstance(error, UsageError) else 3)
