"""Whether a thing that was not found would have been known, had it been there."""

from __future__ import annotations

import re

from pacts.actions.check_waiting import Held
from pacts.actions.context import ActionContext
from pacts.domain.matching import equals
from pacts.domain.target import Reading, Target
from pacts.page.nodes import texts_in

_NONE_FOUND = re.compile(r"\b(no|0) (results|matches)\b|\bnothing (found|matche[sd])", re.I)


async def absent(context: ActionContext, target: Target, is_described: bool) -> Held:
    """Not to find a thing shows that it is absent only if it would have been known when seen."""
    reading = next((each for each in target.readings if each.noun), target.likeliest)
    if is_described and not await _would_be_known(context, reading):
        context.unproved = (
            f"PACTS could not have recognised {target.text} on this page, so not finding it proves nothing."
        )
    return Held.NOW


async def _would_be_known(context: ActionContext, reading: Reading) -> bool:
    """The test has named it, an earlier page has shown it, the page speaks of such things, or has nothing at all of its kind."""
    words = re.sub(r"(?<=\w{3})(ies|es|s|y|e)$", "", reading.name or (reading.noun or "").rpartition(" ")[2])
    mention = re.compile(rf"\b{re.escape(words)}(ies|es|s|y|e)?\b", re.I)
    if any(map(mention.search, context.notes.said)):
        return True
    is_a_name = reading.name and not reading.kind
    shown = (text.text for page in context.notes.pages.values() if is_a_name for text in texts_in(page.root))
    if any(equals(text.partition(" (")[0], reading.name or "") for text in shown):
        return True
    if reading.kind == "message" and mention.search((await context.page.reader.text()).text):
        return False  # an alert may be a line of a list
    if reading.kind:
        alike = await context.page.reader.look([Reading(kind=reading.kind, scopes=reading.scopes, want=reading.want)])
        return not any(element.visible for element in alike.elements)
    text = (await context.page.reader.text()).text
    return bool(reading.noun and (mention.search(text) or _NONE_FOUND.search(text)))
