"""The engine, on a thread of its own, since the test's thread may already hold another Playwright's event loop."""

from __future__ import annotations

import asyncio
import socket
import tempfile
import threading
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from filelock import ReadWriteLock

from pacts import locks
from pacts.model.secrets import SECRETS
from pacts.pytest_plugin.gathering import HOST
from pacts.pytest_plugin.parcel import Parcel
from pacts.runner.application import application
from pacts.runner.attempt import run_one
from pacts.runner.bench import Bench
from pacts.runner.harvest import Harvest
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


class Engine:
    def __init__(self, selection: Selection, settings: Settings, worker: Mapping[str, Any]) -> None:
        """`worker` is what pytest-xdist tells a worker, and empty without it."""
        run_id = worker.get("testrunuid")
        with ExitStack() as opened:
            if settings.app and worker.get(HOST, socket.gethostname()) != socket.gethostname():
                opened.enter_context(_application_of_this_machine(settings, f"pacts-{run_id}"))
            # Pictures and traces travel in the parcel, since the results folder may be on another machine.
            self._out = Path(opened.enter_context(tempfile.TemporaryDirectory()))
            self._bench = Bench(
                settings.model_copy(update={"out": self._out}), selection.specs.values(), selection.library
            )
            self._opened = opened.pop_all()
        self._specs, self._loop = selection.specs, asyncio.new_event_loop()
        has_loner = run_id and any(ALONE in spec.tags for spec in self._specs.values())
        self._room = ReadWriteLock(Path(tempfile.gettempdir(), f"pacts-{run_id}.lock")) if has_loner else None
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def run(self, number: int) -> Parcel:
        bench, spec = self._bench, self._specs[number]
        with self._turn(ALONE in spec.tags):
            result = self._wait(run_one(bench, number, spec, lambda _: None))
        files = {name: (self._out / name).read_bytes() for name in (result.screenshot, result.trace) if name}
        for name in files:
            (self._out / name).unlink()
        harvest, bench.harvest = bench.harvest.scrubbed(), Harvest()
        troubles = bench.service.troubles if bench.service else ()
        warnings = SECRETS.scrub((*bench.warnings, *bench.page_objects.warnings, *troubles))
        return Parcel(result, harvest, files, warnings)

    @contextmanager
    def _turn(self, is_alone: bool) -> Iterator[None]:
        with ExitStack() as held:
            if self._room:
                held.enter_context(self._room.write_lock() if is_alone else self._room.read_lock())
            yield

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C

    def close(self) -> None:
        with self._opened:
            self._wait(self._bench.close())
            self._loop.call_soon_threadsafe(self._loop.stop)
