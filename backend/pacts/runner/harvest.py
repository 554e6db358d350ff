"""What green tests add to the locators folder. It can travel, from a shard or a worker to where the folder is."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pacts.model.advice import Rewrite
from pacts.model.memory import Observation
from pacts.model.problem import UsageError
from pacts.model.secrets import SECRETS, Verbatim
from pacts.pom.store import PageObjects
from pacts.settings import Settings


@dataclass
class Harvest:
    observed: list[tuple[str, Observation]] = field(default_factory=list)  # each with its spec file
    learned: list[Rewrite] = field(default_factory=list)

    def add(self, other: Harvest) -> None:
        self.observed += other.observed
        self.learned += other.learned

    def scrubbed(self) -> Harvest:
        observed = [
            (file, replace(SECRETS.scrub(each, spares_common=True), step=SECRETS.scrub(each.step)))
            for file, each in self.observed
        ]
        return Harvest(observed, SECRETS.scrub(self.learned, spares_common=True))

    def as_json(self) -> Verbatim:
        return Verbatim(TypeAdapter(Harvest).dump_json(self.scrubbed()).decode())

    @staticmethod
    def from_json(text: str | bytes, place: Path | str) -> Harvest:
        try:
            return TypeAdapter(Harvest).validate_json(text)
        except ValidationError as error:
            raise UsageError(f"{place} is damaged: {error.errors()[0]['msg']}.") from None

    def save(self, page_objects: PageObjects, settings: Settings) -> list[str]:
        """Returns warnings."""
        try:
            if not settings.read_only_locators:
                new = self.scrubbed()
                page_objects.save(new.observed, settings.update_locators)
                page_objects.save_rewrites(new.learned)
        except OSError as error:
            return [
                *page_objects.warnings,
                f"The page objects could not be written to {settings.locators}: {error.strerror}.",
            ]
        return list(page_objects.warnings)
