"""Where a sentence may split, and the words around a clause that do not change it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pacts.language.quotes import ATOM, atoms_in
from pacts.language.vocabulary import KINDS, LABELLED, PEOPLE, VERBS

SEPARATOR = re.compile(
    rf"[,;.]? (?:and )?then,? |; |(?:(?<=[a-z]{{3}})|(?<= [A-Z]{{3}})|(?<=[A-Z]{{4}})|(?<={ATOM}))\. (?=[A-Z])|,? (?:and|but) |, "
)
_CONNECTIVE = re.compile(
    r"(?:(?:step \d+[:.]|given that|given|when|then|and|but|now|finally|also|please|kindly|let's|let us|go ahead and|optionally|make sure to|be sure to|(?:could|can|would) you|lastly"
    r"|(?:as an? (?:guest|visitor|anonymous user)|okay|ok|alright|right|well|first thing|first of all|to start|to begin with)(?=,)|(?:so|first)(?= (?-i:I) )"
    rf"|afterwards|after that|once again|again|try to|attempt to|try(?= \w+ing )),? |(?:first|next|just|simply|manually|directly|immediately|quickly|rapidly)(?:, | (?=(?-i:(?:{'|'.join(sorted(VERBS))}|the|we|you)\b)(?! (?:now )?(?:is|shows|says|reads) )))|further (?:down|up),? |at this point,? |this time,? |while (?=in |on )|using (?:google )?(?:chrome|firefox|edge|safari), )+",
    re.I,
)
_SURE_VERBS = "clicks|taps|presses|types|enters|fills|selects|chooses|clears|sets|hovers|ticks|unticks|writes|navigates|searches|unchecks|drags|follows(?= the \\S+ link)"
_SUBJECT = re.compile(
    rf"(?:i|we|you|he|she|they|(?:the |an? )?(?:[a-z]+ user(?= (?:click|select|enter|type|open)s? | logs (?:in|out))|(?:{'|'.join(PEOPLE)})(?= (?-i:[a-z])| (?:{_SURE_VERBS}) (?:on|the|{ATOM}))(?! (?:type|note|search) (?:is|should) )|(?!system|app|page|site|form|browser)\w+(?= (?!navigates)(?-i:{_SURE_VERBS}|(?:has (?:logg|sign)ed|logs|signs) in) )))(?:'ll)? "
    r"(?:(?:then|now|also|just|finally|first|immediately|will|(?:start|begin)(?: off)? by|(?:should|must)(?= (?:click|tap|press|enter|type|select|fill|verify) )|wants? to|needs? to|try to|tries to|attempts? to|(?:am|is|are)(?= (?:enter|typ|click|select|press)ing)|have(?= \w+ed)|has(?= \w+ed)"
    r"|(?:should be|am|is) able to(?! see| view)|can(?! see| read| still| no| view| find)) )*",
    re.I,
)
_A_VALUE_AS_IT = r" (?:select|choose|pick|type|enter) (?:it|that)$"
_REASON_FIRST = re.compile(r"[\w' ]+, so (?!that)")
_REASON_LAST = re.compile(
    rf"(?:,? (?:in order to|just to (?:be|make) sure|so that|so as to|so (?:I|we|you|it|users|the user) can|because|as (?:he|she|they|I|we) (?:is|are|am))|, (?:since|as|who|which|so(?!{_A_VALUE_AS_IT})|confirming|meaning)) (?!(?<=which )(?:should|must) )[\w' ,-]+$"
)
# Without a subject these are as often nouns: "Sorts", "Names".
_AFTER_A_PERSON = VERBS | frozenset(
    "sort filter name rename run send approve reject archive publish increase decrease use flip give reopen call title rate describe agree assign correct adjust point tab empty "
    "preview pin unpin restart acknowledge restore mark".split()
)


def _lemma(word: str, verbs: frozenset[str]) -> str:
    lowered = word.lower()
    if not lowered.endswith(("s", "ed", "ing")):
        return lowered if lowered in verbs else word
    stem = re.sub(r"(?:es|s|ed|ing)$", "", lowered)
    forms = (
        lowered,
        re.sub("ies$|ied$", "y", lowered),
        lowered[:-1],
        stem,
        f"{stem}e",
        stem[:-1] if stem[-2:] == stem[-1:] * 2 else "",
    )
    return next((form for form in forms if form in verbs), word)


def people_in(sentences: Iterable[str]) -> frozenset[str]:
    """Whoever clicks or types in one step is the tester in the others too."""
    found = (re.match(rf"The ([a-z]+) (?!navigates)(?:{_SURE_VERBS}) ", each) for each in sentences)
    return frozenset(each[1] for each in found if each) - {"system", "app", "page", "site", "form", "browser"}


def as_the_user(sentence: str, people: frozenset[str]) -> str:
    found = re.match(r"((?:[^,\"“]{1,80}, )?[Tt]he )([a-z]+) ([a-z-]+s)(?= )", sentence)
    is_a_deed = found and found[2] in people and _lemma(found[3], _AFTER_A_PERSON) != found[3]
    return f"{found[1]}user{sentence[found.end(2) :]}" if found and is_a_deed else sentence


def without_connective(clause: str) -> str:
    text = clause[lead.end() :] if (lead := _CONNECTIVE.match(clause)) and lead.end() < len(clause) else clause
    text = re.sub(r"^([Tt]here|[Ii]t)['’]s ", r"\1 is ", re.sub("^Iam ", "I am ", text))
    return re.sub(r"^(I|we)['’](m|re) ", r"\1 am ", text, flags=re.I)


def plain_form(clause: str) -> str:
    """ "And the user opens it" is "open it"."""
    text = re.sub(r"\b(double|right)[ -]clicks\b", r"\1-click", without_connective(clause))
    text = re.sub(r"\bclicks? (double|right) on\b", r"\1-click on", text)
    subject = _SUBJECT.match(text)
    first, _, rest = text[subject.end() if subject else 0 :].partition(" ")
    has_object = re.match(rf"(?:[Oo]n|the) |{ATOM}", rest)
    is_a_state = first in ("disabled", "enabled", "selected", "checked", "unchecked") and not has_object
    is_verb = (
        subject
        or (first.islower() and not is_a_state)
        or re.fullmatch(_SURE_VERBS, first, re.I)
        or (has_object and first.endswith("ing"))
    )
    return f"{_lemma(first, _AFTER_A_PERSON if subject else VERBS) if is_verb else first} {rest}".strip()


def without_remarks(clause: str) -> str:
    """Less the reasons that a person gives before or after a step. A remark never holds a quoted value or a verb of ours."""
    if (opening := _REASON_FIRST.match(clause)) and not VERBS.intersection(opening[0].lower().split()[:1]):
        # In "Town should be Leeds, so select it", the reason says what "it" is.
        clause = clause if re.search(_A_VALUE_AS_IT, clause) else clause[opening.end() :]
    return _REASON_LAST.sub("", clause)


def may_split(left: str, right: str) -> bool:
    """ "Save and continue" and "Search and Replace" are labels, and `"A" and "B"` is a list."""
    ends_quoted = re.search(rf"{ATOM}$", left)
    if ends_quoted and re.match(
        rf"{ATOM}(?:$|,| (?:and|or|from|are|should|both|buttons|checkboxes|links|tabs))", right
    ):
        return bool(re.search(r"\b(is|are|in|into|with|to)\b", left)) and bool(re.match(rf"{ATOM} (are|should)", right))
    if (
        ends_quoted
        and re.match(ATOM, right)
        and (
            re.search(r"\b(row|card) (?!shows |says |reads )\w+ \S+$", left)
            or re.match("upload|attach", plain_form(left), re.I)
        )
    ):
        return False
    if re.fullmatch(rf"(?i:(?:un)?(?:tick|check)) {ATOM}", plain_form(left)) and re.match(
        rf"{ATOM} (under|in) ", right
    ):
        return False  # both are in that place
    first = right.split()[0] if right else ""
    if (
        first.lower() in VERBS
        and first.istitle()
        and not (ends_quoted or KINDS.get(left.split()[-1]) in LABELLED)
        and len(right.split()) < 3
        and not atoms_in(right)
    ):
        return False
    is_apposition = re.search(r"\b(message|error|warning|text|alert)$", left) and re.match(rf"{ATOM},", right)
    is_control = re.fullmatch(r"\w+ (bar|box|field|button|icon|link)", right) and first not in (
        "click",
        "press",
        "tap",
        "clear",
    )
    is_half_a_label = re.fullmatch(r"\w+ I have read|\w+ the read", left)
    if is_apposition or is_control or is_half_a_label:
        return False
    if re.match(r"drop\b", right) and re.search(r"\bdrag\b", left, re.I):
        return False
    if " " in right or (right == "update" and left[-1].isdigit()):
        return True
    if right in ("confirm", "confirms") and re.match(r"(delete|remove)\b", plain_form(left), re.I):
        return True
    is_command = right.lower().removesuffix("s") in ("submit", "save", "confirm", "enter") and not re.match(
        r"click|press|tap", plain_form(left), re.I
    )
    return is_command or (right.islower() and bool(re.search(r"\b(is|are|be)\b", left)))
