"""Bare words that can only be data: an address, a file, an identifier, a proper name. Grammar never looks like them."""

from __future__ import annotations

import re

from pacts.language.accounting import DESCRIPTORS, has_a_verb, name_fault
from pacts.language.quotes import Atoms
from pacts.language.vocabulary import ADDRESS, KINDS, RELATIONS, VERBS, is_an_identifier

_WORD = re.compile(r"(?<!\S)(?:\d[\d,]*\.\d\d [A-Z]{3}|[\w@][\w.:@+-]*\w)(?=[\s,;]|$)")
_DATE_AMOUNT_OR_PATH = re.compile(r"\d{4}-\d\d-\d\d|\S+ [A-Z]{3}|[A-Za-z]+(?::[A-Za-z]+)+|[A-Z]+(?:_[A-Z]+)+")
# Only after a word in lower case: at the start of a sentence, and in title case, a capital says nothing.
_PROPER_NAME = re.compile(r"(?<!\S)([a-z]+[,:]? )([A-Z][a-z]+(?: [A-Z][a-z]+){0,2})(?=[,;]|$| [a-z])")


def with_identifiers_quoted(masked: str, atoms: Atoms) -> str:
    def quoted(found: re.Match[str]) -> str:
        is_data = is_an_identifier(found[0]) and not ADDRESS.fullmatch(found[0].partition("@")[0])
        is_data |= bool(_DATE_AMOUNT_OR_PATH.fullmatch(found[0]))
        return atoms.quoted(found[0]) if is_data and found[0] not in ("e.g", "i.e") else found[0]

    return _WORD.sub(quoted, masked)


def with_names_quoted(masked: str, atoms: Atoms) -> str:
    def quoted(found: re.Match[str]) -> str:
        words = found[2].lower().split()
        is_grammar = has_a_verb(words) or {*KINDS, *RELATIONS, *VERBS, *DESCRIPTORS}.intersection(words)
        return found[0] if is_grammar or name_fault(words, True) else found[1] + atoms.quoted(found[2])

    # Beside a quotation, words with no verb would only say what it is, and be set aside.
    return _PROPER_NAME.sub(quoted, masked) if has_a_verb(masked.split()) else masked
