"""The plain facts about a page, as browser/js/capture.js reports them. A snapshot can be saved and loaded.

A document lists its nodes in order. An element is `[id, parent, tag, facts, box, attributes, extras]` and a text is
`[id, parent, "", facts, box, text, font, extras]`. `parent` is a place in that list, and `facts` are bits of `Fact`.
On request a document also has `drawings`: each a bitmap, with the ids of the SVG elements that draw it.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pacts.domain.secrets import MASK

FORMAT = 1
# A page may hold, out of sight, a key that nobody has told us of.
_LIKE_A_KEY = re.compile(r"(?<![\w+/=-])(?=[\w+/=-]*\d)[\w+/=-]{16,}")


class Fact:
    SHOWN = 1 << 0  # a person can see it, or scroll to it
    RENDERED = 1 << 1  # laid out and not hidden, though perhaps transparent
    ABSENT = 1 << 2  # not laid out at all
    BLOCK = 1 << 3
    SPACED = 1 << 4  # inline, and set off from its neighbours
    GAP_BEFORE = 1 << 5  # white space
    GAP_AT_END = 1 << 6
    FLOATING = 1 << 7
    FIXED = 1 << 8
    STICKY = 1 << 9
    TOP_LAYER = 1 << 10
    BEHIND = 1 << 11  # a modal layer lies over it
    BOXED = 1 << 12  # it has a ground, a frame or a shadow
    SOLID = 1 << 13  # nothing shows through its ground
    RULED = 1 << 14  # it has a line along its bottom
    WIPED = 1 << 15  # clipped to nothing, for screen readers alone
    DIMMED = 1 << 16
    POINTER = 1 << 17  # the cursor is a hand
    FORBIDDEN = 1 << 18  # the cursor is a no-entry sign
    DEAF = 1 << 19  # the pointer passes through it
    LISTENING = 1 << 20  # for presses
    ICON_FONT = 1 << 21
    RIGHT_TO_LEFT = 1 << 22
    DISABLED = 1 << 23
    CHECKED = 1 << 24
    EDITABLE = 1 << 25
    TYPED_IN = 1 << 26  # by the test
    TOUCHED = 1 << 27  # added, restyled or reworded since the last action
    ADDED = 1 << 28  # since the last action
    APPEARED = 1 << 29  # not seen before the last action
    AFTER_FOLD = 1 << 30  # a shortlist has left out the siblings before it


@dataclass(frozen=True, slots=True)
class Snapshot:
    document: Mapping[str, Any]
    frames: Mapping[int, Snapshot] = field(default_factory=dict)  # by the id of their element

    def saved(self, step: str, scrub: Callable[[str], str]) -> str:
        """With the step that failed on it."""
        return json.dumps({"version": FORMAT, "step": scrub(step)} | self._masked(scrub), separators=(",", ":"))

    @classmethod
    def loaded(cls, content: bytes | str) -> tuple[Snapshot, str]:
        """With its step. Raises `ValueError` where it is no snapshot of this format."""
        stored = json.loads(content)
        if not isinstance(stored, dict) or "document" not in stored:
            raise ValueError("it is no snapshot")
        if stored.get("version") != FORMAT:
            raise ValueError(f"it has version {stored.get('version')}, and this PACTS reads version {FORMAT}")
        return cls._from(stored), str(stored["step"])

    @classmethod
    def _from(cls, stored: Mapping[str, Any]) -> Snapshot:
        return cls(stored["document"], {int(id_): cls._from(frame) for id_, frame in stored["frames"].items()})

    def _masked(self, scrub: Callable[[str], str]) -> dict[str, Any]:
        document = {**self.document, "nodes": _masked_nodes(self.document["nodes"], scrub)}
        document |= {name: scrub(document[name]) for name in ("url", "base", "title")}
        document |= {name: [scrub(each) for each in document.get(name, ())] for name in ("cut", "tied")}
        document["selected"] = {scrub(selector): ids for selector, ids in document.get("selected", {}).items()}
        return {"document": document, "frames": {id_: frame._masked(scrub) for id_, frame in self.frames.items()}}


def _masked_nodes(rows: list[list[Any]], scrub: Callable[[str], str]) -> list[list[Any]]:
    def masked(facts: Mapping[str, Any]) -> dict[str, Any]:
        return {name: scrub(value) if isinstance(value, str) else value for name, value in facts.items()}

    copies: list[list[Any]] = [
        [*row[:5], *(masked(each) if isinstance(each, dict) else each for each in row[5:])]
        if row[2]
        else [*row[:5], scrub(row[5]), *row[6:7], *map(masked, row[7:])]
        for row in rows
    ]
    for row in copies:
        if not row[2] and not row[3] & Fact.SHOWN:
            row[5] = _LIKE_A_KEY.sub(MASK, row[5])
        elif row[2] and row[6:] and row[6].get("value"):
            is_password = (row[5] or {}).get("type", "").lower() == "password"
            row[6]["value"] = MASK if is_password or not row[3] & Fact.SHOWN else row[6]["value"]
    # Markup may split a secret over several texts, of which none is the secret by itself.
    for line in _lines(copies):
        whole = "".join(" " * bool(row[3] & Fact.GAP_BEFORE) + row[5] for row in line)
        if len(line) > 1 and scrub(whole) != whole:
            for row in line:
                row[5], row[7:] = MASK, []
    return copies


def _lines(rows: list[list[Any]]) -> list[list[list[Any]]]:
    """The texts of each block."""
    blocks: list[int] = []
    lines: dict[int, list[list[Any]]] = {}
    for at, row in enumerate(rows):
        blocks.append(at if row[1] < 0 or row[3] & Fact.BLOCK else blocks[row[1]])
        if not row[2]:
            lines.setdefault(blocks[at], []).append(row)
    return list(lines.values())
