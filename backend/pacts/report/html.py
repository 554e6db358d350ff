"""report.html: one file that opens offline. Only in a run with very many failures are some pictures left beside it."""

from __future__ import annotations

import base64
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from pathlib import Path

from pacts.domain.results import Change, Run, StepResult, TestResult, Verdict
from pacts.output import harmless
from pacts.report.findings import by_cause, details, facts, tally, whose
from pacts.report.results_file import own_file

MOST_PICTURES_A_CAUSE = 5
MOST_EMBEDDED_BYTES = 5_000_000  # of pictures: dozens, in a file that can still be mailed
MOST_OPEN_CAUSES = 50  # the rest are a list to scan


class Markup(str):
    """HTML that is already safe. Any other text is escaped on its way into a tag."""

    __slots__ = ()


def tag(name: str, /, *children: str | Iterable[str] | None, **attributes: str) -> Markup:
    parts = (part for child in children if child for part in ([child] if isinstance(child, str) else child))
    inner = "".join(part if isinstance(part, Markup) else escape(harmless(part)) for part in parts)
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(harmless(value))}"' for key, value in attributes.items()
    )
    return Markup(f"<{name}{given}>" if name in ("img", "input", "meta") else f"<{name}{given}>{inner}</{name}>")


class Pictures:
    """The first are embedded. The rest stay in their files, which the browser loads as they come into view."""

    def __init__(self, out: Path) -> None:
        self._out, self._room = out, MOST_EMBEDDED_BYTES

    def of(self, test: TestResult) -> Markup | None:
        taken = [self._figure(step.screenshot, step.text, f"Line {step.line}: {step.text}") for step in test.steps]
        caption = "The page at the failure. Any candidates are outlined."
        figures = list(
            filter(None, (self._figure(test.screenshot, f"The page when {test.name} failed", caption), *taken))
        )
        return tag("div", figures) if len(figures) > 1 else next(iter(figures), None)

    def _figure(self, name: str | None, alt: str, caption: str) -> Markup | None:
        file = own_file(self._out, name)
        if not file or not file.is_file():
            return None
        if (size := file.stat().st_size) <= self._room:
            self._room -= size
            source = {"src": "data:image/jpeg;base64," + base64.b64encode(file.read_bytes()).decode()}
        else:
            source = {"loading": "lazy", "src": str(name)}
            caption += f" It is in {name}, beside this report."
        image = tag("img", alt=alt, **source)
        return tag(
            "figure",
            tag("button", image, class_="zoom", aria_pressed="false", title="Enlarge"),
            tag("figcaption", caption, class_="dim"),
        )


def report_html(run: Run, out: Path) -> str:
    style, script = (Markup((files("pacts.report") / f"report.{kind}").read_text("utf-8")) for kind in ("css", "js"))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "PACTS report"),
        tag("style", style),
    )
    pictures = Pictures(out)
    rest = sorted((test for test in run.tests if not test.rca), key=lambda test: test.verdict is not Verdict.HEALED)
    main = tag(
        "main",
        (tag("p", warning, class_="warning", role="note") for warning in run.warnings),
        (_cause(tests, pictures, at < MOST_OPEN_CAUSES) for at, tests in enumerate(by_cause(run))),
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
            f" {verdict}",
            class_=f"chip {verdict}",
            data_verdict=verdict,
            aria_pressed="false",
        )
        for verdict, count in tally(run).items()
    )
    title = tag(
        "div",
        tag("h1", "PACTS report"),
        tag(
            "p",
            f"{len(run.tests)} tests in {run.duration_ms / 1000:.1f} s · {run.started.replace('T', ' ')}",
            class_="dim",
        ),
    )
    filters = tag(
        "div",
        chips,
        tag("input", type="search", id="search", aria_label="Filter tests", placeholder="Filter tests"),
        tag("button", "Switch theme", id="theme", class_="chip"),
        class_="filters",
    )
    return tag("header", title, filters)


def _cause(tests: list[TestResult], pictures: Pictures, is_open: bool) -> Markup:
    rca = tests[0].rca
    assert rca
    about = tag(
        "p",
        tag("code", rca.category),
        f" Whose to fix: {whose(rca)}",
        f" · {len(tests)} tests" if len(tests) > 1 else "",
        class_="about",
    )
    advice = tag("p", tag("b", "Next step: "), rca.next_step) if rca.next_step else None
    listed = (
        _test(test, is_open and at == 0, pictures.of(test) if at < MOST_PICTURES_A_CAUSE else None)
        for at, test in enumerate(tests)
    )
    return tag("section", tag("h2", rca.summary), about, advice, listed, class_=f"group cause {tests[0].verdict}")


def _test(test: TestResult, is_open: bool, picture: Markup | None) -> Markup:
    place = f"{test.file}:{test.rca.line if test.rca else test.line}"
    summary = tag(
        "summary",
        tag("span", test.verdict, class_=f"verdict {test.verdict}"),
        tag("b", test.name),
        tag("span", f"{place} · {test.duration_ms / 1000:.1f} s", class_="dim"),
    )
    titles = tag("tr", (tag("th", title, scope="col") for title in ("Line", "Step", "Status", "Tier", "Time")))
    steps = tag("table", tag("thead", titles), tag("tbody", map(_step, test.steps))) if test.steps else None
    left = tag(
        "div",
        _diagnosis(test) if test.rca else None,
        steps,
        tag("p", f"Trace: {test.trace}", class_="dim") if test.trace else None,
    )
    body = tag("div", left, picture, class_="body")
    return tag("details", summary, body, class_="test", data_verdict=test.verdict, **({"open": ""} if is_open else {}))


def _diagnosis(test: TestResult) -> list[Markup]:
    listed = tag("dl", (part for name, value in facts(test) for part in (tag("dt", name), tag("dd", value))))
    shown = ("Steps that work on this page", "Near misses", "Evidence")
    more = (
        tag(
            "details",
            tag("summary", title),
            tag("ul", (tag("li", line) for line in lines)),
            class_="more",
            **({"open": ""} if title in shown else {}),
        )
        for title, lines in details(test)
    )
    return [listed, *more]


def _repair(change: Change) -> Markup:
    before = tag("div", tag("small", "Before"), tag("code", change.before), class_="before")
    after = tag("div", tag("small", "After"), tag("code", change.after), class_="after")
    return tag("div", before, after, tag("small", change.why, class_="why"), class_="repair")


def _step(step: StepResult) -> Markup:
    repair = _repair(step.repair) if step.repair else None
    origin = tag("div", tag("small", f"{step.written} · {step.source}", class_="dim")) if step.source else None
    notes = [
        tag("div", tag("small", note, class_="dim")) for note in (step.note, step.saw and f"Saw: {step.saw}") if note
    ]
    time = f"{step.duration_ms} ms" if step.duration_ms else ""
    cells = (
        tag("td", str(step.line), class_="dim"),
        tag("td", step.text, origin, notes, repair),
        tag("td", step.status, class_="status"),
        tag("td", step.strategy, class_="dim"),
        tag("td", time, class_="dim"),
    )
    return tag("tr", cells, class_=step.status)
