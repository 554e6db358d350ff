"""`pacts plan`."""

from __future__ import annotations

import json
import sys
from typing import Annotated

import typer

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
    from pacts.report.console import ConsoleReport
    from pacts.runner.selection import Choice, select

    selection = select(Choice(paths, tag or (), skip_tag or (), name or ()), settings.load({}, config))
    plans = [planning.plan(spec) for spec in selection.specs.values()]
    for warning in selection.warnings:
        print(f"pacts: {warning}", file=sys.stderr)
    if as_json:
        print(json.dumps({"tests": [shown.as_json(each) for each in plans]}, indent=1))
    say = ConsoleReport().say
    for each in [] if as_json else plans:
        say(
            (each.spec.name, "bold"),
            (f"  {each.spec.file}" + (f"  starts at {each.spec.url}" if each.spec.url else ""), "dim"),
        )
        for note in each.spec.notes:
            say((f"{note.number:>4}  {note.text}  (not run)", "dim"))
        steps = list(each.every_step)
        for before, step in zip((None, *steps), steps, strict=False):
            if each.after and step is each.after[0]:
                say(("      After:", "dim"))
            if not before or (before.line, shown.written(before)) != (step.line, shown.written(step)):
                say((f"{step.line:>4}  ", "dim"), shown.written(step))
            say(
                (f"        {shown.in_words(step.action)}", "cyan"),
                (f"  {step.origin.source}" if step.origin else "", "dim"),
            )
        for error in each.errors:
            say(
                (f"{each.spec.file}:{error.line}  {error.message}", "red"),
                f"\n  Try: {error.suggestion}" if error.suggestion else "",
            )
    raise typer.Exit(2 if any(each.errors for each in plans) else 0)
