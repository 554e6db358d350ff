"""Names the element that the person used, and takes the evidence for its page object."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pacts.browser.recording import RecordingBrowser
from pacts.discovery import recalling
from pacts.discovery.finder import Finder
from pacts.domain.deadline import Deadline
from pacts.domain.element import Found
from pacts.domain.gesture import Subject
from pacts.domain.memory import Observation
from pacts.domain.pages import page_pattern, stored_name
from pacts.domain.plan import Action
from pacts.domain.target import Target, Want
from pacts.wording.forms import Form
from pacts.wording.names import wordings


@dataclass(frozen=True, slots=True)
class Named:
    words: str
    found: Found
    observation: Observation | None


async def resolved(browser: RecordingBrowser, target: Target, subject: Subject) -> Found | None:
    outcome = await Finder(browser.page, Deadline(0)).once(target)
    is_it = isinstance(outcome, Found) and not outcome.reading.guess and browser.reaches(outcome.element, subject)
    return outcome if isinstance(outcome, Found) and is_it else None


async def name(
    browser: RecordingBrowser, subject: Subject, form: Form, names: Sequence[str] | None = None
) -> Named | None:
    for words in dict.fromkeys(wordings(subject, subject.names if names is None else names)):
        action = form.action(words)
        if action and action.target and (found := await resolved(browser, action.target, subject)):
            return Named(words, found, await _observed(browser, action, found, form.said(words)))
    return None


async def _observed(browser: RecordingBrowser, action: Action, found: Found, sentence: str) -> Observation | None:
    key, is_value = stored_name(action), found.reading.want is Want.OPTION and action.values
    memory = (
        await recalling.remember(browser.page, found)
        if key and not is_value and recalling.is_worth_remembering(found)
        else None
    )
    return (
        Observation(page_pattern(browser.page.window.url), key, memory, None, 0, sentence, is_recorded=True)
        if memory
        else None
    )
