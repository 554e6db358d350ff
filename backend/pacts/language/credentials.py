"""A name, a password and whatever else a login asks for, in one list and with no quotation marks."""

from __future__ import annotations

import re

from pacts.language.accounting import DESCRIPTORS
from pacts.language.quotes import Atoms
from pacts.language.vocabulary import VERBS

LISTED = r"\b(?P<verb>(?:log|sign)s? in (?:as|with|using)|enters?) (?P<all>(?=.*(?:password| / )).+?)(?=$|,? (?:and )?then |,? and (?:click|press|submit))"
_BETWEEN = re.compile(r",? and |, |,? with ")
_CAPTION = r"(?:the )?(?P<caption>user ?name|[a-z]+)"
_PAIRS = (re.compile(rf"{_CAPTION} (?P<value>\S+)"), re.compile(rf"(?P<value>\S+) as {_CAPTION}"))
_OF_THE_USER = ("username", "user name", "user", "name", "login", "email")


def one_by_one(found: re.Match[str], atoms: Atoms) -> str:
    """The words as they were, unless each item is a caption and a value, and there are more than the usual two."""
    first, *rest = _BETWEEN.split(found["all"])
    if both := re.fullmatch(r"(\S+) / (\S+)", first):
        first, rest = both[1], [f"password {both[2]}", *rest]
    items = [first if " " in first else f"username {first}", *rest]
    pairs = [next(filter(None, (pattern.fullmatch(item) for pattern in _PAIRS)), None) for item in items]
    given = {
        pair["caption"]: pair["value"]
        for pair in pairs
        if pair and pair["caption"] not in VERBS | DESCRIPTORS - {"login"}
    }
    user = next((caption for caption in given if caption in _OF_THE_USER), "")
    if len(given) < max(len(items), 3) or not user or given.get("password", "a").isalpha():
        return found[0]
    typing = {caption: f"type {atoms.quoted(value)} into {caption}" for caption, value in given.items()}
    if found["verb"].lower().startswith("enter"):
        return ", then ".join(typing.values())
    others = (step for caption, step in typing.items() if caption not in (user, "password"))
    return f"{', then '.join(others)}, then log in as {atoms.quoted(given[user])} with password {atoms.quoted(given['password'])}"
