"""Fields that a step describes and does not name: by a shorter form of the label, by their sort, or by what they hold."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from dataclasses import replace

from pacts.discovery.query.asked import Asked
from pacts.discovery.query.grading import (
    DISTANCING,
    FIELD_FILLER,
    FILLER,
    Flavour,
    Phrase,
    grade_of,
    includes_words,
    mentions,
)
from pacts.discovery.query.icon_words import icon_grade
from pacts.discovery.query.labelling import (
    all_labels,
    hook_keys,
    shown_labels,
)
from pacts.discovery.query.login import login_parts
from pacts.discovery.query.search import Match
from pacts.domain.element import Control, Fit, Grade
from pacts.domain.target import Reading, Want
from pacts.page.captions import captions_of
from pacts.page.collections import column_title, header_cell_of
from pacts.page.fields import fields_in, frame_of, is_large, value_of
from pacts.page.icons import icons_in
from pacts.page.layers import in_front, is_dialog
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, elements_in
from pacts.page.roles import (
    TICKS,
    control_of,
    hook_words,
    is_heading,
    is_search_field,
    is_typable,
    type_of,
)
from pacts.page.snapshot import Fact
from pacts.page.states import is_focused
from pacts.page.text import text_of
from pacts.page.words import has_words, key_of, word_set, words_of

_OWN_WORDS = word_set("work business company contact personal primary login account mobile daytime home")
_ACCOUNT = word_set("username user userid login loginname")
# What a large box holds. It often has no caption, since there is nothing else that it could be for.
_FREE_TEXT = word_set(
    "query sql code comment message body text note notes description content reply script source statement"
)
_CHOSEN = word_set("role permission access")  # from the one dropdown at a name
_OF_ANY_FIELD = word_set("number value text")
# These call a box after what brought it up.
_OF_WHAT_CAME = word_set("cell inline editor palette command prompt confirmation")
_DECLARING = re.compile(r"^I (?:confirm|declare|certify)(?: that)? ")
_COMPARES = re.compile(r"[=!<>≤≥≠]{1,2}|equals|contains", re.I)
_URGING = word_set("go get use receive allow enable me")
# "Summary of the problem" is the summary. "Name of the school" is not the name.
_TELLING_OF = word_set("summary description details title subject")


def _is_all_that_is_asked(field: Node, extras: Set[str]) -> bool:
    """In a dialog about a study, "the name" is its Study name."""
    dialog = field.closest(is_dialog)
    if not dialog or not is_typable(field):
        return False
    title = next((text_of(each) for each in elements_in(dialog) if is_heading(each)), "")
    return fields_in(dialog) == [field] or extras <= set(words_of(title))


def _opens_a_sentence(wanted: Phrase, label: str) -> bool:
    """People call a field by the first words of a label that goes on to explain it."""
    words, explained = words_of(label), re.split(r" to (?=[a-z]+ )", label)[0] if len(wanted.words) > 2 else label
    is_enough = len(wanted.words) > 2 or (len(wanted.words) == 2 and len(words) > 4)
    is_its_start = key_of(words).startswith(wanted.key) and includes_words(wanted, explained)
    return is_enough and is_its_start and not re.search(r"\d", label)


def _gives_the_gist(wanted: Phrase, label: str) -> bool:
    """ "The website photos box" says "Photos on the school website", and "the paperless box" says "Go paperless"."""
    words, asked = words_of(label), set(wanted.words)
    is_enough = (len(asked) > 1 and len(words) >= len(asked) + 3) or set(words) - asked <= _URGING
    return wanted.text.islower() and asked < set(words) and is_enough and DISTANCING.isdisjoint(set(words) - asked)


def _shortens_label(wanted: Phrase, field: Node, want: Want) -> bool:
    """ "Approver password" is the password box and "Work email" the email. "Cost price" and "Manager's email" are neither."""
    type_says = "phone" if type_of(field) == "tel" else type_of(field)
    for label in all_labels(field):
        if wanted.key in _TELLING_OF and re.match(rf"(?i){wanted.key} of (the|your|this) ", label):
            return True
        if len(wanted.words) > 2 and words_of(re.sub(r" to (?:show|display|use|keep)\b", "", label)) == wanted.words:
            return True
        if _opens_a_sentence(wanted, label) or (wanted.key == "newname" and words_of(label) == ("rename", "to")):
            return True
        if wanted.words[:1] in (("confirm",), ("repeat",)) and words_of(label) == (
            wanted.words[0],
            "new",
            *wanted.words[1:],
        ):
            return True
        if control_of(field) is Control.CHECKBOX and want is Want.TOGGLE and _gives_the_gist(wanted, label):
            return True
        if control_of(field) in TICKS and key_of(words_of(_DECLARING.sub("", label))) == wanted.key:
            return True
        if not includes_words(wanted, label) or re.search(r"\w['’]s\b", label):
            continue
        extras = set(words_of(label)) - FILLER - FIELD_FILLER - set(wanted.words)
        if (
            wanted.key in hook_keys(field)
            or (wanted.key in ("search", "filter") and words_of(label)[0] not in ("name", "title"))
            or _is_all_that_is_asked(field, extras)
            or (type_says == wanted.key and (type_says == "password" or extras <= _OWN_WORDS))
            # People shorten the sentence beside a tick box to its subject.
            or (control_of(field) in TICKS and want is not Want.FIELD and len(words_of(label)) >= len(wanted.words) + 3)
        ):
            return True
    return False


def is_for_searching(field: Node) -> bool:
    """It says so, or has a magnifying glass in its box."""
    if not is_typable(field) or shown_labels(field):
        return is_search_field(field)
    has_glass = any(icon_grade(Phrase("magnifier"), icon, True, True) for icon in icons_in(frame_of(field)))
    has_glass |= words_of(field.get("placeholder"))[:1] == ("find",)
    return is_search_field(field) or has_glass or "search" in (*hook_words(field), *hook_words(frame_of(field)))


def _holds_the_words(field: Node, asked: Asked) -> bool:
    """Words with a capital may be the label of a field that is missing, unless the step says where they are."""
    is_data = not asked.wanted.text[:1].isupper() or re.search(r"\d", asked.wanted.text) or asked.reading.scopes
    is_plain_text = field.tag in ("input", "textarea") and type_of(field) != "password"
    return bool(asked.reading.partial and is_data and is_plain_text) and mentions(asked.wanted, value_of(field))


def described_fields(asked: Asked) -> Iterator[Match]:
    wanted = asked.wanted
    for match in (match for match in asked.pool if control_of(match.node)):
        field = match.node
        is_of_type = type_of(field) == wanted.key and wanted.key in ("date", "time", "color")
        # Where a word of the step has been taken for a place, the label must not have another in its stead.
        is_of_type = is_of_type and not (asked.reading.unlikely and asked.reading.scopes and shown_labels(field))
        if (
            _shortens_label(wanted, field, asked.reading.want)
            or is_of_type
            or (wanted.key == "search" and is_for_searching(field))
        ):
            yield replace(match, source="label", grade=Grade.LOOSE)
        is_known_by_value = asked.reading.partial or control_of(field) in (Control.SELECT, Control.COMBO)
        if _holds_the_words(field, asked) or (is_known_by_value and grade_of(wanted, value_of(field), Flavour.FIELD)):
            yield replace(match, source="text", grade=Grade.LOOSE)


def _is_placed(reading: Reading) -> bool:
    """ "The operator dropdown next to Price" says where it is, and its first word only what it is for."""
    is_beside = bool(reading.scopes) and reading.scopes[0].relation != "in"
    is_a_field = reading.kind in ("field", "dropdown") or reading.name in ("quantity", *_CHOSEN)
    return is_beside and is_a_field and (reading.name or "").islower()


def _is_alone_of_its_kind(asked: Asked) -> bool:
    """Among several, only its caption could say which one is for that."""
    fields = asked.suited(list(filter(asked.place.holds, asked.search.page.fields)))
    return sum(match.fit is Fit.ASKED for match in fields) == 1


def _may_be_a_field(reading: Reading) -> bool:
    """An empty box does not show that "the comment is shown"."""
    return reading.want is not Want.ANY or bool(reading.kind)


def _says_no_more(field: Node, wanted: Phrase) -> bool:
    labels = " ".join((*map(text_of, shown_labels(field)), accessible_name(field))).strip().lower()
    if "confirmation" in wanted.words:
        return "confirm" in (labels or " ".join(captions_of(field)).lower())
    return not is_search_field(field) and (not labels or ("palette" in wanted.words and "command" in labels))


def _is_an_untitled_dropdown(field: Node) -> bool:
    return control_of(field) in (Control.SELECT, Control.COMBO) and not column_title(field)


def _has_opened_on_its_value(field: Node) -> bool:
    """As a value does that is edited where it stands."""
    return is_typable(field) and is_focused(field) and bool(value_of(field))


def by_purpose(asked: Asked) -> Iterator[Match]:
    """Fields that have no caption, and that a person knows by their place in a login form, by their size or by where they are."""
    wanted, place, everywhere = asked.wanted, asked.place, asked.search.everywhere
    if wanted.key in (*_ACCOUNT, "password"):
        fields = login_parts(Want.PASSWORD if wanted.key == "password" else Want.USERNAME, everywhere)
        fields = [field for field in fields if not shown_labels(field)]
    elif wanted.words and _FREE_TEXT.issuperset(wanted.words) and _may_be_a_field(asked.reading):
        large = in_front(field for field in asked.search.page.fields if is_typable(field) and is_large(field))
        # Among several editors, the step says which part of the page it means.
        own = [field for field in asked.search.page.fields if is_typable(field) and place.holds(field)]
        large = own if asked.reading.scopes and len(own) == 1 and own[0].has(Fact.EDITABLE) else large
        fields = [field for field in large if len(large) == 1 and not shown_labels(field)]
    elif wanted.text.islower() and _OF_WHAT_CAME.issuperset(wanted.words) and asked.reading.want is Want.FIELD:
        fields = [each for each in asked.search.page.fields if is_typable(each) and each.has(Fact.APPEARED)]
        fields = [each for each in fields if len(fields) == 1 and each.document.acted and _says_no_more(each, wanted)]
    elif wanted.text in _OF_ANY_FIELD and asked.reading.want is Want.FIELD and not asked.reading.scopes:
        fields = [each for each in asked.search.page.fields if each.document.acted and each.has(Fact.APPEARED)]
        fields = [each for each in fields if len(fields) == 1 and _has_opened_on_its_value(each)]
    elif wanted.text in ("operator", "comparison"):
        dropdowns = (each for each in asked.search.page.fields if control_of(each) in (Control.SELECT, Control.COMBO))
        fields = [each for each in dropdowns if _COMPARES.fullmatch(value_of(each)) and not shown_labels(each)]
    elif wanted.key in ("selectall", "checkall"):
        fields = [field for field in asked.search.page.fields if control_of(field) in TICKS and header_cell_of(field)]
    elif _is_placed(asked.reading) and _is_alone_of_its_kind(asked):
        fields = [
            field
            for field in asked.search.page.fields
            if (wanted.text not in _CHOSEN or _is_an_untitled_dropdown(field))
            and not any(
                not set(words_of(label)) <= {*words_of(column_title(field)), *wanted.context} and has_words(label)
                for label in all_labels(field)
            )
        ]
    else:
        return
    for match in asked.suited(list(filter(place.holds, fields))):
        yield replace(match, source="caption", grade=Grade.LOOSE)
