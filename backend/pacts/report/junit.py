"""junit.xml."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pacts.model.results import Run, TestResult, Verdict
from pacts.report.findings import details, facts, harmless, whose

_OUTCOMES = {
    Verdict.FAIL: "failure",
    Verdict.INVALID: "error",
    Verdict.BLOCKED: "error",
    Verdict.UNVERIFIED: "error",
    Verdict.SKIPPED: "skipped",
    Verdict.FLAKY: "flakyFailure",
}


def junit_xml(run: Run) -> str:
    outcomes = [_outcome(run, test) for test in run.tests]
    totals = {
        "tests": len(outcomes),
        "failures": outcomes.count("failure"),
        "errors": outcomes.count("error"),
        "skipped": outcomes.count("skipped"),
    }
    attributes = {name: str(count) for name, count in totals.items()} | {
        "name": "pacts",
        "time": f"{run.duration_ms / 1000:.3f}",
    }
    root = Element("testsuites", attributes)
    suite = SubElement(root, "testsuite", attributes | {"timestamp": run.started})
    for test, outcome in zip(run.tests, outcomes, strict=True):
        file = harmless(test.file)
        case = SubElement(
            suite,
            "testcase",
            name=harmless(test.name),
            classname=file,
            file=file,
            line=str(test.line),
            time=f"{test.duration_ms / 1000:.3f}",
        )
        if outcome and test.rca:
            SubElement(case, outcome, type=test.rca.category.value, message=harmless(test.rca.summary)).text = harmless(
                _explanation(test)
            )
        elif outcome:
            SubElement(case, outcome, message="needed a repair" if test.verdict is Verdict.HEALED else "not run")
    indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, encoding="unicode") + "\n"


def _outcome(run: Run, test: TestResult) -> str | None:
    """It agrees with the exit status."""
    if test.verdict is Verdict.UNVERIFIED and run.allow_unverified:
        return "skipped"
    return "failure" if test.verdict is Verdict.HEALED and run.fail_on_heal else _OUTCOMES.get(test.verdict)


def _explanation(test: TestResult) -> str:
    assert test.rca
    lines = [
        f"{test.file}:{test.rca.line}",
        test.rca.summary,
        f"Whose to fix: {whose(test.rca)}",
        *(f"{name}: {value}" for name, value in facts(test)),
    ]
    lines += [f"{title}:\n  " + "\n  ".join(entries) for title, entries in details(test)]
    return "\n".join([*lines, f"Next step: {test.rca.next_step}"])
