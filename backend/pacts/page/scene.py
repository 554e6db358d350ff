"""What the diagnosis needs to know about a page after a failure."""

from __future__ import annotations

import re

from pacts.domain.timeline import Scene
from pacts.page.captions import label_of
from pacts.page.layers import is_behind, is_new
from pacts.page.loading import cleared_in, contents_of, is_bare_shell, is_sparse, says_wait
from pacts.page.model import Page
from pacts.page.nodes import Node, referred_by, texts_in
from pacts.page.regions import is_chrome, regions_of
from pacts.page.roles import control_of, hooks_of, is_control, is_picture, role_of, type_of
from pacts.page.snapshot import Fact
from pacts.page.text import text_of
from pacts.page.words import has_words, tidy

MOST_LOGIN_FIELDS = 5
SEVERAL = 2
_CAPTCHA = re.compile(r"captcha|turnstile|challenge-(form|platform|stage)", re.I)


def _is_hole(node: Node) -> bool:
    parts = sum(bool(child.tag) for child in node.children)
    is_list = node.tag == "tbody" or role_of(node) in ("list", "listbox", "rowgroup")
    is_empty = parts <= 1 if node.tag == "select" else is_list and not parts
    return is_empty and node.has(Fact.RENDERED) and not is_chrome(node)


def _explained(field: Node) -> str:
    notes = (*referred_by(field, "aria-errormessage"), *referred_by(field, "aria-describedby"))
    return ": ".join(filter(None, (label_of(field), *map(text_of, notes))))


def _sparse_news(page: Page) -> tuple[str, ...]:
    texts = contents_of(page.root) if is_sparse(page.root) else ()
    return tuple(tidy(text.text) for text in texts if not page.document.acted or is_new(text) or is_new(text.element))


def scene_of(page: Page, url: str, status: int) -> Scene:
    shown, text = [node for node in page.elements if node.shown], text_of(page.root)
    if (veil := page.document.node("veil")) and veil.has(Fact.SOLID):
        shown, text = [node for node in shown if not is_behind(node)], page.text.text
    controls = [node for node in shown if is_control(node)]
    fields = [node for node in controls if control_of(node)]
    cleared, acted = cleared_in(page.root, SEVERAL), page.document.acted
    return Scene(
        url,
        status,
        title=page.document.facts["title"],
        heading=page.heading,
        text=text[:1500],
        words=len(text.split()),
        blank=not controls and (not has_words(text) or says_wait(text)) and not any(map(is_picture, shown)),
        asks_password=any(type_of(field) == "password" for field in fields) and len(fields) <= MOST_LOGIN_FIELDS,
        has_captcha=any(
            node.box.width > 100 and _CAPTCHA.search(f"{hooks_of(node)} {node.get('src')}") for node in shown
        ),
        has_holes=any(map(_is_hole, page.elements))
        or any(says_wait(each.text) for each in texts_in(page.root))
        or bool(regions_of("spinner", shown, is_whole_page=True)),
        has_main=any(role_of(node) == "main" and node.has(Fact.RENDERED) for node in page.elements),
        is_bare_shell=is_bare_shell(page.root),
        is_sparse=is_sparse(page.root),
        was_acted_on=acted,
        was_replaced=bool(cleared),
        was_emptied=any(not texts_in(node) for node in cleared),
        sparse_news=_sparse_news(page),
        had_effect=page.document.facts["had_effect"],
        messages=tuple(page.messages),
        invalid_fields=tuple(_explained(node) for node in shown if node.says("aria-invalid") == "true"),
    )
