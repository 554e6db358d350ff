"""Runs steps on a Playwright page that the caller owns."""

from __future__ import annotations

import textwrap
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pacts.browser.attached_window import AttachedWindow
from pacts.browser.launch import page_of
from pacts.browser.script_calls import ScriptCalls
from pacts.domain.advice import Usage
from pacts.domain.plan import Spec
from pacts.domain.results import TestResult
from pacts.runner.interactive import InteractiveSession
from pacts.runner.locator_updates import LocatorUpdates
from pacts.runner.resources import RunResources
from pacts.runner.step_library import load_library
from pacts.settings import Settings
from pacts.spec.files import shared_for


class AttachedPage:
    def __init__(self, window: AttachedWindow, settings: Settings) -> None:
        library, file = load_library(settings.steps), Path("steps")
        self._window, self._resources, self._open = window, RunResources(settings, (), library), ExitStack()
        page = page_of(window, ScriptCalls(window, settings.timeout))
        session = self._open.enter_context(self._resources.session(Spec("", file, 1), page, Usage(), lambda _: None))
        self._interactive = InteractiveSession(
            self._resources, session, file, (*shared_for(file, settings.folder), *library.shared)
        )
        self.remembered = session.notes.remembered

    @classmethod
    async def on(cls, page: Any, settings: Settings) -> AttachedPage:
        window = AttachedWindow(page, settings.timeout)
        await window.open()
        window.follows_new_tabs = False
        return cls(window, settings)

    async def do(self, sentences: str) -> TestResult:
        resources, url = self._resources, self._window.url
        self._interactive.session.notes.start_url = url if "://" in url else None
        self._interactive.session.notes.entries.forget()  # the caller may have changed any field meanwhile
        with self._window.in_charge():
            result = await self._interactive.do(textwrap.dedent(sentences))
        locator_updates, resources.locator_updates = resources.locator_updates, LocatorUpdates()
        for warning in locator_updates.save(resources.page_objects, resources.settings):
            warnings.warn(warning, stacklevel=1)
        return result
