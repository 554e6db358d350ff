"""Clicks, drags, scrolling, and closing what has opened."""

from __future__ import annotations

from functools import partial

from pacts.actions.context import ActionContext
from pacts.domain.element import Element, Fit, Found
from pacts.domain.plan import Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Reading, Scope, Target, Want
from pacts.page.collections import header_cell_of, header_cells
from pacts.widgets import choice, pager, toggle

_PARTS_OF_A_FORM = ("option", "treeitem", "tab")  # a click on one sends nothing
_WAYS_OUT = ("No thanks", "Not now", "Got it", "Done", "Cancel")


async def send(context: ActionContext, button: Element, times: int = 1) -> None:
    """Click a command. What was set is read once more first, and after that it is the page's to change."""
    last_look = partial(context.entries.confirm, context, button)
    await context.page.input.click(button, "left", times, context.action.held, last_look)
    context.entries.forget()


async def click(context: ActionContext) -> None:
    verb, element = context.action.verb, context.element
    times = 2 if verb is Verb.DOUBLE_CLICK else 1
    if verb is Verb.RIGHT_CLICK:
        await context.page.input.click(element, "right", 1, context.action.held)
    elif verb is Verb.CLICK and pager.recognises(context, element):
        await pager.turn(context, element)
        context.entries.forget()
    elif verb is Verb.CLICK and element.role == "option" and not context.action.held:
        await choice.click_option(context, element)
    elif element.control or element.role in _PARTS_OF_A_FORM:
        await context.page.input.click(element, "left", times, context.action.held)
        if toggle.recognises(element):
            await context.entries.forget_changed(context, toggle.recognises)
        elif not element.typable:
            context.entries.forget()
    else:
        await send(context, element, times)
    if element.fit is Fit.INERT:
        await see_effect(context, element)


async def see_effect(context: ActionContext, text: Element) -> None:
    """Plain text may have a handler that we cannot see. If nothing follows from the click, it had none."""
    async for _ in context.attempts():
        if context.page.window.dialog or await context.page.reader.had_effect(text):
            return
    raise Stopped(
        Problem(Category.MISSING, f"Only plain {text} fits the step, and clicking it did nothing.", elements=(text,))
    )


async def hover(context: ActionContext) -> None:
    await context.page.input.hover(context.element)


async def drag(context: ActionContext) -> None:
    assert context.action.destination
    onto = await context.finder.find(context.action.destination, lambda element: element.id != context.element.id)
    if isinstance(onto, Problem):
        raise Stopped(onto)
    await context.page.input.drag(context.element, _landing(context, onto.element), context.action.manner)


def _landing(context: ActionContext, place: Element) -> Element:
    """A card is dropped into a column, and not on its heading. A heading is dropped on another."""
    reader = context.page.reader
    node, moved = reader.as_found(place), reader.as_found(context.element)
    if not (title := header_cell_of(node)) or header_cell_of(moved):
        return place
    cells = header_cells(node.document.tree[0])[title].cells_under(title)
    cell = min(cells, key=lambda each: (not each.box.is_level_with(moved.box), -each.box.height), default=None)
    return reader.element_for(cell) if cell else place


def inside(target: Target, *names: str) -> Target:
    """Buttons with these names in the target, the likeliest first."""
    scope = Scope("in", target.text, tuple(reading for reading in target.readings if reading.want is Want.AREA))
    return Target(
        f"a {names[0]} button in {target.text}",
        tuple(Reading(name=name, want=Want.CLICK, scopes=(scope,)) for name in names),
    )


async def _click_first(context: ActionContext, buttons: Target) -> bool:
    button = await context.finder.once(buttons, lambda element: element.fit > Fit.INERT)
    if isinstance(button, Found):
        await context.page.input.click(button.element)
    return isinstance(button, Found)


async def close(context: ActionContext) -> None:
    target, page_input = context.action.target, context.page.input
    assert target
    assert context.found
    if context.found.reading.want is Want.CLICK:
        return await page_input.click(context.element)
    toggle = await context.finder.once(target.wanting(Want.EXPANDER), lambda element: element.expanded is True)
    if not await _click_first(context, inside(target, "Close", "Dismiss")):
        if isinstance(toggle, Found):
            return await page_input.click(toggle.element)
        # Escape first: a Cancel in a dialog about an order may cancel the order.
        await page_input.finish_typing()
        await page_input.press("Escape")
        await context.page.reader.settle("deep", context.deadline.patience)
        await _click_first(context, inside(target, *_WAYS_OUT))
    async for _ in context.attempts():
        if context.page.window.dialog or isinstance(
            await context.finder.once(target, lambda at: at.id == context.element.id), Problem
        ):
            return None
    raise Stopped(Problem(Category.INPUT_REJECTED, f"The {target.text} did not close.", elements=(context.element,)))


async def download(context: ActionContext) -> None:
    downloads = context.page.window.downloads
    before = len(downloads)
    await send(context, context.element)
    async for _ in context.attempts():
        if len(downloads) > before:
            return
    raise Stopped(Problem(Category.ASSERTION, f"No download followed the click on the {context.element}."))


async def scroll(context: ActionContext) -> None:
    pixels = int(context.action.value) if context.action.values else None
    await context.page.input.scroll(context.found.element if context.found else None, context.action.manner, pixels)
