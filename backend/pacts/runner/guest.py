"""The engine on a page that is not its own."""

from __future__ import annotations

import textwrap
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pacts.browser.adopted import AdoptedWindow
from pacts.browser.bridge import Bridge
from pacts.browser.launch import page_of
from pacts.model.advice import Usage
from pacts.model.plan import Spec
from pacts.model.results import TestResult
from pacts.runner.bench import Bench
from pacts.runner.harvest import Harvest
from pacts.runner.library import load_library
from pacts.runner.live import Live
from pacts.settings import Settings
from pacts.spec.files import shared_for


class Guest:
    def __init__(self, window: AdoptedWindow, settings: Settings) -> None:
        library, file = load_library(settings.steps), Path("steps")
        self._window, self._bench, self._open = window, Bench(settings, (), library), ExitStack()
        page = page_of(window, Bridge(window, settings.timeout))
        session = self._open.enter_context(self._bench.session(Spec("", file, 1), page, Usage(), lambda _: None))
        self._live = Live(self._bench, session, file, (*shared_for(file, settings.folder), *library.shared))
        self.remembered = session.notes.remembered

    @classmethod
    async def on(cls, page: Any, settings: Settings) -> Guest:
        window = AdoptedWindow(page, settings.timeout)
        await window.open()
        window.follows_new_tabs = False
        return cls(window, settings)

    async def do(self, sentences: str) -> TestResult:
        bench, url = self._bench, self._window.url
        self._live.session.notes.start_url = url if "://" in url else None
        with self._window.in_charge():
            result = await self._live.do(textwrap.dedent(sentences))
        harvest, bench.harvest = bench.harvest, Harvest()
        for warning in harvest.save(bench.page_objects, bench.settings):
            warnings.warn(warning, stacklevel=1)
        return result
