"""A page that stays open, on which steps are tried and those that work are kept: for `shell`, `look` and `mcp`."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pacts.actions.navigation import resolve
from pacts.domain.advice import Usage
from pacts.domain.element import Element
from pacts.domain.plan import Spec
from pacts.domain.problem import UsageError
from pacts.domain.results import TestResult
from pacts.domain.secrets import SECRETS
from pacts.page.markup import numbered
from pacts.runner.chains import Chains
from pacts.runner.interactive import InteractiveSession
from pacts.runner.resources import RunResources
from pacts.runner.resuming import Stop
from pacts.runner.step_library import load_library
from pacts.settings import Settings
from pacts.spec.files import shared_for
from pacts.spec.writing import password_name, spec_text
from pacts.wording.outline import Outline, outline_of


@dataclass
class Workbench:
    url: str
    _steps: InteractiveSession
    kept: list[str] = field(default_factory=list)

    async def do(self, sentence: str) -> TestResult:
        result = await self._steps.do(sentence)
        if not result.rca:
            self.kept.append(sentence)
        return result

    async def look(self, with_picture: bool = False) -> tuple[Outline, bytes | None]:
        session = self._steps.session
        await session.page.reader.settle("deep", session.timeout)
        SECRETS.add_from(session.page.window.url)
        page = await session.page.reader.whole_page()
        elements = {number: Element(node.key) for number, node in numbered(page).items()}
        outline = await outline_of(session.page, page)
        listed = {each.number: elements[each.number] for each in outline.controls}
        picture = await session.page.screenshots.numbered(listed, is_whole_page=True) if with_picture else None
        return SECRETS.scrub(outline), picture

    def as_spec(self, name: str) -> str:
        hidden, said = self._steps.resources.secret_variables, "\n".join((self.url, *self.kept))
        typed = sorted((secret for secret in SECRETS.values - hidden.keys() if secret in said), key=said.index)
        return spec_text(
            name, self.url, self.kept, hidden | {secret: password_name(at) for at, secret in enumerate(typed)}
        )


@asynccontextmanager
async def workbench(settings: Settings, url: str, file: Path) -> AsyncIterator[Workbench]:
    """`file` stands for the spec, whose place decides which shared steps there are."""
    if not url and not settings.base_url:
        raise UsageError("Give the address to start at, or set base_url.")
    library = load_library(settings.steps)
    resources = RunResources(settings, (), library, address=url)
    shared = (*shared_for(file, settings.folder), *library.shared)
    try:
        async with resources.launcher.page() as page:
            with resources.session(Spec("", file, 1, url or "/"), page, Usage(), lambda _: None) as session:
                address = resolve(session.notes.start_url or "/", session.notes)
                await page.window.open()
                await page.window.go_to(address)
                yield Workbench(url or "/", InteractiveSession(resources, session, file, shared))
    finally:
        await resources.close()


@asynccontextmanager
async def workbench_at(settings: Settings, stop: Stop) -> AsyncIterator[Workbench]:
    """In the middle of a test, with the tests that it needs and its earlier steps done."""
    selection, spec = stop.selection, stop.selection.specs[stop.number]
    resources = RunResources(settings, selection.specs.values(), selection.library)
    chains = Chains(resources, selection)
    try:
        for needed in selection.needed_by(stop.number):
            await chains.run(needed)
        if unmet := chains.unmet(stop.number):
            raise UsageError(
                f'The test needs "{unmet.name}", which was not green. {unmet.rca.summary if unmet.rca else ""}'
            )
        async with resources.launcher.page() as page:
            with resources.session(spec, page, Usage(), lambda _: None, chains.handed_to(stop.number)) as session:
                steps = InteractiveSession(resources, session, spec.file, spec.shared)
                done, cause = await steps.run_up_to(spec, stop.line)
                if cause:
                    raise UsageError(
                        f"The test did not get as far as line {stop.line}. At line {cause.line}: {cause.summary}"
                    )
                yield Workbench(spec.url or "/", steps, done)
    finally:
        await resources.close()
