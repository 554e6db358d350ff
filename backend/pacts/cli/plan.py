"""`pacts plan`."""

from __future__ import annotations

from typing import Annotated

import typer

from pacts import output
from pacts.cli import options as o


def plan(
    paths: o.Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Print the plan as JSON.")] = False,
    tag: o.Tag = None,
    skip_tag: o.SkipTag = None,
    name: o.Name = None,
    config: o.Config = None,
) -> None:
    """Show how each line is read, without a browser."""
    from pacts import settings
    from pacts.language import planning
    from pacts.report import plan as shown
    from pacts.runner.secrets import known_secrets
    from pacts.runner.selection import Choice, select

    chosen = settings.load({}, config)
    selection = select(Choice(paths, tag or (), skip_tag or (), name or ()), chosen)
    plans = [planning.plan(spec) for spec in selection.specs.values()]
    known_secrets(plans, chosen, chosen.variables)
    for warning in selection.warnings:
        output.say(f"pacts: {warning}", is_error=True)
    if as_json:
        output.say_json({"tests": [shown.as_json(each) for each in plans]}, indent=1)
    else:
        shown.in_lines(plans)
    raise typer.Exit(2 if any(each.errors for each in plans) else 0)
