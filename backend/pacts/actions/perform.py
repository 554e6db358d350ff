"""Which function carries out which verb."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from pacts.actions import (
    dialogs,
    download_checks,
    element_checks,
    fields,
    message_checks,
    navigation,
    page_checks,
    pointer,
    presence_checks,
)
from pacts.actions.check_waiting import Held, wait_until_true
from pacts.actions.context import ActionContext
from pacts.domain.checks import (
    Check,
    CountIs,
    Downloaded,
    DownloadHolds,
    ElementShown,
    MessageShown,
    NewTab,
    OnPage,
    Selected,
    StateIs,
    TextShown,
    TitleIs,
    UrlIs,
    ValueIs,
)
from pacts.domain.plan import Verb
from pacts.domain.problem import Problem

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
# Each probe takes a check of its own type.
_PROBES: dict[type[Check], Callable[[ActionContext, Any], Awaitable[Held | Problem]]] = {
    TextShown: element_checks.text_shown,
    ElementShown: presence_checks.visible,
    CountIs: presence_checks.count_is,
    ValueIs: element_checks.value_is,
    StateIs: element_checks.state_is,
    Selected: element_checks.selected,
    UrlIs: page_checks.url_is,
    TitleIs: page_checks.title_is,
    OnPage: page_checks.on_page,
    MessageShown: message_checks.message_shown,
    Downloaded: download_checks.downloaded,
    DownloadHolds: download_checks.holds_text,
    NewTab: page_checks.new_tab,
}


async def _probe(context: ActionContext, check: Check) -> Held | Problem:
    if check.page:
        there = await page_checks.on_page(replace(context, action=check.page), check.page)
        if isinstance(there, Problem):
            return there
    outcome = await _PROBES[type(check)](context, check)
    if isinstance(check, TextShown) and not isinstance(outcome, Problem):
        outcome = await message_checks.only_left_over(context, check) or outcome
    if check.presumes and not any(re.search(check.presumes, step, re.I) for step in context.notes.said):
        context.unproved = (
            f"The check is about the page after a {check.presumes.partition('|')[0]} step, and the test has none."
        )
    return outcome


async def perform(context: ActionContext) -> None:
    """Returns when the step is done. Raises `Stopped` where it cannot be."""
    if dialogs.answers_native(context.action, context.page.window):
        await dialogs.answer_native(context)
    elif isinstance(check := context.action, Check):
        await wait_until_true(context, lambda: _probe(context, check))
    else:
        await _ACTIONS[context.action.verb](context)
