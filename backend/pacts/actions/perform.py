"""Which function carries out which verb."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from pacts.actions import (
    dialogs,
    element_checks,
    fields,
    navigation,
    pointer,
)
from pacts.actions.check_waiting import wait_until_true
from pacts.actions.context import ActionContext
from pacts.actions.probes import probe
from pacts.domain.checks import (
    Check,
)
from pacts.domain.plan import Verb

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
    Verb.EXPAND: pointer.expand,
    Verb.COLLAPSE: pointer.expand,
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
    Verb.REMEMBER: element_checks.remember,
}


async def perform(context: ActionContext) -> None:
    """Returns when the step is done. Raises `Stopped` where it cannot be."""
    if dialogs.answers_native(context.action, context.page.window):
        await dialogs.answer_native(context)
    elif isinstance(check := context.action, Check):
        await wait_until_true(context, lambda: probe(context, check))
    else:
        await _ACTIONS[context.action.verb](context)
