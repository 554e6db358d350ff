"""Which function carries out which verb."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from pacts.actions import dialogs, download_checks, element_checks, fields, navigation, page_checks, pointer
from pacts.actions.check_waiting import Probe, wait_until_true
from pacts.actions.context import ActionContext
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
_CHECKS: dict[Verb, Probe] = {
    Verb.CHECK_TEXT: element_checks.text_shown,
    Verb.CHECK_VISIBLE: element_checks.visible,
    Verb.CHECK_VALUE: element_checks.value_is,
    Verb.CHECK_STATE: element_checks.state_is,
    Verb.CHECK_SELECTED: element_checks.selected,
    Verb.CHECK_COUNT: element_checks.count_is,
    Verb.CHECK_URL: page_checks.url_is,
    Verb.CHECK_TITLE: page_checks.title_is,
    Verb.CHECK_PAGE: page_checks.on_page,
    Verb.CHECK_MESSAGE: page_checks.message_shown,
    Verb.CHECK_DOWNLOAD: download_checks.downloaded,
    Verb.CHECK_TABS: page_checks.new_tab,
}


async def perform(context: ActionContext) -> None:
    """Returns when the step is done. Raises `Stopped` where it cannot be."""
    if dialogs.answers_native(context.action, context.page.window):
        await dialogs.answer_native(context)
    elif context.action.verb.is_check:
        await wait_until_true(context, _CHECKS[context.action.verb])
    else:
        await _ACTIONS[context.action.verb](context)
