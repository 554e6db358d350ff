"""Checks on mail."""

from __future__ import annotations

import re

from pacts.domain.checks import Bound, Check, Comparison
from pacts.domain.mail import MailCame, Which
from pacts.language import mailing
from pacts.language.checks import subjects
from pacts.language.checks.parts import Parts, comparison_in, fit, number_in
from pacts.language.checks.predicates import Sense
from pacts.language.checks.statements import Split
from pacts.language.checks.subjects import Sort
from pacts.language.mailing import ADDRESSEE, IN_THE_MAIL, THE_MAIL
from pacts.language.quotes import ATOM
from pacts.language.refusals import NoFitError

_COUNT = r"(?:an?|the|no|any|(?:exactly |only )?(?:one|two|three|\d+))"


def came(said: Split, parts: Parts) -> list[Check]:
    if said.verb.startswith(("receiv", "get")) and subjects.subject_of(said.subject, True).sort is Sort.PERSON:
        words = said.rest
    elif said.verb.startswith(("receiv", "get")):
        words = f"{said.rest} to {fit(f'(?:the (?:user|customer) )?({ADDRESSEE})', said.subject)[1]}"
    elif said.sense is Sense.IS:
        words = said.subject + fit(r"(?:sent|received|delivered)(?: out)?(.*)", said.rest)[1]
    elif said.verb == "has" and re.search(r" (?:e-?)?mails?\b", said.rest) and re.match(r"(?:\d+|no) ", said.rest):
        words = f"{said.rest} to {fit(ADDRESSEE, said.subject)[0]}"
    elif said.verb.startswith("arriv"):
        words = f"{said.subject} {said.rest}".strip()
    else:
        raise NoFitError
    found = fit(rf"(?:({_COUNT}) )?(.+)", words)
    (bound, number), which = number_in(found[1] or "a"), mailing.which_mail(found[2], parts.atoms)
    if number and bound is Bound.EXACTLY and said.negated:
        raise NoFitError
    exactly = number if bound is Bound.EXACTLY and number else None
    return [MailCame(negated=said.negated != (number == 0), which=which, number=exactly)]


def of_its_head(said: Split, parts: Parts) -> list[Check]:
    """Its subject and its sender."""
    if re.fullmatch(rf"{THE_MAIL}(?:['’]s)? subject(?: line)?|the subject of {THE_MAIL}", said.subject):
        how, value = comparison_in(said)
        if not isinstance(how, Comparison):
            raise NoFitError
        which = Which(subject=parts.atoms.plain(fit(ATOM, value)[0]), comparison=how)
    elif re.fullmatch(THE_MAIL, said.subject) and said.sense in (Sense.IS, Sense.SHOWS):
        detail = fit(rf"(?:addressed (?=to ))?((?:from|to) (?:{ADDRESSEE}))|((?:the )?subject {ATOM})", said.rest)
        which = mailing.which_mail(f"email {detail[1] or f'with {detail[2]}'}", parts.atoms)
    else:
        raise NoFitError
    return [MailCame(negated=said.negated, which=which, is_of_the_last=True)]


def of_its_contents(said: Split, parts: Parts) -> list[Check]:
    """The message is a page, so any check on a page will do."""
    verb = "be" if said.sense is Sense.IS else "have" if said.verb == "has" else said.verb
    should = f"should{' not' * said.negated} {verb}"
    # "The email is ..." and "the email shows ..." are said of a field or a profile.
    is_its_text = (
        said.subject != "the email"
        or verb.startswith(("contain", "includ", "mention"))
        or re.search(r"\b(link|button)\b", said.rest)
    )
    if (
        re.fullmatch(rf"{THE_MAIL}(?: (?:body|text|content))?|the body of the (?:last |latest )?e-?mail", said.subject)
        and said.sense is Sense.SHOWS
        and is_its_text
    ):
        text = f"the page {should} {said.rest}"
    elif inner := re.fullmatch(rf"(.*?) ?{IN_THE_MAIL}", said.rest):
        text = f"{said.subject} {should} {inner[1] or 'shown'}"
    else:
        text = f"{fit(rf'(.+) {IN_THE_MAIL}', said.subject)[1]} {should} {said.rest}"
    return mailing.in_mail(parts.meaning(text))
