"""Checks on toasts, alerts and the errors beside fields."""

from __future__ import annotations

import re
from itertools import pairwise

from pacts.actions import departures, events
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.page_checks import passing_messages, text_shown
from pacts.domain.checks import MessageShown, Tone
from pacts.domain.matching import contains, equals
from pacts.domain.problem import Problem
from pacts.domain.timeline import Message
from pacts.page.loading import says_progress
from pacts.page.messages import bad_news_in, is_good_news, may_complain

STEM = 5  # letters that a verb shares with its past tense
LONGEST_BADGE = 2  # words
_NOTHING_DONE = re.compile(
    r"(no changes?|nothing|(0|none) of)\b|(no|0) \w+ (was |were |ha\w+ been )?(?!found|detected)\w+ed\b", re.I
)


def _is_error(context: ActionContext, message: Message) -> bool:
    """By its look, or by its words. After "Click Decline", "Invitation declined" is good news."""
    asked = " ".join(act.name for act in context.notes.acts[-2:]).lower().replace("deny", "denie")
    words = [word for word in bad_news_in(message.text) if not re.search(rf"\b{re.escape(word.lower()[:STEM])}", asked)]
    return message.error or (message.fresh and bool(words))


def _fits(context: ActionContext, check: MessageShown, message: Message) -> bool:
    if check.values:
        # It is an error's business to deny: "not a valid address" does say "valid address".
        is_literal = check.negated or check.is_literal or check.tone is Tone.ERROR
        return contains(message.text, check.value, affirmed=not is_literal)
    is_error = _is_error(context, message)
    # A warning need not look like an error, so its absence takes the absence of any new message.
    if check.tone in (Tone.ERROR, Tone.WARNING):
        is_standing = not message.fresh and not events.came_of_an_action(context, message)
        if check.tone is Tone.WARNING and message.text.lower().startswith(("warning", "⚠")):
            return True
        if is_standing and not (
            message.alert or (check.negated and (check.eventually or message.marked or bad_news_in(message.text)))
        ):
            return False
        return is_error or (check.tone is Tone.WARNING and check.negated and message.fresh)
    # A notice that was there all along is no answer to the last action.
    if check.tone is Tone.SUCCESS:
        return message.fresh and not (is_error or says_progress(message.text) or _NOTHING_DONE.match(message.text))
    return message.fresh or check.negated


def _has_gist(check: MessageShown, text: str) -> bool:
    """One sentence must have all its words. "To Maps" and "from Maps" are not the same words."""
    words = re.findall(r"(?:(?:to|from) (?=[A-Z]))?[\w'’]+(?:[.,]\d+)*", check.gist)
    telling = [word for word in words if word not in ("the", "a", "an", "is", "are", "was", "has", "been")]
    text = re.sub(r"n['’]t\b", " not", text)  # as the step's own words are spelt out
    return any(
        all(contains(sentence, word, affirmed="not" not in check.gist) for word in telling)
        for sentence in re.split(r"(?<=[.!?]) ", text)
    )


async def _not_taken_back(context: ActionContext, passing: list[Message]) -> list[Message]:
    """Good news that has made way for an error, or went when its save was refused, was not true."""
    errors = [at for at, message in enumerate(passing) if _is_error(context, message)]
    refusals, recent = events.refused_saves(context), context.page.window.recent
    earlier = recent[: recent.index(refusals[-1])] if refusals else []
    last = max(0, *errors, sum(event.kind in ("message", "dialog") for event in earlier))
    doubted = [each for at, each in enumerate(passing[:last]) if at not in errors and not says_progress(each.text)]
    if not doubted:
        return passing
    alerts = [event.text for event in context.page.window.recent if event.kind == "dialog"]
    shown = [*alerts, *(message.text for message in await context.page.reader.messages())]
    return [each for each in passing if each not in doubted or any(each.text in text for text in shown)]


async def message_shown(context: ActionContext, check: MessageShown) -> Held | Problem:
    passing = [] if check.eventually or check.target else passing_messages(context)
    if check.negated:
        return await _none_shown(context, check, passing)
    standing = await _not_taken_back(context, passing)
    if told := [each for each in standing if _fits(context, check, each) and _has_gist(check, each.text)]:
        return _proved(context, check, told, Held.FRESH)
    present = await _present(context, check)
    if isinstance(present, Problem):
        return present
    fitting = [message for message in (*standing, *present) if _fits(context, check, message)]
    fitting = fitting or await _unmarked(context, check, present)
    if seen := [message for message in fitting if not await events.is_left_over(context, message)]:
        return _proved(context, check, seen, Held.NEW if seen[0].fresh else Held.NOW)
    return left_over(fitting[0]) if fitting else _missing(check, [*passing, *present])


