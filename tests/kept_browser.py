"""One browser, with its tabs, for the runs that a test process makes itself. Opening them costs more than a short run."""

import asyncio
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from pacts.browser.launch import Launcher
from pacts.browser.options import BrowserOptions
from reused_tabs import reused_tabs


def _is_plain(options):
    return options == replace(
        BrowserOptions(), program=options.program, timeout=options.timeout, origins=options.origins
    )


class KeptBrowser:
    """A run that asks for a device, a locale or the like gets a browser of its own."""

    def __init__(self):
        self._runner = self._process = None
        self._idle_tabs = defaultdict(list)

    def run(self, suite):
        # Playwright's objects belong to one event loop, so that is kept too.
        self._runner = self._runner or asyncio.Runner(loop_factory=asyncio.new_event_loop)
        with self._lent(), reused_tabs(self._idle_tabs):
            return self._runner.run(suite.run())

    def close(self):
        if self._process:
            self._runner.run(self._process.end())
        if self._runner:
            self._runner.close()
        self._runner = self._process = None

    @contextmanager
    def _lent(self):
        async def start(launcher, really=Launcher.start):
            if not _is_plain(launcher._options):
                return await really(launcher)
            launcher._process = launcher._process or self._process
            self._process = await really(launcher)  # a new one, if the last was lost
            return self._process

        async def close(launcher, really=Launcher.close):
            if launcher._process is not self._process:
                await really(launcher)

        with (
            patch.object(Launcher, "start", start),
            patch.object(Launcher, "close", close),
            patch.object(Launcher, "prepare"),  # an idle tab is ready sooner than a spare one
        ):
            yield


KEPT_BROWSER = KeptBrowser()
