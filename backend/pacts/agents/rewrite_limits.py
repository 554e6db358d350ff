"""What a model that has seen the page may do: reword its draft. So no page can add an action."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from pacts.discovery.meaning import Lexicon
from pacts.domain.checks import claimed_text
from pacts.domain.plan import Action, Verb
from pacts.language.refusals import NotUnderstoodError

_TROUBLE = re.compile(r"error|invalid|required|fail|wrong|incorrect|must|cannot|could ?n.t|unable", re.I)
_DENIAL = re.compile(r"\b(not|no|never|declined|denied|rejected|refused|cancell?ed|sorry|un\w+(ed|ful))\b|n't", re.I)
_SAME_INPUT = {Verb.SUBMIT: Verb.CLICK, Verb.CHECK: Verb.CLICK, Verb.EXPAND: Verb.CLICK, Verb.SELECT: Verb.FILL}


def keep_within(draft: Sequence[Action], actions: Sequence[Action], said: str, lexicon: Lexicon) -> None:
    """`said` is the sentence and the draft together."""

    def kinds(listed: Sequence[Action]) -> Counter[Verb]:
        return Counter(_SAME_INPUT.get(each.verb, each.verb) for each in listed if not each.verb.is_check)

    if extra := kinds(actions) - kinds(draft):
        raise NotUnderstoodError(
            f"it has more `{next(iter(extra))}` actions than were planned before the page was seen"
        )
    typed = {value for action in draft for value in action.values}
    for action in actions:
        if action.verb.is_check:
            _keep_to_the_claim(action, draft, said)
        elif action.verb is Verb.FILL and not typed.issuperset(action.values):
            raise NotUnderstoodError(f'it types "{action.value}", which was not planned')
        elif (
            action.target
            and action.verb is not Verb.FILL
            and lexicon.destroys_unasked(name := action.target.likeliest.name or "", said)
        ):
            raise NotUnderstoodError(f'"{name}" cannot be taken back, and the sentence does not ask for it')


def _keep_to_the_claim(check: Action, draft: Sequence[Action], said: str) -> None:
    """A check that merely repeats the page's bad news would pass whatever happened."""
    wanted = claimed_text(check)
    # A goal's sentence also names the pages on the way, so only the draft's own checks say what arriving looks like.
    if not all(planned.verb.is_check for planned in draft):
        said = " . ".join(claimed_text(planned) for planned in draft if planned.verb.is_check)
    is_turned = any(says(wanted) and not says(said) for says in (_TROUBLE.search, _DENIAL.search))
    is_turned |= check.negated and not any(planned.negated for planned in draft)
    if is_turned:
        raise NotUnderstoodError(f'a check for "{wanted}" is not what the sentence expects')
