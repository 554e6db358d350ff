"""Requests that a step sends, what they answer, and those that the page makes."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from pacts.actions import events
from pacts.actions.amounts import amount_in
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.download_checks import last_file
from pacts.actions.navigation import resolve, with_scheme
from pacts.actions.page_checks import claim_of, text_fits, verdict
from pacts.domain.checks import Bound
from pacts.domain.json_text import NoSuchFieldError, as_text, field_of, secrets_in
from pacts.domain.matching import COMPARISONS
from pacts.domain.plan import Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.requests import FieldIs, RememberField, RequestsSent, Response, Send, StatusIs, Stub, is_addressed_to
from pacts.domain.secrets import SECRETS
from pacts.domain.timeline import is_aside
from pacts.page.words import one_line

_SEND_FIRST = 'begin with a step such as: Send a GET request to "api/..."'


def _parsed(text: str, name: str, category: Category) -> object:
    """Its tokens are secrets from now on."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Stopped(
            Problem(category, f'{name} is not JSON: {error}. It begins "{one_line(SECRETS.scrub(text), 80)}".')
        ) from None
    SECRETS.add(*secrets_in(data))
    return data


async def send(context: ActionContext) -> None:
    action = context.action
    assert isinstance(action, Send)
    data = _parsed(action.body, "The request's body", Category.SPEC) if action.body else None
    if action.is_form and not isinstance(data, dict):
        raise Stopped(Problem(Category.SPEC, 'A form is written as its fields: {"name": "value"}.'))
    # The cookies that it is to share are those of the test's own site.
    own_site = replace(context.notes, base_url=None) if with_scheme(context.notes.start_url or "") else context.notes
    response = await context.page.requests.send(action, resolve(action.value, own_site), context.deadline.remaining)
    context.notes.response = response = replace(
        response, step=len(context.notes.acts), is_expected=action.may_be_refused
    )
    with suppress(ValueError, RecursionError):  # only a step that needs its fields minds that it is not JSON
        SECRETS.add(*secrets_in(json.loads(response.text)))
    if response.status >= 400 and not action.may_be_refused:
        category = Category.SERVER_ERROR if response.status >= 500 else Category.REQUEST_FAILED
        advice = f"if that is expected, add: Verify the response status is {response.status}"
        raise Stopped(Problem(category, _answered(response), suggestion=advice))


def _answered(response: Response) -> str:
    said = "" if "<" in response.text[:20] else one_line(SECRETS.scrub(response.text[:2000]), 200)
    return f"{response.request} answered {response.status}" + (f": {said}" if said else ".")


async def stub(context: ActionContext) -> None:
    assert isinstance(context.action, Stub)
    await context.page.requests.stub(context.action)


def _of_the_page(context: ActionContext) -> Response | Problem:
    """What the last action asked the server for, where that is plain."""
    window = context.page.window
    asked = [
        each for each in window.recent if each.kind == "response" and each.resource in ("document", "fetch", "xhr")
    ]
    asked = [each for each in asked if not is_aside(each.url, window.url) and not 300 <= each.status < 400]
    meant = [each for each in asked if each.is_write] or [each for each in asked if each.is_arrival] or asked
    if len({each.status for each in meant}) == 1:
        return Response(f"{meant[-1].method} {meant[-1].url}", meant[-1].status, "")
    several = "; ".join(f"{each.method} {each.url} answered {each.status}" for each in meant[:5])
    return (
        Problem(Category.AMBIGUOUS, f"The last action had several responses: {several}.")
        if meant
        else failed("The last action had no response.")
    )


async def status_is(context: ActionContext, check: StatusIs) -> Held | Problem:
    own, notes = context.notes.response, context.notes
    is_own = own is not None and not events.acts_after(context, notes.acts[own.step].step)
    response = own if own and is_own else _of_the_page(context)
    if isinstance(response, Problem):
        return response
    holds = all(
        wanted in (digit, "x") for wanted, digit in zip(check.value.lower(), str(response.status), strict=False)
    )
    notes.saw = f"{response.request} answered {response.status}"
    if (holds and len(check.value) == 3) != check.negated:
        return Held.NOW
    expected = f"{'not ' * check.negated}{check.value}"
    problem = failed(f"Expected the status {expected}, but {_answered(response)}", expected, str(response.status))
    raise Stopped(replace(problem, category=Category.SERVER_ERROR) if response.status >= 500 else problem)


def _response(context: ActionContext) -> Response:
    if not context.notes.response:
        raise Stopped(
            Problem(
                Category.SPEC, "No step has sent a request, so there is no response to read.", suggestion=_SEND_FIRST
            )
        )
    return context.notes.response


