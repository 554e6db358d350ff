"""An SMTP server on loopback that delivers nothing. It keeps each message as a file, so that workers in other processes can read it."""

from __future__ import annotations

import asyncio
import json
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pacts.domain.mail import LARGEST_MESSAGE
from pacts.domain.problem import UsageError
from pacts.files import private_folder, write_whole

FOLDER = Path(".pacts/mail")


class _Keeper:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def handle_DATA(self, _server: object, _session: object, envelope: Any) -> str:  # noqa: N802 - aiosmtpd's name
        kept = {
            "recipients": [each.lower() for each in envelope.rcpt_tos],
            "content": envelope.content.decode("latin-1"),
        }
        write_whole(self._folder / f"{time.time_ns()}.json", json.dumps(kept), mode=0o600)
        return "250 Kept"


@contextmanager
def sink(project: Path, port: int) -> Iterator[int]:
    """Yields its port. The messages are gone afterwards."""
    from aiosmtpd.smtp import SMTP, AuthResult

    class Server(SMTP):
        line_length_limit = LARGEST_MESSAGE  # real mail servers forgive long lines too

    logging.getLogger("mail.log").disabled = True  # it would log logins
    options: dict[str, Any] = {"hostname": "localhost", "data_size_limit": LARGEST_MESSAGE, "enable_SMTPUTF8": True}
    options |= {"auth_require_tls": False, "authenticator": lambda *_: AuthResult(success=True)}
    with ExitStack() as held:
        loop = held.enter_context(closing(asyncio.new_event_loop()))
        try:
            keeper = _Keeper(Path(held.enter_context(TemporaryDirectory(dir=private_folder(project / FOLDER)))))
            server = loop.run_until_complete(
                loop.create_server(lambda: Server(keeper, loop=loop, **options), "127.0.0.1", port)
            )
        except OSError as error:
            raise UsageError(f"The mail sink cannot start: {error}. Check [mail] in pacts.toml.") from None
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            server.close()
            for talk in (talks := asyncio.all_tasks(loop)):  # an application may keep its connection open
                talk.cancel()
            loop.run_until_complete(asyncio.wait(talks) if talks else asyncio.sleep(0))


class SinkStore:
    def __init__(self, project: Path) -> None:
        self._folder, self._since = project / FOLDER, time.time_ns()
        self._recipients: dict[str, list[str]] = {}

    def listed(self) -> dict[str, list[str]]:
        for file in sorted(self._folder.glob("*/[0-9]*.json"), key=lambda each: each.name):
            if int(file.stem) >= self._since and str(file) not in self._recipients:
                with suppress(FileNotFoundError):  # it was another run's, which has ended
                    self._recipients[str(file)] = json.loads(file.read_bytes())["recipients"]
        return self._recipients

    def content_of(self, id_: str) -> bytes:
        return str(json.loads(Path(id_).read_bytes())["content"]).encode("latin-1")
