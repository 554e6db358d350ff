"""Words beside a bare name that only say what the thing is, and need not be on the page: "the Music folder"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pacts.domain.target import Want
from pacts.language.accounting import DEEDS, name_fault
from pacts.language.ordinals import leading_ordinal
from pacts.language.quotes import atoms_in
from pacts.language.vocabulary import (
    ATTRIBUTES,
    DESCRIBING,
    KINDS,
    NAMED_IN_LOWER_CASE,
    ORDINAL_FILTERS,
    PURPOSE_VERBS,
    PURPOSE_VERBS_WITH_OBJECT,
    RELATIONS,
    is_an_identifier,
)

# How a control looks helps a person to spot it. Among equals it is no tie-break for us: they stay ambiguous.
LOOKS = "empty red green blue orange yellow grey gray black white purple existing current big small little large tiny round square".split()
_SORTS_OF_CHOICE = ("delivery", "shipping", "billing", "theme", "stage")  # "Express delivery" says only Express
_CODE = re.compile(r"[A-Z][A-Za-z]*[-_.]?\d[\w.-]*")  # "INV-204"
_SHOWS_ITS_SORT = re.compile(
    r"date \d{4}-\d\d-\d\d|time \d\d?:\d\d|(?:tag|channel) #[a-z][\w-]*|letter [A-Z]|address \d+(?: [A-Z]\w*)+"
)
_NOUN_FIRST = re.compile(r"(?P<noun>[a-z]+(?: name)?) (?P<called>named |called |titled )?(?P<name>\S+(?: [A-Z]\S*)*)")


def without_its_noun(words: list[str], has_article: bool, want: Want) -> list[str]:
    """The name, or nothing where the words are not a name and a noun."""
    if len(words) < 2 or atoms_in(" ".join(words)) or leading_ordinal(words):
        return []
    if has_article and _is_name_and_noun(words):
        return words[:-1]
    is_chosen = want in (Want.OPTION, Want.CLICK) and len(words) == 2 and words[1] in _SORTS_OF_CHOICE
    if is_chosen and words[0].istitle() and words[0].lower() not in DEEDS:
        return words[:1]
    if has_article and want is Want.AREA and words[0].istitle() and words[1:] == ["stage"]:
        return words[:1]
    if has_article and is_an_identifier(words[0]) and words[2:] in ([], ["name"]) and _is_a_noun(words[1:]):
        return words[:1]
    if has_article and len(words) == 2 and _CODE.fullmatch(words[0]) and _is_a_noun(words[1:]):
        return words[:1]
    is_a_word = len(words) == 2 and words[1] not in (*ATTRIBUTES, *DESCRIBING) and _is_a_noun(words[1:])
    if has_article and is_a_word and words[0] in ("name", "username"):
        return words[1:]
    if re.fullmatch(r"\d\d?:\d\d(?: ?[AaPp][Mm])? (?:time )?slot", " ".join(words)):
        return [word for word in words if word not in ("time", "slot")]
    if swatch := re.fullmatch(r"(\w+)(?<!colour)(?<!color) (?:colou?r )?swatch", " ".join(words)):
        return [swatch[1]]
    if _SHOWS_ITS_SORT.fullmatch(" ".join(words)):
        return words[1:]
    found = _NOUN_FIRST.fullmatch(" ".join(words))
    if not found or not _is_a_noun(found["noun"].split()) or words[0] in PURPOSE_VERBS - {"run"}:
        return []
    is_a_name = is_an_identifier(found["name"]) or (
        found["name"][0].isupper() and (found["called"] or (has_article and found["noun"] in ("folder", "directory")))
    )
    return found["name"].split() if is_a_name else []


def names_and_nouns(words: list[str], has_article: bool) -> Iterator[tuple[list[str], str]]:
    """Each way to take the words as a name and a noun for its sort: "order 14", "the city parameter"."""
    # In "the Archive folder", a word that is also a noun is a name.
    is_a_name = has_article and words[0].istitle()
    deeds = (PURPOSE_VERBS if is_a_name else PURPOSE_VERBS | PURPOSE_VERBS_WITH_OBJECT) - {"run", "order"}
    if leading_ordinal(words) or words[0].lower() in deeds:
        return
    for size in range(1, min(3, len(words))):
        first, last = [words[0].lower(), *words[1:size]], words[-size:]
        if (has_article or is_an_identifier(words[0].lower())) and _is_a_noun(last) and last[-1] not in ATTRIBUTES:
            yield words[:-size], " ".join(last)
        is_a_code = is_an_identifier(words[size]) or _CODE.fullmatch(words[size])
        opens_with_a_noun = words[0].islower() or is_a_code or words[size].lstrip("#")[:1].isdigit()
        is_one_name = len(words) == size + 1 or not words[size].islower()
        if opens_with_a_noun and is_one_name and _is_a_noun(first):
            yield words[size:], " ".join(first)


def _is_name_and_noun(words: list[str]) -> bool:
    """ "Delete folder" and "New folder" are commands, of which the noun is a part."""
    first = words[0].lower()
    is_command = first in PURPOSE_VERBS | PURPOSE_VERBS_WITH_OBJECT or first in ("new", "all", "my", *LOOKS)
    is_name = not words[0].islower() or not words[0].isalpha() or (len(words) == 2 and words[1] in NAMED_IN_LOWER_CASE)
    return words[-1] in DESCRIBING and is_name and not is_command


def _is_a_noun(words: list[str]) -> bool:
    says_more = (KINDS.keys() | RELATIONS.keys() | ORDINAL_FILTERS.keys() | {"new", "all", "no", "other"}) & set(words)
    return all(word.isalpha() and word.islower() for word in words) and not says_more and not name_fault(words, True)
