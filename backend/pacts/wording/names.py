"""The words by which a step might name an element."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pacts.domain.gesture import Subject

_SCOPES = {"item": "for {}", "row": "in the row for {}", "under": "under {}", "near": "next to {}"}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_BARE = re.compile(r"[A-Z][a-z]+( [A-Za-z][a-z]+)?")
_GRAMMAR = re.compile(
    r"\b(and|then|or|in|into|to|of|for|from|with|on|under|the|it|is|are|not|if|as|first|last)\b", re.I
)
LONGEST_NAME = 35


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
    yield from [by_selector(subject.selector)] if subject.selector else ()


def by_selector(selector: str) -> str:
    return f"the element with selector {quoted(selector)}"
