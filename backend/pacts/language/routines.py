"""Phrases that fill a well-known form and send it: logging in and searching."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Verb
from pacts.domain.target import Reading, Target, Want, named, unnamed
from pacts.language.phrase import Phrase, Rank, Topic
from pacts.language.quotes import atoms_in
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.slots import Slots
from pacts.language.vocabulary import KINDS


def _log_in(slots: Slots) -> Action:
    if more := re.search(r", .+", slots["value"]):  # another field has begun
        raise refusal(Reason.STRAY, slots.atoms.written(more[0][2:]))
    return Action(Verb.LOG_IN, values=(slots.value("user"), slots.value()))


def _log_in_by_password(slots: Slots) -> list[Action]:
    """For a form that asks for no name."""
    return [
        Action(Verb.FILL, unnamed("the password field", Want.PASSWORD), (slots.value("word"),)),
        Action(Verb.CLICK, unnamed("the login button", Want.LOGIN)),
    ]


def _log_in_unlabelled(slots: Slots) -> Action:
    """With no word for the password, "as a buyer with orders" must not pass for one."""
    is_another_thing = " " in slots["value"] and not re.search(r"(?i)\b(pass\w*|pwd|pin)\b", slots["value"])
    if is_another_thing or re.fullmatch(r"[A-Za-z][a-z-]*", slots["value"]):
        raise refusal(Reason.DESCRIPTION, slots.atoms.written(slots["value"]))
    return _log_in(slots)


def _search(slots: Slots) -> Action:
    if (
        re.search(r"\b(for|by|should|is|are)\b|^(field|box|bar|results|placeholder) ", slots["value"])
        and not slots.example
    ):
        raise NoFitError
    box = slots.target(Want.FIELD) if "target" in slots else Target("the search box", ())
    if "target" in slots and not atoms_in(slots["value"]) and slots["target"].split()[-1].lower() not in KINDS:
        raise NoFitError
    search = named("search", Want.FIELD)
    if "target" in slots:
        search = search.inside(slots.reader.scope("in", slots["target"]))
    return Action(Verb.SEARCH, box.otherwise(search), (slots.value(),))


def _search_among(slots: Slots) -> Action:
    """The things searched may name the box or its section. A page of nothing else has a plain box."""
    box, things = named("search", Want.FIELD), slots["name"]
    if not re.fullmatch(r"(?!(?:again|by|with|using|up|placeholder)\b)[\w-]+(?: [a-z]+)?", slots.atoms.plain(things)):
        raise NoFitError
    plain = Target(box.text, (Reading(name="search", want=Want.FIELD, guess=True),))
    own = named(f"search {slots.atoms.plain(things)}", Want.FIELD).otherwise(
        box.inside(slots.reader.scope("in", f"the {things}"))
    )
    return Action(Verb.SEARCH, own.otherwise(plain), (slots.value(),))


_LOG_IN = "(log in|[do|make] [the|a] login|log into|sign in|signin|sign into|log on|sign on|authenticate|[am|is] (logged|signed) in) [[to] {name}] (with|as|using)"

ROUTINES = Topic(
    "Logging in and searching",
    "Each fills the usual fields and sends them.",
    (
        Phrase(
            f"{_LOG_IN} <user> {{user}} [and|with|using] [the] [valid] password {{value}}",
            _log_in,
            'Log in with username "ana" and password "${PASSWORD}"',
        ),
        Phrase(
            "(log in|login|sign in) (with|using) [the] password {word}",
            _log_in_by_password,
            'Log in with the password "${PASSWORD}"',
        ),
        Phrase(
            f"{_LOG_IN} [[valid] credentials] {{user}} (and|/|with|using) {{value}}|(log in|login|sign in) {{user}} / {{value}}",
            _log_in_unlabelled,
            'Sign in as "ana" / "${PASSWORD}"',
            Rank.LOOSE,
        ),
        Phrase(
            "(search for|look up) {value} (in|using|with|from) {target}",
            _search,
            'Search for "lamp" in the Products search box',
        ),
        Phrase(
            "(search [again] for|look up|search (with|using|by) [[the] (keyword|term|text|query)]) {value}",
            _search,
            'Search for "lamp"',
        ),
        Phrase("search [the] {name} for {value}", _search_among, 'Search the loans for "Atlas"'),
        Phrase("search {value} (in|using) {target}", _search, "Search lamp in the dialog", Rank.LOOSE),
        Phrase("search {value}", _search, 'Search "lamp"', Rank.ANYTHING),
    ),
)
