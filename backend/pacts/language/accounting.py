"""Every word is accounted for: what a slot may take as a name or a value without quotation marks.

A capital letter is a writer's sign that words are the page's own, so "Mark all as read" is a label. The same words in
lower case, or a whole clause after a label, are grammar that no row has understood.
"""

from __future__ import annotations

import re
from itertools import pairwise

from pacts.language.quotes import atoms_in, is_atom
from pacts.language.refusals import Reason
from pacts.language.vocabulary import KINDS, RELATIONS, VERBS, singular


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = _set("the a an")
_DETERMINERS = ARTICLES | _set("it they them you we he she there its their this these those")
_MODALS = _set("should must shall would")
_FINITE = _MODALS | _set(
    "is are was were be been being isn't aren't wasn't doesn't don't will can cannot does has have had see sees shows "
    "displays contains says reads appears opens works loads gets becomes remains includes matches equals indicates redirects navigates disappears closes"
)
_NEGATIONS = _set("not never nor neither")
_CLAUSE_WORDS = _set("that which who where whose when whenever while until unless if because whether although except")
_MANNERS = _set("without using via through into by then but instead after before during again")
_OPENING_PREPOSITIONS = _set(
    "around through across between about over with to into in on for from at of by and or as via"
)
_EVERY = _set("each every")
_ANY = _set("any some several few multiple various whichever whatever another anything something everything nothing")
JUDGEMENTS = _set(
    "correctly properly appropriately accurately consistently smoothly accordingly quickly normally gracefully fine well "
    "correct proper appropriate accurate consistent expected relevant suitable meaningful necessary usual friendly"
)
# Said of a value by one who has not chosen it yet.
DESCRIPTORS = _set(
    "valid invalid wrong incorrect correct random sample dummy existing non-existing non-existent nonexistent registered "
    "unregistered unused expired duplicate made-up different same specific desired unique malformed mismatched "
    "mismatching arbitrary fake known unknown particular configured appropriate preferred"
)
_DATA = _set(
    "username password passphrase email e-mail mail name address number text data value detail information info "
    "credential character char digit letter space string code date amount id phone url keyword term query input format "
    "otp pin title description comment message content option item quantity price file image zip postcode payload field"
)
_SURE_PLACES = _set("beside below above under beneath within inside near next corresponding against")
_NEXT_STEPS = _set("click tap press hit verify enter type fill select choose")
_COMPARING = _set("with as between than per upon regarding indicating")
_SEEN = _set("shown displayed visible present listed marked")
_CLOSING_KINDS = ("button", "link", "field", "icon", "checkbox", "dropdown", "radio")


def has_a_verb(words: list[str]) -> bool:
    return bool(_FINITE.intersection(words))


def is_label(words: list[str]) -> bool:
    return not is_atom(words[0]) and not words[0][0].islower()


def name_fault(words: list[str], in_check: bool, of_a_control: bool = False) -> Reason | None:
    """Why these words cannot be one thing's name. A check is stricter: a clause taken for a name is absent from any page."""
    bare = [word.rstrip(",") for word in words]
    if words[0] == "I" and not in_check:  # "I have read and accept the terms"
        return None
    if _EVERY.intersection(bare) and (in_check or not is_label(words)):
        return Reason.EVERY
    if _holds_a_clause(words, in_check) or _holds_a_remark(bare, in_check and not of_a_control):
        return Reason.STRAY
    if is_label(words) and not any(map(is_atom, words)):
        return None
    if is_atom(words[0]) and words[1:2] == ["key"]:
        return Reason.STRAY
    if JUDGEMENTS.intersection(bare):
        return Reason.JUDGEMENT
    if bare[0] in ("all", "both", "only") and len(bare) > 1 and _is_several(bare):
        return Reason.EVERY
    if bare[0] in _ANY or (bare[0] in DESCRIPTORS and len(bare) > 1 and bare[1].islower() and not in_check):
        return Reason.DESCRIPTION
    is_grammar = (_FINITE | _NEGATIONS | _CLAUSE_WORDS | _MANNERS).intersection(bare) or ARTICLES.intersection(bare[1:])
    is_joined = {"and", "or"}.intersection(bare) and (in_check or atoms_in(" ".join(words)))
    is_tail = len(bare) > 1 and bare[0] in _OPENING_PREPOSITIONS - {"to", "from", "in", "about"}
    return Reason.STRAY if is_grammar or is_joined or is_tail or len(bare) > 6 else None


