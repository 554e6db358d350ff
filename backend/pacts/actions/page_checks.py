"""Checks on the page as a whole: its text, address, title and tabs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from pacts.actions import events
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext, Notes
from pacts.actions.navigation import with_scheme
from pacts.domain.addresses import is_same_site
from pacts.domain.checks import (
    Bound,
    Check,
    Comparison,
    NewTab,
    OnPage,
    TitleIs,
    UrlIs,
)
from pacts.domain.element import Element, Grade
from pacts.domain.matching import contains, equals, has_shortened, tidy
from pacts.domain.plan import Verb
from pacts.domain.problem import Problem, Stopped
from pacts.domain.target import Reading, Want
from pacts.domain.timeline import Message, PageText
from pacts.page.loading import is_bare_shell
from pacts.page.nodes import texts_in
from pacts.page.pagers import pagers_in
from pacts.page.regions import drawn_heading, is_chrome
from pacts.page.roles import is_typable, type_of
from pacts.page.text import text_of

NOT_THE_PAGE = re.compile(r"(sign|log) ?in|not found|not exist|denied|forbidden|error|went wrong", re.I)
_CLAIMS: dict[Comparison | Bound, str] = {
    Comparison.EQUALS: "be",
    Comparison.CONTAINS: "contain",
    Comparison.STARTS: "start with",
    Comparison.ENDS: "end with",
}
_WAY_BACK = re.compile(r"[?&](?:next|(?:return|redirect|continue|callback|back)\w*)=(?:/|https?:)[^&#]*", re.I)
_MENUS = ("in the navigation", "in the sidebar")
_PROGRESS = re.compile(r"ing\b.*(\.\.\.|…)$|^(loading|saving|please wait)\b", re.I)


def verdict(context: ActionContext, holds: bool, subject: str, claim: str, actual: str) -> Held | Problem:
    context.notes.saw = actual or "(nothing)"
    if holds != context.action.negated:
        return Held.NOW
    expected = f"{'not ' if context.action.negated else ''}{claim}"
    shown = tidy(actual) if len(actual) <= 300 else tidy(actual[:300]) + "…"
    return failed(
        f'Expected {subject} {"not " if context.action.negated else ""}to {claim}, but it is "{shown}".',
        expected,
        shown,
    )


def claim_of(comparison: Comparison | Bound, value: str) -> str:
    return f'{_CLAIMS.get(comparison, f"be {comparison}")} "{value}"'


def passing_messages(context: ActionContext) -> list[Message]:
    """Toasts and alerts since the last action, whether or not they are still there."""
    events = (event for event in context.page.window.recent if event.kind in ("message", "dialog"))
    return [
        Message(event.text, event.resource == "error", event.resource == "alert", good=event.resource == "success")
        for event in events
    ]


def _refuse_if_it_passed_by(context: ActionContext, check: Check) -> None:
    """An error that shows and fades was still shown."""
    wanted = check.value
    seen = [
        message.text
        for message in passing_messages(context)
        if contains(message.text, wanted) and not _PROGRESS.search(message.text)
    ]
    # "Figs removed" does not show that Figs is still in the list.
    if (
        seen
        and not check.eventually
        and any(len(wanted) * 2 > len(text) or text.lower().startswith(wanted.lower() + ":") for text in seen)
        and " " in wanted
    ):
        raise Stopped(failed(f'"{wanted}" was shown after the last action: "{seen[0]}".', f'no "{wanted}"', seen[0]))


async def text_shown(context: ActionContext, check: Check) -> Held | Problem:
    wanted, window = check.value, context.page.window
    alerts = [
        event.text for event in window.recent if event.kind == "dialog" and (window.dialog or event.resource == "alert")
    ]
    if (alert := next((text for text in alerts if contains(text, wanted)), None)) and not context.action.negated:
        context.notes.saw = alert
        return Held.FRESH
    page = await context.page.reader.text(wanted)
    if not contains(page.text, wanted) and contains(await context.page.screenshots.drawn_text(), wanted):
        painted = await context.finder.painted_text()
        page = PageText(f"{page.text}\n{painted}", f"{page.stated}\n{painted}", page.fresh)
    if context.action.negated:
        _refuse_if_it_passed_by(context, check)
        if contains(page.text, wanted) or has_shortened(page.text, wanted):
            return failed(
                f'The page shows "{wanted}", and should not.', f'no "{wanted}"', _closest_line(page.text, wanted)
            )
        context.notes.saw = f"the whole page, {len(page.text.split())} words"
        return Held.NOW
    affirmed = not check.is_literal
    if contains(page.stated if affirmed else page.text, wanted, affirmed):
        context.notes.saw = line_with(page.text, wanted, affirmed)
        is_fresh = contains(page.fresh, wanted, affirmed)
        return _how_fresh(context, page.fresh) if is_fresh else Held.NOW
    closest = _closest_line(page.text, wanted)
    problem = failed(
        f'The page does not show "{wanted}".' + (f' The closest text is "{closest}".' if closest else ""),
        wanted,
        closest or None,
    )
    return unaffirmed(problem, wanted) if contains(page.text, wanted) else problem


def line_with(text: str, wanted: str, affirmed: bool) -> str:
    return next((line for line in text.split("\n") if contains(line, wanted, affirmed)), wanted)


def unaffirmed(problem: Problem, wanted: str) -> Problem:
    why = f'"{wanted}" is there only as part of a denial, a qualification or a command, or struck out or cut off.'
    return replace(
        problem, summary=f"{problem.summary} {why}", suggestion='to take the words literally, write "contains"'
    )


def _how_fresh(context: ActionContext, fresh: str) -> Held:
    """A message, or a sign of progress, is meant to pass. Other text is the page's state."""
    wanted = context.action.value
    is_progress = any(contains(line, wanted) and _PROGRESS.search(line) for line in fresh.split("\n"))
    return (
        Held.FRESH
        if is_progress or any(contains(each.text, wanted) for each in passing_messages(context))
        else Held.NEW
    )


