"""One test's browser context: its tabs, native dialogs and downloads, and the timeline of what it saw."""

from __future__ import annotations

import asyncio
import json
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from playwright import async_api as pw

from pacts.browser import storage
from pacts.browser.notices import events_in
from pacts.browser.script import installed
from pacts.browser.timeline import MOST_EVENTS, Timeline
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.requests import PageRequest
from pacts.domain.timeline import Download, Event, NativeDialog, Tab

SHORTEST_LOAD_SECONDS = 10
LONGEST_TEXT = 300
T = TypeVar("T")
_WATCHED = ("document", "fetch", "xhr", "script")


def first_line(error: pw.Error) -> str:
    return re.sub(r"^\w+\.\w+: ", "", error.message.partition("\n")[0])


def blame(error: pw.Error) -> Category:
    """What is neither the network's doing nor the browser's end is a call that PACTS got wrong."""
    if re.search(r"net::|NS_ERROR|not connect|resolv", error.message):
        return Category.UNREACHABLE
    return Category.CRASHED if re.search(r"crashed|closed", error.message) else Category.INTERNAL


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= LONGEST_TEXT else line[:LONGEST_TEXT] + "…"


def _reason_in(body: str) -> str:
    with suppress(ValueError):
        data = json.loads(body)
        said = (data.get(key) for key in ("message", "error", "detail")) if isinstance(data, dict) else ()
        return next((text for text in said if isinstance(text, str)), body)
    return body


async def _path_of(download: pw.Download) -> Path | None:
    try:
        return await download.path()
    except pw.Error:  # a Playwright server keeps the file to itself
        return None


