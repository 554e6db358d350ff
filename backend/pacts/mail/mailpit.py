"""Reads a Mailpit server over its API."""

from __future__ import annotations

from datetime import datetime
from urllib.parse import quote

import httpx2

from pacts.domain.mail import LARGEST_MESSAGE
from pacts.domain.problem import Category, Problem, Stopped

ANSWER_SECONDS = 10
PAGE = 200


class MailpitStore:
    """The server's clock may be set otherwise than ours, so what is new is what came after its newest message so far."""

    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/")
        self._sizes: dict[str, int] = {}
        self._old = self._page(0)
        self._since = max((created for _, created, _ in self._old), default=None)

    def _get(self, path: str) -> httpx2.Response:
        try:
            return httpx2.get(f"{self._url}/api/v1/{path}", timeout=ANSWER_SECONDS, trust_env=False).raise_for_status()
        except httpx2.HTTPError as error:
            raise self._unreadable(str(error).partition("\n")[0]) from None

    def _unreadable(self, why: str) -> Stopped:
        summary = f"Mailpit cannot be read at {self._url}: {why}"
        return Stopped(Problem(Category.UNREACHABLE, summary, suggestion="Check [mail] in pacts.toml."))

    def _page(self, start: int) -> list[tuple[str, datetime, list[str]]]:
        """The newest first: each id, with when it came and for whom."""
        try:
            messages = self._get(f"messages?start={start}&limit={PAGE}").json()["messages"]
            self._sizes |= {each["ID"]: each["Size"] for each in messages}
            return [
                (
                    each["ID"],
                    datetime.fromisoformat(each["Created"]),
                    [to["Address"].lower() for field in ("To", "Cc", "Bcc") for to in each[field] or ()],
                )
                for each in messages
            ]
        except (ValueError, LookupError, TypeError):
            raise self._unreadable("its answer is not Mailpit's.") from None

    def listed(self) -> dict[str, list[str]]:
        old, found, start = {id_ for id_, _, _ in self._old}, dict[str, list[str]](), 0
        while True:
            new = {
                id_: to
                for id_, created, to in self._page(start)
                if id_ not in old and (not self._since or created >= self._since)
            }
            found, start = found | new, start + PAGE
            if len(new) < PAGE:
                return dict(reversed(found.items()))

    def content_of(self, id_: str) -> bytes:
        if self._sizes[id_] > LARGEST_MESSAGE:
            raise Stopped(
                Problem(Category.SPEC, f"An email is larger than the limit of {LARGEST_MESSAGE // 1_000_000} MB.")
            )
        return self._get(f"message/{quote(id_, safe='')}/raw").content
