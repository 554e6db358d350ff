"""Sorting a table in a direction. One click on a header promises none, so a person looks, and clicks again."""

from __future__ import annotations

import re

from pacts.language.checks.order import ORDER_WORDS
from pacts.language.splitting import plain_form

_SORT = re.compile(
    rf"sort (?:(?P<table>the (?:\w+ )?table) |the \w+ )?by (?:the )?(?P<column>\"[^\"]+\"|\w+(?: \w+){{0,2}}?)(?: column)?,? \(?(?P<order>{ORDER_WORDS})\)?",
    re.I,
)
# A shop's list has these words in a dropdown.
OFFERED_ORDER = re.compile(r"\b(?:(?:low|high)\w* to \w+|[az] ?(?:to|-) ?[az])\)?$", re.I)


def steps_to_sort(sentence: str) -> list[str]:
    """Some headers go through three states, of which one is unsorted."""
    found = _SORT.fullmatch(plain_form(sentence[:200].rstrip(".")))
    if not found or (OFFERED_ORDER.search(found[0]) and not found["table"]):
        return []
    place = f" in {found['table']}" if found["table"] and found["table"] != "the table" else ""
    click = f"click the {found['column']} column header{place}"
    in_order = f"the {found['column']} column{place} is sorted {found['order']}"
    return [f"C{click[1:]}", *[f"Unless {in_order}, {click}"] * 2, f"Verify {in_order}"]
