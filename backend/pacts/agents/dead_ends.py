"""Pages on which a step proves nothing: an error, a refusal, a sign-in wall, a blank."""

from __future__ import annotations

from itertools import takewhile

from pacts.agents.state import Session, State
from pacts.diagnosis.case import Case
from pacts.diagnosis.wrong_page import wrong_page
from pacts.model.plan import Action, Verb
from pacts.model.problem import Category, Problem

_NOT_ABOUT_CONTENTS = (Verb.CHECK_URL, Verb.CHECK_TITLE, Verb.CHECK_PAGE, Verb.CHECK_DOWNLOAD, Verb.CHECK_TABS)


def shows_something(action: Action) -> bool:
    return action.verb.is_check and not action.is_absence


async def dead_end(state: State, session: Session, is_last: bool) -> Problem | None:
    """Why the step, though it held, does not count."""
    action = state["action"]
    if shows_something(action) or not (is_last or action.is_absence):
        return None
    later = takewhile(lambda step: step.action.verb.is_check, state["plan"].steps[state["cursor"] + 1 :])
    is_asked_next = any(shows_something(step.action) for step in later)
    if not is_asked_next and (problem := _error_page(state, session)):
        return problem
    if action.is_absence and action.verb not in _NOT_ABOUT_CONTENTS and not session.page.window.dialog:
        return await _nothing_to_judge(state, session, is_asked_next)
    return None


def _error_page(state: State, session: Session) -> Problem | None:
    """It proves no absence and is no good ending, unless a check has shown that the test expects it."""
    window = session.page.window
    is_error = window.status >= 500 or window.status in (404, 410) or window.url.startswith("chrome-error:")
    if not is_error or state["error_page"] == window.status != 0:
        return None
    if window.status < 400:
        return Problem(Category.UNREACHABLE, "The browser could not load the page.")
    category = Category.SERVER_ERROR if window.status >= 500 else Category.NOT_FOUND
    return Problem(category, f"{window.url} answered {window.status}.")


async def _nothing_to_judge(state: State, session: Session, is_asked_next: bool) -> Problem | None:
    page, steps = session.page, state["plan"].steps[: state["cursor"] + 1]
    scene = await page.eyes.scene()
    if scene.blank and not (await page.eyes.text()).text.partition("\0")[2].strip("\0\n "):  # and so are its frames
        return Problem(Category.ASSERTION, "The page is blank, so the absence of anything proves nothing.")
    case = Case(Problem(Category.ASSERTION, ""), steps, page.window.events, scene)
    if is_asked_next or case.checked_since(case.arrival.step if case.arrival else -1):
        return None
    if not (finding := wrong_page(case)):
        return None
    return Problem(
        finding.category, "The test did not ask for this page, so the absence of anything on it proves nothing."
    )
