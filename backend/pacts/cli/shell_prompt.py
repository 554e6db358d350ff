"""The prompt of `pacts shell`."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path

from pacts.cli.look import save_picture
from pacts.domain.problem import Stopped, UsageError
from pacts.domain.results import Status
from pacts.output import write_file
from pacts.report.console import ConsoleReport
from pacts.report.findings import what_to_try
from pacts.report.outline import show_outline
from pacts.runner.external_steps import in_thread
from pacts.runner.resuming import Stop
from pacts.runner.workbench import Workbench, workbench, workbench_at
from pacts.settings import Settings

HELP = """Type a step. :look lists what is on the page, and :look FILE.jpg numbers it in a picture.
:list shows the steps kept, :undo forgets the last, :save FILE writes them, :quit ends."""


class ShellPrompt:
    def __init__(self, url: str, output: Path | None, stop: Stop | None) -> None:
        if output and output.exists():
            raise UsageError(f"{output} exists. Choose another name.")
        self._url, self._output, self._console = url, output, ConsoleReport()
        self._stop = stop
        self._bench: Workbench | None = None
        self._saved: list[str] = []
        self._written: set[Path] = set()

    async def hold(self, settings: Settings) -> None:
        stop = self._stop
        opened = workbench_at(settings, stop) if stop else workbench(settings, self._url, self._output or Path("shell"))
        async with opened as bench:
            self._bench, self._saved = bench, bench.kept[:]
            if stop:
                self._console.say(f"The steps before line {stop.line} are done.")
            self._console.say(f"{settings.model_notice}\n{HELP}".strip())
            while (line := (await in_thread(_prompt)).strip()) not in (":quit", ":q", "quit", "exit"):
                if line.startswith(":"):
                    await self._command(bench, *line[1:].partition(" ")[::2])
                elif line:
                    await self._try(bench, line)

    async def _try(self, bench: Workbench, line: str) -> None:
        result, say = await bench.do(line), self._console.say
        for step in (step for step in result.steps if step.status in (Status.PASS, Status.HEALED)):
            say(("ok  ", "bold green"), (step.note or step.element or step.text, "dim"))
        if not (rca := result.rca):
            return
        say((f"{rca.category}  ", "bold red"), " ".join(rca.summary.split()))
        for advice in (*rca.near_misses[:2], *(f"Try: {step}" for step in what_to_try(rca))):
            say((f"    {advice}", "dim"))

    async def _command(self, bench: Workbench, word: str, rest: str) -> None:
        if word == "look":
            await self._look(bench, rest.strip())
        elif word == "list":
            self._console.say(bench.as_spec("shell"))
        elif word == "undo":
            forgotten = bench.kept.pop() if bench.kept else "nothing"
            self._console.say(f"Forgot {forgotten}. The page stays as it is.")
        elif word == "save" and (rest or self._output):
            self._save(bench, Path(rest.strip() or self._output or ""))
        else:
            self._console.say(HELP)

    async def _look(self, bench: Workbench, file: str) -> None:
        try:
            outline, picture = await bench.look(bool(file))
            show_outline(outline)
            if file:
                save_picture(Path(file).with_suffix(".jpg"), picture)
        except (UsageError, Stopped) as error:
            self._console.say((str(error), "red"))

    def _save(self, bench: Workbench, file: Path) -> None:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(exist_ok=file in self._written)
            write_file(file, bench.as_spec(file.stem))
        except OSError as error:
            self._console.say((f"{file} was not written: {error.strerror}.", "red"))
            return
        self._saved = bench.kept[:]
        self._written.add(file)
        self._console.say(f"Saved {len(bench.kept)} steps in {file}.")

    def end(self) -> None:
        if not (bench := self._bench):
            return
        if self._output and bench.kept != self._saved:
            self._save(bench, self._output)
        if bench.kept and bench.kept != self._saved:
            self._console.say("\nThese were not saved:\n\n", bench.as_spec("shell"))


def _prompt() -> str:
    if sys.stdin.isatty():
        with suppress(ImportError):  # it gives the prompt a history, and Windows has none
            import readline  # noqa: F401
    try:
        return input("> " if sys.stdin.isatty() else "")
    except EOFError:
        return ":quit"
