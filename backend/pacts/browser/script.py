"""The script that runs in every document, and the way that it reports back."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any
from weakref import WeakKeyDictionary

from playwright import async_api as pw

Hearer = Callable[[dict[str, Any]], None]
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"\./(\w+)\.js";$', re.M)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|function|class) (\w+))", re.M)
_COMMENT = re.compile(r"/\*\*.*?\*/|^ *//[^\n]*", re.S | re.M)
_BUILT_IN = re.compile(r"(?<![\w.])([A-Z]+[a-z]\w*|JSON|URL)(?=[.(])|(?<=instanceof )(\w+)")
_hearers: WeakKeyDictionary[pw.BrowserContext, list[Hearer]] = WeakKeyDictionary()


def _link(name: str, linked: dict[str, str]) -> None:
    """Each module becomes a closure, after those that it imports. So no bundler is needed, and no Node."""
    source = _COMMENT.sub("", (files("pacts.browser") / "js" / f"{name}.js").read_text("utf-8"))
    for _, imported in _IMPORT.findall(source):
        if imported not in linked:
            _link(imported, linked)
    exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(lambda found: f"const {found[1] or '{}'} = {found[2]}_js;", source))
    linked[name] = f"const {name}_js = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n"


@cache
def page_script(is_recording: bool = False) -> str:
    linked: dict[str, str] = {}
    _link("recorder" if is_recording else "main", linked)
    code = "".join(linked.values())
    # A page may declare its own `Node`, `Map` or `URL`. Ours are taken before it runs.
    built_ins = ", ".join(sorted({used or tested for used, tested in _BUILT_IN.findall(code)} - {"Symbol"}))
    guard = '"use strict"; const { Symbol } = window; if (document[Symbol.for("pacts")]) return;'
    return f"(() => {{{guard}\nconst {{ {built_ins} }} = window;\n{code}}})()"


async def installed(context: pw.BrowserContext, is_recording: bool = False) -> list[Hearer]:
    """Who hears the script's reports from this context. It is installed on the first call."""
    if context not in _hearers:
        hearers = _hearers[context] = []

        def tell(said: str) -> None:
            event = json.loads(said)
            for hear in hearers:
                hear(event)

        context.on("close", lambda _: hearers.clear())  # they refer to the context, which would never be freed
        await context.add_init_script(page_script(is_recording))
        await context.expose_function("__pactsEvent", tell)
    return _hearers[context]
