"""Steps that set a field. The kind of control, not the verb, decides how."""

from __future__ import annotations

from dataclasses import replace

from pacts.actions import choosing, typing
from pacts.actions.context import ActionContext
from pacts.domain import dates
from pacts.domain.element import Control, Element, Found
from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.secrets import SECRETS
from pacts.domain.target import Reading, Target, Want, unnamed
from pacts.ports import Caret

_YES = ("yes", "on", "true", "checked", "ticked", "enabled", "x", "selected")
_NO = ("no", "off", "false", "unchecked", "unticked", "disabled", "")


async def put(context: ActionContext) -> None:
    action, field = context.action, context.element
    assert context.found
    position = int(action.value) if action.manner is Manner.POSITION else None
    if context.found.reading.want in (Want.OPTION, Want.CLICK):
        if field.control is Control.SELECT and not context.found.reading.ordinal:
            return await choosing.choose_native(context, field, context.found.reading.name or "")
        return await choosing.activate(context, field)
    match field.control:
        case Control.SELECT:
            await choosing.choose_native(context, await _offering(context, field), action.value, position)
        case Control.CHECKBOX | Control.RADIO:
            await choosing.set_checked(context, field, _is_yes(field, action.value))
        case Control.SLIDER:
            await typing.slide(context, field, action.value)
        case Control.DATE | Control.COLOR:
            await typing.pick_value(context, field, action.value)
        case Control.SEGMENTS:
            await typing.write_segments(context, field, action.value)
        case _ if _is_chosen_from_list(context, field):
            await choosing.choose_in_widget(
                context, field, action.value, position, or_keep_text=action.verb is Verb.FILL
            )
        case _:
            await typing.write(context, field, action.value, _caret_for(action, context.found))
    return None


async def _offering(context: ActionContext, select: Element) -> Element:
    """One caption may stand before two dropdowns, as in "Status [is] [open]". The step means the one with its option."""
    action = context.action
    if not action.target or action.manner is Manner.POSITION:
        return select
    if any(option.grade for option in await context.page.reader.options(select, action.value)):
        return select
    _, top, _, height = select.box
    other = await context.finder.once(
        action.target,
        lambda each: each.tag == "select" and each.id != select.id and abs(each.box[1] - top) < height / 2,
    )
    is_next = (
        isinstance(other, Found) and other.reading.want is Want.OPTION and other.element.label in ("", select.label)
    )
    return other.element if isinstance(other, Found) and is_next else select


def _caret_for(action: Action, found: Found) -> Caret:
    """Typing with no field named goes where the page has put the caret, as over the old name of a file."""
    if action.manner is not Manner.APPEND:
        return "over"
    return "kept" if found.reading.want is Want.FOCUSED else "end"


def _is_chosen_from_list(context: ActionContext, field: Element) -> bool:
    action = context.action
    if not field.typable or (field.readonly and field.control is Control.COMBO):
        return action.manner is not Manner.APPEND
    if dates.dates_in(action.value) or field.type == "number":
        return False
    return action.verb is Verb.SELECT or (
        action.manner is Manner.SET and field.control is Control.COMBO and bool(action.value)
    )


def _is_yes(box: Element, value: str) -> bool:
    if value.lower() not in _YES + _NO:
        raise Stopped(Problem(Category.SPEC, f'The {box} is on or off; it cannot be "{value}".'))
    return value.lower() in _YES


async def clear(context: ActionContext) -> None:
    field = context.element
    if field.control is Control.NONE:
        await context.page.input.click(field)
    elif field.control is Control.DATE:
        await typing.pick_value(context, field, "")
    elif field.typable:
        await typing.write(context, field, "")
    else:
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {field} holds no text to clear.", elements=(field,)))


async def tick(context: ActionContext) -> None:
    box = context.element
    wanted = {Verb.CHECK: True, Verb.UNCHECK: False}.get(context.action.verb, not box.checked)
    await choosing.set_checked(context, box, wanted)


async def press(context: ActionContext) -> None:
    page_input = context.page.input
    if context.found and not context.element.focused:
        await page_input.gate(context.element)
        if not await page_input.focus(context.element, caret="none"):
            raise Stopped(Problem(Category.INPUT_REJECTED, f"The {context.element} does not take the focus."))
    await page_input.finish_typing()
    await page_input.press(*context.action.values)


async def focus(context: ActionContext) -> None:
    await context.page.input.gate(context.element)
    if not await context.page.input.focus(context.element, caret="none"):
        raise Stopped(Problem(Category.INPUT_REJECTED, f"The {context.element} does not take the focus."))


async def upload(context: ActionContext) -> None:
    files = [context.notes.folder / name for name in context.action.values]
    for file in files:
        if not file.is_file():
            raise Stopped(
                Problem(
                    Category.SPEC, f"There is no file {file} to upload.", suggestion="paths are relative to the spec"
                )
            )
    await context.page.input.upload(context.element, files, max(context.deadline.remaining, 1))


def _buttons(*names: str) -> Target:
    return Target(f"a {names[0]} button", tuple(Reading(name=name, kind="button", want=Want.CLICK) for name in names))


async def search(context: ActionContext) -> None:
    page_input, reader = context.page.input, context.page.reader
    await typing.write(context, context.element, context.action.value)
    await page_input.finish_typing()
    await page_input.press("Enter")
    await reader.settle("deep", context.deadline.patience)
    if not await reader.had_effect(context.element):
        button = await context.finder.once(_buttons("Search", "Go", "Find"), lambda element: element.role == "button")
        if isinstance(button, Found):
            await context.work(Target(button.element.label, (button.reading,)), page_input.click)


async def log_in(context: ActionContext) -> None:
    """The form may be behind a link, and may ask for the name and the password on two screens."""
    user, secret = context.action.values
    SECRETS.add(secret)
    click = context.page.input.click
    name, password = unnamed("the username field", Want.USERNAME), unnamed("the password field", Want.PASSWORD)
    submit = unnamed("the login button", Want.LOGIN)
    if not isinstance(await context.finder.find(password, until_quiet=True), Found):
        opener = _buttons("Log in", "Sign in")
        opener = replace(opener, readings=tuple(replace(reading, kind=None) for reading in opener.readings))
        if not isinstance(await context.finder.once(name), Found) and isinstance(
            await context.finder.once(opener), Found
        ):
            await context.work(opener, click)
    await context.work(name, lambda field: typing.write(context, field, user))
    if not isinstance(await context.finder.once(password), Found):
        await context.work(submit, click)
    await context.work(password, lambda field: typing.write(context, field, secret))
    await context.work(submit, click)
