"""Targets that are no words of the page: selectors and points."""

from __future__ import annotations

import json
import re

from pacts.domain.target import Reading
from pacts.language.quotes import ATOM, Atoms

_STATED_SELECTOR = re.compile(
    rf"(?:element |field |button |link )?(?:with |matching |by )?(?:the )?(?:css |xpath )?(?:selector|css|xpath|locator):? ({ATOM})"
    rf"|element matching ({ATOM})",
    re.I,
)
_SIMPLE = r"(?:[a-z][a-z0-9-]*)?(?:[#.][A-Za-z_][\w-]*|\[[\w-]+(?:[~|^$*]?=[^\]]+)?\]|:[a-z-]+\(\w+\))+"
LIKE_SELECTOR = re.compile(rf"(?=[#.\[]|.*[#\[>])(?:{_SIMPLE})(?:(?: > | )(?:{_SIMPLE}|[a-z][a-z0-9]*))*|//[\w*].*")
_POINT = re.compile(
    r"(?:at )?(?:(?:the )?(?:point|position|coordinates) )?\(?(?:x ?= ?)?(\d{1,5}),? (?:y ?= ?)?(\d{1,5})\)?"
)


def selector_or_point(text: str, atoms: Atoms) -> Reading | None:
    name = atoms.plain(text)
    if stated := _STATED_SELECTOR.fullmatch(text):
        return Reading(selector=atoms.plain(stated[1] or stated[2]))
    if marked := re.fullmatch(
        rf"(?:element|button|link|field|input) (?:with|having) (?:the )?(id|class|test id|data-testid) ({ATOM})",
        text,
        re.I,
    ):
        return _by_attribute(marked[1].lower(), atoms.plain(marked[2]))
    if (point := _POINT.fullmatch(text)) and not name[0].isdigit():
        return Reading(point=(int(point[1]), int(point[2])))
    return Reading(selector=name.partition("=")[2]) if name.startswith(("css=", "xpath=")) else None


def _by_attribute(attribute: str, value: str) -> Reading:
    name = {"id": "id", "class": "class~"}.get(attribute, "data-testid")
    return Reading(selector=f"[{name}={json.dumps(value.lstrip('#.'), ensure_ascii=False)}]")
