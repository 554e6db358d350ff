"""Adds the user's headers to the requests for their own sites, and to no others."""

from __future__ import annotations

from typing import Any

from playwright import async_api as pw

from pacts.browser.options import BrowserOptions
from pacts.domain.addresses import origin_of


async def send_headers(browser: pw.Browser, options: BrowserOptions) -> None:
    """Playwright's own ways of adding a header follow a redirect to another site. Over CDP, each hop is asked anew.

    The session is the browser's, not a page's, so it has popups, frames and workers from their first request.
    """
    if not options.headers or not options.origins:
        return
    session = await browser.new_browser_cdp_session()
    replaced = {name.lower() for name in options.headers}

    async def on_request(paused: dict[str, Any]) -> None:
        answer, request = {"requestId": paused["requestId"]}, paused["request"]
        if origin_of(request["url"]) in options.origins:
            kept = {name: value for name, value in request["headers"].items() if name.lower() not in replaced}
            answer["headers"] = [{"name": name, "value": value} for name, value in {**kept, **options.headers}.items()]
        try:
            await session.send("Fetch.continueRequest", answer)
        except pw.Error:  # the page has dropped the request, or was closed
            return

    session.on("Fetch.requestPaused", on_request)
    patterns = [{"urlPattern": origin.replace("://", "://*") + "/*"} for origin in options.origins]
    await session.send("Fetch.enable", {"patterns": patterns})
