"""report.html: one file that opens offline. Only in a run with very many failures are some pictures left beside it."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from pacts.domain.results import Rca, Run, TestResult, Trend, Verdict
from pacts.report import findings
from pacts.report.findings import TRENDS, by_cause, failed_step, tally, with_values
from pacts.report.html_pictures import Pictures
from pacts.report.html_steps import how_found, steps_table
from pacts.report.markup import Markup, bullets, folded, tag

MOST_PICTURES_A_CAUSE = 5
MOST_OPEN_CAUSES = 50  # the rest are a list to scan
MOST_NAMED = 8
_TECHNICAL = ("Gate", "Ordinal", "Tiers", "Heal rounds")


def report_html(run: Run, out: Path) -> str:
    style, script = (Markup((files("pacts.report") / f"report.{kind}").read_text("utf-8")) for kind in ("css", "js"))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "PACTS report"),
        tag("style", style),
    )
    pictures, held_up = Pictures(out), findings.held_up(run)
    rest = sorted(
        (test for test in run.tests if not test.rca),
        key=lambda test: (test.verdict is not Verdict.HEALED, not test.trend, not test.skipped_for),
    )
    main = tag(
        "main",
        (tag("p", warning, class_="warning", role="note") for warning in run.warnings),
        (_cause(tests, held_up, pictures, at < MOST_OPEN_CAUSES) for at, tests in enumerate(by_cause(run))),
        tag(
            "section",
            tag("h2", "Other tests" if len(rest) < len(run.tests) else "Tests"),
            (_test(test, test.verdict is Verdict.HEALED, pictures.of(test)) for test in rest),
            class_="group",
        )
        if rest
        else None,
        tag("p", "No test fits the filters.", id="none", hidden=""),
    )
    return "<!doctype html>\n" + tag("html", head, tag("body", _header(run), main, tag("script", script)), lang="en")


def _header(run: Run) -> Markup:
    chips = (
        tag(
            "button",
            tag("b", str(count)),
            f" {_said(verdict)}",
            class_=f"chip {verdict}",
            data_verdict=verdict,
            aria_pressed="false",
        )
        for verdict, count in tally(run).items()
    )
    when = f"{len(run.tests)} tests in {run.duration_ms / 1000:.1f} s · {run.started.replace('T', ' ')}"
    title = tag("div", tag("h1", "PACTS report"), tag("p", when, class_="dim"))
    filters = tag(
        "div",
        chips,
        tag("input", type="search", id="search", aria_label="Filter tests", placeholder="Filter tests"),
        tag("button", "Switch theme", id="theme", class_="chip"),
        class_="filters",
    )
    news = [tag("p", tag("b", f"{TRENDS[trend]}: "), _some(names)) for trend, names in findings.news(run).items()]
    return tag("header", title, filters, tag("div", news, class_="news") if news else None)


def _said(verdict: Verdict) -> str:
    return verdict.replace("_", " ")


def _some(names: list[str]) -> str:
    return "; ".join(names[:MOST_NAMED]) + (f"; and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else "")


def _pairs(pairs: dict[str, str | None]) -> Markup:
    return tag("dl", (part for name, value in pairs.items() if value for part in (tag("dt", name), tag("dd", value))))


def _at(test: TestResult, line: int | None) -> str | None:
    step = failed_step(test, line) or next((step for step in test.steps if step.line == line), None) if line else None
    if not step:
        return None
    within = f" (at: {with_values(step)})" if step.written not in (None, step.text) and not step.repair else ""
    return tag("span", tag("b", with_values(step, step.written)), within, tag("small", f" line {line}"))


def _cause(tests: list[TestResult], held_up: dict[str, list[str]], pictures: Pictures, is_open: bool) -> Markup:
    first, rca = tests[0], tests[0].rca
    assert rca
    skipped = [name for test in tests for name in held_up.get(test.name, ())]
    lead = _pairs({
        "Test" + "s" * (len(tests) > 1): _some([test.name for test in tests]),
        "It began at": _at(first, rca.cause_line),
        "It showed at" if rca.cause_line else "Step": _at(first, rca.line),
        "Who should look": tag("b", findings.who_should_look(rca)),
        "A wording that works now" if rca.suggestions else "Next step": rca.next_step,
        "Known": first.known_failure if first.verdict is Verdict.KNOWN_FAILURE else None,
        "Not run because of it": _some(skipped),
    })  # fmt: skip
    log = (
        folded("The server's log", tag("pre", "\n".join(rca.server_log), tabindex="0"), is_open=True)
        if rca.server_log
        else None
    )
    listed = (
        _test(test, is_open and at == 0, pictures.of(test) if at < MOST_PICTURES_A_CAUSE else None)
        for at, test in enumerate(tests)
    )
    return tag("section", tag("h2", rca.summary), lead, log, listed, class_=f"group cause {first.verdict}")


def _test(test: TestResult, is_open: bool, picture: Markup | None) -> Markup:
    place = f"{test.file}:{test.rca.line if test.rca else test.line}"
    why_not = f' · it needs "{test.skipped_for}", which was not green' if test.skipped_for else ""
    summary = tag(
        "summary",
        tag("span", _said(test.verdict), class_=f"verdict {test.verdict}"),
        tag("b", test.name),
        tag("span", _trend(test), class_="trend") if test.trend else None,
        tag("span", place + (why_not or f" · {test.duration_ms / 1000:.1f} s"), class_="dim"),
    )
    left = tag(
        "div",
        _diagnosis(test) if test.rca else None,
        (_also(test, each) for each in test.more_failures),
        steps_table(test),
        _technical(test),
    )
    body = tag("div", left, picture, class_="body")
    return tag("details", summary, body, class_="test", data_verdict=test.verdict, **({"open": ""} if is_open else {}))


def _trend(test: TestResult) -> str:
    assert test.trend
    failures = f", failed {test.history.count('f')} of its last {len(test.history)} runs"
    return TRENDS[test.trend].lower() + failures * (test.trend in (Trend.STILL, Trend.FLIPS))


def _diagnosis(test: TestResult) -> Iterator[Markup]:
    yield _pairs({name: value for name, value in findings.facts(test) if name not in (*_TECHNICAL, "Arose at", "From")})
    for title, lines in findings.details(test):
        if title not in (*_TECHNICAL, findings.SERVER_LOG, findings.ALSO_FAILED):
            yield folded(title, bullets(lines), is_open=title == findings.SUGGESTIONS)


def _also(test: TestResult, rca: Rca) -> Markup:
    return tag("div", _pairs({"It also failed at": _at(test, rca.line), "Because": rca.summary}), class_="also")


def _technical(test: TestResult) -> Markup | None:
    lines = [f"Trace: {test.trace}"] if test.trace else []
    if test.rca:
        lines += [
            f"Category: {test.rca.category}",
            *(f"{name}: {value}" for name, value in findings.facts(test) if name in _TECHNICAL),
        ]
        lines += [line for title, listed in findings.details(test) if title in _TECHNICAL for line in listed]
    lines += how_found(test)
    return folded("Technical details", bullets(lines)) if lines else None
