"""Words that say when a check is made. It is made where it stands in the test, so they add nothing to its claim."""

from __future__ import annotations

import re

from pacts.language.accounting import DEEDS, has_a_verb
from pacts.language.quotes import Atoms, atoms_in
from pacts.language.refusals import Reason, refusal
from pacts.language.vocabulary import KINDS, LABELLED, VERBS, singular

_FILLERS = (
    r"by default|at first|initially|to begin with|briefly|successfully|again|now|any ?more|any longer|yet|as well|too|anywhere|at all|either|this time"
    r"|immediately|automatically|instantly|clearly|prominently|(?:(?<=shown )|(?<=displayed )|(?<=listed ))per page|(?:to|for) (?:the |this )?(?:(?:guest |logged-in |authenticated |registered )?users?|customers?|guests?|me)|on (?:page )?load|instead|in (?:brackets|parentheses)|[io]n it|for a (?:few seconds|moment|short time|while)"
)
_FILLER = re.compile(
    rf"(?<=\S),? (?:{_FILLERS})(?= (?:(?<=by default )to|in|on|at|under|below|with|and|indicating|informing|saying|stating|that) |:? [^\x00-\x7f]$|$)"
)
# With nothing after it, the word says where to look, as a place on the screen does.
_NEARBY = re.compile(
    r"(?:(?<=appear)|(?<=appears)|(?<=shown)|(?<=listed)|(?<=displayed)) (?:underneath|beneath|below|there)$"
    r"|(?<=\S) (?:underneath|beneath)$"
)
_BARE_TEXT = re.compile(
    r"\b(?:shows?|sees?|says?|reads?|displays?|contains?|is|called|named) ([A-Z][a-z]+)(?: (?!the |in |on )[a-z']+)+$"
)
# These tell how a thing was done, and not how it is seen.
_ENDS_A_REPORT = re.compile(r"^(?!is ).*(?:(?<!display)(?<!list)ed|ent) (?:successfully|automatically)$| No .* yet$")
_PLACE = re.compile(r" (?:in|on|under) the [\w ]+$")
_DENIED = re.compile(r"\b(not|never|no longer) ")
_HAPPENING = re.compile(
    r"\w+(?:ing|ed|[st]ion|ment|ure|val)|(?:log|sign)[ -]?(?:in|out|up|on)|success|(?:second|sec|minute|step|\d+ ?m?s)s?|while|moment|delay"
    r"|time-?out|that|this|it|process|request|response|checkout|purchase|entry|error|attempt|restart|expiry|f5|sync|undo|drop",
    re.I,
)
_AS_IT_SHOULD = re.compile(r" (?:as expected|correctly|properly)\b")
_WHEN = re.compile(
    r",? (?P<word>after|upon|once(?! (?:in|on|under|within|per|only)\b)|when|while|as soon as|until|during|following|before(?= submi)|on(?= (?:hover|click|submi|selection$|save$|(?:\w+ )?failure$)))\b(?<!the following) ?(?P<event>[a-z].*|(?<=when ).+|(?<=[a-z]{2}[dye] after )[A-Z].*)$"
)
_WITHIN = re.compile(r"(?:^| )[Ww]ithin (\d{1,3}) ?(?:s|secs?|seconds?)\b(?: or less)?,?")
_WHEN_FIRST = re.compile(r"(?:[Aa]fter|[Oo]nce|[Uu]pon|[Oo]n (?:success|submit\w*|click\w*|save|load)) ?[^,:]*[,:] ")


_PRESUMED = {
    "reload|refresh|f5": "reload|refresh",
    "back|previous": r"\bback\b",
    "log out|logout|sign out": r"(log|sign)\w* ?out",
}


def presumed_by(statement: str) -> str:
    """The deeds that a tester often names only in the expectation. Without them it would hold at once."""
    when = _WHEN.search(statement) or _WHEN_FIRST.match(statement)
    return next((step for step, words in _PRESUMED.items() if when and re.search(words, when[0])), "")


