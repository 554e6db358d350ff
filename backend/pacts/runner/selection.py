"""Which tests a command means, and in what order they run."""

from __future__ import annotations

import fnmatch
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pacts.model.plan import Spec
from pacts.model.problem import UsageError
from pacts.model.results import Run, Verdict
from pacts.runner.library import Library, load_library
from pacts.settings import Settings
from pacts.spec.files import read_specs

SKIP, ALONE = "skip", "alone"


@dataclass(frozen=True, slots=True)
class Choice:
    paths: Sequence[Path]
    tags: Sequence[str] = ()
    skip_tags: Sequence[str] = ()
    names: Sequence[str] = ()
    last_failed: bool = False
    shard: str | None = None


@dataclass
class Selection:
    specs: dict[int, Spec]  # by their numbers in the whole suite
    library: Library = field(default_factory=Library)
    warnings: list[str] = field(default_factory=list)
    shard: tuple[int, int] | None = None
    suite: str = ""
    durations: dict[tuple[str, str], int] = field(default_factory=dict)  # of the last run, by file and name

    def longest_first(self) -> list[int]:
        """A test that has not run before may be long, so it goes early."""

        def length(number: int) -> tuple[float, int]:
            spec = self.specs[number]
            return self.durations.get((str(spec.file), spec.name), float("inf")), len(spec.lines)

        return sorted(self.specs, key=length, reverse=True)


def select(choice: Choice, settings: Settings, last: Run | None = None) -> Selection:
    shard, library = _shard(choice.shard), load_library(settings.steps)
    places = [place_of(path) for path in choice.paths]
    shelf = read_specs([path for path, _ in places], settings.folder, library.shared, settings.columns.model_dump())
    specs = [spec for spec in _at_lines(shelf.specs, places) if _is_chosen(spec, choice)]
    if not specs:
        tags = ", ".join(sorted({tag for spec in shelf.specs for tag in spec.tags})) or "none"
        raise UsageError(f"None of the {len(shelf.specs)} tests fits the tags and names given. Their tags are: {tags}.")
    warnings = list(dict.fromkeys(f"{spec.file}:{part.number}: {part.text}" for spec in specs for part in spec.unread))
    if passed_over := [str(file) for file in shelf.passed_over]:
        more = f" and {len(passed_over) - 5} more" * (len(passed_over) > 5)
        warnings.append(f"No tests were found in {', '.join(passed_over[:5])}{more}. Name such a file to see why.")
    if choice.last_failed:
        unwell = {
            (Path(test.file).resolve(), test.name)
            for test in (last.tests if last else ())
            if test.verdict not in (Verdict.PASS, Verdict.HEALED)
        }
        again = [spec for spec in specs if (spec.file.resolve(), spec.name) in unwell and SKIP not in spec.tags]
        warnings += [] if again else ["None of these tests failed in the last run, so all of them were run."]
        specs = again or specs
    suite = hashlib.sha256(repr([(spec.file.name, spec.name) for spec in specs]).encode()).hexdigest()[:12]
    mine = {number: spec for number, spec in enumerate(specs, 1) if not shard or (number - shard[0]) % shard[1] == 0}
    durations = {(test.file, test.name): test.duration_ms for test in (last.tests if last else ()) if test.duration_ms}
    return Selection(mine, library, warnings, shard, suite, durations)


def _shard(text: str | None) -> tuple[int, int] | None:
    found = re.fullmatch(r"(\d{1,4})/(\d{1,4})", text or "")
    if text is not None and not (found and 1 <= int(found[1]) <= int(found[2])):
        raise UsageError(f"--shard takes I/N with I from 1 to N, such as 2/3, not {text}.")
    return (int(found[1]), int(found[2])) if found else None


def place_of(path: Path) -> tuple[Path, int | None]:
    found = None if path.exists() else re.fullmatch(r"(.+):(\d{1,9})", str(path))
    return (Path(found[1]), int(found[2])) if found else (path, None)


def _at_lines(specs: Sequence[Spec], places: Sequence[tuple[Path, int | None]]) -> Sequence[Spec]:
    """`file:line` means the test that the line is in."""
    if not any(line for _, line in places):
        return specs
    files = [spec.file.resolve() for spec in specs]
    whole, starts = [path.resolve() for path, line in places if not line], set()
    for path, line in ((path, line) for path, line in places if line):
        above = [
            spec.line for spec, file in zip(specs, files, strict=True) if file == path.resolve() and spec.line <= line
        ]
        if not above:
            raise UsageError(f"{path} has no test at line {line}.")
        starts.add((path.resolve(), max(above)))
    return [
        spec
        for spec, file in zip(specs, files, strict=True)
        if (file, spec.line) in starts or any(map(file.is_relative_to, whole))
    ]


def _is_chosen(spec: Spec, choice: Choice) -> bool:
    def has(tags: str) -> bool:
        return set(re.findall(r"[^\s+@]+", tags.lower())) <= set(spec.tags)

    def split(given: Sequence[str]) -> list[str]:
        return [each for tags in given for each in tags.split(",") if each.strip()]

    if spec.errors and not spec.lines:  # its tags and names could not be read, and it may well be one of those meant
        return True
    name = spec.name.lower()
    is_named = not choice.names or any(
        each.lower() in name or fnmatch.fnmatch(name, each.lower()) for each in choice.names
    )
    return (
        is_named
        and (not choice.tags or any(map(has, split(choice.tags))))
        and not any(map(has, split(choice.skip_tags)))
    )
