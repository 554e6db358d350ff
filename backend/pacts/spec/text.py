"""The plain-text format: where each test begins and ends. Markdown and the cells of sheets come through it too."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from pacts.spec.body import FIELD, Body, counts_from_one
from pacts.spec.drafts import Draft, pass_down
from pacts.spec.headers import is_surely_step, looks_like_check, might_be_step
from pacts.spec.likeness import is_action, states_check
from pacts.spec.raw_lines import OPENERS, Raw, raw_lines

__all__ = ["Raw", "drafts_of", "mark_steps_ahead", "raw_lines", "read"]


def read(text: str, file: Path, first_line: int = 1) -> list[Draft]:
    return drafts_of(list(raw_lines(enumerate(text.split("\n"), first_line))), file.stem)


def mark_steps_ahead(raws: list[Raw]) -> None:
    steps_follow = False
    for raw in reversed(raws):
        raw.steps_follow = steps_follow
        steps_follow = raw.header == "steps" or (steps_follow and raw.header not in OPENERS)


def drafts_of(raws: list[Raw], name: str) -> list[Draft]:
    mark_steps_ahead(raws)
    common, *others = drafts = _split(raws, name)
    if common.lines or not others:
        return drafts
    others[0].notes[:0] = common.notes
    pass_down(common, others)
    return others


def _split(raws: list[Raw], name: str) -> list[Draft]:
    """The first is what stands above any `Test:`."""
    titles = _titles(raws)
    common = Draft(re.sub(r"^title ?: *", "", titles[0].whole, flags=re.I) if titles else name, 1)
    drafts, body, rest = [common], Body(common), raws[len(titles) :]
    for raw in titles:
        body.take(replace(raw, header="prose", label="title" if raw is titles[0] else ""), None)
    for raw, following in zip(rest, [*rest[1:], None], strict=False):
        is_title = following and body.draft.lines and _is_title(raw, following)
        if is_title and following and states_check(following.text) and not body.has_check:
            body.take(replace(raw, header="expected", text=""), following)  # it heads the checks of the steps above
        elif is_title:
            body.close()
            body = Body(Draft(raw.whole, raw.number, url=common.url))
            drafts.append(body.draft)
        elif raw.header in OPENERS and not body.is_in_form(raw):
            labels = body.close()
            body = Body(Draft(raw.text or f"{name}:{raw.number}", raw.number, OPENERS[raw.header], tags=labels))
            drafts.append(body.draft)
        else:
            body.take(raw, following)
    body.close()
    return drafts


def _is_title(raw: Raw, following: Raw) -> bool:
    """A line by itself, above a list that counts from 1 again."""
    if not raw.follows_gap or raw.header or raw.marker or following.marker != "number":
        return False
    is_step = is_surely_step(raw.text) or looks_like_check(raw.text) or states_check(raw.text)
    return counts_from_one(following) and not is_step


def _titles(raws: list[Raw]) -> list[Raw]:
    """What stands above the first header or list, unless it may be a test of its own."""
    count = next((at for at, raw in enumerate(raws) if raw.header or raw.marker), 0)
    above = raws[:count]
    if not above or raws[count].header in ("expected", "outcome", "read"):
        return []
    if any(is_surely_step(raw.text) or is_action(raw.text) for raw in above) or any(
        might_be_step(raw.text) for raw in above[1:]
    ):
        return []
    if states_check(above[0].text) or (might_be_step(above[0].text) and any(states_check(raw.text) for raw in above)):
        return []
    is_form = not raws[count].header and above[-1].text.endswith(":") and FIELD.match(raws[count].text)
    return [] if is_form else above
