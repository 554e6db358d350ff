"""Finds spec files and reads each in its format."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pacts.model.plan import Shared, Spec, SpecError
from pacts.model.problem import UsageError
from pacts.spec import sheets, text
from pacts.spec.columns import Headings
from pacts.spec.decoding import read_text
from pacts.spec.drafts import Contents, Draft, finished
from pacts.spec.grids import Grid, Row
from pacts.spec.limits import NoTestsError, UnreadableError

SUFFIXES = (".txt", ".md", ".feature", ".csv", ".xlsx")
SHARED_SUFFIX = ".steps"
_PACKAGE = re.compile(
    r"[a-z0-9][\w.-]*(?:\[[\w, -]*\])? ?(?:(?:[<>=!~]=|[<>]) ?\d.*|@ \S+|; ?\w+ ?[<>=!].*)?|--?[a-z-]+[ =]\S+.*|git\+\S+",
    re.I,
)
_NEVER_SPECS = re.compile(r"(readme|changelog|contributing|license)(\.\w+)?|~\$.*|\..*", re.I)


class NoSpecsError(UsageError):
    pass


@dataclass
class Shelf:
    """What a search found."""

    specs: list[Spec] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)  # documents and tables, found in a folder, with no tests


def read_specs(
    paths: Sequence[Path], root: Path = Path(), shared: Sequence[Shared] = (), headings: Headings | None = None
) -> Shelf:
    """`root` is the project's folder: shared steps are looked for from each spec's folder up to it."""
    shelf, data_files, library = Shelf(), set[Path](), dict[Path, tuple[Shared, ...]]()
    read: dict[Path, tuple[Path, Contents]] = {}
    for path in paths:
        for file in _files(path):
            try:
                read.setdefault(file.resolve(), (path, finished(_drafts(file, headings or {}), file)))
            except UnreadableError as error:
                if isinstance(error, NoTestsError) and file != path:
                    shelf.passed_over.append(file)
                else:
                    spec = Spec(file.stem, file, 1, errors=(SpecError(error.line, str(error)),))
                    read.setdefault(file.resolve(), (path, Contents((spec,))))
    data_files = {file.resolve() for _, contents in read.values() for file in contents.data_files}
    for file, (path, contents) in read.items():
        folders = _folders_above(file, root.resolve(), path.resolve())
        for folder in folders:
            if folder not in library:
                library[folder] = shared_in(sorted(folder.glob(f"*{SHARED_SUFFIX}")))
        known = (*contents.shared, *(each for folder in folders for each in library[folder]), *shared)
        shelf.specs += [] if file in data_files else [replace(spec, shared=known) for spec in contents.specs]
    shelf.passed_over = [file for file in shelf.passed_over if file.resolve() not in data_files]
    if not shelf.specs:
        raise NoSpecsError(f"No spec files ({', '.join(SUFFIXES)}) with tests in {', '.join(map(str, paths))}.")
    return shelf


def shared_for(file: Path, root: Path) -> tuple[Shared, ...]:
    """Those that a spec saved under this name could use."""
    folders = _folders_above(file.resolve(), root.resolve(), file.resolve())
    return shared_in([each for folder in folders for each in sorted(folder.glob(f"*{SHARED_SUFFIX}"))])


def shared_in(files: Sequence[Path]) -> tuple[Shared, ...]:
    found: list[Shared] = []
    for file in map(Path, map(os.path.relpath, files)):
        try:
            contents = finished(text.read(read_text(file), file), file)
        except UnreadableError as error:
            raise UsageError(f"{file}:{error.line}: {error}") from None
        if stray := next((spec for spec in contents.specs if spec.lines), None):
            raise UsageError(f"{file}:{stray.lines[0].number}: this step is under no `Shared step:` or `Saved login:`.")
        found += contents.shared
    return tuple(found)


def _folders_above(file: Path, root: Path, given: Path) -> list[Path]:
    return [
        folder
        for folder in file.parents
        if folder == file.parent or folder.is_relative_to(root) or folder.is_relative_to(given)
    ]


def _files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise UsageError(f"{path} does not exist.")
    if not path.is_dir():
        yield path
    found: list[Path] = []
    for folder, folders, names in os.walk(path):
        # Installed packages and earlier results hold text files too.
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".")
            and name != "node_modules"
            and not any(Path(folder, name, mark).exists() for mark in ("pyvenv.cfg", "results.json"))
        ]
        found += [Path(folder, name) for name in names if not _NEVER_SPECS.fullmatch(name)]
    yield from (file for file in sorted(found) if file.suffix.lower() in SUFFIXES and file.is_file())


def _drafts(file: Path, headings: Headings) -> list[Draft]:
    """The libraries for the other formats are slow to import, so each waits for a file of its own."""
    suffix = file.suffix.lower()
    if suffix in (".csv", ".tsv", ".xlsx"):
        return sheets.read(file, headings)
    content = read_text(file)
    if suffix == ".feature":
        from pacts.spec import gherkin

        return gherkin.read(content)
    if suffix in (".md", ".markdown"):
        from pacts.spec import markdown

        return markdown.read(content, file, headings)
    lines = [line for raw in content.split("\n") if (line := raw.partition("#")[0].strip().rstrip("\\ "))]
    if lines and all(_PACKAGE.fullmatch(line) for line in lines):
        raise UnreadableError("The file looks like a list of Python packages for pip, not a test.")
    if re.search(r"(?im)\b(steps?|action)\t(.{0,60}\t)?expected", content):  # a table pasted from a word processor
        rows = [
            Row(number, [cell.strip() for cell in line.split("\t")])
            for number, line in enumerate(content.split("\n"), 1)
        ]
        if pasted := sheets.tests_in(Grid(rows), file.stem, headings):
            return pasted
    return text.read(content, file)
