"""What tests add to the locators folder. A shard or a worker sends it to the process that writes there."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pacts.domain.memory import Observation
from pacts.domain.problem import UsageError
from pacts.domain.secrets import SECRETS, Verbatim
from pacts.pom.store import PageObjects
from pacts.settings import Settings


@dataclass
class LocatorUpdates:
    observed: list[tuple[str, Observation]] = field(default_factory=list)  # each with its spec file

    def add(self, other: LocatorUpdates) -> None:
        self.observed += other.observed

    def scrubbed(self) -> LocatorUpdates:
        observed = [
            (file, replace(SECRETS.scrub(each, spares_common=True), step=SECRETS.scrub(each.step)))
            for file, each in self.observed
        ]
        return LocatorUpdates(observed)

    def as_json(self) -> Verbatim:
        return Verbatim(TypeAdapter(LocatorUpdates).dump_json(self.scrubbed()).decode())

    @staticmethod
    def from_json(text: str | bytes, place: Path | str) -> LocatorUpdates:
        try:
            return TypeAdapter(LocatorUpdates).validate_json(text)
        except ValidationError as error:
            raise UsageError(f"{place} is damaged: {error.errors()[0]['msg']}.") from None

    def save(self, page_objects: PageObjects, settings: Settings) -> list[str]:
        """Returns warnings."""
        try:
            if not settings.read_only_locators:
                page_objects.save(self.scrubbed().observed, settings.update_locators)
        except OSError as error:
            return [
                *page_objects.warnings,
                f"The page objects could not be written to {settings.locators}: {error.strerror}.",
            ]
        return list(page_objects.warnings)
