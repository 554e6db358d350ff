"""Controls that a step can only describe, since they show no label: "the settings gear", "the sort dropdown".

Each word of the step must be borne out by the control or by what stands over it, and nothing on it may speak against them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacts.discovery.query.asked import Asked
from pacts.discovery.query.grading import DISTANCING, FIELD_FILLER, FILLER, Phrase
from pacts.discovery.query.icon_words import is_shape, kin_of
from pacts.discovery.query.labelling import all_labels, shown_labels
from pacts.discovery.query.search import Match
from pacts.domain.element import Control, Fit, Grade
from pacts.domain.target import Want
from pacts.page.captions import captions_of, is_hint
from pacts.page.collections import column_title
from pacts.page.fields import value_of
from pacts.page.icons import icon_names, icons_in, is_icon_only
from pacts.page.nodes import Node, elements_in, once, referred_by
from pacts.page.roles import TICKS, control_of, is_clickable, is_search_field, test_id_of
from pacts.page.states import expanded_of
from pacts.page.text import text_of
from pacts.page.topics import is_about, own_topic
from pacts.page.words import has_words, identifier_words, singular, word_set, words_of

MOST_WORDS = 4
_AFTER_A_TITLE = re.compile(r"[A-Z][a-z]+(?: [a-z]+){1,2}")
# They say what sort of control it is. People choose among them freely.
_SORTS = word_set("menu dropdown toggle filter selector picker switcher chooser box bar control")
CHANGING = word_set(
    "add apply approve archive cancel clear close copy create delete disable discard dismiss download edit enable export "
    "hide import insert leave lock move pay publish reject remove rename reset restore revert save send share stop "
    "submit undo unlock update upload"
)


@once
def _own_words(node: Node) -> frozenset[str]:
    """All that the page calls it, seen or not."""
    said = [
        *all_labels(node),
        *map(text_of, referred_by(node, "aria-describedby")),
        column_title(node) * bool(control_of(node)),
    ]
    if control_of(node) in (Control.SELECT, Control.COMBO):
        said.append(value_of(node))
    hooks = [hook for at in elements_in(node)[:3] for hook in (test_id_of(at), at.get("id"), at.get("name"))]
    pictures = [] if control_of(node) else [name for name in icon_names(node) if name.count(" ") < 2]
    return frozenset(singular(word) for text in (*said, *hooks, *pictures) for word in identifier_words(text))


def _terms(words: Sequence[str]) -> Iterator[Phrase]:
    """The words, with "three dots" kept together."""
    at = 0
    while at < len(words):
        size = 2 if at + 1 < len(words) and kin_of(Phrase(" ".join(words[at : at + 2]))) else 1
        yield Phrase(" ".join(words[at : at + size]))
        at += size


def _has(node: Node, term: Phrase) -> bool:
    own = _own_words(node)
    if term.said == "expand" and expanded_of(node) is not None:
        return True
    # Another word for it counts where the label leads with it: "Open in a new tab" adds nothing.
    later = {word for label in all_labels(node) for word in words_of(label)[2:]} - {*icon_names(node)}
    kindred = (kin for kin in kin_of(term) if len(kin) > 2 and (kin not in later or is_shape(term)))
    wordings = [term.said] if control_of(node) else [term.said, *kindred]
    wordings.append(re.sub(r"(?<=\w{4})ing$", "", term.said))  # "the sorting" is set by a Sort dropdown
    return any(own.issuperset(map(singular, wording.split())) for wording in wordings)


def _does_otherwise(node: Node, terms: Sequence[Phrase]) -> bool:
    """ "Reset settings" is not the settings, and "Delete all" is more than Delete."""
    if (
        len(terms) == 1
        and not control_of(node)
        and terms[0].said in icon_names(node)
        and _own_words(node).isdisjoint(("all", "not"))
    ):
        return False  # the step names the picture
    asked = {singular(word) for term in terms for said in (term.said, *kin_of(term)) for word in said.split()}
    for label in map(words_of, all_labels(node)):
        extras = set(map(singular, label)) - asked
        # "Next year" is not the next month.
        if (
            label[:1] in (("next",), ("previous",))
            and label[1:]
            and any(len(term.words) == 2 and term.words[1] != label[1] for term in terms)
        ):
            return True
        if control_of(node) and label[:2] in (("search", "by"), ("filter", "by")) and not asked & {"search", "filter"}:
            return True
        extras -= {"and"} if is_search_field(node) and "filter" in label else set()
        if extras & (DISTANCING - {"of", "for"} | {"and"}) or (
            not control_of(node) and extras.intersection(label[:1]) & CHANGING
        ):
            return True
    return False


def _shown_caption(node: Node) -> list[str]:
    if not control_of(node):
        return [] if is_icon_only(node) else [text_of(node)]
    labels = [text_of(label) for label in shown_labels(node) if not node.holds(label)]
    return [
        text for text in labels or [line for line in captions_of(node)[-1:] if not is_hint(line)] if has_words(text)
    ]


def _is_captioned_otherwise(node: Node, terms: Sequence[Phrase]) -> bool:
    """People reorder a caption that they can read, or leave a title's words out. They do not drop those of a label."""
    asked = {singular(word) for term in terms for word in term.words} | FILLER | FIELD_FILLER | _SORTS
    asked |= {"for", "of"} if len(terms) > 1 else set()  # "Notes for the driver" are the driver notes
    is_labelled = bool(shown_labels(node)) or control_of(node) in (Control.NONE, *TICKS)
    captions = [set(map(singular, filter(has_words, words_of(text)))) for text in _shown_caption(node)]
    if is_labelled:
        return not all(words <= asked for words in captions)
    return any(words & asked - FILLER and not words <= asked for words in captions) and not any(
        term.said == "search" for term in terms
    )


