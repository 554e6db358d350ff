"""Saved logins on disk. They are as good as passwords, so only their owner may read them and git never sees them."""

from __future__ import annotations

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pacts.domain.deadline import Deadline
from pacts.files import private_folder, write_whole

FOLDER = Path(".pacts/logins")
LONGEST_LOGIN_SECONDS = 300  # a person may have to approve it
_KEYS = {"url", "state", "session"}


class LoginStore:
    def __init__(self, project: Path, warnings: list[str]) -> None:
        self._folder, self._warnings = project / FOLDER, warnings
        self._unwritten: dict[str, str] = {}
        self.turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def read(self, key: str) -> str | None:
        try:
            text = self._unwritten.get(key) or (self._folder / f"{key}.json").read_text("utf-8")
            return text if isinstance(login := json.loads(text), dict) and login.keys() >= _KEYS else None
        except (OSError, ValueError):  # missing or damaged: the test logs in again, and replaces it
            return None

    def write(self, key: str, storage: str) -> None:
        try:
            private_folder(self._folder)
            write_whole(self._folder / f"{key}.json", storage, mode=0o600)
        except OSError as error:
            self._unwritten[key] = storage
            self._warnings.append(f"A login was kept for this run only: {self._folder}: {error.strerror}.")

    async def between_processes(self, key: str) -> FileLock | None:
        """None where the folder cannot be written, which `write` reports, or the other process never finishes."""
        lock = FileLock(self._folder / f"{key}.lock", mode=0o600, thread_local=False)
        deadline = Deadline(LONGEST_LOGIN_SECONDS)
        while not deadline.expired:
            try:
                private_folder(self._folder)
                lock.acquire(blocking=False)
            except Timeout:
                await asyncio.sleep(0.05)
            except OSError:
                return None
            else:
                return lock
        return None

    @contextmanager
    def for_test(self) -> Iterator[HeldLogins]:
        logins = HeldLogins(self)
        try:
            yield logins
        finally:
            logins.release_all()


class HeldLogins:
    def __init__(self, store: LoginStore) -> None:
        self._store = store
        self._held: dict[str, FileLock | None] = {}

    def stored(self, key: str) -> str | None:
        return self._store.read(key)

    async def hold(self, key: str) -> None:
        self.release_all()  # one that failed halfway must not keep others, or this test's After steps, waiting
        await self._store.turns[key].acquire()
        self._held[key] = None
        self._held[key] = await self._store.between_processes(key)

    def release(self, key: str, storage: str | None = None) -> None:
        if storage:
            self._store.write(key, storage)
        if key in self._held:
            if lock := self._held.pop(key):
                lock.release()
            self._store.turns[key].release()

    def release_all(self) -> None:
        for key in list(self._held):
            self.release(key)
