"""What the tests of a run share: the browser, the page objects, the logins and the model."""

from __future__ import annotations

import asyncio
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, cast

from pacts import output
from pacts.actions.context import Notes
from pacts.browser.launch import Launcher
from pacts.browser.options import BrowserOptions
from pacts.browser.window import BrowserWindow
from pacts.discovery.meaning import Lexicon
from pacts.domain.advice import Usage
from pacts.domain.plan import Spec
from pacts.domain.results import Status, StepResult, TestResult, Verdict
from pacts.domain.secrets import SECRETS, SHORTEST_KEY
from pacts.domain.variables import substitute
from pacts.language import planning
from pacts.ocr import RapidReader
from pacts.pom.store import PageObjects
from pacts.ports import LivePage
from pacts.runner import downloads
from pacts.runner.external_steps import ExternalStepRunner
from pacts.runner.locator_updates import LocatorUpdates
from pacts.runner.logins import LoginStore
from pacts.runner.mailboxes import mailbox_for
from pacts.runner.origins import addresses_in, trusted_origins
from pacts.runner.secrets import known_secrets, written_in
from pacts.runner.server_log import LogFile
from pacts.runner.step_library import StepLibrary
from pacts.runner.teaching import PersonAtHand, Terminal
from pacts.runner.variables import Variables
from pacts.settings import Settings

if TYPE_CHECKING:
    from pacts.agents.state import Session, State
    from pacts.llm.service import Service
    from pacts.ports import Adviser


def model_service(settings: Settings) -> Service | None:
    if not settings.model:
        return None
    from pacts.llm.service import ModelOptions, Service

    limits = settings.llm_budget, settings.llm_timeout, settings.llm_page_tokens
    return Service(ModelOptions(settings.model, settings.uses_vertex, *limits, settings.langsmith, settings.gemini_key))


def browser_options(settings: Settings, named: Iterable[str]) -> BrowserOptions:
    same = {"headed", "timeout", "connect", "device", "viewport", "locale", "timezone", "headers", "basic_auth", "proxy", "ignore_https_errors"}  # fmt: skip
    return BrowserOptions(
        settings.browser_path,
        kind=settings.browser,
        origins=trusted_origins(settings, named),
        **settings.model_dump(include=same),
    )


class RunResources:
    def __init__(
        self,
        settings: Settings,
        specs: Iterable[Spec],
        library: StepLibrary,
        say: Callable[[str], None] = output.say,
        address: str = "",
    ) -> None:
        """`address` is where a session with no spec starts."""
        self.settings, self.variables, self._library, self._say = settings, settings.variables, library, say
        self._terminal = Terminal() if settings.teach else None
        plans = [planning.plan(spec) for spec in specs]
        known_secrets(plans, settings, self.variables)
        SECRETS.add_from(address)
        named = (url for plan in plans for url in addresses_in(plan, self._variables_of(plan.spec)))
        self.launcher = Launcher(browser_options(settings, (address, *named)))
        self.page_objects, self.service = PageObjects(settings.locators), model_service(settings)
        self.locator_updates, self.warnings = LocatorUpdates(), list[str]()
        self._lexicon, self._ocr = Lexicon(settings.words.same, settings.words.opposites), RapidReader()
        self._logins, self._asking = LoginStore(settings.folder, self.warnings), asyncio.Lock()
        self._cannot_start = {
            id(plan.spec)
            for plan in plans
            if planning.obstacles(plan, self._variables_of(plan.spec), settings.base_url)
            # A model, or a stored answer of one, may yet make something of a line that is not understood.
            and not (plan.errors and {error.line for error in plan.errors} <= {line.number for line in plan.unread})
        }

    def cannot_start(self, spec: Spec) -> bool:
        return id(spec) in self._cannot_start

    def _variables_of(self, spec: Spec) -> Variables:
        return Variables(
            self.variables | dict(spec.data) if spec.data else self.variables, SECRETS, self.settings.timezone
        )

    @contextmanager
    def session(
        self,
        spec: Spec,
        page: LivePage,
        usage: Usage,
        on_step: Callable[[StepResult], None],
        handed: Mapping[str, str] | None = None,
    ) -> Iterator[Session]:
        from pacts.agents.state import Session

        settings, variables = self.settings, self._variables_of(spec)
        remembered, log = dict(handed or {}), settings.app and settings.app.log

        def own_page() -> object:
            found = cast(BrowserWindow, page.window).page
            found.set_default_timeout(settings.timeout * 1000)
            return found

        with self._logins.for_test() as logins:
            yield Session(
                page,
                Notes(
                    spec.file.parent,
                    substitute(spec.url, ChainMap(remembered, cast(dict[str, str], variables))),
                    settings.base_url,
                    downloads,
                    mailbox_for(settings, variables.inbox),
                    settings.secrets,
                    remembered=remembered,
                ),
                variables,
                settings.timeout,
                settings.max_heal_rounds,
                self.page_objects,
                self._lexicon,
                self._ocr,
                self.page_objects,
                logins,
                ExternalStepRunner(
                    self._library.custom,
                    own_page,
                    settings.python_step_timeout,
                    settings.headed,
                    self._say,
                    self._asking,
                ),
                self.adviser(usage),
                settings.explain,
                settings.slow_mo / 1000,
                on_step,
                PersonAtHand(self._terminal, page.controls, self._say) if self._terminal else None,
                settings.llm_pictures,
                settings.keep_going,
                settings.pictures,
                LogFile(settings.folder / log) if log else None,
            )

    def learn(self, file: Path, final: State, session: Session) -> None:
        """Help that nothing has confirmed is kept too, for review, unless the test went on to fail."""
        helped, session.helped = session.helped, []
        if not final["verdict"].is_green and final["verdict"] is not Verdict.UNVERIFIED:
            done = {step.line for step in final["results"] if step.status is Status.HEALED}
            doubtful = {step.line for step in final["results"] if step.status in (Status.FAIL, Status.SKIPPED)}
            doubtful |= {error.line for error in session.confirmations.lacking}
            helped = [each for each in helped if each.line in done - doubtful]
        seen = (*(final["observations"] if final["verdict"].is_green else ()), *helped)
        self.locator_updates.add(LocatorUpdates([(str(file), each) for each in seen]))
        self.page_objects.share(str(file), helped)

    @property
    def secret_variables(self) -> dict[str, str]:
        """The name for each value."""
        return {value: name for name, value in self.settings.secret_variables.items() if len(value) >= SHORTEST_KEY}

    def adviser(self, usage: Usage) -> Adviser | None:
        if not self.service:
            return None
        from pacts.llm.adviser import ModelAdviser

        return ModelAdviser(self.service, usage)

    def warn_of_trace(self, spec: Spec, result: TestResult) -> None:
        if not result.trace:
            if self.settings.trace and result.steps and result.verdict is not Verdict.INVALID:
                self.warnings.append(f"A trace could not be saved in {self.settings.out}.")
            return
        plan = planning.plan(spec)
        written = substitute(written_in(plan), self.variables) + repr((self.settings.headers, self.settings.basic_auth))
        if SECRETS.is_in(written):
            self.warnings.append(
                f"{result.trace} holds a secret in clear: a trace cannot be scrubbed. Do not share it."
            )

    async def close(self) -> None:
        await self.launcher.close()
        if self.service:
            await self.service.close()
            self.warnings += self.service.troubles
