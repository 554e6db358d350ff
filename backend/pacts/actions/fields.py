"""Steps that set a field. The kind of control, not the verb, decides how."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from pacts.actions import pointer
from pacts.actions.context import ActionContext
from pacts.domain.element import Control, Element, Found
from pacts.domain.matching import equals
from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.secrets import SECRETS
from pacts.domain.target import Reading, Target, Want, unnamed
from pacts.ports import Caret
from pacts.widgets import choice, date, editor, file, native_choice, number, segments, slider, text, toggle

_MOVING_ON = ("Tab", "Shift+Tab")


async def put(context: ActionContext) -> None:
    assert context.found
    field, reading = context.element, context.found.reading
    if reading.want not in (Want.OPTION, Want.CLICK):
        await _set(context, field, _new_value(context.action, context.found), _caret_for(context.action, context.found))
    elif native_choice.recognises(field) and not reading.ordinal:
        await native_choice.set_to(context, field, reading.name or "")
    elif toggle.recognises(field):
        await toggle.set_to(context, field, True)
    else:
        await choice.click_option(context, field)


def _new_value(action: Action, found: Found) -> str:
    """Where the step names some words of what the field holds, the rest stays."""
    field, old = found.element, found.reading.name or ""
    if not (found.reading.partial and field.source == "text") or equals(field.value, old):
        return action.value
    pieces = re.split(rf"(?<!\w){re.escape(old)}(?!\w)", field.value)
    if len(pieces) != 2 or action.manner is not Manner.SET:
        summary = f'The {field} does not hold "{old}" just once, so it is not plain what to replace.'
        raise Stopped(Problem(Category.AMBIGUOUS, summary, elements=(field,)))
    return action.value.join(pieces)


async def _set(context: ActionContext, field: Element, value: str, caret: Caret) -> None:
    position = int(value) if context.action.manner is Manner.POSITION else None
    if native_choice.recognises(field):
        await native_choice.set_to(context, await native_choice.offering(context, field), value, position)
    elif toggle.recognises(field):
        await toggle.set_to(context, field, toggle.is_yes(field, value))
    elif slider.recognises(field):
        await slider.set_to(context, field, value)
    elif date.is_native(field):
        await date.set_native(context, field, value)
    elif segments.recognises(field):
        await segments.set_to(context, field, value)
    elif choice.recognises(context, field):
        await choice.set_to(context, field, value, position)
    elif editor.recognises(context, field):
        await editor.set_to(context, field, value, caret)
    elif caret == "over" and date.recognises(field, value):
        await date.type_in(context, field, value)
    elif caret == "over" and number.recognises(context, field, value):
        await number.set_to(context, field, value)
    else:
        await text.write(context, field, value, caret)


def _caret_for(action: Action, found: Found) -> Caret:
    """Typing with no field named goes where the page has put the caret, as over the old name of a file."""
    if action.manner is not Manner.APPEND:
        return "over"
    return "kept" if found.reading.want is Want.FOCUSED else "end"


async def clear(context: ActionContext) -> None:
    field = context.element
    if field.control is Control.NONE:
        await context.page.input.click(field)
        context.entries.forget()
    elif field.control is Control.DATE:
        await date.set_native(context, field, "")
    elif editor.recognises(context, field):
        await editor.set_to(context, field, "")
    elif field.typable:
        await text.write(context, field, "")
        context.entries.forget(field)  # a box may fall back on a value of its own
    else:
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {field} holds no text to clear.", elements=(field,)))


async def tick(context: ActionContext) -> None:
    box = context.element
    wanted = {Verb.CHECK: True, Verb.UNCHECK: False}.get(context.action.verb, not box.checked)
    await toggle.set_to(context, box, wanted)


async def press(context: ActionContext) -> None:
    page_input = context.page.input
    if context.found and not context.element.focused:
        await page_input.gate(context.element)
        if not await page_input.focus(context.element, caret="none"):
            raise Stopped(Problem(Category.INPUT_REJECTED, f"The {context.element} does not take the focus."))
    await _press_keys(context, *context.action.values)


async def _press_keys(context: ActionContext, *keys: str) -> None:
    """Enter sends a form. Any other key but Tab may rightly change what was set."""
    held = await context.page.input.finish_typing()
    if keys[0].endswith("Enter"):
        await context.entries.confirm(context, None, held)
    await context.page.input.press(*keys)
    if not set(keys) <= set(_MOVING_ON):
        context.entries.forget()


async def focus(context: ActionContext) -> None:
    await context.page.input.gate(context.element)
    if not await context.page.input.focus(context.element, caret="none"):
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {context.element} does not take the focus."))


async def upload(context: ActionContext) -> None:
    files = [context.notes.folder / name for name in context.action.values]
    for path in files:
        if not path.is_file():
            raise Stopped(
                Problem(
                    Category.SPEC, f"There is no file {path} to upload.", suggestion="paths are relative to the spec"
                )
            )
    await file.set_to(context, context.element, files)


def _buttons(*names: str) -> Target:
    return Target(f"a {names[0]} button", tuple(Reading(name=name, kind="button", want=Want.CLICK) for name in names))


async def search(context: ActionContext) -> None:
    page_input, reader = context.page.input, context.page.reader
    await text.write(context, context.element, context.action.value)
    await _press_keys(context, "Enter")
    await reader.settle("deep", context.deadline.patience)
    if not await reader.had_effect(context.element):
        button = await context.finder.once(_buttons("Search", "Go", "Find"), lambda element: element.role == "button")
        if isinstance(button, Found):
            await context.work(Target(button.element.label, (button.reading,)), page_input.click)


async def log_in(context: ActionContext) -> None:
    """The form may be behind a link, and may ask for the name and the password on two screens."""
    user, secret = context.action.values
    SECRETS.add(secret)
    click = partial(pointer.send, context)
    name, password = unnamed("the username field", Want.USERNAME), unnamed("the password field", Want.PASSWORD)
    submit = unnamed("the login button", Want.LOGIN)
    if not isinstance(await context.finder.find(password, until_quiet=True), Found):
        opener = _buttons("Log in", "Sign in")
        opener = replace(opener, readings=tuple(replace(reading, kind=None) for reading in opener.readings))
        if not isinstance(await context.finder.once(name), Found) and isinstance(
            await context.finder.once(opener), Found
        ):
            await context.work(opener, click)
    await context.work(name, lambda field: text.write(context, field, user))
    if not isinstance(await context.finder.once(password), Found):
        await context.work(submit, click)
    await context.work(password, lambda field: text.write(context, field, secret))
    await context.work(submit, click)
