"""Reads what the script reports as it happens: a text that appeared, or a field that stopped a form."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from pacts.domain.timeline import EventKind
from pacts.page.captions import label_of
from pacts.page.messages import message_of
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.snapshot import Snapshot


def _subjects(about: object) -> list[Node]:
    try:
        given = json.loads(str(about))
        document = Page(Snapshot(given["snapshot"])).document
        return [document.by_id[id_] for id_ in given["ids"] if id_ in document.by_id]
    except (ValueError, LookupError, TypeError):  # the page's own scripts can send anything here
        return []


def events_in(report: dict[str, Any]) -> Iterator[tuple[EventKind, str, str]]:
    """Each has a kind, a text and a resource, as the timeline keeps them."""
    match report.get("kind"):
        case "background":
            yield "background", str(report.get("text")), ""
        case "invalid":
            yield from (
                ("invalid", f"{label_of(node)}: {report.get('text')}", "") for node in _subjects(report.get("about"))
            )
        case "appeared":
            messages = dict.fromkeys(map(message_of, _subjects(report.get("about"))))
            for message in (each for each in messages if each and each.fresh):
                tone = "error" if message.error else "success" if message.good else "alert" if message.alert else ""
                yield "message", message.text, tone
