"""A value that is named within a record: "has a total of 4", "shows bo under Owner", "is assigned to bo"."""

from __future__ import annotations

import re
from dataclasses import dataclass

from pacts.domain.checks import Comparison
from pacts.language.accounting import JUDGEMENTS, describes, name_fault
from pacts.language.quotes import ATOM, atoms_in
from pacts.language.vocabulary import ATTRIBUTES, KINDS, RELATIONS, WORDED, singular

_FIGURE = (
    r"[-+−]?[#$£€]?\d[^\s,]*(?:,\d\S*)*(?: (?:[A-Z]{1,3}|kg|km|ms|[kM]B|(?:second|minute|hour|day|week|month|year)s?))?"
)
_ENDS_A_NAME = "|".join(sorted({*RELATIONS, *KINDS, *"and or as to with but not only is too that again".split()}))
_NAME = rf"[A-Z][^\s,]*(?: [A-Z0-9][^\s,]*)*(?: (?!(?:{_ENDS_A_NAME})\b)[a-z]+(?<!ed)(?<!ly)){{0,2}}"
_VALUE = rf"(?P<value>{ATOM}|{_FIGURE}|{_NAME}|[a-z][^\s,]*)"
_CAPTION = r"(?P<caption>[A-Za-z][\w-]*(?: [A-Za-z][\w-]*){0,2}?)"
_CAPTION_FIRST = (
    re.compile(rf"(?:an?|the) {_CAPTION} of {_VALUE}"),
    re.compile(rf"(?:an?|the|its) {_CAPTION} set to {_VALUE}"),
    re.compile(r"(?:the )?(?P<caption>[A-Z][a-z]+) at (?P<value>\d+(?:\.\d+)?%?)"),
    re.compile(rf"(?:the |its )?{_CAPTION} as (?![a-z]+s$){_VALUE}"),
    re.compile(r"(?:an? )?(?P<value>[A-Za-z][\w-]+) (?P<caption>priority|status|severity)"),
    re.compile(rf"(?:(?P<article>the) )?{_CAPTION} {_VALUE}(?P<is_adjoining>)"),
)
_VALUE_FIRST = re.compile(
    rf"(?:the value )?{_VALUE} (?:(?:under (?:the |its )?|as (?:the |its ))(?P<caption>.+)|in (?:the|its) (?P<column>.+ (?:column|cell|field)))"
)
_LABELLED = re.compile(r"the (?P<caption>label|tag) (?P<value>[a-z]\S*)")
_VALUE_BESIDE = re.compile(rf"{_VALUE} (?:next to|beside|against) (?P<caption>.+)")
_RECORD = rf"(?:{ATOM}|\S*[\d@_-]\S*|{_NAME})"
LISTED_WITH = re.compile(
    rf"(?P<record>{_RECORD}|(?:the )?(?:item|product|record|entry) {ATOM}|(?:an?|the) (?:{_RECORD} (?:row|entry|line|card)|(?:row|entry|line|card) for {_RECORD}))"
    rf" (?:with|(?:that says|that reads|that shows|showing|saying)(?= {ATOM}$)) (?P<more>.+)"
)
# These say what sort of words follow, and head no column.
_NO_CAPTIONS = frozenset(
    "text value word words message content name title error option note notice warning placeholder hint details no only maximum minimum".split()
)
_NO_VALUES = JUDGEMENTS | frozenset(
    "updated changed set right it them there here filled empty blank missing same successful a an the no own its higher "
    "lower me anyone someone nobody somebody anybody red green amber grey gray history".split()
)
_SORTS_OF_VALUE = ("date", "time", "score", "amount", "level", "rate", "result", "grade", "mark", "balance")
# The page may head the column with the deed or with the one who did it.
ROLES = {
    "assigned to": ("assignee",),
    "owned by": ("owner",),
    "created by": ("creator", "author"),
    "written by": ("author",),
    "reported by": ("reporter",),
    "sent by": ("sender", "from"),
    "due on": ("due", "due date"),
    "priced at": ("price",),
}


@dataclass(frozen=True, slots=True)
class Captioned:
    caption: str
    value: str
    comparison: Comparison = Comparison.EQUALS