def _closest_line(text: str, wanted: str) -> str:
    words = set(re.findall(r"\w+", wanted.lower()))
    scored = (
        (len(words.intersection(re.findall(r"\w+", line.lower()))), -abs(len(line) - len(wanted)), line)
        for line in text.split("\n")
    )
    shared, _, line = max(scored)
    return line if 2 * shared >= len(words) > 0 and len(line) <= 300 else ""


async def url_is(context: ActionContext, check: UrlIs) -> Held | Problem:
    wanted, comparison, url = check.value, check.comparison, context.page.window.url
    holds = any(url_fits(form, wanted, comparison) for form in (url, unquote(url)))
    is_own_path = wanted.startswith("/") and comparison in (Comparison.EQUALS, Comparison.STARTS) and not check.negated
    if holds and is_own_path and not is_own_site(url, context.notes):
        summary = f"The browser is at {url}, which is on a site that the test has not named."
        return replace(failed(summary, wanted, url), suggestion="if that site is meant, write the whole address")
    if holds and not check.negated and _is_only_the_way_back(url, check):
        context.unproved = f'"{wanted}" is only in the address to which {url} is to lead afterwards.'
    return verdict(context, holds, "the URL", claim_of(comparison, wanted), url)


def _is_only_the_way_back(url: str, check: UrlIs) -> bool:
    """A login page keeps the address that was asked for."""
    rest, ways = _WAY_BACK.subn("", unquote(url))
    is_of_a_part = check.comparison in (Comparison.CONTAINS, Comparison.ENDS) and "=" not in check.value
    return bool(ways) and is_of_a_part and not url_fits(rest, unquote(check.value), check.comparison)


def is_own_site(url: str, notes: Notes) -> bool:
    named = (with_scheme(address or "") for address in (notes.base_url, notes.start_url, *notes.gone_to))
    sites = [site for site in named if site]
    return not sites or any(is_same_site(url, site) for site in sites)


def url_fits(url: str, wanted: str, comparison: Comparison) -> bool:
    parts = urlsplit(url)
    local = url[len(f"{parts.scheme}://{parts.netloc}") :]
    if comparison is Comparison.CONTAINS:
        return re.search(re.escape(wanted) + (r"(?!\d)" if wanted[-1:].isdigit() else ""), url) is not None
    if comparison is Comparison.STARTS:
        return url.startswith(wanted) or local.startswith(wanted)
    if comparison is Comparison.ENDS:
        return url.endswith(wanted) or url.rstrip("/").endswith(wanted.rstrip("/") or "\0")
    actual = url if "://" in wanted else local if wanted.startswith("/") else url.partition("://")[2]
    for mark in "#?":
        actual = actual if mark in wanted else actual.partition(mark)[0]
    return actual.rstrip("/") == wanted.rstrip("/")


def text_fits(text: str, wanted: str, comparison: Comparison, affirmed: bool, match_case: bool = False) -> bool:
    if comparison is Comparison.CONTAINS:
        return contains(text, wanted, affirmed)
    if comparison is Comparison.EQUALS:
        return equals(text, wanted, match_case)
    text, wanted = tidy(text).casefold(), tidy(wanted).casefold()
    return text.startswith(wanted) if comparison is Comparison.STARTS else text.endswith(wanted)


