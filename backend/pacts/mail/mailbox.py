"""The mail of one test."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Protocol

from pacts.domain.mail import HOW_TO_SET_UP, NO_MAILBOX, Mail
from pacts.domain.problem import Category, Problem, Stopped


class Store(Protocol):
    def listed(self) -> dict[str, list[str]]:
        """The recipients of each message that has come since it was opened, by id. The oldest first."""

    def content_of(self, id_: str) -> bytes: ...


class OwnMailbox:
    def __init__(self, opener: Callable[[], Store] | None = None, address: str = "", is_shared: bool = False) -> None:
        self.address, self.is_shared = address, is_shared
        self._opener, self._read = opener, dict[str, Mail]()
        self._store: Store | None = None

    @property
    def is_set_up(self) -> bool:
        return self._opener is not None

    async def open(self) -> None:
        """What came before answers for nothing."""
        if self._opener and not self._store:
            self._store = await asyncio.to_thread(self._opener)

    async def messages(self, is_wanted: Callable[[str], bool]) -> list[Mail]:
        from pacts.mail.reading import read

        await self.open()
        if not self._store:
            raise Stopped(Problem(Category.SPEC, NO_MAILBOX, suggestion=HOW_TO_SET_UP))
        listed = await asyncio.to_thread(self._store.listed)
        wanted = {id_: own for id_, recipients in listed.items() if (own := list(filter(is_wanted, recipients)))}
        for id_ in wanted.keys() - self._read.keys():
            self._read[id_] = read(id_, await asyncio.to_thread(self._store.content_of, id_), wanted[id_])
        return [self._read[id_] for id_ in wanted]
