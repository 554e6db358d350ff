"""Starts the application under test, and stops it afterwards."""

from __future__ import annotations

import http.client
import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from pacts.model.problem import Category, Problem, Stopped, UsageError
from pacts.settings import Settings

STOPPING_SECONDS = 5


@contextmanager
def application(settings: Settings) -> Iterator[None]:
    """An application that already answers is used as it is."""
    app = settings.app
    url = app and (app.url or settings.base_url)
    if app and not url:
        raise UsageError("pacts.toml: [app] needs `url`, or `base_url`, to know when the application is up.")
    if not app or not url or _answers(url):
        yield
        return
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            app.command,
            shell=True,
            cwd=settings.folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            end = time.monotonic() + app.timeout
            while not _answers(url):
                if process.poll() or time.monotonic() > end:
                    log.seek(0)
                    what = (
                        f"exited with status {process.returncode}"
                        if process.returncode
                        else f"did not answer at {url} in {app.timeout:g} s"
                    )
                    raise Stopped(
                        Problem(
                            Category.UNREACHABLE,
                            f"`{app.command}` {what}.\n{log.read()[-1500:].decode(errors='replace')}".strip(),
                        )
                    )
                time.sleep(0.05)
            yield
        finally:
            _stop(process)


def _answers(url: str) -> bool:
    parts = urlsplit(url)
    try:
        if parts.scheme == "https":
            socket.create_connection((parts.hostname, parts.port or 443), timeout=2).close()
            return True
        with closing(http.client.HTTPConnection(parts.netloc, timeout=5)) as connection:
            connection.request("GET", parts.path or "/")
            return connection.getresponse().status not in (502, 503, 504)
    except (OSError, http.client.HTTPException):
        return False


def _stop(process: subprocess.Popen[bytes]) -> None:
    if os.name == "nt":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True, check=False)
        return
    # The command runs in a shell, so the server is a child in its group.
    for ending in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, ending)
            process.wait(STOPPING_SECONDS)
