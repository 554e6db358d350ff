"""Closed shadow roots that the markup declares. No script sees them being made, so they are fetched over CDP."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from playwright import async_api as pw

_ADOPT = "function () { return this.ownerDocument[Symbol.for('pacts')]?.adopt(this) }"


async def adopt_closed_roots(page: pw.Page) -> bool:
    """Hand each to the page's script. True where one was new to it."""
    browser = page.context.browser
    if browser and browser.browser_type.name != "chromium":
        return False
    session = await page.context.new_cdp_session(page)
    try:
        nodes = (await session.send("DOM.getDocument", {"depth": -1, "pierce": True}))["root"]
        adopted = False
        for root in _closed_roots(nodes):
            handle = (await session.send("DOM.resolveNode", {"backendNodeId": root}))["object"]["objectId"]
            answer = await session.send("Runtime.callFunctionOn", {"objectId": handle, "functionDeclaration": _ADOPT})
            adopted |= bool(answer["result"].get("value"))
    except pw.Error:  # the tree changed meanwhile, or is deeper than the protocol can carry
        return False
    await session.detach()
    return adopted


def _closed_roots(top: dict[str, Any]) -> Iterator[int]:
    waiting = [top]
    while waiting:
        node = waiting.pop()
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        waiting += [
            *node.get("children", ()),
            *node.get("shadowRoots", ()),
            *filter(None, [node.get("contentDocument")]),
        ]
