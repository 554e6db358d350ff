"""Checks. Each waits for the work of the last action to end, and then holds or raises AssertionError."""

import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Error, Locator, Page

from .dates import same_moment
from .dead_ends import allow_page_showing, dead_end
from .finding import Root, anything_like, page_of, shown
from .matching import COMPARISONS, contains, equals, tidy
from .reading import bodies_of, roots_of, text_in
from .watching import attempts, settle, watch_of

CONDITION_SECONDS = 1
_PROGRESS = re.compile(r"ing\b.*(\.\.\.|…)$|^(loading|saving|please wait)\b", re.IGNORECASE)
_STATES = {
    "checked": "e => (e.control ?? e).checked ?? { true: true, false: false }[e.ariaChecked ?? e.ariaSelected ?? e.ariaPressed]",
    "enabled": """e => !e.matches(':disabled') && !e.closest('[aria-disabled=true i], [inert]')
      && ![...e.classList].some(name => /(^|[-_])disabled$/i.test(name)) && getComputedStyle(e).pointerEvents !== 'none'""",
    "empty": "e => !exportedTest.valueOf(e, false).trim()",
    "focused": "e => e.matches(':focus-within')",
}


def _hold(
    page: Page, objection: Callable[[], str | None], is_absence: bool = False, of_contents: bool = True, words: str = ""
) -> None:
    """Look until there is no objection, or the time is up. `words` are those that it has then found."""
    settle(page, before="absence" if is_absence else "check")
    for _ in attempts(page):
        try:
            said = objection() or (dead_end(page, of_contents) if is_absence else None)
        except Error as error:  # the page is navigating, or the locator is not strict
            said = error.message
        if not said:
            if words:
                allow_page_showing(page, words)
            return
    raise AssertionError(said)


def _filled(wanted: str) -> str:
    assert wanted.strip(), "The text to look for is empty."
    return wanted


def expect_text(root: Root, wanted: str, literally: bool = False) -> None:
    """A person can read it, and unless `literally`, its sentence does not deny it."""
    page, wanted = page_of(root), _filled(wanted)

    def objection() -> str | None:
        texts = [text_in(root, plainly=True), *(watch_of(page).alerts if root is page else ())]
        return None if any(contains(text, wanted, not literally) for text in texts) else f'"{wanted}" is not shown.'

    _hold(page, objection, words=wanted)


def expect_no_text(root: Root, wanted: str, eventually: bool = False) -> None:
    """Unless `eventually`, a message that said so and has faded was still shown."""
    page, wanted = page_of(root), _filled(wanted)

    def says_so(message: str) -> bool:
        is_about_it = 2 * len(wanted) > len(message) or message.lower().startswith(wanted.lower() + ":")
        return " " in wanted and is_about_it and contains(message, wanted) and not _PROGRESS.search(message)

    def objection() -> str | None:
        if root is page and not eventually and any(map(says_so, _passing_messages(page))):
            return f'"{wanted}" was shown after the last action.'
        if isinstance(root, Locator) and not shown(root).count():
            return f"There is no {root} to look in."
        return f'"{wanted}" is shown.' if contains(text_in(root, plainly=False), wanted) else None

    _hold(page, objection, is_absence=True)


def _passing_messages(page: Page) -> list[str]:
    return [*watch_of(page).messages, *watch_of(page).alerts]


def expect_message(page: Page, wanted: str, or_text: bool = False) -> None:
    """A toast, an alert or a field's error, which may have gone again."""
    wanted, script = _filled(wanted), "all => all.flatMap(e => exportedTest.messagesIn(e, { plainly: true }))"

    def objection() -> str | None:
        texts = [*_passing_messages(page), *(text for body in bodies_of(page) for text in body.evaluate_all(script))]
        texts += [text_in(page, plainly=True)] if or_text else []
        return None if any(contains(text, wanted, affirmed=True) for text in texts) else f'No message says "{wanted}".'

    _hold(page, objection, words=wanted)


def expect_no_message(page: Page, wanted: str, eventually: bool = False) -> None:
    expect_no_text(page, wanted, eventually=True)
    seen = [text for text in _passing_messages(page) if contains(text, wanted)]
    assert eventually or not seen, f'The message "{seen[0]}" was shown.'


def expect_shown(things: Locator) -> None:
    _hold(things.page, lambda: None if things.locator("seen=plain").count() else f"{things} is not shown.")


def _is_there(root: Root, kind: str, name: str) -> bool:
    if kind == "text" and contains(text_in(root, plainly=False), _filled(name)):
        return True
    return any(anything_like(each, kind, name).count() for each in roots_of(root))


