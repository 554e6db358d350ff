"""`pacts plan`."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from pacts.cli.run import Paths


def plan(
    paths: Paths, as_json: Annotated[bool, typer.Option("--json", help="Print the plan as JSON.")] = False
) -> None:
    """Show how each line is read, without a browser."""
    from pacts.language import planning
    from pacts.report import plan as shown
    from pacts.report.console import ConsoleReport
    from pacts.spec.files import read_specs

    plans = [planning.plan(spec) for spec in read_specs(paths)]
    if as_json:
        print(json.dumps({"tests": [shown.as_json(each) for each in plans]}, indent=1))
    say = ConsoleReport().say
    for each in [] if as_json else plans:
        say(
            (each.spec.name, "bold"),
            (f"  {each.spec.file}" + (f"  starts at {each.spec.url}" if each.spec.url else ""), "dim"),
        )
        for before, step in zip((None, *each.steps), each.steps, strict=False):
            if not before or before.line != step.line:
                say((f"{step.line:>4}  ", "dim"), step.text)
            say((f"        {shown.in_words(step.action)}", "cyan"))
        for error in each.errors:
            say(
                (f"{each.spec.file}:{error.line}  {error.message}", "red"),
                f"\n  Try: {error.suggestion}" if error.suggestion else "",
            )
    raise typer.Exit(2 if any(each.errors for each in plans) else 0)
