"""Steps that set a field. The kind of control, not the verb, decides how."""

from __future__ import annotations

from dataclasses import replace

from pacts.actions import choosing, dates, typing
from pacts.actions.turn import Turn
from pacts.model.element import Control, Element, Found
from pacts.model.plan import Verb
from pacts.model.problem import Category, Problem, Stopped
from pacts.model.secrets import SECRETS
from pacts.model.target import Reading, Target, Want, unnamed

_YES = ("yes", "on", "true", "checked", "ticked", "enabled", "x", "selected")
_NO = ("no", "off", "false", "unchecked", "unticked", "disabled", "")


async def put(turn: Turn) -> None:
    action, field = turn.action, turn.element
    assert turn.found
    position = int(action.value) if action.mode == "position" else None
    if turn.found.reading.want in (Want.OPTION, Want.CLICK):
        if field.control is Control.SELECT and not turn.found.reading.ordinal:
            return await choosing.choose_native(turn, field, turn.found.reading.name or "")
        return await choosing.activate(turn, field)
    match field.control:
        case Control.SELECT:
            await choosing.choose_native(turn, field, action.value, position)
        case Control.CHECKBOX | Control.RADIO:
            await choosing.set_checked(turn, field, _is_yes(field, action.value))
        case Control.SLIDER:
            await typing.slide(turn, field, action.value)
        case Control.DATE | Control.COLOR:
            await typing.pick_value(turn, field, action.value)
        case Control.SEGMENTS:
            await typing.write_segments(turn, field, action.value)
        case _ if _is_chosen_from_list(turn, field):
            await choosing.choose_in_widget(turn, field, action.value, position, or_keep_text=action.verb is Verb.FILL)
        case _:
            await typing.write(turn, field, action.value, append=action.mode == "append")
    return None


def _is_chosen_from_list(turn: Turn, field: Element) -> bool:
    action = turn.action
    if not field.typable or (field.readonly and field.control is Control.COMBO):
        return action.mode != "append"
    if dates.dates_in(action.value) or field.type == "number":
        return False
    return action.verb is Verb.SELECT or (
        action.mode == "set" and field.control is Control.COMBO and bool(action.value)
    )


def _is_yes(box: Element, value: str) -> bool:
    if value.lower() not in _YES + _NO:
        raise Stopped(Problem(Category.SPEC, f'The {box} is on or off; it cannot be "{value}".'))
    return value.lower() in _YES


async def clear(turn: Turn) -> None:
    field = turn.element
    if field.control is Control.NONE:
        await turn.page.hands.click(field)
    elif field.control is Control.DATE:
        await typing.pick_value(turn, field, "")
    elif field.typable:
        await typing.write(turn, field, "")
    else:
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {field} holds no text to clear.", elements=(field,)))


async def tick(turn: Turn) -> None:
    box = turn.element
    wanted = {Verb.CHECK: True, Verb.UNCHECK: False}.get(turn.action.verb, not box.checked)
    await choosing.set_checked(turn, box, wanted)


async def press(turn: Turn) -> None:
    hands = turn.page.hands
    if turn.found and not turn.element.focused:
        await hands.gate(turn.element)
        if not await hands.focus(turn.element, typing=False):
            raise Stopped(Problem(Category.INPUT_REJECTED, f"The {turn.element} does not take the focus."))
    await hands.finish_typing()
    await hands.press(*turn.action.values)


async def focus(turn: Turn) -> None:
    await turn.page.hands.gate(turn.element)
    if not await turn.page.hands.focus(turn.element, typing=False):
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {turn.element} does not take the focus."))


async def upload(turn: Turn) -> None:
    files = [turn.notes.folder / name for name in turn.action.values]
    for file in files:
        if not file.is_file():
            raise Stopped(
                Problem(
                    Category.SPEC, f"There is no file {file} to upload.", suggestion="paths are relative to the spec"
                )
            )
    await turn.page.hands.upload(turn.element, files, max(turn.deadline.remaining, 1))


def _buttons(*names: str) -> Target:
    return Target(f"a {names[0]} button", tuple(Reading(name=name, kind="button", want=Want.CLICK) for name in names))


async def search(turn: Turn) -> None:
    hands, eyes = turn.page.hands, turn.page.eyes
    await typing.write(turn, turn.element, turn.action.value)
    await hands.finish_typing()
    await hands.press("Enter")
    await eyes.settle("deep", turn.deadline.patience)
    if not await eyes.had_effect(turn.element):
        button = await turn.finder.once(_buttons("Search", "Go", "Find"), lambda element: element.role == "button")
        if isinstance(button, Found):
            await turn.work(Target(button.element.label, (button.reading,)), hands.click)


async def log_in(turn: Turn) -> None:
    """The form may be behind a link, and may ask for the name and the password on two screens."""
    user, secret = turn.action.values
    SECRETS.add(secret)
    click = turn.page.hands.click
    name, password = unnamed("the username field", Want.USERNAME), unnamed("the password field", Want.PASSWORD)
    submit = unnamed("the login button", Want.LOGIN)
    if not isinstance(await turn.finder.find(password, until_quiet=True), Found):
        opener = _buttons("Log in", "Sign in")
        opener = replace(opener, readings=tuple(replace(reading, kind=None) for reading in opener.readings))
        if not isinstance(await turn.finder.once(name), Found) and isinstance(await turn.finder.once(opener), Found):
            await turn.work(opener, click)
    await turn.work(name, lambda field: typing.write(turn, field, user))
    if not isinstance(await turn.finder.once(password), Found):
        await turn.work(submit, click)
    await turn.work(password, lambda field: typing.write(turn, field, secret))
    await turn.work(submit, click)
