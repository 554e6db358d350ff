"""The test is not on the page that it thinks: a challenge, an error page, a sign-in form."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from pacts.diagnosis.case import Case, Finding, address
from pacts.domain.plan import Verb
from pacts.domain.problem import Category

# An article may use these words too, so they count only on a page with little else.
SHORT_PAGE_WORDS = 60
_CHALLENGE = re.compile(
    r"(verify|prove|confirm|check)\w* (that )?you('re| are) (a |not a )?(human|person|robot|real)|not a robot|are you (a )?(human|robot|person)"
    r"|checking (your|the) (browser|connection)|unusual (traffic|activity)|press (and|&) hold|security (check|challenge)|captcha|automated (access|traffic|requests)",
    re.I,
)
_NOT_FOUND = re.compile(
    r"^(error )?404\b|(page|route) (was )?(not found|does(n't| not) exist|could(n't| not) be found)|^not found$|can('t|not) find (that|this|the) page|no such page",
    re.I,
)
_BROKEN = re.compile(r"internal server error|service unavailable|bad gateway|^(error )?50\d\b", re.I)
_SIGN_IN_FIRST = re.compile(
    r"(sign|log) ?in (again|first|to (continue|view|see|access))|session (has )?(expired|ended|timed out)|(must|need to|please) (be )?(sign|log)|signed out",
    re.I,
)
_REFUSED = re.compile(r"((error )?4\d\d\W*)?(forbidden|access denied|unauthori[sz]ed|too many requests)\W*", re.I)
_OTHER_FORM = re.compile(r"\b(create|register|sign ?up|join|(change|choose|new|reset|set)( \w+){0,2} password)\b", re.I)
_SIGN_IN = re.compile(r"(please )?(sign|log) ?in", re.I)
_ABOUT_LOGIN = re.compile(r"\b(password|user ?name|sign ?in|log ?in|sign up|register|remember me|forgot)", re.I)


def wrong_page(case: Case) -> Finding | None:
    """A check that has held on the page makes it the test's own, unless it is a challenge or no page at all."""
    finding, step = unexpected_page(case), case.arrival.step if case.arrival else -1
    is_excusable = finding and finding.category not in (Category.BOT_CHALLENGE, Category.UNREACHABLE)
    return None if is_excusable and step >= 0 and case.checked_since(step) else finding


def unexpected_page(case: Case) -> Finding | None:
    scene, arrival = case.scene, case.arrival
    step, page = arrival.step if arrival else -1, address(scene.url, scene.url)
    is_short, banner = scene.words <= SHORT_PAGE_WORDS, (scene.heading, scene.title)
    if _is_challenge(case):
        summary = f'{urlsplit(scene.url).netloc} asks for proof of a person: "{scene.heading or scene.title}".'
        return Finding(
            Category.BOT_CHALLENGE,
            summary,
            step,
            urlsplit(scene.url).netloc,
            "Let the test machine past the bot protection, or test an environment without it.",
        )
    if scene.url.startswith("chrome-error:") and not scene.status >= 400:
        lost = next(
            (
                event
                for event in reversed(case.events)
                if event.kind == "request_failed" and event.resource == "document"
            ),
            None,
        )
        summary = f"{lost.url} gave no answer ({lost.text})." if lost else "The browser could not load the page."
        return Finding(
            Category.UNREACHABLE,
            summary,
            lost.step if lost else step,
            urlsplit(lost.url).netloc if lost else "",
            "Check that the application is up, and its address.",
        )
    request = f"{arrival.method} {address(arrival.url, arrival.url)}" if arrival else page
    if scene.status >= 500 or (is_short and any(map(_BROKEN.search, banner))):
        said = f"answered {scene.status}" if scene.status >= 500 else f'says "{scene.heading or scene.title}"'
        return Finding(
            Category.SERVER_ERROR, f"{request} {said}.", step, request, "Look for this request in the server's log."
        )
    if scene.status in (404, 410) or (is_short and any(map(_NOT_FOUND.search, banner))):
        said = f"answered {scene.status}" if scene.status >= 400 else f'says "{scene.heading or scene.title}"'
        return Finding(
            Category.NOT_FOUND, f"{request} {said}.", step, request, "Check the link or address that led there."
        )
    return _sign_in_wall(case, step, page) or _refusal(case, step, request)


