"""What every report says about a failure, in one order and one wording."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from pacts.domain.results import Owner, Rca, Run, Status, StepResult, TestResult, Trend, Verdict
from pacts.domain.secrets import MASK
from pacts.domain.variables import substitute

SUGGESTIONS, SERVER_LOG, ALSO_FAILED = "Steps that work on this page", "The server's log", "It also failed at"
TRENDS = {
    Trend.NEW: "New failure",
    Trend.STILL: "Still failing",
    Trend.MENDED: "Mended",
    Trend.FLIPS: "Flips between runs",
}


def by_cause(run: Run) -> list[list[TestResult]]:
    """The tests that are not green, grouped so that one outage is one entry. What is new comes first."""
    groups: dict[object, list[TestResult]] = {}
    for test in run.tests:
        if test.rca:
            groups.setdefault((test.rca.category, test.rca.shared_cause or id(test), test.verdict), []).append(test)

    def urgency(tests: list[TestResult]) -> tuple[int, ...]:
        age = min(list(Trend).index(test.trend) if test.trend else 0 for test in tests)
        return tests[0].verdict is Verdict.KNOWN_FAILURE, tests[0].verdict is Verdict.FLAKY, age, -len(tests)

    return sorted(groups.values(), key=urgency)


def news(run: Run) -> dict[Trend, list[str]]:
    """The names of the tests whose history has something to say."""
    return {trend: names for trend in Trend if (names := [test.name for test in run.tests if test.trend is trend])}


def held_up(run: Run) -> dict[str, list[str]]:
    """For the name of a test that was not green, those that were skipped for it."""
    skipped: dict[str, list[str]] = {}
    for test in (test for test in run.tests if test.skipped_for):
        skipped.setdefault(test.skipped_for or "", []).append(test.name)
    return skipped


def with_values(step: StepResult, text: str | None = None, values: Mapping[str, str] | None = None) -> str:
    """A secret keeps its name."""
    shown = {name: value for name, value in (values or step.variables).items() if MASK not in value}
    return substitute(text or step.text, shown)


def who_should_look(rca: Rca) -> str:
    who = {
        Owner.APPLICATION: "the application's developers",
        Owner.TEST: "whoever keeps this test",
        Owner.ENVIRONMENT: "whoever runs the test environment",
        Owner.PACTS: "the makers of PACTS",
    }
    if rca.certain:
        return who[rca.owner].capitalize().replace("pacts", "PACTS")
    other = Owner.TEST if rca.owner is Owner.APPLICATION else Owner.APPLICATION
    return f"Probably {who[rca.owner]}; else {who[other]}"


def tally(run: Run) -> dict[Verdict, int]:
    counts = Counter(test.verdict for test in run.tests)
    return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}


def whose(rca: Rca) -> str:
    if rca.owner is Owner.PACTS:
        return "PACTS"
    return f"the {rca.owner}" if rca.certain else f"probably the {rca.owner} (the evidence does not settle it)"


def what_to_try(rca: Rca) -> tuple[str, ...]:
    return rca.suggestions or tuple(filter(None, [rca.next_step]))


def failed_step(test: TestResult, line: int | None = None) -> StepResult | None:
    return next(
        (
            step
            for step in test.steps
            if test.rca and step.line == (line or test.rca.line) and step.status not in (Status.PASS, Status.HEALED)
        ),
        None,
    )


def facts(test: TestResult) -> Iterator[tuple[str, str]]:
    rca = test.rca
    assert rca
    step = failed_step(test)
    cause = next((step for step in test.steps if step.line == rca.cause_line), None)
    position = (
        None
        if rca.ordinal is None
        else f"number {rca.ordinal + 1}"
        if rca.ordinal >= 0
        else f"number {-rca.ordinal} from the end"
    )
    listed = {
        "Arose at": cause and f"line {cause.line}: {cause.text}",
        "Symptom": rca.symptom,
        "Expected": rca.expected,
        "Actual": rca.actual,
        "Gate": rca.gate,
        "Ordinal": position and position + ("" if rca.counted is None else f", of {rca.counted}"),
        "Page": rca.url,
        "From": step and step.source and f'"{step.written}", {step.source}',
        "A model's explanation (not checked)": rca.explanation,
    }
    return ((name, value) for name, value in listed.items() if value)


def details(test: TestResult) -> Iterator[tuple[str, tuple[str, ...]]]:
    rca, step = test.rca, failed_step(test)
    assert rca
    rounds = tuple(
        f"Round {number}: tried {', '.join(each.tried)}; found {each.found or 'nothing'}"
        + "".join(f"; {why}" for why in each.refused)
        for number, each in enumerate(step.heal_rounds if step else (), 1)
    )
    listed = {
        ALSO_FAILED: tuple(f"Line {each.line}: {each.summary}" for each in test.more_failures),
        SERVER_LOG: rca.server_log,
        SUGGESTIONS: rca.suggestions,
        "Near misses": rca.near_misses,
        "Evidence": rca.evidence,
        "Tiers": rca.tiers,
        "Heal rounds": rounds,
    }
    return ((name, lines) for name, lines in listed.items() if lines)


def in_brief(test: TestResult) -> str:
    """For where a failure is an exception's message."""
    rca, step = test.rca, failed_step(test)
    if not rca:
        return f"{test.verdict}: " + "; ".join(
            f"line {each.line}: {each.repair.why}" for each in test.steps if each.repair
        )
    lines = [
        *([step.text] if step else []),
        *([f'From: "{step.written}", {step.source}'] if step and step.source else []),
        f"{rca.category}: {rca.summary}",
        *([f"Then: {rca.symptom}"] if rca.symptom else []),
        *(f"Near miss: {miss}" for miss in rca.near_misses[:2]),
        f"Whose to fix: {whose(rca)}",
        *(f"Also, at line {each.line}: {each.summary}" for each in test.more_failures),
        *(f"Try: {advice}" for advice in what_to_try(rca)),
    ]
    return "\n".join(lines)
