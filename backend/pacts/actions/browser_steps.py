"""Steps and checks on the browser itself: its size, connection and clock, what it stores, and its console."""

from __future__ import annotations

from datetime import datetime, time
from urllib.parse import unquote

from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.navigation import resolve
from pacts.actions.page_checks import claim_of, text_fits, verdict
from pacts.domain.addresses import origin_of
from pacts.domain.browser_steps import ConsoleError, OnStorage, RememberStored, Storage, StoredIs, keeps_a_login
from pacts.domain.dates import day_and_time, one_date
from pacts.domain.matching import contains
from pacts.domain.plan import Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.secrets import SECRETS
from pacts.domain.timeline import Event


async def resize(context: ActionContext) -> None:
    await context.page.controls.resize(*map(int, context.action.values))


async def set_connection(context: ActionContext) -> None:
    await context.page.controls.set_offline(context.action.verb is Verb.GO_OFFLINE)


async def set_clock(context: ActionContext) -> None:
    day, clock = day_and_time(context.action.value)
    try:
        moment = datetime.combine(one_date(day), clock or time(12))
    except ValueError as error:
        raise Stopped(
            Problem(Category.SPEC, f"The clock cannot be set: {error}.", suggestion="write it as 2031-04-03 09:30")
        ) from None
    await context.page.controls.set_clock(moment.isoformat())


async def screenshot(context: ActionContext) -> None:
    await context.page.reader.settle("deep", context.deadline.patience)
    picture = await context.page.screenshots.screenshot(())
    if not picture:
        raise Stopped(Problem(Category.UNRESPONSIVE, "The page could not be read, so no screenshot was taken."))
    context.notes.picture = picture


def _guard(name: str, value: str) -> None:
    if keeps_a_login(name, value):
        SECRETS.add(value)


async def store(context: ActionContext) -> None:
    action, url = context.action, context.page.window.url
    assert isinstance(action, OnStorage)
    if action.verb is Verb.CLEAR_STORED:
        if action.values and action.value not in (there := await context.page.controls.stored(action.storage)):
            raise Stopped(
                Problem(Category.MISSING, f"{_lack(action.storage, action.value, there)} So there is none to clear.")
            )
        return await context.page.controls.clear_stored(action.storage, action.value or None)
    _guard(*action.values)
    site = url if origin_of(url) else resolve(context.notes.start_url or "/", context.notes)
    await context.page.controls.store(action.storage, action.values[0], action.values[1], site)


def _lack(storage: Storage, name: str, there: dict[str, str]) -> str:
    return f'There is no "{name}" in the site\'s {_called(storage)}, which has {", ".join(sorted(there)[:20]) or "nothing"}.'


def _called(storage: Storage) -> str:
    return "cookies" if storage is Storage.COOKIE else storage


async def stored_is(context: ActionContext, check: StoredIs) -> Held | Problem:
    there = await context.page.controls.stored(check.storage)
    names = ", ".join(sorted(there)[:20])
    if len(check.values) < 2:
        claim = f'have "{check.value}"' if check.values else "hold anything"
        return verdict(
            context,
            check.value in there if check.values else bool(there),
            f"the site's {_called(check.storage)}",
            claim,
            names,
        )
    name, wanted = check.values
    if name not in there:
        return failed(_lack(check.storage, name, there), wanted)
    _guard(name, there[name])
    forms = (there[name], unquote(there[name]), there[name].removeprefix('"').removesuffix('"'))
    holds = any(text_fits(form, wanted, check.comparison, affirmed=False, match_case=True) for form in forms)
    return verdict(
        context, holds, f'"{name}" in the {_called(check.storage)}', claim_of(check.comparison, wanted), there[name]
    )


async def remember(context: ActionContext, action: RememberStored) -> None:
    await context.page.reader.settle("deep", context.deadline.patience)
    async for _ in context.attempts():
        if action.key in (there := await context.page.controls.stored(action.storage)):
            _guard(action.key, there[action.key])
            return context.notes.remember(action.value, there[action.key])
    raise Stopped(Problem(Category.MISSING, _lack(action.storage, action.key, there)))


def _as_logged(event: Event, is_of_scripts: bool) -> str:
    """As the browser's console shows it. The icon that the browser asks for by itself is no fault of the page."""
    if event.kind in ("console", "page_error"):
        return event.text
    is_logged = event.is_failure and not (is_of_scripts or event.is_staged or event.url.endswith("/favicon.ico"))
    return f"{event.method} {event.url} failed: {event.status or event.text}" if is_logged else ""


async def console_error(context: ActionContext, check: ConsoleError) -> Held | Problem:
    """None means none since the test began. One that is expected must have come of the last action."""
    window = context.page.window
    logged = (_as_logged(event, check.is_of_scripts) for event in (window.events if check.negated else window.recent))
    errors = [each for each in dict.fromkeys(logged) if each and (not check.values or contains(each, check.value))]
    actual = context.notes.saw = "; ".join(errors[:5]) or "no errors in the console"
    if check.negated and errors:
        raise Stopped(
            failed(
                f"The console has {'an error' if len(errors) == 1 else f'{len(errors)} errors'}: {actual}",
                "no errors",
                actual,
            )
        )
    return (
        Held.NOW
        if check.negated or errors
        else failed("The last action brought no such error to the console.", "an error")
    )
