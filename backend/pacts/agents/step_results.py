"""The results of steps that never ran."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from pacts.domain.plan import Step, Verb
from pacts.domain.results import Status, StepResult
from pacts.domain.secret_search import SHORTEST_ANYWHERE
from pacts.domain.secrets import Secrets
from pacts.domain.variables import VARIABLE


def unreached(steps: Sequence[Step]) -> list[StepResult]:
    """Only the page can say that a field is for a password, so what was meant for a field that nobody saw is hidden."""
    results = []
    for _, same_line in groupby(steps, key=lambda step: step.line):
        line = list(same_line)
        typed = (step.action.value for step in line if step.action.verb is Verb.FILL)
        unseen = Secrets(value for value in typed if len(value) >= SHORTEST_ANYWHERE and not VARIABLE.search(value))
        results += [
            unseen.scrub(StepResult(step.line, step.text, Status.SKIPPED, action=step.action.verb, **origin_of(step)))
            for step in line
        ]
    return results


def origin_of(step: Step) -> dict[str, Any]:
    return asdict(step.origin) if step.origin else {}
