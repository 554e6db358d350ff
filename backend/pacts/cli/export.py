"""`pacts export`."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from pacts.cli import options as o


def export(
    paths: o.Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the tests go.")] = Path("exported"),
    locators: o.Locators = None,
    base_url: o.BaseUrl = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that differ.")] = False,
    tag: o.Tag = None,
    name: o.Name = None,
    env: o.Env = None,
    config: o.Config = None,
) -> None:
    """Write specs as pytest-playwright tests and page objects, which need no PACTS."""
    from pacts import export as exporting
    from pacts import settings
    from pacts.report.console import ConsoleReport
    from pacts.runner.selection import Choice, select

    chosen = settings.load({"locators": locators, "base_url": base_url, "env": env}, config)
    selection = select(Choice(paths, tag or (), names=name or ()), chosen)
    exported, say = exporting.export(list(selection.specs.values()), chosen), ConsoleReport().say
    exporting.write(exported, out, force)
    say(f"Wrote {len(selection.specs)} tests to {out}.")
    for warning in (*selection.warnings, *exported.warnings):
        say(("Warning: ", "bold yellow"), warning)
    if exported.unseen:
        say(f"Steps written from their words, for want of a stored locator: {exported.unseen}.")
    for gap in exported.gaps:
        say(("Not exported, and will fail: ", "bold red"), gap)
    for variable, place in exported.variables.items():
        if place:
            say(f"{variable} stands for the secret in {place}.")
    needs = "".join(f"{variable}=... " for variable in sorted(exported.variables))
    say(
        f"Run them with pytest-playwright: {needs}pytest {shlex.quote(str(out))}"
        + ("" if exported.has_base_url else " --base-url URL")
    )
    raise typer.Exit(1 if exported.gaps else 0)
