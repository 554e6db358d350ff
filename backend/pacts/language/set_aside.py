"""Which words beside a name may be set aside. Any that narrow it, or claim something of it, may not."""

from __future__ import annotations

import re

from pacts.language.accounting import has_a_verb, name_fault
from pacts.language.ordinals import leading_ordinal
from pacts.language.quotes import atoms_in
from pacts.language.vocabulary import RELATIONS

_NEVER_SET_ASIDE = re.compile(
    r"(?<![\w-])(not?|other|all|every|each|next|previous|twice|times|and|or|if|unless|except|key|as|to|with|without|using|via|through|after|before|while|(?!newly)[a-z]{3,}ly)\b|\d",
    re.I,
)
_STATES = frozenset("selected unselected checked unchecked ticked enabled disabled".split())


def only_say_its_sort(words: list[str], in_check: bool) -> bool:
    """Whether words beside a quoted name only say what sort of thing it is, or how it looks."""
    is_a_claim = in_check and _STATES.intersection(words)
    narrows = leading_ordinal([*words, "x"]) or {*RELATIONS, "no"} & {*words}
    return not (is_a_claim or narrows or name_fault(words, in_check))


def may_describe(words: list[str], is_beside_a_quotation: bool, in_check: bool) -> bool:
    """Whether the words can all be about one thing. A comma ends another name, or another step."""
    text = " ".join(words)
    if not words or atoms_in(text) or _NEVER_SET_ASIDE.search(text) or re.search(r", |\b[A-Z]\w*,$", text):
        return False
    is_a_claim = in_check and _STATES.intersection(words)
    is_a_clause = is_beside_a_quotation and has_a_verb(re.sub(r"\(.*\)", "", text).split())
    return not (is_a_claim or is_a_clause or any(word.lower() in RELATIONS for word in words))
