"""What a model that has seen the page may do: reword its draft, and prove that it got there. So no page can add an action."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from pacts.actions.model_checks import claimed_text, tells_apart
from pacts.discovery.meaning import Lexicon
from pacts.domain.plan import Action, Verb
from pacts.domain.timeline import PageState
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
            _keep_to_the_claim(action, draft, said, lexicon)
        elif action.verb is Verb.FILL and not typed.issuperset(action.values):
            raise NotUnderstoodError(f'it types "{action.value}", which was not planned')
        elif action.target and action.verb is not Verb.FILL and (deed := lexicon.unasked(action.target.text, said)):
            raise NotUnderstoodError(f'the sentence does not ask to "{deed}"')


def _keep_to_the_claim(check: Action, draft: Sequence[Action], said: str, lexicon: Lexicon) -> None:
    """A check that merely repeats what the page shows would pass whatever happened."""
    wanted = claimed_text(check)
    # A goal's sentence also names the pages on the way, so only the draft's own checks say what arriving looks like.
    if not all(planned.verb.is_check for planned in draft):
        said = " . ".join(claimed_text(planned) for planned in draft if planned.verb.is_check)
    is_turned = any(says(wanted) and not says(said) for says in (_TROUBLE.search, _DENIAL.search))
    is_turned |= check.negated and not any(planned.negated for planned in draft)
    if is_turned or (wanted and not lexicon.is_about(wanted, said)):
        raise NotUnderstoodError(f'a check for "{wanted}" is not what the sentence expects')


def require_proof(draft: Sequence[Action], actions: Sequence[Action], before: PageState, expected: bool) -> None:
    """Neither an expectation nor a goal is met on the model's word. Only entries, which are read back, need no check."""
    last = max((at for at, action in enumerate(actions) if not action.verb.is_check), default=-1)
    clicks = any(action.verb in (Verb.CLICK, Verb.SUBMIT) for action in (*draft, *actions))
    if (clicks or last < 0) and not any(tells_apart(check, before) for check in actions[last + 1 :]):
        raise NotUnderstoodError(
            "its checks may have held before the test began" if expected else "no check shows that the goal was reached"
        )