def _holds_a_remark(words: list[str], in_check: bool) -> bool:
    """Words that tell more of the thing: "the list with 8 links", "Products shown", "the second (of 3)"."""
    inner = words[1:-1]
    if (
        re.search(r"\((the|not|except|only) |\((first|second|third|last)\b", " ".join(words))
        or "=" in words
        or "followed" in words
        or "whatever" in words
        or (len(words) > 1 and words[-1] == "the")
    ):
        return True
    if any(
        word in _COMPARING and (in_check or not is_label(words) or before in KINDS)
        for before, word in pairwise(words[:-1])
    ):
        return True
    if not in_check or len(words) == 1:
        return False
    is_participle = words[-1] in _SEEN or (not is_label(words) and re.fullmatch(r"[a-z]{2,}[^e]ed", words[-1]))
    return bool(
        is_participle
        or _SEEN.intersection(inner)
        or any(word.endswith(":") or word in ("-", "–", "—") for word in words[:-1])
    )


def _is_several(words: list[str]) -> bool:
    return words[1] in ("the", "of") or words[0] != "all" or singular(words[-1]) != words[-1]


def _holds_a_clause(words: list[str], in_check: bool) -> bool:
    if _MODALS.intersection(words) or "into" in words[1:-1]:
        return True
    if in_check and ((_FINITE | _CLAUSE_WORDS).intersection(words) or any(word[-1] in ",;" for word in words[:-1])):
        return True
    for at, (word, following) in enumerate(pairwise(words)):
        opens_clause = word in _CLAUSE_WORDS | _MANNERS and (following in _DETERMINERS or is_atom(following))
        is_second_step = (word in ("and", "or") or word[-1] == ",") and (
            following in _NEXT_STEPS
            or (following.lower() in VERBS and len(words) - at > 3)
            or _DETERMINERS.intersection(words[at + 1 :])
        )
        # A name ends at its kind: "Save button without a title".
        is_past_its_kind = at and KINDS.get(word) in _CLOSING_KINDS and following.islower() and following not in KINDS
        if opens_clause or is_second_step or (is_past_its_kind and len(words) - at > 2):
            return True
    return False


def is_unlikely_name(words: list[str]) -> bool:
    """A page may have this very label, but the writer more likely meant a name and some words about it."""
    if any(map(is_atom, words)) and any(word not in RELATIONS for word in words[1:] + words[:1] if not is_atom(word)):
        return True
    is_plain = is_label(words) and not any(map(is_atom, words))
    places = _SURE_PLACES if is_plain else _SURE_PLACES | _set("in on for from")
    return any(word in places or (word in RELATIONS and following == "the") for word, following in pairwise(words[1:]))


def is_indefinite(words: list[str]) -> bool:
    """ "A product" is any product, and an action needs one."""
    has_name = len(words) > 1 and (not words[1].islower() or atoms_in(" ".join(words[:4])))
    return words[0] in _ANY or words[:2] in (["one", "of"], ["a", "few"]) or (words[0] in ("a", "an") and not has_name)


def describes(words: list[str], label: str = "") -> bool:
    """Whether bare words tell of a value, and are not one: "an expired card number", "Wrong password"."""
    lowered = [singular(word.lower().strip(",")) for word in words]
    own = {singular(word) for word in label.lower().split()} - ARTICLES
    is_data = lowered[-1] in _DATA or lowered[-1] in own
    if re.fullmatch(r"<[\w ]+>|\[[a-z_ ]+\]|\{+[\w ]+\}+", " ".join(words)):
        return True
    if DESCRIPTORS.intersection(word.lower() for word in words) and (is_data or words[0].islower()):
        return True
    if own.issuperset(lowered) or (len(words) == 1 and lowered[0] in _DATA and (words[0].islower() or not label)):
        return any(word.isalpha() for word in words)
    if words[0].islower():
        is_open = words[0] in ARTICLES | _ANY | _EVERY | _set("your my their his her all more less only")
        return (is_open and (len(words) > 1 or words[0].endswith("thing") or words[0] == "the")) or (
            is_data and words[-1].islower()
        )
    return words[0][0].isdigit() and len(words) > 1 and words[-1].islower() and is_data


def value_fault(words: list[str], label: str = "") -> Reason | None:
    if re.search(r" (with|between) [a-z$£€\d]|\(\D*[a-z]{3} ", " ".join(words)) and words[0][0].isupper() and not label:
        return Reason.STRAY
    if describes(words, label):
        return Reason.DESCRIPTION
    if len(words) > 1 and words[0].islower():
        grammar = _FINITE | _NEGATIONS | _CLAUSE_WORDS | _MANNERS | _OPENING_PREPOSITIONS | ARTICLES
        return Reason.STRAY if grammar.intersection(words) else None
    is_amount = len(words) > 2 and words[-1][0].isdigit() and words[-2] in ("to", "from", "than", "or")
    has_remark = len(words) > 1 and words[0][0] in "0123456789$£€" and (_CLAUSE_WORDS | _MANNERS).intersection(words)
    has_place = any(word in _OPENING_PREPOSITIONS and after == "the" for word, after in pairwise(words))
    return (
        Reason.STRAY if _holds_a_clause(words, False) or is_amount or has_remark or has_place or "or" in words else None
    )
