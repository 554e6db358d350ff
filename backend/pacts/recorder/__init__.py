"""Turns what a person does in a browser into a spec and its page objects."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from pacts.actions.context import Notes
from pacts.actions.navigation import resolve
from pacts.browser.recording import RecordingBrowser
from pacts.discovery import tiers
from pacts.domain.gesture import Gesture, Subject
from pacts.domain.memory import Observation
from pacts.domain.plan import Verb
from pacts.domain.problem import Stopped
from pacts.language.sentence import Sentence
from pacts.mail.mailbox import OwnMailbox
from pacts.ocr import RapidReader
from pacts.recorder import checks, naming, painted, trail
from pacts.recorder.fields import Fields
from pacts.recorder.naming import Named
from pacts.recorder.script import Entry, Script
from pacts.runner import downloads
from pacts.runner.resources import RunResources
from pacts.runner.step_library import StepLibrary
from pacts.settings import Settings
from pacts.wording.forms import CLICK, HOVER, RIGHT_CLICK, Form, pressing
from pacts.wording.names import quoted, wordings

CAUSED_WITHIN_SECONDS = 2  # a tab that closes this soon after a step was closed by the page
_PROMPTS = {"check": "Click what should be checked", "hover": "Click what should be hovered over"}


def _form_for(gesture: Gesture, subject: Subject) -> Form:
    if gesture.button == "right":
        return RIGHT_CLICK
    if gesture.keys:
        return Form(f"Click {{}} while holding {gesture.keys.rstrip('+')}", (Verb.CLICK,))
    return pressing(subject)


class Recorder:
    def __init__(self, settings: Settings, url: str, file: Path, say: Callable[[str], None]) -> None:
        self._resources = resources = RunResources(settings, (), StepLibrary(), address=url)
        self._notes, self._say = Notes(file.parent, url, settings.base_url, downloads, OwnMailbox()), say
        self.browser, self.script = (
            RecordingBrowser(resources.launcher, settings.timeout),
            Script(file, url, resources, say),
        )
        self._fields, self._ocr = Fields(self.browser, self.script), RapidReader()
        self._tool, self._acted_at = "", 0.0
        self._leaving: dict[int, bool] = {}  # for each tab that has had a page, whether that page is leaving by itself

    async def record(self) -> list[str]:
        """Until the window is closed or the recording is stopped. Returns warnings."""
        try:
            await self.browser.page.window.open()
            await self.browser.page.window.go_to(resolve(self._notes.start_url or "/", self._notes))
            async for gesture in self.browser.gestures():
                await self._take(gesture)
        finally:
            self.script.save(is_final=True)
            warnings = self.script.save_page_objects()
            await self.browser.close()
            await self._resources.close()
        return warnings

    async def _take(self, gesture: Gesture) -> None:
        try:
            if gesture.subject and gesture.kind != "enter" and (index := await self.browser.follow()) is not None:
                self._add(f"Switch to tab {index + 1}")
            await (self._on_element(gesture, gesture.subject) if gesture.subject else self._on_page(gesture))
            self.script.save()
            if gesture.kind not in ("enter", "leave"):
                status = _PROMPTS.get(self._tool) or (self.script.lines or ["Recording"])[-1]
                await self.browser.show(tool=self._tool, status=status)
        except Stopped as stop:  # the page went away or hung under the gesture
            if self.browser.page.window.tab_count and gesture.kind in ("press", "drag", "input", "held_key"):
                self._gap(stop.problem.summary)

    def _add(self, sentence: str) -> None:
        self.script.add(Entry((sentence,)))
        self._fields.forget_dropdown()
        self._acted_at = time.monotonic()

    def _gap(self, what: str, subject: str = "") -> None:
        if not subject or self.script.last.subject != subject or self.script.last.kind != "gap":
            self.script.add(Entry((f"# Not recorded: {what}",), subject=subject, kind="gap"))

    async def _on_page(self, gesture: Gesture) -> None:
        match gesture.kind:
            case "tool" if gesture.value == "undo":
                self.script.undo()
                self._fields.forget_dropdown()
            case "tool":
                self._tool = gesture.value if gesture.value in _PROMPTS and gesture.value != self._tool else ""
            case "key" | "held_key":
                await self._key(gesture)
            case "answer" if gesture.keys != "alert":
                answer = (
                    f"Answer the prompt with {quoted(gesture.value)}" if gesture.value else "Accept the confirmation"
                )
                self._add(answer if gesture.count else "Dismiss the confirmation")
            case "missed":
                self._gap(gesture.value)
            case "history":
                self._add(f"Go {gesture.value}")
            case "leave":
                self._leaving[self.browser.tab_id] = True
            case "arrive" if gesture.keys != "frame" and gesture.value.startswith(("http", "file")):
                if self._leaving.get(self.browser.tab_id) is False:
                    self._add(
                        "Reload the page" if gesture.keys == "reload" else f"Go to {self._address(gesture.value)}"
                    )
                self._leaving[self.browser.tab_id] = False
            case "closed" if time.monotonic() - self._acted_at > CAUSED_WITHIN_SECONDS:
                self._add("Close the tab")

    def _address(self, url: str) -> str:
        own = urlsplit(resolve(self._notes.start_url or "/", self._notes))
        return url.removeprefix(f"{own.scheme}://{own.netloc}") if urlsplit(url)[:2] == own[:2] else url

    async def _key(self, gesture: Gesture) -> None:
        sentence = f"Press {gesture.value}"
        if [action.verb for action in Sentence.tried(sentence)] == [Verb.PRESS]:
            is_closing_list = (
                gesture.value == "Escape"
                and self.script.last.lines[:1]
                and self.script.last.lines[0].startswith("Select ")
            )
            if not is_closing_list:  # Select puts its own list away
                self.script.add(Entry((sentence,)), uses_last=True)
                self._fields.forget_dropdown()
        self._acted_at = time.monotonic()
        if gesture.kind == "held_key":
            await self.browser.replay(gesture)

    async def _on_element(self, gesture: Gesture, subject: Subject) -> None:
        what = quoted(subject.names[0]) if subject.names else subject.kind or "the page"
        match gesture.kind:
            case "enter":
                await self._fields.entered(subject)
            case "input":
                if subject.control == "combo" and not self._fields.is_open(subject):
                    await self._fields.may_open(subject)
                if not await self._fields.changed(subject, gesture.value):
                    self._gap(f"the value given to {what}", subject.id)
            case "poke":
                if not self._fields.is_open(subject) and (named := await naming.name(self.browser, subject, CLICK)):
                    self._fields.forget_dropdown()
                    self.script.add(Entry((CLICK.said(named.words),), named.observation, subject.id, "poke"))
            case "held_key" if subject.highlighted and await self._fields.chosen(subject.highlighted, is_certain=True):
                await self.browser.replay(gesture)
            case "held_key" if subject.control not in ("", "checkbox", "radio") or gesture.value not in (
                "Enter",
                "Space",
            ):
                await self._key(gesture)
            case "drag":
                await self._drag(gesture, subject, what)
            case _ if self._tool:
                await self._pointed_at(subject, what)
            case _:
                await self._press(gesture, subject, what)

    async def _pointed_at(self, subject: Subject, what: str) -> None:
        tool, self._tool = self._tool, ""
        named = await naming.name(self.browser, subject, HOVER) if tool == "hover" else None
        if (
            sentence := HOVER.said(named.words)
            if named
            else tool == "check" and await checks.check_for(self.browser, subject, self._notes)
        ):
            self._add(sentence)
        else:
            self._say(f"No {tool} could be worded for {what}.")

    async def _press(self, gesture: Gesture, subject: Subject, what: str) -> None:
        script, form = self.script, _form_for(gesture, subject)
        if gesture.count == 2 and form is CLICK and (script.last.subject, script.last.kind) == (subject.id, "click"):
            script.entries[-1] = replace(script.last, lines=("Double-c" + script.last.lines[0][1:],), kind="")
            return await self.browser.replay(gesture)
        option = await self._fields.option(subject) if form is CLICK else ""
        if option and subject.role == "option" and await self._fields.chosen(option, is_certain=True):
            return await self.browser.replay(gesture)
        if form is CLICK and not option:
            await self._fields.may_open(subject)
        elif not option:
            self._fields.forget_dropdown()
        if subject.is_painted:
            named = await painted.name(self.browser, self._ocr, gesture, form)
        else:
            named = await naming.name(self.browser, subject, form)
        if named:
            kind = "click" if form is CLICK and not subject.is_painted else ""
            script.add(
                Entry((form.said(named.words),), _with_trail(named, gesture, subject), subject.id, kind),
                uses_last=subject.is_fresh,
            )
        elif subject.selector not in ("body", ""):
            self._gap(f"a click on {what}")
        script.save()
        self._acted_at = time.monotonic()
        await self.browser.replay(gesture)
        if option:
            await self._fields.chosen(option, is_certain=False)
        return None

    async def _drag(self, gesture: Gesture, subject: Subject, what: str) -> None:
        onto, start = gesture.onto, None
        if onto and not subject.is_painted:
            start = await naming.name(self.browser, subject, Form('Drag {} to "x"', (Verb.DRAG,)))
        sentence = ""
        for words in wordings(onto, onto.names) if start and onto else ():
            actions = Sentence.tried(said := f"Drag {start and start.words} to {words}")
            if (
                onto
                and len(actions) == 1
                and actions[0].destination
                and await naming.resolved(self.browser, actions[0].destination, onto)
            ):
                sentence = said
                break
        self._add(sentence) if sentence else self._gap(f"a drag from {what}")
        await self.browser.replay(gesture)


def _with_trail(named: Named, gesture: Gesture, subject: Subject) -> Observation | None:
    if not named.observation:
        return None
    spot = named.found.element.spot
    box = (subject.box[0] + spot[0], subject.box[1] + spot[1], spot[2], spot[3]) if spot else subject.box
    return replace(
        named.observation, memory=tiers.with_trail(named.observation.memory, trail.classified(gesture.trail, box))
    )
