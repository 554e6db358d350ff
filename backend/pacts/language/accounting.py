"""Every word is accounted for: what a slot may take as a name or a value without quotation marks.

A capital letter is a writer's sign that words are the page's own, so "Mark all as read" is a label. The same words in
lower case, or a whole clause after a label, are grammar that no row has understood.
"""

from __future__ import annotations

import re
from itertools import pairwise

from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.refusals import Reason
from pacts.language.vocabulary import (
    ELEMENT_TYPES,
    KINDS,
    NUMBERS,
    PURPOSE_VERBS,
    PURPOSE_VERBS_WITH_OBJECT,
    RELATIONS,
    VERBS,
    singular,
)


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = _set("the a an")
_DETERMINERS = ARTICLES | _set("it they them you we he she there its their this these those")
_MODALS = _set("should must shall would")
_FINITE = _MODALS | _set(
    "is are was were be been being isn't aren't wasn't doesn't don't will may might can cannot does has have had see sees shows "
    "displays contains says reads appears opens works loads gets becomes remains includes matches equals indicates redirects navigates disappears closes finishes completes ends stops "
    "prevents allows requires keeps creates provides adds removes clears accepts rejects disables enables confirms receives increases decreases "
    "denies refuses restricts reaches"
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
    "correct proper appropriate accurate consistent expected relevant suitable meaningful necessary usual friendly instructions"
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
    "otp pin title description comment message content option item quantity price file image zip postcode payload field answer question selection whitespace emoji gibberish injection evidence"
)
_UNCHOSEN = _set("today tomorrow yesterday again it them")
_SURE_PLACES = _set("beside below above under beneath within inside near next corresponding against")
_NEXT_STEPS = _set("attempt try refresh click tap press hit verify enter type fill select choose wait")
_TOLD_STEPS = _set("attempts makes fills enables selects enters")
_CHECKING = _set("assert verify validate ensure observe inspect compare")
DEEDS = VERBS | PURPOSE_VERBS | PURPOSE_VERBS_WITH_OBJECT | {"buy"}
RELATIVE_TIME = re.compile(
    r"(?:today|tomorrow|yesterday),? (?:at |[+-] ?)?\d|\w+ minutes? from now$|\w+ (?:hour|day|week|month|year)s? (?:from (?:now|today)|ago)$",
    re.I,
)
_NAMES_A_FIELD = re.compile(r"\b(?:column|field|attribute|property|variable|parameter) name\b", re.I)
_COMPARING = _set("with as between than per upon regarding indicating")
_SEEN = _set("shown displayed visible present listed marked")
_LINKING = _set("as from until to")  # "same as billing", "valid from"
_REMARK = re.compile(
    rf"\((the|not|except|only|and|or|if|when|unless|should|verify|an?) |^(me|us|him|them) |\((first|second|third|last)\b| (=|followed|whatever|instead)( |$)| (the|an?|which|that|for this)$| \w+=\S|\]\(|^to (view|see|open|[A-Z]\w*) |^(In|On|At) the | [-–—]$|{ATOM} (key|as|to)\b|{ATOM}\. [A-Z]|/\w+ or /|\(\w+ / \w+ / "
    r"| (and|or|while|&)$| (button|link|field|icon) (in|on|for)$| (multiple|several|many|few) times\b"
    r"| with (both fields|empty (form|fields?)$|empty$|(in)?valid )| (on|for) the same [a-z]+$"
)
_CLOSING_KINDS = ("button", "link", "field", "icon", "checkbox", "dropdown", "radio")


def has_a_verb(words: list[str]) -> bool:
    return bool(_FINITE.intersection(words))


def is_label(words: list[str]) -> bool:
    return not is_atom(words[0]) and not words[0][0].islower()


