"""What each tier proposes from a step's words. None chooses: each says how well a label fits, and where it was."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from pacts.discovery.query.asked import Asked
from pacts.discovery.query.described import by_purpose, described_fields, is_for_searching
from pacts.discovery.query.drawn_icons import drawn_icons
from pacts.discovery.query.fits import FIELD_WANTS, fit_of, lifted
from pacts.discovery.query.grading import (
    Flavour,
    grade_of,
    names_destination,
    quotes_from,
)
from pacts.discovery.query.icon_words import icon_grade, is_shape, kin_of
from pacts.discovery.query.labelling import (
    all_labels,
    captions_for,
    flavour_of,
    hook_keys,
    names_on,
    words_on,
)
from pacts.discovery.query.search import Match
from pacts.discovery.query.word_by_word import word_by_word
from pacts.domain.element import Fit, Grade, Strategy
from pacts.domain.target import Want
from pacts.page.captions import captions_of
from pacts.page.collections import column_title, header_cell_of, records_around
from pacts.page.controls import effect_of
from pacts.page.fields import fields_in, is_field
from pacts.page.icons import icon_names, icons_in, is_icon_only
from pacts.page.layers import is_just_opened, layer_of
from pacts.page.nodes import Node, elements_in, outermost
from pacts.page.roles import (
    control_of,
    has_hook,
    is_clickable,
    is_control,
    role_of,
)
from pacts.page.snapshot import Fact
from pacts.page.text import line_of, separator_around, text_of
from pacts.page.words import has_words, key_of, words_of

LARGEST_AVATAR = 64  # pixels


def _line_in_control(asked: Asked, seed: Node) -> Iterator[Match]:
    """A line of its own in a larger control, such as the title in a card that is one link."""
    owner = seed.closest(lambda at: is_control(at) and not control_of(at))
    line = line_of(seed)
    if not owner or line.holds(owner) or grade_of(asked.wanted, text_of(line), Flavour.COMMAND) < Grade.DECORATED:
        return
    is_short_command = (
        role_of(owner) == "button" and len(words_of(text_of(owner))) <= 3 and owner.box.height < 2 * line.box.height
    )
    if not is_short_command and asked.place.holds(owner):
        yield Match(owner, Grade.PART, fit_of(owner, asked.reading), "text", surface=line)


def _bare_text(asked: Asked, seed: Node) -> Iterator[Match]:
    """Text between other things: "Figs" in `<li>Figs <button>Remove</button></li>`."""
    if not seed.shown or grade_of(asked.wanted, seed.text, Flavour.COMMAND) < Grade.DECORATED:
        return
    rest = (each for each in seed.element.children if each is not seed and each.shown)
    stands_apart = all(
        each.tag and (is_clickable(each) or separator_around(each) or not has_words(text_of(each))) for each in rest
    )
    if stands_apart and not seed.closest(lambda at: is_control(at) or at.tag == "label"):
        yield Match(seed.element, Grade.DECORATED, fit_of(seed.element, asked.reading), "text", surface=seed)


def _shortened_titles(asked: Asked) -> Iterator[Match]:
    for match in asked.pool:
        text = text_of(match.node)
        is_link = asked.search.is_last_resort and role_of(match.node) == "link"
        is_quoted = (is_link or flavour_of(match.node) is Flavour.RECORD) and quotes_from(asked.wanted, text)
        if is_quoted or (role_of(match.node) == "link" and names_destination(asked.wanted, text)):
            yield replace(match, source="text", grade=Grade.LOOSE)


def _in_the_open_menu(asked: Asked) -> Iterator[Match]:
    """Under New, the entries are "New quote" and "New invoice", and people leave out the word that all of them have."""
    for match in (each for each in asked.pool if each.is_visible and each.node.has(Fact.APPEARED)):
        record, words = next(records_around(match.node), None), words_of(text_of(match.node))
        entries = [words_of(each.text) for each in record.collection.records] if record else []
        if (
            len(entries) > 1
            and key_of(words[1:]) == asked.wanted.key
            and all(each[:1] == words[:1] for each in entries)
        ):
            yield replace(match, source="text", grade=Grade.PART)


def _alone_in_a_popup(asked: Asked) -> Iterator[Match]:
    """The one box of a popup that has just opened for a new thing is called "New shelf name", and people leave out "new"."""
    for match in (each for each in asked.pool if each.is_visible and is_just_opened(each.node)):
        is_named = any(words_of(label) == ("new", *asked.wanted.words) for label in all_labels(match.node))
        if is_named and (layer := layer_of(match.node)) and fields_in(layer) == [match.node]:
            yield replace(match, source="label", grade=Grade.PART)


def _drawn_dropdowns(asked: Asked, seed: Node) -> Iterator[Match]:
    """One with no role is the clickable thing that the caption points at."""
    if not seed.shown or seed.closest(is_control):
        return

    def may_be_one(node: Node) -> bool:
        is_pressed = (
            node.shown and is_clickable(node) and node.tag != "label" and not (node.parent or node).closest(is_control)
        )
        return (is_pressed or is_field(node)) and not node.holds(seed)

    nearest = next(filter(None, (outermost(filter(may_be_one, elements_in(at))) for at in seed.lineage)), [])
    for node in (node for node in nearest if not control_of(node) and not effect_of(node) and asked.place.holds(node)):
        captions = (*captions_of(node), column_title(node))
        if grade := max(grade_of(asked.wanted, text, Flavour.FIELD) for text in captions):
            yield Match(node, min(grade, Grade.PART), Fit.INERT, "caption", allows_inner=True)


def _icons(asked: Asked, is_costly: bool) -> Iterator[Match]:
    wanted, reading = asked.wanted, asked.reading
    said_icon, pool = reading.kind == "icon", asked.pool
    if is_costly and reading.want not in FIELD_WANTS and len(wanted.words) <= 3:
        icons = [icon for root in asked.place.roots for icon in icons_in(root) if asked.place.holds(icon)]
        may_fit = icons if said_icon or kin_of(wanted) else [icon for icon in icons if wanted.said in icon_names(icon)]
        pool = pool + asked.suited(may_fit)
    for match in pool:
        if said_icon or is_icon_only(match.node) or is_shape(wanted):
            yield replace(match, source="icon", grade=icon_grade(wanted, match.node, said_icon, bool(reading.scopes)))


def _avatars(asked: Asked) -> Iterator[Match]:
    """A small square with a person's picture or initials. Only the markup tells it from another badge."""
    if asked.wanted.said not in ("avatar", "user avatar", "profile picture") or asked.reading.want in FIELD_WANTS:
        return
    small = (
        node for node in asked.place.elements if node.shown and 0 < node.box.width == node.box.height <= LARGEST_AVATAR
    )
    marked = outermost(node for node in small if any(has_hook(each, {"avatar"}) for each in elements_in(node)))
    yield from (replace(match, source="icon", grade=Grade.LOOSE) for match in asked.suited(marked))


