"""The specs that pytest's arguments mean, each with its node id."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pytest

from pacts.domain.names import made_unique
from pacts.domain.plan import Spec
from pacts.domain.problem import UsageError
from pacts.domain.secrets import SECRETS
from pacts.language import planning
from pacts.runner.secrets import known_secrets
from pacts.runner.selection import Choice, Selection, select
from pacts.settings import Settings
from pacts.spec.files import SUFFIXES, NoSpecsError, short_path


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    spec: Spec
    shown_name: str  # the spec's, without secrets, since pytest prints ids and keeps them in its cache
    file_id: str
    item_name: str

    @property
    def node_id(self) -> str:
        return f"{self.file_id}::{self.item_name}"


class SpecIndex:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self.selection = _selected(config, settings)
        specs = self.selection.specs
        known_secrets([planning.plan(spec) for spec in specs.values()], settings, settings.variables)
        self.warnings = self.selection.warnings
        shown = [SECRETS.scrub(spec.name) for spec in specs.values()]
        files = [_file_id(spec.file, config.rootpath) for spec in specs.values()]
        names = made_unique([(file, re.sub(":+", ":", name)) for file, name in zip(files, shown, strict=True)])
        self.entries = list(map(Entry, specs, specs.values(), shown, files, names))
        self.by_file: dict[Path, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self.by_file[entry.spec.file.resolve()].append(entry)


def is_spec(node_id: str) -> bool:
    """By its id alone, which is all that comes from a worker or from pytest's cache."""
    file, _, name = node_id.partition("::")
    return Path(file).suffix.lower() in SUFFIXES and name not in ("", Path(file).name)  # a doctest is named as its file


def _file_id(file: Path, root: Path) -> str:
    """Outside the rootdir, pytest's own id is empty or relative to an argument, and so leads nowhere in a later run."""
    whole = Path(os.path.normpath(file.absolute()))
    return (whole.relative_to(root) if whole.is_relative_to(root) else whole).as_posix()


def _selected(config: pytest.Config, settings: Settings) -> Selection:
    given = [config.invocation_params.dir / str(argument).partition("::")[0] for argument in config.args]
    listed = [path for path in config.getini("pacts_paths") if any(_overlap(path, each) for each in given)]
    paths = [*(given if config.getoption("pacts") else ()), *listed]
    paths = [short_path(path) for path in paths if path.is_dir() or path.suffix.lower() in SUFFIXES]
    if not paths:
        return Selection({})
    try:
        return select(Choice(paths), settings)
    except NoSpecsError as error:
        if listed:
            raise pytest.UsageError(f"pacts_paths: {error}") from None
        return Selection({}, warnings=[str(error)])  # the paths may hold tests in Python alone
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None


def _overlap(one: Path, other: Path) -> bool:
    one, other = one.resolve(), other.resolve()
    return one.is_relative_to(other) or other.is_relative_to(one)
