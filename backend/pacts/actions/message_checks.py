"""Checks on toasts, alerts and the errors beside fields."""

from __future__ import annotations

import re

from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.page_checks import BAD_NEWS, passing_messages, text_shown
from pacts.domain.checks import MessageShown, Tone
from pacts.domain.matching import contains
from pacts.domain.problem import Problem
from pacts.domain.timeline import Message


def _fits(check: MessageShown, message: Message) -> bool:
    if check.values:
        return contains(message.text, check.value, affirmed=not check.negated)
    # A notice that was there all along is no answer to the last action.
    is_error = message.error or (message.fresh and bool(BAD_NEWS.search(message.text)))
    # A warning need not look like an error, so its absence takes the absence of any new message.
    if check.tone in (Tone.ERROR, Tone.WARNING):
        return is_error or (check.tone is Tone.WARNING and check.negated and message.fresh)
    return (message.fresh and not is_error) if check.tone is Tone.SUCCESS else (message.fresh or check.negated)


def _has_gist(check: MessageShown, text: str) -> bool:
    words = (
        word
        for word in re.findall(r"[\w'’]+", check.gist)
        if word not in ("the", "a", "an", "is", "are", "was", "has", "been")
    )
    return all(contains(text, word, affirmed="not" not in check.gist) for word in words)


async def message_shown(context: ActionContext, check: MessageShown) -> Held | Problem:
    passing = [] if check.eventually or check.target else passing_messages(context)
    if not check.negated and any(_fits(check, message) and _has_gist(check, message.text) for message in passing):
        context.unproved = ""
        return Held.FRESH
    present = await _present(context, check)
    if isinstance(present, Problem):
        return present
    seen = [message.text for message in (*passing, *present) if _fits(check, message)]
    if check.negated and seen:
        return failed(f'The message "{seen[0]}" was shown, and should not have been.', "no such message", seen[0])
    if check.values and not seen and (check.tone is Tone.ANY or (check.tone is Tone.ERROR and check.negated)):
        return await text_shown(context, check)
    if seen or check.negated:
        is_proved = check.negated or any(_has_gist(check, text) for text in seen)
        context.unproved = (
            ""
            if is_proved
            else f'The {check.called} says "{seen[0]}", and PACTS cannot tell whether that means: {check.gist}.'
        )
        return Held.NOW
    # Unmarked text is the error only if it is new. Otherwise it is the field's standing hint.
    if check.tone is Tone.ERROR and check.values and await text_shown(context, check) in (Held.FRESH, Held.NEW):
        return Held.FRESH
    return _missing(check, [*passing, *present])


async def _present(context: ActionContext, check: MessageShown) -> list[Message] | Problem:
    messages = await context.page.reader.messages()
    if not check.target:
        return messages
    place = await context.finder.once(check.target)
    if isinstance(place, Problem):
        return place
    return [message for message in messages if contains(place.element.value, message.text)]


def _missing(check: MessageShown, others: list[Message]) -> Problem:
    said = "; ".join(dict.fromkeys(f'"{message.text}"' for message in others))
    place = f" at {check.target.text}" if check.target else ""
    what = f'No message says "{check.value}".' if check.values else f"No {check.called} was shown{place}."
    return failed(what + (f" The page said {said}." if said else ""), check.value or "a message", said or None)
