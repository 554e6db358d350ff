"""What the browser has done since the last action, and waiting for it to end."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag

from playwright.sync_api import (
    BrowserContext,
    Dialog,
    Download,
    Error,
    Page,
    Request,
    Response,
    expect,
)

from .matching import was_kept

GLANCE_MS = 50
QUIET_MS = 200
ABSENCE_SECONDS = 0.5
CAUSED_SECONDS = 1.5  # a request that starts this soon after an action follows from it
RESTLESS_SECONDS = 3  # a page that never stops redrawing or setting timers is taken as it is after this
PATIENT_SHARE = 0.7  # of the timeout, for loading marks and for requests that no action began
SELECTOR_ENGINE = "({ queryAll: (root, selector) => exportedTest.select(root, selector) })"


@dataclass
class Document:
    """The last answer that a tab loaded."""

    status: int = 0
    was_redirected: bool = False
    was_checked: bool = False  # a check has held on it, so the test expects this page
    may_ask_login: bool = False


class Watch:
    """One test's browser context."""

    def __init__(self, context: BrowserContext, seconds: float, options: dict[str, Any]) -> None:
        self.context, self.has_touch = context, bool(options.get("has_touch"))
        self.base_url: str | None = options.get("base_url")
        self.gone_to: list[str] = []
        self.follows_new_tabs = True
        self.documents: dict[str, Document] = {}  # by address, since a popup's first answer comes before its tab does
        self.tabs: dict[Page, Document] = {}
        self.requests: dict[Request, bool] = {}  # those under way, and whether the last action began each
        self.downloads: list[Download] = []
        self.downloads_checked = 0
        self.answer: Callable[[Dialog], None] | None = None
        self.faults: list[str] = []
        self.acting()
        self.wait_up_to(seconds)
        self._listen()

    def acting(self, by_input: bool = False) -> None:
        self.acted_at, self._by_input = time.monotonic(), by_input
        self.messages: list[str] = []
        self.alerts: list[str] = []
        self.requests = dict.fromkeys(self.requests, False)
        self.had_effect = False

    def wait_up_to(self, seconds: float) -> None:
        self.seconds = seconds
        self.context.set_default_timeout(seconds * 1000)
        self.context.set_default_navigation_timeout(max(seconds, 10) * 1000)
        expect.set_options(timeout=seconds * 1000)

    def document(self, page: Page) -> Document:
        return self.tabs.setdefault(page, Document())

    def _listen(self) -> None:
        names = ("sight.js", "layout.js", "activity.js", "api.js")
        script = "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in names)
        self.context.add_init_script(f"(() => {{\n{script}\n}})()")
        self.context.expose_function("reportToTest", self._on_report)
        self.context.on("page", self._on_page)
        self.context.on("dialog", self._on_dialog)
        self.context.on("request", self._on_request)
        self.context.on("response", self._on_response)
        self.context.on("requestfinished", lambda request: self.requests.pop(request, None))
        self.context.on("requestfailed", lambda request: self.requests.pop(request, None))

    def _on_page(self, page: Page) -> None:
        self._on_navigated(page)
        page.on("framenavigated", lambda frame: frame.parent_frame or self._on_navigated(page))
        page.on("download", lambda download: self.downloads.append(download))
        page.on("close", lambda _: self.requests.clear())

    def _on_navigated(self, page: Page) -> None:
        self.had_effect = True
        if document := self.documents.pop(urldefrag(page.url).url, None):
            self.tabs[page] = document
            # What the old page asked for is never answered, and what the new one asks for is its own business.
            self.requests, self._by_input = dict.fromkeys(self.requests, False), False

    def _on_request(self, request: Request) -> None:
        self.had_effect = True
        if request.resource_type in ("document", "fetch", "xhr", "script"):
            self.requests[request] = self._by_input and time.monotonic() - self.acted_at < CAUSED_SECONDS

    def _on_response(self, response: Response) -> None:
        if response.request.resource_type == "document" and response.status != 204:
            self.documents[urldefrag(response.url).url] = Document(
                response.status, bool(response.request.redirected_from)
            )
        if response.headers.get("content-type", "").startswith("text/event-stream"):
            self.requests.pop(response.request, None)

    def _on_dialog(self, dialog: Dialog) -> None:
        self.had_effect = True
        self.alerts.append(dialog.message)
        answer, self.answer = self.answer, None
        if answer:
            answer(dialog)
        elif dialog.type in ("alert", "beforeunload"):
            dialog.accept()
        else:
            self.faults.append(f'No step answers the dialog "{dialog.message}".')
            dialog.dismiss()

    def _on_report(self, kind: str, *facts: str) -> None:
        if kind == "message":
            self.messages.append(facts[0])
        elif not was_kept(facts[0], facts[1]):
            self.faults.append(f'The page changed what was set in "{facts[2]}" before it was sent.')


