"""Steps that depend on the page: "If the tour is shown, click Skip"."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pacts.domain.checks import Check, ElementShown
from pacts.domain.plan import Action, Verb
from pacts.domain.target import Reading, Scope, Want, unnamed
from pacts.language.accounting import has_a_verb
from pacts.language.quotes import Atoms
from pacts.language.refusals import NotUnderstoodError
from pacts.language.sentence import MOST_CHARACTERS, MOST_WORDS, Sentence
from pacts.language.vocabulary import KINDS

_LEADING = re.compile(r"(?:(?:and|then|but|now),? )?(if|unless|in case) (.+)", re.I)
_TOURS = ("tour", "walkthrough", "tutorial", "onboarding", "intro")
_THERE = "(?:shown|visible|present|displayed|there)"
# A label may hold an "if" ("Alert me if stock is low"), so a condition that names its subject needs the comma.
_TRAILING = re.compile(
    rf"(.+?)(?:,? (?:only )?if (?P<own>(?:it is |it's )?{_THERE}|(?:it|one|an? (?:dialog|pop-?up|prompt|confirmation)) (?:appears|exists|shows up|pops up|comes up|opens|is shown)|asked|prompted)|, (?:only )?(?P<word>if|unless) (?P<other>.+))",
    re.I,
)
_A_DIALOG = ElementShown(unnamed("dialog", Want.ANY, "dialog"))
_LAST_CLAUSE = re.compile(r"(.+?),? (?:and then|and|then) ((?:accept|confirm|dismiss|cancel|close)s?\b.* if [a-z' ]+)")
_IF_ASKED = re.compile(
    r"(?:(?:you are|i am) )?(?:asked|prompted)(?: to confirm| for confirmation)?|an? confirmation (?:appears|pops up|opens|is shown)"
)


@dataclass(frozen=True, slots=True)
class Condition:
    action: Action
    then: str
    subject: str  # what "it" means in the guarded step


def is_conditional(text: str) -> bool:
    return _LEADING.match(text) is not None


def steps_in(text: str) -> list[str]:
    """In "Click Delete and accept the dialog if one opens", only the answer depends on it."""
    if len(text) > MOST_CHARACTERS or " if " not in text or is_conditional(text):
        return [text]
    atoms = Atoms()
    masked = atoms.mask(text).rstrip(".")
    found = _LAST_CLAUSE.fullmatch(masked) if len(masked.split()) <= MOST_WORDS else None
    return [atoms.written(found[1]), atoms.written(found[2])] if found and _TRAILING.fullmatch(found[2]) else [text]


def read(text: str, previous: str, is_step: Callable[[str, str], bool]) -> Condition | None:
    if len(text) > MOST_CHARACTERS or not re.search(r"\b(if|unless|in case) ", text, re.I):
        return None
    atoms = Atoms()
    masked = atoms.mask(text).rstrip(".")
    if len(masked.split()) > MOST_WORDS:
        return None
    if lead := _LEADING.fullmatch(masked):
        if re.search(r"\b(otherwise|else|if not)\b", masked, re.I):
            raise NotUnderstoodError('it has two branches; write one step with "If" and one with "Unless"')
        marked = list(re.finditer(r",? then,? |[,:] ", lead[2]))
        for cut in marked or re.finditer(" ", lead[2]):
            then = atoms.written(lead[2][cut.end() :])
            found = _condition(atoms.written(lead[2][: cut.start()]), lead[1], then, previous)
            if found and not is_conditional(then) and is_step(then, found.subject):
                return found
        raise NotUnderstoodError('a condition reads "If CHECK, STEP", as in: If "Take the tour" is shown, click Skip')
    trail = _TRAILING.fullmatch(masked)
    if not trail and re.search(rf"\w if (?:it is |it's ){_THERE}[,;]", masked, re.I):
        raise NotUnderstoodError("a condition comes at the start or the end of its line; split the line")
    if not trail or not is_step(then := atoms.written(trail[1]), previous):
        return None
    first = next(iter(Sentence.tried(then, previous)), None)
    if trail["other"]:
        own = first.target.text if first and first.target else previous  # "Untick Urgent, if it is ticked"
        if found := _condition(atoms.written(trail["other"]), trail["word"], then, own):
            return replace(found, subject=previous) if trail["other"].startswith("it ") else found
        raise NotUnderstoodError("its condition is not a check")
    if first and first.verb is Verb.ANSWER:
        return Condition(Action(Verb.IF, parts=(_A_DIALOG,)), then, previous)
    if not first or not first.target or first.verb.is_check or trail["own"].startswith(("asked", "prompted", "a ")):
        raise NotUnderstoodError('it does not say what has to be shown; begin with "If ... is shown,"')
    return Condition(Action(Verb.IF, parts=(ElementShown(first.target),)), then, previous)


def _condition(check: str, word: str, then: str, previous: str) -> Condition | None:
    if _IF_ASKED.fullmatch(check):
        return Condition(Action(Verb.IF, negated=word.lower() == "unless", parts=(_A_DIALOG,)), then, "dialog")
    # After "Verify", a capital marks a label, as it does after "If".
    is_stated = has_a_verb(check.split()[1:])
    actions = (Sentence.tried(f"Verify that {check}", previous) if is_stated else []) or Sentence.tried(
        check, previous, verbless=False
    )
    checks = [each for each in actions if isinstance(each, Check)]
    if not checks or checks != actions:
        return None
    first = checks[0]
    subject = first.target.text if first.target else f'"{first.value}"' if first.values else previous
    parts = tuple(replace(each, eventually=False) for each in checks)
    return Condition(Action(Verb.IF, negated=word.lower() == "unless", parts=parts), then, subject)


def with_clues(condition: Action, guarded: Action) -> Action:
    """ "The tour" describes a thing that seldom says "tour". Its markup may, around the control that the step is after."""
    check, inner = condition.parts[0], guarded.target
    if (
        check.verb is not Verb.CHECK_VISIBLE
        or not check.target
        or not re.fullmatch("[a-z]{3,}( [a-z]+)?", check.target.text)
    ):
        return condition
    word, subject = check.target.text.split()[0], check.target
    if word in KINDS or not inner or inner == subject:
        return condition
    places = [Reading(selector=f"marked={word}", want=Want.AREA)]
    if word in _TOURS and re.match(r'"?skip\b', inner.text, re.I):
        places.append(Reading(kind="dialog", want=Want.AREA))
    for place in places:
        subject = subject.otherwise(inner.inside(Scope("in", subject.text, (place,))))
    return replace(condition, parts=(replace(check, target=subject), *condition.parts[1:]))
