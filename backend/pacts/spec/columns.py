"""Which column of a table of test cases holds what."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pacts.spec.grids import Row
from pacts.spec.headers import MARKER, is_surely_step, looks_like_check

Headings = Mapping[str, Sequence[str]]  # [columns] in pacts.toml: for each kind of column, the headings given to it

_PER_STEP = r"(test ?script step by step |steps? |test steps? )"
# Headings are compared in lower case, letters only. Of several for an ID, a title or a URL, the first listed wins.
_HEADINGS = {
    "step": rf"{_PER_STEP}(step|actions?|description|details?|content)|actions?|description design steps",
    "steps": r"(test |test case )?(steps?|step s)( to (execute|reproduce|perform))?|(test )?procedure|test script( plain text| bdd)?",
    "step check": rf"{_PER_STEP}(expected( results?)?|results?)|expected( results?)? design steps",
    "check": r"(expected|exp)( \w+( s)?)?|expectations?|(acceptance|pass|success) criteria|verifications?|validations?|checkpoints?",
    "data": rf"{_PER_STEP}?(test |input )?(data|inputs?|values?)",
    "id": r"(test ?case|test|tc|case|issue) ?(id|key|no|number)|id|key|tc",
    "title": r"(test ?case |test |case )?(title|name)|test ?case",
    "summary": r"(test )?(summary|scenario)|test",
    "about": r"(test |test case )?(description|objective|condition)|use case",
    "url": r"((start|target|base) )?url",
    "tags": r"tags?|labels?",
    "type": r"work item type",
    "never run": r".*(actual|status|pre ?(condition|requisite)|post ?condition|notes?|comments?|remarks?|defect|section|suite).*",
}
_NUMBER = re.compile(r"(?:step ?)?#?\d{0,4}\.?\d?", re.I)


@dataclass
class Columns:
    kinds: dict[str, list[int]]
    numbered: list[tuple[int, bool]]  # "Step 1", "Expected 1", "Step 2": each with whether it is a check
    unread: list[int]  # under an unknown heading, though their cells read like steps or checks

    def cell(self, row: Row, kind: str) -> str:
        return next((row.cells[at] for at in self.kinds.get(kind, ()) if at < len(row.cells) and row.cells[at]), "")


def columns_of(header: Row, below: list[Row]) -> Columns | None:
    """None where the row is no header of test cases."""
    names = [" ".join(re.findall("[a-z]+", cell[:80].lower().replace("#", " number"))) for cell in header.cells]
    kinds: dict[str, list[int]] = defaultdict(list)
    for at, name in enumerate(names):
        kinds[next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, name)), "")].append(at)
    if not kinds["step"] + kinds["steps"]:
        return None

    def cells(at: int) -> list[str]:
        return [row.cells[at] for row in below if at < len(row.cells) and row.cells[at]]

    def only_counts(at: int) -> bool:
        return 2 * sum(map(bool, map(_NUMBER.fullmatch, cells(at)))) > len(cells(at))

    for kind in ("step", "steps"):
        kinds[kind] = [at for at in kinds[kind] if not only_counts(at)]
    if not kinds["step"] + kinds["steps"]:  # "Step" counts, and the words are under "Description"
        kinds["step"], kinds["about"] = kinds["about"][-1:], kinds["about"][:-1]
    kinds["title"] = kinds["title"] + kinds["summary"] or ([] if kinds["id"] else kinds["about"])
    if not kinds["check"] + kinds["step check"] and kinds["data"] and "result" in names:  # Action, Data, Result
        kinds["check"].append(names.index("result"))
    checks = kinds["check"] + kinds["step check"]
    numbered = [
        (at, at in checks)
        for at in sorted(kinds["step"] + kinds["steps"] + checks)
        if re.search(r"\d", header.cells[at])
    ]
    for kind in ("step", "steps", "check", "step check"):
        kinds[kind] = [at for at in kinds[kind] if at not in dict(numbered)]
    texts = {
        at: [MARKER.sub("", cell, 1) for cell in cells(at)]
        for at in kinds.pop("", [])
        if names[at] and at not in checks
    }
    unread = [
        at for at, found in texts.items() if any(is_surely_step(text) or looks_like_check(text) for text in found)
    ]
    return Columns({kind: found for kind, found in kinds.items() if found}, numbered, unread)
