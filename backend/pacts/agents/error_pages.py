"""Pages on which a step proves nothing: an error, a refusal, a sign-in wall, a blank."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from urllib.parse import urlsplit

from pacts.actions.context import ActionContext
from pacts.actions.page_checks import NOT_THE_PAGE
from pacts.agents.state import Session, State
from pacts.diagnosis.case import Case
from pacts.diagnosis.lost_contents import lost_contents, refused_removal
from pacts.diagnosis.wrong_page import unexpected_page
from pacts.domain.checks import UrlIs, claimed_text
from pacts.domain.matching import contains
from pacts.domain.plan import Action, Step, Verb
from pacts.domain.problem import Category, Problem
from pacts.domain.requests import StatusIs
from pacts.domain.target import Reading
from pacts.domain.timeline import Scene
from pacts.domain.variables import substitute
from pacts.page.loading import contents_of, is_sparse
from pacts.page.model import Page
from pacts.ports import LivePage

_IN_OR_OUT = re.compile(r"(?:sign|log)(?:s|g?ed)? ?(in|out|off)\b", re.I)


async def unexpected_page_problem(state: State, session: Session, is_last: bool) -> Problem | None:
    """Why the step, though it held, does not count. The problem is `untouched` where the page may yet come right."""
    action, window = state["action"], session.page.window
    if not (is_last or action.is_absence):
        return None
    steps = state["plan"].steps[: state["cursor"] + 1]
    if (problem := _error_page(session)) and not await _is_asked_for(state, session, is_whole_page=True):
        return problem
    if not action.is_absence or not action.is_of_the_contents or action.verb is Verb.CHECK_PAGE or window.dialog:
        return None
    scene = await session.page.reader.scene()
    case = Case(Problem(Category.ASSERTION, ""), steps, window.events, scene)
    finding, loss = None if scene.blank else unexpected_page(case), lost_contents(case)
    loss = loss or (refused_removal(case) if _was_a_record(action, session) else "")
    if not (finding or loss) or (not scene.blank and await _is_asked_for(state, session, bool(finding))):
        return None
    if not finding:
        return Problem(Category.ASSERTION, f"{loss}, so the absence of anything proves nothing.", untouched=True)
    if finding.category is Category.LOGIN_REQUIRED and _expects_a_login(steps, finding.step):
        return None
    advice = "if the test expects that page, also check for words that it alone shows"
    return Problem(finding.category, f"{finding.summary} So an absence there proves nothing.", suggestion=advice)


def has_drawn_since(checked: Page | None, context: ActionContext) -> bool:
    """Whether an absence held on a page with no contents, which has since got some."""
    now = context.page.reader.last_page()
    if not (context.action.is_absence and checked and now) or now is checked:
        return False
    return is_sparse(checked.root) and len(contents_of(now.root)) > len(contents_of(checked.root))


def _was_a_record(check: Action, session: Session) -> bool:
    """Whether what should be absent was in a list before the last action."""
    wanted = claimed_text(check)
    lists = (each for page in list(session.notes.pages.values())[-1:] for each in page.collections)
    return bool(wanted) and any(contains(record.text, wanted) for each in lists for record in each.records)


def _error_page(session: Session) -> Problem | None:
    window = session.page.window
    if window.status >= 500 or window.status in (404, 410):
        category = Category.SERVER_ERROR if window.status >= 500 else Category.NOT_FOUND
        return Problem(category, f"{window.url} answered {window.status}.")
    if window.url.startswith("chrome-error:"):
        return Problem(Category.UNREACHABLE, "The browser could not load the page.")
    return None


def _expects_a_login(steps: Sequence[Step], arrival: int) -> bool:
    """The test has logged out, or is filling the form in."""
    said = [word.lower() for step in steps[:-1] for word in _IN_OR_OUT.findall(step.text)]
    return said[-1:] in (["out"], ["off"]) or any(step.action.verb is Verb.FILL for step in steps[arrival + 1 :])


async def _is_asked_for(state: State, session: Session, is_whole_page: bool) -> bool:
    """Whether a check on this page, made or about to be made, says that the test expects it."""
    steps, cursor, page = state["plan"].steps, state["cursor"], session.page
    case = Case(Problem(Category.ASSERTION, ""), steps[: cursor + 1], page.window.events, Scene())
    since = case.arrival.step if case.arrival else -1
    scene = await page.reader.scene() if not page.window.dialog else Scene()
    if not is_whole_page or scene.was_replaced:
        since = max(since, case.last_acting)
    made = steps[since + 1 : cursor + 1]
    for step in (*made, *takewhile(lambda step: step.action.verb.is_check, steps[cursor + 1 :])):
        check = substitute(step.action, session.values)
        may_tell = is_whole_page or _is_of_what_is_left(check, scene)
        if may_tell and check.verb.is_check and not check.is_absence and await _tells_the_page(check, page):
            return True
    return False


def _is_of_what_is_left(check: Action, scene: Scene) -> bool:
    """A page that has lost its contents is expected only by a check on a message, or on words that it does show."""
    wanted = claimed_text(check).casefold()
    return check.verb is Verb.CHECK_MESSAGE or (bool(wanted) and wanted in " ".join(scene.text.casefold().split()))


async def _tells_the_page(check: Action, page: LivePage) -> bool:
    """An error page has the address that was asked for, and the site's title and links, just as the right page would."""
    wanted = claimed_text(check)
    if isinstance(check, UrlIs):
        path = (urlsplit(wanted).path or wanted).strip("/")
        return page.window.status < 400 and bool(path) and path in urlsplit(page.window.url).path
    if check.verb is Verb.CHECK_TITLE:
        return bool(NOT_THE_PAGE.search(wanted)) or str(page.window.status) in wanted
    if check.verb in (Verb.CHECK_TEXT, Verb.CHECK_VISIBLE) and wanted and not page.window.dialog:
        shown = [each for each in (await page.reader.look([Reading(name=wanted)])).elements if each.visible]
        if shown:
            return any(each.role != "link" for each in shown)
        return contains((await page.reader.text(wanted)).text, wanted)
    if isinstance(check, StatusIs):
        return check.value == str(page.window.status)
    return check.is_of_the_contents and check.verb not in (Verb.CHECK_ATTRIBUTE, Verb.CHECK_PICTURES)
