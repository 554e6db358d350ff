"""The prompt of `pacts shell`."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path

from pacts.actions.navigation import resolve
from pacts.domain.advice import Usage
from pacts.domain.plan import Spec
from pacts.domain.problem import UsageError
from pacts.domain.results import Status
from pacts.domain.secrets import SECRETS
from pacts.output import write_file
from pacts.report.console import ConsoleReport
from pacts.runner.external_steps import in_thread
from pacts.runner.interactive import InteractiveSession
from pacts.runner.resources import RunResources
from pacts.runner.step_library import load_library
from pacts.settings import Settings
from pacts.spec.files import shared_for
from pacts.spec.writing import password_name, spec_text

HELP = "Type a step. :list shows those kept, :undo forgets the last, :save FILE writes them, :quit ends."


class ShellPrompt:
    def __init__(self, settings: Settings, url: str, output: Path | None) -> None:
        if not url and not settings.base_url:
            raise UsageError("Give the address to start at, or set base_url.")
        if output and output.exists():
            raise UsageError(f"{output} exists. Choose another name.")
        self._library, self._url, self._output = load_library(settings.steps), url or "/", output
        self._resources, self._console = RunResources(settings, (), self._library, address=url), ConsoleReport()
        self._kept: list[str] = []
        self._saved: list[str] = []
        self._written: set[Path] = set()

    async def hold(self) -> None:
        resources, file = self._resources, self._output or Path("shell")
        shared = (*shared_for(file, resources.settings.folder), *self._library.shared)
        try:
            async with resources.launcher.page() as page:
                with resources.session(Spec("", file, 1, self._url), page, Usage(), lambda _: None) as session:
                    address, interactive = (
                        resolve(session.notes.start_url or "/", session.notes),
                        InteractiveSession(resources, session, file, shared),
                    )
                    await page.window.open()
                    await page.window.go_to(address)
                    self._console.say(f"{resources.settings.model_notice}\n{HELP}".strip())
                    while (line := (await in_thread(_prompt)).strip()) not in (":quit", ":q", "quit", "exit"):
                        if line.startswith(":"):
                            self._command(*line[1:].partition(" ")[::2])
                        elif line:
                            await self._try(interactive, line)
        finally:
            await resources.close()

    async def _try(self, interactive: InteractiveSession, line: str) -> None:
        result, say = await interactive.do(line), self._console.say
        for step in (step for step in result.steps if step.status in (Status.PASS, Status.HEALED)):
            say(("ok  ", "bold green"), (step.note or step.element or step.text, "dim"))
        if not result.rca:
            self._kept.append(line)
            return
        say((f"{result.rca.category}  ", "bold red"), " ".join(result.rca.summary.split()))
        for advice in filter(None, (*result.rca.near_misses[:2], result.rca.next_step)):
            say((f"    {advice}", "dim"))

    def _command(self, word: str, rest: str) -> None:
        if word == "list":
            self._console.say(self._text())
        elif word == "undo":
            forgotten = self._kept.pop() if self._kept else "nothing"
            self._console.say(f"Forgot {forgotten}. The page stays as it is.")
        elif word == "save" and (rest or self._output):
            self._save(Path(rest.strip() or self._output or ""))
        else:
            self._console.say(HELP)

    def _text(self, name: str = "shell") -> str:
        hidden, said = self._resources.secret_variables, "\n".join((self._url, *self._kept))
        typed = sorted((secret for secret in SECRETS.values - hidden.keys() if secret in said), key=said.index)
        return spec_text(
            name, self._url, self._kept, hidden | {secret: password_name(at) for at, secret in enumerate(typed)}
        )

    def _save(self, file: Path) -> None:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(exist_ok=file in self._written)
            write_file(file, self._text(file.stem))
        except OSError as error:
            self._console.say((f"{file} was not written: {error.strerror}.", "red"))
            return
        self._saved = self._kept[:]
        self._written.add(file)
        self._console.say(f"Saved {len(self._kept)} steps in {file}.")

    def end(self) -> None:
        if self._output and self._kept != self._saved:
            self._save(self._output)
        if self._kept and self._kept != self._saved:
            self._console.say("\nThese were not saved:\n\n", self._text())


def _prompt() -> str:
    if sys.stdin.isatty():
        with suppress(ImportError):  # it gives the prompt a history, and Windows has none
            import readline  # noqa: F401
    try:
        return input("> " if sys.stdin.isatty() else "")
    except EOFError:
        return ":quit"
