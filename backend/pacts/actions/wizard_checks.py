"""Checks that a step of a form has been reached. Its label in the trail is there whichever has."""

from __future__ import annotations

import re

from pacts.actions.check_waiting import Held
from pacts.actions.context import ActionContext
from pacts.actions.page_checks import verdict
from pacts.domain.checks import Check, ElementShown, OnPage, State, StateIs
from pacts.domain.problem import Problem
from pacts.page.wizards import progress_to

_A_STEP = re.compile(r'(?:the )?(?:"?([^"]+)"? step|step "?(\d+|(?<=")[^"]+)"?)', re.I)


def _step_in(check: Check) -> str:
    """To be absent, a step must be out of the trail too, so that check is an ordinary one."""
    is_current = isinstance(check, StateIs) and check.state is State.CHECKED and not check.negated
    is_shown = isinstance(check, ElementShown) and not (check.negated or check.is_listed)
    if isinstance(check, OnPage):
        words = check.value
    else:
        words = check.target.text if check.target and (is_current or is_shown) else ""
    found = _A_STEP.fullmatch(words)
    return found[1] or found[2] if found else ""


async def on_step(context: ActionContext, check: Check) -> Held | Problem | None:
    """None where the check is about no step, or the page has no such thing."""
    if not (name := _step_in(check)):
        return None
    await context.page.reader.text()
    page = context.page.reader.last_page()
    if not page or not (progress := progress_to(page.root, name)):
        return None
    if progress.is_there is None:
        context.unproved = f"The page lists {name} among its steps, and nothing says which of them has been reached."
        return Held.NOW
    return verdict(context, progress.is_there, "the current step", f'be "{name}"', progress.evidence)