def _proved(context: ActionContext, check: MessageShown, seen: list[Message], held: Held) -> Held:
    events.note_as_checked(context, seen[0])
    context.notes.saw = seen[0].text
    doubt = f'The {check.called} says "{seen[0].text}", and PACTS cannot tell whether that means: {check.gist}.'
    context.unproved = "" if any(_has_gist(check, message.text) for message in seen) else doubt
    if check.tone is Tone.ERROR and not check.values and all(map(_may_be_a_badge, seen)):
        context.unproved = f'"{seen[0].text}" is in red, and PACTS cannot tell whether that is an error.'
    if check.tone is Tone.SUCCESS and not (check.values or check.gist or any(map(is_good_news, seen))):
        context.unproved = f'The message says "{seen[0].text}", and PACTS cannot tell whether that is good news.'
    return held


def _may_be_a_badge(message: Message) -> bool:
    """Only its colour makes an error of it, and it is too short to be a sentence."""
    return not (message.marked or bad_news_in(message.text)) and len(message.text.split()) <= LONGEST_BADGE


async def _unmarked(context: ActionContext, check: MessageShown, present: list[Message]) -> list[Message]:
    """Plain text will do if it is new. Old text must be the whole message, and is a field's standing hint, not its error."""
    if not check.values or check.tone not in (Tone.ANY, Tone.ERROR) or context.page.window.dialog:
        return []

    def answers(remark: Message) -> bool:
        if remark.fresh:
            return _fits(context, check, remark)
        sentences = (remark.text, *re.split(r"(?<=[.!?]) ", remark.text))
        is_whole = any(equals(each.rstrip(".!"), check.value.rstrip(".!")) for each in sentences)
        is_long = len(check.value.split()) > 2 and _fits(context, check, remark)
        return check.tone is Tone.ANY and (is_whole or is_long)

    remarks = await context.page.reader.remarks(check.value)
    # Where the page marks its banner, no other words are the banner.
    if check.called in ("banner", "alert") and any(each.marked for each in present):
        remarks = [each for each in remarks if each.fresh and context.notes.acts]
    # A message may run on from a title to the line below it.
    pairs = (Message(f"{one.text} {other.text}", fresh=one.fresh or other.fresh) for one, other in pairwise(remarks))
    if any(contains(remark.text, check.value) for remark in remarks):
        return list(filter(answers, remarks))
    return list(filter(answers, pairs))


async def _none_shown(context: ActionContext, check: MessageShown, passing: list[Message]) -> Held | Problem:
    present = await _present(context, check)
    if isinstance(present, Problem):
        return present
    if seen := next((message.text for message in (*passing, *present) if _fits(context, check, message)), None):
        return failed(f'The message "{seen}" was shown, and should not have been.', "no such message", seen)
    context.notes.saw = "the messages on the page, and those since the last action"
    news = (each for each in (*passing, *present) if each.fresh and not each.good and context.notes.acts)
    complaint = next((each.text for each in news if may_complain(each.text)), "")
    is_of_any_error = check.tone is Tone.ERROR and not check.values
    doubt = f'The page said "{complaint}", and PACTS cannot tell whether that is an error.'
    context.unproved = doubt if complaint and is_of_any_error else ""
    if check.eventually and not check.values:
        context.unproved = context.unproved or departures.doubt_of_a_message(context, f"the {check.called}")
    return await text_shown(context, check) if check.values and check.tone in (Tone.ANY, Tone.ERROR) else Held.NOW


async def _present(context: ActionContext, check: MessageShown) -> list[Message] | Problem:
    messages = await context.page.reader.messages()
    if not check.target:
        return messages
    place = await context.finder.once(check.target)
    if isinstance(place, Problem):
        return place
    field = place.element

    def names_it(message: Message) -> bool:
        """A summary over the form may hold the field's error."""
        is_its_subject = message.text.lower().startswith((f"{field.label.lower()} is ", f"{field.label.lower()} must "))
        return bool(field.control and field.label) and (
            is_its_subject or (check.negated and contains(message.text, field.label))
        )

    return [message for message in messages if contains(field.value, message.text) or names_it(message)]


def left_over(message: Message) -> Problem:
    summary = f'"{message.text}" is left over from an earlier step. The last action brought no such message.'
    return failed(summary, "a new message", message.text)


def _missing(check: MessageShown, others: list[Message]) -> Problem:
    said = "; ".join(dict.fromkeys(f'"{message.text}"' for message in others))
    place = f" at {check.target.text}" if check.target else ""
    what = f'No message says "{check.value}".' if check.values else f"No {check.called} was shown{place}."
    return failed(what + (f" The page said {said}." if said else ""), check.value or "a message", said or None)
