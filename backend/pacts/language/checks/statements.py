"""Splits a check into its roles: subject, predicate, polarity, value, quotation and place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from pacts.language.checks.predicates import FORMS, VERBLESS, VERBS, Predicate, Sense
from pacts.language.quotes import atoms_in
from pacts.language.templates import Words

_BE = frozenset("is are was were be been being am".split())
_NEGATIONS = frozenset(("not", "never", "longer"))
_ADVERBS = frozenset(
    "still now also then again already currently immediately eventually only just always both clearly automatically "
    "successfully finally instantly briefly prominently visibly no correctly properly".split()
)
_AUXILIARIES = _BE | frozenset(
    "should must will shall would can could does do did has have get gets got getting".split()
)
_ALSO_NOUNS = "display log record report name feature print output list state offer present read hold match default change update switch reset go turn open load close end start return move route download view notice prompt cost drop fall rise".split()
_THIRD_PERSON = frozenset("has is was shows contains says".split())
_BECOMES = (Predicate.MARKED, Predicate.STATE, Predicate.EQUALS)
_HELPERS = _AUXILIARIES | _ADVERBS | _NEGATIONS
# In "Saved successfully is shown", the adverb is the last word of the subject.
_REPORT = re.compile(r"(?:\w+ed|[Ss]ent) successfully (?:is|should)$")
# In "Al and Bo are both listed", the word belongs to the subject.
_AFTER_ITS_LIST = re.compile(
    r"^(?:[Bb]oth )?(.+ and .+?)( (?:are|were|should|must|can)(?: now| still)?|(?= \w+ (?:show|have|contain|say|appear|are|should)\b)) (?:both|all|each)(?= )"
)


@dataclass(frozen=True, slots=True)
class Statement:
    subject: str
    predicate: Predicate
    negated: bool = False
    verb: str = ""  # none in "Save button disabled"
    value: str = ""
    quotation: str = ""
    place: str = ""  # with its preposition
    bound: str = ""
    word: str = ""  # the first after the verb
    is_only: bool = False


@dataclass(frozen=True, slots=True)
class Split:
    """A statement as far as its verb. What follows is for each family of checks to read."""

    subject: str
    sense: Sense
    verb: str  # with its particle: "go up"
    rest: str
    negated: bool = False
    is_only: bool = False
    is_possible: bool = False  # "can be ..."


@cache
def _verbs() -> dict[tuple[str, ...], set[Sense]]:
    senses: dict[tuple[str, ...], set[Sense]] = {}
    for sense, verbs in VERBS.items():
        for verb, *particles in map(str.split, verbs.split("|")):
            stem = re.sub(r"(?<=[^e])e$", "", verb)
            forms = {verb, f"{verb}s", f"{verb}es", f"{stem}ing"}
            # "Is shown" and "is displayed" are predicates of their own.
            forms |= set() if sense in (Sense.SHOWS, Sense.GIVES) else {f"{stem}ed"}
            for form in forms:
                senses.setdefault((form, *particles), set()).add(sense)
    return senses


def spelt_out(text: str) -> str:
    """With its negations as the word "not", and "both" before its list. A capital marks a label, such as "Don't ask again"."""
    text = re.sub(r"\b(?:cannot|CANNOT|can['’]?t)\b", "can not", re.sub(r"\bwon['’]?t\b", "will not", text))
    text = re.sub(r"\b(is|are|was|were|does|do|did|should|must|has|have)n['’]?t\b", r"\1 not", text)
    text = re.sub(
        r"\b(?:needs? to|ought to|(?:is|are) (?:expected|supposed) to|continues to|(?:is|are|am|should) able to) ",
        "should ",
        text,
    )
    text = re.sub(r"\b(?:be able to|continue to) ", "", re.sub(r"\b(?:is|are|am) not able to ", "can not ", text))
    text = re.sub(r"^(you|we|they)['’]re ", r"\1 are ", text)
    text = (
        re.sub(r"^(?:[Tt]he )?((?:\w+ )?[a-z]+s) all (?=show |say |have |contain )", r"all \1 ", text)
        if " and " not in text
        else text
    )
    text = re.sub(r"\bshould only (have|be) (?=\d)", r"should \1 only ", text)
    text = _AFTER_ITS_LIST.sub(r"both \1\2", re.sub(r"^there['’]s ", "there is ", text))
    text = re.sub(r"\bNOT\b", "not", re.sub(r"\b(?:is|are) unable to\b", "can not", text))
    return re.sub(
        r"\b(?:Is|Are|Should [Bb]e|Should [Nn]ot [Bb]e) (?:Not )?[A-Z][a-z]+$", lambda found: found[0].lower(), text
    )


def statements(text: str, verbless: bool) -> list[Statement]:
    """Every way to split it, the likeliest first: a sure verb before one that may be a noun, then the earlier, then the fuller form."""
    ranked = []
    for rank, split in _ranked_splits(text, verbless):
        verb, word = split.verb.partition(" ")[0], split.rest.partition(" ")[0].rstrip(":")
        said = Statement(split.subject, Predicate.SHOWN, split.negated, verb, word=word, is_only=split.is_only)
        for each in _completed(said, split.sense, split.rest):
            # What "can be removed" or "can be approved" has not been.
            if split.is_possible and (each.negated != said.negated or each.predicate in _BECOMES):
                continue
            open_words = f"{'' if each.predicate is Predicate.STATE else each.value} {each.place}".split()
            ranked.append(((*rank, len(open_words), list(Predicate).index(each.predicate)), each))
    return [statement for _, statement in sorted(ranked, key=lambda each: each[0])]


def splits(text: str) -> list[Split]:
    """The likeliest first. What only can be so is left out."""
    ranked = sorted(_ranked_splits(text, False), key=lambda each: each[0])
    return [split for _, split in ranked if not split.is_possible or split.sense is Sense.SEES]


def _ranked_splits(text: str, verbless: bool) -> list[tuple[tuple[int, int], Split]]:
    words = text.split()
    return [each for at in range(len(words)) for each in _split_at(words, at, verbless)]


def _split_at(words: list[str], at: int, verbless: bool) -> Iterator[tuple[tuple[int, int], Split]]:
    plain = " ".join(word.rstrip(":") or word for word in words).replace("To do", "To Do").split()
    plain[0] = plain[0].lower() if at == 0 else plain[0]
    ends_a_report = [each for each in (at - 1, at) if each > 0 and _REPORT.match(" ".join(plain[each - 1 : each + 2]))]
    helpers_before = (_HELPERS - {"no"} - ({"can"} if plain[at] in _THIRD_PERSON else set())) | {"to"}
    if at in ends_a_report or (at > 1 and plain[at - 1] in helpers_before and not ends_a_report):
        return
    if at > 2 and {"whose", "where"} & set(plain[at - 3 : at - 1]) and plain[at] == "is" and "is" not in plain[:at]:
        return  # "the row whose id is 4" has a verb of its own
    # "The show page" and "a note about items being removed" hold no verb of the sentence.
    if at and (plain[at - 1] in ("the", "a", "an", "my", "your", "their") or plain[at] in ("being", "been")):
        return
    if at and (plain[at] == "can" or plain[at] in _ALSO_NOUNS) and _THIRD_PERSON.intersection(plain[at + 1 : at + 2]):
        return  # it ends the subject: "the oil can has", "the user list shows"
    end = next((later for later in range(at, len(words)) if plain[later] not in _HELPERS), len(words))
    for sense, verb, start, rest in _verb_groups(plain, at, end, verbless):
        helpers = plain[at:start] if sense is not Sense.IS or verb in _BE or not verb else plain[at:rest]
        is_sure = _AUXILIARIES.intersection(helpers) or verb in _BE
        doubt = 0 if is_sure else 1 if verb.endswith("s") else 2 if verb else 3
        if not _can_be_the_verb(sense, verb, helpers, plain[:at][-1:] if doubt == 2 else [], words[rest:]):
            continue
        if doubt > 1 and at and words[at - 1].endswith(",") and "," not in "".join(words[: at - 1]):
            continue  # "the fee, closed and open loans" is a list
        verb = "show" if verb in ("showing", "displaying") and _BE.intersection(helpers) else verb
        particles = plain[start + 1 : rest] if sense is not Sense.IS else []
        split = Split(
            " ".join(words[:at]).rstrip(","),
            sense,
            " ".join((verb, *particles)),
            " ".join(words[rest:]),
            negated=bool(_NEGATIONS.intersection(helpers)),
            is_only="only" in helpers or "just" in helpers,
            is_possible="can" in helpers,
        )
        yield (doubt, at), split


def _can_be_the_verb(sense: Sense, verb: str, helpers: list[str], before: list[str], after: list[str]) -> bool:
    """`before` is the subject's last word, where the verb has neither a helper nor an ending."""
    is_negated_once = ("no" in helpers) == ("longer" in helpers) and sum(word in _NEGATIONS for word in helpers) < 2
    is_a_noun = verb in _ALSO_NOUNS and any(
        not re.search("[^su]s$", word) and word.lower() not in ("i", "we", "user") for word in before
    )
    goes_there = (verb == "view" and not helpers) or verb == "viewing"  # "I view the order"
    has_an_object = (
        sense is Sense.APPEARS and verb.startswith(("show", "display", "render")) and atoms_in("".join(after[:1]))
    )
    has_a_particle = sense is Sense.SHOWS and after[:1] == ["up"] and after[1:2] != ["to"]
    # "The change shows in activity feed" names a place, and "shows in progress" a value.
    has_a_particle |= sense is Sense.SHOWS and verb.startswith("show") and after[:1] == ["in"] and len(after) > 2
    has_a_particle |= verb.startswith("show") and after in (["under", "it"], ["below", "it"])
    has_a_particle |= verb == "present" and bool(_BE.intersection(helpers))  # "is present above the list"
    has_a_particle |= verb.startswith("log") and after[:1] in (["in"], ["out"], ["on"], ["into"])
    return is_negated_once and not (has_a_particle or is_a_noun or goes_there or has_an_object)


