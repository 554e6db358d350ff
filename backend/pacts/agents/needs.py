"""What is known of a step at which the rules have stopped, and what help for it may not do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pacts.agents.state import Session, State
from pacts.discovery import stand_ins
from pacts.discovery.query.describe import describe
from pacts.discovery.query.search import Match
from pacts.discovery.stand_ins import Need
from pacts.domain.element import Found
from pacts.domain.pages import stored_name
from pacts.domain.plan import Step, Verb
from pacts.domain.problem import Category, Problem
from pacts.domain.variables import substitute
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.states import expanded_of

STEPS_IN_MIND = 3


def need_of(state: State, session: Session, step: Step) -> Need:
    before = [each.action for each in state["plan"].steps[: state["cursor"]][-STEPS_IN_MIND:]]
    named = (" ".join((each.target.text if each.target else "", *each.values)) for each in reversed(before))
    name = stored_name(step.action)
    memory = session.memories.memory(state["page"], name) if name else None
    return Need(
        substitute(step.action, session.values),
        substitute(step.text, session.values),
        session.lexicon,
        substitute(list(named), session.values),
        memory.evidence if memory else None,
        session.memories.rejected(state["page"], name),
        "{id}" in state["page"],
    )


def tied_in(page: Page, problem: Problem) -> list[Node]:
    tied = problem.elements if problem.category is Category.AMBIGUOUS else ()
    return [node for element in tied if (node := page.node(element.id))]


def _used_before(state: State, step: Step, node: Node) -> str:
    """Under another name it is another control, and to press it again is to act twice. An opener may also close."""
    shown = str(describe(Match(node)))
    earlier = zip(state["plan"].steps, state["results"], strict=False)
    lines = [
        each.line
        for each, result in earlier
        if result.element == shown
        and not each.action.only_reads
        and each.action.verb is not Verb.HOVER
        and (result.written or result.text) != step.text
    ]
    return f"is what line {lines[-1]} used" if lines and expanded_of(node) is None else ""


def veto(state: State, need: Need, step: Step, page: Page, node: Node, tied: Sequence[Node] = ()) -> str:
    """Against a model's choice for the element of `step`."""
    return (
        stand_ins.means_otherwise(need, page, node)
        or _used_before(state, step, node)
        or stand_ins.is_a_toss_up(need, page, node, tied)
    )


async def refused_help(state: State, session: Session, found: Found) -> Problem | None:
    """A model's own steps name their elements in its own words, so each is judged once it has been found."""
    helped = state["plan"].steps[state["cursor"]].helped
    if not helped or not (step := helped.stands_for):
        return None
    page = await session.page.reader.whole_page()
    need, node = need_of(state, session, step), page.node(found.element.id)
    if not node:
        why = "went away before it could be judged"
    elif helped.is_last and not step.action.values:
        why = veto(state, need, step, page, node)
    else:
        # What opens a menu or works a widget may well be an old neighbour, and a widget's parts are named by its value.
        on_the_way = replace(need, action=replace(need.action, values=()), earlier=(*need.action.values, *need.earlier))
        why = (
            stand_ins.goes_too_far(need, node)
            or _used_before(state, step, node)
            or stand_ins.of_another_record(on_the_way, page, node)
            or (veto(state, need, step, page, node) if state["action"].values and not helped.is_for_a_widget else "")
        )
    summary = f"The model's step was refused: the {found.element} {why}."
    return Problem(Category.MISSING, summary, elements=(found.element,)) if why else None
