"""`pacts shell`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from pacts.cli import options as o


def shell(
    url: Annotated[str, typer.Argument(help="Where to start.", show_default="the base URL")] = "",
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save here at the end.")] = None,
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
    from pacts.runner.application import application

    given = {"headed": not headless and settings.has_screen(), "vars": o.pairs(var), "env": env, "timeout": timeout}
    chosen = settings.load(given, config)
    prompt = ShellPrompt(chosen, url, output)
    try:
        with application(chosen):
            asyncio.run(prompt.hold())
    finally:
        prompt.end()
