"""What each tier proposes from a step's words. None chooses: each says how well a label fits, and where it was."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from pacts.discovery.query.bearers import HOOK_ATTRIBUTES, bearers, is_labelling
from pacts.discovery.query.fits import FIELD_WANTS, fit_of, lifted
from pacts.discovery.query.grading import (
    FIELD_FILLER,
    FILLER,
    Flavour,
    Phrase,
    grade_of,
    includes_words,
    names_destination,
    quotes_from,
)
from pacts.discovery.query.icon_words import icon_grade, is_shape, kin_of
from pacts.discovery.query.search import Match, Place, Search
from pacts.domain.element import Control, Fit, Grade, Strategy
from pacts.domain.target import Reading, Want
from pacts.page.captions import captions_of, line_after
from pacts.page.collections import column_title, records_around
from pacts.page.controls import effect_of
from pacts.page.fields import frame_of, host_of, is_field, surface_of, value_of
from pacts.page.icons import icon_names, icons_in, is_icon_only
from pacts.page.labels import labels_of
from pacts.page.names import accessible_name, button_value
from pacts.page.nodes import Node, elements_in, once, outermost, referred_by
from pacts.page.regions import is_chrome
from pacts.page.roles import (
    TICKS,
    control_of,
    hook_words,
    is_clickable,
    is_control,
    is_heading,
    is_picture,
    is_search_field,
    is_typable,
    role_of,
    type_of,
)
from pacts.page.text import caption_text, line_of, raw_text, read, separator_around, text_of, without_fields
from pacts.page.words import has_words, identifier_words, key_of, tidy, word_set, words_of

_HOOK_NOISE = word_set("btn button link input field txt text box id select dropdown ddl chk checkbox cb icon form")
_OWN_WORDS = word_set("work business company contact personal primary login account mobile daytime home")
_COUNT = re.compile(r"\s*\(?\d{1,4}\+?\)?\s*")
Label = tuple[str, str, Grade]  # its source, its words, and the best grade that it can have


@dataclass
class Asked:
    """A name to look for in a place."""

    search: Search
    reading: Reading
    place: Place

    @cached_property
    def wanted(self) -> Phrase:
        scopes = (inner.name or "" for scope in self.reading.scopes for inner in scope.readings)
        return Phrase(self.reading.name or "", (word for name in scopes for word in words_of(name)))

    @cached_property
    def pool(self) -> list[Match]:
        """The bearers that suit the step."""
        return self.suited(bearers(self.search, self.wanted, self.reading, self.place))

    def suited(self, nodes: list[Node]) -> list[Match]:
        matches = (lifted(Match(node, fit=fit_of(node, self.reading)), self.reading) for node in nodes)
        return [match for match in matches if match.fit]

    def graded(self, labels: Callable[[Node], list[Label]]) -> Iterator[Match]:
        for match in self.pool:
            for source, text, best in labels(match.node):
                if text and (grade := grade_of(self.wanted, text, _flavour_of(match.node))):
                    yield replace(match, source=source, grade=min(grade, best))


@once
def _flavour_of(node: Node) -> Flavour:
    if control_of(node):
        return Flavour.FIELD
    if is_icon_only(node):
        return Flavour.ICON
    if role_of(node) in ("button", "menuitem"):
        return Flavour.COMMAND
    return Flavour.RECORD if _is_title_of_record(node) else Flavour.TEXT


def _is_title_of_record(node: Node) -> bool:
    """The entries of a menu are commands, not records."""
    record = next((each for each in records_around(node) if len(each.texts) > len(text_of(node).split("\n"))), None)
    return bool(
        record and record.title and node.holds(record.title) and "\n" not in text_of(node) and not is_chrome(node)
    )


def _without_counts(node: Node) -> str | None:
    return without_fields(node) or (" " if node.tag and _COUNT.fullmatch(raw_text(node)) else None)


def _names(node: Node) -> list[Label]:
    has_name = is_control(node) or is_heading(node) or is_picture(node) or control_of(node)
    return [("name", accessible_name(node), Grade.EXACT)] if has_name else []


def _shown_labels(node: Node) -> list[Node]:
    return [
        label
        for label in (*labels_of(node), *referred_by(node, "aria-labelledby"))
        if label is not node and label.shown
    ]


@once
def _words_on(node: Node) -> list[Label]:
    control, labels, found = control_of(node), _shown_labels(node), list[Label]()
    if not control or control in TICKS:
        own = text_of(node) or button_value(node) or node.extras.get("generated", "")
        found.append(("text", own if surface_of(node) else tidy(raw_text(node)), Grade.EXACT))
        found += [("text", read([node], _without_counts), Grade.DECORATED)] if is_clickable(node) else []
    for label in labels:
        found += [
            ("label", caption_text(label), Grade.EXACT),
            ("label", caption_text(label).partition("\n")[0], Grade.DECORATED),
        ]
        found += [("label", read([label], _without_counts), Grade.DECORATED)] if control in TICKS else []
    if control and (host := host_of(node)):
        found.append(("label", host.get("label") or host.get("aria-label"), Grade.EXACT))
    for name in filter(is_labelling, node.attributes):
        # A tooltip or an example is not the name of something that shows one.
        shows_one = labels or (name.endswith(("title", "tip", "content")) and not control and has_words(text_of(node)))
        found.append(("label", node.get(name), Grade.PART if shows_one and name != "aria-label" else Grade.EXACT))
    return found


@once
def _captions(node: Node) -> list[Label]:
    is_labelled = any(has_words(caption_text(label)) and not node.holds(label) for label in _shown_labels(node))
    if not is_field(node):
        return []
    if is_labelled:
        return [("caption", line_after(node), Grade.PART)] if control_of(node) in TICKS else []
    return [("caption", text, Grade.EXACT) for text in (*captions_of(node), column_title(node))]


def _all_labels(node: Node) -> list[str]:
    return [text for _, text, _ in (*_names(node), *_words_on(node), *_captions(node)) if text]


def _hook_keys(node: Node) -> set[str]:
    hooks = [identifier_words(node.get(name)) for name in HOOK_ATTRIBUTES if node.get(name)]
    return {key_of(words) for hook in hooks for words in (hook, [word for word in hook if word not in _HOOK_NOISE])}


def _shortens_label(wanted: Phrase, field: Node, want: Want) -> bool:
    """ "Approver password" is the password box and "Work email" the email. "Cost price" and "Manager's email" are neither."""
    type_says = "phone" if type_of(field) == "tel" else type_of(field)
    for label in _all_labels(field):
        if not includes_words(wanted, label) or re.search(r"\w['’]s\b", label):
            continue
        extras = set(words_of(label)) - FILLER - FIELD_FILLER - set(wanted.words)
        if (
            wanted.key in ("search", "filter", *_hook_keys(field))
            or (type_says == wanted.key and (type_says == "password" or extras <= _OWN_WORDS))
            or (
                len(wanted.words) > 2 and key_of(words_of(label)).startswith(wanted.key) and not re.search(r"\d", label)
            )
            # People shorten the sentence beside a tick box to its subject.
            or (control_of(field) in TICKS and want is not Want.FIELD and len(words_of(label)) >= len(wanted.words) + 3)
        ):
            return True
    return False


def _is_for_searching(field: Node) -> bool:
    """It says so, or has a magnifying glass in its box."""
    if not is_typable(field) or _shown_labels(field):
        return is_search_field(field)
    has_glass = any(icon_grade(Phrase("magnifier"), icon, True, True) for icon in icons_in(frame_of(field)))
    return is_search_field(field) or has_glass or "search" in (*hook_words(field), *hook_words(frame_of(field)))


def _described_fields(asked: Asked) -> Iterator[Match]:
    """By a shorter form of the label, by the sort of field, or by what it holds."""
    wanted = asked.wanted
    for match in (match for match in asked.pool if control_of(match.node)):
        field = match.node
        is_of_type = type_of(field) == wanted.key and wanted.key in ("date", "time", "color")
        if (
            _shortens_label(wanted, field, asked.reading.want)
            or is_of_type
            or (wanted.key == "search" and _is_for_searching(field))
        ):
            yield replace(match, source="label", grade=Grade.LOOSE)
        is_known_by_value = asked.reading.partial or control_of(field) in (Control.SELECT, Control.COMBO)
        if is_known_by_value and grade_of(wanted, value_of(field), Flavour.FIELD):
            yield replace(match, source="text", grade=Grade.LOOSE)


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
        is_quoted = _flavour_of(match.node) is Flavour.RECORD and quotes_from(asked.wanted, text)
        if is_quoted or (effect_of(match.node).startswith("link") and names_destination(asked.wanted, text)):
            yield replace(match, source="text", grade=Grade.LOOSE)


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
        if grade := max(
            (grade_of(asked.wanted, text, Flavour.FIELD) for text in captions_of(node)), default=Grade.NONE
        ):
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


def by_role_and_name(asked: Asked, _: bool) -> Iterator[Match]:
    return asked.graded(_names)


def by_words_on_it(asked: Asked, _: bool) -> Iterator[Match]:
    yield from asked.graded(_words_on)
    yield from _described_fields(asked)
    if asked.reading.want not in FIELD_WANTS:
        for seed in asked.search.seeds(asked.wanted, asked.place):
            yield from (
                lifted(each, asked.reading) for each in (*_line_in_control(asked, seed), *_bare_text(asked, seed))
            )
        yield from _shortened_titles(asked)


def by_markup(asked: Asked, _: bool) -> Iterator[Match]:
    """An id never overrules a label that a person can read, unless the step plainly spells the id."""
    text = asked.wanted.text
    spells_it = re.fullmatch(r"[\w.-]+", text) and re.search(r"[_.-]|[a-z][A-Z]", text)
    for match in asked.pool:
        if asked.wanted.key in _hook_keys(match.node) and (
            spells_it or not any(map(has_words, _all_labels(match.node)))
        ):
            yield replace(match, source="hook", grade=Grade.LOOSE)


def by_surroundings(asked: Asked, is_unanswered: bool) -> Iterator[Match]:
    yield from asked.graded(_captions)
    if is_unanswered and (asked.reading.want is Want.CHOICE or asked.reading.kind == "dropdown"):
        for seed in asked.search.seeds(asked.wanted, asked.place):
            yield from _drawn_dropdowns(asked, seed)
    yield from _icons(asked, is_unanswered)


# In the chain's order. A tier is told whether those before it found nothing strong, and only then does its costly part.
TIERS: dict[Strategy, Callable[[Asked, bool], Iterator[Match]]] = {
    Strategy.SEMANTIC: by_role_and_name,
    Strategy.POWER: by_words_on_it,
    Strategy.DOM: by_markup,
    Strategy.EVIDENCE: by_surroundings,
}
