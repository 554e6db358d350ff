"""Sentences carried out one at a time, on a page that stays open."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from pacts.agents.planner import planned
from pacts.agents.state import Session, State
from pacts.graph import run_more
from pacts.language.lines import last_target
from pacts.model.plan import Shared, SpecError
from pacts.model.results import TestResult
from pacts.model.secrets import SECRETS
from pacts.runner.bench import Bench
from pacts.runner.harvest import Harvest
from pacts.runner.secrets import known_secrets
from pacts.spec import text
from pacts.spec.drafts import finished


@dataclass
class Live:
    bench: Bench
    session: Session
    file: Path
    shared: tuple[Shared, ...]
    _state: State | None = None

    async def do(self, sentences: str) -> TestResult:
        """`sentences` reads as the steps of a spec do."""
        bench, session, earlier = self.bench, self.session, self._state or State()
        specs = finished(text.read(f"Steps:\n{sentences}", self.file, first_line=0), self.file).specs
        spec = replace(specs[0], shared=self.shared)
        if len(specs) > 1 or spec.after or spec.url:
            refusal = SpecError(
                1, "Only steps can be run here, without `Test:`, `URL:`, `After:` or several data rows."
            )
            spec = replace(spec, errors=(refusal,))
        done = earlier["plan"].steps if earlier else ()
        plan = await planned(spec, session, last_target(done))
        known_secrets([plan], bench.settings, bench.variables)
        final = await run_more(earlier, plan, session)
        session.logins.release_all()
        if not plan.errors:
            self._state = final
        if final["verdict"].is_green:
            bench.harvest.add(Harvest([(str(self.file), seen) for seen in final["observations"]], session.learned[:]))
        session.learned.clear()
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
