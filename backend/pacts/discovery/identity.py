"""Judges what the tiers propose from memory: the same control with the same meaning, or nothing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pacts.discovery import likeness, subject
from pacts.discovery.meaning import Lexicon, Relation, key_of, words_of
from pacts.domain.element import Candidate, Element
from pacts.domain.memory import Fingerprint, Memory

LEAST_LIKENESS = 0.45
MARGIN = 0.03
MOST_NAMES_OF_A_LINK = 2  # a menu and a footer may word it differently
STAYED = 0.45  # the nearness of an element that has moved by about 300 px
_UNPROVEN = "has no mark in common with it"
# Where two elements both have one of these and they differ, they are wired to different things.
_DECISIVE = ("test id", "name", "link", "handler")
_WIRING = ("test id", "id", "name", "link", "handler")


@dataclass(frozen=True, slots=True)
class Recall:
    """A memory, and the terms on which it may be used."""

    memory: Memory
    lexicon: Lexicon
    surveyed: Sequence[Element]
    words: str = ""  # the step's own name for the element
    as_stored: bool = False  # accept only the element exactly as remembered
    rejected: Collection[str] = ()  # labels that a person has refused for it
    is_scoped: bool = False
    is_of_any_record: bool = False  # its page object serves the pages of many records


@dataclass(frozen=True, slots=True)
class Judged:
    candidate: Candidate
    score: float
    why: str  # the evidence, or the veto
    accepted: bool


def judge(recall: Recall, pool: Sequence[Candidate]) -> list[Judged]:
    """Each proposed element once, under the first tier that proposed it, the most alike first."""
    old = recall.memory.evidence
    assert old
    first = {candidate.element.id: candidate for candidate in reversed(pool) if candidate.element.print}
    prints = [element.print for element in recall.surveyed if element.print]
    holders = Counter(mark for seen in prints for mark in _marks(seen) if mark[0] != "link")
    # Copies of a link are one control. An address that many differently named links share is a placeholder.
    holders.update(("link", href) for href, _ in {(seen.href, key_of(seen.label)) for seen in prints if seen.label})
    judged = [_judge_one(recall, old, candidate, holders) for candidate in first.values()]
    controls = [
        element.print
        for element in recall.surveyed
        if element.print and element.print.role and key_of(element.print.label)
    ]
    return sorted(
        (each for each in judged if not _wraps(each.candidate.element.print, controls)), key=lambda each: -each.score
    )


def _wraps(seen: Fingerprint | None, controls: Sequence[Fingerprint]) -> bool:
    """A box around a control is no way round that control's own verdict."""
    return (
        seen is not None
        and not seen.role
        and any(len(seen.path) < len(inner.path) and likeness.are_nested(seen, inner) for inner in controls)
    )


def ranked(recall: Recall) -> list[Element]:
    """Everything surveyed, the most alike first, before any veto."""
    old = recall.memory.evidence
    assert old
    return sorted(recall.surveyed, key=lambda element: -likeness.likeness(old, element.print or Fingerprint()))


def is_rival(best: Judged, other: Judged) -> bool:
    mine, theirs = best.candidate.element, other.candidate.element
    if best is not other and mine.print and theirs.print and likeness.are_nested(mine.print, theirs.print):
        return False
    if best.score - other.score < MARGIN:
        return True
    # Two controls that have taken one new name are told apart by a mark, never by being nearer the old place.
    return key_of(mine.label) == key_of(theirs.label) and best.why == other.why and mine.where != theirs.where


def _marks(seen: Fingerprint) -> set[tuple[str, str]]:
    return {*likeness.marks(seen).items(), *(("class", name) for name in likeness.telling_classes(seen))}


def _judge_one(recall: Recall, old: Fingerprint, candidate: Candidate, holders: Counter[tuple[str, str]]) -> Judged:
    new = candidate.element.print
    assert new
    shared = sorted(
        {
            kind
            for kind, value in _marks(old) & _marks(new)
            if holders[kind, value] <= (MOST_NAMES_OF_A_LINK if kind == "link" else 1)
        }
    )
    relation = recall.lexicon.compare(
        _uncounted(old.label, recall.words),
        _uncounted(new.label, recall.words),
        bool(old.control),
        _nearest(old.heading),
    )
    is_same = relation is Relation.SAME and bool(key_of(old.label))
    score = likeness.likeness(old, new, 0.9 if is_same and key_of(old.label) != key_of(new.label) else None)
    veto = _veto(recall, old, new, shared) or _doubt(recall, old, new, shared, relation)
    veto = veto or _other_subject(recall, old, new)
    if not veto and score < LEAST_LIKENESS and not set(shared).intersection(_WIRING):
        veto = "has too little in common with it"
    evidence = [f"same {kind}" if kind != "form" else "only submit button of the same form" for kind in shared]
    meaning = [relation.value] if is_same else []
    return Judged(candidate, score, veto or ", ".join(evidence + meaning), not veto)