async def title_is(context: ActionContext, action: TitleIs) -> Held | Problem:
    title = await context.page.window.title()
    return verdict(
        context,
        text_fits(title, action.value, action.comparison, not (action.negated or action.is_literal)),
        "the page title",
        claim_of(action.comparison, action.value),
        title,
    )


async def on_page(context: ActionContext, check: OnPage, is_in_passing: bool = False) -> Held | Problem:
    """A page goes by a part of its title, its main heading, or the end of its address. A link to it does not count."""
    name, window = check.value, context.page.window
    title, parts = await window.title(), urlsplit(window.url)
    headings = (await context.page.reader.look([Reading(name=name, kind="heading")])).elements
    main = (await context.page.reader.look([Reading(selector="h1", want=Want.ANY)])).elements
    page = context.page.reader.last_page() if name.isdecimal() else None
    if marked := {pager.page for pager in (pagers_in(page.root) if page else ()) if pager.page}:
        return verdict(context, marked == {int(name)}, "the page", f"be {name}", " and ".join(map(str, sorted(marked))))
    last = (
        (parts.fragment if parts.fragment.startswith("/") else parts.path)
        .rstrip("/")
        .rpartition("/")[2]
        .partition(".")[0]
    )
    # An address says where the browser went, not that the page came.
    is_refused = (
        window.status >= 400
        or await _is_another_view(context, title, main)
        or any(NOT_THE_PAGE.search(text) for text in (title, *(heading.label for heading in main)))
    )
    # A page that is not there may keep the title of the one that was asked for.
    is_headed_otherwise = not NOT_THE_PAGE.search(name) and any(
        heading.visible and NOT_THE_PAGE.search(heading.label) and not contains(heading.label, name) for heading in main
    )
    names = [
        "" if is_refused else last or "home",
        *(() if is_headed_otherwise else re.split(r" [-|·–—:] ", title)),
        *(heading.label for heading in main if heading.visible),
    ]
    is_there = _squashed(name) in map(_squashed, names)
    # In 'the docs page says "..."', a word in lower case tells which sort of page, and the claim is the rest.
    is_there |= is_in_passing and name.islower() and not is_refused and any(contains(each, name) for each in names)
    is_there |= not main and any(
        heading.visible and heading.role == "heading" and heading.grade >= Grade.DECORATED for heading in headings
    )
    if not (is_there or main or is_refused) and (seen := context.page.reader.last_page()):
        is_there = any(_squashed(text_of(each)) == _squashed(name) for each in drawn_heading(seen.root))
    is_headed = any(heading.visible for heading in main)
    if is_there and not (check.negated or is_in_passing or is_headed) and _has_no_contents(context):
        context.unproved = (
            f"The page has the title or the address of {name}, and nothing but the bars around its contents."
        )
    if check.negated and _squashed(name) == "login" and _asks_for_a_login(context):
        context.unproved = "The page asks for a password, and PACTS cannot tell whether it is the login page."
    return verdict(context, is_there, "the page", f'be "{name}"', f"{title} ({window.url})")


def _has_no_contents(context: ActionContext) -> bool:
    page = context.page.reader.last_page()
    return page is not None and bool(context.notes.acts) and bool(texts_in(page.root)) and is_bare_shell(page.root)


def _asks_for_a_login(context: ActionContext) -> bool:
    page = context.page.reader.last_page()
    boxes = [type_of(field) for field in page.fields if is_typable(field) and not is_chrome(field)] if page else []
    return len(boxes) == 2 and boxes.count("password") == 1


async def _is_another_view(context: ActionContext, title: str, main: Sequence[Element]) -> bool:
    """The heading names another place that the page links to, and the title does not speak against it."""
    name = _squashed(context.action.value)
    labels = [heading.label for heading in main if heading.visible]
    if not labels or any(name in _squashed(text) or _squashed(text) in name for text in (*labels, title or "\0x")):
        return False
    links = await context.page.reader.look([Reading(name=label, kind="link") for label in labels])
    return any(
        link.visible and link.role in ("link", "tab") and link.grade is Grade.EXACT and link.where in _MENUS
        for link in links.elements
    )


def _squashed(name: str) -> str:
    return re.sub(r"^(your|my) |\W|_", "", name.casefold()).replace("signin", "login")


async def new_tab(context: ActionContext, _: NewTab) -> Held | Problem:
    window = context.page.window
    step = window.newest_tab_step
    is_left_over = step is not None and any(act.verb is not Verb.FILL for act in events.acts_after(context, step))
    actual = f"one of {window.tab_count}" + ", all from earlier steps" * is_left_over
    return verdict(context, step is not None and not is_left_over, "a new tab", "be open", actual)
