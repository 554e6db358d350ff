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
from pacts.domain.plan import Action, Step, Verb
from pacts.domain.problem import Category, Problem
from pacts.domain.variables import substitute
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.regions import is_chrome
from pacts.page.roles import role_of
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


def _only_shows_more(node: Node) -> bool:
    is_the_way_round = role_of(node) == "link" and is_chrome(node)
    return (
        expanded_of(node) is not None or bool(node.get("aria-haspopup")) or role_of(node) == "tab" or is_the_way_round
    )


def _on_the_way(state: State, need: Need, step: Step, page: Page, node: Node, is_for_a_widget: bool) -> str:
    """What opens a menu or works a widget may well be an old neighbour. Any other press is judged as the last is."""
    need = replace(need, action=replace(need.action, values=()), earlier=(*need.action.values, *need.earlier))
    if is_for_a_widget or _only_shows_more(node) or state["action"].verb in (Verb.HOVER, Verb.SCROLL):
        return (
            stand_ins.goes_too_far(need, node)
            or _used_before(state, step, node)
            or stand_ins.of_another_record(need, page, node)
        )
    shown = str(describe(Match(node)))
    is_again = any(
        each.line == step.line and each.element == shown and each.action != Verb.HOVER for each in state["results"]
    )
    return "has been pressed already" if is_again else veto(state, need, step, page, node)


async def refused_help(state: State, session: Session, found: Found) -> Problem | None:
    """A model's own steps name their elements in its own words, so each is judged once it has been found."""
    helped = state["plan"].steps[state["cursor"]].helped
    if helped and helped.asked_for:
        goal = Need(Action(Verb.GOAL), substitute(helped.asked_for, session.values), session.lexicon)
        return _refusal(found, stand_ins.goes_too_far(goal, session.page.reader.as_found(found.element)))
    if not helped or not (step := helped.stands_for):
        return None
    page = await session.page.reader.whole_page()
    need, node = need_of(state, session, step), page.node(found.element.id)
    # The element may since have been remembered where these very steps led.
    need = replace(need, remembered=None) if helped.is_replayed else need
    is_the_deed = bool(state["action"].values) if step.action.values else helped.is_last
    if not node:
        why = "went away before it could be judged"
    elif is_the_deed and not helped.is_for_a_widget:
        why = veto(state, need, step, page, node)
    else:
        why = _on_the_way(state, need, step, page, node, helped.is_for_a_widget)
    return _refusal(found, why)


def _refusal(found: Found, why: str) -> Problem | None:
    summary = f"The model's step was refused: the {found.element} {why}."
    return Problem(Category.MISSING, summary, elements=(found.element,)) if why else None
