"""The buttons that turn the pages of a list."""

from __future__ import annotations

from pacts.domain.element import Element
from pacts.domain.problem import Category, Problem, Stopped
from pacts.page.pagers import Pager, pagers_in, turn_in
from pacts.widgets.context import Context, node_now


def _pager_of(context: Context, button: Element) -> Pager | None:
    node = context.page.reader.as_found(button)
    return next((pager for pager in pagers_in(node.document.tree[0]) if pager.holder.holds(node)), None)


def recognises(context: Context, button: Element) -> bool:
    target = context.action.target
    return bool(target and turn_in(target.readings[0].name or "") and _pager_of(context, button))


async def turn(context: Context, button: Element) -> None:
    """A pager that says where it is must then say that it is on the page that was asked for."""
    pager = _pager_of(context, button)
    assert pager
    assert context.action.target
    wanted = pager.page_after(turn_in(context.action.target.readings[0].name or ""))
    holder, reached = context.page.reader.element_for(pager.holder), pager.page
    await context.page.input.click(button)
    if wanted is None:
        return
    async for _ in context.attempts():
        if not (node := await node_now(context, holder)):
            return
        reached = next((each.page for each in pagers_in(node.document.tree[0]) if node.holds(each.holder)), None)
        if reached in (wanted, None):
            return
    summary = f"The pager is on page {reached} after a click on the {button}, and should be on page {wanted}."
    raise Stopped(Problem(Category.INPUT_REJECTED, summary, str(wanted), str(reached), elements=(button,)))
