"""Starts the application under test and the sink for its mail, and stops them afterwards."""

from __future__ import annotations

import http.client
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import IO
from urllib.parse import quote, urlsplit

from pacts.domain.addresses import origin_of
from pacts.domain.problem import Category, Problem, Stopped, UsageError
from pacts.domain.secrets import SECRETS
from pacts.mail.sink import sink
from pacts.settings import Settings
from pacts.settings.schema import App

SMTP_PORT = "PACTS_SMTP_PORT"
SHOWN_OF_LOG = 1500
SCRUBBED_OF_LOG = 100_000  # far more than is shown, so that no secret is cut before it is found
STOPPING_SECONDS = 15  # the supervisor has a shorter limit of its own


@contextmanager
def application(settings: Settings) -> Iterator[None]:
    """Raises `Stopped` where it does not start, or where another server already has its address."""
    mail = sink(settings.folder, settings.mail.port) if settings.mail.sink else nullcontext()
    with mail as port, _running(settings, {SMTP_PORT: str(port)} if port else {}):
        yield


@contextmanager
def _running(settings: Settings, told: dict[str, str]) -> Iterator[None]:
    app = settings.app if settings.app and settings.app.command else None
    url = app and (app.url or settings.base_url)
    if app and not origin_of(url or ""):
        raise UsageError("pacts.toml: [app] needs an http(s) `url`, or `base_url`, to know when the application is up.")
    if not app or not url or (app.reuse and _answers(url)):
        yield
        return
    if _answers(url):
        advice = "Stop it, or set `reuse = true` under [app] to test it as it is."
        summary = f"A server that `{app.command}` did not start already answers at {url}, and may be an older build."
        raise Stopped(Problem(Category.UNREACHABLE, f"{summary} {advice}", suggestion=advice))
    command = [sys.executable, "-P", str(Path(__file__).with_name("supervisor.py")), str(app.command)]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            command,
            env=settings.environment_with(**told),
            cwd=settings.folder,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            _wait_until_up(app, url, process, log)
            yield
        finally:
            process.communicate(timeout=STOPPING_SECONDS)


def _wait_until_up(app: App, url: str, process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
    end = time.monotonic() + app.timeout
    while not (is_up := _answers(url)) and not process.poll() and time.monotonic() < end:
        time.sleep(0.05)
    if is_up and not process.poll():
        return
    what = (
        f"exited with status {process.returncode}"
        if process.returncode
        else f"did not answer at {url} in {app.timeout:g} s"
    )
    summary = f"`{app.command}` {what}.\n{end_of_output(log)}".strip()
    raise Stopped(Problem(Category.UNREACHABLE, summary, suggestion="Check [app] in pacts.toml."))


def end_of_output(log: IO[bytes]) -> str:
    log.seek(max(0, log.seek(0, 2) - SCRUBBED_OF_LOG))
    return SECRETS.scrub(log.read().decode(errors="replace"))[-SHOWN_OF_LOG:]


def _answers(url: str) -> bool:
    """A login in the address is not sent: a refusal is an answer too."""
    site, parts = urlsplit(origin_of(url)), urlsplit(url)
    path = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), safe="%/?&=:@+,;")
    try:
        if site.scheme == "https":
            socket.create_connection((site.hostname, site.port or 443), timeout=2).close()
            return True
        with closing(http.client.HTTPConnection(site.netloc, timeout=5)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status not in (502, 503, 504)
    except (OSError, http.client.HTTPException):
        return False