def _fits(node: Node, terms: Sequence[Phrase]) -> bool:
    own = [term for term in terms if _has(node, term)]
    rest = [word for term in terms if term not in own for word in term.words if word not in _SORTS]
    if all(term.said in _SORTS for term in own) and len(own) < len(terms):
        return False
    return (
        bool(own)
        and is_about(node, rest)
        and not _does_otherwise(node, terms)
        and not _is_captioned_otherwise(node, terms)
    )


def word_by_word(asked: Asked) -> Iterator[Match]:
    reading, words = asked.reading, [word for word in asked.wanted.words if word not in FILLER]
    terms = list(_terms(words))
    # A bare word with a capital is a label, and a label is on the page or is not.
    describes = reading.kind or reading.scopes or (reading.name or "").islower() or _SORTS.intersection(words[1:])
    # In "the Kitchen ceiling light", the capital is that of the title over it.
    is_titled = reading.want in (Want.TOGGLE, Want.ANY) and _AFTER_A_TITLE.fullmatch(reading.name or "")
    if (
        not 0 < len(terms) <= MOST_WORDS
        or not (describes or is_titled or any(map(is_shape, terms)))
        or re.search(r"\d", " ".join(words))
    ):
        return
    page, place = asked.search.page, asked.place
    offered = [*page.controls, *(icon for icon in icons_in(page.root) if icon.shown and is_clickable(icon))]
    usable = (each for each in asked.suited(list(filter(place.holds, dict.fromkeys(offered)))) if each.fit > Fit.INERT)
    fitting = [
        each for each in usable if (control_of(each.node) or is_icon_only(each.node)) and _fits(each.node, terms)
    ]
    if is_titled and not describes:
        title, *rest = terms
        fitting = [
            each
            for each in fitting
            if singular(title.said) in own_topic(each.node) and all(_has(each.node, term) for term in rest)
        ]
    by_itself = [each for each in fitting if all(_has(each.node, term) or term.said in _SORTS for term in terms)]
    yield from (replace(each, source="label", grade=Grade.LOOSE) for each in by_itself or fitting)
