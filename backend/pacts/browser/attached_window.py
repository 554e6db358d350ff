"""A page that someone else opened, and will close."""

from __future__ import annotations

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar, cast

from playwright import async_api as pw

from pacts.browser.script import installed, page_script
from pacts.browser.window import BrowserWindow

T = TypeVar("T")


class AttachedWindow(BrowserWindow):
    def __init__(self, page: pw.Page, timeout: float) -> None:
        async def given() -> pw.Page:
            return page

        super().__init__(given, timeout, None)
        self._own = page

    async def open(self) -> None:
        context = self._own.context
        (await installed(context)).append(self._on_page_event)
        self._listen(context)
        self._on_page(self._own)
        for frame in self._own.frames:
            with suppress(pw.Error):  # it is navigating, and its next document gets the script
                await frame.evaluate(page_script())

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        """Between steps, dialogs and new tabs are the owner's business."""
        context = self._own.context
        context.on("dialog", self._on_dialog)
        self.follows_new_tabs = True
        self.sent_input()  # the owner may have acted a moment ago
        try:
            yield
        finally:
            self.follows_new_tabs = False
            context.remove_listener("dialog", self._on_dialog)


def is_async(page: object) -> bool:
    return isinstance(page, pw.Page)


def as_async(page: Any) -> pw.Page:
    """Playwright's two APIs wrap the same objects, but it has no public way from one to the other."""
    return cast(pw.Page, _second_wrappers().from_impl(page._impl_obj))


def run_beside(page: Any, work: Coroutine[Any, Any, T]) -> T:
    """On the event loop that a synchronous page keeps out of sight."""
    return cast(T, page._sync(work))


@cache
def _second_wrappers() -> Any:
    """Playwright keeps one wrapper on each object, for whichever API asked first. This gives the async API its own."""
    from playwright._impl._async_base import mapping

    usual = mapping.from_maybe_impl

    def wrapped(value: Any, visited: Any = None) -> Any:
        kind = mapping._mapping.get(getattr(value, "_api_impl_class", type(value)))
        if not kind or isinstance(getattr(value, "_pw_api_instance_", None), kind):
            return usual(value, visited)
        if not hasattr(value, "_pacts_wrapper"):
            value._pacts_wrapper = kind(value)
        return value._pacts_wrapper

    mapping.from_maybe_impl = wrapped  # type: ignore[method-assign,assignment]
    return mapping
