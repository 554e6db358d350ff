"""What a statement is about: what its pronouns stand for, and the many ways to speak of the tester and of the page."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.language.accounting import DEEDS
from pacts.language.antecedents import pointing_back
from pacts.language.checks import addresses, subjects
from pacts.language.checks.predicates import Predicate
from pacts.language.checks.statements import Statement
from pacts.language.checks.subjects import kind_of
from pacts.language.quotes import Atoms
from pacts.language.records import may_be_the_page
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.vocabulary import (
    COMMON_NOUNS,
    KINDS,
    PEOPLE,
)

_SOMEONE = re.compile(
    rf"[Tt]he (?!(?:{'|'.join(sorted({*KINDS, *COMMON_NOUNS} - {*PEOPLE}))})$)[a-z]+(?:er|or|ant|ent|ist|ee|ate|ian|lord|man)"
)
_WAS_CLICKED = re.compile(r"[Tt]he (?:link|button)")  # in an expectation, by the step before it
_BY_NAME_OR_ROLE = re.compile(r"(?!No|Only|Every|Any|Other|All|Each|Both|Neither)[A-Z][a-z]+(?: [A-Z][a-z]+)?")
_IS_LED = re.compile(r"lands?|ends?|arrives?|is(?:redirected|taken)")


def with_pronouns_resolved(said: Statement, previous: str, atoms: Atoms) -> Statement:
    """`previous` is what the step before it named."""
    said = replace(said, subject=_subject(said, previous, atoms))
    if previous and re.fullmatch(r"(?:under|below|beside|next to) (?:it|that \w+)", said.place):
        said = replace(said, place=pointing_back(f"x {said.place}", previous, atoms)[2:])
    if said.predicate is Predicate.SEES and previous and re.match(r"it (?:in|under|on) ", said.value):
        if said.negated:  # if "it" were the button just clicked, that could not fail
            raise refusal(Reason.DESCRIPTION, "it")
        thing = subjects.split_at_place(pointing_back("it", previous, atoms))[0]
        said = replace(said, value=thing + said.value[2:])
    return said


def _subject(said: Statement, previous: str, atoms: Atoms) -> str:
    """After a click on a button, "it shows" is about the page."""
    if said.subject == "which" and said.predicate is Predicate.HAS:  # a state would have been so before the step
        said = replace(said, subject="it")
    if said.subject.lower() == "it" and said.word == "written":  # somewhere, and not in what was last named
        return "the page"
    is_a_command = previous.strip('"').partition(" ")[0].lower() in DEEDS or previous.endswith("button")
    if said.subject.lower() == "it" and said.negated and said.place and is_a_command:
        raise refusal(Reason.DESCRIPTION, "it")  # it is the thing that the button acted on, which no step has named
    is_a_holder = kind_of(previous or "it") not in (
        None,
        "button",
        "link",
        "icon",
        "switch",
        "checkbox",
        "radio",
    )
    holds = said.predicate is Predicate.HAS and is_a_holder and not said.verb.startswith(("say", "read"))
    points_back = holds or said.predicate in (
        Predicate.STATE,
        Predicate.SHOWN,
        Predicate.EQUALS,
        Predicate.IN_A_ROLE,
        Predicate.MARKED,
    )
    if said.predicate is Predicate.EQUALS:
        said = replace(said, subject=re.sub("^My (?=[a-z])", "the ", said.subject))
    if said.subject.lower() == "it" and not points_back:
        if said.predicate is Predicate.ARRIVED and said.verb == "is" and kind_of(said.value) not in (None, "page"):
            raise NoFitError  # "it is in the table" is said of a thing
        return "the page"
    return pointing_back(
        re.sub("^Its ", "its ", re.sub("^(?:[Hh]is|[Hh]er) (?=[a-z])", "the ", said.subject)),
        previous,
        atoms,
    )


def with_its_plain_subject(said: Statement, expected: bool, atoms: Atoms) -> Statement:
    """The tester, the address and the page each get their one name."""
    said = _as_said_of_the_tester(said)
    if addresses.is_the_url(said, atoms):
        said = replace(said, subject="the url")
    is_quoting = said.predicate is Predicate.HAS and said.verb.startswith(("say", "read", "mention"))
    is_about_all = may_be_the_page(said.subject) or said.subject.lower() == "the text"
    if (is_quoting and is_about_all) or re.fullmatch(r"[Tt]he [a-z]+['’]s page", said.subject):
        said = replace(said, subject="the page")
    if expected and said.predicate is Predicate.ARRIVED and _WAS_CLICKED.fullmatch(said.subject):
        said = replace(said, subject="the page")
    return said


def _as_said_of_the_tester(said: Statement) -> Statement:
    """Only a person sees a thing, receives a message or is taken to a page. The current page is the one that the tester is on."""
    sees = said.predicate is Predicate.SEES and (said.verb.startswith("see") or subjects.message_in(said.value))
    arrives = (
        said.predicate is Predicate.ARRIVED and said.value.endswith(" page") and _IS_LED.match(said.verb + said.word)
    )
    is_named = said.verb.startswith("see") and _BY_NAME_OR_ROLE.fullmatch(said.subject)
    if (sees or arrives) and (is_named or _SOMEONE.fullmatch(said.subject)):
        return replace(said, subject="the user")
    if (
        said.predicate is Predicate.EQUALS
        and said.subject.lower() == "the current page"
        and said.value.endswith(" page")
    ):
        return replace(said, subject="I", predicate=Predicate.ARRIVED)
    if said.predicate is Predicate.IS_THE and said.value == "page" and re.fullmatch(r"[Pp]age \d+", said.subject):
        return replace(said, subject="I", predicate=Predicate.ARRIVED, value=said.subject.lower())
    return said
