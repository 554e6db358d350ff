"""Which tests a command means, and in what order they run."""

from __future__ import annotations

import fnmatch
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pacts.domain.plan import Spec
from pacts.domain.problem import UsageError
from pacts.domain.results import Run
from pacts.runner.last_run import Identity, Today, outcome_of
from pacts.runner.needs import Catalogue, Needs, chains_of, in_order, with_what_they_need
from pacts.runner.row_ids import RowIds, title_of
from pacts.runner.step_library import StepLibrary, load_library
from pacts.runner.tags import TagFilter
from pacts.settings import Settings
from pacts.spec.files import FoundSpecs, read_specs, short_path

SKIP, ALONE = "skip", "alone"
MOST_LISTED = 5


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
    library: StepLibrary = field(default_factory=StepLibrary)
    warnings: list[str] = field(default_factory=list)
    shard: tuple[int, int] | None = None
    suite: str = ""
    durations: dict[tuple[str, str], int] = field(default_factory=dict)  # of the last run, by file and name

    needs: Needs = field(default_factory=dict)

    def needed_by(self, number: int) -> list[int]:
        """However indirectly, and in the order in which they run."""
        return in_order(number, self.needs)[:-1]

    @property
    def chains(self) -> list[list[int]]:
        return chains_of(self.specs, self.needs)

    def longest_first(self) -> list[list[int]]:
        """A test that has not run before may be long, so it goes early."""

        def length(chain: list[int]) -> tuple[float, int]:
            specs = [self.specs[number] for number in chain]
            took = sum(self.durations.get((str(spec.file), spec.name), float("inf")) for spec in specs)
            return took, sum(len(spec.lines) for spec in specs)

        return sorted(self.chains, key=length, reverse=True)

    def numbered_from(self, base: int) -> Selection:
        needs = {base + number: tuple(base + each for each in named) for number, named in self.needs.items()}
        return replace(self, specs={base + number: spec for number, spec in self.specs.items()}, needs=needs)


def select(choice: Choice, settings: Settings, last: Run | None = None) -> Selection:
    shard, library = _shard(choice.shard), load_library(settings.steps)
    places = [place_of(path) for path in choice.paths]

    def read(paths: Sequence[Path]) -> FoundSpecs:
        return read_specs(paths, settings.folder, library.shared, settings.columns.model_dump())

    found_specs = _without_the_ends(read([path for path, _ in places]), settings)
    specs, warnings = _filtered(_at_lines(found_specs.specs, places), choice, found_specs)
    specs, needs = with_what_they_need(
        specs, lambda: Catalogue(found_specs.specs, settings.folder, lambda folder: read([short_path(folder)]).specs)
    )
    warnings += _not_read(specs, found_specs)
    durations = {(test.file, test.name): test.duration_ms for test in (last.tests if last else ()) if test.duration_ms}
    # The numbers and the digest are those of the whole suite, so the shards of a rerun agree whatever failed in each.
    selection = Selection(dict(enumerate(specs, 1)), library, warnings, shard, _digest(specs), durations, needs)
    index, count = shard or (1, 1)
    dealt = {number for chain in selection.chains[index - 1 :: count] for number in chain}
    if choice.last_failed:
        selection = _failed_in(last or Run(()), selection, found_specs, RowIds(settings.folder))
    mine = {number: spec for number, spec in selection.specs.items() if number in dealt}
    if not mine:
        selection.warnings.append(f"Shard {index}/{count} has no test to run.")
    return replace(selection, specs=mine)


def _without_the_ends(found: FoundSpecs, settings: Settings) -> FoundSpecs:
    """The suite's set-up and clean-up may lie among its tests."""
    ends = {(settings.folder / file).resolve() for file in (settings.suite.setup, settings.suite.cleanup) if file}
    if missing := [file for file in ends if not file.is_file()]:
        raise UsageError(f"pacts.toml: [suite] names {missing[0]}, which is no file.")
    return replace(found, specs=[spec for spec in found.specs if not ends or spec.file.resolve() not in ends])


