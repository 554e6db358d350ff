"""Turns the next step into a query for the page as it is by then: element, ordinal, type, hint and scope."""

from __future__ import annotations

import asyncio
import re
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.actions import mail
from pacts.actions.change_checks import is_an_action, note_before
from pacts.actions.context import ActionContext
from pacts.actions.dialogs import answers_native
from pacts.actions.navigation import resolve
from pacts.agents.state import Session, State
from pacts.discovery import recalling
from pacts.discovery.finder import Finder
from pacts.domain.deadline import Deadline
from pacts.domain.element import Found
from pacts.domain.memory import Observation
from pacts.domain.pages import page_pattern, stored_name
from pacts.domain.plan import Action, Manner, Plan, SpecError, Verb, answer_to_dialog
from pacts.domain.problem import Stopped
from pacts.domain.record_checks import Changed
from pacts.domain.secrets import SECRETS
from pacts.domain.target import Scope, Target, Want
from pacts.domain.variables import VARIABLE, substitute

FLOW = (Verb.IF, Verb.SAVED_LOGIN, Verb.KEEP_LOGIN, Verb.CUSTOM, Verb.WAIT_FOR_PERSON)
MOST_STEPS_AHEAD = 200
_POPUP = re.compile(r"(new )?(pop-?up|window|pop-?up window)|new tab", re.I)


async def pom_builder(
    state: State, runtime: Runtime[Session]
) -> Command[Literal["discovery", "rewriter", "flow", "rca"]]:
    session, plan = runtime.context, state["plan"]
    step = session.step = plan.steps[state["cursor"]]
    action = step.action
    if VARIABLE.search(step.text):
        action = substitute(action, session.values)
    session.stopwatch = Deadline(0)
    if session.server_log:
        session.log_marks.setdefault(state["cursor"], session.server_log.mark())
    update: State = {
        "action": action,
        "found": None,
        "problem": None,
        "rounds": step.helped.rounds if step.helped else (),
        "leads": (),
        "exhausted": False,
        "repairing": False,
    }
    try:
        if not session.page.window.tab_count and state["cursor"] == 0:
            await _start(session, plan)
        await _open_start_page(session, action)
        await asyncio.sleep(session.slow_mo)
        await let_settle(session)
        context = ActionContext(
            action, session.page, Finder(session.page, Deadline(0)), Deadline(session.timeout), session.notes
        )
        await mail.turn_to_its_page(context)
        if context.unproved:
            update["unproved"] = (*state["unproved"], SpecError(step.line, context.unproved))
        update["action"] = await _in_popup(session, action)
        if is_an_action(action) and not answers_native(action, session.page.window):
            await note_before(context, _looking_back(state, session))
        is_started = action.verb is not Verb.GO_TO or session.page.window.url != "about:blank"
        if is_started and not session.confirmations.start and session.confirmations.needs_start:
            await session.page.reader.settle("deep", Deadline(session.timeout).patience)
            session.confirmations.start = await session.page.reader.whole_page()
        await session.confirmations.before(step, session.page.reader)
    except Stopped as stop:
        return Command(goto="rca", update=update | {"problem": stop.problem})
    session.deadline = Deadline(action.seconds or session.timeout)
    SECRETS.add_from(session.page.window.url)
    page, name = page_pattern(session.page.window.url), stored_name(step.action)
    memory = session.memories.memory(page, name) if name else None
    if action.verb is Verb.FILL and memory and memory.evidence and memory.evidence.type == "password":
        SECRETS.add(action.value)  # it is one even if the field is not found this time
    return Command(
        goto="rewriter" if step.goal else "flow" if action.verb in FLOW else "discovery",
        update=update | {"page": page, "name": name, "memory": memory},
    )


