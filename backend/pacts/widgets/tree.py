"""The branches of a tree. A click on a branch's name may select it, so its arrow is tried first."""

from __future__ import annotations

from pacts.domain.element import Element
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.nodes import Node, elements_in, texts_in
from pacts.page.roles import TICKS, control_of, is_clickable, is_picture, role_of
from pacts.page.states import expanded_of
from pacts.page.trees import arrow_before, branch_of_name, has_rows_set_in, points_at_its_name, rows_under
from pacts.page.words import has_words
from pacts.widgets.context import Context, click_part, node_now, settle

LARGEST_ARROW = 48


def recognises(context: Context, element: Element) -> bool:
    return branch_of_name(context.page.reader.as_found(element)) is not None


def opener_of(context: Context, name: Element) -> Element:
    """For what is no branch by its markup, and does not say whether it is open."""
    arrow = arrow_before(context.page.reader.as_found(name))
    return context.page.reader.element_for(arrow) if arrow else name


def is_drawn_open(context: Context, name: Element) -> bool:
    node = context.page.reader.as_found(name)
    arrow = arrow_before(node)
    return arrow is not None and not points_at_its_name(arrow) and has_rows_set_in(node)


def is_open(branch: Node) -> bool:
    stated = expanded_of(branch)
    return rows_under(branch) if stated is None else stated


def _arrow_of(branch: Node) -> Node | None:
    """The first small thing before the name that can be clicked, but for a tick box."""
    name = next((text for text in texts_in(branch) if has_words(text.text) or text.text.strip().isdigit()), None)
    before = [
        each
        for each in elements_in(branch)
        if name
        and each.shown
        and each.box.is_left_of(name.box)
        and max(each.box.width, each.box.height) <= LARGEST_ARROW
    ]
    ticks = [each for each in elements_in(branch) if control_of(each) in TICKS]
    before = [each for each in before if not any(each.holds(tick) or each.box.overlaps(tick.box) for tick in ticks)]
    drawn = (each for each in before if is_picture(each) or "generated" in each.extras or role_of(each) == "button")
    return next(filter(is_clickable, before), None) or next(drawn, None)


async def _branch_now(context: Context, element: Element) -> Node | None:
    node = await node_now(context, element)
    return node and branch_of_name(node)


async def set_to(context: Context, element: Element, wanted: bool) -> None:
    """Each gesture is judged by its effect: the arrow, then the arrow key, then the row."""
    await context.page.input.gate(element)
    for gesture in (_click_arrow, _press_arrow_key, _click_name):
        branch = await _branch_now(context, element)
        if not branch or is_open(branch) == wanted:
            return
        if await gesture(context, branch, wanted):
            await settle(context, "deep")
    async for _ in context.attempts():
        if not (branch := await _branch_now(context, element)) or is_open(branch) == wanted:
            return
    summary = f"The {element} did not {'open' if wanted else 'close'}."
    raise Stopped(Problem(Category.INPUT_REJECTED, summary, elements=(element,)))


async def _click_arrow(context: Context, branch: Node, _: bool) -> bool:
    if arrow := _arrow_of(branch):
        await click_part(context, arrow)
    return arrow is not None


async def _press_arrow_key(context: Context, branch: Node, wanted: bool) -> bool:
    """Only where the branch itself takes the focus, or the key would go to another."""
    element = context.page.reader.element_for(branch)
    if "tabindex" not in branch.attributes or not await context.page.input.focus(element, caret="none"):
        return False
    await context.page.input.press("ArrowRight" if wanted else "ArrowLeft")
    return True


async def _click_name(context: Context, branch: Node, _: bool) -> bool:
    names = [text for text in texts_in(branch) if has_words(text.text)]
    await click_part(context, names[0] if names else branch)
    return True
