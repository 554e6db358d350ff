"""Reads the spec files that a command names or finds, each with the shared steps that it may use."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pacts.domain.plan import Line, Shared, Spec, SpecError
from pacts.domain.problem import UsageError
from pacts.spec import formats
from pacts.spec.columns import Headings
from pacts.spec.drafts import Contents, finished
from pacts.spec.limits import NoTestsError, UnreadableError
from pacts.spec.search import SUFFIXES, Found, search
from pacts.spec.usage import Usage

__all__ = [
    "SHARED_SUFFIX",
    "SUFFIXES",
    "FoundSpecs",
    "NoSpecsError",
    "read_specs",
    "shared_for",
    "shared_in",
    "short_path",
]

SHARED_SUFFIX = ".steps"


class NoSpecsError(UsageError):
    pass


@dataclass
class FoundSpecs:
    """What a search found."""

    specs: list[Spec] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)  # documents and tables, found in a folder, with no tests


def read_specs(
    paths: Sequence[Path], root: Path = Path(), shared: Sequence[Shared] = (), headings: Headings | None = None
) -> FoundSpecs:
    """`root` is the project's folder: shared steps are looked for from each spec's folder up to it."""
    reader = _Reader(root, shared, headings or {})
    for path in paths:
        reader.take(path)
    found_specs = reader.found_specs()
    if not found_specs.specs:
        others = (
            f" No test could be read from {', '.join(map(str, found_specs.passed_over[:5]))}."
            if found_specs.passed_over
            else ""
        )
        raise NoSpecsError(f"No spec files ({', '.join(SUFFIXES)}) with tests in {', '.join(map(str, paths))}.{others}")
    return found_specs


class _Reader:
    def __init__(self, root: Path, shared: Sequence[Shared], headings: Headings) -> None:
        self._root, self._shared, self._headings = root, shared, headings
        self._contents: dict[str, Contents] = {}  # by real path, so that a file is read once
        self._passed_over: list[Path] = []
        self._in_folder: dict[Path, tuple[Shared, ...]] = {}
        self._unread_in: dict[Path, list[Line]] = {}  # for each file of shared steps

    def take(self, path: Path) -> None:
        if not os.path.lexists(path):
            raise UsageError(f"{path} does not exist.")
        found = search(path) if path.is_dir() else Found([path])
        self._passed_over += found.others
        for folder, reason in found.closed:
            self._contents[os.path.realpath(folder)] = _refused(folder, f"The folder cannot be searched: {reason}.")
        for file in found.files:
            if (real := os.path.realpath(file)) not in self._contents and (contents := self._read(file, path)):
                self._contents[real] = contents

    def found_specs(self) -> FoundSpecs:
        data_files = {os.path.realpath(file) for each in self._contents.values() for file in each.data_files}
        specs = [spec for real, each in self._contents.items() if real not in data_files for spec in each.specs]
        known = data_files | self._contents.keys()
        return FoundSpecs(specs, sorted({file for file in self._passed_over if os.path.realpath(file) not in known}))

    def _read(self, file: Path, given: Path) -> Contents | None:
        """None for a file that a search found, and that is about something else."""
        try:
            drafts = formats.read(file, self._headings) if file == given else formats.read_found(file, self._headings)
            contents = finished(drafts, file, self._library(file, given))
            return replace(contents, specs=tuple(self._with_unread(contents.specs))) if drafts else None
        except UnreadableError as error:
            if file == given or not isinstance(error, NoTestsError):
                return _refused(file, str(error), error.line)
            self._passed_over.append(file)
            return None

    def _library(self, file: Path, given: Path) -> list[Shared]:
        folders = _folders_above(file, self._root, given)
        for folder in folders:
            if folder not in self._in_folder:
                self._in_folder[folder] = _shared_of(folder)
        return [*(each for folder in folders for each in self._in_folder[folder]), *self._shared]

    def _with_unread(self, specs: Sequence[Spec]) -> Iterator[Spec]:
        """What was guessed or left out in a file of shared steps is told with the tests that use it."""
        shared = specs[0].shared if specs else ()
        told = {
            each.file for each in shared if not each.is_code and each.file != specs[0].file and self._unread(each.file)
        }
        usage = Usage(shared if told else ())
        for spec in specs:
            files = sorted(told & {each.file for each in usage.reached_from((*spec.lines, *spec.after))})
            unread = (replace(part, number=spec.line) for file in files for part in self._unread(file))
            yield replace(spec, unread=(*spec.unread, *unread)) if files else spec

    def _unread(self, file: Path) -> list[Line]:
        if file not in self._unread_in:
            parts = dict.fromkeys(part for draft in formats.read_text_format(file) for part in draft.unread)
            self._unread_in[file] = [replace(part, text=f"{file}:{part.number}: {part.text}") for part in parts]
        return self._unread_in[file]


def _refused(path: Path, message: str, line: int = 1) -> Contents:
    return Contents((Spec(path.stem, path, 1, errors=(SpecError(line, message),)),))


def shared_for(file: Path, root: Path) -> tuple[Shared, ...]:
    """Those that a spec saved under this name could use."""
    return tuple(each for folder in _folders_above(file, root, file) for each in _shared_of(folder))


def _shared_of(folder: Path) -> tuple[Shared, ...]:
    return shared_in(sorted(file for file in folder.glob("*") if file.suffix.lower() == SHARED_SUFFIX))


def shared_in(files: Sequence[Path]) -> tuple[Shared, ...]:
    found: list[Shared] = []
    for file in map(short_path, files):
        try:
            contents = finished(formats.read_text_format(file), file)
        except UnreadableError as error:
            raise UsageError(f"{file}:{error.line}: {error}") from None
        if stray := next((spec for spec in contents.specs if spec.lines), None):
            raise UsageError(f"{file}:{stray.lines[0].number}: this step is under no `Shared step:` or `Saved login:`.")
        found += contents.shared
    return tuple(found)


def short_path(path: Path) -> Path:
    """From the current folder, where there is such a path: on Windows, none leads to another drive."""
    try:
        return Path(os.path.relpath(path))
    except ValueError:
        return path.absolute()


def _folders_above(file: Path, root: Path, given: Path) -> list[Path]:
    """Both where the file is, and where the link is by which it was found."""
    tops, real = (root.resolve(), given.resolve()), Path(os.path.realpath(file))
    linked = [folder.resolve() for folder in file.parents if folder.is_relative_to(given)]
    above = (*real.parents, *linked, *(linked[-1].parents if linked else ()))
    return list(dict.fromkeys(each for each in above if each == real.parent or any(map(each.is_relative_to, tops))))
