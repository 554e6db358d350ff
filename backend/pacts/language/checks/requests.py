"""Checks on a response, on a field of a JSON file, and on the requests that the page has made."""

from __future__ import annotations

import re
from http import HTTPStatus

from pacts.domain.checks import Bound, Check, Comparison
from pacts.domain.plan import Verb
from pacts.domain.requests import FieldIs, RequestsSent, StatusIs
from pacts.language.checks.parts import DATUM, Parts, comparison_in, fit, is_anywhere, number_in
from pacts.language.checks.predicates import Sense
from pacts.language.checks.statements import Split
from pacts.language.checks.subjects import Sort, subject_of
from pacts.language.checks.tables import FILE
from pacts.language.quotes import ATOM, Atoms
from pacts.language.refusals import NoFitError

METHOD = r"(?i:get|post|put|patch|delete|head|options)"
RESPONSE = r"(?:the )?(?:(?i:api|http|json) )?response"
_PATH = rf"{ATOM}|(?!status\b|code\b|body\b|time\b|message\b|headers?\b|text\b)[a-z_][\w.\[\]]*"
_STATUS = r"(?:(?:the|an?) )?(?:(?i:http) )?(?:(?:response )?(?:status code|status|code) (?:of )?)?(\S+)((?: \(?[A-Z][A-Za-z]*\)?)*)(?: (?:status code|status|response))?"


def path_in(words: str, holder: str) -> str:
    """Of a field of the holder. Raises `NoFitError` where the words name none."""
    pattern = (
        rf"{holder}(?:['’]s(?: field)?| (?i:json) field| field) ({_PATH})(?: field)?|{holder} ({ATOM})(?: field)?"
        rf"|(?:the )?(?:field ({_PATH})|({_PATH}) field|({ATOM}|id)) (?:in|of|from) {holder}"
    )
    return next(filter(None, fit(pattern, words).groups()))


def address_in(words: str, atoms: Atoms) -> str:
    address = atoms.plain(words)
    if " " in address or not (re.fullmatch(ATOM, words) or "/" in words):
        raise NoFitError
    return address


def status(said: Split, parts: Parts) -> list[Check]:
    own = rf"{RESPONSE}(?:['’]s)? (?:status code|status|code)|(?:the )?(?:(?i:http) status(?: code)?|status code)(?: of the response)?"
    is_its_status = re.fullmatch(own, said.subject) and said.sense in (Sense.IS, Sense.EQUALS)
    is_the_answer = re.fullmatch(rf"{RESPONSE}|the (?:request|(?i:api)|server)", said.subject)
    gives_it = is_the_answer and (
        said.sense is Sense.GIVES or (said.sense in (Sense.SHOWS, Sense.IS) and said.subject.endswith("response"))
    )
    is_got = (
        is_anywhere(said.subject)
        and said.sense in (Sense.SEES, Sense.GIVES)
        and re.search("response|status code", said.rest)
    )
    if not (is_its_status or gives_it or is_got):
        raise NoFitError
    if said.sense is Sense.IS and said.rest in ("successful", "OK", "ok"):
        return [StatusIs(values=("2xx",), negated=said.negated)]
    found = fit(_STATUS, said.rest)
    code, phrase = parts.atoms.plain(found[1]), found[2].strip(" ()")
    if said.sense is Sense.SHOWS and not re.search("status|code", said.rest):
        raise NoFitError
    is_its_name = not phrase or any(
        str(each.value) == code and each.phrase.lower() == phrase.lower() for each in HTTPStatus
    )
    if not re.fullmatch(r"[1-5](?:\d\d|xx|XX)|\$\{\w+\}", code) or not is_its_name:
        raise NoFitError
    return [StatusIs(values=(code,), negated=said.negated)]


def field(said: Split, parts: Parts) -> list[Check]:
    holder, verb = (FILE, Verb.CHECK_DOWNLOAD) if re.search(FILE, said.subject) else (RESPONSE, Verb.CHECK_RESPONSE)
    is_whole, plain, negated = re.fullmatch(holder, said.subject), parts.atoms.plain, said.negated
    path = "" if is_whole else plain(path_in(said.subject, holder))
    has = re.fullmatch(
        rf"(?:the|an?|(no)) (?:field ({_PATH})|({_PATH}) field)(?: (?:equal to|set to|of|with (?:the )?value) ({DATUM}))?",
        said.rest,
    )
    if is_whole and has and said.sense is Sense.SHOWS:
        values = (plain(has[4]),) if has[4] else ()
        return [FieldIs(values=values, negated=negated != bool(has[1]), path=plain(has[2] or has[3]), verb=verb)]
    if said.sense is Sense.SHOWS and (size := re.fullmatch(r"(.+) (?:items?|entries|entry|elements?)", said.rest)):
        bound, number = number_in(size[1])
        return [FieldIs(values=(str(number),), negated=negated, path=path, comparison=bound, counts=True, verb=verb)]
    how, value = comparison_in(said)
    is_of_its_text = is_whole and (
        how is not Comparison.CONTAINS or verb is Verb.CHECK_DOWNLOAD or not said.verb.startswith(("contain", "includ"))
    )
    if is_of_its_text or not re.fullmatch(DATUM, value):
        raise NoFitError
    return [FieldIs(values=(plain(value),), negated=negated, path=path, comparison=how, verb=verb)]


def sent(said: Split, parts: Parts) -> list[Check]:
    if (
        subject_of(said.subject, True).sort is Sort.PAGE
        and said.subject
        and (said.verb.startswith("send") or (said.subject == "there" and said.sense is Sense.IS))
    ):
        words = said.rest
    elif said.sense is Sense.IS:
        words = said.subject + fit(r"(?:sent|made|fired|issued)((?: to \S+)?)", said.rest)[1]
    else:
        raise NoFitError
    found = fit(rf"(.*?) ?(?:({METHOD}) |(?i:api|network|http) )?(?:request|call)s? (?:to|for) (\S+)", words)
    bound, number = number_in(found[1])
    bound = Bound.EXACTLY if said.is_only else bound
    values = (address_in(found[3], parts.atoms),)
    return [
        RequestsSent(values=values, negated=said.negated, method=(found[2] or "").upper(), bound=bound, number=number)
    ]