def name_fault(
    words: list[str], in_check: bool, of_a_control: bool = False, may_be_absent: bool = True
) -> Reason | None:
    """Why these words cannot be one thing's name. A check is stricter: a clause taken for a name is absent from any page.

    More is let through where the name's end is marked: by a word such as "button", or by its being short. The page must
    then have that very label.
    """
    bare, is_quoted = [word.rstrip(",") or word for word in words], any(map(is_atom, words))
    if (
        words[0] == "I" and (of_a_control or not in_check) and not {"see", "should", "can"}.intersection(words[1:3])
    ):  # "I have read and accept the terms"
        return None
    if _does_not_say_which(bare, in_check and not of_a_control):
        return Reason.DESCRIPTION
    if any(word.endswith(",") and (is_atom(word[:-1]) or len(atoms_in(" ".join(words))) > 1) for word in words):
        return Reason.STRAY
    if " ".join(words).count("(") != " ".join(words).count(")") or (
        len(words) > 1 and re.search(r"://|^/\w", " ".join(words))
    ):
        return Reason.STRAY
    if words[-1].endswith(";") or (in_check and words in (["shown"], ["displayed"], ["starts"], ["following"])):
        return Reason.STRAY
    if len(words) > 2 and words[0].islower() and words[-1] in ("displayed", "for"):
        return Reason.STRAY
    if len(words) > 1 and words[0].islower() and words[-1] in ("appears", "disappears"):
        return Reason.STRAY
    if words[-1].islower() and words[-1].endswith(("'s", "’s")):  # "the product's button" does not say which
        return Reason.DESCRIPTION
    if (
        bare[0] in ("clicked", "pressed", "tapped")
        or bare in (["the"], ["just"])
        or re.search(r"\w\.\w+\(", " ".join(words))
    ):  # the latter is code
        return Reason.STRAY
    if not in_check and re.search(r" on (?:an?|any) [a-z ]+$", " ".join(words)) and not of_a_control:
        return Reason.DESCRIPTION  # "Delete on a product" does not say which
    if (words[0] == "checkboxes" and not in_check) or (_EVERY.intersection(bare) and (in_check or not is_label(words))):
        return Reason.EVERY
    is_marked = not is_quoted and (
        of_a_control or len(words) <= (4 if is_label(words) else 0 if in_check and may_be_absent else 3)
    )
    if _joins_a_deed(bare) or _holds_a_clause(words, in_check, is_marked) or _holds_a_remark(bare, in_check, is_marked):
        return Reason.STRAY
    if in_check and (len(words) > 8 or {"Is", "Are", "When"}.intersection(words[1:])):  # a sentence in title case
        return Reason.STRAY
    if is_label(words) and not is_quoted:
        return None
    return _fault_in_lower_case(bare, in_check, is_marked)


def _does_not_say_which(words: list[str], may_be_a_pronoun: bool) -> bool:
    """A button may be labelled "it", but nothing else is called so."""
    first, rest = words[0], " ".join(words[1:])
    is_others = first in ("other", "following") and bool(rest) and singular(words[-1]) != words[-1]
    points_back = re.search(
        r"[a-z]ed (above|earlier|previously|before)$|^previously [a-z]+ed\b|^aforementioned ", " ".join(words)
    )
    is_a_pronoun = words in (["it"], ["what"], ["Shall"]) or words[-1] == "they" or first == "Neither"
    is_a_pronoun |= first == "That" and (not rest or rest in KINDS)
    is_the_same = first == "same" and "as" not in words
    return bool(is_others or points_back or is_the_same or (is_a_pronoun and may_be_a_pronoun))


def _fault_in_lower_case(words: list[str], in_check: bool, is_marked: bool) -> Reason | None:
    is_a_label = (is_marked and len(words) > 1 and words[0] == "expected") or (
        not in_check and words[-1] == "instructions"
    )
    if JUDGEMENTS.intersection(words) and not is_a_label:
        return Reason.JUDGEMENT
    if words[0] in ("all", "both", "only") and len(words) > 1 and _is_several(words):
        return Reason.EVERY
    if not in_check and len(words) > 1 and words[-1] in ("fields", "links", "buttons", "checkboxes"):
        return Reason.EVERY
    is_descriptor = words[0] in DESCRIPTORS and len(words) > 1 and words[1].islower() and not in_check
    if (
        words[0] in _ANY | {"specific", "particular"}
        or _is_one_of_several(words)
        or (is_descriptor and words[1] not in _LINKING)
    ):
        return Reason.DESCRIPTION
    is_tail = len(words) > 1 and words[0] in (_OPENING_PREPOSITIONS - {"to", "from", "in", "about", "on"}) | _set(
        "using without that which outside anywhere"
    )
    is_a_purpose = words[0] == "to" and DEEDS.intersection(words[1:2])
    if (
        is_tail
        or is_a_purpose
        or len(words) > 6
        or {"is", "are"}.intersection(words[1:])
        or ARTICLES.intersection(words[1:])
    ):
        return Reason.STRAY
    is_grammar = (_FINITE | _NEGATIONS | _CLAUSE_WORDS | _MANNERS).intersection(words)
    is_joined = {"and", "or"}.intersection(words) and (in_check or any(map(is_atom, words)))

    return Reason.STRAY if (is_grammar or is_joined) and not is_marked else None


def _is_several(words: list[str]) -> bool:
    return words[1] in ("the", "of") or words[0] != "all" or singular(words[-1]) != words[-1]


