"""Answers to the browser's own dialogs, and to dialogs that the page draws in their place."""

from __future__ import annotations

from pacts.actions import typing
from pacts.actions.pointer import inside
from pacts.actions.turn import Turn
from pacts.model.element import Fit, Found
from pacts.model.plan import Action, Verb, answer_to_dialog
from pacts.model.problem import Category, Problem, Stopped
from pacts.model.target import Reading, Scope, Target, Want, unnamed
from pacts.ports import Window

_DRAWN = unnamed("the dialog", Want.AREA, "dialog")
_BUTTONS = {
    True: ("OK", "Yes", "Confirm", "Accept", "Continue", "Proceed", "Delete", "Remove"),
    False: ("Cancel", "No", "Dismiss", "Close", "Decline"),
}


def answers_native(action: Action, window: Window) -> bool:
    """Whether a native dialog is waiting, and the action is an answer to it."""
    return (window.dialog is not None or window.unanswered_alert) and answer_to_dialog(action) is not None


async def answer_native(turn: Turn) -> None:
    action, window = turn.action, turn.page.window
    if action.verb is Verb.ANSWER and action.values:
        if not window.dialog or window.dialog.type != "prompt":
            raise Stopped(Problem(Category.MISSING, "The open dialog is not a prompt, so it takes no text."))
        window.prompt_text = action.value
    if action.mode != "hold":
        await window.answer(bool(answer_to_dialog(action)))


async def answer(turn: Turn) -> None:
    action = turn.action
    buttons = inside(_DRAWN, *_BUTTONS[action.mode != "dismiss"])
    async for _ in turn.attempts():
        if answers_native(action, turn.page.window):
            return await answer_native(turn)
        try:
            drawn = await turn.finder.once(buttons, lambda element: element.fit > Fit.INERT)
        except Stopped:
            if not turn.page.window.dialog:
                raise
            continue
        if isinstance(drawn, Found):
            return await _answer_drawn(turn, buttons)
    raise Stopped(Problem(Category.MISSING, "No dialog came up that could be answered that way."))


async def _answer_drawn(turn: Turn, buttons: Target) -> None:
    if turn.action.values:
        field = Target(
            "the dialog's field",
            (Reading(kind="field", want=Want.FIELD, scopes=(Scope("in", _DRAWN.text, _DRAWN.readings),)),),
        )
        await turn.work(field, lambda element: typing.write(turn, element, turn.action.value))
    if turn.action.mode != "hold":
        await turn.work(buttons, turn.page.hands.click)