def _field(text: str, name: str, path: str) -> object:
    try:
        return field_of(_parsed(text, name, Category.ASSERTION), path)
    except NoSuchFieldError as error:
        return failed(f'{name} has no field "{path}". {error}', path)


async def field_is(context: ActionContext, check: FieldIs) -> Held | Problem:
    if check.verb is Verb.CHECK_DOWNLOAD:
        file = last_file(context)
        return (
            file
            if isinstance(file, Problem)
            else _judged(context, check, context.notes.downloads.text_of(file), file.name)
        )
    response = _response(context)
    outcome = _judged(context, check, response.text, f"The answer to {response.request}")
    if check.negated and response.status >= 300 and not response.is_expected:
        outcome = failed(f"{_answered(response)} So an absence there proves nothing.")
    if isinstance(outcome, Problem):  # it will not change
        raise Stopped(outcome)
    return outcome


def _judged(context: ActionContext, check: FieldIs, text: str, name: str) -> Held | Problem:
    value = _field(text, name, check.path) if check.path or check.counts else text
    if not check.values:
        context.notes.saw = value.summary if isinstance(value, Problem) else as_text(value)
        if isinstance(value, Problem):
            return Held.NOW if check.negated else value
        return failed(f'{name} has the field "{check.path}", and should not.') if check.negated else Held.NOW
    if isinstance(value, Problem):
        return value
    subject = f'the field "{check.path}"' if check.path else name[0].lower() + name[1:]
    if check.counts and not isinstance(value, list):
        return failed(f"{subject.capitalize()} is no list: it is {one_line(SECRETS.scrub(as_text(value)), 80)}.")
    actual = str(len(value)) if check.counts and isinstance(value, list) else as_text(value)
    if isinstance(check.comparison, Bound):
        amount, wanted = amount_in(actual), amount_in(check.value)
        if amount is None or wanted is None:
            return failed(
                f'{subject.capitalize()} is "{one_line(SECRETS.scrub(actual), 80)}", which cannot be compared with {check.value}.'
            )
        holds = COMPARISONS[check.comparison](amount, wanted)
    else:
        readable = actual if check.path else _unescaped(actual)
        holds = text_fits(readable, check.value, check.comparison, affirmed=False, match_case=True)
    return verdict(
        context,
        holds,
        "the length of " * check.counts + subject,
        claim_of(check.comparison, check.value),
        SECRETS.scrub(actual),
    )


def _unescaped(text: str) -> str:
    """JSON may spell any letter as an escape."""
    try:
        return as_text(json.loads(text))
    except (ValueError, RecursionError):
        return text


async def remember(context: ActionContext, action: RememberField) -> None:
    response = _response(context)
    if isinstance(value := _field(response.text, f"The answer to {response.request}", action.path), Problem):
        raise Stopped(value)
    if value is None or value == "":
        raise Stopped(failed(f'The field "{action.path}" is empty, so there is nothing to remember.'))
    context.notes.remember(action.value, as_text(value))


async def requests_sent(context: ActionContext, check: RequestsSent) -> Held | Problem:
    """By the last action, with those just before it that did the very same: a second click must not hide the first."""
    notes = context.notes
    acts = [act for act in notes.acts if act.verb not in (Verb.STUB, Verb.FOCUS)]
    checked = notes.requests_checked.get(check.value, ())
    repeats = takewhile(lambda act: act.said == acts[-1].said and act.step not in checked, reversed(acts[:-1]))
    since = min((act.step for act in (*acts[-1:], *repeats)), default=-1)
    notes.requests_checked[check.value] = {*checked, *(act.step for act in acts[-1:])}
    made = [each for each in context.page.window.requests if each.step >= since]
    fitting = [each for each in made if check.method in ("", each.method) and is_addressed_to(each.url, check.value)]
    notes.saw = "; ".join(f"{each.method} {each.url}" for each in fitting[:5]) or f"none of {len(made)} requests"
    if COMPARISONS[check.bound](len(fitting), check.number) != check.negated:
        return Held.NOW
    bound = {Bound.EXACTLY: "exactly", Bound.AT_LEAST: "at least", Bound.AT_MOST: "at most"}.get(
        check.bound, check.bound
    )
    expected = f"{'not ' * check.negated}{bound} {check.number}"
    others = "; ".join(f"{each.method} {each.url}" for each in (fitting or made)[:5])
    what = f'{check.method} requests to "{check.value}"'.strip()
    summary = f"Expected {expected} of the {what}, but {len(fitting)} were sent." + (
        f" The page sent: {others}." if others else ""
    )
    return failed(summary, expected, str(len(fitting)))
