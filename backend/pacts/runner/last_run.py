"""Finds the tests of an earlier run among today's. Where it is in doubt which test is meant, all that may be are."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pacts.domain.plan import Spec
from pacts.domain.results import TestResult, Verdict
from pacts.domain.secrets import MASK
from pacts.runner.row_ids import RowIds, title_of


@dataclass(frozen=True, slots=True)
class Identity:
    """How a test is known from one run to the next. Several tests may share one."""

    file: Path
    title: str
    row_id: str | None

    @staticmethod
    def of_spec(spec: Spec, rows: RowIds) -> Identity:
        return Identity(spec.file.resolve(), title_of(spec.name), rows.of(spec))

    @staticmethod
    def of_result(test: TestResult) -> Identity:
        return Identity(Path(test.file).resolve(), title_of(test.name), test.row_id)


class Today:
    """The tests that the files hold now."""

    def __init__(self, tests: Iterable[Identity]) -> None:
        self._counts = Counter(tests)
        self._files: dict[Path, dict[str, set[Identity]]] = defaultdict(lambda: defaultdict(set))
        for test in self._counts:
            self._files[test.file][test.title].add(test)

    def matching(self, old: Identity) -> set[Identity]:
        """The test itself. For a row that has been edited, or is not known by its values, each row of its table."""
        if old in self._counts:
            return {old}
        titles = self._files[old.file]
        if MASK in old.title:
            pattern = re.compile(".+".join(map(re.escape, old.title.split(MASK))), re.DOTALL)
            alike = {test for title, tests in titles.items() if pattern.fullmatch(title) for test in tests}
        else:
            alike = titles.get(old.title, set())
        return {test for test in alike if test.row_id == old.row_id} or alike

    def in_file(self, file: Path) -> set[Identity]:
        return {test for tests in self._files[file].values() for test in tests}

    def among(self, passes: Iterable[Identity]) -> set[Identity]:
        """Of two tests with one name, one pass speaks for neither."""
        return {test for test, count in Counter(passes).items() if 0 < self._counts[test] <= count}


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the last run says of today's tests."""

    failed: set[Identity]  # or not reached, or may be such a test under another name
    passed: set[Identity]
    gone: list[TestResult]  # failures that no test answers to


def outcome_of(results: Sequence[TestResult], today: Today) -> Outcome:
    passes, failures = list[Identity](), dict[Identity, TestResult]()
    for test in results:
        if test.verdict in (Verdict.PASS, Verdict.HEALED, Verdict.KNOWN_FAILURE):
            passes.append(Identity.of_result(test))
        else:
            failures[Identity.of_result(test)] = test
    passed = today.among(passes) - failures.keys()
    failed, gone = set[Identity](), dict[Identity, TestResult]()
    for old, test in failures.items():
        if found := today.matching(old) - passed:
            failed |= found
        else:
            gone[old] = test
    for file in {old.file for old in gone}:
        failed |= today.in_file(file)
    return Outcome(failed, passed - failed, list(gone.values()))
