"""The state machine that takes one test from its spec to its verdict."""

from __future__ import annotations

from functools import cache

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langsmith import tracing_context

from pacts.agents.discovery import discovery
from pacts.agents.executor import executor
from pacts.agents.healer import healer
from pacts.agents.planner import planner
from pacts.agents.pom_builder import pom_builder
from pacts.agents.rca import rca
from pacts.agents.rewriter import rewriter
from pacts.agents.state import Session, State
from pacts.model.plan import Spec

MOST_ACTIONS_A_LINE = 1200  # twelve clauses, each a range of a hundred


@cache
def machine() -> CompiledStateGraph[State, Session, State, State]:
    """Each node names its successors in its return type. There is no retry policy or checkpoint: either could repeat a click."""
    graph = StateGraph(State, context_schema=Session)
    for node in (planner, pom_builder, rewriter, discovery, executor, healer, rca):
        graph.add_node(node.__name__, node)
    graph.add_edge(START, "planner")
    graph.add_edge("rca", END)
    return graph.compile()


async def run_test(spec: Spec, session: Session) -> State:
    lines = sum(1 + len(line.bullets) for line in spec.lines)
    limit = 3 + lines * MOST_ACTIONS_A_LINE * 3 * (session.max_heal_rounds + 2)
    # With LANGSMITH_TRACING inherited from the shell, LangGraph would upload every state.
    with tracing_context(enabled=False):
        final: State = await machine().ainvoke({"spec": spec}, {"recursion_limit": limit}, context=session)  # type: ignore[assignment]
    return final
