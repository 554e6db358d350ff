"""Specs as pytest items."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pacts.model.plan import Spec
from pacts.model.problem import Stopped, UsageError
from pacts.model.results import TestResult, Verdict, exit_status
from pacts.pytest_plugin.parcel import ATTRIBUTE, Parcel
from pacts.report.findings import in_brief
from pacts.runner.selection import Choice, Selection, select
from pacts.settings import Settings
from pacts.spec.files import SUFFIXES, NoSpecsError

if TYPE_CHECKING:
    from pacts.pytest_plugin.engine import Engine

# pytest gives these a meaning of its own.
_RESERVED = ("xfail", "skipif", "parametrize", "usefixtures", "filterwarnings", "timeout")


class Collector:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self._config, self.settings = config, settings
        self._engine: Engine | None = None

    @cached_property
    def _selection(self) -> Selection:
        config = self._config
        given = [config.invocation_params.dir / str(argument).partition("::")[0] for argument in config.args]
        paths = [*(given if config.getoption("pacts") else ()), *config.getini("pacts_paths")]
        paths = [Path(os.path.relpath(path)) for path in paths if path.is_dir() or path.suffix.lower() in SUFFIXES]
        try:
            return select(Choice(paths), self.settings)
        except NoSpecsError:  # the paths may hold tests in Python alone
            return Selection({})
        except UsageError as error:
            raise pytest.UsageError(str(error)) from None

    @cached_property
    def by_file(self) -> dict[Path, dict[int, Spec]]:
        found: dict[Path, dict[int, Spec]] = defaultdict(dict)
        for number, spec in self._selection.specs.items():
            found[spec.file.resolve()][number] = spec
        return found

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        """A fault in the settings or the shared steps is said once, not as an error of each file."""
        if not self._config.pluginmanager.has_plugin("dsession"):
            for tag in {tag for specs in self.by_file.values() for spec in specs.values() for tag in spec.tags}:
                self._config.addinivalue_line("markers", f"{_marker(tag)}: a tag of PACTS specs")
            self._config.addinivalue_line("markers", "pacts: a PACTS spec")
        return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """By default pytest stays out of folders with names such as "build", and the command does not."""
        is_default = any(map(collection_path.match, self._config.getini("norecursedirs")))
        return (
            False
            if is_default and any(file.is_relative_to(collection_path.resolve()) for file in self.by_file)
            else None
        )

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> SpecFile | None:
        return SpecFile.from_parent(parent, path=file_path) if file_path.resolve() in self.by_file else None

    def run(self, number: int) -> Parcel:
        from pacts.pytest_plugin.engine import Engine

        run_id = getattr(self._config, "workerinput", {}).get("testrunuid")
        self._engine = self._engine or Engine(self._selection, self.settings, run_id)
        return self._engine.run(number)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, SpecItem) and (report.when == "call" or (report.when == "setup" and report.skipped)):
            left_out = TestResult(
                item.spec.name, str(item.spec.file), item.spec.line, Verdict.SKIPPED, number=item.number
            )
            if parcel := Parcel(left_out) if report.when == "setup" else item.parcel:
                setattr(report, ATTRIBUTE, parcel.packed())
            item.parcel = None
        return report

    def pytest_sessionfinish(self) -> None:
        if self._engine:
            self._engine.close()


def _collector(node: pytest.Item | pytest.File) -> Collector:
    found = node.config.pluginmanager.get_plugin("pacts-collector")
    assert isinstance(found, Collector)
    return found


def _marker(tag: str) -> str:
    name = re.sub(r"\W", "_", tag).lstrip("_") or "tag"
    return f"tag_{name}" if name in _RESERVED else name


class SpecFile(pytest.File):
    def collect(self) -> Iterator[SpecItem]:
        seen: Counter[str] = Counter()
        for number, spec in _collector(self).by_file[self.path.resolve()].items():
            seen[name := spec.name.replace("::", ":")] += 1
            yield SpecItem.from_parent(
                self, name=name if seen[name] == 1 else f"{name} ({seen[name]})", spec=spec, number=number
            )


class SpecItem(pytest.Item):
    def __init__(self, *, spec: Spec, number: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.spec, self.number = spec, number
        self.parcel: Parcel | None = None
        for tag in ("pacts", *spec.tags):
            self.add_marker(_marker(tag))

    def runtest(self) -> None:
        collector = _collector(self)
        try:
            self.parcel = collector.run(self.number)
        except (UsageError, Stopped) as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        result, settings = self.parcel.result, collector.settings
        if exit_status([result.verdict], settings.allow_unverified, settings.fail_on_heal):
            line = result.rca.line if result.rca else result.line
            pytest.fail(f"{result.verdict} at {result.file}:{line}: {in_brief(result)}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.spec.line - 1, self.name
