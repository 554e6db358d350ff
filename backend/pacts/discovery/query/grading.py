"""How well a label on the page fits the words of a step."""

from __future__ import annotations

import calendar
import re
from collections.abc import Iterable, Sequence, Set
from enum import Enum, auto
from functools import cached_property

from pacts.domain.element import Grade
from pacts.page.words import CURRENCY, LETTER, fold, has_words, key_of, letters_of, singular, tidy, word_set, words_of

FILLER = word_set("the a an your my our please now here this")
FIELD_FILLER = word_set(
    "enter select choose pick input what whats is address number full write leave optional required"
)
ICON_FILLER = word_set("item row record entry button icon dialog modal for from options actions")
# A label with one of these among its extra words is about something else than the step.
DISTANCING = word_set(
    "confirm confirmation repeat retype re again verify old new previous of for friend friends other another parent "
    "backup secondary alternate alternative recovery emergency referrer referred referral second additional their not no "
    "dont never stop without unsubscribe disable opt hide except all cc bcc recipient partner"
)
# After a dash or in brackets, these make it another thing of the same name: "Plan (copy)", "Admin - billing only".
NARROWING = word_set(
    "copy old archived deleted backup duplicate only all other another emergency confirm repeat again secondary "
    "alternate previous not except re fwd fw part"
)
_ASIDE = re.compile(
    rf"\s*[(\[](?:[\W_]*\d[\W\d_]*(?:{LETTER}+ ?{LETTER}*)?|[{CURRENCY}%*]|in {LETTER}+|[kmc]?[gml]|lbs?|oz|ft|px|[kmgt]b"
    r"|ms|s|min|mins|minutes|seconds|hours|days|years|usd|eur|gbp|°?[cf]|optional|required|default|recommended|current"
    r"|you|me|new|opens in.*|(?:ctrl|alt|cmd|shift|⌘).*)[)\]]|^\d{1,3}[.)] (?=\D)| \[(?-i:[a-z])\]$",
    re.I,
)
_SHORTCUT = re.compile(r"\s(?:(?:(?:ctrl|alt|cmd|shift|option|meta) ?\+ ?)+\S+|(?:ctrl|cmd) \S|[⌘⌥⇧⌃]+ ?\S+)$", re.I)
_FUNCTION_KEY = re.compile(r"\sF1?\d$")
_PRICE_OR_TIME = re.compile(
    rf"\s+(?:[{CURRENCY}] ?\d[\d.,]*|\d[\d.,]* ?[{CURRENCY}])$|^\d\d?:\d\d(?: ?[ap]m)? |\s+\d+m \d+s$",
    re.I,
)
_LAST_DIGITS = re.compile(r" (?:ending (?:in |with )?|[•*·]+ ?)\d{4}$")  # of a card or an account
_COUNT_WITHIN = re.compile(r"([a-z]+) \d+ ([a-z]+s|(?<= 1 )[a-z]+)")  # "Show 24 results"
_SEGMENT = re.compile(r"(?<!\d)\s[-–—]\s|\s[-–—]\s(?!\d)|\s[|·•/]\s|[:,;]\s|\s*[()\[\]\n]\s*")
_FILE = re.compile(r"([\w -]+)\.(?:pdf|png|jpe?g|svg|docx?|xlsx?|pptx?|csv|txt|zip|mp[34])")
_MONTHS = frozenset(map(str.lower, calendar.month_name[1:]))
MOST_NEEDLES = 4
LONGEST_EXTRA = 200


class Flavour(Enum):
    """What a label is on."""

    COMMAND = auto()  # it must not do more than the step says
    FIELD = auto()  # its labels are wordy
    ICON = auto()
    RECORD = auto()  # it is known by any part of its title
    TEXT = auto()


class Phrase:
    """The words of a step, prepared once for many comparisons. `context` holds the words of its scopes."""

    def __init__(self, text: str, context: Iterable[str] = ()) -> None:
        self.text, self.words, self.context = text, words_of(text), frozenset(context)
        self.key, self.symbols = key_of(self.words), fold(text).replace(" ", "")

    @property
    def said(self) -> str:
        return " ".join(self.words) or self.symbols

    @cached_property
    def needles(self) -> list[str]:
        """The letters that any fitting label must hold, word by word. None for a label of symbols."""
        idle = FILLER | FIELD_FILLER | ICON_FILLER | self.context | {"and"}
        telling = [word for word in self.words if word not in idle] or self.words
        stems = (re.sub(r"(?<=...)y$", "", singular(word)) for word in telling[:MOST_NEEDLES])
        return list(filter(None, map(letters_of, stems)))

    def may_be_in(self, text: str) -> bool:
        """A cheap test that passes every text that could be, or be part of, a label with these words."""
        if not self.needles:
            return self.symbols[:1] in fold(text)
        letters = letters_of(text)
        return any(needle in letters for needle in self.needles)

    def is_in(self, text: str) -> bool:
        return bool(self.needles) and all(needle in letters_of(text) for needle in self.needles)


def _same_without(wanted: Phrase, have: Sequence[str], idle: Set[str]) -> bool:
    """Filler may be added or left out, but not swapped: "Document number" is not "Document address"."""
    mine, theirs = (key_of(word for word in words if word not in idle) for words in (wanted.words, have))
    added, dropped = set(have) - set(wanted.words), set(wanted.words) - set(have)
    return bool(mine) and mine == theirs and not (added & idle - FILLER and dropped & idle - FILLER)


