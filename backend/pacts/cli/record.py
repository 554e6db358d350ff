"""`pacts record`."""

from __future__ import annotations

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from pacts.cli import options as o
from pacts.domain.problem import UsageError
from pacts.signals import stopping_signals


def record(
    url: Annotated[str, typer.Argument(help="Where to start.", show_default="the base URL")] = "",
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The spec.")] = Path("recorded.txt"),
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    locators: o.Locators = None,
    base_url: o.BaseUrl = None,
    env: o.Env = None,
    connect: o.Connect = None,
    config: o.Config = None,
) -> None:
    """Use the application in a browser, and get a spec with its page objects."""
    import asyncio

    from pacts import settings
    from pacts.recorder import Recorder
    from pacts.report.console import ConsoleReport
    from pacts.runner.application import application

    chosen = settings.load(
        {"headed": True, "locators": locators, "base_url": base_url, "env": env, "connect": connect}, config
    )
    if not url and not chosen.base_url:
        raise UsageError("Give the address to start at, or set base_url.")
    if output.exists() and not force and not (sys.stdin.isatty() and typer.confirm(f"{output} exists. Replace it?")):
        raise UsageError(f"{output} exists. Choose another name, or pass --force.")
    if not chosen.connect and not settings.has_screen():
        raise UsageError("Recording needs a screen, and this machine has none.")
    say = ConsoleReport().say
    recorder = Recorder(chosen, url or "/", output, say)

    async def until_stopped() -> list[str]:
        loop = asyncio.get_running_loop()

        def stop(number: int, _: object) -> None:
            signal.signal(number, signal.default_int_handler)  # a second one does not wait
            loop.call_soon_threadsafe(recorder.browser.stop)

        for number in stopping_signals():
            signal.signal(number, stop)
        return await recorder.record()

    say(("Recording. Close the window, or press Ctrl-C here, to finish.\n", "bold"))
    with application(chosen):
        warnings = asyncio.run(until_stopped())
    for warning in warnings:
        say(("Warning: ", "bold yellow"), warning)
    lines = recorder.script.lines
    gaps = sum(line.startswith("#") for line in lines)
    say(f"\nSaved {len(lines) - gaps} steps in {output}." if lines else "\nNothing was recorded.")
    if gaps:
        say((f"{gaps} could not be put into words, and are marked with # in the file.", "bold yellow"))
    if any("${PASSWORD" in line for line in lines):
        say("Set PASSWORD in .env or the environment before you run it.")
    if any(line.partition(" ")[2].startswith("Upload ") for line in lines):
        say("Put the uploaded files beside the spec.")
    raise typer.Exit(1 if gaps else 0)
