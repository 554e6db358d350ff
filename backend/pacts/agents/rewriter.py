"""Has a model put a sentence into the step language. It has not seen any page when it sets the bounds of what may be done."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.agents.rewrite_limits import keep_within, require_proof
from pacts.agents.state import Session, State
from pacts.agents.step_splitting import spliced
from pacts.domain.advice import ModelError, Rewrite
from pacts.domain.plan import Action, Goal, Line, Origin, Step, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.timeline import PageState
from pacts.domain.variables import substitute
from pacts.language import rewriting
from pacts.language.refusals import NotUnderstoodError
from pacts.ports import LivePage


async def drafted(line: Line, session: Session) -> list[Step] | None:
    """None where no rewrite is stored and there is no model."""
    source, adviser = rewriting.template(line.text), session.adviser
    rewrite = session.rewrites.rewrite(source.sentence, line.expected)
    if not rewrite:
        if not adviser:
            return None
        draft = await adviser.draft(source.sentence, line.expected, rewriting.examples())
        if not draft.steps:
            raise NotUnderstoodError(f"it has no steps ({draft.reason.rstrip('.') or 'no reason given'})")
        rewrite = Rewrite(source.sentence, adviser.name, draft.steps, line.expected, draft.needs_page)
    read = rewriting.read(source, rewrite.steps, line.expected)
    rewriting.require_values(source, rewrite.steps)
    if rewrite.needs_page or line.expected:
        return [Step(line.number, line.text, Action(Verb.GOAL), goal=Goal(rewrite))]
    session.learned.append(rewrite)
    return _steps(line.number, line.text, rewrite, read)


def _steps(line: int, written: str, rewrite: Rewrite, read: Sequence[tuple[str, Action]]) -> list[Step]:
    return [Step(line, text, action, Origin(written, f"rewritten by {rewrite.model}")) for text, action in read]


async def snapshot(page: LivePage) -> PageState:
    text, markup = (await page.reader.text()).text, "\n".join(await page.reader.markup())
    return PageState(page.window.url, await page.window.title(), text, markup)


async def rewriter(state: State, runtime: Runtime[Session]) -> Command[Literal["pom_builder", "rca"]]:
    step = state["plan"].steps[state["cursor"]]
    assert step.goal
    try:
        steps = await _next_steps(state, runtime.context, step, step.goal)
    except Stopped as stop:
        return Command(goto="rca", update={"problem": stop.problem})
    except (ModelError, NotUnderstoodError) as error:
        why = why_not(error)
        if not step.goal.rewrite.expected:
            category = Category.MODEL_UNAVAILABLE if isinstance(error, ModelError) else Category.MISSING
            problem = Problem(category, f'"{step.text}" could not be put into steps on this page. {why}')
            return Command(goto="rca", update={"problem": problem})
        steps = [Step(step.line, step.text, Action(Verb.PROSE, values=(why,)))]
    return Command(goto="pom_builder", update=spliced(state, steps))


def why_not(error: ModelError | NotUnderstoodError) -> str:
    return f"The model {error}." if isinstance(error, ModelError) else f"The model's rewrite was refused: {error}."


async def _next_steps(state: State, session: Session, step: Step, goal: Goal) -> list[Step]:
    rewrite, source = goal.rewrite, rewriting.template(step.text)
    await session.page.reader.settle("deep", session.deadline.patience)
    now = await snapshot(session.page)
    before = (state.get("at_start") if rewrite.expected else goal.before) or now
    place = goal.place or f"{state['spec'].name} @ {state['page']}"
    known = rewrite.on_page.get(place) if rewrite.needs_page else rewrite.steps
    new, is_done = (known, True) if known else await _asked(session, source, goal, now)
    whole = (*goal.done, *new)
    actions = [action for _, action in rewriting.read(source, whole, rewrite.expected)]
    draft = [action for _, action in rewriting.read(source, rewrite.steps, rewrite.expected)]
    if not known:
        keep_within(draft, actions, source.filled(" . ".join((rewrite.sentence, *rewrite.steps))), session.lexicon)
    steps = _steps(step.line, step.text, rewrite, rewriting.read(source, new, rewrite.expected))
    if not is_done and not rewrite.expected:
        return [*steps, replace(step, goal=Goal(rewrite, whole, place, before))]
    rewriting.require_values(source, whole)
    require_proof(draft, substitute(actions, session.values), before, rewrite.expected)
    session.learned.append(replace(rewrite, on_page={place: whole}) if rewrite.needs_page else rewrite)
    if not steps:
        raise NotUnderstoodError("it ends with no step")
    return steps


async def _asked(
    session: Session, source: rewriting.Template, goal: Goal, now: PageState
) -> tuple[Sequence[str], bool]:
    if not session.adviser:
        raise ModelError("is off, and no rewrite is stored for this test and page")
    labels = substitute(source.labels(goal.rewrite.steps), session.values)
    move = await session.adviser.move(goal.rewrite, labels, goal.done, now.markup.split("\n"), rewriting.examples())
    if not move.steps:
        raise NotUnderstoodError(f"it found no next step ({move.reason.rstrip('.') or 'no reason given'})")
    return move.steps, move.done
