"""How each line of a spec was read: as JSON, and in words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from pacts.domain.checks import Check, MessageShown, StateIs
from pacts.domain.mail import OpenMail
from pacts.domain.plan import Action, Plan, SpecError, Step, Verb
from pacts.domain.secrets import Verbatim
from pacts.domain.target import Reading
from pacts.output import path_of
from pacts.report import refusals
from pacts.report.console import ConsoleReport

# The words that an ordinal can count by. The first of them in a phrase is its type, and the rest is its hint.
_TYPES = (
    "video",
    "result",
    "link",
    "button",
    "item",
    "card",
    "article",
    "post",
    "image",
    "thumbnail",
    "product",
    "option",
    "row",
)


def as_json(plan: Plan) -> dict[str, Any]:
    spec = plan.spec
    return {
        "name": spec.name,
        "file": Verbatim(spec.file),
        "url": spec.url,
        "tags": list(spec.tags),
        "needs": [line.text for line in spec.needs],
        "known_failure": spec.known_failure and spec.known_failure.said,
        "steps": [_step(step) for step in plan.steps],
        "after": [_step(step) for step in plan.after],
        "not_run": [{"line": note.number, "text": note.text} for note in spec.notes],
        "not_read": [{"line": part.number, "text": part.text} for part in spec.unread],
        "errors": [_error(error) for error in plan.errors],
    }


def _error(error: SpecError) -> dict[str, Any]:
    refused = {"kind": error.kind, "words": error.words} if error.kind else {}
    return {"line": error.line, "message": error.message, "suggestion": error.suggestion, **refused}


def _step(step: Step) -> dict[str, Any]:
    return {
        "line": step.line,
        "text": step.text,
        **_action(step.action),
        **({"refusal": _error(step.refusal)} if step.refusal else {}),
        **({"source": step.origin.source} if step.origin else {}),
        **({"then": [_step(inner) for inner in step.then]} if step.then else {}),
    }


def _other_reading(action: Action) -> tuple[Action, ...]:
    if isinstance(action, StateIs) and action.as_value:
        return (action.as_value,)
    if isinstance(action, OpenMail) and action.on_the_page:
        return (action.on_the_page,)
    return () if action.verb is Verb.IF else action.parts


def _action(action: Action) -> dict[str, Any]:
    reading = action.target.likeliest if action.target else Reading()
    kind, hint = _type_and_hint(reading)
    return {
        "action": action.verb,
        "value": action.values[0] if action.values else None,
        "element": re.sub(r'^"([^"]*)"$', r"\1", action.target.text) if action.target else None,
        "within": reading.scopes[0].text if reading.scopes else None,
        "ordinal": reading.ordinal.index if reading.ordinal else None,
        "element_type": kind,
        "element_hint": hint,
        "values": list(action.values),
        "mode": action.mode or None,
        "negated": action.negated,
        **({"details": action.details} if action.details else {}),
        **({"seconds": action.seconds} if action.seconds else {}),
        **({"in_mail": True} if action.in_mail else {}),
        **({"subject": action.called, "gist": action.gist or None} if isinstance(action, MessageShown) else {}),
        **({"destination": action.destination.text} if action.verb is Verb.DRAG and action.destination else {}),
        **({"page": action.page.value} if isinstance(action, Check) and action.page else {}),
        **(
            {"either": list(map(_action, action.alternatives))}
            if isinstance(action, Check) and action.alternatives
            else {}
        ),
        **({"or": [_action(each) for each in other]} if (other := _other_reading(action)) else {}),
    }


def _type_and_hint(reading: Reading) -> tuple[str | None, str | None]:
    if not reading.noun:
        return reading.kind, reading.name or reading.selector or ("" if reading.kind else None)
    words = reading.noun.split()
    kind = next((word for word in words if word in _TYPES), words[-1])
    return kind, " ".join(word for word in words if word != kind)


def in_lines(plans: Sequence[Plan]) -> None:
    say = ConsoleReport().say
    for plan in plans:
        spec, steps = plan.spec, list(plan.every_step)
        say(
            (spec.name, "bold"),
            (path_of(f"  {spec.file}"), "dim"),
            (f"  starts at {spec.url}" if spec.url else "", "dim"),
        )
        for note in spec.notes:
            say((f"{note.number:>4}  {note.text}  (not run)", "dim"))
        for before, step in zip((None, *steps), steps, strict=False):
            if plan.after and step is plan.after[0]:
                say(("      After:", "dim"))
            if not before or (before.line, _written(before)) != (step.line, _written(step)):
                say((f"{step.line:>4}  ", "dim"), _written(step))
            say((f"        {in_words(step.action)}", "cyan"), (f"  {step.origin.source}" if step.origin else "", "dim"))
            if other := _other_reading(step.action):
                say((f"        or, if the page has it so: {'; '.join(map(in_words, other))}", "dim"))
        for error in plan.errors:
            if error.kind:
                say((f"{error.line:>4}  ", "dim"), error.text, ("  (not understood)", "red"))
                continue
            advice = f"\n  Try: {error.suggestion}" if error.suggestion else ""
            say((path_of(f"{spec.file}:{error.line}"), "red"), (f"  {error.message}", "red"), advice)
    refusals.in_lines(plans)


def _written(step: Step) -> str:
    return step.origin.written if step.origin else step.text


def in_words(action: Action) -> str:
    if action.verb is Verb.IF:
        return ("unless " if action.negated else "if ") + " and ".join(map(in_words, action.parts))
    parts = [
        action.verb.replace("_", " "),
        "not" if action.negated else "",
        _reading(action.target.likeliest) if action.target else "",
        action.mode,
    ]
    parts += [f'"{value}"' for value in action.values]
    parts += [f"({action.details})" if action.details else "", "in the email" * action.in_mail]
    parts += [f"within {action.seconds} s"] if action.seconds else []
    parts += [f"saying, in other words: {action.gist}"] if isinstance(action, MessageShown) and action.gist else []
    parts += [f'on the page "{action.page.value}"'] if isinstance(action, Check) and action.page else []
    parts += ["→ " + _reading(action.destination.likeliest)] if action.destination and not action.details else []
    parts += [f"or {in_words(each)}" for each in action.alternatives] if isinstance(action, Check) else []
    return " ".join(part for part in parts if part)


def _reading(reading: Reading) -> str:
    ordinal = reading.ordinal
    position = (
        "" if not ordinal else f"#{ordinal.index + 1}" if ordinal.index >= 0 else f"#{-ordinal.index} from the end"
    )
    name = f"[{reading.name}]" if reading.name else reading.selector and f"selector {reading.selector}"
    scopes = [f"{scope.relation} ({scope.text})" for scope in reading.scopes]
    words = [position, ordinal.only if ordinal else "", reading.kind, reading.noun, name, *scopes]
    return " ".join(word for word in words if word) or str(reading.want)
