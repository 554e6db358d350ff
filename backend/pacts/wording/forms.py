"""Sentences with a gap for the element."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pacts.domain.gesture import Subject
from pacts.domain.plan import Action, Step, Verb
from pacts.language.sentence import Sentence
from pacts.wording.names import quoted

SAMPLE = "zq7"  # stands in for the value while the element is being named


@dataclass(frozen=True, slots=True)
class Form:
    """A sentence with `{}` for the element, and perhaps `{value}`."""

    sentence: str
    verbs: tuple[Verb, ...]

    def said(self, element: str, value: str = SAMPLE) -> str:
        return self.sentence.format(element, value=quoted(value))

    def action(self, element: str, value: str = SAMPLE) -> Action | None:
        """None where the sentence would be read as anything else."""
        actions = Sentence.tried(self.said(element, value))
        values = (value,) if "{value}" in self.sentence else ()
        is_true = len(actions) == 1 and actions[0].verb in self.verbs and (actions[0].values == values or not values)
        return actions[0] if is_true and actions[0].target else None


CLICK, HOVER = Form("Click {}", (Verb.CLICK,)), Form("Hover over {}", (Verb.HOVER,))
TYPE, SET = Form("Type {value} into {}", (Verb.FILL,)), Form("Set {} to {value}", (Verb.FILL, Verb.SELECT))
SELECT, UPLOAD = Form("Select {value} from {}", (Verb.SELECT,)), Form("Upload {value} to {}", (Verb.UPLOAD,))
RIGHT_CLICK = Form("Right-click {}", (Verb.RIGHT_CLICK,))
_PLAIN = (
    *(CLICK, HOVER, TYPE, SELECT, SET, UPLOAD, RIGHT_CLICK),
    Form("Double-click {}", (Verb.DOUBLE_CLICK,)),
    Form("Tick {}", (Verb.CHECK,)),
    Form("Untick {}", (Verb.UNCHECK,)),
    Form("Toggle {}", (Verb.TOGGLE,)),
    Form("Clear {}", (Verb.CLEAR,)),
    Form("Expand {}", (Verb.EXPAND,)),
    Form("Collapse {}", (Verb.COLLAPSE,)),
    Form("Select {}", (Verb.SELECT,)),
)


def pressing(subject: Subject) -> Form:
    """What a click on it comes to."""
    if subject.control == "radio":
        return Form("Choose {}", (Verb.SELECT, Verb.CHECK))
    if subject.control != "checkbox" or subject.checked is None:
        return CLICK
    words = ("Turn on", "Turn off") if subject.role == "switch" else ("Tick", "Untick")
    return Form(words[subject.checked] + " {}", (Verb.UNCHECK if subject.checked else Verb.CHECK,))


@dataclass(frozen=True, slots=True)
class Gap:
    """One sentence, whose actions must stay what they are whatever words fill the gap."""

    head: str
    tail: str
    actions: tuple[Action, ...]  # each without its target
    at: int  # which of them the gap is in
    is_whole_line: bool = True

    def said(self, element: str) -> str:
        return self.head + element + self.tail

    def action(self, element: str) -> Action | None:
        read = Sentence.tried(self.said(element))
        return read[self.at] if tuple(map(_bare, read)) == self.actions and read[self.at].target else None


def _bare(action: Action) -> Action:
    return replace(action, target=None, parts=())


def _gap(sentence: str, words: str, like: Action) -> Gap | None:
    head, found, tail = sentence.rpartition(words)
    actions = Sentence.tried(sentence)
    places = [at for at, each in enumerate(actions) if each.target and each.target.text == words]
    if not found or len(places) != 1 or _bare(actions[places[0]]) != _bare(like):
        return None
    return Gap(head.removesuffix("the "), tail, tuple(map(_bare, actions)), places[0])


def gaps_for(step: Step) -> list[Gap]:
    """Ways to say the step again with other words for its element. A line of several actions is kept whole if it can be."""
    action, marker = step.action, '"\N{OBJECT REPLACEMENT CHARACTER}"'
    if not action.target:
        return []
    own = _gap(step.text, action.target.text, action)
    plain = [_gap(form.said(marker, action.value), marker, action) for form in _PLAIN if action.verb in form.verbs]
    if len(Sentence.tried(step.text)) == 1:
        return list(filter(None, (*plain, own)))
    return list(filter(None, (own, *(replace(each, is_whole_line=False) for each in plain if each))))
