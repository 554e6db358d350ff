"""`pacts replay`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from pacts import output


def replay(
    snapshot: Annotated[Path, typer.Argument(help="The snapshot.json that a failed test left in the results.")],
    step: Annotated[str | None, typer.Argument(help="A wording to try in place of the step that failed.")] = None,
) -> None:
    """Show what a step finds, or whether a check holds, on the page where a test failed, without a browser."""
    from pacts import replay as replaying

    page, failed = replaying.load(snapshot)
    answers = list(replaying.replay(page, step or failed))
    output.say(step or failed)
    for line in (line for answer in answers for line in answer.lines):
        output.say(f"  {line}")
    if page.is_folded:
        output.say("  The page was huge, so the snapshot has only the rows that had the failed step's words.")
    raise typer.Exit(0 if all(answer.is_right for answer in answers) else 1)
