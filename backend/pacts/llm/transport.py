"""What every model service looks like from here."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Protocol

from pacts.model.advice import ModelError

RETRIED_STATUSES = (408, 429, 500, 502, 503, 504, 529)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    tokens: int
    fault: str = ""  # why the text is no answer


class ServiceError(ModelError):
    """The service did not answer. Unless it is `passing`, asking again is of no use."""

    def __init__(self, message: str, passing: bool, wait: float | None = None) -> None:
        super().__init__(message)
        self.passing, self.wait = passing, wait


class Transport(Protocol):
    async def send(self, instructions: str, data: str, schema: dict[str, Any]) -> Reply: ...
    async def close(self) -> None: ...


def refusal(status: int, said: str, wait: float | None = None) -> ServiceError:
    said = " ".join(said.split())[:200].rstrip(".")
    is_key = status in (401, 403) or "api key" in said.lower()
    what = "refused the API key" if is_key else "is over its rate limit" if status == 429 else "service answered"
    return ServiceError(f"{what} ({status} {said})", status in RETRIED_STATUSES, wait)
