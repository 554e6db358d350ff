"""What a writer adds to a step without changing it: a purpose, a note in brackets, "again"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacts.language.accounting import ARTICLES, has_a_verb
from pacts.language.quotes import ATOM, Atoms, is_atom
from pacts.language.screen import ON_SCREEN
from pacts.language.vocabulary import KINDS, ORDINALS, PURPOSE_VERBS, PURPOSE_VERBS_WITH_OBJECT, RELATIONS

_TRAILING = re.compile(
    r"(?P<rest>.+?),? (?:again|once|once more|a second time|as well|too|first|instead|(?:that|which) (?:appears|opens(?: in)?(?: a new tab)?|pops up|drops down|shows up|comes up|slides (?:in|out|open)|(?:has )?(?:just )?(?:appeared|opened))|(?:when|once) (?:(?:it|he|she) (?:appears|shows up)|asked|prompted)|\((?P<note>.*)\)"
    r"|without (?!clearing|replacing|deleting)\w+ing\b.*|(?:with|using) (?:its \w+(?: icon| button)?|the mouse)|between the .+"
    r"|by clicking (?:on )?(?:the|its) (?:X|x|close)\b.*)"
)
_ENDS_ON_SCREEN = re.compile(f" {ON_SCREEN}$")
# After a bare name these are part of it: "Pay now".
_MANNER = re.compile(r"(?P<rest>.+) (?:directly|manually|only|there|now|quickly|immediately)")
_NO_NOTE = re.compile(
    rf"^(?:except|unless|only|if|but|not?|or|and|then|min\w*|max\w*|at|e\.g|in|on|for|under|next|the|twice|disabled|enabled|checked|selected|empty|defaults to)\b"
    r"|^(?:press|hit|click|type|select|verify|observe|ensure|check|make sure) |^(?:low|high|a|z) to "
    rf"|\b(?:should|must|first|second|third|last|times|(?:row|column|item) \d)\b|^x ?\d|^\d+ (?:\w+s\b|\w+ \w+ \w)|{ATOM}|^(?-i:[A-Z])[^,]*, (?-i:[A-Z])",
    re.I,
)
# A weight in kilograms is not the weight in pounds. An "x" is the picture on a button.
_UNIT = re.compile(
    r"(?!x$)[a-z]{1,2}|[%°$€£]\w?|[CFK]|[KMGT]B|USD|EUR|GBP|lbs|min(?:ute)?s?|(?:second|hour|day|week|month|year)s"
)
_A_STEP_OF_ITS_OWN = re.compile(
    rf"(?:verify|validate|check|test|ensure|select|choose|upload|type|enter|fill|tick)\b.*{ATOM}|verify|validate|ensure"
)
_BY_ITS_PURPOSE = re.compile(
    r"the (?P<kind>button|link|icon) to (?!(?:the|an?|its|my|your) )(?P<verb>[a-z]+)(?: (?:(?:back )?to )?(?:(?:the|an?|my|your|this) )?(?P<thing>.+?))??"
    rf"(?P<place> (?:in|on|at|under|next to|for) (?:the |{ATOM}|[A-Z]).*)?"
)
_LEAD_SOMEWHERE = ("go", "navigate", "return", "open", "view", "see", "visit")


def is_closed(last: str) -> bool:
    """Whether a name plainly ends with this word."""
    return is_atom(last) or last.lower() in KINDS


def is_a_note(bracket: str) -> bool:
    """Not if it narrows the step, repeats it, or holds a check of its own."""
    words = bracket.split()
    if _NO_NOTE.search(bracket) or _UNIT.fullmatch(bracket):
        return False
    return not has_a_verb(words[1:]) or words[0] in ("it", "this", "which")


def without_asides(words: list[str]) -> Iterator[list[str]]:
    """Each shorter form of the phrase."""
    if at := _start_of_purpose(words):
        words = [*words[: at - 1], words[at - 1].rstrip(",")]
        yield words
    text = " ".join(words)
    while shorter := _less_one(text):
        text = shorter
        yield text.split()


def _start_of_purpose(words: list[str]) -> int:
    for at in range(1, len(words) - 1):
        verb, rest = words[at + 1], words[at + 2 :]
        is_verb = verb in PURPOSE_VERBS or (
            verb in PURPOSE_VERBS_WITH_OBJECT
            and (
                rest
                or is_closed(words[at - 1])
                or words[at - 1].rpartition("+")[2].lower() in ("enter", "escape")
                or _ENDS_ON_SCREEN.search(" ".join(words[:at]))
            )
        )
        # Whatever stands between "to" and an article can only be a verb.
        is_before_article = (
            verb.isalpha()
            and verb.islower()
            and verb not in ARTICLES
            and {*ARTICLES, "it", "them"}.intersection(rest[:1])
        )
        if words[:at] in (["add"], ["move"], ["save"], ["copy"]) and verb not in PURPOSE_VERBS:  # "add to list"
            continue
        if words[at] == "to" and words[at - 1] not in ("next", "adjacent") and (is_verb or is_before_article):
            claims = verb in ("check", "confirm", "test", "see") and has_a_verb(rest)
            return 0 if claims or _A_STEP_OF_ITS_OWN.match(" ".join(words[at + 1 :])) else at
    return 0


def labels_by_purpose(text: str, atoms: Atoms) -> list[str]:
    """In "the button to save the draft", the purpose is no aside: nothing else says which button."""
    found = _BY_ITS_PURPOSE.fullmatch(text)
    if not found or re.search(r"\b(?:and|then|or)\b|,", found["thing"] or ""):
        return []
    verb, thing = found["verb"], atoms.plain(found["thing"] or "")
    shorter = thing.removesuffix(" page") if verb in _LEAD_SOMEWHERE and thing else verb
    # "Sign" alone is another deed than "sign out".
    names = dict.fromkeys((f"{verb} {thing}".strip(), *([] if thing in ("in", "out", "up", "off") else [shorter])))
    return [f"the {atoms.quoted(name)} {found['kind']}{found['place'] or ''}" for name in names]


def _less_one(text: str) -> str:
    if found := _TRAILING.fullmatch(text):
        return found["rest"] if found["note"] is None or is_a_note(found["note"] or "-") else ""
    found = _MANNER.fullmatch(text)
    return found["rest"] if found and is_closed(found["rest"].split()[-1]) else ""


class Hinted(NamedTuple):
    meant: Sequence[str] = ()
    guessed: Sequence[str] = ()  # the bracket may be only a note


def with_hint(text: str) -> Hinted:
    """A hint in brackets narrows the choice, so it is put into the words that would say the same outright."""
    found = re.fullmatch(r"(?P<head>.+?) \((?P<hint>[^()]+)\)", text)
    if not found:
        return Hinted()
    head, hint = found["head"], found["hint"]
    words, bare = hint.split(), hint.removeprefix("the ").removesuffix(" one")
    if side := next((each for each in (hint, f"at the {bare}") if re.fullmatch(ON_SCREEN, each)), None):
        return Hinted([f"{head} {side}"])
    if bare in (*ORDINALS, "last"):
        return Hinted([f"the {bare} {head.removeprefix('the ')}"])
    if words[0] in RELATIONS or " ".join(words[:2]) in RELATIONS:
        return Hinted([f"{head} {hint}"])
    if KINDS.get(words[-1]) == "icon" and len(words) > 1:
        return Hinted([head], [hint])
    is_a_name = len(words) <= 3 and (hint[0].isupper() or is_atom(hint)) and not has_a_verb(words[1:])
    return Hinted(guessed=[f"{head} in {hint}", f"{head} next to {hint}"] if is_a_name else [])