def _nearest(heading: str) -> str:
    """Under "Photo" on the page "Account", "Delete" is not "Delete account"."""
    return heading.partition(" / ")[0]


def _other_subject(recall: Recall, old: Fingerprint, new: Fingerprint) -> str:
    others = [element.print for element in recall.surveyed if element.print]
    setting = subject.Setting(recall.lexicon, recall.words, others, recall.is_scoped, recall.is_of_any_record)
    # A person has accepted a stored repair, on a page whose data may since have changed. The step's words still bind.
    return (subject.lost_words if recall.as_stored else subject.other_subject)(setting, old, new)


def _uncounted(label: str, words: str) -> str:
    """A count beside a label may change, unless the step names it."""
    return label if not words or re.search(r"\d", words) else re.sub(r"\s\d+$", "", label)


def _veto(recall: Recall, old: Fingerprint, new: Fingerprint, shared: list[str]) -> str:
    """What rules a candidate out whatever else speaks for it."""
    is_renamed = key_of(old.label) != key_of(new.label)
    if recall.as_stored and (is_renamed or (not key_of(old.label) and not (shared and old.look == new.look))):
        return "is not as it was stored"
    if new.label in recall.rejected:
        return "was rejected in `pacts heal`"
    if _family(old) != _family(new):
        return "is another kind of control"
    if is_renamed and key_of(new.label) and neighbour_key(new.label) in map(neighbour_key, old.neighbours):
        return "was already there beside it"
    if old.in_dialog != new.in_dialog and is_renamed:
        return "is in another layer of the page"
    return ""


def neighbour_key(label: str) -> str:
    return key_of(re.sub(r"\s\d+$", "", label))


def _family(seen: Fingerprint) -> str:
    if seen.control in ("checkbox", "radio", "file", "slider"):
        return seen.control
    return "password" if seen.type == "password" else "field" if seen.control else "command"


def _doubt(recall: Recall, old: Fingerprint, new: Fingerprint, shared: list[str], relation: Relation) -> str:
    """Why the evidence falls short, or "" where it does not."""
    is_wired = bool(set(shared).intersection(_WIRING))
    has_stayed = likeness.nearness(old, new) > STAYED
    if not key_of(new.label):
        return _doubt_nameless(recall, old, new, shared)
    if not key_of(old.label):
        # An icon that has gained a label: the step's words are all that the label can be held against.
        said = recall.lexicon.compare(recall.words, new.label) if recall.words else Relation.UNKNOWN
        is_same_target = (
            said is Relation.UNKNOWN and has_stayed and bool({"icon", "link", "handler"}.intersection(shared))
        )
        return "" if (said is Relation.SAME and shared) or is_same_target else _UNPROVEN
    if key_of(old.label) == key_of(new.label):
        return "" if is_wired or has_stayed or not _conflict(old, new) else "is elsewhere, and leads somewhere else"
    if old.language and new.language and old.language != new.language and relation is not Relation.OTHER_NUMBER:
        return "" if is_wired else _UNPROVEN
    if relation is Relation.SAME:
        # A class may be shared by a whole family of controls, so by itself it needs the same surroundings too.
        is_marked = bool(shared) and not _conflict(old, new) and (shared != ["class"] or old.near == new.near)
        return "" if is_wired or is_marked else _UNPROVEN
    # A link is its destination, so it can be reworded freely, as long as it does not turn into another command.
    is_widened = recall.lexicon.is_action(old.label) and set(words_of(old.label)) < set(words_of(new.label))
    if is_widened:
        return Relation.MORE.value
    return "" if "link" in shared and relation is Relation.UNKNOWN and has_stayed else relation.value


def _doubt_nameless(recall: Recall, old: Fingerprint, new: Fingerprint, shared: list[str]) -> str:
    meanings = [
        recall.lexicon.compare(old.label or recall.words, name) for name in new.icons if recall.lexicon.is_action(name)
    ]
    if (
        meanings
        and Relation.SAME not in meanings
        and not set(new.icons) & set(old.icons)
        and (Relation.OPPOSITE in meanings or Relation.OTHER_ACTION in meanings)
    ):
        return "shows the icon of another action"
    if "icon" in shared:
        return ""
    is_redrawn = not old.worded and old.look and old.look != new.look and not set(old.icons) & set(new.icons)
    needed = ("link", "handler", "test id") if is_redrawn else _WIRING
    return "" if set(shared).intersection(needed) else "has no label, and nothing else shows that it is the same"


def _conflict(old: Fingerprint, new: Fingerprint) -> bool:
    mine, theirs = likeness.marks(old), likeness.marks(new)
    return any(kind in mine and kind in theirs and mine[kind] != theirs[kind] for kind in _DECISIVE)
