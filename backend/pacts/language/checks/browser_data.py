"""Checks on cookies, on storage and on the console."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.browser_steps import ConsoleError, Storage, StoredIs
from pacts.domain.checks import Check, Comparison
from pacts.language.checks.parts import DATUM, Parts, comparison_in, existence, fit
from pacts.language.checks.predicates import Sense
from pacts.language.checks.statements import Split
from pacts.language.quotes import ATOM, Atoms
from pacts.language.refusals import NoFitError

STORAGE = r"(?:the )?(?:browser(?:['’]s)? )?(?i:local|session) ?[Ss]torage"
# "The consent cookie" describes one. Its name is quoted, or could be nothing else.
_NAME = rf"{ATOM}|\w*[_\d]\w*|[a-z]+[A-Z]\w*"
STORED = (
    rf"(?:(?:the|an?) )?(?:cookie (?:named |called )?(?:{_NAME})|(?:{_NAME}) cookie"
    rf"|(?:(?:key|item|entry) )?(?:{_NAME})(?: key| item| entry)? (?:in|from) {STORAGE}|{STORAGE} (?:key|item|entry|value) (?:{_NAME}))"
)
_CONSOLE = r"(?:the )?(?:(?i:browser|browser's|devtools|developer|javascript|js) )?console"


def storage_in(words: str) -> Storage:
    if "cookie" in words.lower().split() or "cookies" in words.lower():
        return Storage.COOKIE
    return Storage.LOCAL if re.search("local ?storage", words, re.I) else Storage.SESSION


def name_in(stored: str, atoms: Atoms) -> str:
    return atoms.plain(re.findall(rf"(?<!\S)(?:{_NAME})(?!\S)", re.sub(STORAGE, "", stored))[0])


def stored(said: Split, parts: Parts) -> list[Check]:
    subject, rest, negated = said.subject, said.rest, said.negated
    if re.fullmatch(STORAGE, subject) and said.sense is Sense.IS and rest in ("empty", "cleared"):
        return [StoredIs(negated=not negated, storage=storage_in(subject))]
    if re.fullmatch(STORAGE, subject) and said.sense is Sense.SHOWS:
        found = fit(
            rf"(?:(?:the|an?|(no)) )?(?:key |item |entry )?({_NAME})(?: key| item| entry)?(?: (?:=|set to|equal to|with (?:the )?value) ({DATUM}))?",
            rest,
        )
        values = tuple(parts.atoms.plain(each) for each in found.groups()[1:] if each)
        return [StoredIs(values=values, negated=negated != bool(found[1]), storage=storage_in(subject))]
    if said.sense is Sense.IS and (place := re.fullmatch(rf"(?:stored |saved |present )?(in {STORAGE})", rest)):
        subject, rest = f"{subject} {place[1]}", "stored"
        said = replace(said, subject=subject, rest=rest)
    if re.fullmatch(STORED, subject):
        name, storage = name_in(subject, parts.atoms), storage_in(subject)
        if said.sense is Sense.IS and re.fullmatch("gone|removed|deleted|cleared|absent|missing", rest):
            return [StoredIs(values=(name,), negated=not negated, storage=storage)]
        if rest and not re.fullmatch("set|present|there|stored|saved|created", rest):
            how, value = comparison_in(said)
            if not isinstance(how, Comparison) or not re.fullmatch(DATUM, value):
                raise NoFitError
            return [StoredIs(values=(name, parts.atoms.plain(value)), negated=negated, storage=storage, comparison=how)]
    thing, negated = existence(said)
    if thing == "cookies" and said.sense is Sense.IS and rest in ("set", "stored"):
        return [StoredIs(negated=negated)]
    return [StoredIs(values=(name_in(fit(STORED, thing)[0], parts.atoms),), negated=negated, storage=storage_in(thing))]


def console(said: Split, parts: Parts) -> list[Check]:
    if re.fullmatch(_CONSOLE, said.subject) and said.sense is Sense.IS and said.rest in ("clean", "free of errors"):
        return [ConsoleError(negated=not said.negated)]
    if re.fullmatch(_CONSOLE, said.subject) and said.sense is Sense.SHOWS:
        said = Split("there", Sense.IS, "is", f"{said.rest} in the console", said.negated)
    thing, negated = existence(said)
    found = fit(
        rf"(?:(console)|((?i:javascript|js|script|uncaught)))? ?errors?(?: (?:saying |containing )?({ATOM}))?( (?:in|to|on) {_CONSOLE})?(?: on the page)?",
        thing,
    )
    if not (found[1] or found[2] or found[4]):
        raise NoFitError
    return [
        ConsoleError(
            values=(parts.atoms.plain(found[3]),) if found[3] else (), negated=negated, is_of_scripts=bool(found[2])
        )
    ]
