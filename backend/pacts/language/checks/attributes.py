"""Checks on what an element has besides its words, on pictures, and on the address's parameters."""

from __future__ import annotations

import re

from pacts.domain.attribute_checks import Attribute, AttributeIs, ParameterIs, PicturesLoaded
from pacts.domain.checks import Check, Comparison
from pacts.domain.target import Want
from pacts.language.checks import subjects
from pacts.language.checks.parts import DATUM, Parts, comparison_in, existence, fit, is_anywhere
from pacts.language.checks.predicates import Sense
from pacts.language.checks.statements import Split
from pacts.language.checks.subjects import Sort, kind_of
from pacts.language.quotes import ATOM
from pacts.language.refusals import NoFitError
from pacts.language.vocabulary import ADDRESS

_WORDS = {
    Attribute.PLACEHOLDER: r"placeholder(?: text)?",
    Attribute.TOOLTIP: r"tooltip(?: text)?|hover text|title attribute",
    Attribute.ALT: r"alt(?:ernative)? (?:text|attribute)|alt",
    Attribute.LINK: r"href(?: attribute)?|link (?:target|address)|(?i:url)(?= of (?:the )?(?:link |.+ link$))",
}
_ANY = "|".join(_WORDS.values())
_PICTURES = r"(?:[a-z]+ )?(?:images?|pictures?|photos?|thumbnails?)"


def attribute(said: Split, parts: Parts) -> list[Check]:
    subject, negated, comparison = said.subject, said.negated, Comparison.EQUALS
    if said.sense is Sense.POINTS or (
        said.verb.startswith("go") and kind_of(subject) == "link" and subject != "the link"
    ):
        named, value = "href", fit(r"to (\S+)", said.rest)[1]
        if not ADDRESS.fullmatch(address := parts.atoms.plain(value)) and not re.fullmatch(r"\S*[/#:$]\S*", address):
            raise NoFitError
    elif said.sense is Sense.IS and re.fullmatch(
        r"masked|obscured|(?:shown|displayed|masked) (?:as|with) (?:dots|bullets|asterisks)", said.rest
    ):
        field = re.sub(r"(?:(?<=the )|^)(?:entered |typed )| (?:characters|input|text|value)$", "", subject)
        return [
            AttributeIs(parts.wording.reader.target(field, Want.FIELD), negated=negated, attribute=Attribute.MASKED)
        ]
    elif owned := re.fullmatch(rf"(?:the )?({_ANY}) (?:of|for|in|on) (.+)|(.+?)(?<!the)(?:['’]s)? ({_ANY})", subject):
        named, subject = owned[1] or owned[4], owned[2] or owned[3]
        how, value = comparison_in(said)
        # A tooltip that is spoken of as a thing is one that the page is showing.
        if not isinstance(how, Comparison) or named == "tooltip" or not re.fullmatch(DATUM, value):
            raise NoFitError
        comparison = how
    else:
        pattern = rf"(?:(?:the|an?|(?P<no>no)) )?(?:({_ANY})(?: (?:of |saying |reading |that says )?({ATOM}))?|({ATOM}) (?:as (?:its|the|a) )?({_ANY}))"
        found = fit(pattern, said.rest)
        named, value, negated = found[2] or found[5], found[3] or found[4], negated != bool(found["no"])
        if said.sense is not Sense.SHOWS or is_anywhere(subject) or subject == "it":
            raise NoFitError
    kind = next((each for each, words in _WORDS.items() if re.fullmatch(words, named)), Attribute.LINK)
    target = parts.wording.reader.target(subject, Want.FIELD if kind is Attribute.PLACEHOLDER else Want.ANY)
    if kind is Attribute.PLACEHOLDER and kind_of(subject) not in (None, "field", "textarea", "dropdown", "bar"):
        raise NoFitError
    values = (parts.atoms.plain(value),) if value else ()
    return [AttributeIs(target, values, negated=negated, attribute=kind, comparison=comparison)]


def pictures(said: Split, parts: Parts) -> list[Check]:
    whole = re.fullmatch(
        rf"(all (?:of )?(?:the )?|every |the |(?:no|none of the) ){_PICTURES}( (?:in|on|under) .+)?", said.subject
    )
    is_loaded = (said.sense is Sense.IS and said.rest == "loaded") or (said.verb.startswith("load") and not said.rest)
    is_broken = said.sense is Sense.IS and said.rest == "broken"
    if whole and (is_loaded or is_broken) and re.search(r"s\b|^every|^no ", said.subject.partition(" in ")[0]):
        if (is_broken != (said.negated or whole[1].startswith("no"))) or (is_loaded and whole[1].startswith("no")):
            raise NoFitError
        return [PicturesLoaded(parts.wording.area(whole[2] or ""))]
    is_held = said.sense is Sense.SHOWS and not is_anywhere(said.subject)
    thing, negated = existence(Split("there", Sense.IS, "is", said.rest, said.negated) if is_held else said)
    found = fit(rf"broken {_PICTURES}( (?:in|on|under) .+)?", thing)
    return [
        PicturesLoaded(parts.wording.area(f"in {said.subject}" if is_held else found[1] or ""), negated=not negated)
    ]


def parameter(said: Split, parts: Parts) -> list[Check]:
    name = rf"{ATOM}|[\w\[\].-]+"
    param = r"param(?:eter)?"
    if subjects.subject_of(said.subject, False).sort is Sort.URL and said.sense is Sense.SHOWS:
        joint = r"(?: (?:=|equal to|set to|of|with (?:the )?value) |=)"
        found = fit(
            rf"(?:(?:the|an?|(no)) )?(?:(?:query )?{param} ({name})|({name}) (?:query )?{param})(?:{joint}(\S+))?",
            said.rest,
        )
        values, negated = (found[2] or found[3], found[4]), said.negated != bool(found[1])
        key, is_pair, held = parts.atoms.plain(values[0]).partition("=")
        plain = (key, held) if is_pair else tuple(parts.atoms.plain(each) for each in values if each)
        return [ParameterIs(values=plain, negated=negated)]
    own = rf"(?:(?i:url)(?:['’]s)?|query) {param}"
    found = fit(
        rf"(?:the )?(?:{own} ({name})|({name}) {own}|(?:{param} ({name})|({name}) {param}) (?:in|of) the (?i:url|address))",
        said.subject,
    )
    how, value = comparison_in(said)
    if how is not Comparison.EQUALS or not re.fullmatch(DATUM, value):
        raise NoFitError
    return [
        ParameterIs(
            values=(parts.atoms.plain(next(filter(None, found.groups()))), parts.atoms.plain(value)),
            negated=said.negated,
        )
    ]
