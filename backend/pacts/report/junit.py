"""junit.xml."""

from __future__ import annotations

from dataclasses import replace
from pathlib import PureWindowsPath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pacts.domain.names import made_unique
from pacts.domain.problem import Category
from pacts.domain.results import UNFINISHED, Owner, Rca, Run, TestResult, Verdict
from pacts.output import harmless
from pacts.report.findings import details, facts, whose

_OUTCOMES = {
    Verdict.FAIL: "failure",
    Verdict.INVALID: "error",
    Verdict.BLOCKED: "error",
    Verdict.UNVERIFIED: "error",
    Verdict.SKIPPED: "skipped",
    Verdict.KNOWN_FAILURE: "skipped",
    Verdict.FLAKY: "flakyFailure",
}


def junit_xml(run: Run) -> str:
    run = _with_its_ending(run)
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
    # GitLab keeps only the first of the cases that share a class and a name.
    names = made_unique([(_class_name(test.file), harmless(test.name)) for test in run.tests])
    suite.extend(map(_case, run.tests, names, outcomes))
    indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, encoding="unicode") + "\n"


def _with_its_ending(run: Run) -> Run:
    """A CI system that reads this file alone must not take a run that was killed or stopped for a green one."""
    if UNFINISHED not in run.warnings and not run.interrupted_by:
        return run
    cause = Rca(Category.CRASHED, 1, UNFINISHED, "Run it again.", Owner.ENVIRONMENT)
    return replace(run, tests=(*run.tests, TestResult("The whole run", "pacts", 1, Verdict.BLOCKED, rca=cause)))


def _case(test: TestResult, name: str, outcome: str | None) -> Element:
    case = Element(
        "testcase",
        name=name,
        classname=_class_name(test.file),
        file=harmless(test.file),
        line=str(test.line),
        time=f"{test.duration_ms / 1000:.3f}",
    )
    if test.verdict is Verdict.KNOWN_FAILURE:  # as pytest writes an expected failure
        known = SubElement(case, "skipped", type="pytest.xfail", message=harmless(test.known_failure or ""))
        known.text = harmless(_explanation(test))
    elif test.skipped_for:
        SubElement(case, "skipped", message=harmless(f'It needs "{test.skipped_for}", which was not green.'))
    elif outcome and test.rca:
        cause = SubElement(case, outcome, type=test.rca.category.value, message=harmless(test.rca.summary))
        cause.text = harmless(_explanation(test))
    elif outcome:
        SubElement(case, outcome, message="needed a repair" if test.verdict is Verdict.HEALED else "not run")
    return case


def _class_name(file: str) -> str:
    """Jenkins takes what follows the last dot for the class, so `specs/cart.txt` is `specs.cart`."""
    path = PureWindowsPath(harmless(file))  # it reads both kinds of slash, and results may come from another system
    folders = [name for name in path.parent.parts if name not in (path.anchor, "..")]
    return ".".join(name.replace(".", "_") for name in (*folders, path.stem))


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
