"""Sentences carried out one at a time, on a page that stays open."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from pacts.agents.planner import planned
from pacts.agents.state import Session, State
from pacts.domain.plan import Action, Shared, Spec, SpecError, Step, Verb
from pacts.domain.problem import Stopped, UsageError
from pacts.domain.results import Rca, TestResult, Verdict
from pacts.domain.secrets import SECRETS
from pacts.graph import run_more
from pacts.language.lines import last_target
from pacts.runner.resources import RunResources
from pacts.runner.secrets import known_secrets
from pacts.spec import text
from pacts.spec.drafts import finished


@dataclass
class InteractiveSession:
    resources: RunResources
    session: Session
    file: Path
    shared: tuple[Shared, ...]
    _state: State | None = None

    async def run_up_to(self, spec: Spec, line: int) -> tuple[list[str], Rca | None]:
        """The lines before that one, as the spec has them; and why they did not all pass."""
        plan = await planned(spec, self.session)
        steps = tuple(takewhile(lambda step: step.line != line, plan.steps))
        if len(steps) == len(plan.steps) and all(error.line != line for error in plan.errors):
            raise UsageError(f"{spec.file} has no step at line {line}.")
        # A line that is not understood has no steps, and is just what the tester may have come to reword.
        steps = tuple(takewhile(lambda step: step.line < line, steps)) if len(steps) == len(plan.steps) else steps
        errors = tuple(error for error in plan.errors if error.line < line)
        start = Step(spec.line, "Open the start page", Action(Verb.WAIT))
        self._state = await run_more(
            State(), replace(plan, steps=steps or (start,), after=(), errors=errors), self.session
        )
        said = ((step.line, step.origin.written if step.origin else step.text) for step in steps)
        cause = self._state["rca"] if self._state["verdict"] is not Verdict.UNVERIFIED else None
        return [text for _, text in dict.fromkeys(said)], SECRETS.scrub(cause)

    async def do(self, sentences: str) -> TestResult:
        """`sentences` reads as the steps of a spec do."""
        resources, session, earlier = self.resources, self.session, self._state or State()
        specs = finished(text.read(f"Steps:\n{sentences}", self.file, first_line=0), self.file).specs
        spec = replace(specs[0], shared=self.shared)
        if len(specs) > 1 or spec.after or spec.url:
            refusal = SpecError(
                1, "Only steps can be run here, without `Test:`, `URL:`, `After:` or several data rows."
            )
            spec = replace(spec, errors=(refusal,))
        with suppress(Stopped):  # a later step may ask for the mail that these bring, and will then meet the trouble
            await session.notes.mailbox.open()
        done = earlier["plan"].steps if earlier else ()
        plan = await planned(spec, session, last_target(done))
        known_secrets([plan], resources.settings, resources.variables)
        final = await run_more(earlier, plan, session)
        session.logins.release_all()
        if not plan.errors:
            self._state = final
        resources.learn(self.file, final, session)
        steps = final["results"][len(done) :]
        return SECRETS.scrub(
            TestResult(
                sentences,
                str(self.file),
                1,
                final["verdict"],
                sum(step.duration_ms for step in steps),
                steps=steps,
                rca=final["rca"],
            )
        )