async def observe(state: State, session: Session, found: Found) -> Observation | None:
    """The evidence for the page object. It is taken before the action, which may remove the element."""
    is_value = found.reading.want is Want.OPTION and state["action"].values
    if not state["name"] or is_value or not recalling.is_worth_remembering(found):
        return None
    before, step = state["memory"], state["plan"].steps[state["cursor"]]
    if found.element.spot and found.recalled and before and before.learned:  # the same pixels: there is nothing new
        return None
    is_routine = before and not state["leads"] and not found.recalled
    memory = await recalling.remember(session.page, found, before.evidence if before and is_routine else None)
    if not memory:
        return None
    known_ways = before.reached_by if before else ()
    new_ways = [lead for lead in state["leads"] if lead not in known_ways]
    memory = replace(memory, learned=bool(found.recalled), reached_by=(*known_ways, *new_ways))
    reasons = [*new_ways, *([found.recalled] if state["repairing"] and found.recalled else [])]
    return Observation(state["page"], state["name"], memory, before, step.line, step.text, "; ".join(reasons))


async def _start(session: Session, plan: Plan) -> None:
    window, first = session.page.window, plan.first_move.action
    window.follows_new_tabs = not any(
        step.action.verb is Verb.SWITCH_TAB and step.action.manner is Manner.NEWEST for step in plan.every_step
    )
    await window.open()
    if any(step.action.reads_mail for step in plan.every_step):
        await session.notes.mailbox.open()
    address = session.notes.start_url or session.notes.base_url
    if address and not (first.verb is Verb.GO_TO and (not plan.spec.url or first.value in ("", address))):
        session.start_page = address


async def _open_start_page(session: Session, action: Action) -> None:
    """Not before the steps that make its data, or set the browser up for it."""
    is_of_the_page = action.verb is Verb.CHECK_RESPONSE and not session.notes.response
    if session.start_page and (action.needs_a_page or is_of_the_page):
        address, session.start_page = session.start_page, ""
        if action.verb is not Verb.SAVED_LOGIN:  # it opens the page, once it has put the cookies in place
            await session.page.window.go_to(resolve(address, session.notes))


def _looking_back(state: State, session: Session) -> list[Changed]:
    """The checks on change that the coming action is the last before. One that answers a dialog may turn out to be none."""
    later = [step.action for step in state["plan"].steps[state["cursor"] + 1 : state["cursor"] + MOST_STEPS_AHEAD]]
    own = takewhile(lambda each: not is_an_action(each) or answer_to_dialog(each) is not None, later)
    return [substitute(each, session.values) for each in own if isinstance(each, Changed) and each.looks_back]


async def let_settle(session: Session) -> None:
    """Wait for what the last step set going."""
    if not (await session.page.reader.settle("light", Deadline(session.timeout).patience)).calm:
        await session.page.reader.stop_waiting()


async def _in_popup(session: Session, action: Action) -> Action:
    """ "In the popup window" and "the Terms tab" may mean another tab where there is one, and else a part of the page."""

    def is_popup(scope: Scope) -> bool:
        return bool(_POPUP.fullmatch(scope.text))

    window, target = session.page.window, action.target
    if not target or window.tab_count == 1:
        return action
    if action.parts and action.parts[0].verb is Verb.SWITCH_TAB:
        return action.parts[0]
    if action.verb is Verb.CLOSE and _POPUP.fullmatch(target.text):
        await window.switch_to(window.tab_count - 1)
        return Action(Verb.CLOSE_TAB)
    if action.verb is Verb.CHECK_TEXT and _POPUP.fullmatch(target.text):
        await window.switch_to(window.tab_count - 1)
        return replace(action, target=None)
    scoped = [reading for reading in target.readings if any(map(is_popup, reading.scopes))]
    if not scoped:
        return action
    await window.switch_to(window.tab_count - 1)
    bare = tuple(
        replace(reading, scopes=tuple(scope for scope in reading.scopes if not is_popup(scope))) for reading in scoped
    )
    return replace(action, target=target.otherwise(Target(target.text, bare)))
