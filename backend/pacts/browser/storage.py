"""What keeps a person logged in: cookies, local and session storage, and IndexedDB."""

from __future__ import annotations

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from playwright import async_api as pw

_READ = "() => { try { return [location.origin, { ...sessionStorage }] } catch { return ['', {}] } }"
_CLEAR = "() => { try { sessionStorage.clear() } catch {} }"  # a blank page has none, and throws
_WRITE = """(([origin, items]) => {
  if (location.origin === origin && window === top) for (const key in items) sessionStorage.setItem(key, items[key]);
})"""


async def taken(page: pw.Page) -> str:
    state = await page.context.storage_state(indexed_db=True)
    return json.dumps({"url": page.url, "state": state, "session": await page.evaluate(_READ)})


@asynccontextmanager
async def restored(page: pw.Page, stored: str | None) -> AsyncIterator[str]:
    """Replaces all that the context holds, and yields the address to open. None leaves it empty."""
    login: Any = json.loads(stored) if stored else {"url": "about:blank", "state": {"cookies": [], "origins": []}}
    if page.url != "about:blank":
        await page.evaluate(_CLEAR)
        await page.goto("about:blank")  # or the page's scripts could write the old login back
    await page.context.set_storage_state(login["state"])
    if not stored or not login["session"][1]:
        yield login["url"]
        return
    # For this one load only: a later logout must stay one.
    async with await page.add_init_script(f"{_WRITE}({json.dumps(login['session'])})"):
        yield login["url"]
        await page.wait_for_load_state("domcontentloaded")
