"""Help in the healing log: its crops, and the rewrites that wait there until they are accepted."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pacts.domain.advice import Help, Rewrite
from pacts.domain.memory import Repair
from pacts.files import write_whole

CROPS = "crops"
Rewrites = dict[tuple[str, bool], Rewrite]


def with_its_crop_filed(folder: Path, repair: Repair) -> Repair:
    """Only a pending one needs its crop."""
    if not repair.help or not repair.help.pixels:
        return repair
    picture = base64.b64decode(repair.help.pixels)
    name = f"{hashlib.sha256(picture).hexdigest()[:12]}.jpg" if repair.status == "pending" else ""
    if name:
        write_whole(folder / CROPS / name, picture)
    return replace(repair, help=replace(repair.help, pixels=name))


def crop_file(folder: Path, given: Help | None) -> Path | None:
    """Whatever an edited log says, it lies among the crops."""
    return folder / CROPS / Path(given.pixels).name if given and given.pixels.endswith(".jpg") else None


def rewrites_in(repairs: Iterable[Repair], status: str) -> list[Rewrite]:
    return [each.help.rewrite for each in repairs if each.status == status and each.help and each.help.rewrite]


def merged(stored: Rewrites, rewrites: Iterable[Rewrite]) -> Rewrites:
    """What is stored stays, since a person may have reviewed or edited it."""
    whole = dict(stored)
    for new in rewrites:
        old = whole.get((new.sentence, new.expected), new)
        whole[new.sentence, new.expected] = replace(old, on_page=dict(sorted((new.on_page | old.on_page).items())))
    return whole


def covers(whole: Rewrite, part: Rewrite) -> bool:
    """Whether the same steps would run."""
    is_same = (whole.sentence, whole.expected, whole.needs_page) == (part.sentence, part.expected, part.needs_page)
    return is_same and (part.on_page.items() <= whole.on_page.items() if part.needs_page else whole.steps == part.steps)
