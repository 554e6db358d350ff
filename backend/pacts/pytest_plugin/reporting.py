"""The process that the user started writes the reports and the page objects, wherever the tests ran."""

from __future__ import annotations

import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import pytest

from pacts.domain.problem import Category, Stopped, UsageError
from pacts.domain.results import Owner, Rca, Run, TestResult, Verdict
from pacts.output import for_terminal, write_bytes
from pacts.pom.documents import check_readable
from pacts.pom.store import PageObjects
from pacts.pytest_plugin.specs import is_spec
from pacts.pytest_plugin.worker_result import ATTRIBUTE, WorkerResult, unpacked
from pacts.report.console import ConsoleReport
from pacts.report.findings import in_brief
from pacts.report.folder import begin, claimed
from pacts.report.history import with_trends
from pacts.report.results_file import own_file
from pacts.report.writing import write_reports
from pacts.runner import suite_ends
from pacts.runner.application import application
from pacts.runner.locator_updates import LocatorUpdates
from pacts.settings import Settings

HOST = "pacts_host"  # tells a worker on which machine the application has been started
FAR_PATH = "on-the-worker:"
_LAST = 10**6  # the place of a test whose own number never arrived
_RUNNING_NOTHING = ("collectonly", "setuponly", "setupplan", "showfixtures", "show_fixtures_per_test")  # options


class Reporter:
    def __init__(self, config: pytest.Config, settings: Settings, warnings: Sequence[str]) -> None:
        self._config, self._settings = config, settings
        self._results: dict[str, TestResult] = {}
        self._to_rerun: set[str] = set()
        self._locator_updates, self._warnings, self._opened = LocatorUpdates(), list(warnings), ExitStack()
        self._started, self._clock = datetime.now(UTC).isoformat(timespec="seconds"), time.monotonic()
        self._expected = 0
        self._brought: list[TestResult] = []
        self._before = Run(())

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._begin([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, config: pytest.Config, specs: Sequence[Any]) -> None:
        """xdist refuses a path that it has not been told to copy. A worker has its own checkout, so paths go in disguise."""
        is_copying = config.getoption("rsyncdir", None) or config.getini("rsyncdirs")
        if not is_copying and any(not spec.popen or spec.chdir for spec in specs):
            given = config.invocation_params
            hidden = (FAR_PATH + argument if argument in config.args else argument for argument in given.args)
            config.invocation_params = type(given)(args=hidden, plugins=given.plugins, dir=given.dir)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[HOST] = socket.gethostname()

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        self._begin(ids)

    def _begin(self, ids: Sequence[str]) -> None:
        runs_nothing = any(self._config.getoption(name, False) for name in _RUNNING_NOTHING)
        if self._expected or runs_nothing or not (count := sum(map(is_spec, set(ids)))):
            return
        try:
            check_readable(self._settings.locators)
            self._opened.enter_context(claimed(self._settings.out))
            begin(self._settings.out)
            self._opened.enter_context(application(self._settings))
            self._before = suite_ends.set_up(self._settings, ConsoleReport(is_quiet=True))
        except (UsageError, Stopped) as error:
            pytest.exit(for_terminal(str(error)), pytest.ExitCode.USAGE_ERROR)
        self._expected = count
        if unmet := suite_ends.first_fault(self._before):
            self._finish()
            self._expected = 0
            pytest.exit(for_terminal(f"{unmet.name}: {in_brief(unmet)}"), pytest.ExitCode.TESTS_FAILED)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if packed := getattr(report, ATTRIBUTE, None):
            delattr(report, ATTRIBUTE)  # pytest keeps every report to the end
            outcome = unpacked(packed)
            self._locator_updates.add(outcome.locator_updates)
            self._warnings += [warning for warning in outcome.warnings if warning not in self._warnings]
            self._keep(outcome, report)
        elif report.failed and is_spec(report.nodeid) and report.nodeid not in self._results:
            self._results[report.nodeid] = _lost(report, len(self._results))

    def _keep(self, outcome: WorkerResult, report: pytest.TestReport) -> None:
        """A test that is run again keeps its first failure, with that attempt's files."""
        earlier = self._results.get(report.nodeid)
        self._brought += outcome.brought
        if earlier and report.nodeid in self._to_rerun:
            self._results[report.nodeid] = earlier.retried(outcome.result, report.passed)
        elif not earlier or earlier.verdict.is_green:
            self._results[report.nodeid] = outcome.result
            for name, content in outcome.files.items():
                self._save(name, content)
        if str(report.outcome) == "rerun":  # the word of pytest-rerunfailures
            self._to_rerun.add(report.nodeid)

    def _save(self, name: str, content: bytes) -> None:
        try:
            if file := own_file(self._settings.out, name):
                write_bytes(file, content)
        except OSError as error:
            self._warnings.append(
                f"A screenshot or trace could not be saved in {self._settings.out}: {error.strerror}."
            )

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._finish() and not session.exitstatus:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _finish(self) -> TestResult | None:
        """Returns the clean-up's fault."""
        settings = self._settings
        with self._opened:
            if not self._expected:
                return None
            after = suite_ends.clean_up(settings, ConsoleReport(is_quiet=True))
            warnings = self._warnings + self._locator_updates.save(PageObjects(settings.locators), settings)
            if len(self._results) < self._expected:
                warnings.append(f"pytest stopped after {len(self._results)} of {self._expected} tests.")
            tests = tuple(sorted((*self._results.values(), *self._brought), key=lambda test: test.number))
            run = Run(
                tests, self._started, round((time.monotonic() - self._clock) * 1000), tuple(dict.fromkeys(warnings))
            )
            run = replace(run, allow_unverified=settings.allow_unverified, fail_on_heal=settings.fail_on_heal)
            run, fault = (
                with_trends(suite_ends.around(self._before, run, after), settings.out, settings.folder),
                suite_ends.first_fault(after),
            )
            self._warnings = [*run.warnings, *write_reports(run, settings.out)]
            self._warnings += [f"{fault.name}: {in_brief(fault)}"] if fault else []
            return fault

    def pytest_report_header(self) -> list[str]:
        return [f"PACTS: {self._settings.model_notice}"] if self._settings.model else []

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        healed = [f"healed: {node_id}" for node_id, test in self._results.items() if test.verdict is Verdict.HEALED]
        report = [f"report: {self._settings.out / 'report.html'}"] if self._expected else []
        for line in (*healed, *self._warnings, *report):
            terminalreporter.write_line(f"PACTS {for_terminal(line)}")


def _lost(report: pytest.TestReport, count: int) -> TestResult:
    """Its worker died, or could not start it. It is not run again: its steps may have had their effects."""
    file, _, name = report.nodeid.partition("::")
    advice = "Run it again. If it recurs, check that machine's memory."
    cause = Rca(Category.CRASHED, 1, report.longreprtext.strip()[-500:], advice, Owner.ENVIRONMENT)
    return TestResult(name, file, 1, Verdict.BLOCKED, rca=cause, rca_file=f"tests/lost-{count}/rca.md", number=_LAST)
