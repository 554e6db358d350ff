"""A log-in or a save that was refused some steps before the one that failed."""

from __future__ import annotations

from pacts.diagnosis.case import Case, Finding, described
from pacts.domain.pages import page_pattern
from pacts.domain.plan import Verb
from pacts.domain.problem import Category
from pacts.domain.timeline import Event, is_aside
from pacts.page.model import Page
from pacts.page.roles import type_of

_SENDING = (Verb.CLICK, Verb.SUBMIT, Verb.LOG_IN, Verb.PRESS)


def _asks_password(page: Page) -> bool:
    return sum(type_of(field) == "password" and field.shown for field in page.fields) == 1


def _address(page: Page) -> str:
    return page_pattern(str(page.document.facts["url"]))


def _writes(case: Case, step: int) -> list[Event]:
    sent = (event for event in case.events if event.step == step and event.kind == "response")
    return [event for event in sent if event.method not in ("", "GET") and not is_aside(event.url, case.scene.url)]


def earlier_refusal(case: Case) -> Finding | None:
    """The first since a check last held. A form that was sent again later has had another chance."""
    for step in range(len(case.steps) - 1):
        before, after, writes = case.pages.get(step), case.pages.get(step + 1), _writes(case, step)
        if (
            not before
            or not after
            or not writes
            or case.checked_since(step)
            or case.steps[step].action.verb not in _SENDING
        ):
            continue
        sent = {event.url for event in writes}
        if any(event.url in sent for later in range(step + 1, len(case.steps)) for event in _writes(case, later)):
            continue
        old = {message.text for message in before.messages}
        said = " / ".join([each.text for each in after.messages if each.error and each.text not in old][:3])
        turned_down = next((described(each, case.scene.url) for each in writes if 400 <= each.status < 500), "")
        has_stayed = _address(before) == _address(after) or any(page_pattern(url) == _address(after) for url in sent)
        is_answered = said or turned_down or any(each.resource == "document" for each in writes)
        if has_stayed and is_answered and _asks_password(before) and _asks_password(after):
            why = said or turned_down or "its form came back"
            advice = "Check the user's name and password, and that the user exists."
            return Finding(
                Category.VALIDATION, f"The log-in was refused: {why}", step, why, advice, bool(said or turned_down)
            )
        if has_stayed and said:
            advice = "Correct the test's data, unless the application is wrong to refuse it."
            return Finding(Category.VALIDATION, f"The form was refused: {said}", step, said, advice, certain=False)
    return None