class BrowserWindow:
    def __init__(self, blank_tab: Callable[[], Awaitable[pw.Page]], timeout: float, trace: Path | None) -> None:
        self._trace = trace
        self._blank_tab, self._load_seconds = blank_tab, max(timeout, SHORTEST_LOAD_SECONDS)
        self._context: pw.BrowserContext | None = None
        self._visited: list[pw.Page] = []  # the current tab is last
        self._statuses: dict[pw.Page, int] = {}
        self._dialog: pw.Dialog | None = None
        self._acted, self._timeline = time.monotonic(), Timeline()
        self._steps_of: dict[pw.Request, int] = {}
        self.loading: dict[pw.Request, float] = {}  # documents and scripts on their way
        self.interrupted = asyncio.Event()  # a dialog or a crash has stopped the page
        self._reading: set[asyncio.Task[None]] = set()
        self._fault: Exception | None = None
        self.crashed = False
        self.tabs_opened = 0
        self._openers: dict[pw.Page, int] = {}
        self.follows_new_tabs = True
        self.has_touch = False
        self.events = self._timeline.events
        self.downloads: list[Download] = []
        self.downloading: list[str] = []
        self.requests: deque[PageRequest] = deque(maxlen=MOST_EVENTS)
        self.is_offline, self.stubbed = False, set[pw.Request]()
        self.dialog: NativeDialog | None = None
        self.prompt_text: str | None = None
        self.unanswered_alert = False

    @property
    def page(self) -> pw.Page:
        if self._fault:
            raise self._fault
        if not self._visited or self.crashed:
            raise Stopped(Problem(Category.CRASHED, "The browser or its tab has crashed or was closed."))
        return self._visited[-1]

    @property
    def url(self) -> str:
        return self._visited[-1].url if self._visited else ""

    @property
    def status(self) -> int:
        return self._statuses.get(self._visited[-1], 0) if self._visited else 0

    @property
    def tab_count(self) -> int:
        return len(self._visited)

    @property
    def newest_tab_step(self) -> int | None:
        return max(self._openers.values(), default=None)

    @property
    def acted_ago(self) -> float:
        return time.monotonic() - self._acted

    @property
    def recent(self) -> list[Event]:
        return self._timeline.recent

    async def open(self) -> None:
        try:
            page = await self._blank_tab()
            self._context = context = page.context
            self._on_page(page)
            self._listen(context)
            context.on("dialog", self._on_dialog)
            (await installed(context)).append(self._on_page_event)
            if self._trace:
                await self.in_time(context.tracing.start(snapshots=True, screenshots=True))
        except pw.Error as error:
            raise Stopped(Problem(Category.CRASHED, f"The browser could not open a tab: {first_line(error)}")) from None

    def _listen(self, context: pw.BrowserContext) -> None:
        context.on("page", self._on_page)
        context.on("request", self._on_request)
        context.on("response", self._on_response)
        context.on("requestfailed", self._on_failure)
        context.on("weberror", lambda thrown: self._timeline.note("page_error", text=shortened(thrown.error.message)))
        context.on("console", self._on_console)

    async def close(self) -> None:
        for task in self._reading:
            task.cancel()
        if self._context:
            try:
                await self._save_trace(self._context)
            finally:
                await self._context.close()

    async def _save_trace(self, context: pw.BrowserContext) -> None:
        if self._trace:
            draft = self._trace.with_name(".trace.part")
            try:
                await context.tracing.stop(path=draft)
                draft.replace(self._trace)
            except OSError:  # the run warns of a trace that is missing
                return
            finally:
                draft.unlink(missing_ok=True)

    def acting(self, step: int, answers_dialog: bool = False) -> None:
        """What happens from now on follows from this step. The answer to a dialog goes on with the action that opened it."""
        if step != self._timeline.step and not answers_dialog:
            self._timeline.begin_action()
        self._timeline.step, self._acted = step, time.monotonic()

    def sent_input(self) -> None:
        self._acted = time.monotonic()
        self.unanswered_alert = False

    def _on_page(self, page: pw.Page) -> None:
        if self._visited:
            self.tabs_opened += 1
            self._openers[page] = self._timeline.step
        self._visited.insert(len(self._visited) if self.follows_new_tabs else 0, page)
        page.on("close", self._on_close)
        page.on("crash", self._on_crash)
        page.on("download", self._on_download)
        page.on(
            "framenavigated",
            lambda frame: None if frame.parent_frame else self._timeline.note("navigation", url=frame.url),
        )

    def _on_close(self, page: pw.Page) -> None:
        self._visited.remove(page)
        self._openers.pop(page, None)
        self.loading.clear()

    def _on_crash(self, _: pw.Page) -> None:
        self.crashed = True
        self.interrupted.set()

    async def _on_download(self, download: pw.Download) -> None:
        self.downloading.append(name := download.suggested_filename)
        step = next(
            (its for request, its in reversed(self._steps_of.items()) if request.url == download.url),
            self._timeline.step,
        )
        # A download that is cut short, or outlives the test, is not a downloaded file.
        with suppress(pw.Error):
            if not await download.failure():
                self.downloads.append(Download(name, await _path_of(download), step))
        self.downloading.remove(name)

    async def _on_dialog(self, dialog: pw.Dialog) -> None:
        if dialog.type != "beforeunload":
            self._timeline.note("dialog", text=dialog.message, resource=dialog.type)
        if dialog.type in ("confirm", "prompt"):
            self._dialog, self.dialog, self.prompt_text = (
                dialog,
                NativeDialog(dialog.type, dialog.message),
                dialog.default_value,
            )
            self.interrupted.set()
            return
        # An alert has one answer, so the page need not wait for the step that gives it.
        self.unanswered_alert = dialog.type == "alert"
        with suppress(pw.Error):
            await dialog.accept()

    def _on_page_event(self, event: dict[str, Any]) -> None:
        try:
            for kind, text, resource in events_in(event):
                self._timeline.note(kind, text=text, resource=resource)
        except Exception as error:  # noqa: BLE001 - the page would get it as its own error, so `page` raises it instead
            self._fault = error

    def _on_console(self, message: pw.ConsoleMessage) -> None:
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self._timeline.note("console", text=shortened(message.text))

    def _on_request(self, request: pw.Request) -> None:
        if not request.redirected_from:
            self.requests.append(PageRequest(self._timeline.step, request.method, request.url))
        if request.resource_type in _WATCHED:
            self._steps_of[request] = self._timeline.step
        if request.resource_type in ("document", "script"):
            self.loading[request] = time.monotonic()

    def _on_response(self, response: pw.Response) -> None:
        request = response.request
        self.loading.pop(request, None)
        resource = self._resource(request)
        if resource == "document" and not 300 <= response.status < 400 and response.status != 204:
            self._statuses[request.frame.page] = response.status
        if request in self._steps_of or response.status >= 400:
            step = self._steps_of.get(request)
            self._timeline.note("response", step, status=response.status, **self._facts_of(request))
        if response.status >= 400 and resource in ("fetch", "xhr"):
            self._reading.add(task := asyncio.create_task(self._add_reason(self.events[-1], response)))
            task.add_done_callback(self._reading.discard)

    async def _add_reason(self, event: Event, response: pw.Response) -> None:
        """What an API said with its error, unless it is a whole page."""
        with suppress(pw.Error, UnicodeDecodeError):
            body = await response.text()
            if "<" not in body[:20]:
                self._timeline.amend(event, shortened(_reason_in(body)))

    def _on_failure(self, request: pw.Request) -> None:
        self.loading.pop(request, None)
        if "ERR_ABORTED" not in (request.failure or ""):
            step = self._steps_of.get(request)
            self._timeline.note("request_failed", step, text=request.failure or "", **self._facts_of(request))

    def _facts_of(self, request: pw.Request) -> dict[str, Any]:
        is_staged = self.is_offline or request in self.stubbed
        return {
            "url": request.url,
            "method": request.method,
            "resource": self._resource(request),
            "is_staged": is_staged,
        }

    def is_of_a_tab(self, request: pw.Request) -> bool:
        """Whether its answer will be a tab's next page, or a download."""
        return self._resource(request) == "document"

    def _resource(self, request: pw.Request) -> str:
        if request.resource_type != "document":
            return request.resource_type
        try:
            return "frame" if request.frame.parent_frame else "document"
        except pw.Error:  # a popup's first request has no frame yet
            return "popup"

    async def in_time(self, call: Awaitable[T]) -> T:
        """For the calls that Playwright puts no limit on. The longest holds two page loads."""
        seconds = 3 * self._load_seconds
        try:
            return await asyncio.wait_for(call, seconds)
        except TimeoutError:
            raise Stopped(Problem(Category.UNRESPONSIVE, f"The page has not responded for {seconds:g} s.")) from None

    async def go_to(self, url: str, new_tab: bool = False) -> None:
        if new_tab:
            await self.in_time(self.page.context.new_page())
            await self.switch_to(self.tab_count - 1)
        await self._navigate(self.page.goto(url, wait_until="commit", timeout=self._load_seconds * 1000), url)

    async def storage(self) -> str:
        try:
            return await self.in_time(storage.taken(self.page))
        except pw.Error as error:
            raise Stopped(Problem(blame(error), f"The login could not be read: {first_line(error)}")) from None

    async def restore(self, stored: str | None) -> None:
        async def put_back() -> None:
            async with storage.restored(self.page, stored) as url:
                await self.go_to(url)

        try:
            await self.in_time(put_back())
        except pw.Error as error:
            raise Stopped(Problem(blame(error), f"The login could not be restored: {first_line(error)}")) from None

    async def history(self, move: str) -> None:
        page, before = self.page, (self.url, self.events[-1:])
        go = {"back": page.go_back, "forward": page.go_forward, "reload": page.reload}[move]
        await self._navigate(go(wait_until="commit", timeout=self._load_seconds * 1000), self.url)
        if move != "reload" and (self.url == "about:blank" or before == (self.url, self.events[-1:])):
            raise Stopped(Problem(Category.MISSING, f"There is no page to go {move} to."))

    async def _navigate(self, navigation: Awaitable[object], url: str) -> None:
        self.sent_input()
        try:
            await navigation
        except pw.TimeoutError:
            raise Stopped(Problem(Category.UNREACHABLE, f"{url} gave no answer in {self._load_seconds:g} s.")) from None
        except pw.Error as error:
            reason = first_line(error)
            if (
                "ERR_HTTP_RESPONSE_CODE_FAILURE" in reason
                or "Download is starting" in reason
                or "interrupted by another" in reason
            ):
                return
            if "invalid URL" in reason:
                raise Stopped(Problem(Category.SPEC, f'"{url}" is not an address.')) from None
            raise Stopped(Problem(blame(error), f"{url} could not be opened: {reason.partition(' at ')[0]}.")) from None

    async def title(self) -> str:
        return await self._title_of(self.page)

    async def _title_of(self, page: pw.Page) -> str:
        try:
            return await asyncio.wait_for(page.title(), 1)
        except (pw.Error, TimeoutError):  # it is navigating or stopped, and shows no title of its own
            return ""

    async def tabs(self) -> list[Tab]:
        return [Tab(await self._title_of(page), page.url, page is self.page) for page in self.page.context.pages]

    async def switch_to(self, index: int | None) -> None:
        """By position in the tab strip, or None for the tab before this one."""
        page = self._visited[max(-2, -len(self._visited))] if index is None else self.page.context.pages[index]
        self._visited.remove(page)
        self._visited.append(page)
        with suppress(pw.Error):  # it closed itself meanwhile
            await self.in_time(page.bring_to_front())

    async def close_tab(self) -> None:
        await self.in_time(self.page.close())

    async def answer(self, accept: bool) -> None:
        dialog, self._dialog, self.dialog = self._dialog, None, None
        self.sent_input()
        self.interrupted.clear()
        if dialog:
            try:
                await self.in_time(dialog.accept(self.prompt_text) if accept else dialog.dismiss())
            except pw.Error as error:
                raise Stopped(
                    Problem(Category.MISSING, f"The dialog was gone before its answer: {first_line(error)}")
                ) from None
