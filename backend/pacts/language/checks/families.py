"""The checks that are about more than one thing on the page as it is now. Each family reads a split statement, or declines."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from pacts.domain.checks import Check
from pacts.language.checks import attributes, browser_data, change, each, mail, order, requests, tables
from pacts.language.checks.parts import Parts
from pacts.language.checks.predicates import Sense
from pacts.language.checks.statements import Split, splits
from pacts.language.refusals import NoFitError

Reader = Callable[[Split, Parts], Sequence[Check]]

FIRST: tuple[Reader, ...] = (
    mail.came, mail.of_its_head, mail.of_its_contents,
    requests.status, requests.field, requests.sent,
    browser_data.stored, browser_data.console,
    tables.columns, tables.downloaded_rows,
    attributes.attribute, attributes.pictures, attributes.parameter,
    order.in_order, order.comes_before, order.at_an_end, change.adds_up, change.is_sum, change.changed,
)  # fmt: skip
# "No results" and "all boxes are ticked" are counts, so these are tried where the words are no check on one thing.
LAST: tuple[Reader, ...] = (each.of_each, each.on_each, each.only)


def read(readers: Sequence[Reader], text: str, parts: Parts) -> tuple[Split, Sequence[Check]] | None:
    text = re.sub(r"(?<=\S) to (?=(?:in|de)crease(?: by \S+)?$)", " should ", text)
    text = re.sub(
        r"^(?:i|(?:the )?(?:user|admin)) (?:should |can )?sees? (?:that )?(?=.+ (?:is|are) (?:sorted|ordered) )",
        "",
        text,
    )
    without_a_verb = [Split("there", Sense.IS, "is", text)] if text.startswith("no ") else []
    for said in (*splits(text), *without_a_verb):
        for reader in readers:
            try:
                return said, reader(said, parts)
            except NoFitError:
                continue
    return None
