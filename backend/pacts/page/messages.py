"""Toasts, alerts and the errors beside fields."""

from __future__ import annotations

from itertools import takewhile

from pacts.domain.timeline import Message
from pacts.page.fields import fields_in
from pacts.page.nodes import Node, below_page_level, elements_in, is_page_level, texts_in
from pacts.page.regions import is_chrome
from pacts.page.roles import has_hook, is_control, role_of
from pacts.page.snapshot import Fact
from pacts.page.text import caption_text, is_short
from pacts.page.words import has_words, tidy, word_set

LONGEST_MESSAGE = 400
NEAR_FIELD = 120  # pixels
_HOOKS = word_set(
    "toast toastify toaster snackbar snack notification notify notice flash alert message messages messagelist banner "
    "growl error errors errorlist errornote invalid success warning feedback"
)
_ERROR_HOOKS = word_set("error errors errorlist errornote invalid danger negative failure")


def _is_marked(node: Node) -> bool:
    is_live = role_of(node) in ("alert", "status", "alertdialog") or node.says("aria-live") in ("polite", "assertive")
    return not is_page_level(node) and (is_live or has_hook(node, _HOOKS))


def _is_red(text: Node) -> bool:
    _, _, red, green, blue = text.font
    return red > 140 and red > 1.8 * green and red > 1.8 * blue


def _holders(node: Node) -> list[Node]:
    """The elements around it that are still no more than a message with its field, or a stack of messages."""
    tallest = node.document.window.height / 2
    return list(takewhile(lambda at: at.box.height < tallest or len(texts_in(at)) <= 3, below_page_level(node)))


def message_of(node: Node) -> Message | None:
    text = caption_text(node) if is_short(node, 4 * LONGEST_MESSAGE) else ""
    if not has_words(text) or len(text) > LONGEST_MESSAGE or node.closest(is_control) or fields_in(node):
        return None
    first, holders = texts_in(node)[0], _holders(node)
    own = [at for at in _holders(first) if len(fields_in(at)) <= 1]
    is_error = _is_red(first) or any(has_hook(at, _ERROR_HOOKS) for at in own)
    is_fresh = not node.document.acted or any(at.has(Fact.TOUCHED) for at in (*holders, *node.subtree))
    is_fresh = is_fresh or bool(node.closest(lambda at: at.has(Fact.ADDED)))
    floats = is_fresh and not is_chrome(node) and any(at.has(Fact.FIXED) for at in holders)
    if not (is_error or floats or any(map(_is_marked, (*holders, *elements_in(node))))):
        return None
    is_alert = bool(first.closest(lambda at: role_of(at) in ("alert", "alertdialog")))
    return Message(tidy(text), is_error, is_alert, is_fresh)


def _is_red_note(node: Node) -> bool:
    """A sentence in red, close to a field."""
    texts = node.children
    if not texts or any(each.tag for each in texts) or not _is_red(texts[0]) or " " not in texts[0].text.strip():
        return False
    return any(field.box.distance(node.box) < NEAR_FIELD for field in fields_in(node.document.root))


def messages_in(top: Node) -> list[Message]:
    def may_be_one(node: Node) -> bool:
        is_news = node.document.acted and (
            node.has(Fact.TOUCHED) or any(each.has(Fact.TOUCHED) for each in node.children if not each.tag)
        )
        return is_news or node.has(Fact.FIXED) or _is_marked(node) or _is_red_note(node)

    found = (message_of(node) for node in elements_in(top) if node.shown and node.children and may_be_one(node))
    return list(dict.fromkeys(filter(None, found)))
