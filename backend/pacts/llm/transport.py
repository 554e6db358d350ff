"""What every model service looks like from here."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Protocol

from pacts.domain.advice import ModelError

CUT_SHORT = "gave a reply that was cut short"
RETRIED_STATUSES = (408, 429, *range(500, 600))
BAD_QUESTION_STATUSES = (400, 413, 422)  # such as too long an input; the next question may be fine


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
    async def send(self, instructions: str, data: str, schema: dict[str, Any], picture: bytes | None) -> Reply: ...
    async def close(self) -> None: ...


def refusal(status: int, said: str, wait: float | None = None) -> ModelError:
    """A ServiceError, unless the fault lies with the one question."""
    said = " ".join(said.split())[:200].rstrip(".")
    is_key = status in (401, 403) or "api key" in said.lower()
    if status in BAD_QUESTION_STATUSES and not is_key:
        return ModelError(f"refused a question ({status} {said})")
    what = "is over its rate limit" if status == 429 else "refused the API key" if is_key else "service answered"
    return ServiceError(f"{what} ({status} {said})", status in RETRIED_STATUSES, wait)


def asked_wait(headers: Mapping[str, str]) -> float | None:
    """The seconds that an answer's headers ask for: as milliseconds, as seconds, or as a date."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", value := headers.get(name, "").strip()):
            return float(value) / per_second
    with suppress(ValueError):
        moment = parsedate_to_datetime(headers.get("retry-after", ""))
        return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    return None
