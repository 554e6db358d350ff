"""Reads the page: takes a snapshot, and puts the question to what is made of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from pacts.browser.captures import Captures
from pacts.browser.long_lists import LONGEST_TURN, read_through
from pacts.browser.script_calls import GoneError, PausedError, ScriptCalls, dialog_in_the_way, moved_on, number_of
from pacts.browser.shadow import adopt_closed_roots
from pacts.browser.waiting import Waiting
from pacts.browser.window import BrowserWindow
from pacts.discovery.query import look, shortlist, uncovering
from pacts.discovery.query.describe import describe
from pacts.discovery.query.drawing_needs import needs_drawings
from pacts.discovery.query.grading import Flavour, Phrase, grade_of, mentions
from pacts.discovery.query.listing import listings
from pacts.discovery.query.look import Finding
from pacts.discovery.query.search import Match
from pacts.domain.element import Control, Element, FieldState, Grade, Option, Sighting, SliderState
from pacts.domain.listing import Listing
from pacts.domain.memory import Fingerprint
from pacts.domain.record_checks import Records
from pacts.domain.target import Reading
from pacts.domain.timeline import LoadingMark, Message, PageText, Scene, has_led_somewhere
from pacts.page.fields import dropdown_text, value_of
from pacts.page.fingerprints import Traits, fingerprint_of, frame_mark
from pacts.page.loading import loading_marks
from pacts.page.messages import remarks_in
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.roles import TICKS, control_of
from pacts.page.scene import scene_of
from pacts.page.snapshot import Snapshot
from pacts.page.states import checked_of, expanded_of
from pacts.page.words import has_words, is_a_prompt, tidy
from pacts.ports import Count

MOST_KEPT = 200  # findings, each of which holds on to its page


class BrowserReader(Waiting):
    def __init__(self, window: BrowserWindow, script: ScriptCalls) -> None:
        super().__init__(window, script)
        self._captures = Captures(window, script)
        self._findings: dict[str, Finding] = {}
        self.cover: str | None = None  # what last lay over an element that was aimed at

    async def page_for(self, readings: Sequence[Reading], whole: bool = False) -> Page:
        return await self._captures.page(shortlist.request_for(readings, whole))

    async def page_with(self, *ids: str) -> Page:
        """Of a huge page, only what lies around these elements and what has just changed."""
        return await self._captures.page({"sought": [], "wanted": [int(id_.partition("-")[2]) for id_ in ids]})

    def keep(self, findings: Iterable[Finding]) -> None:
        """For the action that may follow. One look may find an element under several readings, the strongest first."""
        fresh = {finding.match.node.key: finding for finding in reversed(list(findings))}
        older = [each for each in self._findings.items() if each[0] not in fresh]
        self._findings = dict(older[-MOST_KEPT:]) | fresh

    def kept(self, page: Page, match: Match) -> Element:
        self.keep([Finding(page, match)])
        return describe(match)

    def finding(self, element: Element) -> Finding:
        if element.id not in self._findings:
            raise moved_on(element)
        return self._findings[element.id]

    async def look(self, readings: Sequence[Reading]) -> Sighting:
        page = await self.page_for(readings)
        sighting, findings = look.look(page, readings)
        if not shortlist.is_proved(page, readings, findings):
            sighting, findings = look.look(await self.page_for(readings, whole=True), readings)
        if needs_drawings(page, readings, findings):
            sighting, findings = look.look(await self._drawn_page(readings), readings)
        self.keep(findings)
        return sighting

    async def _drawn_page(self, readings: Sequence[Reading]) -> Page:
        """It is whole, since words cannot shortlist what has none."""
        return await self._captures.page(shortlist.request_for(readings, whole=True) | {"drawn": True})

    async def count(self, readings: Sequence[Reading]) -> Count:
        page = await self.page_for(readings, whole=True)
        return look.count(await self._drawn_page(readings) if needs_drawings(page, readings) else page, readings)

    async def sampled_listings(self, records: Records, words: str) -> list[Listing] | None:
        readings = (*records.things.readings, *(records.part.readings if records.part else ()))
        if not (needles := Phrase(words).needles) or any(
            each.scopes and each.scopes[-1].relation != "in" for each in readings
        ):
            return None
        request = shortlist.request_for(readings, whole=True) | {"sampled": needles}

        async def drawn() -> list[Listing]:
            return listings(await self._captures.page(request), records)

        return await read_through(drawn, self._turn) if (await self._captures.page(request)).is_folded else None

    async def listings(self, records: Records, with_cells: bool = False) -> list[Listing]:
        """A list that draws only what is in view is scrolled through."""
        readings = (*records.things.readings, *(records.part.readings if records.part else ()))

        async def drawn() -> list[Listing]:
            page = await self.page_for(readings, whole=True)
            has_icons = records.part and needs_drawings(page, records.part.readings)
            return listings(await self._drawn_page(readings) if has_icons else page, records, with_cells)

        return await read_through(drawn, self._turn)

    async def _turn(self, first: Element, last: Element | None) -> float | None:
        scrolled = await self._ask(first, "turnList", last=last and number_of(last.id))
        if scrolled is not None:
            await self.settle("deep", LONGEST_TURN)
        return cast(float | None, scrolled)

    async def pictures(self, holder: Element | None, seconds: float) -> list[tuple[str, bool]]:
        found, ms = [], min(max(seconds, 1), LONGEST_TURN) * 1000
        for frame in [self._script.frame_of(holder)] if holder else self._window.page.frames:
            with suppress(GoneError, PausedError):
                found += await self._script.call(frame, "pictures", id=holder and number_of(holder.id), ms=ms)
        return [(name, has_loaded) for name, has_loaded in found]

    async def snapshot(self, readings: Sequence[Reading]) -> Snapshot:
        page = await self.page_for(readings)
        return (await self._drawn_page(readings) if needs_drawings(page, readings) else page).snapshot

    async def survey(self, reading: Reading) -> list[Element]:
        page = await self.page_for([reading], whole=not reading.scopes)
        findings = look.survey(await self.page_for([reading], whole=True) if page.listed("cut") else page, reading)
        self.keep(findings)
        traits = await self._traits([finding.match.node for finding in findings])
        return [
            replace(describe(finding.match), print=fingerprint_of(node, traits[node], with_neighbours=False))
            for finding in findings
            if (node := finding.match.node) in traits
        ]

    async def _traits(self, nodes: Sequence[Node]) -> dict[Node, Traits]:
        """Of those that are still there."""
        found: dict[Node, Traits] = {}
        for document in dict.fromkeys(node.document for node in nodes):
            own = [node for node in nodes if node.document is document]
            answers = await self._ask_if_there(Element(own[0].key), "traits", ids=[node.id for node in own])
            found |= {node: Traits(**facts) for node, facts in zip(own, answers or (), strict=False) if facts["path"]}
        return found

    async def fingerprint(self, element: Element, with_neighbours: bool = True) -> Fingerprint | None:
        node = self.finding(element).match.node
        frames = [at for at in reversed(list(node.lineage)) if at.tag in ("iframe", "frame") and at is not node]
        traits = await self._traits([node, *(frame for frame in frames if not frame_mark(frame))])
        if node not in traits:
            return None
        selectors = tuple(frame_mark(frame) or traits.get(frame, Traits()).path for frame in frames)
        return replace(fingerprint_of(node, traits[node], with_neighbours), frames=selectors)

    async def enter_closed_roots(self) -> bool:
        try:
            return await self._script.guarded(adopt_closed_roots(self._window.page))
        except (GoneError, PausedError):
            return False

    async def text(self, about: str = "") -> PageText:
        """Of a huge page, only the rows that could hold the words, unless there are too many to tell from some."""
        wanted = Phrase(about)
        page = await self._captures.page({"sought": shortlist.sought([about]) if wanted.needles else None})
        if page.listed("cut") and not mentions(wanted, page.text.text):
            page = await self._captures.page({})
        return page.text

    async def whole_page(self) -> Page:
        return await self._drawn_page(())

    async def messages(self) -> list[Message]:
        return [] if self._window.dialog else (await self.page_with()).messages

    async def remarks(self, about: str) -> list[Message]:
        await self.text(about)
        return remarks_in(self._captures.latest.root) if self._captures.latest else []

    async def glance(self) -> None:
        await self.page_with()

    def last_page(self) -> Page | None:
        return self._captures.latest

    def loading_marks(self, only_brought: bool) -> list[LoadingMark]:
        """On the page as it was last read."""
        return loading_marks(self._captures.latest.root, only_brought) if self._captures.latest else []

    async def scene(self) -> Scene:
        return scene_of(await self.page_with(), self._window.url, self._window.status)

    async def _ask(self, element: Element, name: str, **given: object) -> Any:
        try:
            return await self._script.on(element, name, **given)
        except GoneError:
            raise moved_on(element) from None
        except PausedError:
            raise dialog_in_the_way(self._window) from None

    async def _ask_if_there(self, element: Element, name: str, **given: object) -> Any:
        with suppress(GoneError, PausedError):
            return await self._script.on(element, name, **given)
        return None

    async def read_back(self, element: Element) -> FieldState | None:
        facts = await self._ask_if_there(element, "readBack")
        if not facts:
            return None
        is_plain = element.control not in (Control.NONE, Control.COMBO) and element.expanded is None
        if (
            is_plain and facts["value"] is not None and not facts["drawn"]
        ):  # it speaks for itself, so no snapshot is needed
            value = "\n".join(map(tidy, facts["value"].split("\n"))) if element.tag == "select" else facts["value"]
            return FieldState(
                value, facts["checked"] if element.control in TICKS else None, None, facts["connected"], ""
            )
        live = f"{element.id.partition('-')[0]}-{facts['id']}"
        node = None if self._window.dialog else (await self.page_with(live)).node(live)
        if not node:
            return None
        around = dropdown_text(node) if control_of(node) is Control.COMBO else ""
        return FieldState(value_of(node), checked_of(node), expanded_of(node), facts["connected"], around)

    async def options(self, element: Element, wanted: str | None) -> list[Option]:
        def grade(label: str, value: str) -> Grade:
            by_value = Grade.LOOSE if value == wanted and has_words(value) else Grade.NONE
            return Grade.NONE if wanted is None else grade_of(Phrase(wanted), label, Flavour.TEXT) or by_value

        return [
            Option(
                each["index"],
                tidy(each["label"]),
                grade(each["label"], each["value"]),
                each["enabled"],
                each["selected"],
                not each["value"] or (each["index"] == 0 and is_a_prompt(each["label"])),
            )
            for each in await self._ask(element, "selectOptions")
        ]

    async def slider(self, element: Element) -> SliderState:
        return SliderState(**await self._ask(element, "sliderState"))

    def as_found(self, element: Element) -> Node:
        return self.finding(element).match.node

    def element_for(self, node: Node) -> Element:
        """A part of a widget, which may be a bare text."""
        assert self._captures.latest, "a node comes from a page"
        match = Match(node.element, surface=None if node.tag else node, allows_inner=True)
        return self.kept(self._captures.latest, match)

    async def had_effect(self, element: Element) -> bool:
        return has_led_somewhere(self._window.recent) or await self._ask_if_there(element, "hadEffect") is not False

    async def hover_holder(self, element: Element) -> Element | None:
        finding = self.finding(element)
        holder = uncovering.hover_holder(finding.match.node)
        return self.kept(finding.page, Match(holder, allows_inner=True)) if holder else None

    async def closed_details(self, element: Element) -> Element | None:
        finding = self.finding(element)
        summary = uncovering.closed_details(finding.match.node)
        return self.kept(finding.page, Match(summary)) if summary else None

    async def intruder_exit(self, covered: Element | None) -> Element | None:
        ids = [covered.id, *filter(None, [self.cover])] if covered else []
        page = await self.page_with(*ids)
        nodes = [*map(page.node, ids), None, None]
        button = uncovering.intruder_exit(page, nodes[0], nodes[1])
        return self.kept(page, Match(button)) if button else None
