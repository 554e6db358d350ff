"""A row of the phrase table, and the choice among all the rows that fit a clause."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from pacts.domain.plan import Action, Verb
from pacts.language.accounting import has_a_verb
from pacts.language.asides import without_asides
from pacts.language.quotes import EXAMPLE, Atoms
from pacts.language.refusals import NoFitError, NotUnderstoodError, Reason, most_telling, refusal
from pacts.language.slots import Slots
from pacts.language.templates import Fit, Words
from pacts.language.vocabulary import VERBS

Build = Callable[[Slots], Action | list[Action]]


class Rank(IntEnum):
    """Of the rows that fit, those of the highest rank count. Among them, the one that leaves fewest words to its slots."""

    ANYTHING = 0  # a verb, and any words after it
    LOOSE = 1  # its preposition may be part of a name or a value
    USUAL = 2
    CLOSED = 3  # its slots take only words that PACTS knows, such as keys or an address


@dataclass(frozen=True, slots=True)
class Phrase:
    template: str
    build: Build
    example: str
    rank: Rank = Rank.USUAL


@dataclass(frozen=True, slots=True)
class Topic:
    """A group of rows, and its section of the step reference."""

    title: str
    note: str
    phrases: tuple[Phrase, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one row made of the clause."""

    phrase: Phrase
    precedence: tuple[int, ...]
    result: list[Action] | NotUnderstoodError


def outcomes(phrases: Iterable[Phrase], clause: str, atoms: Atoms, previous: str) -> Iterator[Outcome]:
    example = re.search(EXAMPLE, clause)
    whole = re.sub(EXAMPLE, "", clause).split()
    wordings = [whole, *without_asides(whole)]
    for at, words in enumerate(Words(" ".join(wording)) for wording in wordings):
        for phrase in phrases:
            for fit in words.fits(phrase.template):
                if fit.get("target") in ("the future", "the past", "now"):  # "a week from now" names no place
                    continue
                slots = Slots(fit, atoms, previous, example[0][-1] if example else "", clause)
                try:
                    result = _built(phrase, slots)
                except NoFitError:
                    continue
                yield Outcome(phrase, (phrase.rank, -at, -_open_words(fit)), result)


def _built(phrase: Phrase, slots: Slots) -> list[Action] | NotUnderstoodError:
    try:
        built = phrase.build(slots)
    except NotUnderstoodError as error:
        return error
    if slots.has_unused_example:
        raise NoFitError
    return built if isinstance(built, list) else [built]


def _open_words(fit: Fit) -> int:
    return sum(len(words.split()) for name, words in fit.items() if name not in ("quoted", "number"))


def chosen(found: Sequence[Outcome], written: str) -> tuple[Phrase, list[Action]]:
    """The order of the table plays no part."""
    read = [(each, each.result) for each in found if isinstance(each.result, list)]
    refused = [(each, each.result) for each in found if isinstance(each.result, NotUnderstoodError)]
    if not read:
        raise most_telling([refusal(Reason.UNKNOWN, _unknown_words(written)), *(error for _, error in refused)])
    top = max(each.precedence for each, _ in read)
    # "Select any country from the list" is not saved by taking it all for one name.
    if vetoes := [error for each, error in refused if error.reason is Reason.DESCRIPTION and each.precedence > top]:
        raise most_telling(vetoes)
    best = [(each.phrase, actions) for each, actions in read if each.precedence == top]
    phrase, actions = best[0]
    if any(other is not phrase and theirs != actions for other, theirs in best):
        raise refusal(Reason.AMBIGUOUS, written)
    return phrase, _for_the_page_to_choose([actions for _, actions in best])


def _likelihood(action: Action) -> tuple[bool, int]:
    """A value begins as a label does, so "Set Stage to Ready to ship" sets no "Stage to Ready"."""
    return not action.value[:1].islower(), -len(action.value)


def _unknown_words(clause: str) -> str:
    verb = clause.split()[0] if clause else ""
    return clause if verb.lower() in VERBS or has_a_verb(clause.split()) else verb


def _for_the_page_to_choose(splits: list[list[Action]]) -> list[Action]:
    """Where one row splits in several places, the longest label that the page has takes the words."""
    if not all(len(split) == 1 and split[0].verb in (Verb.FILL, Verb.SELECT) for split in splits):
        return splits[0]
    by_label = sorted(dict.fromkeys(split[0] for split in splits), key=_likelihood)
    action = by_label[0]
    for longer in by_label[1:]:
        action = longer if longer.value == action.value else replace(longer, parts=(action,))
    return [action]
