"""The words that head the parts of a test, and the marks that number its steps."""

from __future__ import annotations

import re

_HEADERS = {
    "test": r"(?:test|test[ -]?case|scenario)(?: #?(?:[a-z]{1,6}[-_]?)?\d[\w.-]{0,12})?|test (?:case )?(?:name|title)"
    r"|test scenario|scenario outline|tc[-_ ]?\d[\w.-]{0,12}",
    "shared": "shared steps?",
    "login": "saved login",
    "url": "url|(?:target|start|starting|base|test|application|app|site) url",
    "steps": "steps|test (?:case )?steps|steps to (?:reproduce|execute|test)|(?:test )?procedure|actions|instructions",
    "expected": r"expected(?: (?:results?|result\(s\)|outcomes?|behaviou?r|outputs?))?|expectations?|success criteria",
    # What must hold, or what happened: its place in the test says which.
    "outcome": "(?:test )?results?|outcomes?|verifications?|validations?|checks|assertions?|(?:acceptance|pass) criteria",
    "before": "before(?: each)?|background|set-?up",
    "after": "after(?: each)?|tear-?down|clean-?up",
    "tags": "tags",
    "needs": "needs",
    "known": "known failure",
    "data": "test data|examples|data",
    "note": "description|priority|notes?|feature|pre-?(?:requisite|condition)s?|post-?conditions?|objective"
    "|test (?:case )?(?:id|description|objective|type)|actual (?:results?|behaviou?r|outcome)|objectives"
    "|(?:tested|created|written|reviewed|executed|approved|designed) (?:by|on)|(?:defect|bug) id|test (?:date|status)",
}
_HEADER = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _HEADERS.items()), re.I)
MARKER = re.compile(
    r"(?:(?P<number>\(?\d{1,4}(?:\.\d{1,2})*(?:\.\)|[.):](?!\d))|\d{1,4}(?:\.\d{1,2})?(?= [-–] |\t)(?: [-–])?"
    r"|\d{1,2}\.\d{1,2}(?= (?-i:[A-Z]))|step ?#?\d{1,4} ?[.):–—-]?|\(?[a-z][.)](?=\s))\s*"
    r"|(?P<bullet>(?:[-*+–—>]\s|o\t|[•·◦▪▫■●○‣⁃➢→\uf0b7\uf0a7]|-(?=(?-i:[A-Z])))\s*))?"
    r"(?P<box>(?:\[[ x✓✔]?\]|[☐☑☒□✓✔✅]\ufe0f?)\s*)?",
    re.I,
)
_MIGHT_BE_STEP = re.compile(
    r"(?:given|when|then|and|if|i|go|open|navigate|visit|click|tap|press|type(?! ?:)|enter|fill|select|choose|pick|check|tick|uncheck"
    r"|untick|hover|drag|scroll|wait|upload|download|switch|close|dismiss|accept|log ?in (?:as|with)|sign in|search for|set"
    r"|clear|add|remove|delete|submit|verify|assert|ensure|confirm|remember|reload|refresh|expand|double|right)\b",
    re.I,
)
_SURELY_STEP = re.compile(
    r"(?:given|when|then|click|tap|press|type(?! ?:)|fill|tick|go to|navigate to|log ?in (?:as|with))\b|(?:open|visit) \S*[/.$]"
    r"|(?:enter|select|choose|check|add|search|verify|the page) [^\"“]*[\"“]",
    re.I,
)
_CHECK = re.compile(
    r"^(?:verify|assert|(?:the )?page (?:shows|says|displays|contains|does not)|i (?:should )?see)\b|\bshould\b"
    r"|\b(?:is|are) (?:not )?(?:shown|displayed|visible)\b|\bappears\b",
    re.I,
)


def header_kind(words: str) -> str | None:
    found = _HEADER.fullmatch(" ".join(words.split())) if len(words) < 60 else None
    return found.lastgroup if found else None


def might_be_step(text: str) -> bool:
    return _MIGHT_BE_STEP.match(text) is not None or is_surely_step(text)


def is_surely_step(text: str) -> bool:
    """Stricter, for where a title is expected: titles often begin with a verb."""
    return _SURELY_STEP.match(text) is not None


def looks_like_check(text: str) -> bool:
    return _CHECK.search(text[:500]) is not None
