"""The steps recorded so far, and their files."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from pacts.domain.memory import Observation
from pacts.domain.problem import UsageError
from pacts.domain.secrets import SECRETS, SHORTEST_KEY
from pacts.output import write_file
from pacts.runner.locator_updates import LocatorUpdates
from pacts.runner.resources import RunResources
from pacts.spec.writing import password_name, spec_text


@dataclass(frozen=True, slots=True)
class Entry:
    lines: tuple[str, ...]
    observation: Observation | None = None
    subject: str = ""  # the element's id
    kind: str = ""  # "poke": a click into a field, which matters only if something that it brought up is used


class Script:
    def __init__(self, file: Path, url: str, resources: RunResources, say: Callable[[str], None]) -> None:
        self._file, self._url, self._resources, self._say = file, url, resources, say
        self.entries: list[Entry] = []
        self.passwords: list[str] = []  # what was typed into password fields, one for each time
        self._said: list[str] = []
        self._is_written = False

    @property
    def last(self) -> Entry:
        return self.entries[-1] if self.entries else Entry(())

    def add(self, entry: Entry, uses_last: bool = False) -> None:
        if self.last.kind == "poke":
            self.entries[-1:] = [replace(self.last, kind="")] * uses_last
        self.entries.append(entry)

    def undo(self) -> None:
        self.entries = [entry for entry in self.entries if entry.kind != "poke"][:-1]

    @property
    def lines(self) -> list[str]:
        return [line for line in self._text().split("\n")[4:] if line]

    def _text(self) -> str:
        steps = [line for entry in self.entries if entry.kind != "poke" for line in entry.lines]
        typed = {value: self.password_name(value) for value in self.passwords if len(value) >= SHORTEST_KEY}
        return spec_text(self._file.stem, self._url, steps, self._resources.secret_variables | typed)

    def password_name(self, value: str) -> str:
        return password_name(list(dict.fromkeys(filter(None, self.passwords))).index(value))

    def save(self, is_final: bool = False) -> None:
        """After every gesture, so that nothing is lost however the recording ends. Typing is shown once it is over."""
        lines = self.lines
        if lines or self._is_written:
            self._is_written = True
            try:
                write_file(self._file, self._text())
            except OSError as error:
                raise UsageError(f"{self._file} cannot be written: {error.strerror}.\n\n{self._text()}") from None
        settled = lines[: None if is_final or self.last.kind != "typing" else -len(self.last.lines)]
        for line in (line for line in settled if line not in self._said):
            self._say(line)
        self._said = settled

    def save_page_objects(self) -> list[str]:
        SECRETS.add(*self.passwords)
        seen = [
            (str(self._file), entry.observation) for entry in self.entries if entry.observation and entry.kind != "poke"
        ]
        return LocatorUpdates(seen).save(self._resources.page_objects, self._resources.settings)
