"""What rules a control out as a stand-in for the one that a step names, whoever offers it.

Each reason finishes the sentence 'It was refused because it ...', and is "" where there is none."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from pacts.discovery import likeness, subject
from pacts.discovery.identity import neighbour_key
from pacts.discovery.meaning import Lexicon, Relation, key_of, unmatched, words_of
from pacts.discovery.query.shortlist import with_inner
from pacts.domain.memory import Fingerprint
from pacts.domain.plan import Action
from pacts.domain.secrets import PASSWORD_WORD
from pacts.domain.target import Reading
from pacts.page.captions import label_of
from pacts.page.collections import record_of, records_around, row_of
from pacts.page.controls import effect_of
from pacts.page.fingerprints import Traits, fingerprint_of
from pacts.page.icons import icon_names
from pacts.page.layers import is_behind, is_dialog, is_just_opened, is_menu
from pacts.page.model import Page
from pacts.page.nodes import Node, below_page_level, elements_in
from pacts.page.records import Record
from pacts.page.regions import is_chrome
from pacts.page.roles import control_of, is_heading, type_of
from pacts.page.shapes import shapes_in
from pacts.page.snapshot import Fact
from pacts.page.text import text_of

_OF_DATA = ("row", "listitem", "article")
_A_CROSS = re.compile(r"\b(x|cross)\b|[×✕✖]", re.I)


@dataclass(frozen=True, slots=True)
class Need:
    """A step that the rules could not carry out, with its variables filled in."""

    action: Action
    text: str
    lexicon: Lexicon
    earlier: Sequence[str] = ()  # what the last few steps named or typed, the latest first
    remembered: Fingerprint | None = None
    rejected: Collection[str] = ()
    is_of_any_record: bool = False

    @property
    def reading(self) -> Reading:
        return self.action.target.likeliest if self.action.target else Reading()

    @property
    def name(self) -> str:
        return self.reading.name or ""

    @property
    def own_words(self) -> str:
        """What is typed says nothing of where."""
        return self.action.target.text if self.action.target else ""


def print_of(node: Node) -> Fingerprint:
    return likeness.cleaned(fingerprint_of(node, Traits(), with_neighbours=False))


def names_of(node: Node) -> list[str]:
    """Its label, or else what its picture is called."""
    return [label_of(node)] if key_of(label_of(node)) else list(dict.fromkeys((*icon_names(node), *shapes_in(node))))


def goes_too_far(need: Need, node: Node) -> str:
    """It holds for each control on the way, as well as for the last."""
    said = " . ".join((need.text, "remove . clear" if _A_CROSS.search(need.text) else ""))
    for name in names_of(node):
        if need.lexicon.compare(need.name, name, bool(control_of(node))) is Relation.OPPOSITE:
            return Relation.OPPOSITE.value
        if not control_of(node) and need.lexicon.destroys_unasked(name, said, " . ".join(need.earlier)):
            return "cannot be taken back, and the step does not ask for it"
    return ""


def means_otherwise(need: Need, page: Page, node: Node) -> str:
    label, lexicon = label_of(node), need.lexicon
    if label in need.rejected:
        return "was rejected in `pacts heal`"
    if lexicon.adds_or_drops(need.name, label, bool(control_of(node))):
        return Relation.MORE.value
    around = " ".join((*names_of(node), *(each.text for each in records_around(node)), page.heading))
    if {word for word in words_of(need.name) if word[0].isdigit()} - set(words_of(around)):
        return Relation.OTHER_NUMBER.value
    units = [set(words_of(" ".join(re.findall(r"\((.*?)\)", each)))) for each in (need.name, label)]
    if all(units) and units[0].isdisjoint(units[1]):
        return "has another unit"
    if need.action.values and PASSWORD_WORD.search(need.name) and type_of(node) != "password":
        return "would show the password"
    return goes_too_far(need, node) or _against_memory(need, page, node) or of_another_record(need, page, node)


def _against_memory(need: Need, page: Page, node: Node) -> str:
    old, new = need.remembered, print_of(node)
    if not old or not old.tag:
        return ""
    is_renamed = key_of(new.label) and key_of(old.label) != key_of(new.label)
    if is_renamed and neighbour_key(new.label) in map(neighbour_key, old.neighbours):
        return "was already there beside it"
    is_marked = likeness.marks(old).items() & likeness.marks(new).items()
    is_pictured = any(need.lexicon.compare(need.name, name) is Relation.SAME for name in names_of(node) if key_of(name))
    if old.neighbours and not key_of(new.label) and not (is_marked or is_pictured):
        return "has no name, and may be one that was already there beside it"
    others = [print_of(each) for each in page.controls[: likeness.MOST_COMPARED]]
    setting = subject.Setting(need.lexicon, need.name, others, bool(need.reading.scopes), need.is_of_any_record)
    return subject.other_subject(setting, old, new)


def _record(node: Node) -> Record | None:
    """The row or card of data that it belongs to. A menu and a line of a form are none."""
    if is_chrome(node) or node.closest(is_menu):
        return None
    record = row_of(node) or record_of(node)
    is_data = record and (record.role in _OF_DATA or (not control_of(node) and len(record.collection.records) > 1))
    return record if is_data else None


def _given_names(need: Need) -> Iterator[str]:
    """The words of its scopes that are plainly someone's name for a record: quoted, capitalised or a number."""
    readings = need.action.target.readings if need.action.target else ()
    plain = (need.reading, *(each for each in readings if not each.guess and not each.unlikely))
    for scope in dict.fromkeys(scope for each in plain for reading in with_inner(each) for scope in reading.scopes):
        if quoted := re.findall(r'"([^"]+)"', scope.text):
            yield from quoted
        elif scope.relation == "near" or any(each.kind in ("row", "card", "item") for each in scope.readings):
            yield from re.findall(r"\b[A-Z\d]\w*(?: [A-Z\d]\w*)*", scope.text)


