"""Whole steps that could stand in place of one that failed. Each has been resolved against the page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice

from pacts.discovery import likeness, stand_ins
from pacts.discovery.identity import STAYED
from pacts.discovery.meaning import Relation, key_of, unmatched, words_of
from pacts.discovery.query import look
from pacts.discovery.query.fits import fit_of
from pacts.discovery.stand_ins import Need
from pacts.domain.element import Fit
from pacts.domain.plan import Step, Verb
from pacts.domain.target import Reading
from pacts.page.controls import effect_of
from pacts.page.icons import is_icon_only
from pacts.page.layers import is_behind
from pacts.page.model import Page
from pacts.page.nodes import Node
from pacts.page.roles import control_of, is_control
from pacts.page.states import is_disabled
from pacts.page.text import text_of
from pacts.wording.forms import gaps_for
from pacts.wording.names import quoted
from pacts.wording.resolving import reworded

MOST_FOR_A_MISS, MOST_FOR_A_TIE = 4, 10
MISSPELT = 0.8
# How sure it is that a control is the one meant.
IN_ITS_PLACE, SAME_WORDS, SAME_MEANING, SOME_WORDS, ALL_THERE_IS = 5, 4, 3, 2, 1


def for_a_tie(page: Page, step: Step, values: Mapping[str, str], tied: Sequence[Node]) -> tuple[str, ...]:
    sets_a_value = step.action.verb in (Verb.FILL, Verb.SELECT) and step.action.values
    # A drawn dropdown has room for its value and its arrow.
    able = (node for node in tied if not sets_a_value or is_control(node) or node.box.width > 2 * node.box.height)
    return _steps(page, step, values, iter(sorted(able, key=lambda node: node.index)), MOST_FOR_A_TIE)


def for_a_miss(page: Page, step: Step, values: Mapping[str, str], need: Need) -> tuple[str, ...]:
    inside = [each.match.node for each in look.survey(page, need.reading)] if need.reading.scopes else []
    anywhere = Reading(want=need.reading.want)
    usable = [
        node
        for node in page.controls
        if not is_behind(node) and not is_disabled(node) and fit_of(node, anywhere) > Fit.INERT
    ]
    heir = _heir(need, usable)
    scores = {node: IN_ITS_PLACE if node is heir else _likeness(need, node, inside) for node in usable}
    ranked = sorted(filter(scores.get, usable), key=lambda node: (node is heir, node in inside, scores[node]), reverse=True)  # fmt: skip
    allowed = (node for node in ranked if not stand_ins.means_otherwise(need, page, node))
    return _steps(page, step, values, allowed, MOST_FOR_A_MISS)


def _steps(page: Page, step: Step, values: Mapping[str, str], nodes: Iterator[Node], most: int) -> tuple[str, ...]:
    gaps, found = gaps_for(step), dict[object, str]()
    for node in islice(nodes, 2 * most):
        if (effect := effect_of(node) or node) not in found and (new := reworded(page, node, gaps, values)):
            # A value that is called by itself could not be another.
            is_circular = step.action.verb is Verb.CHECK_VALUE and new.words.endswith(quoted(text_of(node)))
            found |= {} if is_circular else {effect: new.text}
    return tuple(dict.fromkeys(found.values()))[:most]


def _heir(need: Need, nodes: Sequence[Node]) -> Node | None:
    """The control of the same sort that stands where the remembered one stood."""
    if not (old := need.remembered):
        return None
    prints = {node: stand_ins.print_of(node) for node in nodes[: likeness.MOST_COMPARED]}
    alike = (node for node, new in prints.items() if new.control == old.control)
    heir = max(alike, key=lambda node: likeness.nearness(old, prints[node]), default=None)
    if not heir or likeness.nearness(old, prints[heir]) <= STAYED:
        return None
    is_another_deed = need.lexicon.compare(old.label, prints[heir].label, bool(old.control)) is Relation.OTHER_ACTION
    return None if is_another_deed else heir


def _likeness(need: Need, node: Node, inside: Sequence[Node]) -> float:
    """0 for what there is no reason to take for it."""
    names, is_field = stand_ins.names_of(node), bool(control_of(node))
    relations = [need.lexicon.compare(need.name, name, is_field) for name in names if key_of(need.name)]
    if best := max((_of_names(need, *pair) for pair in zip(names, relations, strict=False)), default=0):
        return best
    is_unread = is_field or is_icon_only(node) or not need.name
    is_alone = [each for each in inside if is_icon_only(each) == is_icon_only(node)] == [node]
    return ALL_THERE_IS * (is_alone and is_unread and Relation.OTHER_ACTION not in relations)


def _of_names(need: Need, label: str, relation: Relation) -> float:
    spelling = SequenceMatcher(None, key_of(need.name), key_of(label)).ratio()
    if relation is Relation.SAME:
        return SAME_WORDS if spelling == 1 else SAME_MEANING + spelling
    if relation is not Relation.UNKNOWN:
        return 0
    if spelling >= MISSPELT and len(words_of(need.name)) == len(words_of(label)):
        return SAME_MEANING + spelling
    asked, there = need.lexicon.telling(need.name), need.lexicon.telling(label)
    # One that loses a word and gains another is of something else: "Edit photo", "Edit album".
    is_within = asked and there and not (unmatched(asked, there) and unmatched(there, asked))
    return SOME_WORDS + spelling if is_within else 0
