"""Puts help into the plan in place of the step that needed it, and keeps it for the healing log."""

from __future__ import annotations

import base64
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pacts.agents import needs
from pacts.agents.state import Session, State
from pacts.agents.step_splitting import spliced
from pacts.discovery import recalling
from pacts.discovery.finder import Finder
from pacts.domain.advice import PERSON, Help
from pacts.domain.checks import Comparison, ValueIs
from pacts.domain.deadline import Deadline
from pacts.domain.element import Found
from pacts.domain.memory import Memory, Observation, Repair
from pacts.domain.pages import stored_name
from pacts.domain.plan import Action, Helped, Origin, Step
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.results import HealRound
from pacts.domain.target import Want
from pacts.domain.variables import VARIABLE, substitute
from pacts.language.sentence import Sentence
from pacts.wording.forms import gaps_for
from pacts.wording.resolving import Reworded

OF_A_WIDGET = (Category.OPTION_MISSING, Category.INPUT_REJECTED)


def current(state: State) -> Step:
    return state["plan"].steps[state["cursor"]]


def _name(action: Action) -> str:
    return stored_name(action) or (action.target.text if action.target else "")


def _names(state: State) -> list[str]:
    """What its help may be stored under: the step's words as written, and with their variables filled in."""
    return list(dict.fromkeys(_name(each) or current(state).text for each in (current(state).action, state["action"])))


def _with_its_values(state: State, session: Session) -> str:
    """What help is stored under where it was worded for one value of a variable."""
    return substitute(current(state).text, session.values)


def _context(state: State) -> str:
    """The same words may mean another control after another step."""
    acted = [step for step in state["plan"].steps[: state["cursor"]] if not step.action.only_reads][-1:]
    after = next(((each.helped and each.helped.name) or _name(each.action) or each.action.verb for each in acted), "")
    step = current(state)
    return " ".join(
        filter(None, (step.action.verb, after and f"after {after}", f"({step.legs + 1})" if step.legs else ""))
    )


def logged(state: State, session: Session, *statuses: str) -> Iterator[Repair]:
    step = current(state)
    for status in () if step.helped and step.helped.name else statuses:
        names = dict.fromkeys((*_names(state), _with_its_values(state, session)))
        for repair in (each for name in names for each in session.memories.logged(status, state["page"], name)):
            if (
                repair.help
                and repair.help.context == _context(state)
                and (repair.help.words or repair.step == step.text)
            ):
                yield repair


async def stands(session: Session, action: Action) -> Found | Problem | None:
    """Its element as the page is now. None where it names none."""
    target = substitute(action.target, session.values)
    return await Finder(session.page, Deadline(0)).once(target) if target else None


async def stored_help(state: State, session: Session, problem: Problem) -> State | None:
    """It has been paid for, so it is tried as soon as the rules stop. Only what a person has accepted is no repair."""
    may_repair = session.max_heal_rounds > 0 and not session.memories.log_fault
    for repair in logged(state, session, "accepted", *(["pending"] if may_repair else [])):
        assert repair.help
        given, is_pending = repair.help, repair.status == "pending"
        if given.words:
            new = await _same_element(state, session, problem, repair)
            steps = [(new.text, new.action)] if new else []
        else:
            steps = [(text, action) for text in given.steps for action in Sentence.tried(text)]
            steps = steps if steps and not isinstance(await stands(session, steps[0][1]), Problem) else []
        if steps:
            if is_pending:
                found = await stands(session, steps[0][1]) if given.words else None
                crop = await _crop(session, found) if isinstance(found, Found) else ""
                _note(state, session, replace(given, pixels=crop), repair.element, repair.memory)
            return in_place(state, problem, given, steps, is_pending, is_replayed=True)
    return None


async def _same_element(state: State, session: Session, problem: Problem, repair: Repair) -> Reworded | None:
    """The stored words may count, or be a selector, so what they find must also look as it did."""
    assert repair.help
    step, words, old = current(state), repair.help.words, repair.memory.evidence
    for gap in gaps_for(step):
        if not (action := gap.action(words)) or not isinstance(found := await stands(session, action), Found):
            continue
        memory = await recalling.remember(session.page, found)
        new = memory.evidence if memory else None
        is_data = bool(VARIABLE.search(words))
        if not old or not new or not (is_data or (old.essence.label, old.look) == (new.essence.label, new.look)):
            return None
        page = await session.page.reader.whole_page()
        node, need = page.node(found.element.id), needs.need_of(state, session, step)
        if repair.help.source != PERSON and (
            not node or needs.veto(state, need, step, page, node, needs.tied_in(page, problem))
        ):
            return None
        return Reworded(words, gap.said(words), action, gap.is_whole_line)
    return None


