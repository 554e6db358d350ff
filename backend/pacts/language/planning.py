"""Turns the lines of a spec into a plan, or into the reasons why it has none."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from pacts.domain.checks import ElementShown
from pacts.domain.plan import Line, Manner, Plan, Spec, SpecError, Step, Verb, answer_to_dialog
from pacts.domain.requests import Send, StatusIs
from pacts.domain.variables import VARIABLE, substitute
from pacts.language.lines import LineReader, SharedStepError, last_target, not_understood
from pacts.language.refusals import NotUnderstoodError
from pacts.language.wrapping import unwrapped


def plan(spec: Spec, rewritten: Mapping[Line, Sequence[Step] | SpecError] | None = None, previous: str = "") -> Plan:
    """`rewritten` holds what a model made of the lines that an earlier plan listed as unread."""
    steps: list[Step] = []
    after: list[Step] = []
    errors, unread, reader = list(spec.errors), [], LineReader(spec)
    for lines, into in ((spec.lines, steps), (spec.after, after)):
        for line in unwrapped(lines, reader.phrases):
            read = (rewritten or {}).get(line)
            if read is None:
                read = _read(reader, line, last_target(into) or previous)
            elif not isinstance(read, SpecError):
                read = [step if step.goal else substitute(step, dict(spec.data)) for step in read]
            if isinstance(read, SpecError):
                errors.append(read)
            else:
                into += read
            is_open = isinstance(read, SpecError) or any(map(may_be_prose, read))
            if is_open and not (line.bullets or line.table or line.values or reader.is_own(line)):
                unread.append(line)
    if not steps and not errors:
        errors.append(SpecError(spec.line, "The test has no steps."))
    return Plan(spec, _in_sequence(steps), tuple(errors), tuple(unread), _in_sequence(after))


def may_be_prose(step: Step) -> bool:
    return step.action.verb is Verb.PROSE or (isinstance(step.action, ElementShown) and step.action.may_be_prose)


def _read(reader: LineReader, line: Line, previous: str) -> Sequence[Step] | SpecError:
    try:
        return reader.steps(line, previous)
    except SharedStepError as error:
        return SpecError(line.number, str(error))
    except NotUnderstoodError as error:
        shown = replace(line, text=substitute(line.text, dict(line.values)))
        problem = not_understood(shown, error)
        return replace(problem, suggestion=reader.phrases.nearest(line.text) or problem.suggestion)


def _in_sequence(steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(_minding_refusals(_holding_prompts(steps)))


def _minding_refusals(steps: Sequence[Step]) -> Iterator[Step]:
    """A request that is refused fails its own step, unless the test goes on to check its status."""
    for at, step in enumerate(steps):
        if isinstance(step.action, Send):
            checks = takewhile(lambda each: each.action.only_reads, islice(steps, at + 1, None))
            is_checked = any(isinstance(each.action, StatusIs) for each in checks)
            yield replace(step, action=replace(step.action, may_be_refused=is_checked))
        else:
            yield replace(step, then=tuple(_minding_refusals(step.then))) if step.then else step


def _holding_prompts(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Text for a prompt is sent at once, unless the next step is the one that answers it."""
    held = []
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        answered_next = (
            following is not None
            and answer_to_dialog(following.action) is not None
            and not (following.action.verb is Verb.ANSWER and following.action.values)
        )
        if step.action.verb is Verb.ANSWER and step.action.values and answered_next:
            held.append(replace(step, action=replace(step.action, manner=Manner.HOLD)))
        else:
            held.append(replace(step, then=_holding_prompts(step.then)) if step.then else step)
    return tuple(held)


def obstacles(plan: Plan, defined: Container[str], base_url: str | None) -> tuple[SpecError, ...]:
    """All that keeps a test from starting."""
    return (*plan.errors, *_undefined_variables(plan, defined)) or tuple(_missing_start(plan, base_url))


def _undefined_variables(plan: Plan, defined: Container[str]) -> Iterator[SpecError]:
    remembered = set(plan.spec.inherits)
    uses = [
        (plan.spec.line, plan.spec.url or "", None),
        *((step.line, step.text, step.action) for step in plan.every_step),
    ]
    for line, text, action in uses:
        if action and action.verb is Verb.REMEMBER:
            remembered.add(action.value)
        for name in VARIABLE.findall(text):
            if name not in remembered and name not in defined:
                remembered.add(name)
                source = name.removeprefix("totp:")
                advice = f"pass --var {source}=... or set it in .env or the environment"
                yield SpecError(line, f"${{{name}}} has no value.", advice + ", as a base 32 secret" * (source != name))
        if action and action.verb is Verb.CUSTOM:
            remembered.add(action.keeps)


def _missing_start(plan: Plan, base_url: str | None) -> Iterator[SpecError]:
    first = plan.first_move
    if (
        not base_url
        and not plan.spec.url
        and first.action.needs_a_page
        and not (first.action.verb is Verb.GO_TO and first.action.values)
    ):
        yield SpecError(
            first.line,
            "The test does not say where to start.",
            "add a `URL:` line, begin with `Go to ...`, or pass --base-url",
        )
