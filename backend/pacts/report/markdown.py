"""rca.md, ready for a bug tracker, and GitHub's job summary and annotations."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pacts.domain.results import Run, Status, TestResult, Verdict
from pacts.domain.secrets import SECRETS, Verbatim
from pacts.output import harmless
from pacts.report.findings import TRENDS, by_cause, details, facts, news, tally, whose

MOST_IN_SUMMARY = 50


def _text(text: str) -> str:
    """One line that Markdown shows as it is: no markup, HTML or mention."""
    line = " ".join(harmless(text).split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"([\\`*\[\]|~@#]|(?<!\w)_|_(?!\w)|^[-+]|(?<=^\d)[.)])", r"\\\1", line)


def rca_markdown(test: TestResult) -> str:
    rca = test.rca
    assert rca
    lines = [f"# {_text(test.name)}: {test.verdict}", "", f"**{_text(rca.summary)}**", "", "| | |", "| --- | --- |"]
    rows = [
        ("Spec", f"{test.file}:{rca.line}"),
        ("Category", rca.category),
        ("Whose to fix", whose(rca)),
        *facts(test),
        ("Next step", rca.next_step),
    ]
    lines += [f"| {name} | {_text(value)} |" for name, value in rows if value]
    if steps := list(_reproduction(test)):
        lines += ["", "## Steps to reproduce", "", *(f"{number}. {step}" for number, step in enumerate(steps, 1))]
    for title, entries in details(test):
        lines += ["", f"## {title}", "", *(f"- {_text(entry)}" for entry in entries)]
    if test.snapshot:
        lines += ["", "To try the step, or another wording, on this page: `pacts replay snapshot.json [STEP]`"]
    return "\n".join(lines + (["", "![The page at the failure](failure.jpg)"] if test.screenshot else [])) + "\n"


def _reproduction(test: TestResult) -> Iterator[str]:
    assert test.rca
    if test.url and test.verdict is not Verdict.INVALID:
        yield f"Open {_text(test.url)}"
    reached: list[tuple[int, str]] = []
    for step in test.steps:
        if step.status is not Status.SKIPPED and reached[-1:] != [said := (step.line, step.written or step.text)]:
            reached.append(said)
        if step.status in (Status.FAIL, Status.UNVERIFIED) and step.line == test.rca.line:
            break
    yield from (_text(text) for _, text in reached[:-1])
    yield from (_text(text) + " **← fails here**" * (line == test.rca.line) for line, text in reached[-1:])


def job_summary(run: Run) -> str:
    lines = ["## PACTS: " + ", ".join(f"{count} {verdict}" for verdict, count in tally(run).items()), ""]
    lines += [
        f"**{TRENDS[trend]}:** {_text('; '.join(names[:MOST_IN_SUMMARY]))}\n" for trend, names in news(run).items()
    ]
    groups = by_cause(run)
    lines += ["| Cause | Category | Whose to fix | Tests |", "| --- | --- | --- | --- |"] if groups else []
    for tests in groups[:MOST_IN_SUMMARY]:
        rca = tests[0].rca
        assert rca
        names = ", ".join(test.name for test in tests[:5]) + (f" and {len(tests) - 5} more" if len(tests) > 5 else "")
        lines.append(f"| {_text(rca.summary)} | {rca.category} | {whose(rca)} | {_text(names)} |")
    return "\n".join(lines) + "\n"


def workflow_commands(run: Run) -> Iterator[Verbatim]:
    def data(text: str) -> str:
        return harmless(text).replace("%", "%25").replace("\n", "%0A")

    def field(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    for test in SECRETS.scrub(run.tests):
        if test.rca:
            level = "warning" if test.verdict.is_green else "error"
            title = field(f"{test.name} ({test.rca.category})")
            yield Verbatim(
                f"::{level} file={field(test.file)},line={test.rca.line},title={title}::{data(test.rca.summary)}"
            )
