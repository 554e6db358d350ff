"""The evidence that a page object keeps about an element."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass

from pacts.domain.memory import Fingerprint
from pacts.page.captions import label_of
from pacts.page.collections import record_of, row_of
from pacts.page.controls import address_of, is_offered, where_of
from pacts.page.fields import surface_of
from pacts.page.icons import has_icon_text, icon_names, is_icon_only
from pacts.page.layers import is_dialog
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, elements_in, once
from pacts.page.regions import is_chrome
from pacts.page.roles import control_of, form_of, is_submit, role_of, test_id_of, type_of
from pacts.page.text import caption_text, is_short, raw_text, text_of
from pacts.page.words import has_words, one_line

MOST_NEIGHBOURS = 60
LONGEST_HANDLER = 120
_HANDLER = re.compile(
    r"onclick|formaction|popovertarget|@click|hx-(get|post|put|patch|delete)|(ng|wire|phx|v-on|x-on|data-ng)[-:]click"
    r"|data-(action|command|cmd|event|handler|click|method|url|href|target|bs-target|track|analytics|tool|op|js)"
)
_STATE_CLASS = re.compile(r"active|selected|current|odd|even|first|last|open|done|complete|hover|focus|disabled|\d$")
_ORIGIN = re.compile(r"\w+://[^/?#]*")


@dataclass(frozen=True, slots=True)
class Traits:
    """What a snapshot leaves out, because few elements need it."""

    path: str = ""
    drawing: str = ""  # whatever draws its icon


def _digest(text: str) -> str:
    """FNV-1a over UTF-16 units, as page objects have it."""
    units, digest = text.encode("utf-16-le", "surrogatepass"), 0x811C9DC5
    for at in range(0, len(units), 2):
        digest = (digest ^ (units[at] | units[at + 1] << 8)) * 0x01000193 & 0xFFFFFFFF
    return f"{digest:x}" if text else ""


def _neighbours(node: Node) -> tuple[str, ...]:
    others = [each for each in node.document.nodes if each.tag and is_offered(each)]
    apart = (each for each in others if not node.holds(each) and not each.holds(node))
    nearest = sorted(apart, key=lambda each: node.box.distance(each.box))[:MOST_NEIGHBOURS]
    return tuple(sorted(set(filter(None, map(label_of, nearest)))))


def _form(node: Node) -> str:
    """Set on the only submit button of a form."""
    form = form_of(node)
    if (
        not form
        or not is_submit(node)
        or any(is_submit(each) and each.shown and each is not node for each in elements_in(form))
    ):
        return ""
    names = [each.get("name") for each in elements_in(form) if control_of(each) and each.get("name")]
    return form.get("action").partition("?")[0] or form.get("id") or form.get("name") or ",".join(names[:3])


def _href(node: Node) -> str:
    href, own = node.get("href"), _ORIGIN.match(node.document.facts["url"])
    origin = _ORIGIN.match(address_of(node))
    is_own = href and href[0] != "#" and own and origin and own[0] == origin[0]
    return address_of(node)[origin.end() :] if is_own and origin else href


def _near(node: Node) -> str:
    around = node.closest(lambda at: not is_short(at, len(raw_text(node)) + 3))
    return (
        one_line(caption_text(around).replace(label_of(node), "", 1), 100) if around and is_short(around, 2000) else ""
    )


def _record(node: Node) -> str:
    record = None if control_of(node) and not row_of(node) else row_of(node) or record_of(node)
    is_listed = record and (record.role in ("row", "listitem", "article") or len(record.collection.records) > 1)
    texts = (
        (text for text in record.texts if not node.holds(text) and not text.inside("button"))
        if record and is_listed
        else ()
    )
    return next((one_line(text.text) for text in texts), "")


@once
def _heading(root: Node) -> str:
    return next((text_of(node) for node in root.document.nodes if node.tag in ("h1", "h2") and node.shown), "")


def fingerprint_of(node: Node, traits: Traits, with_neighbours: bool) -> Fingerprint:
    document, label, control, name = node.document, label_of(node), control_of(node), node.get("name")
    box, (across, down) = (surface_of(node) or node).box, document.facts["scroll"]
    section = re.fullmatch(r'under "(.*)"', where_of(node))
    handlers = (
        f"{attribute}={value[:LONGEST_HANDLER]}{'…' * (len(value) > LONGEST_HANDLER)}"
        for attribute, value in node.attributes.items()
        if value and _HANDLER.fullmatch(attribute)
    )
    is_valued = "value" in node.attributes and (
        type_of(node) in ("radio", "checkbox") or (node.tag, type_of(node)) == ("button", "submit")
    )
    return Fingerprint(
        label=label if has_words(label) or re.search(r"\d", label) else "",
        tag=node.tag,
        role=role_of(node),
        type=node.says("type"),
        control=control.value,
        id=node.get("id"),
        test_id=test_id_of(node),
        name=f"{name}={node.get('value')}" if name and is_valued else name,
        classes=tuple(each for each in dict.fromkeys(node.get("class").split()) if not _STATE_CLASS.search(each))[:6],
        href=_href(node),
        handler=" ".join(handlers),
        autocomplete="" if node.get("autocomplete") in ("on", "off") else node.get("autocomplete"),
        form=_form(node),
        look="" if control else _digest(traits.drawing + (text_of(node) if has_icon_text(node) else "")),
        icons=tuple(dict.fromkeys(icon_names(node)))[:4] if is_icon_only(node) else (),
        worded=not is_icon_only(node),
        in_dialog=bool(node.closest(is_dialog)),
        path=traits.path,
        box=(box.left - document.window.left + across, box.top - document.window.top + down, box.width, box.height),
        near=_near(node),
        heading=one_line(
            " / ".join(filter(None, dict.fromkeys((section[1] if section else "", _heading(document.root)))))
        ),
        record=_record(node),
        in_chrome=is_chrome(node) and not node.inside("main", "form"),
        neighbours=_neighbours(node) if with_neighbours else (),
        language=document.root.get("lang")[:2].lower(),
        aria_name=one_line(accessible_name(node), 200),
    )


def frame_mark(frame: Node) -> str:
    """A selector for an <iframe>, where it has a name that will last."""
    mark = next((name for name in ("title", "name", "id") if re.fullmatch(r"\D+", frame.get(name))), None)
    return f"{frame.tag}[{mark}={json.dumps(frame.get(mark), ensure_ascii=False)}]" if mark else ""
