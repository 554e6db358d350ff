"""All that one test leaves, in a form that pytest-xdist can carry to the controller."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from pydantic import ConfigDict, TypeAdapter, with_config

from pacts.domain.results import TestResult
from pacts.runner.locator_updates import LocatorUpdates

ATTRIBUTE = "pacts_parcel"  # of pytest's report


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True)
class WorkerResult:
    result: TestResult
    locator_updates: LocatorUpdates = field(default_factory=LocatorUpdates)
    files: dict[str, bytes] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    brought: tuple[TestResult, ...] = ()  # of tests that it needs, and that pytest did not choose

    def packed(self) -> str:
        return _adapter().dump_json(self).decode()


def unpacked(text: str) -> WorkerResult:
    return _adapter().validate_json(text)


@cache
def _adapter() -> TypeAdapter[WorkerResult]:
    return TypeAdapter(WorkerResult)
