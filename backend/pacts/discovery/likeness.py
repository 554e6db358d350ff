"""How alike two fingerprints are, and what in them is identity. The weights are held by tests/benchmarks/relocate.py."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import parse_qsl

from pacts.discovery.meaning import key_of, words_of
from pacts.domain.memory import Fingerprint
from pacts.domain.secrets import split_safely, without_tokens

ATTRIBUTES, TEXT = 0.6, 0.4  # 0.3 and 0.2 of the whole, rescaled while there is no pointer trail or hover time
WEIGHTS = {
    "identity": 2.0,
    "href": 1.5,
    "kind": 1.5,
    "classes": 0.5,
    "path": 0.5,
    "place": 1.5,
    "size": 0.5,
    "near": 1.0,
}
FAR_PIXELS = 400
# Counters, positions and hashes: "ui-14", "row-0-edit", ":r3:", "css-1x9ka", "sc-bdVaJa".
_GENERATED = re.compile(
    r"\d|:|^(?:css|sc|jss|svelte|ng|emotion|chakra)[-_]|__[\w-]{5}$|(?:[a-z][A-Z].*){3}.{0,3}$(?<![a-z]{3})"
)
_STYLING = re.compile(
    r"(^|[-_])(btn|button|primary|secondary|default|danger|success|link|active|small|large|sm|lg|md|icon|item|field|input|control|text|bg"
    r"|flex|block|rounded|outline|col|row|left|right|cta|action|main|first|last)$|[\[\]/]|^.{1,3}$|^(text|bg|font|border|items|justify)-"
)
_TRACKING = re.compile(r"^utm_|^_|clid$|^ref_$|^(promo|campaign|i?c|session|s)_?id$|token|^(spm|cmp|mv)$", re.I)
MOST_COMPARED = 300  # controls; each costs a reading of its surroundings


def is_generated(name: str) -> bool:
    return bool(_GENERATED.search(name))


def cleaned(seen: Fingerprint) -> Fingerprint:
    """Without what a build or a position made up, which would land on another control next time."""
    return replace(
        seen,
        id="" if is_generated(seen.id) else seen.id,
        test_id="" if re.search(r"\d", seen.test_id) else seen.test_id,
        name="" if re.search(r"\d", seen.name) else seen.name,
        classes=tuple(name for name in seen.classes if not is_generated(name)),
        href=destination(seen.href),
    )


def destination(href: str) -> str:
    """Where a link goes, less what only tracks the visit. Empty where it goes nowhere."""
    if re.fullmatch(r"#!?|javascript:.*|", href.strip()):
        return ""
    try:
        parts = split_safely(href)
    except ValueError:
        return href
    query = "&".join(f"{name}={value}" for name, value in parse_qsl(parts.query) if not _TRACKING.search(name))
    path = re.sub(r"/ref=.*|/index\.\w+$|\.html?$", "", parts.path).rstrip("/") or ("/" if parts.path else "")
    return (
        parts.netloc.removeprefix("www.")
        + path
        + (f"?{query}" if query else "")
        + (f"#{parts.fragment}" if parts.fragment else "")
    )


def marks(seen: Fingerprint) -> dict[str, str]:
    """What can show that two elements are one control, where just one element of the page has it."""
    # Stored evidence has lost its tokens, so what is seen now must lose them too.
    link, handler, form = map(without_tokens, (seen.href, seen.handler, seen.form))
    found = {
        "test id": seen.test_id, "id": seen.id, "name": seen.name, "link": link, "handler": handler,
        "form": form, "autocomplete": seen.autocomplete, "icon": "" if seen.worded else seen.look,
    }  # fmt: skip
    return {kind: value for kind, value in found.items() if value}


def telling_classes(seen: Fingerprint) -> list[str]:
    return [name for name in seen.classes if not _STYLING.search(name)]


def _overlap(one: Iterable[str], other: Iterable[str]) -> float:
    mine, theirs = set(one), set(other)
    return 2 * len(mine & theirs) / (len(mine) + len(theirs)) if mine and theirs else 0.0


def _pieces(text: str) -> tuple[str, ...]:
    return words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))


def _path_likeness(one: str, other: str) -> float:
    mine, theirs = one.split(" > ")[::-1], other.split(" > ")[::-1]
    tags = [[step.partition(":")[0] for step in path] for path in (mine, theirs)]
    same = sum(a == b for a, b in zip(mine, theirs, strict=False)) / max(len(mine), len(theirs))
    return (same + _overlap(*tags)) / 2


def text_likeness(old: Fingerprint, new: Fingerprint) -> float:
    if key_of(old.label) == key_of(new.label):
        return 1.0
    return 0.8 * _overlap(words_of(old.label), words_of(new.label))


def nearness(old: Fingerprint, new: Fingerprint) -> float:
    """Layouts shift more sideways than down, and more at the foot of a page than at its top."""
    (x, y, width, _), (new_x, new_y, new_width, _) = old.box, new.box
    return math.exp(
        -math.hypot((x + width / 2 - new_x - new_width / 2) / 2, y - new_y) / (FAR_PIXELS + 0.2 * max(y, 0))
    )


def are_nested(one: Fingerprint, other: Fingerprint) -> bool:
    """A control and the wrapper or label inside it."""
    shorter, longer = sorted((one.path, other.path), key=len)
    return longer.startswith(f"{shorter} > ") and key_of(one.label) == key_of(other.label)


def likeness(old: Fingerprint, new: Fingerprint, text: float | None = None) -> float:
    """From 0 to 1, over the evidence that the old element had. `text` overrides the labels' likeness in spelling."""
    (width, height), (new_width, new_height) = old.box[2:], new.box[2:]
    identity = {kind: value for kind, value in marks(old).items() if kind != "link"}
    theirs = marks(new)
    parts = {
        "kind": (old.tag == new.tag) * 0.6 + (old.role == new.role) * 0.4,
        "path": _path_likeness(old.path, new.path),
        "place": nearness(old, new),
        "size": (min(width, new_width) + 1)
        / (max(width, new_width) + 1)
        * (min(height, new_height) + 1)
        / (max(height, new_height) + 1),
    }
    if identity:
        parts["identity"] = max(
            1.0 if theirs.get(kind) == value else 0.6 * _overlap(_pieces(value), _pieces(theirs.get(kind, "")))
            for kind, value in identity.items()
        )
    if old.href:
        parts["href"] = 1.0 if old.href == new.href else 0.8 * _overlap(_pieces(old.href), _pieces(new.href)) ** 2
    if old.classes:
        parts["classes"] = _overlap(_pieces(" ".join(old.classes)), _pieces(" ".join(new.classes)))
    if old.near:
        parts["near"] = _overlap(words_of(old.near), words_of(new.near))
    attributes = sum(WEIGHTS[name] * value for name, value in parts.items()) / sum(WEIGHTS[name] for name in parts)
    if not key_of(old.label) or (not key_of(new.label) and parts.get("identity") == 1):
        return attributes
    return ATTRIBUTES * attributes + TEXT * (text_likeness(old, new) if text is None else text)
