"""`--teach`: the tester answers where the rules stop, in the browser or in the terminal."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable

from pacts.domain.element import Element
from pacts.domain.problem import UsageError
from pacts.ports import BrowserControls
from pacts.runner.external_steps import in_thread

POLL_SECONDS = 0.1
_HOW = "Click the element in the browser, or type another wording here. An empty line lets the step fail."


class Terminal:
    """A read cannot be called off, so one that a click has overtaken serves the next question."""

    def __init__(self) -> None:
        if not sys.stdin or not sys.stdin.isatty():
            raise UsageError("--teach asks a person, and there is no terminal to ask in.")
        self._reading: asyncio.Future[str] | None = None

    def listen(self) -> asyncio.Future[str]:
        if not self._reading or self._reading.done():
            self._reading = asyncio.ensure_future(in_thread(sys.stdin.readline))
        return self._reading


class PersonAtHand:
    def __init__(self, terminal: Terminal, controls: BrowserControls, say: Callable[[str], None]) -> None:
        self._terminal, self._controls, self._say = terminal, controls, say

    async def ask(self, request: str) -> str | Element | None:
        typed = self._terminal.listen()
        try:
            pointed = await self._controls.pointing(True)
            self._say(f"{request}\n  {_HOW}")
            while not pointed and not typed.done():
                await asyncio.wait([typed], timeout=POLL_SECONDS)
                pointed = await self._controls.pointing(True)
        finally:
            await self._controls.pointing(False)
        return pointed or typed.result().strip() or None
