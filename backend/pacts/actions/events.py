"""Which action a toast, an error or a download answers for. An event answers for one action only."""

from __future__ import annotations

import re

from pacts.actions.context import Act, ActionContext
from pacts.domain.plan import Verb
from pacts.domain.timeline import Event, Message, is_aside

_CHANGE_NOTHING = (
    Verb.SCROLL, Verb.HOVER, Verb.FOCUS, Verb.SWITCH_TAB, Verb.CLOSE_TAB, Verb.CLOSE, Verb.EXPAND, Verb.COLLAPSE,
    Verb.RESIZE, Verb.STUB, Verb.OPEN_MAIL,
)  # fmt: skip
_PUTS_AWAY = re.compile(r"(close|dismiss|ok|done|got it|tab|escape)\W*|\W*", re.I)


def note_act(context: ActionContext, step: int, said: str) -> None:
    action, element = context.action, context.found.element if context.found else None
    name = action.value if action.verb is Verb.PRESS else element.label if element else ""
    role = element.role if element and action.verb is Verb.CLICK else ""
    is_command = role in ("button", "menuitem") or name == "Enter" or action.verb is Verb.SUBMIT
    in_mail = action.in_mail or context.notes.is_reading_mail
    context.notes.acts.append(Act(step, action.verb, said, name, is_command, in_mail, role))
    context.notes.tooltips.clear()


def acts_after(context: ActionContext, step: int) -> list[Act]:
    """Those that could have brought an event of their own. To look around, or to put a dialog away, brings none."""
    return [
        act
        for act in context.notes.acts
        if act.step > step
        and act.verb not in _CHANGE_NOTHING
        and not (act.verb in (Verb.CLICK, Verb.PRESS) and act.name and _PUTS_AWAY.fullmatch(act.name))
    ]


def is_done_again(context: ActionContext, step: int, exactly: bool = False) -> bool:
    """Whether a later step does what that one did: "Save prices" after "Save hours"."""

    def gist(act: Act) -> object:
        return act.said if exactly else (act.verb, act.name.lower().split()[:1])

    origins = [gist(act) for act in context.notes.acts if act.step == step]
    return any(gist(act) in origins for act in acts_after(context, step))


def refused_saves(context: ActionContext) -> list[Event]:
    """Since the last action."""
    window = context.page.window
    return [
        event for event in window.recent if event.is_failure and event.is_write and not is_aside(event.url, window.url)
    ]


def _are_one(text: str, other: str) -> bool:
    """A message may be read with its title, or without."""
    return text in other or other in text


def _origin(context: ActionContext, message: Message) -> int:
    """The step that brought it, in the page or with the page. -1 where it has always been there."""
    for event in reversed(context.page.window.events):
        if event.is_arrival or (event.kind == "message" and _are_one(event.text, message.text)):
            return event.step
    return -1


def came_of_an_action(context: ActionContext, message: Message) -> bool:
    """Whether it is known to have appeared, or came with the answer to a form."""
    for event in reversed(context.page.window.events):
        if event.kind == "message" and _are_one(event.text, message.text):
            return True
        if event.is_arrival:
            return event.is_write
    return False


async def is_left_over(context: ActionContext, message: Message) -> bool:
    """Whether an earlier action brought it, and a later one should have brought its own."""
    checked = [step for text, step in context.notes.messages_checked.items() if _are_one(text, message.text)]
    origin = max([_origin(context, message), *checked])
    later = acts_after(context, origin)
    if message.fresh or origin < 0 or not later:
        return False
    if message.floats and (origin in checked or any(act.is_command for act in later)):
        return True
    has_saved = (await context.page.reader.settle("light", 0)).has_written
    if message.error:  # one that stands in a form is true for as long as the form is refused
        return has_saved and not refused_saves(context)
    has_thrown = any(event.kind == "page_error" for event in context.page.window.recent)
    is_overtaken = origin in checked and (has_saved or has_thrown)
    return is_overtaken or is_done_again(context, origin) or bool(refused_saves(context))


def note_as_checked(context: ActionContext, message: Message) -> None:
    checked, acts = context.notes.messages_checked, context.notes.acts
    if message.fresh and acts:
        checked[message.text] = acts[-1].step
    else:
        checked.setdefault(message.text, _origin(context, message))
