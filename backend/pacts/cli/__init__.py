"""The `pacts` command. Heavy imports stay inside the commands, so that `--help` and `plan` start at once."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from pacts import __version__
from pacts.cli.demo import demo, install_browser
from pacts.cli.heal import heal
from pacts.cli.plan import plan
from pacts.cli.run import run
from pacts.model.problem import Stopped, UsageError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (run, plan, heal, demo, install_browser):
    app.command()(command)


def _version(asked: bool) -> None:
    if asked:
        print(f"pacts {__version__}")
        raise typer.Exit


@app.callback()
def _pacts(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Run browser tests written in plain English."""


def main() -> None:
    try:
        app(prog_name="pacts")
    except (UsageError, Stopped) as error:
        print(f"pacts: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 3)
