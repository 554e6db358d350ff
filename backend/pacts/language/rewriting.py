"""Reads a model's rewrite of a sentence, and refuses one that adds to the user's words or loses them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from pacts.domain.checks import ElementShown
from pacts.domain.plan import PAST_THE_PAGE, Action, Verb
from pacts.domain.secrets import PASSWORD_WORD
from pacts.domain.variables import VARIABLE
from pacts.language import table
from pacts.language.quotes import ATOM, Atoms
from pacts.language.refusals import NotUnderstoodError
from pacts.language.sentence import Sentence

MOST_ACTIONS = 12
_ONLY_MOVES = re.compile(r"Escape|(Shift\+)?Tab|Arrow\w+|Page\w+|Home|End")
_TYPED = "${{TYPED{}}}"
_PLACEHOLDER = re.compile(r"\$\{V\d+\}")
# "password hunter2", "Passwort: geheim". What follows the word is withheld unless it is plainly grammar.
_BARE_SECRET = re.compile(
    rf"((?:{PASSWORD_WORD.pattern})\w*(?: is| ist| est| es|:| =)? )(?!(?:field|box|and|then|in|into|to|for|with|of|should|is|was|reset|link|page|und|et|y)\b)((?:(?!{ATOM})\S)+?)(?=[,.;]?(?: |$))",
    re.I,
)
_LEAVES_DATA_OPEN = re.compile(r"\b(any|some|valid|invalid|random|sample|dummy|made-up|test data)\b", re.I)
_ENTERS = (Verb.FILL, Verb.SEARCH, Verb.LOG_IN, Verb.ANSWER)
_LEAVES_THE_PAGE = (Verb.GO_TO, Verb.UPLOAD)
_BY_HAND = (
    *(Verb.CLICK, Verb.DOUBLE_CLICK, Verb.RIGHT_CLICK, Verb.HOVER, Verb.SCROLL, Verb.EXPAND),
    *(Verb.FILL, Verb.CLEAR, Verb.PRESS, Verb.SELECT, Verb.CHECK),
)


@dataclass(frozen=True, slots=True)
class Template:
    """A sentence with ${V1}, ${V2} ... for its quoted values, which so can neither be changed nor leave the machine."""

    sentence: str
    plain: dict[str, str]
    written: dict[str, str]

    def filled(self, step: str) -> str:
        def put_back(found: re.Match[str]) -> str:
            whole = found[0].strip('"')
            if whole in self.written:
                return self.written[whole]
            return _PLACEHOLDER.sub(lambda name: self.plain.get(name[0], name[0]).replace('"', '\\"'), found[0])

        return re.sub(rf'"[^"]*"|{_PLACEHOLDER.pattern}', put_back, step)

    def labels(self, draft: Sequence[str]) -> dict[str, str]:
        """The values that a model needs in order to read a page: all but those that are typed."""
        actions = [action for step in draft for action in Sentence(self.filled(step)).actions()]
        typed = [value for action in actions if action.verb in _ENTERS for value in action.values]
        return {name: value for name, value in self.plain.items() if not any(value in each for each in typed)}


def template(sentence: str) -> Template:
    atoms = Atoms()
    masked = atoms.mask(re.sub(r"[「『]", ' "', re.sub(r"[」』]", '" ', sentence)))
    masked = _BARE_SECRET.sub(lambda found: found[1] + atoms.add(found[2], f'"{found[2]}"'), masked)
    names = {atom: f"${{V{number}}}" for number, atom in enumerate(re.findall(ATOM, masked), 1)}
    return Template(
        re.sub(ATOM, lambda atom: f'"{names[atom[0]]}"', masked),
        {name: atoms.plain(atom) for atom, name in names.items()},
        {name: atoms.written(atom) for atom, name in names.items()},
    )


def read(source: Template, steps: Sequence[str], expected: bool) -> list[tuple[str, Action]]:
    """Each step with the user's values back in it. Raises `NotUnderstoodError` with the reason for a refusal."""
    found: list[tuple[str, Action]] = []
    for step in steps:
        known = {*source.plain, *(each[0] for each in VARIABLE.finditer(source.sentence))}
        if stray := [each[0] for each in VARIABLE.finditer(step) if each[0] not in known]:
            raise NotUnderstoodError(f"`{step}` uses {stray[0]}, which the sentence does not")
        text = source.filled(step)
        try:
            found += [(text, action) for action in Sentence(text, expected=expected).actions()]
        except NotUnderstoodError:
            raise NotUnderstoodError(f"`{step}` is not understood either") from None
    if len(found) > MOST_ACTIONS:
        raise NotUnderstoodError(f"it has more than {MOST_ACTIONS} actions")
    for text, action in found:
        if fault := _fault(source, action, expected):
            raise NotUnderstoodError(f"`{text}` {fault}")
    return found


