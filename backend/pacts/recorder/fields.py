"""Keystrokes as one step, and a dropdown's clicks as one."""

from __future__ import annotations

import re
from dataclasses import dataclass

from pacts.browser.recording import RecordingBrowser
from pacts.domain.gesture import Subject
from pacts.domain.matching import contains
from pacts.domain.secrets import PASSWORD_WORD
from pacts.domain.target import Want, named
from pacts.domain.variables import VARIABLE
from pacts.recorder import naming
from pacts.recorder.naming import Named
from pacts.recorder.script import Entry, Script
from pacts.wording.forms import SELECT, SET, TYPE, UPLOAD, Form
from pacts.wording.names import quoted

_FORMS = {"select": SELECT, "slider": SET, "file": UPLOAD}


@dataclass
class _Dropdown:
    subject: Subject
    named: Named
    start: int  # the entries from here on only work the dropdown


class Fields:
    def __init__(self, browser: RecordingBrowser, script: Script) -> None:
        self._browser, self._script = browser, script
        self._names: dict[str, Named | None] = {}
        self._dropdown: _Dropdown | None = None

    async def entered(self, subject: Subject) -> Named | None:
        """A field is named as it takes the focus, before typing can change the page."""
        found = await naming.name(self._browser, subject, _FORMS.get(subject.control, TYPE))
        self._names[subject.id] = found or self._names.get(subject.id)
        return self._names[subject.id]

    async def changed(self, subject: Subject, value: str) -> bool:
        script, form = self._script, _FORMS.get(subject.control, TYPE)
        field = self._names.get(subject.id) or await self.entered(subject)
        goes_on = script.last.subject == subject.id and script.last.kind == "typing"
        if subject.is_secret or any(map(PASSWORD_WORD.search, subject.names[:1])):
            if goes_on and script.passwords:
                script.passwords.pop()
            script.passwords.append(value)
            value = value and f"${{{script.password_name(value)}}}"
        elif VARIABLE.search(value):
            return False
        is_opener = subject.control == "file" and script.last.kind == "click"
        if goes_on:
            script.entries.pop()
        elif is_opener and (field or (opener := re.sub("^Click ", "", script.last.lines[0]))):
            script.entries.pop()  # the click that brought up the file chooser
            if not field:
                script.add(
                    Entry(
                        tuple(form.said(opener, each) for each in value.split("\n")), kind="typing", subject=subject.id
                    )
                )
                return True
        if not field or not (lines := _lines(form, field.words, value)):
            return False
        script.add(
            Entry(lines, field.observation, subject.id, "typing"),
            uses_last=subject.is_fresh and script.last.subject != subject.id,
        )
        return True

    async def may_open(self, subject: Subject) -> None:
        """Call before the press, and before its entry is added."""
        is_real = subject.control in ("combo", "list")
        if self._dropdown and self._dropdown.subject.id == subject.id:
            return
        found = (
            await naming.name(self._browser, subject, SELECT, None if is_real else subject.captions)
            if is_real or subject.captions
            else None
        )
        is_worded = found and (is_real or any(caption.rstrip(": ") in found.words for caption in subject.captions))
        start = len(self._script.entries) - (self._script.last.kind == "poke")
        self._dropdown = _Dropdown(subject, found, start) if found and is_worded else None

    async def option(self, subject: Subject) -> str:
        """The label by which Select would find what is about to be pressed, if a dropdown is open."""
        is_option = subject.role == "option" or (
            subject.is_fresh
            and subject.role in ("", "generic", "listitem", "menuitem", "menuitemradio", "treeitem", "link")
        )
        for label in subject.names if self._dropdown and is_option else ():
            sighting = await self._browser.page.reader.look(named(label, Want.OPTION).readings)
            offered = [
                each
                for each in sighting.elements
                if each.visible and each.tag != "select" and (each.layered or each.role == subject.role)
            ]
            best = [each for each in offered if each.grade == max(other.grade for other in offered)]
            if len(best) == 1 and self._browser.reaches(best[0], subject):
                return label
        return ""

    async def chosen(self, label: str, is_certain: bool) -> bool:
        """Call after the press. Where no role says that it was an option, the dropdown must now show it."""
        dropdown, reader, entries = self._dropdown, self._browser.page.reader, self._script.entries
        if not dropdown or not SELECT.action(dropdown.named.words, label):
            return False
        if not is_certain:
            await reader.settle("deep", 1)
            state = await reader.read_back(dropdown.named.found.element)
            if not state or not contains(f"{state.value}\n{state.around}", label):
                return False
        entries[dropdown.start :] = [Entry((SELECT.said(dropdown.named.words, label),), dropdown.named.observation)]
        dropdown.start = len(entries)  # a list that takes several stays open
        return True

    def forget_dropdown(self) -> None:
        self._dropdown = None

    def is_open(self, subject: Subject) -> bool:
        return bool(self._dropdown and (self._dropdown.subject.id == subject.id or subject.is_fresh))


def _lines(form: Form, field: str, value: str) -> tuple[str, ...]:
    """Nothing where a sentence would not carry the value unchanged."""
    parts = value.split("\n")
    if not value:
        return (f"Clear {field}",) if form is TYPE else ()
    if not all(form.action(field, part) for part in parts if part):
        return ()
    if form is not TYPE:
        return tuple(form.said(field, part) for part in parts)
    more = (line for part in parts[1:] for line in ("Press Enter", *[f"Type {quoted(part)}"] * bool(part)))
    return (form.said(field, parts[0]), *more)
