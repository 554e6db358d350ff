"""Runs tests on a thread of its own, since pytest's thread may already hold another Playwright's event loop."""

from __future__ import annotations

import asyncio
import socket
import tempfile
import threading
from collections.abc import Container, Coroutine, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from filelock import ReadWriteLock

from pacts import locks
from pacts.domain.results import TestResult
from pacts.domain.secrets import SECRETS
from pacts.pytest_plugin.reporting import HOST
from pacts.pytest_plugin.worker_result import WorkerResult
from pacts.runner.application import application
from pacts.runner.chains import Chains
from pacts.runner.locator_updates import LocatorUpdates
from pacts.runner.resources import RunResources
from pacts.runner.selection import ALONE, Selection
from pacts.settings import Settings

T = TypeVar("T")


@contextmanager
def _application_of_this_machine(settings: Settings, run: str) -> Iterator[None]:
    """The first of its workers starts it."""
    folder = Path(tempfile.gettempdir())
    with ExitStack() as running:
        with locks.held(folder / f"{run}.starting", settings.app.timeout + 30 if settings.app else 0):
            if not (mark := folder / f"{run}.started").exists():
                running.enter_context(application(settings))
                mark.touch()
                running.callback(mark.unlink)
        yield


class BackgroundRunner:
    def __init__(self, selection: Selection, settings: Settings, worker: Mapping[str, Any]) -> None:
        """`worker` is what pytest-xdist tells a worker, and empty without it."""
        run_id = worker.get("testrunuid")
        with ExitStack() as opened:
            if settings.app and worker.get(HOST, socket.gethostname()) != socket.gethostname():
                opened.enter_context(_application_of_this_machine(settings, f"pacts-{run_id}"))
            # Pictures and traces travel with the result, since the results folder may be on another machine.
            self._out = Path(opened.enter_context(tempfile.TemporaryDirectory()))
            self._resources = RunResources(
                settings.model_copy(update={"out": self._out}), selection.specs.values(), selection.library
            )
            self._opened = opened.pop_all()
        self._specs, self._loop = selection.specs, asyncio.new_event_loop()
        self._selection, self._chains = selection, Chains(self._resources, selection)
        self._ahead: dict[int, TestResult] = {}
        has_alone = run_id and any(ALONE in spec.tags for spec in self._specs.values())
        self._alone_lock = ReadWriteLock(Path(tempfile.gettempdir(), f"pacts-{run_id}.lock")) if has_alone else None
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def run(self, number: int, chosen: Container[int]) -> WorkerResult:
        """What it needs is run first. One of those that is among the `chosen` is reported when its own turn comes."""
        resources, brought = self._resources, []
        for needed in (each for each in self._selection.needed_by(number) if each not in self._chains.results):
            if needed in chosen:
                self._ahead[needed] = self._run(needed)
            else:
                brought.append(self._run(needed))
        result = self._ahead.pop(number, None) or self._run(number)
        files = {name: (self._out / name).read_bytes() for each in (result, *brought) for name in each.attachments}
        for name in files:
            (self._out / name).unlink()
        locator_updates, resources.locator_updates = resources.locator_updates.scrubbed(), LocatorUpdates()
        troubles = resources.service.troubles if resources.service else ()
        warnings = SECRETS.scrub((*resources.warnings, *resources.page_objects.warnings, *troubles))
        return WorkerResult(result, locator_updates, files, warnings, tuple(brought))

    def _run(self, number: int) -> TestResult:
        with self._alone_if_asked(ALONE in self._specs[number].tags):
            return self._wait(self._chains.run(number))

    def unmet(self, number: int) -> TestResult | None:
        return self._chains.unmet(number)

    @contextmanager
    def _alone_if_asked(self, is_alone: bool) -> Iterator[None]:
        with ExitStack() as held:
            if self._alone_lock:
                held.enter_context(self._alone_lock.write_lock() if is_alone else self._alone_lock.read_lock())
            yield

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C

    def close(self) -> None:
        with self._opened:
            self._wait(self._resources.close())
            self._loop.call_soon_threadsafe(self._loop.stop)
