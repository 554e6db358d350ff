"""Sentences carried out one at a time, on a page that stays open."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pacts.agents.planner import planned
from pacts.agents.state import Session, State
from pacts.domain.plan import Shared, SpecError
from pacts.domain.problem import Stopped
from pacts.domain.results import TestResult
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
