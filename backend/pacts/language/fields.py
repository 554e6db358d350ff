"""A field and its value, as the phrases for typing and for choosing both name them."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Reading, Scope, Target, Want
from pacts.language.accounting import describes
from pacts.language.phrase import Build
from pacts.language.quotes import atoms_in
from pacts.language.refusals import NoFitError
from pacts.language.slots import Slots, value_of
from pacts.language.vocabulary import KINDS

_BEGIN_A_LABEL = ("Mark", "Save", "Export", "Download", "Copy", "Flag", "Set", "Send")  # "Mark as spam"


def with_options(field: Target, value: str, scope: Scope) -> Target:
    """The field; or, where the words name a group of radio buttons, the one for the value."""
    option = Reading(name=value, want=Want.OPTION, guess=True, unlikely=True)
    under = replace(scope, relation="in")
    readings = [option.inside(under), option.inside(scope)]
    topic = scope.text.removesuffix(" question")
    if topic.islower() and topic.isalpha():  # the question over the options may have more words
        asking = Reading(name=topic, want=Want.AREA, partial=True)
        readings.append(replace(option, kind="radio").inside(replace(under, readings=(asking,))))
    return field.otherwise(Target(field.text, tuple(readings)))


def setting(slots: Slots, text: str, value: str) -> Action:
    field = slots.reader.field(text)
    return Action(Verb.FILL, with_options(field, value, slots.reader.scope("near", text)), (value,), Manner.SET)


def either_way(verb: Verb, want: Want) -> Build:
    """ "Enter Town as Leeds" and "Enter Leeds as Town" are both said. Where the words do not tell, the page does."""

    def build(slots: Slots) -> Action:
        left, right = slots["left"], slots.pointed_back("right")
        if " as " in f"{left} {right}" or (verb is Verb.SELECT and left in _BEGIN_A_LABEL):
            raise NoFitError

        def action(label: str, words: str) -> Action:
            value, field = value_of(words, slots.atoms, label), slots.reader.target(label, want)
            near = slots.reader.scope("near", label)
            return Action(verb, with_options(field, value, near) if verb is Verb.SELECT else field, (value,))

        if _likeness_to_a_value(left) != _likeness_to_a_value(right):
            return action(*sorted((left, right), key=_likeness_to_a_value))
        label, value = (right, left) if atoms_in(left) or (right.islower() and not left.islower()) else (left, right)
        return replace(action(label, value), parts=(action(value, label),))

    return build


def _likeness_to_a_value(words: str) -> int:
    last = words.split()[-1].lower()
    if words.startswith("the "):
        return -1
    if (last in KINDS and not words.isupper()) or last in ("name", "password") or describes(words.split()):
        return 0
    return 2 if atoms_in(words) or re.search(r"[\d@]|\w\.[a-z]", words) else 1


def by_example(verb: Verb, want: Want) -> Build:
    def build(slots: Slots) -> Action:
        value, label = slots.take_example(), slots.described_label()
        if label in ("text", "value", "data", "option", "input", "item") or re.search(" (in|into|from|and) ", label):
            raise NoFitError
        field = slots.reader.target(label, want)
        near = slots.reader.scope("near", label)
        return Action(verb, with_options(field, value, near) if verb is Verb.SELECT else field, (value,))

    return build