_watches: dict[BrowserContext, Watch] = {}


@contextmanager
def watching(context: BrowserContext, seconds: float, options: dict[str, Any]) -> Iterator[None]:
    _watches[context] = Watch(context, seconds, options)
    yield
    del _watches[context]


def watch_of(page: Page) -> Watch:
    return _watches[page.context]


def attempts(page: Page, seconds: float | None = None) -> Iterator[None]:
    """Once at least, and then until the step's time is up."""
    end = time.monotonic() + (watch_of(page).seconds if seconds is None else seconds)
    yield
    while time.monotonic() < end:
        tab = _current(page)
        try:
            tab.wait_for_timeout(GLANCE_MS)
        except Error:
            if not tab.is_closed():  # a popup may close itself during the pause
                raise
        yield


@contextmanager
def waiting_up_to(page: Page, seconds: float) -> Iterator[None]:
    watch = watch_of(page)
    usual = watch.seconds
    watch.wait_up_to(seconds)
    try:
        yield
    finally:
        watch.wait_up_to(usual)


def stay_on_this_tab(page: Page) -> None:
    """For a test that says itself when it moves to a new tab."""
    watch_of(page).follows_new_tabs = False


def _current(page: Page) -> Page:
    return page.context.pages[-1] if watch_of(page).follows_new_tabs or page.is_closed() else page


def _is_busy(page: Page, before: str) -> bool:
    watch, for_check, for_absence = watch_of(page), before != "action", before == "absence"
    try:
        activity = page.evaluate("exportedTest.activity()")
    except Error:  # it is navigating, or has closed
        return True
    waited = time.monotonic() - watch.acted_at
    is_restless = activity["quietMs"] < QUIET_MS or (for_check and activity["timers"])
    is_loading = watch.requests or activity["busy"] or not activity["loaded"] or (for_absence and activity["loading"])
    return bool(
        waited < (ABSENCE_SECONDS if for_absence else QUIET_MS / 1000)
        or (is_restless and waited < RESTLESS_SECONDS)
        or (is_loading and waited < PATIENT_SHARE * watch.seconds)
        or any(watch.requests.values())
    )


def settle(page: Page, before: str = "action") -> Page:
    """Wait for what the last action set going, and return the tab that the test is on by then.

    Before a "check" it also waits for short timers, and before an "absence" for loading marks too.
    """
    watch = watch_of(page)
    for _ in attempts(page):
        tab = _current(page)
        if not _is_busy(tab, before) and tab is _current(page):
            break
    assert not watch.faults, watch.faults.pop(0)
    unanswered = [request for request, is_caused in watch.requests.items() if is_caused]
    if before != "action":
        assert not unanswered, f"{unanswered[0].method} {unanswered[0].url} has no answer, so a check proves nothing."
    # Long polls and streams do not hold up later steps.
    watch.requests = dict.fromkeys(unanswered, True)
    return _current(page)