def grade_of(wanted: Phrase, label: str, flavour: Flavour) -> Grade:
    if not label or len(label) > len(wanted.text) + LONGEST_EXTRA:
        return Grade.NONE
    if not wanted.key:
        return Grade.EXACT if fold(label).replace(" ", "") == wanted.symbols else Grade.NONE
    if key_of(words_of(label)) == wanted.key:
        return Grade.EXACT
    if not wanted.may_be_in(label):
        return Grade.NONE
    # A key on a line of its own is a shortcut. In "Room F5" it is the name.
    plain = _FUNCTION_KEY.sub("", label) if flavour is Flavour.COMMAND and "\nF" in label else label
    bare = words_of(_ASIDE.sub("", _SHORTCUT.sub("", tidy(plain))))
    # A title may begin with an article, which the step cannot tell from its own.
    is_titled = flavour is Flavour.RECORD and bare[:1] in (("the",), ("a",), ("an",))
    if wanted.key in (key_of(bare), key_of(bare[is_titled:])):
        return Grade.DECORATED
    return Grade.LOOSE if _fits_loosely(wanted, label, bare, flavour) else Grade.NONE


def _fits_loosely(wanted: Phrase, label: str, bare: Sequence[str], flavour: Flavour) -> bool:
    if _same_without(wanted, bare, FILLER) or key_of(words_of(_PRICE_OR_TIME.sub("", tidy(label)))) == wanted.key:
        return True
    if flavour is Flavour.ICON:
        return _same_without(wanted, bare, FILLER | ICON_FILLER | wanted.context)
    if flavour is Flavour.COMMAND and wanted.key in ("yes", "no"):  # "Yes, delete it" is the answer Yes
        return label.lower().startswith(f"{wanted.key}, ")
    if flavour is Flavour.COMMAND and (counting := _COUNT_WITHIN.fullmatch(" ".join(bare))):
        return wanted.key in (key_of(counting.groups()), key_of((counting[1], f"{counting[2]}s")))
    if flavour is Flavour.COMMAND:
        return bool(wanted.context) and _same_without(wanted, bare, FILLER | wanted.context)
    is_prompt = bare[:1] == ("type",) and bare[1:2] != ("of",)
    if flavour is Flavour.FIELD and _same_without(wanted, bare[is_prompt:], FILLER | FIELD_FILLER | wanted.context):
        return True
    if flavour is Flavour.RECORD and key_of(words_of(_LAST_DIGITS.sub("", label))) == wanted.key:
        return True
    if flavour is Flavour.RECORD and wanted.key in _MONTHS and re.fullmatch(rf"{wanted.key}<\d{{4}}>", key_of(bare)):
        return True
    if (
        flavour is Flavour.RECORD
        and wanted.text in calendar.day_name
        and re.match(rf"{wanted.text},? (\w+ )?\d", label)
    ):
        return True
    if _narrows(wanted, bare):
        return False
    if flavour is Flavour.RECORD and wanted.text.islower() and " " in wanted.text and (file := _FILE.fullmatch(label)):
        return key_of(words_of(file[1])) == wanted.key
    sides = re.split(" or ", label, flags=re.I) if flavour is Flavour.FIELD else []
    if len(sides) == 2 and any(_same_without(wanted, words_of(side), FILLER | FIELD_FILLER) for side in sides):
        return True
    # The first line of a list is not the name of the list.
    segments = [] if flavour is Flavour.TEXT and "\n" in label else list(filter(None, _SEGMENT.split(label)))
    named = segments if flavour is Flavour.RECORD else segments[:1]
    return len(segments) > 1 and any(key_of(words_of(segment)) == wanted.key for segment in named)


def _narrows(wanted: Phrase, words: Iterable[str]) -> bool:
    return any(word in NARROWING and word not in wanted.words for word in words)


def includes_words(wanted: Phrase, label: str) -> bool:
    """Whether the label has the step's words in order, and nothing that turns it to another subject."""
    needed, at = [word for word in wanted.words if word not in FILLER], 0
    for word in words_of(label):
        if at < len(needed) and singular(word) == singular(needed[at]):
            at += 1
        elif word in DISTANCING and not (needed[:1] == ["search"] and word == "for"):
            return False
    return at == len(needed) > 0


def mentions(wanted: Phrase, label: str) -> bool:
    """Whether the label has the step's words side by side."""
    return bool(wanted.words) and f" {' '.join(wanted.words)} " in f" {' '.join(words_of(label))} "


def is_numbered(wanted: Phrase, text: str) -> bool:
    """ "1042" names "Order #1042 - paid". It names "1042. Leaking tap". It does not name "1042 Pro", which is another thing."""
    words = words_of(next(filter(None, _SEGMENT.split(text)), ""))
    is_figure = any(letter.isdigit() for letter in wanted.text)
    if wanted.text.isdecimal() and text.startswith(f"{wanted.text}. "):
        return True
    return is_figure and len(words) == len(wanted.words) + 1 and key_of(words[1:]) == wanted.key and has_words(words[0])


def quotes_from(wanted: Phrase, title: str) -> bool:
    """People shorten a title that is a sentence. One with only a word or two more is the name of another thing."""
    words = words_of(title)
    is_sentence = has_words(wanted.text) and len(wanted.words) >= 2 and len(words) >= len(wanted.words) + 3
    return is_sentence and mentions(wanted, title) and not _narrows(wanted, words)


def names_destination(wanted: Phrase, link: str) -> bool:
    """A link is known by where it leads: "View order history" is "Order history"."""
    lead = re.fullmatch(r"(?:view|see|show|open|browse|go to|new) (.+)", " ".join(words_of(link)))
    return (
        (len(wanted.words) > 1 or bool(wanted.context)) and lead is not None and key_of(lead[1].split()) == wanted.key
    )