def in_place(
    state: State,
    problem: Problem,
    given: Help,
    steps: Sequence[tuple[str, Action]],
    is_pending: bool,
    is_replayed: bool = False,
) -> State:
    step, is_for_a_widget = current(state), problem.category in OF_A_WIDGET
    by_model = given.source != PERSON
    helped = Helped(
        is_pending,
        by_model,
        step if by_model and not given.words else None,
        name=_name(step.action) or step.action.verb,
        is_for_a_widget=is_for_a_widget,
        is_replayed=is_replayed,
        rounds=(*state["rounds"], HealRound((given.source,), "; ".join(given.steps))) if is_pending else (),
    )
    origin = Origin(step.text, given.credit)
    new = [
        Step(
            step.line,
            text,
            action,
            origin,
            helped=replace(helped, is_last=at == len(steps) and not given.leads_on, rounds=helped.rounds * (at == 1)),
        )
        for at, (text, action) in enumerate(steps, 1)
    ]
    if given.leads_on:
        new.append(replace(step, legs=step.legs + 1))
    elif is_for_a_widget and by_model and (target := step.action.target):
        # Whatever the steps did, the field must end up with the tester's value.
        bare = replace(target, readings=tuple(replace(each, kind=None) for each in target.readings))
        check = ValueIs(
            target=target.otherwise(bare).wanting(Want.VALUE), values=step.action.values, comparison=Comparison.EQUALS
        )
        text = f'Verify {target.text} has the value "{step.action.value}"'
        new.append(Step(step.line, text, check, origin, helped=replace(helped, stands_for=None, rounds=())))
    return spliced(state, new)


async def _crop(session: Session, found: Found) -> str:
    with suppress(Stopped):  # the gates bring it into view, and the step will meet whatever stops them
        await session.page.input.gate(found.element)
    return await session.page.screenshots.crop(found.element)


def _note(state: State, session: Session, given: Help, name: str, memory: Memory) -> None:
    step = current(state)
    session.helped.append(
        Observation(state["page"], name, memory, state["memory"], step.line, step.text, given.credit, help=given)
    )
    if given.pixels:
        session.pictures[state["cursor"]] = base64.b64decode(given.pixels)


async def with_element(state: State, session: Session, problem: Problem, source: str, new: Reworded) -> State | None:
    """None where the words no longer find it."""
    found = await stands(session, new.action)
    if not isinstance(found, Found) or not (memory := await recalling.remember(session.page, found)):
        return None
    step, crop = current(state), await _crop(session, found)
    given = Help(source, (new.text,), new.words, _context(state), new.text if new.is_whole_line else "", crop)
    named = VARIABLE.findall(step.action.target.text) if step.action.target else []
    serves_any_value = set(named) <= set(VARIABLE.findall(new.words))
    _note(state, session, given, _names(state)[0 if serves_any_value else -1], memory)
    return in_place(state, problem, given, [(new.text, new.action)], is_pending=True)


def with_steps(
    state: State,
    session: Session,
    problem: Problem,
    source: str,
    steps: Sequence[tuple[str, Action]],
    leads_on: bool = False,
) -> State:
    texts = tuple(
        text
        for at, (text, _) in enumerate(steps)
        if len(Sentence.tried(text)) == 1 or at == 0 or steps[at - 1][0] != text
    )
    is_whole_line = len(Sentence.tried(current(state).text)) == len(texts) == 1 and not leads_on
    given = Help(source, texts, context=_context(state), line=texts[0] if is_whole_line else "", leads_on=leads_on)
    step = current(state)
    # Steps that only lead the way do not depend on what is then typed.
    named = VARIABLE.findall(step.action.target.text if leads_on and step.action.target else step.text)
    serves_any_value = set(named) <= set(VARIABLE.findall(" ".join(texts)))
    _note(state, session, given, _names(state)[0] if serves_any_value else _with_its_values(state, session), Memory())
    return in_place(state, problem, given, steps, is_pending=True)
