"""Finds the plainest words that Discovery itself resolves to the element that the person used."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacts.browser.recording import RecordingBrowser
from pacts.discovery import recalling
from pacts.discovery.finder import Finder
from pacts.domain.deadline import Deadline
from pacts.domain.element import Found
from pacts.domain.gesture import Subject
from pacts.domain.memory import Observation
from pacts.domain.pages import page_pattern, stored_name
from pacts.domain.plan import Action, Verb
from pacts.domain.target import Target, Want
from pacts.language.sentence import Sentence

_SCOPES = {"item": "for {}", "row": "in the row for {}", "under": "under {}", "near": "next to {}"}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_BARE = re.compile(r"[A-Z][a-z]+( [A-Za-z][a-z]+)?")
_GRAMMAR = re.compile(
    r"\b(and|then|or|in|into|to|of|for|from|with|on|under|the|it|is|are|not|if|as|first|last)\b", re.I
)
LONGEST_NAME = 35
SAMPLE = "zq7"  # stands in for the value while the element is being named


@dataclass(frozen=True, slots=True)
class Form:
    """A sentence with `{}` for the element, and perhaps `{value}`."""

    sentence: str
    verbs: tuple[Verb, ...]

    def said(self, element: str, value: str = SAMPLE) -> str:
        return self.sentence.format(element, value=quoted(value))

    def action(self, element: str, value: str = SAMPLE) -> Action | None:
        """None where the sentence would be read as anything else."""
        actions = Sentence.tried(self.said(element, value))
        values = (value,) if "{value}" in self.sentence else ()
        is_true = len(actions) == 1 and actions[0].verb in self.verbs and (actions[0].values == values or not values)
        return actions[0] if is_true and actions[0].target else None


@dataclass(frozen=True, slots=True)
class Named:
    words: str
    found: Found
    observation: Observation | None


def quoted(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'


def _labels(name: str) -> list[str]:
    """A record's name is quoted, as a tester would; a command's need not be."""
    return [name, quoted(name)] if _BARE.fullmatch(name) and not _GRAMMAR.search(name) else [quoted(name)]


def wordings(subject: Subject, names: Sequence[str]) -> Iterator[str]:
    """From the shortest on: a name, then with its kind, then with a scope, then by position, and a selector last."""
    kind = subject.kind
    plain = [label for name in names for label in _labels(name)]
    kinded = [f"the {_labels(name)[0]} {kind}" for name in names if kind]
    unnamed = [
        *(f"the {icon} icon" for icon in subject.icons if icon.replace(" ", "").isalpha()),
        *([f"the {kind}"] if kind and subject.control else []),
    ]
    scopes = [
        _SCOPES[relation].format(quoted(name)) if relation in _SCOPES else f"in the {name}"
        for relation, name in dict.fromkeys(subject.places)
    ]
    first = plain[:1]
    if subject.control and names and len(names[0]) > LONGEST_NAME:  # written for a screen reader, not seen
        yield from (f"{element} {scope}" for scope in scopes[:3] for element in unnamed)
    yield from (*plain[:2], *kinded[:1])
    yield from (f"{element} {scope}" for scope in scopes for element in (*first, *kinded[:1]))
    yield from (*plain[2:], *kinded[1:], *unnamed)
    yield from (f"{element} {scope}" for scope in scopes for element in (*unnamed, *kinded[1:2]))
    counted = f"{quoted(names[0])} {kind}".strip() if names else kind
    yield from (f"the {ordinal} {counted}" for ordinal in _ORDINALS if counted)
    yield f"the element with selector {quoted(subject.selector)}"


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
