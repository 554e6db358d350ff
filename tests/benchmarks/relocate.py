"""Find elements again after real redesigns, from memory alone, with the product's own tiers and `decide()`.

    python tests/benchmarks/relocate.py FILE.jsonl.gz [-v]

Each line of FILE is a site: `candidates` (the new page) and `targets` (old elements, with the indexes of their
matches). This script only maps those records to fingerprints and counts. The last line of its output is JSON.
"""

import gzip
import json
import re
import sys
from collections import Counter

from pacts.discovery import identity, likeness, tiers
from pacts.discovery.decide import decide
from pacts.discovery.meaning import Lexicon
from pacts.domain.element import Element, Found, Sighting
from pacts.domain.memory import Fingerprint, Memory
from pacts.domain.target import Want, named

ROLES = {"a": "link", "button": "button", "input": "textbox", "textarea": "textbox", "select": "combobox", "img": "img"}
CONTROLS = {"textbox": "text", "combobox": "select"}
LEXICON = Lexicon()


def fingerprint(record):
    role = "button" if record.get("button") and record["tag"] == "input" else ROLES.get(record["tag"], "")
    steps = record["xpath"].strip("/").split("/")[1:]
    seen = Fingerprint(
        label=(record.get("text") or record.get("alt", ""))[:80],
        tag=record["tag"],
        role=role,
        control=CONTROLS.get(role, ""),
        id=record.get("id", ""),
        name=record.get("name", ""),
        classes=tuple(record.get("class", "").split()[:6]),
        href=record.get("href", ""),
        worded=bool(record.get("text")),
        path=" > ".join(re.sub(r"\[(\d+)\]", r":nth-of-type(\1)", step) for step in steps),
        box=tuple(record["box"]),
        near=record.get("near", "")[:100],
    )
    return likeness.cleaned(seen)


def relocate(old, elements):
    """The index of the best guess, and of the element that a run would act on, if any."""
    memory = Memory(locators=tiers.locators_for(old), evidence=old)
    recall = identity.Recall(memory, LEXICON, elements)
    outcome = decide(named(old.label, Want.CLICK), tiers.propose(tiers.Query(elements, memory)), Sighting(), recall)
    picked = int(outcome.element.id) if isinstance(outcome, Found) else None
    return int(identity.ranked(recall)[0].id) if picked is None else picked, picked, outcome


def main(file, verbose):
    count = Counter()
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        sites = [json.loads(line) for line in lines]
    for site in sites:
        elements = [
            Element(str(at), source="memory", print=fingerprint(record)) for at, record in enumerate(site["candidates"])
        ]
        for target in (target for target in site["targets"] if not target.get("suspect")):
            old, right, gone = fingerprint(target), set(target["same"]), set(target["gone"])
            first, picked, outcome = relocate(old, elements)
            _, instead, _ = relocate(old, [element for element in elements if int(element.id) not in gone])
            facts = {
                "top1": first in right,
                "healed": picked in right,
                "wrong": picked is not None and picked not in right,
                "picked_when_gone": instead is not None and instead not in target["twins"],
            }
            count.update(name for name, holds in facts.items() if holds)
            count["targets"] += 1
            if verbose and (facts["wrong"] or facts["picked_when_gone"] or not facts["top1"] or not facts["healed"]):
                print(site["site"], repr(old.label), facts, getattr(outcome, "refused", ""))
    fractions = {
        name: round(count[name] / count["targets"], 4) for name in ("top1", "healed", "wrong", "picked_when_gone")
    }
    print(json.dumps(fractions | {"targets": count["targets"]}))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1], "-v" in sys.argv)
