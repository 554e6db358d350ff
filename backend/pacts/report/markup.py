"""HTML in which any text stays text."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from pacts.output import harmless


class Markup(str):
    """HTML that is already safe. Any other text is escaped on its way into a tag."""

    __slots__ = ()


def tag(name: str, /, *children: str | Iterable[str] | None, **attributes: str) -> Markup:
    parts = (part for child in children if child for part in ([child] if isinstance(child, str) else child))
    inner = "".join(part if isinstance(part, Markup) else escape(harmless(part)) for part in parts)
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(harmless(value))}"' for key, value in attributes.items()
    )
    return Markup(f"<{name}{given}>" if name in ("img", "input", "meta") else f"<{name}{given}>{inner}</{name}>")


def folded(title: str, *children: str | Iterable[str] | None, is_open: bool = False) -> Markup:
    return tag("details", tag("summary", title), *children, class_="more", **({"open": ""} if is_open else {}))


def bullets(lines: Iterable[str]) -> Markup:
    return tag("ul", (tag("li", line) for line in lines))