def is_a_bare_value(word: str) -> bool:
    """One word in lower case, which neither judges a value nor leaves it open."""
    is_a_thing = (
        word in KINDS
        or singular(word) in KINDS
        or (describes([word]) and word not in ("expired", "unknown", "duplicate"))
    )
    return " " not in word and not (is_a_thing or word in _NO_VALUES or word in RELATIONS or name_fault([word], True))


def may_be_prose(value: str) -> bool:
    """A plain word may tell of the value and not be it. Denying it would then hold on any page."""
    return value.isalpha() and value.islower()


def captioned(words: str, verb: str) -> Captioned | None:
    if found := _VALUE_FIRST.fullmatch(words):
        is_a_place = atoms_in(found["value"]) or (found["caption"] or "").startswith("row ")
        return None if is_a_place else _of(found["caption"] or found["column"], found["value"], Comparison.CONTAINS)
    if found := _VALUE_BESIDE.fullmatch(words):
        is_a_figure = re.fullmatch(_FIGURE, found["value"])
        return Captioned(found["caption"], found["value"]) if is_a_figure else None
    if found := _LABELLED.fullmatch(words):  # there may be others beside it
        return _of(found["caption"], found["value"], Comparison.CONTAINS)
    for pattern in _CAPTION_FIRST:
        found = pattern.fullmatch(words)
        if found and _is_a_caption(found["caption"]) and _is_set_apart(found, verb):
            # A quotation may be a part of a long text, such as a comment.
            is_part = (
                "is_adjoining" in found.groupdict()
                and atoms_in(found["value"])
                and found["caption"].lower() not in WORDED
            )
            return _of(found["caption"], found["value"], Comparison.CONTAINS if is_part else Comparison.EQUALS)
    return None


def before_a_quotation(words: str) -> str:
    """The word that may be its caption: 'the status "Late"', 'Customer "Bo"'."""
    found = re.fullmatch(rf"(?:the |its )?([A-Za-z]+) {ATOM}", words)
    word = found[1] if found else ""
    return word if word.lower() in ATTRIBUTES and (word in WORDED or word.istitle()) else ""


def each_captioned(words: str, verb: str) -> list[str]:
    """ "Status Late and shelf Maps". Where one of a list is surely a caption and a value, the others are read so too."""
    items = re.split(r",? and |, ", words)
    pairs = [each if captioned(each, "has") else f"the {each}" for each in items]
    is_sure = len(items) > 1 and any(captioned(each, verb) for each in items)
    return pairs if is_sure and all(captioned(each, "has") for each in pairs) else []


def _of(caption: str, value: str, comparison: Comparison) -> Captioned | None:
    return None if value[0].islower() and not is_a_bare_value(value) else Captioned(caption, value, comparison)


def _is_a_caption(caption: str) -> bool:
    words = caption.split()
    is_a_thing = caption in _NO_CAPTIONS or singular(words[-1]) in KINDS or words[-1] in ("named", "called", "titled")
    is_a_phrase = RELATIONS.keys() & words or words[0] in ("a", "an", "the", "no", "following", "default")
    return not (is_a_thing or is_a_phrase or name_fault(words, True))


def _is_set_apart(found: re.Match[str], verb: str) -> bool:
    """With no word between them, "Order 5" and "a long history" are no caption and value."""
    if "is_adjoining" not in found.groupdict():
        return True
    caption, value = found["caption"], found["value"]
    is_known = caption.split()[-1].lower() in ATTRIBUTES
    if caption == "number" and verb != "has":  # "the tile shows the number 4"
        return False
    if caption[0].isupper():
        return verb == "has" and is_known and not value.isalpha()
    if value.isalpha() and value.islower():
        return (
            is_known and caption != "total" and (value not in ATTRIBUTES or caption == "role")
        )  # "total interest" is one name
    is_a_figure = " " not in caption and re.fullmatch(_FIGURE, value)
    return is_known or (verb in ("has", "is") and bool(found["article"] or is_a_figure))


def other_captions(name: str) -> list[str]:
    """A caption need not say what sort of value it has: the check-out date stands beside "Check-out"."""
    if name.lower() == "total":
        return ["grand total", "order total", "total due", "total amount", "total price"]
    if name in ("amount to pay", "amount due"):
        return ["to pay", "total to pay", "total due", "balance due"]
    stem, _, sort = name.rpartition(" ")
    return [stem] if stem and sort in _SORTS_OF_VALUE else []
