"""Specs as pytest items."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pacts.domain.problem import Stopped, UsageError
from pacts.domain.results import TestResult, Verdict, exit_status
from pacts.output import for_terminal, path_of
from pacts.pytest_plugin.specs import Entry, SpecIndex
from pacts.pytest_plugin.worker_result import ATTRIBUTE, WorkerResult
from pacts.report.findings import in_brief
from pacts.settings import Settings

if TYPE_CHECKING:
    from pacts.pytest_plugin.background_runner import BackgroundRunner

# pytest and its usual plugins give these a meaning of their own.
_RESERVED = ("xfail", "skipif", "parametrize", "usefixtures", "filterwarnings", "timeout", "flaky", "repeat")


class Collector:
    def __init__(self, config: pytest.Config, settings: Settings, index: SpecIndex) -> None:
        self._config, self.settings, self._index = config, settings, index
        self._runner: BackgroundRunner | None = None
        self._chosen: set[int] = set()
        for tag in {tag for entry in index.entries for tag in entry.spec.tags}:
            config.addinivalue_line("markers", f"{_marker(tag)}: a tag of PACTS specs")
        config.addinivalue_line("markers", "pacts: a PACTS spec")

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """By default pytest stays out of folders with names such as "build", and the command does not."""
        is_default = any(map(collection_path.match, self._config.getini("norecursedirs")))
        return (
            False
            if is_default and any(file.is_relative_to(collection_path.resolve()) for file in self._index.by_file)
            else None
        )

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        found = yield
        if not (entries := self._index.by_file.get(file_path.resolve())):
            return found
        # pytest takes some text files for modules of doctests, and fails on those that are not UTF-8.
        others = [node for node in found if not isinstance(node, pytest.Module)]
        return [SpecFile.from_parent(parent, path=file_path, nodeid=entries[0].file_id, entries=entries), *others]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        items = (item for item in session.items if isinstance(item, SpecItem))
        self._chosen = {item.entry.number for item in items}

    def unreported_fault(self, number: int) -> TestResult | None:
        """A test that it needs was not green, and has no item of its own to say so."""
        unmet = self._runner.unmet(number) if self._runner else None
        return unmet if unmet and unmet.number not in self._chosen and not unmet.verdict.is_green else None

    def run(self, number: int) -> WorkerResult:
        from pacts.pytest_plugin.background_runner import BackgroundRunner

        worker = getattr(self._config, "workerinput", {})
        self._runner = self._runner or BackgroundRunner(self._index.selection, self.settings, worker)
        return self._runner.run(number, self._chosen)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, SpecItem) and (report.when == "call" or (report.when == "setup" and report.skipped)):
            entry, spec = item.entry, item.entry.spec
            left_out = TestResult(entry.shown_name, str(spec.file), spec.line, Verdict.SKIPPED, number=entry.number)
            if outcome := WorkerResult(left_out) if report.when == "setup" else item.outcome:
                setattr(report, ATTRIBUTE, outcome.packed())
            item.outcome = None
        return report

    def pytest_sessionfinish(self) -> None:
        if self._runner:
            self._runner.close()


def _collector(node: pytest.Item) -> Collector:
    found = node.config.pluginmanager.get_plugin("pacts-collector")
    assert isinstance(found, Collector)
    return found


def _marker(tag: str) -> str:
    name = re.sub(r"\W", "_", tag).lstrip("_") or "tag"
    return f"tag_{name}" if name in _RESERVED else name


class SpecFile(pytest.File):
    def __init__(self, *, entries: list[Entry], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._entries = entries

    def collect(self) -> Iterator[SpecItem]:
        # pytest splits an id from its cache at "[". One that is given as text is split alike, and so is equal to it.
        for entry in self._entries:
            yield SpecItem.from_parent(self, name=entry.item_name, nodeid=entry.node_id, entry=entry)


class SpecItem(pytest.Item):
    def __init__(self, *, entry: Entry, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.entry = entry
        self.outcome: WorkerResult | None = None
        for tag in ("pacts", *entry.spec.tags):
            self.add_marker(_marker(tag))

    def runtest(self) -> None:
        collector = _collector(self)
        try:
            self.outcome = collector.run(self.entry.number)
        except (UsageError, Stopped) as error:
            raise pytest.fail.Exception(for_terminal(str(error)), pytrace=False) from None
        result, settings = self.outcome.result, collector.settings
        if result.skipped_for and not (result := collector.unreported_fault(self.entry.number) or result).rca:
            pytest.skip(for_terminal(f'It needs "{result.skipped_for}", which was not green.'))
        if result.verdict is Verdict.KNOWN_FAILURE:
            pytest.xfail(for_terminal(result.known_failure or ""))
        if exit_status([result.verdict], settings.allow_unverified, settings.fail_on_heal):
            line = result.rca.line if result.rca else result.line
            place = path_of(f"{result.verdict} at {result.file}:{line}")
            pytest.fail(f"{place}: {for_terminal(in_brief(result))}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.entry.spec.line - 1, self.name
