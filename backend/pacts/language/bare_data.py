"""Bare words that can only be data: an address, a file, an identifier, a proper name. Grammar never looks like them."""

from __future__ import annotations

import re

from pacts.language.accounting import ARTICLES, DESCRIPTORS, JUDGEMENTS, has_a_verb, name_fault
from pacts.language.quotes import Atoms
from pacts.language.vocabulary import ADDRESS, KINDS, PEOPLE, RELATIONS, VERBS, is_an_identifier

_WORD = re.compile(r"(?<!\S)(?:\d[\d,]*\.\d\d [A-Z]{3}|[\w@][\w.:@+-]*\w|[/@][\w./-]*\w(?!.*/(?: |$)))(?=[\s,;]|$)")
_DATE_AMOUNT_OR_PATH = re.compile(r"\d{4}-\d\d-\d\d|\S+ [A-Z]{3}|[A-Za-z]+(?::[A-Za-z]+)+|[A-Z]+(?:_[A-Z]+)+|/.+")
# Only after a word in lower case: at the start of a sentence, and in title case, a capital says nothing.
_PROPER_NAME = re.compile(
    r"(?<!\S)((?:[a-z]+[,:]?|^Verify|^Ensure) )([A-Z][a-z]+(?: [A-Z][a-z]+){0,2})(?=[,;]|$| [a-z])"
)
_WORDS = r"[A-Z][a-z]+(?: [\w'’]+){1,12}?[!?.]?"
_IS_SEEN = r",? (?:with an? |is (?:shown|displayed|listed|present|visible|back|marked|first)\b|appears\b)"
_TITLE = re.compile(
    rf"(?:(?P<opens>^(?:Verify|Check|Confirm|Then|And)(?: that)?)|\b(?:titled|called|named|contains|title|heading|text|notice|question|subject)) "
    rf"(?P<title>{_WORDS})(?={_IS_SEEN}|(?(opens)(?!)|$))"
)
_ANY_WORDS = r"[\w'’]+(?: [\w'’]+){1,12}?[!?.]?"
_SAID = (
    re.compile(
        r"(?:.* )?(?:says?|reads?|(?:[Ee]xpect|sees?|shows?|gets?|[Cc]heck for|[Ll]ook for|fails? with) the (?:message|text|notice)) (?P<words>[A-Z\d][ -~]* [ -~]*)"
    ),
    re.compile(rf"(?:\w+ )?[Tt]he (?P<words>{_ANY_WORDS}) message (?:is (?:shown|displayed)|appears)"),
    re.compile(
        rf"(?P<words>{_ANY_WORDS}) (?:is (?:still |now )?(?:shown|displayed|visible)|appears|pops up|should (?:appear|pop up|be (?:shown|displayed)))(?: (?:under|below) the [\w ]+ field)?"
    ),
)
_TELLS_OF_A_DEED = re.compile(
    r"\b(?:was|were|has been|have been|successfully|is required)\b|^Thanks? |[a-z][.!]$|^\w+ (?:refused|denied|failed|expired)$"
)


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
    return _PROPER_NAME.sub(quoted, masked) if has_a_verb(masked.replace(" names the ", " is ").split()) else masked


def with_a_title_quoted(masked: str, atoms: Atoms) -> str:
    """A title has one capital and then any words. What stands on both sides of it shows where it ends."""
    found = _TITLE.search(masked)
    words = found["title"].split() if found else []
    is_prose = words and (words[0].lower() in (*PEOPLE, *KINDS, *ARTICLES, "i") or KINDS.keys() & words[1:])
    if not found or is_prose or JUDGEMENTS.intersection(words) or {"and", "or", "should"}.intersection(words):
        return masked
    return masked[: found.start("title")] + atoms.quoted(found["title"]) + masked[found.end("title") :]


def with_what_is_said_quoted(masked: str, atoms: Atoms) -> str:
    """After "says" all is the page's own. Before "appears", only words that report something, as a message does."""
    for at, pattern in enumerate(_SAID):
        found = pattern.fullmatch(masked)
        if not found or (at and not _TELLS_OF_A_DEED.search(found["words"])):
            continue
        words = found["words"].lower().split()
        is_prose = at and (
            words[0] in (*ARTICLES, "verify", "check", "then", "no", "what", "whatever", "everything")
            or KINDS.keys() & words[1:]
        )
        if not (
            is_prose
            or JUDGEMENTS.intersection(words)
            or re.search(
                r"\b(and|or|but|should|when|if)\b|[,;(]| (?:on|in) the .*(?:page|dialog|form)$", found["words"]
            )
        ):
            return masked[: found.start("words")] + atoms.quoted(found["words"]) + masked[found.end("words") :]
    return masked
