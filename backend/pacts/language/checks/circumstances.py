"""Words that say when a check is made. It is made where it stands in the test, so they add nothing to its claim."""

from __future__ import annotations

import re

from pacts.language.quotes import Atoms, atoms_in
from pacts.language.refusals import Reason, refusal
from pacts.language.vocabulary import VERBS

_FILLERS = (
    r"by default|at first|initially|to begin with|briefly|successfully|again|now|any ?more|any longer|yet|as well|too|anywhere|at all"
    r"|immediately|automatically|instantly|clearly|prominently|per page|(?:to|for) (?:the )?(?:user|customer|me)|on (?:page )?load|instead|in it"
)
_FILLER = re.compile(
    rf"(?<=\S),? (?:{_FILLERS})(?= (?:in|on|at|under|below|with|and|indicating|informing|saying|stating|that) |:? [^\x00-\x7f]$|$)"
)
_AS_IT_SHOULD = re.compile(r" (?:as expected|correctly|properly)\b")
_WHEN = re.compile(
    r",? (?P<word>after|upon|once|when|while|as soon as|following|on(?= (?:hover|click|submi)))\b(?<!the following) ?(?P<event>[a-z].*|(?<=when ).+)$"
)
_WITHIN = re.compile(r"(?:^| )[Ww]ithin (\d{1,3}) ?(?:s|secs?|seconds?)\b,?")
_WHEN_FIRST = re.compile(r"(?:[Aa]fter|[Oo]nce|[Uu]pon|[Oo]n (?:success|submit\w*)) ?[^,]*, ")


def without_circumstances(statement: str, expected: bool, atoms: Atoms) -> tuple[str, int | None]:
    """Also the seconds that it allows, if it says so."""
    if _AS_IT_SHOULD.search(statement):
        # Quoted words say what is right.
        if not atoms_in(statement):
            raise refusal(Reason.JUDGEMENT, _AS_IT_SHOULD.findall(statement)[0].strip())
        statement = _AS_IT_SHOULD.sub("", statement)
    if within := _WITHIN.search(statement):
        statement = _WITHIN.sub("", statement).strip()
    if expected and (first := _WHEN_FIRST.match(statement)):
        statement = statement[first.end() :]
    if (when := _WHEN.search(statement)) and not re.search(r"\b(and|but|should|then)\b|[,;]", when["event"]):
        # An expectation tells of the step before it. In a step, the deed would be left undone.
        names_a_deed = when["word"] in ("when", "while", "as soon as", "on") or any(
            map(_is_a_deed, when["event"].split())
        )
        if names_a_deed and not expected:
            raise refusal(Reason.STRAY, atoms.written(when[0].strip(", ")))
        statement = statement[: when.start()]
    while (shorter := _FILLER.sub("", statement)) != statement:
        statement = shorter
    return statement, int(within[1]) if within else None


def _is_a_deed(word: str) -> bool:
    return (
        word.endswith("ing") or word in ("refresh", "reload") or word.removesuffix("s") in VERBS - {"login", "logout"}
    )
