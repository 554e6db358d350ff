"""Reveals and looks again. The guard stops it at the round limit, or at a round with nothing new."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.agents.state import Session, State
from pacts.discovery import reveal
from pacts.discovery.finder import Finder
from pacts.model.problem import Stopped
from pacts.model.results import HealRound


def may_heal(state: State, session: Session) -> bool:
    return not state["exhausted"] and len(state["rounds"]) < session.max_heal_rounds


async def healer(state: State, runtime: Runtime[Session]) -> Command[Literal["discovery", "rca"]]:
    session, action, problem = runtime.context, state["action"], state["problem"]
    assert action.target
    assert problem
    page = session.page
    try:
        await page.eyes.settle("patient", session.deadline.patience)
        async for lead in reveal.leads(page, Finder(page, session.deadline), action.target, problem):
            if str(lead) in state["leads"]:
                continue
            await page.hands.click(lead.element)
            await page.eyes.settle("deep", session.deadline.remaining)
            target = reveal.also_in_open_menu(action.target) if lead.how == "menu" else action.target
            update: State = {
                "rounds": (*state["rounds"], HealRound((str(lead),))),
                "leads": (*state["leads"], str(lead)),
            }
            return Command(goto="discovery", update=update | {"action": replace(action, target=target)})
    except Stopped as stop:
        if not stop.problem.untouched:
            return Command(goto="rca", update={"problem": stop.problem})
    return Command(
        goto="discovery", update={"rounds": (*state["rounds"], HealRound(("nothing to reveal",))), "exhausted": True}
    )