def _search_buttons(asked: Asked) -> Iterator[Match]:
    """Whatever is drawn on the wordless button of a search box, people call it the magnifying glass."""
    if "magnifier" not in kin_of(asked.wanted) or not (is_shape(asked.wanted) or asked.reading.kind == "icon"):
        return
    forms = (each.inside("form") for each in asked.search.page.fields if is_for_searching(each))
    buttons = (each for form in forms if form for each in elements_in(form) if each.shown and asked.place.holds(each))
    blank = [each for each in buttons if each.get("type") == "submit" and each.attributes.get("value") == ""]
    yield from (replace(match, source="icon", grade=Grade.LOOSE) for match in asked.suited(blank))


def by_role_and_name(asked: Asked, _: bool) -> Iterator[Match]:
    return asked.graded(names_on)


def by_words_on_it(asked: Asked, _: bool) -> Iterator[Match]:
    yield from asked.graded(words_on)
    yield from described_fields(asked)
    yield from _alone_in_a_popup(asked) if asked.reading.want is Want.FIELD else ()
    if asked.reading.want not in FIELD_WANTS:
        for seed in asked.search.seeds(asked.wanted, asked.place):
            yield from (
                lifted(each, asked.reading) for each in (*_line_in_control(asked, seed), *_bare_text(asked, seed))
            )
        yield from _shortened_titles(asked)
        yield from _in_the_open_menu(asked)


def by_markup(asked: Asked, _: bool) -> Iterator[Match]:
    """An id never overrules a label that a person can read, unless the step plainly spells the id."""
    text = asked.wanted.text
    spells_it = re.fullmatch(r"[\w.-]+", text) and re.search(r"[_.-]|[a-z][A-Z]", text)
    for match in asked.pool:
        if asked.wanted.key in hook_keys(match.node) and (spells_it or not any(map(has_words, all_labels(match.node)))):
            yield replace(match, source="hook", grade=Grade.LOOSE)


def by_surroundings(asked: Asked, is_unanswered: bool) -> Iterator[Match]:
    yield from asked.graded(captions_for)
    is_clicked = asked.reading.want is Want.CLICK and asked.reading.kind == "field" and asked.search.is_last_resort
    if is_unanswered and (asked.reading.want is Want.CHOICE or asked.reading.kind == "dropdown" or is_clicked):
        titles = (seed for seed in asked.search.seeds(asked.wanted, asked.search.everywhere) if header_cell_of(seed))
        for seed in dict.fromkeys((*asked.search.seeds(asked.wanted, asked.place), *titles)):
            yield from _drawn_dropdowns(asked, seed)
    yield from by_purpose(asked) if is_unanswered else ()
    yield from _icons(asked, is_unanswered)
    yield from (*_avatars(asked), *_search_buttons(asked)) if is_unanswered else ()
    yield from word_by_word(asked) if is_unanswered and asked.search.is_last_resort else ()
    yield from drawn_icons(asked) if is_unanswered else ()


# In the chain's order. A tier is told whether those before it found nothing strong, and only then does its costly part.
TIERS: dict[Strategy, Callable[[Asked, bool], Iterator[Match]]] = {
    Strategy.SEMANTIC: by_role_and_name,
    Strategy.POWER: by_words_on_it,
    Strategy.DOM: by_markup,
    Strategy.EVIDENCE: by_surroundings,
}
