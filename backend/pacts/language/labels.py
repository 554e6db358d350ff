"""A label that reads like steps: "Save and return to list", "Continue as guest". The page says which it is."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Verb
from pacts.domain.target import Want, named
from pacts.language.accounting import DEEDS
from pacts.language.deeds import BUTTON_VERBS
from pacts.language.splitting import plain_form
from pacts.language.vocabulary import singular

_OBJECT = re.compile(r"(?i:click|tap|press|hit|select|choose|pick)(?: on)? ([A-Z][a-z]+),?((?: [A-Za-z]+,?){2,6})")
# Testers say these, and buttons do not.
_OF_A_STEP = frozenset(
    "the then click tap press hit type enter fill select choose pick tick wait verify check answer when".split()
)


def whole_first(sentence: str, steps: list[Action]) -> list[Action]:
    """One step on the whole label, which falls back on `steps` where the page has no such label."""
    said = plain_form(sentence)
    found = _OBJECT.fullmatch(said) if steps[0].verb in (Verb.CLICK, Verb.SELECT) else None
    if (
        not found
        or found[1].lower() not in {*DEEDS, *BUTTON_VERBS, "yes", "no", "schedule"}
        or any(each.verb.is_check for each in steps)
    ):
        return steps
    words, label = found[2].lower().split(), said[found.start(1) :]
    names = {each.name for each in steps[0].target.readings} if steps[0].target else set()
    is_cut = label not in names if steps[0].verb is Verb.CLICK else bool(steps[0].values) and len(words) == 2
    is_joined = "and" in words or "," in label or steps[0].verb is not Verb.CLICK
    if not (is_cut and is_joined) or _OF_A_STEP & {*words, *map(singular, words)}:
        return steps
    verb, want = (Verb.CLICK, Want.CLICK) if steps[0].verb is Verb.CLICK else (Verb.SELECT, Want.OPTION)
    return [Action(verb, named(label, want), parts=tuple(steps))]
