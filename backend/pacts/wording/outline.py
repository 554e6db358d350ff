"""What `pacts look` lists: the regions and collections of a page, and a step for each control."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from pacts.domain.element import Control
from pacts.domain.plan import Verb
from pacts.page.captions import label_of
from pacts.page.collections import records_around
from pacts.page.fields import value_of
from pacts.page.markup import numbered
from pacts.page.model import Page
from pacts.page.nodes import Node, elements_in, texts_in
from pacts.page.pointed import subject_at
from pacts.page.records import Collection, column_name
from pacts.page.regions import KINDS, is_chrome
from pacts.page.roles import control_of, role_of, type_of
from pacts.page.states import is_disabled, is_read_only
from pacts.page.words import one_line, tidy
from pacts.ports import LivePage
from pacts.wording.forms import CLICK, SELECT, SET, TYPE, UPLOAD, Form, pressing
from pacts.wording.resolving import words_or_selector

MOST_CONTROLS = 300
MOST_RECORDS = 30  # of one collection; the steps for the rest differ only in a name
_REGIONS = ("dialog", "menu", "navigation", "sidebar", "header", "footer", "toolbar", "form")
_SAMPLES = {
    "number": "1",
    "tel": "5550100",
    "email": "name@example.com",
    "url": "https://example.com",
    "date": "2031-03-14",
    "datetime-local": "2031-03-14 09:30",
    "time": "09:30",
    "month": "2031-03",
    "week": "2031-W11",
    "color": "#336699",
}
_DISABLED = Form("Verify {} is disabled", (Verb.CHECK_STATE,))


@dataclass(frozen=True, slots=True)
class Listed:
    number: int  # as on the screenshot
    step: str | None  # None where no step can single it out
    role: str
    label: str
    region: str
    collection: int | None  # its place among the collections


@dataclass(frozen=True, slots=True)
class Table:
    records: int
    columns: tuple[str, ...]
    first: tuple[str, ...]  # the names of its first records
    region: str


@dataclass(frozen=True, slots=True)
class Outline:
    url: str
    title: str
    regions: tuple[str, ...]
    collections: tuple[Table, ...]
    controls: tuple[Listed, ...]
    left_out: int


def _region(node: Node) -> str:
    return next((kind for kind in _REGIONS if node.closest(KINDS[kind].is_stated)), "page")


def _another_option(node: Node) -> str:
    options = (each for each in elements_in(node) if each.tag == "option" and "disabled" not in each.attributes)
    labels = [
        tidy("".join(text.text for text in each.children)) for each in options if each.attributes.get("value") != ""
    ]
    return next((label for label in labels if label and label != value_of(node)), value_of(node))


def _use_of(node: Node) -> tuple[Form, str]:
    """What a person would do with it, and with what value."""
    control = control_of(node)
    if is_disabled(node):
        return _DISABLED, ""
    if node.tag == "select" and (option := _another_option(node)):
        return SELECT, option
    if control is Control.FILE:
        return UPLOAD, "file.txt"
    if control is Control.SLIDER:
        return SET, node.get("min") or node.get("aria-valuemin") or "0"
    if control in (Control.TEXT, Control.DATE, Control.COLOR) and not is_read_only(node):
        is_numeric = role_of(node) == "spinbutton" or node.says("inputmode") in ("numeric", "decimal")
        return TYPE, _SAMPLES.get(type_of(node), (node.get("min") or "1") if is_numeric else "text")
    return pressing(subject_at(node, {})), ""


def _table(collection: Collection) -> Table:
    columns = tuple(filter(None, (one_line(column_name(cell)) for cell in collection.header)))
    names = (one_line(each.title.text) for each in collection.records[:3] if each.title)
    return Table(len(collection.records), columns, tuple(names), _region(collection.holder))


def _holds_data(collection: Collection) -> bool:
    """A row of links and the lines of a form look alike too."""
    if collection.header:
        return True
    is_rich = all(len(each.texts) > 1 and not any(map(control_of, each.elements[-1:])) for each in collection.records)
    return is_rich and len(collection.records) > 1 and not is_chrome(collection.holder) and bool(texts_in(collection.holder))  # fmt: skip


async def _step_for(live: LivePage, page: Page, node: Node) -> str | None:
    form, value = _use_of(node)
    for each in dict.fromkeys((form, CLICK)):
        if words := await words_or_selector(live.reader, page, node, partial(each.action, value=value)):
            return each.said(words, value)
    return None


async def outline_of(live: LivePage, page: Page) -> Outline:
    collections = [each for each in page.collections if each.holder.shown and _holds_data(each)]
    later = {record for each in page.collections for record in each.records[MOST_RECORDS:]}
    controls = numbered(page)
    listed: list[Listed] = []
    for number, node in controls.items():
        records = list(records_around(node))
        if len(listed) < MOST_CONTROLS and later.isdisjoint(records):
            within = next(
                (collections.index(each.collection) for each in records if each.collection in collections), None
            )
            step = await _step_for(live, page, node)
            listed.append(Listed(number, step, role_of(node) or node.tag, label_of(node), _region(node), within))
    tables = tuple(map(_table, collections))
    regions = tuple(dict.fromkeys([each.region for each in listed] + [each.region for each in tables]))
    return Outline(
        live.window.url, await live.window.title(), regions, tables, tuple(listed), len(controls) - len(listed)
    )
