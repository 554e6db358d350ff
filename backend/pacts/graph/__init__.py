"""The state machine that takes one test from its spec to its verdict."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import cast

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langsmith import tracing_context

from pacts.agents.discovery import discovery
from pacts.agents.executor import executor
from pacts.agents.flow import flow
from pacts.agents.healer import healer
from pacts.agents.helper import helper
from pacts.agents.planner import planner
from pacts.agents.pom_builder import pom_builder
from pacts.agents.rca import PAGE_IS_DEAD, rca
from pacts.agents.rewriter import rewriter
from pacts.agents.state import Session, State
from pacts.domain.plan import Action, Plan, Spec, Verb
from pacts.domain.results import Rca, Verdict

MOST_MOVES = 10**8  # LangGraph wants a bound; the limits on a spec and on heal rounds are the real ones


@cache
def machine() -> CompiledStateGraph[State, Session, State, State]:
    """Each node names its successors in its return type. There is no retry policy or checkpoint: either could repeat a click."""
    graph = StateGraph(State, context_schema=Session)
    for node in (planner, pom_builder, rewriter, flow, discovery, executor, healer, helper, rca):
        graph.add_node(node.__name__, node)
    graph.add_edge(START, "planner")
    graph.add_edge("rca", END)
    return graph.compile()


async def run_test(spec: Spec, session: Session) -> State:
    final = await _run({"spec": spec, "since": 0, "results": ()}, session)
    final = await _past_failed_checks(final, session) if session.keeps_going else final
    plan, cause = final["plan"], final["rca"]
    if not plan.after or plan.errors or not session.page.window.tab_count or (cause and cause.category in PAGE_IS_DEAD):
        return final
    after = await run_more(final, replace(plan, steps=plan.after, after=()), session)
    both: State = {"results": after["results"], "observations": final["observations"] + after["observations"]}
    if cause and final["problem"]:  # the test's own failure is the one to explain
        also = (f"After it, line {after['rca'].line} failed too: {after['rca'].summary}",) if after["rca"] else ()
        return final | both | {"rca": replace(cause, evidence=cause.evidence + also)}
    return (final if after["verdict"] is Verdict.PASS or (cause and not after["rca"]) else after) | both


async def _past_failed_checks(first: State, session: Session) -> State:
    """The first failure stays the test's cause."""
    last, more = first, list[Rca]()
    while _may_go_on(last):
        plan, at = last["plan"], last["cursor"]
        # A check that failed vouches for nothing, so the diagnosis of the next must not count it.
        done = (*plan.steps[:at], replace(plan.steps[at], action=Action(Verb.WAIT)))
        earlier: State = {"plan": replace(plan, steps=done), "results": last["results"][: at + 1]}
        last = await run_more(earlier, replace(plan, steps=plan.steps[at + 1 :]), session)
        if last["problem"] and last["rca"]:
            more.append(last["rca"])
            session.pictures |= {last["cursor"]: picture} if (picture := last.get("screenshot")) else {}
    return first | {"plan": last["plan"], "results": last["results"], "more_failures": tuple(more)}


def _may_go_on(state: State) -> bool:
    """A login whose check has failed must not be saved."""
    if state["verdict"] is not Verdict.FAIL or not state["rca"] or state["rca"].category in PAGE_IS_DEAD:
        return False
    failed, *rest = state["plan"].steps[state["cursor"] :]
    return failed.action.verb.is_check and bool(rest) and all(step.action.verb is not Verb.KEEP_LOGIN for step in rest)


async def run_more(earlier: State, plan: Plan, session: Session) -> State:
    """Further steps on a page that is open. They are numbered on, since the page's record is kept by step."""
    done = earlier["plan"].steps if earlier else ()
    whole = replace(plan, steps=(*done, *plan.steps))
    return await _run(
        {"spec": plan.spec, "plan": whole, "since": len(done), "results": earlier.get("results", ())}, session
    )


async def _run(state: State, session: Session) -> State:
    # With LANGSMITH_TRACING inherited from the shell, LangGraph would upload every state.
    with tracing_context(enabled=False):
        return cast(State, await machine().ainvoke(state, {"recursion_limit": MOST_MOVES}, context=session))
