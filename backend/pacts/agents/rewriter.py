"""Has a model put a sentence into the step language. It has not seen any page when it sets the bounds of what may be done."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from pacts.agents.rewrite_limits import keep_within
from pacts.agents.state import Session, State
from pacts.agents.step_splitting import spliced
from pacts.domain.advice import Help, ModelError, Rewrite
from pacts.domain.memory import Memory, Observation
from pacts.domain.plan import Action, Goal, Helped, Line, Origin, Step, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.variables import substitute
from pacts.language import rewriting
from pacts.language.refusals import NotUnderstoodError
from pacts.page.markup import markup_of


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
    return _steps(line.number, line.text, rewrite, read, _kept(session, line.number, line.text, rewrite, read))


def _steps(
    line: int, written: str, rewrite: Rewrite, read: Sequence[tuple[str, Action]], is_pending: bool
) -> list[Step]:
    origin = Origin(written, f"rewritten by {rewrite.model}")
    asked_for = " . ".join((written, *rewrite.steps)) if rewrite.needs_page and is_pending else ""
    return [Step(line, text, action, origin, helped=Helped(is_pending, asked_for=asked_for)) for text, action in read]


def _kept(session: Session, line: int, written: str, rewrite: Rewrite, read: Sequence[tuple[str, Action]]) -> bool:
    """Whether it is pending, and so goes to the healing log."""
    status, texts = session.rewrites.status(rewrite), tuple(dict.fromkeys(text for text, _ in read))
    if status == "rejected":
        raise NotUnderstoodError("it was rejected in `pacts heal`")
    if status == "pending":
        given = Help(rewrite.model, texts, line=texts[0] if len(texts) == 1 else "", rewrite=rewrite)
        why = f"rewritten by {rewrite.model}"
        session.helped.append(Observation("", rewrite.sentence, Memory(), None, line, written, why, help=given))
    return status == "pending"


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
    place = goal.place or f"{state['spec'].name} @ {state['page']}"
    known = rewrite.on_page.get(place) if rewrite.needs_page else rewrite.steps
    new, is_done = (known, True) if known else await _asked(session, source, goal)
    whole = (*goal.done, *new)
    read, coming = (rewriting.read(source, steps, rewrite.expected) for steps in (whole, new))
    if not known:
        draft = [action for _, action in rewriting.read(source, rewrite.steps, rewrite.expected)]
        said = source.filled(" . ".join((rewrite.sentence, *rewrite.steps)))
        keep_within(draft, [action for _, action in read], said, session.lexicon)
    if not is_done and not rewrite.expected:
        return [*_steps(step.line, step.text, rewrite, coming, True), replace(step, goal=Goal(rewrite, whole, place))]
    rewriting.require_values(source, whole)
    rewrite = replace(rewrite, on_page={place: whole} if rewrite.needs_page else {})
    is_pending = _kept(session, step.line, step.text, rewrite, read)
    # The model may see only now that the last steps got there.
    return _steps(step.line, step.text, rewrite, coming or [("The goal was reached", Action(Verb.WAIT))], is_pending)


async def _asked(session: Session, source: rewriting.Template, goal: Goal) -> tuple[Sequence[str], bool]:
    if not session.adviser:
        raise ModelError("is off, and no rewrite is stored for this test and page")
    labels = substitute(source.labels(goal.rewrite.steps), session.values)
    markup = markup_of(await session.page.reader.whole_page())
    move = await session.adviser.move(goal.rewrite, labels, goal.done, markup, rewriting.examples())
    if not move.steps and not (move.done and goal.done):
        raise NotUnderstoodError(f"it found no next step ({move.reason.rstrip('.') or 'no reason given'})")
    return move.steps, move.done