def expect_no(root: Root, kind: str, name: str = "") -> None:
    """Nothing that could be taken for it is shown."""

    def objection() -> str | None:
        if _is_there(root, kind, name):
            return f"A {kind} {name} is shown."
        return _why_uncounted(root) if kind == "row" and not name else None

    _hold(page_of(root), objection, is_absence=True)


def shows(root: Root, kind: str, name: str = "") -> bool:
    """For a condition. A thing may still be on its way, so a quiet page is given a moment more."""
    page = settle(page_of(root), before="absence")
    return any(_is_there(root, kind, name) for _ in attempts(page, CONDITION_SECONDS))


def _why_uncounted(root: Root) -> str | None:
    body = bodies_of(root)[0]
    if body.locator("table, ul, ol, [role=table], [role=grid], [role=list]").count():
        return None
    is_doubtful = body.evaluate_all("all => all.some(exportedTest.hasUnmarkedList)")
    return "The page has lists, but no markup says what their rows are." if is_doubtful else None


def expect_count(things: Locator, comparison: str, wanted: int, rows_of: Root | None = None) -> None:
    """With `rows_of`, the things are its rows, and must be those of one table or list."""
    lists = "all => new Set(all.map(e => e.closest('table, ul, ol, [role=table], [role=grid], [role=list]'))).size"

    def objection() -> str | None:
        count = shown(things).count()
        if not COMPARISONS[comparison](count, wanted):
            return f"Expected {comparison} {wanted} of {things}, but there are {count}."
        if rows_of and things.evaluate_all(lists) > 1:
            return f"More than one list fits {things}."
        return _why_uncounted(rows_of) if rows_of and not count else None

    _hold(things.page, objection, is_absence=COMPARISONS[comparison](0, wanted))


def _fits(text: str, comparison: str, wanted: str, affirmed: bool, match_case: bool = False) -> bool:
    if comparison == "contains":
        return contains(text, wanted, affirmed)
    if comparison == "equals":
        return equals(text, wanted, match_case)
    text, wanted = tidy(text).casefold(), tidy(wanted).casefold()
    return text.startswith(wanted) if comparison == "starts" else text.endswith(wanted)


def _is_section(element: Locator) -> bool:
    return element.evaluate_all("all => exportedTest.isSection(all)")


def _value_in(element: Locator, caption: str, plainly: bool) -> str:
    """The elements are one, or the parts of a section, which begins with its title."""
    values = shown(element).evaluate_all("(all, plainly) => all.map(e => exportedTest.valueOf(e, plainly))", plainly)
    if not values or (len(values) > 1 and not _is_section(element)):
        raise Error(f"{len(values)} elements fit {element}.")
    value, caption = "\n".join(values), re.sub(r"^the ", "", caption, flags=re.IGNORECASE)
    if not caption or element.evaluate_all("all => all.some(e => e.matches('input, textarea, select, td'))"):
        return value
    return re.sub(rf"^\s*(the )?{re.escape(caption)}(\s*:|\s*\n|$)", "", value, flags=re.IGNORECASE).strip()


def _lines_meant(element: Locator, value: str, comparison: str, holds: bool) -> list[str]:
    """A row "is" any of its cells, and a heading's value is its first line. A denial must hold for every line."""
    if comparison != "equals":
        return []
    if not holds or element.evaluate_all("all => all.every(e => e.matches('tr, li, [role=row]'))"):
        return value.split("\n")
    return value.split("\n")[:1] if _is_section(element) else []


def expect_value(
    element: Locator, comparison: str, wanted: str, holds: bool = True, caption: str = "", literally: bool = False
) -> None:
    """What a field holds, what a dropdown has chosen, or what anything else says after its caption."""

    def objection() -> str | None:
        value = _value_in(element, caption, plainly=holds)
        is_typed = element.evaluate_all("all => all.some(e => e.matches('input, textarea'))")
        parts = [value] if is_typed else [value, *_lines_meant(element, value, comparison, holds)]
        fits = any(
            _fits(part, comparison, wanted, holds and not literally, match_case=is_typed and holds) for part in parts
        )
        if (fits or same_moment(wanted, value)) == holds:
            return None
        is_secret = element.evaluate_all("all => all.some(e => e.type === 'password')")
        return "The password field has another value." if is_secret else f'{element} is "{tidy(value)[:300]}".'

    _hold(element.page, objection, is_absence=not holds)