def without_circumstances(statement: str, expected: bool, atoms: Atoms) -> tuple[str, int | None]:
    """Also the seconds that it allows, if it says so."""
    if _AS_IT_SHOULD.search(statement):
        # Quoted words say what is right.
        if not atoms_in(statement):
            raise refusal(Reason.JUDGEMENT, _AS_IT_SHOULD.findall(statement)[0].strip())
        statement = _AS_IT_SHOULD.sub("", statement)
    statement = _NEARBY.sub("", statement)
    if within := _WITHIN.search(statement):
        statement = _WITHIN.sub("", statement).strip()
    if expected and (first := _WHEN_FIRST.match(statement)):
        statement = statement[first.end() :]
    if (
        (when := _WHEN.search(statement))
        and not _is_in_a_name(statement, when)
        and _tells_when(statement, when["event"])
        and not re.search(r"\b(and|but|should|then)\b|[,;]", when["event"])
    ):
        # An expectation tells of the step before it. In a step, the deed would be left undone.
        names_a_deed = when["word"] in ("when", "while", "as soon as", "until", "on") or any(
            map(_is_a_deed, when["event"].split())
        )
        if re.search(r"\b(applicable|needed|necessary|relevant|appropriate)\b", when["event"]):
            raise refusal(Reason.JUDGEMENT, when[0].strip(", "))
        is_a_state = when["word"] == "while" and re.search(r" (?:is|are) (?:still )?(?:empty|blank)$", when["event"])
        if names_a_deed and not (expected or is_a_state):
            raise refusal(Reason.STRAY, atoms.written(when[0].strip(", ")))
        statement = statement[: when.start()]
    while not _ends_in_bare_text(statement) and (shorter := _FILLER.sub("", statement)) != statement:
        statement = shorter
    return statement, int(within[1]) if within else None


def _ends_in_bare_text(statement: str) -> bool:
    """In "the page shows Buy now", the last word is part of the text. "Atlas any more" would be absent from any page."""
    text = _BARE_TEXT.search(statement)
    if not text and (placed := _BARE_TEXT.search(_PLACE.sub("", statement))):
        is_a_label = placed[1].lower() in DEEDS and placed[0].endswith((f"{placed[1]} again", f"{placed[1]} now"))
        return bool(is_a_label or _ENDS_A_REPORT.search(placed[0])) and not _DENIED.search(statement)
    if not text or statement.split()[-2] in KINDS:
        return False
    if text[0].startswith("is ") and statement.endswith(f"{text[1]} again") and text[1].lower() not in DEEDS:
        return False
    is_denied = _DENIED.search(statement[: text.start(1)])
    return not is_denied or text[1].lower() in DEEDS


def _tells_when(statement: str, event: str) -> bool:
    """ "After the Cancel button" tells where, and "Once upon a time" is all one text. An absence is surer without either."""
    words = [word for word in event.split() if not word.istitle()] or event.split()
    if has_a_verb(words) or re.search(r"(?i)\b(no|not|never|gone|hidden|disappears?)\b", statement):
        return True
    if singular(words[-1]) in (*LABELLED, "item", "row", "card") and not any(map(_is_a_deed, words[:-1])):
        return False
    happens = any(_HAPPENING.fullmatch(word) or singular(word.lower()) in DEEDS for word in words)
    return happens or not _BARE_TEXT.search(_PLACE.sub("", statement))


def _is_in_a_name(statement: str, when: re.Match[str]) -> bool:
    """ "The Tell me when ready checkbox is ticked" has its only verb after the word."""
    return (
        not has_a_verb(statement[: when.start()].split())
        and has_a_verb(when["event"].split())
        and not atoms_in(statement)
        and any(KINDS.get(word) in LABELLED for word in when["event"].split())
    )


def _is_a_deed(word: str) -> bool:
    return (
        word.endswith("ing") or word in ("refresh", "reload") or word.removesuffix("s") in VERBS - {"login", "logout"}
    )
