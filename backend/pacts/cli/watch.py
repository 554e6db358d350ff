"""`pacts run --watch`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import typer
import watchfiles

from pacts import output
from pacts.domain.problem import Stopped, UsageError
from pacts.run_and_report import run_and_report
from pacts.runner.application import application
from pacts.runner.selection import Choice, place_of
from pacts.settings import FILE_NAME, Settings
from pacts.spec.files import SHARED_SUFFIX, SUFFIXES


def keep_running(choice: Choice, load: Callable[[], Settings]) -> NoReturn:
    """A changed spec runs again by itself. After any other change, all of them do."""
    settings = load()
    own = [place_of(path)[0].resolve() for path in choice.paths]
    code, out = [path.resolve() for path in settings.steps], settings.out.resolve()
    folders = {path if path.is_dir() else path.parent for path in (*own, *code, settings.folder.resolve())}

    def matters(_: watchfiles.Change, name: str) -> bool:
        file = Path(name)
        is_input = (
            file.suffix in (SHARED_SUFFIX, ".csv", ".tsv", ".xlsx")
            or file.name == FILE_NAME
            or file.name.startswith(".env")
        )
        is_spec = file.suffix in SUFFIXES and any(map(file.is_relative_to, own))
        return (is_input or is_spec or file in code) and not file.is_relative_to(out)

    # Its first answer comes once it is watching, so a file saved during the first run is not missed.
    changes = watchfiles.watch(
        *filter(Path.exists, folders), watch_filter=matters, rust_timeout=100, yield_on_timeout=True
    )
    next(changes)
    specs: dict[Path, Path] = {}
    wanted = choice
    with application(settings):
        while True:
            try:
                # The application, and the sink at the port that it knows, stay up between runs.
                held = {"app": None, "mail": settings.mail.model_copy(update={"port": 0})}
                finished = run_and_report(wanted, load().model_copy(update=held))
            except (UsageError, Stopped) as error:
                output.say(f"pacts: {error}", is_error=True)
            else:
                specs |= {Path(test.file).resolve(): Path(test.file) for test in finished.tests}
                if finished.interrupted_by:
                    raise typer.Exit(finished.exit_status)
            output.say("\nWatching for changes. Ctrl-C stops.\n")
            changed = {Path(name) for _, name in next(filter(None, changes))}
            is_narrow = all(file in specs and file.exists() for file in changed) and not any(
                place_of(path)[1] for path in choice.paths
            )
            wanted = replace(choice, paths=sorted(specs[file] for file in changed)) if is_narrow else choice