def without_values(said: str, asked: Action) -> str:
    """For a step that types: a field that nobody has seen may be for a password."""
    for number, value in enumerate(asked.values if asked.verb in _ENTERS else (), 1):
        said = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", _TYPED.format(number), said) if value else said
    return said


def read_in_place(
    said: str, asked: Action, steps: Sequence[str], values: Mapping[str, str], sets_it: bool
) -> list[tuple[str, Action]]:
    """Steps for one action of the sentence `said`, whose variables are `values`. With `sets_it` they must use its value."""

    def as_written(step: str) -> str:
        for number, value in enumerate(asked.values, 1):
            step = step.replace(_TYPED.format(number), value.replace('"', '\\"'))
        for name, value in values.items():
            step = step.replace(f'"{value}"', f'"${{{name}}}"') if value else step
        return step

    found = read(Template(said, {}, {}), list(map(as_written, steps)), expected=False)
    if stray := next((text for text, action in found if action.verb not in (*_BY_HAND, asked.verb)), None):
        raise NotUnderstoodError(f"`{stray}` is no way of doing the step")
    # A key has no element to hold against the vetoes, and may send a form.
    keys = [each.value for _, each in found if each.verb is Verb.PRESS and not _ONLY_MOVES.fullmatch(each.value)]
    if keys and not asked.values:
        raise NotUnderstoodError(f"it presses {keys[0]}, and the step sets no value")
    given = {value.casefold() for _, action in found for value in action.values}
    if chosen := [
        each for _, each in found if each.verb is Verb.SELECT and each.value.casefold() not in said.casefold()
    ]:
        raise NotUnderstoodError(f'it has a value of its own, "{chosen[0].value}"')
    if sets_it and any(value.casefold() not in given for value in asked.values):
        # An option may be clicked instead of chosen.
        names = {each.target.likeliest.name for _, each in found if each.target}
        if asked.verb is not Verb.SELECT or not names.issuperset(asked.values):
            raise NotUnderstoodError("it leaves out the step's value")
    return found


def is_vague(action: Action) -> bool:
    return isinstance(action, ElementShown) and action.is_described and bool(action.values)


def _fault(source: Template, action: Action, expected: bool) -> str:
    own = source.filled(source.sentence).casefold()
    if is_vague(action) or (expected and not action.verb.is_check):
        return "is no concrete check"
    if action.verb in PAST_THE_PAGE:
        return "goes round the page, which only the spec itself may do"
    if action.verb is Verb.REMEMBER and action.value.casefold() not in own:
        return "sets a variable that the sentence does not name"
    if action.target and any(
        reading.point or (reading.selector and reading.selector.casefold() not in own)
        for reading in action.target.readings
    ):
        return "uses a selector or a point instead of words"
    must_be_given = action.verb in _LEAVES_THE_PAGE or (action.verb in _ENTERS and not _LEAVES_DATA_OPEN.search(own))
    given = {value.casefold() for value in source.plain.values()}
    invented = [value for value in action.values if value.casefold() not in own and value.casefold() not in given]
    return f'has a value of its own, "{invented[0]}"' if must_be_given and invented else ""


def require_values(source: Template, steps: Sequence[str]) -> None:
    if not steps:
        raise NotUnderstoodError("it has no steps")
    for name, written in source.written.items():
        if not any(name in step for step in steps):
            raise NotUnderstoodError(f"it leaves out {written}")


@cache
def examples() -> str:
    """The step language, for a prompt."""
    allowed = (each for each in table.examples() if not any(one.verb in PAST_THE_PAGE for one in Sentence.tried(each)))
    return "".join(f"{example}\n" for example in allowed)