def expect_selected(dropdown: Locator, wanted: str, holds: bool = True) -> None:
    def objection() -> str | None:
        value = _value_in(dropdown, "", plainly=holds)
        chosen = [part.strip(" ×✕▾▼") for line in value.split("\n") for part in (line, *line.split(", "))]
        if dropdown.evaluate_all("all => all.some(e => e.matches('select'))"):
            chosen = value.split("\n")
        return None if any(equals(part, wanted) for part in chosen) == holds else f'"{tidy(value)}" is selected.'

    _hold(dropdown.page, objection, is_absence=not holds)


def expect_state(element: Locator, state: str, holds: bool = True) -> None:
    """It is, or is not, checked, enabled, empty or focused."""

    def objection() -> str | None:
        # A box that is drawn by its label is itself transparent.
        seen = element.filter(visible=True) if state == "checked" else shown(element)
        found = seen.evaluate_all(f"all => all.map({_STATES[state]})")
        if len(found) != 1:
            return f"{len(found)} elements fit {element}."
        return None if found[0] is holds else f"Expected {element} {'' if holds else 'not '}to be {state}."

    _hold(element.page, objection, is_absence=not holds)


def _site_of(url: str) -> str:
    """A site may move its visitors to https, and to or from www."""
    parts = urlsplit(url)
    return f"{(parts.hostname or '').removeprefix('www.')}:{'' if parts.port in (None, 80, 443) else parts.port}"


def _address_fits(url: str, comparison: str, wanted: str) -> bool:
    address = url.partition("://")[2]
    path = address[len(urlsplit(url).netloc) :]
    if comparison == "contains":
        return bool(re.search(re.escape(wanted) + (r"(?!\d)" if wanted[-1].isdigit() else ""), url))
    if comparison == "starts":
        return url.startswith(wanted) or path.startswith(wanted)
    if comparison == "ends":
        return url.endswith(wanted) or (wanted.strip("/") != "" and url.rstrip("/").endswith(wanted.rstrip("/")))
    compared = path if wanted.startswith("/") else url if "://" in wanted else address
    unasked = "".join(mark for mark in "#?" if mark not in wanted)
    for mark in unasked:
        compared = compared.partition(mark)[0]
    return compared.rstrip("/") == wanted.rstrip("/")


def expect_url(page: Page, comparison: str, wanted: str, holds: bool = True) -> None:
    """A bare path is one of the application's own. The query counts only where one is given."""
    watch, wanted = watch_of(page), _filled(wanted)
    own = {_site_of(url) for url in (watch.base_url, *watch.gone_to) if url}
    is_own_path = holds and wanted.startswith("/") and comparison in ("equals", "starts")

    def objection() -> str | None:
        fits = any(_address_fits(url, comparison, wanted) for url in (page.url, unquote(page.url)))
        if is_own_path and _site_of(page.url) not in own:
            return f"The URL is {page.url}, on a site that the test has not named."
        return None if fits == holds else f"The URL is {page.url}."

    _hold(page, objection, is_absence=not holds, of_contents=False)


def expect_title(page: Page, comparison: str, wanted: str, holds: bool = True) -> None:
    def objection() -> str | None:
        title = page.title()
        return None if _fits(title, comparison, wanted, holds) == holds else f'The page title is "{title}".'

    _hold(page, objection, is_absence=not holds, of_contents=False)


def expect_download(page: Page, name: str = "", holds: bool = True) -> None:
    """A download counts against "no file" once it starts, and for "a file" once it is whole. Each answers one check."""
    watch = watch_of(page)

    def objection() -> str | None:
        since = watch.downloads[0 if name and not holds else watch.downloads_checked :]
        names = {each: each.suggested_filename for each in since}
        fitting = [each for each, own in names.items() if not name or own == name or fnmatchcase(own, name)]
        if not holds:
            return f"{names[fitting[0]]} was downloaded." if fitting else None
        whole = [each for each in fitting if not each.failure()]
        if whole and not name:
            watch.downloads_checked = len(watch.downloads)
        return None if whole else f"No file {name} was downloaded."

    _hold(page, objection, is_absence=not holds, of_contents=False)


def read(element: Locator, caption: str = "") -> str:
    """A value to remember: its first line, which may not be empty."""
    values = []

    def objection() -> str | None:
        values.append(_value_in(element, caption, plainly=True).strip().partition("\n")[0])
        return None if values[-1] else f"{element} is empty, so there is nothing to remember."

    _hold(element.page, objection)
    return values[-1]
