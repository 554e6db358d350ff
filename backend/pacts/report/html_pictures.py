"""A test's pictures in report.html."""

from __future__ import annotations

import base64
from pathlib import Path

from pacts.domain.results import TestResult
from pacts.report.findings import with_values
from pacts.report.markup import Markup, tag
from pacts.report.results_file import own_file

MOST_EMBEDDED_BYTES = 5_000_000  # of pictures: dozens, in a file that can still be mailed


class Pictures:
    """The first are embedded. The rest stay in their files, which the browser loads as they come into view."""

    def __init__(self, out: Path) -> None:
        self._out, self._room = out, MOST_EMBEDDED_BYTES

    def of(self, test: TestResult) -> Markup | None:
        """Those of a failed test are stepped through, and the failure's own is shown first."""
        caption = "The page at the failure. Any candidates are outlined."
        failure = self._figure(test.screenshot, f"The page when {test.name} failed", caption)
        taken = [
            self._figure(step.screenshot, step.text, f"Line {step.line}: {with_values(step)}") for step in test.steps
        ]
        figures = list(filter(None, (*taken, failure)))
        if not failure or len(figures) == 1:
            return tag("div", figures) if figures else None
        back, on = (
            tag("button", words, class_="chip", data_by=by) for words, by in (("Earlier", "-1"), ("Later", "1"))
        )
        return tag("div", tag("p", back, tag("output"), on, class_="stepper"), figures, class_="film")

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
