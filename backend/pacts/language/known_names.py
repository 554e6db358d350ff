"""The words that a test has shown to be names. A later step may then write them bare, or open a sentence with them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from pacts.domain.checks import ElementShown
from pacts.domain.plan import Action, Verb
from pacts.language.vocabulary import COMMON_NOUNS, KINDS, RELATIONS

_READ_AS_GRAMMAR = frozenset((*RELATIONS, "again", "now", "too", "once", "first", "instead", "here", "there"))


class KnownNames:
    def __init__(self) -> None:
        self._capitalised: set[str] = set()  # where no sentence began
        self._given: set[str] = set()  # typed, chosen or quoted
        self._remembered: set[str] = set()

    def learn(self, sentence: str, actions: Sequence[Action]) -> None:
        self._capitalised.update(re.findall(r"(?<=[^\w])[A-Z][a-z]+", sentence))
        entered = [action.value for action in actions if action.verb in (Verb.FILL, Verb.SELECT, Verb.CHECK_VALUE)]
        self._given.update(
            word
            for word in (*re.findall(r'"([a-z]+|[A-Z][a-z]*(?: [a-z]+){2,})"', sentence), *entered)
            if word not in KINDS
        )
        kept = (each for each in actions if each.verb is Verb.REMEMBER and len(each.value) > 2 and each.value.isupper())
        # "Remember the VAT as VAT" leaves the word its own meaning too.
        self._remembered.update(each.value for each in kept if not each.target or each.value not in each.target.text)

    def with_bare_variables(self, sentence: str) -> str:
        """A remembered name in capitals stands for its value where a check compares with it, or looks for it."""
        names = "|".join(sorted(self._remembered))
        compared = rf"\b(?:is|not|be|from|than|equals?|equal to|same as|shows?|contains?) ({names})(?=\.?$)"
        sought = rf"^(?:Verify|Check|Then)(?: that)? ({names})(?= (?:appears|is (?:not |no longer )?(?:shown|listed|displayed)))"

        def braced(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            return f"{found[0].removesuffix(name)}${{{name}}}"

        return re.sub(f"{compared}|{sought}", braced, sentence) if names else sentence

    def quoted(self, word: str, sentence: str) -> str:
        """The sentence with the word in quotation marks, or nothing where it is no name. After an article it is a noun."""
        if word not in self._capitalised | self._given:
            return ""
        marked, count = re.subn(rf"(?<![Tt]he )(?<!\S){re.escape(word)}(?= )", lambda _: f'"{word}"', sentence)
        return marked if count == 1 else ""

    def _values_in(self, sentence: str) -> list[str]:
        found = (each for each in self._given if " " in each and each[0].isupper() and each in sentence)
        return [] if '"' in sentence else sorted(found, key=len, reverse=True)

    def has_grammar_in_a_value(self, sentence: str) -> bool:
        return any(_READ_AS_GRAMMAR.intersection(each.split()) for each in self._values_in(sentence))

    def with_values_quoted(self, sentence: str) -> str:
        """Several words that the test has entered are one name wherever they stand together. Nothing where it has none."""
        names = "|".join(map(re.escape, self._values_in(sentence)))
        return names and re.sub(rf"(?<!\S)(?:{names})(?![^\s,.;])", lambda name: f'"{name[0]}"', sentence)

    def applied_to(self, action: Action, sentence: str) -> Action:
        """ "Booking is not listed" may mean the one that the test made, so not finding that word may prove nothing."""
        if not isinstance(action, ElementShown) or not action.target:
            return action
        reading, opening = action.target.likeliest, sentence.partition(" ")[0]
        if reading.name in self._given and not reading.kind and self.quoted(reading.name or "", sentence):
            return replace(action, is_described=False, may_be_prose=False)
        is_a_noun = not reading.scopes or opening.lower() in COMMON_NOUNS
        is_in_doubt = reading.name == opening and opening.isalpha() and opening.istitle() and not reading.kind
        is_unknown = action.negated and is_in_doubt and is_a_noun and opening not in self._capitalised
        return replace(action, is_described=True) if is_unknown else action