def _digest(specs: Sequence[Spec]) -> str:
    """A row's name may be made of its cells, which must not be hashed without a key, so only its number counts."""
    names = [
        (spec.file.name, spec.name.removeprefix(title_of(spec.name)) if spec.data else spec.name) for spec in specs
    ]
    return hashlib.sha256(repr(names).encode()).hexdigest()[:12]


def _not_read(specs: Sequence[Spec], found_specs: FoundSpecs) -> list[str]:
    warnings = list(dict.fromkeys(f"{spec.file}:{part.number}: {part.text}" for spec in specs for part in spec.unread))
    if found_specs.passed_over:
        files = _some([str(file) for file in found_specs.passed_over])
        warnings.append(f"No tests were found in {files}. Name such a file to see why.")
    return warnings


def _some(names: Sequence[str]) -> str:
    listed = ", ".join(names[:MOST_LISTED])
    return f"{listed} and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else listed


def _failed_in(last: Run, whole: Selection, found_specs: FoundSpecs, rows: RowIds) -> Selection:
    """A test is left out only where a run is known to have passed it."""
    files = {spec.file for spec in found_specs.specs}
    brought = [spec for spec in whole.specs.values() if spec.file not in files]
    outcome = outcome_of(last.tests, Today(Identity.of_spec(spec, rows) for spec in (*found_specs.specs, *brought)))
    tests = {number: Identity.of_spec(spec, rows) for number, spec in whole.specs.items() if SKIP not in spec.tags}
    again = {number for number, test in tests.items() if test in outcome.failed}
    warnings = list(whole.warnings)
    if outcome.gone:
        gone = _some([f'"{test.name}" in {test.file}' for test in outcome.gone])
        warnings.append(f"Not passed in the last run, and not found now: {gone}. Tests that may be these were run.")
    if not again:
        these = "the tests of shard {}/{}".format(*whole.shard) if whole.shard else "these tests"
        why = f"None of {these} failed in the last run" if last.tests else f"No finished run has results of {these}"
        return replace(whole, warnings=[*warnings, f"{why}, so all of them were run."])
    # A run of this same suite lacks only the tests that had passed before it. Any other may lack some that fail.
    if outcome.gone or last.suite != whole.suite or last.shard not in (None, whole.shard):
        unknown = {number for number, test in tests.items() if test not in outcome.passed} - again
        if unknown:
            warnings.append("Tests with no result in the last run were run too.")
        again |= unknown
    again |= {needed for number in again for needed in whole.needed_by(number)}
    return replace(whole, specs={number: whole.specs[number] for number in sorted(again)}, warnings=warnings)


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


def _filtered(specs: Sequence[Spec], choice: Choice, found_specs: FoundSpecs) -> tuple[list[Spec], list[str]]:
    """Those with the tags and names asked for, and warnings."""
    known = {tag for spec in found_specs.specs for tag in spec.tags}
    wanted, unwanted = TagFilter("--tag", choice.tags, known), TagFilter("--skip-tag", choice.skip_tags, known)

    def is_chosen(spec: Spec) -> bool:
        if spec.errors and not spec.lines:  # its tags and name could not be read, and it may well be one of those meant
            return True
        is_tagged = not choice.tags or wanted.fits(spec.tags)
        return is_tagged and not unwanted.fits(spec.tags) and _is_named(spec, choice.names)

    if not (chosen := list(filter(is_chosen, specs))):
        tags = ", ".join(sorted(known)) or "none"
        raise UsageError(
            f"None of the {len(found_specs.specs)} tests fits the tags and names given. Their tags are: {tags}."
        )
    return chosen, [*wanted.warnings, *unwanted.warnings]


def _is_named(spec: Spec, names: Sequence[str]) -> bool:
    name = spec.name.lower()
    return not names or any(each.lower() in name or fnmatch.fnmatch(name, each.lower()) for each in names)
