"""Turns the lines of a spec into a plan, or into the reasons why it has none."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from pacts.language.quotes import NotUnderstoodError
from pacts.language.sentence import ACTIONS, CHECKS, Sentence
from pacts.model.plan import Action, Line, Plan, Spec, SpecError, Step, Verb, answer_to_dialog
from pacts.model.variables import VARIABLE


def plan(spec: Spec, rewritten: Mapping[Line, Sequence[Step] | SpecError] | None = None) -> Plan:
    """`rewritten` holds what a model made of the lines that an earlier plan listed as unread."""
    steps: list[Step] = []
    errors, unread = list(spec.errors), []
    for line in spec.lines:
        previous = next((step.action.target.text for step in reversed(steps) if step.action.target), "")
        read = (rewritten or {}).get(line) or _read(line, previous)
        if isinstance(read, SpecError):
            errors.append(read)
        else:
            steps += read
        if not line.bullets and (isinstance(read, SpecError) or read[0].action.verb is Verb.PROSE):
            unread.append(line)
    if not steps and not errors:
        errors.append(SpecError(spec.line, "The test has no steps."))
    return Plan(spec, tuple(_holding_prompts(steps)), tuple(errors), tuple(unread))


def _read(line: Line, previous: str) -> Sequence[Step] | SpecError:
    try:
        return _steps(line, previous)
    except NotUnderstoodError as error:
        return not_understood(line, f": {error}." if str(error) else ".")


def not_understood(line: Line, ending: str) -> SpecError:
    return SpecError(line.number, f'The step "{line.text[:200]}" is not understood{ending}', nearest_wording(line.text))


def _steps(line: Line, previous: str) -> list[Step]:
    if line.bullets:
        scope = Sentence(line.text.rstrip(":")).heading_scope()
        fields = [(bullet, Sentence(bullet.text + " ;").field()) for bullet in line.bullets]
        return [
            Step(
                bullet.number,
                bullet.text,
                replace(action, target=action.target.inside(scope)) if scope and action.target else action,
            )
            for bullet, action in fields
        ]
    try:
        actions = Sentence(line.text, previous, line.expected).actions()
    except NotUnderstoodError:
        if not line.expected:
            raise
        actions = [Action(Verb.PROSE)]
    # "The dashboard is displayed" describes a page; finding that word somewhere would not verify it.
    if line.expected and any(action.mode == "vague" or not action.verb.is_check for action in actions):
        actions = [Action(Verb.PROSE)]
    return [Step(line.number, line.text, action) for action in actions]


def _holding_prompts(steps: list[Step]) -> Iterator[Step]:
    """Text for a prompt is sent at once, unless the next step is the one that answers it."""
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        answered_next = (
            following is not None
            and answer_to_dialog(following.action) is not None
            and not (following.action.verb is Verb.ANSWER and following.action.values)
        )
        is_text = step.action.verb is Verb.ANSWER and step.action.values
        yield replace(step, action=replace(step.action, mode="hold")) if is_text and answered_next else step


def undefined_variables(plan: Plan, defined: Collection[str]) -> Iterator[SpecError]:
    remembered: set[str] = set()
    uses = [(plan.spec.line, plan.spec.url or "", None), *((step.line, step.text, step.action) for step in plan.steps)]
    for line, text, action in uses:
        if action and action.verb is Verb.REMEMBER:
            remembered.add(action.value)
        for name in VARIABLE.findall(text):
            if name not in remembered and name not in defined:
                remembered.add(name)
                yield SpecError(
                    line, f"${{{name}}} has no value.", f"pass --var {name}=... or set the environment variable"
                )


def nearest_wording(text: str) -> str:
    """The user's own sentence with its verb respelt, where that works; else the closest example."""
    examples = [phrase.example for topic in ACTIONS + CHECKS for phrase in topic.phrases]
    first, _, rest = text[:300].partition(" ")
    verbs = sorted({example.split()[0] for example in examples} - {"I", "A", "An", "The"})
    for verb in difflib.get_close_matches(first.title(), verbs, cutoff=0.7):
        try:
            Sentence(f"{verb} {rest}").actions()
        except NotUnderstoodError:
            continue
        return f"{verb} {rest}"

    def shape(sentence: str) -> str:
        return re.sub(r'"[^"]*"', '""', sentence.lower())

    return max(examples, key=lambda example: difflib.SequenceMatcher(None, shape(text[:300]), shape(example)).ratio())


def missing_start(plan: Plan, base_url: str | None) -> Iterator[SpecError]:
    first = plan.steps[0]
    if not base_url and not plan.spec.url and not (first.action.verb is Verb.GO_TO and first.action.values):
        yield SpecError(
            first.line,
            "The test does not say where to start.",
            "add a `URL:` line, begin with `Go to ...`, or pass --base-url",
        )
