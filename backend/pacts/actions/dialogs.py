"""Answers to the browser's own dialogs, and to dialogs that the page draws in their place."""

from __future__ import annotations

from pacts.actions.context import ActionContext
from pacts.actions.pointer import inside, send
from pacts.domain.element import Fit, Found
from pacts.domain.plan import Action, Manner, Verb, answer_to_dialog
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Reading, Scope, Target, Want, named, unnamed
from pacts.ports import Window
from pacts.widgets import text

_DRAWN = unnamed("the dialog", Want.AREA, "dialog")
_BUTTONS = {
    True: ("OK", "Yes", "Confirm", "Accept", "Continue", "Proceed", "Delete", "Remove"),
    False: ("Cancel", "No", "Dismiss", "Close", "Decline"),
}


def answers_native(action: Action, window: Window) -> bool:
    """Whether a native dialog is waiting, and the action is an answer to it."""
    return (window.dialog is not None or window.unanswered_alert) and answer_to_dialog(action) is not None


async def answer_native(context: ActionContext) -> None:
    action, window = context.action, context.page.window
    if action.verb is Verb.ANSWER and action.values:
        if not window.dialog or window.dialog.type != "prompt":
            raise Stopped(Problem(Category.MISSING, "The open dialog is not a prompt, so it takes no text."))
        window.prompt_text = action.value
    if action.manner is not Manner.HOLD:
        await window.answer(bool(answer_to_dialog(action)))


async def answer(context: ActionContext) -> None:
    action = context.action
    buttons = inside(_DRAWN, *_BUTTONS[action.manner is not Manner.DISMISS])
    plain = named("No" if action.manner is Manner.DISMISS else "Yes", Want.CLICK, "button")
    async for _ in context.attempts():
        if answers_native(action, context.page.window):
            return await answer_native(context)
        try:
            drawn = await context.finder.once(buttons, lambda element: element.fit > Fit.INERT)
        except Stopped:
            if not context.page.window.dialog:
                raise
            continue
        if isinstance(drawn, Found):
            return await _answer_drawn(context, buttons)
        if await _is_asked_by_the_page(context, plain):
            return await _answer_drawn(context, plain)
    raise Stopped(Problem(Category.MISSING, "No dialog came up that could be answered that way."))


async def _is_asked_by_the_page(context: ActionContext, answer: Target) -> bool:
    """Some applications ask on a page of its own. A Yes under any other question answers that one."""
    if context.action.values or not isinstance(await context.finder.once(answer), Found):
        return False
    return not context.page.window.dialog and "are you sure" in (await context.page.reader.text()).text.lower()


async def _answer_drawn(context: ActionContext, buttons: Target) -> None:
    if context.action.values:
        field = Target(
            "the dialog's field",
            (Reading(kind="field", want=Want.FIELD, scopes=(Scope("in", _DRAWN.text, _DRAWN.readings),)),),
        )
        await context.work(field, lambda element: text.write(context, element, context.action.value))
    if context.action.manner is not Manner.HOLD:
        await context.work(buttons, lambda button: send(context, button))