def _says(text: str, name: str) -> bool:
    """As a phrase, within one line or cell."""
    wanted = " ".join(words_of(name))
    return any(f" {wanted} " in f" {' '.join(words_of(line))} " for line in text.split("\n"))


def _is_under_another_title(node: Node, name: str) -> bool:
    """Cards that are not alike enough to be a list still each have their heading."""
    apart = [at for at in below_page_level(node) if not _says(text_of(at), name)]
    return bool(apart) and any(is_heading(each) and each.shown for each in elements_in(apart[-1]))


def of_another_record(need: Need, page: Page, node: Node) -> str:
    record, own = _record(node), " ".join(names_of(node))
    for name in _given_names(need):
        holders = [each for collection in page.collections for each in collection.records if _says(each.text, name)]
        is_apart = not any(each.holds(node) for each in holders) and (holders or _is_under_another_title(node, name))
        is_of_the_page = _says(page.heading, name) or node.closest(is_dialog) or is_just_opened(node)
        if not _says(own, name) and (not _says(page.text.text, name) or (is_apart and (record or not is_of_the_page))):
            return f'does not belong to "{name}"'
    if not record:
        return ""
    if ordinal := need.reading.ordinal:
        counted = record.collection.records[ordinal.index :][:1]
        return "" if counted == [record] or len(record.collection.records) == 1 else "is at another place in its list"
    is_its_name = record.title and node.holds(record.title) and not need.lexicon.is_action(own)
    if is_its_name and need.name and not _shared(need, need.text, record.text):
        return "" if need.lexicon.compare(need.name, own) is Relation.SAME else "is the name of another record"
    texts = [each.text for each in record.collection.records]
    best = _singled_out(need, need.own_words, texts) if record in record.collection.records else None
    return "belongs to another record" if best and record.collection.records.index(record) not in best else ""


def _shared(need: Need, said: str, text: str) -> int:
    topics = need.lexicon.topics(said)
    return len(topics) - len(unmatched(topics, need.lexicon.topics(text)))


def _singled_out(need: Need, said: str, texts: Sequence[str]) -> set[int] | None:
    """Those that have most of what is said. None where that tells none from another."""
    scores = [_shared(need, said, text) for text in texts]
    return {at for at, score in enumerate(scores) if score == max(scores)} if len(set(scores)) > 1 else None


def twins_of(page: Page, node: Node) -> list[Node]:
    """The controls that look the same, and do something else."""
    names, record = names_of(node), _record(node)

    def is_twin(other: Node) -> bool:
        if other is node or is_behind(other) or (effect_of(node) and effect_of(node) == effect_of(other)):
            return False
        is_in_its_column = record and other.box.shares_column(node.box) and record.collection.holder.holds(other)
        return names_of(other) == names and control_of(other) is control_of(node) and bool(names or is_in_its_column)

    return [each for each in page.controls if is_twin(each)]


def is_pointed_to(need: Need, node: Node, rivals: Sequence[Node]) -> bool:
    """By words that are at it and not at the others, or as the one that the last action brought up."""
    everyone = [node, *rivals]

    def own_part(one: Node) -> str:
        parts = (at for at in below_page_level(one) if not any(at.holds(each) for each in everyone if each is not one))
        return text_of([one, *parts][-1])

    def is_fresh(one: Node) -> bool:
        return is_just_opened(one) or (one.document.acted and one.has(Fact.ADDED))

    texts = list(map(own_part, everyone[: likeness.MOST_COMPARED]))
    for said in (need.own_words, *need.earlier):
        if best := _singled_out(need, said, texts):
            return best == {0}
    return is_fresh(node) and not any(map(is_fresh, rivals))


def is_a_toss_up(need: Need, page: Page, node: Node, tied: Sequence[Node]) -> str:
    """`tied` has all that fit the step's words, where several do."""
    if tied and node not in tied:
        return "is not one of those that fit the step"
    rivals, reading = [each for each in tied if each is not node] or twins_of(page, node), need.reading
    # The step says which, in words that the rules could not use.
    is_described = not tied and (reading.ordinal or (not _record(node) and (reading.scopes or reading.place)))
    is_settled = not rivals or is_described or is_pointed_to(need, node, rivals)
    return "" if is_settled else "is one of several that no step tells apart"
