"""What the heading of a column says that it holds."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

Headings = Mapping[str, Sequence[str]]  # [columns] in pacts.toml: for each kind of column, the headings given to it


class Kind(Enum):
    STEP = auto()  # one step to a row
    STEPS = auto()  # all of a case's steps, or one
    STEP_NAME = auto()
    STEP_NUMBER = auto()
    STEP_CHECK = auto()
    CHECK = auto()
    STEP_RESULT = auto()  # these two are what is expected, or what happened in a run
    RESULT = auto()
    DATA = auto()
    PARAMETERS = auto()
    ID = auto()
    TITLE = auto()
    SUMMARY = auto()
    ABOUT = auto()
    URL = auto()
    TAGS = auto()
    NEEDS = auto()
    KNOWN_FAILURE = auto()
    ITEM_TYPE = auto()
    NOTE = auto()
    UNKNOWN = auto()


STEP_KINDS = (Kind.STEP, Kind.STEPS)
CHECK_KINDS = (Kind.STEP_CHECK, Kind.CHECK)
NAME_KINDS = (Kind.ID, Kind.TITLE, Kind.SUMMARY)

_SETTINGS = {
    "steps": Kind.STEPS,
    "expected": Kind.CHECK,
    "data": Kind.DATA,
    "id": Kind.ID,
    "title": Kind.TITLE,
    "url": Kind.URL,
    "tags": Kind.TAGS,
    "notes": Kind.NOTE,
}
_LONGEST = 80
_PER_STEP = r"(test script step by step |(test )?steps? )"
# Compared with a heading's English words, in lower case. Any space may be missing, and the first that fits wins.
_PATTERNS = {
    Kind.STEP_NUMBER: rf"{_PER_STEP}(number|no|num|nr|id|position|order|index)|order id",
    Kind.STEP: rf"{_PER_STEP}(step|actions?|description|details?|content)|(user |test )?actions?|description design steps",
    Kind.STEPS: r"(manual |detailed )?(test (case )?)?(execution )?(steps?|step s)( to (execute|reproduce|perform|test|follow)| followed)?|(test )?procedure"
    r"|test script( plain text| bdd)?|(gherkin|unstructured) definition|steps separated",
    Kind.STEP_NAME: r"step name( design steps)?",
    Kind.STEP_CHECK: rf"{_PER_STEP}expected( results?)?|expected( results?)? design steps",
    Kind.NOTE: r"expected (execution |run )?(duration|effort|release|sprint).*|expected (execution|run) time.*",
    Kind.CHECK: r"expected[a-z]*|exp\b( [a-z]+( s)?)?|expectations?|(acceptance|pass|success) (criteria|conditions?)"
    r"|verifications?|validations?|checkpoints?",
    Kind.STEP_RESULT: rf"{_PER_STEP}results?",
    Kind.RESULT: r"(test )?(results?|outcomes?)",
    Kind.DATA: rf"{_PER_STEP}?(test |input )?(data|inputs?|values?)",
    Kind.PARAMETERS: r"(test )?(parameters|params)",
    Kind.ID: r"(test case|test|tc|case|issue|work item) (id|key|no|number)|(v )?id|key|tc",
    Kind.TITLE: r"(test case |test |case |tc )?(title|name)|(test )?case|test cases",
    Kind.SUMMARY: r"(test )?(summary|scenario)|test",
    Kind.ABOUT: r"(test (case )?)?(description|objective|condition)|use case",
    Kind.URL: r"((start|target|base) )?url",
    Kind.TAGS: r"tags?|labels?",
    Kind.NEEDS: "needs",
    Kind.KNOWN_FAILURE: "known failure",
    Kind.ITEM_TYPE: r"(work item|issue) type",
}
_KNOWN = {kind: re.compile(pattern.replace(" ", " ?")) for kind, pattern in _PATTERNS.items()}
_STEP_WORD = re.compile("step|action|procedure|script|definition", re.I)
# A heading made of these alone is about managing a test, not about running it. A plural counts too.
_MANAGEMENT = frozenset(
    """account additional affect approved area assigned assignee at attach attachment author automated automation
    browser bug build by candidate case category change changed comment component coverage created creator cycle date
    defect depth description designed designer device due duration effort elapsed end environment epic estimate estimated
    evidence executed execution executor fail feature fix flaky folder forecast goal hierarchy id info is issue iteration key
    last layer level link linked milestone mission modified module name no note nr number of on optional original os owner
    parent pass path plan platform point postcondition precondition prerequisite
    prerequisition priority progress project rank ref reference release remaining remark repo reporter repository req
    requirement resolution resolved reviewed reviewer risk run s scenario screenshot section serial set severity shared sl spent
    sprint sr start state status step story sub suite team template test tested tester ticket time to traceability type
    updated user version viewed vote watcher without""".split()
)
# How words for an expectation begin, in the languages that teams most often head a column in.
_EXPECTATION = re.compile(
    r"expect|result|résultat|risultat|rezultat|outcome|output|assert|verif|check|should|then|respon[sd]e|erwart|\bsoll"
    r"|ergebnis|esperad|attendu|attes[oi]|verwacht|oczekiw|očekáv|beklenen|förvänt|forvent|odotet|elvárt|diharap|mong"
    r"|ожида|очіку|результат|预期|預期|期待|期望|想定|结果|結果|기대|예상|결과|متوقع|צפוי|คาดหวัง|अपेक्षित"
)


def kind_of(heading: str, headings: Headings) -> Kind:
    return given_kind(heading, headings) or _known_kind(heading)


def heads_steps(heading: str, headings: Headings) -> bool:
    """Or their numbers. Quick, since it is asked of every cell."""
    may_head_steps = _STEP_WORD.search(heading, 0, _LONGEST) or given_kind(heading, headings)
    return bool(may_head_steps) and kind_of(heading, headings) in (*STEP_KINDS, Kind.STEP_NUMBER)


def given_kind(heading: str, headings: Headings) -> Kind | None:
    names = (setting for setting, given in headings.items() if given and _folded(heading) in map(_folded, given))
    return next((_SETTINGS[name] for name in names), None)


def speaks_of_expectations(heading: str) -> bool:
    return _EXPECTATION.search(_folded(heading)) is not None


def setting_for(heading: str, *names: str) -> str:
    """How to tell PACTS what a column holds."""
    if not heading:
        return 'give the column a heading, such as "Expected Result" or "Notes"'
    value = json.dumps([" ".join(heading.split())], ensure_ascii=False)
    return "name it under [columns] in pacts.toml: " + " or ".join(f"{name} = {value}" for name in names)


@lru_cache(maxsize=10_000)
def _folded(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", heading).casefold().split()).rstrip(" :*")


@lru_cache(maxsize=10_000)
def _known_kind(heading: str) -> Kind:
    if len(heading) > _LONGEST:
        return Kind.UNKNOWN
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower().replace("#", " number").removeprefix("custom field")
    spaced = re.sub(r"\b(pre|post)[\W_]+(?=condition|requisit)", r"\1", spaced)
    english, words = " ".join(re.findall("[a-z]+", spaced)), re.findall(r"[^\W\d_]+", spaced)
    if "as expected" in english or ("actual" in words and "expected" not in words):
        return Kind.NOTE
    if kind := next((kind for kind, pattern in _KNOWN.items() if pattern.fullmatch(english)), None):
        return kind
    if "expected" in words:
        return Kind.CHECK
    is_management = all(word in _MANAGEMENT or word.removesuffix("s") in _MANAGEMENT for word in words)
    # "Step status" is about steps, and "Additional steps" has some.
    return Kind.NOTE if words and is_management and words[-1] not in ("step", "steps") else Kind.UNKNOWN
