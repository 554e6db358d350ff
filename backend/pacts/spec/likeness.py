"""How much a sentence reads like an action or a check, where nothing around it says what it is.

These are stricter than the tests in `headers`, because descriptions begin with verbs and say "should" too.
"""

from __future__ import annotations

import re

from pacts.spec.headers import is_surely_step, might_be_step

_LONGEST = 500  # characters that are looked at
_LEAD = re.compile(
    r"(?:(?:given|when|then|and|but|if|now|next|finally|also|please),? )*(?:(?:i|we|you|(?:the )?user) )?", re.I
)
_VALUE = re.compile(r"[\"“«]|(?<!\w)['‘]\w|\$\{|\s/\w|\b\d+ (?:rows?|items?|results?)\b")
_ORDER = re.compile(
    r"(?:verify|assert|ensure|expect|validate|make sure|(?:check|confirm)(?= (?:that|if|whether|for)\b))\b", re.I
)
_STATES = (
    "shown|displayed|visible|hidden|enabled|disabled|checked|unchecked|selected|empty|present|listed|redirected|gone"
)
_ON_THE_PAGE = re.compile(
    r"\b(?:shows|says|displays|contains|reads|appears|disappears|(?:i|we|you|user|should|can|not|must) sees?"
    rf"|(?:is|are|be) (?:not |no longer |still |now )?(?:{_STATES})"
    r"|(?:should|must|does|do)(?: not|n['’]t)? (?:show|say|display|contain|read|appear)"
    r"|(?:has|have) (?:\d+|the value))\b|\b(?:is|be|equals) (?:not )?[\"“/]",
    re.I,
)
_ABOUT_TESTING = re.compile(r"(?:this|these|the|each|every|all) (?:test|case|scenario|suite|spec|document)s?\b", re.I)
_INFLECTED = re.compile(r"^(go|press|search)es\b|^([a-z]+[^s\W])s\b", re.I)


def _bare(text: str) -> str:
    """ "Then the user clicks Save" is "click Save"."""
    lead = _LEAD.match(text)
    rest = text[lead.end() if lead else 0 : _LONGEST]
    return _INFLECTED.sub(r"\1\2", rest) if lead and lead[0].lower().endswith("user ") else rest


def _is_about_page(text: str) -> bool:
    outside_quotes = re.sub(r'"[^"]*"|“[^“”]*”', '""', text[:_LONGEST])
    return _ON_THE_PAGE.search(outside_quotes) is not None and not _ABOUT_TESTING.match(text)


def reads_as_check(text: str) -> bool:
    """It asks for a check, or says what a page shows."""
    return _is_about_page(text) or _ORDER.match(_bare(text)) is not None


def states_check(text: str) -> bool:
    """It says what a page shows, down to the value, so that it could be run as it stands."""
    return _VALUE.search(text[:_LONGEST]) is not None and _is_about_page(text)


def orders_check(text: str) -> bool:
    """ "Verify ...", with a value."""
    return bool(_ORDER.match(_bare(text)) and _VALUE.search(text[:_LONGEST]))


def may_be_action(text: str) -> bool:
    bare = _bare(text)
    is_check = _ORDER.match(bare) or (
        bare.lower().startswith(("the page", "check ", "confirm ")) and reads_as_check(bare)
    )
    return might_be_step(bare) and not is_check


def is_action(text: str) -> bool:
    """Unlike "Add an item", which may be a title or a goal."""
    bare = _bare(text)
    is_plain = is_surely_step(bare) or re.match(r"(?:reload|refresh) the page\b", bare, re.I)
    return bool(is_plain) and may_be_action(text)
