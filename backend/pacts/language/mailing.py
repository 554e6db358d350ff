"""Phrases on mail, and the words that say which message is meant."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from pacts.domain.checks import Comparison
from pacts.domain.mail import OpenMail, RememberCode, Which
from pacts.domain.plan import Action, Verb
from pacts.domain.target import Want
from pacts.language.phrase import Phrase, Rank, Topic
from pacts.language.quotes import ATOM, Atoms
from pacts.language.refusals import NoFitError, NotUnderstoodError
from pacts.language.slots import Slots

A = TypeVar("A", bound=Action)
_SENT = r"(?: (?:that |which )?(?:was |I )?(?:sent|received))"
THE_MAIL = rf"(?:the|that|this) (?:(?:last |latest )?(?:received |sent ))?e-?mail{_SENT}?"
IN_THE_MAIL = rf"(?:in|from) {THE_MAIL}(?: body| text| content)?"
ADDRESSEE = rf"{ATOM}|\S+@\S+"
_DETAILS = {
    "subject": rf"(?:with (?:the |a )?subject(?: line)?(?: of)?|whose subject is|titled|entitled):? ({ATOM})",
    "part": rf"(?:with (?:the |a )?subject containing|whose subject contains) ({ATOM})",
    "recipient": rf"(?:(?:sent |addressed )?to|for|at) ({ADDRESSEE})",
    "sender": rf"from ({ADDRESSEE})",
    "text": rf"(?:containing|saying|that (?:says|contains)|with the text) ({ATOM})",
}
_THE_CODE = (
    r"the (?:(?:verification|confirmation|security|one-time|login|sign-in|reset|\d-digit) )?(?:code|(?i:otp|pin))"
)


def which_mail(words: str, atoms: Atoms) -> Which:
    """Raises `NoFitError` where the words are not a message and what is said of it."""
    found = re.fullmatch(
        rf"(?:new |latest |newest |last |received )?((?:[a-z-]+ ){{0,2}}?)(?:e-?)?mails?(?: message)?{_SENT}??((?: .+)?)",
        words,
    )
    if not found or re.search(
        r"\b(?:valid|invalid|the|an?|no|my|correct|wrong|same|other|another|first|second|third|top|next|previous|unread)\b",
        found[1],
    ):
        raise NoFitError
    rest, said = re.sub(rf"^{_SENT}| in (?:the|my) (?:[a-z]+['’]s )?(?:inbox|mailbox)$", "", found[2]), dict[str, str]()
    for name, pattern in _DETAILS.items():
        if detail := re.search(rf",?(?: and)? {pattern}", rest):
            rest, said[name] = rest.replace(detail[0], ""), atoms.plain(detail[1])
    if rest or ("recipient" in said and not re.search(r"@|\$\{", said["recipient"])):
        raise NoFitError
    comparison, subject = (
        (Comparison.CONTAINS, said["part"]) if "part" in said else (Comparison.EQUALS, said.get("subject", ""))
    )
    return Which(
        subject, comparison, said.get("recipient", ""), said.get("sender", ""), said.get("text", ""), found[1].strip()
    )


def in_mail(actions: Sequence[A]) -> list[A]:
    return [replace(each, in_mail=True, parts=tuple(in_mail(each.parts))) for each in actions]


def names_the_code(clause: str) -> bool:
    return re.fullmatch(rf"\w+ {_THE_CODE} {IN_THE_MAIL} as \S+", clause) is not None


def _open(slots: Slots) -> Action:
    which, click = which_mail(slots["value"], slots.atoms), None
    if not re.search(r"\b(sent|received)\b", slots["value"]):
        with suppress(NotUnderstoodError):
            click = Action(Verb.CLICK, slots.reader.target(f"the {slots['value']}", Want.CLICK))
    return OpenMail(which=which, on_the_page=click)


def _remember_code(slots: Slots) -> Action:
    name = slots.atoms.plain(slots["word"]).removeprefix("$").strip("{}")
    if not names_the_code(f"remember {slots['value']} as it") or not re.fullmatch(r"[A-Za-z_]\w*", name):
        raise NoFitError
    return RememberCode(values=(name,))


MAIL = Topic(
    "Mail",
    "They need a [mailbox](mail.md). A click, a `Remember` or a check that ends with `in the email` has the message for its page.",
    (
        Phrase("(open|read) the {value}", _open, 'Open the email with the subject "Your order"', Rank.CLOSED),
        Phrase(
            "(remember|note|save|store) {value} as {word}",
            _remember_code,
            "Remember the code in the email as CODE",
            Rank.CLOSED,
        ),
    ),
)
