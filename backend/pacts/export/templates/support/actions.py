"""Clicks, keys, addresses and dialogs, each done only where a person could do it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Dialog, Error, Locator, Page, expect

from .finding import shown
from .watching import attempts, settle, watch_of

_FAR = 1_000_000  # pixels


def acting(page: Page) -> None:
    watch_of(page).acting(by_input=True)


def go_to(page: Page, address: str) -> None:
    """A path is on the base URL, else on the address at which the test began."""
    watch = watch_of(page)
    url = urljoin(watch.base_url or next(iter(watch.gone_to), ""), address)
    assert ":" in url, f'"{address}" is a relative address: pass --base-url.'
    watch.gone_to.append(url)
    watch.acting()
    page.goto(url)


def go(page: Page, move: str) -> None:
    """Back, forward, or reload."""
    before = page.url
    watch_of(page).acting()
    answer = {"back": page.go_back, "forward": page.go_forward, "reload": page.reload}[move]()
    has_moved = page.url != "about:blank" and (answer or page.url != before)
    assert move == "reload" or has_moved, f"There is no page to go {move} to."


def new_tab(page: Page) -> Page:
    for _ in attempts(page):
        if len(page.context.pages) > 1:
            return next(tab for tab in reversed(page.context.pages) if tab is not page)
    raise AssertionError("There is no new tab.")


def close_tab(page: Page) -> None:
    assert len(page.context.pages) > 1, "There is only one tab, so there is none to close."
    page.close()


def _reveal(element: Locator) -> None:
    """Playwright would click what is transparent. A row's buttons may show once the pointer is over them."""
    element.wait_for()
    if shown(element).count() or element.evaluate("e => e.matches('input, select')"):
        return
    if not watch_of(element.page).has_touch:
        element.hover()
    expect(shown(element), f"{element} is not shown.").to_have_count(1)


def gate(field: Locator) -> None:
    """Playwright would fill or focus a field that lies under a dialog."""
    field.wait_for()
    is_usable = any(field.evaluate("e => exportedTest.isUsable(e)") for _ in attempts(field.page))
    assert is_usable, f"{field} is hidden or covered."


def click(element: Locator) -> None:
    """On a touch device it is a tap. A click on plain text must have some effect."""
    _reveal(element)
    page, watch, handle = element.page, watch_of(element.page), element.element_handle()
    is_control = handle.evaluate("e => exportedTest.isClickable(e)")
    acting(page)
    if watch.has_touch:
        element.tap()
    else:
        element.click()

    def had_effect() -> bool:
        try:
            return watch.had_effect or handle.evaluate("() => exportedTest.changedSincePress()")
        except Error:  # its page has gone
            return True

    assert is_control or any(had_effect() for _ in attempts(page)), f"Clicking the plain text {element} did nothing."


def double_click(element: Locator) -> None:
    """From the middle of the window, or the first click may scroll the page and the second miss."""
    _reveal(element)
    element.evaluate("e => e.scrollIntoView({ block: 'center' })")
    acting(element.page)
    if watch_of(element.page).has_touch:
        element.tap()
        element.tap()
    else:
        element.dblclick()


def _need_mouse(page: Page) -> None:
    assert not watch_of(page).has_touch, "The device has a touch screen and no mouse."


def right_click(element: Locator) -> None:
    _need_mouse(element.page)
    _reveal(element)
    acting(element.page)
    element.click(button="right")


def hover(element: Locator) -> None:
    _need_mouse(element.page)
    _reveal(element)
    acting(element.page)
    element.hover()


def drag(element: Locator, onto: Locator) -> None:
    _reveal(element)
    acting(element.page)
    element.drag_to(onto)


def scroll_to(element: Locator) -> None:
    _reveal(element)
    acting(element.page)
    element.scroll_into_view_if_needed()


def scroll_through(box: Locator, end: str) -> None:
    """To its top or its bottom."""
    _reveal(box)
    acting(box.page)
    box.hover()
    box.page.mouse.wheel(0, _FAR if end == "bottom" else -_FAR)


def focus(element: Locator) -> None:
    gate(element)
    acting(element.page)
    element.focus()
    assert element.evaluate("e => e.matches(':focus-within')"), f"{element} does not take the focus."


def press(where: Page | Locator, *keys: str) -> None:
    page = where if isinstance(where, Page) else where.page
    if isinstance(where, Locator):
        focus(where)
    acting(page)
    for key in keys:
        page.keyboard.press(key)


def set_expanded(opener: Locator, wanted: bool = True) -> None:
    script = (
        "e => e.isConnected ? String(e.closest('[aria-expanded]')?.ariaExpanded ?? e.closest('details')?.open) : ''"
    )
    handle, state = opener.element_handle(), str(wanted).lower()
    if handle.evaluate(script) == state:
        return
    click(opener)
    is_done = any(handle.evaluate(script) in (state, "undefined", "") for _ in attempts(opener.page))
    assert is_done, f"{opener} did not {'open' if wanted else 'close'}."


def upload(element: Locator, files: list[Path]) -> None:
    """To a file input, which may be hidden behind its label, or by a button that opens the chooser."""
    if element.evaluate("e => e.matches('input[type=file]')"):
        expect(element).to_be_enabled()
        acting(element.page)
        element.set_input_files(files)
        return
    with element.page.expect_file_chooser() as chooser:
        click(element)
    chooser.value.set_files(files)


def download(element: Locator) -> None:
    with element.page.expect_download() as started:
        click(element)
    assert not started.value.failure(), f"The download was cut short: {started.value.failure()}."


@contextmanager
def answering(page: Page, accept: bool = True, prompt: str | None = None) -> Iterator[None]:
    """The browser's own dialog must open, and is answered."""
    watch, kinds = watch_of(page), []

    def answer(dialog: Dialog) -> None:
        kinds.append(dialog.type)
        if accept:
            dialog.accept(dialog.default_value if prompt is None else prompt)
        else:
            dialog.dismiss()

    watch.answer = answer
    yield
    assert any(kinds for _ in attempts(page)), "No dialog opened."
    assert prompt is None or kinds == ["prompt"], "The dialog is not a prompt, so it takes no text."
    settle(page)
