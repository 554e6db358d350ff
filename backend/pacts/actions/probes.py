"""Which function looks, once, at whether a check holds."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from pacts.actions import (
    attribute_checks,
    browser_steps,
    change_checks,
    count_checks,
    download_checks,
    each_check,
    element_checks,
    mail,
    message_checks,
    order_checks,
    page_checks,
    presence_checks,
    requests,
    state_checks,
    table_checks,
    weak_evidence,
    wizard_checks,
)
from pacts.actions.check_waiting import Held
from pacts.actions.context import ActionContext
from pacts.actions.lookalikes import lookalike
from pacts.domain.attribute_checks import AttributeIs, ParameterIs, PicturesLoaded
from pacts.domain.browser_steps import ConsoleError, StoredIs
from pacts.domain.checks import (
    Check,
    CountIs,
    Downloaded,
    DownloadHolds,
    DownloadRow,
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
from pacts.domain.mail import MailCame
from pacts.domain.problem import Problem
from pacts.domain.record_checks import Changed, ComesBefore, InOrder, IsSum, OfEach, TableIs
from pacts.domain.requests import FieldIs, RequestsSent, StatusIs

# Each probe takes a check of its own type.
_PROBES: dict[type[Check], Callable[[ActionContext, Any], Awaitable[Held | Problem]]] = {
    TextShown: element_checks.text_shown,
    ElementShown: presence_checks.visible,
    CountIs: count_checks.count_is,
    ValueIs: element_checks.value_is,
    StateIs: state_checks.state_is,
    Selected: state_checks.selected,
    UrlIs: page_checks.url_is,
    TitleIs: page_checks.title_is,
    OnPage: page_checks.on_page,
    MessageShown: message_checks.message_shown,
    Downloaded: download_checks.downloaded,
    DownloadHolds: download_checks.holds_text,
    NewTab: page_checks.new_tab,
    OfEach: each_check.of_each,
    InOrder: order_checks.in_order,
    ComesBefore: order_checks.comes_before,
    Changed: change_checks.changed,
    IsSum: change_checks.is_sum,
    TableIs: table_checks.table_is,
    DownloadRow: table_checks.download_row,
    AttributeIs: attribute_checks.attribute_is,
    PicturesLoaded: attribute_checks.pictures_loaded,
    ParameterIs: attribute_checks.parameter_is,
    StoredIs: browser_steps.stored_is,
    ConsoleError: browser_steps.console_error,
    StatusIs: requests.status_is,
    FieldIs: requests.field_is,
    RequestsSent: requests.requests_sent,
    MailCame: mail.mail_came,
}


async def probe(context: ActionContext, check: Check) -> Held | Problem:
    outcome = await _probe(context, check)
    for other in check.alternatives:
        if isinstance(outcome, Problem):
            again = await _probe(trial := replace(context, action=other), other)
            context.unproved = trial.unproved
            outcome = (
                replace(outcome, summary=f"{outcome.summary} {again.summary}") if isinstance(again, Problem) else again
            )
    return outcome


async def _probe(context: ActionContext, check: Check) -> Held | Problem:
    context.notes.saw = context.unproved = ""
    if check.page:
        there = await page_checks.on_page(
            replace(context, action=check.page), check.page, is_in_passing=not check.is_absence
        )
        if isinstance(there, Problem):
            return there
    outcome = await wizard_checks.on_step(context, check) or await _PROBES[type(check)](context, check)
    if isinstance(check, TextShown) and not isinstance(outcome, Problem):
        doubt = await weak_evidence.only_left_over(context, check)
        outcome = doubt or await weak_evidence.only_mentioned(context, check) or outcome
    if not isinstance(outcome, Problem):
        context.unproved = context.unproved or weak_evidence.doubt(context, check) or await lookalike(context, check)
        outcome = await weak_evidence.only_a_hint(context, check) or outcome
    if check.presumes and not any(re.search(check.presumes, step, re.I) for step in context.notes.said):
        context.unproved = (
            f"The check is about the page after a {check.presumes.partition('|')[0]} step, and the test has none."
        )
    return outcome
