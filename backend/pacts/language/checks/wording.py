"""What a check's words mean by where they stand: a capital at the start of the sentence, a place at its end."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.target import Target, Want
from pacts.language.checks.subjects import is_plural
from pacts.language.quotes import Atoms, atoms_in
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.screen import ON_SCREEN
from pacts.language.targets import TargetReader
from pacts.language.templates import fits
from pacts.language.vocabulary import COMMON_NOUNS, KINDS, LABELLED, RELATIONS, is_an_identifier, singular

_NO_NAMES = "the a an it its this that my our your his her their no new newly created added deleted removed updated edited old".split()
_ON_THE_SCREEN = re.compile(
    rf"(?:^| )(?!to the (?:left|right) of ){ON_SCREEN}(?P<more> of (?=the ))?(?= (?:in|on|under|within) |$|(?<=of ))"
)
_ON_THE_PAGE = re.compile(
    r"(?:^| )(?:on|in|from) (?:(?:the|this) )?(?:current |same |whole |web ?)?(?:page|screen|UI|browser|site|app|application)(?= |$)"
    r"(?! (?:heading|header|footer|menu|navigation|toolbar|sidebar|bar|list|table|tree)\b)"
)
_NO_PLACE = re.compile(
    r"(?:by|at least|at most) .*|\w+ (?:\w+ ){0,2}\S+ (?:seconds?|minutes?|moment|while|time|past|future)|(?:below|under|above) [$£€]?[\d.,]+"
)


def split_preposition(place: str) -> tuple[str, str]:
    preposition = max((wording for wording in RELATIONS if place.startswith(wording + " ")), key=len, default="")
    return preposition, place[len(preposition) :].strip()


class Wording:
    def __init__(self, atoms: Atoms, opening: str) -> None:
        """`opening` is the sentence's first word, whose capital does not show that it is a label."""
        self.atoms, self._opening = atoms, opening
        self.has_plural_verb = False  # "Oats is gone" names one thing
        self.reader = TargetReader(atoms, in_check=True, opening=opening)

    def opens(self, phrase: str) -> bool:
        return phrase.split()[:1] == [self._opening]

    def lowered(self, phrase: str) -> str:
        is_article = re.match(r"(The|An?) (?=[a-z]|[^\x00-\x7f])", phrase)
        is_first_word = self.opens(phrase) and not phrase[1:2].isupper()
        return phrase[0].lower() + phrase[1:] if is_first_word or is_article else phrase

    def may_be_a_name(self, phrase: str) -> bool:
        """It opens the sentence or stands alone, with no article, and has no word for a sort of thing: "Music", "Pallet return"."""
        words = re.sub(r"['’]s .*", "", phrase.lower()).split()
        is_common = any(singular(word) in COMMON_NOUNS or word in KINDS or word in _NO_NAMES for word in words)
        return ((self.opens(phrase) and phrase[0].isupper()) or words == [phrase]) and not is_common

    def as_a_place(self, subject: str) -> str:
        """ "Dialog shows a Close button" is about a dialog, and not about that word."""
        if self.opens(subject) and subject.lower() in KINDS:
            return f"the {subject.lower()}"
        if re.fullmatch(r"(?!the |an? |its |my |that )[a-z]+ [a-z]+", subject) and subject.split()[-1] in KINDS:
            return f"the {subject}"
        if re.match(r"[Aa]n? (?:row|card|entry|line) (?:for|with) ", subject):
            return f"the {subject.partition(' ')[2]}"
        return self.lowered(subject) if subject.startswith("The ") else subject

    def is_described(self, name: str, kind: str | None) -> bool:
        """Whether the words may tell of the thing, and not be on it."""
        first, *rest = re.sub(r"^([Tt]he|[Aa]n?) ", "", name).split() or [name]
        goes_on_in_lower_case = bool(rest) and rest[0].islower() and not (len(rest) == 1 and rest[0] in KINDS)
        is_prose = first.islower() or (
            self.opens(first) and (goes_on_in_lower_case or (is_plural(first) and self.has_plural_verb))
        )
        is_data = re.search(r"[\d@_]|^/| /\w|\w\.\w", re.sub(r" \(.*\)", "", name))
        # "The note about order 7" and "the order 7 summary" have data in them, and are still not written anywhere.
        plain = [word for word in (first, *rest) if word.isalpha() and word.islower() and word not in KINDS]
        tells_of_data = len(plain) > 1 and (not atoms_in(name) or "about" in plain)
        is_prose |= first.isdigit() and tells_of_data
        is_literal = ((atoms_in(name) or is_data) and not tells_of_data) or (kind in LABELLED and kind != "icon")
        is_a_path = kind in ("card", "row") and bool(re.fullmatch(r"\w+/\w+", first))
        is_literal = is_literal or ((is_an_identifier(first) or is_a_path) and all(word in KINDS for word in rest))
        return is_prose and not is_literal

    def real_place(self, words: str) -> str:
        """Less the page itself and places on the screen, which say where to look and are not checked."""
        words = _ON_THE_SCREEN.sub(lambda found: " in " if found["more"] else "", words.strip())
        words = re.sub(r"^from ", "in ", _ON_THE_PAGE.sub("", words).strip())
        words = re.sub(r"^in (?=(?:field|box|input)$)", "in the ", words)  # or it would end a field's name
        if words and (not split_preposition(words)[0] or _NO_PLACE.fullmatch(words)):
            raise refusal(Reason.STRAY, self.atoms.written(words))
        return words

    def area(self, place: str) -> Target | None:
        """Where a text is looked for."""
        preposition, where = split_preposition(self.real_place(place))
        if not where:
            return None
        if fits("[the] [success|error] (toast|snackbar|notification) [message]", where):
            raise NoFitError
        area = self.reader.target(where, Want.AREA)
        if RELATIONS[preposition] == "in":
            return area.otherwise(self.reader.target(where, Want.VALUE))
        other = (
            area if RELATIONS[preposition] in ("under", "below") else self.reader.target(f"row for {where}", Want.AREA)
        )
        return replace(self.reader.target(where, Want.SURROUNDINGS).otherwise(other), text=area.text)
