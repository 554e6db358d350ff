"""Which function carries out which verb."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from pacts.actions import (
    browser_steps,
    dialogs,
    element_checks,
    expanding,
    fields,
    mail,
    navigation,
    pointer,
    requests,
)
from pacts.actions.check_waiting import wait_until_true
from pacts.actions.context import ActionContext
from pacts.actions.probes import probe
from pacts.domain.browser_steps import RememberStored
from pacts.domain.checks import (
    Check,
)
from pacts.domain.mail import RememberCode
from pacts.domain.plan import Verb
from pacts.domain.requests import RememberField


async def _remember(context: ActionContext) -> None:
    match action := context.action:
        case RememberStored():
            await browser_steps.remember(context, action)
        case RememberField():
            await requests.remember(context, action)
        case RememberCode():
            await mail.remember_code(context)
        case _:
            await element_checks.remember(context)


_ACTIONS: dict[Verb, Callable[[ActionContext], Awaitable[None]]] = {
    Verb.GO_TO: navigation.go_to,
    Verb.BACK: navigation.history,
    Verb.FORWARD: navigation.history,
    Verb.RELOAD: navigation.history,
    Verb.SWITCH_TAB: navigation.switch_tab,
    Verb.CLOSE_TAB: navigation.close_tab,
    Verb.WAIT: navigation.wait,
    Verb.CLICK: pointer.click,
    Verb.DOUBLE_CLICK: pointer.click,
    Verb.RIGHT_CLICK: pointer.click,
    Verb.SUBMIT: pointer.click,
    Verb.HOVER: pointer.hover,
    Verb.DRAG: pointer.drag,
    Verb.EXPAND: expanding.expand,
    Verb.COLLAPSE: expanding.expand,
    Verb.CLOSE: pointer.close,
    Verb.DOWNLOAD: pointer.download,
    Verb.SCROLL: pointer.scroll,
    Verb.FILL: fields.put,
    Verb.SELECT: fields.put,
    Verb.CLEAR: fields.clear,
    Verb.CHECK: fields.tick,
    Verb.UNCHECK: fields.tick,
    Verb.TOGGLE: fields.tick,
    Verb.PRESS: fields.press,
    Verb.FOCUS: fields.focus,
    Verb.UPLOAD: fields.upload,
    Verb.SEARCH: fields.search,
    Verb.LOG_IN: fields.log_in,
    Verb.ANSWER: dialogs.answer,
    Verb.REMEMBER: _remember,
    Verb.RESIZE: browser_steps.resize,
    Verb.SCREENSHOT: browser_steps.screenshot,
    Verb.STORE: browser_steps.store,
    Verb.CLEAR_STORED: browser_steps.store,
    Verb.GO_OFFLINE: browser_steps.set_connection,
    Verb.GO_ONLINE: browser_steps.set_connection,
    Verb.SET_CLOCK: browser_steps.set_clock,
    Verb.SEND: requests.send,
    Verb.STUB: requests.stub,
    Verb.OPEN_MAIL: mail.open_mail,
}
_SETTING = (Verb.FILL, Verb.SELECT, Verb.CHECK, Verb.UNCHECK, Verb.TOGGLE)
# After these, the fields may rightly hold something else than what the steps set.
_RESETTING = (
    Verb.GO_TO,
    Verb.BACK,
    Verb.FORWARD,
    Verb.RELOAD,
    Verb.SWITCH_TAB,
    Verb.CLOSE_TAB,
    Verb.DRAG,
    Verb.CLOSE,
    Verb.OPEN_MAIL,
    Verb.RESIZE,
)


async def perform(context: ActionContext) -> None:
    """Returns when the step is done. Raises `Stopped` where it cannot be."""
    if dialogs.answers_native(context.action, context.page.window):
        await dialogs.answer_native(context)
    elif isinstance(check := context.action, Check):
        await wait_until_true(context, lambda: probe(context, check))
        if context.found:  # the test has now said what it expects of that field
            context.entries.forget(context.found.element)
    else:
        await _ACTIONS[context.action.verb](context)
        if context.action.verb in _RESETTING:
            context.entries.forget()


async def see_kept(context: ActionContext) -> None:
    """Where the last action of a test has set a field, no button will come to notice that the page takes it back."""
    last, acts = context.entries.last, context.notes.acts
    if not context.action.only_reads:
        if last and context.action.verb in _SETTING and last.target is context.action.target:
            await context.entries.confirm_last(context)
    elif last and acts and acts[-1].verb in _SETTING and acts[-1].name == last.field.label:
        await context.entries.confirm_unless_used(context)