def _is_one_of_several(words: list[str]) -> bool:
    """ "One item" is any item, but "one way" is a label."""
    return words[0] == "one" and len(words) > 1 and (words[1] in ("of", "element") or words[1] in ELEMENT_TYPES)


def _joins_a_deed(words: list[str]) -> bool:
    """A label may join two verbs, as "save and continue" does. In "the basket and review it", the second is a step."""
    for at, (word, following) in enumerate(pairwise(words)):
        if at and word in ("and", "&") and following.islower():
            is_a_thing = words[at - 1] in KINDS or (words[0].islower() and words[0] not in DEEDS) or words[0].isdigit()
            is_told = (
                following in ("tries", "presses")
                or (following == "clicks" and at > 1)
                or (following in _TOLD_STEPS and len(words) > at + 3)
            )
            if (
                is_told
                or following in _CHECKING
                or (is_a_thing and DEEDS & {following, singular(following)} and following not in KINDS)
            ):
                return True
    return False


def _holds_a_clause(words: list[str], in_check: bool, is_marked: bool) -> bool:
    is_a_command = words[0] in ("Merge", "Import", "Split", "Convert", "Insert", "Turn") and "the" not in words
    if not is_marked and ({"until", "unless", "while"}.intersection(words[2:-2]) or ">" in words[1:-1]):
        return True
    if _MODALS.intersection(words) or ("into" in words[1:-1] and not is_a_command):
        return True
    verbs = _FINITE - {"works"} if is_marked else _FINITE | _CLAUSE_WORDS
    if in_check and (verbs.intersection(words) or any(word[-1] in ",;" for word in words[:-1])):
        return True
    for at, (word, following) in enumerate(pairwise(words)):
        opens_clause = word in _CLAUSE_WORDS | _MANNERS and (following in _DETERMINERS or is_atom(following))
        opens_clause |= word in ("after", "before") and following.endswith("ing") and "the" in words[at + 2 : -2]
        opens_clause |= not at and word == "it" and following in _FINITE
        has_object = (following.lower() in VERBS and len(words) - at > 3) or _DETERMINERS.intersection(words[at + 1 :])
        is_a_last_step = word[-1] == "," and following in ("submit", "save")
        is_second_step = (word in ("and", "or") or word[-1] == ",") and (
            following in _NEXT_STEPS or has_object or is_a_last_step
        )
        # A name ends at its kind: "Save button without a title".
        is_past_its_kind = (
            at and KINDS.get(word.rstrip(",")) in _CLOSING_KINDS and following.islower() and following not in KINDS
        )
        if opens_clause or is_second_step or (is_past_its_kind and len(words) - at > 2):
            return True
    return False


def _holds_a_remark(words: list[str], in_check: bool, is_marked: bool) -> bool:
    """Words that tell more of the thing: "the list with 8 links", "Products shown", "Save (the second)"."""
    if len(words) == 1:
        return bool(re.search(rf"\w={ATOM}", words[0]))
    if _REMARK.search(" ".join(words)):
        return True
    for before, word in pairwise(words):
        is_after_its_end = is_atom(before) or before in KINDS
        is_a_rate = not in_check and words[-2] == word == "per"  # "rows per page" is a label in any case
        is_free = not (is_marked or is_a_rate) and (in_check or not is_label(words))
        if (word[0] == "(" and is_after_its_end) or (word in _COMPARING and (is_after_its_end or is_free)):
            return True
    if not in_check:
        return False
    is_participle = not is_marked and not is_label(words) and re.fullmatch(r"[a-z]{2,}[^e]ed", words[-1])
    is_a_title = all(word[0].isupper() or not word[0].isalpha() for word in words) and not any(map(is_atom, words))
    marks = r"[a-z]{4}\. " if is_a_title else r"(:| [-–—]|[a-z]{4}\.) "  # "Step 2: Delivery" is one name
    return bool(is_participle or _SEEN.intersection(words[1:]) or re.search(marks, " ".join(words) + " "))


def is_unlikely_name(words: list[str]) -> bool:
    """A page may have this very label, but the writer more likely meant a name and some words about it."""
    if any(map(is_atom, words)) and any(word not in RELATIONS for word in words[1:] + words[:1] if not is_atom(word)):
        return True
    if len(words) > 1 and words[-1] in _SURE_PLACES | {"for"} and (is_atom(words[-2]) or words[-2] in KINDS):
        return True
    is_plain = is_label(words) and not any(map(is_atom, words))
    places = _SURE_PLACES if is_plain else _SURE_PLACES | _set("in on for from")
    return any(word in places or (word in RELATIONS and following == "the") for word, following in pairwise(words[1:]))


