"""The script that runs in every document, and the way that it reports back."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any
from weakref import WeakKeyDictionary

from playwright import async_api as pw

Hearer = Callable[[dict[str, Any]], None]
# One closure, so later files see the names of earlier ones.
_SCRIPTS = (
    "words tree sight roles tables captions icons fits labels named landmarks anchors sections areas near groups "
    "ordinals values matches scopes look describe activity settling messages gates controls reveal fingerprint "
    "painted scene markup api"
).split()
_RECORDER = ("subjects", "toolbar", "recorder")
_hearers: WeakKeyDictionary[pw.BrowserContext, list[Hearer]] = WeakKeyDictionary()


@cache
def page_script(is_recording: bool = False) -> str:
    folder = files("pacts.browser") / "js"
    return (
        '(() => {"use strict"; if (document[Symbol.for("pacts")]) return;\n'
        + "\n".join((folder / f"{name}.js").read_text("utf-8") for name in (*_SCRIPTS, *_RECORDER * is_recording))
        + "})()"
    )


async def installed(context: pw.BrowserContext, is_recording: bool = False) -> list[Hearer]:
    """Who hears the script's reports from this context. It is installed on the first call."""
    if context not in _hearers:
        hearers = _hearers[context] = []

        def tell(event: dict[str, Any]) -> None:
            for hear in hearers:
                hear(event)

        context.on("close", lambda _: hearers.clear())  # they refer to the context, which would never be freed
        await context.add_init_script(page_script(is_recording))
        await context.expose_function("__pactsEvent", tell)
    return _hearers[context]
