"""From one line to its steps: its bullets, its condition, and the shared steps that it uses."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from pacts.domain.checks import ElementShown
from pacts.domain.plan import Action, Line, Origin, Shared, Spec, SpecError, Step, Verb
from pacts.domain.target import Want, named
from pacts.domain.variables import substitute, variable_name
from pacts.language import conditions, shorthand
from pacts.language.advice import wording_for
from pacts.language.antecedents import Antecedents
from pacts.language.checks.contents import HOLDERS
from pacts.language.checks.tables import expected_rows
from pacts.language.dialects import with_variables
from pacts.language.entering import FOCUSED
from pacts.language.known_names import KnownNames
from pacts.language.refusals import NotUnderstoodError, Reason
from pacts.language.sentence import Sentence, opens_a_form
from pacts.language.shared import Phrases, Use
from pacts.language.sorting import steps_to_sort
from pacts.language.splitting import as_the_user, people_in
from pacts.language.wrapping import unwrapped

DEEPEST_NESTING = 20
MOST_LINES = 10_000  # in one test, with its shared steps written out
# An expectation in these words is the page's own message. Where the page has other words, it stays unverified.
_THE_PAGES_VOICE = re.compile(
    r"(?!.*(?:\bshould\b|[\"“]))(?:(?:Please|Sorry|Thank you|Are you sure|Do you (?:really )?want|You (?:are|have|must))\b.{1,200}"
    r"|(?:Successfully [A-Za-z]+ed|(?:Invalid|Incorrect) [A-Za-z]+(?: or [a-z]+)?|(?:Access|Permission) denied)[.!]?)"
)

Values = Mapping[str, str]


class SharedStepError(Exception):
    """A fault in a definition. The message names its place."""


def last_target(steps: Sequence[Step]) -> str:
    return next((step.action.target.text for step in steps[:-200:-1] if step.action.target), "")


_SETTING = (Verb.FILL, Verb.SELECT, Verb.CHECK, Verb.UNCHECK, Verb.EXPAND, Verb.HOVER)


class LineReader:
    def __init__(self, spec: Spec) -> None:
        self.phrases, self._row = Phrases(spec.shared), dict(spec.data)
        self._open: list[Shared] = []
        self._lines_read = 0
        self._antecedents = Antecedents()
        self._names = KnownNames()
        self._people = people_in(line.text for line in spec.lines)
        self._is_terse = 2 * sum(line.text[:1].islower() for line in spec.lines) > len(spec.lines)
        self._takes_a_bare_label = self._is_terse

    def is_own(self, line: Line) -> bool:
        """Whether its meaning is the team's or a condition's, which no rewording may replace."""
        return self.phrases.is_used_in(line.text) or conditions.is_conditional(line.text)

    def steps(self, line: Line, previous: str) -> list[Step]:
        self._open.clear()
        return self._steps(line, previous, self._row)

    def _steps(self, line: Line, previous: str, outer: Values) -> list[Step]:
        self._lines_read += 1
        if self._lines_read > MOST_LINES:
            raise SharedStepError(f"With its shared steps, the test has more than the limit of {MOST_LINES} steps.")
        values, line = (
            _with_own(line, outer),
            replace(line, text=self._names.with_bare_variables(with_variables(line.text))),
        )
        # A number cannot be taken for grammar, and counts and pauses have to see it.
        text = substitute(line.text, {name: value for name, value in values.items() if re.fullmatch(r"\d{1,9}", value)})
        if line.table:
            rows = "".join(f"\n| {' | '.join(row)} |" for row in line.table)
            return [substitute(Step(line.number, line.text + rows, expected_rows(line.text, line.table)), values)]
        if line.bullets:
            return _fields(line, values)
        shown, pieces = substitute(line.text, values), self.phrases.pieces(text)
        is_whole = len(pieces) == 1 and isinstance(pieces[0], Use)
        if not is_whole and not line.expected and len(halves := conditions.steps_in(line.text)) > 1:
            first = self._steps(replace(line, text=halves[0]), previous, outer)
            return first + self._steps(replace(line, text=halves[1]), last_target(first), outer)
        if not is_whole and not line.expected and (sorting := steps_to_sort(line.text)):
            origin = Origin(shown, "its sort")
            each = (step for one in sorting for step in self._steps(replace(line, text=one), "", outer))
            return [replace(step, origin=origin) for step in each]
        if not is_whole and not line.expected and (found := conditions.read(text, previous, self._is_step)):
            then = self._steps(replace(line, text=found.then), found.subject, outer)
            condition = conditions.with_clues(substitute(found.action, values), then[0].action)
            return [Step(line.number, shown, condition, then=tuple(then))]
        steps: list[Step] = []
        for piece in pieces:
            if isinstance(piece, Use):
                steps += self._used(piece, line, shown, values)
            else:
                try:
                    actions = self._read(piece, last_target(steps) or previous, line.expected)
                except NotUnderstoodError as error:
                    if not line.expected:
                        raise
                    return [_prose(replace(line, text=shown), error)]
                self._names.learn(shown, actions)
                self._takes_a_bare_label = self._is_terse and not _may_have_a_result(piece, actions)
                actions = [self._names.applied_to(each, piece) for each in actions]
                actions = [substitute(each, values) if values else each for each in actions]
                self._antecedents = self._antecedents.after(actions)
                steps += [Step(line.number, shown, each) for each in actions]
        if line.expected and any(
            not step.action.verb.is_check and step.action.verb is not Verb.CUSTOM for step in steps
        ):
            return [_prose(replace(line, text=shown), NotUnderstoodError("it is an action, and no check"))]
        return steps

    def _read(self, text: str, previous: str, expected: bool) -> Sequence[Action]:
        text = self._antecedents.put_into(as_the_user(text, self._people))
        quoting = self._names.with_values_quoted(text)
        # Left bare, "Notes from the bindery" would be read as a thing in a place.
        checks = Sentence.tried(quoting, previous) if quoting else []
        if checks and all(each.verb.is_check for each in checks) and self._names.has_grammar_in_a_value(text):
            text = quoting
        try:
            return _actions(text, previous, expected)
        except NotUnderstoodError as error:
            quoted = self._names.quoted(error.words, text) if error.reason is Reason.DESCRIPTION else ""
            if self._takes_a_bare_label and not expected and (click := shorthand.click_on_a_label(text)):
                return _actions(click, previous, False)
            if not (quoted or quoting):
                raise
            return _actions(quoted or quoting, previous, expected)

    def _is_step(self, text: str, previous: str) -> bool:
        return self.phrases.is_used_in(text) or bool(Sentence.tried(self._antecedents.put_into(text), previous))

    def _used(self, use: Use, line: Line, shown: str, outer: Values) -> list[Step]:
        shared = use.shared
        given = {variable_name(name): substitute(value, outer) for name, value in use.arguments}
        place = f"{shared.file}:{shared.line}"
        if shared.is_code:
            action = Action(Verb.CUSTOM, values=(shared.phrase, *given.values()), keeps=shared.remembers)
            return [Step(line.number, shown, action, Origin(shown, f"custom step at {place}"))]
        steps = [
            _called_from(step, line.number, shown, f"{shared.file}:{step.line}")
            for step in self._body(shared, self._row | given)
        ]
        if not shared.is_login:
            return steps
        if not steps[-1].action.verb.is_check:
            raise SharedStepError(f"{place}: a saved login ends with a check that holds only when logged in.")
        if any(step.action.verb is Verb.SAVED_LOGIN for step in steps):
            raise SharedStepError(f"{place}: a saved login cannot use another.")
        return [
            Step(
                line.number,
                shown,
                Action(Verb.SAVED_LOGIN),
                Origin(shown, f"saved login at {place}"),
                then=tuple(steps),
            )
        ]

    def _body(self, shared: Shared, values: Values) -> list[Step]:
        if shared in self._open:
            ring = [*self._open[self._open.index(shared) :], shared]
            said = " uses ".join(f'"{each.phrase}" ({each.file}:{each.line})' for each in ring)
            raise SharedStepError(f"Shared steps go round in a cycle: {said}.")
        if len(self._open) >= DEEPEST_NESTING:
            raise SharedStepError(
                f"{shared.file}:{shared.line}: shared steps nest past the limit of {DEEPEST_NESTING}."
            )
        if shared.errors or not shared.lines:
            first = shared.errors[0] if shared.errors else None
            raise SharedStepError(
                f"{shared.file}:{first.line if first else shared.line}: {first.message if first else 'It has no steps.'}"
            )
        self._open.append(shared)
        steps: list[Step] = []
        for line in unwrapped(shared.lines, self.phrases):
            try:
                steps += self._steps(line, last_target(steps), values)
            except NotUnderstoodError as error:
                why = f": {error}." if str(error) else "."
                raise SharedStepError(
                    f'{shared.file}:{line.number}: the step "{line.text[:200]}" is not understood{why}'
                ) from None
        self._open.pop()
        return steps


def _with_own(line: Line, outer: Values) -> Values:
    return {**outer, **{name: substitute(value, outer) for name, value in line.values}}


def _called_from(step: Step, number: int, written: str, place: str) -> Step:
    source = f"shared step at {place}"
    if step.origin:
        source += ", then " + step.origin.source.removeprefix("shared step at ")
    then = tuple(_called_from(inner, number, written, place) for inner in step.then)
    return replace(step, line=number, origin=Origin(written, source), then=then)


def _may_have_a_result(text: str, actions: Sequence[Action]) -> bool:
    """After "click Log in", a bare "Dashboard" may be what should appear. After a menu or a label, it is the next label."""
    goes_on = shorthand.click_on_a_label(text) or text.endswith(("menu", " tab"))
    return not goes_on and any(not each.verb.is_check and each.verb not in _SETTING for each in actions[-1:])


def _fields(line: Line, outer: Values) -> list[Step]:
    if conditions.is_conditional(line.text):
        raise NotUnderstoodError("a line above bullets cannot have a condition; put them in a shared step")
    scope = Sentence(line.text.rstrip(":")).heading_scope()
    steps, last = (
        [substitute(Step(line.number, line.text, each), _with_own(line, outer)) for each in part]
        for part in _around_its_fields(line.text)
    )
    for bullet in line.bullets:
        action = Sentence(bullet.text + " ;").field()
        action = replace(action, target=action.target.inside(scope)) if scope and action.target else action
        values = _with_own(bullet, outer)
        steps.append(substitute(Step(bullet.number, bullet.text, action), values))
    return steps + last


def _around_its_fields(text: str) -> tuple[list[Action], list[Action]]:
    """What a line above bullets does itself, before them and after: "Enter "Bo" in Name and click Save"."""
    own = [each for each in Sentence.tried(text.rstrip(":")) if each.target != FOCUSED]
    if not opens_a_form(text):
        return own, []
    entries = [each for each in own if each.values and each.target and each.target.likeliest.kind not in HOLDERS]
    sending = [each for each in own if each.verb in (Verb.CLICK, Verb.PRESS, Verb.SUBMIT)]
    return [each for each in entries if each.verb is not Verb.PRESS], sending


@lru_cache(maxsize=4096)  # the rows of a data table, and the users of a shared step, repeat its sentences
def _actions(text: str, previous: str, expected: bool) -> Sequence[Action]:
    try:
        actions = Sentence(text, previous, expected).actions()
    except NotUnderstoodError:
        if not (expected and _THE_PAGES_VOICE.fullmatch(text)):
            raise
        words = text.rstrip(".")
        actions = [ElementShown(named(words, Want.ANY, "text"), (words,), is_described=True)]
    # "The dashboard is displayed" may tell of a page that never uses that word.
    return [
        replace(each, may_be_prose=True)
        if expected and isinstance(each, ElementShown) and each.is_described and not each.negated
        else each
        for each in actions
    ]


def _prose(line: Line, error: NotUnderstoodError) -> Step:
    return Step(line.number, line.text, Action(Verb.PROSE), refusal=not_understood(line, error))


def not_understood(line: Line, error: NotUnderstoodError) -> SpecError:
    message = f'The step "{line.text[:200]}" is not understood' + (f": {error}." if str(error) else ".")
    advice = wording_for(line.text, error.reason, error.words, line.expected)
    return SpecError(line.number, message, advice, kind=error.reason, text=line.text[:300], words=error.words)
