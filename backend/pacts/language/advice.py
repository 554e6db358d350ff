"""A wording to write in place of a refused one. It parses, and keeps the writer's own values."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator
from functools import lru_cache

from pacts.language.accounting import ARTICLES, DESCRIPTORS
from pacts.language.quotes import Atoms, atoms_in
from pacts.language.refusals import NotUnderstoodError, Reason
from pacts.language.sentence import Sentence
from pacts.language.splitting import plain_form
from pacts.language.vocabulary import VERBS

BLANK = '"..."'  # for the writer to fill in
_STATES = re.compile(
    r"^(verify|check|assert|ensure|confirm|validate|make sure|observe)\b|\b(is|are|should|must|has|shows|displays|contains|sees?)\b",
    re.I,
)
# No plain step keeps the point of such a sentence, and one that lost it would do harm.
_TURNS_THE_SENSE = re.compile(
    r"\b(if|unless|while|after|before(?= \w+ing)|so that|but|wait|instead)\b|^(do not|don't|never|as) |\bnot logged|\((?!e\.g)|\bnot$",
    re.I,
)
_MENDED = (
    (
        r"^\w+ (?:that )?(.+?),? after (?:reloading|refreshing|a (?:page )?(?:reload|refresh))(?: the page)?$",
        r"Reload the page, then verify \1",
    ),
    (r"^(\w+) (?:on )?(?:the )?(.+) \((?:the )?(first|second|third|last)(?: one)?\)$", r"\1 the \3 \2"),
    (r"^(.+?) \(((?:verify|check) .+)\)$", r"\1, then \2"),
)
_TYPING = ("type", "enter", "fill", "input", "provide", "write", "set", "paste")
_ON_NO_BUTTON = ARTICLES | frozenset("am is are have has see skip ignore review inspect find test".split())
_IN_PLACE = {Reason.EVERY: "every row", Reason.MAIL: "the email that was sent"}


@lru_cache(maxsize=4096)  # each row of a data table repeats its test's mistakes
def wording_for(text: str, reason: Reason, words: str, expected: bool = False) -> str:
    """Nothing where no step could safely stand in its place."""
    for pattern, replacement in _MENDED:
        if (
            (mended := re.sub(pattern, replacement, text[:300].rstrip("."))) != text[:300].rstrip(".")
            and Sentence.tried(mended)
            and not expected
        ):
            return mended
    if reason is Reason.BROWSER or _TURNS_THE_SENSE.search(re.sub(r'"[^"]*"', "", text)):
        return ""
    text = text[:300].rstrip(".")
    kept, clause = _after_what_is_understood(text, words)
    for candidate in _candidates(clause, reason, words, expected):
        whole = kept + (candidate[0].lower() + candidate[1:] if kept else candidate)
        actions = Sentence.tried(whole, verbless=False)
        if actions and whole != text and (not expected or all(each.verb.is_check for each in actions)):
            return whole
    return f"Verify the page shows {BLANK}" if expected else ""


def _after_what_is_understood(text: str, words: str) -> tuple[str, str]:
    """The clauses before the fault stay as they are."""
    fault = text.find(words) if words else 0
    for joint in reversed(list(re.finditer(r",? (?:and then|then|and) ", text[: max(fault, 0)]))):
        if Sentence.tried(text[: joint.start()], verbless=False):
            return text[: joint.end()], text[joint.end() :]
    return "", text


def _candidates(text: str, reason: Reason, words: str, expected: bool) -> Iterator[str]:
    verb, _, rest = plain_form(text).partition(" ")
    is_check = expected or (_STATES.search(text) and verb.lower() not in _TYPING)
    if text.count('"') % 2:
        yield f'{text}"'
    if words and words in text:
        if reason is Reason.DESCRIPTION and verb.lower() in _TYPING and rest == words:
            yield f"Type {BLANK} into {_field_for(words)}"
        if reason is Reason.DESCRIPTION:
            yield text.replace(words, BLANK, 1)
        if reason is Reason.STRAY and not re.search("[\"'“]", words) and not is_check:
            yield text.replace(words, f'"{words}"', 1)
    if reason is Reason.EVERY and not is_check:
        yield re.sub(r"\b(?:[Ee]ach|[Ee]very)\b", "the first", text)
    if reason is Reason.UNKNOWN and verb.lower() not in VERBS and not verb.endswith("s"):
        # Only a slip of the fingers is put right: a verb that is merely like ours may mean something else.
        for respelt in difflib.get_close_matches(verb.lower(), sorted(VERBS), cutoff=0.8):
            yield f"{respelt.title()} {rest}"
    yield from _checks(text, reason, _quotations(text)) if is_check else _actions(verb, rest, _quotations(text))


def _field_for(description: str) -> str:
    """ "A valid town" goes into the town."""
    name = [word for word in description.split() if word.lower() not in ARTICLES | DESCRIPTORS]
    return " ".join(name) if 0 < len(name) <= 2 else BLANK


def _quotations(text: str) -> list[str]:
    atoms = Atoms()
    try:
        return [atoms.written(atom) for atom in atoms_in(atoms.mask(text))]
    except NotUnderstoodError:  # the refusal has said so
        return []


def _checks(text: str, reason: Reason, quoted: list[str]) -> Iterator[str]:
    is_negated = re.search(r"\b(not|no|never|none)\b|n['’]t\b", re.sub(r'"[^"]*"', "", text), re.I)
    verb = "does not show" if is_negated and reason not in (Reason.LOOK, Reason.CHANGE, Reason.ORDER) else "shows"
    if reason is Reason.ORDER:
        yield (
            f"Verify {quoted[0]} comes before {quoted[1]}"
            if quoted[1:]
            else f"Verify the {BLANK} column is sorted A to Z"
        )
    if reason is Reason.CHANGE:
        yield f"Verify the {quoted[0] if quoted else BLANK} value is unchanged"
    yield f"Verify {_IN_PLACE.get(reason, 'the page')} {verb} {' and '.join(quoted) or BLANK}"


def _actions(verb: str, rest: str, quoted: list[str]) -> Iterator[str]:
    if verb.lower() in _TYPING:
        field = re.search(r"\b(?:in|into) (.+)", rest)
        yield f"Type {quoted[0] if quoted and not field else BLANK} into {field[1] if field else quoted[1] if len(quoted) > 1 else BLANK}"
        yield f"Type {quoted[0] if quoted else BLANK} into {BLANK}"
    if verb.lower() in ("select", "choose", "pick"):
        yield f"Select {quoted[0] if quoted else BLANK} from {quoted[1] if len(quoted) > 1 else BLANK}"
    if re.match(r"(log|sign) ?(in|on)", f"{verb} {rest}", re.I) or re.search("(?<!not )(logged|signed) in", rest):
        yield f'Log in with username {quoted[0] if quoted else BLANK} and password "${{PASSWORD}}"'
    if (
        verb.lower() not in VERBS - {"delete", "remove", "edit", "add"}
        and verb.lower() not in _ON_NO_BUTTON
        and rest
        and (rest.split()[0] in ARTICLES or quoted)
    ):
        yield f'Click "{verb.title()}" for {rest}'
    if (
        re.fullmatch(r"[A-Z][a-z]+", verb)
        and verb.lower() not in _ON_NO_BUTTON | VERBS
        and re.fullmatch(r"(to )?[a-z]+", rest)
    ):
        yield f'Click "{verb} {rest}"'
    if len(quoted) == 1 and verb.lower() in ("click", "press", "tap"):
        yield f"Click {quoted[0]}"