def _refusal(case: Case, step: int, request: str) -> Finding | None:
    scene = case.scene
    if scene.status < 400 and scene.words <= SHORT_PAGE_WORDS and _REFUSED.fullmatch(scene.heading):
        advice = "Check what this user may see, and look in the server's log."
        return Finding(Category.REQUEST_FAILED, f'The page says "{scene.heading}".', step, scene.heading, advice)
    if scene.status < 400 or _is_form_sent_back(case):
        return None
    if scene.status == 429:
        advice = "Raise the rate limit for the tests, or run fewer at a time."
        return Finding(Category.REQUEST_FAILED, f"{request} answered 429: too many requests.", step, "429", advice)
    advice = "Look for this request in the server's log. If the test expects the refusal, check for its words."
    return Finding(Category.REQUEST_FAILED, f"{request} answered {scene.status}.", step, request, advice)


def _is_form_sent_back(case: Case) -> bool:
    """The form again, with what is wrong in it, is the application at work whatever its status."""
    scene, arrival = case.scene, case.arrival
    has_complaint = scene.invalid_fields or scene.asks_password or any(message.error for message in scene.messages)
    is_about_input = scene.status == 422 or (scene.status in (400, 401, 409) and has_complaint)
    return bool(arrival and arrival.method != "GET" and is_about_input)


def _is_challenge(case: Case) -> bool:
    scene = case.scene
    is_refused = scene.status in (403, 429, 503)
    if scene.words > SHORT_PAGE_WORDS:
        return is_refused and (scene.has_captcha or bool(_CHALLENGE.search(f"{scene.title} {scene.heading}")))
    return bool(_CHALLENGE.search(f"{scene.title} {scene.text}".replace("’", "'"))) or (
        scene.has_captcha and is_refused
    )


def _sign_in_wall(case: Case, step: int, page: str) -> Finding | None:
    scene = case.scene
    if scene.was_replaced:  # the page drew the form in place of its contents
        step = max(step, case.last_acting)
    was_sent = any(
        300 <= event.status < 400 and event.step == step and event.resource == "document" for event in case.events
    )
    visited = [event.url for event in case.events if event.kind == "navigation" and event.step == step]
    was_moved = len(visited) > (step < 0) and bool(re.search(r"log-?in|sign-?in|auth|sso", scene.url, re.I))
    is_sign_in = scene.asks_password or (
        scene.words <= SHORT_PAGE_WORDS and _SIGN_IN.match(scene.heading or scene.title)
    )
    was_logged_in = any(each.action.verb in (Verb.SAVED_LOGIN, Verb.KEEP_LOGIN) for each in case.steps)
    is_headed_so = _SIGN_IN.match(scene.heading or scene.title)
    is_sign_in = is_sign_in and (is_headed_so or not _OTHER_FORM.search(scene.heading))
    # A link, or a restored login, led to the form with no redirect.
    is_in_its_place = is_headed_so and (was_logged_in or (step >= 0 and case.steps[step].action.verb is Verb.CLICK))
    is_wall = is_sign_in and (was_sent or was_moved or _SIGN_IN_FIRST.search(scene.text) or is_in_its_place)
    tried = any(
        each.action.verb is Verb.LOG_IN or "password" in each.text.lower() for each in case.steps[max(step - 2, 0) : -1]
    )
    since = (
        each for each in case.steps[max(step, 0) : -1] if each.action.verb not in (Verb.SAVED_LOGIN, Verb.KEEP_LOGIN)
    )
    asked_for_it = any(re.search(r"(sign|log) ?(in|out|off)", each.text, re.I) for each in since)
    if (scene.status not in (401, 403) and not is_wall) or (
        is_wall and (tried or asked_for_it or _ABOUT_LOGIN.search(case.steps[-1].text))
    ):
        return None
    if not is_wall and _is_form_sent_back(case):
        return None
    if was_logged_in and (is_wall or scene.status == 401):
        advice = "Check how long a session lasts, and whether another test logs out: tag that one @alone."
        return Finding(
            Category.LOGIN_REQUIRED, f"The saved login has ended: {page} asks for a login.", step, "saved login", advice
        )
    summary = (
        f"The application asks for a login at {page}."
        if is_wall
        else f"{page} answered {scene.status}: this user may not see it."
    )
    return Finding(
        Category.LOGIN_REQUIRED,
        summary,
        step,
        page,
        'Log in first: Log in with username "..." and password "${PASSWORD}"',
    )
