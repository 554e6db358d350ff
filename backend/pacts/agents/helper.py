"""Where the rules stop, puts one question to a person or a model. No check comes here."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.agents import helped_steps, needs
from pacts.agents.helped_steps import OF_A_WIDGET, current
from pacts.agents.state import Session, State
from pacts.diagnosis.case import Case
from pacts.diagnosis.explain import explain
from pacts.discovery import stand_ins
from pacts.discovery.query.describe import describe
from pacts.discovery.query.search import Match
from pacts.domain.advice import PERSON, Advice, ModelError, Question
from pacts.domain.element import Element
from pacts.domain.plan import Action, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.results import HealRound
from pacts.domain.target import Reading
from pacts.domain.variables import substitute
from pacts.language import rewriting
from pacts.language.refusals import NotUnderstoodError
from pacts.language.sentence import Sentence
from pacts.page.markup import markup_of, numbered
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.pointed import meant_by
from pacts.ports import Adviser, Teacher
from pacts.wording.forms import gaps_for
from pacts.wording.resolving import reworded_anyhow

STEPS_SENT = 12
_NOT_FOUND = (Category.MISSING, Category.HIDDEN, Category.AMBIGUOUS)
_NO_STEP = "is no control that this step could use"


def is_stuck(state: State, session: Session, problem: Problem) -> bool:
    """Only while nothing that cannot be done again has reached the page."""
    action = state["action"]
    is_unset = problem.category in OF_A_WIDGET and action.verb in (Verb.FILL, Verb.SELECT) and bool(action.values)
    is_unfound = problem.category in _NOT_FOUND and problem.untouched
    return (is_unfound or is_unset) and not action.only_reads and not session.page.window.dialog


def may_ask(state: State, session: Session, problem: Problem) -> bool:
    has_a_round = (
        max(len(state["rounds"]), current(state).legs) < session.max_heal_rounds and not session.memories.log_fault
    )
    can_answer = session.teacher or (session.adviser and has_a_round)
    helped = current(state).helped
    return bool(can_answer) and not (helped and helped.name) and is_stuck(state, session, problem)


async def helper(state: State, runtime: Runtime[Session]) -> Command[Literal["pom_builder", "rca"]]:
    session, problem = runtime.context, state["problem"]
    assert problem
    refused: list[str] = []
    try:
        if session.teacher:
            update = await _taught(state, session, problem, session.teacher)
        else:
            assert session.adviser
            update = await _advised(state, session, problem, session.adviser, refused)
    except Stopped as stop:
        return Command(goto="rca", update={} if stop.problem.untouched else {"problem": stop.problem})
    if update:
        return Command(goto="pom_builder", update=update)
    asked = [HealRound(("a model",), refused=tuple(dict.fromkeys(refused)))] if refused else []
    return Command(goto="rca", update={"rounds": (*state["rounds"], *asked)})


async def _by_element(
    state: State, session: Session, problem: Problem, source: str, page: Page, node: Node
) -> State | None:
    step = current(state)
    said = [each.text for each in state["plan"].steps[: state["cursor"] + 1][-STEPS_SENT:]]
    new = await reworded_anyhow(session.page.reader, page, node, gaps_for(step), session.values_in(said))
    return await helped_steps.with_element(state, session, problem, source, new) if new else None


async def _taught(state: State, session: Session, problem: Problem, teacher: Teacher) -> State | None:
    step, why = current(state), problem.summary
    while (answer := await teacher.ask(f"Line {step.line}: {step.text}\n  {why}")) is not None:
        if isinstance(answer, Element):
            page = await session.page.reader.whole_page()
            node = page.node(answer.id)
            if node and (update := await _by_element(state, session, problem, PERSON, page, node)):
                return update
            why = f"What you clicked {_NO_STEP}."
        elif not (actions := Sentence.tried(answer)):
            why = f'"{answer}" is not understood.'
        elif isinstance(outcome := await helped_steps.stands(session, actions[0]), Problem):
            why = outcome.summary
        else:
            return helped_steps.with_steps(state, session, problem, PERSON, [(answer, each) for each in actions])
    return None


async def _is_worth_asking(state: State, session: Session, problem: Problem, page: Page) -> bool:
    """Not where the application has plainly gone wrong, nor about a tie that no step could settle."""
    window, steps = session.page.window, state["plan"].steps[: state["cursor"] + 1]
    cause = explain(Case(problem, steps, window.events, await session.page.reader.scene()))
    # Many a working page throws errors.
    if window.status >= 400 or (cause.certain and cause.category not in (problem.category, Category.SCRIPT_ERROR)):
        return False
    need, tied = needs.need_of(state, session, current(state)), needs.tied_in(page, problem)
    return not tied or not all(stand_ins.is_a_toss_up(need, page, node, tied) for node in tied)


async def _advised(
    state: State, session: Session, problem: Problem, adviser: Adviser, refused: list[str]
) -> State | None:
    page = await session.page.reader.whole_page()
    if not await _is_worth_asking(state, session, problem, page):
        return None
    try:
        advice = await adviser.help(await _question(state, session, problem, page), rewriting.examples())
        if advice.steps and not advice.candidates and problem.category is not Category.AMBIGUOUS:
            # A widget that is set again would only go wrong again.
            advice = replace(advice, leads_on=advice.leads_on and problem.category not in OF_A_WIDGET)
            steps = _read_steps(state, session, problem, advice)
            return helped_steps.with_steps(state, session, problem, adviser.name, steps, advice.leads_on)
    except ModelError as error:
        refused.append(f"the model {error}")
        return None
    except NotUnderstoodError as error:
        refused.append(f"the model's steps were refused: {error}")
        return None
    if not advice.candidates or problem.category in OF_A_WIDGET:
        refused.append("the model says that it is not there" if advice.is_absent else "the model cannot tell")
        return None
    return await _first_allowed(state, session, problem, adviser.name, page, advice, refused)


async def _question(state: State, session: Session, problem: Problem, page: Page) -> Question:
    old, controls = state["memory"].evidence if state["memory"] else None, numbered(page)
    elements = {number: Element(node.key) for number, node in controls.items()}
    step = current(state)
    said = step.text if problem.category in OF_A_WIDGET else rewriting.without_values(step.text, step.action)
    return Question(
        substitute(said, session.values),
        substitute(
            tuple(
                f"{each.text} [{each.element}]" if each.element else each.text
                for each in state["results"][-STEPS_SENT:]
            ),
            session.values,
        ),
        problem.summary,
        f'{old.role or old.tag} "{old.label}", at "{old.near}", under "{old.heading}"' if old else "",
        tuple(markup_of(page)),
        await session.page.screenshots.numbered(elements) if session.sends_pictures else None,
    )


def _read_steps(state: State, session: Session, problem: Problem, advice: Advice) -> list[tuple[str, Action]]:
    step, sets_it = current(state), problem.category not in OF_A_WIDGET and not advice.leads_on
    read = rewriting.read_in_place(step.text, step.action, advice.steps, session.values_in([step.text]), sets_it)
    rejected = (set(each.help.steps) for each in helped_steps.logged(state, session, "rejected") if each.help)
    if {text for text, _ in read} in rejected:
        raise NotUnderstoodError("they were rejected in `pacts heal`")
    return read


async def _first_allowed(
    state: State, session: Session, problem: Problem, source: str, page: Page, advice: Advice, refused: list[str]
) -> State | None:
    step = current(state)
    need, tied = needs.need_of(state, session, step), needs.tied_in(page, problem)
    for candidate in advice.candidates:
        node = (
            numbered(page).get(candidate) if isinstance(candidate, int) else await _selected(session, page, candidate)
        )
        if not isinstance(node, Node):
            refused.append(f"{candidate} {node or 'is no ref of the page'}")
            continue
        why = needs.veto(state, need, step, page, node, tied)
        if not why and (update := await _by_element(state, session, problem, source, page, node)):
            return update
        refused.append(f"{describe(Match(node))} {why or _NO_STEP}")
    return None


async def _selected(session: Session, page: Page, selector: str) -> Node | str:
    """Its one visible element, or why there is none."""
    try:
        sighting = await session.page.reader.look([Reading(selector=selector)])
    except Stopped as stop:
        if stop.problem.category is not Category.SPEC:
            raise
        return "is not a valid selector"
    shown = [node for each in sighting.elements if each.visible and (node := page.node(each.id))]
    return meant_by(shown[0]) if len(shown) == 1 else f"finds {len(shown)} visible elements"
