"""What may be used to bring an element into reach: the way out of an overlay, a closed <details>, a row to point at."""

from __future__ import annotations

import re

from pacts.discovery.query.grading import Phrase
from pacts.discovery.query.icon_words import icon_grade
from pacts.page.icons import is_icon_only
from pacts.page.layers import is_behind
from pacts.page.model import Page
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, below_page_level, elements_in, is_page_level, outermost, texts_in
from pacts.page.regions import is_chrome, regions_of
from pacts.page.roles import is_command
from pacts.page.snapshot import Fact
from pacts.page.text import text_of
from pacts.page.words import one_line, words_of

LONGEST_INTRUSION = 3000
_INTRUSION = re.compile(
    r"cookie|consent|gdpr|privacy (choices|preferences|settings)|your privacy|tracking|newsletter|mailing list|subscribe"
    r"|sign up (for|to|and)|\d+ ?% off|discount|special offer|promo|(get|download|install|try) (our|the) app|survey"
    r"|feedback|what's new|tour\b|notifications\?|in your inbox|join our",
    re.I,
)
_SERIOUS = re.compile(
    r"\b(error|fail(ed|ure)?|could not|couldn't|cannot|can't|unable|expired|warning|unsaved|are you sure|went wrong"
    r"|denied|declined|overdue|suspended|locked|robot|captcha|human)\b",
    re.I,
)
# Least committing first. Nothing here accepts, joins or agrees.
_EXITS = (
    r"(reject|decline|refuse|deny)\b|(use |accept |allow )?(only )?(strictly )?(necessary|essential|required)( cookies)?( only)?$"
    r"|continue without|(do not|dont) (accept|allow|consent)|(i )?disagree",
    r"no thank|no i\b|not (now|interested|today)|(maybe |remind me |ask me )?later$|skip\b"
    r"|continue (to|in|on) (the )?(site|browser|website)",
    r"(close|dismiss)\b(?! (my |your )?account)|x$",
)


def _exit_rank(button: Node) -> int | None:
    said = [" ".join(words_of(label)) for label in (text_of(button), accessible_name(button))]
    rank = next((at for at, way in enumerate(_EXITS) if any(re.match(way, label) for label in said)), None)
    is_cross = is_icon_only(button) and not any(said) and icon_grade(Phrase("close"), button, True, False)
    return len(_EXITS) - 1 if rank is None and is_cross else rank


def intruder_exit(page: Page, covered: Node | None, cover: Node | None) -> Node | None:
    """The least committing button of a consent or marketing overlay that the test did not open."""
    fixed = (node for node in page.elements if node.has(Fact.FIXED) and node.shown)
    for layer in outermost((*regions_of("dialog", page.elements, True), *fixed)):
        is_in_the_way = page.document.node("veil") or (layer.holds(cover) if cover else not covered)
        if is_behind(layer) or not is_in_the_way or (covered and layer.holds(covered)):
            continue
        text = f"{accessible_name(layer)} {text_of(layer)}"
        if _INTRUSION.search(text) and not _SERIOUS.search(text) and len(text) <= LONGEST_INTRUSION:
            buttons = (node for node in elements_in(layer)[1:] if node.shown and is_command(node))
            if ranked := [
                (rank, button.index, button) for button in buttons if (rank := _exit_rank(button)) is not None
            ]:
                return min(ranked)[2]
    return None


def closed_details(node: Node) -> Node | None:
    """The summary of the outermost closed <details> around an element."""
    closed = [at for at in node.lineage if at.tag == "details" and "open" not in at.attributes]
    return (
        next((child for child in closed[-1].children if child.tag == "summary" and child.shown), None)
        if closed
        else None
    )


def hover_holder(node: Node) -> Node | None:
    """The visible thing to point at, where an element shows only while the pointer is over its row."""
    holder = next((at for at in below_page_level(node) if at.shown and at.box.height > 8 and texts_in(at)), None)
    return holder if holder and holder.box.height < node.document.window.height / 2 and not is_chrome(holder) else None


def cover_in_words(page: Page, cover: Node) -> str:
    floating = [at for at in cover.lineage if at.has(Fact.FLOATING) and at.box.height > 0 and not is_page_level(at)]
    layer = floating[-1] if floating else cover
    shape = (
        layer.tag
        + f"#{layer.get('id')}" * bool(layer.get("id"))
        + "".join(f".{name}" for name in layer.get("class").split()[:2])
    )
    words = one_line(text_of(layer) or " ".join(map(text_of, regions_of("dialog", page.elements, True))), 120)
    return f'"{words}" ({shape})' if words else f"an empty layer ({shape})"
