"""The earliest fault that the failure follows from: a request, a script error, a refused form. Noise is passed over."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pacts.diagnosis.case import Case, Finding, address, described
from pacts.domain.plan import Verb
from pacts.domain.problem import Category
from pacts.domain.timeline import Event, is_beacon, site_of

# What a fault can leave behind. Two equal buttons, or a field that cuts its text, are never a server's doing.
_MAY_FOLLOW = (
    Category.MISSING,
    Category.HIDDEN,
    Category.DISABLED,
    Category.COVERED,
    Category.OUT_OF_RANGE,
    Category.OPTION_MISSING,
    Category.ASSERTION,
    Category.INPUT_REJECTED,
)
_COMPLAINT = re.compile(
    r"error|invalid|required|must|already|incorrect|wrong|too (short|long|many|few)|at least|not (valid|allowed|match)|please (enter|choose|select|fill)|cannot|can't",
    re.I,
)
_REFUSALS = (400, 409, 412, 413, 415, 422)


def earliest_fault(case: Case) -> Finding | None:
    if case.problem.category not in _MAY_FOLLOW or (
        case.problem.category is Category.INPUT_REJECTED and case.problem.untouched
    ):
        return None
    for event in suspects(case):
        if event.kind == "page_error":
            return Finding(
                Category.SCRIPT_ERROR,
                f"The page's script threw: {event.text}",
                event.step,
                event.text,
                "Look for this error in the browser's console.",
                event.step >= 0 or case.scene.blank,
            )
        if event.status not in _REFUSALS and not (
            event.status in (401, 403) and case.scene.asks_password and _complaint(case)
        ):
            return _failed_request(case, event)
        said = _complaint(case) or described(event, case.scene.url)
        return _refused_form(said, event.step)
    return _refused_form(said, case.last_acting) if (said := _complaint(case)) else None


def _failed_request(case: Case, event: Event) -> Finding:
    request, summary = (
        f"{event.method} {address(event.url, case.scene.url)}",
        described(event, case.scene.url).rstrip(".") + ".",
    )
    if event.status == 401:
        return Finding(
            Category.LOGIN_REQUIRED,
            summary,
            event.step,
            request,
            "Log in first, or check that the login has not expired.",
        )
    category = Category.SERVER_ERROR if event.status >= 500 else Category.REQUEST_FAILED
    return Finding(
        category,
        summary,
        event.step,
        request,
        "Look for this request in the server's log.",
        not _came_with_page(case, event),
    )


def _refused_form(said: str, step: int) -> Finding:
    return Finding(
        Category.VALIDATION,
        f"The form was refused: {said}",
        step,
        said,
        "Correct the test's data, unless the application is wrong to refuse it.",
    )


def suspects(case: Case) -> Iterator[Event]:
    for at, event in enumerate(case.events):
        if not (
            event.kind == "page_error"
            or (event.is_failure and event.resource in ("fetch", "xhr", "script", "document"))
        ):
            continue
        if not _is_noise(case, at) and (
            _broke_the_page(case, at) if _came_with_page(case, event) else _still_matters(case, event)
        ):
            yield event


def _path(url: str) -> str:
    return url.partition("?")[0]


def _is_noise(case: Case, at: int) -> bool:
    event, events = case.events[at], case.events
    subject = event.text if event.kind == "page_error" else _path(event.url)
    if any(other.kind == "background" and other.text == subject for other in events) and not case.scene.blank:
        return True
    if event.kind == "page_error":
        return event.step >= 0 and any(
            other.kind == "page_error" and other.text == subject and other.step < 0 for other in events
        )
    if is_beacon(event.url) or (site_of(event.url) != site_of(case.scene.url) and not case.scene.blank):
        return True
    return any(
        later.kind == "response" and later.status < 400 and (later.method, _path(later.url)) == (event.method, subject)
        for later in events[at + 1 :]
    )


def _came_with_page(case: Case, event: Event) -> bool:
    """Whether it happened as a page loaded, and not because of what a step did there."""
    loads = (
        other
        for other in case.events
        if other.kind == "response" and other.resource == "document" and other.status < 300
    )
    return event.step < 0 or (
        event.resource != "document" and any(load.step == event.step and load.at_ms <= event.at_ms for load in loads)
    )


def _broke_the_page(case: Case, at: int) -> bool:
    """A fault on load counts only where the page shows the damage."""
    event, scene, arrival = case.events[at], case.scene, case.arrival
    if (arrival and event.at_ms < arrival.at_ms) or event.resource == "document":
        return False
    if scene.blank:
        return True
    if event.resource == "script":
        return (
            scene.has_holes
            or not scene.had_effect
            or any(later.kind == "page_error" and later.step > event.step for later in case.events[at:])
        )
    is_empty = case.problem.counted == 0 or case.problem.category in (
        Category.OPTION_MISSING,
        Category.MISSING,
        Category.ASSERTION,
        Category.DISABLED,
    )
    return (
        event.kind != "page_error"
        and is_empty
        and (scene.has_holes or any(message.error for message in scene.messages))
    )


def _still_matters(case: Case, event: Event) -> bool:
    """A lost write can surface pages later. Anything else is behind us once the page has changed or a check has held."""
    if event.method not in ("", "GET") and not 400 <= event.status < 500:
        return True
    arrival = case.arrival
    # A read that failed, where another then answered and the test went on, had a fallback.
    answered = (
        later
        for later in case.events
        if later.step == event.step and later.at_ms > event.at_ms and 0 < later.status < 300
    )
    if event.method == "GET" and event.step < case.last_acting and any(answered):
        return False
    return (
        not case.checked_since(event.step)
        and not (arrival and arrival.at_ms > event.at_ms)
        and event.resource != "document"
    )


def _is_of_the_new_page(case: Case, message: Event) -> bool:
    """A status in red on the page that a link led to is no answer to a form."""
    of_its_step = [each for each in case.events if each.step == message.step]
    has_moved = any(each.kind == "navigation" for each in of_its_step)
    was_sent = any(each.is_write and each.resource == "document" for each in of_its_step)
    was_filled = message.step > 0 and case.steps[message.step - 1].action.verb in (Verb.FILL, Verb.LOG_IN)
    was_filled = was_filled or case.steps[message.step].action.verb in (Verb.SUBMIT, Verb.LOG_IN)
    return message.kind == "message" and has_moved and not (was_sent or was_filled or _COMPLAINT.search(message.text))


def _complaint(case: Case) -> str:
    """What the page said against the test's input, and no check asked for."""
    if case.last_acting < 0 or case.action.negated:
        return ""
    present = {message.text for message in case.scene.messages}
    said = [
        event.text
        for event in case.events
        if event.step >= 0
        and (
            event.kind == "invalid"
            or (
                event.kind in ("message", "dialog")
                and (event.resource == "error" or (event.resource == "alert" and _COMPLAINT.search(event.text)))
            )
        )
        and (event.step >= case.last_acting or event.text in present)
        and not _is_of_the_new_page(case, event)
    ]
    arrival = case.arrival
    if arrival and arrival.step >= 0 and (arrival.method == "POST" or case.scene.invalid_fields):
        said += [message.text for message in case.scene.messages if message.error]
    said += case.scene.invalid_fields if not said and any(step.action.values for step in case.steps[:-1]) else ()
    expected = [
        step.action.value.lower() for step in case.steps[:-1] if step.action.verb.is_check and step.action.values
    ]
    unasked = [text for text in dict.fromkeys(said) if not any(value in text.lower() for value in expected)]
    return " / ".join([text for text in unasked if not any(text != other and text in other for other in unasked)][:3])
