"""Pages that prove no absence and are no good ending: an error, a refusal, a sign-in form, a blank."""

import re

from playwright.sync_api import Page

from .finding import shown
from .reading import text_in
from .watching import settle, watch_of

SHORT_PAGE_WORDS = 60  # a longer page may be an article that uses such words
_TROUBLE = re.compile(
    r"^(error )?(40[134]|429|50\d)\b|^(forbidden|access denied|unauthori[sz]ed|too many requests)\W*$"
    r"|not found$|page (does|could)(n't| not) (exist|be found)|no such page|internal server error"
    r"|service unavailable|bad gateway|captcha|not a robot|you are (a )?human|checking your browser|unusual traffic",
    re.IGNORECASE | re.MULTILINE,
)
_SIGN_IN_FIRST = re.compile(
    r"(sign|log) ?in (again|first|to )|session (has )?(expired|ended)|signed out", re.IGNORECASE
)


def allow_page_showing(page: Page, wanted: str) -> None:
    """A check for these words says that the test expects the page. The site's links stand on its error pages too."""
    links = page.get_by_role("link", name=wanted).count()
    if not links or links < page.get_by_text(wanted).count():
        watch_of(page).document(page).was_checked = True


def allow_sign_in_page(page: Page) -> None:
    """For an absence after a step that logs in or out."""
    watch_of(page).document(page).may_ask_login = True


def dead_end(page: Page, of_contents: bool) -> str | None:
    """Why the page proves no absence. A check of its address or title needs no contents."""
    reason = _why_refused(page) or (_why_nothing_to_judge(page) if of_contents else None)
    return reason and f"{reason}, which proves no absence."


def _why_refused(page: Page) -> str | None:
    document = watch_of(page).document(page)
    if page.url.startswith("chrome-error:"):
        return "The browser could not load the page"
    # 422 is a form that has come back with what is wrong in it.
    is_refused = document.status >= 400 and document.status != 422
    return f"{page.url} answered {document.status}" if is_refused and not document.was_checked else None


def _why_nothing_to_judge(page: Page) -> str | None:
    watch, text = watch_of(page), text_in(page, plainly=False).strip("\0\n ")
    document = watch.document(page)
    if not text and not shown(page.locator("img, svg, canvas, video, input, button, select, textarea")).count():
        return "The page is blank"
    if document.was_checked:
        return None
    banner = "\n".join([page.title(), *page.locator("h1").all_inner_texts()])
    if len(text.split()) <= SHORT_PAGE_WORDS and (found := _TROUBLE.search(banner)):
        return f'The page says "{found[0]}"'
    was_moved = page.url not in watch.gone_to and re.search(r"log-?in|sign-?in|auth|sso", page.url, re.IGNORECASE)
    was_led = page.url not in watch.gone_to and re.search(
        r"^(please )?(sign|log) ?in", banner, re.IGNORECASE | re.MULTILINE
    )
    was_sent = document.was_redirected or was_moved or was_led or _SIGN_IN_FIRST.search(text)
    if was_sent and not document.may_ask_login and shown(page.locator("input[type=password]")).count():
        return f"{page.url} asks for a login"
    return None


def finish(page: Page) -> None:
    """Let the last action end. An error page is no good ending, unless a check has shown that the test expects it."""
    page = settle(page, before="check")
    document = watch_of(page).document(page)
    is_error = document.status >= 500 or document.status in (404, 410)
    assert not page.url.startswith("chrome-error:"), "The browser could not load the page."
    assert document.was_checked or not is_error, f"{page.url} answered {document.status}."
