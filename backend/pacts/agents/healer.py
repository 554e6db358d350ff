"""Reveals, waits, and probes the chain again. The guard stops it at the round limit, or at a round with nothing new."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.agents.state import Session, State
from pacts.discovery import recalling, reveal
from pacts.discovery.finder import GLANCE_SECONDS
from pacts.domain.element import Found
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.results import HealRound


def may_heal(state: State, session: Session) -> bool:
    return not state["exhausted"] and len(state["rounds"]) < session.max_heal_rounds


async def healer(state: State, runtime: Runtime[Session]) -> Command[Literal["discovery", "rca"]]:
    session = runtime.context
    try:
        await session.page.reader.settle("patient", session.deadline.patience)
        if fault := session.memories.log_fault:
            return await _only_wait(state, session, fault)
        update = await _round(state, session)
    except Stopped as stop:
        if not stop.problem.untouched:
            return Command(goto="rca", update={"problem": stop.problem})
        update = _recorded(state, HealRound(("revealing",), refused=(stop.problem.summary,))) | {"exhausted": True}
    return Command(goto="discovery", update=update)


async def _only_wait(state: State, session: Session, fault: str) -> Command[Literal["discovery", "rca"]]:
    """Any repair may be one that a person has rejected. The step keeps its time, since the page may yet come right."""
    if not session.deadline.expired:
        await session.page.reader.changed(min(GLANCE_SECONDS, session.deadline.remaining))
        return Command(goto="discovery")
    problem = state["problem"]
    assert problem
    summary = f"{problem.summary} No repair was tried, because {fault}."
    return Command(goto="rca", update={"problem": replace(problem, summary=summary)})


async def _round(state: State, session: Session) -> State:
    """What uncovers the step's own words comes first, then memory, and a menu that may or may not hold them last."""
    target, problem, known = state["action"].target, state["problem"], session.known(state)
    assert target
    assert problem
    finder = session.finder(state)
    if (
        problem.category is not Category.COVERED
        and isinstance(arrived := await finder.once(target), Found)
        and not arrived.element.veiled
    ):
        return _recorded(state, HealRound(("waiting for a quiet page",), str(arrived.element)))
    leads = [lead async for lead in reveal.leads(session.page, finder, target, problem)]
    leads = [lead for lead in leads if str(lead) not in state["leads"] and not (known and str(lead) in known.rejected)]
    tried, recalled = ["waiting for a quiet page"], None
    if known and problem.category in (Category.MISSING, Category.HIDDEN) and all(lead.how == "menu" for lead in leads):
        tried.append("the stored evidence")
        recalled = await recalling.recall(session.page, target, known, as_stored=False)
    if isinstance(recalled, Found) and not state["repairing"]:
        return _recorded(state, HealRound(tuple(tried), f"{recalled.element}: {recalled.recalled}")) | {
            "repairing": True
        }
    refused = recalled.refused if isinstance(recalled, Problem) else ()
    if leads:
        return await follow(state, session, leads[0]) | _recorded(
            state, HealRound((*tried, str(leads[0])), refused=refused)
        )
    return _recorded(state, HealRound(tuple(tried), refused=refused)) | {"exhausted": True}


async def follow(state: State, session: Session, lead: reveal.Lead) -> State:
    action = state["action"]
    assert action.target
    await session.page.input.click(lead.element)
    await session.page.reader.settle("deep", session.deadline.remaining)
    target = reveal.also_in_open_menu(action.target) if lead.how == "menu" else action.target
    return {"leads": (*state["leads"], str(lead)), "action": replace(action, target=target)}


def _recorded(state: State, this: HealRound) -> State:
    return {"rounds": (*state["rounds"], this)}