def is_indefinite(words: list[str]) -> bool:
    """ "A product" is any product, and an action needs one."""
    # A button is known by its label, and two with one label are a tie.
    is_a_button = words[-1] == "button" and len(words) > 2 and not DESCRIPTORS.intersection(words)
    is_called = re.match(
        rf"(?:(?!from |of )\S+ ){{1,3}}(?:(?:the )?(?:text|name|label|title) )?{ATOM}", " ".join(words)
    )
    has_name = len(words) > 1 and (is_a_button or not words[1].islower() or is_called)
    is_unknown = (
        words[0] in ("that", "those") and KINDS.get(words[-1]) in (None, "page") and not atoms_in(" ".join(words))
    )
    return (
        is_unknown
        or words[0] in _ANY
        or words[:2] in (["one", "of"], ["a", "few"])
        or (len(words) == 2 and _is_one_of_several(words))
        or (words[0] in ("a", "an") and not has_name)
    )


def describes(words: list[str], label: str = "") -> bool:
    """Whether bare words tell of a value, and are not one: "an expired card number", "Wrong password"."""
    lowered = [
        singular(word.lower().strip(",")) for word in (words[:-1] if words[1:] and words[-1] == "only" else words)
    ]
    own = {singular(word) for word in label.lower().split()} - ARTICLES
    is_data = lowered[-1] in _DATA or lowered[-1] in own
    if len(words) == 1 and words[0] in (*_UNCHOSEN, *NUMBERS) and words[0] != "no":
        return True
    if RELATIVE_TIME.match(" ".join(words)):
        return True
    if lowered[0] in ("empty", "blank") and len(words) == 2 and is_data:
        return True
    if re.fullmatch(r"<[\w ]+>|\[[a-z_ ]+\]|\{+[\w ]+\}+", " ".join(words)):
        return True
    if DESCRIPTORS.intersection(word.lower() for word in words) and (is_data or words[0].islower()):
        return True
    if len(words) == 1 and lowered[0] not in own and _NAMES_A_FIELD.search(label):  # a column may be called "phone"
        return False
    if own.issuperset(lowered) or (
        len(words) == 1
        and lowered[0] in _DATA
        and (words[0].islower() or words[0] in ("URL", "OTP") or not (label or words[0].isupper()))
    ):
        return any(word.isalpha() for word in words)
    if words[0].islower():
        is_open = words[0] in ARTICLES | _ANY | _EVERY | _set("your my their his her all more less only")
        return (is_open and (len(words) > 1 or words[0].endswith("thing") or words[0] == "the")) or (
            is_data and words[-1].islower()
        )
    is_counted = words[0][0].isdigit() and len(words) > 1 and words[-1].islower()
    return (is_counted and is_data) or lowered[-1] in ("injection", "payload")


def value_fault(words: list[str], label: str = "") -> Reason | None:
    if re.search(r" (with|between) [a-z$£€\d]|\(\D*[a-z]{3} ", " ".join(words)) and words[0][0].isupper() and not label:
        return Reason.STRAY
    if describes(words, label):
        return Reason.DESCRIPTION
    # In "type town Leeds into Town", no one can tell whether the first word is to be typed.
    if words[0] in label.lower().split() and words[0] in _DATA and len(words) > 1 and not words[1].isdigit():
        return Reason.AMBIGUOUS
    if words[0] in ("it", "them", "be") and len(words) > 1:
        return Reason.STRAY
    if 1 < len(words) < 4 and words[0] in ("in", "on", "out", "not", "to") and not ARTICLES.intersection(words):
        return None  # "in progress", "out of stock"
    if len(words) > 1 and words[0].islower():
        grammar = _FINITE | _NEGATIONS | _CLAUSE_WORDS | _MANNERS | _OPENING_PREPOSITIONS | _DETERMINERS
        return Reason.STRAY if grammar.intersection(words) else None
    is_amount = len(words) > 2 and words[-1][0].isdigit() and words[-2] in ("to", "from", "than", "or")
    remarks = (_CLAUSE_WORDS | _MANNERS | {"only"}).intersection(words) or any(
        re.match(r"\([a-z]{3}", word) for word in words
    )
    has_remark = len(words) > 1 and words[0][0] in "0123456789$£€" and remarks
    has_gloss = re.search(r" [-–—] [a-z]+ [a-z]+ [a-z]", " ".join(words))
    has_place = any(word in _OPENING_PREPOSITIONS and after == "the" for word, after in pairwise(words))
    return (
        Reason.STRAY
        if _holds_a_clause(words, False, False)
        or _joins_a_deed(words)
        or is_amount
        or has_remark
        or has_gloss
        or has_place
        or "or" in words
        else None
    )
