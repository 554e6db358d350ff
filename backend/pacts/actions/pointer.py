"""Clicks, drags, and the things that open and close."""

from __future__ import annotations

from pacts.actions.turn import Turn
from pacts.model.element import Element, Fit, Found
from pacts.model.plan import Verb
from pacts.model.problem import Category, Problem, Stopped
from pacts.model.target import Reading, Scope, Target, Want

_WAYS_OUT = ("No thanks", "Not now", "Got it", "Done", "Cancel")


async def click(turn: Turn) -> None:
    verb, element = turn.action.verb, turn.element
    await turn.page.hands.click(
        element,
        "right" if verb is Verb.RIGHT_CLICK else "left",
        2 if verb is Verb.DOUBLE_CLICK else 1,
        turn.action.mode,
    )
    if element.fit is Fit.INERT:
        await _see_effect(turn, element)


async def _see_effect(turn: Turn, text: Element) -> None:
    """Plain text may have a handler that we cannot see. If nothing follows from the click, it had none."""
    async for _ in turn.attempts():
        if turn.page.window.dialog or await turn.page.eyes.had_effect(text):
            return
    raise Stopped(
        Problem(Category.MISSING, f"Only plain {text} fits the step, and clicking it did nothing.", elements=(text,))
    )


async def hover(turn: Turn) -> None:
    await turn.page.hands.hover(turn.element)


async def drag(turn: Turn) -> None:
    assert turn.action.destination
    onto = await turn.finder.find(turn.action.destination, lambda element: element.id != turn.element.id)
    if isinstance(onto, Problem):
        raise Stopped(onto)
    await turn.page.hands.drag(turn.element, onto.element, turn.action.mode)


async def expand(turn: Turn) -> None:
    element, wanted = turn.element, turn.action.verb is Verb.EXPAND
    if element.expanded == wanted:
        return
    await turn.page.hands.click(element)
    if element.expanded is None:
        return await _see_effect(turn, element) if element.fit is Fit.INERT else None
    async for _ in turn.attempts():
        state = await turn.page.eyes.read_back(element)
        if state is None or not state.connected or state.expanded == wanted:
            return
    raise Stopped(
        Problem(Category.INPUT_REJECTED, f"The {element} did not {'open' if wanted else 'close'}.", elements=(element,))
    )


def inside(target: Target, *names: str) -> Target:
    """Buttons with these names in the target, the likeliest first."""
    scope = Scope("in", target.text, tuple(reading for reading in target.readings if reading.want is Want.AREA))
    return Target(
        f"a {names[0]} button in {target.text}",
        tuple(Reading(name=name, want=Want.CLICK, scopes=(scope,)) for name in names),
    )


async def _click_first(turn: Turn, buttons: Target) -> bool:
    button = await turn.finder.once(buttons, lambda element: element.fit > Fit.INERT)
    if isinstance(button, Found):
        await turn.page.hands.click(button.element)
    return isinstance(button, Found)


async def close(turn: Turn) -> None:
    target, hands = turn.action.target, turn.page.hands
    assert target
    assert turn.found
    if turn.found.reading.want is Want.CLICK:
        return await hands.click(turn.element)
    toggle = await turn.finder.once(target.wanting(Want.EXPANDER), lambda element: element.expanded is True)
    if not await _click_first(turn, inside(target, "Close", "Dismiss")):
        if isinstance(toggle, Found):
            return await hands.click(toggle.element)
        # Escape first: a Cancel in a dialog about an order may cancel the order.
        await hands.finish_typing()
        await hands.press("Escape")
        await turn.page.eyes.settle("deep", turn.deadline.patience)
        await _click_first(turn, inside(target, *_WAYS_OUT))
    async for _ in turn.attempts():
        if turn.page.window.dialog or isinstance(
            await turn.finder.once(target, lambda at: at.id == turn.element.id), Problem
        ):
            return None
    raise Stopped(Problem(Category.INPUT_REJECTED, f"The {target.text} did not close.", elements=(turn.element,)))


async def download(turn: Turn) -> None:
    downloads = turn.page.window.downloads
    before = len(downloads)
    await turn.page.hands.click(turn.element)
    async for _ in turn.attempts():
        if len(downloads) > before:
            return
    raise Stopped(Problem(Category.ASSERTION, f"No download followed the click on the {turn.element}."))


async def scroll(turn: Turn) -> None:
    pixels = int(turn.action.value) if turn.action.values else None
    await turn.page.hands.scroll(turn.found.element if turn.found else None, turn.action.mode, pixels)