def _completed(said: Statement, sense: Sense, complement: str) -> Iterator[Statement]:
    words = Words(complement)
    for form in (form for form in FORMS if form.sense is sense):
        for fit in words.fits(form.template):
            if (
                "number" not in fit
                or form.predicate is not Predicate.TIMES
                or re.search(r"\b(times?|once|twice)\b", complement)
            ):
                yield replace(
                    said,
                    predicate=form.predicate,
                    negated=said.negated != form.negates,
                    value=fit.get("value") or fit.get("word") or fit.get("number", ""),
                    quotation=fit.get("quoted", ""),
                    place=fit.get("where", ""),
                    bound=form.bound,
                )


def _verb_groups(plain: list[str], at: int, end: int, verbless: bool) -> Iterator[tuple[Sense, str, int, int]]:
    """`at` to `end` are helping words. Gives the verb, where those that bear on it stop, and where its complement starts."""
    for size in (4, 3, 2, 1):
        for sense in _verbs().get(tuple(plain[end : end + size]), ()) if end + size <= len(plain) else ():
            rest = end + size
            while (
                sense is Sense.IS
                and rest < len(plain) - 1
                and plain[rest] in _ADVERBS | _NEGATIONS
                and plain[rest] != "no"
            ):
                rest += 1
            yield sense, plain[end], end, rest
    # "Is no error" and "has only 2 rows": the last helping words may be the complement's own.
    own = next(
        (
            back
            for back in range(at + 1, end)
            if plain[back] in ("no", "only", "both") and plain[back + 1 : back + 2] != ["longer"]
        ),
        end,
    )
    verbs = [word for word in plain[at:own] if word in _AUXILIARIES]
    if verbs and verbs[-1] in _BE | {"get", "gets", "got"}:
        yield Sense.IS, "is", own, own
    if verbs and verbs[-1] in ("has", "have", "get", "gets", "got", "getting"):
        yield (Sense.SHOWS, "has", own, own) if verbs[-1][0] == "h" else (Sense.SEES, "gets", own, own)
    if verbless and at and not verbs and end < len(plain) and plain[end] in VERBLESS:
        yield Sense.IS, "", end, end
