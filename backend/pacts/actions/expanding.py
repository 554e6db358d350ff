"""Expanding and collapsing. What does not say whether it is open is judged by its sign, or by what the click does."""

from __future__ import annotations

from pacts.actions.context import ActionContext
from pacts.actions.pointer import see_effect
from pacts.domain.element import Element, Fit
from pacts.domain.plan import Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.timeline import has_led_somewhere
from pacts.page.nodes import Node
from pacts.page.trees import open_by_its_sign
from pacts.ports import Patience
from pacts.widgets import tree
from pacts.widgets.context import settle

_WAITS: tuple[Patience, ...] = ("deep", "patient")


async def _shown_around(context: ActionContext, name: Element) -> list[Node]:
    return [each for each in (await context.page.reader.page_with(name.id)).nodes if each.shown]


async def _wait_for_movement(context: ActionContext, name: Element, before: list[Node]) -> None:
    """A click on a name may only select it, so something must come or move."""
    async for _ in context.attempts():
        if has_led_somewhere(context.page.window.recent):
            return
        if [each.box for each in await _shown_around(context, name)] != [each.box for each in before]:
            return
    raise Stopped(
        Problem(Category.MISSING, f"The {name} did not open, and has no arrow to open it by.", elements=(name,))
    )


def _has_only_lost(earlier: list[Node], later: list[Node], name: Element) -> bool:
    """What stood right under the name has gone, and nothing has come. Its own label may change with the state."""
    was, now = ({each.key: each for each in nodes} for nodes in (earlier, later))
    if name.id not in was or name.id not in now:
        return False
    under = (key for key, each in was.items() if each.text.strip() and was[name.id].box.is_above(each.box))
    has_gone = next(under, name.id) not in now
    return has_gone and all(now[name.id].holds(now[key]) for key in now.keys() - was.keys())


async def _was_undone(context: ActionContext, name: Element, before: list[Node], wanted: bool) -> bool:
    """What it opens may come on a timer, after a summary has gone."""
    for patience in _WAITS:
        await settle(context, patience)
        if context.page.window.dialog or has_led_somewhere(context.page.window.recent):
            return False
        after = await _shown_around(context, name)
        if not (_has_only_lost(before, after, name) if wanted else _has_only_lost(after, before, name)):
            return False
    return True


async def _expand_what_does_not_say(context: ActionContext, name: Element, wanted: bool) -> None:
    if open_by_its_sign(context.page.reader.as_found(name)) == wanted or (wanted and tree.is_drawn_open(context, name)):
        return
    opener, before = tree.opener_of(context, name), await _shown_around(context, name)
    await context.page.input.click(opener)
    # "Open the Fees section" may only scroll.
    if wanted and not (context.found and context.found.reading.kind):
        await _wait_for_movement(context, name, before)
    elif name.fit is Fit.INERT:
        await see_effect(context, name)
    if await _was_undone(context, name, before, wanted):
        await context.page.input.click(opener)


async def expand(context: ActionContext) -> None:
    element, wanted = context.element, context.action.verb is Verb.EXPAND
    if element.expanded == wanted:
        return
    if tree.recognises(context, element):
        return await tree.set_to(context, element, wanted)
    if element.expanded is None:
        return await _expand_what_does_not_say(context, element, wanted)
    await context.page.input.click(element)
    async for _ in context.attempts():
        state = await context.page.reader.read_back(element)
        if state is None or not state.connected or state.expanded == wanted:
            return
    raise Stopped(
        Problem(Category.INPUT_REJECTED, f"The {element} did not {'open' if wanted else 'close'}.", elements=(element,))
    )
