"""Steps that are no action on the page: conditions, saved logins, a team's own code, and waiting for a person."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal
from urllib.parse import urlsplit

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.actions.context import ActionContext
from pacts.actions.navigation import resolve
from pacts.actions.perform import perform
from pacts.agents.executor import step_result
from pacts.agents.state import Session, State
from pacts.agents.step_splitting import spliced
from pacts.discovery.finder import Finder
from pacts.domain.deadline import Deadline
from pacts.domain.plan import Action, Step, Verb, flattened
from pacts.domain.problem import Category, Stopped
from pacts.domain.results import Status
from pacts.domain.variables import VARIABLE, substitute

# How long a page that has gone quiet is given to show what a condition, or a restored login, looks for.
CONDITION_SECONDS = 1.0
LOGIN_SECONDS = 2.0
_DOES_NOT_HOLD = (Category.ASSERTION, Category.MISSING, Category.HIDDEN, Category.OUT_OF_RANGE)

Next = Command[Literal["pom_builder", "rca"]]


async def flow(state: State, runtime: Runtime[Session]) -> Command[Literal["pom_builder", "rca"]]:
    session, action, step = runtime.context, state["action"], state["plan"].steps[state["cursor"]]
    try:
        if action.verb is Verb.IF:
            return await _branch(state, session, step)
        session.page.window.acting(state["cursor"])
        session.notes.entries.forget()  # a person or Python may change any field
        if action.verb is Verb.SAVED_LOGIN:
            return await _log_in(state, session, step)
        if action.verb is Verb.KEEP_LOGIN:
            await session.page.reader.settle("deep", session.deadline.patience)
            session.logins.release(action.value, await session.page.window.storage())
            return await _logged_in(state, session, action.values[1], "logged in, and saved the login")
        if action.verb is Verb.WAIT_FOR_PERSON:
            await session.external.person(step.text)
        elif (answer := await session.external.custom(action.value, action.values[1:])) is not None:
            session.notes.remember(action.keeps, answer)
    except Stopped as stop:
        return Command(goto="rca", update={"problem": stop.problem})
    return _done(state, session)


def _done(state: State, session: Session, note: str | None = None, then: Sequence[Step] = ()) -> Next:
    result = replace(step_result(state, session, Status.PASS, None), note=note)
    session.on_step(result)
    update = spliced(state, [state["plan"].steps[state["cursor"]], *then])
    update |= {"results": (*state["results"], result), "cursor": state["cursor"] + 1}
    return Command(goto="rca" if update["cursor"] == len(update["plan"].steps) else "pom_builder", update=update)


async def _branch(state: State, session: Session, step: Step) -> Next:
    action = state["action"]
    checks, is_wanted = action.parts, not action.negated
    # A thing may still be on its way, so "is not shown" waits as long as "is shown" would.
    if len(checks) == 1 and checks[0].negated:
        checks, is_wanted = (replace(checks[0], negated=False),), not is_wanted
    if await _holds(session, checks, CONDITION_SECONDS) is is_wanted:
        return _done(state, session, "it applied", step.then)
    return _done(state, session, "it did not apply, so nothing was done")


async def _holds(session: Session, checks: Sequence[Action], seconds: float) -> bool:
    quiet = await session.page.reader.settle("deep", Deadline(session.timeout).patience)
    for check in (part for each in checks for part in each.parts or [each]):
        deadline = Deadline(min(seconds, session.timeout))
        try:
            await perform(
                ActionContext(check, session.page, Finder(session.page, deadline, session.ocr), deadline, session.notes)
            )
        except Stopped as stop:
            if stop.problem.category not in _DOES_NOT_HOLD:
                raise
            if quiet.request:
                summary = f"{quiet.request} had no answer when the step's time was up, so the condition is undecided."
                raise Stopped(replace(stop.problem, category=Category.REQUEST_FAILED, summary=summary)) from None
            return False
    return True


async def _log_in(state: State, session: Session, step: Step) -> Next:
    window, notes, logins = session.page.window, session.notes, session.logins
    start = notes.start_url or notes.base_url
    address = resolve(start, notes) if start else ""
    key, tried = _key(step, urlsplit(address).netloc, session), None
    is_first = all(
        each.action.verb in (Verb.CUSTOM, Verb.SAVED_LOGIN) or not each.action.needs_a_page
        for each in state["plan"].steps[: state["cursor"]]
    )
    returns_to = address if is_first and notes.start_url else ""
    for is_held in (False, True):
        if is_held:  # another test may have logged in while this one waited
            await logins.hold(key)
        if (stored := logins.stored(key)) not in (None, tried) and await _resumes(session, step, tried := stored):
            logins.release(key)
            return await _logged_in(state, session, returns_to, "used the saved login")
    await window.restore(None)
    if address and step.then[0].action.verb is not Verb.GO_TO:
        await window.go_to(address)
    keep = replace(step, action=Action(Verb.KEEP_LOGIN, values=(key, returns_to)), then=())
    return Command(goto="pom_builder", update=spliced(state, [*step.then, keep]))


def _key(step: Step, host: str, session: Session) -> str:
    """The same steps with the same values, on the same site, are the same login."""
    said = "\n".join(each.text for each in flattened(step.then))
    steady = {
        name: session.values[name]
        for name in VARIABLE.findall(said)
        if not name.startswith("totp:") and name in session.values
    }
    return hashlib.sha256(f"{host}\n{substitute(said, steady)}".encode(errors="replace")).hexdigest()[:32]


async def _resumes(session: Session, step: Step, stored: str | None) -> bool:
    """The checks that end the login say whether it is still good."""
    last = list(takewhile(lambda each: each.action.verb.is_check, reversed(step.then)))
    await session.page.window.restore(stored)
    try:
        return await _holds(session, [substitute(each.action, session.values) for each in last], LOGIN_SECONDS)
    except Stopped:  # logging in afresh will meet the same trouble, at a step that the report can show
        return False


async def _logged_in(state: State, session: Session, returns_to: str, note: str) -> Next:
    if returns_to:
        await session.page.window.go_to(returns_to)
    return _done(state, session, note)
