"""Draws a small page, and puts steps to its snapshot. It costs a twentieth of a whole run."""

import json
import os
from contextlib import contextmanager

from pacts.browser.executable import ensure_browser
from pacts.browser.script import page_script
from pacts.domain.element import Found
from pacts.language.sentence import Sentence
from pacts.page.model import Page
from pacts.page.snapshot import Snapshot
from pacts.replay import replay, resolve
from playwright.sync_api import sync_playwright

_DOOR = "document[Symbol.for('pacts')]"


class Drawing:
    def __init__(self, tab):
        self.tab = tab

    def draw(self, html, **request):
        self.tab.set_content(f"<!doctype html>{html}")
        self.tab.evaluate(page_script())
        return self.capture(**request)

    def capture(self, **request):
        answer = self.tab.evaluate(f"(asked) => {_DOOR}.call('capture', asked)", json.dumps(request))
        return Page(Snapshot(json.loads(json.loads(answer)["result"]["json"])))

    def mark_of(self, element):
        """The `x` attribute of the element, or of the nearest that has one."""
        number = int(element.id.partition("-")[2])
        return self.tab.evaluate(f"(id) => {_DOOR}.element(id).closest('[x]')?.getAttribute('x')", number)

    def answer(self, page, step):
        """The mark of what an action finds, the value that a check reads, or else the category of the problem."""
        action = Sentence(step).actions()[0]
        outcome = resolve(page, action.target)
        if not isinstance(outcome, Found):
            return outcome.category.value
        return outcome.element.value if action.verb.is_check and action.values else self.mark_of(outcome.element)

    def judged(self, page, step, expected):
        """True where the check holds. Otherwise the cause, or the expected part of it."""
        causes = " ".join(line for answer in replay(page, step) if not answer.is_right for line in answer.lines)
        return expected if causes and isinstance(expected, str) and expected in causes else causes or True


@contextmanager
def drawing():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=ensure_browser(os.environ.get("PACTS_BROWSER_PATH")))
        yield Drawing(browser.new_page())
