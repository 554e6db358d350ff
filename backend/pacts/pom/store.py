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
from pacts.pom.help import covers, crop_file, merged, rewrites_in, with_its_crop_filed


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

    def logged(self, status: str, page: str, element: str) -> list[Repair]:
        return [each for each in self._repairs if (each.status, each.page, each.element) == (status, page, element)]

    def rejected(self, page: str, element: str) -> list[str]:
        repairs = self.logged("rejected", page, element)
        return [text for repair in repairs for text in (_label(repair.memory), *repair.memory.reached_by)]

    def _stored_rewrites(self) -> dict[tuple[str, bool], Rewrite] | None:
        try:
            return {(each.sentence, each.expected): each for each in documents.read_rewrites(self._folder)}
        except DamagedError as error:
            self._warn(error)
            return None

    def rewrite(self, sentence: str, expected: bool) -> Rewrite | None:
        return merged(self._rewrites, rewrites_in(self._repairs, "pending")).get((sentence, expected))

    def status(self, rewrite: Rewrite) -> str:
        if any(covers(each, rewrite) for each in self._rewrites.values()):
            return "accepted"
        is_rejected = any(covers(each, rewrite) for each in rewrites_in(self._repairs, "rejected"))
        return "rejected" if is_rejected else "pending"

    def share(self, file: str, helped: Sequence[Observation]) -> None:
        """Later tests of this run need not pay for these again."""
        self._repairs += (_repair(file, each, accepted=False) for each in helped)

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
        """`seen` pairs each observation with its spec file."""
        if not seen:
            return
        with documents.locked(self._folder):
            repairs = self._record([(file, each) for file, each in seen if each.repair], accept_repairs)
            accepted = repairs if accept_repairs else []
            kept = [each for _, each in seen if not each.help and (not each.repair or each in accepted)]
            # One name may stand for several elements of a page. The choice must not depend on which test finished first.
            grouped: dict[str, dict[str, list[Observation]]] = defaultdict(lambda: defaultdict(list))
            for observation in sorted(kept, key=lambda each: (not each.repair, repr(each.memory))):
                grouped[observation.page][observation.element].append(observation)
            pending = {
                (each.page, each.element) for _, each in seen if each.repair and not each.help and each not in accepted
            }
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

    def _record(self, repaired: list[tuple[str, Observation]], accept: bool) -> list[Observation]:
        """Returns those that are now in the log. A shard or an earlier start may not have known of a rejection."""
        log = self._log() if repaired else None
        if log is None:
            return []
        before = list(log)
        rejected = {(each.page, each.element, each.new) for each in log if each.status == "rejected"}
        allowed = [(file, each) for file, each in repaired if (each.page, each.element, _new(each)) not in rejected]
        for repair in (_repair(file, each, accept) for file, each in allowed):
            same = [
                at for at, known in enumerate(log) if known.status == "pending" and _subject(known) == _subject(repair)
            ]
            if same:
                log[same[0]] = _settled(self._folder, log[same[0]], repair.status)
            elif repair not in log:
                log.append(with_its_crop_filed(self._folder, repair))
        if log != before:
            try:
                _keep_rewrites(self._folder, [each for each in log if each not in before])
            except DamagedError as error:
                self._warn(error)
                return []
            documents.write_log(self._folder, log)
        return [each for _, each in allowed]


def _settled(folder: Path, repair: Repair, status: str) -> Repair:
    if status == "pending" or not repair.help:
        return replace(repair, status=status)
    if crop := crop_file(folder, repair.help):
        crop.unlink(missing_ok=True)
    return replace(repair, status=status, help=replace(repair.help, pixels=""))


def _keep_rewrites(folder: Path, repairs: Sequence[Repair]) -> None:
    """Those that are accepted go to the stored plans."""
    if accepted := rewrites_in(repairs, "accepted"):
        stored = {(each.sentence, each.expected): each for each in documents.read_rewrites(folder)}
        documents.write_rewrites(folder, list(merged(stored, accepted).values()))


def _label(memory: Memory | None) -> str:
    return memory.evidence.label if memory and memory.evidence else ""


def _new(seen: Observation) -> str:
    return "; ".join(seen.help.steps) if seen.help else _described(seen.memory)


def _subject(repair: Repair) -> tuple[object, ...]:
    """One piece of help serves every spec that needs it, whatever values they have."""
    if given := repair.help:
        return repair.page, repair.element, given.context, given.words or given.rewrite or given.steps
    return repair.page, repair.element, repair.new, repair.file, repair.step


def _described(memory: Memory | None) -> str:
    if not memory or not memory.locators:
        return ""
    return memory.locators[0].selector + "".join(f", having {step}" for step in memory.reached_by)


def _repair(file: str, seen: Observation, accepted: bool) -> Repair:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    old, new, status = (
        seen.step if seen.help else _described(seen.before) or seen.element,
        _new(seen),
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
        help=seen.help,
    )


def settle_repairs(folder: Path, numbers: Collection[int], accept: bool) -> None:
    """Accept or reject entries of the log, by their position in it. Raises DamagedError before writing anything."""
    with documents.locked(folder):
        log = documents.read_log(folder)
        pages = {
            log[number].page: documents.read_page(folder, log[number].page)
            for number in numbers
            if accept and not log[number].help
        }
        _keep_rewrites(folder, [replace(log[number], status="accepted") for number in numbers if accept])
        for number in numbers:
            repair = log[number]
            log[number] = _settled(folder, repair, "accepted" if accept else "rejected")
            if accept and not repair.help:
                old = pages[repair.page].elements.get(repair.element)
                pages[repair.page].elements[repair.element] = replace(repair.memory, pin=old.pin if old else None)
        for page in pages.values():
            documents.write_page(folder, page)
        documents.write_log(folder, log)
