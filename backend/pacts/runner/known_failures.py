"""The verdict of a test that is marked as a known failure."""

from __future__ import annotations

from dataclasses import replace

from pacts.domain.plan import KnownFailure
from pacts.domain.problem import Category
from pacts.domain.results import Owner, Rca, TestResult, Verdict


def held_against(result: TestResult, known: KnownFailure | None) -> TestResult:
    if not known:
        return result
    result = replace(result, known_failure=known.said)
    if result.verdict.is_green:
        summary = f"The test is marked as a known failure ({known.said}), and it passed."
        cause = Rca(
            Category.SPEC, known.line, summary, "If it is mended, remove the `Known failure:` line.", Owner.TEST
        )
        return replace(result, verdict=Verdict.FAIL, rca=cause)
    if result.verdict is not Verdict.FAIL or not result.rca:
        return result
    causes = (result.rca, *result.more_failures)
    if not (others := [each for each in causes if each.line not in known.lines]):
        return replace(result, verdict=Verdict.KNOWN_FAILURE)
    return replace(result, rca=others[0], more_failures=tuple(each for each in causes if each is not others[0]))
