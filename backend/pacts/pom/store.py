"""What is kept of a run: new evidence goes into the page objects, and repairs into the log."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from pacts.domain.advice import Rewrite
from pacts.domain.memory import Memory, Observation, Repair
from pacts.pom import documents
from pacts.pom.documents import DamagedError, PageObject


class PageObjects:
    def __init__(self, folder: Path) -> None:
        documents.check_readable(folder)
        self._folder = folder
        self._pages: dict[str, PageObject | None] = {}
        self.warnings: list[str] = []
        self.log_fault: str | None = None  # why the healing log cannot be read
        self._repairs = self._log() or []
        self._rewrites = self._stored_rewrites() or {}

    def _warn(self, error: DamagedError) -> None:
        if (warning := f"{error}. It is not used, and not overwritten.") not in self.warnings:
            self.warnings.append(warning)

    def _log(self) -> list[Repair] | None:
        try:
            return documents.read_log(self._folder)
        except DamagedError as error:
            self.log_fault = str(error)
            self._warn(error)
            return None

    def _page(self, page: str) -> PageObject | None:
        try:
            return documents.read_page(self._folder, page)
        except DamagedError as error:
            self._warn(error)
            return None

    def memory(self, page: str, element: str) -> Memory | None:
        if page not in self._pages:
            self._pages[page] = self._page(page)
        stored = self._pages[page]
        return stored.elements.get(element) if stored else None

    def _logged(self, status: str, page: str, element: str) -> list[Repair]:
        return [each for each in self._repairs if (each.status, each.page, each.element) == (status, page, element)]

    def rejected(self, page: str, element: str) -> list[str]:
        repairs = self._logged("rejected", page, element)
        return [text for repair in repairs for text in (_label(repair.memory), *repair.memory.reached_by)]

    def pending(self, page: str, element: str) -> list[Repair]:
        return self._logged("pending", page, element)

    def _stored_rewrites(self) -> dict[tuple[str, bool], Rewrite] | None:
        try:
            return {(each.sentence, each.expected): each for each in documents.read_rewrites(self._folder)}
        except DamagedError as error:
            self._warn(error)
            return None

    def rewrite(self, sentence: str, expected: bool) -> Rewrite | None:
        return self._rewrites.get((sentence, expected))

    def share(self, rewrites: Sequence[Rewrite]) -> None:
        """Later tests of this run need not pay for these again."""
        _merge(self._rewrites, rewrites)

    def save_rewrites(self, rewrites: Sequence[Rewrite]) -> None:
        if not rewrites:
            return
        with documents.locked(self._folder):
            if (stored := self._stored_rewrites()) is not None and _merge(stored, rewrites):
                documents.write_rewrites(self._folder, list(stored.values()))

    def everything(self) -> dict[str, dict[str, Memory]]:
        """Each page's elements."""
        found = {}
        for file in documents.page_files(self._folder):
            try:
                stored = documents.read_page_file(file)
            except DamagedError as error:
                self._warn(error)
            else:
                found[stored.page] = stored.elements
        return found

    def save(self, seen: Sequence[tuple[str, Observation]], accept_repairs: bool) -> None:
        """`seen` pairs each observation of the green tests with its spec file."""
        if not seen:
            return
        with documents.locked(self._folder):
            repairs = self._record([(file, each) for file, each in seen if each.repair], accept_repairs)
            accepted = repairs if accept_repairs else set()
            kept = [each for _, each in seen if not each.repair or each in accepted]
            # One name may stand for several elements of a page. The choice must not depend on which test finished first.
            grouped: dict[str, dict[str, list[Observation]]] = defaultdict(lambda: defaultdict(list))
            for observation in sorted(kept, key=lambda each: (not each.repair, repr(each.memory))):
                grouped[observation.page][observation.element].append(observation)
            pending = {(each.page, each.element) for _, each in seen if each.repair and each not in accepted}
            for page, elements in grouped.items():
                self._update(page, {name: found for name, found in elements.items() if (page, name) not in pending})

    def _update(self, page: str, elements: dict[str, list[Observation]]) -> None:
        stored = self._page(page)
        if not stored:
            return
        before = dict(stored.elements)
        for name, found in elements.items():
            old = before.get(name)
            if (
                found[0].repair
                or found[0].is_recorded
                or not (old and any(old.essence == each.memory.essence for each in found))
            ):
                new = found[0].memory
                stored.elements[name] = replace(new, pin=old.pin, trail=new.trail or old.trail) if old else new
        if stored.elements != before:
            documents.write_page(self._folder, stored)

    def _record(self, repaired: list[tuple[str, Observation]], accept: bool) -> set[Observation]:
        """Returns those that are now in the log. A shard or an earlier start may not have known of a rejection."""
        log = self._log() if repaired else None
        if log is None:
            return set()
        before = list(log)
        rejected = {(each.page, each.element, each.new) for each in log if each.status == "rejected"}
        allowed = [
            (file, each)
            for file, each in repaired
            if (each.page, each.element, _described(each.memory)) not in rejected
        ]
        for repair in (_repair(file, each, accept) for file, each in allowed):
            same = [
                at for at, known in enumerate(log) if known.status == "pending" and _subject(known) == _subject(repair)
            ]
            if same:
                log[same[0]] = replace(log[same[0]], status=repair.status)
            elif repair not in log:
                log.append(repair)
        if log != before:
            documents.write_log(self._folder, log)
        return {each for _, each in allowed}


def _merge(stored: dict[tuple[str, bool], Rewrite], rewrites: Sequence[Rewrite]) -> bool:
    """True where something was new. What is stored stays, since a person may have reviewed or edited it."""
    before = dict(stored)
    for new in rewrites:
        old = stored.get((new.sentence, new.expected), new)
        stored[new.sentence, new.expected] = replace(old, on_page=dict(sorted((new.on_page | old.on_page).items())))
    return stored != before


def _label(memory: Memory | None) -> str:
    return memory.evidence.label if memory and memory.evidence else ""


def _subject(repair: Repair) -> tuple[str, ...]:
    return repair.page, repair.element, repair.new, repair.file, repair.step


def _described(memory: Memory | None) -> str:
    if not memory or not memory.locators:
        return ""
    return memory.locators[0].selector + "".join(f", having {step}" for step in memory.reached_by)


def _repair(file: str, seen: Observation, accepted: bool) -> Repair:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    old, new, status = (
        _described(seen.before) or seen.element,
        _described(seen.memory),
        "accepted" if accepted else "pending",
    )
    return Repair(
        now,
        seen.page,
        seen.element,
        old,
        new,
        seen.repair,
        status,
        file,
        seen.line,
        seen.step,
        _label(seen.before),
        seen.memory,
    )


def settle_repairs(folder: Path, numbers: Collection[int], accept: bool) -> None:
    """Accept or reject entries of the log, by their position in it. Raises DamagedError before writing anything."""
    with documents.locked(folder):
        log = documents.read_log(folder)
        pages = {log[number].page: documents.read_page(folder, log[number].page) for number in numbers if accept}
        for number in numbers:
            repair = log[number]
            log[number] = replace(repair, status="accepted" if accept else "rejected")
            if accept:
                old = pages[repair.page].elements.get(repair.element)
                pages[repair.page].elements[repair.element] = replace(repair.memory, pin=old.pin if old else None)
        for page in pages.values():
            documents.write_page(folder, page)
        documents.write_log(folder, log)
