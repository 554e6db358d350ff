"""The page that an agent has open between its calls."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

from pacts.domain.problem import UsageError
from pacts.domain.results import TestResult
from pacts.runner.application import application
from pacts.runner.workbench import Workbench, workbench
from pacts.settings import Settings
from pacts.wording.outline import Outline


class LiveSession:
    """Calls may come side by side, and a page takes one at a time."""

    def __init__(self, settings: Callable[[], Settings]) -> None:
        self._settings, self._turn = settings, asyncio.Lock()
        self._page, self._application = AsyncExitStack(), ExitStack()
        self._bench: Workbench | None = None

    @property
    def bench(self) -> Workbench:
        if not self._bench:
            raise UsageError("No page is open. Call `open` first.")
        return self._bench

    async def open(self, url: str) -> None:
        async with self._turn:
            await self.close()
            settings = self._settings()
            self._application.enter_context(application(settings))
            self._bench = await self._page.enter_async_context(workbench(settings, url, Path("mcp")))

    async def look(self, with_picture: bool) -> tuple[Outline, bytes | None]:
        async with self._turn:
            return await self.bench.look(with_picture)

    async def do(self, step: str) -> TestResult:
        async with self._turn:
            return await self.bench.do(step)

    async def close(self) -> None:
        self._bench = None
        with self._application:
            await self._page.aclose()
