"""Joins the halves of a step that an editor wrapped. Only the grammar can tell a half from a whole."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from pacts.domain.plan import Line
from pacts.language.conditions import is_conditional
from pacts.language.sentence import Sentence
from pacts.language.shared import Phrases

MOST_PIECES = 20
_DANGLING = re.compile(
    r"(?:,|\s(?:and|then|or|the|an?|into|of|with|for|from|under|that|is|are|not|should|named|called))$"
)
_MAY_DANGLE = re.compile(r"\s(?<!log )(?<!sign )(?<!check )(?:in|on|to|at|as)$", re.I)


def unwrapped(lines: Sequence[Line], phrases: Phrases) -> list[Line]:
    joined: list[Line] = []
    pieces = 0
    for line in lines:
        last = joined[-1] if joined else None
        if last and line.wraps and pieces < MOST_PIECES and not last.bullets and _goes_on(last, line, phrases):
            joined[-1] = replace(
                last,
                text=f"{last.text} {line.text}",
                bullets=line.bullets,
                table=line.table,
                values=last.values + line.values,
            )
            pieces += 1
        else:
            joined.append(line)
            pieces = 1
    return joined


def _goes_on(last: Line, line: Line, phrases: Phrases) -> bool:
    def is_whole(text: str, verbless: bool = True) -> bool:
        return phrases.is_used_in(text) or bool(Sentence.tried(text, "it", verbless))

    if last.expected != line.expected:
        return False
    whole = f"{last.text} {line.text}"
    is_cut = last.text.replace('\\"', "").count('"') % 2 or last.text.count("“") > last.text.count("”")
    if is_cut and not is_whole(last.text):
        return True
    if _DANGLING.search(last.text):
        return line.wraps != "next" or not (is_whole(last.text) and is_whole(line.text))
    if line.wraps == "lower" and re.match(r"(and|then|but|or) |if [^,]*$", line.text):
        return True
    if is_conditional(line.text) or is_whole(line.text, verbless=line.wraps != "lower"):
        # "Type x into the" + "Search box": a step that is no step without its next line.
        return (
            line.wraps != "next"
            and not last.expected
            and not is_whole(last.text)
            and (is_whole(whole) or is_conditional(last.text))
        )
    if line.wraps == "lower":
        return True
    if line.wraps == "next":
        return (
            (not is_whole(last.text) or bool(_MAY_DANGLE.search(last.text))) and is_whole(whole) and not last.expected
        )
    # Words that change nothing would be swallowed, and they may be a step that is not understood.
    return last.expected or Sentence.tried(whole, "it") != Sentence.tried(last.text, "it") or not is_whole(last.text)
